#include "app/workbench/lesson/lesson_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/lines.h"
#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/front/c/headers.h"
#include "core/front/readers.h"
#include "core/ir/printer.h"
#include "core/target/textbook/textbook.h"
#include "views/graphviz/dot_reader.h"
#include "views/graphviz/dot_tokens.h"

namespace spillway::workbench {
namespace {

std::string replaced(const std::string& text, const std::string& pattern, const char* by) {
  return Pattern("(?im)" + pattern).replace(text, by);
}

void fixK(Lesson& lesson, int k) {
  const auto fix = [&](Bookmark& bookmark) {
    Spelling& options = bookmark.place.recipe.options;
    if (options["target"] == "textbook" && options["k"] == "default")
      options["k"] = std::to_string(k);
  };
  fix(lesson.here);
  std::ranges::for_each(lesson.bookmarks, fix);
}

/// What version 1 read in another way, and how to write that now.
constexpr std::pair<const char*, const char*> kRespellings[] = {
    {R"((?<=\S)([ \t]+);)", ";$1"},                       // No `;` began a remark,
    {R"(^([ \t]*);)", "$1 "},                             // even at the start of a line.
    {R"(\*\K(?=\*))", " "},                               // `**` was a product and a load.
    {R"((?:\+(?=\+)|-(?=-))\K(?=.[ \t]*[\w(]))", " "},    // `--x` had two signs.
    {R"((?<![:<>!=])=[ \t]*\w+[ \t]*=\K(?![=>]))", "="},  // `a = b = c` compared.
    {R"(^[ \t]*(?-i:K)[ \t]*\K(?==[ \t]*\d))", ":"},      // `K = 3` assigned.
};

std::optional<std::string> codeOf(const std::string& text) try {
  Notes notes;
  return ir::print(front::readTextbook(text, notes).functions[0]);
} catch (const InputError&) {
  return std::nullopt;
}

/// Leaves the text alone unless it would now be other code.
void respell(std::string& text) {
  constexpr std::string_view kPassComments = R"((?:(?:#|//).*|/\*(?s:.*?)\*/)(*SKIP)(*FAIL))";
  std::string plain = text;
  for (const auto& [pattern, by] : kRespellings)
    plain = replaced(plain, fmt::format("{}|{}", kPassComments, pattern), by);
  if (plain == text) return;
  if (const auto meant = codeOf(plain); meant && meant != codeOf(text)) text = plain;
}

/// In version 1, K was 4 unless it was declared, and r0 was a register only if it was declared.
void upgradeCode(Lesson& lesson) {
  std::string& text = lesson.source.text;
  respell(text);
  Notes notes;
  const ir::Program program = front::readTextbook(text, notes);
  ir::MachineDeclaration machine = program.machine;
  // Nor was ILOC renamed.
  if (program.isIloc) {
    lesson.here.place.recipe.options["rename"] = "off";
    for (Bookmark& bookmark : lesson.bookmarks) bookmark.place.recipe.options["rename"] = "off";
  }
  const int k = machine.k && !machine.kIsInferred ? *machine.k : target::kTextbookRegisters;
  if (machine.k.value_or(k) != k) fixK(lesson, k);

  const bool listsRegisters =
      replaced(text, R"(^[^#/\n]*?(?<!memory.)registers\s*:\s*[^\d\s])", "") != text;
  if (listsRegisters || std::erase(machine.registers, "r0") == 0) return;
  fixK(lesson, k);
  text = replaced(text, R"(registers\s*:\s*\d+)", "") +
         fmt::format("\nregisters: {}\n", fmt::join(machine.registers, " "));
}

std::vector<std::string> namesIn(const std::string& dot) {
  Notes notes;
  std::vector<std::string> names;
  for (const front::GraphFile& graph : graphviz::readDot(dot, notes))
    for (const front::GraphFile::Node& node : graph.nodes) names.push_back(node.name);
  return names;
}

/// In version 1 a label did not name its node. An `xlabel` still does not.
void upgradeGraph(std::string& text) {
  const std::vector<graphviz::DotToken> tokens = graphviz::scanDot(text);
  std::string plain;
  std::size_t copied = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (lowerCase(tokens[i].contents()) != "label" || tokens[i + 1].text != "=") continue;
    const auto at = static_cast<std::size_t>(tokens[i].contents().data() - text.data());
    plain.append(text, copied, at - copied).append("x");
    copied = at;
  }
  plain.append(text, copied);
  if (plain != text && namesIn(plain) != namesIn(text)) text = plain;
}

/// In version 1, `#include` read nothing.
void upgradeC(Source& source) {
  static const Pattern directive(R"re(^\s*#\s*include\s*"([^"]+)")re");
  for (std::string_view rest = source.text; !rest.empty();) {
    const Pattern::Match match = directive.match(takeLine(rest));
    if (match && !front::c::isStandardHeader(match[1]))
      source.carried[(std::filesystem::path(source.name).parent_path() / match[1])
                         .lexically_normal()];
  }
}

}  // namespace

void upgradeFromVersion1(Lesson& lesson) try {
  const front::Format format = lesson.source.formatToRead();
  if (format == front::Format::Textbook) upgradeCode(lesson);
  if (lesson.source.isC()) upgradeC(lesson.source);
  if (format == front::Format::Dot) upgradeGraph(lesson.source.text);
} catch (const InputError&) {
  return;  // The mistake is reported when the lesson is compiled, with its place in the source.
}

}  // namespace spillway::workbench
