#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "report/page/blocks.hpp"
#include "report/page/detail.hpp"
#include "truemap/report.hpp"

/// The parts of a page's manifest, whose form viewer/src/data/manifest.ts declares. Each puts its
/// arrays in `blocks` and names them by id.
namespace truemap::page {

using Json = nlohmann::json;

/// More numbers than this would make the page slow, however well they compress.
inline constexpr std::size_t kMostEmbeddedValues = 16'000'000;

/// JSON that is safe inside a script element, whatever text it holds.
std::string json_text(const Json& value);

Json describe_scores(const Diagnosis& found);
/// Pressures are stored as multiples of `pressure_unit`, which keeps them within single precision.
Json describe_map(const Data& data, const CheckedMap& map, double pressure_unit,
                  const Detail& detail, Blocks& blocks, const RunOptions& run);
Json describe_findings(const Findings& findings, Blocks& blocks);
/// Takes the names of features and words out of a description of findings.
void forget_features(Json& findings, std::span<const std::string> features);
/// Null unless `map` was mended from another of the series.
Json describe_moves(const CheckedMap& map, const Series& series, Blocks& blocks);
Json describe_palette(double fault_range, Blocks& blocks);

/// Free text is left out where it takes over `most_text_bytes`.
Json describe_annotations(const Annotations& annotations, std::size_t most_text_bytes,
                          Blocks& blocks);
/// As many of the most variable columns as fit. `noun` is what the page calls one.
Json describe_features(const Features& features, std::string_view noun, std::size_t most_bytes,
                       Blocks& blocks);
/// The numbers that distances come from, bit for bit. Null where they are far too many to try.
Json describe_data(const Data& data, std::span<const std::string> column_names, Blocks& blocks);

}  // namespace truemap::page
