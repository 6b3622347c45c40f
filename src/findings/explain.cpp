// The area under the ROC curve, as the Mann-Whitney U statistic. The smaller side is sorted, and
// the other looked up in it. A feature's zeros are counted, not visited.

#include "truemap/explain.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/run.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "io/words.hpp"
#include "space/rounding.hpp"
#include "space/used_columns.hpp"

namespace truemap {
namespace {

/// Calls `visit(column - begin, value)` for the stored cells of these columns, row after row.
template <class Visit>
void for_each_cell_in(const DataView& view, std::span<const Index> rows, std::size_t begin,
                      std::size_t end, Visit visit) {
  std::visit(
      [&]<class View>(const View& held) {
        for (const Index row : rows) {
          if constexpr (std::is_same_v<View, SparseView>) {
            const auto* last = held.columns.data() + held.row_starts[row + 1];
            const auto* at = std::lower_bound(held.columns.data() + held.row_starts[row], last,
                                              static_cast<std::int32_t>(begin));
            for (; at != last && static_cast<std::size_t>(*at) < end; ++at) {
              visit(static_cast<std::size_t>(*at) - begin,
                    held.values[static_cast<std::size_t>(at - held.columns.data())]);
            }
          } else {
            for (std::size_t c = begin; c < end; ++c) visit(c - begin, held(row, c));
          }
        }
      },
      view);
}

struct SideTotals {
  double sum = 0;
  std::size_t nonzero = 0;
  std::size_t missing = 0;
  double least = HUGE_VAL;  ///< Like `most`, of the values that are not 0.
  double most = -HUGE_VAL;

  /// Whether `value` is one to rank by itself.
  bool add(double value) {
    if (value == 0) return false;
    if (std::isnan(value)) {
      ++missing;
      return false;
    }
    sum += value;
    ++nonzero;
    least = std::min(least, value);
    most = std::max(most, value);
    return true;
  }
};

/// One feature's values on the smaller side, against which those of the larger are ranked.
class RankedSide {
 public:
  void add(double value) { values_.push_back(value); }

  void sort(std::size_t zeros) {
    std::ranges::sort(values_);
    std::vector<double> distinct;
    const auto extend = [&](double value, std::size_t count) {
      if (distinct.empty() || distinct.back() != value) {
        distinct.push_back(value);
        below_.push_back(below_.back());
      }
      below_.back() += count;
    };
    const auto positive = std::ranges::upper_bound(values_, 0.0);
    std::for_each(values_.begin(), positive, [&](double value) { extend(value, 1); });
    extend(0, zeros);
    std::for_each(positive, values_.end(), [&](double value) { extend(value, 1); });
    values_ = std::move(distinct);
  }

  /// Twice the values below `value`, and once those that equal it.
  std::size_t twice_below(double value) const {
    // Without branches, as none of them could be predicted.
    std::size_t at = 0;
    for (std::size_t left = values_.size(); left > 1; left -= left / 2) {
      at += static_cast<std::size_t>(values_[at + left / 2] <= value) * (left / 2);
    }
    return below_[at + static_cast<std::size_t>(values_[at] < value)] +
           below_[at + static_cast<std::size_t>(values_[at] <= value)];
  }

 private:
  std::vector<double> values_;
  std::vector<std::size_t> below_{0};
};

void contrast_columns(const DataView& view, std::span<const Index> inside,
                      std::span<const Index> outside, std::size_t begin,
                      std::span<FeatureContrast> found) {
  const bool inside_is_small = inside.size() <= outside.size();
  const std::span<const Index> small = inside_is_small ? inside : outside;
  const std::span<const Index> large = inside_is_small ? outside : inside;
  const std::size_t count = found.size();
  std::vector<RankedSide> ranked(count);
  std::vector<SideTotals> of_small(count);
  std::vector<SideTotals> of_large(count);
  std::vector<std::uint64_t> twice_wins(count);
  for_each_cell_in(view, small, begin, begin + count, [&](std::size_t c, double value) {
    if (of_small[c].add(value)) ranked[c].add(value);
  });
  for (std::size_t c = 0; c < count; ++c) {
    ranked[c].sort(small.size() - of_small[c].nonzero - of_small[c].missing);
  }
  for_each_cell_in(view, large, begin, begin + count, [&](std::size_t c, double value) {
    if (of_large[c].add(value)) twice_wins[c] += ranked[c].twice_below(value);
  });
  for (std::size_t c = 0; c < count; ++c) {
    const std::size_t few = small.size() - of_small[c].missing;
    const std::size_t many = large.size() - of_large[c].missing;
    const std::uint64_t wins =
        twice_wins[c] + (many - of_large[c].nonzero) * ranked[c].twice_below(0);
    const std::uint64_t most = 2 * few * many;
    found[c] = {
        begin + c,
        {},
        static_cast<double>(inside_is_small ? most - wins : wins) / static_cast<double>(most),
        of_small[c].sum / static_cast<double>(few),
        of_large[c].sum / static_cast<double>(many)};
    if (most > 0 && of_small[c].nonzero + of_large[c].nonzero == few + many &&
        is_rounding_error(std::min(of_small[c].least, of_large[c].least),
                          std::max(of_small[c].most, of_large[c].most))) {
      found[c].auc = 0.5;
    }
    if (!inside_is_small) std::swap(found[c].mean_inside, found[c].mean_outside);
  }
}

/// The rows of the table that are inside, and those that are outside.
std::array<std::vector<Index>, 2> explained_sides(const Features& features,
                                                  std::span<const Index> rows,
                                                  std::optional<std::span<const Index>> against) {
  constexpr std::uint8_t kNeither = 2;
  std::vector<std::uint8_t> side_of(features.size(), against ? kNeither : 1);
  const auto put = [&](std::span<const Index> chosen, std::uint8_t side) {
    for (const Index row : chosen) {
      if (row >= side_of.size())
        io::fail("there is no row {} among {}, counting from 0", row, side_of.size());
      if (side == 1 && side_of[row] == 0)
        io::fail("the rows to explain and those to set them against overlap");
      side_of[row] = side;
    }
  };
  put(rows, 0);
  if (against) put(*against, 1);
  std::array<std::vector<Index>, 2> sides;
  for (Index row = 0; row < side_of.size(); ++row) {
    if (side_of[row] == kNeither) continue;
    const Index own = features.rows.empty() ? row : features.rows[row];
    if (own >= row_count(features.values)) io::fail("the features have no row {}", own);
    sides[side_of[row]].push_back(own);
  }
  if (sides[0].empty()) io::fail("there are no rows to explain");
  if (sides[1].empty()) io::fail("there are no other rows to set these against");
  return sides;
}

/// In the order of the columns, and only for the `used_columns`.
std::vector<FeatureContrast> contrast_features(const Features& features,
                                               std::span<const Index> rows,
                                               std::optional<std::span<const Index>> against,
                                               Run& run) {
  const auto sides = explained_sides(features, rows, against);
  const std::vector<std::int32_t> used = used_columns(features.values);
  const Values slots = in_slots(features.values, used);
  std::vector<FeatureContrast> found(column_count(slots.view));
  // Each chunk passes over all rows, so there are few, yet a chunk's values stay in the cache.
  const Chunks chunks{found.size(), std::max<std::size_t>(8, found.size() / 16)};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    contrast_columns(slots.view, sides[0], sides[1], chunks.begin(chunk), chunks.of(found, chunk));
  });
  for (FeatureContrast& contrast : found) contrast.column = column_at(used, contrast.column);
  return found;
}

std::vector<FeatureContrast> with_empty_columns(std::span<const FeatureContrast> found,
                                                std::size_t columns) {
  std::vector<FeatureContrast> all(columns, {.auc = 0.5});
  for (std::size_t column = 0; column < columns; ++column) all[column].column = column;
  for (const FeatureContrast& contrast : found) all[contrast.column] = contrast;
  return all;
}

std::string feature_name(const Features& features, std::size_t column) {
  return features.names.empty() ? std::to_string(column + 1) : features.names[column];
}

}  // namespace

void require_sound(const Features& features) {
  require_well_formed(features.values);
  const std::size_t columns = column_count(features.values);
  if (!features.names.empty() && features.names.size() != columns) {
    io::fail("there are {} names for {} features", features.names.size(), columns);
  }
}

std::vector<FeatureContrast> explain(const Features& features, std::span<const Index> rows,
                                     std::optional<std::span<const Index>> against,
                                     const RunOptions& run) {
  require_sound(features);
  Run work(run);
  work.begin("Explaining");
  std::vector<FeatureContrast> found = contrast_features(features, rows, against, work);
  // A caller may look up any name, and has paid for each already.
  if (found.size() < features.names.size())
    found = with_empty_columns(found, features.names.size());
  std::ranges::stable_sort(found, std::greater(), [](const FeatureContrast& contrast) {
    return std::isnan(contrast.auc) ? -1 : std::abs(contrast.auc - 0.5);
  });
  for (FeatureContrast& contrast : found)
    contrast.feature = feature_name(features, contrast.column);
  return found;
}

std::vector<std::string> telling_features(const Features& features, std::span<const Index> rows,
                                          std::span<const Index> against, Run& run) {
  constexpr std::size_t kSampled = 1000;
  constexpr std::size_t kNamed = 3;
  // A word that a third of these rows have, and no other, gets this.
  constexpr double kClear = 2.0 / 3;
  if (std::min(rows.size(), against.size()) < kSmallestGroup) return {};
  const std::vector<Index> others = drawn_by_lot(against, kSampled);
  std::vector<FeatureContrast> found =
      contrast_features(features, drawn_by_lot(rows, kSampled / 2), others, run);
  // Four standard errors, as one of many thousand features is high by chance.
  const double chance =
      4 / std::sqrt(12.0 * static_cast<double>(std::min(rows.size(), against.size())));
  std::erase_if(found, [&](const FeatureContrast& each) {
    // The ties of a feature that is 0 or 1, such as a word, leave less to chance.
    const double share = (each.mean_inside + each.mean_outside) / 2;
    const bool is_binary =
        std::abs(each.auc - 0.5 - (each.mean_inside - each.mean_outside) / 2) < 1e-12;
    const double spread = is_binary ? std::sqrt(3 * std::abs(share * (1 - share))) : 1;
    return !(each.auc >= std::max(kClear, 0.5 + chance * std::min(spread, 1.0)));
  });
  std::ranges::stable_sort(found, std::greater(), &FeatureContrast::auc);
  std::vector<std::string> names(std::min(kNamed, found.size()));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = feature_name(features, found[i].column);
  return names;
}

}  // namespace truemap
