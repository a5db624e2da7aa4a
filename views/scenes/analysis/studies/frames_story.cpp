// A frame and its calls, in words, with a picture of the stack.
#include <fmt/format.h>

#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using pipeline::Frame;
using PartKind = machine::FramePart::Kind;

/// Some bytes of the stack, as they are at one step.
struct StackRow {
  int offset;
  int bytes;
  std::string contents;
  std::string reason;
  int colour = figure::kNoRegister;
  bool isLit = false;
};
struct Stack {
  int sp = 0;
  std::map<int, StackRow> rows;
};

class FrameTeller {
 public:
  FrameTeller(Worksheet& sheet, const Frame& frame)
      : sheet_(sheet), frame_(frame), sp_(frame.callPushes ? "rsp" : "sp") {}

  std::vector<Stack> tell() && {
    constexpr std::size_t kMostCalls = 40;
    enter();
    open();
    for (const Frame::Call& call :
         std::span(frame_.calls).first(std::min(frame_.calls.size(), kMostCalls)))
      tell(call);
    if (!frame_.resultRegister.empty())
      add("rewrite",
          fmt::format("The body leaves its result in {}, where the caller will look for it.",
                      frame_.resultRegister),
          5, "Return");
    now_.sp = frame_.bytes;
    std::erase_if(now_.rows, [&](const auto& row) { return row.first < frame_.bytes; });
    add("done",
        fmt::format(
            "The epilogue {}{}. The frame was {}, and is gone.",
            namesOf(PartKind::Saved).empty()
                ? ""
                : fmt::format("restores {}, ", listed(namesOf(PartKind::Saved))),
            frame_.bytes == 0 ? "only returns" : fmt::format("moves {} back, and returns", sp_),
            counted(frame_.bytes, "byte")),
        6, "Return")
        .step.numbers["bytes"] = frame_.bytes;
    return std::move(stacks_);
  }

 private:
  Beat& add(const char* kind, std::string text, int line, std::string phase = {}) {
    Beat& beat = sheet_.add(kind, std::move(text), std::move(phase));
    beat.line = line;
    stacks_.push_back(now_);
    for (auto& [offset, row] : now_.rows) row.isLit = false;
    return beat;
  }

  void put(StackRow row) {
    row.isLit = true;
    now_.rows.insert_or_assign(row.offset, std::move(row));
  }

  Strings namesOf(PartKind kind) const {
    Strings names;
    for (const Frame::Part& part : frame_.parts)
      if (part.kind == kind) names.push_back(teach::nameOf(frame_, part));
    return names;
  }

  /// Returns the offset of the lowest.
  std::optional<int> show(PartKind kind, const char* reason) {
    std::optional<int> lowest;
    for (const Frame::Part& part : frame_.parts) {
      if (part.kind != kind) continue;
      const std::string name = teach::nameOf(frame_, part);
      put({part.offset, part.bytes,
           kind == PartKind::Saved           ? "the caller's " + name
           : kind == PartKind::ReturnAddress ? "return address"
                                             : name,
           part.isLink ? "dynamic link" : reason, static_cast<int>(kind)});
      lowest = lowest.value_or(part.offset);
    }
    return lowest;
  }

  static Strings inRegisters(const std::vector<Frame::Passed>& values) {
    Strings chips;
    for (const Frame::Passed& value : values)
      if (!value.reg.empty())
        chips.push_back(fmt::format("{}: {}", value.reg, figure::shortened(value.value, 12)));
    return chips;
  }

  void enter() {
    now_.sp = frame_.bytes;
    show(PartKind::Incoming, "incoming argument");
    if (frame_.callPushes) show(PartKind::ReturnAddress, "pushed by the call");
    const Strings registers = inRegisters(frame_.parameters);
    add("start",
        fmt::format("{} is called, as on {}. {} in registers and {} on the stack, and the return "
                    "address {}.{}",
                    sheet_.code.function.name, frame_.abi,
                    registers.size() == 1 ? "1 argument is"
                                          : fmt::format("{} arguments are", registers.size()),
                    frame_.parameters.size() - registers.size(),
                    frame_.callPushes ? "has been pushed" : "is in ra",
                    frame_.isByRule ? fmt::format(" By rule, the first {} variables that outlive a "
                                                  "call have callee-saved registers.",
                                                  Frame::kSavedByRule)
                                    : ""),
        0, "Entry")
        .lists = {{"arrive", registers}};
  }

  void tellPart(PartKind kind, const char* reason, const std::string& sentence) {
    const std::optional<int> lowest = show(kind, reason);
    if (!lowest) return;
    const Strings names = namesOf(kind);
    Beat& beat = add("change", fmt::format(fmt::runtime(sentence), listed(names), *lowest), 1);
    beat.step.nodes = names;
    beat.ask = Ask{
        fmt::format("At what offset from {} is {}?", sp_, names[0]), teach::asItems(*lowest),
        "Upwards: outgoing arguments, slots, storage, padding, the saved registers and the return "
        "address.",
        fmt::format("A word has {} bytes, and the frame has {}.", frame_.wordBytes, frame_.bytes),
        "offset"};
  }

  void open() {
    now_.sp = 0;
    add("sweep",
        frame_.bytes == 0
            ? "It calls nothing and keeps all in registers that it may overwrite, so it needs no "
              "frame."
            : fmt::format(
                  "The prologue lowers {} by {}, once, for all that the function will need. That "
                  "is known only after allocation. The offsets count from there.",
                  sp_, frame_.bytes),
        1, "Prologue");
    tellPart(PartKind::Outgoing, "outgoing argument",
             "At the bottom is room for the arguments that find no register: the most that any "
             "call needs, with the first lowest.");
    tellPart(PartKind::Spill, "spill slot",
             "From {1} up are the slots, for what has no register: {0}.");
    tellPart(PartKind::Storage, "has an address",
             "From {1} up is what must be in memory because it has an address: {0}.");
    tellPart(
        PartKind::Saved, "callee-saved",
        "The function writes {0}, which its caller may be using. So the prologue saves what it "
        "finds there, from {1} up.");
    if (!frame_.callPushes)
      tellPart(PartKind::ReturnAddress, "saved from ra",
               "A call overwrites ra, so the prologue saves that at the top, at {1}.");
    int padding = 0;
    for (int end = 0; const Frame::Part& part : frame_.parts) {
      if (const int gap = std::min(part.offset, frame_.bytes) - end; gap > 0)
        put({end, gap, "", "padding"}), padding += gap;
      end = std::max(end, part.offset + part.bytes);
    }
    if (padding > 0)
      add("pad",
          fmt::format("{} unused, so that {} stays a multiple of 16{}.",
                      padding == 1 ? "1 byte is" : fmt::format("{} bytes are", padding), sp_,
                      frame_.callPushes ? ", counting the return address" : ""),
          1);
  }

  void tell(const Frame::Call& call) {
    const std::string callee = figure::shortened(call.callee, 30);
    const std::string phase = fmt::format("Call, line {}", call.line);
    Strings kept;
    Strings stored;
    for (const auto& [name, reg] : call.survivors)
      reg.empty() ? stored.push_back(name)
                  : kept.push_back(fmt::format("{}: {}", reg, figure::shortened(name, 12)));
    for (auto& [offset, row] : now_.rows)
      row.isLit = row.reason == "spill slot" && std::ranges::count(stored, row.contents) > 0;
    Beat& saving = add(
        "visit",
        call.survivors.empty()
            ? fmt::format(
                  "Nothing is live across the call of {}, so the caller has nothing to keep safe.",
                  callee)
            : fmt::format(
                  "{} may overwrite every caller-saved register. Of what is live across it, {}"
                  "{}.",
                  callee,
                  kept.size() == 1
                      ? "1 value is in a callee-saved register"
                      : fmt::format("{} values are in callee-saved registers", kept.size()),
                  stored.empty() ? ""
                                 : fmt::format(", and the caller has stored {}", listed(stored))),
        2, phase);
    saving.step.line = call.line;
    saving.lists = {{"safe in", kept}};
    if (frame_.isByRule) {
      const auto nameOf = [&](ir::VarId var) { return sheet_.code.nameOf(var); };
      saving.ask = Ask{fmt::format("Which variables are live across the call of {}? Leave out "
                                   "those that have an address.",
                                   callee),
                       mapped(call.survivors, [](const auto& each) { return each.first; }),
                       "Those that are read after it, and set before.",
                       "An argument need not be, nor is the result.",
                       "",
                       {},
                       {},
                       mapped(sheet_.code.variables, nameOf)};
    }

    const Strings registers = inRegisters(call.arguments);
    const int onStack = static_cast<int>(call.arguments.size() - registers.size());
    const bool pushes = sheet_.report.conventions.pushesArguments;
    const Stack before = now_;
    if (pushes) now_.sp = -(onStack * frame_.wordBytes + 15) / 16 * 16;
    for (const Frame::Passed& argument : call.arguments)
      if (argument.reg.empty())
        put({now_.sp + argument.offset, frame_.wordBytes, argument.value, "outgoing argument",
             static_cast<int>(PartKind::Outgoing)});
    Beat& passing = add(
        "insert",
        fmt::format("The caller places {} in registers, by one parallel copy{}. Then it calls {}.",
                    counted(std::ssize(registers), "argument"),
                    onStack == 0 ? ""
                                 : fmt::format(", and {} {} at {}", pushes ? "pushes" : "stores",
                                               onStack, sp_),
                    callee),
        3);
    passing.step.line = call.line;
    passing.lists = {{"safe in", kept}, {"passed", registers}};

    now_ = before;
    Strings afterwards;
    if (call.result) afterwards = inRegisters({*call.result});
    for (const Frame::Passed& argument : call.arguments)
      if (!argument.reg.empty() && (!call.result || argument.reg != call.result->reg))
        afterwards.push_back(argument.reg + ": ?");
    Beat& back =
        add("visit",
            fmt::format("{} returns{}. The callee-saved registers are as they were, and the other "
                        "caller-saved ones may hold anything.",
                        callee, call.result ? " its result in " + call.result->reg : ""),
            4);
    back.step.line = call.line;
    back.lists = {{"safe in", kept}, {"now", afterwards}};
  }

  Worksheet& sheet_;
  const Frame& frame_;
  const char* sp_;
  Stack now_;
  std::vector<Stack> stacks_;
};

/// Every word has its place from the first step, so only the pointer moves.
Figure drawStack(const Frame& frame, const std::vector<Stack>& stacks, int step, bool lowEndOnTop) {
  constexpr double kRow = 30;
  constexpr double kFont = 15;
  constexpr double kLeft = 112;
  constexpr double kRight = 312;
  std::set<int> edges = {frame.bytes};
  for (const Stack& stack : stacks) {
    edges.insert(stack.sp);
    for (const auto& [offset, row] : stack.rows) edges.insert({offset, offset + row.bytes});
  }
  const std::vector<int> levels(edges.begin(), edges.end());
  const auto heightOf = [&](int offset) {
    return (lowEndOnTop ? kRow : -kRow) *
           static_cast<double>(std::ranges::lower_bound(levels, offset) - levels.begin());
  };
  const auto [top, bottom] = std::minmax({heightOf(levels.front()), heightOf(levels.back())});
  const Stack& now = stacks[step];
  Figure picture{.bounds = {0, top - 40, 510, bottom + 40}, .maxScale = 1.4};
  figure::Grid grid{{"offset", "owner", "contents", "reason"}};
  for (const auto& [offset, row] : now.rows) {
    const auto [upper, lower] = std::minmax({heightOf(offset), heightOf(offset + row.bytes)});
    const Box box{kLeft, upper + 1, kRight, lower - 1};
    const std::string contents = figure::shortened(
        row.bytes > frame.wordBytes && !row.contents.empty()
            ? fmt::format("{}: {} bytes", figure::shortened(row.contents, 9), row.bytes)
            : row.contents,
        20);
    picture.shapes.push_back({.key = figure::keyOf('w', offset),
                              .box = box,
                              .square = true,
                              .label = contents,
                              .fontSize = kFont,
                              .ink = row.isLit ? Ink::Accent : Ink::Muted,
                              .reg = row.colour,
                              .lineWidth = row.isLit ? 3.0 : 1.0,
                              .hatched = row.contents.empty()});
    picture.texts.push_back({{kLeft - 8, box.centre().y},
                             std::to_string(offset),
                             kFont,
                             Ink::Muted,
                             figure::Text::Align::Right});
    picture.texts.push_back(
        {{kRight + 12, box.centre().y}, row.reason, kFont, row.isLit ? Ink::Accent : Ink::Text});
    if (row.isLit) picture.focus = box;
    grid.rows.push_back({std::to_string(offset), offset >= frame.bytes ? "caller" : "callee",
                         row.contents, row.reason});
  }
  const double sp = heightOf(now.sp);
  picture.links.push_back({.key = figure::keyOf('p', 0),
                           .curve = figure::Curve::between({42, sp}, {kLeft - 2, sp}),
                           .ink = Ink::Accent,
                           .width = 2.5,
                           .arrow = true});
  picture.texts.push_back({.at = {6, sp},
                           .text = frame.callPushes ? "rsp" : "sp",
                           .size = kFont,
                           .ink = Ink::Accent,
                           .bold = true,
                           .key = figure::keyOf('p', 1)});
  picture.links.push_back({.curve = figure::Curve::between({kLeft, heightOf(frame.bytes)},
                                                           {500, heightOf(frame.bytes)}),
                           .width = 1,
                           .dashed = true});
  picture.texts.push_back(
      {{kLeft, lowEndOnTop ? bottom + 20 : top - 20}, "the caller's frame", kFont, Ink::Muted});
  picture.texts.push_back({{kLeft, lowEndOnTop ? top - 20 : bottom + 20},
                           lowEndOnTop ? "↑ the stack grows" : "↓ the stack grows",
                           kFont,
                           Ink::Muted});
  picture.tables = {std::move(grid)};
  return picture;
}

}  // namespace

void tell(Worksheet& sheet, const Frame& frame) {
  sheet.views = {{"stack", "Stack"}};
  sheet.outlines = {{"the arguments arrive", "the prologue moves sp, and saves",
                     "a call: keep what is live safe", "  place the arguments, and call",
                     "  take the result", "place the function's own result",
                     "the epilogue restores, and returns"}};
  sheet.pictures["stack"] = [&, stacks = FrameTeller(sheet, frame).tell()](const Moment& moment,
                                                                           const DrawOptions&) {
    return drawStack(frame, stacks, moment.step, moment.sheet.report.conventions.lowEndOnTop);
  };
}

}  // namespace spillway::scenes::worked
