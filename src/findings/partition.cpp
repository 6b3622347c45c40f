#include "findings/partition.hpp"

#include <algorithm>
#include <utility>

namespace truemap {

RowSets rows_by_set(std::span<const int> set_of) {
  RowSets sets(set_of.empty() ? 0 : std::ranges::max(set_of) + 1);
  for (Index row = 0; row < set_of.size(); ++row) {
    if (set_of[row] >= 0) sets[set_of[row]].push_back(row);
  }
  return sets;
}

int number_by_size(std::span<int> set_of, std::size_t fewest) {
  RowSets sets = rows_by_set(set_of);
  std::erase_if(sets, [&](const auto& rows) { return rows.size() < fewest; });
  std::ranges::sort(sets, [](const auto& first, const auto& second) {
    return std::pair(second.size(), first[0]) < std::pair(first.size(), second[0]);
  });
  std::ranges::fill(set_of, -1);
  int count = 0;
  for (const auto& rows : sets) {
    for (const Index row : rows) set_of[row] = count;
    ++count;
  }
  return count;
}

int prevailing_in(std::span<const Index> rows, std::span<const int> values) {
  std::vector<int> votes(rows.size());
  std::ranges::transform(rows, votes.begin(), [&](Index row) { return values[row]; });
  return most_frequent(std::move(votes));
}

int most_frequent(std::vector<int> votes) {
  std::ranges::sort(votes);
  int winner = -1;
  std::ptrdiff_t most = 0;
  for (auto first = std::ranges::lower_bound(votes, 0); first != votes.end();) {
    const auto end = std::upper_bound(first, votes.end(), *first);
    if (end - first > most) {
      most = end - first;
      winner = *first;
    }
    first = end;
  }
  return winner;
}

}  // namespace truemap
