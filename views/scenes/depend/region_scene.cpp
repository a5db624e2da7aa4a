#include "views/scenes/depend/region_scene.h"

#include <fmt/format.h>

#include <limits>

#include "views/scenes/common/table.h"

namespace spillway::scenes {

using schedule::NodeId;

Step RegionScene::seek(int step) {
  const Position position = steps_[step];
  if (std::exchange(region_, position.region) != position.region)
    view_.emplace(*regions_[region_].first, *regions_[region_].second, region_);
  Step described = fold(position.event);
  described.kind = kindOf(step);
  described.numbers["region"] = region_ + 1;
  return described;
}

std::vector<View> RegionScene::graphViews() const {
  constexpr int kMostForLayers = 30;
  std::vector<View> views = {{"graph", "Graph"}, {"arcs", "Arcs"}};
  if (std::ranges::any_of(regions_, [](const auto& each) {
        return each.second->ddg.nodes.size() > kMostForLayers;
      }))
    std::ranges::reverse(views);
  return views;
}

std::string RegionScene::title() const {
  return fmt::format("Region {} of {}, {} allocation", region_ + 1, regions_.size(),
                     view_->record.settings.allocated ? "after" : "before");
}

Figure RegionScene::draw(std::string_view view, const DrawOptions& options) const {
  if (view == kCodeView) return drawListing(options);
  if (view != kStateView)
    return drawDdg(*view_, view == "arcs" ? DdgStyle::Arcs : DdgStyle::Layers, marks(), options);

  Panel panel(options);
  const NodeId a = view_->nodeOf(options.selection.part);
  const NodeId b = view_->nodeOf(options.selection.earlierPart);
  if (a.valid() && b.valid()) {
    panel.heading("The two that you have selected");
    panel.paragraph(view_->relationOf(a, b), Ink::Accent);
  }
  panel.heading(title());
  drawState(panel);
  return std::move(panel).finish();
}

figure::Diagram RegionScene::diagram(const DrawOptions& options) const {
  return diagramOf(*view_, marks(), options);
}

Figure RegionScene::drawListing(const DrawOptions& options) const {
  const DdgMarks step = marks();
  const int length = options.room
                         ? static_cast<int>(options.room->width / figure::textWidth("x", 13)) - 14
                     : options.unabridged ? std::numeric_limits<int>::max()
                                          : 60;
  Table table{{{""}, {"instruction"}, {"takes"}}};
  for (const NodeId id : view_->ddg.nodes.ids()) {
    const schedule::Node& node = view_->ddg.nodes[id];
    if (node.kind == schedule::Node::Kind::Sink) continue;
    const bool isCause = step.edge.valid() && view_->ddg.edges[step.edge].from == id;
    Table::Row row{{{},
                    {{figure::shortened(view_->nameOfBlock(node.block), std::max(length, 12)),
                      Ink::Muted, true}},
                    {}},
                   id == step.node};
    if (!node.isAnchor()) {
      row.cells = {{{view_->numberOf(id), Ink::Muted}},
                   {{figure::shortened(view_->textOf(id), std::max(length, 12)),
                     isCause ? Ink::Accent : Ink::Text, isCause}},
                   {{std::to_string(node.latency), Ink::Muted}}};
      row.picked = options.selection.line > 0 && view_->lineOf(id) == options.selection.line;
      row.subject = view_->subjectOf(id);
    }
    table.rows.push_back(std::move(row));
  }
  Figure figure = drawTable(table);
  figure.centred = false;
  figure.maxScale = 1;
  return figure;
}

}  // namespace spillway::scenes
