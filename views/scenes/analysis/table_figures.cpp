// A worksheet's tables, and the panel beside its picture.
#include <fmt/ranges.h>

#include "views/scenes/analysis/figures.h"
#include "views/scenes/common/panel.h"
#include "views/scenes/common/table.h"

namespace spillway::scenes::worked {
namespace {

using figure::shortened;

/// A selected row shows all its items.
Table::Cell cellOf(const Moment& moment, int row, int column, const Strings& items, bool isLatest,
                   const DrawOptions& options) {
  constexpr int kWidest = 34;
  const BlockId block = moment.sheet.rows[row].block;
  const bool isOpen =
      !options.room || (block.valid() && options.selection.part == partOf(subjectOf(block)));
  Table::Cell cell;
  for (int length = 0; const std::string& item : items) {
    if (!isOpen && length > 0 && length + codePointCount(item) > kWidest) {
      cell.push_back({.text = fmt::format("+{}", items.size() - cell.size()),
                      .ink = Ink::Muted,
                      .subject = block.valid() ? subjectOf(block) : Subject()});
      break;
    }
    const bool isNew = isLatest && moment.isNew(row, column, item);
    const Subject subject = moment.subjectOf(row, column, item);
    cell.push_back({item + (&item == &items.back() ? "" : ","), isNew ? Ink::Accent : Ink::Text,
                    isNew, isLatest && subject == moment.asked, subject});
    length += codePointCount(item) + 2;
  }
  if (items.empty()) cell.push_back({moment.sheet.columns[column].none, Ink::Muted});
  return cell;
}

Table rowsOf(const Moment& moment) {
  const Worksheet& sheet = moment.sheet;
  const bool hasCode = !sheet.rows.empty() && (sheet.rows[0].at || sheet.isCompact);
  Table table{{{sheet.rowTitle}}};
  if (hasCode) table.columns.push_back({"statement"});
  for (int i = 0; const Row& row : sheet.rows) {
    const std::optional<Place> at =
        row.block.valid() && !sheet.code.placesIn(row.block).empty() ? Place{row.block, 0} : row.at;
    const int line = at ? sheet.code[*at].span.line : 0;
    Table::Row& added = table.rows.emplace_back(Table::Row{
        .cells = {{{shortened(row.name, 20), Ink::Muted, true}}},
        .current = row.block.valid() ? row.block == moment.beat.block
                   : row.at          ? row.at == moment.beat.at
                                     : std::ranges::count(moment.beat.entries, i, &Entry::row) > 0,
        .picked = row.at && line == moment.selection.line,
        .subject = row.block.valid() ? subjectOf(row.block)
                   : row.at          ? Subject{Subject::Kind::Instruction, line}
                                     : Subject()});
    const std::string label = at && at->index == 0 && row.at && sheet.rowTitle.empty()
                                  ? sheet.code.function.blocks[at->block].label
                                  : "";
    if (hasCode)
      added.cells.push_back({{at ? shortened((label.empty() ? "" : label + ": ") +
                                                 sheet.code.spell(sheet.code[*at], at->block),
                                             32)
                                 : ""}});
    ++i;
  }
  return table;
}

/// The code, block by block. `more` adds to each line what it has beside the statement.
Table listingOf(const Moment& moment, int width,
                const std::function<void(Table&, Place, bool exists)>& more) {
  const Code& code = moment.sheet.code;
  Table table;
  for (const BlockId block : code.names.ids()) {
    const std::size_t first = table.rows.size();
    more(table, {block, 0}, false);
    for (const Place at : code.placesIn(block)) {
      const int line = code[at].span.line;
      table.rows.push_back({{{}, {{shortened(code.spell(code[at], block), width)}}},
                            moment.beat.at              ? at == moment.beat.at
                            : moment.beat.block.valid() ? block == moment.beat.block
                                                        : line == moment.beat.step.line,
                            line == moment.selection.line,
                            {Subject::Kind::Instruction, line}});
      more(table, at, true);
    }
    if (table.rows.size() > first)
      table.rows[first].cells[0] = {{shortened(code.names[block], 10), Ink::Muted, true}};
  }
  return table;
}

void addChips(Panel& panel, const std::string& label, std::vector<figure::Shape> chips, int most) {
  const int lines = std::clamp(panel.linesNeeded(chips), 1, most);
  panel.row(label, std::move(chips), lines);
}

/// Every fact at both ends of a block. Those that do not hold can be asked about too.
void addFacts(Panel& panel, const Moment& moment, BlockId block) {
  const Worksheet& sheet = moment.sheet;
  panel.heading(fmt::format("Why? Click a fact of {}", shortened(sheet.code.names[block], 14)));
  for (int column = 0; column < std::ssize(sheet.columns); ++column) {
    const std::vector<Strings>& history = moment.cell(block.index, column).history;
    if (history.empty()) continue;
    std::vector<figure::Shape> chips;
    for (const bool holds : {true, false})
      for (int i = 0; const std::string& fact : sheet.universe) {
        const auto item = std::ranges::find_if(history.back(), [&](const std::string& each) {
          return each == fact || each.starts_with(fact + " = ");
        });
        ++i;
        if (holds != (item != history.back().end()) || (!holds && !sheet.columns[column].iterates))
          continue;
        figure::Shape& chip = chips.emplace_back(
            Panel::chip(figure::keyOf('c', column, i), holds ? *item : fact,
                        moment.subjectOf(block.index, column, holds ? *item : fact)));
        chip.dashed = !holds;
        chip.ink = holds ? Ink::Text : Ink::Muted;
        chip.picked = chip.subject == moment.asked;
      }
    addChips(panel, sheet.columns[column].title, std::move(chips),
             moment.selection.part == partOf(subjectOf(block)) ? 40 : 2);
  }
}

}  // namespace

Figure drawCells(const Moment& moment, const DrawOptions& options) {
  Table table = rowsOf(moment);
  for (int column = 0; column < std::ssize(moment.sheet.columns); ++column) {
    table.columns.push_back({moment.sheet.columns[column].title});
    for (int row = 0; row < std::ssize(table.rows); ++row) {
      const std::vector<Strings>& history = moment.cell(row, column).history;
      table.rows[row].cells.push_back(
          history.empty() ? Table::Cell()
                          : cellOf(moment, row, column, history.back(), true, options));
    }
  }
  return drawTable(table);
}

Figure drawIterations(const Moment& moment, const DrawOptions& options) {
  Table table = rowsOf(moment);
  std::size_t rounds = 1;
  for (int row = 0; row < std::ssize(table.rows); ++row)
    rounds = std::max(rounds, moment.cell(row, 0).history.size());
  for (std::size_t round = 0; round < rounds; ++round)
    for (const int column : {0, 1}) {
      table.columns.push_back({moment.sheet.columns[column].title,
                               column == 0 ? moment.sheet.rounds.at(round) : "", 4});
      for (int row = 0; row < std::ssize(table.rows); ++row) {
        const std::vector<Strings>& history = moment.cell(row, column).history;
        table.rows[row].cells.push_back(round >= history.size() ? Table::Cell()
                                        : round > 0 && history[round] == history[round - 1]
                                            ? Table::Cell{{"same", Ink::Muted}}
                                            : cellOf(moment, row, column, history[round],
                                                     round + 1 == history.size(), options));
      }
    }
  Figure picture = drawTable(table);
  if (picture.focus) picture.focus->left = picture.focus->right = picture.bounds.right;
  return picture;
}

Figure drawRewrites(const Moment& moment) {
  const Code& code = moment.sheet.code;
  // A node on an edge is there only once it holds something. Until then it is named for its target.
  Code before = code;
  for (const BlockId block : code.names.ids())
    if (code.isAdded(block) && code.graph.successors[block].size() == 1)
      before.names[block] = code.names[code.graph.successors[block][0]];
  Code after = before;
  for (const Rewrite& rewrite : moment.sheet.rewrites)
    if (rewrite.step <= moment.step) after.names[rewrite.at.block] = code.names[rewrite.at.block];

  Table table = listingOf(moment, 28, [&](Table& rows, Place at, bool exists) {
    const auto show = [&](const std::string& text, Ink ink) {
      rows.rows.back().cells[2] = {{shortened(text, 28), ink, ink != Ink::Muted}};
    };
    if (exists) {
      const std::string was = before.spell(code[at], at.block);
      const std::string is = after.spell(code[at], at.block);
      rows.rows.back().cells = {{}, {{shortened(was, 28)}}, {}};
      rows.rows.back().current = false;
      show(is, is == was ? Ink::Muted : Ink::Accent);
    }
    for (const Rewrite& rewrite : moment.sheet.rewrites) {
      if (rewrite.at != at || rewrite.step > moment.step || rewrite.isInserted == exists) continue;
      if (!exists) rows.rows.push_back({{{}, {}, {}}});
      show(rewrite.text.empty() ? "(gone)" : rewrite.text,
           rewrite.text.empty() ? Ink::Warn : Ink::Accent);
      rows.rows.back().current = rewrite.step == moment.step;
    }
    if (!exists && after.names[at.block] != before.names[at.block] &&
        code.graph.successors[at.block][0].index != at.block.index + 1) {
      rows.rows.push_back({{{}, {}, {}}});
      show(after.spell(code[at], at.block), Ink::Accent);
    }
  });
  table.columns = {{""}, {"Before"}, {"After"}};
  return drawTable(table);
}

Figure drawListing(const Moment& moment, const DrawOptions& options) {
  const int width =
      options.room
          ? std::max(16, static_cast<int>(options.room->width / figure::textWidth("x", 13)) - 14)
          : 44;
  Table table = listingOf(moment, width, [](Table&, Place, bool) {});
  table.columns = {{""}, {moment.sheet.report.info->isStudy() ? "The code" : "As it was read"}};
  Figure picture = drawTable(table);
  picture.maxScale = 1;
  picture.centred = false;
  return picture;
}

Figure drawEfforts(const Moment& moment) {
  Table table{{{"order"}, {"blocks"}, {.title = "sweeps", .right = true}}};
  const bool hasWorklist = moment.sheet.efforts[0].worklistVisits > 0;
  if (hasWorklist) table.columns.push_back({.title = "worklist", .right = true});
  const int fewest = std::ranges::min(moment.sheet.efforts, {}, &analysis::Effort::sweeps).sweeps;
  for (const analysis::Effort& effort : moment.sheet.efforts) {
    const Strings blocks =
        namesOf(moment.sheet.code, flow::visitingOrder(moment.sheet.code.graph, {}, effort.order));
    const Ink ink = effort.sweeps == fewest ? Ink::Good : Ink::Warn;
    table.rows.push_back({{{{std::array{"", "reverse postorder", "layout", "postorder"}.at(
                               static_cast<int>(effort.order))}},
                           {{shortened(fmt::to_string(fmt::join(blocks, " ")), 24), Ink::Muted}},
                           {{std::to_string(effort.sweeps), ink, true}}}});
    if (hasWorklist) table.rows.back().cells.push_back({{counted(effort.worklistVisits, "visit")}});
  }
  table.note = "What if? Choose another under Conventions";
  return drawTable(table);
}

Figure drawPanel(const Moment& moment, const DrawOptions& options) {
  const Beat& beat = moment.beat;
  Panel panel(options);
  panel.fitLabels(beat.lists.empty() ? "kill" : "worklist");
  const Strings& outline = moment.sheet.outlines[beat.outline];
  panel.heading(moment.sheet.why && beat.outline == 0 ? "The equations" : "The algorithm");
  panel.pseudoCode(std::vector<std::string_view>(outline.begin(), outline.end()), beat.line);
  for (int list = 0; const auto& [title, items] : beat.lists) {
    std::vector<figure::Shape> chips;
    for (const std::string& item : items)
      chips.push_back(Panel::chip(figure::keyOf('q', list, static_cast<int>(chips.size())), item));
    addChips(panel, title, std::move(chips), moment.sheet.why ? 2 : 4);
    ++list;
  }
  if (!beat.choices.empty()) panel.heading("What if? Click a tile");
  for (int i = 0; const auto& [label, option] : beat.choices) {
    const Box band = panel.band(Panel::kLine + 3);
    figure::Shape chip = Panel::chip(
        0, shortened(label, static_cast<int>(band.width() / figure::textWidth("x", 13)) - 3),
        subjectOfChoice(i++));
    chip.box = Box::around({band.left + chip.box.width() / 2, band.centre().y}, chip.box.size());
    panel.figure().shapes.push_back(std::move(chip));
  }
  if (!moment.why.text.empty()) {
    panel.heading("Why?");
    panel.paragraph(moment.why.text);
  } else if (!beat.descent.empty()) {
    panel.heading("In the lattice");
    Strings chain = beat.descent;
    if (chain.size() > 5) *chain.erase(chain.begin() + 1, chain.end() - 3) = "…";
    for (std::size_t i = 0; i < chain.size(); ++i)
      chain[i] = shortened((i == 0 || i + 1 == chain.size()         ? ""
                            : moment.sheet.report.conventions.joins ? "↑ "
                                                                    : "↓ ") +
                               chain[i],
                           38);
    const bool joins = moment.sheet.report.conventions.joins;
    if (joins) std::ranges::reverse(chain);
    panel.pseudoCode(std::vector<std::string_view>(chain.begin(), chain.end()),
                     joins ? 1 : static_cast<int>(chain.size()) - 2);
  }
  BlockId block = moment.asked
                      ? BlockId(moment.asked.a / static_cast<int>(moment.sheet.columns.size()))
                      : beat.block;
  for (const BlockId each : moment.sheet.code.names.ids())
    if (moment.selection.part == partOf(subjectOf(each))) block = each;
  if (moment.sheet.why && block.valid()) addFacts(panel, moment, block);
  return std::move(panel).finish();
}

}  // namespace spillway::scenes::worked
