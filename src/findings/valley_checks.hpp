#pragma once

#include "findings/gap_sides.hpp"
#include "findings/gap_views.hpp"
#include "truemap/islands.hpp"

/// What the links say about a valley, or its absence, on the line between two sides.
namespace truemap {

/// Whether links are longer in the valley than on both peaks. A line through a curve has its points
/// piled up at the ends, which only looks like a valley: that is `False`.
GapVerdict judge_by_link_lengths(const Links& links, const GapView& view, const Valley& valley);

/// Whether the valley is just the space between two layers of a lattice, which links step over.
bool is_stepped_over(const Links& links, const GapView& view, const Valley& valley);

/// Sides can overlap on the line and yet lie apart in another direction. Then few links join them.
bool overlap_is_linked(const GapSides& sides, const GapView& view);

}  // namespace truemap
