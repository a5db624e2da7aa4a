// An expression tree. Each subtree has a band of its own, with its root above the middle.
#include <fmt/format.h>

#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/table.h"

namespace spillway::scenes::worked {
namespace {

using select::Forest;
using select::NodeId;

constexpr double kNodeFont = 16;
constexpr double kCodeFont = 15;
constexpr double kLevel = 66;
constexpr double kCodeLine = 21;

class TreePainter {
 public:
  TreePainter(const ir::Function& function, const Forest& forest, const TreeLook& look)
      : function_(function), forest_(forest), look_(look) {}

  /// Returns its shape. The band begins at `right_`, and moves that on.
  figure::Shape place(NodeId id, int depth) {
    const select::Node& node = forest_[id];
    const TreeLook::Node own = look_.node ? look_.node(id) : TreeLook::Node();
    const std::string label = figure::shortened(labelOf(function_, node), 12);
    const Size size{std::max(46.0, figure::textWidth(label, kNodeFont) + 18), 44};
    const double left = right_;
    const std::vector<figure::Shape> children =
        mapped(node.children(), [&](NodeId child) { return place(child, depth + 1); });
    const double middle = std::max(
        left + size.width / 2,
        children.empty() ? 0
                         : (children.front().box.centre().x + children.back().box.centre().x) / 2);
    right_ = std::max(right_, middle + size.width / 2 + (node.number > 0 ? 20 : 10));
    const figure::Shape shape{.key = figure::keyOf(look_.family, id.index),
                              .box = Box::around({middle, depth * kLevel}, size),
                              .square = node.isLeaf(),
                              .label = label,
                              .sublabel = own.note,
                              .badge = node.number > 0 ? std::to_string(node.number) : "",
                              .fontSize = kNodeFont,
                              .ink = node.isVariable() ? Ink::Muted : Ink::Text,
                              .reg = own.colour,
                              .lineWidth = 1.5,
                              .ringed = own.isLit,
                              .subject = {Subject::Kind::Instruction, node.line}};
    for (std::size_t i = 0; i < children.size(); ++i) {
      const bool joins = look_.node && look_.node(node.operands.at(i)).joinsParent;
      figure.links.push_back(
          {.key = figure::keyOf(look_.family, node.operands.at(i).index, 1),
           .curve = trimmed(figure::Curve::between(shape.box.centre(), children[i].box.centre()),
                            shape, children[i]),
           .ink = joins ? Ink::Text : Ink::Muted,
           .width = joins ? 7.0 : 1.5});
    }
    figure.bounds = figure.bounds.united(shape.box.grown(18));
    if (own.isLit) figure.focus = shape.box;
    return figure.shapes.emplace_back(shape);
  }

  Figure figure;

 private:
  const ir::Function& function_;
  const Forest& forest_;
  const TreeLook& look_;
  double right_ = 0;
};

bool hasOnly(const select::Pattern& pattern, const std::set<ir::Op>& ops) {
  return ops.contains(pattern.op) &&
         std::ranges::all_of(pattern.children,
                             [&](const select::Pattern& child) { return hasOnly(child, ops); });
}

}  // namespace

Figure drawTree(const ir::Function& function, const Forest& forest, const select::Tree& tree,
                const TreeLook& look) {
  TreePainter painter(function, forest, look);
  painter.place(tree.root, 0);
  Figure picture = std::move(painter.figure);
  const Box around = picture.bounds;
  if (!look.caption.empty()) {
    picture.texts.push_back({.at = {around.left + 14, around.top - 10},
                             .text = look.caption,
                             .size = kCodeFont,
                             .bold = true});
    picture.bounds = picture.bounds.united(picture.texts.back().box().grown(8));
  }
  // Long code goes beside the tree, and has its room from the first step.
  const bool isBeside = look.caption.empty();
  const Point start = isBeside ? Point{around.right + 20, around.top + 18}
                               : Point{around.left + 14, around.bottom + 14};
  for (int i = 0; i < std::ssize(look.code); ++i) {
    const bool isNew = i >= look.codeWritten - look.codeLit;
    const figure::Text text{.at = start + Point{0, i * kCodeLine},
                            .text = figure::shortened(look.code[i], 34),
                            .size = kCodeFont,
                            .ink = isNew ? Ink::Accent : Ink::Text,
                            .bold = isNew};
    picture.bounds = picture.bounds.united(text.box().grown(8));
    if (i < look.codeWritten) picture.texts.push_back(text);
  }
  picture.maxScale = 1.4;
  return picture;
}

figure::Diagram diagramOf(const ir::Function& function, const Forest& forest,
                          const select::Tree& tree) {
  figure::Diagram diagram{.directed = true};
  for (NodeId id = tree.first; id <= tree.root; ++id.index) {
    diagram.nodes.push_back(
        {fmt::format("n{}", id.index), {{"label", labelOf(function, forest[id])}}});
    for (const NodeId child : forest[id].children())
      diagram.edges.push_back({id.index - tree.first.index, child.index - tree.first.index});
  }
  return diagram;
}

std::vector<int> tilesFor(const select::Selection& selection) {
  std::set<ir::Op> ops = {ir::Op::Nop};
  for (const select::Node& node : selection.forest.nodes) ops.insert(node.op);
  std::vector<int> tiles;
  for (int tile = 0; tile < std::ssize(selection.table->tiles()); ++tile)
    if (hasOnly(selection.table->tiles()[tile].pattern, ops)) tiles.push_back(tile);
  return tiles;
}

Figure drawTiles(const select::Table& table, const select::Tiling& tiling,
                 const std::vector<int>& tiles, int lit) {
  Table rows{{{.title = "tile", .right = true},
              {"pattern"},
              {.title = "cost", .right = true},
              {"instruction"}}};
  for (const int tile : tiles) {
    const select::Tile& row = table.tiles()[tile];
    Table::Cell what = {{figure::shortened(row.instruction, 28)}};
    if (row.guard.holds)
      what.push_back({"if " + figure::shortened(row.guard.words, 34), Ink::Muted});
    rows.rows.push_back({{{{std::to_string(tile + 1), Ink::Muted, true}},
                          {{table.spell(tile)}},
                          {{std::to_string(tiling.priceOf(tile))}},
                          what},
                         tile == lit});
  }
  return drawTable(rows);
}

std::vector<Figure> figuresOnTrees(const pipeline::Unit& unit, bool) {
  const pipeline::Study& study =
      *std::get<std::shared_ptr<const pipeline::Study>>(unit.report->findings);
  const auto* tiles = std::get_if<pipeline::TileStudy>(&study.found);
  const Forest& forest = tiles != nullptr ? tiles->optimum->forest
                                          : std::get<pipeline::OrderStudy>(study.found).forest;
  std::vector<Figure> figures = mapped(forest.trees, [&](const select::Tree& tree) {
    return drawTree(study.function, forest, tree,
                    {.caption = figure::shortened(spell(study.function, forest, tree.root), 70)});
  });
  if (tiles != nullptr)
    figures.push_back(
        drawTiles(*tiles->optimum->table, tiles->optimum->tiling, tilesFor(*tiles->optimum)));
  return figures;
}

}  // namespace spillway::scenes::worked
