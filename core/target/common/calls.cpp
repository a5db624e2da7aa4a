// Both sides of a call.
//
// A fixed register lives only from one parallel copy to the call beside it. So the allocator is
// free to coalesce a variable with its argument register, and nothing else can get in the way.
//
// In the IR a struct is an address. If it travels in pieces, the sender loads them from its copy,
// and the receiver stores them in storage of its own. Storage is a whole number of words, so a
// piece may be a word even where the struct ends sooner.
#include <iterator>
#include <tuple>

#include "core/base/mapped.h"
#include "core/target/common/opcodes.h"
#include "core/target/common/selector.h"

namespace spillway::target {
namespace {

using Way = Placement::Way;

const ir::Signature& orPlain(const std::shared_ptr<const ir::Signature>& signature) {
  return signature ? *signature : ir::kPlainSignature;
}

}  // namespace

std::vector<Piece> placeParameters(const Abi& abi, const ir::Function& function) {
  std::vector<Piece> pieces;
  Taken taken;
  for (const ir::VarId parameter : function.parameters)
    std::ranges::copy(abi.placeArgument({function.variables[parameter].type}, taken).pieces,
                      std::back_inserter(pieces));
  return pieces;
}

// The callee's side.

void Selector::receiveParameters() {
  const ir::Signature& signature = orPlain(source_.signature);
  if (signature.result != nullptr) result_ = abi_.placeResult({.record = signature.result});
  const bool keepsResult = signature.result != nullptr && result_.way == Way::InPieces;

  Moves all;
  std::vector<std::tuple<ir::VarId, Placement, Moves, Word>> records;
  for (std::size_t i = keepsResult ? 1 : 0; i < source_.parameters.size(); ++i) {
    const ir::VarId parameter = source_.parameters[i];
    const Placement place =
        abi_.placeArgument({source_.variables[parameter].type, signature.at(i)}, named_);
    const bool isRecord = signature.at(i) != nullptr && place.way != Way::ByAddress;
    const Moves moves = isRecord ? temporariesFor(place) : movesOf(variable(parameter), place);
    all.insert(all.end(), moves.begin(), moves.end());
    if (isRecord) records.emplace_back(parameter, place, moves, signature.at(i)->size);
  }
  for (const Operand reg : registersOf(all))
    code_.function.inputs.push_back({code_.function.regs[reg.reg()].name, reg});
  take(all);

  if (signature.named) saveUnnamedArguments();
  for (const auto& [parameter, place, moves, size] : records) {
    if (place.way == Way::OnStack)
      code_.add(kLocateParameter, {variable(parameter)}, {Operand::number(place.pieces[0].offset)});
    else
      locate(variable(parameter), addStorage(source_.variables[parameter].name, size));
    storePieces(moves, variable(parameter));
  }
  if (keepsResult) {
    resultStorage_ = addStorage("result", signature.result->size);
    locate(variable(source_.parameters[0]), resultStorage_);
  } else if (signature.result != nullptr && abi_.givesBack.valid()) {
    resultAddress_ = code_.temporary("result");
    code_.copy({resultAddress_}, {variable(source_.parameters[0])});
  }
  for (std::size_t i = 0; i < source_.parameterSizes.size(); ++i)
    receive(variable(source_.parameters[i]), source_.parameterSizes[i]);
}

void Selector::returnFromFunction(std::optional<Operand> value) {
  Moves moves;
  if (value) {
    moves = movesOf(*value, abi_.placeResult({typeOf(*value)}));
  } else if (resultAddress_.isReg()) {
    moves = {{resultAddress_, {abi_.givesBack}}};
  } else if (resultStorage_ >= 0) {
    const Operand address = code_.temporary("result");
    locate(address, resultStorage_);
    moves = loadPieces(result_, address);
  }
  code_.add(kReturn, {}, send(moves));
}

// The caller's side.

void Selector::callFunction(const ir::Instruction& in) {
  const Operands arguments = copyable(in.args);
  const bool isIndirect = in.callee.empty();
  call(isIndirect ? *rows_.callThrough : kCall, isIndirect ? arguments[0] : code_.symbol(in.callee),
       std::span(arguments).subspan(isIndirect ? 1 : 0), resultOf(in), orPlain(in.signature));
  if (!in.dests.empty()) receive(variable(in.dests[0]), in.size);
}

void Selector::callRuntime(std::string_view routine, const Operands& arguments,
                           std::optional<Operand> result, const ir::Signature& signature) {
  call(kCallRuntime, code_.symbol(routine), arguments, result, signature);
}

void Selector::call(const Opcode& opcode, Operand callee, std::span<const Operand> arguments,
                    std::optional<Operand> result, const ir::Signature& signature) {
  const Placement back =
      abi_.placeResult({result ? typeOf(*result) : ir::Type::Int, signature.result});
  const bool keepsResult = signature.result != nullptr && back.way == Way::InPieces;

  Moves moves;
  if (callee.isReg()) moves.push_back({callee, {abi_.callee}});
  Taken taken;
  for (std::size_t i = keepsResult ? 1 : 0; i < arguments.size(); ++i) {
    const ir::Aggregate* record = signature.at(i);
    const Placement place =
        abi_.placeArgument({typeOf(arguments[i]), record, signature.isNamed(i)}, taken);
    if (place.way == Way::OnStack)
      code_.add(kCopyArgument, {},
                {arguments[i], Operand::number(place.pieces[0].offset),
                 Operand::number(roundedUp(record->size, abi_.wordBytes))});
    else
      std::ranges::copy(record != nullptr && place.way == Way::InPieces
                            ? loadPieces(place, arguments[i])
                            : movesOf(arguments[i], place),
                        std::back_inserter(moves));
  }
  int& outgoing = code_.function.outgoingArgumentBytes;
  outgoing = std::max(outgoing, taken.stackBytes);

  Operands uses = send(moves);
  if (!callee.isReg()) uses.insert(uses.begin(), callee);
  if (signature.named) announceUnnamed(taken, uses);
  const Moves results = keepsResult ? temporariesFor(back)
                        : result    ? movesOf(*result, back)
                                    : Moves();
  code_.add(opcode, registersOf(results), uses);
  take(results);
  if (keepsResult) storePieces(results, arguments[0]);
}

// Pieces.

Selector::Moves Selector::movesOf(Operand value, const Placement& place) const {
  Moves moves;
  for (const Operand word : code_.words({value}))
    moves.push_back({word, place.pieces[moves.size()]});
  return moves;
}

Selector::Moves Selector::temporariesFor(const Placement& place) {
  if (place.way != Way::InPieces) return {};
  return mapped(place.pieces, [&](const Piece& piece) {
    const RegClass cls = piece.reg.valid() ? code_.function.regs[piece.reg].cls : RegClass::Int;
    return Move{code_.temporary("piece", cls), piece};
  });
}

Selector::Moves Selector::loadPieces(const Placement& place, Operand address) {
  const Moves moves = temporariesFor(place);
  for (const auto& [value, piece] : moves) load(value, address, piece.from, piece.size);
  return moves;
}

void Selector::storePieces(const Moves& moves, Operand address) {
  for (const auto& [value, piece] : moves) store(value, address, piece.from, piece.size);
}

Operands Selector::registersOf(const Moves& moves) {
  Operands registers;
  for (const Move& move : moves)
    if (move.piece.reg.valid()) registers.push_back(Operand::of(move.piece.reg));
  return registers;
}

/// A float that is given an integer register goes as its bits.
Operands Selector::send(const Moves& moves) {
  Operands from;
  for (const auto& [value, piece] : moves) {
    if (!piece.reg.valid()) {
      code_.add(kStoreArgument, {}, {value, Operand::number(piece.offset)});
    } else if (code_.function.regs[piece.reg].cls == code_.function.classOf(value)) {
      from.push_back(value);
    } else {
      from.push_back(code_.temporary("bits"));
      moveBits(from.back(), value);
    }
  }
  code_.copy(registersOf(moves), from);
  return registersOf(moves);
}

void Selector::take(const Moves& moves) {
  const Operands arrivals = mapped(moves, [&](const Move& move) {
    const bool isAsBits = move.piece.reg.valid() ? code_.function.regs[move.piece.reg].cls !=
                                                       code_.function.classOf(move.value)
                                                 : isFloat(move.value) && isSingle(move.value);
    return isAsBits ? code_.temporary("bits") : move.value;
  });
  Operands to;
  for (std::size_t i = 0; i < moves.size(); ++i)
    if (moves[i].piece.reg.valid()) to.push_back(arrivals[i]);
  code_.copy(to, registersOf(moves));
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!moves[i].piece.reg.valid())
      code_.add(kLoadParameter, {arrivals[i]}, {Operand::number(moves[i].piece.offset)});
    if (arrivals[i] != moves[i].value) moveBits(moves[i].value, arrivals[i]);
  }
}

/// For a parameter or a call's result, which the calling convention may have left unfinished.
void Selector::receive(Operand value, ir::Size size) {
  if (abi_.extendsSigns ? size == ir::Size::U32 : size != ir::Size::Word && size != ir::Size::F32)
    wrap(value, value, size);
}

int Selector::addStorage(const std::string& name, Word size) {
  code_.function.storage.push_back({name, size});
  return static_cast<int>(code_.function.storage.size()) - 1;
}

}  // namespace spillway::target
