// The tables that colour a map and explain a selection, column by column.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/statistics.hpp"
#include "report/page/content.hpp"
#include "space/values.hpp"

namespace truemap::page {
namespace {

/// Calls `visit(row, column, value)` for what is not zero, in the order of the data's rows.
template <class Visit>
void for_each_nonzero(const Features& features, Visit visit) {
  for (Index row = 0; row < features.size(); ++row) {
    for_each_cell(features.values, features.rows.empty() ? row : features.rows[row],
                  [&](std::size_t column, double value) {
                    if (value != 0) visit(row, column, value);
                  });
  }
}

struct ColumnSize {
  std::size_t stored = 0;
  double sum = 0;
  double squares = 0;
};

/// The columns with any value, by falling variance.
std::vector<Index> by_variance(const std::vector<ColumnSize>& sizes, std::size_t rows) {
  std::vector<Index> order = index_range(0, sizes.size());
  std::erase_if(order, [&](Index column) { return sizes[column].stored == 0; });
  std::ranges::stable_sort(order, std::greater(), [&](Index column) {
    const ColumnSize& size = sizes[column];
    return size.squares - size.sum * size.sum / static_cast<double>(rows);
  });
  return order;
}

/// Some columns in compressed sparse form, with each one's rows as steps.
struct ColumnBatch {
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> row_steps;
  std::vector<double> values;
};

/// A batch is what the viewer unpacks to colour by one feature.
std::vector<ColumnBatch> batches_of(const Features& features) {
  constexpr std::size_t kBatchValues = 100'000;
  std::vector<ColumnSize> sizes(column_count(features.values));
  for_each_nonzero(features, [&](Index, std::size_t column, double value) {
    ++sizes[column].stored;
    if (std::isnan(value)) return;
    sizes[column].sum += value;
    sizes[column].squares += value * value;
  });

  struct Cursor {
    std::size_t batch = 0;
    std::size_t at = 0;
    Index last_row = 0;
  };
  std::vector<std::optional<Cursor>> cursors(sizes.size());
  std::vector<ColumnBatch> batches;
  std::size_t total = 0;
  for (const Index column : by_variance(sizes, features.size())) {
    total += sizes[column].stored;
    if (total > kMostEmbeddedValues) break;
    if (batches.empty() || batches.back().starts.back() >= kBatchValues) batches.emplace_back();
    ColumnBatch& batch = batches.back();
    cursors[column] = Cursor{batches.size() - 1, batch.starts.back()};
    batch.columns.push_back(column);
    batch.starts.push_back(batch.starts.back() + static_cast<std::uint32_t>(sizes[column].stored));
  }
  for (ColumnBatch& batch : batches) {
    batch.row_steps.resize(batch.starts.back());
    batch.values.resize(batch.starts.back());
  }
  for_each_nonzero(features, [&](Index row, std::size_t column, double value) {
    std::optional<Cursor>& cursor = cursors[column];
    if (!cursor) return;
    batches[cursor->batch].row_steps[cursor->at] = row - std::exchange(cursor->last_row, row);
    batches[cursor->batch].values[cursor->at++] = value;
  });
  return batches;
}

std::size_t count_used_columns(const Features& features) {
  std::vector<bool> is_used(column_count(features.values));
  for_each_nonzero(features, [&](Index, std::size_t column, double) { is_used[column] = true; });
  return static_cast<std::size_t>(std::count(is_used.begin(), is_used.end(), true));
}

}  // namespace

Json describe_features(const Features& features, std::string_view noun, std::size_t most_bytes,
                       Blocks& blocks) {
  const std::size_t limit = blocks.html().size() + most_bytes;
  Json batches = Json::array();
  for (const ColumnBatch& batch : batches_of(features)) {
    std::vector<std::string> names;
    names.reserve(batch.columns.size());
    for (const Index column : batch.columns) {
      names.push_back(features.names.empty() ? "column " + std::to_string(column + 1)
                                             : features.names[column]);
    }
    const std::size_t before = blocks.html().size();
    const Json described{{"names", blocks.add_text(json_text(names))},
                         {"columns", blocks.add(batch.columns)},
                         {"starts", blocks.add(batch.starts)},
                         {"rowSteps", blocks.add(batch.row_steps)},
                         {"values", blocks.add(batch.values)}};
    if (blocks.html().size() > limit) {
      blocks.cut_to(before);
      break;
    }
    batches.push_back(described);
  }
  return {{"noun", noun}, {"count", count_used_columns(features)}, {"batches", batches}};
}

}  // namespace truemap::page
