#include "app/gui/run_pane.h"

#include <fmt/ranges.h>

#include "core/pipeline/run.h"
#include "core/target/common/runtime.h"
#include "views/paint/theme.h"
#include "views/scenes/machine/machine_scene.h"

namespace spillway::gui {
namespace {

using workbench::Venue;

constexpr std::size_t kMostBytesPerPoll = 64 << 10;
constexpr int kMostLines = 10'000;
constexpr int kMostCharacters = 1 << 18;  // Of output whose lines are very long.
constexpr int kLongestTimeLimit = 999;

}  // namespace

/// Output on its way from the running thread. A program that prints without end must not fill the
/// memory or the event queue, so only the latest is kept.
class RunPane::Outbox {
 public:
  void add(std::string_view text) {
    const std::lock_guard lock(mutex_);
    text_ += text;
    if (text_.size() <= 2 * kMostBytesPerPoll) return;
    const std::size_t cut = text_.size() - kMostBytesPerPoll;
    const std::size_t lineEnd = text_.find('\n', cut);
    text_.replace(0, lineEnd == std::string::npos ? cut : lineEnd, "…");
  }
  std::string take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(text_, {});
  }

 private:
  std::mutex mutex_;
  std::string text_;
};

RunPane::RunPane(QWidget* parent)
    : QWidget(parent),
      arguments_(named<QLineEdit>("arguments")),
      venue_(named<QComboBox>("venue")),
      button_(named<QPushButton>("run", tr("Run"))),
      machineButton_(named<QPushButton>("runOnMachine")),
      timeLimit_(named<QSpinBox>("timeLimit")),
      output_(named<QPlainTextEdit>("output")),
      status_(named<QLabel>("runStatus")) {
  arguments_->setPlaceholderText(tr("The program's arguments"));
  venue_->addItems({tr("in the interpreter"), tr("on the simulator")});
  venue_->setCurrentIndex(static_cast<int>(Venue::Simulator));
  timeLimit_->setAccessibleName(tr("Time limit on the machine"));
  timeLimit_->setPrefix(tr("for at most "));
  timeLimit_->setSuffix(tr(" s"));
  timeLimit_->setRange(1, kLongestTimeLimit);
  timeLimit_->setValue(static_cast<int>(workbench::kDefaultTimeLimit.count()));
  output_->setReadOnly(true);
  output_->setMaximumBlockCount(kMostLines);
  output_->setPlaceholderText(tr("What the program prints appears here."));
  status_->setWordWrap(true);
  status_->setTextFormat(Qt::PlainText);
  status_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(6, 6, 6, 6);
  layout->addWidget(arguments_, 0, 0, 1, 2);
  layout->addWidget(input_, 1, 0, 1, 2);
  layout->addWidget(button_, 2, 0);
  layout->addWidget(venue_, 2, 1);
  layout->addWidget(machineButton_, 3, 0);
  layout->addWidget(timeLimit_, 3, 1);
  layout->addWidget(output_, 4, 0, 1, 2);
  layout->addWidget(status_, 5, 0, 1, 2);
  offerMachine();

  connect(button_, &QPushButton::clicked, this, &RunPane::runOrStop);
  for (const QLineEdit* field : {arguments_, static_cast<QLineEdit*>(input_)})
    connect(field, &QLineEdit::returnPressed, this, [this] { start(chosenVenue()); });
  connect(machineButton_, &QPushButton::clicked, this, [this] { start(Venue::Machine); });
  connect(&poll_, &QTimer::timeout, this, &RunPane::showOutput);
  connect(&worker_, &Worker::busyChanged, this, [this](bool busy) {
    button_->setText(busy ? tr("Stop") : tr("Run"));
    if (busy) return poll_.start(100);
    poll_.stop();
    showOutput();
  });
}

void RunPane::setCompilation(std::shared_ptr<const pipeline::Compilation> compilation) {
  if (compilation == compilation_) return;
  worker_.cancel();
  compilation_ = std::move(compilation);
  output_->clear();
  input_->setVisible(compilation_ &&
                     (compilation_->isAssembly() || pipeline::readsInput(*compilation_)));
  button_->setEnabled(compilation_ && compilation_->hasCode());
  offerMachine();
  status_->setText(compilation_ && !compilation_->hasCode() ? tr("A bare graph has no code to run.")
                                                            : QString());
  if (!arguments_->isModified())
    arguments_->setText(
        compilation_ ? qt(fmt::to_string(fmt::join(scenes::usualArguments(*compilation_), " ")))
                     : QString());
}

void RunPane::offerMachine() {
  const std::string refusal = compilation_ ? workbench::whyNotOnMachine(*compilation_) : "";
  const bool offered = compilation_ && refusal.empty();
  const bool emulated = offered && !workbench::toolchainFor(compilation_->target).emulator.empty();
  machineButton_->setText(emulated ? tr("Run under qemu") : tr("Run natively"));
  machineButton_->setToolTip(offered ? tr("Assemble and link with gcc, and run the result")
                                     : qt(refusal));
  machineButton_->setEnabled(offered);
  timeLimit_->setEnabled(offered);
}

Venue RunPane::chosenVenue() const { return static_cast<Venue>(venue_->currentIndex()); }

void RunPane::runOrStop() {
  if (!isRunning()) return start(chosenVenue());
  worker_.cancel();
  status_->setText(tr("Stopped."));
}

void RunPane::setZoom(double zoom) {
  output_->setFont(paint::monoFont(14 * zoom));
  status_->setFont(paint::monoFont(13 * zoom));
}

void RunPane::start(Venue venue) {
  if (!button_->isEnabled() || !compilation_) return;
  outbox_ = std::make_shared<Outbox>();
  output_->clear();
  status_->setText(tr("Running…"));

  worker_.start(
      [this, compilation = compilation_, venue, arguments = wordsIn(arguments_->text()),
       input = input_->input(), timeLimit = workbench::Seconds(timeLimit_->value()),
       outbox = outbox_](const std::stop_token& stop) {
        const auto print = [&](std::string_view text) { outbox->add(text); };
        Notes notes;
        const RunResult result = workbench::execute(
            *compilation, venue, arguments,
            {.output = print, .report = print, .stop = stop, .input = input}, notes, timeLimit);
        return [this, result, notes, venue] { showResult(result, notes, venue); };
      },
      [this](const Diagnostic& failure) { status_->setText(inWords(failure)); });
}

void RunPane::showOutput() {
  const std::string text = outbox_->take();
  if (text.empty()) return;
  if (output_->document()->lastBlock().length() > kMostCharacters) output_->setPlainText("…");
  output_->moveCursor(QTextCursor::End);
  output_->insertPlainText(qt(text));
  output_->ensureCursorVisible();
}

void RunPane::showResult(const RunResult& result, const Notes& notes, Venue venue) {
  status_->setText(qt(workbench::reportOn(result, notes, venue)));
  if (result.fault && result.fault->span.file == 0) emit faulted(result.fault->span.line);
}

}  // namespace spillway::gui
