// Writes the IR as C. Every integer and address is a `long`, and a cast says what the IR's sizes
// do. A struct is passed by the address of a copy, as in the IR.
#include <fmt/ranges.h>

#include <cmath>

#include "core/base/c_text.h"
#include "core/front/c/library.h"
#include "core/front/identifiers.h"
#include "core/front/writers.h"
#include "core/ir/blocks.h"
#include "core/ir/operations.h"
#include "core/ir/printer.h"
#include "core/ir/values.h"

namespace spillway::front {
namespace {

using ir::Op;
using Texts = std::vector<std::string>;

constexpr std::string_view kTakenInC =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register "
    "restrict return short signed sizeof static struct switch typedef union unsigned void volatile "
    "while bool true false "
    "typeof asm linux unix errno stdin stdout stderr va_list size_t FILE NULL EOF INFINITY NAN";

std::string typeInC(ir::Type type, ir::Size size = ir::Size::Word) {
  constexpr ir::BySize<const char*> kNames{{"long", "signed char", "unsigned char", "short",
                                            "unsigned short", "int", "unsigned", "float"}};
  return type == ir::Type::Float    ? "double"
         : type == ir::Type::Single ? "float"
         : type == ir::Type::Wide   ? "long long"
                                    : kNames[size];
}

std::string literalInC(Word value, ir::Type type = ir::Type::Int) {
  if (const double number = ir::floatOf(value); ir::isFloat(type))
    return std::isfinite(number) ? fmt::format("{:#}", number)
           : std::isnan(number)  ? "NAN"
           : number > 0          ? "INFINITY"
                                 : "-INFINITY";
  if (value == INT64_MIN || value == INT32_MIN) return fmt::format("({}L - 1)", value + 1);
  return std::to_string(value);
}

class CWriter {
 public:
  explicit CWriter(const ir::Program& program) : program_(program) {
    for (const std::string_view word : splitWords(kTakenInC)) globals_.reserve(word);
    for (const ir::Function& function : program.functions) own_[function.name] = &function;
  }

  std::string run() {
    std::string declarations;
    std::string definitions;
    for (const ir::Function& function : program_.functions)
      declarations += headingOf(function) + ";\n";
    for (const ir::Global& global : program_.globals)
      if (global.hasBytes()) write(global, declarations, definitions);
    for (const ir::Function& function : program_.functions) definitions += "\n" + write(function);
    std::string text;
    for (const char* header : {"assert", "math", "stdarg", "stdio", "stdlib"})
      text += fmt::format("#include <{}.h>\n", header);
    return fmt::format("{}\n{}{}{}", text, fmt::join(externals_, ""), declarations, definitions);
  }

 private:
  const std::string& globalName(const std::string& name) {
    if (name != "main" && c::isLibraryName(name)) globals_.reserve(name);
    return globals_.of(name);
  }
  std::string nameOfCode(const std::string& name) {
    if (own_.contains(name)) return globalName(name);
    if (!c::isLibraryName(name)) externals_.insert(fmt::format("extern long {}();\n", name));
    return name;
  }
  std::string addressOf(int index) {
    const ir::Global& global = program_.globals[index];
    if (!global.function.empty()) return nameOfCode(global.function);
    if (global.importedAt && !c::isLibraryName(global.name) && !global.name.starts_with("std"))
      externals_.insert(fmt::format("extern long {};\n", global.name));
    return global.importedAt ? "&" + global.name : globalName(global.name);
  }

  void write(const ir::Global& global, std::string& declarations, std::string& definitions) {
    const Word word = program_.word().bytes();
    const auto isText = [](char c) { return c >= '\t'; };
    const std::string text = global.bytes.substr(0, global.bytes.find_last_not_of('\0') + 1);
    const char* const constness = global.readOnly ? "const " : "";
    if (global.pointers.empty() && !text.empty() && std::ranges::all_of(text, isText) &&
        global.size % 4 != 0) {
      declarations += fmt::format("static {}char {}[{}] = {};\n", constness,
                                  globalName(global.name), global.size, stringLiteral(text));
      return;
    }
    Texts words;
    for (Word at = 0; at < std::ssize(global.bytes); at += word) {
      std::uint64_t bits = 0;
      for (Word i = std::min(word, std::ssize(global.bytes) - at); i-- > 0;)
        bits = bits << 8 | static_cast<unsigned char>(global.bytes[at + i]);
      words.push_back(
          fmt::format(fmt::runtime(global.pointers.empty() ? "{:#x}" : "(char *){:#x}"), bits));
    }
    for (const auto& [offset, target, addend] : global.pointers)
      words.at(offset / word) = fmt::format("(char *){}{}", addressOf(target),
                                            addend != 0 ? fmt::format(" + {}", addend) : "");
    const std::string declared = fmt::format(
        "static {}{}{}[{}]", global.pointers.empty() ? "unsigned long " : "char *", constness,
        globalName(global.name), std::max<Word>(1, (global.size + word - 1) / word));
    declarations += declared + ";\n";
    if (!words.empty())
      definitions += fmt::format("{} = {{{}}};\n", declared, fmt::join(words, ", "));
  }

  std::string headingOf(const ir::Function& function) {
    Texts parameters;
    for (const ir::VarId var : function.parameters)
      parameters.push_back(fmt::format("{} in{}",
                                       function.name != "main"
                                           ? typeInC(function.variables[var].type)
                                       : parameters.empty() ? "int"
                                                            : "char **",
                                       parameters.size()));
    if (function.signature && function.signature->named) parameters.emplace_back("...");
    return fmt::format("{}{} {}({})", function.isLocal ? "static " : "",
                       function.name == "main" ? "int"
                       : function.result       ? typeInC(*function.result)
                                               : "void",
                       globalName(function.name),
                       parameters.empty() ? "void" : fmt::to_string(fmt::join(parameters, ", ")));
  }

  std::string write(ir::Function function) {
    ir::mendLayout(function);
    function_ = &function;
    locals_ = globals_;
    for (std::size_t i = 0; i < function.parameters.size(); ++i)
      locals_.reserve(fmt::format("in{}", i));
    storage_ =
        mapped(function.storage, [&](const ir::Storage& each) { return localName(each.name); });
    for (ir::Variable& variable : function.variables) variable.name = localName(variable.name);

    std::string text = headingOf(function) + " {\n";
    for (std::size_t i = 0; i < storage_.size(); ++i)
      text += fmt::format("  long long {}[{}];\n", storage_[i],
                          std::max<Word>(1, (function.storage[i].size + 7) / 8));
    for (const ir::Variable& variable : function.variables)
      text += fmt::format("  {} {};\n", typeInC(variable.type), variable.name);
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const ir::Variable& parameter = function.variables[function.parameters[i]];
      text += fmt::format(
          "  {} = ({})in{};\n", parameter.name,
          typeInC(parameter.type,
                  i < function.parameterSizes.size() ? function.parameterSizes[i] : ir::Size::Word),
          i);
    }
    for (const BlockId block : function.blocks.ids()) {
      if (!function.blocks[block].label.empty()) text += labelOf(block) + ":;\n";
      for (const ir::Instruction& in : function.blocks[block].code)
        if (in.op != Op::Nop && !in.implicit) text += fmt::format("  {}\n", statementOf(in, block));
    }
    return text + "}\n";
  }

  std::string localName(const std::string& name) {
    return locals_.fresh(c::isLibraryName(name) ? name + "_" : name);
  }
  std::string labelOf(BlockId block) { return locals_.of("L " + function_->blocks[block].label); }
  ir::Type typeOf(const ir::Operand& arg) const {
    return arg.isVar() ? function_->variables[arg.var].type : ir::Type::Int;
  }

  std::string statementOf(const ir::Instruction& in, BlockId block) {
    const Texts args = mapped(in.args, [&](const ir::Operand& arg) {
      return arg.isVar()
                 ? function_->variables[arg.var].name
                 : literalInC(arg.value, in.op == Op::Const ? function_->variables[in.dests[0]].type
                                                            : ir::Type::Int);
    });
    std::string text;
    switch (in.op) {
      case Op::Jump: return fmt::format("goto {};", labelOf(in.blocks[0]));
      case Op::Branch:
        return fmt::format("if ({}) goto {};{}",
                           args.size() == 1 ? args[0] : ir::spell(in.test, args),
                           labelOf(in.blocks[0]),
                           in.blocks[1].index == block.index + 1
                               ? ""
                               : fmt::format(" else goto {};", labelOf(in.blocks[1])));
      case Op::Table:
        for (std::size_t i = 1; i < args.size(); ++i)
          text += fmt::format(" case {}: goto {};", i - 1, labelOf(in.blocks[in.args[i].value]));
        return fmt::format("switch ({}) {{{} }}", args[0], text);
      case Op::Return: return args.empty() ? "return;" : fmt::format("return {};", args[0]);
      case Op::Copy:
        if (args.size() == 1) break;
        for (std::size_t i = 0; i < args.size(); ++i)
          text += fmt::format("{} _{} = {}; ", typeInC(typeOf(in.args[i])), i, args[i]);
        for (std::size_t i = 0; i < args.size(); ++i)
          text += fmt::format("{} = _{}; ", function_->variables[in.dests[i]].name, i);
        return fmt::format("{{ {}}}", text);
      default: break;
    }
    text = expressionOf(in, args);
    if (in.dests.empty()) return text + ";";
    const ir::Variable& dest = function_->variables[in.dests[0]];
    const bool wraps = in.size != ir::Size::Word && in.op != Op::LoadBytes;
    return fmt::format(fmt::runtime(wraps ? "{0} = ({2})({1});" : "{0} = {1};"), dest.name, text,
                       typeInC(dest.type, in.size));
  }

  std::string expressionOf(const ir::Instruction& in, Texts args) {
    static const std::map<Op, const char*> patterns = {
        {Op::Undef, "0"},
        {Op::Neg, "-({0})"},
        {Op::Shl, "(long){0} << {1}"},
        {Op::Shr, "(long){0} >> {1}"},
        {Op::DivUnsigned, "(unsigned long){0} / (unsigned long){1}"},
        {Op::RemUnsigned, "(unsigned long){0} % (unsigned long){1}"},
        {Op::ShrUnsigned, "(unsigned long){0} >> {1}"},
        {Op::LtUnsigned, "(unsigned long){0} < (unsigned long){1}"},
        {Op::FAdd, "{0} + {1}"},
        {Op::FSub, "{0} - {1}"},
        {Op::FMul, "{0} * {1}"},
        {Op::FDiv, "{0} / {1}"},
        {Op::FEq, "{0} == {1}"},
        {Op::FLt, "{0} < {1}"},
        {Op::FLe, "{0} <= {1}"},
        {Op::FGt, "{0} > {1}"},
        {Op::FGe, "{0} >= {1}"},
        {Op::FNeg, "-{0}"},
        {Op::FSqrt, "sqrt({0})"},
        {Op::FExtend, "{0}"},
        {Op::IntToFloat, "{0}"},
        {Op::FloatToInt, "(long){0}"},
        {Op::FloatToBits, "(union {{ double from; long long to; }}){{{0}}}.to"},
        {Op::BitsToFloat, "(union {{ long long from; double to; }}){{{0}}}.to"},
        {Op::Pair, "(long long){1} << 32 | (unsigned){0}"},
        {Op::Low, "(long){0}"},
        {Op::High, "(long)({0} >> 32)"},
        {Op::Malloc, "(long)malloc({0})"},
        {Op::Release, "free((void *){0})"},
        {Op::Exit, "exit({0})"}};
    const char* const qualifier = in.isVolatile ? "volatile " : "";
    if (patterns.contains(in.op))
      return fmt::format(fmt::runtime(patterns.at(in.op)), args.empty() ? "" : args.front(),
                         args.empty() ? "" : args.back());
    switch (in.op) {
      case Op::AddTrap:
      case Op::SubTrap:
      case Op::MulTrap: throw InputError(in.span, "C has no way to write arithmetic that traps");
      case Op::FrameAddress: return "(long)" + storage_[in.args[0].value];
      case Op::GlobalAddress:
      case Op::FunctionAddress:
      case Op::ExternalAddress: return "(long)" + addressOf(static_cast<int>(in.args[0].value));
      case Op::LoadBytes:
        return fmt::format("*({}{} *){}", qualifier,
                           typeInC(function_->variables[in.dests[0]].type, in.size), args[0]);
      case Op::StoreBytes:
        return fmt::format("*({}{} *){} = {}", qualifier, typeInC(typeOf(in.args[1]), in.size),
                           args[0], args[1]);
      case Op::VaStart:
        return fmt::format("va_start(*(va_list *){}, in{})", args[0],
                           function_->parameters.size() - 1);
      case Op::VaArg:
        return fmt::format("va_arg(*(va_list *){}, {})", args[0],
                           typeInC(function_->variables[in.dests[0]].type));
      case Op::Fail: return in.text.find("assert") != std::string::npos ? "assert(0)" : "abort()";
      case Op::Printf: return printfOf(in, args);
      case Op::Call: return callOf(in, std::move(args));
      default: break;
    }
    if (args.size() == 2 && !in.args[0].isVar() && !in.args[1].isVar()) args[0].insert(0, "(long)");
    return ir::spell(in.op, args);
  }

  static std::string printfOf(const ir::Instruction& in, const Texts& args) {
    Texts passed = {stringLiteral(in.text)};
    const auto pass = [&](const char* type) {
      passed.push_back(fmt::format("({}){}", type, args.at(passed.size() - 1)));
    };
    for (std::string_view rest = in.text; rest.find('%') != std::string::npos;) {
      rest.remove_prefix(rest.find('%') + 1);
      const Conversion conversion = takeConversion(rest);
      if (conversion.width == "*") pass("int");
      if (conversion.precision == ".*") pass("int");
      if (conversion.letter != '%')
        pass(conversion.takesDouble()    ? "double"
             : conversion.letter == 's'  ? "char *"
             : conversion.length.empty() ? "int"
             : conversion.length == "l"  ? "long"
                                         : "long long");
    }
    return fmt::format("printf({})", fmt::join(passed, ", "));
  }

  /// Whatever is not the program's own is called through a type that takes the IR's values.
  std::string callOf(const ir::Instruction& in, Texts args) {
    const ir::Signature& signature = in.signature ? *in.signature : ir::kPlainSignature;
    const bool isOwn = own_.contains(in.callee) && in.callee != "main";
    if (!isOwn && !in.callee.empty() && !signature.kept.empty())
      throw InputError(
          in.span, fmt::format("{} takes or gives a struct, and is not in the program", in.callee));
    const std::size_t first = in.callee.empty() ? 1 : 0;
    const std::string callee = first == 1 ? args[0] : nameOfCode(in.callee);
    Texts types;
    for (std::size_t i = first; i < args.size(); ++i) {
      if (signature.isNamed(i - first))
        types.push_back(typeInC(typeOf(in.args[i])));
      else if (!in.args[i].isVar())
        args[i].insert(0, "(long)");
    }
    if (signature.named) types.emplace_back("...");
    const std::string list = fmt::to_string(fmt::join(std::span(args).subspan(first), ", "));
    if (isOwn) return fmt::format("{}({})", callee, list);
    return fmt::format("(({} (*)({})){})({})",
                       in.dests.empty() ? "void" : typeInC(function_->variables[in.dests[0]].type),
                       types.empty() ? "void" : fmt::to_string(fmt::join(types, ", ")), callee,
                       list);
  }

  const ir::Program& program_;
  std::map<std::string, const ir::Function*> own_;
  Identifiers globals_;
  std::set<std::string> externals_;
  // Of the function that is being written.
  const ir::Function* function_ = nullptr;
  Identifiers locals_;
  Texts storage_;
};

}  // namespace

std::string writeC(const ir::Program& program) { return CWriter(program).run(); }

}  // namespace spillway::front
