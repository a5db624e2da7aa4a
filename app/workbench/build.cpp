#include "app/workbench/build.h"

#include "app/workbench/log.h"
#include "core/analysis/report.h"
#include "core/assembly/survey.h"
#include "core/front/c.h"
#include "core/front/readers.h"
#include "core/teach/rubric.h"
#include "views/graphviz/dot_reader.h"
#include "views/graphviz/layout.h"

namespace spillway::workbench {
namespace {

pipeline::Input readAs(const Source& source, front::Format format, std::string_view text,
                       const pipeline::Options& options, Notes& notes) {
  using enum front::Format;
  std::optional<int> chosenBits;
  if (options.target) chosenBits = pipeline::infoOf(*options.target).wordBits;
  const analysis::Info* info = analysis::analysisNamed(options.analysis);
  const auto readC = [&](bool extended) {
    front::COptions own = source.optionsFor(options.target.value_or(pipeline::TargetName::Rv64));
    own.extended = extended;
    own.record = options.record;
    own.byFrontiers =
        options.byFrontiers || (info != nullptr && !info->isStudy());  // Its variables stay whole.
    own.function = options.function;
    own.stop = options.stop;
    return front::readC(text, notes, own);
  };
  switch (format) {
    case Bril: return front::readBrilText(text);
    case BrilJson: return front::readBrilJson(text);
    case Dot: return graphviz::readDot(text, notes);
    case Dimacs: return pipeline::Graphs{front::readDimacs(text, notes)};
    case AppelGeorge: return front::readAppelGeorge(text, notes);
    case EdgeList: return pipeline::Graphs{front::readEdgeList(text, notes)};
    case C: return readC(false);
    case ExtendedC: return readC(true);
    case Riscv: return assembly::readRiscv(text, chosenBits, notes);
    case Textbook: break;
  }
  return front::readTextbook(text, notes);
}

}  // namespace

pipeline::Input read(const Source& source, const pipeline::Options& options, Notes& notes) {
  const front::Format format = source.formatToRead();
  const std::string_view text = source.text;
  try {
    return readAs(source, format, text, options, notes);
  } catch (const InputError& error) {
    front::refuseIfLlvm(text);
    if (format == front::Format::Textbook || format == front::Format::EdgeList)
      assembly::refuseIfForeign(text, error);
    // Textbook code has stricter rules of its own. In DOT, "Graph colouring" is wrong only later.
    const std::string_view title = front::possibleTitle(text);
    const int line = error.diagnostic().span.file == 0 ? error.diagnostic().span.line : 0;
    const bool isToBlame = line == 1 || (line == 2 && format == front::Format::Dot);
    if (format == front::Format::Textbook || title.empty() || !isToBlame) throw;
    notes = {
        {{1, 1, codePointCount(title)}, "this line is not code, so it was skipped as a title"}};
    try {
      return readAs(source, format, text.substr(title.size()), options, notes);
    } catch (const InputError&) {
      if (line == 1) throw;
    }
    throw;
  }
}

pipeline::Options withConventionsOf(const Source& source, pipeline::Options options) {
  if (const auto rubric = options.analysis.empty() ? std::nullopt : teach::rubricOf(source.text);
      rubric && options.conventions == analysis::Conventions())
    options.conventions = rubric->conventions;
  if (teach::topicOf(source.text) == &teach::kModulo) teach::kModulo.askFor(options);
  return options;
}

std::shared_ptr<const pipeline::Compilation> build(const Source& source,
                                                   pipeline::Options options) {
  options = withConventionsOf(source, std::move(options));
  Notes notes;
  const auto start = std::chrono::steady_clock::now();
  pipeline::Input input = read(source, options, notes);
  logPass("read", source.name, std::chrono::steady_clock::now() - start);

  // Scheduling is all that there is to see of assembly.
  if (options.record && std::holds_alternative<pipeline::AssemblyFile>(input))
    options.wantsSchedule = true;
  options.onPass = logPass;
  auto compilation =
      std::make_shared<pipeline::Compilation>(pipeline::compile(std::move(input), options));
  if (compilation->units.empty()) throw InputError({1, 1}, "there is no function in the file");
  compilation->notes.insert(compilation->notes.begin(), notes.begin(), notes.end());
  return compilation;
}

const pipeline::Unit& busiestUnit(const pipeline::Compilation& compilation) {
  return *std::ranges::max_element(compilation.units, {}, [](const pipeline::Unit& unit) {
    const IdVector<BlockId, std::int64_t> weights = flow::blockWeights(flow::Graph(unit.selected));
    std::int64_t work = 0;
    for (const BlockId block : weights.ids())
      work += weights[block] * std::ssize(unit.selected.blocks[block].code);
    return std::pair(!unit.helper, work);
  });
}

std::shared_ptr<Showing> prepared(Showing showing, const std::stop_token& stop,
                                  std::span<const scenes::Stage> stages, bool pictures) {
  const auto start = std::chrono::steady_clock::now();
  if (pictures) showing.layouter = graphviz::layOut;
  showing.prepare(stages, stop);
  if (pictures) logPass("lay out", showing.unit.name, std::chrono::steady_clock::now() - start);
  return std::make_shared<Showing>(std::move(showing));
}

std::shared_ptr<Showing> asideFor(scenes::Stage stage, const Source& source, const Showing& showing,
                                  const std::stop_token& stop) {
  pipeline::Options options = showing.compilation->options;
  options.stop = stop;
  options.choices.clear();
  options.analysis.clear();
  if (const analysis::Info* info = analysis::analysisNamed(stage->name);
      info != nullptr && info->isStudy()) {
    options.function = showing.unit.name;
    scenes::askFor(stage, options);
    return prepared({build(source, options), showing.unit.name}, stop,
                    std::array{&scenes::kOverviewStage, stage});
  }
  if (stage->group == scenes::StageInfo::Group::Analysing) {
    options = {.target = options.target,
               .level = 0,
               .reduce = options.reduce,
               .passes = options.passes,
               .analysis = std::string(stage->name),
               .conventions = options.conventions,
               .function = showing.unit.name,
               .record = true,
               .check = false,
               .stop = stop};
    return prepared({build(source, options), showing.unit.name}, stop,
                    std::array{&scenes::kOverviewStage, stage});
  }
  if (stage->group == scenes::StageInfo::Group::Scheduling) {
    options.scheduling.reset();
  } else {
    options.level.reset();
    options.passes.reset();
    options.reduce = true;
  }
  scenes::askFor(stage, options);
  return prepared({build(source, options), showing.unit.name}, stop);
}

}  // namespace spillway::workbench
