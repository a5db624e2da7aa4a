// How long the window keeps a key waiting while a large function is compiled and laid out.
#include <fmt/format.h>

#include <QApplication>
#include <QTemporaryDir>
#include <algorithm>
#include <ctime>

#include "app/gui/main_window.h"
#include "tests/speed/child.h"
#include "tests/speed/twins.h"
#include "tests/support/files.h"

using namespace spillway;

namespace {

double milliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

/// Does the deed and waits for the picture. Prints all the work, and the longest stretch of it in
/// which the GUI thread took no event.
double measure(const std::string& name, gui::MainWindow& window,
               const std::function<void()>& deed) {
  const double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
  double longest = 0;
  const auto turn = [&](const std::function<void()>& work) {
    const double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    work();
    longest = std::max(longest, milliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
  };
  turn(deed);
  while (window.session().isBusy())
    turn([] { QApplication::processEvents(QEventLoop::WaitForMoreEvents); });
  turn([] { QApplication::processEvents(); });
  const double all = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
  fmt::print("{:<24} {:>9.0f} {:>12.0f} {:>7.3f}\n", name, all, longest, longest / all);
  return all;
}

}  // namespace

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  const QTemporaryDir folder;
  gui::MainWindow window(folder.filePath("window.ini"));
  window.resize(1280, 720);
  window.show();
  window.session().setAnimated(false);
  QApplication::processEvents();

  const std::string source = test::generateTwins(test::Shape::Chain, 10'000, 1).bril;
  fmt::print("A function of 10,000 operations; CPU time\n{:<24} {:>9} {:>12} {:>7}\n", "",
             "all, ms", "longest wait", "ratio");
  measure("open", window,
          [&] { window.open(workbench::Opening::of(workbench::Source{"chain.bril", source})); });
  measure("edit", window, [&] { window.findChild<widgets::Editor*>()->insertPlainText("\n"); });
  for (const scenes::Stage stage : scenes::kStages) {
    if (!window.session().hasSteps(stage)) continue;
    measure(fmt::format("show {}", stage->name), window, [&] { window.session().setStage(stage); });
  }

  std::filesystem::current_path(folder.path().toStdString());
  for (const char* name : {"nest.c", "dijkstra.c"}) {
    const std::filesystem::path file = test::corpusPath(std::string("../cases/") + name);
    if (!exists(file)) continue;
    window.saver().markClean();
    measure(fmt::format("open {}", name), window, [&] { window.openFile(file.c_str()); });
    double ours = HUGE_VAL;
    double theirs = HUGE_VAL;
    for (int turn = 0; turn < 5; ++turn) {
      ours = std::min(ours, measure("edit", window, [&] {
                        window.findChild<widgets::Editor*>()->insertPlainText("\n");
                      }));
      theirs = std::min(theirs, 1000 * test::run({"gcc", "-O2", "-c", file}).seconds);
    }
    fmt::print("An edit takes {:.0f} ms, and gcc -O2 -c {:.0f} ms: {:.2f}\n", ours, theirs,
               ours / theirs);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
