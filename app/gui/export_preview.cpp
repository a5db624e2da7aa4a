#include "app/gui/export_preview.h"

#include "views/paint/images.h"
#include "views/paint/theme.h"

namespace spillway::gui {

using workbench::ExportFormat;

struct ExportPreview::Result {
  QImage image;
  QString text;
  QString failure;
  QString summary;
  int count = 1;
};

/// Only the worker touches it. It keeps the measurements from one page to the next.
struct ExportPreview::Subject {
  std::shared_ptr<const ExportSource> source;
  ExportChoice choice;
  std::optional<formats::Frames> frames;
  std::optional<formats::Pages> pages;

  void draw(Result& result, int index, QSize room, const formats::Progress& progress) {
    constexpr qsizetype kMostText = 200'000;
    const ExportFormat& format = *choice.format;
    // A replay shows one of its views at a time.
    if (format.id == ExportFormat::Html && !choice.views.empty()) choice.views = source->here.views;
    if (!frames) frames = source->framesOf(choice);
    result.count = frames->count;
    index = std::min(index, frames->count - 1);
    const std::size_t files = workbench::pathsOf(*frames, choice.to("name")).size();
    result.summary = files == 1 ? tr("One file") : tr("%1 numbered files").arg(files);
    if (frames->count > 1)
      result.summary.prepend(tr("%1 of %2 steps. ").arg(index + 1).arg(frames->count));

    if (format.need == formats::Need::Slides) {
      result.image = paint::toImage(
          slideOf(frameAt(*frames, index, format.need, choice.style)), choice.style.theme,
          std::min(room.width() / formats::kSlide.width, room.height() / formats::kSlide.height));
      return;
    }
    if (format.need != formats::Need::Pictures)
      return workbench::render(
          oneOf(*frames, index), format, choice.style, progress,
          [&](std::string_view bytes) { result.text = qt(bytes.substr(0, kMostText)); });

    if (!pages) pages.emplace(*frames, choice.style, progress);
    const formats::Page page = pages->at(index);
    if (format.id == ExportFormat::Png || format.id == ExportFormat::Gif) {
      const QSize pixels = format.id == ExportFormat::Gif
                               ? paint::gifSizeOf(*pages)
                               : paint::pixelsOf(page.size, paint::pngScaleOf(*pages));
      result.summary += tr(" of %1 × %2 pixels").arg(pixels.width()).arg(pixels.height());
    }
    const double scale =
        std::min({room.width() / page.size.width, room.height() / page.size.height, 3.0});
    result.image =
        paint::toImage(page, choice.style.theme, scale, paint::pixelsOf(page.size, scale));
  }
};

formats::Frames oneOf(const formats::Frames& frames, int index) {
  return {frames.title, 1,
          [at = frames.at, index](int, formats::Need need) { return at(index, need); },
          frames.firstNumber + index, frames.largestNumber};
}

ExportPreview::ExportPreview(ExportSource source, QWidget* parent)
    : QWidget(parent),
      source_(std::make_shared<ExportSource>(std::move(source))),
      stack_(new QStackedWidget),
      picture_(named<QLabel>("previewPicture")),
      text_(named<QPlainTextEdit>("previewText")),
      slider_(named<QSlider>("previewStep", Qt::Horizontal)),
      summary_(named<QLabel>("summary")) {
  picture_->setAlignment(Qt::AlignCenter);
  picture_->setTextFormat(Qt::PlainText);
  picture_->setWordWrap(true);
  picture_->setFrameShape(QFrame::StyledPanel);
  picture_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  text_->setReadOnly(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  text_->setFont(paint::monoFont(13));
  stack_->addWidget(picture_);
  stack_->addWidget(text_);
  stack_->setMinimumSize(420, 320);
  slider_->setAccessibleName(tr("The step in the preview"));
  slider_->setRange(0, 0);
  slider_->setPageStep(1);
  QSizePolicy keepsItsRoom = slider_->sizePolicy();
  keepsItsRoom.setRetainSizeWhenHidden(true);
  slider_->setSizePolicy(keepsItsRoom);
  connect(slider_, &QSlider::valueChanged, this, &ExportPreview::refresh);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(stack_, 1);
  layout->addWidget(slider_);
  layout->addWidget(summary_, 0, Qt::AlignHCenter);
}

void ExportPreview::show(const ExportChoice& choice) {
  subject_ = std::make_shared<Subject>(Subject{source_, choice});
  refresh();
}

int ExportPreview::index() const { return slider_->value(); }

void ExportPreview::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  refresh();
}

void ExportPreview::refresh() {
  if (!subject_) return;
  const QSize room = (stack_->size() - QSize(16, 16)).expandedTo({16, 16}) * devicePixelRatioF();
  summary_->setEnabled(false);
  worker_.start([this, subject = subject_, index = index(), room](const std::stop_token& stop) {
    Result result;
    try {
      subject->draw(result, index, room, [&](double) { throwIfStopped(stop); });
    } catch (...) {
      result.failure = inWords(diagnosticOf(std::current_exception()));
      result.summary.clear();
    }
    return [this, result] { display(result); };
  });
}

void ExportPreview::display(const Result& result) {
  const bool isText = result.failure.isEmpty() && result.image.isNull();
  stack_->setCurrentIndex(isText ? 1 : 0);
  text_->setPlainText(result.text);
  if (result.failure.isEmpty()) {
    QPixmap pixmap = QPixmap::fromImage(result.image);
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    picture_->setPixmap(pixmap);
  } else {
    picture_->setText(result.failure.left(1).toUpper() + result.failure.mid(1) + '.');
  }
  summary_->setText(result.summary);
  summary_->setEnabled(true);
  const QSignalBlocker quiet(slider_);
  slider_->setMaximum(std::max(0, result.count - 1));
  slider_->setVisible(result.count > 1);
  emit settled(result.failure.isEmpty());
}

}  // namespace spillway::gui
