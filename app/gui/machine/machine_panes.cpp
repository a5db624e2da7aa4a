#include "app/gui/machine/machine_panes.h"

#include "app/gui/dialogs.h"
#include "views/scenes/machine/figures.h"
#include "views/scenes/machine/graph_view.h"
#include "views/scenes/machine/step_words.h"

namespace spillway::gui {
namespace {

namespace running = scenes::running;
using widgets::Canvas;

constexpr std::array kPaneNames = {"Assembly", "Registers", "Frames", "IR",      "Graph",
                                   "Output",   "Memory",    "Totals", "Pipeline"};

/// Shares are in any unit, and hold as the window is resized.
QSplitter* split(Qt::Orientation orientation,
                 std::initializer_list<std::pair<QWidget*, int>> shares) {
  auto* splitter = new QSplitter(orientation);
  splitter->setChildrenCollapsible(false);
  QList<int> sizes;
  for (const auto& [widget, share] : shares) {
    splitter->addWidget(widget);
    sizes.push_back(share * 100);
  }
  splitter->setSizes(sizes);
  return splitter;
}

}  // namespace

MachinePanes::MachinePanes(Runner& runner, bool narrow, QWidget* parent)
    : QWidget(parent),
      runner_(runner),
      narrow_(narrow),
      title_(named<QCheckBox>("driven")),
      excuse_(named<QLabel>("excuse")),
      sentence_(new widgets::Sentence) {
  title_->setChecked(true);
  title_->setFocusPolicy(Qt::NoFocus);
  title_->setToolTip(tr("Whether the controls move this target"));
  excuse_->setAlignment(Qt::AlignCenter);
  excuse_->setWordWrap(true);
  excuse_->setTextFormat(Qt::PlainText);

  auto* top = new QHBoxLayout;
  top->addWidget(title_);
  top->addWidget(addCanvas(Pane::Totals), 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 4, 0);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(panes_ = arrange(), 1);
  layout->addWidget(excuse_, 1);
  layout->addWidget(sentence_);
  title_->setVisible(narrow);

  connect(&runner, &Runner::moved, this, &MachinePanes::showMoment);
  connect(&runner, &Runner::changed, this, [this] { redrawAll(Cause::Marks); });
  showMoment();
}

QSplitter* MachinePanes::arrange() {
  using enum Pane;
  if (narrow_)
    return split(Qt::Vertical,
                 {{split(Qt::Horizontal, {{tabs({Assembly}), 61}, {tabs({Registers}), 39}}), 66},
                  {tabs({Frames, Output, Memory, Pipeline, Ir, Graph}), 34}});
  return split(
      Qt::Horizontal,
      {{tabs({Assembly}), 42},
       {split(Qt::Vertical, {{tabs({Registers}), 58}, {tabs({Frames}), 42}}), 27},
       {split(Qt::Vertical, {{tabs({Ir, Pipeline, Graph}), 58}, {tabs({Output, Memory}), 42}}),
        31}});
}

QWidget* MachinePanes::tabs(std::initializer_list<Pane> panes) {
  auto* group = new QTabWidget;
  group->setDocumentMode(true);
  group->setFocusPolicy(Qt::NoFocus);
  for (const Pane pane : panes)
    group->addTab(addCanvas(pane), tr(kPaneNames[static_cast<int>(pane)]));
  connect(group, &QTabWidget::currentChanged, this, [this, shown = std::vector(panes)](int index) {
    if (index < 0) return;
    if (std::ranges::count(shown, Pane::Graph) > 0) makeRoomForGraph(shown[index] == Pane::Graph);
    redraw(shown[index], Cause::Step);
  });
  return group;
}

// A graph needs more room than a list does, and gives it back.
void MachinePanes::makeRoomForGraph(bool shown) {
  auto* column = qobject_cast<QSplitter*>(panes_->widget(panes_->count() - 1));
  if (shown == !sizesWithoutGraph_.empty()) return;
  if (!shown) {
    for (const auto& [splitter, sizes] : std::exchange(sizesWithoutGraph_, {}))
      splitter->setSizes(sizes);
    return;
  }
  const auto share = [this](QSplitter* splitter, const QList<int>& sizes) {
    sizesWithoutGraph_.emplace_back(splitter, splitter->sizes());
    splitter->setSizes(sizes);
  };
  if (narrow_) return share(panes_, {4000, 6000});
  share(panes_, {3400, 2100, 4500});
  share(column, {7600, 2400});
}

Canvas* MachinePanes::addCanvas(Pane pane) {
  auto* canvas = canvases_[pane] = new Canvas;
  canvas->setObjectName(QString("machine") + kPaneNames[static_cast<int>(pane)]);
  canvas->setAccessibleName(tr(kPaneNames[static_cast<int>(pane)]));
  canvas->setFocusPolicy(Qt::NoFocus);
  connect(canvas, &Canvas::roomChanged, this, [this, pane] { redraw(pane, Cause::Step); });
  connect(canvas, &Canvas::clicked, this, [this, pane](figure::Subject subject) {
    if (subject == running::subjectOf(running::Part::Margin, subject.a))
      emit marginClicked(subject.a);
    else
      emit picked(explain(pane, subject).selection);
  });
  connect(canvas, &Canvas::hovered, this, [this, pane, canvas](figure::Subject subject, QPoint at) {
    const QString text = qt(explain(pane, subject).text).toHtmlEscaped();
    QToolTip::showText(at, text.isEmpty() ? text : "<qt>" + text + "</qt>", canvas);
  });
  return canvas;
}

void MachinePanes::showMoment() {
  const auto& moment = runner_.moment();
  const QString& failure = runner_.failure();
  panes_->setVisible(failure.isEmpty());
  excuse_->setVisible(!failure.isEmpty());
  excuse_->setText(tr("The program cannot be run.\n%1").arg(failure));
  if (runner_.compilation()) title_->setText(qt(pipeline::nameOf(runner_.compilation()->target)));
  const QString text = moment ? qt(running::describe(*moment).text) : QString();
  sentence_->setText(text, termsIn(text));
  seeksSelection_ = false;
  redrawAll(Cause::Step);
}

void MachinePanes::setSelection(const scenes::Selection& selection) {
  selection_ = selection;
  seeksSelection_ = selection.line > 0 || !selection.name.empty();
  redrawAll(seeksSelection_ ? Cause::Selection : Cause::Marks);
}

void MachinePanes::redrawAll(Cause cause) {
  for (const auto& [pane, canvas] : canvases_) redraw(pane, cause);
}

// A pane scrolls only when what matters is out of sight, so that the eye can keep its place.
void MachinePanes::redraw(Pane pane, Cause cause) {
  Canvas& canvas = *canvases_.at(pane);
  canvas.replace(canvas.isHidden() || !runner_.moment() ? figure::Figure() : draw(pane));
  const figure::Figure& shown = canvas.figure();
  if (cause == Cause::Marks || !shown.focus) return;
  const auto isInSight = [&](const figure::Box& box) {
    return canvas.toPane({0, box.top}).y() >= 0 &&
           canvas.toPane({0, box.bottom}).y() <= canvas.viewport()->height();
  };
  const auto isPickedInSight = [&](const figure::Tile& tile) {
    return tile.ink == figure::Ink::Picked && isInSight(tile.box);
  };
  if (cause == Cause::Selection && std::ranges::any_of(shown.tiles, isPickedInSight)) return;
  if (!isInSight(*shown.focus)) canvas.moveTo(shown, 0);
}

figure::Figure MachinePanes::draw(Pane pane) const {
  const running::Moment& moment = *runner_.moment();
  const scenes::DrawOptions options{.selection = selection_, .room = canvases_.at(pane)->room()};
  const running::ListingOptions listing{.breakpoints = runner_.breakpoints(),
                                        .toSelection = seeksSelection_};
  switch (pane) {
    case Pane::Assembly: return running::drawAssembly(moment, options, listing);
    case Pane::Registers: return running::drawRegisters(moment, options);
    case Pane::Frames: return running::drawFrames(moment, options);
    case Pane::Ir: return running::drawIr(moment, options, listing);
    case Pane::Output: return running::drawOutput(moment, options);
    case Pane::Memory: return running::drawMemory(moment, options);
    case Pane::Totals: return running::drawTotals(moment, options);
    case Pane::Pipeline: return running::drawPipeline(moment, options);
    case Pane::Graph: break;
  }
  const scenes::RoundLayouts* layouts = runner_.layouts();
  return layouts != nullptr ? running::GraphView(moment, *layouts, selection_).draw(options)
                            : figure::Figure();
}

scenes::Explanation MachinePanes::explain(Pane pane, figure::Subject subject) const {
  if (!runner_.moment() || !subject) return {};
  if (pane != Pane::Graph) return running::explain(*runner_.moment(), subject);
  const scenes::RoundLayouts* layouts = runner_.layouts();
  return layouts != nullptr
             ? running::GraphView(*runner_.moment(), *layouts, selection_).explain(subject)
             : scenes::Explanation();
}

void MachinePanes::setTheme(paint::Theme theme) {
  for (const auto& [pane, canvas] : canvases_) canvas->setTheme(theme);
}

void MachinePanes::setZoom(double zoom) {
  canvases_.at(Pane::Totals)->setFixedHeight(qRound(39 * zoom));
  for (const auto& [pane, canvas] : canvases_) canvas->setZoom(zoom);
  sentence_->setSize((narrow_ ? 16 : 19) * zoom, narrow_ ? 3 : 2);
  title_->setFont(paint::monoFont(15 * zoom, true));
  excuse_->setFont(paint::proseFont(16 * zoom));
}

}  // namespace spillway::gui
