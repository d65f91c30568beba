#include <SFML/Graphics/ConvexShape.hpp>
#include <SFML/Graphics/RectangleShape.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <thud/sfml.hpp>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

void contort(sf::Transformable& thing) {
    thing.setPosition({200, 150});
    thing.setOrigin({7, -3});
    thing.setScale({-2, 1.5F});
    sfml::TransformableTraits::set_angle(thing, degrees(33));
}

void expect_body_covers(const World& world, BodyId body, const sf::FloatRect& rect) {
    expect_bounds(world.bounds(body), sfml::from_sfml(rect).min, sfml::from_sfml(rect).max);
}

THUD_ON_EVERY_BACKEND(SfmlBinding);

TEST_P(SfmlBinding, ABodyCoversWhatSfmlDraws) {
    World world = new_world();
    sf::RectangleShape plank{{60, 20}};
    plank.setOutlineThickness(3);
    SpriteSync<sf::RectangleShape> sync{world};
    const BodyId body = sync.add(plank, {.spin = degrees(-100)});
    contort(plank);
    run_seconds(world, 0.5);
    expect_body_covers(world, body, plank.getGlobalBounds());
    EXPECT_NEAR(sfml::TransformableTraits::angle(plank).degrees(), 343, 0.5);
}

TEST_P(SfmlBinding, ANegativeTextureRectangleFlipsAHitbox) {
    World world = weightless_world();
#if SFML_VERSION_MAJOR >= 3
    if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "a texture of SFML 3 needs a display";
    const sf::Texture texture;
    sf::Sprite hero{texture};
#else
    sf::Sprite hero;
#endif
    hero.setTextureRect({{64, 0}, {-64, 64}});
    contort(hero);
    SpriteSync<sf::Sprite> sync{world};
    const BodyId body = sync.add(hero, {.shape = Shape::box({20, 32}).moved({18, 0})});
    expect_body_covers(world, body, hero.getTransform().transformRect({{4, 16}, {20, 32}}));
}

TEST_P(SfmlBinding, AShapesPointsAndABareTransformableLineUp) {
    World world = weightless_world();
    sf::ConvexShape wedge{3};
    wedge.setPoint(0, {10, 10});
    wedge.setPoint(1, {50, 10});
    wedge.setPoint(2, {10, 40});
    contort(wedge);
    SpriteSync<sf::Shape> shapes{world};
    const BodyId body = shapes.add(wedge, {.shape = sfml::shape_of(wedge)});
    const auto drawn = [&](float x, float y) {
        return sfml::from_sfml(wedge.getTransform().transformPoint({x, y}));
    };
    EXPECT_THAT(world.bodies_at(drawn(48, 11)), testing::ElementsAre(body));
    EXPECT_THAT(world.bodies_at(drawn(32, 26)), testing::IsEmpty());
    EXPECT_THAT(map_point(sfml::from_sfml(wedge.getTransform()), {48, 11}),
                is_near(drawn(48, 11), tolerance().query));

    sf::Transformable node;
    contort(node);
    SpriteSync<sf::Transformable> nodes{world};
    expect_body_covers(world, nodes.add(node, {.shape = Shape::box({10, 6})}),
                       node.getTransform().transformRect({{2, -6}, {10, 6}}));
}

TEST(SfmlCanvas, GathersColouredLines) {
    World world = make_world();
    world.create(crate_at({50, 60}));
    sfml::Canvas canvas;
    debug_draw(world, canvas, {{}, {100, 100}});
    ASSERT_EQ(canvas.lines().getVertexCount(), 8U);
    EXPECT_EQ(sfml::from_sfml(canvas.lines().getBounds()), (Bounds{{34, 44}, {66, 76}}));
    EXPECT_EQ(canvas.lines()[0].color.g, color_of(DebugPart::awake).green);
}

}  // namespace
}  // namespace thud::test
