// The dense linear algebra of the estimators. Matrices are row-major.
#ifndef BARROW_MATRICES_H_
#define BARROW_MATRICES_H_

#include <cstdint>

namespace barrow {

// product = first × secondᵀ, where both have `width` columns.
int multiplyRows(int64_t cpu, int64_t control, int width, int firstRows, const double* first,
                 int secondRows, const double* second, double* product, char* message);

// Writes the mean of a sample's rows under `shares`, which add up to 1. A constant column has
// exactly its value as its mean. Rows without a share are not read, here or in findCovariance.
int findMean(int64_t cpu, int64_t control, const int64_t* sample, const double* shares,
             double* mean, char* message);

// Writes the covariance about `mean` in units of `unit`: a square, or with `isDiagonal` one row.
int findCovariance(int64_t cpu, int64_t control, const int64_t* sample, const double* shares,
                   const double* mean, double unit, int isDiagonal, double* covariance,
                   char* message);

// Writes |map × ((row - centre) / units)|² for each row, or 1e300 if that is less. A map of 0 rows
// stands for the identity.
int findMappedSquares(int64_t cpu, int64_t control, const int64_t* sample, const double* centre,
                      const double* units, int mapRows, const double* map, double* squares,
                      char* message);

// Replaces a symmetric matrix by its lower Cholesky factor, and with `inverts` writes that factor's
// inverse. It fails with kInvalidInput unless the matrix is positive definite.
int factorSymmetric(int size, double* matrix, int inverts, double* inverse, char* message);

// Replaces a symmetric matrix by its unit eigenvectors, and writes their eigenvalues, rising.
int decomposeSymmetric(int size, double* matrix, double* values, char* message);

}  // namespace barrow

#endif  // BARROW_MATRICES_H_
