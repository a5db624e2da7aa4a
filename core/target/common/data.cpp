#include "core/target/common/data.h"

#include <fmt/format.h>

#include <cstring>

#include "core/base/c_text.h"

namespace spillway::target {
namespace {

std::string_view sectionOf(const ir::Global& global) {
  if (global.readOnly) return ".rodata";
  return global.bytes.empty() ? ".bss" : ".data";
}

/// A line for each word, or for each half of one that holds an int. Text, and whatever is left
/// over at the end, is a string.
std::string contentsOf(const ir::Global& global, const std::vector<ir::Global>& globals,
                       const DataWord& word, const Symbols& symbols) {
  std::string text;
  Word offset = 0;
  for (auto pointer = global.pointers.begin(); offset < std::ssize(global.bytes);) {
    const bool isPointer = pointer != global.pointers.end() && pointer->offset == offset;
    const ir::Scalar scalar = global.shape ? ir::scalarAt(*global.shape, offset) : ir::Scalar();
    const int size = !isPointer && (scalar.bytes == 4 || offset % word.bytes != 0) ? 4 : word.bytes;
    const bool isText = global.readOnly || (scalar.kind == ir::Shape::Kind::Character &&
                                            global.shape->kind == ir::Shape::Kind::Array &&
                                            global.shape->fields[0].shape->size == 1);
    if (isText || offset + size > std::ssize(global.bytes)) break;
    Word value = 0;
    std::memcpy(&value, &global.bytes[offset], size);
    text += fmt::format(
        "    {} {}\n", size == word.bytes ? word.directive : ".4byte",
        isPointer ? fmt::format("{}{:+}", symbols.of(globals[pointer->global]), pointer->addend)
                  : std::to_string(ir::WordSize{8 * size}.wrap(value)));
    pointer += isPointer ? 1 : 0;
    offset += size;
  }
  if (offset == std::ssize(global.bytes) && !global.readOnly) return text;
  return text + fmt::format("    .ascii {}\n", stringLiteral(global.bytes.substr(offset)));
}

}  // namespace

std::string Texts::labelFor(const std::string& literal) {
  const char* kind = literal.starts_with('=') ? "word" : "text";
  return labels_.try_emplace(literal, fmt::format(".L{}{}", kind, labels_.size() + 1))
      .first->second;
}

std::string Texts::print() const {
  std::string text = labels_.empty() ? "" : "\n    .section .rodata\n";
  for (const auto& [literal, label] : labels_)
    text += literal.starts_with('=')
                ? fmt::format("    .balign 8\n{}: .8byte {}\n", label, literal.substr(1))
                : fmt::format("{}: .string {}\n", label, literal);
  return text;
}

std::string printGlobals(const std::vector<ir::Global>& globals, const DataWord& word,
                         const Symbols& symbols) {
  std::string text;
  for (const ir::Global& global : globals) {
    if (!global.hasBytes()) continue;
    text += fmt::format(
        "\n{}    .section {}\n    .balign {}\n{}:\n{}",
        global.exportedAt && symbols.arePlain ? Symbols::exported(symbols.data(global.name)) : "",
        sectionOf(global),
        global.size >= word.arrayAlignment ? word.arrayAlignment : ir::kDoubleBytes,
        symbols.data(global.name), contentsOf(global, globals, word, symbols));
    if (const Word rest = global.size - std::ssize(global.bytes); rest > 0)
      text += fmt::format("    .zero {}\n", rest);
  }
  return text;
}

}  // namespace spillway::target
