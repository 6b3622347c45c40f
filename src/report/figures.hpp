#pragma once

#include "truemap/results.hpp"

namespace truemap {

/// Throws `InputError` unless there are maps, and they and their scores have the data's rows.
void require_drawable(const Data& data, std::span<const CheckedMap> maps,
                      std::optional<std::size_t> suggested = {});

std::string draw_maps(const Data& data, std::span<const CheckedMap> maps,
                      const Annotations& annotations, const RunOptions& run);
std::string draw_sweep(const Data& data, const Series& sweep, const RunOptions& run);
std::string draw_ranking(const Data& data, const Series& comparison, const RunOptions& run);

}  // namespace truemap
