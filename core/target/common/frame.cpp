#include "core/target/common/frame.h"

#include <set>

#include "core/target/common/convention.h"
#include "core/target/common/opcodes.h"

namespace spillway::target {

Locals::Locals(const machine::Function& function, int slotBytes, int arrayAlignment)
    : function_(function),
      storage_(function.storage),
      slotBytes_(slotBytes),
      firstSlot_(roundedUp(function.outgoingArgumentBytes, ir::kDoubleBytes)),
      bytes_(firstSlot_ +
             roundedUp(Word{function.slotClasses.size()} * slotBytes, ir::kDoubleBytes)) {
  for (const ir::Storage& object : storage_) {
    if (object.size >= arrayAlignment) bytes_ += bytes_ % arrayAlignment;
    storageOffsets_.push_back(bytes_);
    bytes_ += roundedUp(object.size, ir::kDoubleBytes);
  }
}

int Locals::offsetOf(machine::Slot slot) const { return firstSlot_ + slot.index * slotBytes_; }

std::vector<machine::FramePart> Locals::parts(int frameBytes, int incomingAt, int wordBytes) const {
  std::vector<machine::FramePart> parts;
  for (int offset = 0; offset < function_.outgoingArgumentBytes; offset += wordBytes)
    parts.push_back({machine::FramePart::Kind::Outgoing, offset - frameBytes, wordBytes});
  for (const machine::Slot slot : function_.slotClasses.ids())
    parts.push_back(
        {machine::FramePart::Kind::Spill, offsetOf(slot) - frameBytes, slotBytes_, {}, slot});
  for (std::size_t i = 0; i < storage_.size(); ++i)
    parts.push_back({machine::FramePart::Kind::Storage,
                     storageOffsets_[i] - frameBytes,
                     static_cast<int>(storage_[i].size),
                     storage_[i].name,
                     {},
                     storage_[i].shape});
  for (const machine::Block& block : function_.blocks)
    for (const machine::Instruction& in : block.code)
      if (in.opcode == &kLoadParameter)
        parts.push_back({machine::FramePart::Kind::Incoming,
                         incomingAt + static_cast<int>(in.uses[0].value), wordBytes});
  return parts;
}

std::vector<Reg> registersToSave(const machine::Function& function, bool (*isCalleeSaved)(Reg)) {
  std::set<Reg> saved;
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& instruction : block.code)
      for (const Operand def : instruction.defs)
        if (def.isReg() && isCalleeSaved(def.reg())) saved.insert(def.reg());
  return {saved.begin(), saved.end()};
}

bool makesCalls(const machine::Function& function) {
  return std::ranges::any_of(function.blocks, [](const machine::Block& block) {
    return std::ranges::any_of(block.code, &machine::Instruction::isCall);
  });
}

}  // namespace spillway::target
