#include "core/front/c/link.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/front/c/sources.h"
#include "core/front/cursor.h"
#include "core/ir/arguments.h"

namespace spillway::front::c {
namespace {

using ir::Op;

class Linker {
 public:
  explicit Linker(std::vector<ir::Program> files) : files_(std::move(files)) {}

  ir::Program run() && {
    for (const ir::Program& file : files_) noteNames(file);
    for (ir::Program& file : files_) take(file);
    for (const ir::Function& function : whole_.functions) functions_[function.name] = &function;
    for (ir::Function& function : whole_.functions)
      for (ir::Block& block : function.blocks)
        for (ir::Instruction& instruction : block.code) resolve(instruction, function);
    return std::move(whole_);
  }

 private:
  struct Export {
    SourceSpan span;
    bool isFunction;
  };

  void noteNames(const ir::Program& file) {
    const auto offer = [&](const std::string& name, Export own) {
      names_.reserve(name);
      if (const auto [other, isNew] = exports_.emplace(name, own); !isNew)
        throw InputError(own.span,
                         fmt::format("{} is already defined on {}; make one of them static{}",
                                     quote(name), lineOf(other->second.span, {.file = -1}),
                                     own.isFunction ? "" : ", or extern"));
    };
    for (const ir::Function& function : file.functions)
      if (!function.isLocal) offer(function.name, {function.span, true});
    for (const ir::Global& global : file.globals)
      if (global.exportedAt) offer(global.name, {*global.exportedAt, false});
    for (const ir::Import& import : ir::importsOf(file)) names_.reserve(std::string(import.name));
  }

  void take(ir::Program& file) {
    for (const auto& [name, span, isFunction] : ir::importsOf(file))
      if (const auto found = exports_.find(name);
          found != exports_.end() && found->second.isFunction != isFunction)
        throw InputError(
            span, fmt::format("{} is a {} on {}", quote(name), isFunction ? "variable" : "function",
                              lineOf(found->second.span, span)));

    std::map<std::string, std::string> renamed;
    for (ir::Function& function : file.functions)
      if (function.isLocal)
        function.name = renamed[std::string(function.name)] = names_.fresh(function.name);
    const auto rename = [&](std::string& function) {
      if (const auto found = renamed.find(function); found != renamed.end())
        function = found->second;
    };

    std::vector<int> numbers;
    numbers.reserve(file.globals.size());
    for (ir::Global& global : file.globals) {
      rename(global.function);
      numbers.push_back(numberFor(global));
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      ir::Global& global = file.globals[i];
      for (ir::Global::Pointer& pointer : global.pointers) pointer.global = numbers[pointer.global];
      if (!global.function.empty() && exports_.contains(global.function)) global.importedAt.reset();
      if (ir::Global& own = whole_.globals[numbers[i]]; own.name.empty() || !global.importedAt)
        own = std::move(global);
    }
    for (ir::Function& function : file.functions) {
      for (ir::Block& block : function.blocks) {
        for (ir::Instruction& instruction : block.code) {
          rename(instruction.callee);
          if (namesGlobal(instruction))
            instruction.args[0].value = numbers[instruction.args[0].value];
        }
      }
      whole_.functions.push_back(std::move(function));
    }
  }

  /// All the files have one number for a function's address, and for a variable that they share.
  int numberFor(ir::Global& global) {
    const bool isShared = !global.function.empty() || global.importedAt || global.exportedAt;
    if (!isShared) global.name = names_.fresh(global.name);
    const auto [entry, isNew] = numbers_.try_emplace(global.externalName(), whole_.globals.size());
    if (isNew) whole_.globals.emplace_back();
    return entry->second;
  }

  static bool namesGlobal(const ir::Instruction& in) {
    return isAddress(in.op) && in.op != Op::FrameAddress;
  }

  void resolve(ir::Instruction& in, const ir::Function& caller) const {
    if (namesGlobal(in)) {
      const ir::Global& global = whole_.globals[in.args[0].value];
      in.op = global.importedAt         ? Op::ExternalAddress
              : global.function.empty() ? Op::GlobalAddress
                                        : Op::FunctionAddress;
      in.args[0].symbol = global.externalName();
    }
    if (const auto callee = functions_.find(in.callee);
        callee != functions_.end() && !suits(in, caller, *callee->second))
      throw InputError(in.span, fmt::format("{} has other types on {}", quote(in.callee),
                                            lineOf(callee->second->span, in.span)));
  }

  /// As far as that decides where the values go.
  static bool suits(const ir::Instruction& call, const ir::Function& caller,
                    const ir::Function& callee) {
    const ir::Signature& given = call.signature ? *call.signature : ir::kPlainSignature;
    const ir::Signature& wanted = callee.signature ? *callee.signature : ir::kPlainSignature;
    const auto sizeOf = [](const ir::Aggregate* record) {
      return record != nullptr ? record->size : 0;
    };
    if (given.named != wanted.named ||
        given.named.value_or(call.args.size()) != callee.parameters.size() ||
        sizeOf(given.result) != sizeOf(wanted.result) ||
        (!call.dests.empty() && callee.result != caller.variables[call.dests[0]].type))
      return false;
    for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
      const ir::Type type =
          call.args[i].isVar() ? caller.variables[call.args[i].var].type : ir::Type::Int;
      if (type != callee.variables[callee.parameters[i]].type ||
          sizeOf(given.at(i)) != sizeOf(wanted.at(i)))
        return false;
    }
    return true;
  }

  std::vector<ir::Program> files_;
  ir::Program whole_{.convention = ir::Convention::C};
  NamePool names_;
  std::map<std::string, Export, std::less<>> exports_;
  std::map<std::string, int> numbers_;  // Of the globals.
  std::map<std::string_view, const ir::Function*> functions_;
};

}  // namespace

ir::Program link(std::vector<ir::Program> files) {
  if (files.size() == 1) return std::move(files[0]);
  ir::Program whole = Linker(std::move(files)).run();
  std::ranges::stable_partition(whole.functions, std::logical_not(), &ir::Function::helper);
  return whole;
}

}  // namespace spillway::front::c
