// Whole-number places in up to three dimensions, as keys of sparse tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "runtime/hash.h"

namespace barrow {

using Place = std::array<int64_t, 3>;

struct PlaceHash {
  size_t operator()(const Place& place) const {
    return scramble(static_cast<uint64_t>(place[0]) + 0x10001U * static_cast<uint64_t>(place[1]) +
                    0x100000007U * static_cast<uint64_t>(place[2]));
  }
};

template <class T>
using PlaceMap = std::unordered_map<Place, T, PlaceHash>;

// Calls visit(place) for each place from `low` to `high`, with the first axis changing fastest.
template <class Visit>
void forEachPlace(const Place& low, const Place& high, const Visit& visit) {
  for (Place place = low; place[2] <= high[2]; ++place[2]) {
    for (place[1] = low[1]; place[1] <= high[1]; ++place[1]) {
      for (place[0] = low[0]; place[0] <= high[0]; ++place[0]) visit(place);
    }
  }
}

}  // namespace barrow
