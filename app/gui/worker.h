// Runs long jobs off the GUI thread, where only the newest job matters.
#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>

#include "app/gui/kit.h"
#include "app/workbench/job.h"
#include "app/workbench/reports.h"

namespace spillway::gui {

class Worker : public QObject {
  Q_OBJECT

 public:
  using Job = workbench::Job;

  explicit Worker(QObject* parent = nullptr);
  ~Worker() override;

  /// Cancels the job before it. If it throws, `failed` is called on the GUI thread.
  void start(Job job, const std::function<void(const Diagnostic&)>& failed = {});
  /// The job is asked to stop, and whatever it returns is dropped.
  void cancel();
  bool isBusy() const { return busy_; }

 signals:
  void busyChanged(bool busy);
  void worked(QPrivateSignal);

 private:
  /// All that passes between the threads. It has a standard mutex, as ThreadSanitizer cannot see
  /// Qt's.
  template <class Function>
  class Tray {
   public:
    struct Item {
      Function function;
      std::stop_token stop;
      bool isWanted() const { return function && !stop.stop_requested(); }
    };
    Item exchange(Item item) {
      const std::scoped_lock lock(mutex_);
      return std::exchange(item_, std::move(item));
    }

   private:
    std::mutex mutex_;
    Item item_;
  };

  void work();
  void finish();
  void setBusy(bool busy);

  Tray<Job> in_;
  Tray<std::function<void()>> out_;
  QThreadPool pool_;
  std::stop_source stop_;
  bool busy_ = false;
};

using workbench::diagnosticOf;
/// "Line 3, column 7: ...".
QString inWords(const Diagnostic& diagnostic);

}  // namespace spillway::gui
