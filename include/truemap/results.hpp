#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/compare.hpp"
#include "truemap/findings.hpp"
#include "truemap/stability.hpp"
#include "truemap/verdict.hpp"

/// All that is known of a map, and of several. Every output is made from these two values.
namespace truemap {

struct CheckedMap {
  std::string name;  ///< In UTF-8.
  Matrix coordinates;
  Diagnosis diagnosis;
  /// How the map was made or read, and the notes and columns that came of that.
  std::string summary;
  std::vector<std::string> notes;
  std::vector<PointColumn> columns;
  std::string method;              ///< Empty unless truemap made the map.
  std::optional<double> tradeoff;  ///< For a map on a sweep's curve.
  /// The name of the map of its series that this one was mended from.
  std::optional<std::string> mended_from;
  std::shared_ptr<const Findings> findings;  ///< Null where they were not looked for.
  std::string stability_summary;             ///< That of `Stability`, which says what was run.
  std::vector<std::string> axis_names;       ///< As its file has them, or none.
};

/// Checked maps of one data set, all at one k.
struct Series {
  std::vector<CheckedMap> maps;
  /// On the input, beside those of the data and the maps.
  std::vector<std::string> notes;
  /// Set for a sweep.
  std::optional<std::size_t> suggested;
  /// Set for a ranking, whose best map is first.
  std::optional<std::vector<Failure>> failures;

  /// What `map` was mended from, or null. Throws `InputError` if that is not among the maps.
  const CheckedMap* source_of(const CheckedMap& map) const;
};

CheckedMap checked_map(SweepEntry entry);
Series series_of(Sweep sweep);
Series series_of(Comparison comparison);

/// Each adds a column to the map.
void add_areas(CheckedMap& map, const Data& data, const RunOptions& run = {});
void add_stability(CheckedMap& map, Stability stability);
/// Two, `island` and `cluster`, if it has findings.
void add_islands(CheckedMap& map);

/// Sets `CheckedMap::findings`, at the k of its diagnosis.
void add_findings(CheckedMap& map, const Data& data, const Annotations& annotations = {},
                  FindingOptions options = {}, const RunOptions& run = {});

/// That of its diagnosis, with no word of comfort that a finding contradicts.
Verdict map_verdict(const CheckedMap& map);

struct Score {
  std::string_view name;  ///< Its member of `Diagnosis`.
  std::string_view title;
  std::string meaning;
  double value = 0;
  std::string text;
  bool estimated = false;
  std::vector<std::string> interval;  ///< The two ends of the 95% interval as text, or none.
};

std::vector<Score> scores_of(const Diagnosis& diagnosis);

/// A value for each point. It lasts as long as its map.
struct Column {
  std::string_view name;
  std::string_view unit;     ///< Empty for a pure number.
  std::string_view meaning;  ///< One sentence.
  std::span<const double> values;
  bool groups = false;  ///< As in `PointColumn`.
};

/// The columns that every map has, and those that only this one may have.
std::vector<Column> score_columns(const CheckedMap& map);
std::vector<Column> other_columns(const CheckedMap& map);

struct TableColumn {
  std::string name;
  std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>,
               std::vector<bool>>
      cells;
};
using ResultTable = std::vector<TableColumn>;

/// "islands", "gaps", "groups", "group_distances" and "label_doubts".
std::map<std::string, ResultTable> tables_of(const Findings& findings);
ResultTable table_of(std::span<const FeatureContrast> contrasts);

/// The names of the columns of `Data::values`. Empty unless they are the user's own, named columns.
std::vector<std::string> value_names(const DataOptions& options);

/// Each note once. One that is not about all maps names those that it is about.
std::vector<std::string> notes_of(const Data& data, const Series& series);

/// The map's object in the command's `--json`.
std::string json_text(const CheckedMap& map, const Annotations& annotations = {});
/// The table of `--points`, with tabs if `path` ends in `.tsv`.
std::string points_table(const Series& series, const Annotations& annotations = {},
                         std::string_view path = {}, const RunOptions& run = {});
/// The verdicts, the main findings and the rank scores, laid out for a terminal. `details` gives
/// every finding and score, the groups and the worst points.
std::string summary_text(const Series& series, const Annotations& annotations = {},
                         bool details = false);

}  // namespace truemap
