// The commands of `spillway`. Each returns the exit status, or throws.
#pragma once

#include "app/cli/request.h"

namespace spillway::cli {

ExitStatus alloc(const Request& request);
ExitStatus steps(const Request& request);
ExitStatus shuffle(const Request& request);
ExitStatus schedule(const Request& request);
ExitStatus compile(const Request& request);
ExitStatus run(const Request& request);
ExitStatus course(const Request& request);
ExitStatus glossary(const Request& request);
ExitStatus samples(const Request& request);
ExitStatus machines(const Request& request);

}  // namespace spillway::cli
