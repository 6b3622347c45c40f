#pragma once

#include <vector>

#include "base/statistics.hpp"

namespace truemap {

/// Items that start apart and are joined into sets, each known by one of its items.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t items) : parent_(index_range(0, items)) {}

  Index find(Index item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  /// The joined set is known as that of `host` was. False if the two were one already.
  bool join(Index guest, Index host) {
    guest = find(guest);
    host = find(host);
    parent_[guest] = host;
    return guest != host;
  }

 private:
  std::vector<Index> parent_;
};

}  // namespace truemap
