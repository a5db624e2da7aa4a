#include "core/sim/processor.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace spillway::sim {
namespace {

constexpr std::uint64_t kStackBytes = limits::kRunMemoryBytes;

// How the run-time library exits.
constexpr int kUsageStatus = 2;

/// Reads the library's "line 7: cause".
Diagnostic parseFault(std::string_view message) {
  constexpr std::string_view kPrefix = "line ";
  const std::size_t colon = message.find(": ");
  if (!message.starts_with(kPrefix) || colon == std::string_view::npos)
    return {{}, std::string(message)};
  const auto line = parseInteger(message.substr(kPrefix.size(), colon - kPrefix.size()));
  return {{.line = static_cast<int>(line.value_or(0))}, std::string(message.substr(colon + 2))};
}

}  // namespace

Processor::Processor(Image image, Memory memory, std::span<const std::string> arguments,
                     const RunContext& context, Address stackTop, bool listsAreRecords)
    : Machine(context, std::move(memory)),
      stackTop_(stackTop),
      argc_(arguments.size() + 1),
      libc_(
          {.listsAreRecords = listsAreRecords, .errorNumber = memory_.map(sizeof(std::int32_t))}) {
  load(std::exchange(image.sites, {}), image.entry);
  image_ = std::make_shared<const Image>(std::move(image));

  argv_ = Libc::mapCommandLine(arguments, memory_);
  if (stackTop_ != 0) return;
  stackBottom_ = memory_.map(kStackBytes);
  stackTop_ = stackBottom_ + kStackBytes;
}

std::vector<Activation> Processor::activations(int most) const {
  std::vector<Activation> found;
  int at = line() == 0 ? kHalted : pc();
  const std::span<const CallStack::Call> calls = calls_.calls();
  for (auto call = calls.rbegin(); call != calls.rend() && std::ssize(found) < most; ++call) {
    if (at != kHalted && siteOf(at).own) found.push_back({siteOf(at).line, call->base});
    if (line() != 0) at = call->site;
  }
  return found;
}

std::int64_t Processor::depth() const {
  return line() == 0 ? 0 : std::ranges::count(calls_.calls(), true, &CallStack::Call::own);
}

void Processor::weigh(Scale& scale) const {
  Machine::weigh(scale);
  calls_.weigh(scale);
}

int Processor::indexOf(Address address) const {
  const std::uint64_t index = (address - kCodeBase) / kInstructionBytes;
  if (index >= image_->remarks.size() || address % kInstructionBytes != 0)
    throw Fault("jump to an address that holds no instruction");
  return static_cast<int>(index);
}

Libc::Result Processor::callLibc(int function, const NextArgument& next) {
  const Libc::Result result = libc_.call(function, next, memory_, console_);
  if (!calls_.calls().empty() && siteOf(calls_.calls().back().site).own)
    libc_.reportLastMessage(console_);
  return result;
}

void Processor::breach(int pc, std::string_view what) const {
  throw InternalError(fmt::format("line {}: {}", siteOf(pc).sourceLine, what));
}

Diagnostic Processor::explain(const Fault& fault) const {
  const bool overflowed =
      stackPointer() < stackBottom_ && stackBottom_ - stackPointer() < kStackBytes;
  return Machine::explain(overflowed ? Fault("stack overflow") : fault);
}

void Processor::finish() {
  if (!fault_) fault_ = libraryFault();
  if (!fault_) exitStatus_ = libc_.exitStatus();
  libc_.reportLastMessage(console_);
}

int Processor::ownPc() const {
  if (pc() != kHalted && siteOf(pc()).own) return pc();
  const std::span<const CallStack::Call> calls = calls_.calls();
  const auto own = std::find_if(calls.rbegin(), calls.rend(),
                                [&](const CallStack::Call& call) { return siteOf(call.site).own; });
  return own == calls.rend() ? kHalted : own->site;
}

/// What it means if the run-time library, rather than the program, called `exit`.
std::optional<Diagnostic> Processor::libraryFault() {
  const int status = libc_.exitStatus().value_or(0);
  const std::span<const CallStack::Call> calls = calls_.calls();
  if (calls.size() < 2 || siteOf(calls.back().site).own ||
      (status != kUsageStatus && status != kFaultStatus))
    return std::nullopt;
  std::string message = libc_.takeLastMessage();
  if (message.empty()) return std::nullopt;  // On rv32, `exit` is itself part of the library.
  if (message.ends_with('\n')) message.pop_back();
  if (status == kUsageStatus) throw UsageError(message);
  return parseFault(message);
}

}  // namespace spillway::sim
