#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

#include "files.hpp"
#include "io/output.hpp"
#include "io/reshape.hpp"

namespace truemap::io {
namespace {

constexpr unsigned kSeeds = 100;

class RoundTrip : public Files {
 protected:
  std::size_t below(std::size_t count) { return random_() % count; }

  /// Any finite bits.
  Matrix any_matrix(std::size_t rows, std::size_t cols) {
    Matrix matrix(rows, cols);
    for (double& value : matrix.values) {
      do {
        value = std::bit_cast<double>(random_());
      } while (!std::isfinite(value));
    }
    return matrix;
  }

  std::string any_text() {
    const Texts pieces{"a", "0",  "7", " ", ",", ";", "\t", "\n", "\r",    "\"",
                       "'", "NA", "=", "+", "-", "@", "#",  "|",  "\u00E9"};
    std::string text;
    for (std::size_t length = below(5); length > 0; --length) text += pieces[below(pieces.size())];
    return text;
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): the tests must repeat.
};

TEST_F(RoundTrip, MapsKeepTheirBitsIdsAndLabels) {
  const Texts names{"m.csv", "m.tsv", "m.csv.gz", "m.npy"};
  for (unsigned seed = 0; seed < 4 * kSeeds; ++seed) {
    const Matrix map = any_matrix(3 + below(9), 1 + below(5));
    Annotations annotations{{}, {{"kind", {}}, {"z", {}}, {"x5", {}}}};
    for (std::size_t row = 0; row < map.rows; ++row) {
      annotations.ids.push_back(any_text() + std::to_string(10 + row));
      annotations.labels[0].values.push_back(any_text());
      annotations.labels[1].values.push_back(std::to_string(row));
      annotations.labels[2].values.push_back(std::to_string(row));
    }
    const std::string file = path(names[seed % names.size()]);
    const std::string content = map_file(file, map.view(), annotations);
    SCOPED_TRACE(content);
    Outputs outputs({});
    outputs.add(file);
    outputs.write(file, content);
    outputs.commit();

    const DataSet data{.numbers = map, .annotations = annotations, .id_source = IdSource::Stated};
    ASSERT_EQ(load_map(file, data, {}).coordinates, map);
    if (file.ends_with(".npy")) continue;
    const Annotations read = load_data(file, {.labels = {"kind"}}).annotations;
    ASSERT_EQ(read.ids, annotations.ids);
    ASSERT_EQ(read.labels.at(0), annotations.labels[0]);
  }
}

TEST_F(RoundTrip, DissimilaritiesKeepTheirBits) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const std::size_t size = 4 + below(9);
    Matrix matrix = any_matrix(size, size);
    std::string condensed;
    std::string triangle;
    std::string phylip = fmt::format("{}\n", size);
    for (std::size_t i = 0; i < size; ++i) {
      matrix(i, i) = 0;
      phylip += fmt::format("taxon{}", i);
      for (std::size_t j = 0; j < i; ++j) {
        triangle += fmt::format("{}{}", matrix(i, j), j + 1 < i ? ',' : '\n');
        phylip += fmt::format(" {}", matrix(i, j));
      }
      phylip += '\n';
      for (std::size_t j = i + 1; j < size; ++j) {
        matrix(i, j) = matrix(j, i) = std::abs(matrix(i, j));
        condensed += fmt::format("{}\n", matrix(i, j));
      }
    }
    for (const std::string& form : {condensed, triangle, phylip}) {
      ASSERT_EQ(values_of(load(form, {.distances = true})), matrix.values) << form;
    }
  }
}

TEST_F(RoundTrip, MatrixMarketKeepsItsBits) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    Matrix matrix = any_matrix(1 + below(9), 1 + below(9));
    std::string entries;
    std::string array;
    std::size_t count = 0;
    for (std::size_t col = 0; col < matrix.cols; ++col) {
      for (std::size_t row = 0; row < matrix.rows; ++row) {
        if (below(2) == 0) {
          matrix(row, col) = 0;
        } else {
          entries.insert(0, fmt::format("{} {} {}\n", row + 1, col + 1, matrix(row, col)));
          ++count;
        }
        array += fmt::format("{}\n", matrix(row, col));
      }
    }
    const auto header = [&](std::string_view form) {
      return fmt::format("%%MatrixMarket matrix {} real general\n{} {}", form, matrix.rows,
                         matrix.cols);
    };
    ASSERT_EQ(
        to_matrix(load(fmt::format("{} {}\n{}", header("coordinate"), count, entries)).numbers),
        matrix);
    ASSERT_EQ(values_of(load(header("array") + "\n" + array)), matrix.values);
  }
}

TEST_F(RoundTrip, RecordsMayStraddleAnyTwoBlocks) {
  std::string content = "id,a,note\r\n";
  Annotations expected{{}, {{"note", {}}}};
  Values values;
  for (int row = 0; row < 80'000; ++row) {
    expected.ids.push_back(fmt::format("\u20AC{}", row));
    expected.labels[0].values.push_back(std::string(below(9), 'x') + "\"\r\n\u20AC");
    values.push_back(static_cast<double>(below(1000)) / 8);
    TableWriter cell;
    cell.text(expected.labels[0].values.back());
    content += fmt::format("{},{},{}\r\n", expected.ids.back(), values.back(), cell.take());
  }
  const DataSet set = load(content);
  EXPECT_TRUE(set.annotations == expected);
  EXPECT_TRUE(values_of(set) == values);
}

}  // namespace
}  // namespace truemap::io
