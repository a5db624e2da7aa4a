#include "core/teach/generator.h"

#include <fmt/ranges.h>

#include <limits>

#include "core/teach/drafts.h"

namespace spillway::teach {
namespace {

std::string spell(const std::vector<Wanted>& events) {
  std::vector<std::string> words;
  words.reserve(events.size());
  for (const auto& [event, count] : events)
    words.push_back(count ? fmt::format("{}={}", event, *count) : event);
  return fmt::to_string(fmt::join(words, ", "));
}

pipeline::Compilation solve(Problem& problem, const Rubric& rubric) {
  // With registers to spare, code is allocated in one round; no appraisal looks beyond that.
  constexpr int kPlenty = 24;
  pipeline::Options options =
      optionsFor(problem.topic, {.conventions = rubric.conventions, .check = false});
  if (!problem.topic->isAboutRegisters) options.k = kPlenty;
  for (const TopicInfo::Event& event : problem.topic->events)
    problem.events[std::string(event.name)] = 0;
  return pipeline::compile(problem.input, options);
}

Request completed(Request request) {
  const TopicInfo& info = *request.topic;
  requireFits(request.rubric, request.topic);
  if (request.size == 0) request.size = info.sizes.usual;
  if (request.size < info.sizes.least || request.size > info.sizes.most)
    throw UsageError(fmt::format("a problem on {} has from {} to {} {}s", info.name,
                                 info.sizes.least, info.sizes.most, info.sizes.unit));
  const std::vector<std::string_view> names = mapped(info.events, &TopicInfo::Event::name);
  for (const Wanted& wanted : request.events) {
    if (std::ranges::count(names, wanted.event) == 0)
      throw UsageError(fmt::format("{} has no event \"{}\"; it has {}", info.name, wanted.event,
                                   fmt::join(names, ", ")));
    if (std::ranges::count(request.events, wanted.event, &Wanted::event) > 1)
      throw UsageError(fmt::format("the event {} is given twice", wanted.event));
  }
  if (request.events.empty()) request.events = info.usualEvents;
  std::ranges::stable_sort(request.events, {}, &Wanted::event);
  if (const char* reason = info.whyImpossible != nullptr ? info.whyImpossible(request) : nullptr)
    throw UsageError(fmt::format("no problem with {} has {}: {}",
                                 counted(request.size, info.sizes.unit), spell(request.events),
                                 reason));
  return request;
}

}  // namespace

std::vector<Wanted> readWanted(std::string_view text) {
  constexpr int kMostOfOneEvent = 100;
  std::vector<Wanted> events;
  for (const std::string_view word : splitWords(text, " \t,;=:")) {
    const std::optional<std::int64_t> count = parseInteger(word);
    if (!count) {
      events.push_back({lowerCase(word)});
    } else if (events.empty() || events.back().count || *count < 0 || *count > kMostOfOneEvent) {
      throw UsageError(
          fmt::format("\"{}\" should look like \"george=1,freeze\", with counts up to {}", text,
                      kMostOfOneEvent));
    } else {
      events.back().count = static_cast<int>(*count);
    }
  }
  return events;
}

class Generator::Search {
 public:
  Search(Request request, std::stop_token stop)
      : leeway_(request.events.empty() ? request.topic->leeway : 0),
        request_(completed(std::move(request))),
        stop_(std::move(stop)),
        random_(request_.seed) {}

  Problem next() {
    Found found = made_ == 0 ? typical() : search();
    if (made_++ == 0) setPattern(found.problem);
    seen_.insert(std::move(found.likeness));
    // Not the seed, from which a student could make the key.
    found.problem.text += trailerOf(request_.topic, request_.rubric);
    return std::move(found.problem);
  }

 private:
  struct Found {
    Problem problem;
    Likeness likeness;
  };

  /// Of a few problems, the one most like the others. After an unusual one, the rest would be hard
  /// to find.
  Found typical() {
    constexpr int kSample = 5;
    std::vector<Found> sample = {search()};
    for (int i = 1; i < kSample; ++i)
      if (std::optional<Found> found = tryWalk()) sample.push_back(std::move(*found));
    return std::ranges::min(sample, {}, [&](const Found& one) {
      int sum = 0;
      for (const Found& other : sample) {
        sum += std::abs(one.problem.work - other.problem.work);
        for (const auto& [event, count] : one.problem.events)
          sum += std::abs(count - other.problem.events.at(event));
      }
      return sum;
    });
  }

  Found search() {
    // A graph is solved several times faster than code is.
    const int walks = request_.topic == &kAllocation ? 60 : 20;
    for (int walk = 0; walk < walks; ++walk)
      if (std::optional<Found> found = tryWalk()) return std::move(*found);

    const TopicInfo& info = *request_.topic;
    const std::string kind = counted(request_.size, info.sizes.unit) +
                             (request_.events.empty() ? "" : " and " + spell(request_.events));
    if (made_ == 0)
      throw UsageError(fmt::format(
          "no problem with {} was found: ask for fewer events, or for another size", kind));
    throw UsageError(fmt::format(
        "only {} with {} could be found that are alike in difficulty and not isomorphic: ask for a "
        "larger size",
        counted(made_, "problem"), kind));
  }

  std::optional<Found> tryWalk() {
    constexpr int kStepsOfAWalk = 120;
    Tape best = {shape_ ? *shape_ : static_cast<std::uint32_t>(random_.next())};
    int least = std::numeric_limits<int>::max();
    for (int step = 0; step < kStepsOfAWalk; ++step) {
      throwIfStopped(stop_);
      Tape tape = best;
      for (int changes = step == 0 ? 0 : random_.between(1, 4); changes > 0; --changes) {
        const int place = random_.between(1, static_cast<int>(tape.size()) - 1);
        tape[place] = static_cast<std::uint32_t>(random_.next());
      }
      Dice dice(tape, random_);
      Problem problem = request_.topic->draft(request_, dice);
      const pipeline::Compilation solved = solve(problem, request_.rubric);
      Appraisal appraisal{problem, request_, solved.units[0]};
      request_.topic->appraise(appraisal);
      const int distance = appraisal.flaws + distanceOf(problem);
      if (distance == 0 && !seen_.contains(appraisal.likeness)) {
        shape_ = tape[0];
        return Found{std::move(problem), std::move(appraisal.likeness)};
      }
      // One that has been made already counts as a near miss, so that the walk can leave it.
      if (std::max(distance, 1) > least) continue;
      least = std::max(distance, 1);
      best = std::move(tape);
    }
    return std::nullopt;
  }

  int distanceOf(const Problem& problem) const {
    int distance = 0;
    for (const auto& [event, count] : request_.events) {
      const int has = problem.events.at(event);
      distance += count ? std::abs(has - *count) : has == 0;
    }
    for (const auto& [event, count] : pattern_)
      distance += std::max(0, std::abs(problem.events.at(event) - count) - leeway_);
    const int slack = std::max(1, work_ / 10);
    return distance + (made_ == 0 ? 0 : std::max(0, std::abs(problem.work - work_) - slack));
  }

  void setPattern(const Problem& first) {
    work_ = first.work;
    // What makes an allocation hard is evened out, whether it was asked for or not.
    for (const char* event : {"freeze", "spill", "actual-spill"})
      if (first.events.contains(event)) pattern_[event] = first.events.at(event);
    for (const Wanted& wanted : request_.events)
      pattern_[wanted.event] = first.events.at(wanted.event);
  }

  int leeway_;  // Of the pattern's counts, where nobody has asked for them and they vary most.
  Request request_;
  std::stop_token stop_;
  Random random_;
  LikenessSet seen_;
  int made_ = 0;
  // What the later variants share with the first.
  std::optional<std::uint32_t> shape_;
  EventCounts pattern_;
  int work_ = 0;
};

Generator::Generator(Request request, std::stop_token stop)
    : search_(std::make_unique<Search>(std::move(request), std::move(stop))) {}
Generator::~Generator() = default;

Problem Generator::next() { return search_->next(); }

}  // namespace spillway::teach
