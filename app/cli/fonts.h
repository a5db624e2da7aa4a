// Lets a command paint, with no display.
#pragma once

#include <QGuiApplication>
#include <memory>

namespace spillway::cli {

/// Qt has its fonts for as long as the result lives.
inline std::unique_ptr<QGuiApplication> startFonts() {
  static int argc = 1;
  static std::string name = "spillway";
  static char* argv = name.data();
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "*.warning=false");
  QHashSeed::setDeterministicGlobalSeed();  // It decides the order of a PDF's fonts.
  return std::make_unique<QGuiApplication>(argc, &argv);
}

}  // namespace spillway::cli
