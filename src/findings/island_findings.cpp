// A map's real, false and hidden gaps, in words.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "findings/disjoint_sets.hpp"
#include "findings/scene.hpp"
#include "findings/shares.hpp"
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

/// An island, or the part of it that belongs to one cluster.
struct IslandPart {
  std::size_t island;
  std::span<const Index> rows;
  bool is_whole = true;
};

class IslandTeller {
 public:
  IslandTeller(const Scene& scene, const Groups& labels)
      : scene_(scene),
        found_(scene.clustering),
        labels_(labels),
        islands_(numbered_groups("island", found_.island_of)),
        shares_(found_) {}

  /// Parts are chained, not islands: one island may hold pieces of two clusters.
  void tell_false_gaps(std::vector<Finding>& all) const {
    // The islands of a single cluster make one finding, unless much of that is in doubt.
    const bool is_one = found_.clusters == 1 && 3 * count_gaps(found_, GapVerdict::Unclear) <=
                                                    count_gaps(found_, GapVerdict::False);
    DisjointSets joined(shares_.size());
    std::vector<const Gap*> gaps;
    for (const Gap& gap : found_.gaps) {
      if (gap.evidence.verdict != GapVerdict::False && !is_one) continue;
      joined.join(share_at(gap.row_b, gap.b), share_at(gap.row_a, gap.a));
      gaps.push_back(&gap);
    }
    std::map<Index, std::vector<const Gap*>> chains;
    for (const Gap* gap : gaps) chains[joined.find(share_at(gap->row_a, gap->a))].push_back(gap);
    for (const auto& [key, chain] : chains) all.push_back(false_gaps_of(chain));
  }

  void tell_real_gaps(std::vector<Finding>& all) const {
    const auto is_real = [](const Gap& gap) { return gap.evidence.verdict == GapVerdict::Real; };
    const auto first = std::ranges::find_if(found_.gaps, is_real);
    if (first == found_.gaps.end()) return;
    std::vector<bool> in_doubt(islands_.size());
    for (const Gap& gap : found_.gaps) {
      if (!is_real(gap)) in_doubt[gap.a] = in_doubt[gap.b] = true;
    }
    std::vector<IslandPart> real;
    for (std::size_t island = 0; island < islands_.size(); ++island) {
      if (!in_doubt[island]) real.push_back(whole(island));
    }
    const Gap& shown = *first;
    const std::size_t count = real.size();
    if (real.empty()) real = {whole(shown.a), whole(shown.b)};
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

  IslandPart whole(std::size_t island) const { return {island, islands_.rows[island]}; }

  Index share_at(Index row, int island) const {
    const int share = shares_.share_of[row];
    return share >= 0 && shares_.is_major[share] ? static_cast<Index>(share) : shares_.main[island];
  }

  IslandPart part_of(Index share) const {
    const IslandPart island = whole(shares_.island[share]);
    const auto& rows = shares_.rows[share];
    return 10 * rows.size() >= 9 * island.rows.size() ? island
                                                      : IslandPart{island.island, rows, false};
  }

  /// "islands 0 and 3 (both 'B cell')", or "part of island 0 ('B cell') and island 3".
  std::string named(std::span<const IslandPart> parts) const {
    const std::vector<int> first = usual_labels(parts[0].rows, labels_);
    bool are_alike = parts.size() > 1;
    std::vector<std::string> numbers;
    std::vector<std::string> names;
    for (const IslandPart& part : parts) {
      const std::vector<int> own = usual_labels(part.rows, labels_);
      are_alike = are_alike && part.is_whole && own == first;
      numbers.push_back(std::to_string(part.island));
      names.push_back((part.is_whole ? "" : "part of ") + islands_.names[part.island] +
                      in_brackets(own));
    }
    if (!are_alike) return in_words(names, 2);
    return "islands " + in_words(numbers) +
           in_brackets(first, parts.size() == 2 ? "both " : "all ");
  }

  void add_subjects(std::span<const int> labels, Finding& finding) const {
    for (const int label : labels) {
      const std::string& name = labels_.names[label];
      if (std::ranges::count(finding.subjects, name) == 0) finding.subjects.push_back(name);
    }
  }

  Finding about(FindingKind kind, std::span<const IslandPart> parts) const {
    Finding finding{kind};
    for (const IslandPart& part : parts) {
      finding.subjects.push_back(islands_.names[part.island]);
      finding.rows.insert(finding.rows.end(), part.rows.begin(), part.rows.end());
    }
    std::ranges::sort(finding.rows);
    finding.rows.erase(std::ranges::unique(finding.rows).begin(), finding.rows.end());
    for (const IslandPart& part : parts) add_subjects(usual_labels(part.rows, labels_), finding);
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

  Finding false_gaps_of(std::span<const Gap* const> gaps) const {
    std::set<Index> shares;
    for (const Gap* gap : gaps)
      shares.insert({share_at(gap->row_a, gap->a), share_at(gap->row_b, gap->b)});
    std::vector<IslandPart> chain;
    chain.reserve(shares.size());
    for (const Index share : shares) chain.push_back(part_of(share));
    Finding finding = about(FindingKind::FalseGap, chain);
    for (const Gap* gap : gaps) {
      if (gap->evidence.verdict != GapVerdict::False) continue;
      finding.joins.push_back({gap->row_a, gap->row_b});
      if (!finding.gap) finding.gap = gap->evidence;
    }
    const std::size_t unclear = gaps.size() - finding.joins.size();
    finding.evidence = {{"islands", chain.size()},
                        {"false_gaps", finding.joins.size()},
                        {"unclear_gaps", unclear},
                        {"smaller", finding.rows.size() - chain[0].rows.size()}};
    if (chain.size() < islands_.size() || found_.clusters > 1) {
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
  Shares shares_;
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
