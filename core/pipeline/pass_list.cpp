#include "core/pipeline/pass_list.h"

#include <fmt/ranges.h>

#include "core/analysis/lazy_code_motion.h"
#include "core/analysis/value_numbering.h"
#include "core/ir/verifier.h"

namespace spillway::pipeline {
namespace {

/// One that works on the code as it stands, and not in SSA form.
struct PlainPass {
  std::string_view name;
  ir::Function (*run)(ir::Function, const analysis::Run&);
};

constexpr auto kPlainPasses = std::to_array<PlainPass>({
    {"lvn",
     [](ir::Function function, const analysis::Run& run) {
       return analysis::ValueNumbering({std::move(function), {}, {}}, {}, run).after;
     }},
    {"lcm",
     [](ir::Function function, const analysis::Run& run) {
       return analysis::CodeMotion(analysis::nodesForMotion(std::move(function), {}, true), run)
           .after();
     }},
});

const PlainPass* plainPassNamed(std::string_view name) {
  const auto found = std::ranges::find(kPlainPasses, name, &PlainPass::name);
  return found != kPlainPasses.end() ? &*found : nullptr;
}

}  // namespace

std::vector<std::string> passNames() {
  std::vector<std::string> names = opt::passNames();
  for (const PlainPass& pass : kPlainPasses) names.emplace_back(pass.name);
  return names;
}

std::vector<std::string> readPassList(std::string_view text) {
  constexpr std::size_t kMostPasses = 100;
  std::vector<std::string> names;
  for (const std::string_view item : splitWords(text, ",;")) {
    const std::string lower = lowerCase(item);
    const std::string name = fmt::to_string(fmt::join(splitWords(lower, " \t_-"), "-"));
    if (name.empty() || name == "none") continue;
    if (std::ranges::count(passNames(), name) == 0)
      throw UsageError(fmt::format("there is no pass \"{}\"; there are {}", trimmed(item),
                                   fmt::join(passNames(), ", ")));
    names.push_back(name);
  }
  if (names.size() > kMostPasses)
    throw UsageError(fmt::format("a list has at most {} passes", kMostPasses));
  return names;
}

opt::Optimised runPassList(ir::Function function, std::span<const std::string> names,
                           const opt::Settings& settings, std::optional<opt::History>* history) {
  opt::Optimised result{std::move(function)};
  for (auto next = names.begin(); next != names.end();) {
    if (const PlainPass* pass = plainPassNamed(*next)) {
      opt::lowerPhis(result.function);
      result.function = pass->run(std::move(result.function), {false, settings.stop});
      if (settings.check) ir::verify(result.function);
      if (settings.afterPass) settings.afterPass(pass->name, result.function);
      ++next;
      continue;
    }
    const auto end = std::find_if(next, names.end(), plainPassNamed);
    result.goOnTo(opt::optimise(std::move(result.function), {std::exchange(next, end), end},
                                settings, history != nullptr ? &history->emplace() : nullptr));
  }
  return result;
}

}  // namespace spillway::pipeline
