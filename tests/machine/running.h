// Takes source text to a machine that is about to run it.
#pragma once

#include <QTest>

#include "app/workbench/build.h"
#include "core/pipeline/run.h"
#include "tests/support/files.h"

namespace spillway::test {

using Compiled = std::shared_ptr<const pipeline::Compilation>;

/// The name's extension tells the language.
inline Compiled compiled(const std::string& name, const std::string& text,
                         const pipeline::Options& options = {}) {
  return workbench::build({name, text}, options);
}

inline Compiled compiledSample(const std::string& name, const pipeline::Options& options = {}) {
  return compiled(name, contentsOf(sourcePath("samples/" + name)), options);
}

inline std::unique_ptr<sim::Machine> started(const Compiled& compilation,
                                             const std::vector<std::string>& arguments = {}) {
  Notes notes;
  return pipeline::startSimulator(*compilation, arguments, {}, notes);
}

/// A row for each target, in the column `target`.
inline void addTargetRows() {
  QTest::addColumn<pipeline::TargetName>("target");
  for (const pipeline::TargetInfo& target : pipeline::targets())
    QTest::newRow(std::string(target.name).c_str()) << target.id;
}

}  // namespace spillway::test
