#include "io/missing.hpp"

#include <cmath>

#include "io/advice.hpp"
#include "io/columns.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

void fill_with_means(Table& table) {
  std::vector<long double> sums(table.cols());
  std::vector<std::size_t> counts(table.cols(), table.rows());
  for_each_value(table.numbers, [&](std::size_t, std::size_t col, double value) {
    if (std::isnan(value)) {
      --counts[col];
    } else {
      sums[col] += value;
    }
  });
  for_each_value(table.numbers, [&]<class T>(std::size_t, std::size_t col, T& value) {
    if (std::isnan(value))
      value = static_cast<T>(sums[col] / static_cast<long double>(counts[col]));
  });
}

}  // namespace

void drop_empty_columns(Table& table, const std::optional<FittedColumns>& fitted) {
  if (fitted && table.cols() <= fitted->count) return;
  const auto was_fitted = [&](std::size_t col) {
    return fitted && table.has_header && std::ranges::count(fitted->features, table.names[col]) > 0;
  };
  std::vector<std::uint32_t> missing;
  for_each_value(table.numbers, [&](std::size_t, std::size_t col, double value) {
    if (!std::isnan(value)) return;
    if (missing.empty()) missing.resize(table.cols());
    ++missing[col];
  });
  std::vector<std::size_t> kept;
  std::vector<std::string> named;
  for (std::size_t col = 0; col < missing.size(); ++col) {
    if (missing[col] < table.rows() || was_fitted(col)) {
      kept.push_back(col);
    } else if (table.names.empty()) {
      named.push_back(std::to_string(col + 1));
    } else if (!table.names[col].empty()) {
      named.push_back(table.names[col]);
    }
  }
  if (kept.size() == missing.size()) return;
  if (!named.empty()) {
    table.notes.push_back(fmt::format("Left out {} without any value: {}.",
                                      counted(named.size(), "column"), listed(named)));
  }
  keep_columns(table.numbers, kept);
  table.names = picked(table.names, kept);
}

std::vector<bool> settle_missing(Table& table, Missing missing) {
  std::vector<bool> has_missing(table.rows());
  std::size_t values = 0;
  std::string first;
  for_each_value(table.numbers, [&](std::size_t row, std::size_t col, double value) {
    if (!std::isnan(value)) return;
    if (values++ == 0) first = table.place(row, col);
    has_missing[row] = true;
  });
  if (values == 0 || missing == Missing::Keep) return {};
  const auto rows =
      static_cast<std::size_t>(std::count(has_missing.begin(), has_missing.end(), true));
  const std::string what =
      fmt::format("{} in {}", counted(values, "missing value"), counted(rows, "row"));
  if (missing == Missing::Error) {
    fail(
        "{} (empty, NA or NaN), the first at {}; give {} to leave those rows out, or "
        "{} to fill them in",
        what, first, advice("--missing drop", R"(missing = "drop")"),
        advice("--missing mean", R"(missing = "mean")"));
  }
  if (missing == Missing::Drop) {
    if (rows == table.rows())
      fail("every row has a missing value; give {}",
           advice("--missing mean or --columns", R"(missing = "mean", or fewer columns)"));
    return has_missing;
  }
  fill_with_means(table);
  table.notes.push_back(fmt::format("Filled in {} with the mean of each column.", what));
  return {};
}

std::vector<std::string> drop_rows(RowContent rows, const std::vector<bool>& is_dropped,
                                   DataSet& set) {
  const std::vector<std::size_t> dropped = places_of(is_dropped, true);
  const std::vector<std::size_t> kept = places_of(is_dropped, false);
  std::vector<bool> was_dropped(is_dropped.size() + set.dropped_rows.size());
  for (const std::size_t row : set.dropped_rows) was_dropped[row] = true;
  for (const std::size_t row : picked(places_of(was_dropped, false), dropped)) {
    was_dropped[row] = true;
  }
  set.dropped_rows = places_of(was_dropped, true);

  std::vector<std::string>& ids = rows.annotations.ids;
  if (ids.empty()) ids = numbered_names(is_dropped.size());
  std::vector<std::string> dropped_ids = picked(ids, dropped);
  set.dropped_ids.insert(set.dropped_ids.end(), dropped_ids.begin(), dropped_ids.end());
  ids = picked(ids, kept);
  keep_rows(rows.numbers, kept);
  for (auto* columns : {&rows.annotations.labels, &rows.keys}) {
    for (LabelColumn& column : *columns) {
      for (const std::size_t row : dropped) set.dropped_labels.push_back(column.values[row]);
      column.values = picked(column.values, kept);
    }
  }
  return dropped_ids;
}

std::string dropped_note(const std::vector<std::string>& ids, std::string_view why) {
  constexpr std::size_t kMostListed = 100;
  return fmt::format("Dropped {} {}: {}.", counted(ids.size(), "row"), why,
                     listed(ids, kMostListed));
}

}  // namespace truemap::io
