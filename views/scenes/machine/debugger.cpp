#include "views/scenes/machine/debugger.h"

#include "core/pipeline/run.h"

namespace spillway::scenes::running {
namespace {

constexpr int kIssuesShown = 10;

std::unique_ptr<sim::Machine> start(const pipeline::Compilation& compilation,
                                    std::span<const std::string> arguments,
                                    const std::stop_token& abandon, const StandardInput& input) {
  Notes notes;
  return pipeline::startSimulator(compilation, arguments, {.stop = abandon, .input = input}, notes);
}

}  // namespace

Debugger::Debugger(const std::shared_ptr<const pipeline::Compilation>& compilation,
                   std::span<const std::string> arguments, const std::stop_token& abandon,
                   const StandardInput& input)
    : run_(start(*compilation, arguments, abandon, input)),
      program_(std::make_shared<const Program>(compilation, run_.machine(), abandon)) {}

std::shared_ptr<const Moment> Debugger::look(const std::stop_token& stop) {
  return lookAt(run_.machine().steps(), stop);
}

void Debugger::advance() {
  const Program::Line* line = program_->lineNumbered(run_.machine().line());
  const Cycle stalls = run_.machine().clock().stalls();
  run_.seek(run_.machine().steps() + 1);
  const sim::Clock& clock = run_.machine().clock();
  issues_[run_.machine().steps()] = {line, clock.lastIssue(), clock.lastLatency(),
                                     clock.stalls() - stalls};
}

// A step is told by comparing the machine with itself one step earlier.
std::shared_ptr<const Moment> Debugger::lookAt(std::int64_t step, const std::stop_token& stop) {
  const auto machine = [&]() -> const sim::Machine& { return run_.machine(); };
  std::erase_if(issues_,
                [&](const auto& issue) { return std::abs(issue.first - step) > 4 * kIssuesShown; });
  const auto seekUntimedBefore = [&](std::int64_t last) {
    std::int64_t first = std::max<std::int64_t>(1, last - kIssuesShown + 1);
    while (first < last && issues_.contains(first)) ++first;
    run_.seek(first - 1, stop);
    while (machine().steps() < last - 1 && !machine().ended() && !stop.stop_requested()) advance();
  };
  seekUntimedBefore(step);
  if (machine().ended() && !stop.stop_requested()) seekUntimedBefore(machine().steps());
  if (stop.stop_requested()) return nullptr;

  std::optional<State> before;
  const std::int64_t written = machine().console().bytesWritten();
  if (step > 0 && !machine().ended()) {
    before.emplace(*program_, machine());
    advance();
  }
  const Program::Line* ran = before ? before->next : nullptr;
  const auto moment = std::make_shared<Moment>(
      Moment{program_, machine().copy(), State(*program_, machine(), ran), ran, std::move(before)});

  const std::string& tail = machine().console().tail();
  const std::size_t printed = machine().console().bytesWritten() - written;
  moment->printed = tail.substr(tail.size() - std::min(printed, tail.size()));
  const auto accesses = [](const State& state) {
    const RunStats& stats = state.result.stats;
    return stats.loads + stats.stores - stats.spillLoads - stats.spillStores;
  };
  if (moment->before && accesses(moment->state) > accesses(*moment->before))
    moment->access = machine().lastAccess();
  moment->executions = machine().executions();
  moment->wordsOfM = machine().wordsOfM(Moment::kMostWordsOfM);
  moment->furthest = run_.furthest();
  moment->seenEnd = run_.seenEnd();
  for (const auto& [at, issue] : issues_)
    if (at > moment->step() - kIssuesShown && at <= moment->step() && issue.line != nullptr)
      moment->issues.push_back(issue);
  return moment;
}

}  // namespace spillway::scenes::running
