// The step's sentence, as large as fits. Its height never changes, so the picture above holds
// still.
#pragma once

#include <QTextLayout>
#include <QWidget>
#include <vector>

namespace spillway::widgets {

class Sentence : public QWidget {
  Q_OBJECT

 public:
  /// Words of the text that are underlined, and explained when the mouse is on them.
  struct Term {
    int start;
    int length;
    QString name;
    QString meaning;
  };

  explicit Sentence(QWidget* parent = nullptr);

  const QString& text() const { return text_; }
  /// A question stands out from the sentences.
  void setText(const QString& text, std::vector<Term> terms = {}, bool isQuestion = false);
  /// It has room for so many lines of text of that size.
  void setSize(double pixels, int lines = 2);
  /// The size that the present text has.
  int pixels() const { return layout_.font().pixelSize(); }
  QPoint placeOf(const Term& term) const;
  const std::vector<Term>& terms() const { return terms_; }

 signals:
  void termClicked(const QString& name);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  void layOut();
  QList<QRectF> boxesOf(const Term& term) const;
  const Term* termAt(QPointF point) const;

  QString text_;
  std::vector<Term> terms_;
  bool isQuestion_ = false;
  double pixels_ = 0;
  QTextLayout layout_;
};

}  // namespace spillway::widgets
