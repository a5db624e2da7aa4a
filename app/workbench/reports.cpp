#include "app/workbench/reports.h"

#include <fmt/format.h>

#include "app/workbench/files.h"
#include "core/target/common/runtime.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::workbench {

Diagnostic diagnosticOf(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    return error.diagnostic();
  } catch (const UsageError& error) {
    return {{}, error.what()};
  } catch (const FileError& error) {
    return {{}, error.what()};
  } catch (const std::exception& error) {
    return {{}, std::string("Spillway itself is at fault: ") + error.what()};
  }
}

std::string inWords(const Diagnostic& diagnostic) {
  const SourceSpan& span = diagnostic.span;
  if (span.line == 0) return diagnostic.message;
  if (span.file != 0) return describe({}, diagnostic);
  return fmt::format("Line {}, column {}: {}", span.line, std::max(span.column, 1),
                     diagnostic.message);
}

std::string reportOn(const RunResult& result, const Notes& notes, Venue venue) {
  std::string text;
  for (const Diagnostic& note : notes) text += inWords(note) + "\n";
  if (const std::optional<Diagnostic>& fault = result.fault)
    text += fmt::format("Fault{}: {}",
                        fault->span.line > 0 ? fmt::format(" on line {}{}", fault->span.line,
                                                           target::runtime::whereIn(fault->span))
                                             : "",
                        fault->message);
  else
    text += result.exitStatus ? fmt::format("Finished, and returned {}.", *result.exitStatus)
                              : "Finished.";
  const auto count = [&](const char* what, std::int64_t number) {
    text += fmt::format("\n{:<13} {:>13}", what, fmt::group_digits(number));
  };
  if (venue != Venue::Machine) count("instructions", result.stats.instructions);
  if (venue != Venue::Simulator) return text;
  count("cycles", result.stats.cycles);
  count("moves", result.stats.moves);
  count("spill loads", result.stats.spillLoads);
  count("spill stores", result.stats.spillStores);
  return text;
}

std::string verdictOn(const teach::Marks& marks) {
  std::string verdict = scenes::headlineOf(marks);
  if (marks.distance) verdict += " " + scenes::distanceInWords(marks);
  for (const teach::Finding& note : marks.notes) verdict += " " + scenes::inWords(note);
  return verdict;
}

std::string inWords(const teach::Finding& finding) {
  return (finding.span.line > 0 ? fmt::format("Answer, line {}: ", finding.span.line) : "") +
         scenes::inWords(finding) + (finding.follows ? " (This costs no mark.)" : "");
}

std::string whyUnmarked(const Diagnostic& failure, bool isInAnswer) {
  return (isInAnswer ? "The answer cannot be read. " : "The problem cannot be marked. ") +
         inWords(failure);
}

}  // namespace spillway::workbench
