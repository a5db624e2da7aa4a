// One recorded unit, with all that its scenes are made from.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <typeindex>

#include "core/base/execution.h"
#include "core/pipeline/pipeline.h"
#include "views/figure/sketch.h"
#include "views/scenes/common/scene.h"

namespace spillway::scenes {

/// What stages have worked out ahead, one value of each type.
class Prepared {
 public:
  template <class Value>
  bool has() const {
    return values_.contains(typeid(Value));
  }
  /// An empty one if there is none, which is enough for a scene that is only asked for its steps.
  template <class Value>
  const Value& get() const {
    static const Value none{};
    return has<Value>() ? std::any_cast<const Value&>(values_.at(typeid(Value))) : none;
  }
  template <class Value>
  void set(Value value) {
    values_[typeid(Value)] = std::move(value);
  }

 private:
  std::map<std::type_index, std::any> values_;
};

/// The function or graph of this name; failing that an actor's `update`, `main`, or the first.
const pipeline::Unit& unitNamed(const pipeline::Compilation& compilation, const std::string& name);

/// Once it is prepared it never changes, so threads can share it.
struct Showing {
  Showing(std::shared_ptr<const pipeline::Compilation> compiled, const std::string& function)
      : compilation(std::move(compiled)), unit(unitNamed(*compilation, function)) {}
  /// Another unit of the same compilation.
  Showing(const Showing& other, const pipeline::Unit& wanted)
      : compilation(other.compilation),
        unit(wanted),
        arguments(other.arguments),
        input(other.input),
        runs(other.runs) {}

  /// Does the slow work for these stages, so that their scenes can be drawn. Without a `layouter`,
  /// only as much as their words need.
  void prepare(std::span<const Stage> stages, const std::stop_token& stop = {});
  /// It refers to the compilation and to what is prepared. Throws `InputError` if the stage is
  /// idle.
  std::unique_ptr<Scene> scene(Stage stage) const;
  /// Fills in the value's name if it is given by its register, and else its register.
  Selection completed(Selection selection) const;

  std::shared_ptr<const pipeline::Compilation> compilation;
  const pipeline::Unit& unit;
  std::optional<std::vector<std::string>> arguments;  // Of any run. By default the source's.
  StandardInput input;
  figure::Layouter layouter;
  Prepared layouts;  // Of this unit.
  Prepared runs;     // Of the whole program.
};

}  // namespace spillway::scenes
