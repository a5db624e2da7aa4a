#include "core/pipeline/targets.h"

#include <algorithm>
#include <array>

#include "core/pipeline/rv32.h"
#include "core/target/riscv/rv64.h"
#include "core/target/textbook/textbook.h"
#include "core/target/x86/x86.h"

namespace spillway::pipeline {
namespace {

using machine::Target;

constexpr std::array kTargets = {
    TargetInfo{TargetName::Textbook, "textbook", 64, "textbook",
               [](const Dialect&) -> const Target& { return target::textbook(); }},
    TargetInfo{TargetName::Rv64, "rv64", 64, "five-stage",
               [](const Dialect&) -> const Target& { return target::rv64(); }},
    TargetInfo{TargetName::X86, "x86-64", 64, "five-stage",
               [](const Dialect& dialect) -> const Target& {
                 using target::x86::Syntax;
                 return target::x64(dialect.syntax == Dialect::Syntax::Att ? Syntax::Att
                                                                           : Syntax::Intel);
               }},
    TargetInfo{TargetName::Rv32, "rv32", 32, "five-stage", rv32},
};

}  // namespace

std::span<const TargetInfo> targets() { return kTargets; }

const TargetInfo& infoOf(TargetName target) {
  return *std::ranges::find(kTargets, target, &TargetInfo::id);
}

std::optional<TargetName> targetNamed(std::string_view name) {
  const auto* info = std::ranges::find(kTargets, name, &TargetInfo::name);
  return info == kTargets.end() ? std::nullopt : std::optional(info->id);
}

}  // namespace spillway::pipeline
