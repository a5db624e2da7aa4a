// The engine behind the page. It takes a command as JSON, and answers with all that is then to be
// shown: web/page/protocol.ts has the types of both. It is the same code on the desktop, where the
// tests hold the browser's answers to it.
#pragma once

#include <memory>
#include <string>

namespace spillway::web {

class Engine {
 public:
  Engine();
  ~Engine();

  /// Whatever goes wrong is a part of the answer.
  std::string answer(std::string_view command);

 private:
  class Desk;
  std::unique_ptr<Desk> desk_;
};

}  // namespace spillway::web
