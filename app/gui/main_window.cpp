#include "app/gui/main_window.h"

#include "app/gui/compare_dialog.h"
#include "app/gui/dialogs.h"
#include "app/gui/look.h"
#include "app/gui/pipeline_bar.h"
#include "app/workbench/files.h"
#include "app/workbench/summary.h"
#include "core/base/mapped.h"
#include "core/base/pattern.h"

namespace spillway::gui {
namespace {

constexpr QSize kProjector(1280, 720);

}  // namespace

MainWindow::MainWindow(QString settingsPath)
    : settingsPath_(std::move(settingsPath)),
      preferences_(Preferences::load(settingsPath_)),
      saver_(*this, session_, QFileInfo(settingsPath_).dir().filePath("unsaved")) {
  setAcceptDrops(true);
  addPanes();
  addBars();
  connectPanes();
  connectStartPage();
  connectLesson();
  resize(
      kProjector.expandedTo(screen()->availableSize() * 0.85).boundedTo(screen()->availableSize()));
  resetLayout();
  restoreGeometry(preferences_.geometry);
  spaceShared_ = restoreState(preferences_.docks);
  insertToolBarBreak(findChild<PipelineBar*>());  // A stored layout may not know of it.
  docks_.lesson->hide();
  session_.setAnimated(preferences_.animated);
  setTheme(preferences_.theme);
  applyZoom();
  centre_->setFocus();
}

// The panes refer to the session, so they must go before it does.
MainWindow::~MainWindow() {
  session_.disconnect();
  source_->editor().document()->disconnect(&saver_);
  source_->disconnect(this);
  qDeleteAll(findChildren<QDockWidget*>());
  delete machine_;
  delete presentation_;
}

void MainWindow::addPanes() {
  pages_ = new QStackedWidget;
  pages_->addWidget(machine_ = new MachineStage(session_, centre_ = new StageView(session_)));
  pages_->addWidget(start_ = new StartPage);
  start_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setCentralWidget(pages_);
  assembly_ = named<QPlainTextEdit>("assembly");
  assembly_->setReadOnly(true);
  assembly_->setLineWrapMode(QPlainTextEdit::NoWrap);
  assembly_->setFrameShape(QFrame::NoFrame);
  legend_ = new widgets::Canvas;
  docks_ = {addDock("source", tr("Source"), source_ = new SourcePane),
            addDock("code", tr("Code"), new ScenePane(session_, std::string(scenes::kCodeView))),
            addDock("state", tr("State"), new ScenePane(session_, std::string(scenes::kStateView))),
            addDock("run", tr("Run"), run_ = new RunPane),
            addDock("result", tr("Result"), assembly_),
            addDock("legend", tr("Legend"), legend_),
            addDock("lesson", tr("Lesson"), lesson_ = new LessonPane(session_))};
  // They are tabs, and a title would only say again what the tab says.
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->setTitleBarWidget(new QWidget);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  setDockOptions(AllowTabbedDocks | AllowNestedDocks);

  compare_ = new CompareDialog(this);
}

void MainWindow::addBars() {
  QMenu* steps = addMenus();
  const auto buttons =
      [this](std::initializer_list<std::tuple<const char*, const char*, QString>> rows) {
        QList<QAction*> actions;
        for (const auto& [name, icon, text] : rows) {
          QAction* action = actions.emplace_back(findChild<QAction*>(name));
          action->setIcon(iconNamed(icon));
          action->setIconText(text);
        }
        return actions;
      };
  addToolBar(options_ = new OptionBar(session_,
                                      buttons({{"open", "folder_open", tr("Open")},
                                               {"runProgram", "play_circle_outline", tr("Run")}}),
                                      buttons({{"whatIf", "call_split", tr("What if")},
                                               {"practise", "edit", tr("Practise")},
                                               {"exports", "ios_share", tr("Export")},
                                               {"present", "slideshow", tr("Present")}})));
  connect(options_, &OptionBar::wantsKeys, this, [this] { centre_->setFocus(); });

  auto* bottom = named<QToolBar>("steps", tr("Steps"));
  bottom->setMovable(false);
  bottom->toggleViewAction()->setVisible(false);
  bottom->addWidget(stepBar_ = new StepBar(session_, *steps));
  stepBar_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  addToolBar(Qt::BottomToolBarArea, bottom);

  steps->addSeparator();
  auto* pipeline = new PipelineBar(session_, *steps);
  addToolBarBreak();
  addToolBar(pipeline);
  connect(pipeline, &PipelineBar::wantsKeys, this, [this] { centre_->setFocus(); });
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
  tabifyDockWidget(docks_.source, docks_.code);
  addDockWidget(Qt::RightDockWidgetArea, docks_.state);
  for (QDockWidget* dock : {docks_.run, docks_.assembly, docks_.legend})
    tabifyDockWidget(docks_.state, dock);
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->show();
  docks_.source->raise();
  docks_.state->raise();
  docks_.lesson->hide();
  if (guide_.count() > 0) showLessonPane();
}

void MainWindow::shareSpace() {
  resizeDocks({docks_.source, docks_.state}, {width() * 27 / 100, width() * 26 / 100},
              Qt::Horizontal);
}

void MainWindow::connectPanes() {
  widgets::Editor* editor = &source_->editor();
  const auto giveKeysToPicture = [this] { centre_->setFocus(); };
  connect(stepBar_, &StepBar::wantsKeys, this, giveKeysToPicture);
  connect(editor, &widgets::Editor::escaped, this, giveKeysToPicture);

  connect(source_, &SourcePane::edited, this, [this, editor] {
    if (editor->text().toStdString() == session_.document().source().text) return;  // Only colours.
    session_.type(editor->text().toStdString());
    saver_.noteChange();
  });
  connect(&saver_, &Saver::saved, this, [this, editor] {
    editor->document()->setModified(false);
    preferences_.noteRecent(qt(session_.document().path()));
    if (!session_.isUpToDate()) session_.compile();
  });
  connect(&saver_, &Saver::changed, this, &MainWindow::showTitle);
  connect(editor->document(), &QTextDocument::modificationChanged, &saver_,
          &Saver::setTextModified);

  connect(compare_, &CompareDialog::argumentsChosen, run_, &RunPane::chooseArguments);
  connect(compare_, &CompareDialog::opened, this,
          [this](const pipeline::Options& options, scenes::Stage stage, int step) {
            session_.setOptions(options, stage, step);
          });
  connect(&session_, &LiveSession::runChanged, this, &MainWindow::showRun);
  connect(&session_, &LiveSession::failed, this, &MainWindow::showFailure);
  connect(&session_, &LiveSession::sceneChanged, this, &MainWindow::fitPanesToScene);
  connect(&session_, &LiveSession::viewChanged, this, &MainWindow::fitPanesToScene);

  const auto markSource = [this] {
    const int ownFile = session_.showing() ? session_.showing()->unit.lowered.span.file : 0;
    const SourceSpan at = machine_->showsMachine()
                              ? machine_->place()
                              : SourceSpan{.line = session_.description().line, .file = ownFile};
    source_->setMarks(
        at.file, {at.line, session_.drawOptions().selection.line, qt(session_.selection().name)});
  };
  connect(&session_, &LiveSession::stepped, editor, markSource);
  connect(&session_, &LiveSession::marksChanged, editor, markSource);
  connect(machine_, &MachineStage::lineChanged, editor, markSource);
  connect(machine_, &MachineStage::showsMachineChanged, this, &MainWindow::makeRoomForMachine);
  connect(source_, &SourcePane::picked, this, [this](int line, const QString& name) {
    session_.selectInSource(line, name.toStdString());
  });
  connect(run_, &RunPane::faulted, this, [this](int line) { session_.select({.line = line}); });
}

// Where there is no code to show, its pane gives way to the source.
void MainWindow::fitPanesToScene() {
  if (session_.scene() == nullptr) return;
  const bool hasCode =
      std::ranges::count(session_.scene()->views(), scenes::kCodeView, &scenes::View::id) > 0;
  if (std::exchange(hadCode_, hasCode) != hasCode) docks_.code->setVisible(hasCode);
  std::map<int, int> stripes;
  if (session_.stage() == &scenes::kOverviewStage)
    for (const machine::Block& block : session_.showing()->unit.allocated.blocks)
      for (const machine::Instruction& instruction : block.code)
        if (instruction.span.file == 0)
          stripes[instruction.span.line] = scenes::stripeOf(instruction.span.line);
  source_->editor().setStripes(std::move(stripes));
  legend_->moveTo(scenes::drawLegend(session_.stage(), session_.view()), 0);
}

void MainWindow::makeRoomForMachine(bool shown) {
  for (QWidget* pane : std::exchange(displaced_, {})) pane->show();
  if (!shown) return docks_.state->raise();
  for (QWidget* pane : std::initializer_list<QWidget*>{docks_.state, docks_.run, docks_.assembly,
                                                       docks_.legend, stepBar_->parentWidget()})
    if (!pane->isHidden()) displaced_.push_back(pane);
  for (QWidget* pane : displaced_) pane->hide();
}

void MainWindow::open(const workbench::Opening& opening) {
  if (!saver_.mayDiscard()) return;
  showStartPage(false);
  run_->forgetArguments();
  machine_->view().forget();
  source_->load(opening.lesson.source.text);
  sequel_.reset();
  session_.open(opening);
  saver_.markClean();
  if (!opening.path.empty()) preferences_.noteRecent(qt(opening.path));
  lesson_->setSequel({});
  opening.lesson.bookmarks.empty() ? docks_.lesson->hide() : showLessonPane();
  centre_->setFocus();
}

void MainWindow::openFile(const QString& path) { openFiles({path}); }

// Of the files of a C program, the one with `main` is the one to edit. Headers find themselves.
void MainWindow::openFiles(QStringList paths) {
  if (paths.size() > 1) paths.removeIf([](const QString& path) { return path.endsWith(".h"); });
  if (paths.empty()) return;
  if (paths[0].endsWith(".zip", Qt::CaseInsensitive) || QFileInfo(paths[0]).isDir())
    return gradeClass(paths[0]);
  workbench::Flags flags;
  try {
    std::ranges::stable_partition(paths, [&](const QString& path) {
      return paths.size() == 1 ||
             Pattern(R"(\bmain\s*\()", Pattern::Of::Bytes)
                 .isIn(workbench::readBytes(path.toStdString(), limits::kFileBytes));
    });
    flags.file = paths.takeFirst().toStdString();
    flags.files.others = mapped(paths, &QString::toStdString);
    flags.read();
    open(workbench::Opening::forWindow(flags));
  } catch (const InputError& error) {
    complain(this, qt(describe(flags.file, error.diagnostic())));
  } catch (const std::runtime_error& error) {
    complain(this, error.what());
  }
}

void MainWindow::showRun() {
  const workbench::Session::Run& run = session_.run();
  const ir::Program* program = run.compilation ? run.compilation->program() : nullptr;
  source_->setOtherFiles(run.source.name,
                         program != nullptr ? program->files : std::vector<ir::SourceFile>());
  source_->setC(session_.document().source().isC());
  source_->showNotes(run.compilation ? run.compilation->notes : Notes());
  run_->setCompilation(run.compilation);
  compare_->setDocument(run.source, run.compilation, run.options);
  centre_->setExcuse(
      run.compilation
          ? tr("This function has too many steps to record. Its result can still be read and run.")
          : QString());
  const int scrolled = assembly_->verticalScrollBar()->value();
  assembly_->setPlainText(run.showing ? qt(workbench::summaryOf(run.showing->unit)) : QString());
  assembly_->verticalScrollBar()->setValue(scrolled);
}

void MainWindow::showFailure() {
  const Diagnostic failure = diagnosticOf(session_.failure());
  if (const workbench::Source& source = session_.document().source(); failure.span.file != 0)
    source_->setOtherFiles(
        source.name,
        front::filesOfC(source.text, source.optionsFor(session_.options().target.value_or(
                                         pipeline::TargetName::Rv64))));
  source_->showError(failure, session_.showing() != nullptr);
  centre_->setExcuse(inWords(failure));
  if (session_.isOnItsWay() && session_.guide().count() > 0) return;  // The lesson's pane says why.
  docks_.source->show();
  docks_.source->raise();
}

void MainWindow::setTheme(paint::Theme theme) {
  preferences_.theme = theme;
  darkTheme_->setChecked(theme == paint::Theme::Dark);
  applyTheme(theme);
  for (widgets::Canvas* canvas : findChildren<widgets::Canvas*>()) canvas->setTheme(theme);
  compare_->setTheme(theme);
  source_->setTheme(theme);
  machine_->view().setTheme(theme);
  stepBar_->setTheme(theme);
  start_->setTheme(theme);
}

// Text grows with the window, so that a larger screen is easier to read and not merely emptier.
void MainWindow::applyZoom() {
  const double roomier =
      std::min(1.0 * width() / kProjector.width(), 1.0 * height() / kProjector.height());
  const double zoom = preferences_.zoom * std::clamp(std::floor(roomier * 8) / 8, 1.0, 3.0);
  for (widgets::Canvas* canvas : findChildren<widgets::Canvas*>())
    if (canvas->window() == this) canvas->setZoom(zoom);
  lesson_->setZoom(zoom);
  source_->setZoom(zoom);
  assembly_->setFont(paint::monoFont(14 * zoom));
  run_->setZoom(zoom);
  machine_->view().setZoom(zoom);
  stepBar_->setZoom(zoom);
}

void MainWindow::showTitle() {
  setWindowTitle(saver_.title().replace("[*]", "[*][*]") + "[*] — Spillway");
  setWindowModified(saver_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!saver_.mayDiscard()) return event->ignore();
  if (presentation_ != nullptr) presentation_->close();
  keepWork();
  showStartPage(false);
  if (machine_->showsMachine()) makeRoomForMachine(false);
  if (!hadCode_) docks_.code->show();
  preferences_.geometry = saveGeometry();
  if (spaceShared_) preferences_.docks = saveState();
  preferences_.store(settingsPath_);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
  QMainWindow::resizeEvent(event);
  applyZoom();
  // The side panes keep their share of the width, as their text grows with the window.
  if (!event->oldSize().isValid() || !isVisible() || start_->isVisible()) return;
  const auto share = [&](const QDockWidget* dock) {
    return qRound(1.0 * dock->width() * width() / event->oldSize().width());
  };
  resizeDocks({docks_.source, docks_.state}, {share(docks_.source), share(docks_.state)},
              Qt::Horizontal);
}

void MainWindow::showEvent(QShowEvent* event) {
  QMainWindow::showEvent(event);
  if (!start_->isVisible() && !std::exchange(spaceShared_, true)) shareSpace();
  // A tab cannot be raised until the window has laid its tabs out.
  if (!event->spontaneous() && guide_.count() > 0)
    QTimer::singleShot(0, this, &MainWindow::showLessonPane);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that a question about unsaved edits does not hold up the program that dragged it.
  QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
    QStringList paths;
    for (const QUrl& url : urls) paths.push_back(url.toLocalFile());
    openFiles(paths);
  });
}

}  // namespace spillway::gui
