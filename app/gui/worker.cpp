#include "app/gui/worker.h"

#include "app/workbench/files.h"

namespace spillway::gui {

Worker::Worker(QObject* parent) : QObject(parent) {
  pool_.setMaxThreadCount(1);
  pool_.setStackSize(8 << 20);
  connect(this, &Worker::worked, this, &Worker::finish, Qt::QueuedConnection);
}

Worker::~Worker() {
  stop_.request_stop();
  pool_.waitForDone();
  in_.exchange({});
  out_.exchange({});
}

void Worker::start(Job job, const std::function<void(const Diagnostic&)>& failed) {
  if (failed)
    return start(
        [job = std::move(job), failed](const std::stop_token& stop) -> std::function<void()> {
          try {
            return job(stop);
          } catch (...) {
            return std::bind_front(failed, diagnosticOf(std::current_exception()));
          }
        });
  stop_.request_stop();
  stop_ = {};
  setBusy(true);
  in_.exchange({std::move(job), stop_.get_token()});
  pool_.start([this] { work(); });
}

void Worker::work() {
  auto job = in_.exchange({});
  if (!job.isWanted()) return;
  std::function<void()> result = std::exchange(job.function, {})(job.stop);
  out_.exchange({std::move(result), std::move(job.stop)});
  emit worked(QPrivateSignal());
}

void Worker::finish() {
  const auto result = out_.exchange({});
  if (!result.isWanted()) return;
  setBusy(false);
  result.function();
}

void Worker::cancel() {
  stop_.request_stop();
  setBusy(false);
}

void Worker::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy) emit busyChanged(busy);
}

QString inWords(const Diagnostic& diagnostic) { return qt(workbench::inWords(diagnostic)); }

}  // namespace spillway::gui
