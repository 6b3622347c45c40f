#include "model/unfamiliar_rows.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "base/thresholds.hpp"
#include "data/residuals.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

/// The rows of a batch that are judged: a fair sample, and then any that were picked as suspects.
struct JudgedRows {
  std::vector<Index> rows;
  std::size_t sampled = 0;
};

Index position_of_largest(const std::vector<double>& values) {
  return static_cast<Index>(std::ranges::max_element(values) - values.begin());
}

/// A projection measures no distances, and all of them would cost far more than it does.
JudgedRows sample_of(const PreparedRows& prepared, const Basis& basis, std::size_t fitted,
                     Run& run) {
  constexpr std::size_t kFewestRows = 128;
  constexpr std::size_t kCheapPairs = 1'000'000;
  JudgedRows judged{Random(0).permutation(row_count(prepared.values.view))};
  judged.sampled = std::min(judged.rows.size(), std::max(kFewestRows, kCheapPairs / fitted));
  judged.rows.resize(judged.sampled);
  judged.rows.push_back(position_of_largest(squares_from_mean(prepared.values.view, basis, run)));
  if (!prepared.residuals.empty()) judged.rows.push_back(position_of_largest(prepared.residuals));
  return judged;
}

std::string describe_unfamiliar(std::size_t count, std::size_t sampled, std::size_t rows,
                                const std::string& farthest) {
  const std::string how_many =
      sampled == rows
          ? fmt::format("{} of {}", count, io::counted(rows, "new row"))
          : fmt::format("about {} of {} new rows, judging by {}",
                        std::max<std::size_t>(1, count * rows / sampled), rows, sampled);
  return fmt::format(
      "Unlike any fitted row: {}, above all {}. That is beyond chance, which flags {:g}% of rows, "
      "and those narrowly. The map says little about such a row, wherever it lands.",
      how_many, farthest, 100 * kUnfamiliarBelow);
}

}  // namespace

void judge_familiarity(const ModelState& model, const PreparedRows& prepared,
                       std::vector<double> gaps, const PlaceOptions& options, Placement& result,
                       Run& run) {
  const std::size_t rows = result.coordinates.rows;
  const std::size_t fitted = model.info().map.coordinates.rows;
  JudgedRows judged{index_range(0, rows), rows};
  if (gaps.empty()) {
    judged = sample_of(prepared, *model.basis(run), fitted, run);
    const auto columns = model.rows(run).columns_for(prepared.values.view, options.row_names, run);
    gaps = least_distances(*columns, fitted, judged.rows, 0, run);
  }
  const Familiarity& familiarity = options.score || fitted <= thresholds().exact_rows
                                       ? model.familiarity(run)
                                       : model.rough_familiarity(run);
  std::vector<double> found(gaps.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const double residual = prepared.residuals.empty() ? 0 : prepared.residuals[judged.rows[i]];
    found[i] = familiarity.of(gaps[i], residual);
  }

  const auto is_unfamiliar = [](double share) { return share < kUnfamiliarBelow; };
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(std::span(found).first(judged.sampled), is_unfamiliar));
  const auto least = std::ranges::min_element(found);
  if (familiarity.are_too_many(count, judged.sampled) || familiarity.is_extreme(*least, rows)) {
    const Index farthest = judged.rows[static_cast<std::size_t>(least - found.begin())];
    result.notes.push_back(describe_unfamiliar(count, judged.sampled, rows,
                                               name_place("row", farthest, options.row_names)));
  }
  if (!options.score) return;
  if (!prepared.residuals.empty() && model.archive().find<double>("pca.residuals") == nullptr) {
    result.notes.emplace_back(
        "This model does not hold its rows' distances off the principal components, so familiarity "
        "goes by the components alone. Fit it again to have those distances count.");
  }
  for (const double share : found) result.unfamiliar.push_back(is_unfamiliar(share));
  result.familiarity = std::move(found);
}

}  // namespace truemap
