#include "ccd/continuous_collision.hpp"

#include <algorithm>

#include "shapes/mass.hpp"
#include "shapes/primitive.hpp"

namespace thud::detail {
namespace {

// In pixels. Engines without speculative contacts see only shapes that overlap.
constexpr float bite = 0.05F;

// Forgives the little that a sliding body sinks into its floor.
constexpr float sliding_depth = 0.25F;

bool outran_itself(const BodyRecord& record) {
    return record.outruns_itself(record.pose.position - record.previous.position);
}

// A disc well inside the body. A body that tumbles along a wall is not tunnelling, though a
// straight sweep of its whole shape would say so; one whose core enters the wall is.
Primitive core_of(const Shape& shape) {
    const auto core_of_piece = [&](const ConvexView& piece) {
        const Vec2 center = mass_of(piece).center;
        float room = piece.vertices.size() > 2 ? std::numeric_limits<float>::max() : piece.radius;
        for (std::size_t i = 0; piece.vertices.size() > 2 && i < piece.vertices.size(); ++i) {
            room = std::min(room, dot(piece.normals[i], piece.vertices[i] - center));
        }
        // A centred disc cannot tumble, so nearly all of it will do.
        const bool disc = piece.vertices.size() == 1 && center == mass_of(shape).center;
        return Primitive{.first = center,
                         .radius = std::max(0.5F * room, disc ? room - sliding_depth : 0),
                         .kind = Primitive::Kind::circle};
    };
    const Geometry* geometry = ShapeAccess::geometry(shape);
    if (geometry == nullptr) return core_of_piece(convex_of(ShapeAccess::primitive(shape)).view());
    if (const std::optional<ConvexView> whole = geometry->convex()) return core_of_piece(*whole);

    Primitive largest{.radius = -1};
    for (const Convex& piece : shape.pieces()) {
        largest = std::ranges::max(largest, core_of_piece(piece.view()), {}, &Primitive::radius);
    }
    return largest;
}

}  // namespace

Vec2 ContinuousCollision::coming_travel(BodyIndex body) const {
    return parts_.simulation.velocity(body).linear * parts_.simulation.settings().step_seconds;
}

// A fast paddle skips over a slow ball just as a fast ball does over a paddle.
void ContinuousCollision::note_kinematic(const MovedBody& move) {
    const BodyRecord& record = parts_.bodies[move.body];
    const Vec2 travel = move.pose.position - record.pose.position;
    kinematic_reach_ = std::max(kinematic_reach_, max_norm(travel));
    if (engine_sweeps_ || !parts_.simulation.started() || record.sensor) return;
    if (!record.outruns_itself(travel)) return;
    const Bounds region = swept(record.bounds(), travel);
    for (const BodyIndex body : caster_.candidates(move.body, Layer::dynamic, region)) {
        add_candidate(body);
    }
}

void ContinuousCollision::find_impact(BodyIndex body, Layer layer, std::optional<BodyHit>& first) {
    const BodyRecord& record = parts_.bodies[body];
    const Vec2 travel = coming_travel(body);
    const auto coming_path = [&](BodyIndex other) -> std::optional<LinearPath> {
        const Vec2 others_travel = coming_travel(other);
        if (!record.outruns_itself(travel - others_travel)) return std::nullopt;
        return LinearPath{parts_.bodies[other].pose, others_travel};
    };
    caster_.keep_first_hit(
        {body, record.placed_solid(), travel, StartInside::may_leave, sliding_depth},
        caster_.candidates(body, layer, swept(record.bounds(), travel), kinematic_reach_),
        coming_path, first);
}

void ContinuousCollision::advance_to_impact(BodyIndex body) {
    BodyRecord& record = parts_.bodies[body];
    std::optional<BodyHit> first;
    find_impact(body, Layer::fixed, first);
    find_impact(body, Layer::kinematic, first);
    if (first || !engine_sweeps_) find_impact(body, Layer::dynamic, first);
    if (!first || first->hit.start_depth > 0 || advances_.contains(first->body)) return;
    if (engine_sweeps_ && parts_.bodies[first->body].dynamic()) return;

    const Vec2 start = record.pose.position;
    const float fraction = first->hit.fraction;
    const Vec2 impact = start + coming_travel(body) * fraction - first->hit.normal * bite;
    advances_[body] = {body, fraction, impact - first->travel * fraction, impact};
    record.pose.position = advances_[body].placed;
    parts_.simulation.update_pose(body);
    parts_.simulation.wake(body);
    record.pose.position = start;
}

void ContinuousCollision::before_step(std::span<const MovedBody> kinematic_moves) {
    kinematic_reach_ = parts_.kinematics.longest_fast_path_move();
    for (const MovedBody& move : kinematic_moves) note_kinematic(move);

    fast_.clear();
    candidates_.keep_if([&](const Candidate& candidate) {
        const BodyRecord& record = parts_.bodies[candidate.body];
        const bool free_solid =
            record.dynamic() && record.enabled && !record.sensor && !record.pinned;
        const Vec2 reach{2 * kinematic_reach_, 0};
        // A head start would stretch its joints.
        if (free_solid && parts_.joints.of(candidate.body).empty() &&
            record.outruns_itself(abs_each(coming_travel(candidate.body)) + reach)) {
            fast_.push_back(candidate.body);
        }
        return false;
    });
    std::ranges::sort(fast_);
    for (const BodyIndex body : fast_) advance_to_impact(body);
}

LinearPath ContinuousCollision::path_during(const Leg& leg, BodyIndex other) const {
    const BodyRecord& record = parts_.bodies[other];
    const Vec2 whole = parts_.moves.moved_in_last_step(other)
                           ? record.pose.position - record.previous.position
                           : Vec2{};
    return {{record.pose.position - whole * (1 - leg.from), record.pose.rotation},
            whole * (leg.until - leg.from)};
}

// Returns the body's last leg.
ContinuousCollision::Leg ContinuousCollision::finish_advance(BodyIndex body) {
    BodyRecord& record = parts_.bodies[body];
    if (!advances_.contains(body)) return {record.previous, record.pose.position};

    const Advance advance = advances_[body];
    // A body that something has since stopped is not wound back from it.
    const Vec2 flight = record.pose.position - advance.placed;
    const float pace = dot(coming_travel(body), flight) / std::max(length_squared(flight), 1e-12F);
    const float excess = advance.fraction * std::clamp(pace, 0.0F, 1.0F);
    const Pose flown =
        interpolate({advance.placed, record.previous.rotation}, record.pose, 1 - excess);
    record.pose = {flown.position + (advance.impact - advance.placed), flown.rotation};
    report_passages(body, {record.previous, advance.impact, 0, advance.fraction});
    return {{advance.impact, record.previous.rotation}, record.pose.position, advance.fraction};
}

void ContinuousCollision::stop_at_walls(BodyIndex body, Leg& leg) {
    BodyRecord& record = parts_.bodies[body];
    const Primitive disc = core_of(solid_of(record.shape));
    const Shape core = ShapeAccess::make(disc);
    const Vec2 core_travel = to_world(record.pose, disc.first) - to_world(leg.start, disc.first);

    std::optional<BodyHit> first;
    for (const Layer layer : {Layer::fixed, Layer::kinematic}) {
        const Bounds region = swept(core.bounds(leg.start), core_travel);
        caster_.keep_first_hit(
            {body, {core, leg.start}, core_travel},
            caster_.candidates(body, layer, region, kinematic_reach_),
            [&](BodyIndex other) { return path_during(leg, other); }, first);
    }
    if (!first) return;

    const Vec2 travel = leg.end - leg.start.position;
    const auto whole = caster_.sweep(
        {body, {solid_of(record.shape), leg.start}, travel, StartInside::may_leave, sliding_depth},
        first->body, path_during(leg, first->body));
    if (whole && whole->hit.fraction < first->hit.fraction) first = whole;
    const Vec2 sink = first->hit.start_depth > 0 ? Vec2{} : first->hit.normal * -bite;
    leg.end =
        leg.start.position + (travel - first->travel) * first->hit.fraction + first->travel + sink;
    record.pose = {leg.end, leg.start.rotation};
}

// A pair that is only detected, and that met and parted between two steps, still gets its events.
void ContinuousCollision::report_passages(BodyIndex body, const Leg& leg, bool sensors_only) {
    const BodyRecord& record = parts_.bodies[body];
    const Vec2 travel = leg.end - leg.start.position;
    const float seconds = parts_.simulation.settings().step_seconds * (leg.until - leg.from);
    if (seconds <= 0) return;
    for (const Layer layer : all_layers) {
        const bool simulated = layer != Layer::sensor && !record.sensor &&
                               (record.dynamic() || layer == Layer::dynamic);
        if (simulated || (sensors_only && layer != Layer::sensor)) continue;
        const Bounds region = swept(record.shape.bounds(leg.start), travel);
        for (const BodyIndex other : caster_.candidates(body, layer, region, kinematic_reach_)) {
            const auto found =
                caster_.hit({body, {record.shape, leg.start}, travel, StartInside::hits}, other,
                            path_during(leg, other));
            if (!found || found->hit.start_depth > 0) continue;
            parts_.contacts.note_passing_contact(
                {.a = other,
                 .b = body,
                 .point = found->hit.point + found->travel * found->hit.fraction,
                 .axis = found->hit.normal,
                 .relative_velocity = (travel - found->travel) / seconds});
            passers_.push_back(body);
        }
    }
}

void ContinuousCollision::after_step(std::span<const MovedBody> dynamic_moves) {
    fast_.clear();
    for (const MovedBody& move : dynamic_moves) {
        const BodyRecord& record = parts_.bodies[move.body];
        if (record.enabled && (outran_itself(record) || advances_.contains(move.body))) {
            fast_.push_back(move.body);
        }
    }
    std::ranges::sort(fast_);

    for (const BodyIndex body : fast_) {
        BodyRecord& record = parts_.bodies[body];
        const Pose simulated = record.pose;
        Leg leg = finish_advance(body);
        if (!record.sensor) stop_at_walls(body, leg);
        report_passages(body, leg);
        add_candidate(body);
        if (record.pose == simulated) continue;
        parts_.simulation.update_pose(body);
        parts_.broad_phase.note_change(body);
    }
    advances_.keep_if([](const Advance& /*used*/) { return false; });
}

void ContinuousCollision::report_kinematic_passages(std::span<const MovedBody> kinematic_moves) {
    using Path = Kinematics::Path;
    fast_.clear();
    for (const MovedBody& move : kinematic_moves) {
        const BodyRecord& record = parts_.bodies[move.body];
        if (record.enabled && outran_itself(record)) fast_.push_back(move.body);
    }
    std::ranges::sort(fast_);
    for (const BodyIndex body : fast_) {
        const BodyRecord& record = parts_.bodies[body];
        if (const Path path = parts_.kinematics.path_of(body); path != Path::unknown) {
            report_passages(body, {record.previous, record.pose.position}, path == Path::sliding);
        }
    }
}

void ContinuousCollision::after_contacts() {
    for (const BodyIndex body : passers_) parts_.broad_phase.note_change(body);
    passers_.clear();
}

}  // namespace thud::detail
