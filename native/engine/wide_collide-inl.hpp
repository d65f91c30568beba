// `collide` for a vector of pairs, to the same bits. Highway includes this once for each target,
// hence the unusual guard.
#if defined(THUD_WIDE_COLLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_COLLIDE_INL
#undef THUD_WIDE_COLLIDE_INL
#else
#define THUD_WIDE_COLLIDE_INL
#endif

#include <thud/geometry/collide.hpp>

#include "engine/convex_store.hpp"
#include "engine/wide_geometry-inl.hpp"
#include "geometry/collide_limits.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

/// A disc, a capsule, a triangle or a quadrilateral. Spare places repeat the first.
struct WidePiece {
    std::array<WideVec2, max_wide_vertices> vertices;
    std::array<WideVec2, max_wide_vertices> normals;
    Wide radius;
    Wide count;
};

struct WidePoint {
    WideVec2 position;
    Wide gap;
};

/// As `Manifold`.
struct WideManifold {
    WideVec2 axis;
    Wide round_scale;
    Wide gap;
    Wide count;
    std::array<WidePoint, 2> points;
};

struct WideFace {
    Wide index;
    Wide separation;
};

struct WideEdge {
    WideVec2 start;
    WideVec2 end;
};

HWY_INLINE WidePoint choose(Which which, const WidePoint& chosen, const WidePoint& other) {
    return {choose(which, chosen.position, other.position), choose(which, chosen.gap, other.gap)};
}

HWY_INLINE WideFace choose(Which which, const WideFace& chosen, const WideFace& other) {
    return {choose(which, chosen.index, other.index),
            choose(which, chosen.separation, other.separation)};
}

HWY_INLINE WideEdge choose(Which which, const WideEdge& chosen, const WideEdge& other) {
    return {choose(which, chosen.start, other.start), choose(which, chosen.end, other.end)};
}

HWY_INLINE WideManifold choose(Which which, const WideManifold& chosen, const WideManifold& other) {
    return {choose(which, chosen.axis, other.axis),
            choose(which, chosen.round_scale, other.round_scale),
            choose(which, chosen.gap, other.gap),
            choose(which, chosen.count, other.count),
            {choose(which, chosen.points[0], other.points[0]),
             choose(which, chosen.points[1], other.points[1])}};
}

HWY_INLINE WidePiece choose(Which which, const WidePiece& chosen, const WidePiece& other) {
    WidePiece piece = other;
    piece.radius = choose(which, chosen.radius, other.radius);
    piece.count = choose(which, chosen.count, other.count);
    for (std::size_t i = 0; i < max_wide_vertices; ++i) {
        piece.vertices[i] = choose(which, chosen.vertices[i], other.vertices[i]);
        piece.normals[i] = choose(which, chosen.normals[i], other.normals[i]);
    }
    return piece;
}

/// Each lane's item at `index + shift`, round the end.
HWY_INLINE WideVec2 item_at(const std::array<WideVec2, max_wide_vertices>& items, Wide index,
                            std::size_t shift = 0) {
    WideVec2 item = items[shift];
    for (std::size_t i = 1; i < max_wide_vertices; ++i) {
        item = choose(index == splat(static_cast<float>(i)), items[(i + shift) % max_wide_vertices],
                      item);
    }
    return item;
}

HWY_INLINE WideEdge edge_at(const WidePiece& piece, Wide index) {
    return {item_at(piece.vertices, index), item_at(piece.vertices, index, 1)};
}

/// Keeps the first of the faces that are farthest.
HWY_INLINE void consider(WideFace& best, std::size_t index, Wide separation) {
    const WideFace face{splat(static_cast<float>(index)), separation};
    best = index == 0 ? face : choose(separation > best.separation, face, best);
}

class WideCollider {
public:
    HWY_INLINE explicit WideCollider(Wide reach) : reach_(reach), unusual_(no_lanes()) {}

    /// The lanes whose answers hold nothing. They are rare, and are left to `collide`.
    [[nodiscard]] HWY_INLINE Which unusual() const { return unusual_; }

    /// Only the lanes of `wanted` count.
    HWY_INLINE WideManifold collide(const WidePiece& a, const WidePiece& b, const WidePose& b_in_a,
                                    Which wanted) {
        const Which disc_b = b.count == splat(1);
        const Which disc_a = except(a.count == splat(1), disc_b);
        const Which with_disc = both(wanted, either(disc_a, disc_b));
        const Which of_edges = except(wanted, with_disc);
        const WidePose a_in_b = inverse(b_in_a);

        Which flip = disc_a;
        WideFace face_a{splat(0), splat(0)};
        WideFace face_b = face_a;
        if (any_of(of_edges)) {
            face_a = separating_face(a, b, b_in_a);
            face_b = separating_face(b, a, a_in_b);
            flip = either(flip, both(of_edges, face_b.separation >
                                                   face_a.separation + splat(collide_rounding)));
        }
        const WidePiece shape = choose(flip, b, a);
        const WidePiece other = choose(flip, a, b);
        const WidePose other_in_shape = choose(flip, a_in_b, b_in_a);

        const WideVec2 zero{splat(0), splat(0)};
        WideManifold manifold = one_point(zero, splat(0), zero, splat(0), no_lanes());
        if (any_of(with_disc)) {
            const WideVec2 center = choose(flip, to_local(b_in_a, other.vertices[0]),
                                           to_world(b_in_a, other.vertices[0]));
            manifold = with_center(shape, center, other.radius, with_disc);
        }
        const Wide radius = a.radius + b.radius;
        const Which near =
            except(of_edges, hn::Max(face_a.separation, face_b.separation) > radius + reach_);
        if (any_of(near)) {
            WideManifold clipped =
                clip_to_face(shape, choose(flip, face_b, face_a), other, other_in_shape, near);
            clipped.gap = choose(except(clipped.round_scale == splat(0), flip),
                                 hn::Max(clipped.gap, face_b.separation - radius), clipped.gap);
            manifold = choose(near, clipped, manifold);
        }
        manifold.count = hn::IfThenElseZero(either(with_disc, near), manifold.count);
        return choose(flip, flipped(manifold, b_in_a), manifold);
    }

private:
    static HWY_INLINE WideManifold one_point(const WideVec2& axis, Wide round_scale,
                                             const WideVec2& position, Wide gap, Which apart) {
        const WidePoint point{position, gap};
        return {axis, round_scale, gap, hn::IfThenZeroElse(apart, splat(1)), {point, point}};
    }

    static HWY_INLINE WideFace separating_face(const WidePiece& shape, const WidePiece& other,
                                               const WidePose& other_in_shape) {
        WideFace best{};
        for (std::size_t i = 0; i < max_wide_vertices; ++i) {
            const WideVec2 normal = unrotate(other_in_shape.rotation, shape.normals[i]);
            const Wide lowest =
                hn::Min(hn::Min(dot(normal, other.vertices[0]), dot(normal, other.vertices[1])),
                        hn::Min(dot(normal, other.vertices[2]), dot(normal, other.vertices[3])));
            consider(best, i,
                     lowest + dot(shape.normals[i], other_in_shape.position - shape.vertices[i]));
        }
        return best;
    }

    static HWY_INLINE WideEdge edge_facing(const WidePiece& shape, const WidePose& pose,
                                           const WideVec2& normal) {
        const WideVec2 local_normal = unrotate(pose.rotation, normal);
        WideFace best{};
        for (std::size_t i = 0; i < max_wide_vertices; ++i) {
            consider(best, i, hn::Neg(dot(shape.normals[i], local_normal)));
        }
        const WideEdge edge = edge_at(shape, best.index);
        return {to_world(pose, edge.start), to_world(pose, edge.end)};
    }

    static HWY_INLINE WideEdge shortest_link(const WideEdge& first, const WideEdge& second) {
        const std::array<WideEdge, 4> links{{
            {first.start, nearest_on_segment(second.start, second.end, first.start)},
            {first.end, nearest_on_segment(second.start, second.end, first.end)},
            {nearest_on_segment(first.start, first.end, second.start), second.start},
            {nearest_on_segment(first.start, first.end, second.end), second.end},
        }};
        WideEdge best = links[0];
        Wide least = length_squared(best.end - best.start);
        for (std::size_t i = 1; i < links.size(); ++i) {
            const Wide size = length_squared(links[i].end - links[i].start);
            best = choose(size < least, links[i], best);
            least = hn::Min(least, size);
        }
        return best;
    }

    static HWY_INLINE WideManifold flipped(const WideManifold& manifold, const WidePose& b_in_a) {
        const WidePoint first{to_world(b_in_a, manifold.points[0].position),
                              manifold.points[0].gap};
        const WidePoint second{to_world(b_in_a, manifold.points[1].position),
                               manifold.points[1].gap};
        return {-rotate(b_in_a.rotation, manifold.axis),
                manifold.round_scale,
                manifold.gap,
                manifold.count,
                {choose(manifold.count == splat(2), second, first), first}};
    }

    HWY_INLINE WideManifold of_centers(const WideEdge& link, Wide radius_a, Wide radius_b,
                                       Which wanted) {
        const WideVec2 offset = link.end - link.start;
        const Wide radius = radius_a + radius_b;
        const Wide distance_squared = length_squared(offset);
        const Wide shortest = max_norm(offset);
        unusual_ = either(unusual_, both(wanted, shortest < splat(least_offset)));

        const Which deep = splat(2) * distance_squared < radius * radius;
        const Wide excess = hn::Max(splat(0.5F) * (distance_squared - radius * radius),
                                    distance_squared - radius * sum_norm(offset));
        const Wide scale = choose(deep, shortest, hn::Max(radius, shortest));
        return one_point(
            offset / scale, scale,
            link.start + offset * choose(radius > splat(0), radius_a / radius, splat(0.5F)),
            choose(deep, shortest - radius, excess / scale),
            distance_squared > (radius + reach_) * (radius + reach_));
    }

    HWY_INLINE WideManifold with_center(const WidePiece& shape, const WideVec2& center,
                                        Wide center_radius, Which wanted) {
        const Which is_disc = shape.count == splat(1);
        if (!any_of(except(wanted, is_disc)))
            return of_centers({shape.vertices[0], center}, shape.radius, center_radius, wanted);

        WideFace face{};
        for (std::size_t i = 0; i < max_wide_vertices; ++i) {
            consider(face, i, dot(shape.normals[i], center - shape.vertices[i]));
        }
        const Which outside = either(face.separation >= splat(0), shape.count == splat(2));
        const Wide gap = choose(outside, at_least_zero(face.separation), face.separation) -
                         (shape.radius + center_radius);
        const WideVec2 normal = item_at(shape.normals, face.index);
        const Which apart = gap > reach_;
        const WideManifold on_face = one_point(
            normal, splat(0), center - normal * (center_radius + splat(0.5F) * gap), gap, apart);

        const auto [start, end] = edge_at(shape, face.index);
        const Which before = dot(center - start, end - start) < splat(0);
        const Which beyond = dot(center - end, start - end) < splat(0);
        const Which round =
            both(wanted, either(is_disc, both(except(outside, apart), either(before, beyond))));
        if (!any_of(round)) return on_face;
        return choose(
            round,
            of_centers({choose(before, start, end), center}, shape.radius, center_radius, round),
            on_face);
    }

    HWY_INLINE WideManifold clip_to_face(const WidePiece& shape, const WideFace& face,
                                         const WidePiece& other, const WidePose& other_in_shape,
                                         Which wanted) {
        const WideVec2 normal = item_at(shape.normals, face.index);
        const WideVec2 along = perpendicular(normal);
        const WideEdge reference = edge_at(shape, face.index);
        const WideEdge incident = edge_facing(other, other_in_shape, normal);
        const Wide radius = shape.radius + other.radius;

        const Wide span = dot(reference.end - reference.start, along);
        const Wide low = dot(incident.end - reference.start, along);
        const Wide high = dot(incident.start - reference.start, along);
        const Which beside = either(high<splat(0), low> span);
        const std::array ends{
            choose(low < splat(0), lerp(incident.end, incident.start, hn::Neg(low) / (high - low)),
                   incident.end),
            choose(high > span, lerp(incident.start, incident.end, (high - span) / (high - low)),
                   incident.start)};

        WideManifold manifold =
            one_point(normal, splat(0), normal, face.separation - radius, wanted);
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const Wide gap = dot(ends[i] - reference.start, normal) - radius;
            manifold.points[i] = {ends[i] - normal * (other.radius + splat(0.5F) * gap), gap};
            manifold.count += hn::IfThenZeroElse(either(beside, gap > reach_), splat(1));
        }
        manifold.points[0] =
            choose(manifold.points[0].gap > reach_, manifold.points[1], manifold.points[0]);

        const Which has_points = manifold.count > splat(0);
        const Which cores_overlap = face.separation < splat(-collide_rounding);
        const Which unsettled =
            except(wanted, both(has_points, either(radius == splat(0), cores_overlap)));
        if (!any_of(unsettled)) return manifold;

        // The cores are apart, and their nearest points may be two corners.
        const WideEdge link = shortest_link(reference, incident);
        const WideVec2 offset = link.end - link.start;
        const Which corners_touch = except(max_norm(offset) < splat(collide_rounding), has_points);
        unusual_ = either(unusual_, both(unsettled, either(cores_overlap, corners_touch)));
        const Which slanted = hn::Abs(dot(offset, along)) >
                              splat(least_slant) * dot(offset, normal) + splat(collide_rounding);
        const Which round = except(unsettled, except(has_points, slanted));
        return choose(round, of_centers(link, shape.radius, other.radius, round), manifold);
    }

    Wide reach_;
    Which unusual_;
};

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
