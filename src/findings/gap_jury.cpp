#include "findings/gap_jury.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "findings/valley_checks.hpp"

namespace truemap {
namespace {

/// Chance makes a valley this surprising in a few tests of a hundred.
constexpr double kNotableSurprise = 5;
/// Where nothing parts two sides of a thin or of a thick shape, their waist is seldom below these.
constexpr double kThinWaist = 0.6;
constexpr double kThickWaist = 0.9;
/// No gap is called false with fewer points than this on a side.
constexpr std::size_t kFewestForFalse = 10;

double decisive_surprise(const NeighborLinks& links) {
  constexpr double kMostP = 0.01;
  return chance_surprise(links) - std::log(kMostP);
}

std::size_t fewer_in(const GapView& view) {
  return std::min(view.rows[0].size(), view.rows[1].size());
}

void keep_if_surer(std::optional<GapJury::Testimony>& kept, GapView view, const Valley& valley) {
  if (!kept || valley.surprise > kept->valley.surprise) kept = {std::move(view), valley};
}

}  // namespace

double chance_surprise(const NeighborLinks& links) {
  // Even among few points, many balls and stretches are tried.
  constexpr double kFewestTries = 1000;
  return std::log(std::max(static_cast<double>(links.size()), kFewestTries));
}

void GapJury::hear(GapView view) {
  Valley valley = view.profile.clearest_valley();
  const Valley stretch = view.profile.lowest_stretch();
  // A larger ball can hold so many bends that they cancel, so those of smaller ones count too.
  const Bend bend = view.bend(links_.distances());
  bend_ = {bend.line, std::max(bend_.offset, bend.offset)};
  const GapVerdict verdict = judge_valley(view, valley);
  if (verdict != GapVerdict::False) {
    keep_if_surer(verdict == GapVerdict::Real ? real_ : doubt_, std::move(view), valley);
    return;
  }
  if (is_dip(view, stretch)) {
    fewer_at_dip_ = fewer_in(view);
    filled_.reset();
    dip_ = {view, stretch};
  } else if (is_filled(view, stretch)) {
    keep_if_surer(filled_, view, stretch);
  }
  widest_ = {std::move(view), stretch};
}

bool GapJury::has_heard_enough() const {
  return real_ && sides_.links_across().empty() &&
         real_->valley.surprise > 2 * decisive_surprise(links_);
}

bool GapJury::finds_real() { return real_ || (widest_ && is_parted_by_waist()); }

GapEvidence GapJury::conclude() {
  GapEvidence evidence{.links = sides_.links_across().size()};
  const Testimony* shown = real_ ? &*real_ : doubt_ ? &*doubt_ : nullptr;
  if (shown == nullptr && !widest_) return evidence;
  if (!real_ && finds_real()) {
    shown = &*widest_;
    evidence.verdict = GapVerdict::Real;
    evidence.p = std::exp(chance_surprise(links_) - waist_surprise(true));
  } else if (shown != nullptr) {
    evidence.verdict = real_ ? GapVerdict::Real : GapVerdict::Unclear;
    evidence.p = std::min(1.0, std::exp(chance_surprise(links_) - shown->valley.surprise));
    evidence.valley = shown->valley.depth;
  } else if (runs_on()) {
    shown = filled_ ? &*filled_ : &*widest_;
    evidence.verdict = GapVerdict::False;
    if (filled_) evidence.valley = shown->valley.depth;
  } else {
    shown = dip_ ? &*dip_ : &*widest_;
    evidence.valley = shown->valley.depth;
  }
  evidence.points = shown->view.rows[0].size() + shown->view.rows[1].size();
  evidence.counts_a = shown->view.profile.counts()[0];
  evidence.counts_b = shown->view.profile.counts()[1];
  return evidence;
}

GapVerdict GapJury::judge_valley(const GapView& view, Valley& valley) {
  if (valley.surprise < kNotableSurprise) return GapVerdict::False;
  const bool thin = has_thin_shape(view, valley);
  const bool is_unexplained = !bend_.matters() && valley.surprise >= chance_surprise(links_);
  if (!is_more_than_bend(view, valley, thin)) {
    // With twice the links of a typical cut across, it lies between other parts of the sides.
    if (bend_.matters() && waist().least >= 2) return GapVerdict::False;
    valley.surprise = std::min(valley.surprise, thin ? kNotableSurprise : chance_surprise(links_));
  }
  valley.surprise += waist_surprise(thin);
  if (valley.surprise < chance_surprise(links_) && !is_unexplained) return GapVerdict::False;
  const bool is_real =
      valley.surprise >= decisive_surprise(links_) && !is_between_layers(view, valley);
  return is_real ? GapVerdict::Real : GapVerdict::Unclear;
}

bool GapJury::is_between_layers(const GapView& view, const Valley& valley) {
  const int rims = rims_stepping_over(links_, view, valley);
  if (links_.is_lattice()) return rims > 0;
  // Noise hides a lattice. One rim is then too few: a loose cluster links to a tight one too.
  return rims == 2 && waist().most >= kThinWaist;
}

bool GapJury::has_thin_shape(const GapView& view, const Valley& valley) const {
  const auto thin = [&](BinRange peak) { return is_thin(links_, view, peak); };
  // Without a bend, one thin peak is just a tight cluster beside a loose one.
  return bend_.matters() ? std::ranges::any_of(valley.peaks, thin)
                         : std::ranges::all_of(valley.peaks, thin);
}

/// A line through a curve has its points piled up at the ends, which looks like a valley.
bool GapJury::is_more_than_bend(const GapView& view, const Valley& valley, bool thin) {
  constexpr double kEmpty = 0.05;
  constexpr double kDeepestOfThickBend = 0.2;
  constexpr double kNarrowWaist = 0.5;
  if (valley.depth < kEmpty && 3 * valley.middle.width() >= view.profile.between().width())
    return true;
  if (bend_.matters())
    return !thin && valley.depth < kDeepestOfThickBend && waist().most < kThickWaist;
  // The bends of a thin shape can go unseen.
  return !thin || waist().most < kNarrowWaist || has_longer_links(links_, view, valley);
}

bool GapJury::is_dip(const GapView& view, const Valley& stretch) const {
  constexpr double kDip = 0.4;
  return stretch.depth < kDip && !(bend_.matters() && has_thin_shape(view, stretch));
}

bool GapJury::is_filled(const GapView& view, const Valley& stretch) const {
  constexpr double kSurprise = 3;
  // Off a straight line, other parts of the sides can be seen in front of a valley.
  const double least_depth = bend_.matters() ? 0.9 : 0.7;
  // It takes more points on both sides, and in a straight line, to show that a dip was chance.
  if (dip_ && (bend_.matters() || 2 * fewer_in(view) < 3 * fewer_at_dip_)) return false;
  return stretch.depth >= least_depth && stretch.surprise > kSurprise &&
         fewer_in(view) >= kFewestForFalse && overlap_is_linked(sides_, view);
}

/// Whether the middle is filled and linked, or more links cross it than cross either side itself.
bool GapJury::runs_on() {
  if (sides_.links_across().empty() || fewer_in(widest_->view) < kFewestForFalse) return false;
  if (!filled_) return waist().least >= 1;
  return waist().most >= kThickWaist ||
         (waist().most >= kThinWaist && has_thin_shape(widest_->view, widest_->valley));
}

double GapJury::waist_surprise(bool thin) {
  // These weights are set by experiment. With 10, a waist of 0.63 times the usual least counts as
  // much as a valley with odds of 1 in 100. More links leave less to chance.
  constexpr double kWeight = 10;
  const double weight_of_many = 3 * std::sqrt(std::sqrt(waist().cut));
  return std::max({0.0, kWeight * std::log((thin ? kThinWaist : kThickWaist) / waist().most),
                   weight_of_many * std::log(kThinWaist / waist().most)});
}

/// Sets can lie apart in a way that no line shows, as nested shells of many dimensions do.
bool GapJury::is_parted_by_waist() {
  // Spares measuring it: no cut severs enough links for a waist with more to be so narrow.
  const std::size_t fewer = std::min(sides_.points()[0].size(), sides_.points()[1].size());
  return 2 * sides_.links_across().size() < fewer && !links_.is_lattice() &&
         waist_surprise(true) >= decisive_surprise(links_);
}

const Waist& GapJury::waist() {
  if (!waist_) waist_ = measure_waist(links_, sides_);
  return *waist_;
}

}  // namespace truemap
