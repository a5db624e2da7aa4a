// Parsers that are small or alike share a target, and each of them gets every input.
#include "tests/fuzz/targets.h"

#include <fmt/format.h>

#include <QString>
#include <algorithm>
#include <array>

#include "app/cli/shuffle_command.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"
#include "app/workbench/teach/roster.h"
#include "core/base/script.h"
#include "core/base/text.h"
#include "core/front/c.h"
#include "core/front/readers.h"
#include "core/ir/values.h"
#include "core/ir/verifier.h"
#include "core/pipeline/configuration.h"
#include "core/sim/riscv/assembler.h"
#include "core/sim/textbook/program.h"
#include "core/sim/x86/assembler.h"
#include "core/teach/generator.h"
#include "core/teach/marks.h"
#include "views/graphviz/dot_reader.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::fuzz {
namespace {

void require(bool holds, std::string_view claim) {
  if (!holds) throw InternalError(fmt::format("it is not so that {}", claim));
}

/// What the readers are promised: valid UTF-8. It ends where its memory does, for ASan's sake.
class Text {
 public:
  explicit Text(std::string_view bytes) {
    const QByteArray valid = QString::fromStdString(std::string(bytes)).toUtf8();
    bytes_.assign(valid.begin(), valid.end());
  }
  std::string_view operator*() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::vector<char> bytes_;
};

/// Whether `read` takes the text. If it does not, it must say why, and name no place beyond the
/// end.
template <class Read>
bool accepts(std::string_view text, Read read) try {
  read(text);
  return true;
} catch (const InputError& error) {
  const auto& [span, message, excerpt] = error.diagnostic();
  const auto lines = std::ranges::count(text, '\n') + std::ranges::count(text, '\r') + 1;
  require(!message.empty() && span.line >= 0 && span.line <= lines && span.column >= 0,
          fmt::format("line {} is a place for: {}", span.line, message));
  return false;
} catch (const UsageError&) {
  return false;
}

template <class... Reads>
bool anyAccepts(std::string_view text, Reads... reads) {
  return (static_cast<int>(accepts(text, reads)) + ...) > 0;
}

void verify(const ir::Program& program) {
  for (const ir::Function& function : program.functions) ir::verify(function);
}

void verify(const std::vector<front::GraphFile>& graphs) {
  for (const front::GraphFile& graph : graphs) {
    const auto isNode = [&](int node) { return node >= 0 && node < std::ssize(graph.nodes); };
    for (const auto [a, b] : graph.edges)
      require(isNode(a) && isNode(b) && a != b, "an edge joins two nodes");
    for (const front::GraphFile::Move& move : graph.moves)
      require(isNode(move.dst) && isNode(move.src), "a move joins nodes");
  }
}

bool textbook(std::string_view bytes) {
  return accepts(*Text(bytes), [](std::string_view text) {
    Notes notes;
    front::formatOf("", text);
    verify(front::readTextbook(text, notes));
  });
}

bool bril(std::string_view bytes) {
  return anyAccepts(
      *Text(bytes), [](std::string_view text) { verify(front::readBrilText(text)); },
      [](std::string_view text) { verify(front::readBrilJson(text)); });
}

bool c(std::string_view bytes) {
  return accepts(*Text(bytes), [](std::string_view text) {
    Notes notes;
    verify(front::readC(text, notes,
                        {.extended = front::formatOf("", text) == front::Format::ExtendedC,
                         .record = text.size() % 3 == 0,
                         .word = {text.size() % 2 == 0 ? 64 : 32}}));
  });
}

bool riscv(std::string_view bytes) {
  return anyAccepts(
      *Text(bytes),
      [](std::string_view text) {
        Notes notes;
        const auto file = assembly::readRiscv(text, std::nullopt, notes);
        printRiscv(*file, file->functions);
      },
      [](std::string_view text) {
        sim::riscv::assemble(text, {.bits = text.size() % 4 == 0 ? 32 : 64});
      });
}

/// The other two simulators' code, which only the compiler writes.
bool listing(std::string_view bytes) {
  return anyAccepts(*Text(bytes), sim::x86::assemble, sim::book::parse);
}

bool graph(std::string_view bytes) {
  Notes notes;
  return anyAccepts(
      *Text(bytes), [&](std::string_view text) { verify({front::readDimacs(text, notes)}); },
      [&](std::string_view text) { verify(front::readAppelGeorge(text, notes)); },
      [&](std::string_view text) { verify({front::readEdgeList(text, notes)}); },
      [&](std::string_view text) { verify(graphviz::readDot(text, notes)); });
}

bool lesson(std::string_view bytes) {
  return accepts(*Text(bytes), [](std::string_view text) {
    const std::string saved = textOf(workbench::readLesson(text));
    require(accepts(saved, workbench::readLesson), "a lesson that was saved can be read");
  });
}

teach::Marking problem(std::string_view code) {
  Notes notes;
  return {front::readTextbook(code, notes), {.k = 3}};
}

bool answer(std::string_view bytes) {
  static const teach::Marking kLoop = problem(
      "i := 0\nl: a := M[i]\nb := i * 4\nc := a\na, b := b, a\nprint a, b, c\ni := i + 1\n"
      "if i < 9 goto l");
  return accepts(*Text(bytes),
                 [](std::string_view text) { scenes::feedbackOn(mark(kLoop, text), "answer"); });
}

void readModel(std::string_view text) {
  const std::string spelled = textOf(readMachineModel(text));
  require(accepts(spelled, readMachineModel) && textOf(readMachineModel(spelled)) == spelled,
          "a model is read as it is printed");
}

/// Machine models and rosters; and what a command line holds, which need not be UTF-8.
bool settings(std::string_view bytes) {
  for (const ir::Type type : {ir::Type::Int, ir::Type::Bool, ir::Type::Char, ir::Type::Float})
    ir::parseValue(bytes, type);
  teach::topicOf(bytes);
  const auto latencies = [](std::string_view text) {
    MachineModel model;
    setLatencies(model, text);
  };
  const auto choice = [](std::string_view text) {
    const Script script(std::array{std::string(text)}, Script::Timing::AsSoonAsLegal);
  };
  const auto configuration = [](std::string_view text) { pipeline::readConfiguration(text); };
  const bool isOption =
      anyAccepts(bytes, latencies, choice, configuration, teach::readWanted, cli::readParallelCopy);
  const bool isFile = accepts(bytes, [](std::string_view raw) {
    const std::string text = workbench::decode(raw);
    if (!anyAccepts(text, readModel, workbench::readRoster)) throw UsageError("neither");
  });
  return isOption || isFile;
}

constexpr auto kTargets = std::to_array<Target>({
    {"textbook", textbook},
    {"bril", bril},
    {"c", c},
    {"riscv", riscv},
    {"listing", listing},
    {"graph", graph},
    {"lesson", lesson},
    {"answer", answer},
    {"settings", settings},
});

}  // namespace

std::span<const Target> targets() { return kTargets; }

}  // namespace spillway::fuzz
