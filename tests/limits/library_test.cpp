// Calls that ask for too much, each in a process with little memory and time.

#include <thud/limits.hpp>

#include "files/scratch.hpp"
#include "limits/caps.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

void expect_output(const std::function<void()>& work, const std::string& words,
                   rlim_t mebibytes = 512) {
    EXPECT_EXIT(run_capped(work, mebibytes), testing::ExitedWithCode(0), testing::HasSubstr(words));
}

/// Of two to the power of `doublings` pieces, in a few kilobytes.
Shape doubled(int doublings) {
    Shape shape = Shape::circle(1);
    for (int i = 0; i < doublings; ++i) shape = Shape::compound({shape, shape});
    return shape;
}

Shape nested(std::size_t depth) {
    Shape shape = Shape::circle(1);
    for (std::size_t i = 0; i < depth; ++i) shape = Shape::compound({shape, Shape::circle(1)});
    return shape;
}

TEST(LibraryLimits, PointsAreCountedFirst) {
    const std::vector<Vec2> points(limits::shape_points + 1);
    EXPECT_ERROR(Shape::polygon(points), "1000000 points in a polygon");
    EXPECT_ERROR(Shape::polygon_with_holes({points}), "1000000 points in a polygon");
    EXPECT_ERROR(Shape::chain(points), "1000000 points in a chain");
}

TEST(LibraryLimits, ACombOfManyTeethIsCutUpWithinTheCapOnTime) {
    const auto cut_up = [] {
        std::vector<Vec2> points{{0, -10}};
        for (int tooth = 0; tooth < 50'000; ++tooth) {
            const auto x = static_cast<float>(2 * tooth);
            points.insert(points.end(), {{x, 0}, {x + 21, 20}});
        }
        points.insert(points.end(), {{100'000, 0}, {100'000, -10}});
        std::cerr << "area " << std::lround(Shape::polygon(points).area() / 1000);
    };
    expect_output(cut_up, "area 2000");
}

TEST(LibraryLimits, APartCountsEachTimeThatItIsUsed) {
    expect_output([] { doubled(60); }, "pieces in a compound");
    const auto grids_in_tiles = [] {
        TileGrid grid = TileGrid::from_rows({"#"}, {1, 1});
        for (int level = 0; level < 8; ++level) {
            const Tile tile = Tile::shaped(grid);
            grid = TileGrid(100, 1, {1, 1});
            for (int column = 0; column < 100; ++column) grid.set({column, 0}, tile);
        }
    };
    expect_output(grids_in_tiles, "pieces in one tile");
}

TEST(LibraryLimits, TheDeepestShapeCanBeSimulatedAndSaved) {
    const Shape deepest = nested(limits::shape_nesting);
    EXPECT_ERROR(Shape::compound({deepest, deepest}), "400 shapes nested");
    EXPECT_ERROR(Tile::shaped(deepest), "400 shapes nested");
    World world = make_world();
    const BodyId body = world.create({.shape = deepest.scaled({2, 2})});
    world.step();
    world.restore(snapshot_from_bytes(to_bytes(world.snapshot())));
    EXPECT_EQ(world.shape(body).pieces().size(), limits::shape_nesting + 1);
}

TEST(LibraryLimits, AWorldsPiecesAreCountedAsBodiesComeAndGo) {
    const BodyDef large{.motion = Motion::fixed, .shape = doubled(19)};
    World world = make_world();
    const BodyId small = world.create({.motion = Motion::fixed, .shape = Shape::circle(1)});
    for (std::size_t i = 0; i < limits::world_pieces >> 19U; ++i) world.create(large);
    const std::uint64_t hash = world.state_hash();
    EXPECT_ERROR(world.create(large), "pieces in a world");
    EXPECT_ERROR(world.set_shape(small, large.shape), "pieces in a world");
    EXPECT_EQ(world.state_hash(), hash);

    world.destroy(world.bodies().back());
    world.set_shape(small, large.shape);
    EXPECT_ERROR(world.create(large), "pieces in a world");
    world.set_shape(small, Shape::circle(1));
    EXPECT_TRUE(world.contains(world.create(large)));
}

TEST(LibraryLimits, AWorldHoldsTwoMillionBodies) {
    const auto fill = [] {
        World world = make_world();
        const BodyDef def{.motion = Motion::fixed, .enabled = false};
        while (world.body_count() < limits::bodies) world.create(def);
        world.destroy({0, 1});
        world.create(def);
        std::cerr << "full; ";
        world.create(def);
    };
    expect_output(fill, "full; more than the limit of 2000000 bodies", 2048);
}

TEST(LibraryLimits, AWorldHoldsTwoMillionJoints) {
    const auto fill = [] {
        World world = make_world();
        const BodyId body = world.create({.shape = Shape::circle(1), .enabled = false});
        const JointDef def = JointDef::weld(body, {});
        for (std::size_t i = 0; i < limits::joints; ++i) world.create_joint(def);
        std::cerr << "full; ";
        world.create_joint(def);
    };
    expect_output(fill, "full; more than the limit of 2000000 joints", 3072);
}

TEST(LibraryLimits, AHugeSnapshotOrRecordingIsNotRead) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("huge", "THUDSNAP");
    std::filesystem::resize_file(file, limits::snapshot_bytes + 1);
    expect_output([&] { static_cast<void>(load_snapshot(file)); }, "limit of 2147483648 bytes");
    expect_output([&] { static_cast<void>(load_recording(file)); }, "limit of 2147483648 bytes");
}

}  // namespace
}  // namespace thud::test
