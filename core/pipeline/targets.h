// The machines that Spillway compiles for.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/machine/target.h"

namespace spillway::pipeline {

enum class TargetName { Textbook, Rv64, Rv32, X86 };

/// Ways of writing one target's assembly. Each matters to one target, and the others ignore it.
struct Dialect {
  enum class Syntax { Att, Intel };        // Of x86-64.
  enum class Environment { Linux, Rars };  // Of rv32: who serves its calls for input and output.
  Syntax syntax = Syntax::Att;
  Environment environment = Environment::Linux;

  bool operator==(const Dialect&) const = default;
};

struct TargetInfo {
  TargetName id;
  std::string_view name;
  int wordBits;
  std::string_view machineModel;  // The preset that it has by default.
  const machine::Target& (*target)(const Dialect&);
};

std::span<const TargetInfo> targets();
const TargetInfo& infoOf(TargetName target);

std::optional<TargetName> targetNamed(std::string_view name);
inline std::string_view nameOf(TargetName target) { return infoOf(target).name; }

}  // namespace spillway::pipeline
