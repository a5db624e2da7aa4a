// Choices written down in words, such as "spill b" or "select a r2 in main round 2".
//
// Steps (simplify, coalesce, test, freeze, spill) are taken in the order written, each as soon as
// it is legal, and so are a shuffle's (move, break) and the scheduler's (issue). A `select` holds
// whenever its node is popped.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/trace.h"

namespace spillway {

class Script final : public Chooser {
 public:
  /// When a freeze or a spill is taken. Both are last resorts, so "spill b" first of all means
  /// "b, when something has to be spilled".
  enum class Timing { InPlaceOfTheAllocators, AsSoonAsLegal };

  /// Throws `UsageError` for a line that is not a choice.
  Script(std::span<const std::string> lines, Timing timing);

  void enter(const std::string& function, int round) override;
  bool wantsOptions(ChoiceKind preferred) const override;
  std::size_t pick(std::span<const Choice> options) override;

  bool steersAllocator() const;
  /// Says why the first choice that was not honoured was not, if there is one.
  std::optional<std::string> complaint() const;

 private:
  struct Entry {
    std::string text;
    ChoiceKind kind = ChoiceKind::Simplify;
    std::vector<std::string> names;
    std::string function;  // Empty: any.
    int round = 0;         // 0: any.
    bool taken = false;
  };

  static Entry parse(const std::string& line);
  bool appliesHere(const Entry& entry) const;
  /// The first entry not yet taken of those that are made in the same pass as `preferred`.
  std::optional<std::size_t> nextInOrder(ChoiceKind preferred) const;
  std::size_t pickRegister(std::span<const Choice> options);

  std::vector<Entry> entries_;
  Timing timing_;
  std::string function_;
  int round_ = 0;
};

}  // namespace spillway
