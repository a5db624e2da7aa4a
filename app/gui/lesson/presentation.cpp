#include "app/gui/lesson/presentation.h"

#include "views/figure/legibility.h"

namespace spillway::gui {
namespace {

constexpr double kPresentedText = 24;  // On a screen 1,080 pixels high.
constexpr double kLeastLine = 2;       // On any.

}  // namespace

void ProjectedPane::setLeastText(double pixels) {
  leastText_ = pixels;
  setZoom(pixels / figure::kLeastText);
}

figure::Figure ProjectedPane::draw() const {
  figure::Figure picture = ScenePane::draw();
  figure::makeLegible(picture, figure::kLeastText,
                      kLeastLine * figure::kLeastText / std::max(leastText_, 1.0));
  return picture;
}

Presentation::Presentation(LiveSession& session, QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      guide_(session.guide()),
      pane_(named<ProjectedPane>("projected", session)),
      sides_{named<ProjectedPane>("projectedCode", session, std::string(scenes::kCodeView)),
             named<ProjectedPane>("projectedState", session, std::string(scenes::kStateView))},
      sentence_(new widgets::Sentence),
      title_(new QLabel),
      position_(new QLabel),
      blank_(named<QWidget>("blank", this)) {
  setWindowTitle(tr("Presentation — Spillway"));
  setFocusPolicy(Qt::StrongFocus);
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  auto* panes = new QHBoxLayout;
  panes->setSpacing(16);
  for (ProjectedPane* pane : {sides_[0], pane_, sides_[1]}) {
    pane->setFocusPolicy(Qt::NoFocus);
    pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pane->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panes->addWidget(pane, 1);
  }
  title_->setTextFormat(Qt::PlainText);
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  position_->setTextFormat(Qt::PlainText);

  blank_->setPalette(QPalette(Qt::black, Qt::black));
  blank_->setAutoFillBackground(true);
  blank_->setCursor(Qt::BlankCursor);

  auto* top = new QHBoxLayout;
  top->addWidget(title_, 1);
  top->addWidget(position_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 6, 16, 6);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addLayout(panes, 1);
  layout->addWidget(sentence_);
  connect(&session, &LiveSession::stepped, this, &Presentation::showStep);
  connect(&session, &LiveSession::bookmarksChanged, this, &Presentation::showStep);
}

void Presentation::start(paint::Theme theme, bool byBookmarks) {
  byBookmarks_ = byBookmarks;
  askingAlways_ = false;
  showingKeys_ = true;
  for (ProjectedPane* pane : {sides_[0], pane_, sides_[1]}) pane->setTheme(theme);
  QPalette quiet;
  quiet.setColor(QPalette::Text, paint::colourOf(figure::Ink::Muted, theme));
  position_->setPalette(quiet);
  blank_->hide();
  QScreen* projector = parentWidget()->screen();
  for (QScreen* other : QGuiApplication::screens())
    if (other != parentWidget()->screen()) projector = other;
  setScreen(projector);
  setGeometry(projector->geometry());
  showFullScreen();
  activateWindow();
  setFocus();
  showStep();
}

void Presentation::resizeEvent(QResizeEvent*) {
  const double least = std::ceil(kPresentedText * std::min(height() / 1080.0, width() / 1440.0));
  for (ProjectedPane* pane : {sides_[0], pane_, sides_[1]}) pane->setLeastText(least);
  for (ProjectedPane* side : sides_) side->setFixedWidth(qRound(27.5 * least));
  sentence_->setSize(1.4 * least, 3);
  QFont font = paint::proseFont(least);
  position_->setFont(font);
  font.setBold(true);
  title_->setFont(font);
  blank_->setGeometry(rect());
}

void Presentation::showStep() {
  if (!isVisible()) return;
  for (ProjectedPane* side : sides_) {
    const bool isNeeded = side->view() == session_.stage()->outline.beside;
    const bool isThere =
        session_.scene() != nullptr && !session_.still() &&
        std::ranges::count(session_.scene()->views(), side->view(), &scenes::View::id) > 0;
    side->setVisible(isThere && isNeeded != turned_.contains({session_.stage(), side}));
  }
  sentence_->setText(qt(session_.sentence()), {}, !session_.question().empty());
  const int marked = session_.still() ? guide_.current() : guide_.bookmarkAt(session_.step());
  // A title may well be the answer.
  const bool titled = marked >= 0 && session_.question().empty() && !showingKeys_;
  title_->setText(titled ? qt(guide_.bookmarks()[marked].title) : QString());
  const QString place = QString("%1  %2 / %3")
                            .arg(qt(session_.stage()->name))
                            .arg(session_.step() + 1)
                            .arg(session_.stepCount());
  position_->setText(showingKeys_ ? tr("→ step   ↓ bookmark   A ask   Q always   V view   C code   "
                                       "S state   F fit   B blank")
                     : session_.still() ? tr("stored picture")
                     : askingAlways_    ? "?  " + place
                                        : place);
}

void Presentation::turn(const ProjectedPane* side) {
  if (turned_.erase({session_.stage(), side}) == 0) turned_.emplace(session_.stage(), side);
}

void Presentation::advance() {
  if (!session_.question().empty()) return session_.next();
  if (session_.interest()) return session_.next();
  const bool atEnd = session_.isAtEnd() || session_.still();
  if (guide_.count() > 0 && (byBookmarks_ || atEnd)) return guide_.goTo(guide_.current() + 1);
  if (atEnd) return session_.moveByStage(+1);
  const int marked = guide_.bookmarkAt(session_.step() + 1);
  if (marked >= 0 && !guide_.bookmarks()[marked].question.empty()) return guide_.goTo(marked);
  if (askingAlways_) return session_.askTheRoom();
  session_.next();
}

void Presentation::retreat() {
  if (session_.interest()) return session_.back();
  const bool atStart = session_.step() == 0 || session_.still();
  if (guide_.count() > 0 && (byBookmarks_ || atStart)) return guide_.back();
  if (!atStart || !session_.question().empty()) return session_.back();
  const scenes::Stage before = session_.stage();
  session_.moveByStage(-1);
  if (session_.stage() != before) session_.goTo(session_.stepCount());
}

// The keys are all its own, though the menus of the window behind have some of them too.
bool Presentation::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  event->accept();
  return true;
}

void Presentation::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Shift) return;
  const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
  showingKeys_ = event->key() == Qt::Key_F1 || event->key() == Qt::Key_H;
  // Any key brings the picture back, and does nothing else.
  if (blank_->isVisible()) return blank_->hide();
  switch (event->key()) {
    case Qt::Key_Right: shifted ? session_.moveByStage(+1) : advance(); break;
    case Qt::Key_Left: shifted ? session_.moveByStage(-1) : retreat(); break;
    case Qt::Key_PageDown:
    case Qt::Key_Return:
    case Qt::Key_Enter: advance(); break;
    case Qt::Key_PageUp:
    case Qt::Key_Backspace: retreat(); break;
    // Some clickers send these two.
    case Qt::Key_Down:
    case Qt::Key_BracketRight: guide_.count() > 0 ? guide_.next() : advance(); break;
    case Qt::Key_Up:
    case Qt::Key_BracketLeft: guide_.count() > 0 ? guide_.back() : retreat(); break;
    case Qt::Key_Home: session_.goTo(0); break;
    case Qt::Key_End: session_.goTo(session_.stepCount()); break;
    case Qt::Key_Space: session_.setPlaying(!session_.isPlaying()); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: session_.setSpeed(session_.speed() * 2); break;
    case Qt::Key_Minus: session_.setSpeed(session_.speed() / 2); break;
    case Qt::Key_A:
    case Qt::Key_Question: session_.askTheRoom(); break;
    case Qt::Key_Q: askingAlways_ = !askingAlways_; break;
    case Qt::Key_V: session_.showNextView(); break;
    case Qt::Key_F: pane_->setWhole(!pane_->isWhole()); break;
    case Qt::Key_C: turn(sides_[0]); break;
    case Qt::Key_S: turn(sides_[1]); break;
    case Qt::Key_B:
    case Qt::Key_Period:
      session_.setPlaying(false);
      blank_->show();
      blank_->raise();
      break;
    case Qt::Key_Escape: close(); break;
    default: break;
  }
  showStep();
}

}  // namespace spillway::gui
