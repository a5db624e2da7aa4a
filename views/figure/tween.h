// The frames between two Figures.
#pragma once

#include "views/figure/figure.h"

namespace spillway::figure {

/// `to`, with its keyed parts the fraction `t` of the way from where they were in `from`. Parts
/// that only one of them has fade in or out.
Figure tween(const Figure& from, const Figure& to, double t);

}  // namespace spillway::figure
