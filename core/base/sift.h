// Filtering for the inner loops over a graph's nodes.
#pragma once

#include <span>

namespace spillway {

/// Moves the items that pass to the front, in order, and returns them. Unlike `std::remove_if` it
/// has no branch, which the processor would guess wrongly for every other item.
template <class Item, class Test>
std::span<Item> keepIf(std::span<Item> items, Test passes) {
  std::size_t kept = 0;
  for (const Item item : items) {
    items[kept] = item;
    kept += passes(item) ? 1 : 0;
  }
  return items.first(kept);
}

}  // namespace spillway
