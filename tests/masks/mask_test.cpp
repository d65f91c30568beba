#include <thread>

#include "masks/images.hpp"

namespace thud::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Mask, ReadsAlphaAgainstTheThreshold) {
    const std::vector<std::uint8_t> pixels{9, 9, 9, 0, 9, 9, 9, 127, 0, 0, 0, 128, 0, 0, 0, 255};
    const auto row = [&](MaskOptions options) {
        return picture_of(PixelMask::from_rgba(pixels.data(), 4, 1, options))[0];
    };
    EXPECT_EQ(row({}), "..##");
    EXPECT_EQ(row({.threshold = 0}), "####");
    EXPECT_EQ(row({.threshold = 1}), ".###");
    EXPECT_EQ(row({.threshold = 255}), "...#");
}

TEST(Mask, SkipsRowPaddingAndAtlasNeighbours) {
    const std::vector<std::uint8_t> padded = rgba_of({"######", "##.###", "#..###", "######"});
    const PixelMask frame =
        PixelMask::from_rgba(padded, 4, 4, {.stride = 24, .region = PixelRect{1, 1, 3, 2}});
    EXPECT_THAT(picture_of(frame), ElementsAre("#.#", "..#"));
    EXPECT_EQ(frame.solid_count(), 3);
    EXPECT_FALSE(frame.solid(-1, 0) || frame.solid(3, 0) || frame.solid(2, 2));
}

TEST(Mask, RefusesBadInput) {
    const std::vector<std::uint8_t> pixels(64);
    const auto read = [&](MaskOptions options) {
        return PixelMask::from_rgba(pixels, 4, 4, options);
    };
    EXPECT_ERROR(PixelMask::from_rgba(nullptr, 4, 4), "null");
    EXPECT_ERROR(PixelMask::from_rgba(pixels, 0, 4), "size", "0 by 4");
    EXPECT_ERROR(PixelMask::from_rgba(pixels, 4, 5), "80 bytes", "64");
    EXPECT_ERROR(PixelMask::from_rgba(pixels.data(), 16385, 1), "16384", "16385 by 1");
    EXPECT_ERROR(PixelMask::from_rgba(pixels.data(), 16384, 16384), "67108864");
    EXPECT_ERROR(read({.threshold = 256}), "threshold", "256");
    EXPECT_ERROR(read({.stride = 4}), "stride", "16");
    EXPECT_ERROR(read({.stride = static_cast<std::size_t>(-16)}), "stride", "-16");
    EXPECT_ERROR(read({.region = PixelRect{2, 0, 3, 4}}), "region", "3 by 4 at (2, 0)");
    EXPECT_ERROR(read({.region = PixelRect{0, -1, 1, 1}}), "region");
    EXPECT_ERROR(read({.region = PixelRect{}}), "region");
    EXPECT_ERROR(read({}).outline(-1), "tolerance", "-1");
    EXPECT_ERROR(read({}).rings(std::nanf("")), "tolerance");
    EXPECT_ERROR(read({}).shape().scaled({0, 1}), "scale");
    EXPECT_ERROR(read({}).shape().scaled({1e-4F, 1}), "size");
    EXPECT_ERROR(read({}).shape().scaled({3e6F, 1}), "position");
}

TEST(Mask, HasTightBoundsAndIsAnchoredByItsWholeImage) {
    const PixelMask mask = mask_of({"....", ".##.", "....", "....", "....", "...."});
    for (const Shape& shape : {mask.shape(), mask.outline()}) {
        EXPECT_EQ(shape.bounds(), (Bounds{{-1, -2}, {1, -1}}));
        EXPECT_EQ(shape.frame(), (Bounds{{-2, -3}, {2, 3}}));
        EXPECT_EQ(shape.anchored({0, 0}).bounds(), (Bounds{{1, 1}, {3, 2}}));
        EXPECT_EQ(shape.scaled({2, -1}).anchored({0, 0}).bounds(), (Bounds{{2, 4}, {6, 5}}));
    }
}

TEST(Mask, HasItsFirstRowAtTheTopWhenYPointsUp) {
    const PixelMask mask = mask_of({"#.", "..", "..", ".."}, {.y_axis = YAxis::up});
    EXPECT_TRUE(mask.solid(0, 0));
    EXPECT_EQ(mask.shape().bounds(), (Bounds{{-1, 1}, {0, 2}}));
    EXPECT_EQ(mask.outline().bounds(), (Bounds{{-1, 1}, {0, 2}}));
}

TEST(Mask, MergesPixelsIntoRectangles) {
    const PixelMask mask = mask_of({"##..##", "##..##", "######", "######"});
    std::vector<Bounds> rectangles;
    for (const Convex& piece : mask.shape().pieces()) rectangles.push_back(bounds_of(piece.view()));
    EXPECT_THAT(rectangles, ElementsAre(Bounds{{-3, -2}, {-1, 0}}, Bounds{{1, -2}, {3, 0}},
                                        Bounds{{-3, 0}, {3, 2}}));
}

THUD_ON_EVERY_BACKEND(MaskBody);

// The mistakes of https://github.com/HaxeFlixel/flixel/issues/3465.
TEST_P(MaskBody, FollowsOriginScaleRotationAndMirroring) {
    Picture sprite(16, std::string(16, '.'));
    sprite[2][12] = '#';
    Picture atlas(48, std::string(48, '#'));
    for (int y = 0; y < 16; ++y) atlas[16 + y].replace(16, 16, sprite[y]);

    for (const Shape texel : {mask_of(sprite), mask_of(atlas, {.region = {{16, 16, 16, 16}}})}) {
        for (const auto& [scale_x, top] : {std::pair{2.0F, 108.0F}, {-2.0F, 90.0F}}) {
            World world = new_world();
            const BodyId body = world.create({.motion = Motion::kinematic,
                                              .shape = texel.scaled({scale_x, 2}),
                                              .position = {100, 100},
                                              .angle = degrees(90)});
            EXPECT_EQ(world.bounds(body), (Bounds{{110, top}, {112, top + 2}}));
            EXPECT_THAT(world.bodies_at({111, top + 1}), ElementsAre(body));
            EXPECT_THAT(world.bodies_at({109, top + 1}), IsEmpty());
            EXPECT_THAT(world.bodies_in({{0, 0}, {110, 200}}), IsEmpty());
            const std::optional<Hit> hit = world.cast_ray({0, top + 1}, {200, top + 1});
            ASSERT_TRUE(hit);
            EXPECT_THAT(hit->point, is_near({110, top + 1}, tolerance().query));
            EXPECT_THAT(hit->normal, is_near({-1, 0}, 1e-5F));

            const BodyId dot = world.create({.motion = Motion::kinematic,
                                             .shape = mask_of({"#"}),
                                             .position = {110.5F, top + 0.5F}});
            EXPECT_TRUE(world.overlaps(body, dot) && world.overlaps(dot, body));
            world.detect();
            ASSERT_EQ(count_begins(world.events()), 1);
            EXPECT_THAT(world.events()[0].point, is_near({110.5F, top + 0.5F}, 0.51F));
            world.teleport(dot, {109.5F, top + 0.5F});
            EXPECT_FALSE(world.overlaps(body, dot) || world.overlaps(dot, body));
        }
    }
}

TEST_P(MaskBody, StopsARayAlongTheLineBetweenTwoRows) {
    World world = new_world();
    world.create({.motion = Motion::fixed, .shape = mask_of({"####", "..##"})});
    const std::optional<Hit> hit = world.cast_ray({-10, 0}, {10, 0});
    ASSERT_TRUE(hit);
    EXPECT_THAT(hit->point, is_near({0, 0}, tolerance().query));
    EXPECT_THAT(hit->normal, is_near({-1, 0}, 1e-5F));
    EXPECT_FALSE(world.cast_ray({-10, -1}, {10, -1}));
}

TEST_P(MaskBody, ReportsAPointOnTheLineBetweenTwoRows) {
    World world = new_world();
    world.create({.motion = Motion::fixed, .shape = mask_of({"####", "..##"}), .sensor = true});
    world.create({.motion = Motion::kinematic, .shape = Shape::point(), .position = {1, 0}});
    world.detect();
    EXPECT_EQ(count_begins(world.events()), 1);
}

TEST_P(MaskBody, AnEmptyOneMeetsNothing) {
    const PixelMask empty = mask_of({"..", ".."});
    EXPECT_THAT(empty.rings(), IsEmpty());
    for (const Shape& shape : {empty.shape(), empty.outline()}) {
        EXPECT_FALSE(shape.is_empty());
        EXPECT_EQ(shape.area(), 0);
        EXPECT_EQ(shape.bounds({{3, 4}}), (Bounds{{3, 4}, {3, 4}}));
        World world = new_world();
        add_floor(world);
        const BodyId body = world.create({.shape = shape, .position = {0, floor_top - 5}});
        EXPECT_THAT(run_seconds(world, 1), IsEmpty());
        EXPECT_GT(world.position(body).y, floor_top + 100);
    }
}

// A cup, 60 px square, with walls 10 px thick and an empty margin of 2 px.
PixelMask cup() {
    Picture picture(64, std::string(64, '.'));
    for (int y = 2; y < 62; ++y) {
        for (int x = 2; x < 62; ++x) picture[y][x] = y >= 52 || x < 12 || x >= 52 ? '#' : '.';
    }
    return mask_of(picture);
}

TEST_P(MaskBody, ASolidOneRestsOnTheFloorAndHoldsABall) {
    World world = new_world();
    add_floor(world);
    const BodyId holder = world.create({.shape = cup(), .position = {0, floor_top - 60}});
    const BodyId ball = world.create(ball_at({0, floor_top - 130}));
    run_seconds(world, 3);
    EXPECT_EQ(world.mass(holder), 1600);
    EXPECT_NEAR(world.position(holder).y, floor_top - 30, tolerance().rest);
    EXPECT_NEAR(world.position(ball).y, floor_top - 18, 2 * tolerance().rest);
    EXPECT_TRUE(world.asleep(holder));
    EXPECT_EQ(world.contacts().size(), 2);
}

TEST_P(MaskBody, RaggedOnesOfAnyScaleComeToLieOnTheFloor) {
    Dice dice(5);
    for (const Vec2 scale : {Vec2{1, 1}, {-1.5F, 0.7F}, {0.5F, -0.5F}}) {
        World world = new_world();
        add_floor(world);
        const BodyId body =
            world.create({.shape = mask_of(dice.blobs(40, 30)).shape().scaled(scale),
                          .position = {0, floor_top - 50},
                          .angle = degrees(20),
                          .angular_damping = 2});
        run_seconds(world, 4);
        EXPECT_NEAR(world.bounds(body).max.y, floor_top, max_norm(scale) + tolerance().rest);
    }
}

TEST_P(MaskBody, ATinyOneDoesNotUpsetTheEngine) {
    World world = new_world();
    add_floor(world);
    const Shape speck = mask_of(Dice{1}.blobs(20, 20)).shape().scaled({0.001F, 0.001F});
    const BodyId solid = world.create({.shape = speck, .position = {0, floor_top - 1}});
    const BodyId sensor = world.create(
        {.motion = Motion::fixed, .shape = speck, .position = {0, floor_top + 9}, .sensor = true});
    run_seconds(world, 1);
    EXPECT_NEAR(world.position(solid).y, floor_top, tolerance().rest);
    EXPECT_EQ(world.contacts(sensor).size(), 1);
}

TEST_P(MaskBody, WorldsOnSeparateThreadsShareOne) {
    const Shape shared = cup();
    std::vector<World> worlds;
    std::vector<std::thread> threads;
    for (int i = 0; i < 3; ++i) worlds.push_back(new_world());
    for (World& world : worlds) {
        threads.emplace_back([&] {
            world.create({.shape = shared, .position = {0, floor_top - 31}});
            add_floor(world);
            run_steps(world, 30);
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const World& world : worlds) {
        EXPECT_NEAR(world.position(world.bodies()[0]).y, floor_top - 30, tolerance().rest);
    }
}

}  // namespace
}  // namespace thud::test
