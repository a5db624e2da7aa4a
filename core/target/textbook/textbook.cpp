// Prints allocated code in the format that textbook.h describes.
#include "core/target/textbook/textbook.h"

#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/base/text.h"
#include "core/machine/spelling.h"
#include "core/target/textbook/select.h"

namespace spillway::target {
namespace {

std::map<std::string, Word> constantsOf(const ir::Function& function) {
  std::map<std::string, Word> constants;
  for (const ir::Block& block : function.blocks)
    for (const ir::Instruction& instruction : block.code)
      for (const ir::Operand& argument : instruction.args)
        if (!argument.symbol.empty() && !isAddress(instruction.op))
          constants[argument.symbol] = argument.value;
  return constants;
}

std::string directives(const ir::Program& program, const ir::Function& source,
                       const machine::Function& function) {
  std::string text = fmt::format(".function {}\n", book::asWord(function.name));
  if (!function.callerSaved.empty()) {
    text += ".caller-saved";
    for (const machine::Reg reg : function.callerSaved) text += " " + function.regs[reg].name;
    text += "\n";
  }
  for (const auto& [name, value] : constantsOf(source))
    text += fmt::format(".constant {} {}\n", name, value);
  if (source.isLibrary) text += ".library\n";
  if (source.signature && source.signature->named) text += ".variadic\n";
  if (program.convention == ir::Convention::C && source.name == "main" &&
      !source.parameters.empty())
    text += ".command-line\n";
  for (const ir::Storage& storage : source.storage)
    text += fmt::format(".local {} {}\n", storage.name, storage.size);
  const auto bind = [&](std::string_view directive, const machine::Binding& binding) {
    text += fmt::format("{} {} {}\n", directive, book::asWord(binding.name),
                        machine::spell(function, binding.at));
  };
  for (std::size_t i = 0; i < source.parameters.size(); ++i) bind(".input", function.inputs[i]);
  for (const machine::Binding& output : function.outputs) bind(".output", output);
  if (program.convention == ir::Convention::Textbook) text += ".report-returned\n";
  return text;
}

std::string globalsOf(const ir::Program& program) {
  std::string text = program.word() == ir::kWord32 ? ".32-bit\n" : "";
  for (const auto& [address, value] : program.initialMemory)
    text += fmt::format(".memory {} {}\n", address, value);
  for (const ir::Global& global : program.globals)
    if (global.hasBytes())
      text +=
          fmt::format(".global {} {} {}\n", global.name, global.size, stringLiteral(global.bytes));
  for (const ir::Global& global : program.globals)
    for (const auto& [offset, target, addend] : global.pointers)
      if (const ir::Global& to = program.globals[target]; to.function.empty())
        text += fmt::format(".pointer {} {} {} {}\n", global.name, offset, to.name, addend);
      else
        text += fmt::format(".pointer {} {} {}\n", global.name, offset, to.function);
  return text.empty() ? text : text + "\n";
}

/// There is no stack, so the parts have names and no offsets.
std::vector<machine::FramePart> frameOf(const ir::Function& source,
                                        const machine::Function& function) {
  using Kind = machine::FramePart::Kind;
  std::vector<machine::FramePart> frame;
  for (const machine::Slot slot : function.slotClasses.ids())
    frame.push_back({.name = machine::spell(function, machine::Operand::of(slot)), .slot = slot});
  for (const ir::Storage& storage : source.storage)
    frame.push_back({.kind = Kind::Storage,
                     .bytes = static_cast<int>(storage.size),
                     .name = storage.name,
                     .shape = storage.shape});
  return frame;
}

class Textbook final : public machine::Target {
 public:
  machine::Function select(const ir::Program& program, const ir::Function& function,
                           std::optional<int> k, const select::Request*) const override {
    return book::select(program, function, k);
  }

  machine::Assembly print(const ir::Program& program,
                          std::span<const machine::Function> allocated) const override {
    machine::Assembly assembly{.text = globalsOf(program)};
    machine::LineCounter lines;
    for (std::size_t i = 0; i < allocated.size(); ++i) {
      const machine::Function& function = allocated[i];
      std::vector<std::string>& listing = assembly.listings.emplace_back();
      assembly.text += (i == 0 ? "" : "\n") + directives(program, program.functions[i], function);
      machine::Layout& layout = assembly.layouts.emplace_back();
      layout.firstLine = lines.next(assembly.text);
      layout.frame = frameOf(program.functions[i], function);
      for (const BlockId id : function.blocks.ids()) {
        const machine::Block& block = function.blocks[id];
        if (!block.label.empty()) {
          assembly.text += listing.emplace_back(block.label + ":") + "\n";
          layout.origins.emplace_back();
        }
        for (int index = 0; const machine::Instruction& instruction : block.code) {
          layout.origins.push_back({id, index++});
          listing.push_back("    " + machine::spell(function, instruction));
          assembly.text += fmt::format("{:<35} # line {}\n", listing.back(), instruction.span.line);
        }
      }
    }
    return assembly;
  }
};

}  // namespace

const machine::Target& textbook() {
  static const Textbook target;
  return target;
}

std::vector<std::string> textbookRegisters(const std::vector<std::string>& declared, int k) {
  std::vector<std::string> names = declared;
  for (int number = 1; std::ssize(names) < k; ++number) {
    std::string name = fmt::format("r{}", number);
    if (std::ranges::count(declared, name) == 0) names.push_back(std::move(name));
  }
  const auto isNumbered = [](const std::string& name) {
    return name.starts_with('r') && parseInteger(name.substr(1));
  };
  if (std::ranges::all_of(names, isNumbered)) std::ranges::stable_sort(names, naturalLess);
  names.resize(k);
  return names;
}

}  // namespace spillway::target
