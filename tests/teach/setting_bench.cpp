// Sets 200 problems in each topic. None of the pipeline's own stages may take more than twice as
// long as allocation.
#include <fmt/format.h>

#include <QGuiApplication>
#include <QTemporaryDir>
#include <ctime>

#include "app/workbench/teach/homework.h"
#include "core/analysis/report.h"

using namespace spillway;

namespace {

constexpr int kCount = 200;

template <class Work>
double cpuSeconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Times {
  double drawing = 0;
  double setting = 0;
};

Times timesOf(teach::Topic topic) {
  const teach::Request request{.topic = topic,
                               .rubric = {.conventions = teach::usualConventionsOn(topic)}};
  const QTemporaryDir folder;
  return {cpuSeconds([&] {
            teach::Generator generator(request);
            for (int i = 0; i < kCount; ++i) generator.next();
          }),
          cpuSeconds([&] {
            workbench::writeHomework({.request = request,
                                      .students = workbench::numberedStudents(kCount),
                                      .folder = folder.path().toStdString(),
                                      .seed = 1});
          })};
}

}  // namespace

int main(int argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QGuiApplication fonts(argc, argv);
  fmt::print("{} problems of the usual size, as PDF; CPU time\n", kCount);
  fmt::print("{:<22} {:>10} {:>6} {:>16} {:>6}\n", "topic", "setting, s", "ratio",
             "search alone, s", "ratio");
  const Times peer = timesOf(&teach::kAllocation);
  bool within = true;
  for (const teach::Topic info : teach::kTopics) {
    const Times times = info == &teach::kAllocation ? peer : timesOf(info);
    fmt::print("{:<22} {:>10.2f} {:>6.2f} {:>16.2f} {:>6.2f}\n", info->name, times.setting,
               times.setting / peer.setting, times.drawing, times.drawing / peer.drawing);
    std::fflush(stdout);
    if (analysis::analysisNamed(info->stage) == nullptr)
      within = within && times.setting <= 2 * peer.setting;
  }
  return within ? 0 : 1;
}
