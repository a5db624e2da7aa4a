#include "app/gui/worker.h"

#include "app/workbench/files.h"

namespace spillway::gui {

Worker::Worker(QObject* parent) : QObject(parent) {
  pool_.setMaxThreadCount(1);
  pool_.setStackSize(8 << 20);
}

Worker::~Worker() {
  stop_.request_stop();
  pool_.waitForDone();
}

void Worker::start(Job job) {
  stop_.request_stop();
  stop_ = {};
  setBusy(true);
  pool_.start([this, job = std::move(job), stop = stop_.get_token()] {
    if (stop.stop_requested()) return;
    QMetaObject::invokeMethod(this, [this, stop, finish = job(stop)] {
      if (stop.stop_requested()) return;
      setBusy(false);
      finish();
    });
  });
}

void Worker::cancel() {
  stop_.request_stop();
  setBusy(false);
}

void Worker::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy) emit busyChanged(busy);
}

Diagnostic currentFailure() {
  try {
    throw;
  } catch (const InputError& error) {
    return error.diagnostic();
  } catch (const UsageError& error) {
    return {{}, error.what()};
  } catch (const workbench::FileError& error) {
    return {{}, error.what()};
  } catch (const std::exception& error) {
    return {{}, std::string("Spillway itself is at fault: ") + error.what()};
  }
}

QString inWords(const Diagnostic& diagnostic) {
  QString message = QString::fromStdString(diagnostic.message);
  const SourceSpan& span = diagnostic.span;
  if (span.line == 0) return message;
  return QObject::tr("Line %1, column %2: ").arg(span.line).arg(std::max(span.column, 1)) + message;
}

}  // namespace spillway::gui
