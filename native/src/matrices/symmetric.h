// Decompositions of a symmetric matrix.
#pragma once

namespace barrow {

// Writes the unit eigenvectors one after another, and their eigenvalues, rising.
void findEigenvectors(int size, const double* matrix, double* vectors, double* values);

}  // namespace barrow
