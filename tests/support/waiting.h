// Waiting for a window to come to rest.
#pragma once

#include <QCoreApplication>
#include <QTest>

namespace spillway::test {

/// A worker's result changes the widgets, whose layouts follow only later, one level at a time.
template <class Busy>
void waitWhile(const Busy& busy) {
  const auto isAtRest = [&] {
    constexpr int kLevels = 8;
    for (int level = 0; level < kLevels; ++level)
      QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    return !busy();
  };
  QTRY_VERIFY_WITH_TIMEOUT(isAtRest(), 120'000);
}

}  // namespace spillway::test
