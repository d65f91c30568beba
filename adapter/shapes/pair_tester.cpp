#include "shapes/pair_tester.hpp"

#include <cassert>

#include <thud/detail/native_detector.hpp>

namespace thud::detail {
namespace {

/// In pixels. Pieces nearer than this may be touching, for all that an engine can tell.
constexpr float touching_gap = 0.02F;

bool is_convex(const Shape& shape) {
    const Geometry* geometry = ShapeAccess::geometry(shape);
    return geometry == nullptr || geometry->convex().has_value();
}

/// A shape that is convex and not empty, as one outline.
class WholeConvex {
public:
    explicit WholeConvex(const Shape& shape) {
        if (const Geometry* geometry = ShapeAccess::geometry(shape)) {
            view_ = geometry->convex().value_or(ConvexView{});
            if (!is_one_piece()) return;
            piece_.count = view_.vertices.size();
            piece_.radius = view_.radius;
            std::ranges::copy(view_.vertices, piece_.vertices.begin());
            std::ranges::copy(view_.normals, piece_.normals.begin());
        } else {
            piece_ = convex_of(ShapeAccess::primitive(shape));
        }
    }

    [[nodiscard]] bool is_one_piece() const {
        return view_.vertices.size() <= Convex::max_vertices;
    }
    [[nodiscard]] const Convex& piece() const { return piece_; }
    [[nodiscard]] ConvexView view() const { return is_one_piece() ? piece_.view() : view_; }

private:
    Convex piece_;
    ConvexView view_;
};

// `point`, moved along `direction` to be level with the end of `piece`.
Vec2 edge_toward(const Convex& piece, Vec2 point, Vec2 direction) {
    return point + direction * (reach_along(piece, direction) - dot(point, direction));
}

}  // namespace

PairTester::PairTester(Detector& detector)
    : detector_(&detector), native_(dynamic_cast<NativeDetector*>(&detector) != nullptr) {}

bool PairTester::pieces_overlap(const Convex& a, const Convex& b, const Pose& b_in_a) {
    return detector_ != nullptr ? detector_->overlaps(a, b, b_in_a)
                                : thud::overlaps(a.view(), b.view(), b_in_a);
}

std::optional<Separation> PairTester::collide_pieces(const Convex& a, const Convex& b,
                                                     const Pose& b_in_a, float reach) {
    const std::optional<Separation> found =
        detector_ != nullptr ? detector_->collide(a, b, b_in_a, reach)
                             : native_separation(a.view(), b.view(), b_in_a, reach);
    return found && found->gap <= reach ? found : std::nullopt;
}

bool PairTester::overlap_at_joins(const Shape& a, const Shape& b, const Pose& b_in_a) {
    return (has_thin_pieces(b) && joins_.thin_piece_overlaps(b, a, b_in_a)) ||
           (has_thin_pieces(a) && joins_.thin_piece_overlaps(a, b, inverse(b_in_a)));
}

bool PairTester::overlap_in_general(const PlacedShape& a, const PlacedShape& b) {
    if (a.shape.is_empty() || b.shape.is_empty()) return false;
    const Pose b_in_a = to_local(a.pose, b.pose);
    if (ShapeAccess::geometry(a.shape) == nullptr && ShapeAccess::geometry(b.shape) == nullptr) {
        return pieces_overlap(convex_of(ShapeAccess::primitive(a.shape)),
                              convex_of(ShapeAccess::primitive(b.shape)), b_in_a);
    }
    if (!meet(grown(a.shape.bounds(), touching_gap), b.shape.bounds(b_in_a))) return false;
    if (is_convex(a.shape) && is_convex(b.shape)) {
        const WholeConvex first{a.shape};
        const WholeConvex second{b.shape};
        if (first.is_one_piece() && second.is_one_piece()) {
            return pieces_overlap(first.piece(), second.piece(), b_in_a);
        }
        if (detector_ == nullptr) return thud::overlaps(first.view(), second.view(), b_in_a);
    }

    std::optional<bool> answer = own_overlap_test(a.shape, b.shape, b_in_a);
    if (!answer) answer = own_overlap_test(b.shape, a.shape, to_local(b.pose, a.pose));
    if (!answer) {
        answer =
            pairs_.any(a.shape, b.shape, b_in_a, 0, [&](const Convex& first, const Convex& second) {
                return pieces_overlap(first, second, b_in_a);
            });
    }
    return *answer || overlap_at_joins(a.shape, b.shape, b_in_a);
}

void PairTester::find_meetings(const Shape& a, const Shape& b, const Pose& b_in_a, float reach) {
    meetings_.clear();
    pairs_.any(a, b, b_in_a, reach, [&](const Convex& first, const Convex& second) {
        if (const std::optional<Separation> found = collide_pieces(first, second, b_in_a, reach)) {
            meetings_.push_back({*found, edge_toward(first, found->point, found->normal),
                                 edge_toward(second, to_local(b_in_a, found->point),
                                             unrotate(b_in_a.rotation, -found->normal))});
        }
        return false;
    });
    std::ranges::sort(meetings_, {}, [](const Meeting& meeting) { return meeting.separation.gap; });
}

Vec2 PairTester::depenetration(const Shape& a, const Shape& b, const Pose& b_in_a, float margin) {
    // All the pieces of the one that moves are listed, so that is the smaller.
    if (sum_norm(a.bounds().size()) < sum_norm(b.bounds().size())) {
        return -rotate(b_in_a.rotation, depenetration(b, a, inverse(b_in_a), margin));
    }
    const Bounds bounds = b.bounds(b_in_a);
    own_pieces_.clear();
    append_placed_pieces(b, b_in_a, bounds.center(), everywhere, own_pieces_);
    ShapePieces solids{a, {}, bounds.center()};
    const float slop = rounding_at(max_norm(bounds.size()));
    const std::optional<Vec2> move =
        depenetrator_.find(own_pieces_, solids, {.slop = slop, .margin = margin + slop});
    // Only rounding can leave it with none. This is long, but it always parts the two.
    return move.value_or(Vec2{0, a.bounds().min.y - bounds.max.y - margin});
}

std::optional<Separation> PairTester::separation_of_many(const Shape& a, const Shape& b,
                                                         const Pose& b_in_a, float reach) {
    find_meetings(a, b, b_in_a, reach);
    if (meetings_.empty()) return std::nullopt;
    const Separation least = meetings_.front().separation;
    if (least.gap > touching_gap) return least;

    // A meeting at the real surface will do, unless it tells of far less than the deepest.
    for (const auto& [found, edge_a, edge_b] : meetings_) {
        if (found.gap > least.gap / 2 + touching_gap) break;
        if (!seams_.carries_on(a, edge_a, found.normal) &&
            !seams_.carries_on(b, edge_b, unrotate(b_in_a.rotation, -found.normal))) {
            return found;
        }
    }
    if (least.gap > -touching_gap && !overlap_at_joins(a, b, b_in_a)) return least;
    const Vec2 move = depenetration(a, b, b_in_a, 0);
    return Separation{-length(move), normalized(move, least.normal), least.point};
}

std::optional<Separation> PairTester::separation(const PlacedShape& a, const PlacedShape& b,
                                                 float reach) {
    assert(reach >= 0);
    if (a.shape.is_empty() || b.shape.is_empty()) return std::nullopt;
    const Pose b_in_a = to_local(a.pose, b.pose);
    std::optional<Separation> found;
    if (is_convex(a.shape) && is_convex(b.shape)) {
        const WholeConvex first{a.shape};
        const WholeConvex second{b.shape};
        // No engine takes a polygon of many vertices whole, and only the whole has the true depth.
        found = first.is_one_piece() && second.is_one_piece()
                    ? collide_pieces(first.piece(), second.piece(), b_in_a, reach)
                    : native_separation(first.view(), second.view(), b_in_a, reach);
    } else {
        found = separation_of_many(a.shape, b.shape, b_in_a, reach);
    }
    if (!found || found->gap > reach) return std::nullopt;
    return Separation{found->gap, rotate(a.pose.rotation, found->normal),
                      to_world(a.pose, found->point)};
}

bool PairTester::meets_toward(const PlacedShape& a, const PlacedShape& b, float reach,
                              Vec2 direction, float alignment) {
    find_meetings(a.shape, b.shape, to_local(a.pose, b.pose), reach);
    const Vec2 local = unrotate(a.pose.rotation, direction);
    return std::ranges::any_of(meetings_, [&](const Meeting& meeting) {
        return dot(meeting.separation.normal, local) > alignment;
    });
}

// No move parts them all unless the normals fit in a half circle.
bool PairTester::interlocked(const PlacedShape& a, const PlacedShape& b) {
    if (is_convex(a.shape) && is_convex(b.shape)) return false;
    find_meetings(a.shape, b.shape, to_local(a.pose, b.pose), touching_gap);
    // The sine of the 10° or so within which friction holds opposed pushes.
    constexpr float opposed = 0.17F;
    const auto leads_the_rest = [&](const Meeting& first) {
        return std::ranges::all_of(meetings_, [&](const Meeting& other) {
            const float turn = cross(first.separation.normal, other.separation.normal);
            return turn >=
                   (dot(first.separation.normal, other.separation.normal) > 0 ? -1e-4F : opposed);
        });
    };
    return !meetings_.empty() && std::ranges::none_of(meetings_, leads_the_rest);
}

Vec2 PairTester::parting_move(const PlacedShape& a, const PlacedShape& b) {
    if (!overlaps(a, b)) return {};
    const bool convex = is_convex(a.shape) && is_convex(b.shape);
    Separation way{0, {0, -1}};
    if (convex) way = separation(a, b, touching_gap).value_or(way);

    // The new position will be rounded, so go a little farther, and make sure.
    for (float allowance = rounding_at(largest_coordinate(b.shape.bounds(b.pose)));;
         allowance *= 2) {
        const Vec2 move =
            convex ? way.normal * (std::max(0.0F, -way.gap) + allowance)
                   : rotate(a.pose.rotation,
                            depenetration(a.shape, b.shape, to_local(a.pose, b.pose), allowance));
        const PlacedShape moved{b.shape, {b.pose.position + move, b.pose.rotation}};
        // An engine overlooks a slight overlap, so the native geometry has to agree.
        const bool engine_agrees = detector_ == nullptr || !overlaps(a, moved);
        if (engine_agrees && !PairTester{}.overlaps(a, moved)) return move;
    }
}

}  // namespace thud::detail
