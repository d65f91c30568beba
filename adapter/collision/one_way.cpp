#include "collision/one_way.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include <thud/geometry/collide.hpp>
#include <thud/limits.hpp>

#include "shapes/sweep.hpp"

namespace thud::detail {
namespace {

// Just under the cosine of 60°, the steepest slope that counts as a top.
constexpr float min_upness = 0.499F;
// A rider that something else holds up for this long stops dropping.
constexpr double seconds_to_drop = 0.5;

}  // namespace

OneWayRules::OneWayRules(const BodyTable& bodies, const Config& config)
    : bodies_(bodies),
      local_up_{0, config.y_axis == YAxis::up ? 1.0F : -1.0F},
      slack_(SimulationSettings{.pixels_per_meter = config.pixels_per_meter}.contact_tolerance() /
             2),
      drop_steps_(2 + static_cast<int>(seconds_to_drop * config.steps_per_second)) {}

Vec2 OneWayRules::up(BodyIndex body) const {
    return rotate(bodies_[body].pose.rotation, local_up_);
}

bool OneWayRules::faces_up(BodyIndex body, Vec2 normal) const {
    return dot(normal, up(body)) > min_upness;
}

bool OneWayRules::passing(BodyIndex a, BodyIndex b) const {
    const Meeting* meeting = governs(a, b) ? find(a, b) : nullptr;
    if (meeting == nullptr) return false;
    return meeting->drop_steps_left > 0 || (meeting->last.inside && meeting->last.held[0] == 0);
}

bool OneWayRules::lets_through(BodyIndex a, BodyIndex b, Vec2 normal) const {
    return governs(a, b) && ((bodies_[a].one_way && !faces_up(a, normal)) ||
                             (bodies_[b].one_way && !faces_up(b, -normal)) || passing(a, b));
}

bool OneWayRules::reports(IdPair pair, const Separation& found) const {
    if (!governs(pair.a, pair.b)) return true;
    const Meeting* meeting = find(pair.a, pair.b);
    if (meeting != nullptr && meeting->last.held[0] != 0) return true;
    if (lets_through(pair.a, pair.b, found.normal)) return false;
    const auto travel = [&](BodyIndex body) {
        return bodies_[body].pose.position - pose_before(body).position;
    };
    const float closing = dot(travel(pair.a) - travel(pair.b), found.normal);
    return closing >= 0 && found.gap + closing >= -slack_;
}

bool OneWayRules::holds(const Proposal& proposal, const Convex& piece) {
    assert(bodies_[proposal.platform].one_way);
    const auto& [platform, rider, piece_name, normal, gap, covered] = proposal;
    Meeting& meeting = meeting_of(platform, rider);
    // Both bodies may be one-way, and their pieces must not pass for each other.
    const std::uint64_t name = 2 * piece_name + (platform < rider ? 0 : 1);
    const auto among = [&](const PieceNames& names) {
        return std::ranges::find(names, name) != names.end();
    };
    const bool latched = among(meeting.now.held) || (among(meeting.last.held) && !moved(meeting));
    const bool from_top =
        faces_up(platform, normal) && (!bodies_[rider].one_way || faces_up(rider, -normal));
    const bool held = !covered && from_top && meeting.drop_steps_left == 0 &&
                      (latched || comes_from_above(platform, rider, piece));

    meeting.now.any = true;
    if (!held) {
        meeting.now.inside = meeting.now.inside || gap < -slack_;
    } else if (!among(meeting.now.held)) {
        std::shift_right(meeting.now.held.begin(), meeting.now.held.end(), 1);
        meeting.now.held[0] = name;
    }
    return held;
}

void OneWayRules::drop(BodyIndex rider, BodyIndex platform) {
    assert(bodies_[platform].one_way && bodies_[rider].dynamic());
    Meeting& meeting = meeting_of(platform, rider);
    meeting.last = {};
    meeting.drop_steps_left = drop_steps_;
    meeting.drop_height = dot(path_of(platform, rider)[0].position, local_up_);
}

void OneWayRules::finish_step(std::uint64_t step) {
    step_ = static_cast<std::uint32_t>(step);
    for (std::size_t slot = meetings_.size(); slot-- > 0;) {
        if (carry_over(meetings_[slot])) continue;
        const auto pair_of = [](const Meeting& meeting) {
            return IdPair{meeting.platform.index, meeting.rider.index};
        };
        meeting_of_pair_.erase(pair_of(meetings_[slot]));
        meetings_[slot] = meetings_.back();
        meetings_.pop_back();
        if (slot == meetings_.size()) continue;
        meeting_of_pair_.erase(pair_of(meetings_[slot]));
        meeting_of_pair_.insert(pair_of(meetings_[slot]), static_cast<std::uint32_t>(slot));
    }
}

std::vector<OneWayRules::Meeting> OneWayRules::save() const {
    std::vector<Meeting> saved = meetings_;
    std::erase_if(saved, [&](const Meeting& meeting) {
        return !bodies_.contains(meeting.platform) || !bodies_.contains(meeting.rider);
    });
    return saved;
}

void OneWayRules::load(const std::vector<Meeting>& saved, std::uint64_t step) {
    for (const Meeting& meeting : meetings_)
        meeting_of_pair_.erase({meeting.platform.index, meeting.rider.index});
    meetings_.clear();
    step_ = static_cast<std::uint32_t>(step);
    for (const Meeting& meeting : saved) {
        meeting_of(meeting.platform.index, meeting.rider.index) = meeting;
    }
}

bool OneWayRules::carry_over(Meeting& meeting) const {
    if (!alive(meeting)) return false;
    const BodyIndex platform = meeting.platform.index;
    const BodyIndex rider = meeting.rider.index;
    if (meeting.drop_steps_left > 0) {
        // Once it was too deep a step ago, it no longer seems to have come from above.
        const float height = dot(path_of(platform, rider)[1].position, local_up_);
        const bool through = height < meeting.drop_height - 2 * slack_;
        meeting.drop_steps_left = through ? 0 : meeting.drop_steps_left - 1;
    } else if (!meeting.now.any) {
        return !moved(meeting);  // Engines say nothing of a pair that sleeps.
    }
    meeting.last = std::exchange(meeting.now, {});
    meeting.platform_pose = bodies_[platform].pose;
    meeting.rider_pose = bodies_[rider].pose;
    return true;
}

bool OneWayRules::alive(const Meeting& meeting) const {
    return bodies_.contains(meeting.platform) && bodies_.contains(meeting.rider) &&
           bodies_[meeting.platform.index].one_way;
}

bool OneWayRules::moved(const Meeting& meeting) const {
    return bodies_[meeting.platform.index].pose != meeting.platform_pose ||
           bodies_[meeting.rider.index].pose != meeting.rider_pose;
}

const OneWayRules::Meeting* OneWayRules::find(BodyIndex a, BodyIndex b) const {
    const std::uint32_t slot = meeting_of_pair_.find({a, b});
    return slot != PairMap::absent && alive(meetings_[slot]) ? &meetings_[slot] : nullptr;
}

OneWayRules::Meeting& OneWayRules::meeting_of(BodyIndex platform, BodyIndex rider) {
    std::uint32_t slot = meeting_of_pair_.find({platform, rider});
    if (slot == PairMap::absent) {
        slot = static_cast<std::uint32_t>(meetings_.size());
        meetings_.emplace_back();
        meeting_of_pair_.insert({platform, rider}, slot);
    }
    if (!alive(meetings_[slot])) meetings_[slot] = {bodies_.id_of(platform), bodies_.id_of(rider)};
    return meetings_[slot];
}

Pose OneWayRules::pose_before(BodyIndex body) const {
    const BodyRecord& record = bodies_[body];
    return record.moved_in_step == step_ ? record.previous : record.pose;
}

std::array<Pose, 2> OneWayRules::path_of(BodyIndex platform, BodyIndex rider) const {
    return {to_local(bodies_[platform].pose, bodies_[rider].pose),
            to_local(pose_before(platform), pose_before(rider))};
}

// It judges the whole rider, so that one cannot hang by its head. It looks a step back as well,
// since an engine may only notice an overlap in the step after the one that made it.
bool OneWayRules::comes_from_above(BodyIndex platform, BodyIndex rider, const Convex& piece) {
    rider_pieces_.clear();
    append_pieces(solid_of(bodies_[rider].shape), everywhere, rider_pieces_);
    const auto nearest = [&](const Pose& pose) {
        Manifold least{.gap = std::numeric_limits<float>::max()};
        for (const Convex& part : rider_pieces_) {
            const Manifold found = collide(piece.view(), part.view(), pose, limits::coordinate);
            if (found.count > 0 && found.gap < least.gap) least = found;
        }
        return least;
    };
    const auto on_top = [&](const Manifold& manifold) {
        return manifold.gap >= -slack_ && dot(manifold.axis, local_up_) > 0.01F;
    };
    const std::array<Pose, 2> path = path_of(platform, rider);
    const Manifold now = nearest(path[0]);
    const Manifold before = nearest(path[1]);
    const bool still_emerging = now.gap < 0 && now.gap > before.gap + slack_ / 25;
    if (still_emerging) return false;
    return on_top(now) || on_top(before) || is_above_a_top(piece, path[0]) ||
           (before.gap >= -slack_ && entered_by_top(piece, path));
}

// Where the steps happen to end must not matter, so this looks at the moment of the first touch.
// At the foot of a ramp that is with a corner, and the rider is above the ramp's face.
bool OneWayRules::entered_by_top(const Convex& piece, const std::array<Pose, 2>& path) const {
    const Vec2 travel = path[0].position - path[1].position;
    std::optional<float> first;
    for (const Convex& part : rider_pieces_) {
        const std::optional<SweepHit> hit =
            sweep(piece.view(), part.view(), path[1], travel, StartInside::hits);
        if (hit) first = std::min(hit->fraction, first.value_or(1));
    }
    return first && is_above_a_top(piece, {path[1].position + travel * *first, path[1].rotation});
}

bool OneWayRules::is_above_a_top(const Convex& piece, const Pose& rider) const {
    return piece.count >= 2 && std::ranges::any_of(piece.view().normals, [&](Vec2 normal) {
               if (dot(normal, local_up_) <= min_upness) return false;
               const float height = dot(rider.position, normal) - reach_along(piece, normal);
               return std::ranges::all_of(rider_pieces_, [&](const Convex& part) {
                   return height - reach_along(part, unrotate(rider.rotation, -normal)) >= -slack_;
               });
           });
}

}  // namespace thud::detail
