#include "engine/narrow_phase.hpp"

#include <random>

#include <gmock/gmock.h>

#include <thud/geometry/collide.hpp>
#include <thud/math.hpp>

#include "engine/colliders.hpp"
#include "engine/contacts.hpp"
#include "engine/islands.hpp"
#include "engine/lane_setup.hpp"
#include "native/rigs.hpp"

namespace thud::native {
namespace {

/// A slanted wall, and a body in flight whose piece and centre of mass are both off its origin.
State wall_and_flier(std::mt19937& random) {
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 10'000) / 10'000;
    };
    const auto point = [&](float reach) {
        return Vec2{between(-reach, reach), between(-reach, reach)};
    };
    const auto any_piece = [&](Vec2 half_size) {
        Convex piece = random() % 3 == 0 ? Convex::circle(point(20), half_size.y)
                                         : Convex::box(point(20), half_size);
        // Sharp corners that barely clip each other are let past on purpose.
        piece.radius += between(0.1F, 8);
        return std::array{Piece{piece}};
    };
    static test::NothingCollides rules;
    State state;
    state.rules = &rules;
    state.settings.gravity = {};
    state.bodies = {Body{}, Body{.local_center = point(10), .motion = Motion::dynamic}};
    for (Body& body : state.bodies) body.place({point(40), degrees(between(0, 360)).rotation()});
    add_colliders(state, 0, 0, any_piece({100, between(1, 10)}));
    add_colliders(state, 1, 0, any_piece({between(1, 15), between(1, 15)}));
    start_moving(state, 1);
    state.solver_bodies.velocity.back().linear = point(random() % 2 == 0 ? 60 : 4000);
    return state;
}

bool overlap_somewhere_on_the_way(const State& state) {
    const Vec2 travel = state.free_travel(state.bodies[1]).linear;
    for (int part = 0; part <= 20; ++part) {
        Pose flier = state.bodies[1].pose();
        flier.position += travel * (static_cast<float>(part) / 20);
        if (overlaps(state.convexes[state.colliders[0].convex],
                     state.convexes[state.colliders[1].convex],
                     to_local(state.bodies[0].pose(), flier))) {
            return true;
        }
    }
    return false;
}

TEST(NativeNarrowPhase, SkipsNoPairThatCrawlingAlongThePathFinds) {
    std::mt19937 random(4);
    int meetings = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const State state = wall_and_flier(random);
        if (!overlap_somewhere_on_the_way(state)) continue;
        ASSERT_GT(measure(state, {0, 1}).count, 0U) << trial;
        ++meetings;
    }
    EXPECT_GT(meetings, 1000);
}

TEST(NativeNarrowPhase, ALaneGivesBackTheArmsThatWereMeasured) {
    std::mt19937 random(6);
    std::array<int, 3> seen_with_points{};
    for (int trial = 0; trial < 500; ++trial) {
        State state = wall_and_flier(random);
        const Measurement measured = measure(state, {0, 1});
        ++seen_with_points[measured.count];
        if (measured.count == 0) continue;
        state.bodies[1].inverse_mass = 1;
        add_contact(state, {0, 1});
        stop_watching(state, 0);
        enter_solver(state, 0, {.point_count = static_cast<std::uint8_t>(measured.count)});
        const Lane lane = state.lanes[state.contacts[0].lane];
        write_lane(state, state.contacts[0], measured, lane);
        const Vec2 arm_a = (measured.points[0].arm_a + measured.last().arm_a) / 2;
        const Vec2 arm_b = (measured.points[0].arm_b + measured.last().arm_b) / 2;
        ASSERT_LT(max_norm(read_arm(lane, measured.count, lever_a) - arm_a), 1e-3F) << trial;
        ASSERT_LT(max_norm(read_arm(lane, measured.count, lever_b) - arm_b), 1e-3F) << trial;
    }
    EXPECT_GT(std::ranges::min(seen_with_points), 10);
}

}  // namespace
}  // namespace thud::native
