#include "tests/opt/random_loops.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "core/base/execution.h"
#include "core/base/random.h"

namespace spillway::test {
namespace {

constexpr std::array kSums = {"s", "t", "u"};

class LoopWriter {
 public:
  LoopWriter(std::uint64_t seed, ir::WordSize word) : random_(seed), word_(word) {}

  std::string run() {
    line("live-in: n\ns := 1; t := n; u := 0");
    for (int i = random_.between(1, 2); i > 0; --i) loop();
    line("print s, t, u");
    if (random_.percent(30)) line("live-out: s n");
    return text_;
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  std::string fresh(const char* stem) { return fmt::format("{}{}", stem, ++names_); }

  Word wrappedSum(Word a, Word b) const { return word_.wrap(word_.withoutSign(a) + b); }

  /// A number in the word's top byte wraps as soon as a byte would.
  std::string constant() {
    if (random_.percent(15)) return "n";
    const Word small = random_.between(-5, 9);
    return fmt::format("({})", random_.percent(30) ? small * (Word{1} << random_.between(
                                                                  word_.bits - 8, word_.bits - 5))
                                                   : small);
  }

  std::string linear() {
    std::string expression = random_.pick(counters_);
    for (int i = random_.between(1, 3); i > 0; --i) {
      const std::string other = random_.percent(25) ? random_.pick(counters_) : constant();
      const char* op = random_.pick(std::array{"*", "*", "*", "+", "+", "-"});
      expression = random_.percent(8)
                       ? fmt::format("({} << {})", expression, random_.below(word_.bits))
                   : random_.percent(25) ? fmt::format("({} {} {})", other, op, expression)
                                         : fmt::format("({} {} {})", expression, op, other);
    }
    return expression;
  }

  void statement() {
    const char* sum = random_.pick(kSums);
    const int kind = random_.below(100);
    if (kind < 30 && counters_.size() < 3) {
      loop();
    } else if (kind < 38) {
      const std::string skip = fresh("skip");
      line("if {} & 4 goto {}", random_.pick(kSums), skip);
      statement();
      line("{}: nop", skip);
    } else if (kind < 42) {
      line("s, t := t, s");
    } else if (kind < 45) {
      line("{0} := {0} + 100 / {1}", sum, random_.percent(50) ? "n" : linear());
    } else if (kind < 50) {
      const std::string value = linear();
      line("M[{} & 7] := {}; u := u + M[3]", sum, value);
    } else if (kind < 55) {
      line("{} := {}", sum, linear());
    } else if (kind < 65) {
      line("print {}", linear());
    } else {
      line("{0} := {0} ^ {1}", sum, linear());
    }
  }

  struct Count {
    std::string start;
    std::string stays;  // What follows the counter in the test.
    std::string leaves;
    Word step;
    bool exact = false;  // The test is ≠.
  };

  Count count() {
    const Word step = random_.pick(std::array{1, 1, 1, 2, 3, -1, -2});
    const Word trips = random_.between(0, 6);
    if (random_.percent(15)) {
      const std::string start = random_.percent(50) ? "(n & 3)" : "0";
      const bool inner = !counters_.empty() && random_.percent(50);
      const std::string limit = inner ? fmt::format("({} & 3)", counters_.back()) : "n";
      return {start, "< " + limit, ">= " + limit, 1};
    }
    if (!counters_.empty() && random_.percent(20)) {
      const std::string limit = fmt::format("{} + {}", counters_.back(), trips * step);
      return {counters_.back(), "!= " + limit, "== " + limit, step, true};
    }
    const bool wraps = random_.percent(10);
    const Word start = wraps ? wrappedSum(word_.max(), -2 * step) : random_.between(-3, 5);
    const Word end = wrappedSum(start, trips * step);
    const auto literal = [&](Word value) { return fmt::format("({} - 1)", wrappedSum(value, 1)); };
    const auto testing = [&](const char* stays, const char* leaves, bool exact) {
      return Count{literal(start), stays + literal(end), leaves + literal(end), step, exact};
    };
    if (wraps || random_.percent(20)) return testing("!= ", "== ", true);
    if (random_.percent(30))
      return step > 0 ? testing("<= ", "> ", false) : testing(">= ", "< ", false);
    return step > 0 ? testing("< ", ">= ", false) : testing("> ", "<= ", false);
  }

  // A test that needs the counter to hit its end exactly must come before the first step.
  void loop() {
    const Count how = count();
    const std::string i = fresh("i");
    const std::string top = fresh("top");
    const std::string test = fresh("test");
    const std::string done = fresh("done");
    const int shape = random_.below(how.exact ? 2 : 4);
    line("{} := {}", i, how.start);
    if (shape == 0) line("{}: if {} {} goto {}", test, i, how.leaves, done);
    if (shape == 1) line("goto {}", test);
    if (shape == 2) line("if n & 1 goto {}", test);  // A second way in.
    line("{}: nop", top);

    counters_.push_back(i);
    for (int n = random_.between(1, 3); n > 0; --n) statement();
    if (random_.percent(10)) line("if {} == {} goto {}", i, random_.below(5), done);
    if (!how.exact && random_.percent(10)) line("{0} := {0} + ({1})", i, how.step);
    if (random_.percent(50))
      line("{0} := {0} + ({1})", i, how.step);
    else
      line("{0} := {0} - ({1})", i, -how.step);
    if (random_.percent(20)) statement();

    if (shape == 0)
      line("goto {}", test);
    else
      line("{}: if {} {} goto {}", test, i, how.stays, top);
    line("{}: nop", done);
    if (random_.percent(10)) line("print {}", linear());
    counters_.pop_back();
  }

  Random random_;
  ir::WordSize word_;
  std::string text_;
  std::vector<std::string> counters_;
  int names_ = 0;
};

}  // namespace

std::string randomLoops(std::uint64_t seed, ir::WordSize word) {
  return LoopWriter(seed, word).run();
}

// Each block can fall into the next, which is what makes them all reachable.
std::string randomFlow(std::uint64_t seed, int blocks) {
  Random random(seed);
  const auto variable = [&] { return random.pick(std::array{"a", "b", "c", "d"}); };
  std::string text = "a := 1; b := 2\n";
  for (int block = 0; block < blocks; ++block) {
    const std::array names = {variable(), variable(), variable(), variable()};
    text += fmt::format("L{}: {} := {}", block, names[0], names[1]);
    text +=
        random.pick(std::array<std::string, 4>{"", " + 1", " * 3", std::string(" - ") + names[2]});
    text += random.percent(20) ? fmt::format("; print {}\n", names[0]) : "\n";
    if (random.percent(70))
      text += fmt::format("if {} & 2 goto L{}\n", names[3], random.below(blocks));
  }
  return text + "print a, b, c, d\n";
}

}  // namespace spillway::test
