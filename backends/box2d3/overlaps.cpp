#include "backends/box2d3/overlaps.hpp"

#include <algorithm>

#include "backends/box2d3/manifold.hpp"

namespace thud::box2d3 {
namespace {

// In contact tolerances a second. The engine's contacts spring back within a few of its substeps,
// so the depth that throws nothing goes with their length.
constexpr float harmless_speed = 6;
// Of the contact tolerance. One that was being removed is over at this.
constexpr float settled_overlap = 0.01F;
constexpr int max_relaxations = 8;

}  // namespace

Overlaps::Overlaps(Units units, float tolerance, float step_seconds)
    : units_(units),
      tolerance_(tolerance),
      max_growth_(harmless_speed * std::min(step_seconds, 1.0F / 60) * tolerance) {}

void Overlaps::begin_pass(const Bodies& bodies) {
    for (const Entry& entry : earlier_) {
        earlier_of_pair_.erase(entry.shapes);
        for (const BodyIndex body : {entry.bodies.a, entry.bodies.b}) was_deep_.erase(body);
    }
    earlier_.clear();
    for (const Entry& entry : entries_) {
        if (entry.depth.overlap < settled_overlap * tolerance_) continue;
        earlier_of_pair_.insert(entry.shapes, static_cast<std::uint32_t>(earlier_.size()));
        earlier_.push_back(entry);
        if (!entry.depth.placed) continue;
        for (const BodyIndex body : {entry.bodies.a, entry.bodies.b}) {
            if (bodies.contains(body) && bodies[body].inverse_effective_mass(0) > 0)
                was_deep_.insert(body);
        }
    }
    entries_.clear();
    lists_all_ = !earlier_.empty();
}

Overlaps::Depth Overlaps::depth_of(IdPair shapes, IdPair bodies, float earlier_gap, float gap,
                                   Setting setting) const {
    const auto [crowded, against_wall] = setting;
    Depth depth;
    const std::uint32_t place = lists_all_ ? earlier_of_pair_.find(shapes) : PairMap::absent;
    if (place != PairMap::absent) {
        depth = earlier_[place].depth;
        depth.overlap = std::min(depth.overlap, -gap);
        earlier_gap = earlier_[place].gap;
    }
    const float growth = std::min(earlier_gap, 0.0F) - (gap + depth.overlap);
    // A body that was put in overlap may be pushed on into a wall, which passes nothing on.
    depth.placed = depth.placed || just_placed_.contains(bodies.a) ||
                   just_placed_.contains(bodies.b) || (against_wall && was_deep(bodies));

    // A load sinks in slowly, and the engine has to feel that. Outside a crowd, it is no load that
    // deepens an overlap.
    const bool deepens = depth.overlap > deep() && (depth.placed || !crowded);
    // In a crowd it has to feel a blow too, or a pile that lands would sink into itself faster than
    // it could be moved apart.
    const bool is_sudden = growth > max_growth_ && (!crowded || depth.placed || was_deep(bodies));
    if (deepens || is_sudden) depth.overlap = std::min(depth.overlap + growth, -gap);
    // Moving a body in a pile unloads its contacts, and the load closes them again. So overlap that
    // is within the compression is left to the engine.
    const float compression = crowded ? -gap - depth.overlap : 0;
    if (depth.overlap <= compression || depth.overlap < settled_overlap * tolerance_)
        depth.overlap = 0;
    depth.placed = depth.placed && depth.overlap > deep();
    return depth;
}

void Overlaps::hide(IdPair shapes, IdPair bodies, float earlier_gap, Setting setting,
                    b2Manifold& manifold) {
    const float gap = gap_of(manifold);
    Depth depth = depth_of(shapes, bodies, earlier_gap, gap, setting);
    if (depth.overlap == 0 && !lists_all_) return;

    moves_.resize(std::max({moves_.size(), std::size_t{bodies.a} + 1, std::size_t{bodies.b} + 1}));
    // Contacts that are wedged against each other build up great impulses, and throw the bodies
    // when one ends. So a body that was put deep in another keeps neither the compression nor the
    // impulse of any contact. The engine carries no impulse over to a point that it does not know.
    // Depth from a blow does not count: the body's neighbours would sink and count in their turn,
    // until a whole pile had collapsed.
    const bool afresh = depth.placed || was_deep(bodies);
    if (afresh) depth.overlap = std::max(-gap, 0.0F);
    for (b2ManifoldPoint& point : manifold.points) {
        point.separation += depth.overlap;
        if (afresh) point.id = ++last_point_id_;
    }
    entries_.push_back({shapes, bodies, from_engine(manifold.normal), gap + depth.overlap, depth});
}

bool Overlaps::relax(const Bodies& bodies, float max_move, bool evenly, bool walls_only) {
    bool asked = false;
    for (const Entry& entry : entries_) {
        float lack =
            std::min(entry.depth.overlap, max_move) - std::max(entry.gap, 0.0F) - opening_of(entry);
        if (lack <= settled_overlap / 2 * tolerance_) continue;
        // One that others hold shut asks for all of its overlap. If a deep one asked for no more
        // than a shallow one, nothing would keep a crowd's overlap from gathering in it.
        if (evenly && !walls_only) lack += std::max(entry.depth.overlap - max_move, 0.0F);
        const auto share_of = [&](BodyIndex body) {
            const float inverse_mass = bodies[body].inverse_effective_mass(0);
            return evenly && inverse_mass > 0 ? 1 : inverse_mass;
        };
        const float a = share_of(entry.bodies.a);
        const float b = share_of(entry.bodies.b);
        // A loose body that is not yet touched gives way in the next step, once that is reported.
        if (a > 0 && b > 0 && (walls_only || (entry.depth.overlap == 0 && entry.gap > 0))) continue;
        moves_[entry.bodies.a] -= entry.normal * (lack * (a / (a + b)));
        moves_[entry.bodies.b] += entry.normal * (lack * (b / (a + b)));
        asked = true;
    }
    return asked;
}

void Overlaps::push_out(Bodies& bodies, float max_move, std::vector<MovedBody>& moved) {
    just_placed_.for_each([&](BodyIndex body) { just_placed_.erase(body); });
    const auto for_each_move = [&](auto visit) {
        for (const Entry& entry : entries_) {
            for (const BodyIndex body : {entry.bodies.a, entry.bodies.b}) {
                if (moves_[body] != Vec2{}) visit(body, moves_[body]);
            }
        }
    };
    const auto limit = [&](BodyIndex /*body*/, Vec2& move) {
        move *= std::min(1.0F, max_move / max_norm(move));
    };
    // A light body that is trapped would never lift a heavy one if the two moved by their masses.
    for (int i = 0; i < max_relaxations; ++i) {
        if (!relax(bodies, max_move, 2 * i >= max_relaxations, false)) break;
    }
    for_each_move(limit);
    // Walls have the last word, so that a crowd pushes nothing into one.
    if (relax(bodies, max_move, true, true)) for_each_move(limit);

    for (Entry& entry : entries_)
        entry.depth.overlap -= std::max(entry.gap, 0.0F) + opening_of(entry);
    for_each_move([&](BodyIndex body, Vec2& move) {
        bodies.shift(body, units_.pixels(to_engine(std::exchange(move, {}))), moved);
    });
}

}  // namespace thud::box2d3
