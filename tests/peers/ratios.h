// The ratios of one measure to a peer's, over many programs.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace spillway::test {

class Ratios {
 public:
  double add(const std::string& program, double ours, double theirs) {
    return ratios_.emplace_back(ours / theirs, program).first;
  }

  void print(std::string_view title) {
    if (ratios_.empty()) return;
    std::ranges::sort(ratios_);
    double logSum = 0;
    for (const auto& [ratio, program] : ratios_) logSum += std::log(ratio);
    fmt::print("{:<28} geometric mean {:.3f}, median {:.3f}; best {:.2f} ({}), worst {:.2f} ({})\n",
               title, std::exp(logSum / static_cast<double>(ratios_.size())),
               ratios_[ratios_.size() / 2].first, ratios_.front().first, ratios_.front().second,
               ratios_.back().first, ratios_.back().second);
  }

 private:
  std::vector<std::pair<double, std::string>> ratios_;
};

}  // namespace spillway::test
