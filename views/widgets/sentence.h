// The step's sentence, as large as fits. Its height never changes, so the picture above holds
// still.
#pragma once

#include <QWidget>

namespace spillway::widgets {

class Sentence : public QWidget {
  Q_OBJECT

 public:
  explicit Sentence(QWidget* parent = nullptr);

  const QString& text() const { return text_; }
  void setText(const QString& text);
  void setZoom(double zoom);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString text_;
  double pixels_ = 0;
};

}  // namespace spillway::widgets
