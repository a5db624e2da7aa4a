// Random signatures, called from our code to gcc's and from gcc's to ours.
#include "core/base/random.h"
#include "tests/c/sources.h"
#include "tests/rv32/engines.h"

namespace c_abi_test {

using namespace spillway;
using namespace spillway::test;
using pipeline::TargetName;

namespace {

constexpr int kInOneProgram = 50;
constexpr auto kScalars = std::to_array<std::string_view>(
    {"int", "long", "unsigned", "long long", "void *", "double", "double",  // Not promoted.
     "signed char", "unsigned char", "short", "unsigned short", "_Bool", "float", "float"});
constexpr int kNotPromoted = 7;

/// A type, and a value for each of its scalars.
struct Value {
  struct Leaf {
    std::string path, type, literal;
  };
  std::string type;
  std::vector<Leaf> leaves;

  std::string defining(const std::string& name) const {
    std::string text = fmt::format("{} {};", type, name);
    for (const Leaf& leaf : leaves)
      text += fmt::format(" {}{} = {};", name, leaf.path, leaf.literal);
    return text + "\n";
  }
  /// Floating-point values are only moved, which is all that rv32 and gcc's code have in common.
  std::string checking(const std::string& name, int number) const {
    std::string text;
    for (const auto& [path, scalar, literal] : leaves)
      text +=
          scalar == "float" || scalar == "double"
              ? fmt::format(
                    "{{ {0} a = {1}{2}, b = {3}; if (differ(&a, &b, sizeof a)) wrong = {4}; }}\n",
                    scalar, name, path, literal, number)
              : fmt::format("if ({}{} != {}) wrong = {};\n", name, path, literal, number);
    return text;
  }
};

class Generator {
 public:
  explicit Generator(int seed) : random_(seed) {
    for (int number = 1; number <= kInOneProgram; ++number) addSignature(number);
  }

  /// The callees and callers of one side, which calls the other.
  std::string half(std::string_view own, std::string_view other) const {
    return fmt::format(R"(#include <stdarg.h>
#define OWN(n) {}##n
#define OTHER(n) {}##n
extern int wrong;
static int differ(void *a, void *b, int size) {{
  while (size--) if (((char *)a)[size] != ((char *)b)[size]) return 1;
  return 0;
}}
{}{}void OWN(All)(void) {{ {} }}
)",
                       own, other, types_, functions_, calls_);
  }

 private:
  int upTo(int most) { return static_cast<int>(random_.below(most + 1)); }

  std::string literalOf(std::string_view type) {
    if (type == "float" || type == "double")
      return fmt::format("{}.25{}", upTo(2000) - 1000, type == "float" ? "f" : "");
    const int low = upTo(1 << 30);
    if (type == "void *") return fmt::format("(void *)-{}L", low);
    return fmt::format("({})0x{:x}{:08x}", type, upTo(1 << 30) * 3U, low * 3U);
  }

  /// Most structs are small, since those have the most rules.
  std::string typeOf(int depth, const std::string& path, std::vector<Value::Leaf>& leaves) {
    if (depth == 0) {
      const std::string type(kScalars[upTo(kScalars.size() - 1)]);
      leaves.push_back({path, type, literalOf(type)});
      return type;
    }
    const bool isUnion = upTo(7) == 0;
    std::string members;
    std::vector<Value::Leaf> unused;
    for (int i = 0, count = 1 + upTo(upTo(3) == 0 ? 4 : 1); i < count; ++i) {
      std::vector<Value::Leaf>& own = isUnion && i > 0 ? unused : leaves;
      const std::string member = fmt::format("{}.m{}", path, i);
      if (const int kind = upTo(9); kind == 0) {
        own.push_back({member, "int", std::to_string(upTo(15) - 8)});
        members += fmt::format("int m{} : {}; ", i, 4 + upTo(20));
      } else if (kind == 1) {
        const std::string type = typeOf(0, member + "[0]", own);
        const int length = 1 + upTo(2);
        for (int k = 1; k < length; ++k)
          own.push_back({fmt::format("{}[{}]", member, k), type, literalOf(type)});
        members += fmt::format("{} m{}[{}]; ", type, i, length);
      } else {
        members += fmt::format("{} m{}; ", typeOf(kind == 2 ? depth - 1 : 0, member, own), i);
      }
    }
    const std::string name = fmt::format("T{}", typeCount_++);
    types_ += fmt::format("typedef {} {{ {}}} {};\n", isUnion ? "union" : "struct", members, name);
    return name;
  }

  Value draw(bool isUnnamed) {
    Value value;
    if (const bool isStruct = upTo(1) == 0; isStruct || !isUnnamed) {
      value.type = typeOf(isStruct ? 2 : 0, "", value.leaves);
    } else {
      value.type = kScalars[upTo(kNotPromoted - 1)];
      value.leaves.push_back({"", value.type, literalOf(value.type)});
    }
    return value;
  }

  void addSignature(int number) {
    const int count = upTo(13);
    const int named = count > 1 && upTo(3) == 0 ? 1 + upTo(count - 2) : count;
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    std::string checks;
    std::string definitions;
    for (int i = 0; i < count; ++i) {
      const Value value = draw(i + 1 >= named && named < count);
      const std::string& name = arguments.emplace_back(fmt::format("p{}", i));
      if (i < named) parameters.push_back(value.type + " " + name);
      if (i == named) {
        parameters.emplace_back("...");
        checks += fmt::format("va_list rest; va_start(rest, p{});\n", i - 1);
      }
      if (i >= named) checks += fmt::format("{0} {1} = va_arg(rest, {0});\n", value.type, name);
      checks += value.checking(name, number);
      definitions += value.defining(name);
    }
    const Value result = draw(false);
    functions_ += fmt::format(
        "{0} OTHER({1})({2});\n{0} OWN({1})({2}) {{\n{3}{4}return r;\n}}\n"
        "static void call{1}(void) {{\n{5}{0} r = OTHER({1})({6});\n{7}}}\n",
        result.type, number, fmt::join(parameters, ", "), checks, result.defining("r"), definitions,
        fmt::join(arguments, ", "), result.checking("r", number));
    calls_ += fmt::format("call{}(); ", number);
  }

  Random random_;
  int typeCount_ = 0;
  std::string types_, functions_, calls_;
};

}  // namespace

class CAbiTest : public QObject {
  Q_OBJECT

 private slots:
  /// SPILLWAY_C_SEEDS asks for a longer run.
  void everyValueArrives_data() {
    QTest::addColumn<TargetName>("target");
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("SPILLWAY_C_SEEDS"));
         ++seed)
      for (const TargetName target : {TargetName::X86, TargetName::Rv64, TargetName::Rv32})
        QTest::newRow(fmt::format("{} {}", pipeline::nameOf(target), seed).c_str())
            << target << seed;
  }

  void everyValueArrives() {
    QFETCH(TargetName, target);
    QFETCH(int, seed);
    const bool isX86 = target == TargetName::X86;
    const bool isNarrow = target == TargetName::Rv32;
    if (!(isX86 ? hasX86Toolchain() : hasRv32Toolchain())) QSKIP("gcc or qemu is absent");

    const Generator generator(seed);
    const std::string ours = generator.half("ours", "theirs") + R"(
        int wrong;
        void theirsAll(void);
        int main(void) { oursAll(); printf("%d ", wrong); wrong = 0; theirsAll(); printf("%d", wrong); })";
    std::string theirs = "#pragma GCC optimize \"O2\"\n" + generator.half("theirs", "ours");
    if (isNarrow)
      theirs += R"(void *memcpy(void *to, const void *from, unsigned size) {
        while (size--) ((volatile char *)to)[size] = ((const char *)from)[size];
        return to; })";
    const pipeline::Options options{
        .target = target, .k = seed % 3 == 0 ? std::optional(4) : std::nullopt, .level = seed % 2};
    const std::string assembly = pipeline::compile(readCFor(target, ours), options).assembly;
    const auto link = isX86 ? runNatively : isNarrow ? runUnderQemu32 : runUnderQemu;
    // Each number is that of a signature that went wrong.
    QCOMPARE(link(assembly, {}, theirs).text(), Outcome{"0 0"}.text());
  }
};

QTEST_GUILESS_MAIN(CAbiTest)

}  // namespace c_abi_test

#include "c_abi_test.moc"
