// Takes source text through the pipeline and runs it.
#pragma once

#include <fmt/ranges.h>

#include <optional>
#include <string>

#include "core/front/readers.h"
#include "core/pipeline/pipeline.h"
#include "core/pipeline/run.h"
#include "tests/target/outcome.h"

namespace spillway::test {

inline ir::Program bril(const std::string& text) { return front::readBrilText(text); }

inline ir::Program textbook(const std::string& text) {
  Notes notes;
  return front::readTextbook(text, notes);
}

inline pipeline::Compilation compile(const ir::Program& program, std::optional<int> k = {},
                                     pipeline::TargetName target = pipeline::TargetName::Rv64) {
  return pipeline::compile(program, {.target = target, .k = k});
}

/// The pattern for each i below `count`, with {0} as i and {1} as i + 1, wrapping to 0.
inline std::string repeated(int count, std::string_view pattern,
                            std::string_view separator = "\n") {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += i == 0 ? "" : separator;
    text += fmt::format(fmt::runtime(pattern), i, (i + 1) % count);
  }
  return text;
}

inline std::string allocatable(const machine::Target& target, std::optional<int> k,
                               machine::RegClass cls) {
  const ir::Program program = bril("@main {}");
  const machine::Function function = target.select(program, program.functions[0], k, nullptr);
  std::vector<std::string> names;
  for (const machine::Reg reg : function.allocatable[cls]) names.push_back(function.regs[reg].name);
  return fmt::to_string(fmt::join(names, " "));
}

inline Outcome run(const pipeline::Compilation& compilation, pipeline::Engine engine,
                   const Arguments& arguments) {
  Notes notes;
  return capture([&](const RunContext& context) {
    return pipeline::run(compilation, engine, arguments, context, notes);
  });
}

inline Outcome interpret(const pipeline::Compilation& compilation,
                         const Arguments& arguments = {}) {
  return run(compilation, pipeline::Engine::Interpreter, arguments);
}

inline Outcome simulate(const pipeline::Compilation& compilation, const Arguments& arguments = {}) {
  return run(compilation, pipeline::Engine::Simulator, arguments);
}

}  // namespace spillway::test
