// The beam of csl_ros/parsing/search.py. Python gives every score, and is asked for each only once.
#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <unordered_set>

#include "trie.hpp"

class Lattice {
 public:
  // A derivation is a node of the trie, and the count of idle words since it described a thing.
  static constexpr int GAP = 2, IDLES = GAP + 1;
  struct Scored {
    int derivation;
    double score;
  };
  using Shares = std::unordered_map<int, double>;

  Lattice(const Object& options, const Object& grammar, const Object& beam, const Object& constraint,
          const Object& opening, const Object& traits_of)
      : trie_(traits_of),
        orders_(grammar.field("orders")),
        forms_(grammar.field("forms")),
        parts_(grammar.field("parts")),
        lasts_(grammar.field("lasts")),
        trust_(beam.field("grammar").number()),
        depth_(beam.field("depth").number()),
        gap_(beam.field("gap").number()),
        split_(beam.field("split").number()),
        width_(beam.field("width").integer()),
        is_guided_(!constraint.is_none()),
        places_(options.size() + 1) {
    require(width_ > 0, "the beam has no width");
    for (int at = 0; at < opening.size(); ++at)
      if (int next = trie_.after(start_, opening[at]); next != NONE) start_ = next;
    if (is_guided_) {
      allows_ = constraint.field("allows"), most_for_ = constraint.field("most_for");
      advance_ = constraint.field("advance");
      note(start_).state = number_of_state(constraint.field("start"));
    }
    places_[0].reached.push_back({start_ * IDLES, 0.0});
    for (int at = 0; at < last(); ++at) {
      std::vector<Scored> kept = best(at);
      Object choices = options[at];
      for (int each = 0; each < choices.size(); ++each) propose(at, kept, choices[each]);
      settle(at + 1);
    }
  }

  int last() const { return places_.size() - 1; }

  const std::vector<Scored>& reached(int at) const { return places_.at(at).reached; }

  // The complete derivations, best first.
  std::vector<Scored> endings() {
    std::vector<Scored> found;
    for (auto [derivation, score] : places_.back().reached) {
      int node = derivation / IDLES;
      if (!node) found.push_back({derivation, score});
      if (node && trie_[node].filled.is_complete()) {
        double ending = closing(node) + lasts_[trie_.shape(node)].number();
        found.push_back({derivation, score + trust_ * ending});
      }
    }
    return best_of(found, 2 * size_t(width_));
  }

  Object steps(int derivation) const {
    std::vector<Object> found;
    for (int step : trie_.steps(derivation / IDLES, start_)) found.push_back(trie_.step_object(step));
    return Trie::tuple_of(found);
  }

  // The start, end, step and probability of each way that a stretch of tokens was read.
  Object marginals(const Shares& posterior, int until) const {
    std::map<std::tuple<int, int, int>, double> totals;
    std::vector<std::tuple<int, int, int>> keys;
    backward(posterior, until, [&](int end, const Edge& edge, double share) {
      auto [total, is_new] = totals.try_emplace({edge.start, end, edge.step}, 0.0);
      if (is_new) keys.push_back(total->first);
      total->second += share;
    });
    Object found(PyList_New(0));
    for (auto [start, end, step] : keys) {
      if (double share = totals[{start, end, step}]; share > 1e-4) {
        Object read = step == NONE ? Object::borrowed(Py_None) : trie_.step_object(step);
        found.append(Object::build("(iiOd)", start, end, read.get(), share));
      }
    }
    return found;
  }

  // The first token at which this beam lacks more than `lost` of the other's posterior.
  int parting_from(const Lattice& guided, const Shares& posterior, double lost) const {
    require(guided.last() == last(), "the lattices are of different sentences");
    std::vector<Shares> mass = guided.backward(posterior, last(), [](int, const Edge&, double) {});
    for (int at = 0; at < last(); ++at) {
      std::unordered_set<std::uint64_t> kept;
      for (const Scored& each : best(at)) kept.insert(trie_[each.derivation / IDLES].hash);
      double missing = 0;
      for (const Scored& each : guided.reached(at))
        if (!kept.count(guided.trie_[each.derivation / IDLES].hash)) missing += mass[at][each.derivation];
      if (missing > lost) return at;
    }
    return last();
  }

 private:
  struct Edge {
    double total;
    int start, source, step, state;
    int target = NONE;  // among those reached
  };
  struct Place {
    std::vector<Edge> edges;      // every proposal, until the place is settled
    std::vector<double> leaders;  // a heap of the best totals, whose root is the one to beat
    double top = -INFINITY;
    std::vector<Scored> reached;
  };
  struct Note {
    int state = NONE;
    double closing = NAN;
  };
  struct Advance {
    int state;
    double gain;
  };

  static std::vector<Scored> best_of(std::vector<Scored> all, size_t most) {
    std::stable_sort(all.begin(), all.end(), [](auto& one, auto& other) { return one.score > other.score; });
    all.resize(std::min(all.size(), most));
    return all;
  }

  std::vector<Scored> best(int at) const { return best_of(places_[at].reached, width_); }

  void propose(int at, const std::vector<Scored>& kept, const Object& option) {
    double gain = option[0].number();
    int end = option[1].integer(), meaning = trie_.number(option[2]);
    require(at < end && end <= last(), "an option does not end within the sentence");
    Place& place = places_[end];
    Kind kind = trie_.meaning_in(step_of(meaning, 0)).kind;
    if (kind == NOTHING) {
      for (auto [source, score] : kept) offer(place, {score + gain, at, source, NONE, NONE});
      return;
    }
    auto roles = roles_of(meaning, option[3]);
    double floor = place.top - depth_, hope = is_guided_ ? most_for_(option[2]).number() : 0.0;
    for (auto [source, score] : kept) {
      bool is_full = place.leaders.size() == 2 * size_t(width_);
      double base = score + gain, least = (is_full ? std::max(place.leaders[0], floor) : floor) - hope;
      if (roles.empty() || base + roles[0].first < least) break;
      int node = source / IDLES;
      Filled filled = trie_[node].filled;
      const auto& usual = order_scores(node, kind);
      double resuming = split_ && is_naming(kind) ? cost_of_going_on(filled, source % IDLES) : 0.0;
      for (auto [fit, role] : roles) {
        Edge edge{base + fit + trust_ * usual[role], at, source, step_of(meaning, role), NONE};
        if (edge.total < least || !filled.after(role, kind)) continue;
        if (is_guided_) {
          Advance next = advance(note(node).state, edge.step);
          if (next.state == NONE) continue;
          edge.state = next.state, edge.total += next.gain;
        }
        if (opens(role)) edge.total += trust_ * closing(node);
        if (role == filled.slot) edge.total -= resuming;
        offer(place, edge);
      }
    }
  }

  // Those that the concept can take at all, each with its fit, best first.
  std::vector<std::pair<double, int>> roles_of(int meaning, const Object& fits) {
    std::vector<std::pair<double, int>> roles;
    for (int role = 0; role < ROLES; ++role) {
      int step = step_of(meaning, role);
      double fit = fits[role].number();
      if (fit > -INFINITY && Filled().after(slot_of(role), trie_.meaning_in(step).kind) && allows(step))
        roles.emplace_back(fit, role);
    }
    std::sort(roles.rbegin(), roles.rend());
    return roles;
  }

  void offer(Place& place, const Edge& edge) {
    if (std::isnan(edge.total)) return;
    place.edges.push_back(edge);
    place.top = std::max(place.top, edge.total);
    std::vector<double>& leaders = place.leaders;
    if (leaders.size() == 2 * size_t(width_)) {
      if (edge.total <= leaders[0]) return;
      std::pop_heap(leaders.begin(), leaders.end(), std::greater());
      leaders.pop_back();
    }
    leaders.push_back(edge.total);
    std::push_heap(leaders.begin(), leaders.end(), std::greater());
  }

  // With the description in the last slot. One linking word before its type is no break.
  double cost_of_going_on(const Filled& filled, int idle) const {
    if (filled.slot < 0) return 0.0;
    if (filled.last == RELATION) return split_ * has(filled.named, filled.slot);
    return gap_ * (idle >= (has(filled.typed, filled.slot) ? 1 : GAP));
  }

  // Only the best proposals become derivations.
  void settle(int end) {
    Place& place = places_[end];
    std::vector<Edge> proposals = std::exchange(place.edges, {});
    std::stable_sort(proposals.begin(), proposals.end(),
                     [](auto& one, auto& other) { return one.total > other.total; });
    std::vector<Scored>& reached = place.reached;
    std::unordered_map<int, int> found;
    for (Edge& edge : proposals) {
      if (edge.total < place.top - depth_ || reached.size() >= width_ * (end == last() ? 3 : 1.5)) break;
      int target = target_of(edge);
      if (target == NONE) continue;
      auto [entry, is_new] = found.try_emplace(target, reached.size());
      edge.target = entry->second;
      if (is_new) reached.push_back({target, edge.total});
      else reached[edge.target].score += std::log1p(std::exp(edge.total - reached[edge.target].score));
      place.edges.push_back(edge);
    }
  }

  int target_of(const Edge& edge) {
    int node = edge.source / IDLES;
    if (edge.step == NONE)
      return edge.source + (gap_ && edge.source % IDLES < GAP && is_naming(trie_[node].filled.last));
    int child = trie_.after(node, edge.step);
    if (child == NONE) return NONE;
    note(child).state = edge.state;
    return child * IDLES;
  }

  // Hands each edge its share of the posterior. Gives the share of each derivation at each token.
  template <class Visit>
  std::vector<Shares> backward(const Shares& posterior, int until, Visit visit) const {
    require(0 <= until && until <= last(), "the sentence has no such token");
    std::vector<Shares> mass(until + 1);
    mass[until] = posterior;
    for (int end = until; end > 0; --end) {
      for (const Edge& edge : places_[end].edges) {
        auto [target, score] = places_[end].reached[edge.target];
        if (auto above = mass[end].find(target); above != mass[end].end() && above->second) {
          double share = above->second * std::exp(edge.total - score);
          mass[edge.start][edge.source] += share;
          visit(end, edge, share);
        }
      }
    }
    return mass;
  }

  Note& note(int node) {
    if (node >= int(notes_.size())) notes_.resize(node + 1);
    return notes_[node];
  }

  const std::array<double, ROLES>& order_scores(int node, Kind kind) {
    const Filled& filled = trie_[node].filled;
    int key = (((filled.slot + 1) * KINDS + filled.last) * 2 + has(filled.typed, filled.slot)) * KINDS + kind;
    auto [entry, is_new] = order_scores_.try_emplace(key);
    if (is_new) {
      Object scores = orders_[trie_.order(node, kind)];
      for (int role = 0; role < ROLES; ++role) entry->second[role] = scores[role].number();
    }
    return entry->second;
  }

  double closing(int node) {
    if (std::isnan(note(node).closing)) {
      double score = forms_[Trie::tuple_of({trie_.shape(trie_[node].previous), trie_.shape(node)})].number();
      for (const Object& part : trie_.parts(node)) score += parts_[part].number();
      note(node).closing = score;
    }
    return note(node).closing;
  }

  bool allows(int step) {
    if (!is_guided_) return true;
    auto [entry, is_new] = allowed_.try_emplace(step);
    if (is_new) entry->second = allows_(trie_.step_object(step)).truth();
    return entry->second;
  }

  Advance advance(int state, int step) {
    auto [entry, is_new] = advances_.try_emplace(pair_of(state, step), Advance{NONE, 0.0});
    if (is_new) {
      if (Object next = advance_(states_[state], trie_.step_object(step)); !next.is_none())
        entry->second = {number_of_state(next[0]), next[1].number()};
    }
    return entry->second;
  }

  int number_of_state(const Object& state) {
    int number = state_numbers_(state);
    if (number == int(states_.size())) states_.push_back(state);
    return number;
  }

  Trie trie_;
  Object orders_, forms_, parts_, lasts_, allows_, most_for_, advance_;
  double trust_, depth_, gap_, split_;
  int width_, start_ = 0;
  bool is_guided_;
  std::vector<Place> places_;
  std::vector<Note> notes_;
  Numbering state_numbers_;
  std::vector<Object> states_;
  std::unordered_map<int, std::array<double, ROLES>> order_scores_;
  std::unordered_map<int, bool> allowed_;
  std::unordered_map<std::uint64_t, Advance> advances_;
};
