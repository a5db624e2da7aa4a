// Takes the place of views/paint in a build without Qt.
#include "views/formats/painted.h"
#include "core/base/diagnostic.h"

namespace spillway::paint {
namespace {

[[noreturn]] void refuse() {
  throw UsageError("this Spillway was built without Qt, which paints PNG, PDF and GIF");
}

}  // namespace

std::shared_ptr<void> startFonts() { return nullptr; }
double pngScaleOf(const formats::Pages&) { refuse(); }
std::string toPng(const formats::Page&, figure::Theme, double) { refuse(); }
std::string toPdf(const formats::Pages&, const formats::Progress&) { refuse(); }
std::string toSlides(const formats::Frames&, const formats::Style&, const formats::Progress&) {
  refuse();
}
std::string toGif(const formats::Pages&, const formats::Progress&) { refuse(); }

}  // namespace spillway::paint
