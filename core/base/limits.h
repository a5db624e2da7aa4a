// Past these sizes Spillway refuses its input. docs/reference/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace spillway::limits {

inline constexpr std::int64_t kFileBytes = std::int64_t{32} << 20;
inline constexpr int kNesting = 200;           // Parentheses, pointer types, JSON, DOT subgraphs.
inline constexpr int kOperands = 1'000;        // Of one call, print, phi or parallel copy.
inline constexpr int kInstructions = 500'000;  // In one file; likewise its labels.
inline constexpr int kFunctions = 30'000;      // Or graphs, in one file.
inline constexpr int kFiles = 200;             // Of one C program, with its headers.
inline constexpr int kTokens = 2'000'000;      // In one file, once any macros are expanded.
inline constexpr int kNameBytes = 1'000;       // In code.
inline constexpr int kPairs = 10'000;          // Declared in textbook code.
inline constexpr int kRegisters = 1'000;       // K.
inline constexpr int kNodes = 1'000'000;       // In one file of graphs.
inline constexpr int kEdges = 10'000'000;      // There, or in one function's graph.
inline constexpr std::int64_t kLiveEntries = 50'000'000;  // Values live into blocks, summed.

// In C.
inline constexpr int kMergedNames = 4'000'000;  // Variables followed into joins, in one function.
inline constexpr int kMembers = 1'000;          // Of one struct or union.
inline constexpr int kShownParts = 30'000;      // Nodes, variables and assignments, to be recorded.
inline constexpr int kActors = 100'000;         // Unless the program gives max_actors,
inline constexpr int kSuperSteps = 100'000;     // or max_steps.
inline constexpr std::int64_t kDataBytes = std::int64_t{256} << 20;  // All globals, or one frame.
inline constexpr int kPrintfWidth = 4'000;                           // Or its precision.

// What one stage of one function may record: its events and the entries of their lists.
inline constexpr std::int64_t kRecordedFacts = 20'000'000;

// While a program runs, in the interpreter or a simulator.
inline constexpr int kCallDepth = 1'000'000;
inline constexpr std::int64_t kRunMemoryBytes = std::int64_t{1} << 30;

}  // namespace spillway::limits
