#include "core/target/common/frame.h"

#include <set>

#include "core/base/mapped.h"
#include "core/target/common/convention.h"
#include "core/target/common/opcodes.h"

namespace spillway::target {

FrameNeeds FrameNeeds::of(const machine::Function& function, const std::vector<Reg>& saved) {
  FrameNeeds needs{function.outgoingArgumentBytes, function.slotClasses.size(), function.storage,
                   mapped(saved, [&](Reg reg) { return function.regs[reg].name; }),
                   makesCalls(function)};
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& in : block.code)
      if (in.opcode == &kLoadParameter)
        needs.incoming.push_back(static_cast<int>(in.uses[0].value));
  return needs;
}

FrameLayout::FrameLayout(const FrameNeeds& needs, const FrameRules& rules)
    : wordBytes_(rules.wordBytes), firstSlot_(roundedUp(needs.outgoingBytes, ir::kDoubleBytes)) {
  using enum machine::FramePart::Kind;
  constexpr int kStackAlignment = 16;
  const int word = rules.wordBytes;
  for (int offset = 0; offset < needs.outgoingBytes; offset += word)
    parts_.push_back({Outgoing, offset, word});
  for (const machine::Slot slot : IdRange<machine::Slot>{needs.spillSlots})
    parts_.push_back({Spill, offsetOf(slot), word, {}, slot});
  bytes_ = firstSlot_ + roundedUp(Word{needs.spillSlots} * word, ir::kDoubleBytes);
  for (const ir::Storage& object : needs.storage) {
    if (object.size >= rules.arrayAlignment) bytes_ += bytes_ % rules.arrayAlignment;
    storageOffsets_.push_back(bytes_);
    parts_.push_back(
        {Storage, bytes_, static_cast<int>(object.size), object.name, {}, object.shape});
    bytes_ += roundedUp(object.size, ir::kDoubleBytes);
  }

  const bool savesReturn = needs.calls && !rules.callPushes;
  const int pushed = rules.callPushes ? word : 0;
  bytes_ +=
      word * (needs.unnamedWords + static_cast<int>(needs.saved.size()) + (savesReturn ? 1 : 0));
  // Where the call pushes, only what calls or has storage needs the alignment.
  if (!rules.callPushes || needs.calls || !needs.storage.empty())
    bytes_ = roundedUp(bytes_ + pushed, kStackAlignment) - pushed;
  firstIncoming_ = bytes_ + pushed;
  for (machine::FramePart& part : parts_) part.offset -= bytes_;

  for (const int offset : needs.incoming) parts_.push_back({Incoming, pushed + offset, word});
  int offset = 0;
  for (int i = 0; i < needs.unnamedWords; ++i) parts_.push_back({Incoming, offset -= word, word});
  if (rules.callPushes) parts_.push_back({ReturnAddress, 0, word});
  if (savesReturn) parts_.push_back({ReturnAddress, offset -= word, word, "ra"});
  for (const std::string& name : needs.saved) parts_.push_back({Saved, offset -= word, word, name});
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
