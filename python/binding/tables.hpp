#pragma once

#include "convert.hpp"
#include "diagnose/score_table.hpp"
#include "options/option.hpp"

/// Options and scores cross by the library's tables, so none can be forgotten here.
namespace truemap::python {

template <class Options>
struct ByOptionTable {
  static void read(const nb::dict& dict, Options& options) {
    for (const auto& option : options_of<Options>()) {
      const nb::object given = dict.get(nb::cast(option.name), nb::none());
      if (given.is_none()) continue;
      const auto as = [&]<class Type>(const Type& /*type*/) -> OptionValue {
        if constexpr (std::same_as<Type, std::monostate>) {
          return {};
        } else {
          return from_python<Type>(given, spelled(option.name));
        }
      };
      option.set(options, std::visit(as, option.type));
    }
  }
};

template <>
struct Tabled<MapOptions> : ByOptionTable<MapOptions> {};
template <>
struct Tabled<CheckOptions> : ByOptionTable<CheckOptions> {};
template <>
struct Tabled<DataOptions> : ByOptionTable<DataOptions> {};

template <>
struct Tabled<Diagnosis> {
  static void read(const nb::dict& dict, Diagnosis& found) {
    for (const ScoreInfo& score : kScores) {
      found.*score.value = nb::cast<double>(dict[nb::cast(score.name)]);
    }
  }
  static void write(nb::dict& dict, const Diagnosis& found) {
    for (const ScoreInfo& score : kScores) dict[nb::cast(score.name)] = found.*score.value;
  }
};

template <>
struct Convert<PointScores> {
  static PointScores read(nb::handle dict, std::string_view name) {
    PointScores points;
    for (const ColumnInfo& column : kColumns) {
      if (column.values == nullptr) continue;
      points.*column.values =
          from_python<std::vector<double>>(nb::object(dict[nb::cast(column.name)]), name);
    }
    return points;
  }
  static nb::object write(PointScores points) {
    nb::dict dict;
    for (const ColumnInfo& column : kColumns) {
      if (column.values == nullptr) continue;
      dict[nb::cast(column.name)] = to_python(std::move(points.*column.values));
    }
    return dict;
  }
};

}  // namespace truemap::python
