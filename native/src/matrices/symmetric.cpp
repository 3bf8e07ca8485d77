#include "matrices/symmetric.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "barrow/matrices.h"
#include "runtime/error.h"

namespace barrow {

// Eigen's matrices are column-major, so each is the transpose of the caller's.
using Square = Eigen::Map<Eigen::MatrixXd>;

void findEigenvectors(int size, const double* matrix, double* vectors, double* values) {
  const Eigen::MatrixXd copy = Eigen::Map<const Eigen::MatrixXd>(matrix, size, size);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(copy);
  Square(vectors, size, size) = solver.eigenvectors();
  Eigen::Map<Eigen::VectorXd>(values, size) = solver.eigenvalues();
}

int decomposeSymmetric(int size, double* matrix, double* values, char* message) {
  return guarded(message, [&] { findEigenvectors(size, matrix, matrix, values); });
}

int factorSymmetric(int size, double* matrix, int inverts, double* inverse, char* message) {
  return guarded(message, [&] {
    const Eigen::LLT<Eigen::MatrixXd> factors(Square(matrix, size, size));
    if (factors.info() != Eigen::Success) fail(kInvalidInput, "a matrix is not positive definite");
    Square(matrix, size, size) = factors.matrixU();
    if (inverts == 0) return;
    Square solved(inverse, size, size);
    factors.matrixU().solveInPlace(solved.setIdentity());
  });
}

}  // namespace barrow
