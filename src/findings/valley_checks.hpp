#pragma once

#include "findings/gap_sides.hpp"
#include "findings/gap_views.hpp"

/// What the links say about a valley, or its absence, on the line between two sides.
namespace truemap {

/// Whether the links on a peak are short along the line, beside the distance between the sides.
/// Only so thin a shape can have a wide space in it by chance, or pile up sharply where it bends.
bool is_thin(const NeighborLinks& links, const GapView& view, BinRange peak);

/// Whether links are clearly longer in the valley than on both peaks, as they are where the data is
/// truly sparser and has few dimensions.
bool has_longer_links(const NeighborLinks& links, const GapView& view, const Valley& valley);

/// From how many of its two rims the shortest links step over the valley, as they do between two
/// layers of a lattice.
int rims_stepping_over(const NeighborLinks& links, const GapView& view, const Valley& valley);

/// Sides can overlap on the line and yet lie apart in another direction. Then few links join them.
bool overlap_is_linked(const GapSides& sides, const GapView& view);

}  // namespace truemap
