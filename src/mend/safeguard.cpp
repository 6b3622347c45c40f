#include "mend/safeguard.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mend/moves.hpp"
#include "mend/spacing.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

/// The longest extent without the outermost points that an empty stretch parts from the rest.
/// Bringing those back is what mending is for.
double unbroken_width(const Matrix& map) {
  constexpr double kEmptyStretch = 0.25;
  const std::size_t outermost = std::max<std::size_t>(map.rows / 100, 1);
  std::vector<double> along(map.rows);
  double width = 0;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    for (std::size_t row = 0; row < map.rows; ++row) along[row] = map(row, axis);
    std::ranges::sort(along);
    std::size_t low = outermost;
    std::size_t high = map.rows - 1 - outermost;
    const double widest_gap = kEmptyStretch * (along[high] - along[low]);
    while (low > 0 && along[low] - along[low - 1] <= widest_gap) --low;
    while (high + 1 < map.rows && along[high + 1] - along[high] <= widest_gap) ++high;
    width = std::max(width, along[high] - along[low]);
  }
  return width;
}

/// A check is only a part of mending, so its share that is done is not that of the whole call.
RunOptions by_stages(RunOptions run) {
  if (!run.on_progress) return run;
  run.on_progress = [tell = std::move(run.on_progress)](const Progress& progress) {
    return tell({progress.stage, progress.fraction});
  };
  return run;
}

}  // namespace

Safeguard::Safeguard(const Data& data, const Matrix& given, const MendOptions& options,
                     const RunOptions& run)
    : data_(data),
      given_(given),
      options_(options),
      run_(by_stages(run)),
      before_(check(data, given, options.check, run_)) {}

void Safeguard::restore_width(Matrix& mended) const {
  const double width = width_of(mended);
  if (width == 0 || keeps_width(mended)) return;
  const double scale = width_of(given_) / width;
  const std::vector<double> from = middle_of(mended);
  const std::vector<double> to = middle_of(given_);
  for (std::size_t at = 0; at < mended.values.size(); ++at) {
    const std::size_t axis = at % mended.cols;
    mended.values[at] = to[axis] + scale * (mended.values[at] - from[axis]);
  }
}

bool Safeguard::allows(const Matrix& mended) const {
  return keeps_width(mended) && keeps_spacings(mended) && keeps_scores(mended);
}

bool Safeguard::keeps_width(const Matrix& mended) const {
  constexpr double kMostChange = 0.1;
  const auto keeps = [&](double (*width)(const Matrix&)) {
    const double before = width(given_);
    return std::abs(width(mended) - before) < kMostChange * before;
  };
  return keeps(width_of) || keeps(unbroken_width);
}

bool Safeguard::keeps_spacings(const Matrix& mended) const {
  constexpr double kMostCrowded = 0.05;
  Run work(run_);
  const double unit = map_distances(given_, given_.rows, work)->unit();
  const std::vector<float> before = spacings_of(narrowed(given_, unit), work);
  const std::vector<float> after = spacings_of(narrowed(mended, unit), work);
  double crowded = 0;
  for (std::size_t row = 0; row < given_.rows; ++row) {
    if (after[row] < before[row] / 2) ++crowded;
  }
  return crowded <= kMostCrowded * static_cast<double>(given_.rows);
}

bool Safeguard::keeps_scores(const Matrix& mended) const {
  constexpr double kMostLoss = 0.003;
  const Diagnosis after = check(data_, mended, options_.check, run_);
  const double trust_gained = after.trustworthiness - before_.trustworthiness;
  const double continuity_gained = after.continuity - before_.continuity;
  // An uneven tradeoff asks to give up some of one score.
  return trust_gained + continuity_gained >= 0 &&
         (trust_gained >= -kMostLoss || options_.tradeoff > kDefaultRankTradeoff) &&
         (continuity_gained >= -kMostLoss || options_.tradeoff < kDefaultRankTradeoff);
}

}  // namespace truemap
