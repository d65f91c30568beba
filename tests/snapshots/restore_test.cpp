#include <set>

#include "support/support.hpp"

namespace thud::test {
namespace {

struct Crate {
    Vec2 position{};
    Angle angle{};
    Vec2 size{32, 32};
};

struct CrateTraits {
    static Vec2 position(const Crate& crate) { return crate.position; }
    static void set_position(Crate& crate, Vec2 to) { crate.position = to; }
    static Angle angle(const Crate& crate) { return crate.angle; }
    static void set_angle(Crate& crate, Angle to) { crate.angle = to; }
    static Vec2 size(const Crate& crate) { return crate.size; }
    static Vec2 anchor(const Crate& /*crate*/) { return {0.5F, 0.5F}; }
};

using Crates = SpriteSync<Crate, CrateTraits>;

THUD_ON_EVERY_BACKEND(Restoring);

TEST_P(Restoring, HandlesAreAsTheyWere) {
    World world = new_world();
    const BodyId gone = world.create(ball_at({0, 0}));
    const BodyId kept = world.create(ball_at({50, 0}));
    world.destroy(gone);
    const JointId rope = world.create_joint(JointDef::rope(kept, {50, 0}, {}, {50, -40}));
    const Snapshot snapshot = world.snapshot();
    const BodyId later = world.create(ball_at({100, 0}));
    world.destroy(kept);

    world.restore(snapshot);
    EXPECT_THAT(world.bodies(), testing::ElementsAre(kept));
    EXPECT_TRUE(world.contains_joint(rope));
    EXPECT_FALSE(world.contains(gone) || world.contains(later));
    EXPECT_EQ(world.create(ball_at({100, 0})), later);
}

TEST_P(Restoring, TheClockAndSettingsComeBackButTheBackendStays) {
    World source = make_world({.gravity = Vec2{3, 4}, .steps_per_second = 100, .sleep = false});
    source.set_time_scale(0.5);
    source.advance(0.05);
    source.set_paused(true);

    World world = new_world();
    world.restore(snapshot_from_bytes(to_bytes(source.snapshot())));
    EXPECT_EQ(world.backend_name(), GetParam());
    EXPECT_EQ(world.step_count(), 2U);
    EXPECT_EQ(world.gravity(), (Vec2{3, 4}));
    EXPECT_FALSE(world.config().sleep);
    EXPECT_TRUE(world.paused());
    world.set_paused(false);
    EXPECT_EQ(world.advance(0.01), 1);
}

TEST_P(Restoring, PointersLastInMemoryAndIdsInFilesToo) {
    World world = new_world();
    Crate crate;
    const BodyId by_pointer = world.create({.user = &crate});
    const BodyId by_id = world.create({.user = UserData::from_id(1ULL << 40U)});
    const Snapshot snapshot = world.snapshot();
    world.restore(snapshot_from_bytes(to_bytes(snapshot)));
    EXPECT_TRUE(world.user(by_pointer).is_empty());
    EXPECT_EQ(world.user(by_id).id(), 1ULL << 40U);
    world.restore(snapshot);
    EXPECT_EQ(world.user(by_pointer).as<Crate>(), &crate);
}

TEST_P(Restoring, TileEditsAfterASnapshotDoNotReachIt) {
    World world = new_world();
    const BodyId map =
        world.create({.motion = Motion::fixed, .shape = TileGrid::from_rows({"###"}, {16, 16})});
    world.set_tile(map, {0, 0}, Tile::empty());
    const Snapshot snapshot = world.snapshot();
    for (int round = 0; round < 2; ++round) {
        world.set_tile(map, {1, 0}, Tile::empty());
        world.restore(snapshot);
        EXPECT_TRUE(world.tiles(map).at({0, 0}).is_empty());
        EXPECT_TRUE(world.tiles(map).at({1, 0}).is_solid());
    }
}

TEST_P(Restoring, HandlersStayAndMaySnapshotButNotRestore) {
    World world = new_world();
    world.create(ball_at({0, 0}));
    std::vector<Snapshot> history;
    world.on_step([&] {
        history.push_back(world.snapshot());
        EXPECT_ERROR(world.restore(history.back()), "within its own step");
    });
    world.advance(0.05);
    world.restore(history.at(1));
    EXPECT_EQ(world.step_count(), 1U);
    world.step();
    EXPECT_EQ(history.size(), 4U);
}

TEST_P(Restoring, AWorldWhoseYPointsTheOtherWayRefuses) {
    World world = new_world({.y_axis = YAxis::up});
    const BodyId ball = world.create(ball_at({0, 0}));
    EXPECT_ERROR(world.restore(new_world().snapshot()), "y_axis");
    EXPECT_TRUE(world.contains(ball));
}

TEST_P(Restoring, SpritesFollowAtOnceAndDoNotPushBack) {
    World world = new_world();
    Crates sync{world};
    Crate falling{{0, 0}};
    Crate paddle{{200, 0}};
    Crate wall{{400, 0}};
    sync.add(falling, {.spin = degrees(90)});
    sync.add(paddle, {.motion = Motion::kinematic});
    sync.add(wall, {.motion = Motion::fixed});
    run_steps(world, 10);
    const Crate before = falling;
    const Snapshot snapshot = world.snapshot();
    const Vec2 velocity = world.velocity(sync.body(falling));
    paddle.position.x = 300;
    wall.position.x = 500;
    run_steps(world, 20);

    world.restore(snapshot);
    EXPECT_EQ(falling.position, before.position);
    EXPECT_EQ(falling.angle, before.angle);
    EXPECT_EQ(paddle.position, (Vec2{200, 0}));
    EXPECT_EQ(wall.position, (Vec2{400, 0}));
    world.step();
    EXPECT_EQ(world.velocity(sync.body(paddle)), Vec2{});
    EXPECT_NEAR(falling.position.y, before.position.y + velocity.y / 60, 0.3);
}

TEST_P(Restoring, ALinkToABodyThatIsGoneCannotHarmTheNextOwnerOfItsHandle) {
    World world = new_world();
    Crates sync{world};
    const Snapshot snapshot = world.snapshot();
    Crate bullet;
    SpriteLink link = sync.link(bullet);
    const BodyId handle = link.body();

    world.restore(snapshot);
    EXPECT_FALSE(sync.contains(bullet));
    SpriteLink again = sync.link(bullet);
    ASSERT_EQ(again.body(), handle);
    EXPECT_FALSE(link);
    link = std::move(again);
    EXPECT_TRUE(world.contains(handle));
    link.reset();
    EXPECT_FALSE(world.contains(handle));
}

TEST_P(Restoring, AQuickLoadClearsTheSyncAndAdoptsItsSpritesAgain) {
    World world = new_world();
    Crates sync{world};
    Crate crate{{10, 20}};
    const BodyId body = sync.add(crate);
    const Snapshot saved = snapshot_from_bytes(to_bytes(world.snapshot()));
    for (int step = 0; step < 30; ++step) world.step();
    ASSERT_GT(crate.position.y, 30);

    sync.clear();
    world.restore(saved);
    sync.adopt(crate, body);
    EXPECT_EQ(crate.position, (Vec2{10, 20}));
}

TEST_P(Restoring, ABodyThatComesBackHasNoSpriteUntilOneAdoptsIt) {
    World world = new_world();
    Crates sync{world};
    Crate old{{10, 20}};
    const BodyId body = sync.add(old);
    const Snapshot snapshot = snapshot_from_bytes(to_bytes(world.snapshot()));
    world.destroy(body);
    old.position = {-1, -1};

    world.restore(snapshot);
    EXPECT_EQ(sync.sprite(body), nullptr);
    EXPECT_EQ(old.position, (Vec2{-1, -1}));

    Crate fresh;
    const std::uint64_t hash = world.state_hash();
    sync.adopt(fresh, body);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_EQ(fresh.position, (Vec2{10, 20}));
    EXPECT_EQ(world.user(body).as<Crate>(), &fresh);
    EXPECT_ERROR(sync.adopt(old, body), "has a sprite");
    EXPECT_ERROR(sync.adopt(old, BodyId{9, 1}), "stale");
    world.step();
    EXPECT_GT(fresh.position.y, 20);
}

TEST_P(Restoring, ARelinkedSpriteTakesItsBodyAlongWhenTheLinkGoes) {
    World world = new_world();
    Crates sync{world};
    Crate crate{{10, 20}};
    SpriteLink link = sync.link(crate);
    const BodyId body = link.body();
    const Snapshot snapshot = world.snapshot();
    link.reset();
    world.restore(snapshot);

    link = sync.relink(crate, body);
    EXPECT_EQ(link.body(), body);
    EXPECT_EQ(sync.sprite(body), &crate);
    link.reset();
    EXPECT_FALSE(world.contains(body));
}

TEST(NativeRestoring, SpritesThatAreResizedAndPutBackReplayExactly) {
    World world = make_world();
    add_floor(world);
    Crates sync{world};
    std::array<Crate, 3> crates{Crate{{0, 380}}, Crate{{5, 340}}, Crate{{-4, 300}}};
    for (Crate& crate : crates) sync.add(crate);
    for (int frame = 0; frame < 15; ++frame) world.advance(0.021);
    const Snapshot snapshot = world.snapshot();
    const auto play = [&] {
        for (int frame = 0; frame < 30; ++frame) {
            if (frame == 10) crates[1].size = {40, 30};
            world.advance(0.021);
        }
        return world.state_hash();
    };
    const std::uint64_t original = play();
    crates[1].size = {32, 32};
    world.restore(snapshot);
    EXPECT_EQ(play(), original);
}

TEST(StateHash, ItTellsApartWorldsThatDifferInOneThing) {
    const auto hash_after = [](const std::function<void(World&, BodyId)>& edit) {
        World world = make_world();
        add_floor(world);
        edit(world, world.create(crate_at({0, resting_y + 1})));
        return world.state_hash();
    };
    const std::uint64_t plain = hash_after([](World&, BodyId) {});
    EXPECT_EQ(plain, hash_after([](World& w, BodyId b) { w.set_user(b, UserData::from_id(1)); }));
    const std::set<std::uint64_t> hashes{
        plain,
        hash_after([](World& w, BodyId b) {
            w.teleport(b, {1e-30F, resting_y + 1});
        }),
        hash_after([](World& w, BodyId b) { w.set_spin(b, radians(1e-20)); }),
        hash_after([](World& w, BodyId b) { w.set_friction(b, 0.5F); }),
        hash_after([](World& w, BodyId b) { w.set_shape(b, Shape::circle(3)); }),
        hash_after([](World& w, BodyId b) { w.create_joint(JointDef::weld(b, {})); }),
        hash_after([](World& w, BodyId) { w.detect(); })};
    EXPECT_EQ(hashes.size(), 7U);
}

}  // namespace
}  // namespace thud::test
