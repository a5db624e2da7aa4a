#include "app/gui/teach/practice_window.h"

#include "app/gui/teach/chip.h"
#include "core/teach/play/fresh.h"

namespace spillway::gui {
namespace {

using scenes::Practice;
constexpr int kLastProblem = 999'999;

}  // namespace

QString PracticeWindow::titleOf(teach::Topic topic) { return qt(scenes::exerciseOn(topic).name); }

PracticeWindow::PracticeWindow(Start start, QWidget* parent)
    : TeachWindow(tr("Practice"), parent),
      start_(std::move(start)),
      topic_(new QComboBox),
      source_(new QComboBox),
      number_(new QSpinBox),
      size_(new QSpinBox),
      predict_(new QCheckBox(tr("&Predict the algorithm"))),
      score_(new QLabel),
      side_(new Board("side")),
      main_(new Board("board")),
      question_(addSentence("question", 20, 1)),
      bar_(new AnswerBar) {
  auto* pictures = new QHBoxLayout;
  pictures->addWidget(side_, 2);
  pictures->addWidget(main_, 3);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(addControls());
  layout->addLayout(pictures, 1);
  layout->addWidget(&remarks());
  layout->addWidget(question_);
  layout->addWidget(bar_);
  addCommands();

  for (const Board* board : {side_, main_})
    connect(board, &Board::clicked, this, [this](figure::Subject subject) {
      if (asked_ != nullptr) bar_->say(qt(asked_->wordsFor(subject)));
    });
  connect(bar_, &AnswerBar::answered, this, [this](const QString& text) {
    if (asked_ == nullptr) return;
    makeMove([text](Practice& game, const std::stop_token& stop) {
      game.answer(text.toStdString(), stop);
    });
  });
  bar_->setFocus();
  deal();
}

QLayout* PracticeWindow::addControls() {
  auto* row = new QHBoxLayout;
  const auto add = [&](const char* name, const QString& text, QWidget* control) {
    control->setObjectName(name);
    if (!text.isEmpty()) {
      auto* label = new QLabel(text);
      label->setBuddy(control);
      row->addWidget(label);
    }
    row->addWidget(control);
  };
  for (const teach::Topic info : teach::kTopics) topic_->addItem(titleOf(info));
  topic_->setCurrentText(titleOf(start_.topic));
  source_->addItem(tr("a fresh problem"));
  if (start_.document) source_->addItem(tr("the document"));
  source_->setCurrentIndex(start_.document && start_.onDocument ? 1 : 0);
  number_->setRange(1, kLastProblem);
  number_->setValue(QRandomGenerator::global()->bounded(kLastProblem) + 1);
  fitSizeToTopic();
  add("topic", tr("&Topic"), topic_);
  add("source", tr("&on"), source_);
  add("number", tr("N&umber"), number_);
  add("size", tr("&Size"), size_);
  add("predict", {}, predict_);

  QToolButton* fresh = newChip(addCommand("fresh", tr("New"), {QKeySequence::New}, [this] {
    source_->setCurrentIndex(0);
    number_->setValue(number_->value() % kLastProblem + 1);
    bar_->setFocus();
  }));
  row->addWidget(fresh);
  row->addStretch();
  add("score", {}, score_);

  connect(topic_, &QComboBox::currentIndexChanged, this, &PracticeWindow::fitSizeToTopic);
  for (const QComboBox* box : {topic_, source_}) {
    connect(box, &QComboBox::currentIndexChanged, this, &PracticeWindow::deal);
    connect(box, &QComboBox::activated, bar_, qOverload<>(&QWidget::setFocus));
  }
  for (QSpinBox* box : {number_, size_}) {
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &PracticeWindow::deal);
  }
  connect(predict_, &QCheckBox::toggled, this, [this] {
    deal();
    bar_->setFocus();
  });
  return row;
}

void PracticeWindow::addCommands() {
  whileAsking_ = {
      addCommand("submit", tr("Answer"), {}, [this] { bar_->submit(); }),
      addCommand("hint", tr("Hint"), {Qt::Key_F1},
                 [this] { makeMove([](Practice& game, const std::stop_token&) { game.hint(); }); }),
      addCommand("giveUp", tr("Show Me"), {Qt::Key_F2}, [this] { makeMove(&Practice::giveUp); })};
  undo_ = addCommand("undo", tr("Undo"), {QKeySequence::Undo}, [this] {
    makeMove([](Practice& game, const std::stop_token&) { game.undo(); });
  });
  for (QAction* action : whileAsking_ + QList{undo_}) bar_->addButton(action);
}

void PracticeWindow::fitSizeToTopic() {
  const teach::Topic info = topic();
  const QSignalBlocker quiet(size_);
  size_->setRange(info->sizes.least, info->sizes.most);
  size_->setValue(info->sizes.usual);
}

void PracticeWindow::deal() {
  const bool onDocument = source_->currentIndex() == 1;
  number_->setEnabled(!onDocument);
  size_->setEnabled(!onDocument);
  predict_->setEnabled(scenes::hasChoices(scenes::stageOf(topic())));
  game_.reset();
  showing_.reset();
  showGame();
  work([this, onDocument, start = start_, topic = topic(), size = size_->value(),
        seed = number_->value(),
        mode = predict_->isChecked() ? Practice::Mode::Predict
                                     : Practice::Mode::Make](const std::stop_token& stop) {
    const Practice game(topic,
                        onDocument
                            ? play::ownProblem(topic, start.document->compilation->input,
                                               start.options, start.document->unit.name, stop)
                            : play::freshProblem(topic, size, seed, stop),
                        mode, stop);
    return [this, game,
            showing = showingOf(*game.run(), onDocument ? start.document : nullptr, stop)] {
      game_ = game;
      showing_ = showing;
      showGame();
    };
  });
}

void PracticeWindow::makeMove(const Move& move) {
  if (!game_ || isBusy()) return;
  work([this, move, before = *game_, earlier = showing_](const std::stop_token& stop) {
    Practice game = before;
    move(game, stop);
    return [this, game, showing = showingOf(*game.run(), earlier, stop)] {
      game_ = game;
      showing_ = showing;
      showGame();
    };
  });
}

void PracticeWindow::showGame() {
  const scenes::Question* question = game_ ? game_->question() : nullptr;
  const scenes::Prompt prompt = question != nullptr ? question->prompt() : scenes::Prompt();
  if (std::exchange(asked_, question) != question) bar_->setPrompt(prompt);
  for (QAction* action : std::as_const(whileAsking_)) action->setEnabled(question != nullptr);
  undo_->setEnabled(game_ && game_->answered() > 0);
  score_->setText(
      game_ ? tr("Score: %1 of %2").arg(game_->score().points()).arg(game_->score().possible())
            : QString());
  tell(game_ ? game_->remark() : scenes::Remark());
  question_->setText(qt(game_ && question == nullptr ? game_->summary() : prompt.question), {},
                     true);

  Board::Sight sight = game_ ? workbench::sightOf(*game_, showing_) : Board::Sight();
  const std::string_view beside = game_ ? sight.stage->exercise->views[1] : "";
  main_->display(sight, start_.animated);
  const bool hasSide =
      game_ && std::ranges::count(main_->scene()->views(), beside, &scenes::View::id) > 0;
  sight.view = beside;
  side_->display(hasSide ? sight : Board::Sight(), start_.animated);
  side_->setVisible(hasSide);
}

}  // namespace spillway::gui
