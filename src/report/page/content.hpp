#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "report/page/blocks.hpp"
#include "truemap/report.hpp"

/// The parts of a page's manifest, whose form viewer/src/data/manifest.ts declares. Each puts its
/// arrays in `blocks` and names them by id.
namespace truemap::page {

using Json = nlohmann::json;

/// JSON that is safe inside a script element, whatever text it holds.
std::string json_text(const Json& value);

Json describe_scores(const Diagnosis& found);
/// Pressures are stored as multiples of `pressure_unit`, which keeps them within single precision.
Json describe_map(const Data& data, const CheckedMap& map, double pressure_unit, Blocks& blocks,
                  const RunOptions& run);
Json describe_findings(const Findings& findings, Blocks& blocks);
/// Null unless `map` was mended from another of the series.
Json describe_moves(const CheckedMap& map, const Series& series, Blocks& blocks);
Json describe_palette(Blocks& blocks);

Json describe_annotations(const Annotations& annotations, Blocks& blocks);
/// The numbers that distances come from, bit for bit. Null where they are far too many to try.
Json describe_data(const Data& data, std::span<const std::string> column_names, Blocks& blocks);

}  // namespace truemap::page
