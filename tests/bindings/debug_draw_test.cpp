#include <limits>
#include <map>

#include <thud/debug_draw.hpp>
#include <thud/tile_grid.hpp>

#include "support/support.hpp"

namespace thud::test {
namespace {

/// Keeps the box around each part's lines.
struct Sketch : DebugCanvas {
    void line(Vec2 from, Vec2 to, DebugPart part) override {
        Bounds& extent = extents.try_emplace(part, Bounds::empty()).first->second;
        extent = merged(merged(extent, from), to);
        ++lines;
    }

    void expect(DebugPart part, Vec2 low, Vec2 high) const {
        ASSERT_TRUE(extents.contains(part)) << static_cast<int>(part);
        EXPECT_THAT(extents.at(part).min, is_near(low, 0.5F));
        EXPECT_THAT(extents.at(part).max, is_near(high, 0.5F));
    }

    std::map<DebugPart, Bounds> extents;
    int lines = 0;
};

Sketch sketch_of(const World& world, const Bounds& view = {{-1e9F, -1e9F}, {1e9F, 1e9F}},
                 const DebugOptions& options = {}) {
    Sketch sketch;
    debug_draw(world, sketch, view, options);
    return sketch;
}

THUD_ON_EVERY_BACKEND(DebugDrawing);

TEST_P(DebugDrawing, ShowsEachKindOfBodyWhereItIs) {
    World world = weightless_world();
    world.create(ball_at({100, 100}, 20));
    world.create({.motion = Motion::kinematic,
                  .shape = Shape::capsule({-20, 0}, {20, 0}, 5),
                  .position = {200, 100},
                  .angle = degrees(90)});
    world.create({.motion = Motion::fixed, .shape = Shape::segment({0, 300}, {50, 310})});
    world.create({.shape = Shape::point(), .position = {400, 0}, .sensor = true});
    world.create({.shape = Shape::circle(500), .enabled = false});

    const Sketch sketch = sketch_of(world);
    sketch.expect(DebugPart::awake, {80, 80}, {120, 120});
    sketch.expect(DebugPart::kinematic, {195, 75}, {205, 125});
    sketch.expect(DebugPart::fixed, {0, 300}, {50, 310});
    sketch.expect(DebugPart::sensor, {397, -3}, {403, 3});
    EXPECT_EQ(sketch.extents.size(), 4U);
}

TEST_P(DebugDrawing, ShowsSleepAndContacts) {
    World world = new_world();
    add_floor(world);
    world.create(ball_at({0, 380}));
    run_seconds(world, 3);
    const Sketch sketch = sketch_of(world);
    sketch.expect(DebugPart::asleep, {-8, 384}, {8, 400});
    sketch.expect(DebugPart::contact, {-3, 388}, {3, 403});
    EXPECT_FALSE(sketch.extents.contains(DebugPart::awake));
    EXPECT_EQ(sketch_of(world, {{-50, 0}, {50, 500}}, {.shapes = false, .contacts = false}).lines,
              0);
}

TEST_P(DebugDrawing, ShowsAJointThatCrossesTheView) {
    World world = new_world();
    const BodyId bob = world.create(ball_at({300, 200}));
    world.create_joint(JointDef::rod(bob, {300, 200}, {}, {100, 50}));
    sketch_of(world, {{190, 100}, {210, 150}}).expect(DebugPart::joint, {97, 47}, {303, 203});
    EXPECT_EQ(sketch_of(world, {{400, 0}, {500, 300}}).lines, 0);
}

TEST_P(DebugDrawing, DrawsOnlyTheTilesInView) {
    TileGrid grid{1000, 1000, {10, 10}};
    for (int i = 0; i < 1000; i += 2) grid.set({i, i}, Tile::solid());
    World world = new_world();
    const BodyId map = world.create({.motion = Motion::fixed, .shape = grid});
    const Vec2 middle = grid.center_of({500, 500}, world.pose(map));
    const Sketch sketch = sketch_of(world, Bounds::around(middle, {22, 22}));
    sketch.expect(DebugPart::fixed, middle - Vec2{25, 25}, middle + Vec2{25, 25});
    EXPECT_EQ(sketch.lines, 3 * 4);
}

TEST_P(DebugDrawing, DrawsOnlyThePiecesInView) {
    World world = new_world();
    std::vector<Vec2> hills;
    for (int i = 0; i < 2000; ++i) {
        hills.push_back({static_cast<float>(10 * i), static_cast<float>(i % 2 * 10)});
    }
    world.create({.motion = Motion::fixed, .shape = Shape::chain(hills), .position = {0, 100}});
    const Sketch sketch = sketch_of(world, {{5005, 0}, {5095, 200}});
    sketch.expect(DebugPart::fixed, {5000, 100}, {5100, 110});
    EXPECT_EQ(sketch.lines, 10);
    EXPECT_ERROR(sketch_of(world, {{}, {std::numeric_limits<float>::quiet_NaN(), 1}}), "view");
}

}  // namespace
}  // namespace thud::test
