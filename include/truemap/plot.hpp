#pragma once

#include <span>
#include <string>

#include "truemap/results.hpp"

/// Figures for print, as SVG text. Part of `truemap::truemap`.
namespace truemap {

/// Each map in the two-way colours, its two pressures on a grey scale that all maps share, and its
/// Shepard diagram. A few points are named on the map by their ids, and many by their groups.
/// Throws `InputError` if there is no map, or if one does not have a row for each row of the data.
std::string plot_maps(const Data& data, std::span<const CheckedMap> maps,
                      const Annotations& annotations = {}, const RunOptions& run = {});

/// The trade-off between tears and false neighbours, with insets of the maps at its ends and its
/// middle, of the suggested map and of the other methods' maps.
std::string plot_sweep(const Data& data, const Sweep& sweep, const RunOptions& run = {});

/// Every method on the plane of tears and false neighbours, above their maps, best first.
std::string plot_comparison(const Data& data, const Comparison& comparison,
                            const RunOptions& run = {});

/// Whichever of those suits the series.
std::string plot_series(const Data& data, const Series& series, const Annotations& annotations = {},
                        const RunOptions& run = {});

}  // namespace truemap
