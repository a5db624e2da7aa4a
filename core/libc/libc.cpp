// Gathers the tables, and has the functions that manage the process and its heap.
#include "core/libc/libc.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/libc/call.h"
#include "core/libc/numbers.h"

namespace spillway::sim {
namespace libc {
namespace {

Bits reallocate(Call& call) {
  const Address old = call.words[0];
  const Address fresh = call.memory.allocate(call.words[1]);
  if (old == 0 || fresh == 0) return fresh;
  call.memory.move(fresh, old, std::min(call.memory.sizeOfBlock(old), call.words[1]));
  call.memory.free(old);
  return fresh;
}

// glibc's sequence: r[i] = r[i - 3] + r[i - 31], started by a multiplicative generator.
Bits nextRandom(std::vector<std::uint32_t>& last) {
  last.push_back(last[0] + last[28]);
  last.erase(last.begin());
  return last.back() >> 1;
}

void seedRandom(std::vector<std::uint32_t>& last, std::uint32_t seed) {
  constexpr std::int64_t kModulus = INT32_MAX;
  last = {std::max(seed, 1U)};
  while (last.size() < 31) {
    const std::int64_t product = std::int64_t{16807} * static_cast<std::int32_t>(last.back());
    last.push_back((product % kModulus + kModulus) % kModulus);
  }
  std::ranges::rotate(last, last.begin() + 3);
  for (int i = 0; i < 310; ++i) nextRandom(last);
}

std::vector<Function> processFunctions() {
  return {
      {"exit _exit _Exit", 1,
       [](Call& c) -> Bits { return c.state.exitStatus.emplace(c.words[0] & 0xFF); }},
      {"abort", 0, [](Call&) -> Bits { throw Fault("the program called abort"); }},
      {"__assert_fail", 1,
       [](Call& c) -> Bits { throw Fault(fmt::format("the assertion {} failed", c.string(0))); }},
      {"__stack_chk_fail", 0, [](Call&) -> Bits { throw Fault("the stack was overwritten"); }},
      {"__errno_location", 0, [](Call& c) { return c.errorNumber(); }},
      {"malloc", 1, [](Call& c) { return c.memory.allocate(c.words[0]); }},
      {"calloc", 2,
       [](Call& c) {
         const bool fits = c.words[0] <= UINT32_MAX && c.words[1] <= UINT32_MAX;
         return fits ? c.memory.allocate(c.words[0] * c.words[1]) : 0;
       }},
      {"realloc", 2, reallocate},
      {"free", 1,
       [](Call& c) -> Bits {
         if (c.words[0] != 0) c.memory.free(c.words[0]);
         return kScrambled;
       }},
      // Time stands still, so that a run can be replayed.
      {"clock", 0, [](Call&) { return Bits{0}; }},
      {"time", 1,
       [](Call& c) {
         if (c.words[0] != 0)
           c.memory.write(c.words[0], std::string(c.memory.pointerBytes(), '\0'));
         return Bits{0};
       }},
      {"srand", 1,
       [](Call& c) -> Bits {
         seedRandom(c.state.random, c.words[0]);
         return kScrambled;
       }},
      {"rand", 0,
       [](Call& c) {
         if (c.state.random.empty()) seedRandom(c.state.random, 1);
         return nextRandom(c.state.random);
       }},
  };
}

/// With a row for each name.
const std::vector<Function>& functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> rows;
    for (const auto table :
         {processFunctions, outputFunctions, inputFunctions, stringFunctions, mathFunctions})
      for (const Function& function : table())
        for (const std::string_view name : splitWords(function.names))
          rows.emplace_back(function).names = name;
    return rows;
  }();
  return all;
}

/// On x86-64 a list says how far each class of its saved registers is used up, and where they are.
Bits takeFromRecord(AddressSpace& memory, Address list, bool isDouble) {
  const Address cursor = list + (isDouble ? 4 : 0);
  if (const Bits used = memory.readInteger(cursor, 4); used < (isDouble ? 176 : 48)) {
    memory.writeInteger(cursor, 4, used + (isDouble ? 16 : 8));
    return memory.readInteger(memory.loadPointer(list + 16) + used, 8);
  }
  const Address onStack = memory.loadPointer(list + 8);
  memory.storePointer(list + 8, onStack + 8);
  return memory.readInteger(onStack, 8);
}

}  // namespace

Function withList(std::string_view names, const Function& variadic) {
  return {names, variadic.words + 1, [variadic](Call& call) {
            Address list = call.words[variadic.words];
            const NextArgument next = [&](CType type) {
              if (call.state.listsAreRecords)
                return takeFromRecord(call.memory, list, type == CType::VariadicDouble);
              const int bytes = type == CType::Word ? call.memory.pointerBytes() : 8;
              list += list % bytes + bytes;
              return call.memory.readInteger(list - bytes, bytes);
            };
            Call inner{next, call.memory, call.console, call.state, call.words};
            return variadic.run(inner);
          }};
}

}  // namespace libc

const std::vector<std::string_view>& Libc::functionNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> list;
    std::ranges::transform(libc::functions(), std::back_inserter(list), &libc::Function::names);
    return list;
  }();
  return names;
}

std::optional<int> Libc::functionNamed(std::string_view name) {
  const auto found = std::ranges::find(functionNames(), name);
  if (found == functionNames().end()) return std::nullopt;
  return static_cast<int>(found - functionNames().begin());
}

std::optional<Address> Libc::variableNamed(std::string_view name) {
  for (const auto& [known, value] : kVariables)
    if (known == name) return value;
  return std::nullopt;
}

Address Libc::mapCommandLine(std::span<const std::string> arguments, AddressSpace& memory) {
  const Address argv = memory.map((arguments.size() + 2) * memory.pointerBytes());
  for (std::size_t i = 0; i <= arguments.size(); ++i)
    memory.storePointer(argv + i * memory.pointerBytes(),
                        memory.mapString(i == 0 ? "program" : arguments[i - 1]));
  return argv;
}

Word Libc::call(int function, std::span<const Word> arguments, AddressSpace& memory,
                Console& console) {
  std::size_t taken = 0;
  const NextArgument next = [&](CType type) -> std::uint64_t {
    if (taken == arguments.size())
      throw Fault(fmt::format("{} needs more arguments", functionNames()[function]));
    const Word value = arguments[taken++];
    return type == CType::Float ? std::bit_cast<std::uint32_t>(static_cast<float>(asDouble(value)))
                                : value;
  };
  const auto [bits, type] = call(function, next, memory, console);
  reportLastMessage(console);
  return static_cast<Word>(
      type == CType::Float ? bitsOf(std::bit_cast<float>(static_cast<std::uint32_t>(bits))) : bits);
}

Libc::Result Libc::call(int function, const NextArgument& next, AddressSpace& memory,
                        Console& console) {
  const libc::Function& called = libc::functions()[function];
  libc::Call call{next, memory, console, state_};
  for (int i = 0; i < called.words; ++i) call.words[i] = call.fetch(CType::Word);
  return {called.run(call), called.result};
}

std::string Libc::takeLastMessage() { return std::exchange(state_.lastMessage, {}); }

void Libc::reportLastMessage(Console& console) {
  if (const std::string message = takeLastMessage(); !message.empty()) console.report(message);
}

}  // namespace spillway::sim
