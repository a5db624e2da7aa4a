// Selects loads, stores and addresses, in the addressing modes of their tiles.
#include <fmt/format.h>

#include <bit>

#include "core/target/common/runtime.h"
#include "core/target/common/symbols.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"
#include "core/target/x86/selector.h"

namespace spillway::target::x86 {

bool X86Selector::selectMemory(const ir::Instruction& in) {
  const Operands dests = variables(in.dests);
  const auto moveOf = [&](Operand value) { return Filling{isFloat(value) ? "movsd" : "movq"}; };
  switch (in.op) {
    case Op::GlobalAddress:
    case Op::FunctionAddress:
    case Op::FrameAddress: addWithAddress(kLea, dests, {}, {.object = &in}); break;
    case Op::ExternalAddress: add(kExternalAddress, dests, {code_.symbol(symbols_.of(in))}); break;
    case Op::PtrAdd: addToPointer(in); break;
    case Op::Load:
    case Op::LoadBytes: addWithAddress(rowToLoad(dests[0], in.size), dests, {}, address()); break;
    case Op::Store:
    case Op::StoreBytes: selectStore(in); break;
    case Op::ReadMemory: add(kReadM, dests, checkWordOfM(in), moveOf(dests[0])); break;
    case Op::WriteMemory: {
      Operands uses = checkWordOfM(in);
      uses.push_back(read(in.args[2]));
      add(kWriteM, {}, uses, moveOf(uses.back()));
      break;
    }
    default: return false;
  }
  return true;
}

/// Appends the address's operands to `uses`, and spells the mode that names them.
void X86Selector::addWithAddress(const Opcode& row, Operands defs, Operands uses,
                                 const Address& address) {
  const auto next = [&] { return static_cast<int>(uses.size()); };
  const auto append = [&](Operand operand) {
    uses.push_back(operand);
    return fmt::format("%u{}", next() - 1);
  };
  Filling mode;
  std::string base;
  if (address.object) {
    const ir::Operand& object = address.object->args[0];
    const bool isGlobal = address.object->op != Op::FrameAddress;
    std::string symbol = isGlobal ? symbols_.of(*address.object) : object.symbol;
    if (address.displacement != 0) symbol += fmt::format("{:+}", address.displacement);
    if (!isGlobal) mode.storage = next();
    mode.text = append(code_.symbol(symbol));
    if (!isGlobal)
      uses.insert(uses.end(),
                  {Operand::number(object.value), Operand::number(address.displacement)});
    base = isGlobal ? "%rip" : "%rsp";
  } else {
    mode.base = next();
    base = append(read(address.base.value()));
    if (address.displacement != 0) {
      mode.offset = next();
      mode.subtracts = address.displacement < 0;
      mode.text =
          (mode.subtracts ? "-" : "") + append(Operand::number(std::abs(address.displacement)));
    }
  }
  if (address.index) {
    base += ',' + append(read(*address.index));
    if (address.scale > 1) base += fmt::format(",{}", address.scale);
    mode.base = -1;  // The scheduler cannot tell where it is.
  }
  mode.text += fmt::format("({})", base);
  add(row, std::move(defs), std::move(uses), mode);
}

void X86Selector::selectStore(const ir::Instruction& in) {
  const int bytes = bytesOf(in.size);
  const StoreOpcodes& rows = kStores[std::countr_zero(static_cast<unsigned>(bytes))];
  const ir::Operand& value = in.args[1];
  const Word stored = ir::WordSize{8 * bytes}.wrap(value.value);
  if (takesLiteral() && fitsImmediate(stored))
    return addWithAddress(rows.ofImmediate, {}, {Operand::number(stored)}, address());
  const Operand reg = read(value);
  addWithAddress(rowToStore(reg, in.size), {}, {reg}, address());
}

const Opcode& X86Selector::rowToLoad(Operand dest, ir::Size size) const {
  return isFloat(dest) && size == ir::Size::Word ? kLoadDouble : kLoad[size];
}

const Opcode& X86Selector::rowToStore(Operand value, ir::Size size) const {
  if (isFloat(value)) return size == ir::Size::Word ? kStoreDouble : kStoreSingle;
  return kStores[std::countr_zero(static_cast<unsigned>(bytesOf(size)))].ofRegister;
}

void X86Selector::load(Operand dest, Operand base, Word offset, ir::Size size) {
  add(rowToLoad(dest, size), {dest}, {base, Operand::number(offset)},
      {offset == 0 ? "(%u0)" : "%u1(%u0)", 0, offset == 0 ? -1 : 1});
}

void X86Selector::store(Operand value, Operand base, Word offset, ir::Size size) {
  add(rowToStore(value, size), {}, {value, base, Operand::number(offset)},
      {offset == 0 ? "(%u1)" : "%u2(%u1)", 1, offset == 0 ? -1 : 2});
}

void X86Selector::locate(Operand dest, int storage) {
  const ir::Instruction object{
      .op = Op::FrameAddress,
      .args = {{.value = storage, .symbol = code_.function.storage[storage].name}}};
  addWithAddress(kLea, {dest}, {}, {.object = &object});
}

void X86Selector::addToPointer(const ir::Instruction& in) {
  const Operand dest = variable(in.dests[0]);
  const ir::Operand& cells = in.args[1];
  if (!takesLiteral())
    add(kLea, {dest}, {read(in.args[0]), read(cells)}, {"(%u0,%u1,8)"});
  else
    binary(Op::Add, dest, in.args[0], ir::Operand::literal(cells.value << 3));
}

/// Checks the address of the textbook's M[a + b], and gives the uses of an access to it.
Operands X86Selector::checkWordOfM(const ir::Instruction& in) {
  const bool swaps = !in.args[0].isVar() && in.args[1].isVar();
  const ir::Operand& base = in.args[swaps ? 1 : 0];
  const ir::Operand& offset = in.args[swaps ? 0 : 1];
  const bool isNear = !offset.isVar() && isDisplacement(offset.value);
  const Operand index = isNear ? read(base) : code_.temporary("index");
  if (!isNear) binary(Op::Add, index, base, offset);

  const Word words = kFirstWordOfM + (isNear ? offset.value : 0);
  add(kCheckWordOfM, {}, {index, code_.symbol(runtime::kBadAddress), Operand::number(words)});
  return {index, Operand::number(words), Operand::number(words * kWordBytes)};
}

}  // namespace spillway::target::x86
