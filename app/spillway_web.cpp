// What WebAssembly exports: the engine, as one function on strings.
#include "app/web/engine.h"

/// The answer lasts until the next call.
extern "C" [[gnu::visibility("default")]] const char* answer(const char* command) {
  static spillway::web::Engine engine;
  static std::string last;
  last = engine.answer(command);
  return last.c_str();
}
