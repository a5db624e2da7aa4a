// Functions with `...`, on both sides.
//
// A `va_list` is a record: how far the saved integer registers are used up, in 4 bytes; likewise
// the xmm registers; the next argument on the stack; and where the registers are saved.
#include <ranges>

#include "core/base/c_text.h"
#include "core/target/common/runtime.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"
#include "core/target/x86/selector.h"

namespace spillway::target::x86 {

void X86Selector::printFormatted(const ir::Instruction& in) {
  Operands arguments = copyable(in.args);
  for (Operand& argument : arguments) {
    if (!isFloat(argument)) continue;
    const Operand printable = code_.temporary("printed", RegClass::Float);
    add(kMovePrintable, {printable}, {argument});
    argument = printable;
  }
  arguments.insert(arguments.begin(), code_.temporary("format"));
  add(kLea, {arguments[0]}, {code_.symbol(stringLiteral(in.text))}, {"%u0(%rip)"});
  callRuntime(runtime::kPrintf, arguments, resultOf(in), {.named = 1});
}

void X86Selector::announceUnnamed(const Taken& taken, Operands& uses) {
  add(kCountDoubles, {Operand::of(kRax)}, {Operand::number(taken.registers[RegClass::Float])});
  uses.push_back(Operand::of(kRax));
}

/// The printer knows this storage as the first that the source does not have.
void X86Selector::saveUnnamedArguments() {
  savedArguments_ = addStorage("unnamed.arguments", kSavedArgumentBytes);
  for (const RegClass cls : machine::kRegClasses)
    for (const Reg reg : std::span(argumentRegisters(cls)).subspan(named_.registers[cls]))
      code_.function.unnamedArguments.push_back(reg);
}

void X86Selector::startList(Operand list) {
  for (const RegClass cls : machine::kRegClasses) {
    const Operand used = copyable(ir::Operand::literal(savedAt(cls, named_.registers[cls])));
    store(used, list, cls == RegClass::Int ? 0 : 4, ir::Size::I32);
  }
  const Operand onStack = code_.temporary("first");
  code_.add(kLocateParameter, {onStack}, {Operand::number(named_.stackBytes)});
  store(onStack, list, 8, ir::Size::Word);
  const Operand saved = code_.temporary("saved");
  locate(saved, savedArguments_);
  store(saved, list, 16, ir::Size::Word);
}

/// A struct that came in registers is put together again in storage.
void X86Selector::takeFromList(Operand dest, Operand list, const ir::Aggregate* record) {
  const std::vector<RegClass> classes = classesOf({typeOf(dest), record});
  const Word size = record != nullptr ? roundedUp(record->size, kWordBytes) : kWordBytes;
  const Word floats = std::ranges::count(classes, RegClass::Float);
  Word whichAreFloats = 0;
  for (const RegClass cls : std::views::reverse(classes))
    whichAreFloats = 2 * whichAreFloats + (cls == RegClass::Float ? 1 : 0);

  const Operand room = code_.temporary("room");
  locate(room, addStorage("argument", std::min(size, ir::Aggregate::kMostInRegisters)));
  const Word integers = classes.empty() ? kSavedArgumentBytes : std::ssize(classes) - floats;
  Operands arguments = {list, room};
  for (const Word number : {size, integers, floats, whichAreFloats})
    arguments.push_back(copyable(ir::Operand::literal(number)));
  const Operand address = record != nullptr ? dest : code_.temporary("argument");
  callRuntime("spillway.va_arg", arguments, address);
  if (record == nullptr) load(dest, address, 0, ir::Size::Word);
}

}  // namespace spillway::target::x86
