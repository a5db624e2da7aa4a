// Andersen's and Steensgaard's analyses, in words, and side by side.
#include <fmt/ranges.h>

#include "core/base/sets.h"
#include "views/scenes/analysis/worksheet.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::Constraint;
using analysis::Location;
using analysis::Locations;
using Kind = Constraint::Kind;

class PointerTeller {
 public:
  PointerTeller(Worksheet& sheet, const analysis::Pointers& found)
      : sheet_(sheet),
        found_(found),
        all_(found.constraints.all),
        sets_(found.constraints.locations.size()) {
    Locations used;
    for (const Constraint& c : all_) used.insert(used.end(), {c.p, c.q});
    makeSet(used);
    for (const Location each : used) {
      nodes_[each] = static_cast<int>(nodes_.size());
      sheet.rows.push_back({name(each)});
      for (Drawing* drawing : {&fine_, &coarse_, &subsets_})
        drawing->nodes.push_back({name(each), figure::shortened(name(each), 14)});
    }
  }

  void run() {
    seed();
    for (const auto& step : found_.andersen.value().recording.events) take(step);
    sheet_
        .add("start",
             "Steensgaard's analysis lets each location point to just one class of locations. An "
             "assignment then "
             "joins two classes, so one pass over the statements is enough.",
             "Steensgaard")
        .outline = 1;
    fine_.end = subsets_.end = coarse_.begin = sheet_.latest();
    analysis::PointsTo before(sets_.size());
    for (std::size_t i = 0; i < all_.size(); ++i) {
      join(all_[i], found_.steensgaard.recording.events[i], before);
      before = found_.steensgaard.recording.events[i].sets;
    }
    Strings coarser;
    for (const auto& [each, node] : nodes_)
      if (found_.steensgaard.targetsOf(each) != sets_[each]) coarser.push_back(name(each));
    sheet_.add("done",
               all_.empty()      ? "No statement moves a pointer, so nothing points anywhere."
               : coarser.empty() ? "Here the two agree. Steensgaard's sets always include "
                                   "Andersen's, and take almost linear time."
                                 : fmt::format("Steensgaard's analysis is quicker, but gives {} "
                                               "more than Andersen's does. Those arrows are "
                                               "in red: no run can make them.",
                                               listed(coarser)),
               "Result");
    // With the same arrows, if only to hide them, the two are laid out alike.
    for (Drawing::Arrow arrow : coarse_.arrows) {
      const auto own = reached_.find({arrow.from, arrow.to});
      fine_.arrows.push_back({arrow.from, arrow.to, own != reached_.end() ? own->second : kNever});
    }
    sheet_.drawings = {fine_, coarse_, subsets_};
  }

 private:
  std::string name(Location each) const {
    return found_.constraints.nameOf(each, sheet_.code.function.name);
  }
  Strings names(const Locations& some) const {
    return mapped(some, [&](Location each) { return name(each); });
  }
  std::string quote(const Constraint& c) const {
    return fmt::format("“{}{} := {}{}”", c.kind == Kind::Store ? "*" : "", name(c.p),
                       c.kind == Kind::Address ? "&"
                       : c.kind == Kind::Load  ? "*"
                                               : "",
                       name(c.q));
  }
  Beat& about(const Constraint& c, const char* kind, const std::string& text) {
    Beat& beat = sheet_.add(kind, text);
    beat.step.nodes = {name(c.p), name(c.q)};
    beat.step.line = c.span.file == sheet_.code.function.span.file ? c.span.line : 0;
    return beat;
  }

  void grow(Location pointer, const Locations& added) {
    unite(sets_[pointer], added);
    sheet_.beats.back().entries.push_back({nodes_[pointer], 0, names(sets_[pointer])});
    subsets_.nodes[nodes_[pointer]].notes[sheet_.latest()] =
        figure::shortened(inBraces(names(sets_[pointer])), 20);
    for (const Location target : added)
      reached_.try_emplace({nodes_[pointer], nodes_[target]}, sheet_.latest());
  }

  void seed() {
    sheet_.add(
        "start",
        "Which locations may each pointer point to, in whatever order the statements run? "
        "Andersen's analysis "
        "reads each statement as a subset, and an edge a → b says that b has all that a has.",
        "Andersen's constraints");
    for (const Constraint& c : all_) {
      const std::string p = name(c.p), q = name(c.q);
      about(c, "constraint",
            c.kind == Kind::Address ? fmt::format("{} puts {} in pts({}).", quote(c), q, p)
            : c.kind == Kind::Copy
                ? fmt::format("By {}, {} may point wherever {} does: an edge {} → {}.", quote(c), p,
                              q, q, p)
            : c.kind == Kind::Load
                ? fmt::format("{} calls for an edge to {} from whatever {} turns out to point to.",
                              quote(c), p, q)
                : fmt::format("{} calls for an edge from {} to whatever {} turns out to point to.",
                              quote(c), q, p))
          .line = static_cast<int>(c.kind);
      if (c.kind == Kind::Address) grow(c.p, {c.q});
      if (c.kind == Kind::Copy)
        subsets_.arrows.push_back({nodes_[c.q], nodes_[c.p], sheet_.latest()});
    }
  }

  void take(const analysis::Andersen::Taken& step) {
    const std::string own = name(step.location);
    if (step.edges.empty() && step.grown.empty()) return;
    Strings parts;
    const Strings edges = mapped(step.edges, [&](const auto& edge) {
      return fmt::format("{} → {}", name(edge.from), name(edge.to));
    });
    if (!edges.empty())
      parts.push_back(fmt::format("by {} it adds the edge{} {}",
                                  quote(all_[step.edges[0].constraint]),
                                  edges.size() > 1 ? "s" : "", listed(edges, 4)));
    for (const auto& [to, added] : step.grown)
      parts.push_back(
          fmt::format("along its edge, {} gains {}", name(to), listed(names(added), 4)));
    if (std::ranges::any_of(step.edges, [&](const auto& edge) {
          return edge.constraint != step.edges[0].constraint;
        }))
      parts[0] = "its loads and stores add the edges " + listed(edges, 4);
    Beat& beat = sheet_.add("propagate",
                            fmt::format("{} points to {}. So {}.", own,
                                        inBraces(names(sets_[step.location])), listed(parts, 3)),
                            "Andersen's worklist");
    beat.step.nodes = {own};
    beat.line = 4;
    beat.lists = {{"worklist", names(step.worklist)}};
    for (const auto& edge : step.edges)
      subsets_.arrows.push_back(
          {nodes_[edge.from], nodes_[edge.to], sheet_.latest(), kNever, Ink::Good});
    for (const auto& [to, added] : step.grown) grow(to, added);
    if (step.grown.empty()) return;
    const Location first = step.grown[0].first;
    beat.ask = Ask{
        fmt::format("{} is taken from the worklist, and has an edge to {}. What is pts({}) then?",
                    own, name(first), name(first)),
        names(sets_[first]),
        "An edge a → b gives b all that a points to. Nothing is ever taken away.",
        fmt::format("pts({}) = {}.", own, inBraces(names(sets_[step.location]))),
        "andersen",
        names(found_.andersen.value().sets[first])};
  }

  void join(const Constraint& c, const analysis::Steensgaard::Joined& step,
            const analysis::PointsTo& before) {
    const std::string p = name(c.p), q = name(c.q);
    const Strings unions = mapped(step.united, [&](const auto& pair) {
      return fmt::format("{} with {}", inBraces(names(pair.first)), inBraces(names(pair.second)));
    });
    Beat& beat = about(
        c, step.united.empty() ? "point" : "join",
        fmt::format("{} joins what {}{} points to with {}. {}", quote(c),
                    c.kind == Kind::Store ? "*" : "", p,
                    c.kind == Kind::Address
                        ? q
                        : fmt::format("what {}{} points to", c.kind == Kind::Load ? "*" : "", q),
                    unions.empty() ? "No two locations come together."
                                   : fmt::format("That unites {}.", listed(unions, 3))));
    beat.line = static_cast<int>(c.kind);
    for (const auto& [each, node] : nodes_) {
      if (step.sets[each] != before[each])
        beat.entries.push_back({node, 1, names(step.sets[each])});
      for (const Location target : step.sets[each])
        if (!std::ranges::binary_search(before[each], target))
          coarse_.arrows.push_back(
              {node, nodes_[target], sheet_.latest(), kNever,
               std::ranges::binary_search(sets_[each], target) ? Ink::Muted : Ink::Warn});
    }
    if (step.sets[c.p] != before[c.p] && c.kind != Kind::Store)
      beat.ask = Ask{
          fmt::format("By Steensgaard's analysis, what does {} point to after {}?", p, quote(c)),
          names(step.sets[c.p]),
          "The two sides come to point to one class, which has the locations of both.",
          fmt::format("So far {} points to {}.", p, inBraces(names(before[c.p]))),
          "steensgaard",
          names(found_.steensgaard.targetsOf(c.p))};
  }

  Worksheet& sheet_;
  const analysis::Pointers& found_;
  const std::vector<Constraint>& all_;
  analysis::PointsTo sets_;  // Andersen's, so far.
  std::map<Location, int> nodes_;
  std::map<std::pair<int, int>, int> reached_;  // The step at which Andersen finds each arrow.
  Drawing fine_{.view = "pointers", .caption = "Andersen"};
  Drawing coarse_{.view = "pointers", .caption = "Steensgaard"};
  Drawing subsets_{.view = "subsets", .caption = "An edge says: all of this set is in that one"};
};

}  // namespace

void tell(Worksheet& sheet, const std::shared_ptr<const analysis::Pointers>& found) {
  constexpr std::size_t kMostArrows = 120;
  sheet.views = {{"pointers", "Side by side"}, {"subsets", "Subsets"}, {"table", "Table"}};
  sheet.rowTitle = "location";
  sheet.columns = {{"Andersen"}, {"Steensgaard"}};
  sheet.outlines = {
      {"p := &x   x ∈ pts(p)", "p := q    edge q → p", "p := *q   edge o → p, o in pts(q)",
       "*p := q   edge q → o, o in pts(p)", "push sets along edges until stable"},
      {"p := &x   join(T(p), x)", "p := q    join(T(p), T(q))", "p := *q   join(T(p), T(T(q)))",
       "*p := q   join(T(T(p)), T(q))", "join: unite, then join the targets"}};
  PointerTeller(sheet, *found).run();
  if (sheet.drawings[1].arrows.size() <= kMostArrows) return;
  sheet.drawings.erase(sheet.drawings.begin(), sheet.drawings.begin() + 2);
  sheet.views = {sheet.views[2], sheet.views[1]};
}

}  // namespace spillway::scenes::worked
