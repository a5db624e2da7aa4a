// A unit's assembly, with where each line comes from and what it is for.
#pragma once

#include "views/scenes/common/showing.h"

namespace spillway::scenes {

struct AnnotatedLine {
  enum class Role { Label, Frame, Instruction, SpillLoad, SpillStore, Remade };
  Role role = Role::Instruction;
  std::string text;
  int line = 0;       // Of the source.
  std::string value;  // That it makes, or that was spilled.

  bool isSpillCode() const { return role >= Role::SpillLoad; }
};

std::vector<AnnotatedLine> annotate(const Showing& showing);

}  // namespace spillway::scenes
