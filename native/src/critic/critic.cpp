// The flat API of the critic's objectives on the CPU.
#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

#include "critic/kernels.h"
#include "runtime/context.h"

namespace barrow {
namespace {

// Shares out pieces of a fixed size and merges them in order, so threads change no result.
class PieceTeam {
  static constexpr int kPiece = 1 << 14;

 public:
  explicit PieceTeam(const Context& context) : context_(context) {}

  template <class Body>
  void forEach(int count, const Body& body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class Term>
  double sum(int count, const Term& term) const {
    const auto sums = onPieces(count, 2, [&](int begin, int end) {
      double total = 0;
      for (int i = begin; i < end; ++i) total += term(i);
      return total;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
  }

  template <class Term>
  double largest(int count, const Term& term) const {
    double most = -HUGE_VAL;
    forEach(count, [&](int i) { most = std::max<double>(most, term(i)); });
    return most;
  }

  template <class T>
  Extremes scan(const T* scores, int count, T* gradient, T slope) const {
    Extremes all;
    int begin = 0;
    for (const Extremes& piece : onPieces(count, 0.6, [&](int first, int end) {
           return criticKernels<T>().scan(scores + first, end - first, gradient + first, slope);
         })) {
      all.sum += piece.sum;
      if (piece.low < all.low)
        std::tie(all.low, all.lowAt) = std::pair{piece.low, begin + piece.lowAt};
      if (piece.high > all.high)
        std::tie(all.high, all.highAt) = std::pair{piece.high, begin + piece.highAt};
      begin += kPiece;
    }
    return all;
  }

  template <class DigitOf>
  const int* histogram(int count, const DigitOf& digitOf) {
    tally_ = {};
    for (const Tally& piece : onPieces(count, 1.5, [&](int begin, int end) {
           Tally tally{};
           for (int i = begin; i < end; ++i) {
             if (const int digit = digitOf(i); digit >= 0) ++tally[digit];
           }
           return tally;
         })) {
      std::transform(piece.begin(), piece.end(), tally_.begin(), tally_.begin(), std::plus());
    }
    return tally_.data();
  }

 private:
  using Tally = std::array<int, kDigits>;

  template <class Work>
  std::vector<std::invoke_result_t<Work, int, int>> onPieces(int count, double nanosEach,
                                                             const Work& work) const {
    std::vector<std::invoke_result_t<Work, int, int>> results(ceilDiv(count, kPiece));
    context_.parallelFor(std::ssize(results), nanosEach * kPiece, [&](int64_t begin, int64_t end) {
      context_.checkCancelled();
      for (auto piece = static_cast<int>(begin); piece < end; ++piece) {
        results[piece] = work(piece * kPiece, std::min(count, (piece + 1) * kPiece));
      }
    });
    return results;
  }

  const Context& context_;
  Tally tally_{};
};

}  // namespace

int reduceCritic(int64_t cpu, int64_t control, const double* measure, int objective,
                 const int64_t* scores, const int64_t* outputs, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const CriticTask task = CriticTask::at(measure, objective, scores, outputs);
    const double nanosEach = 200.0 + task.scores[0].dimension + task.scores[1].dimension;
    context.parallelFor(task.scores[0].rows, nanosEach, [&](int64_t begin, int64_t end) {
      PieceTeam team(context);
      for (auto batch = static_cast<int>(begin); batch < end; ++batch) {
        task.scores[0].visit(
            [&]<class T>(const T*) { CriticReduction<T, PieceTeam>(team, task, batch).run(); });
      }
    });
  });
}

}  // namespace barrow
