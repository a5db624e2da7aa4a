// Opens the window.
#include <fmt/format.h>

#include <QApplication>
#include <QScreen>

#include "app/cli/command_line.h"
#include "app/gui/main_window.h"
#include "app/workbench/files.h"
#include "app/workbench/log.h"
#include "resources/embedded.h"

namespace {

using namespace spillway;

int run(int argc, char** argv, cli::WindowRequest& flags) {
  if (const std::optional<int> status = flags.parse(argc, argv)) return *status;
  if (!flags.file.empty()) flags.read();
  workbench::startLog(flags.verbose, flags.log);
  const workbench::Opening opening = workbench::Opening::forWindow(
      flags, flags.step ? std::optional(*flags.step - 1) : std::nullopt);

  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    fmt::print(
        stderr,
        "spillway-gui: there is no display; `spillway --help` lists the commands that need none\n");
    return 2;
  }
  int qtArgc = 1;
  const QApplication application(qtArgc, argv);
  QApplication::setDesktopFileName("spillway");
  const QImage icon = QImage::fromData(QByteArrayView(embedded("resources/icons/spillway.png")));
  QApplication::setWindowIcon(QPixmap::fromImage(icon));
  gui::MainWindow window;
  if (!flags.theme.empty())
    window.setTheme(flags.theme == "dark" ? paint::Theme::Dark : paint::Theme::Light);
  const bool asksForNothing = flags.file.empty() && flags.stage.empty() && !flags.step &&
                              !flags.present && flags.given.empty() && flags.choices.empty();
  asksForNothing ? window.resume() : window.open(opening);
  // Or its title bar would push the timeline off a small screen.
  if (window.height() >= window.screen()->availableSize().height())
    window.setWindowState(window.windowState() | Qt::WindowMaximized);
  window.show();
  window.offerRecovery();
  if (flags.present) window.present();
  return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
  cli::WindowRequest flags;
  try {
    return run(argc, argv, flags);
  } catch (const InputError& error) {
    std::fputs((describe(flags.file, error.diagnostic()) + "\n").c_str(), stderr);
  } catch (const std::exception& error) {
    std::fputs((error.what() + std::string("\n")).c_str(), stderr);
  }
  return 1;
}
