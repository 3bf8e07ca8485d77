// An auction for the transport problem (Bertsekas and Castañón), on a list of arcs that grows.
#pragma once

#include <span>
#include <vector>

#include "exact/basis.h"
#include "exact/offers.h"
#include "runtime/context.h"
#include "runtime/wide.h"

namespace barrow {

// Sources bid their mass for room at the sinks, and an overfull sink returns its lowest bids. In
// the end every source is within one step of its best arc. Its work is local, where a pivot's grows
// with the problem, but it is never exact: it only finds the simplex a start.
class Auction {
 public:
  // Nodes are numbered as in a Simplex, and the last source is a dummy. Masses are rounded to
  // multiples of `unit`.
  Auction(const Context& context, std::span<const Mass> masses, int sources, Mass unit,
          std::vector<Wide> potentials);

  // Ignores arcs that it has.
  void addArcs(const std::vector<Arc>& arcs);

  // Lowers the step from `first` to `last`. Returns false if the prices have too far to go.
  bool run(double first, double last);

  std::vector<Wide> potentials() const;
  size_t arcCount() const { return links_.size(); }
  std::vector<Arc> arcs() const;
  // Their masses count units.
  std::vector<ArcFlow> flows() const;

 private:
  // Its cost is reduced by the starting potentials.
  struct Link {
    float cost;
    int sink;
  };

  static constexpr int kLinksPerLine = 64 / sizeof(Link);

  struct Source {
    int64_t excess;
    // No link's cost plus price is below this.
    double level;
    int firstLink;
    int endLink;
  };

  // Mass that a sink holds. Its key is the bid: the price up to which its source would leave it
  // there.
  struct Lot {
    int64_t amount;
    double key;
    int source;
    int link;
    float cost;
  };

  // Its lots are a heap, with the lowest bid first.
  struct Sink {
    int64_t room;
    int firstLot;
    int lots;
    int capacity;
  };

  struct Choice {
    int link;
    double best;
    double second;
  };

  int dummy() const { return static_cast<int>(sources_.size()) - 1; }
  double valueOf(int link) const { return links_[link].cost + prices_[links_[link].sink]; }
  Choice choose(const Source& source) const;
  Choice chooseForDummy();
  void offerToDummy(int link);
  void releaseOutbidLots();
  bool runPhase();
  void prefetchLinksAround(int link) const;
  int bid(int index);
  void place(int index, Choice choice);
  void addLot(Sink& sink, Lot lot);
  void settle(int index);
  void giveBack(const Lot& lot, int64_t amount);

  Context context_;
  std::vector<Wide> start_;
  std::vector<Source> sources_;
  std::vector<Sink> sinks_;
  std::vector<double> prices_;
  std::vector<Link> links_;
  std::vector<double> costs_;
  std::vector<Lot> lots_;
  std::vector<int> waiting_;
  Offers offers_;
  double step_ = 0;
  int rises_ = 0;
};

}  // namespace barrow
