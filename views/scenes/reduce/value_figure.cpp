#include "views/scenes/reduce/figures.h"

#include <fmt/format.h>

#include <algorithm>

#include "views/figure/routing.h"
#include "views/scenes/reduce/reduce_words.h"
#include "views/scenes/ssa/drawing.h"

namespace spillway::scenes::ssa {
namespace {

using namespace figure;

constexpr double kFont = 18;
constexpr double kSubFont = 14;  // As the painter sets a sublabel under that font.
constexpr double kNoteFont = 13;
constexpr double kOutline = 11;  // From a cycle's members to its outline.

std::string labelOf(const Notation& names, VarId value) { return shortened(names(value), 14); }

std::string sublabelOf(const Notation& names, const ir::Instruction& definition) {
  if (definition.op == ir::Op::Nop) return "input";
  const std::string text = names.operation(definition);
  return shortened(definition.op == ir::Op::Copy ? "copy " + text : text, 22);
}

/// Collects the nodes and edges of the graph as it is before the pass and as it is after.
class Sketcher {
 public:
  explicit Sketcher(const opt::Record<opt::ReduceEvent>& record) : first_(record), last_(record) {
    for (const opt::ReduceEvent& event : record.recording.events) last_.apply(event);
    layout_.nodeOfValue = IdVector<VarId, int>(last_.values.size(), -1);
  }

  ValueLayout run(const Layouter& layouter) && {
    const opt::Ssa& after = *last_.record->after;
    for (const VarId parameter : after.function.parameters) addValue(parameter);
    for (const BlockId block : after.function.blocks.ids()) {
      for (const ir::Instruction& instruction : after.function.blocks[block].code)
        if (after.definesValue(instruction)) addValue(instruction.dests[0]);
      if (last_.testVerdicts.contains(block)) layout_.nodeOfTest[block] = addNode("test");
    }
    for (const ReduceState* state : {&first_, &last_}) {
      for (const VarId value : state->values.ids())
        if (const auto& definition = state->values[value].definition)
          addOperands(layout_.nodeOfValue[value], *definition);
      for (const auto& [block, node] : layout_.nodeOfTest)
        addOperands(node, state->terminators[block]);
    }
    tightenCycles();
    layout_.layers = layouter.inLayers(sketch_);
    return std::move(layout_);
  }

 private:
  /// The members of a cycle are of one width, and stand one below another where they can.
  void tightenCycles() {
    std::vector<const ReduceState::Cycle*> cycleOf(sketch_.sizes.size());
    for (const ReduceState::Cycle& cycle : last_.cycles) {
      double width = 0;
      for (const VarId member : cycle.members)
        width = std::max(width, sketch_.sizes[layout_.nodeOfValue[member]].width);
      for (const VarId member : cycle.members) {
        sketch_.sizes[layout_.nodeOfValue[member]].width = width;
        cycleOf[layout_.nodeOfValue[member]] = &cycle;
      }
    }
    for (LayeredSketch::Edge& edge : sketch_.edges)
      edge.tight = cycleOf[edge.from] != nullptr && cycleOf[edge.from] == cycleOf[edge.to];
  }

  void addValue(VarId value) {
    if (last_.values[value].definition)
      layout_.nodeOfValue[value] = addNode(labelOf(last_.names, value));
  }

  int addNode(const std::string& label) {
    sketch_.sizes.push_back({std::max(76.0, textWidth(label, kFont) + 34), kValueHeight});
    return static_cast<int>(sketch_.sizes.size()) - 1;
  }

  // Operands stand above their users, but for what a phi gets from further on in its loop.
  void addOperands(int node, const ir::Instruction& definition) {
    double& width = sketch_.sizes[node].width;
    width = std::max(width, textWidth(sublabelOf(last_.names, definition), kSubFont) + 16);
    for (const ir::Operand& operand : definition.args) {
      const int to = operand.isVar() ? layout_.nodeOfValue[operand.var] : -1;
      if (to >= 0 && layout_.edges.try_emplace({node, to}, sketch_.edges.size()).second)
        sketch_.edges.push_back(
            {node, to, to != node && (definition.op != ir::Op::Phi || to < node)});
    }
  }

  ReduceState first_;
  ReduceState last_;
  LayeredSketch sketch_{.gap = 38};
  ValueLayout layout_;
};

class ValuePainter {
 public:
  ValuePainter(const ReduceState& state, const ValueLayout& layout, const DrawOptions& options)
      : state_(state),
        focus_(state.focus),
        layout_(layout),
        options_(options),
        region_(regionAround(layout.layers, focusBox())) {}

  Figure draw(bool whole) && {
    for (int i = 0; i < std::ssize(state_.cycles); ++i) drawCycle(i);
    if (focus_.popped.size() == 1 && !isOutlined(focus_.popped[0]))
      outline(figure::keyOf('s', focus_.popped[0].index), focus_.popped, Ink::Accent, 3, "");
    for (const VarId value : state_.values.ids())
      if (state_.values[value].definition && isInSight(boxOf(value))) drawValue(value);
    for (const auto& [block, node] : layout_.nodeOfTest)
      if (isInSight(layout_.layers.boxes[node])) drawTest(block, node);
    drawChain();
    frame(figure_, region_, focusBox(), whole, options_);
    return std::move(figure_);
  }

 private:
  const Box& boxOf(VarId value) const { return layout_.layers.boxes[layout_.nodeOfValue[value]]; }
  bool isInSight(const Box& box) const { return region_.united(box) == region_; }

  Box focusBox() const {
    if (focus_.test.valid()) return layout_.layers.boxes[layout_.nodeOfTest.at(focus_.test)];
    if (focus_.value.valid()) return boxOf(focus_.value);
    return layout_.layers.boxes.empty() ? Box() : layout_.layers.boxes[0];
  }

  bool isOutlined(VarId value) const {
    return !state_.cycles.empty() && state_.cycles.back().members[0] == value;
  }

  void drawValue(VarId value) {
    const ReduceState::Value& facts = state_.values[value];
    const bool unseen = facts.number == 0 && !facts.equalTo;
    const bool isCurrent = value == focus_.value && focus_.popped.empty();
    Shape shape{.key = figure::keyOf('v', value.index),
                .box = boxOf(value),
                .square = true,
                .label = labelOf(state_.names, value),
                .sublabel = sublabelOf(state_.names, *facts.definition),
                .fontSize = kFont,
                .ink = value == focus_.obstacle           ? Ink::Warn
                       : focus_.constants.contains(value) ? Ink::Good
                       : facts.dead                       ? Ink::Faint
                       : facts.onStack                    ? Ink::Accent
                       : unseen                           ? Ink::Muted
                                                          : Ink::Text,
                .badgeInk = facts.onStack ? Ink::Accent : Ink::Muted,
                .lineWidth = value == focus_.obstacle || focus_.constants.contains(value) ? 3.5
                             : unseen                                                     ? 1.5
                                                                                          : 2,
                .dashed = facts.dead,
                .ringed = isCurrent,
                .picked = state_.names.isPicked(value, options_.selection),
                .subject = subjectOf(value)};
    if (focus_.constants.contains(value)) {
      shape.badge = "rc";
      shape.badgeInk = Ink::Good;
    } else if (facts.number > 0 && !facts.dead) {
      shape.badge = fmt::format("{}/{}", facts.number, facts.low);
    }
    if (facts.equalTo && facts.family.valid()) shape.origin = boxOf(facts.equalTo->a.var).centre();
    figure_.shapes.push_back(std::move(shape));
    drawOperands(layout_.nodeOfValue[value], *facts.definition, value, facts.dead);
  }

  void drawTest(BlockId block, int node) {
    const auto verdict = state_.testVerdicts.find(block);
    Shape shape{.key = figure::keyOf('T', block.index),
                .box = layout_.layers.boxes[node],
                .label = "test",
                .sublabel = sublabelOf(state_.names, state_.terminators[block]),
                .fontSize = kFont,
                .ink = Ink::Muted,
                .lineWidth = 1.5,
                .ringed = block == focus_.test,
                .subject = subjectOf(block)};
    if (verdict != state_.testVerdicts.end()) {
      shape.badge = verdict->second ? "new" : "kept";
      shape.ink = shape.badgeInk = verdict->second ? Ink::Good : Ink::Warn;
      shape.lineWidth = 2;
    }
    figure_.shapes.push_back(std::move(shape));
    drawOperands(node, state_.terminators[block], {}, false);
  }

  // A fresh clone still has the old operands, but it never gets edges to them.
  void drawOperands(int node, const ir::Instruction& definition, VarId value, bool dead) {
    std::set<int> drawn;
    for (const ir::Operand& operand : definition.args) {
      if (!operand.isVar()) continue;
      const auto edge = layout_.edges.find({node, layout_.nodeOfValue[operand.var]});
      if (edge == layout_.edges.end() || !drawn.insert(edge->second).second) continue;
      const bool lit = value.valid() && focus_.edge == std::pair(value, operand.var);
      addRoute(figure_, layout_.layers, edge->second,
               {.ink = lit    ? Ink::Accent
                       : dead ? Ink::Faint
                              : Ink::Muted,
                .width = lit ? 3.5 : 2},
               region_);
    }
  }

  void drawCycle(int index) {
    const ReduceState::Cycle& cycle = state_.cycles[index];
    const bool isCurrent = !focus_.popped.empty() && focus_.popped[0] == cycle.members[0];
    const bool dead = state_.values[cycle.members[0]].dead;
    const bool isInduction = cycle.header.valid();
    const bool judged = isInduction || state_.values[cycle.members[0]].verdict->kind !=
                                           opt::Verdict::Kind::Induction;
    const std::string note = cycle.equalTo ? "= " + inSymbols(state_.names, *cycle.equalTo)
                             : isInduction ? "iv of " + state_.names(cycle.header)
                             : judged      ? "no iv"
                                           : "cycle";
    const Ink ink = dead          ? Ink::Faint
                    : isInduction ? Ink::Good
                    : isCurrent   ? Ink::Accent
                                  : Ink::Muted;
    outline(figure::keyOf('c', index), cycle.members, ink, isCurrent ? 3.5 : 2, note);
  }

  /// Where one outline would take in other nodes too, each member has its own.
  void outline(Key key, const std::vector<VarId>& members, Ink ink, double width,
               const std::string& note) {
    std::vector<Box> boxes;
    for (const VarId member : members)
      if (const Box box = boxOf(member).grown(kOutline); isInSight(box)) boxes.push_back(box);
    if (boxes.empty()) return;
    Box all = boxes[0];
    for (const Box& box : boxes) all = all.united(box);
    const auto isInside = [&](const Box& node) { return all.meets(node); };
    if (std::ranges::count_if(layout_.layers.boxes, isInside) == std::ssize(boxes)) boxes = {all};
    for (const Box& box : boxes)
      figure_.shapes.push_back({.key = boxes.size() == 1 ? key : 0,
                                .box = box,
                                .square = true,
                                .ink = ink,
                                .fill = Ink::None,
                                .lineWidth = width,
                                .dashed = true});
    if (note.empty()) return;
    const Box& box = boxes.back();
    const int room = static_cast<int>((box.width() + 2) / textWidth("x", kNoteFont));
    figure_.texts.push_back({.at = {box.centre().x, box.bottom + 1},
                             .text = shortened(note, room),
                             .size = kNoteFont,
                             .ink = ink == Ink::Faint ? Ink::Muted : ink,
                             .align = Text::Align::Centre,
                             .bold = true,
                             .plate = Ink::Paper,
                             .key = key});
  }

  /// The links from a value to what `reduce` made of it.
  void drawChain() {
    std::vector<Box> taken;
    Router router;
    for (const Shape& shape : figure_.shapes) {
      if (shape.label.empty()) continue;
      taken.push_back(shape.box.grown(3));
      router.avoid(shape.box.centre(), shape.box.size());
    }
    for (const Text& text : figure_.texts) taken.push_back(text.box());
    VarId from = focus_.source;
    for (const opt::Derivation& link : focus_.chain) {
      const Shape start{.box = boxOf(std::exchange(from, link.reduced)), .square = true};
      const Shape end{.box = boxOf(link.reduced), .square = true};
      if (!isInSight(start.box) || !isInSight(end.box)) continue;
      const Curve curve =
          trimmed(router.route(start.box.centre(), end.box.centre()), start, end, 2);
      const Key key = figure::keyOf('d', link.reduced.index);
      figure_.links.push_back({key, curve, Ink::Accent, 3, true, true});
      Text label{
          .text = fmt::format("{}{}", signOf(link.op), shortened(state_.names(link.constant), 10)),
          .size = kSubFont,
          .ink = Ink::Accent,
          .align = Text::Align::Centre,
          .bold = true,
          .plate = Ink::Paper,
          .key = key};
      if (placeLabel(label, curve, region_, taken)) figure_.texts.push_back(label);
    }
  }

  const ReduceState& state_;
  const ReduceState::Focus& focus_;
  const ValueLayout& layout_;
  const DrawOptions& options_;
  Box region_;
  Figure figure_;
};

}  // namespace

ValueLayout layOutValues(const opt::Record<opt::ReduceEvent>& record, const Layouter& layouter) {
  return Sketcher(record).run(layouter);
}

Figure drawValues(const ReduceState& state, const ValueLayout& layout, bool whole,
                  const DrawOptions& options) {
  const Box all = regionAround(layout.layers, {});
  // A graph that is a little too large only scrolls, so that its nodes stay where they are.
  if (whole || !options.room ||
      (all.width() <= options.room->width && all.height() < 2 * options.room->height))
    return ValuePainter(state, layout, options).draw(whole);
  const double width =
      std::min(options.room->width, 640.0) - (all.width() - layout.layers.bounds.width());
  return ValuePainter(state, neighbourhoodIn(layout, state, width), options).draw(true);
}

Diagram valueDiagram(const ReduceState& state) {
  Diagram diagram{.directed = true, .attributes = {{"rankdir", "BT"}}};
  IdVector<VarId, int> nodes(state.values.size(), -1);
  for (const VarId value : state.values.ids()) {
    const ReduceState::Value& facts = state.values[value];
    if (!facts.definition) continue;
    nodes[value] = static_cast<int>(diagram.nodes.size());
    Diagram::Attributes attributes = {
        {"shape", "box"},
        {"label", state.names(value) + "\n" + sublabelOf(state.names, *facts.definition)}};
    if (facts.number > 0)
      attributes.emplace_back("xlabel", fmt::format("{}/{}", facts.number, facts.low));
    if (facts.family.valid()) attributes.emplace_back("peripheries", "2");
    if (facts.dead) attributes.emplace_back("style", "dashed");
    diagram.nodes.push_back({state.names(value), attributes});
  }
  for (const VarId value : state.values.ids())
    if (const auto& definition = state.values[value].definition)
      for (const ir::Operand& operand : definition->args)
        if (operand.isVar() && nodes[operand.var] >= 0)
          diagram.edges.push_back({nodes[value], nodes[operand.var]});
  return diagram;
}

}  // namespace spillway::scenes::ssa
