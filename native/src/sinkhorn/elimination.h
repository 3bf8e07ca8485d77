// An approximate Cholesky factor of a graph's Laplacian, in memory proportional to its edges.
//
// Eliminating a vertex joins all its neighbours to each other. Here a random tree with the same
// expected weights stands for that clique, so the edges never grow in number (Gao, Kyng and
// Spielman). Weights are only added and multiplied, so the weakest link keeps all its digits.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "runtime/control.h"
#include "runtime/hash.h"

namespace barrow {

class Elimination {
 public:
  static double bytes(double vertices, double mostEdges) {
    return mostEdges * (sizeof(Edge) + fill(vertices) * sizeof(Share)) +
           vertices * (2 * sizeof(int) + sizeof(size_t) + 2 * sizeof(double) + 2 * sizeof(Share));
  }

  // Vertices are eliminated in the order of their numbers.
  void reset(int vertices, size_t mostEdges) {
    edges_.clear();
    edges_.reserve(mostEdges);
    shares_.clear();
    room_ = static_cast<size_t>(fill(vertices) * static_cast<double>(mostEdges));
    shares_.reserve(room_ + vertices);
    firstEdge_.assign(vertices, kNone);
    place_.assign(vertices, kNone);
    pivots_.assign(vertices, 0);
    neighbours_.reserve(vertices);
    sums_.reserve(vertices);
    ends_.assign(vertices + 1, 0);
  }

  void join(int a, int b, double weight) {
    edges_.emplace_back();
    attach(static_cast<int>(edges_.size()) - 1, a, b, weight);
  }

  void factor(const Control& control) {
    for (int vertex = 0; vertex < std::ssize(pivots_); ++vertex) {
      control.checkCancelled();
      gatherNeighbours(vertex);
      eliminate(vertex);
      ends_[vertex + 1] = shares_.size();
    }
  }

  // The weight of a vertex's link to the later ones: that of all its edges when its turn came.
  double pivot(int vertex) const { return pivots_[vertex]; }
  void raisePivot(int vertex, double least) { pivots_[vertex] = std::max(pivots_[vertex], least); }

  // Each vertex from `first` on hands its load to later ones. The result is each link's flow.
  void spread(int first, std::span<double> loads) const {
    for (size_t vertex = first; vertex < loads.size(); ++vertex) {
      const double load = loads[vertex];
      for (const Share& share : sharesOf(vertex)) loads[share.vertex] += share.weight * load;
    }
  }

  // A link's stretch is its vertex's potential less the mean of its later neighbours'.
  void toStretches(int first, std::span<double> values) const {
    for (size_t vertex = first; vertex < values.size(); ++vertex) {
      values[vertex] -= meanAfter(vertex, values);
    }
  }

  void toPotentials(int first, std::span<double> values) const {
    for (auto vertex = std::ssize(values) - 1; vertex >= first; --vertex) {
      values[vertex] += meanAfter(vertex, values);
    }
  }

 private:
  static constexpr int kNone = -1;

  // An edge is listed under its earlier end.
  struct Edge {
    int later;
    int next;
    double weight;
  };

  struct Share {
    int vertex;
    double weight;
  };

  // The factor's room, in entries for each edge. The densest plans needed ln(vertices) - 3.5.
  static double fill(double vertices) { return std::max(3.0, std::log(vertices) - 3); }

  std::span<const Share> sharesOf(size_t vertex) const {
    return {shares_.data() + ends_[vertex], shares_.data() + ends_[vertex + 1]};
  }

  double meanAfter(size_t vertex, std::span<const double> values) const {
    double mean = 0;
    for (const Share& share : sharesOf(vertex)) mean += share.weight * values[share.vertex];
    return mean;
  }

  void attach(int edge, int a, int b, double weight) {
    int& first = firstEdge_[std::min(a, b)];
    edges_[edge] = {std::max(a, b), first, weight};
    first = edge;
  }

  // Merges parallel edges, and sorts the neighbours from the lightest.
  void gatherNeighbours(int vertex) {
    neighbours_.clear();
    for (int at = firstEdge_[vertex]; at != kNone; at = edges_[at].next) {
      const Edge& edge = edges_[at];
      int& place = place_[edge.later];
      if (place == kNone) {
        place = static_cast<int>(neighbours_.size());
        neighbours_.push_back({edge.later, 0});
      }
      neighbours_[place].weight += edge.weight;
    }
    for (const Share& neighbour : neighbours_) place_[neighbour.vertex] = kNone;
    std::sort(neighbours_.begin(), neighbours_.end(),
              [](const Share& a, const Share& b) { return a.weight < b.weight; });
  }

  // Each neighbour but the heaviest is joined to one heavier neighbour, drawn by weight.
  void eliminate(int vertex) {
    const auto count = static_cast<int>(neighbours_.size());
    double total = 0;
    sums_.clear();
    for (const Share& neighbour : neighbours_) sums_.push_back(total += neighbour.weight);
    pivots_[vertex] = total;
    if (shares_.size() + count <= room_) {
      for (const Share& each : neighbours_) shares_.push_back({each.vertex, each.weight / total});
    } else if (count > 0) {
      // A factor that has run out of room gets coarser, and the iteration only slower.
      shares_.push_back({neighbours_.back().vertex, 1});
    }
    int freed = firstEdge_[vertex];
    for (int i = 0; i < count - 1; ++i) {
      const double heavier = total - sums_[i];
      const double mark = sums_[i] + heavier * unitHash(vertex, i);
      const auto drawn = std::lower_bound(sums_.begin() + i + 1, sums_.end() - 1, mark);
      const int edge = freed;
      freed = edges_[edge].next;
      attach(edge, neighbours_[i].vertex, neighbours_[drawn - sums_.begin()].vertex,
             neighbours_[i].weight / total * heavier);
    }
  }

  std::vector<Edge> edges_;
  std::vector<int> firstEdge_;
  std::vector<Share> shares_;
  size_t room_ = 0;
  std::vector<size_t> ends_;
  std::vector<double> pivots_;
  std::vector<Share> neighbours_;
  std::vector<double> sums_;
  std::vector<int> place_;
};

}  // namespace barrow
