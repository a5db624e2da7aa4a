// A gen/kill problem as data. The classic four are written in the same way as a lecturer's own:
//
//   facts: variables
//   direction: backward
//   meet: union
//   boundary: live-out
//   gen: read
//   kill: written
//
// No rule sees the incoming value, so every such problem is monotone, and ends.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/flow/dataflow.h"

namespace spillway::analysis {

enum class FactKind { Variables, Definitions, Expressions };

struct SetTerm {
  // clang-format off
  enum class Form {
    Union, Difference, Intersection, None, All, Inputs, LiveOut, PseudoDefinitions, Loads,
    DefinitionsOf, ExpressionsUsing,
    Read, Written, ThisDefinition, Computed,  // These are about one statement.
  };
  // clang-format on
  Form form = Form::None;
  FactKind kind = FactKind::Variables;
  std::vector<SetTerm> operands;
};

enum class StatementKind { Any, Assignment, Copy, Load, Store, Call, Read, Print, Branch, Return };

struct Rules {
  struct Rule {
    bool kills = false;
    StatementKind at = StatementKind::Any;
    SetTerm set;
    std::string text;  // As it was typed.
  };
  std::string name;
  FactKind facts = FactKind::Variables;
  flow::Direction direction = flow::Direction::Forward;
  bool isMust = false;
  SetTerm boundary;
  std::vector<Rule> rules;  // All that apply to a statement add up.
};

/// A line's end or `;` ends an entry. Throws `InputError`.
Rules readRules(std::string_view text);

inline constexpr std::string_view kDefiniteAssignment = R"(name: Definite assignment
facts: variables        # or definitions, expressions
direction: forward
meet: intersection
boundary: inputs
gen: written
kill: none
)";

}  // namespace spillway::analysis
