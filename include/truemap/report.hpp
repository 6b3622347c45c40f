#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "truemap/results.hpp"

/// The report: one HTML page that needs no other file and no network. Link `truemap::report`.
namespace truemap {

/// The data goes into the page if it adds no more than `kSmallDataBytes`, or leaves the page within
/// `kPageBytesWithData`. Larger data is left out, and the page says so.
inline constexpr std::size_t kSmallDataBytes = 4'000'000;
inline constexpr std::size_t kPageBytesWithData = 24'000'000;

/// Free text that takes more than this, once packed, is left out too.
inline constexpr std::size_t kPageTextBytes = 16'000'000;

/// The page has findings for so many of the label columns that name groups.
inline constexpr std::size_t kPageGroupings = 6;

struct ReportMap {
  std::string name;
  Matrix coordinates;
  /// From `check` with `keep_neighbors`. Where it is empty, the report checks the map itself.
  std::optional<Diagnosis> diagnosis;
  /// As in `MapResult`. Each can colour the map. "stability" and "area_distortion" have their own
  /// colours and legends.
  std::vector<PointColumn> columns;
  /// The name of the map that this one was mended from. Arrows then show the far moves.
  std::optional<std::string> mended_from;
};

struct ReportOptions {
  /// The page's heading, such as the name of the data's file.
  std::string title;
  /// Turn off to pass a page on without the data. It then has no features and no free text either.
  bool embed_data = true;
  /// A name for each column of `Data::values`, or none. Named columns can colour the map.
  std::vector<std::string> column_names;
  /// Shown at the foot of the page. Empty is those of `notes_of`.
  std::optional<std::vector<std::string>> notes;
  /// For the maps that the report checks itself, the yardstick among them.
  CheckOptions check;
  /// The scores of PCA, or of classical scaling for a matrix, with as many axes as the first map.
  /// Computed where it is empty, and for maps with another number of axes.
  std::optional<Diagnosis> yardstick;
  /// Look for the findings of the maps that have none.
  bool findings = true;
  /// What colours the map and explains a selection, in place of the data's own columns. The most
  /// variable columns go into the page, as far as the limits on the data allow.
  std::optional<Features> features;
};

/// The page for checked maps of `data`, in UTF-8. Check them with `keep_neighbors`, or they are
/// checked a second time. Throws `InputError` if there is no map, if a map or an annotation does
/// not have a row for each row of the data, or if the maps' k differ.
std::string make_report(const Data& data, Series series, const Annotations& annotations = {},
                        const ReportOptions& options = {}, const RunOptions& run = {});

/// The same for maps that need not be checked yet.
std::string make_report(const Data& data, std::span<const ReportMap> maps,
                        const Annotations& annotations = {}, const ReportOptions& options = {},
                        const RunOptions& run = {});

/// The page for a sweep, with its curve and a slider for λ.
std::string make_report(const Data& data, const Sweep& sweep, const Annotations& annotations = {},
                        const ReportOptions& options = {}, const RunOptions& run = {});

/// The page for a comparison, with its ranking and its trade-off plot.
std::string make_report(const Data& data, const Comparison& comparison,
                        const Annotations& annotations = {}, const ReportOptions& options = {},
                        const RunOptions& run = {});

}  // namespace truemap
