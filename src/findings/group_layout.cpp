// The distances and the sizes of groups that a map gets clearly wrong. Means follow a few far
// points, which a reader does not, so medians must tell the same.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/squared.hpp"
#include "base/statistics.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

constexpr std::size_t kMostOfAKind = 5;

/// A group that is mostly one patch of the map, and whose means are not those of a few outliers.
struct SolidGroup {
  std::size_t place;
  /// Spreads from median distances.
  double typical_in_data;
  double typical_in_map;
  std::vector<double> middle;  ///< In dots.
  double reach;                ///< In dots.
  double rows;                 ///< That its figures in the data come from, at the least.
};

double median_distance(const Distances& distances, std::span<const Index> rows) {
  std::vector<double> between;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) between.push_back(distances.exact(rows[i], rows[j]));
  }
  std::erase(between, kUnknown);
  return median(std::move(between), 0) * distances.unit();
}

double dots_between(std::span<const double> first, const auto* second) {
  double squares = 0;
  for (std::size_t axis = 0; axis < first.size(); ++axis)
    squares += squared(first[axis] - second[axis]);
  return std::sqrt(squares);
}

std::vector<SolidGroup> solid_groups(const Scene& scene, const Groups& groups,
                                     const Grouping& grouping) {
  constexpr std::size_t kSampled = 64;
  // For a Gaussian on a line, the spread is 1.05 times the median distance, and less for any other.
  constexpr double kHeavyTailed = 1.4;
  constexpr double kMostly = 0.8;
  const std::size_t most_rows =
      grouping.distances_estimated ? sampled_for_geometry(groups.size()) : scene.map.rows;
  std::vector<SolidGroup> solid;
  for (std::size_t place = 0; place < groups.discussed(); ++place) {
    const Group& group = grouping.groups[place];
    const std::vector<Index> sample = drawn_by_lot(groups.rows[place], kSampled);
    SolidGroup own{place,
                   median_distance(scene.space.distances(), sample),
                   median_distance(scene.in_map, sample),
                   {},
                   0,
                   static_cast<double>(std::min(group.size, most_rows))};
    if (group.in_largest_piece < kMostly ||
        !(group.data_spread <= kHeavyTailed * own.typical_in_data) || own.typical_in_data == 0)
      continue;
    std::vector<double> values(sample.size());
    for (std::size_t axis = 0; axis < scene.dots.dimensions; ++axis) {
      std::ranges::transform(sample, values.begin(),
                             [&](Index row) { return scene.dots.of(row)[axis]; });
      own.middle.push_back(median(values, 0));
    }
    std::ranges::transform(sample, values.begin(),
                           [&](Index row) { return dots_between(own.middle, scene.dots.of(row)); });
    own.reach = quantile(values, 0.75);
    solid.push_back(std::move(own));
  }
  return solid;
}

struct Distortion {
  double size = 0;
  std::vector<std::size_t> groups;
};

/// The largest, without a second one on the same pair of groups.
std::vector<Distortion> largest_distortions(std::vector<Distortion> all) {
  std::ranges::stable_sort(all, std::greater(), &Distortion::size);
  std::vector<Distortion> kept;
  for (Distortion& next : all) {
    const auto repeats = [&](const Distortion& earlier) {
      const auto shared = std::ranges::count_if(next.groups, [&](std::size_t group) {
        return std::ranges::count(earlier.groups, group) > 0;
      });
      return static_cast<std::size_t>(shared) + 1 >= next.groups.size();
    };
    if (next.size > 0 && kept.size() < kMostOfAKind && std::ranges::none_of(kept, repeats))
      kept.push_back(std::move(next));
  }
  return kept;
}

std::string times(double ratio, std::string_view as_much) {
  if (ratio > 1 / 1.1 && ratio < 1.1) return fmt::format("about {}", as_much);
  return fmt::format("{:.{}f} times {}", ratio, ratio < 0.1 ? 2 : static_cast<int>(ratio < 10),
                     as_much);
}

class OrderJudge {
 public:
  OrderJudge(const Groups& groups, const Grouping& grouping)
      : groups_(groups),
        grouping_(grouping),
        compared_(std::min(groups.size(), kMostComparedGroups)),
        in_data_(compared_, compared_),
        in_map_(compared_, compared_) {
    for (const GroupDistance& pair : grouping.distances) {
      in_data_(pair.a, pair.b) = in_data_(pair.b, pair.a) = pair.data;
      in_map_(pair.a, pair.b) = in_map_(pair.b, pair.a) = pair.map;
    }
  }

  /// The worst case in which the map draws `from` nearer to one group and the data to another.
  Distortion worst_from(const SolidGroup& from, std::span<const SolidGroup> solid) const {
    Distortion worst;
    for (const SolidGroup& near : solid) {
      for (const SolidGroup& far : solid) {
        if (&near == &from || &far == &from) continue;
        const double size = reversal(from, near, far);
        if (size > worst.size) worst = {size, {from.place, near.place, far.place}};
      }
    }
    return worst;
  }

  Finding describe(const Distortion& wrong, bool tells_share) const {
    const auto [from, near, far] = std::tie(wrong.groups[0], wrong.groups[1], wrong.groups[2]);
    const std::string_view about = grouping_.distances_estimated ? "about " : "";
    Finding found = groups_.finding(FindingKind::WrongOrder, wrong.groups);
    found.evidence = {{"map_to_second", in_map_(from, near)},
                      {"map_to_third", in_map_(from, far)},
                      {"data_to_second", in_data_(from, near)},
                      {"data_to_third", in_data_(from, far)},
                      {"share_right", *grouping_.order_kept}};
    found.text = fmt::format(
        "The map draws {} nearer to {} than to {}, but in the data it is the reverse: {}{} against "
        "{}.",
        groups_.shown(from), groups_.shown(near), groups_.shown(far), about,
        number_text(in_data_(from, near)), number_text(in_data_(from, far)));
    if (tells_share && compared_ > 3) {
      found.text += fmt::format(" It has {}{} of all such orders right.", about,
                                percent_text(*grouping_.order_kept));
    }
    return found;
  }

  std::optional<double> share_right() const {
    double right = 0;
    double all = 0;
    for (std::size_t a = 0; a < compared_; ++a) {
      for (std::size_t b = 0; b < compared_; ++b) {
        for (std::size_t c = 0; c < compared_; ++c) {
          if (a == b || a == c || !(in_data_(a, b) < in_data_(a, c))) continue;
          ++all;
          right += in_map_(a, b) < in_map_(a, c) ? 1 : 0;
        }
      }
    }
    return all > 0 ? std::optional(right / all) : std::nullopt;
  }

 private:
  double reversal(const SolidGroup& from, const SolidGroup& near, const SolidGroup& far) const {
    constexpr double kClearInMap = 1.5;
    constexpr double kClearInData = 1.2;
    constexpr double kVisibleDots = 15;
    const double drawn = in_map_(from.place, far.place) / in_map_(from.place, near.place);
    const double to_near = in_data_(from.place, near.place);
    const double to_far = in_data_(from.place, far.place);
    const bool is_reversed = drawn >= kClearInMap && to_near >= kClearInData * to_far;
    if (!is_reversed) return 0;
    // The eye goes by the shores as much as by the middles.
    const double farther = dots_between(from.middle, far.middle.data()) -
                           dots_between(from.middle, near.middle.data());
    if (farther < kVisibleDots || farther < far.reach - near.reach) return 0;
    double variance = 0;
    for (const SolidGroup* group : {&from, &near, &far})
      variance += squared(grouping_.groups[group->place].data_spread / to_near) / group->rows;
    if (1 - to_far / to_near < 2 * std::sqrt(variance)) return 0;
    // Distances in many dimensions differ far less than those in a map.
    return std::min(std::log(drawn) / 3, std::log(to_near / to_far)) *
           std::pow(std::min({from.rows, near.rows, far.rows}), 0.25);
  }

  const Groups& groups_;
  const Grouping& grouping_;
  std::size_t compared_;
  Matrix in_data_;
  Matrix in_map_;
};

/// By how much the map draws `large` too wide beside `small`, if that changes what a reader
/// concludes.
double overdrawn(const SolidGroup& large, const SolidGroup& small, const Grouping& grouping) {
  constexpr double kClear = 1.6;
  constexpr double kAlike = 1.2;
  constexpr double kVisibleDots = 3;
  const Group& a = grouping.groups[large.place];
  const Group& b = grouping.groups[small.place];
  const double drawn = a.map_spread / b.map_spread;
  const double real = a.data_spread / b.data_spread;
  const double typically_drawn = large.typical_in_map / small.typical_in_map;
  const double typically_real = large.typical_in_data / small.typical_in_data;
  // Either the data has them alike or reversed, or the map has.
  const bool misleads = (real < kAlike && std::min(drawn, typically_drawn) > kClear) ||
                        (std::min(drawn, typically_drawn) > 1 / kAlike && real < 1 / kAlike);
  if (!misleads || !std::isfinite(drawn) || std::max(large.reach, small.reach) < kVisibleDots)
    return 0;
  // The standard error of a spread's logarithm is largest for a Gaussian on a line.
  const double error = std::sqrt(0.5 / large.rows + 0.5 / small.rows);
  const double excess =
      std::log(std::min(drawn / real, typically_drawn / typically_real) / kClear) - 2 * error;
  return excess * std::pow(std::min(large.rows, small.rows), 0.25);
}

Finding describe_size(const Distortion& wrong, const Groups& groups, const Grouping& grouping) {
  std::vector<std::size_t> pair = wrong.groups;
  const auto ratio = [&](double Group::* spread) {
    return grouping.groups[pair[0]].*spread / grouping.groups[pair[1]].*spread;
  };
  // The clearer of the two ratios reads best above 1.
  if (ratio(&Group::map_spread) * ratio(&Group::data_spread) < 1) std::swap(pair[0], pair[1]);
  Finding found = groups.finding(FindingKind::WrongSize, pair);
  found.evidence = {{"map_ratio", ratio(&Group::map_spread)},
                    {"data_ratio", ratio(&Group::data_spread)}};
  found.text = fmt::format("The map draws {} {} as {}, but in the data it is {}{}.",
                           groups.shown(pair[0]), times(ratio(&Group::map_spread), "as wide"),
                           groups.shown(pair[1]), times(ratio(&Group::data_spread), "as wide"),
                           grouping.distances_estimated ? ", by estimate" : "");
  return found;
}

}  // namespace

void judge_layout(const Scene& scene, const Groups& groups, Grouping& grouping) {
  const std::vector<SolidGroup> solid = solid_groups(scene, groups, grouping);
  const OrderJudge judge(groups, grouping);
  grouping.order_kept = judge.share_right();
  std::vector<Distortion> orders(solid.size());
  scene.run.parallel_for(solid.size(), [&](std::size_t from, std::size_t) {
    orders[from] = judge.worst_from(solid[from], solid);
  });
  bool is_first = true;
  for (const Distortion& wrong : largest_distortions(std::move(orders))) {
    grouping.findings.push_back(judge.describe(wrong, std::exchange(is_first, false)));
  }
  std::vector<Distortion> sizes;
  for (const SolidGroup& large : solid) {
    for (const SolidGroup& small : solid) {
      if (const double size = overdrawn(large, small, grouping); size > 0)
        sizes.push_back({size, {large.place, small.place}});
    }
  }
  for (const Distortion& wrong : largest_distortions(std::move(sizes))) {
    grouping.findings.push_back(describe_size(wrong, groups, grouping));
  }
}

}  // namespace truemap
