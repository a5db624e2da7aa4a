#include "core/base/machine_model.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base/diagnostic.h"
#include "core/base/lines.h"
#include "core/base/text.h"

namespace spillway {
namespace {

constexpr std::array<MachinePreset, 5> kPresets = {{
    {"textbook",
     "# The machine of the books' exercises.\n"
     "width 1\n"
     "overwrite issue   # A register is free once its reader has issued.\n"
     "load  3\n"
     "store 3\n"
     "mul   2\n"
     "fmul  2\n"},
    {"five-stage",
     "# A single-issue RISC-V pipeline with forwarding.\n"
     "width 1\n"
     "overwrite issue\n"
     "load  2\n"
     "mul   3\n"
     "div   12\n"
     "fadd  4\n"
     "fmul  4\n"
     "fdiv  16\n"},
    {"dual-issue",
     "# An in-order RISC-V that issues two at once.\n"
     "width 2\n"
     "overwrite issue\n"
     "unit alu    2\n"
     "unit memory 1\n"
     "unit maths  1\n"
     "alu    1  alu\n"
     "branch 1  alu\n"
     "load   3  memory\n"
     "store  1  memory\n"
     "mul    3  maths\n"
     "div    12 maths\n"
     "fadd   4  maths\n"
     "fmul   4  maths\n"
     "fdiv   16 maths\n"},
    {"textbook-finish",
     "# The textbook's machine, as some books have it.\n"
     "width 1\n"
     "overwrite finish  # A register is free once its reader has finished.\n"
     "load  3\n"
     "store 3\n"
     "mul   2\n"
     "fmul  2\n"},
    {"three-units",
     "# One unit of each kind, for exercises on modulo scheduling.\n"
     "width 3\n"
     "overwrite issue\n"
     "unit alu    1\n"
     "unit memory 1\n"
     "unit maths  1\n"
     "alu    1  alu\n"
     "branch 1  alu\n"
     "load   3  memory\n"
     "store  1  memory\n"
     "mul    2  maths\n"
     "div    8  maths\n"
     "fadd   2  maths\n"
     "fmul   2  maths\n"
     "fdiv   8  maths\n"},
}};

MachineModel::Timing* timingNamed(MachineModel& model, std::string_view name) {
  const auto found = std::ranges::find(kWorkNames, lowerCase(name));
  return found == kWorkNames.end() ? nullptr : &model.timings[found - kWorkNames.begin()];
}

class ModelReader {
 public:
  MachineModel read(std::string_view text) && {
    for (number_ = 1; !text.empty(); ++number_) {
      line_ = takeLine(text);
      words_ =
          splitWords(line_.substr(0, std::min(line_.find('#'), line_.find("//"))), " \t\r=:,;");
      if (!words_.empty()) readLine();
    }
    if (seen_.empty()) throw InputError({1, 1}, "the machine model is empty");
    return std::move(model_);
  }

 private:
  void readLine() {
    const std::string key = lowerCase(words_[0]);
    if (key != "unit" && !seen_.insert(key).second) fail(0, fmt::format("{} is given twice", key));
    std::size_t length = 2;
    if (key == "width") {
      model_.width = number(1, "the issue width", MachineModel::kMostUnits);
    } else if (key == "overwrite") {
      const std::string when = lowerCase(word(1, "issue or finish"));
      if (when != "issue" && when != "finish") fail(1, "expected issue or finish");
      model_.waitsForReaders = when == "finish";
    } else if (key == "unit") {
      const std::string name = lowerCase(word(1, "the unit's name"));
      if (!seen_.insert("unit " + name).second)
        fail(1, fmt::format("the unit {} is given twice", name));
      if (model_.units.size() == MachineModel::kMostUnits)
        fail(1,
             fmt::format("a machine may have at most {} kinds of unit", MachineModel::kMostUnits));
      model_.units.push_back(
          {name, number(2, "the number of such units", MachineModel::kMostUnits)});
      length = 3;
    } else if (MachineModel::Timing* timing = timingNamed(model_, key)) {
      timing->latency = number(1, "the latency", MachineModel::kLongestLatency);
      if (words_.size() > 2) timing->unit = unit(2);
      length = 3;
    } else {
      fail(0, fmt::format(
                  "expected width, overwrite, unit or a kind of instruction ({}), but found '{}'",
                  fmt::join(kWorkNames, ", "), words_[0]));
    }
    if (words_.size() > length) fail(length, "expected the end of the line");
  }

  std::string_view word(std::size_t index, std::string_view what) const {
    if (index >= words_.size()) fail(index - 1, fmt::format("{} must follow this", what));
    return words_[index];
  }

  int number(std::size_t index, std::string_view what, int most) const {
    const std::int64_t value = parseInteger(word(index, what)).value_or(0);
    if (value < 1 || value > most)
      fail(index, fmt::format("{} must be a number from 1 to {}", what, most));
    return static_cast<int>(value);
  }

  int unit(std::size_t index) const {
    const auto found =
        std::ranges::find(model_.units, lowerCase(words_[index]), &MachineModel::Unit::name);
    if (found == model_.units.end())
      fail(index,
           fmt::format("there is no unit {0}: a line 'unit {0} 1' must come first", words_[index]));
    return static_cast<int>(found - model_.units.begin());
  }

  [[noreturn]] void fail(std::size_t index, const std::string& message) const {
    const std::string_view before = line_.substr(0, words_[index].data() - line_.data());
    throw InputError({number_, codePointCount(before) + 1, codePointCount(words_[index])}, message);
  }

  MachineModel model_;
  std::set<std::string> seen_;
  int number_ = 0;
  std::string_view line_;
  std::vector<std::string_view> words_;
};

}  // namespace

MachineModel readMachineModel(std::string_view text) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 10;
  if (text.size() > kMostBytes)
    throw InputError({}, fmt::format("a machine model may have at most {} KiB", kMostBytes >> 10));
  return ModelReader().read(text);
}

std::string textOf(const MachineModel& model) {
  std::string text = fmt::format(
      "# Instructions that can issue in one cycle.\nwidth {}\n\n"
      "# A register may be overwritten once its readers: issue, or finish.\noverwrite {}\n\n"
      "# unit NAME COUNT\n",
      model.width, model.waitsForReaders ? "finish" : "issue");
  for (const auto& [name, count] : model.units) text += fmt::format("unit {} {}\n", name, count);
  text += "\n# KIND LATENCY [UNIT]\n";
  for (std::size_t work = 0; work < kWorkNames.size(); ++work) {
    const auto [latency, unit] = model.timings[work];
    text += fmt::format("{:<6} {}{}\n", kWorkNames[work], latency,
                        unit < 0 ? "" : " " + model.units[unit].name);
  }
  return text;
}

void setLatencies(MachineModel& model, std::string_view text) {
  for (const std::string_view item : splitWords(text, ", ")) {
    const std::vector<std::string_view> words = splitWords(item, "=");
    MachineModel::Timing* timing = words.size() == 2 ? timingNamed(model, words[0]) : nullptr;
    const std::int64_t cycles = timing != nullptr ? parseInteger(words[1]).value_or(0) : 0;
    if (cycles < 1 || cycles > MachineModel::kLongestLatency)
      throw UsageError(
          fmt::format("a latency is KIND=N, with N from 1 to {} and KIND one of {}; {} is not",
                      MachineModel::kLongestLatency, fmt::join(kWorkNames, ", "), item));
    timing->latency = static_cast<int>(cycles);
  }
}

std::span<const MachinePreset> machinePresets() { return kPresets; }

const MachineModel& textbookMachine() {
  static const MachineModel model = readMachineModel(kPresets[0].text);
  return model;
}

}  // namespace spillway
