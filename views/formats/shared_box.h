// The one bounding box of a view's pictures over several steps.
#pragma once

#include <vector>

#include "views/figure/figure.h"

namespace spillway::formats {

/// Pictures keep their origin from step to step, so nothing jumps. But a scene may replace its
/// picture by another that lies elsewhere, and a box around both would be mostly empty. That starts
/// a new stretch, and the stretches share only their size.
class SharedBox {
 public:
  struct Stretch {
    int first;  // Its first step, counting the pictures that were added.
    figure::Box box;
  };

  void add(const figure::Figure& figure);

  const std::vector<Stretch>& stretches() const { return stretches_; }
  figure::Size size() const;
  /// The top left corner of a box of that size around this step's stretch.
  figure::Point cornerAt(int step) const;

 private:
  std::vector<Stretch> stretches_;
  int steps_ = 0;
};

}  // namespace spillway::formats
