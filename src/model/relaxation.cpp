// Out-of-sample placing by the SMACOF update of one point, with momentum, on the frozen map.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "base/thresholds.hpp"
#include "kernels/pull.hpp"
#include "kernels/scans.hpp"
#include "model/float_map.hpp"
#include "model/one_side.hpp"
#include "model/placer.hpp"
#include "stress/counted_rows.hpp"
#include "stress/schedule.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// Fitted points cannot give way to a new one as they did to each other, so they push it harder.
constexpr float kStiffness = 1.5F;
/// How far a point may move, in radii, before the rows within its reach are gathered anew.
constexpr float kLeeway = 0.5F;

kernels::Weighting read_weighting(const Archive& archive) {
  const auto within = [&](std::string_view name, float least, float most) {
    const float value = archive.one<float>(name);
    if (std::isnan(value) || value < least || value > most) refuse_section(name);
    return value;
  };
  kernels::Weighting weighting;
  try {
    weighting.shape = parse_weight(archive.one<std::string>("stress.weight"));
  } catch (const OptionError&) {
    refuse_section("stress.weight");
  }
  weighting.either = archive.one<std::int32_t>("stress.either") != 0;
  weighting.data_share = within("stress.data_share", 0, 1);
  weighting.length = within("stress.length", 0, kUnknown);
  weighting.width = within("stress.width", 0, kUnknown);
  return weighting;
}

/// For each fitted row, whether it is a copy that had no weight in the fit.
std::vector<bool> read_copies(const Archive& archive, std::size_t rows) {
  std::vector<bool> is_copy(rows);
  if (const auto* copies = archive.find<std::int32_t>("stress.copies")) {
    for (const std::int32_t row : *copies) {
      if (row < 1 || std::cmp_greater_equal(row, rows)) refuse_section("stress.copies");
      is_copy[static_cast<std::size_t>(row)] = true;
    }
  }
  return is_copy;
}

/// Some fitted points, laid out for the kernel.
struct AnchorList {
  std::size_t dimensions;
  std::vector<float> coordinates;
  std::vector<float> distances;
  float mass = 1;  ///< How many points each stands for.

  AnchorList(std::size_t axes, std::size_t count)
      : dimensions(axes),
        coordinates(axes * round_up(count, kWidestVector)),
        distances(round_up(count, kWidestVector), kUnknown) {}

  float& coordinate(std::size_t anchor, std::size_t axis) {
    return coordinates[axis * distances.size() + anchor];
  }
  kernels::Anchors view() const {
    return {dimensions, distances.size(), coordinates.data(), distances.data()};
  }
};

/// Starts a point among its neighbours, and lets it settle under the forces with which the method
/// ended. The nearest rows act one by one, and a sample stands for all the others.
class RelaxingPlacer : public Placer {
 public:
  RelaxingPlacer(const Archive& archive, const FittedRows& rows, const ModelInfo& info)
      : map_(info.map.coordinates),
        start_(interpolating_placer(rows, info)),
        floats_(map_, rows.unit()),
        weighting_(read_weighting(archive)),
        k_(std::min(archive.count("stress.neighbors"), map_.rows)),
        radius_(archive.one<float>("stress.radius")),
        is_copy_(read_copies(archive, map_.rows)),
        pool_(Random(0).permutation(map_.rows)) {
    std::erase_if(pool_, [&](Index row) { return is_copy_[row]; });
    const std::size_t counted = pool_.size();
    // Up to `exact_rows`, the engine gives a step weight's two terms their plain weights. So a
    // sample of that size acts as all rows do.
    pool_.resize(
        std::min(pool_.size(), is_step() ? thresholds().exact_rows : thresholds().placing_sample));
    std::ranges::stable_sort(pool_, {}, [&](Index row) { return map_(row, 0); });
    pool_coordinates_ = floats_.by_axis(map_, pool_);
    pool_width_ = round_up(pool_.size(), kWidestVector);
    if (!is_step()) pool_mass_ = static_cast<float>(counted) / static_cast<float>(pool_.size());
  }

  std::size_t neighbors_needed() const override {
    return std::max(k_ + kVotingNeighbors, start_->neighbors_needed());
  }

  void place(const NewRow& given, std::span<double> position) const override {
    const std::vector<Neighbor> nearest = nearest_without_copies(given);
    const NewRow row{given.measure, nearest};
    start_->place(row, position);
    std::vector<float> point = floats_.narrow(position);
    relax(row, point);
    for (std::size_t axis = 0; axis < map_.cols; ++axis) {
      position[axis] = floats_.widen(point[axis], axis);
    }
  }

 private:
  bool is_step() const { return weighting_.shape == Weight::Step; }

  /// Copies would crowd the others out of the list, so the pool's nearest take their places.
  std::vector<Neighbor> nearest_without_copies(const NewRow& row) const {
    std::vector<Neighbor> nearest{row.nearest.front()};
    std::ranges::copy_if(row.nearest.subspan(1), std::back_inserter(nearest),
                         [&](const Neighbor& other) { return !is_copy_[other.row]; });
    if (nearest.size() == row.nearest.size()) return nearest;
    std::vector<float> distances(pool_width_);
    row.measure(pool_, distances.data());
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      const Neighbor other{distances[i], pool_[i]};
      if (other.known() && row.nearest.back() < other) nearest.push_back(other);
    }
    const std::size_t kept = std::min(nearest.size(), row.nearest.size());
    std::ranges::partial_sort(nearest, nearest.begin() + static_cast<std::ptrdiff_t>(kept));
    nearest.resize(kept);
    return nearest;
  }

  AnchorList nearest_of(const NewRow& row) const {
    AnchorList list(map_.cols, row.nearest.size());
    for (std::size_t i = 0; i < row.nearest.size(); ++i) {
      const Index other = row.nearest[i].row;
      list.distances[i] = static_cast<float>(row.nearest[i].distance);
      for (std::size_t axis = 0; axis < map_.cols; ++axis) {
        list.coordinate(i, axis) = floats_.narrow(map_(other, axis), axis);
      }
    }
    return list;
  }

  /// The places in the pool of the points that can act on one within `radius` of `start`.
  std::vector<Index> within_reach(const NewRow& row, std::span<const float> start,
                                  float radius) const {
    // With a radius that the user gave, rows beyond the nearest may lie within it in the data.
    if (!is_step() || row.nearest.back().distance < radius) return index_range(0, pool_.size());
    const float reach = (1 + kLeeway) * radius;
    const auto along = std::span(pool_coordinates_).first(pool_.size());
    const auto strip = std::span(std::ranges::lower_bound(along, start[0] - reach),
                                 std::ranges::upper_bound(along, start[0] + reach));
    const auto first = static_cast<Index>(strip.data() - along.data());
    std::vector<float> squares(strip.size() + 2 * kWidestVector, kUnknown);
    std::fill_n(squares.begin(), strip.size(), 0.0F);
    for (std::size_t axis = 0; axis < map_.cols; ++axis) {
      const float* coordinates = strip.data() + axis * pool_width_;
      const float own = start[axis];
      for (std::size_t i = 0; i < strip.size(); ++i) {
        squares[i] += (coordinates[i] - own) * (coordinates[i] - own);
      }
    }
    FloatBuffer selected(squares.size());
    std::vector<Index> places(squares.size());
    places.resize(kernels::select_between({squares.data(), strip.size()}, 0, reach * reach,
                                          selected.data(), places.data()));
    for (Index& place : places) place += first;
    return places;
  }

  AnchorList others_of(const NewRow& row, std::span<const float> start, float radius) const {
    std::vector<Index> places = within_reach(row, start, radius);
    const std::size_t count = std::min(places.size(), thresholds().placing_sample);
    AnchorList list(map_.cols, count);
    if (count == 0) return list;
    list.mass = pool_mass_ * static_cast<float>(places.size()) / static_cast<float>(count);
    for (std::size_t i = 0; count < places.size() && i < count; ++i) {
      places[i] = places[i * places.size() / count];
    }
    std::vector<Index> others(count);
    for (std::size_t i = 0; i < count; ++i) others[i] = pool_[places[i]];
    row.measure(others, list.distances.data());
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_beyond = row.nearest.back() < Neighbor{list.distances[i], others[i]};
      if (!is_beyond) list.distances[i] = kUnknown;
      for (std::size_t axis = 0; axis < map_.cols; ++axis) {
        list.coordinate(i, axis) = pool_coordinates_[axis * pool_width_ + places[i]];
      }
    }
    return list;
  }

  float radius_of(const NewRow& row) const {
    constexpr double kJustAbove = 1 + 1e-4;
    const double kth = row.nearest[std::min(k_, row.nearest.size()) - 1].distance;
    return radius_ > 0 ? radius_ : static_cast<float>(kth * kJustAbove);
  }

  void relax(const NewRow& row, std::vector<float>& point) const {
    constexpr int kFewestSteps = 10;
    constexpr int kMostSteps = 50;
    constexpr float kMomentum = 0.5F;
    const float radius = radius_of(row);
    AnchorList nearest = nearest_of(row);
    AnchorList others = others_of(row, point, radius);
    std::vector<float> gathered_at = point;
    std::vector<float> scratch(
        std::max(nearest.distances.size(), round_up(thresholds().placing_sample, kWidestVector)));
    std::vector<float> velocity(point.size());
    std::vector<float> sums(point.size() + 1);
    for (int step = 0; step < kMostSteps; ++step) {
      const float moved =
          std::inner_product(point.begin(), point.end(), gathered_at.begin(), 0.0F, std::plus(),
                             [](float now, float then) { return (now - then) * (now - then); });
      if (is_step() && moved > kLeeway * kLeeway * radius * radius) {
        others = others_of(row, point, radius);
        gathered_at = point;
      }
      std::ranges::fill(sums, 0);
      for (const AnchorList* list : {&nearest, &others}) {
        kernels::add_pull(weighting_, radius, list->mass, list->view(), point.data(),
                          scratch.data(), sums.data());
      }
      if (!(sums.back() > 0)) return;
      // Only a point that is still on its way, and not swinging, gets more steps.
      const float drive = std::inner_product(velocity.begin(), velocity.end(), sums.begin(), 0.0F);
      if (step >= kFewestSteps && drive <= 0) return;
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        velocity[axis] = kMomentum * velocity[axis] + sums[axis] / sums.back();
        point[axis] += velocity[axis];
      }
    }
  }

  const Matrix& map_;
  std::unique_ptr<Placer> start_;
  FloatMap floats_;
  kernels::Weighting weighting_;
  std::size_t k_;
  float radius_;  ///< 0 where each row has its own.
  std::vector<bool> is_copy_;
  std::vector<Index> pool_;  ///< Random rows, in their order along the first axis.
  std::vector<float> pool_coordinates_;
  std::size_t pool_width_ = 0;
  float pool_mass_ = kStiffness;
};

}  // namespace

void store_forces(const Space& space, const Recipe& recipe, const MapOptions& options,
                  Archive& archive, Run& run) {
  const Distances& distances = space.distances();
  const CountedRows counted(distances, recipe, options, run);
  const kernels::Weighting weighting =
      Schedule(recipe, options, summarize_distances(counted.points, run)).weighting(1);
  std::vector<std::int32_t> copies;
  for (Index row = 0; row < distances.size(); ++row) {
    if (counted.points.points()[counted.point_of[row]] != row) {
      copies.push_back(static_cast<std::int32_t>(row));
    }
  }
  archive.put("stress.copies", std::move(copies));
  archive.put_one("stress.weight", std::string(name_of(weighting.shape)));
  archive.put_one<std::int32_t>("stress.either", weighting.either ? 1 : 0);
  archive.put_one("stress.data_share", weighting.data_share);
  archive.put_one("stress.length", weighting.length);
  archive.put_one("stress.width", weighting.width);
  archive.put_one<std::int32_t>("stress.neighbors", options.neighbors.value_or(kDefaultNeighbors));
  archive.put_one("stress.radius", static_cast<float>(std::min(
                                       options.radius.value_or(0) / distances.unit(), 1e30)));
}

std::unique_ptr<Placer> relaxing_placer(const Archive& archive, const FittedRows& rows,
                                        const ModelInfo& info) {
  return std::make_unique<RelaxingPlacer>(archive, rows, info);
}

}  // namespace truemap
