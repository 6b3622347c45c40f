// A map's real, false and hidden gaps, in words.

#include <fmt/format.h>

#include <algorithm>

#include "findings/disjoint_sets.hpp"
#include "findings/scene.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

std::size_t count_gaps(const Clustering& found, GapVerdict verdict) {
  return static_cast<std::size_t>(
      std::ranges::count(found.gaps, verdict, [](const Gap& gap) { return gap.evidence.verdict; }));
}

/// The fewest labels that three quarters of `rows` have, the commonest first. None if that takes
/// more than three.
std::vector<int> usual_labels(std::span<const Index> rows, const Groups& labels) {
  constexpr std::size_t kMostNamed = 3;
  if (labels.size() < 2) return {};
  std::vector<int> votes(rows.size());
  std::ranges::transform(rows, votes.begin(), [&](Index row) { return labels.group_of[row]; });
  std::vector<int> usual;
  while (4 * votes.size() > rows.size()) {
    usual.push_back(most_frequent(votes));
    if (usual.back() < 0 || usual.size() > kMostNamed) return {};
    std::erase(votes, usual.back());
  }
  return usual;
}

class IslandTeller {
 public:
  IslandTeller(const Scene& scene, const Groups& labels)
      : scene_(scene),
        found_(scene.clustering),
        labels_(labels),
        islands_(numbered_groups("island", found_.island_of)) {
    for (const auto& rows : islands_.rows) labels_of_.push_back(usual_labels(rows, labels));
  }

  void tell_false_gaps(std::vector<Finding>& all) const {
    DisjointSets joined(islands_.size());
    for (const Gap& gap : found_.gaps) {
      if (gap.evidence.verdict == GapVerdict::False) joined.join(gap.b, gap.a);
    }
    // The islands of a single cluster make one finding, unless much of that is in doubt.
    const bool is_one = found_.clusters == 1 && 3 * count_gaps(found_, GapVerdict::Unclear) <=
                                                    count_gaps(found_, GapVerdict::False);
    std::map<Index, std::vector<std::size_t>> chains;
    for (Index island = 0; island < islands_.size(); ++island) {
      chains[is_one ? 0 : joined.find(island)].push_back(island);
    }
    for (const auto& [key, chain] : chains) {
      if (chain.size() > 1) all.push_back(false_gaps_of(chain));
    }
  }

  void tell_real_gaps(std::vector<Finding>& all) const {
    const auto is_real = [](const Gap& gap) { return gap.evidence.verdict == GapVerdict::Real; };
    const auto first = std::ranges::find_if(found_.gaps, is_real);
    if (first == found_.gaps.end()) return;
    std::vector<bool> in_doubt(islands_.size());
    for (const Gap& gap : found_.gaps) {
      if (!is_real(gap)) in_doubt[gap.a] = in_doubt[gap.b] = true;
    }
    std::vector<std::size_t> real;
    for (std::size_t island = 0; island < islands_.size(); ++island) {
      if (!in_doubt[island]) real.push_back(island);
    }
    const Gap& shown = *first;
    const std::size_t count = real.size();
    if (real.empty()) real = {static_cast<std::size_t>(shown.a), static_cast<std::size_t>(shown.b)};
    Finding& finding = all.emplace_back(about(FindingKind::RealGap, real));
    finding.gap = shown.evidence;
    finding.evidence = {{"islands", count}, {"clusters", found_.clusters}};
    if (count == islands_.size()) {
      finding.text =
          count == 2
              ? fmt::format("The gap between {} is real.", named(real))
              : fmt::format("The gaps between all {} islands are real: the data has them too.",
                            count);
    } else if (count == 0) {
      finding.text = fmt::format("The data has {} clusters: the gap between {} is real.",
                                 found_.clusters, named(real));
    } else {
      finding.text =
          fmt::format("The gaps around {} are real: the data has them too.", named(real));
    }
  }

  void tell_hidden_gaps(std::vector<Finding>& all) const {
    for (const HiddenGap& hidden : found_.hidden_gaps) {
      const auto island = static_cast<std::size_t>(hidden.island);
      Finding finding{FindingKind::HiddenGap, {}, {islands_.names[island]}};
      std::ranges::merge(hidden.rows_a, hidden.rows_b, std::back_inserter(finding.rows));
      finding.evidence = {{"smaller", hidden.rows_a.size()}, {"larger", hidden.rows_b.size()}};
      finding.gap = hidden.evidence;
      finding.marked = rows_to_mark(hidden.rows_a);
      const std::string smaller = side_in_words(hidden.rows_a, hidden.rows_b, finding);
      const std::string larger = side_in_words(hidden.rows_b, hidden.rows_a, finding);
      finding.text = fmt::format(
          "{} hides a gap: in the data, {} of its points{} are a cluster apart from {} others{}.",
          islands_.size() == 1 ? "The map" : capitalized(islands_.names[island]),
          hidden.rows_a.size(), smaller, hidden.rows_b.size(), larger);
      all.push_back(std::move(finding));
    }
  }

 private:
  /// " ('B cell', 'T cell')", or nothing.
  std::string in_brackets(std::span<const int> labels, std::string_view lead = "") const {
    std::vector<std::string> names;
    for (const int label : labels) names.push_back(labels_.shown(label));
    return names.empty() ? "" : fmt::format(" ({}{})", lead, fmt::join(names, ", "));
  }

  /// "islands 0 and 3 (both 'B cell')", or "island 0 ('B cell') and island 3".
  std::string named(std::span<const std::size_t> islands) const {
    const std::vector<int>& first = labels_of_[islands[0]];
    const bool are_alike = islands.size() > 1 && std::ranges::all_of(islands, [&](auto each) {
                             return labels_of_[each] == first;
                           });
    std::vector<std::string> names;
    for (const std::size_t island : islands) {
      names.push_back(are_alike ? std::to_string(island)
                                : islands_.names[island] + in_brackets(labels_of_[island]));
    }
    if (!are_alike) return in_words(names, 2);
    return "islands " + in_words(names) +
           in_brackets(first, islands.size() == 2 ? "both " : "all ");
  }

  void add_subjects(std::span<const int> labels, Finding& finding) const {
    for (const int label : labels) {
      const std::string& name = labels_.names[label];
      if (std::ranges::count(finding.subjects, name) == 0) finding.subjects.push_back(name);
    }
  }

  Finding about(FindingKind kind, std::span<const std::size_t> islands) const {
    Finding finding = islands_.finding(kind, islands);
    for (const std::size_t island : islands) add_subjects(labels_of_[island], finding);
    return finding;
  }

  std::string side_in_words(std::span<const Index> rows, std::span<const Index> others,
                            Finding& finding) const {
    const std::vector<int> usual = usual_labels(rows, labels_);
    add_subjects(usual, finding);
    if (!usual.empty() && usual != usual_labels(others, labels_)) return in_brackets(usual);
    if (!scene_.options.features) return "";
    const auto features = telling_features(*scene_.options.features, rows, others, scene_.run);
    return features.empty() ? "" : fmt::format(" (high in {})", io::shown(features[0]));
  }

  Finding false_gaps_of(std::span<const std::size_t> chain) const {
    Finding finding = about(FindingKind::FalseGap, chain);
    std::size_t unclear = 0;
    for (const Gap& gap : found_.gaps) {
      if (!std::ranges::binary_search(chain, static_cast<std::size_t>(gap.a)) ||
          !std::ranges::binary_search(chain, static_cast<std::size_t>(gap.b)))
        continue;
      unclear += gap.evidence.verdict == GapVerdict::Unclear ? 1 : 0;
      if (gap.evidence.verdict != GapVerdict::False) continue;
      finding.joins.push_back({gap.row_a, gap.row_b});
      if (!finding.gap) finding.gap = gap.evidence;
    }
    finding.evidence = {{"islands", chain.size()},
                        {"false_gaps", finding.joins.size()},
                        {"unclear_gaps", unclear},
                        {"smaller", finding.rows.size() - islands_.rows[chain[0]].size()}};
    if (chain.size() < islands_.size()) {
      finding.text = fmt::format("{} belong together: the data has no gap between them.",
                                 capitalized(named(chain)));
    } else if (unclear == 0) {
      finding.text =
          fmt::format("The map shows {} islands, but the data has no gap between {}them.",
                      chain.size(), chain.size() > 2 ? "any of " : "");
    } else {
      finding.text = fmt::format(
          "The map shows {} islands, but the data supports no gap between any of them: {} false, "
          "and {} too few points to say.",
          chain.size(),
          io::counted(finding.joins.size(), "gap") + (finding.joins.size() == 1 ? " is" : " are"),
          unclear == 1 ? "1 has" : fmt::format("{} have", unclear));
    }
    return finding;
  }

  const Scene& scene_;
  const Clustering& found_;
  const Groups& labels_;
  Groups islands_;
  std::vector<std::vector<int>> labels_of_;
};

}  // namespace

std::vector<Finding> find_on_islands(const Scene& scene, const Groups& labels) {
  const IslandTeller teller(scene, labels);
  std::vector<Finding> all;
  teller.tell_false_gaps(all);
  teller.tell_hidden_gaps(all);
  teller.tell_real_gaps(all);
  return all;
}

std::string overview_of(const Clustering& clustering) {
  std::string text =
      fmt::format("The map shows {}, and the data supports {}.",
                  io::counted(clustering.islands.size(), "island"),
                  io::counted(static_cast<std::size_t>(clustering.clusters), "cluster"));
  if (const std::size_t unclear = count_gaps(clustering, GapVerdict::Unclear)) {
    text += fmt::format(" For {} between islands, the points are too few or too mixed to say.",
                        io::counted(unclear, "gap"));
  }
  return text;
}

}  // namespace truemap
