// The same seed gives the same bits on every processor with AVX2. `make test-avx512` runs this
// program on an emulated one with AVX-512.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "core/samples.hpp"
#include "space/space.hpp"
#include "truemap/findings.hpp"
#include "truemap/mend.hpp"
#include "truemap/model.hpp"
#include "truemap/results.hpp"

// After `kernels/lanes.hpp`, which says what Highway leaves out.
#include <hwy/targets.h>

namespace truemap {
namespace {

using namespace testing_support;

// A change to an algorithm changes these. The failure then prints the new table.
constexpr std::string_view kHashes = R"(
rows   way   local    multi    mend     findings scores   placed
narrow exact dde681a3 fc2f680b c8c82abe b8e99ca3 7afb5588 5e89944b
narrow large 78017372 8b06a86f 5c604670 90115674 8a588645 f229e33b
wide   exact 4a8a1af6 3077cdd3 ca24341b cd5586e9 3dc80ab7 3b47ec54
wide   large 14ec4116 85cbde2e 610cfcb8 27b9c2d2 95db29b5 e6cfbb7d
sparse exact 74f308b9 b6bc45d2 9d38ac86 0a823137 3df8d17f 01bc9242
sparse large 777c8bc1 7300d83b 3db7a072 e0380cd0 292cc5ae c7c255d7
local-mds          4fe078c1
dd-hds             ff8a2ded
sammon             e185bbcf
cca                96fbb20c
multiscale         c25d680f
rank               c0cc31ec
pca                bee5359f
classical-mds      bee5359f
patch-mds          4ab9eaf7
isomap             2a9ae545
ltsa               96bacd3f
diffusion-map      7119a6e7
mvu                97f84f7f
lle                54eaab6f
hessian-lle        679c38b2
laplacian-eigenmap a0994f36
nonmetric-mds      12fe2eca
kernel-pca         34bb439e
som                f33a4305
gtm                5ec00df6
gplvm              1adc73b2
multilevel         a6ddd843
manhattan          4eb31002
jaccard            3887d8ea
hamming            44f36a3f
bray-curtis        f3677b65
search by pivots   a93768da
search by sketch   1d09040c
search by features 693261e5
)";

class Hash {
 public:
  Hash& add(std::span<const double> values) {
    for (const double value : values) add_word(std::bit_cast<std::uint64_t>(value));
    return *this;
  }

  Hash& add(std::string_view text) {
    for (const char letter : text) add_word(static_cast<unsigned char>(letter));
    return *this;
  }

  std::string text() const { return fmt::format("{:08x}", state_ >> 32U); }

 private:
  void add_word(std::uint64_t word) { state_ = Random(state_, word).bits(); }

  std::uint64_t state_ = 0;
};

std::string hash_of(const Matrix& map) { return Hash().add(map.values).text(); }

std::string hash_of(const Diagnosis& diagnosis) {
  Hash hash;
  for (const Score& score : scores_of(diagnosis)) hash.add({&score.value, 1});
  const PointScores& points = diagnosis.points;
  return hash.add(points.trustworthiness).add(points.continuity).add(points.pressure).text();
}

std::string hash_of(const Findings& findings) {
  EXPECT_FALSE(findings.list().empty());
  Hash hash;
  hash.add(findings.overview);
  for (const Gap& gap : findings.clustering.gaps) hash.add({&gap.evidence.p, 1});
  for (const Finding& finding : findings.list()) {
    hash.add(finding.text);
    for (const auto& [name, value] : finding.evidence) hash.add({&value, 1});
  }
  for (const Group& group : findings.groupings.front().groups) hash.add({&group.inner_order, 1});
  return hash.text();
}

std::string hash_of(const Placement& placed) {
  return Hash()
      .add(placed.coordinates.values)
      .add(placed.trustworthiness)
      .add(placed.remoteness)
      .text();
}

constexpr std::size_t kGroups = 3;

/// Groups of rows, each of which fills `share_filled` of its own columns and few others.
Matrix grouped(std::size_t rows, std::size_t cols, double share_filled, std::uint64_t seed = 1) {
  Random random(seed);
  Matrix values(rows, cols);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t col = 0; col < cols; ++col) {
      const double chance = col % kGroups == row % kGroups ? share_filled : share_filled / 10;
      if (random.uniform() < chance) values(row, col) = 1 + random.uniform();
    }
  }
  return values;
}

/// The groups of `grouped`, but for a wrong first label, so that there is something to find.
Annotations labels_of(std::size_t rows) {
  LabelColumn column{"group", {"1"}};
  for (std::size_t row = 1; row < rows; ++row)
    column.values.push_back(std::to_string(row % kGroups));
  return {.labels = {column}};
}

struct Sample {
  std::string_view name;
  std::size_t cols;
  double share_filled;
  Metric metric;
};

std::string line_of(const Sample& sample, std::size_t rows, std::string_view way) {
  const RunOptions run{.threads = 1};
  const Matrix values = grouped(rows, sample.cols, sample.share_filled);
  const Matrix new_rows = grouped(5, sample.cols, sample.share_filled, 2);
  const Data data(values.view(), {.metric = sample.metric}, run);
  const MapResult local = make_map(data, {}, run);
  const Matrix multiscale = make_map(data, {.method = "multiscale"}, run).coordinates;
  return fmt::format("{:6} {:5} {} {} {} {} {} {}\n", sample.name, way, hash_of(local.coordinates),
                     hash_of(multiscale),
                     hash_of(mend(data, local.coordinates, {}, run).coordinates),
                     hash_of(findings_of(data, multiscale, labels_of(rows), {}, run)),
                     hash_of(check(data, local.coordinates, {}, run)),
                     hash_of(place(Model(data, {}, local, {}, run), new_rows.view(), {}, run)));
}

std::string line_of(std::string_view name, const Data& data, const MapOptions& options) {
  return fmt::format("{:18} {}\n", name,
                     hash_of(make_map(data, options, {.threads = 1}).coordinates));
}

std::string line_of(std::string_view name, const Data& data) {
  Run run({.threads = 1});
  Hash hash;
  for (const Neighbor& one : find_approximate_nearest(data.space().distances(), 3, run).entries) {
    hash.add(std::array{one.distance, static_cast<double>(one.row)});
  }
  return fmt::format("{:18} {}\n", name, hash.text());
}

/// With enough rows for pivots, a sketch on a few axes, and the inverted index.
std::string lines_of_searches() {
  const Matrix hidden = gaussian(1500, 6);
  Matrix wide(hidden.rows, 130);
  for (std::size_t at = 0; at < wide.values.size(); ++at) {
    const std::size_t col = at % wide.cols;
    wide.values[at] = hidden(at / wide.cols, col % hidden.cols) * static_cast<double>(col + 50);
  }
  const Data sketched(wide.view());
  Run run({.threads = 1});
  EXPECT_NE(sketched.space().distances().sketch(run), nullptr);

  SparseMatrix words{.rows = 2000, .cols = 900};
  Random random(1);
  for (std::size_t row = 0; row < words.rows; ++row) {
    for (std::size_t first = 0; first < words.cols; first += 300) {
      words.columns.push_back(static_cast<std::int32_t>(first + random.below(300)));
      words.values.push_back(1 + random.uniform());
    }
    words.row_starts.push_back(std::ssize(words.values));
  }
  return line_of("search by pivots", Data(hidden.view())) + line_of("search by sketch", sketched) +
         line_of("search by features", Data(words.view(), {.metric = Metric::Cosine}));
}

std::string table_of_hashes() {
  // Neither fills a whole number of vectors.
  constexpr std::size_t kFew = 75;
  constexpr std::size_t kMany = 203;
  const ScopedThresholds lowered(thresholds_for(kMany));
  std::string table = "\nrows   way   local    multi    mend     findings scores   placed\n";
  for (const Sample& sample :
       {Sample{"narrow", 21, 1, Metric::Euclidean}, Sample{"wide", 403, 1, Metric::Cosine},
        Sample{"sparse", 90, 0.4, Metric::Cosine}}) {
    table += line_of(sample, kFew, "exact");
    table += line_of(sample, kMany, "large");
  }
  const Matrix cube = uniform(kFew / 2, 5);
  for (const std::string& method : method_names()) {
    table += line_of(method, Data(cube.view()), {.method = method, .dimensions = 3});
  }
  table +=
      line_of("multilevel", Data(cube.view()), {.dimensions = 3, .engine = Engine::Multilevel});
  const Matrix counts = changed(uniform(kFew / 2, 21), [](double x) { return std::floor(3 * x); });
  for (const Metric metric :
       {Metric::Manhattan, Metric::Jaccard, Metric::Hamming, Metric::BrayCurtis}) {
    table += line_of(name_of(metric), Data(counts.view(), {.metric = metric}), {});
  }
  return table + lines_of_searches();
}

// Another C library rounds exp, log and pow differently, and another C++ library's `nth_element`
// leaves the k-d tree's points in another order.
#if defined(__GLIBC__) && defined(__GLIBCXX__)
constexpr bool kHasGnuLibraries = true;
#else
constexpr bool kHasGnuLibraries = false;
#endif

class SameBits : public testing::TestWithParam<std::int64_t> {
  void TearDown() override { hwy::SetSupportedTargetsForTest(supported_); }

  std::int64_t supported_ = hwy::SupportedTargets();
};

TEST_P(SameBits, AsOnEveryProcessor) {
  const bool is_promised = kHasGnuLibraries && (GetParam() == HWY_AVX2 || GetParam() == HWY_AVX3);
  const char* const why = "bits are promised only for AVX2 and AVX-512, with glibc and libstdc++";
  if (!is_promised && GetParam() != hwy::SupportedAndGeneratedTargets().front())
    GTEST_SKIP() << why;
  hwy::SetSupportedTargetsForTest(GetParam());
  const std::string table = table_of_hashes();
  if (!is_promised) GTEST_SKIP() << why << ". Here they are:" << table;
  hwy::ChosenTarget wanted;
  wanted.Update(GetParam());
  ASSERT_EQ(hwy::GetChosenTarget().GetIndex(), wanted.GetIndex()) << "other kernels were run";
  EXPECT_TRUE(table == kHashes) << "Unless an algorithm changed, bits depend on the processor."
                                << "\nconstexpr std::string_view kHashes = R\"(" << table << ")\";";
}

INSTANTIATE_TEST_SUITE_P(On, SameBits, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace truemap
