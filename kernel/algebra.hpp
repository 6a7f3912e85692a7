// The two steps of the paper's network for which BLAS has no quick routine.
#pragma once

#include <algorithm>
#include <cstddef>

// The loader picks the widest vectors that the processor has.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

// Each block of `LANES` rows is stored as `width` runs, which have one cell of each row.
constexpr int LANES = 16;
struct Sparse {
  const int* columns;
  const float* cells;
  std::ptrdiff_t rows, width;
};

VECTORISED static void multiply_one(const Sparse& matrix, const float* state, float* product) {
  for (std::ptrdiff_t block = 0; block < matrix.rows; block += LANES) {
    float sums[LANES] = {};
    for (std::ptrdiff_t at = block * matrix.width; at < (block + LANES) * matrix.width; at += LANES) {
#pragma omp simd
      for (int row = 0; row < LANES; ++row) sums[row] += matrix.cells[at + row] * state[matrix.columns[at + row]];
    }
    std::copy_n(sums, LANES, product + block);
  }
}

// For `STATES` of them, which are side by side in memory.
constexpr int STATES = 64;
VECTORISED static void multiply_many(const Sparse& matrix, const float* states, float* products) {
  for (std::ptrdiff_t row = 0; row < matrix.rows; ++row) {
    float sums[STATES] = {};
    std::ptrdiff_t first = row / LANES * LANES * matrix.width + row % LANES;
    for (std::ptrdiff_t at = first; at < first + LANES * matrix.width && matrix.cells[at]; at += LANES) {
      const float* inputs = states + matrix.columns[at] * STATES;
#pragma GCC unroll 64
      for (int each = 0; each < STATES; ++each) sums[each] += matrix.cells[at] * inputs[each];
    }
    std::copy_n(sums, STATES, products + row * STATES);
  }
}

// P -= owed owed', and then gain = P state, in one pass over the triangle of P.
VECTORISED static void settle_and_project(double* covariance, const double* owed, const double* state,
                                          double* gain, std::ptrdiff_t size) {
  for (std::ptrdiff_t row = 0; row < size; ++row) gain[row] = 0;
  for (std::ptrdiff_t row = 0; row < size; ++row) {
    double *cells = covariance + row * size, share = owed[row], input = state[row];
    double sum = (cells[row] -= share * share) * input;
#pragma omp simd reduction(+ : sum)
    for (std::ptrdiff_t at = row + 1; at < size; ++at) {
      double cell = cells[at] -= share * owed[at];
      sum += cell * state[at];
      gain[at] += cell * input;
    }
    gain[row] += sum;
  }
}
