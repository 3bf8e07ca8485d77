#include "exact/auction.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace barrow {
namespace {

constexpr double kStepFall = 5;
// A phase takes some 10 bids a node. One that takes many more has prices with far to go, and goes
// on with a larger step. If that happens again, the run gives up.
constexpr int64_t kPatience = 40;
constexpr double kStepRise = 16;
constexpr int kMostRises = 1;
// From this size on, pivots are slower than even a long auction.
constexpr ptrdiff_t kManyNodes = 200000;
constexpr int kMostRisesForMany = 6;
// Beyond so many lots, a source may hold several in one sink.
constexpr int kSearchedLots = 16;

// A fraction of a row would split ever more lots, and triple the bids. Rounding the running totals
// keeps each whole mass as it is, and both sides' sums equal.
std::vector<int64_t> inWholeUnits(std::span<const Mass> side, Mass unit) {
  std::vector<int64_t> units;
  Mass total = unit / 2;
  int64_t given = 0;
  for (const Mass mass : side) {
    total += mass;
    units.push_back(static_cast<int64_t>(total / unit) - given);
    given += units.back();
  }
  return units;
}

}  // namespace

Auction::Auction(const Context& context, std::span<const Mass> masses, int sources, Mass unit,
                 std::vector<Wide> potentials)
    : context_(context), start_(std::move(potentials)), prices_(masses.size() - sources) {
  unit = std::max(unit, std::accumulate(masses.begin(), masses.begin() + sources, Mass{0}) >> 61);
  for (const int64_t mass : inWholeUnits(masses.first(sources), unit)) {
    sources_.push_back({mass, 0, 0, 0});
  }
  for (const int64_t mass : inWholeUnits(masses.subspan(sources), unit)) {
    sinks_.push_back({mass, static_cast<int>(sinks_.size()), 0, 1});
  }
  lots_.resize(sinks_.size());
}

void Auction::addArcs(const std::vector<Arc>& arcs) {
  const auto sources = static_cast<int>(sources_.size());
  std::vector<int> next(sources + 1);
  for (const Arc& arc : arcs) ++next[arc.from + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<int> bySource(arcs.size());
  for (int i = 0; i < std::ssize(arcs); ++i) bySource[next[arcs[i].from]++] = i;

  std::vector<Link> links;
  std::vector<double> costs;
  links.reserve(links_.size() + arcs.size());
  costs.reserve(links.capacity());
  std::vector<int> lastSource(sinks_.size(), -1);
  std::vector<int> moves(sources);
  for (int index = 0, place = 0; index < sources; ++index) {
    Source& source = sources_[index];
    moves[index] = static_cast<int>(links.size()) - source.firstLink;
    for (int link = source.firstLink; link < source.endLink; ++link) {
      lastSource[links_[link].sink] = index;
      links.push_back(links_[link]);
      costs.push_back(costs_[link]);
    }
    for (; place < next[index]; ++place) {
      const Arc& arc = arcs[bySource[place]];
      if (std::exchange(lastSource[arc.to - sources], index) == index) continue;
      links.push_back({static_cast<float>(std::clamp(
                           reducedCost(arc.cost, start_[arc.from], start_[arc.to]), -1e37, 1e37)),
                       arc.to - sources});
      costs.push_back(arc.cost);
    }
    source.firstLink += moves[index];
    source.endLink = static_cast<int>(links.size());
  }
  for (const Sink& sink : sinks_) {
    for (Lot& lot : std::span(&lots_[sink.firstLot], sink.lots)) lot.link += moves[lot.source];
  }
  links_ = std::move(links);
  costs_ = std::move(costs);
}

bool Auction::run(double first, double last) {
  rises_ = 0;
  for (step_ = first;; step_ = std::max(last, step_ / kStepFall)) {
    releaseOutbidLots();
    if (!runPhase()) return false;
    // A last phase for a small fall would cost as much as any other.
    if (step_ < 1.5 * last) break;
  }
  // A sink that nobody contested may still have a price that its holder has since outgrown.
  for (int index = 0; index < std::ssize(sinks_); ++index) {
    if (sinks_[index].lots > 0) settle(index);
  }
  return true;
}

inline Auction::Choice Auction::choose(const Source& source) const {
  Choice choice{source.firstLink, HUGE_VAL, HUGE_VAL};
  for (int link = source.firstLink; link < source.endLink; ++link) {
    const double value = valueOf(link);
    choice.second = std::min(choice.second, std::max(choice.best, value));
    choice.best = std::min(choice.best, value);
    // A mask, since the compiler would put a choice into the chain of minima.
    choice.link ^= (choice.link ^ link) & -static_cast<int>(value <= choice.best);
  }
  return choice;
}

Auction::Choice Auction::chooseForDummy() {
  const int first = sources_.back().firstLink;
  const Offers::Best best = offers_.take([&](int offer) { return valueOf(first + offer); });
  return {first + best.offer, best.value, best.next};
}

void Auction::offerToDummy(int link) {
  offers_.restore(link - sources_.back().firstLink, valueOf(link));
}

void Auction::releaseOutbidLots() {
  std::vector<Choice> choices(sources_.size());
  context_.parallelFor(std::ssize(sources_), 30, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      choices[index] = choose(sources_[index]);
      sources_[index].level = choices[index].best;
    }
  });
  for (size_t index = 0; index < sinks_.size(); ++index) {
    Sink& sink = sinks_[index];
    Lot* lots = &lots_[sink.firstLot];
    int kept = 0;
    for (Lot lot : std::span(lots, sink.lots)) {
      const Choice& choice = choices[lot.source];
      const bool isBestOfSeveral = choice.link == lot.link && choice.second < HUGE_VAL;
      lot.key = (isBestOfSeveral ? choice.second : choice.best) - lot.cost;
      if (lot.key + step_ < prices_[index]) {
        sources_[lot.source].excess += lot.amount;
        sink.room += lot.amount;
      } else {
        lots[kept++] = lot;
      }
    }
    sink.lots = kept;
    if (kept > 1) makeHeap(lots, kept);
  }
  offers_.reset(sources_.back().endLink - sources_.back().firstLink, step_);
  waiting_.clear();
  for (int index = 0; index <= dummy(); ++index) {
    if (sources_[index].excess > 0) waiting_.push_back(index);
  }
}

bool Auction::runPhase() {
  constexpr int64_t kBidsBetweenChecks = 4096;
  const int64_t patience = kPatience * std::ssize(start_);
  int64_t left = patience;
  for (std::vector<int> bidders; !waiting_.empty(); bidders.clear()) {
    bidders.swap(waiting_);
    for (size_t place = 0; place < bidders.size(); ++place) {
      if (place + 4 < bidders.size()) {
        __builtin_prefetch(&sources_[bidders[place + 4]]);
        prefetchLinksAround(sources_[bidders[place + 2]].firstLink + kLinksPerLine);
      }
      for (int source = bidders[place]; sources_[source].excess > 0;) {
        source = bid(source);
        if (source < 0) return false;
        if (--left % kBidsBetweenChecks == 0) context_.checkCancelled();
        if (left > 0) continue;
        if (++rises_ > (std::ssize(start_) < kManyNodes ? kMostRises : kMostRisesForMany))
          return false;
        left = patience;
        step_ *= kStepRise;
      }
    }
  }
  return true;
}

void Auction::prefetchLinksAround(int link) const {
  const int last = static_cast<int>(links_.size()) - 1;
  for (const int offset : {-kLinksPerLine, 0, kLinksPerLine}) {
    __builtin_prefetch(&links_[std::clamp(link + offset, 0, last)]);
  }
}

// Returns who should bid next, or -1 if this source has nowhere to go.
inline int Auction::bid(int index) {
  Source& source = sources_[index];
  Choice choice = index == dummy() ? chooseForDummy() : choose(source);
  if (choice.best == HUGE_VAL) return -1;
  // A lone link would otherwise earn an infinite bid.
  if (choice.second == HUGE_VAL) choice.second = choice.best;
  const Link link = links_[choice.link];
  Sink& sink = sinks_[link.sink];
  // Most sinks' lots are still where they started.
  __builtin_prefetch(&lots_[link.sink]);
  Lot& held = lots_[sink.firstLot];
  // With equal masses, nearly every bid takes the place of one like it.
  if (sink.room == 0 && sink.lots == 1 && held.amount == source.excess && held.source != dummy() &&
      index != dummy()) {
    const int loser = std::exchange(held.source, index);
    prefetchLinksAround(held.link);
    held.key = choice.second - link.cost;
    held.link = choice.link;
    held.cost = link.cost;
    prices_[link.sink] = held.key + step_;
    source.level = choice.second;
    source.excess = 0;
    sources_[loser].excess += held.amount;
    return loser;
  }
  place(index, choice);
  return index;
}

void Auction::place(int index, Choice choice) {
  Source& source = sources_[index];
  const Link link = links_[choice.link];
  Sink& sink = sinks_[link.sink];
  const int64_t amount = source.excess;
  addLot(sink, {amount, choice.second - link.cost, index, choice.link, link.cost});
  source.level = choice.second;
  // While it has excess, what the sink returns does not put the source in the queue again.
  if (sink.room <= 0) settle(link.sink);
  source.excess -= amount;
  source.level = std::min(choice.second, valueOf(choice.link));
  // A sink that the dummy holds alone has nothing more to offer it.
  if (index == dummy() &&
      (sink.room > 0 || sink.lots != 1 || lots_[sink.firstLot].source != index)) {
    offerToDummy(choice.link);
  }
}

void Auction::addLot(Sink& sink, Lot lot) {
  sink.room -= lot.amount;
  for (Lot& held : std::span(&lots_[sink.firstLot], std::min(sink.lots, kSearchedLots))) {
    if (held.source != lot.source) continue;
    held.amount += lot.amount;
    return;
  }
  if (sink.lots == sink.capacity) {
    const auto first = static_cast<int>(lots_.size());
    sink.capacity *= 2;
    lots_.resize(first + sink.capacity);
    std::copy_n(&lots_[std::exchange(sink.firstLot, first)], sink.lots, &lots_[first]);
  }
  Lot* lots = &lots_[sink.firstLot];
  addToHeap(lots, sink.lots++, lot);
}

// Returns the lowest bids until the rest fit, and sets the price a step above the lowest of those.
void Auction::settle(int index) {
  Sink& sink = sinks_[index];
  Lot* lots = &lots_[sink.firstLot];
  for (;;) {
    Lot& lowest = lots[0];
    const double bid = sources_[lowest.source].level - lowest.cost;
    if (bid > lowest.key) {
      replaceTop(lots, sink.lots, Lot{lowest.amount, bid, lowest.source, lowest.link, lowest.cost});
      continue;
    }
    if (sink.room == 0) break;
    const int64_t amount = std::min(-sink.room, lowest.amount);
    sink.room += amount;
    lowest.amount -= amount;
    giveBack(lowest, amount);
    // A sink whose mass was rounded to nothing keeps an empty lot, for its price.
    if (lowest.amount > 0 || sink.lots == 1) break;
    --sink.lots;
    replaceTop(lots, sink.lots, lots[sink.lots]);
  }
  prices_[index] = std::max(prices_[index], lots[0].key + step_);
}

void Auction::giveBack(const Lot& lot, int64_t amount) {
  Source& source = sources_[lot.source];
  if (source.excess == 0 && amount > 0) waiting_.push_back(lot.source);
  source.excess += amount;
  if (lot.source == dummy()) offerToDummy(lot.link);
}

std::vector<Wide> Auction::potentials() const {
  std::vector<Wide> potentials = start_;
  for (size_t index = 0; index < sources_.size(); ++index) {
    const Source& source = sources_[index];
    if (source.endLink > source.firstLink)
      potentials[index] = start_[index] + Wide{choose(source).best};
  }
  for (size_t index = 0; index < sinks_.size(); ++index) {
    Wide& potential = potentials[sources_.size() + index];
    potential = potential - Wide{prices_[index]};
  }
  return potentials;
}

std::vector<Arc> Auction::arcs() const {
  std::vector<Arc> arcs;
  arcs.reserve(links_.size());
  for (int index = 0; index <= dummy(); ++index) {
    for (int link = sources_[index].firstLink; link < sources_[index].endLink; ++link) {
      arcs.push_back({index, dummy() + 1 + links_[link].sink, costs_[link]});
    }
  }
  return arcs;
}

std::vector<ArcFlow> Auction::flows() const {
  std::vector<ArcFlow> flows;
  for (const Sink& sink : sinks_) {
    for (const Lot& lot : std::span(&lots_[sink.firstLot], sink.lots)) {
      flows.push_back(
          {lot.amount, {lot.source, dummy() + 1 + links_[lot.link].sink, costs_[lot.link]}});
    }
  }
  return flows;
}

}  // namespace barrow
