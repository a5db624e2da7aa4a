// Takes any legal step, at random.
#pragma once

#include "core/base/random.h"
#include "core/base/trace.h"

namespace spillway::test {

class RandomChooser final : public Chooser {
 public:
  explicit RandomChooser(std::uint64_t seed) : random_(seed) {}

  void enter(const std::string&, int) override {}
  bool wantsOptions(ChoiceKind) const override { return true; }
  std::size_t pick(std::span<const Choice> options) override {
    return random_.below(static_cast<int>(options.size()));
  }

 private:
  Random random_;
};

}  // namespace spillway::test
