// Block Lanczos with full reorthogonalisation, Rayleigh-Ritz extraction and thick restarts.

#include "spectral/eigenpairs.hpp"

#include <fmt/core.h>

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "base/random.hpp"
#include "kernels/products.hpp"
#include "spectral/unsolved.hpp"

namespace truemap {
namespace {

using Eigen::MatrixXd;
using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Eigen::Index kBlocksInBasis = 6;
constexpr Eigen::Index kBlocksAfterRestart = 2;

Eigen::Map<RowMajor> as_eigen(Matrix& matrix) {
  return {matrix.values.data(), static_cast<Eigen::Index>(matrix.rows),
          static_cast<Eigen::Index>(matrix.cols)};
}

MatrixXd apply(const SymmetricOperator& matrix, const MatrixXd& block) {
  Matrix padded(matrix.size,
                round_up(static_cast<std::size_t>(block.cols()), kernels::kProductColumns));
  as_eigen(padded).leftCols(block.cols()) = block;
  Matrix image = matrix.apply(padded);
  return as_eigen(image).leftCols(block.cols());
}

struct Solved {
  Eigen::VectorXd values;
  MatrixXd vectors;
};

Solved solve_dense(const MatrixXd& matrix) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(matrix);
  if (solver.info() != Eigen::Success) throw Unsolved();
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

Eigenpairs first_of(const Solved& solved, std::size_t count) {
  Eigenpairs pairs{{solved.values.data(), solved.values.data() + count},
                   Matrix(static_cast<std::size_t>(solved.vectors.rows()), count)};
  as_eigen(pairs.vectors) = solved.vectors.leftCols(static_cast<Eigen::Index>(count));
  return pairs;
}

/// Fills the columns of `basis` from `used` on with `directions`, made orthonormal to all before.
/// A direction that adds nothing gives way to a random one.
void extend(MatrixXd& basis, Eigen::Index used, const MatrixXd& directions, Random& random,
            Run& run) {
  for (Eigen::Index c = 0; c < directions.cols(); ++c, ++used) {
    run.poll();
    Eigen::VectorXd direction = directions.col(c);
    while (true) {
      const double before = direction.norm();
      for (int pass = 0; pass < 2; ++pass) {
        direction -= basis.leftCols(used) * (basis.leftCols(used).transpose() * direction);
      }
      if (direction.norm() > 1e-6 * before) break;
      for (double& value : direction) value = random.normal();
    }
    basis.col(used) = direction.normalized();
  }
}

/// The basis grows by the residuals of its best vectors.
Solved block_lanczos(const SymmetricOperator& matrix, Eigen::Index count, Eigen::Index block,
                     Accuracy accuracy, Run& run) {
  const int most_steps = accuracy == Accuracy::Result ? 500 : 12;
  const double tolerance = accuracy == Accuracy::Result ? 1e-9 : 1e-3;
  const auto size = static_cast<Eigen::Index>(matrix.size);
  // The result does not depend on this seed, beyond the tolerance.
  Random random(0);
  MatrixXd basis(size, kBlocksInBasis * block);
  MatrixXd images(size, kBlocksInBasis * block);
  MatrixXd residuals = MatrixXd::Zero(size, block);
  for (Eigen::Index used = 0, step = 1;; ++step) {
    extend(basis, used, residuals, random, run);
    images.middleCols(used, block) = apply(matrix, basis.middleCols(used, block));
    used += block;
    const Solved small = solve_dense(basis.leftCols(used).transpose() * images.leftCols(used));
    const Eigen::Index kept = used == basis.cols() ? kBlocksAfterRestart * block : block;
    run.poll();
    const MatrixXd best = basis.leftCols(used) * small.vectors.leftCols(kept);
    run.poll();
    const MatrixXd best_images = images.leftCols(used) * small.vectors.leftCols(kept);
    residuals =
        best_images.leftCols(block) - best.leftCols(block) * small.values.head(block).asDiagonal();

    const Eigen::ArrayXd allowed = tolerance * small.values.head(count).array().abs() +
                                   1e-12 * small.values.cwiseAbs().maxCoeff();
    const bool converged =
        (residuals.leftCols(count).colwise().norm().transpose().array() <= allowed).all();
    if (converged || (step == most_steps && accuracy == Accuracy::Start)) {
      return {small.values, best};
    }
    if (step == most_steps) throw Unsolved();
    if (used == basis.cols()) {
      used = kept;
      basis.leftCols(used) = best;
      images.leftCols(used) = best_images;
    }
  }
}

}  // namespace

Eigenpairs top_eigenpairs(const SymmetricOperator& matrix, std::size_t count, Accuracy accuracy,
                          Run& run) {
  const std::size_t block = round_up(count + 4, kernels::kProductColumns);
  // Up to here, the whole matrix costs no more than the iterations would.
  const bool whole = matrix.size <= 16 * block;
  const std::size_t vectors_held = whole ? 12 * matrix.size : 28 * block;
  require_memory(static_cast<double>(matrix.size * vectors_held) * sizeof(double),
                 fmt::format("finding {} axes in {} dimensions", count, matrix.size));
  const auto size = static_cast<Eigen::Index>(matrix.size);
  return first_of(whole ? solve_dense(apply(matrix, MatrixXd::Identity(size, size)))
                        : block_lanczos(matrix, static_cast<Eigen::Index>(count),
                                        static_cast<Eigen::Index>(block), accuracy, run),
                  count);
}

Eigenpairs all_eigenpairs(const Matrix& matrix) {
  const auto size = static_cast<Eigen::Index>(matrix.rows);
  return first_of(solve_dense(Eigen::Map<const MatrixXd>(matrix.values.data(), size, size)),
                  matrix.rows);
}

}  // namespace truemap
