#include <thud/detail/consistency.hpp>

#include "support/support.hpp"
#include "world/world_access.hpp"

namespace thud::test {
namespace {

using detail::WorldState;

/// Plants a fault in a sound world of a floor (0), a crate on it (1) and a hinged ball (2).
void expect_found(const std::string& complaint, const std::function<void(WorldState&)>& plant) {
    World world = make_world();
    add_floor(world);
    world.create(crate_at({0, resting_y}));
    world.create_joint({.body = world.create(ball_at({0, 0}))});
    run_steps(world, 5);
    detail::check_consistency(world);
    plant(detail::WorldAccess::state(world));
    EXPECT_THAT([&] { detail::check_consistency(world); },
                testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(complaint)));
}

TEST(Consistency, EachKindOfPlantedFaultIsFound) {
    expect_found("where it is", [](WorldState& state) { state.bodies[0].pose.position.y += 5000; });
    expect_found("wrong layer", [](WorldState& state) { state.bodies[0].sensor = true; });
    expect_found("not simulated", [](WorldState& state) { state.simulation.remove(0); });
    expect_found("unnoticed", [](WorldState& state) { state.bodies[0].material.friction = 0; });
    expect_found("wrong joints", [](WorldState& state) { state.simulation.remove_joint(0); });
    expect_found("pinned", [](WorldState& state) { state.bodies[1].pinned = true; });
    expect_found("moved bod", [](WorldState& state) { state.bodies[0].listed_as_moved = true; });
    expect_found("a contact has a body", [](WorldState& state) {
        state.detach(1);
        state.bodies[1].enabled = false;
    });
}

#ifndef NDEBUG
TEST(AssertionsDeathTest, ABrokenPreconditionStopsABuildThatHasThem) {
    detail::IgnoredPairs pairs;
    EXPECT_DEATH(pairs.remove({1, 2}), "contains");
}
#endif

}  // namespace
}  // namespace thud::test
