// The textbook reader's main loop. grammar.h lists the parts that it calls.
#include "core/front/readers.h"
#include "core/front/refusals.h"
#include "core/front/suggested_arguments.h"
#include "core/front/textbook/grammar.h"

namespace spillway::front {
namespace textbook {
namespace {

/// Plain assignments are only some of the instructions, so the listing counts those again.
std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  Cursor cursor(text);
  std::int64_t tokens = 0;
  std::int64_t assignments = 0;
  for (Line line = readLine(cursor); !line.empty(); line = readLine(cursor)) {
    checkTokenCount(tokens += std::ssize(line), line[0].span);
    if (line.size() > 1 && line[1].isAny(":= <- =") && !beginsDeclaration(line[0]))
      checkInstructionCount(++assignments, line[0].span);
    lines.push_back(std::move(line));
  }
  return lines;
}

/// The Dragon book fills its matrix with `0.0` and `1.0`. Without a division those are integers.
void dropZeroFractions(std::vector<Line>& lines) {
  if (std::ranges::any_of(lines, [](const Line& line) { return mentions(line, "/ div"); })) return;
  for (Line& line : lines)
    for (Token& token : line)
      if (token.isNumber() && token.text.ends_with(".0")) token.text.remove_suffix(2);
}

ir::Program read(std::string_view text, Notes& notes) {
  std::vector<Line> lines = linesOf(text);
  const std::vector<Line> prose = takeProse(lines, notes);
  dropRemarks(lines, notes);
  dropZeroFractions(lines);
  unifyIlocRegisters(lines);

  Listing listing;
  readCode(lines, listing);
  listing.checkAllParametersTaken();
  const auto isCode = [](const Entry& entry) { return entry.instruction.has_value(); };
  if (std::ranges::none_of(listing.entries, isCode))
    throw InputError(prose.empty() ? SourceSpan{1, 1, 1} : spanOf(prose[0]),
                     "the file has no code");
  notes.insert(notes.end(), listing.notes.begin(), listing.notes.end());
  readFacts(prose, listing, notes);

  ir::Program program{.convention = ir::Convention::Textbook,
                      .machine = machineOf(listing, notes),
                      .isIloc = listing.isIloc};
  program.functions.push_back(assemble(listing, notes));
  readSimInput(text, program, notes);
  return program;
}

}  // namespace
}  // namespace textbook

ir::Program readTextbook(std::string_view text, Notes& notes) {
  checkFileSize(text);
  ir::Program program = textbook::read(text, notes);
  program.suggestedArguments = suggestedArgumentsIn(text);
  return program;
}

}  // namespace spillway::front
