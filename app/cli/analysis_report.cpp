#include "app/cli/analysis_report.h"

#include <fmt/ranges.h>

#include "core/base/sets.h"
#include "core/teach/analysis/forms.h"

namespace spillway::cli {
namespace {

using namespace analysis;

/// Adds what an analysis has found to the function's object, and to those of its blocks.
class Findings {
 public:
  explicit Findings(const Report& report) : code_(report.code), blocks_(code_.graph.size()) {
    const bool hasEdgeNodes = report.info->family == Family::Motion;
    for (const BlockId block : code_.names.ids())
      isShown_.add(hasEdgeNodes || !code_.isAdded(block));
    for (const BlockId block : code_.names.ids()) {
      Blocks next;
      for (const BlockId to : code_.function.blocks[block].code.back().blocks)
        if (std::ranges::count(next, to) == 0) next.push_back(to);
      blocks_[block] = {{"name", code_.names[block]},
                        {"line", code_[{block, 0}].span.line},
                        {"successors", names(next)}};
    }
    std::visit([this](const auto& found) { add(found); }, report.findings);
  }

  Json json() && {
    Json all = {{"name", code_.function.name}, {"blocks", Json::array()}};
    for (const BlockId block : blocks_.ids())
      if (isShown_[block]) all["blocks"].push_back(std::move(blocks_[block]));
    all.update(function_);
    return all;
  }

 private:
  Json name(BlockId block) const {
    return block.valid() && isShown_[block] ? Json(code_.names[block]) : Json();
  }
  Json names(Blocks blocks) const {
    std::erase_if(blocks, [&](BlockId block) { return !isShown_[block]; });
    return teach::namesOf(code_, blocks);
  }
  void addEach(const char* key, const auto& valueOf) {
    for (const BlockId block : blocks_.ids()) blocks_[block][key] = valueOf(block);
  }
  static Json literal(Word value, ir::Type type) {
    return type == ir::Type::Bool   ? Json(value != 0)
           : ir::isFloat(type)      ? Json(ir::floatOf(value))
           : type == ir::Type::Char ? Json(ir::formatValue(value, type))
                                    : Json(value);
  }

  void add(const Leaders&) {}
  void add(const std::shared_ptr<const pipeline::Study>&) {}

  void add(const Dominance& found) {
    addEach("idom", [&](BlockId block) { return name(found.dominators.parent(block)); });
    addEach("frontier", [&](BlockId block) {
      Blocks frontier = found.frontiers[block];
      makeSet(frontier);
      return names(frontier);
    });
    addEach("ipdom", [&](BlockId block) { return name(found.postDominator[block]); });
    addEach("depends_on", [](BlockId) { return Json::array(); });
    for (const auto& [from, to, controlled] : found.dependences)
      for (const BlockId block : controlled)
        blocks_[block]["depends_on"].push_back(Json::array({name(from), name(to)}));
  }

  void add(const NaturalLoops& found) {
    function_ = {{"reducible", found.isReducible()}, {"loops", Json::array()}};
    for (const auto& [header, blocks] : found.loops)
      function_["loops"].push_back({{"header", name(header)}, {"blocks", names(blocks)}});
  }

  void addEffort(int sweeps, int visits) {
    function_ = {{"sweeps", sweeps > 0 ? Json(sweeps) : Json()}, {"visits", visits}};
  }

  void add(const GenKill& found) {
    const auto setOf = [&](const Bits& set) {
      std::vector<int> lines =
          mapped(membersOf(set), [&](int fact) { return found.facts[fact].line; });
      makeSet(lines);
      teach::Strings items = teach::itemsOf(found, set);
      std::ranges::sort(items, naturalLess);
      return found.rules.facts == FactKind::Definitions ? Json(lines) : Json(items);
    };
    addEach("in", [&](BlockId block) { return setOf(found.solved.facts.in[block]); });
    addEach("out", [&](BlockId block) { return setOf(found.solved.facts.out[block]); });
    addEffort(found.solved.facts.sweeps, found.solved.facts.visits);
  }

  void add(const ValueFlow& found) {
    const auto stateOf = [&](const State& state) {
      if (!state) return Json();
      std::map<std::string, Json> values;
      for (std::size_t i = 0; i < state->size(); ++i) {
        const ir::Variable& variable = code_.function.variables[found.tracked[i]];
        const Value& value = (*state)[i];
        const Interval limits = limitsOf(variable, code_.function.word);
        if (variable.temporary) continue;
        if (const auto* range = std::get_if<Interval>(&value))
          values[variable.name] = Json::array(
              {range->least == limits.least && range->least != 0 ? Json() : Json(range->least),
               range->largest == limits.largest ? Json() : Json(range->largest)});
        else if (const auto* constant = std::get_if<Constant>(&value); constant == nullptr)
          values[variable.name] = found.domain->spell(value, variable);
        else if (constant->isLiteral())
          values[variable.name] = literal(constant->literal, variable.type);
      }
      return Json(Json::object_t(values.begin(), values.end()));
    };
    addEach("in", [&](BlockId block) { return stateOf(found.facts.in[block]); });
    addEach("out", [&](BlockId block) { return stateOf(found.facts.out[block]); });
    addEffort(found.facts.sweeps, found.facts.visits);
  }

  void add(const ValueNumbering& found) {
    addEach("values", [](BlockId) { return Json::array(); });
    for (const auto& [at, value] : found.results) {
      const ir::Instruction& now = found.after.blocks[at.block].code[at.index];
      blocks_[at.block]["values"].push_back(
          {{"line", now.span.line}, {"number", value}, {"code", code_.spell(now)}});
    }
  }

  void add(const SparseConstants& sparse) {
    const opt::Sccp& found = sparse.found.value();
    addEach("visited", [&](BlockId block) { return static_cast<bool>(found.isVisited[block]); });
    std::map<std::string, Json> constants;
    for (const VarId var : found.values.ids())
      if (found.values[var].isLiteral())
        constants[code_.nameOf(var)] =
            literal(found.values[var].literal, code_.function.variables[var].type);
    function_["constants"] = Json::object_t(constants.begin(), constants.end());
  }

  void add(const CodeMotion& found) {
    for (const auto& [key, sets] : {std::pair("anticipated", &found.anticipated.facts.in),
                                    {"available", &found.available.facts.in},
                                    {"earliest", &found.earliest},
                                    {"postponable", &found.postponable.facts.in},
                                    {"latest", &found.latest},
                                    {"used", &found.used.facts.out},
                                    {"insert", &found.insert},
                                    {"replace", &found.replace}})
      addEach(key, [&, own = sets](BlockId node) {
        return mapped(membersOf((*own)[node]), [&](int e) { return found.expressions[e].text; });
      });
  }

  void add(const std::shared_ptr<const Pointers>& found) {
    const auto nameOf = [&](Location each) {
      return found->constraints.nameOf(each, code_.function.name);
    };
    std::map<std::string, Json> sets;
    for (const Location each : teach::pointersOf(*found, code_.function.name))
      if (const Locations& targets =
              found->andersen ? found->andersen->sets[each] : found->steensgaard.targetsOf(each);
          !targets.empty())
        sets[nameOf(each)] = mapped(targets, nameOf);
    function_["points_to"] = Json::object_t(sets.begin(), sets.end());
  }

  const Code& code_;
  IdVector<BlockId, bool> isShown_;
  IdVector<BlockId, Json> blocks_;
  Json function_ = Json::object();
};

std::string plainly(const Json& value, const char* brackets = "{}") {
  if (!value.is_structured())
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "-" : value.dump();
  std::vector<std::string> parts;
  for (const auto& [key, each] : value.items())
    parts.push_back(
        value.is_object()
            ? key + " = " +
                  plainly(each, each.size() == 2 && !each.front().is_string() ? "[]" : "{}")
            : plainly(each, "()"));
  return fmt::format("{}{}{}", brackets[0], fmt::join(parts, ", "), brackets[1]);
}

}  // namespace

Json jsonOf(const Report& report) { return Findings(report).json(); }

// The same as the JSON, a fact to a line.
std::string textOf(const Report& report, const std::string& method) {
  std::string text;
  if (const auto* found = std::get_if<std::shared_ptr<const Pointers>>(&report.findings)) {
    const auto nameOf = [&](Location each) {
      return (*found)->constraints.nameOf(each, report.code.function.name);
    };
    for (const Location each : teach::pointersOf(**found, report.code.function.name)) {
      text += fmt::format("  {}:", nameOf(each));
      if (const auto& andersen = (*found)->andersen)
        text += fmt::format(" Andersen {}", plainly(mapped(andersen->sets[each], nameOf)));
      if (method != "andersen")
        text += fmt::format(" Steensgaard {}",
                            plainly(mapped((*found)->steensgaard.targetsOf(each), nameOf)));
      text += '\n';
    }
    return text;
  }
  const auto addAll = [&](const Json& object, const char* indent) {
    for (const auto& [key, value] : object.items()) {
      if (isAmong(key, {"name", "line", "successors", "blocks"})) continue;
      if (key == "values" || key == "loops")
        for (const Json& each : value)
          text += fmt::format("{}{}\n", indent, plainly(each, "  ").substr(1));
      else if (!value.empty() || report.info->family != Family::Motion)
        text += fmt::format(
            "{}{}: {}\n", indent, key,
            value.is_null() && (key == "in" || key == "out") ? "unreached" : plainly(value));
    }
  };
  const Json json = jsonOf(report);
  for (const Json& block : json["blocks"]) {
    text += fmt::format("  {}, line {}, to {}\n", plainly(block["name"]), plainly(block["line"]),
                        plainly(block["successors"]));
    addAll(block, "    ");
  }
  addAll(json, "  ");
  return text;
}

}  // namespace spillway::cli
