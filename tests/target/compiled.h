// Takes source text through the pipeline and runs it.
#pragma once

#include <optional>
#include <string>

#include "core/front/bril.h"
#include "core/front/textbook.h"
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
