// Exporting from the window. The work is done off the GUI thread, and can be cancelled.
#pragma once

#include <QDialog>
#include <stop_token>

#include "app/gui/export_source.h"
#include "app/gui/live_session.h"
#include "app/gui/worker.h"

class QLabel;
class QProgressBar;

namespace spillway::gui {

class ExportForm;
class ExportPreview;

class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  explicit ExportDialog(ExportSource source, QWidget* parent = nullptr);

  /// Goes straight to asking for the name of a deck.
  void startOnSlides();
  /// Closes the dialog once it is done.
  void exportTo(const QString& path);
  /// A picture goes to the clipboard as the step in the preview; anything else as its text.
  void copy();
  bool isWorking() const { return worker_.isBusy(); }

  /// Cancels the work, or if there is none closes the dialog.
  void reject() override;

 private:
  /// Works on another thread, and returns what is then to be done on this one.
  using Task = std::function<std::function<void()>(const formats::Progress&)>;

  void askForFile();
  void start(Task task);
  void enable();

  ExportSource source_;
  ExportForm* form_;
  ExportPreview* preview_;
  QLabel* status_;
  QProgressBar* progress_;
  QPushButton* copy_;
  QPushButton* export_;
  QPushButton* close_;
  bool possible_ = true;
  std::stop_source cancel_;
  Worker worker_;
};

/// The dialog for the present step. `bookmarks` may be absent.
void exportPicture(QWidget* parent, const LiveSession& session, bool asSlides, figure::Theme theme,
                   const QString& documentTitle, FramesMaker bookmarks = {});

/// The dialog for a scene that is no stage's.
void exportScene(QWidget* parent, const SceneMaker& make, const std::string& view,
                 figure::Theme theme, const QString& fileStem);

}  // namespace spillway::gui
