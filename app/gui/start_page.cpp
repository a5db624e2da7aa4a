#include "app/gui/start_page.h"

#include "app/gui/look.h"
#include "app/workbench/session/session.h"
#include "views/figure/drawing.h"
#include "views/paint/painter.h"

namespace spillway::gui {
namespace {

constexpr QSize kThumbnail(200, 116);

QLabel* startHeading(const QString& text, int pixels) {
  auto* label = new QLabel(text);
  QFont font = paint::proseFont(pixels);
  font.setBold(pixels > 14);
  label->setFont(font);
  label->setWordWrap(true);
  return label;
}

/// The sample two thirds of the way through its stage.
QImage thumbnailOf(const workbench::Sample& sample, paint::Theme theme, double ratio) {
  const workbench::Opening opening = workbench::Opening::of(sample);
  workbench::Session session({.stages = {opening.lesson.here.place.stage}});
  session.open(opening);
  session.goTo(session.stepCount() * 2 / 3);
  const figure::Figure picture = session.scene()->draw(session.view(), {});
  const figure::Box ink = figure::inkOf(picture).value_or(picture.bounds);

  QImage image(kThumbnail * ratio, QImage::Format_RGB32);
  image.setDevicePixelRatio(ratio);
  image.fill(paint::colourOf(figure::Ink::Paper, theme));
  QPainter painter(&image);
  painter.setPen(paint::colourOf(figure::Ink::Faint, theme));
  painter.drawRect(QRect({}, kThumbnail - QSize(1, 1)));
  const QRectF room = QRectF({}, kThumbnail).adjusted(6, 6, -6, -6);
  painter.setClipRect(room);
  // A large picture shows its top, and not a blur of all of it.
  const double scale =
      std::clamp(std::min(room.width() / ink.width(), room.height() / ink.height()), 0.25, 0.8);
  painter.translate(room.left() + std::max(0.0, room.width() - scale * ink.width()) / 2,
                    room.top() + std::max(0.0, room.height() - scale * ink.height()) / 2);
  painter.scale(scale, scale);
  painter.translate(-ink.left, -ink.top);
  paint::FigurePainter(painter, theme, picture.bounds.united(ink)).paint(picture);
  return image;
}

}  // namespace

StartPage::StartPage(QWidget* parent)
    : QWidget(parent),
      recent_(named<QListWidget>("recent")),
      recentTitle_(startHeading(tr("Recent"), 16)),
      samples_(named<QListWidget>("samples")) {
  setObjectName("start");
  setAttribute(Qt::WA_StyledBackground);
  auto* ways = new QVBoxLayout;
  ways->setSpacing(8);
  ways->addWidget(startHeading("Spillway", 30));
  ways->addWidget(startHeading(tr("A compiler's back end that explains each step."), 14));
  ways->addSpacing(8);
  const auto add = [&](const char* name, const char* icon, const QString& text, auto signal) {
    auto* button = named<QToolButton>(name);
    button->setText("  " + text);
    button->setAccessibleName(text);
    button->setFont(paint::proseFont(16));
    button->setIcon(iconNamed(icon));
    button->setIconSize({28, 28});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFixedWidth(300);
    connect(button, &QToolButton::clicked, this, signal);
    ways->addWidget(button);
    return button;
  };
  setFocusProxy(
      add("startPaste", "content_paste", tr("Paste an exercise"), &StartPage::pasteWanted));
  add("startOpen", "folder_open", tr("Open a file"), &StartPage::openWanted);
  add("startCourse", "school", tr("Take the course"), &StartPage::courseWanted);
  add("startPractice", "edit", tr("Practise"), &StartPage::practiceWanted);
  ways->addSpacing(8);
  ways->addWidget(recentTitle_);
  ways->addWidget(recent_, 100);
  ways->addStretch(1);
  recent_->setFixedWidth(300);
  recent_->setAccessibleName(tr("Recent files"));

  samples_->setAccessibleName(tr("Samples"));
  samples_->setViewMode(QListView::IconMode);
  samples_->setMovement(QListView::Static);
  samples_->setResizeMode(QListView::Adjust);
  samples_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  samples_->setWordWrap(true);
  samples_->setTextElideMode(Qt::ElideNone);
  samples_->setIconSize(kThumbnail);
  samples_->setGridSize(kThumbnail + QSize(16, 60));
  // The first of each topic comes first, so that the top of the page shows the whole range.
  listed_ = mapped(workbench::samples(), [](const workbench::Sample& sample) { return &sample; });
  std::ranges::stable_partition(listed_,
                                [first = listed_.front()](const workbench::Sample* sample) {
                                  return sample == first || sample->topic != sample[-1].topic;
                                });
  QPixmap blank(kThumbnail);
  blank.fill(Qt::transparent);
  for (const workbench::Sample* sample : listed_) {
    auto* item = new QListWidgetItem(blank, qt(sample->lesson), samples_);
    item->setToolTip(qt(sample->topic) + ": " + qt(sample->file));
    item->setSizeHint(kThumbnail + QSize(8, 54));
  }
  // Some styles take a click for activation too, and then the page has gone.
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(samples_, signal, this, [this](const QListWidgetItem* item) {
      if (isVisible()) emit sampleChosen(*listed_[samples_->row(item)]);
    });
    connect(recent_, signal, this, [this](const QListWidgetItem* item) {
      if (isVisible()) emit fileChosen(item->data(Qt::UserRole).toString());
    });
  }

  auto* gallery = new QVBoxLayout;
  gallery->addWidget(startHeading(tr("Or step through a sample"), 16));
  gallery->addWidget(samples_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(32, 24, 8, 0);
  layout->setSpacing(32);
  layout->addLayout(ways);
  layout->addLayout(gallery, 1);
}

void StartPage::setRecent(const QStringList& paths) {
  recent_->clear();
  for (const QString& path : paths) {
    auto* item = new QListWidgetItem(iconNamed("description"), QFileInfo(path).fileName(), recent_);
    item->setData(Qt::UserRole, path);
    item->setToolTip(path.toHtmlEscaped());
  }
  recent_->setVisible(!paths.empty());
  recentTitle_->setVisible(!paths.empty());
}

void StartPage::setTheme(paint::Theme theme) {
  if (std::exchange(theme_, theme) != theme) drawThumbnails(0);
}

// The window's plain keys are for stepping, and here there is nothing to step.
bool StartPage::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  const auto* key = static_cast<QKeyEvent*>(event);
  event->setAccepted(key->key() != Qt::Key_F1 && key->key() != Qt::Key_F11 &&
                     !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier));
  return true;
}

void StartPage::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  drawThumbnails(drawn_);
}

void StartPage::drawThumbnails(int from) {
  drawn_ = from;
  if (!isVisible() || from == std::ssize(listed_)) return artist_.cancel();
  artist_.start([this, from, sample = listed_[from], theme = theme_,
                 ratio = devicePixelRatioF()](const std::stop_token&) {
    return [this, from, image = thumbnailOf(*sample, theme, ratio)] {
      samples_->item(from)->setIcon(QPixmap::fromImage(image));
      drawThumbnails(from + 1);
    };
  });
}

}  // namespace spillway::gui
