#include "core/opt/aliases.h"

#include "core/flow/order.h"
#include "core/ir/operations.h"

namespace spillway::opt {

using namespace ir;

namespace {

constexpr Word kFarthestOffset = Word{1} << 28;
constexpr int kMostSweeps = 8;

bool isNear(const Operand& literal) {
  return !literal.isVar() && literal.value > -kFarthestOffset && literal.value < kFarthestOffset;
}

}  // namespace

bool Aliases::loads(const Instruction& in) {
  return in.op == Op::Load || in.op == Op::LoadBytes || in.op == Op::ReadMemory;
}
bool Aliases::stores(const Instruction& in) {
  return in.op == Op::Store || in.op == Op::StoreBytes || in.op == Op::WriteMemory;
}

// Objects are numbered by threes: globals, locals, and the instructions that allocate.
int Aliases::objectFrom(const Instruction& in, std::size_t dest, int site) const {
  switch (in.op) {
    case Op::GlobalAddress: return 3 * static_cast<int>(in.args[0].value);
    case Op::FrameAddress: return 3 * static_cast<int>(in.args[0].value) + 1;
    case Op::Alloc:
    case Op::Malloc: return 3 * site + 2;
    case Op::Copy: return objectOf(in.args[dest]);
    case Op::PtrAdd: return objectOf(in.args[0]);
    case Op::Sub:
      return in.size == Size::Word && objectOf(in.args[1]) < 0 ? objectOf(in.args[0]) : kUnknown;
    case Op::Add: {
      const auto [least, most] = std::minmax({objectOf(in.args[0]), objectOf(in.args[1])});
      return in.size == Size::Word && least < 0 ? most : kUnknown;
    }
    case Op::Phi: {
      int object = kNotYet;
      for (const Operand& arg : in.args)
        if (objectOf(arg) != kNotYet)
          object = object == kNotYet || object == objectOf(arg) ? objectOf(arg) : kUnknown;
      return object;
    }
    default: return kUnknown;
  }
}

Aliases::Aliases(const Function& function) : facts_(function.variables.size()) {
  const flow::Blocks order = flow::reversePostorder(function);
  for (const VarId var : function.parameters) facts_[var] = {kUnknown, 1};
  for (const Block& block : function.blocks)
    for (const Instruction& in : block.code)
      for (const VarId dest : in.dests) ++facts_[dest].writes;

  bool hasChanged = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(hasChanged, false); ++sweep)
    for (int site = 0; const BlockId block : order)
      for (const Instruction& in : function.blocks[block].code)
        for (std::size_t i = 0; i < in.dests.size(); ++i) {
          Facts& facts = facts_[in.dests[i]];
          const int object = objectFrom(in, i, site++);
          const int met = object == kNotYet || facts.object == object ? facts.object
                          : facts.object == kNotYet                   ? object
                                                                      : kUnknown;
          hasChanged |= std::exchange(facts.object, met) != met;
          facts.isStart =
              facts.writes == 1 && (in.op == Op::GlobalAddress || in.op == Op::FrameAddress);
          if ((in.op == Op::Add || in.op == Op::PtrAdd) && in.size == Size::Word &&
              facts.writes == 1 && in.args[0].isVar() && facts_[in.args[0].var].writes == 1 &&
              isNear(in.args[1]))
            facts.base = in.args[0].var, facts.offset = in.args[1].value;
        }
  for (Facts& facts : facts_) facts.object = hasChanged ? kUnknown : facts.object;
}

Aliases::Location Aliases::locationOf(const Instruction& access) const {
  Location location{access.args[0].var};
  if (access.op == Op::LoadBytes || access.op == Op::StoreBytes)
    location.width = bytesOf(access.size);
  const auto add = [&](const Operand& term, VarId& var) {
    var = term.var;
    if (!term.isVar())
      location.offset += isNear(term) ? term.value : 0, location.width *= isNear(term) ? 1 : 0;
    if (var.valid() && facts_[var].base.valid())
      location.offset += facts_[var].offset, var = facts_[var].base;
  };
  add(access.args[0], location.base);
  if (access.op == Op::ReadMemory || access.op == Op::WriteMemory)
    add(access.args[1], location.index);
  return location;
}

Aliases::Answer Aliases::of(const Instruction& a, const Instruction& b) const {
  const int first = objectOf(a.args[0]);
  const int second = objectOf(b.args[0]);
  if (first >= 0 && second >= 0 && first != second) return Answer::Apart;
  const Location x = locationOf(a);
  const Location y = locationOf(b);
  if (x.base != y.base || x.index != y.index || x.width == 0 || y.width == 0) return Answer::Maybe;
  if (x.offset == y.offset && x.width == y.width) return Answer::Same;
  return x.offset + x.width <= y.offset || y.offset + y.width <= x.offset ? Answer::Apart
                                                                          : Answer::Maybe;
}

bool Aliases::disturbs(const Instruction& in, const Instruction& load) const {
  if (stores(in)) return of(in, load) != Answer::Apart;
  return infoOf(in.op).has(OpInfo::Writes) && in.op != Op::Print && in.op != Op::Alloc &&
         in.op != Op::Malloc;
}

bool Aliases::isSafe(const Instruction& load) const {
  return load.op == Op::LoadBytes && load.args[0].isVar() && facts_[load.args[0].var].isStart;
}

}  // namespace spillway::opt
