#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// The square of Kruskal's stress, Σ(e − ê)² / Σe², where ê is the closest fit to the map's
/// distances e that never falls as the data's rise. Tied pairs may take any order, and missing ones
/// play no part.
class KruskalStress {
 public:
  KruskalStress(const Distances& distances, std::size_t axes, Run& run);

  /// `map` and `gradient` hold a row of coordinates for each point.
  double operator()(std::span<const double> map, std::span<double> gradient);

  /// What gives the distances in `map` the mean square of those in the data, in their unit.
  double scale_of(std::span<const double> map);

 private:
  struct Pair {
    double length;  ///< In the data until the pairs are sorted, and then in the map.
    Index first;
    Index second;
  };
  /// Neighbouring pairs that share one ê.
  struct Pool {
    double sum;
    double count;
  };
  /// The ê of the pairs from the last step's `end` to below this one's.
  struct Step {
    double fitted;
    std::size_t end;
  };
  /// A run of the pairs that splits no tie, for one thread.
  struct Part {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::pair<std::size_t, std::size_t>> ties;
    std::vector<Pool> pools;
    std::vector<double> gradient;
    double squares = 0;
  };

  static void pool(std::vector<Pool>& pools, Pool next);
  void sort_pairs();
  void cut_into_parts();
  double measure(std::span<const double> map);
  void fit(Part& part);
  void add_forces(Part& part, std::span<const double> map, std::span<const Step> steps,
                  double stress) const;

  std::size_t axes_;
  Run& run_;
  std::vector<Pair> pairs_;
  std::vector<Part> parts_;
  double data_squares_ = 0;
};

}  // namespace truemap
