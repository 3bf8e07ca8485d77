// Looks for violated pairs again, among only those whose potentials have moved far enough.
#pragma once

#include "exact/pricing.h"

namespace barrow {

// A search of all pairs proves a margin for each query: no pair that it did not return has a
// smaller reduced cost. Such a pair stays satisfied until its two potentials rise by that much.
//
// Where a search of all pairs is cheap, each method hands its search to the pricer.
class Repricer {
 public:
  explicit Repricer(Pricer& pricer) : pricer_(pricer), selection_(pricer.selection()) {}

  // From the first side, it finds each query's most violated pairs, though the satisfied ones may
  // not be the best. From the second, it looks only at the pairs that it knows.
  std::vector<Candidate> search(const Search& search);

  // The same, but from the first side it looks at all pairs.
  std::vector<Candidate> searchAfresh(const Search& search);

  static constexpr int kMostKnown = 32;

 private:
  bool isWorthwhile() const;
  std::vector<Candidate> searchKnown(const Search& search) const;
  Sides<std::vector<int>> doubtfulPlaces(const Search& search) const;
  void searchAmong(const Sides<std::vector<int>>& places, Search search,
                   std::vector<Candidate>& found) const;

  Pricer& pricer_;
  Selection selection_;
  // Of the last search of all pairs.
  Sides<std::vector<Wide>> potentials_;
  Tolerance tolerance_;
  std::vector<Candidate> known_;
};

}  // namespace barrow
