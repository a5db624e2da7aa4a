// A program as text that the reader of its own language takes back, whatever passes it has been
// through.
#pragma once

#include <string>

#include "core/ir/ir.h"

namespace spillway::front {

std::string writeTextbook(const ir::Program& program);
/// These two require that there is no phi. Bril also, that no test has been replaced.
std::string writeBril(const ir::Program& program, bool asJson);
/// Plain C for the program's word size: variables, casts and gotos. Throws `InputError` for what
/// that cannot say.
std::string writeC(const ir::Program& program);

}  // namespace spillway::front
