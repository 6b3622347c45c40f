#include "model/unfamiliar_rows.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "base/thresholds.hpp"
#include "data/residuals.hpp"
#include "io/words.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

bool is_unfamiliar(double familiarity) { return familiarity < kUnfamiliarBelow; }

Index position_of_largest(const std::vector<double>& values) {
  return static_cast<Index>(std::ranges::max_element(values) - values.begin());
}

/// The unfamiliar rows of a batch, or of a fair share of it.
struct UnfamiliarTally {
  std::size_t count = 0;
  std::size_t among = 0;
  Index farthest = 0;
  double least_familiarity = 1;
};

class BatchJudge {
 public:
  BatchJudge(const ModelState& model, const PreparedRows& prepared, std::vector<double> gaps,
             const PlaceOptions& options, Run& run)
      : model_(model),
        prepared_(prepared),
        options_(options),
        run_(run),
        fitted_(model.info().map.coordinates.rows),
        familiarity_(options.score || fitted_ <= thresholds().exact_rows
                         ? model.familiarity(run)
                         : model.rough_familiarity(run)),
        gaps_(std::move(gaps)) {}

  double familiarity_of(Index row) const {
    return familiarity_.of(gaps_[row], prepared_.residuals.empty() ? 0 : prepared_.residuals[row]);
  }

  UnfamiliarTally tally_all() const {
    return tally(index_range(0, gaps_.size()), gaps_.size(), gaps_.size());
  }

  /// Measures a sample of the rows that their bounds do not clear. All of them could cost far more
  /// than the placing did.
  UnfamiliarTally tally_suspects() {
    constexpr std::size_t kFewestRows = 128;
    constexpr std::size_t kCheapPairs = 1'000'000;
    std::vector<Index> rows = Random(0).permutation(gaps_.size());
    std::erase_if(rows, [&](Index row) { return !is_unfamiliar(familiarity_of(row)); });
    const std::size_t suspects = rows.size();
    if (suspects == 0) return {.among = gaps_.size()};
    const std::size_t sampled = std::min(suspects, std::max(kFewestRows, kCheapPairs / fitted_));
    rows.resize(sampled);
    if (sampled < suspects) add_outermost(rows);

    const auto columns =
        model_.rows(run_).columns_for(prepared_.values.view, options_.row_names, run_);
    const std::vector<double> exact = least_distances(*columns, fitted_, rows, 0, run_);
    for (std::size_t i = 0; i < rows.size(); ++i) gaps_[rows[i]] = exact[i];
    return tally(rows, sampled, gaps_.size() * sampled / suspects);
  }

  void note(const UnfamiliarTally& found, std::vector<std::string>& notes) const {
    const std::size_t rows = gaps_.size();
    const bool too_many = familiarity_.are_too_many(found.count, found.among);
    if (!too_many && !familiarity_.is_extreme(found.least_familiarity, rows)) return;
    notes.push_back(fmt::format(
        "Unlike any fitted row: {}{} of {}, above all {}. Chance flags {:g}% of rows, but hardly "
        "{}. The map says little about such a row, wherever it lands.",
        found.among < rows ? "about " : "",
        std::max<std::size_t>(1, found.count * rows / found.among), io::counted(rows, "new row"),
        name_place("row", found.farthest, options_.row_names), 100 * kUnfamiliarBelow,
        too_many ? "so many" : "one so far out"));
  }

 private:
  /// A sample would miss a single wild row.
  void add_outermost(std::vector<Index>& rows) const {
    const Basis* basis = model_.basis(run_);
    rows.push_back(position_of_largest(
        basis != nullptr ? squares_from_mean(prepared_.values.view, *basis, run_) : gaps_));
    if (!prepared_.residuals.empty()) rows.push_back(position_of_largest(prepared_.residuals));
  }

  /// Only the first `counted` of `rows` are a fair sample, which stands for `among`.
  UnfamiliarTally tally(std::span<const Index> rows, std::size_t counted, std::size_t among) const {
    UnfamiliarTally found{.among = among};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double familiarity = familiarity_of(rows[i]);
      if (i < counted && is_unfamiliar(familiarity)) ++found.count;
      if (familiarity >= found.least_familiarity) continue;
      found.least_familiarity = familiarity;
      found.farthest = rows[i];
    }
    return found;
  }

  const ModelState& model_;
  const PreparedRows& prepared_;
  const PlaceOptions& options_;
  Run& run_;
  std::size_t fitted_;
  const Familiarity& familiarity_;
  std::vector<double> gaps_;
};

}  // namespace

void judge_familiarity(const ModelState& model, const PreparedRows& prepared, NearestGaps gaps,
                       const PlaceOptions& options, Placement& result, Run& run) {
  BatchJudge judge(model, prepared, std::move(gaps.values), options, run);
  try {
    judge.note(gaps.are_exact ? judge.tally_all() : judge.tally_suspects(), result.notes);
  } catch (const InputError& error) {
    // A projection also places a row on which the metric is undefined.
    result.notes.push_back(fmt::format("Unfamiliar rows were not sought, as {}.", error.what()));
  }
  if (!options.score) return;
  for (Index row = 0; row < result.coordinates.rows; ++row) {
    result.familiarity.push_back(judge.familiarity_of(row));
    result.unfamiliar.push_back(is_unfamiliar(result.familiarity.back()));
  }
  if (!prepared.residuals.empty() && model.archive().find<double>("pca.residuals") == nullptr) {
    result.notes.emplace_back(
        "This model does not hold its rows' distances off the principal components, so familiarity "
        "goes by the components alone. Fit it again to have those distances count.");
  }
}

}  // namespace truemap
