#include "shapes/pair_tester.hpp"

#include "shapes/geometry.hpp"
#include "shapes/primitive.hpp"

namespace thud::detail {
namespace {

bool is_primitive(const Shape& shape) {
    return ShapeAccess::primitive(shape).kind != Primitive::Kind::none;
}

// `storage` holds a primitive's vertices for the view.
std::optional<ConvexView> whole_convex(const Shape& shape, Convex& storage) {
    if (const Geometry* geometry = ShapeAccess::geometry(shape)) return geometry->convex();
    storage = convex_of(ShapeAccess::primitive(shape));
    return storage.view();
}

// The way out of one piece of a split polygon may lead into the next, so measure the whole.
std::optional<Separation> separation_of_split_convexes(const Shape& a, const Shape& b,
                                                       const Pose& b_in_a, float reach) {
    Convex storage_a;
    Convex storage_b;
    const std::optional<ConvexView> whole_a = whole_convex(a, storage_a);
    const std::optional<ConvexView> whole_b = whole_convex(b, storage_b);
    if (!whole_a || !whole_b) return std::nullopt;
    if (std::max(whole_a->vertices.size(), whole_b->vertices.size()) <= Convex::max_vertices) {
        return std::nullopt;
    }
    return native_separation(*whole_a, *whole_b, b_in_a, reach);
}

}  // namespace

template <class Visit>
bool PairTester::any_piece_pair(const Shape& a, const Shape& b, const Pose& b_in_a, float reach,
                                Visit&& visit) {
    if (is_primitive(a) && is_primitive(b)) {
        return visit(convex_of(ShapeAccess::primitive(a)), convex_of(ShapeAccess::primitive(b)));
    }
    const Pose a_in_b = inverse(b_in_a);
    pieces_a_.clear();
    append_pieces(a, grown(b.bounds(b_in_a), reach), pieces_a_);
    for (const Convex& piece_a : pieces_a_) {
        pieces_b_.clear();
        append_pieces(b, grown(bounds_of(piece_a.view(), a_in_b), reach), pieces_b_);
        for (const Convex& piece_b : pieces_b_) {
            if (visit(piece_a, piece_b)) return true;
        }
    }
    return false;
}

bool PairTester::overlap(const PlacedShape& a, const PlacedShape& b) {
    const Pose b_in_a = to_local(a.pose, b.pose);
    if (const Geometry* geometry = ShapeAccess::geometry(a.shape)) {
        if (const std::optional<bool> answer = geometry->overlap(b.shape, b_in_a)) return *answer;
    }
    if (const Geometry* geometry = ShapeAccess::geometry(b.shape)) {
        const std::optional<bool> answer = geometry->overlap(a.shape, to_local(b.pose, a.pose));
        if (answer) return *answer;
    }
    return any_piece_pair(a.shape, b.shape, b_in_a, 0,
                          [&](const Convex& first, const Convex& second) {
                              return detector_.overlap(first, second, b_in_a);
                          });
}

std::optional<Separation> PairTester::separation(const PlacedShape& a, const PlacedShape& b,
                                                 float reach) {
    const Pose b_in_a = to_local(a.pose, b.pose);
    std::optional<Separation> least;
    any_piece_pair(a.shape, b.shape, b_in_a, reach, [&](const Convex& first, const Convex& second) {
        const std::optional<Separation> found = detector_.collide(first, second, b_in_a, reach);
        if (found && found->gap <= (least ? least->gap : reach)) least = found;
        return false;
    });
    if (!least) return std::nullopt;
    if (!is_primitive(a.shape) || !is_primitive(b.shape)) {
        least = separation_of_split_convexes(a.shape, b.shape, b_in_a, reach).value_or(*least);
    }
    return Separation{least->gap, rotate(a.pose.rotation, least->normal),
                      to_world(a.pose, least->point)};
}

}  // namespace thud::detail
