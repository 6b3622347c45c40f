#include "io/remarks.hpp"

#include <array>
#include <bitset>
#include <cmath>
#include <unordered_set>

#include "io/advice.hpp"
#include "io/dissimilarities.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

bool is_whole(const Matrix& matrix, std::size_t col) {
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    if (matrix(row, col) != std::round(matrix(row, col))) return false;
  }
  return true;
}

bool counts_rows(const Matrix& matrix, std::size_t col) {
  constexpr std::size_t kFewestRows = 5;
  for (std::size_t row = 1; row < matrix.rows; ++row) {
    if (matrix(row, col) != matrix(row - 1, col) + 1) return false;
  }
  return matrix.rows >= kFewestRows;
}

bool is_class_name(std::string_view name) {
  constexpr std::array kNames{"label"sv,   "class"sv,  "target"sv,  "cluster"sv,
                              "group"sv,   "batch"sv,  "type"sv,    "category"sv,
                              "species"sv, "leiden"sv, "louvain"sv, "digit"sv};
  const std::string lower = lower_case(name);
  return std::ranges::any_of(kNames, [&](std::string_view word) {
    return lower.ends_with(word) || lower.ends_with(std::string(word) + 's');
  });
}

void remark_on_columns(const Table& table, const Matrix& matrix, std::vector<std::string>& notes) {
  constexpr std::size_t kFewCodes = 3;
  std::vector<std::string> named_codes;
  std::vector<std::string> codes;
  for (std::size_t col = 0; col < matrix.cols; ++col) {
    const std::string name = table.names.empty() ? std::to_string(col + 1) : table.names[col];
    if (counts_rows(matrix, col)) {
      notes.push_back(
          fmt::format("Column {} counts the rows, and is mapped as a feature; {} takes it out.",
                      shown(name), advice("--id or --ignore", "ignore")));
    } else if (is_class_name(name) && is_whole(matrix, col)) {
      named_codes.push_back(name);
    } else if (codes.size() <= kFewCodes && holds_codes(matrix, col)) {
      codes.push_back(name);
    }
  }
  // Where many columns are like that, they are counts, ratings or pixels.
  if (codes.size() <= kFewCodes && 2 * codes.size() < matrix.cols) {
    named_codes.insert(named_codes.end(), codes.begin(), codes.end());
  }
  for (const std::string& name : named_codes) {
    notes.push_back(fmt::format(
        "Column {} looks like a class code, and is mapped as a feature; {} takes it out.",
        shown(name), advice("--label or --ignore", "labels or ignore")));
  }
}

/// The last row's id or label, where that is a word such as "Total".
std::optional<std::string> summing_word(const Annotations& annotations) {
  constexpr std::array kSums{"total"sv, "totals"sv, "grand total"sv,
                             "sum"sv,   "mean"sv,   "average"sv};
  std::vector<std::string> last_texts;
  if (!annotations.ids.empty()) last_texts.push_back(annotations.ids.back());
  for (const LabelColumn& label : annotations.labels) last_texts.push_back(label.values.back());
  for (const std::string& text : last_texts) {
    if (std::ranges::find(kSums, lower_case(text)) != kSums.end()) return text;
  }
  return std::nullopt;
}

bool last_row_is_sum(const Matrix& matrix) {
  constexpr double kRounding = 1e-3;
  bool has_sum = false;
  for (std::size_t col = 0; col < matrix.cols; ++col) {
    const double last = matrix(matrix.rows - 1, col);
    if (std::isnan(last)) continue;
    double sum = 0;
    for (std::size_t row = 0; row + 1 < matrix.rows; ++row) {
      if (!std::isnan(matrix(row, col))) sum += matrix(row, col);
    }
    if (std::abs(sum - last) > kRounding * std::abs(last)) return false;
    has_sum = true;
  }
  return has_sum && matrix.rows > 2;
}

void remark_on_rows(const Annotations& annotations, std::vector<std::string>& notes) {
  if (const auto word = summing_word(annotations)) {
    notes.push_back(fmt::format(
        "The last row is called {}, and is mapped like the others; delete it if it sums them up.",
        shown(*word)));
  }
  std::unordered_set<std::string_view> seen;
  for (const std::string& id : annotations.ids) {
    if (seen.insert(id).second) continue;
    notes.push_back(fmt::format("Some ids come more than once, such as {}.", shown(id)));
    break;
  }
}

}  // namespace

bool holds_codes(const Matrix& matrix, std::size_t col) {
  constexpr std::size_t kSpan = 32;
  constexpr std::size_t kRowsPerCode = 4;
  std::bitset<2 * kSpan> seen;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    const double step = matrix(row, col) - matrix(0, col);
    if (matrix(row, col) != std::round(matrix(row, col)) || !(std::abs(step) < kSpan)) return false;
    seen.set(static_cast<std::size_t>(step + kSpan));
  }
  return seen.count() > 1 && seen.count() * kRowsPerCode <= matrix.rows;
}

void drop_total_row(Table& table) {
  auto* matrix = std::get_if<Matrix>(&table.numbers);
  const auto word = summing_word(table.annotations);
  if (matrix == nullptr || !word || !last_row_is_sum(*matrix)) return;
  matrix->values.resize(--matrix->rows * matrix->cols);
  if (!table.annotations.ids.empty()) table.annotations.ids.pop_back();
  for (LabelColumn& label : table.annotations.labels) label.values.pop_back();
  table.notes.push_back(
      fmt::format("Left out the last row, {}, which sums the others.", shown(*word)));
}

std::vector<std::string> remarks_on(const Table& table, const InputOptions& options) {
  std::vector<std::string> notes;
  remark_on_rows(table.annotations, notes);
  if (!table.form.empty()) return notes;
  const auto* matrix = std::get_if<Matrix>(&table.numbers);
  if (matrix != nullptr && options.columns.empty()) remark_on_columns(table, *matrix, notes);
  const std::optional<std::size_t> points = points_with_pairs(table.rows());
  if (table.cols() == 1 && points) {
    notes.push_back(fmt::format(
        "This single column may be the condensed dissimilarities of {} points; if so, give {}.",
        *points, advice("--distances", "them as a dist")));
  }
  return notes;
}

}  // namespace truemap::io
