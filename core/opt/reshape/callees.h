// A program's functions as the inliner takes them: each without its own tail calls, and with its
// own callees inlined already.
#pragma once

#include "core/opt/optimise.h"

namespace spillway::opt {

struct InlineLimits {
  int callee = 20;  // Statements.
  int caller = 1000;
  /// For -O2. Only what takes time counts, a call in a loop may be larger, so may a function's only
  /// call, and a small function may be copied once into itself.
  bool seeksSpeed = false;
};

class Callees {
 public:
  struct Callee {
    ir::Function function;
    int size = 0;
    int calls = 0;  // In the whole program.
    bool isRecursive = false;
    bool isFit = false;  // It has no `...`, and cannot end without the result that it promises.
  };

  Callees(const ir::Program& program, InlineLimits chosen, const std::stop_token& stop);

  /// Null for a function of the library, or of another file.
  const Callee* find(const std::string& name) const;
  int sizeOf(const ir::Function& function) const;

  InlineLimits limits;

 private:
  std::map<std::string, Callee> callees_;
};

}  // namespace spillway::opt
