#include "app/gui/main_window.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QScrollBar>

#include "app/gui/dialogs.h"
#include "app/workbench/files.h"
#include "app/workbench/summary.h"
#include "views/scenes/legend.h"

namespace spillway::gui {
namespace {

constexpr QSize kProjector(1280, 720);
constexpr int kTypingPause = 300;  // Milliseconds.

}  // namespace

Opening Opening::of(const workbench::Sample& sample) {
  return {{std::string(sample.file), sample.text()}, {}, sample.options, sample.stage};
}

MainWindow::MainWindow(QString settingsPath)
    : settingsPath_(std::move(settingsPath)), preferences_(Preferences::load(settingsPath_)) {
  setAcceptDrops(true);
  addPanes();
  connectPanes();
  resize(
      kProjector.expandedTo(screen()->availableSize() * 0.85).boundedTo(screen()->availableSize()));
  resetLayout();
  restoreGeometry(preferences_.geometry);
  spaceShared_ = restoreState(preferences_.docks);
  stepper_.setAnimated(preferences_.animated);
  setTheme(preferences_.theme);
  applyZoom();
  centre_->setFocus();
}

// The panes refer to the stepper, so they must go before it does.
MainWindow::~MainWindow() {
  compiler_.disconnect();
  source_->editor().document()->disconnect(this);
  qDeleteAll(findChildren<QDockWidget*>());
  delete centre_;
}

void MainWindow::addPanes() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  QMenu* edit = menuBar()->addMenu(tr("&Edit"));
  QMenu* view = menuBar()->addMenu(tr("&View"));
  QMenu* step = menuBar()->addMenu(tr("&Step"));
  gallery_ = menuBar()->addMenu(tr("Sa&mples"));
  QMenu* help = menuBar()->addMenu(tr("&Help"));

  addToolBar(options_ = new OptionBar(stepper_, *menuBar()));
  menuBar()->insertMenu(gallery_->menuAction(), &options_->passes());
  setCentralWidget(centre_ = new StageView(stepper_));
  auto* bottom = new QToolBar(tr("Steps"));
  bottom->setObjectName("steps");
  bottom->setMovable(false);
  bottom->toggleViewAction()->setVisible(false);
  bottom->addWidget(stepBar_ = new StepBar(stepper_, *step));
  stepBar_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  addToolBar(Qt::BottomToolBarArea, bottom);

  assembly_ = new QPlainTextEdit;
  assembly_->setObjectName("assembly");
  assembly_->setReadOnly(true);
  assembly_->setLineWrapMode(QPlainTextEdit::NoWrap);
  assembly_->setFrameShape(QFrame::NoFrame);
  legend_ = new widgets::Canvas;
  docks_ = {addDock("source", tr("Source"), source_ = new SourcePane),
            addDock("code", tr("Code"), new ScenePane(stepper_, std::string(scenes::kCodeView))),
            addDock("state", tr("State"), new ScenePane(stepper_, std::string(scenes::kStateView))),
            addDock("run", tr("Run"), run_ = new RunPane),
            addDock("result", tr("Result"), assembly_),
            addDock("legend", tr("Legend"), legend_)};
  // These are tabs of one group, and a title would only say again what the tab says.
  for (QDockWidget* dock : {docks_.state, docks_.run, docks_.assembly, docks_.legend})
    dock->setTitleBarWidget(new QWidget);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  setDockOptions(AllowTabbedDocks | AllowNestedDocks);

  fillFileMenu(*file);
  fillEditMenu(*edit);
  fillViewMenu(*view);
  fillGallery();
  step->addSeparator();
  step->addAction(tr("&Run or Stop the Program"), Qt::CTRL | Qt::Key_R, this, [this] {
    docks_.run->show();
    docks_.run->raise();
    run_->runOrStop();
  });
  help->addAction(tr("&Manual"), Qt::Key_F1, this, [this] { showHelp(this); });
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* pane) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(QString(name) + "Dock");
  dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
  dock->setWidget(pane);
  return dock;
}

void MainWindow::resetLayout() {
  addDockWidget(Qt::LeftDockWidgetArea, docks_.source);
  addDockWidget(Qt::LeftDockWidgetArea, docks_.code);
  addDockWidget(Qt::RightDockWidgetArea, docks_.state);
  for (QDockWidget* dock : {docks_.run, docks_.assembly, docks_.legend})
    tabifyDockWidget(docks_.state, dock);
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->show();
  docks_.state->raise();
}

void MainWindow::shareSpace() {
  resizeDocks({docks_.source, docks_.state}, {width() * 27 / 100, width() * 27 / 100},
              Qt::Horizontal);
  resizeDocks({docks_.source, docks_.code}, {height() * 33 / 100, height() * 44 / 100},
              Qt::Vertical);
}

void MainWindow::connectPanes() {
  widgets::Editor* editor = &source_->editor();
  const auto giveKeysToPicture = [this] { centre_->setFocus(); };
  connect(stepBar_, &StepBar::wantsKeys, this, giveKeysToPicture);
  connect(options_, &OptionBar::wantsKeys, this, giveKeysToPicture);
  connect(editor, &widgets::Editor::escaped, this, giveKeysToPicture);

  typing_.setSingleShot(true);
  connect(&typing_, &QTimer::timeout, this, [this] { compile(); });
  connect(source_, &SourcePane::edited, this, [this] { typing_.start(kTypingPause); });
  connect(source_, &SourcePane::saved, this, [this] {
    preferences_.noteRecent(source_->path());
    showTitle();
    compile();  // A new extension may mean another format.
  });
  connect(editor->document(), &QTextDocument::modificationChanged, this,
          &QWidget::setWindowModified);
  connect(options_, &OptionBar::optionsChanged, this, [this] {
    wantedStep_ = 0;
    compile();
  });
  connect(options_, &OptionBar::stageSwitchedOn, this, [this](scenes::Stage stage) {
    wantedStage_ = stage;
    wantedStep_ = 0;
    compile();
  });
  connect(options_, &OptionBar::functionChanged, this, [this] {
    wantedStep_ = 0;
    compile(isBusy() ? nullptr : stepper_.showing()->compilation);
  });
  connect(&compiler_, &Worker::busyChanged, options_, &OptionBar::setBusy);
  connect(options_, &OptionBar::cancelled, this, [this] {
    compiler_.cancel();
    showFailure({{}, "Cancelled"});
  });

  connect(&stepper_, &Stepper::sceneChanged, this, &MainWindow::fitPanesToScene);

  const auto markSource = [this, editor] {
    editor->setMarks({stepper_.description().line, stepper_.drawOptions().selection.line,
                      QString::fromStdString(stepper_.selection().name)});
  };
  connect(&stepper_, &Stepper::stepped, editor, markSource);
  connect(&stepper_, &Stepper::marksChanged, editor, markSource);
  connect(editor, &widgets::Editor::picked, this, [this](int line, const QString& name) {
    stepper_.selectInSource(line, name.toStdString());
  });
  connect(run_, &RunPane::faulted, this, [this](int line) { stepper_.select({.line = line}); });
}

// Where there is no code to show, its pane gives way to the source.
void MainWindow::fitPanesToScene() {
  if (stepper_.scene() == nullptr) return;
  const bool hasCode =
      std::ranges::count(stepper_.scene()->views(), scenes::kCodeView, &scenes::View::id) > 0;
  if (std::exchange(hadCode_, hasCode) != hasCode) docks_.code->setVisible(hasCode);
  legend_->moveTo(scenes::drawLegend(stepper_.stage()), 0);
}

void MainWindow::open(const Opening& opening) {
  if (!source_->mayDiscard()) return;
  showRun(nullptr);
  centre_->setExcuse({});
  stepper_.clearPins();
  stepper_.setStage(opening.stage);
  wantedStep_ = opening.step;
  run_->forgetArguments();
  pipeline::Options options = opening.options;
  scenes::askFor(opening.stage, options);
  options_->setOptions(std::move(options));
  source_->load(opening.source, opening.path);
  if (!opening.path.isEmpty()) preferences_.noteRecent(opening.path);
  showTitle();
  centre_->setFocus();
  compile();
}

void MainWindow::openFile(const QString& path) {
  const std::string name = path.toStdString();
  try {
    open({{name, workbench::readText(name)}, path});
  } catch (const InputError& error) {
    complain(this, QString::fromStdString(describe(name, error.diagnostic())));
  } catch (const workbench::FileError& error) {
    complain(this, error.what());
  }
}

void MainWindow::compile(std::shared_ptr<const pipeline::Compilation> reuse) {
  typing_.stop();
  pipeline::Options options = options_->options();
  options.record = true;
  const std::string function = std::exchange(options.function, {});
  // Choices are about the function in view, unless they say otherwise.
  for (std::string& choice : options.choices)
    if (!function.empty() && choice.find(" in ") == std::string::npos) choice += " in " + function;
  if (!options.choices.empty() || failed_) reuse.reset();

  compiler_.start([this, source = source_->source(), options, function, reuse = std::move(reuse)](
                      const std::stop_token& stop) mutable -> std::function<void()> {
    try {
      options.stop = stop;
      const auto compiled = reuse ? reuse : workbench::build(source, options);
      const auto showing = std::make_shared<const workbench::Showing>(
          compiled, function.empty() ? workbench::busiestUnit(*compiled).name : function, stop);
      return [this, showing] { showRun(showing); };
    } catch (...) {
      return [this, failure = currentFailure()] { showFailure(failure); };
    }
  });
}

void MainWindow::showRun(std::shared_ptr<const workbench::Showing> showing) {
  failed_ = false;
  source_->showNotes(showing ? showing->compilation->notes : Notes());
  run_->setCompilation(showing ? showing->compilation : nullptr);
  const int scrolled = assembly_->verticalScrollBar()->value();
  assembly_->setPlainText(showing ? QString::fromStdString(workbench::summaryOf(showing->unit))
                                  : QString());
  assembly_->verticalScrollBar()->setValue(scrolled);
  if (showing) {
    centre_->setExcuse(
        tr("This function has too many steps to record. Its result can still be read and run."));
  }
  stepper_.show(std::move(showing), std::exchange(wantedStep_, {}).value_or(stepper_.step()),
                std::exchange(wantedStage_, {}));
}

void MainWindow::showFailure(const Diagnostic& failure) {
  failed_ = true;
  source_->showError(failure, stepper_.showing() != nullptr);
  centre_->setExcuse(inWords(failure));
  docks_.source->show();
  docks_.source->raise();
}

void MainWindow::setTheme(paint::Theme theme) {
  preferences_.theme = theme;
  darkTheme_->setChecked(theme == paint::Theme::Dark);
  applyTheme(theme);
  for (widgets::Canvas* canvas : findChildren<widgets::Canvas*>()) canvas->setTheme(theme);
  source_->setTheme(theme);
  stepBar_->setTheme(theme);
}

// Text grows with the window, so that a larger screen is easier to read and not merely emptier.
void MainWindow::applyZoom() {
  const double roomier =
      std::min(1.0 * width() / kProjector.width(), 1.0 * height() / kProjector.height());
  const double zoom = preferences_.zoom * std::clamp(std::floor(roomier * 8) / 8, 1.0, 3.0);
  for (widgets::Canvas* canvas : findChildren<widgets::Canvas*>()) canvas->setZoom(zoom);
  source_->editor().setZoom(zoom);
  assembly_->setFont(paint::monoFont(14 * zoom));
  run_->setZoom(zoom);
  stepBar_->setZoom(zoom);
}

void MainWindow::showTitle() { setWindowTitle(source_->title() + "[*] — Spillway"); }

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!source_->mayDiscard()) return event->ignore();
  if (!hadCode_) docks_.code->show();
  preferences_.geometry = saveGeometry();
  preferences_.docks = saveState();
  preferences_.store(settingsPath_);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
  QMainWindow::resizeEvent(event);
  applyZoom();
  // The side panes keep their share of the width, as their text grows with the window.
  if (!event->oldSize().isValid() || !isVisible()) return;
  const auto share = [&](const QDockWidget* dock) {
    return qRound(1.0 * dock->width() * width() / event->oldSize().width());
  };
  resizeDocks({docks_.source, docks_.state}, {share(docks_.source), share(docks_.state)},
              Qt::Horizontal);
}

void MainWindow::showEvent(QShowEvent* event) {
  QMainWindow::showEvent(event);
  if (!std::exchange(spaceShared_, true)) shareSpace();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that a question about unsaved edits does not hold up the program that dragged it.
  QTimer::singleShot(
      0, this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { openFile(path); });
}

}  // namespace spillway::gui
