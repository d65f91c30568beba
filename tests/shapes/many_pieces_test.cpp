#include <thud/backends.hpp>

#include "figures.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

Shape ell() {
    return Shape::polygon({{0, 0}, {60, 0}, {60, -20}, {20, -20}, {20, -40}, {0, -40}});
}

// Legs and a top, 60 px wide and 30 high, standing on y = 0.
Shape table() {
    return Shape::compound(
        {Rect{{-30, -30}, {60, 10}}, Rect{{-30, -20}, {10, 20}}, Rect{{20, -20}, {10, 20}}});
}

TEST(Polygon, RefusesAnOutlineThatCrossesItself) {
    EXPECT_ERROR(Shape::polygon({{0, 0}, {10, 10}, {10, 0}, {0, 10}}), "cross itself", "(10, 10)");
    EXPECT_ERROR(Shape::polygon({{0, 0}, {4, 5}, {10, 10}, {10, 0}, {4, 5}, {0, 10}}), "cross");
    EXPECT_ERROR(Shape::polygon({{0, -9}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}}), "cross itself");
    EXPECT_ERROR(Shape::polygon_with_holes({{{0, 0}, {9, 0}, {0, 9}}, {{1, 1}, {9, 9}, {1, 2}}}),
                 "cross");
    EXPECT_ERROR(Shape::polygon_with_holes({{{0, 0}, {9, 0}}}), "no area");
    EXPECT_ERROR(ell().scaled({0, 1}), "scale");
    EXPECT_ERROR(Shape::chain({{1, 1}, {1, 1}}), "chain", "two different points");
}

TEST(Polygon, FillsRingsThatTouchAtCornersAndAlongEdges) {
    FigureMaker maker{1};
    for (int round = 0; round < 50; ++round) {
        std::vector<std::vector<Vec2>> rings{{{-1, -1}, {7, -1}, {7, 6}, {-1, 6}}};
        std::vector<Vec2> holes;
        for (int cell = 0; cell < 36; ++cell) {
            if (maker.between(0, 1) < 0.5F) continue;
            const int row = cell / 6;
            const Vec2 at{static_cast<float>(cell % 6), static_cast<float>(row)};
            rings.push_back({at, at + Vec2{1, 0}, at + Vec2{1, 1}, at + Vec2{0, 1}});
            holes.push_back(at + Vec2{0.5F, 0.5F});
        }
        const Shape shape = Shape::polygon_with_holes(rings);
        ASSERT_EQ(shape.area(), static_cast<float>(56 - holes.size()));
        for (const Vec2 hole : holes) ASSERT_FALSE(overlaps(shape, Circle{hole, 0.49F}));
    }
}

TEST(Polygon, CutsAJaggedOutlineIntoFewPiecesOfTheSameArea) {
    FigureMaker maker{2};
    std::vector<Vec2> outline;
    outline.reserve(5000);
    for (int i = 0; i < 5000; ++i) {
        outline.push_back(rotate(degrees(i * 0.072).rotation(), {maker.between(900, 1000), 0}));
    }
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        area += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
    }
    const Shape shape = Shape::polygon(outline);
    EXPECT_NEAR(shape.area(), area, 1e-5 * area);
    EXPECT_NEAR(shape.scaled({-2, 0.25F}).area(), area / 2, 1e-5 * area);
    EXPECT_LT(shape.pieces().size(), 3500U);
    EXPECT_EQ(ell().pieces().size(), 2U);
}

TEST(Compound, HasTightBoundsAtAnyAngle) {
    FigureMaker maker{3};
    for (std::size_t round = 0; round < 110; ++round) {
        const Figure figure = maker.make(round % FigureMaker::kinds.size());
        Bounds expected = Bounds::empty();
        for (const Convex& piece : figure.shape.pieces()) {
            expected = merged(expected, bounds_of(piece.view(), figure.pose));
        }
        EXPECT_THAT(figure.shape.bounds(figure.pose).min, is_near(expected.min, 1e-4F));
        EXPECT_THAT(figure.shape.bounds(figure.pose).max, is_near(expected.max, 1e-4F));
    }
    EXPECT_TRUE(Shape::compound({Shape{}, Shape{}}).is_empty());
}

TEST(Compound, ShowsTheNarrowPhaseOnlyThePiecesThatAreNear) {
    struct Counter final : Detector {
        explicit Counter(int& calls) : count(calls) {}
        std::unique_ptr<BroadPhase> make_broad_phase() override { return nullptr; }
        std::optional<Separation> collide(const Convex& /*a*/, const Convex& /*b*/,
                                          const Pose& /*b_in_a*/, float /*reach*/) override {
            ++count;
            return std::nullopt;
        }
        int& count;
    };
    std::vector<Vec2> zigzag;
    for (int i = 0; i <= 10000; ++i) {
        zigzag.push_back({10 * static_cast<float>(i), 10 * static_cast<float>(i % 2)});
    }
    int calls = 0;
    PairTests tests{Backend{.make_detector = [&](const SimulationSettings& /*settings*/) {
        return std::make_unique<Counter>(calls);
    }}};
    EXPECT_FALSE(tests.overlaps(Shape::chain(zigzag), Circle{{50000, 9}, 2}));
    EXPECT_EQ(calls, 2);
}

THUD_ON_EVERY_BACKEND(ManyPieces);

TEST_P(ManyPieces, WeighWhatTheWholeDoes) {
    World world = weightless_world();
    const Shape halves = Shape::compound({Rect{{0, 0}, {10, 20}}, Rect{{10, 0}, {30, 20}}});
    const BodyId split = world.create({.shape = halves});
    const BodyId whole = world.create({.shape = Rect{{0, 0}, {40, 20}}, .position = {0, 500}});
    EXPECT_FLOAT_EQ(world.mass(split), 800);
    world.apply_impulse(split, {0, 8000}, {0, 0});
    world.apply_impulse(whole, {0, 8000}, {0, 500});
    EXPECT_LT(world.spin(whole).degrees(), -10);
    EXPECT_NEAR(world.spin(split).degrees(), world.spin(whole).degrees(), 0.01);
}

TEST_P(ManyPieces, StackAndFallAsleep) {
    World world = new_world();
    add_floor(world);
    const Shape arch = Shape::polygon(
        {{-30, 0}, {-30, -30}, {30, -30}, {30, 0}, {20, 0}, {20, -20}, {-20, -20}, {-20, 0}});
    std::vector<BodyId> stack;
    for (const float height : {0.0F, 30.0F, 60.0F, 90.0F}) {
        stack.push_back(world.create({.shape = stack.size() % 2 == 0 ? arch : table(),
                                      .position = {0, floor_top - height * 1.05F - 1}}));
    }
    const BodyId sheltered = world.create(ball_at({0, floor_top - 8}));
    const std::vector<ContactEvent> events = run_seconds(world, 3);
    EXPECT_EQ(count_begins(events), 5);
    EXPECT_EQ(count_ends(events), 0);
    EXPECT_TRUE(all_asleep(world, stack));
    EXPECT_THAT(world.position(stack.back()), is_near({0, floor_top - 90}, tolerance().tower));
    EXPECT_THAT(world.position(sheltered), is_near({0, floor_top - 8}, tolerance().rest));
    for (const BodyContact& found : world.contacts()) {
        EXPECT_NEAR(std::abs(found.normal.y), 1, 1e-3);
        EXPECT_LT(found.depth, tolerance().rest);
    }
}

TEST_P(ManyPieces, HoldABodyInAHollowFromEitherSideOfAChain) {
    std::vector<Vec2> bowl{{-100, 0}, {-30, 100}, {0, 100}, {30, 100}, {100, 0}};
    for (int side = 0; side < 2; ++side) {
        World world = new_world();
        world.create({.motion = Motion::fixed, .shape = Shape::chain(bowl)});
        const BodyId crate = world.create(crate_at({0, 70}));
        EXPECT_EQ(run_seconds(world, 2).size(), 1U);
        EXPECT_THAT(world.position(crate), is_near({0, 84}, tolerance().rest));
        std::ranges::reverse(bowl);
    }
}

TEST_P(ManyPieces, ChangeWhileABodyLivesWithNoFalseEvents) {
    World world = new_world();
    add_floor(world);
    const std::array frames{table(), ell().moved({-30, 0}), Shape{Rect{{-30, -30}, {60, 30}}}};
    const BodyId walker = world.create({.shape = frames[0], .position = {0, floor_top}});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::circle(5),
                  .position = {-25, floor_top - 15},
                  .sensor = true});
    EXPECT_EQ(count_begins(run_steps(world, 10)), 2);
    for (std::size_t frame = 0; frame < 60; ++frame) {
        world.set_shape(walker, frames.at(frame % frames.size()));
        ASSERT_THAT(run_steps(world, 2), testing::IsEmpty()) << frame;
    }
    EXPECT_THAT(world.position(walker), is_near({0, floor_top}, tolerance().tower));
}

TEST_P(ManyPieces, AGrowingSelectionBoxMeetsEachUnitOnce) {
    World world = new_world();
    for (const float at : {20.0F, 50.0F, 80.0F}) {
        world.create({.motion = Motion::kinematic, .shape = ell(), .position = {at, at + 40}});
    }
    const BodyId selection = world.create({.motion = Motion::kinematic, .sensor = true});
    world.step();
    int begins = 0;
    for (int size = 0; size < 70; ++size) {
        world.set_shape(selection, Rect{{}, Vec2{1, 1} * static_cast<float>(size)});
        const std::vector<ContactEvent> events = run_steps(world, 1);
        begins += count_begins(events);
        ASSERT_EQ(count_ends(events), 0);
        ASSERT_EQ(begins, (size > 20 ? 1 : 0) + (size > 50 ? 1 : 0));
    }
}

}  // namespace
}  // namespace thud::test
