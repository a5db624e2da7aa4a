#include "views/scenes/liveness/flow_view.h"

#include <fmt/ranges.h>

#include "core/machine/spelling.h"
#include "views/scenes/common/panel.h"
#include "views/scenes/ssa/drawing.h"

namespace spillway::scenes {
namespace {

constexpr int kMostBlocks = 100;
constexpr int kBlockColumns = 26;
constexpr int kMostSetLines = 3;
constexpr double kBlockFont = 14;
constexpr double kBlockRow = 18;

/// "in  a b c", on as many lines as it needs. What is left over is counted.
std::vector<std::string> linesOfSet(std::string_view name, const flow::Regs& regs,
                                    const machine::Function& function) {
  std::vector<std::string> names;
  for (const machine::Reg reg : regs)
    names.push_back(figure::shortened(function.regs[reg].name, 14));
  std::ranges::stable_sort(names, naturalLess);
  std::vector<std::string> lines = {fmt::format("{:<3}{}", name, names.empty() ? " ∅" : "")};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool isLastLine = std::ssize(lines) == kMostSetLines;
    if (codePointCount(lines.back() + names[i]) >= kBlockColumns - (isLastLine ? 4 : 0)) {
      if (isLastLine) {
        lines.back() += fmt::format(" +{}", names.size() - i);
        break;
      }
      lines.emplace_back("   ");
    }
    lines.back() += " " + names[i];
  }
  return lines;
}

}  // namespace

// Each block has room for its sets as they end up.
void layOutBlocks(Showing& showing, const std::stop_token&) {
  const auto& [function, liveness] = *showing.unit.history.original;
  if (showing.layouter.inLayers == nullptr || function.blocks.size() > kMostBlocks) return;
  figure::LayeredSketch sketch;
  for (const BlockId block : function.blocks.ids()) {
    const std::size_t rows = function.blocks[block].code.size() +
                             linesOfSet("in", liveness.in[block], function).size() +
                             linesOfSet("out", liveness.out[block], function).size();
    sketch.sizes.push_back(
        {figure::textWidth("x", kBlockFont) * kBlockColumns + 12,
         kBlockRow * static_cast<double>(function.blocks[block].code.empty() ? 1 : rows) + 8});
    for (const BlockId next : function.blocks[block].successors)
      sketch.edges.push_back({block.index, next.index, next < block});
  }
  showing.layouts.set(BlockLayout{showing.layouter.inLayers(sketch)});
}

Figure drawLiveBlocks(const machine::Function& function, const BlockLayout& layout,
                      const VisitOf& visitOf, int current, const DrawOptions& options) {
  Figure picture;
  const figure::Layers& layers = layout.layers;
  const Box all = layers.bounds.grown(16);
  Box focus = layers.boxes[0];
  for (int edge = 0; edge < std::ssize(layers.routes); ++edge)
    ssa::addRoute(picture, layers, edge, {}, all);
  int place = 0;
  for (const BlockId block : function.blocks.ids()) {
    const Box& box = layers.boxes[block.index];
    const std::vector<machine::Instruction>& code = function.blocks[block].code;
    const int last = place + static_cast<int>(code.size()) - 1;
    const bool isCurrent = current >= place && current <= last;
    picture.shapes.push_back({.key = figure::keyOf('b', block.index),
                              .box = box,
                              .square = true,
                              .ink = isCurrent ? Ink::Accent : Ink::Muted,
                              .fill = Ink::None,
                              .lineWidth = isCurrent ? 3 : 1.5});
    if (code.empty()) continue;
    const auto write = [&](double row, std::string text, Ink ink) {
      const double top = box.top + 4 + row * kBlockRow;
      picture.texts.push_back(
          {{box.left + 6, top + kBlockRow / 2}, std::move(text), kBlockFont, ink});
      return Box{box.left, top, box.right, top + kBlockRow};
    };
    const auto setAt = [&](int at, const char* name, flow::Regs flow::InstructionVisited::* set) {
      return visitOf(at) != nullptr ? linesOfSet(name, visitOf(at)->*set, function)
                                    : std::vector<std::string>{name};
    };
    double row = 0;
    for (std::string& line : setAt(place, "in", &flow::InstructionVisited::in))
      write(row++, std::move(line), Ink::Good);
    const std::vector<std::string> out = setAt(last, "out", &flow::InstructionVisited::out);
    for (const machine::Instruction& instruction : code) {
      const Box line = write(row++,
                             figure::shortened(fmt::format("{:<3} {}", place + 1,
                                                           machine::spell(function, instruction)),
                                               kBlockColumns),
                             Ink::Text);
      const bool isPicked =
          options.selection.line > 0 && instruction.span.line == options.selection.line;
      picture.tiles.push_back({line,
                               place == current ? Ink::Highlight
                               : isPicked       ? Ink::Picked
                                                : Ink::None,
                               figure::kNoRegister,
                               {Subject::Kind::Instruction, place}});
      if (place++ == current) focus = line;
    }
    for (const std::string& line : out) write(row++, line, Ink::Good);
  }
  picture.bounds = all;
  picture.maxScale = 1.3;
  picture.focus = focus;
  return picture;
}

}  // namespace spillway::scenes
