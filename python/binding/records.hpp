#pragma once

#include <functional>

#include "base/pace.hpp"
#include "convert.hpp"
#include "rows.hpp"
#include "tables.hpp"
#include "truemap/check_parts.hpp"
#include "truemap/inspect.hpp"
#include "truemap/results.hpp"

/// The library's types as Python sees them. A member that is no option or score crosses once it is
/// listed here.
namespace truemap::python {

// Only a macro can turn a member into its name.
#define TRUEMAP_FIELD(member) std::pair(#member, &Struct::member)
#define TRUEMAP_RECORD(Type, ...)            \
  template <>                                \
  inline constexpr auto kFields<Type> = [] { \
    using Struct = Type;                     \
    return std::make_tuple(__VA_ARGS__);     \
  }()

TRUEMAP_RECORD(RunOptions, TRUEMAP_FIELD(seed), TRUEMAP_FIELD(threads), TRUEMAP_FIELD(on_progress));
TRUEMAP_RECORD(DataOptions, TRUEMAP_FIELD(row_names), TRUEMAP_FIELD(column_names),
               TRUEMAP_FIELD(neighbor_graph));
TRUEMAP_RECORD(LabelColumn, TRUEMAP_FIELD(name), TRUEMAP_FIELD(values));
TRUEMAP_RECORD(Annotations, TRUEMAP_FIELD(ids), TRUEMAP_FIELD(labels), TRUEMAP_FIELD(categories),
               TRUEMAP_FIELD(texts));

TRUEMAP_RECORD(Features, TRUEMAP_FIELD(values), TRUEMAP_FIELD(names), TRUEMAP_FIELD(rows));

TRUEMAP_RECORD(MapOptions, TRUEMAP_FIELD(method));
TRUEMAP_RECORD(PointColumn, TRUEMAP_FIELD(name), TRUEMAP_FIELD(values), TRUEMAP_FIELD(groups));
TRUEMAP_RECORD(MapResult, TRUEMAP_FIELD(coordinates), TRUEMAP_FIELD(columns),
               TRUEMAP_FIELD(summary), TRUEMAP_FIELD(notes), TRUEMAP_FIELD(axes));
TRUEMAP_RECORD(MethodInfo, TRUEMAP_FIELD(name), TRUEMAP_FIELD(summary), TRUEMAP_FIELD(options));

TRUEMAP_RECORD(CheckOptions, TRUEMAP_FIELD(keep_neighbors));
TRUEMAP_RECORD(Interval, TRUEMAP_FIELD(low), TRUEMAP_FIELD(high));
TRUEMAP_RECORD(Diagnosis, TRUEMAP_FIELD(k), TRUEMAP_FIELD(sigma), TRUEMAP_FIELD(sampled_pairs),
               TRUEMAP_FIELD(sampled_points), TRUEMAP_FIELD(estimated), TRUEMAP_FIELD(intervals),
               TRUEMAP_FIELD(points), TRUEMAP_FIELD(true_neighbors), TRUEMAP_FIELD(map_neighbors),
               TRUEMAP_FIELD(notes));
TRUEMAP_RECORD(parts::Calibration, TRUEMAP_FIELD(k), TRUEMAP_FIELD(sigma), TRUEMAP_FIELD(scale));

TRUEMAP_RECORD(QualityCurve, TRUEMAP_FIELD(k), TRUEMAP_FIELD(trustworthiness),
               TRUEMAP_FIELD(continuity), TRUEMAP_FIELD(neighbors_kept), TRUEMAP_FIELD(r_nx),
               TRUEMAP_FIELD(r_nx_area), TRUEMAP_FIELD(sampled_points));
TRUEMAP_RECORD(DistancePairs, TRUEMAP_FIELD(in_data), TRUEMAP_FIELD(in_map),
               TRUEMAP_FIELD(sampled));
TRUEMAP_RECORD(Neighborhood, TRUEMAP_FIELD(distances), TRUEMAP_FIELD(true_neighbors),
               TRUEMAP_FIELD(map_neighbors));

TRUEMAP_RECORD(SweepOptions, TRUEMAP_FIELD(steps), TRUEMAP_FIELD(also), TRUEMAP_FIELD(map),
               TRUEMAP_FIELD(check));
TRUEMAP_RECORD(SweepEntry, TRUEMAP_FIELD(name), TRUEMAP_FIELD(method), TRUEMAP_FIELD(tradeoff),
               TRUEMAP_FIELD(map), TRUEMAP_FIELD(diagnosis));
TRUEMAP_RECORD(CompareOptions, TRUEMAP_FIELD(methods), TRUEMAP_FIELD(map), TRUEMAP_FIELD(check));
TRUEMAP_RECORD(Failure, TRUEMAP_FIELD(method), TRUEMAP_FIELD(reason));

TRUEMAP_RECORD(CheckedMap, TRUEMAP_FIELD(name), TRUEMAP_FIELD(coordinates),
               TRUEMAP_FIELD(diagnosis), TRUEMAP_FIELD(summary), TRUEMAP_FIELD(notes),
               TRUEMAP_FIELD(columns), TRUEMAP_FIELD(method), TRUEMAP_FIELD(tradeoff),
               TRUEMAP_FIELD(mended_from), TRUEMAP_FIELD(findings),
               TRUEMAP_FIELD(stability_summary), TRUEMAP_FIELD(axis_names));
TRUEMAP_RECORD(Series, TRUEMAP_FIELD(maps), TRUEMAP_FIELD(suggested), TRUEMAP_FIELD(failures));

/// A row of three for each: the row, its rank in the data and its rank in the map.
template <>
struct Convert<std::vector<RankedPoint>> {
  static std::vector<RankedPoint> read(nb::handle object, std::string_view /*name*/) {
    const auto array = nb::cast<nb::ndarray<const Index, nb::shape<-1, 3>>>(object);
    std::vector<RankedPoint> list(array.shape(0));
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = {array(i, 0), array(i, 1), array(i, 2)};
    return list;
  }
  static nb::object write(const std::vector<RankedPoint>& list) {
    std::vector<Index> numbers;
    numbers.reserve(3 * list.size());
    for (const RankedPoint& point : list)
      numbers.insert(numbers.end(), {point.row, point.data_rank, point.map_rank});
    return to_array(std::move(numbers), {list.size(), 3});
  }
};

/// The view lasts as long as the options that it came in.
template <>
struct Convert<DataView> {
  static DataView read(nb::handle rows, std::string_view /*name*/) { return view_of(rows); }
};

/// Python runs its signal handlers inside any call, so the `KeyboardInterrupt` of Ctrl-C comes out
/// of this one, and stops the work.
template <>
struct Convert<decltype(RunOptions::on_progress)> {
  static decltype(RunOptions::on_progress) read(nb::handle callback, std::string_view /*name*/) {
    if (callback.is_none()) return {};
    // The caller's dict keeps it alive, as no reference can be counted without the GIL.
    return [callback, pace = Pace()](const Progress& progress) mutable {
      const auto now = Pace::Clock::now();
      pace.follow(progress, now);
      const nb::gil_scoped_acquire locked;
      callback(progress.stage, pace.fraction(), pace.time_left(now));
      return true;
    };
  }
};

struct HeldFindings {
  std::shared_ptr<const Findings> findings;
};

template <>
struct Convert<std::shared_ptr<const Findings>> {
  static std::shared_ptr<const Findings> read(nb::handle object, std::string_view /*name*/) {
    return object.is_none() ? nullptr : nb::cast<const HeldFindings&>(object).findings;
  }
  static nb::object write(std::shared_ptr<const Findings> findings) {
    return findings ? nb::cast(HeldFindings{std::move(findings)}) : nb::none();
  }
};

/// `Data`, and the arrays that it reads.
struct HeldData {
  nb::object arrays;
  Data data;
};

template <>
struct Convert<Data> {
  static Data read(nb::handle object, std::string_view /*name*/) {
    return nb::cast<const HeldData&>(object).data;
  }
};

}  // namespace truemap::python
