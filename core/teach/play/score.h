// A learner's score. A question is worth three points, less one for each hint or wrong answer.
#pragma once

#include <algorithm>
#include <vector>

namespace spillway::play {

class Score {
 public:
  static constexpr int kWorth = 3;

  /// These two are about the question that is open.
  void penalise() { lost_[answered_] = std::min(lost_[answered_] + 1, kWorth); }
  void forfeit() { lost_[answered_] = kWorth; }

  void advance() { lost_.resize(std::max(lost_.size(), ++answered_ + 1)); }
  /// What a question has lost stays lost, so going back wins nothing.
  void retreat() { --answered_; }

  int possible() const { return kWorth * static_cast<int>(answered_); }
  int points() const {
    int points = possible();
    for (std::size_t i = 0; i < answered_; ++i) points -= lost_[i];
    return points;
  }

 private:
  std::vector<int> lost_ = {0};
  std::size_t answered_ = 0;
};

}  // namespace spillway::play
