// Snapshots that share their scenery, against the same snapshots restored from their bytes.

#include <thud/detail/consistency.hpp>

#include "snapshots/random_game.hpp"
#include "support/random_calls.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

void add_blocks(World& world, int count) {
    for (int i = 0; i < count; ++i) {
        world.create({.motion = Motion::fixed,
                      .shape = Shape::box({32, 32}),
                      .position = {static_cast<float>(32 * i - 300), 250},
                      .sensor = i % 7 == 3,
                      .one_way = i % 7 == 5});
    }
}

TEST(NativeScenery, ARestoreInPlaceGoesOnAsOneFromBytesDoes) {
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        World world = make_world();
        build_level(world, seed);
        add_blocks(world, 30);
        add_game_handlers(world);
        World twin = make_world();
        twin.restore(snapshot_from_bytes(to_bytes(world.snapshot())));
        add_game_handlers(twin);

        Dice dice{seed, 0};
        std::vector<Snapshot> saved;
        for (int frame = 0; frame < 60; ++frame) {
            saved.push_back(world.snapshot());
            if (dice.one_in(3)) {
                // Also to one that is later than the present, after an earlier restore.
                const Snapshot& chosen =
                    saved[saved.size() - 1 - dice.below(std::min<std::size_t>(saved.size(), 8))];
                world.restore(chosen);
                twin.restore(snapshot_from_bytes(to_bytes(chosen)));
            }
            for (World* each : {&world, &twin}) {
                edit_at_random(*each, seed, frame);
                advance_at_random(*each, seed, frame);
            }
            ASSERT_EQ(world.state_hash(), twin.state_hash()) << seed << ", frame " << frame;
            ASSERT_EQ(world.events().size(), twin.events().size()) << seed << ", frame " << frame;
            detail::check_consistency(world);
        }
    }
}

TEST(NativeScenery, ARestoreTouchesOnlyWhatMovesOrWasEdited) {
    World world = make_world();
    add_blocks(world, 1000);
    const std::vector<BodyId> blocks = world.bodies();
    const BodyId ball = world.create(ball_at({0, 200}));
    run_steps(world, 3);
    const Snapshot saved = world.snapshot();
    const std::uint64_t hash = world.state_hash();
    world.restore(saved);
    EXPECT_THAT(world.moved(), testing::ElementsAre(ball));

    world.destroy(blocks[5]);
    world.set_friction(blocks[6], 0);
    world.teleport(blocks[7], {0, 0});
    add_floor(world);
    world.create_joint(JointDef::hinge(ball, blocks[8], {}));
    run_steps(world, 3);
    world.restore(saved);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_THAT(world.moved(),
                testing::ElementsAre(blocks[5], blocks[6], blocks[7], blocks[8], ball));
    EXPECT_EQ(to_bytes(world.snapshot()), to_bytes(saved));

    World other = make_world();
    other.restore(saved);
    other.restore(saved);
    EXPECT_EQ(other.state_hash(), hash);
    EXPECT_THAT(other.moved(), testing::ElementsAre(ball));
}

}  // namespace
}  // namespace thud::test
