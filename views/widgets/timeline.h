// A stage's steps in a strip, each marked by its kind. Click or drag to go to one.
#pragma once

#include <QWidget>
#include <string_view>
#include <vector>

#include "views/paint/theme.h"

namespace spillway::widgets {

class Timeline : public QWidget {
  Q_OBJECT

 public:
  explicit Timeline(QWidget* parent = nullptr);

  void setKinds(std::vector<std::string_view> kinds);
  void setCurrent(int step);
  void setTheme(paint::Theme theme);

 signals:
  void picked(int step);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  int count() const { return static_cast<int>(kinds_.size()); }
  double cellWidth() const;
  int stepAt(double x) const;

  std::vector<std::string_view> kinds_;
  int current_ = 0;
  paint::Theme theme_ = paint::Theme::Light;
};

}  // namespace spillway::widgets
