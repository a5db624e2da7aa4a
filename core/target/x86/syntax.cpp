// Rewrites text a line at a time. A mnemonic's suffix gives the sizes of its operands, from which
// come the names of the registers and Intel's `QWORD PTR`.
#include "core/target/x86/syntax.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/target/x86/registers.h"

namespace spillway::target::x86 {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

struct Mnemonic {
  std::string_view att;
  std::string_view intel;
  int sourceBytes = kWordBytes;
  int lastBytes = kWordBytes;  // Of the last operand, in AT&T's order.
};

constexpr auto kIrregular = std::to_array<Mnemonic>({
    {"movzbl", "movzx", 1, 4},
    {"movzwl", "movzx", 2, 4},
    {"movsbq", "movsx", 1, 8},
    {"movswq", "movsx", 2, 8},
    {"movslq", "movsxd", 4, 8},
    {"cvttss2siq", "cvttss2si", 4, 8},
    {"cvtsd2ss", "cvtsd2ss", 8, 4},
    {"cvtss2sd", "cvtss2sd", 4, 8},
    {"cqto", "cqo"},
    {"call", "call"},
});

Mnemonic mnemonicFor(std::string_view name) {
  if (const auto known = std::ranges::find(kIrregular, name, &Mnemonic::att);
      known != kIrregular.end())
    return *known;
  if (name == "movq.x") return {"movq", "movq"};
  if (name.starts_with("set")) return {name, name, 1, 1};
  if (name.ends_with("ss")) return {name, name, 4, 4};
  const int bytes = name.ends_with('b')   ? 1
                    : name.ends_with('w') ? 2
                    : name.ends_with('l') ? 4
                    : name.ends_with('q') ? 8
                                          : 0;
  if (name.starts_with('j') || bytes == 0) return {name, name};
  return {name, name.substr(0, name.size() - 1), bytes, bytes};
}

bool isPlaceholder(std::string_view text) {
  return text.size() == 3 && text[0] == '%' && (text[1] == 'd' || text[1] == 'u') &&
         text[2] >= '0' && text[2] <= '9';
}

std::string_view bare(std::string_view reg) { return isPlaceholder(reg) ? reg : reg.substr(1); }

/// `8(%rbx,%rcx,4)` becomes `[rbx+4*rcx+8]`.
std::string bracketed(std::string_view operand) {
  const std::size_t open = operand.find('(');
  const std::string_view displacement = operand.substr(0, open);
  const std::string_view inside = operand.substr(open + 1, operand.size() - open - 2);
  const std::vector<std::string_view> parts = splitWords(inside, ",");
  std::string text(bare(parts[0]));
  if (parts.size() == 2) text += fmt::format("+{}", bare(parts[1]));
  if (parts.size() == 3) text += fmt::format("+{}*{}", parts[2], bare(parts[1]));
  if (!displacement.empty() && !displacement.starts_with('-')) text += '+';
  return fmt::format("[{}{}]", text, displacement);
}

std::string operandIn(Syntax syntax, std::string_view operand, int bytes, bool isAccessed) {
  const bool isAtt = syntax == Syntax::Att;
  if (operand.starts_with('*'))
    return (isAtt ? "*" : "") + operandIn(syntax, operand.substr(1), bytes, isAccessed);
  if (operand.ends_with(')')) {
    if (isAtt) return std::string(operand);
    const char* size = bytes == 1   ? "BYTE PTR "
                       : bytes == 2 ? "WORD PTR "
                       : bytes == 4 ? "DWORD PTR "
                                    : "QWORD PTR ";
    return (isAccessed ? size : "") + bracketed(operand);
  }
  if (operand.starts_with('%') && !isPlaceholder(operand))
    return fmt::format("{}{}", isAtt ? "%" : "", lowPartOf(operand.substr(1), bytes));
  return std::string(operand.substr(!isAtt && operand.starts_with('$') ? 1 : 0));
}

/// Requires: a comma and a space come between operands, and no space is within one.
std::string instructionIn(Syntax syntax, std::string_view instruction) {
  const std::vector<std::string_view> words = splitWords(instruction);
  const Mnemonic mnemonic = mnemonicFor(words[0]);
  std::vector<std::string> operands;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const bool isLast = i + 1 == words.size();
    operands.push_back(operandIn(syntax, words[i].substr(0, words[i].size() - (isLast ? 0 : 1)),
                                 isLast ? mnemonic.lastBytes : mnemonic.sourceBytes,
                                 mnemonic.intel != "lea"));
  }
  if (syntax == Syntax::Intel) std::ranges::reverse(operands);
  return fmt::format("{}{}{}", syntax == Syntax::Att ? mnemonic.att : mnemonic.intel,
                     operands.empty() ? "" : " ", fmt::join(operands, ", "));
}

std::string lineIn(Syntax syntax, std::string_view line) {
  const std::size_t comment = line.find('#');
  const std::size_t colon = line.substr(0, comment).find(':');
  const std::size_t start = line.find_first_not_of(' ', colon == kNone ? 0 : colon + 1);
  if (start == kNone || start == comment || line[start] == '.' || line.find('"') < comment)
    return std::string(line);
  const std::string code = std::string(line.substr(0, start)) +
                           instructionIn(syntax, line.substr(start, comment - start));
  return comment == kNone ? code
                          : fmt::format("{:<{}} {}", code, comment - 1, line.substr(comment));
}

}  // namespace

std::string render(std::string_view text, Syntax syntax) {
  std::string rendered;
  for (std::size_t end = text.find('\n'); end != kNone; end = text.find('\n')) {
    rendered += lineIn(syntax, text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return rendered + lineIn(syntax, text);
}

bool isAmbiguous(std::string_view symbol, Syntax syntax) {
  static const Pattern reserved(
      "(?i)^([re]?([abcd]x|[sd]i|[sb]p|i[pz])|[abcd][lh]|[abcd]xl|([sd]i|[sb]p)l|[c-gs]s|st|flat|"
      "(r|[cd]r|db|tr|k|bnd|[txyz]?mm)[0-9]+[bwd]?|and|or|xor|not|mod|sh[lr]|eq|ne|[lg][te]|"
      "offset|ptr|short|near|far|t?byte|(d|f|q|o|[xyz]?mm)?word)\\z",
      Pattern::Of::Bytes);
  return symbol.starts_with('$') || (syntax == Syntax::Intel && reserved.isIn(symbol));
}

}  // namespace spillway::target::x86
