// What is special to Box2D 3: its types clash with those of 2.4, and its worlds share one table.

#include <algorithm>
#include <array>
#include <future>
#include <vector>

#include "support/support.hpp"

#ifdef THUD_HAS_BOX2D3
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void b2SetLengthUnitsPerMeter(float units);
#endif

namespace thud::test {
namespace {

bool built_in(const std::string& name) {
    return std::ranges::count(backend_names(), name) > 0;
}

class Box2d3 : public testing::Test {
protected:
    void SetUp() override {
        if (!built_in("box2d3")) GTEST_SKIP() << "Box2D 3.1.1 is not built in";
    }
};

/// A pendulum knocks a tower over, which takes contacts, a joint and both trees.
World wrecking_yard(const std::string& backend) {
    World world = make_world({.backend = backend});
    add_floor(world);
    add_tower(world, 5);
    const BodyId ball = world.create(ball_at({-230, 100}, 24));
    world.create_joint(JointDef::rod(ball, {-230, 100}, {}, {0, 100}));
    return world;
}

std::vector<Pose> poses_of(const World& world) {
    std::vector<Pose> poses;
    for (const BodyId body : world.bodies()) poses.push_back(world.pose(body));
    return poses;
}

std::vector<Pose> run_alone(const std::string& backend, int steps) {
    World world = wrecking_yard(backend);
    run_steps(world, steps);
    return poses_of(world);
}

#ifdef THUD_HAS_BOX2D3
TEST_F(Box2d3, HonoursTheUnitOfLengthThatAGameHasSet) {
    const auto swing = [] {
        World world = make_world({.backend = "box2d3"});
        add_floor(world);
        add_tower(world, 3);
        const BodyId ball = world.create(ball_at({-230, 100}, 4));
        const JointId rod = world.create_joint(JointDef::rod(ball, {-230, 100}, {}, {-200, 100}));
        run_steps(world, 90);
        EXPECT_NEAR(world.joint_state(rod).length, 30, 0.1);
        return poses_of(world);
    };
    const std::vector<Pose> usual = swing();
    b2SetLengthUnitsPerMeter(128);
    const std::vector<Pose> scaled = swing();
    b2SetLengthUnitsPerMeter(1);
    for (std::size_t i = 0; i < usual.size(); ++i) {
        EXPECT_LT(length(scaled[i].position - usual[i].position), 0.05);
    }
}
#endif

TEST_F(Box2d3, RunsSideBySideWithVersion2) {
    if (!built_in("box2d2")) GTEST_SKIP() << "Box2D 2.4 is not built in";
    const BackendRegistry registry;
    EXPECT_THAT(registry.find("box2d2").version, testing::StartsWith("2.4."));
    EXPECT_THAT(registry.find("box2d3").version, testing::StartsWith("3.1."));

    World older = wrecking_yard("box2d2");
    World newer = wrecking_yard("box2d3");
    const BodyId top = older.bodies()[5];
    for (int step = 0; step < 180; ++step) {
        older.step();
        newer.step();
        if (step == 30) {
            EXPECT_THAT(newer.position(top), is_near(older.position(top), 3));
        }
    }
    EXPECT_GT(older.position(top).y, resting_y - 3 * crate_size);
    EXPECT_GT(newer.position(top).y, resting_y - 3 * crate_size);
    EXPECT_TRUE(poses_of(older) == run_alone("box2d2", 180));
    EXPECT_TRUE(poses_of(newer) == run_alone("box2d3", 180));
    EXPECT_FALSE(poses_of(older) == poses_of(newer));
}

TEST_F(Box2d3, AWorldTooManyIsRefusedUntilAnotherGoes) {
    std::vector<World> worlds;
    World extra = make_world({.backend = "box2d3"});
    for (int count = 0; count < 128; ++count) {
        worlds.push_back(make_world({.backend = "box2d3"}));
        worlds.back().create(crate_at({}));
    }
    EXPECT_ERROR(extra.create(crate_at({})), "Box2D 3", "128");
    EXPECT_EQ(extra.body_count(), 0U);

    worlds.pop_back();
    const BodyId crate = extra.create(crate_at({}));
    run_steps(extra, 10);
    EXPECT_GT(extra.position(crate).y, 10);
}

TEST_F(Box2d3, WorldsComeAndGoOnSeveralThreads) {
    const std::vector<Pose> expected = run_alone("box2d3", 2);
    const auto churn = [&] {
        int repeats = 0;
        while (repeats < 100 && run_alone("box2d3", 2) == expected) ++repeats;
        return repeats;
    };
    std::array runs{std::async(std::launch::async, churn), std::async(std::launch::async, churn)};
    for (std::future<int>& run : runs) EXPECT_EQ(run.get(), 100);
}

TEST_F(Box2d3, FreeFlightIsTheSameAtAnyNumberOfSubsteps) {
    const auto throw_ball = [](const Config& config) {
        World world = make_world(config);
        const BodyId ball = world.create({.shape = Shape::circle(8), .velocity = {900, -400}});
        run_seconds(world, 1);
        return world.position(ball);
    };
    for (const double substeps : {1, 3, 4, 13, 64}) {
        EXPECT_THAT(
            throw_ball({.backend = "box2d3", .tuning = {{"box2d3", {{"substeps", substeps}}}}}),
            is_near(throw_ball({}), Tolerances{}.flight))
            << substeps;
    }
}

}  // namespace
}  // namespace thud::test
