#include "core/select/emit.h"

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "core/base/text.h"

namespace spillway::select {
namespace {

class Emitter {
 public:
  Emitter(const ir::Function& function, const Forest& forest, const Table& table,
          const Tiling& tiling)
      : function_(function), forest_(forest), table_(table), tiling_(tiling) {
    for (const ir::Variable& variable : function.variables)
      if (!variable.temporary) names_.insert(variable.name);
  }

  /// Returns how an instruction can name the result.
  std::string emit(NodeId id, Kind kind, bool isRoot) {
    const Node& node = forest_[id];
    const Tiling::Label& label = tiling_.at(id, kind);
    if (label.tile < 0 && label.cost == 0)
      return made_.contains(node.value.var) ? made_[node.value.var] : labelOf(function_, node);
    if (label.tile < 0) {
      const std::string temporary = fresh();
      code.push_back({id, fmt::format("{} := M[{}]", temporary, labelOf(function_, node))});
      return temporary;
    }
    const Tile& tile = table_.tiles()[label.tile];
    std::map<std::string, std::string> words;
    std::vector<std::string> leaves;
    for (const auto& [pattern, leaf] : tiling_.leavesOf(label.tile, id)) {
      const bool isHole = pattern->form == Pattern::Form::Hole;
      const std::string letter(1, isHole ? table_.kinds()[pattern->kind] : 'c');
      leaves.push_back(isHole ? emit(leaf, pattern->kind, false)
                              : labelOf(function_, forest_[leaf]));
      words[letter + std::to_string(pattern->place)] = leaves.back();
      if (pattern->place == 1) words[letter] = leaves.back();
    }
    std::span<const std::string> rest = leaves;
    std::string text = filled(tile.pattern, rest);
    if (kind != kRegister)
      return tile.instruction.empty() ? text : substituted(tile.instruction, words);

    const bool hasResult = node.op != ir::Op::Store && node.op != ir::Op::Branch;
    const std::string result =
        !hasResult ? ""
        : isRoot && node.value.isVar() && !function_.variables[node.value.var].temporary
            ? nameOfRoot(node)
            : fresh();
    words["d"] = result;
    if (isRoot) made_[node.value.var] = result;
    text = !tile.instruction.empty() ? substituted(tile.instruction, words)
           : hasResult               ? result + " := " + text
                                     : text;
    code.push_back({id, std::move(text)});
    return result;
  }

  std::vector<Emitted> code;

 private:
  std::string fresh() {
    while (names_.contains(fmt::format("t{}", ++temporaries_))) continue;
    return fmt::format("t{}", temporaries_);
  }
  std::string nameOfRoot(const Node& node) const {
    return function_.variables[node.value.var].name;
  }

  static std::string filled(const Pattern& pattern, std::span<const std::string>& leaves) {
    if (pattern.children.empty()) return std::exchange(leaves, leaves.subspan(1))[0];
    std::vector<std::string> operands;
    for (const Pattern& child : pattern.children) {
      const bool isBare = child.children.size() < 2 || pattern.op > ir::Op::Ge;
      const std::string text = filled(child, leaves);
      operands.push_back(isBare ? text : "(" + text + ")");
    }
    return spell(pattern.op, ir::Size::Word, operands);
  }

  static std::string substituted(std::string_view text,
                                 const std::map<std::string, std::string>& words) {
    const auto isInWord = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
    std::string result;
    while (!text.empty()) {
      const auto size =
          std::max<std::ptrdiff_t>(1, std::ranges::find_if_not(text, isInWord) - text.begin());
      const auto word = words.find(lowerCase(text.substr(0, size)));
      result += word != words.end() ? word->second : text.substr(0, size);
      text.remove_prefix(size);
    }
    return result;
  }

  const ir::Function& function_;
  const Forest& forest_;
  const Table& table_;
  const Tiling& tiling_;
  std::set<std::string> names_;
  std::map<ir::VarId, std::string> made_;
  int temporaries_ = 0;
};

}  // namespace

std::vector<Emitted> emitCode(const ir::Function& function, const Forest& forest,
                              const Table& table, const Tiling& tiling) {
  Emitter emitter(function, forest, table, tiling);
  for (const Tree& tree : forest.trees) emitter.emit(tree.root, kRegister, true);
  return std::move(emitter.code);
}

}  // namespace spillway::select
