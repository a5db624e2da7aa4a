#include "core/pipeline/studies.h"

#include <fmt/format.h>

#include "core/opt/reshape/passes.h"
#include "core/opt/ssa/into_ssa.h"
#include "core/opt/tidy.h"
#include "core/select/read_tiles.h"

namespace spillway::pipeline {
namespace {

using analysis::Family;

const machine::Target& targetOf(const Compilation& compilation) {
  return infoOf(compilation.target).target(compilation.passes.dialect);
}

machine::Function selected(const Compilation& compilation, const ir::Function& function,
                           const select::Request* request = nullptr) {
  return targetOf(compilation)
      .select(*compilation.program(), function, compilation.options.k, request);
}

OrderStudy studyOrder(const ir::Function& function, const Unit& unit,
                      const analysis::Conventions& conventions) {
  if (unit.k < 2) throw InputError({}, "an operator needs two registers, so K must be at least 2");
  select::Forest forest(function, select::plainRules());
  const select::Evaluation::Machine machine{unit.k, conventions.readsMemory,
                                            conventions.hasImmediates};
  select::Evaluation evaluation(function, forest, machine);
  return {std::move(forest), machine, std::move(evaluation)};
}

TileStudy studyTiles(const Compilation& compilation, const ir::Function& function) {
  const analysis::Conventions& conventions = compilation.options.conventions;
  TileStudy study{compilation.target != TargetName::Textbook && conventions.tiles.empty()};
  study.strategy = strategyFor(compilation.options, function.name);
  std::shared_ptr<const select::Table> table;
  if (!study.isTargets) {
    const select::Table read =
        select::readTiles(conventions.tiles.empty() ? select::usualTiles() : conventions.tiles);
    table = std::make_shared<const select::Table>(conventions.commutes ? read.commuted() : read);
    study.strategy.loadsVariables = conventions.loadsVariables;
  }
  for (const select::Method method : {select::Method::Munch, select::Method::Optimum}) {
    select::Request request{study.strategy,
                            method == select::Method::Munch ? &study.munch : &study.optimum};
    // A user's choice is held against the other method's own.
    if (std::exchange(request.strategy.method, method) != method) request.strategy.chosen.clear();
    if (study.isTargets) {
      selected(compilation, function, &request);
      continue;
    }
    const auto own = std::make_shared<select::Selection>(function, select::plainRules(), table,
                                                         request.strategy, true);
    own->code = select::emitCode(function, own->forest, *table, own->tiling);
    *request.record = own;
  }
  return study;
}

WebStudy studyWebs(const Compilation& compilation, const analysis::Report& report) {
  const std::vector<std::string> fixed = fixedNamesIn(compilation);
  analysis::Webs webs(report.code.function, fixed, report.isRecorded);
  analysis::Splitting::Rules rules = splittingRules(compilation, fixed);
  rules.records = report.isRecorded;
  analysis::Splitting splitting(webs.renamed, rules);
  WebStudy study{std::move(webs), std::move(splitting)};
  if (report.info->family != Family::Renaming) return study;
  for (const bool isRenamed : {false, true}) {
    machine::Function code =
        selected(compilation, isRenamed ? study.webs.renamed : report.code.function);
    schedule::Record record;
    schedule::scheduleFunction(
        code, {compilation.passes.machine, false, compilation.target != TargetName::Textbook}, {},
        &record);
    for (const schedule::RegionRecord& region : record.regions) {
      study.cycles[0] += isRenamed ? 0 : totalLength(region.written);
      study.cycles[isRenamed ? 2 : 1] += totalLength(region.scheduled);
    }
  }
  return study;
}

LocalStudy studyLocal(const Compilation& compilation, const Unit& unit) {
  LocalStudy study{unit.selected, compilation.passes.allocation};
  study.topDown = study.runWith(regalloc::Settings::Allocator::TopDown);
  study.bottomUp = study.runWith(regalloc::Settings::Allocator::BottomUp);
  return study;
}

ChordalStudy studyChordal(const Unit& unit) {
  ChordalStudy study;
  for (const regalloc::Round& round : unit.history.rounds)
    if (round.cls == machine::RegClass::Int) study.round = round;
  if (study.round.settings.allocator != regalloc::Settings::Allocator::Chordal)
    throw InputError({}, "it needs the allocator chordal");
  return study;
}

}  // namespace

LocalStudy::Run LocalStudy::runWith(regalloc::Settings::Allocator method,
                                    const decltype(regalloc::LocalJob::evict)& evict) const {
  Run run{given};
  regalloc::Settings own = settings;
  own.allocator = method;
  NamePool names;
  for (const machine::RegInfo& reg : given.regs) names.reserve(reg.name);
  const auto house = [&](machine::Reg reg) {
    return run.code.addSymbol(fmt::format("M[@{}]", run.code.regs[reg].name));
  };
  regalloc::allocateLocally(run.code, {own, flow::analyzeLiveness(given), house, evict}, names,
                            Trace(&run.recording));
  return run;
}

analysis::Report study(const Compilation& compilation, const Unit& unit, const ir::Function& plain,
                       const std::stop_token& stop) {
  const Options& options = compilation.options;
  const analysis::Info* info = analysis::analysisNamed(options.analysis);
  const auto made =
      std::make_shared<Study>(Study{info->family == Family::Tiles ? unit.lowered : plain});
  const bool isTextbook = compilation.program()->convention == ir::Convention::Textbook;
  analysis::Report report{info,
                          options.conventions,
                          {made->function, {}, {isTextbook, info->family == Family::Frames}}};
  report.isRecorded = canBeShown(report.code);
  switch (info->family) {
    case Family::Ordering:
      made->found = studyOrder(made->function, unit, options.conventions);
      break;
    case Family::Tiles: made->found = studyTiles(compilation, made->function); break;
    case Family::Modulo:
      made->found = ModuloStudy{compilation.passes.machine, options.conventions.branchTakesSlot,
                                pipelineLoops(plain, compilation, true, stop)};
      break;
    case Family::Local: made->found = studyLocal(compilation, unit); break;
    case Family::Chordal: made->found = studyChordal(unit); break;
    case Family::Frames: made->found = frameOf(compilation, unit, report.code); break;
    default: made->found = studyWebs(compilation, report);
  }
  report.findings = made;
  return report;
}

void askForAnalysis(std::string_view name, Options& options) {
  options.analysis = name;
  if (name == "chordal" && options.allocation["allocator"] != name)
    options.allocation = {{"allocator", "chordal"}};
}

std::map<int, int> readChosenTiles(std::string_view text, std::string_view function) {
  std::map<int, int> chosen;
  for (const std::string_view item : splitWords(text, " \t,;")) {
    const std::size_t start = item.rfind(':') + 1;
    const std::vector<std::string_view> numbers = splitWords(item.substr(start), "=");
    const auto numberAt = [&](std::size_t i) {
      return numbers.size() == 2 ? parseInteger(numbers[i]).value_or(0) : 0;
    };
    if (std::min(numberAt(0), numberAt(1)) < 1 || std::max(numberAt(0), numberAt(1)) > INT32_MAX)
      throw UsageError(fmt::format(
          "the choice of tile \"{}\" should look like 3=6, for node 3 and tile 6", item));
    if (start == 0 || item.substr(0, start - 1) == function)
      chosen[static_cast<int>(numberAt(0))] = static_cast<int>(numberAt(1));
  }
  return chosen;
}

select::Strategy strategyFor(const Options& options, std::string_view function) {
  return {options.conventions.munches ? select::Method::Munch : select::Method::Optimum,
          readChosenTiles(options.chosenTiles, function), false, options.conventions.hasUnitCosts};
}

std::vector<std::string> fixedNamesIn(const Compilation& compilation) {
  if (compilation.target != TargetName::Textbook) return {};
  const ir::MachineDeclaration& machine = compilation.program()->machine;
  std::vector<std::string> names = machine.registers;
  names.insert(names.end(), machine.memoryRegisters.begin(), machine.memoryRegisters.end());
  for (const std::string& pair : machine.pairs)
    names.insert(names.end(), {pair + ".even", pair + ".odd"});
  return names;
}

analysis::Splitting::Rules splittingRules(const Compilation& compilation,
                                          std::span<const std::string> fixed) {
  ir::Function empty;
  empty.blocks.add({.code = {{.op = ir::Op::Return}}});
  const machine::Function machine = selected(compilation, empty);
  analysis::Splitting::Rules rules{{}, fixed, compilation.options.conventions.splitsByCopies};
  for (const machine::RegClass cls : machine::kRegClasses)
    rules.k[cls] = static_cast<int>(machine.allocatable[cls].size());
  return rules;
}

schedule::SoftwarePipelining pipelineLoops(ir::Function function, const Compilation& compilation,
                                           bool records, const std::stop_token& stop) {
  std::set<std::string> labels;
  for (const ir::Block& block : function.blocks) labels.insert(block.label);
  opt::Ssa ssa{std::move(function)};
  opt::shapeBlocks(ssa.function);
  const opt::Settings settings{.stop = stop};
  opt::Reshaper reshaper(ssa, settings, nullptr);
  opt::rotateLoops(reshaper);
  reshaper.finish();
  opt::removeIdleLabels(ssa.function, labels);
  const analysis::Conventions& conventions = compilation.options.conventions;
  return {std::move(ssa.function),
          {compilation.passes.machine, conventions.branchTakesSlot, conventions.countsLastCycle,
           conventions.unrollsByMultiple, records, stop}};
}

}  // namespace spillway::pipeline
