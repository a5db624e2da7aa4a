// A stage's steps in a strip, under the names of their phases. Click or drag to go to one.
#pragma once

#include <QWidget>
#include <vector>

#include "views/figure/step_mark.h"
#include "views/paint/theme.h"

namespace spillway::widgets {

class Timeline : public QWidget {
  Q_OBJECT

 public:
  struct Cell {
    int step = 0;
    figure::StepMark mark;
    QString phase;
  };

  explicit Timeline(QWidget* parent = nullptr);

  /// In the order of their steps, of which some may be left out.
  void setCells(std::vector<Cell> cells);
  const std::vector<Cell>& cells() const { return cells_; }
  /// While the room is asked, the marks of later steps would give the answer away.
  void setCurrent(int step, bool hideLater = false);
  /// How many of the cells have been reached.
  int reached() const { return cellOf(current_ + 1); }
  void setBookmarks(std::vector<int> steps);
  void setTheme(paint::Theme theme);

 signals:
  void picked(int step);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  int count() const { return static_cast<int>(cells_.size()); }
  int shownCount() const { return hideLater_ ? reached() : count(); }
  double cellWidth() const { return static_cast<double>(width()) / std::max(count(), 1); }
  int cellOf(int step) const;
  int cellAt(double x) const;
  void paintPhases(QPainter& painter, double bottom) const;

  std::vector<Cell> cells_;
  std::vector<int> bookmarks_;
  int current_ = 0;
  bool hideLater_ = false;
  paint::Theme theme_ = paint::Theme::Light;
};

}  // namespace spillway::widgets
