#pragma once

#include <cstddef>
#include <vector>

#include "kernels/forces.hpp"
#include "space/nearest.hpp"
#include "stress/stress.hpp"

namespace truemap {

/// The distances of a sample of pairs, without those to far outliers.
struct DistanceSummary {
  double mean = 0;
  double deviation = 0;
  double low = 0;   ///< A low percentile, above 0.
  double high = 0;  ///< A high percentile.
};

DistanceSummary summarize_distances(const Distances& distances, Run& run);

/// Radii that just take in these distances. For 0, the median of the others, or else `fallback`.
std::vector<float> radii_from(std::span<const double> radii, double fallback);

/// The same from each point's k-th neighbour, or its last known one.
std::vector<float> neighbor_radii(const NeighborLists& lists, std::size_t k, double fallback);

/// The weights and the rate as they change over a run, from global at time 0 to local at time 1.
class Schedule {
 public:
  Schedule(const Recipe& recipe, const MapOptions& options, const DistanceSummary& summary);

  const Recipe& recipe() const { return recipe_; }
  kernels::Weighting weighting(double time) const;
  float radius(double time, float final_radius) const;
  float rate(double time) const;

 private:
  Recipe recipe_;
  DistanceSummary summary_;
  double data_share_;
  double final_locality_;
};

}  // namespace truemap
