#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "base/vectors.hpp"
#include "core/samples.hpp"
#include "latent/gplvm.hpp"
#include "latent/gtm.hpp"
#include "space/space.hpp"
#include "spectral/dense.hpp"
#include "stress/kruskal_stress.hpp"

namespace truemap {
namespace {

using namespace testing_support;

/// Compares the gradient with central differences, at every few unknowns and at the last.
template <class Cost>
void expect_true_gradient(Cost& cost, std::vector<double> unknowns) {
  constexpr double kStep = 1e-6;
  std::vector<double> gradient(unknowns.size());
  std::vector<double> unused(unknowns.size());
  cost(unknowns, gradient);
  const double typical = std::sqrt(dot(gradient, gradient) / static_cast<double>(gradient.size()));
  for (std::size_t i = (unknowns.size() - 1) % 23; i < unknowns.size(); i += 23) {
    unknowns[i] += kStep;
    const double above = cost(unknowns, unused);
    unknowns[i] -= 2 * kStep;
    const double below = cost(unknowns, unused);
    unknowns[i] += kStep;
    EXPECT_NEAR(gradient[i], (above - below) / (2 * kStep), 1e-4 * typical) << i;
  }
}

TEST(Gplvm, HasTheGradientOfItsCost) {
  const Matrix rows = gaussian(70, 5);
  std::vector<double> unknowns = gaussian(70, 2, 2).values;
  unknowns.push_back(-20);
  truemap::Run run({});
  const auto cost = [&](std::span<const double> at, std::span<double> gradient) {
    return gplvm_cost(rows, at, gradient, run);
  };
  on_every_simd_target([&] { expect_true_gradient(cost, unknowns); });
}

TEST(KruskalStress, HasTheGradientOfItsValueWithTies) {
  const Matrix rows = changed(gaussian(70, 4), [](double value) { return std::round(value); });
  const Data data(rows.view());
  truemap::Run run({});
  KruskalStress stress(data.space().distances(), 2, run);
  expect_true_gradient(stress, gaussian(70, 2, 2).values);
}

double mixture_log_likelihood(const Gtm& model, const Matrix& rows) {
  const Matrix& centers = model.prototypes();
  const double volume =
      std::pow(2 * std::numbers::pi * model.variance(), static_cast<double>(rows.cols) / 2);
  double sum = 0;
  for (std::size_t row = 0; row < rows.rows; ++row) {
    double density = 0;
    for (std::size_t node = 0; node < centers.rows; ++node) {
      density += std::exp(-squared_gap(rows.row(row), centers.row(node)) / (2 * model.variance()));
    }
    sum += std::log(density / volume / static_cast<double>(centers.rows));
  }
  return sum / static_cast<double>(rows.rows);
}

TEST(Gtm, TellsItsLikelihoodWhichNeverFalls) {
  truemap::Run run({});
  // Five rows are fewer than the basis functions, so their noise ends at its floor.
  for (const std::size_t count : {5, 130}) {
    const Matrix rows = gaussian(count, 4);
    on_every_simd_target([&] {
      Gtm model(rows, {7, 2});
      const double first = mixture_log_likelihood(model, rows);
      double last = first;
      for (int step = 0; step < 30; ++step) {
        ASSERT_NEAR(model.step(run), last, 1e-6);
        const double now = mixture_log_likelihood(model, rows);
        ASSERT_GT(now, last - 1e-9) << step;
        last = now;
      }
      EXPECT_GT(last, first + 0.1);
    });
  }
}

TEST(Dense, InvertsASymmetricMatrixOfSeveralBlocks) {
  // The matrix of the lesser of two row numbers, from 1, has a tridiagonal inverse.
  constexpr std::size_t kSize = 139;
  Matrix matrix(kSize, kSize);
  Matrix expected(kSize, kSize);
  for (std::size_t r = 0; r < kSize; ++r) {
    for (std::size_t c = 0; c <= r; ++c) matrix(r, c) = 2 * static_cast<double>(c + 1);
    expected(r, r) = r + 1 < kSize ? 1 : 0.5;
    if (r > 0) expected(r, r - 1) = expected(r - 1, r) = -0.5;
  }
  Matrix indefinite = matrix;
  indefinite(100, 100) = 1;
  truemap::Run run({});
  EXPECT_NEAR(invert_symmetric(matrix, run).value_or(0), kSize * std::numbers::ln2, 1e-9);
  EXPECT_THAT(matrix.values, testing::Pointwise(testing::DoubleNear(1e-9), expected.values));
  EXPECT_FALSE(invert_symmetric(indefinite, run));
}

}  // namespace
}  // namespace truemap
