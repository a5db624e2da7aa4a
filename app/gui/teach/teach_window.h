// What the windows in which the learner drives have in common.
#pragma once

#include <QDialog>
#include <functional>

#include "app/gui/worker.h"
#include "views/paint/theme.h"
#include "views/scenes/teach/question.h"
#include "views/widgets/sentence.h"

namespace spillway::gui {

class TeachWindow : public QDialog {
  Q_OBJECT

 public:
  bool isBusy() const { return worker_.isBusy(); }

 protected:
  /// It is as large as `parent`, and deletes itself when it is closed.
  TeachWindow(const QString& title, QWidget* parent);

  QAction* addCommand(const char* name, const QString& text, const QList<QKeySequence>& keys,
                      const std::function<void()>& effect);
  /// One whose text grows with the window.
  widgets::Sentence* addSentence(const char* name, double pixels, int lines);
  widgets::Sentence& remarks() const { return *remarks_; }
  void tell(const scenes::Remark& remark);
  /// Runs the job off the GUI thread, in place of any other. If it throws, the learner is told why.
  void work(const Worker::Job& job);
  void cancelWork() { worker_.cancel(); }
  double zoom() const { return zoom_; }

  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  struct Sized {
    widgets::Sentence* sentence;
    double pixels;
    int lines;
  };

  void applyColours();

  Worker worker_;
  std::vector<Sized> sentences_;
  widgets::Sentence* remarks_ = nullptr;
  scenes::Remark::Tone tone_ = scenes::Remark::Tone::Plain;
  double zoom_ = 1;
};

}  // namespace spillway::gui
