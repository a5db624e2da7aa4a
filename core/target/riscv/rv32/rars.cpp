// The file is first printed for the GNU assembler, and then translated line by line: symbols get
// plain names, and the data is gathered from its sections and put after the code.
#include "core/target/riscv/rv32/rars.h"

#include <fmt/ranges.h>

#include <cstring>
#include <set>

#include "core/base/c_text.h"
#include "core/base/text.h"
#include "core/ir/arguments.h"
#include "core/target/common/lines.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/parts.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

constexpr std::string_view kArgumentMark = "# argument ";
constexpr std::size_t kNumbersOnALine = 16;
constexpr int kWordBytes = kRv32.word.bytes();

bool isAlphanumeric(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

std::string plain(std::string name) {
  std::ranges::replace_if(name, std::not_fn(isAlphanumeric), '_');
  return name;
}

std::string_view withoutIndent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

/// Those that the file suggests, if they suit the program.
std::vector<Word> defaultArguments(const ir::Program& program, const ir::Function& main) {
  try {
    Notes ignored;
    return ir::bindArguments(program, program.suggestedArguments, ignored);
  } catch (const UsageError&) {
    std::vector<Word> words;
    words.reserve(main.parameters.size());
    for (const ir::VarId var : main.parameters)
      words.push_back(main.variables[var].initial.value_or(0));
    return words;
  }
}

SourceSpan firstMentionOf(const ir::Global& global, const ir::Program& program) {
  for (const ir::Function& function : program.functions)
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& in : block.code)
        if (in.op == ir::Op::GlobalAddress && in.args[0].symbol == global.name) return in.span;
  return {};
}

void refuseLargeGlobals(const ir::Program& program) {
  Word bytes = 0;
  for (const ir::Global& global : program.globals) {
    bytes += global.size;
    if (bytes > kRarsDataBytes)
      throw InputError(firstMentionOf(global, program),
                       fmt::format("with {}, the globals take more than the {} KiB that there is "
                                   "room for in RARS",
                                   global.name, kRarsDataBytes >> 10));
  }
}

/// A `.word` may not name an address, so the start-up stores the globals' initial pointers.
void storePointers(Lines& code, const std::vector<ir::Global>& globals) {
  const auto locate = [&](std::string_view reg, const ir::Global& global, Word offset) {
    append(code, fmt::format("lla {}, {}", reg, Symbols().of(global)));
    if (offset != 0) append(code, fmt::format("li t2, {1}\nadd {0}, {0}, t2", reg, offset));
  };
  for (const ir::Global& global : globals) {
    for (const auto& [offset, pointee, addend] : global.pointers) {
      locate("t0", globals[pointee], addend);
      locate("t1", global, offset);
      append(code, "sw t0, 0(t1)");
    }
  }
}

/// Ripes takes no escape but \n, and finds comments and labels even inside quotation marks.
bool suitsAString(std::string_view bytes) {
  const auto isPlain = [](char c) {
    return c == '\n' || (c >= ' ' && c <= '~' && std::strchr("\"\\#:", c) == nullptr);
  };
  return bytes.size() > 1 && bytes.back() == 0 &&
         std::all_of(bytes.begin(), bytes.end() - 1, isPlain);
}

template <class Number>
std::string listOf(std::string_view directive, const std::string& bytes) {
  std::vector<Number> numbers((bytes.size() + sizeof(Number) - 1) / sizeof(Number));
  for (std::size_t i = 0; i < bytes.size(); ++i)
    numbers[i / sizeof(Number)] |= static_cast<unsigned char>(bytes[i]) << i % sizeof(Number) * 8;
  std::string text;
  for (std::span rest(numbers); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), kNumbersOnALine);
    text += fmt::format("    {} {}\n", directive, fmt::join(rest.first(count), ", "));
    rest = rest.subspan(count);
  }
  return text;
}

/// Keeps the code in its order, and gathers the data to put after it.
class Translator {
 public:
  std::string translate(std::string_view text) {
    std::string code;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (switchesSection(withoutIndent(line))) continue;
      if (inData_)
        gather(withoutIndent(line));
      else if (!line.empty() || !code.ends_with("\n\n"))
        code += translateLine(line) + '\n';
    }
    return code + data();
  }

  /// A name with `.` or `$` in it is a symbol, unless it is a directive.
  std::string translateLine(std::string_view line) {
    const std::size_t comment = std::min(line.find('#'), line.size());
    std::string text;
    for (std::size_t at = 0; at < comment;) {
      const std::size_t end = std::max(at + 1, std::min(line.find_first_of(" ,:#", at), comment));
      const std::string word(line.substr(at, end - at));
      const bool isSymbol =
          word.find_first_of(".$") != std::string::npos && word != ".text" && word != ".globl";
      text += isSymbol ? labelFor(word) : word == "lla" ? "la" : word;
      at = end;
    }
    if (comment == 0 || comment == line.size()) return text.append(line.substr(comment));
    text.erase(text.find_last_not_of(' ') + 1);
    return fmt::format("{:<39} {}", text, line.substr(comment));
  }

 private:
  struct Object {
    std::string label;
    std::string bytes;
    bool isText = true;  // So it needs no alignment.
  };

  bool switchesSection(std::string_view line) {
    if (line.starts_with(".pushsection") || line.starts_with(".section"))
      inData_ = !line.starts_with(".section .text");
    else if (line == ".popsection")
      inData_ = false;
    else
      return false;
    return true;
  }

  void gather(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return;
    const std::string_view first = line.substr(0, line.find(' '));
    const std::string_view rest = withoutIndent(line.substr(first.size()));
    if (first.ends_with(':')) {
      objects_.push_back({labelFor(std::string(first.substr(0, first.size() - 1)))});
      return gather(rest);
    }
    if (first == ".balign") return;
    Object& object = objects_.back();
    const auto number = static_cast<std::int32_t>(parseInteger(rest).value_or(0));
    if (first == ".string" || first == ".ascii")
      object.bytes += bytesOfLiteral(rest) + std::string(first == ".string" ? 1 : 0, '\0');
    else if (first == ".zero")
      object.bytes.append(number, '\0');
    else
      object.bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    if (first == ".word" || (first == ".zero" && number > 1)) object.isText = false;
  }

  /// Ripes aligns nothing, so words come first.
  std::string data() {
    std::string words;
    std::string texts;
    std::size_t textBytes = 0;
    for (const auto& [label, bytes, isText] : objects_) {
      if (bytes.empty()) continue;
      (isText ? texts : words) += label + ":\n";
      if (!isText)
        words += listOf<std::int32_t>(".word", bytes);
      else if (suitsAString(bytes))
        texts += fmt::format("    .string {}\n", stringLiteral(bytes.substr(0, bytes.size() - 1)));
      else
        texts += listOf<std::int8_t>(".byte", bytes);
      textBytes += isText ? bytes.size() : 0;
    }
    texts += listOf<std::int8_t>(".byte", std::string(-textBytes % kWordBytes, '\0'));
    return fmt::format("\n    .data\n{}{}\n# The memory from here on is free.\n{}:\n    .word 0\n",
                       words, texts, labelFor("spillway.memory"));
  }

  const std::string& labelFor(const std::string& symbol) {
    std::string& label = labels_[symbol];
    if (!label.empty()) return label;
    const std::string stem = plain(symbol.substr(symbol.starts_with('.') ? 1 : 0));
    label = stem;
    for (int copy = 2; !taken_.insert(label).second; ++copy)
      label = fmt::format("{}_{}", stem, copy);
    return label;
  }

  bool inData_ = false;
  std::vector<Object> objects_;
  std::map<std::string, std::string> labels_;
  std::set<std::string> taken_;
};

}  // namespace

std::string headingForRars(const ir::Program& program) {
  refuseLargeGlobals(program);
  std::string heading = "# RV32IM, by Spillway, for the simulators RARS and Ripes.\n";
  const ir::Function* main = program.find("main");
  if (main == nullptr) return heading;
  const std::vector<Word> arguments = defaultArguments(program, *main);

  Lines code;
  append(code, ".text\n.globl main\nmain:\nandi sp, sp, -16");
  storePointers(code, program.globals);
  callProgram(code, program, kRv32ForRars, [&](machine::Reg reg, int parameter, int) {
    if (program.convention == ir::Convention::C)
      return append(code, parameter == 0 ? "" : "call spillway.no_arguments\nmv a1, a0\nli a0, 1");
    append(code, fmt::format("li {}, {}", nameOf(reg), arguments[parameter]),
           fmt::format("{}{} is {}", kArgumentMark.substr(2), parameter + 1,
                       plain(main->variables[main->parameters[parameter]].name)));
  });
  append(code, "call exit");
  return heading + layOut(code) + '\n';
}

void translateForRars(machine::Assembly& assembly) {
  Translator translator;
  assembly.text = translator.translate(assembly.text);
  for (std::vector<std::string>& listing : assembly.listings)
    for (std::string& line : listing) line = translator.translateLine(line);
}

std::string withArguments(std::string_view assembly, std::span<const Word> arguments) {
  std::string text;
  for (const Word argument : arguments) {
    const std::size_t mark = assembly.find(kArgumentMark);
    const std::size_t value = assembly.rfind(", ", mark) + 2;
    text += fmt::format("{}{:<{}} #", assembly.substr(0, value), argument, mark - value - 1);
    assembly.remove_prefix(mark + 1);
  }
  return text.append(assembly);
}

}  // namespace spillway::target::riscv
