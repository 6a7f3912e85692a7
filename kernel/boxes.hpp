// Rectangles on the ground, turned any way. csl_ros/world/footprints.py holds them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

struct Footprint {
  double centre[2], half[2], axes[2][2];

  // How far it extends from its centre along a direction.
  double reach(const double* way) const {
    return std::abs(dot(axes[0], way)) * half[0] + std::abs(dot(axes[1], way)) * half[1];
  }

  double offset(const Footprint& other, const double* way) const {
    double apart[]{centre[0] - other.centre[0], centre[1] - other.centre[1]};
    return std::abs(dot(apart, way));
  }

  // Along the axis that parts them most. Overlap is negative.
  double gap(const Footprint& other) const {
    return std::max(beyond(other, -1), other.beyond(*this, -1));
  }

  // How far it sticks out over the other's edges. Inside, it is negative.
  double overhang(const Footprint& other) const { return beyond(other, 1); }

 private:
  static double dot(const double* one, const double* other) {
    return one[0] * other[0] + one[1] * other[1];
  }

  // How far its far side (1) or its near side (-1) is outside the other's edges.
  double beyond(const Footprint& other, int side) const {
    auto along = [&](int axis) {
      return offset(other, other.axes[axis]) + side * reach(other.axes[axis]) - other.half[axis];
    };
    return std::max(along(0), along(1));
  }
};

struct Box : Footprint {
  double bottom, top;
};

// How one box lies to another that might bear it.
struct Bearing {
  // A centre may be off its support by this share of the smaller one's half width.
  static constexpr double OFF_CENTRE = 0.3;
  // Perception may miss a block of a stack. Over a greater gap, in tiles, a thing hangs free.
  static constexpr double WIDEST_GAP = 1.5;

  bool is_on, is_within;
  double level;  // of the support, lowered by how far off its centre the load is

  Bearing(const Box& upper, const Box& lower, double tile) {
    double depth = std::min(lower.top - lower.bottom, tile) / 2, gap = upper.bottom - lower.top, off = 0;
    is_on = gap > -depth && gap < WIDEST_GAP * tile;
    is_within = gap <= -depth && upper.bottom > lower.bottom - depth;
    for (int axis = 0; axis < 2 && (is_on || is_within); ++axis) {
      double offset = upper.offset(lower, lower.axes[axis]), half = lower.half[axis];
      double reach = upper.reach(lower.axes[axis]);
      is_on &= offset < std::max(reach, half) + OFF_CENTRE * std::min(reach, half);
      is_within &= offset < half && reach < half;
      off = std::max(off, offset / (reach + half));
    }
    level = lower.top - depth * off;
  }
};

// The box that another rests on or in, or -1, and whether it is inside it.
inline std::pair<int, bool> support_of(int row, const Box* boxes, int count, double tile) {
  auto is_in = [&](int upper, int lower) {
    return upper != lower && Bearing(boxes[upper], boxes[lower], tile).is_within &&
           !Bearing(boxes[lower], boxes[upper], tile).is_on;
  };
  int under = -1, around = -1;
  double highest = -INFINITY, narrowest = INFINITY;
  for (int each = 0; each < count; ++each) {
    Bearing bearing(boxes[row], boxes[each], tile);
    double area = boxes[each].half[0] * boxes[each].half[1];
    if (bearing.is_on && bearing.level > highest) under = each, highest = bearing.level;
    if (bearing.is_within && area < narrowest && is_in(row, each)) around = each, narrowest = area;
  }
  if (around >= 0 && !(under >= 0 && is_in(under, around))) return {around, true};
  return {under, false};
}
