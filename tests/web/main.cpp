// The page's engine on the desktop: a command on each line of the input, and an answer on each line
// of the output.
#include <iostream>

#include "app/web/engine.h"

int main() {
  spillway::web::Engine engine;
  for (std::string line; std::getline(std::cin, line);)
    std::cout << engine.answer(line) << '\n' << std::flush;
}
