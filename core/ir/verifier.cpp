// Signatures and ids are checked first, since the checks of types and phis rely on them.
#include "core/ir/verifier.h"

#include <fmt/format.h>

#include <unordered_set>

#include "core/ir/cfg.h"
#include "core/ir/operations.h"
#include "core/ir/printer.h"

namespace spillway::ir {
namespace {

bool suits(Type type, char letter) {
  const char own = isFloat(type)           ? 'f'
                   : type == Type::Pointer ? 'p'
                   : type == Type::Wide    ? 'w'
                                           : 'i';
  return letter == '*' || letter == own;
}

template <class Item>
bool allDistinct(std::vector<Item> items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) == items.end();
}

class Verifier {
 public:
  explicit Verifier(const Function& function) : function_(function) {}

  void run() {
    require(!function_.blocks.empty(), "there is no entry block");
    checkNames();
    for (const Block& block : function_.blocks) checkBlock(block);
    checkPhis();
  }

 private:
  void require(bool holds, std::string_view complaint) const {
    if (holds) return;
    const std::string place = current_ ? fmt::format(" at `{}`", print(function_, *current_)) : "";
    throw InternalError(fmt::format("invalid IR{}: {}\n{}", place, complaint, print(function_)));
  }

  void checkVariable(VarId var) const {
    require(var.valid() && var.index < function_.variables.size(), "a variable does not exist");
  }

  Type typeOf(VarId var) const { return function_.variables[var].type; }
  Type typeOf(const Operand& arg) const { return arg.isVar() ? typeOf(arg.var) : Type::Int; }

  void checkNames() const {
    std::unordered_set<std::string_view> names;
    for (const Variable& variable : function_.variables)
      require(!variable.name.empty() && names.insert(variable.name).second,
              "a variable has no name of its own");
    std::unordered_set<std::string_view> labels;
    for (const Block& block : function_.blocks)
      require(block.label.empty() || labels.insert(block.label).second, "a label is repeated");
    for (const VarId var : function_.parameters) checkVariable(var);
    for (const VarId var : function_.liveOut) checkVariable(var);
    require(allDistinct(function_.parameters), "a parameter is repeated");
  }

  void checkBlock(const Block& block) {
    current_ = nullptr;
    require(!block.code.empty(), "a block is empty");
    const std::size_t phis = phisOf(block).size();
    for (std::size_t i = 0; i < block.code.size(); ++i) {
      const Instruction& instruction = block.code[i];
      current_ = &instruction;
      require(isTerminator(instruction.op) == (i + 1 == block.code.size()),
              "a block must end with its only terminator");
      require(instruction.op != Op::Phi || i < phis, "a phi is not at the top of its block");
      checkIds(instruction);
      const OpInfo& info = infoOf(instruction.op);
      require(instruction.size == Size::Word || info.has(OpInfo::Sized), "it can have no size");
      info.signature.empty() ? checkVariadic(instruction)
                             : checkSignature(instruction, info.signature);
    }
  }

  void checkIds(const Instruction& instruction) const {
    for (const VarId dest : instruction.dests) checkVariable(dest);
    for (const Operand& arg : instruction.args)
      if (arg.isVar()) checkVariable(arg.var);
    for (const BlockId block : instruction.blocks)
      require(block.valid() && block.index < function_.blocks.size(), "a block does not exist");

    std::size_t blocks = 0;
    if (instruction.op == Op::Jump) blocks = 1;
    if (instruction.op == Op::Branch) blocks = 2;
    if (instruction.op == Op::Table) blocks = instruction.blocks.size();
    if (instruction.op == Op::Phi) blocks = instruction.args.size();
    require(instruction.blocks.size() == blocks, "the number of blocks is wrong");
  }

  void checkSignature(const Instruction& instruction, std::string_view signature) const {
    const std::string_view dests = signature.substr(0, signature.find(':'));
    const std::string_view args = signature.substr(dests.size() + 1);
    require(instruction.dests.size() == dests.size() && instruction.args.size() == args.size(),
            "the number of operands is wrong");
    for (std::size_t i = 0; i < dests.size(); ++i)
      require(suits(typeOf(instruction.dests[i]), dests[i]), "the result's type is wrong");
    for (std::size_t i = 0; i < args.size(); ++i)
      require(suits(typeOf(instruction.args[i]), args[i]), "an argument's type is wrong");
    if (isEvaluable(instruction.op))
      require((instruction.size == Size::F32) == (typeOf(instruction.dests[0]) == Type::Single),
              "just what gives a single has the size f32");
    if (instruction.op == Op::Const)
      require(!instruction.args[0].isVar(), "a constant must be a literal");
    if (isAddress(instruction.op))
      require(!instruction.args[0].symbol.empty(), "an address must be of a named literal");
    if (instruction.op == Op::FrameAddress)
      require(instruction.args[0].value >= 0 &&
                  instruction.args[0].value < std::ssize(function_.storage),
              "the storage does not exist");
  }

  void checkVariadic(const Instruction& instruction) const {
    const std::vector<VarId>& dests = instruction.dests;
    const std::vector<Operand>& args = instruction.args;
    switch (instruction.op) {
      case Op::Copy:
        require(!dests.empty() && dests.size() == args.size(), "a copy's sides do not match");
        require(allDistinct(dests), "a copy writes one variable twice");
        for (std::size_t i = 0; i < args.size(); ++i)
          require(args[i].isVar() && typeOf(args[i]) == typeOf(dests[i]),
                  "a copy's source must be a variable of its destination's type");
        break;
      case Op::Phi:
        require(dests.size() == 1, "a phi has one destination");
        for (const Operand& arg : args)
          require(typeOf(arg) == typeOf(dests[0]), "a phi mixes types");
        break;
      case Op::Call:
        require(dests.size() <= 1 && (!instruction.callee.empty() || !args.empty()),
                "a call has a callee and at most one destination");
        break;
      case Op::Printf: require(dests.size() <= 1, "printf has at most one destination"); break;
      case Op::Table:
        require(args.size() > 1 && typeOf(args[0]) == Type::Int,
                "a table has an index and entries");
        for (const Operand& entry : std::span(args).subspan(1))
          require(
              !entry.isVar() && entry.value >= 0 && entry.value < std::ssize(instruction.blocks),
              "an entry of the table names no block");
        break;
      case Op::Branch:
        require(isComparison(instruction.test), "a branch's test must be a comparison");
        checkSignature(instruction, args.size() == 1 ? ":i" : ":ii");
        break;
      default: require(dests.empty(), "the operation has no result");
    }
  }

  void checkPhis() {
    const auto predecessors = predecessorsOf(function_);
    for (const BlockId block : function_.blocks.ids()) {
      std::vector<VarId> dests;
      for (const Instruction& phi : phisOf(function_.blocks[block])) {
        current_ = &phi;
        require(block != BlockId(0), "the entry block has a phi");
        std::vector<BlockId> sources = phi.blocks;
        std::ranges::sort(sources);
        require(sources == predecessors[block], "a phi must name each predecessor once");
        dests.push_back(phi.dests[0]);
      }
      require(allDistinct(std::move(dests)), "two phis of one block write the same variable");
    }
  }

  const Function& function_;
  const Instruction* current_ = nullptr;
};

}  // namespace

void verify(const Function& function) { Verifier(function).run(); }

}  // namespace spillway::ir
