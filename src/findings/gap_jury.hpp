#pragma once

#include <optional>

#include "findings/gap_views.hpp"
#include "findings/waist.hpp"
#include "truemap/islands.hpp"

namespace truemap {

/// The surprise of the deepest valley that chance makes in all of the data. A map breaks at the
/// emptiest of all places, so every point counts as one try.
double chance_surprise(const NeighborLinks& links);

/// Weighs the views of one gap, from the closest on. A real valley in any of them decides.
class GapJury {
 public:
  struct Testimony {
    GapView view;
    Valley valley;
  };

  /// Both must outlive it.
  GapJury(const NeighborLinks& links, const GapSides& sides) : links_(links), sides_(sides) {}

  void hear(GapView view);
  /// Larger balls cannot change the verdict, and no point lies on the wrong side.
  bool has_heard_enough() const;

  /// Quicker than `conclude`.
  bool finds_real();
  GapEvidence conclude();
  /// Empty unless a view has a real valley.
  const std::optional<Testimony>& real() const { return real_; }

 private:
  /// `False` where this view has no valley to speak of. Corrects the surprise of any other.
  GapVerdict judge_valley(const GapView& view, Valley& valley);
  bool is_between_layers(const GapView& view, const Valley& valley);
  bool has_thin_shape(const GapView& view, const Valley& valley) const;
  bool is_more_than_bend(const GapView& view, const Valley& valley, bool thin);
  bool is_dip(const GapView& view, const Valley& stretch) const;
  bool is_filled(const GapView& view, const Valley& stretch) const;
  bool runs_on();
  double waist_surprise(bool thin);
  bool is_parted_by_waist();
  const Waist& waist();

  const NeighborLinks& links_;
  const GapSides& sides_;
  std::optional<Waist> waist_;
  Bend bend_;
  /// The points on the smaller side in the last view with a dip, or 0.
  std::size_t fewer_at_dip_ = 0;
  std::optional<Testimony> real_;
  std::optional<Testimony> doubt_;
  std::optional<Testimony> filled_;
  std::optional<Testimony> dip_;
  std::optional<Testimony> widest_;
};

}  // namespace truemap
