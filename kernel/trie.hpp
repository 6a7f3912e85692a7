// Sequences of steps, each held once, and the outline of them that the grammar scores.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "clause.hpp"
#include "python.hpp"

constexpr int NONE = -1;

// A step is numbered by its concept and its role.
constexpr int step_of(int meaning, int role) { return meaning * ROLES + role; }
constexpr int role_in(int step) { return step % ROLES; }
constexpr std::uint64_t pair_of(int first, int second) {
  return std::uint64_t(first) << 32 | std::uint32_t(second);
}

class Trie {
 public:
  struct Meaning {
    Object name, steps;
    Kind kind;
    bool is_measure;
  };
  struct Node {
    int parent = NONE, step = NONE;
    int previous = NONE;  // the node at which the clause before ended
    int action = NONE;    // the step that gave this clause its verb
    Filled filled;
    std::uint64_t hash = 0;  // the same for the same steps, in any trie
  };

  explicit Trie(Object traits_of) : traits_of_(std::move(traits_of)) {}

  const Node& operator[](int node) const { return nodes_[node]; }
  const Meaning& meaning_in(int step) const { return meanings_[step / ROLES]; }
  Object step_object(int step) const { return meaning_in(step).steps[role_in(step)]; }

  int number(const Object& name) {
    int meaning = numbers_(name);
    if (meaning == int(meanings_.size())) {
      Object traits = traits_of_(name);
      int kind = traits[0].integer();
      require(0 <= kind && kind < KINDS, "a concept is of no known kind");
      meanings_.push_back({name, traits[2], Kind(kind), traits[1].truth()});
    }
    return meaning;
  }

  // NONE if the step has no place there.
  int after(int node, int step) {
    auto [child, is_new] = children_.try_emplace(pair_of(node, step), NONE);
    if (!is_new) return child->second;
    const Meaning& meaning = meaning_in(step);
    Node next = nodes_[node];
    auto filled = next.filled.after(role_in(step), meaning.kind);
    if (!filled || (!opens(role_in(step)) && repeats(node, step))) return NONE;
    if (opens(role_in(step))) next.previous = node, next.action = NONE;
    if (meaning.kind == ACTION) next.action = step;
    next.parent = node, next.step = step, next.filled = *filled;
    next.hash = (next.hash ^ (PyObject_Hash(meaning.name.get()) + role_in(step))) * 0x9E3779B97F4A7C15;
    next.hash ^= next.hash >> 29;
    nodes_.push_back(next);
    return child->second = nodes_.size() - 1;
  }

  // After one of Python's steps.
  int after(int node, const Object& step) {
    for (int role = 0; role < ROLES; ++role)
      if (opens(role) == step[0].truth() && slot_of(role) == step[1].integer())
        return after(node, step_of(number(step[2]), role));
    return NONE;
  }

  // Those that lead to `node` from an earlier one, or from the root.
  std::vector<int> steps(int node, int since) const {
    std::vector<int> found;
    for (; node > 0 && node != since; node = nodes_[node].parent) found.push_back(nodes_[node].step);
    std::reverse(found.begin(), found.end());
    return found;
  }

  // What the order of the next step depends on: `Order` of clause.py.
  Object order(int node, Kind kind) const {
    const Filled& filled = nodes_[node].filled;
    return Object::build("(iiii)", filled.slot, filled.last, has(filled.typed, filled.slot), kind);
  }

  // `Shape` of clause.py, or None before the first clause.
  Object shape(int node) const {
    if (node == NONE) return Object::borrowed(Py_None);
    const Filled& filled = nodes_[node].filled;
    return Object::build("(Oii)", name_in(nodes_[node].action), has(filled.named, THEME),
                         has(filled.used(), TARGET));
  }

  // A `SlotPart` of clause.py for each slot of the last clause, in order of mention.
  std::vector<Object> parts(int node) const {
    struct Said {
      int first = NONE, relation = NONE, head = NONE;  // places among the steps
      std::vector<Object> attributes;
    };
    std::array<Said, SLOTS> said;
    std::vector<int> mentioned, clause = steps(node, nodes_[node].previous);
    for (int place = 0; place < int(clause.size()); ++place) {
      int slot = slot_of(role_in(clause[place]));
      const Meaning& meaning = meaning_in(clause[place]);
      if (said[slot].first == NONE) said[slot].first = place;
      if (meaning.kind == ACTION) continue;
      if (!std::count(mentioned.begin(), mentioned.end(), slot)) mentioned.push_back(slot);
      if (meaning.kind == ATTRIBUTE) said[slot].attributes.push_back(meaning.name);
      else (meaning.kind == RELATION ? said[slot].relation : said[slot].head) = place;
    }
    auto name_at = [&](int place) { return name_in(place == NONE ? NONE : clause[place]); };
    auto measures = [&](int slot) {
      return slot >= 0 && said[slot].head != NONE && meaning_in(clause[said[slot].head]).is_measure;
    };
    std::vector<Object> found;
    for (int slot : mentioned) {
      const auto& [first, relation, head, attributes] = said[slot];
      bool is_linked = relation != NONE && head != NONE;
      int located = is_linked ? said[PARENT[slot]].first : NONE;
      found.push_back(Object::build(
          "(iOONiiiii)", slot, name_at(relation), name_at(head), tuple_of(attributes).release(),
          nodes_[node].action != NONE, PARENT[slot] == slot - 1 && measures(slot - 1),
          measures(slot) && has(nodes_[node].filled.used(), slot + 1),
          is_linked && std::abs(relation - located) < std::abs(head - located),
          is_linked && relation < head));
    }
    return found;
  }

  static Object tuple_of(const std::vector<Object>& items) {
    Object tuple(PyTuple_New(items.size()));
    for (size_t at = 0; at < items.size(); ++at)
      PyTuple_SET_ITEM(tuple.get(), at, Object(items[at]).release());
    return tuple;
  }

 private:
  PyObject* name_in(int step) const { return (step == NONE ? unsaid_ : meaning_in(step).name).get(); }

  bool repeats(int node, int step) const {
    for (int end = nodes_[node].previous; node > 0 && node != end; node = nodes_[node].parent) {
      int other = nodes_[node].step;
      if (other / ROLES == step / ROLES && slot_of(role_in(other)) == role_in(step)) return true;
    }
    return false;
  }

  Object traits_of_, unsaid_{PyUnicode_FromString("")};
  Numbering numbers_;
  std::vector<Meaning> meanings_;
  std::vector<Node> nodes_{Node()};
  std::unordered_map<std::uint64_t, int> children_;
};
