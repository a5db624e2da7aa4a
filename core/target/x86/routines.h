// The text of the run-time library, in pieces that are printed only when needed.
#pragma once

#include "core/target/common/runtime.h"

namespace spillway::target::x86 {

runtime::Library library();

}  // namespace spillway::target::x86
