#include <set>

#include "compatibility/stored_game.hpp"
#include "model/body_fields.hpp"
#include "support/invariants.hpp"
#include "support/support.hpp"
#include "world/snapshot_codec.hpp"
#include "world/snapshot_data.hpp"

namespace thud::test {
namespace {

/// The snapshot as a release would read it whose cache is of another version.
Snapshot with_foreign_cache(const Snapshot& snapshot) {
    detail::Writer bare;
    write_snapshot(bare, Snapshot{std::make_shared<detail::SnapshotData>(
                             detail::SnapshotData{whole(snapshot.data()).model})});
    detail::Writer whole;
    write_snapshot(whole, snapshot);
    std::vector<std::byte> bytes = whole.copy();
    // The cache comes last, and begins with its version.
    bytes.at(bare.written().size()) = static_cast<std::byte>(detail::cache_version + 1);
    detail::Reader in{bytes};
    return read_snapshot(in);
}

THUD_ON_EVERY_BACKEND(WithoutItsCache);

TEST_P(WithoutItsCache, ASnapshotGivesTheSameWorld) {
    World world = new_world();
    StoredGame{world}.play();
    const Snapshot bare = with_foreign_cache(world.snapshot());
    ASSERT_FALSE(bare.data().cache);
    World cold = new_world();
    cold.restore(bare);
    world.restore(world.snapshot());
    EXPECT_EQ(cold.state_hash(), world.state_hash());
    check_invariants(cold);

    EXPECT_EQ(run_steps(cold, 3).size(), run_steps(world, 3).size());
    for (const BodyId body : world.bodies()) {
        EXPECT_THAT(cold.position(body), is_near(world.position(body), tolerance().rest));
    }
}

TEST_P(WithoutItsCache, ABulletStillStopsAtAWallOfStreamedTiles) {
    World world = weightless_world();
    world.create({.motion = Motion::fixed,
                  .shape = TileGrid::from_rows(std::vector<std::string>(200, "#"), {4, 4}),
                  .position = {100, -400}});
    const BodyId bullet = world.create({.shape = Shape::circle(2), .velocity = {20'000, 0}});
    world.restore(with_foreign_cache(world.snapshot()));
    run_steps(world, 3);
    EXPECT_NEAR(world.position(bullet).x, 98, tolerance().rest);
}

void change(float& value) {
    value += 0.25F;
}
void change(bool& value) {
    value = !value;
}
void change(Vec2& value) {
    value.y += 1;
}
void change(Angle& value) {
    value = degrees(5);
}
void change(Motion& value) {
    value = Motion::kinematic;
}
void change(Shape& value) {
    value = Shape::circle(crate_size / 2);
}
void change(std::optional<float>& value) {
    value = 5000.0F;
}

void change(OptionalVec2& value) {
    value = Vec2{1, 0};
}

void change(std::optional<ForceField>& value) {
    value = ForceField{.drag = 1};
}

void change(std::vector<BodyPart>& value) {
    value.push_back({.shape = Shape::circle(1), .sensor = true});
}

void change(std::integral auto& value) {
    value ^= 2;
}

std::uint64_t hash_of(const BodyDef& def, JointDef joint = {}) {
    World world = make_world();
    joint.body = world.create(def);
    world.create_joint(joint);
    return world.state_hash();
}

TEST(StateHash, CoversEveryFieldOfABodyButItsUserData) {
    BodyDef plain = crate_at({});
    plain.sensor = true;
    detail::for_each_body_field([&]<class Field>(const Field& field) {
        BodyDef def = plain;
        if constexpr (std::is_same_v<typename Field::Value, UserData>) {
            field.in_def(def) = UserData::from_id(1);
            EXPECT_EQ(hash_of(def), hash_of(plain));
        } else {
            change(field.in_def(def));
            EXPECT_NE(hash_of(def), hash_of(plain)) << field.name;
        }
    });
}

TEST(StateHash, CoversEveryFieldOfAJoint) {
    const JointKind wheel = JointKind::wheel;
    const std::vector<JointDef> joints{{},
                                       {.anchor = {1, 0}},
                                       {.base_anchor = {1, 0}},
                                       {.angle = degrees(1)},
                                       {.angle_limits = {degrees(0), degrees(0)}},
                                       {.angle_limits = {degrees(-1), degrees(1)}},
                                       {.motor = Motor::turning({}, 1)},
                                       {.break_force = 1},
                                       {.break_torque = 1},
                                       {.collide = true},
                                       {.sprung = true},
                                       {.kind = JointKind::gear},
                                       {.kind = JointKind::gear, .ratio = 2},
                                       {.kind = wheel},
                                       {.kind = wheel, .axis = {1, 0}},
                                       {.kind = wheel, .frequency = 3},
                                       {.kind = wheel, .damping_ratio = 1},
                                       {.kind = wheel, .travel_limits = {0, 1}}};
    std::set<std::uint64_t> hashes;
    for (const JointDef& joint : joints) hashes.insert(hash_of(crate_at({}), joint));
    EXPECT_EQ(hashes.size(), joints.size());
}

TEST(StateHash, CoversTilesAndIgnoredPairsButNotHowTheyCameToBe) {
    World world = make_world();
    const BodyId grid = world.create(
        {.motion = Motion::fixed, .shape = TileGrid::from_rows({"###", "#.#", "###"}, {8, 8})});
    const BodyId other = add_floor(world);
    const std::uint64_t plain = world.state_hash();
    world.set_tile(grid, {1, 1}, Tile::solid());
    EXPECT_NE(world.state_hash(), plain);
    world.set_tile(grid, {1, 1}, Tile::empty());
    EXPECT_EQ(world.state_hash(), plain);
    world.set_ignored(grid, other);
    EXPECT_NE(world.state_hash(), plain);
}

}  // namespace
}  // namespace thud::test
