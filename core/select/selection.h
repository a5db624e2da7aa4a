// How a target is asked to select, and what it tells of that afterwards.
#pragma once

#include <memory>

#include "core/select/emit.h"

namespace spillway::select {

/// It refers to the function.
struct Selection {
  Selection(const ir::Function& function, const Forest::Rules& rules,
            std::shared_ptr<const Table> tiles, const Strategy& strategy, bool records)
      : table(std::move(tiles)),
        forest(function, rules),
        tiling(forest, *table, strategy, Trace(records ? &recording : nullptr)) {}
  Selection(const Selection&) = delete;
  Selection& operator=(const Selection&) = delete;

  std::shared_ptr<const Table> table;
  Forest forest;
  Recording<TilingEvent> recording;
  Tiling tiling;
  std::vector<Emitted> code;  // If it records.
};

struct Request {
  Strategy strategy;
  std::shared_ptr<const Selection>* record = nullptr;
};

}  // namespace spillway::select
