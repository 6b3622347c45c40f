#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "core/placing.hpp"
#include "core/samples.hpp"
#include "model/archive.hpp"
#include "space/values.hpp"
#include "truemap/error.hpp"
#include "truemap/read.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::Pointwise;
using testing::ThrowsMessage;

void expect_refusal(std::string_view bytes, const std::string& words) {
  EXPECT_THAT([&] { Model::from_bytes(bytes); }, ThrowsMessage<InputError>(HasSubstr(words)));
}

std::string small_model() { return fit(gaussian(5, 2).view(), {.method = "pca"}).to_bytes(); }

TEST(ModelFile, KeepsTheFitAndItsOptionsByName) {
  const Origin origin{{{"a", "b", "c", "d\n"}, {{"kind", {"x", "", "λ", "x"}}}}, "name"};
  const Model made =
      fit(gaussian(4, 3).view(), {.dimensions = 1, .tradeoff = 0.1, .neighbors = 2},
          {.metric = Metric::Cosine, .pca = 2, .column_names = {"p", "q", "r"}}, origin);
  const Model read = Model::from_bytes(made.to_bytes());
  const ModelInfo& info = read.info();
  EXPECT_EQ(info.method, "local-mds");
  EXPECT_THAT(info.options, ElementsAre(Pair("dimensions", "1"), Pair("metric", "cosine"),
                                        Pair("neighbors", "2"), Pair("pca", "2"), Pair("seed", "0"),
                                        Pair("standardize", "false"), Pair("tradeoff", "0.1")));
  EXPECT_THAT(info.column_names, ElementsAre("p", "q", "r"));
  EXPECT_EQ(info.origin.annotations.ids, origin.annotations.ids);
  EXPECT_EQ(info.origin.annotations.labels.at(0).values, origin.annotations.labels[0].values);
  EXPECT_EQ(info.map.coordinates, made.info().map.coordinates);
}

TEST(ModelFile, RefusesAMapOfOtherRows) {
  const Matrix rows = gaussian(5, 2);
  EXPECT_THROW(Model(Data(rows.view()), {}, {Matrix(4, 2)}), InputError);
  EXPECT_THROW(Model(Data(rows.view()), {}, {rows}, {{{"one id"}}}), InputError);
}

TEST(ModelFile, RefusesEveryCutAndEveryChangedByte) {
  const std::string bytes = small_model();
  expect_refusal("", "not a truemap model");
  expect_refusal("id,x,y\n1,2,3\n", "not a truemap model");
  expect_refusal(bytes + '\n', "altered");
  for (std::size_t at = 1; at < bytes.size(); ++at) {
    expect_refusal(bytes.substr(0, at), "cut short");
    std::string altered = bytes;
    altered[at] ^= 0x10;
    constexpr std::size_t kHeaderBytes = 20;
    expect_refusal(altered, at < kHeaderBytes ? "model" : "altered");
  }
}

TEST(ModelFile, RefusesALaterVersionButSkipsALaterSection) {
  std::string later = small_model();
  later[kModelMagic.size()] = 2;
  expect_refusal(later, "version 2");

  const Matrix rows = gaussian(3, 2, 2);
  Archive archive = Archive::from_bytes(small_model());
  archive.put_one("from.the.future", 1.5);
  archive.put_one<std::string>("method", "future-map");
  EXPECT_EQ(placed(Model::from_bytes(archive.to_bytes()), rows.view()),
            placed(Model::from_bytes(small_model()), rows.view()));
  archive.put_one<std::string>("placing", "telepathy");
  EXPECT_THAT([&] { placed(Model::from_bytes(archive.to_bytes()), rows.view()); },
              ThrowsMessage<InputError>(HasSubstr("needs a newer truemap")));
}

/// Files that the first release wrote. They must never be made again.
class Version1 : public testing::TestWithParam<std::string> {
 protected:
  static std::string path_of(const char* ending) {
    return source_path("tests/version-1/" + GetParam() + ending);
  }
  static io::DataSet table(const char* ending) { return io::load_data(path_of(ending), {}, {}); }
};

TEST_P(Version1, StillPlacesRowsWhereItDid) {
  const Model model = Model::load(path_of(".truemap"));
  const io::DataSet rows = table("-new.csv");
  const Matrix expected = to_dense(table("-placed.csv").view());
  const auto [least, most] = std::ranges::minmax(model.info().map.coordinates.values);
  on_every_simd_target([&] {
    const Placement found = place(model, rows.view(), {.column_names = rows.options.column_names});
    EXPECT_THAT(found.coordinates.values,
                Pointwise(DoubleNear(0.002 * (most - least)), expected.values));
    // The first new row is the third fitted one.
    EXPECT_EQ(found.nearest[0], 2);
    EXPECT_LT(found.remoteness[0], 1e-6);
    EXPECT_EQ(found.familiarity[0], 1);
  });
}

template <class T>
std::vector<std::vector<T>> damaged_forms(const std::vector<T>& values) {
  std::vector<std::vector<T>> forms{{}, values};
  forms.back().emplace_back();
  if constexpr (std::is_arithmetic_v<T>) {
    using Limits = std::numeric_limits<T>;
    for (const T odd : {T{0}, T{-1}, Limits::max(), Limits::quiet_NaN(), Limits::denorm_min()}) {
      forms.emplace_back(values.size(), odd);
      if (!values.empty()) forms.emplace_back(values).back() = odd;
    }
  }
  return forms;
}

// A right checksum does not prove that truemap wrote the file.
TEST_P(Version1, WithAnySectionDamagedIsRefusedOrGivesFinitePositions) {
  const Archive whole = Archive::from_bytes(Model::load(path_of(".truemap")).to_bytes());
  const io::DataSet rows = table("-new.csv");
  int refused = 0;
  const auto try_with = [&](const std::string& name, Archive::Section section) {
    Archive archive = whole;
    archive.put(name, std::move(section));
    try {
      const Placement found =
          place(Model::from_bytes(archive.to_bytes()), rows.view(), {}, {.threads = 1});
      for (const double value : found.coordinates.values) EXPECT_TRUE(std::isfinite(value)) << name;
    } catch (const InputError&) {
      ++refused;
    }
  };
  for (const auto& entry : whole.sections()) {
    std::visit(
        [&](const auto& values) {
          for (auto& form : damaged_forms(values)) try_with(entry.first, std::move(form));
        },
        entry.second);
  }
  EXPECT_GT(refused, std::ssize(whole.sections()));
}

INSTANTIATE_TEST_SUITE_P(ModelFile, Version1,
                         testing::Values("stress", "projection", "gower", "interpolation"),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace truemap
