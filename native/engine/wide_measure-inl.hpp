// `measure` for a vector of pairs that need no look along their paths, to the same bits. Highway
// includes this once for each target, hence the unusual guard.
#if defined(THUD_WIDE_MEASURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_MEASURE_INL
#undef THUD_WIDE_MEASURE_INL
#else
#define THUD_WIDE_MEASURE_INL
#endif

#include <cstddef>

#include "engine/colliders.hpp"
#include "engine/narrow_phase.hpp"
#include "engine/wide_collide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

/// What is read of one collider of each pair.
struct WideSide {
    WideRotation rotation;
    WideVec2 local_center;
    Wide turn_reach;
    Wide thickness;
    Wide leeway;
    /// As `State::free_travel`.
    WideVec2 travel;
    Wide turn;
};

/// As `Measurement`.
struct WideMeasurement {
    struct Point {
        WideVec2 arm_a;
        WideVec2 arm_b;
        Wide gap;
    };

    WideVec2 axis;
    /// With one point, both are that.
    std::array<Point, 2> points;
    Wide count;
    /// The lanes that are left to `measure`.
    Which unusual;
    WideSide a;
    WideSide b;

    [[nodiscard]] HWY_INLINE Wide min_gap() const { return hn::Min(points[0].gap, points[1].gap); }
};

HWY_INLINE WideMeasurement::Point choose(Which which, const WideMeasurement::Point& chosen,
                                         const WideMeasurement::Point& other) {
    return {choose(which, chosen.arm_a, other.arm_a), choose(which, chosen.arm_b, other.arm_b),
            choose(which, chosen.gap, other.gap)};
}

using Column = std::array<float, hn::MaxLanes(Floats{})>;

HWY_INLINE Wide load_column(const Column& column) {
    return hn::LoadU(Floats{}, column.data());
}

/// A measurement's vectors in memory, from which single lanes can be read.
class MeasurementColumns {
public:
    HWY_INLINE explicit MeasurementColumns(const WideMeasurement& wide) {
        std::size_t next = 0;
        const auto put = [&](Wide value)
                             HWY_ATTR { hn::StoreU(value, Floats{}, columns_[next++].data()); };
        put(wide.count);
        put(wide.axis.x);
        put(wide.axis.y);
        for (const WideMeasurement::Point& point : wide.points) {
            put(point.arm_a.x);
            put(point.arm_a.y);
            put(point.arm_b.x);
            put(point.arm_b.y);
            put(point.gap);
        }
    }

    [[nodiscard]] Measurement operator[](std::size_t lane) const {
        std::size_t next = 0;
        const auto take = [&] { return columns_[next++][lane]; };
        Measurement measurement;
        measurement.count = static_cast<std::uint32_t>(take());
        measurement.axis = {take(), take()};
        for (Measurement::Point& point : measurement.points)
            point = {{take(), take()}, {take(), take()}, take()};
        return measurement;
    }

private:
    std::array<Column, 13> columns_;
};

/// Up to a vector's worth of pairs, once the step has fitted the moving bodies.
class GatheredPairs {
public:
    static constexpr std::size_t capacity = hn::MaxLanes(Floats{});

    /// Those that are left out of `chosen`, a bit for each, are not read.
    GatheredPairs(const State& state, std::span<const IdPair> pairs, unsigned chosen)
        : free_travel_(state.solver_bodies.free_travel.data()),
          margin_(state.contact_margin()),
          substep_share_(1 / static_cast<float>(state.substeps)) {
        assert(chosen != 0 && !state.clock.running);
        // The other lanes need only something that can be read.
        a_.fill(state, pairs[std::countr_zero(chosen)].a);
        b_.fill(state, pairs[std::countr_zero(chosen)].b);
        for (unsigned rest = chosen; rest != 0; rest &= rest - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
            a_.follow(state, lane, pairs[lane].a);
            b_.follow(state, lane, pairs[lane].b);
            const Vec2 offset = b_.bodies[lane]->center - a_.bodies[lane]->center;
            offset_x_[lane] = offset.x;
            offset_y_[lane] = offset.y;
            leeway_a_[lane] = a_.bodies[lane]->leeway;
            reach_b_[lane] = b_.bodies[lane]->reach;
            const bool screened = (a_.colliders[lane]->tag | b_.colliders[lane]->tag) != 0;
            kind_of_a_[lane] = screened ? is_screened : a_.bodies[lane]->dynamic() ? is_dynamic : 0;
        }
    }

    [[nodiscard]] const Body& body_a(std::size_t lane) const { return *a_.bodies[lane]; }
    [[nodiscard]] const Body& body_b(std::size_t lane) const { return *b_.bodies[lane]; }

    [[nodiscard]] WideMeasurement measure(Which wanted) const {
        const Wide margin = splat(margin_);
        WidePiece piece_a = a_.piece();
        WidePiece piece_b = b_.piece();
        const WideSide a = a_.side(free_travel_, margin);
        const WideSide b = b_.side(free_travel_, margin);
        const Wide kind_of_a = load_column(kind_of_a_);

        const WideVec2 turn = unrotate(a.rotation, {b.rotation.cos, b.rotation.sin});
        const WideVec2 center_b =
            a.local_center + unrotate(a.rotation, {load_column(offset_x_), load_column(offset_y_)});
        const WidePose b_in_a{center_b - rotate({turn.x, turn.y}, b.local_center),
                              {turn.x, turn.y}};
        const WideVec2 travel = unrotate(a.rotation, b.travel - a.travel);
        const Wide turn_travel = hn::Min(hn::Abs(a.turn), splat(1)) * a.turn_reach +
                                 hn::Min(hn::Abs(b.turn), splat(1)) * b.turn_reach;
        const WideVec2 own_travel_a =
            choose(kind_of_a == splat(is_dynamic),
                   unrotate(a.rotation, unnoticed_part(a.travel, load_column(leeway_a_))),
                   {splat(0), splat(0)});
        const Wide reach = margin + turn_travel + sum_norm(travel) + sum_norm(own_travel_a);

        const Which unfit =
            either(kind_of_a == splat(is_screened),
                   hn::Max(piece_a.count, piece_b.count) > splat(max_wide_vertices));
        const Which near =
            except(except(wanted, unfit), far_beside(center_b, piece_a.radius, reach));
        WideCollider collider{reach};
        const WideManifold manifold = collider.collide(piece_a, piece_b, b_in_a, near);

        const Which found = manifold.count > splat(0);
        const Which grazes =
            both(found, only_grazes(manifold, hn::Max(piece_a.radius, piece_b.radius),
                                    hn::Min(a.thickness, b.thickness)));
        const Which needs_path = either(both(found, advances(manifold, travel)),
                                        both(grazes, max_norm(travel) > b.leeway));

        const Wide closing_of_a = dot(manifold.axis, own_travel_a);
        const Wide closing_of_b = hn::Neg(dot(manifold.axis, travel)) - closing_of_a;
        const Wide farthest =
            margin + (at_least_zero(closing_of_a) + at_least_zero(closing_of_b)) + turn_travel;
        const Which has_first = except(except(found, grazes), manifold.points[0].gap > farthest);
        const Which has_second =
            except(except(manifold.count == splat(2), grazes), manifold.points[1].gap > farthest);
        const auto point_at = [&](const WidePoint& point) HWY_ATTR {
            return WideMeasurement::Point{rotate(a.rotation, point.position - a.local_center),
                                          rotate(a.rotation, point.position - center_b), point.gap};
        };
        return {.axis = rotate(a.rotation, manifold.axis),
                .points = {point_at(choose(has_first, manifold.points[0], manifold.points[1])),
                           point_at(choose(has_second, manifold.points[1], manifold.points[0]))},
                .count = hn::IfThenElseZero(has_first, splat(1)) +
                         hn::IfThenElseZero(has_second, splat(1)),
                .unusual = both(wanted, either(unfit, either(collider.unusual(), needs_path))),
                .a = a,
                .b = b};
    }

private:
    static constexpr float is_dynamic = 1;
    static constexpr float is_screened = 2;

    struct Side {
        std::array<const Collider*, capacity> colliders;
        std::array<const Body*, capacity> bodies;
        std::array<const Convex*, capacity> convexes;
        std::array<SlotOffset, capacity> slots;

        HWY_INLINE void fill(const State& state, std::uint32_t id) {
            colliders.fill(&state.colliders[id]);
            bodies.fill(&state.bodies[colliders[0]->body]);
            convexes.fill(&state.convexes.padded(colliders[0]->convex));
        }

        HWY_INLINE void follow(const State& state, std::size_t lane, std::uint32_t id) {
            const Collider& collider = state.colliders[id];
            colliders[lane] = &collider;
            bodies[lane] = &state.bodies[collider.body];
            convexes[lane] = &state.convexes.padded(collider.convex);
            slots[lane] = bodies[lane]->slot;
        }

        [[nodiscard]] HWY_INLINE Quad sizes() const {
            static_assert(offsetof(Collider, vertex_count) ==
                          offsetof(Collider, radius) + 3 * sizeof(float));
            return load_quads(colliders.data(), offsetof(Collider, radius));
        }

        [[nodiscard]] HWY_INLINE WidePiece piece() const {
            const auto four = [&](std::size_t offset) HWY_ATTR {
                const Quad front = load_quads(convexes.data(), offset);
                const Quad back = load_quads(convexes.data(), offset + 2 * sizeof(Vec2));
                return std::array<WideVec2, 4>{{{front[0], front[1]},
                                                {front[2], front[3]},
                                                {back[0], back[1]},
                                                {back[2], back[3]}}};
            };
            const auto [radius, turn_reach, thickness, vertex_count] = sizes();
            return {four(offsetof(Convex, vertices)), four(offsetof(Convex, normals)), radius,
                    vertex_count};
        }

        [[nodiscard]] HWY_INLINE WideSide side(const Spatial* free_travel, Wide margin) const {
            static_assert(offsetof(Body, local_center) ==
                          offsetof(Body, rotation) + sizeof(Rotation));
            const auto [cos, sin, center_x, center_y] =
                load_quads(bodies.data(), offsetof(Body, rotation));
            const auto [radius, turn_reach, thickness, vertex_count] = sizes();
            const WideSpatial travel = load_bodies_at(free_travel, slots.data());
            return {{cos, sin},
                    {center_x, center_y},
                    turn_reach,
                    thickness,
                    clamped(splat(leeway_by_thickness) * thickness, splat(min_leeway) * margin,
                            splat(max_leeway) * margin),
                    {travel.x, travel.y},
                    travel.angular};
        }
    };

    [[nodiscard]] HWY_INLINE WideVec2 unnoticed_part(const WideVec2& travel, Wide leeway) const {
        const Wide distance = max_norm(travel);
        return choose(distance > leeway,
                      travel * hn::Min(leeway / distance + splat(substep_share_), splat(1)),
                      travel);
    }

    [[nodiscard]] HWY_INLINE Which far_beside(const WideVec2& center_b, Wide radius_a,
                                              Wide reach) const {
        const auto [min_x, min_y, max_x, max_y] =
            load_quads(a_.colliders.data(), offsetof(Collider, core));
        const Wide beyond = hn::Max(hn::Max(min_x - center_b.x, center_b.x - max_x),
                                    hn::Max(min_y - center_b.y, center_b.y - max_y));
        return beyond > radius_a + load_column(reach_b_) + reach;
    }

    [[nodiscard]] HWY_INLINE Which only_grazes(const WideManifold& manifold, Wide radius,
                                               Wide thickness) const {
        const WideVec2 span = manifold.points[1].position - manifold.points[0].position;
        const Which thick_pair = except(manifold.count == splat(2), thickness < splat(2 * margin_));
        const Which slight =
            both(hn::Abs(cross(manifold.axis, span)) < splat(graze_width * margin_),
                 manifold.gap > splat(-graze_width * margin_));
        return except(either(manifold.round_scale > splat(0), both(thick_pair, slight)),
                      radius > splat(0));
    }

    /// Whether the search for the first touch would look anywhere else.
    [[nodiscard]] HWY_INLINE Which advances(const WideManifold& manifold,
                                            const WideVec2& travel) const {
        const Wide closing = hn::Neg(dot(manifold.axis, travel));
        const Wide to_closest = closing * manifold.round_scale;
        const Which skims =
            both(to_closest > splat(0), to_closest < splat(2) * length_squared(travel));
        const Wide enough =
            choose(manifold.round_scale > splat(0), splat(near_enough_if_round * margin_),
                   splat(near_enough * margin_));
        return either(skims, both(manifold.gap > enough, closing > manifold.gap));
    }

    const Spatial* free_travel_;
    float margin_;
    float substep_share_;
    Side a_;
    Side b_;
    Column offset_x_{};
    Column offset_y_{};
    Column leeway_a_{};
    Column reach_b_{};
    Column kind_of_a_{};
};

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
