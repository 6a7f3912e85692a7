// Which steps can follow which. csl_ros/parsing/clause.py describes the slots and the roles.
#pragma once

#include <array>
#include <optional>

enum Kind { NOTHING, ACTION, RELATION, TYPE, ATTRIBUTE, REFERENCE, KINDS };

constexpr int THEME = 0, TARGET = 5, SLOTS = 10, ROLES = SLOTS + 3;
constexpr std::array<int, SLOTS> PARENT{-1, 0, 1, 2, 0, 0, 5, 6, 7, 5};

constexpr bool opens(int role) { return role >= SLOTS; }
constexpr int slot_of(int role) {
  return opens(role) ? std::array{THEME, THEME + 1, TARGET}[role - SLOTS] : role;
}
constexpr bool has(int mask, int slot) { return slot >= 0 && mask >> slot & 1; }
constexpr bool is_naming(Kind kind) { return kind == TYPE || kind == ATTRIBUTE; }

// What a clause has so far. The masks have a bit for each slot.
struct Filled {
  bool acted = false;
  int typed = 0, named = 0, related = 0;
  int slot = -1;  // of the last step that was not the action
  Kind last = NOTHING;
  bool may_share = false;  // the clause before had a target, so its verb may serve this one too

  int used() const { return named | related; }

  // A target needs an action, a description a theme, and a landmark something to locate.
  bool is_complete() const {
    if (!acted && !has(named, THEME)) return false;
    if (used() >> TARGET && !acted && !may_share) return false;
    for (int each = 0; each < SLOTS; ++each)
      if (has(used(), each) && PARENT[each] > THEME && !has(named, PARENT[each])) return false;
    return true;
  }

  std::optional<Filled> after(int role, Kind kind) const {
    if (!opens(role)) return with(role, kind);
    if (!is_complete()) return {};
    Filled next;
    next.may_share = used() >> TARGET;
    return next.with(slot_of(role), kind);
  }

 private:
  // A slot takes one type and one relation, and theme and target are each said in one go.
  std::optional<Filled> with(int into, Kind kind) const {
    Filled next = *this;
    next.last = kind;
    if (kind == ACTION) {
      next.acted = true;
      return acted || into != THEME ? std::nullopt : std::optional(next);
    }
    int branch = used() >> (into >= TARGET ? TARGET : 0) & ((1 << TARGET) - 1);
    if ((slot < TARGET) != (into < TARGET) && branch) return {};
    if (kind == RELATION ? has(related, into) || into == THEME : kind != ATTRIBUTE && has(typed, into))
      return {};
    next.slot = into;
    (kind == RELATION ? next.related : next.named) |= 1 << into;
    if (kind != RELATION && kind != ATTRIBUTE) next.typed |= 1 << into;
    return next;
  }
};
