#include "io/dissimilarities.hpp"

#include <cmath>
#include <unordered_set>

#include "base/machine.hpp"
#include "io/cells.hpp"
#include "io/columns.hpp"
#include "io/matrix_lines.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using LineSpan = std::span<const MatrixLine>;

/// Tells the form of a matrix from its lines, and lays it out square.
class Assembler {
 public:
  explicit Assembler(MatrixLines file) : file_(std::move(file)), rows_(file_.lines) {}

  Table assemble(std::optional<bool> header) {
    if (file_.phylip_count) return finish(by_rows(true, file_.phylip_count));
    if (rows_.size() == 1) return finish(condensed(0));
    has_header_ = header ? *header : starts_with_header();
    if (has_header_) rows_ = rows_.subspan(1);
    const auto all = [&](auto test) { return std::ranges::all_of(rows_, test); };
    if (all([](const MatrixLine& row) { return row.width == 1; })) return finish(condensed(0));
    if (rows_.size() > 2 && all([](const MatrixLine& row) { return row.width == 2; }) &&
        has_index(rows_)) {
      return finish(condensed(1));
    }
    const auto words = static_cast<std::size_t>(
        std::ranges::count_if(rows_, [](const MatrixLine& row) { return is_word(row.first); }));
    const std::size_t last_width = rows_.back().width;
    const bool has_corner = has_header_ && (file_.head[0].empty() || is_index_name(file_.head[0]) ||
                                            is_id_name(file_.head[0]));
    const bool header_is_short = has_header_ && file_.head.size() + 1 == last_width &&
                                 file_.head.size() == rows_.size() &&
                                 file_.head.back() == rows_.back().first;
    const bool is_named = 2 * words > rows_.size() || has_corner || header_is_short ||
                          (last_width == rows_.size() + 1 && rows_.back().used == last_width);
    return finish(by_rows(is_named, std::nullopt));
  }

 private:
  bool starts_with_header() {
    const std::vector<std::string>& head = file_.head;
    const auto words = static_cast<std::size_t>(std::ranges::count_if(head, is_word));
    const MatrixLine& first = rows_[0];
    const MatrixLine& second = rows_[1];
    const std::size_t last_width = rows_.back().width;
    if (words > 1 || (words == 1 && head[0].empty())) return true;
    // pandas calls a Series `0`. No two counts in a row are both those of a condensed matrix.
    const bool heads_series = head.back() == "0" && head.size() == last_width && rows_.size() > 3 &&
                              points_with_pairs(rows_.size() - 1);
    if (last_width == 1) return words == 1 || heads_series;
    if (last_width == 2 && head[0].empty() && heads_series) return true;
    if (first.used < 3) return false;
    // Names that are numbers: the rows below are then one fewer, or one wider.
    if (!is_number(head[0]) && rows_.size() == first.width) {
      return has_value(1, 1) || is_word(head[0]) || numbers_name_rows();
    }
    return is_number(head[0]) && rows_.size() == first.width + 1 && second.width == last_width &&
           last_width >= first.width;
  }

  bool has_value(std::size_t row, std::size_t at) const {
    return at < rows_[row].width && !std::isnan(file_.values[rows_[row].start + at]);
  }

  /// Where the diagonal is missing, names that are numbers look like one more point's distances.
  bool numbers_name_rows() {
    const std::vector<std::string>& head = file_.head;
    std::unordered_set<std::string_view> names;
    for (std::size_t i = 1; i < head.size(); ++i) {
      if (head[i] != rows_[i].first || !is_number(head[i]) || !names.insert(head[i]).second)
        return false;
    }
    if (has_value(1, 2) != has_value(2, 1)) return true;
    if (!head[0].empty() || std::ranges::any_of(names, is_fraction)) return false;
    if (!has_index(rows_.subspan(1))) {
      fail(
          "line {} may name the points or hold the first one's distances; give --header or "
          "--no-header",
          rows_[0].line);
    }
    table_.notes.push_back(fmt::format(
        "Line {} counts the points, so it is taken as the header; --no-header keeps it as a row.",
        rows_[0].line));
    return true;
  }

  static bool has_index(LineSpan rows) {
    const auto counts_from = [&](std::size_t number) {
      return std::ranges::all_of(
          rows, [&](const MatrixLine& row) { return row.first == std::to_string(number++); });
    };
    return counts_from(0) || counts_from(1);
  }

  void require_numbers(const MatrixLine& row, bool is_named) const {
    if (!is_named && is_word(row.first)) refuse_cell(row.line, 0, row.first);
    if (&row == file_.lines.data() && !file_.phylip_count) {
      for (std::size_t at = 1; at < file_.head.size(); ++at) {
        if (is_word(file_.head[at])) refuse_cell(row.line, at, file_.head[at]);
      }
    }
  }

  Matrix condensed(std::size_t skipped) {
    Matrix column;
    for (const MatrixLine& row : rows_) {
      require_numbers(row, skipped > 0);
      for (std::size_t at = skipped; at < row.width; ++at) {
        column.values.push_back(file_.values[row.start + at]);
      }
    }
    column.rows = column.values.size();
    column.cols = 1;
    return column;
  }

  Matrix by_rows(bool is_named, std::optional<std::size_t> count) {
    const std::size_t skipped = is_named ? 1 : 0;
    const auto length = [&](std::size_t i) { return std::max(rows_[i].used, skipped) - skipped; };
    bool is_lower = true;
    bool is_upper = rows_.back().width < rows_[0].width;
    bool has_diagonal = true;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      require_numbers(rows_[i], is_named);
      is_lower = is_lower && length(i) <= i + 1;
      is_upper = is_upper && length(i) <= rows_.size() - i;
      if (length(i) == i + 1 && file_.values[rows_[i].start + skipped + i] != 0) {
        has_diagonal = false;
      }
    }
    if (is_upper && !is_lower) {
      fail(
          "its lines get shorter, as an upper triangle's do; save the lower triangle or the "
          "square");
    }
    // A lower triangle without its diagonal may leave out the first point's empty row.
    const bool lacks_first =
        is_lower && !has_diagonal && !count &&
        (!is_named || (has_header_ && file_.head.back() != rows_.back().first));
    const std::size_t offset = lacks_first ? 1 : 0;
    const std::size_t size = rows_.size() + offset;
    if (count && *count != size) fail("its first line counts {} rows, but {} follow", *count, size);
    if (is_named && has_header_ && !is_lower) refuse_extra_row();
    require_lengths(is_lower, skipped, offset);
    if (is_lower) table_.form = "a lower triangle";
    if (count) table_.form = "a PHYLIP matrix";
    name_rows(is_named, lacks_first, size);

    require_memory(sizeof(double) * static_cast<double>(size * size + file_.values.size()),
                   "the square matrix");
    Matrix matrix(size, size);
    std::ranges::fill(matrix.values, NAN);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      std::copy_n(file_.values.data() + rows_[i].start + skipped, length(i),
                  matrix.row(i + offset).data());
    }
    return matrix;
  }

  /// A line of totals or units would else make every other row look one value short.
  void refuse_extra_row() const {
    if (rows_.size() != file_.head.size() || rows_[rows_.size() / 2].width != rows_.size()) return;
    const std::unordered_set<std::string_view> names(file_.head.begin() + 1, file_.head.end());
    const auto is_extra = [&](const MatrixLine& row) { return !names.contains(row.first); };
    if (std::ranges::count_if(rows_, is_extra) != 1) return;
    const MatrixLine& row = *std::ranges::find_if(rows_, is_extra);
    fail(
        "line {} ({}) has no column of its name, as a square matrix needs; delete it, or add the "
        "column",
        row.line, shown(row.first));
  }

  void require_lengths(bool is_lower, std::size_t skipped, std::size_t offset) const {
    // If one row reaches the diagonal, another that stops short of it has lost a value.
    const bool reaches_diagonal = std::ranges::any_of(rows_, [&](const MatrixLine& row) {
      return row.used > skipped + static_cast<std::size_t>(&row - rows_.data());
    });
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const MatrixLine& row = rows_[i];
      const std::size_t in_triangle = i > 0 && reaches_diagonal ? i + 1 : i + offset;
      const std::size_t wanted = is_lower ? in_triangle : rows_.size();
      if (row.width >= wanted + skipped && (is_lower || row.used <= wanted + skipped)) continue;
      fail("line {} has {}, where {} of {} rows has {}; is this a matrix of --distances?", row.line,
           counted(row.width - skipped, "value"), is_lower ? "a lower triangle" : "a square matrix",
           rows_.size() + offset, wanted);
    }
  }

  void name_rows(bool is_named, bool lacks_first, std::size_t size) {
    std::vector<std::string>& ids = table_.annotations.ids;
    if (has_header_) {
      table_.names = file_.head;
      while (!table_.names.empty() && table_.names.back().empty()) table_.names.pop_back();
      if (is_named && !table_.names.empty() &&
          (table_.names.size() > size || file_.head.size() == rows_.back().width)) {
        table_.names.erase(table_.names.begin());
      }
    }
    if (is_named) {
      if (lacks_first) ids.push_back(table_.names.empty() ? "1" : table_.names[0]);
      for (const MatrixLine& row : rows_) ids.push_back(row.first);
    } else if (has_header_) {
      if (table_.names.size() != size) {
        fail("the header has {} for {}", counted(table_.names.size(), "name"),
             counted(size, "row"));
      }
      ids = table_.names;
    }
    if (!ids.empty()) table_.id_source = IdSource::Stated;
  }

  Table finish(Matrix matrix) {
    file_.values = std::vector<double>();
    if (matrix.cols == 1) table_.annotations.ids.clear();
    table_.numbers = std::move(matrix);
    make_square(table_);
    return std::move(table_);
  }

  MatrixLines file_;
  LineSpan rows_;
  bool has_header_ = false;
  Table table_;
};

}  // namespace

Table read_dissimilarities(TextStream& text, const InputOptions& options) {
  return Assembler(read_matrix_lines(text, options)).assemble(options.header);
}

}  // namespace truemap::io
