// Graphviz's hook for messages takes no context, so they are gathered in a global under the mutex.
#include "views/graphviz/library.h"

namespace spillway::graphviz {
namespace {

std::mutex libraryMutex;
std::string collected;

int collect(char* text) {
  collected += text;
  return 0;
}

}  // namespace

LibraryLock::LibraryLock() : guard_(libraryMutex) {
  collected.clear();
  agseterr(AGWARN);
  agseterrf(collect);
  agreseterrors();
}

const std::string& LibraryLock::messages() const { return collected; }

std::string attributeOf(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value ? value : "";
}

}  // namespace spillway::graphviz
