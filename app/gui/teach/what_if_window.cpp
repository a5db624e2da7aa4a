#include "app/gui/teach/what_if_window.h"

#include "core/pipeline/counted_run.h"
#include "views/scenes/common/input_words.h"
#include "views/scenes/teach/bill_figure.h"

namespace spillway::gui {
namespace {

using scenes::Stage;

constexpr int kToTheEnd = 1'000'000'000;
constexpr int kWordsRole = Qt::UserRole;

/// None if nothing is typed.
std::optional<std::vector<std::string>> argumentsIn(const QString& text) {
  std::vector<std::string> words = wordsIn(text);
  return words.empty() ? std::nullopt : std::optional(words);
}

bool takesArguments(const pipeline::Compilation& compilation) {
  const ir::Program* program = compilation.program();
  const ir::Function* main = program != nullptr ? program->find("main") : nullptr;
  return main != nullptr ? !main->parameters.empty() : !compilation.entry.empty();
}

}  // namespace

WhatIfWindow::WhatIfWindow(Start start, QWidget* parent)
    : TeachWindow(tr("What If"), parent),
      start_(std::move(start)),
      heading_(new QLabel),
      offers_(named<QListWidget>("offers")),
      arguments_(named<QLineEdit>("whatIfArguments")),
      bills_(named<widgets::Canvas>("bills")),
      bar_(new AnswerBar) {
  setWindowModality(Qt::WindowModal);
  addWidgets();
  addCommands();
  bar_->setFocus();

  tell({tr("Listing the choices…").toStdString()});
  work([this, options = start_.options,
        showing = start_.sight.showing](const std::stop_token& stop) {
    return [this, run = workbench::surveyOf(*showing, options, stop)] { begin(run); };
  });
}

void WhatIfWindow::addWidgets() {
  auto* pictures = new QHBoxLayout;
  for (const auto& [side, name] : {std::pair(&left_, "original"), {&right_, "fork"}}) {
    *side = {new QWidget, new QLabel, new Board(name), addSentence(name, 15, 3)};
    side->title->setTextFormat(Qt::PlainText);
    side->title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(side->pane);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(side->title);
    column->addWidget(side->board, 1);
    column->addWidget(side->sentence);
    pictures->addWidget(side->pane, 1);
  }
  connect(left_.board, &Board::clicked, this, [this](figure::Subject subject) {
    if (!here_) return;
    if (fork_) return showChoice({tr("Back at the choice.").toStdString()});
    bar_->say(qt(here_->wordsFor(subject)));
  });
  right_.pane->hide();
  bills_->setFocusPolicy(Qt::NoFocus);
  bills_->hide();

  offers_->setAccessibleName(tr("The legal steps"));
  offers_->setFocusPolicy(Qt::NoFocus);
  offers_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  offers_->setAlternatingRowColors(true);
  connect(offers_, &QListWidget::itemClicked, this,
          [this](const QListWidgetItem* item) { consider(item->data(kWordsRole).toString()); });
  connect(bar_, &AnswerBar::answered, this, [this](const QString& text) {
    if (here_)
      consider(text.isEmpty() ? offers_->currentItem()->data(kWordsRole).toString() : text);
  });

  auto* layout = new QGridLayout(this);
  layout->addWidget(heading_, 0, 0);
  auto* column = new QVBoxLayout;
  column->addWidget(offers_, 1);
  column->addWidget(makeInputs());
  layout->addLayout(column, 1, 0, 2, 1);
  layout->addLayout(pictures, 0, 1, 2, 1);
  layout->addWidget(bills_, 2, 1);
  layout->addWidget(&remarks(), 3, 0, 1, 2);
  layout->addWidget(bar_, 4, 0, 1, 2);
  layout->setRowStretch(1, 1);
  layout->setColumnStretch(1, 1);
}

QWidget* WhatIfWindow::makeInputs() {
  const pipeline::Compilation& compilation = *start_.sight.showing->compilation;
  arguments_->setText(start_.arguments);
  arguments_->setPlaceholderText(compilation.isAssembly()
                                     ? tr("a0 a1 …")
                                     : qt(scenes::patternOf(pipeline::inputsOf(compilation, {}))));
  arguments_->setToolTip(tr("The program's arguments. Enter runs both versions with them."));
  connect(arguments_, &QLineEdit::editingFinished, this, [this] {
    if (arguments_->text() == start_.arguments) return;
    start_.arguments = arguments_->text();
    emit argumentsChosen(start_.arguments);
    if (forking_) take(*forking_);
  });
  connect(arguments_, &QLineEdit::returnPressed, bar_, qOverload<>(&QWidget::setFocus));

  auto* label = new QLabel(tr("&Inputs"));
  label->setBuddy(arguments_);
  auto* pane = new QWidget;
  auto* layout = new QVBoxLayout(pane);
  layout->setContentsMargins({});
  layout->addWidget(label);
  layout->addWidget(arguments_);
  if (!takesArguments(compilation)) pane->hide();
  return pane;
}

void WhatIfWindow::addCommands() {
  for (const auto& [name, key, distance] :
       {std::tuple("up", Qt::Key_Up, -1), {"down", Qt::Key_Down, 1}})
    addCommand(name, {}, {key}, [this, by = distance] {
      if (!here_) return;
      offers_->setCurrentRow(std::clamp(offers_->currentRow() + by, 0, offers_->count() - 1));
      bar_->setPrompt(here_->prompt());
    });
  addCommand("first", {}, {Qt::Key_Home}, [this] { move(-kToTheEnd); });
  addCommand("last", {}, {Qt::Key_End}, [this] { move(kToTheEnd); });
  bar_->addButton(
      addCommand("back", tr("Back"), {Qt::Key_Left, Qt::Key_PageUp}, [this] { move(-1); }));
  bar_->addButton(
      addCommand("next", tr("On"), {Qt::Key_Right, Qt::Key_PageDown}, [this] { move(1); }));
  adopt_ = addCommand(
      "adopt", tr("Adopt"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] {
        emit adopted(fork_->run->options.choices, start_.sight.stage, right_.board->step());
        close();
      });
  adopt_->setEnabled(false);
  bar_->addButton(adopt_);
  bar_->addButton(addCommand("return", tr("Return"), {Qt::Key_Escape}, [this] { close(); }));
}

void WhatIfWindow::resizeEvent(QResizeEvent* event) {
  TeachWindow::resizeEvent(event);
  offers_->setFixedWidth(qRound(230 * zoom()));
  arguments_->setFixedWidth(offers_->width());
  bills_->setFixedHeight(qRound(124 * zoom()));
}

void WhatIfWindow::begin(play::SharedRun run) {
  original_ = std::move(run);
  choices_ = std::make_unique<workbench::Choices>(*original_, start_.sight);
  start_.sight = choices_->sight;
  choices_->turns.empty() ? tell({workbench::kNoChoices}) : goToChoice(choices_->nearest);
}

void WhatIfWindow::goToChoice(int index) {
  choice_ = std::clamp(index, 0, static_cast<int>(choices_->turns.size()) - 1);
  here_ = scenes::ChoicePoint::at(original_, start_.sight.stage, choices_->turns[choice_]);
  heading_->setText(
      tr("Choice %1 of %2: what is legal").arg(choice_ + 1).arg(choices_->turns.size()));
  offers_->clear();
  for (const scenes::ChoicePoint::Offer& offer : here_->offers()) {
    const QString remarks = qt(workbench::remarksOn(*here_, offer));
    const QString words = qt(offer.words);
    auto* item =
        new QListWidgetItem(remarks.isEmpty() ? words : words + "\n    " + remarks, offers_);
    item->setData(kWordsRole, words);
    if (offer.option == here_->taken() || offers_->count() == 1) offers_->setCurrentItem(item);
  }
  bar_->setPrompt(here_->prompt());
  showChoice({workbench::kTakeAStep});
}

void WhatIfWindow::showChoice(const scenes::Remark& remark) {
  cancelWork();
  fork_.reset();
  forking_.reset();
  adopt_->setEnabled(false);
  right_.pane->hide();
  bills_->hide();
  left_.board->display(choices_->before(*here_, remark), start_.animated);
  left_.title->setText(tr("Before step %1").arg(here_->turn().step + 1));
  left_.sentence->setText(qt(here_->prompt().question), {}, true);
  tell(remark);
}

void WhatIfWindow::consider(const QString& text) {
  work([this, here = here_, text](const std::stop_token&) {
    const scenes::Reply reply = workbench::whyNot(*here, text.toStdString());
    return [this, reply] {
      reply.verdict == scenes::Reply::Verdict::Legal ? take(reply.option) : showChoice(reply.why);
    };
  });
}

void WhatIfWindow::take(std::size_t option) {
  const std::vector<scenes::ChoicePoint::Offer> offers = here_->offers();
  const auto offer = std::ranges::find(offers, option, &scenes::ChoicePoint::Offer::option);
  if (offer != offers.end()) offers_->setCurrentRow(static_cast<int>(offer - offers.begin()));
  showChoice({tr("Compiling, checking and running the fork…").toStdString()});
  bar_->setPrompt(here_->prompt());
  forking_ = option;
  if (arguments_->text() != start_.arguments)
    emit argumentsChosen(start_.arguments = arguments_->text());
  if (std::exchange(billedArguments_, start_.arguments) != start_.arguments) originalBill_.reset();
  work([this, option, arguments = argumentsIn(start_.arguments),
        words = offers_->currentItem()->data(kWordsRole).toString(), original = original_,
        known = originalBill_, turn = here_->turn(),
        sight = start_.sight](const std::stop_token& stop) {
    const play::SharedRun run = play::fork(*original, turn.decision, option, stop);
    return [this, fork = Fork{run, showingOf(*run, sight.showing, stop), words},
            step = scenes::stepOf(*run, sight.stage, turn.decision),
            before = known ? *known : play::billOfRunning(*original, arguments, stop),
            after = play::billOfRunning(*run, arguments, stop)] {
      originalBill_ = before;
      fork_ = fork;
      adopt_->setEnabled(true);
      right_.pane->show();
      bills_->show();
      bills_->moveTo(scenes::drawBills(before, after), 0);
      tell({scenes::verdictOn(*fork.run, before, after)});
      showFork(step);
    };
  });
}

void WhatIfWindow::showFork(int step) {
  Board::Sight sight = start_.sight;
  sight.step = step;
  left_.board->display(sight, start_.animated);
  sight.showing = fork_->showing;
  right_.board->display(sight, start_.animated);
  step_ = std::max(left_.board->step(), right_.board->step());
  for (const auto& [side, title] :
       {std::pair(left_, tr("The original.")), {right_, tr("What if we %1?").arg(fork_->words)}}) {
    side.title->setText(tr("%1  Step %2 of %3")
                            .arg(title, QString::number(side.board->step() + 1),
                                 QString::number(side.board->scene()->stepCount())));
    side.sentence->setText(qt(side.board->description().text));
  }
}

// Going back past the fork's first step drops the fork.
void WhatIfWindow::move(int distance) {
  if (!here_) return;
  if (!fork_) return goToChoice(choice_ + distance);
  step_ + distance < here_->turn().step ? goToChoice(choice_) : showFork(step_ + distance);
}

}  // namespace spillway::gui
