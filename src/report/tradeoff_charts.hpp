#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "report/svg.hpp"
#include "truemap/results.hpp"

namespace truemap::svg {

/// A map of a sweep that is named on the charts and drawn below them.
struct Inset {
  const CheckedMap* entry;
  std::string title;
  bool suggested;
};

/// Tear stress against false-neighbour stress: figure 2 of Lespinats and Aupetit. Returns a
/// corner that has room for a picture, if there is one.
std::optional<Box> draw_stress_chart(Canvas& canvas, const Box& box, const Series& sweep,
                                     std::span<const Inset> insets);
/// Trustworthiness and continuity against λ, from which the suggestion comes.
void draw_score_chart(Canvas& canvas, const Box& box, const Series& sweep);

}  // namespace truemap::svg
