#include <limits>

#include "sync/node.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(FittedShapes);

TEST_P(FittedShapes, EachFitHasItsSizeAndFollowsAResize) {
    World world = weightless_world();
    SpriteSync<Sprite> sync{world};
    const auto check = [&](Fit fit, Vec2 half_size) {
        Sprite sprite{.position = {100, 100}, .size = {80, 60}, .anchor = {0, 0}};
        const BodyId body = sync.add(sprite, fit);
        expect_bounds(world.bounds(body), Vec2{140, 130} - half_size, Vec2{140, 130} + half_size);
        sprite.size *= 2;
        world.step();
        const Bounds doubled = Bounds::around({180, 160}, half_size * 2);
        expect_bounds(world.bounds(body), doubled.min, doubled.max);
        sync.remove(sprite);
    };
    check(Fit::rectangle, {40, 30});
    check(Fit::upright_box, {40, 30});
    check(Fit::enclosing_circle, {50, 50});
    check(Fit::inscribed_circle, {30, 30});
}

TEST_P(FittedShapes, ABodyWithNoShapeMovesItsSpriteAndMeetsNothing) {
    World world = new_world();
    add_floor(world);
    Sprite spark{.position = {0, 300}};
    SpriteSync<Sprite> sync{world};
    sync.add(spark, Fit::none);
    spark.size = {50, 50};
    EXPECT_THAT(run_seconds(world, 1), testing::IsEmpty());
    EXPECT_GT(spark.position.y, 700);

    Sprite other;
    EXPECT_ERROR(sync.add(other, Fit::none, {.shape = Shape::circle(3)}), "not both");
}

TEST_P(FittedShapes, AnUprightBoxRefitsAsTheGameTurnsItsSprite) {
    World world = weightless_world();
    Sprite plank{.size = {100, 20}};
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(plank, Fit::upright_box, {.velocity = {0, 60}});
    plank.degrees = 30;
    run_seconds(world, 1);
    expect_bounds(shifted(world.bounds(body), -plank.position), {-48.301F, -33.66F},
                  {48.301F, 33.66F});
    EXPECT_NEAR(plank.position.y, 60, tolerance().flight);
    EXPECT_EQ(plank.degrees, 30);
    EXPECT_EQ(world.angle(body), Angle{});

    sync.set_shape(plank, Fit::rectangle);
    EXPECT_NEAR(world.angle(body).degrees(), 30, 0.01);
    EXPECT_FALSE(world.definition(body).fixed_rotation);
    EXPECT_NEAR(world.shape(body).area(), 2000, 0.1);
}

TEST_P(FittedShapes, ASelectionBoxGrowsFromNothingWithNoFalseEvents) {
    World world = weightless_world();
    world.create({.motion = Motion::fixed, .shape = Shape::box({10, 10}), .position = {50, 50}});
    // Just behind the corner that stays put.
    world.create({.motion = Motion::fixed, .shape = Shape::box({10, 10}), .position = {-6, 5}});
    Sprite selection{.size = {}, .anchor = {0, 0}};
    SpriteSync<Sprite, MiddlePivotTraits> sync{world};
    const BodyId body = sync.add(selection, {.motion = Motion::kinematic, .sensor = true});
    std::vector<ContactEvent> events;
    for (int frame = 0; frame < 10; ++frame) {
        selection.size += {20, 20};
        sync.advance(1.0 / 20);
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    expect_bounds(world.bounds(body), {}, {200, 200});
    EXPECT_EQ(count_begins(events), 1);
    EXPECT_EQ(count_ends(events), 0);
}

TEST_P(FittedShapes, ACrateThatGrowsOnTheFloorKeepsItsContactAndSleepsAgain) {
    World world = new_world();
    add_floor(world);
    Sprite crate{.position = {0, floor_top}, .anchor = {0.5F, 1}};
    SpriteSync<Sprite> sync{world};
    const BodyId body = sync.add(crate);
    run_seconds(world, 1);
    for (int frame = 0; frame < 32; ++frame) {
        crate.size += {1, 1};
        EXPECT_THAT(run_steps(world, 1), testing::IsEmpty());
    }
    EXPECT_THAT(run_seconds(world, 2), testing::IsEmpty());
    EXPECT_NEAR(world.bounds(body).min.y, floor_top - 64, tolerance().rest);
    EXPECT_TRUE(world.asleep(body));
}

TEST_P(FittedShapes, AScaleOfZeroLeavesASpriteOnItsFloor) {
    const Shape wedge = Shape::polygon({{-16, 16}, {16, 16}, {15.9F, -16}, {15.8F, -16}});
    for (const Shape& shape : {Shape{}, wedge, Shape::circle(16)}) {
        World world = new_world();
        add_floor(world);
        TreeNode card{.position = {0, floor_top}, .anchor = {0.5F, 1}, .scale = {}};
        SpriteSync<TreeNode> sync{world};
        const BodyId body = sync.add(card, {.shape = shape, .fixed_rotation = true});
        std::vector<ContactEvent> events;
        for (const Vec2 scale : {Vec2{}, {1, 1}, {0, 1}, {-1, 1}, {0, 0}, {1, 1}}) {
            card.scale = scale;
            for (const ContactEvent& event : run_seconds(world, 0.5)) events.push_back(event);
        }
        EXPECT_THAT(card.position, is_near({0, floor_top}, tolerance().rest));
        EXPECT_THAT(world.bounds(body).size(), is_near({32, 32}, tolerance().query));
        EXPECT_EQ(count_ends(events), 0);
    }
}

TEST_P(FittedShapes, ABadScaleIsNamedAndChangesNothing) {
    World world = weightless_world();
    TreeNode node;
    SpriteSync<TreeNode> sync{world};
    const BodyId body = sync.add(node);
    node.position.x = 50;
    node.scale.x = std::numeric_limits<float>::quiet_NaN();
    EXPECT_ERROR(world.step(), "scale");
    expect_bounds(world.bounds(body), {-16, -16}, {16, 16});
    node.scale.x = 2;
    world.step();
    expect_bounds(world.bounds(body), {18, -16}, {82, 16});
}

}  // namespace
}  // namespace thud::test
