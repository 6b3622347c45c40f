#include "io/matrix_market.hpp"

#include <charconv>
#include <cmath>

#include "base/machine.hpp"
#include "io/cells.hpp"
#include "io/limits.hpp"
#include "io/number_store.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

struct Banner {
  bool is_sparse = false;
  bool is_pattern = false;
  /// What an entry is multiplied by to give its mirror image, or 0 where both are stored.
  double mirror = 0;
};

/// The lines that are neither blank nor comments.
class Lines {
 public:
  explicit Lines(TextStream& text) : reader_(text, ' ') {}

  Banner read_banner() {
    constexpr std::size_t kWords = 5;
    const Record* record = reader_.next();
    if (record == nullptr || record->fields.size() < kWords) {
      fail("line 1 is not a whole Matrix Market banner");
    }
    const auto word = [&](std::size_t at, const std::vector<std::string>& known) {
      std::string found = lower_case(record->fields[at].raw);
      if (std::ranges::find(known, found) == known.end()) {
        fail("line 1 says {} where truemap reads {}", shown(found), listed(known));
      }
      return found;
    };
    word(1, {"matrix"});
    Banner banner;
    banner.is_sparse = word(2, {"coordinate", "array"}) == "coordinate";
    banner.is_pattern =
        word(3, {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
    const std::string symmetry = word(4, {"general", "symmetric", "skew-symmetric"});
    if (symmetry != "general") banner.mirror = symmetry == "symmetric" ? 1 : -1;
    return banner;
  }

  bool advance() {
    do {
      record_ = reader_.next();
    } while (record_ != nullptr &&
             (record_->is_blank() || record_->fields[0].raw.starts_with('%')));
    return record_ != nullptr;
  }

  void require(std::size_t width, std::string_view what) {
    if (!advance()) fail("the file ends before {}", what);
    if (record_->fields.size() != width) {
      fail("line {} has {}, and should have {}", line(), counted(record_->fields.size(), "value"),
           width);
    }
  }

  std::uint64_t whole(std::size_t at) const {
    const std::string_view cell = record_->fields[at].raw;
    const char* const begin = cell.data();
    const char* const end = begin + cell.size();
    std::uint64_t value = 0;
    const auto result = std::from_chars(begin, end, value);
    if (result.ec != std::errc() || result.ptr != end) {
      fail("line {}: {} is not a count", line(), shown(cell));
    }
    return value;
  }

  std::int32_t index(std::size_t at, std::size_t count) const {
    const std::uint64_t value = whole(at);
    if (value < 1 || value > count) {
      fail("line {}: {} {} is not from 1 to {}", line(), at == 0 ? "row" : "column", value, count);
    }
    return static_cast<std::int32_t>(value - 1);
  }

  double number(std::size_t at) const {
    const std::string_view cell = record_->fields[at].raw;
    const std::optional<double> value = read_number(cell, '.');
    if (!value || std::isinf(*value) || cell.find(',') != std::string_view::npos) {
      fail("line {}: {} is not a finite number", line(), shown(cell));
    }
    return *value;
  }

  std::size_t line() const { return record_->line; }

 private:
  RecordReader reader_;
  const Record* record_ = nullptr;
};

constexpr std::string_view kAllEntries = "all the entries that its header claims";

SparseMatrix read_sparse(Lines& lines, const Banner& banner, std::size_t rows, std::size_t cols) {
  constexpr std::uint64_t kTrustedCount = 1 << 16;
  const std::uint64_t count = lines.whole(2);
  const std::uint64_t copies = banner.mirror == 0 ? 1 : 2;
  require_memory(2.0 * sizeof(Entry) * static_cast<double>(copies) * static_cast<double>(count) +
                     sizeof(std::int64_t) * static_cast<double>(rows),
                 fmt::format("a matrix of {} entries", count));
  std::vector<Entry> entries;
  for (std::uint64_t i = 0; i < count; ++i) {
    if (i == kTrustedCount) entries.reserve(copies * count);
    lines.require(banner.is_pattern ? 2 : 3, kAllEntries);
    const Entry entry{lines.index(0, rows), lines.index(1, cols),
                      banner.is_pattern ? 1 : lines.number(2)};
    entries.push_back(entry);
    if (banner.mirror != 0 && entry.row != entry.col) {
      entries.push_back({entry.col, entry.row, banner.mirror * entry.value});
    }
  }
  // Empty rows take memory too, so a few bytes could claim gigabytes.
  if (rows > kFreeSparseRows + kMostRowsPerEntry * count) {
    fail("{} rows with {} entries are past the limit of {} rows for each entry", rows, count,
         kMostRowsPerEntry);
  }
  return from_entries(std::move(entries), rows, cols);
}

/// Values come column after column, and those of a symmetric matrix from its diagonal down.
Matrix read_dense(Lines& lines, const Banner& banner, std::size_t rows, std::size_t cols) {
  require_memory(2.0 * sizeof(double) * static_cast<double>(rows * cols), "its array");
  const auto first_row = [&](std::size_t col) -> std::size_t {
    if (banner.mirror == 0) return 0;
    return banner.mirror > 0 ? col : col + 1;
  };
  NumberStore store;
  for (std::size_t col = 0; col < cols; ++col) {
    for (std::size_t row = first_row(col); row < rows; ++row) {
      lines.require(1, kAllEntries);
      *store.extend(1) = lines.number(0);
    }
  }
  const std::vector<double> values = store.take();
  Matrix matrix(rows, cols);
  std::size_t at = 0;
  for (std::size_t col = 0; col < cols; ++col) {
    for (std::size_t row = first_row(col); row < rows; ++row) {
      matrix(row, col) = values[at++];
      if (banner.mirror != 0) matrix(col, row) = banner.mirror * matrix(row, col);
    }
  }
  return matrix;
}

}  // namespace

Table read_matrix_market(TextStream& text) {
  Lines lines(text);
  const Banner banner = lines.read_banner();
  lines.require(banner.is_sparse ? 3 : 2, "the line of sizes");
  const std::uint64_t rows = lines.whole(0);
  const std::uint64_t cols = lines.whole(1);
  require_shape(rows, cols, banner.is_sparse ? kMostSparseColumns : kMostColumns);
  if (rows == 0 || cols == 0) fail("its matrix is empty");
  if (banner.mirror != 0 && rows != cols) fail("it is called symmetric, but is not square");
  Table table;
  if (banner.is_sparse) {
    table.numbers = read_sparse(lines, banner, rows, cols);
  } else {
    table.numbers = read_dense(lines, banner, rows, cols);
  }
  if (lines.advance()) fail("line {} is past {}", lines.line(), kAllEntries);
  return table;
}

}  // namespace truemap::io
