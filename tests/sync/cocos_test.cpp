#include <fstream>
#include <sstream>

#include "sync/cocos_node.hpp"
#include "sync/sprites.hpp"

namespace thud::test {
namespace {

std::string project_file(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream{THUD_SOURCE_DIR "/" + path}.rdbuf();
    return text.str();
}

TEST(CocosExample, TheManualShowsTheTraitsThatAreTested) {
    const std::string header = project_file("tests/sync/cocos_node.hpp");
    EXPECT_THAT(project_file("docs/bindings.md"),
                testing::HasSubstr(header.substr(header.find("template <>"))));
}

THUD_ON_EVERY_BACKEND(CocosNodes);

TEST_P(CocosNodes, AChildOfATurnedParentIsWhereCocosDrawsItAndLandsOnTheGround) {
    World world = new_world({.y_axis = YAxis::up});
    Node ground{.x = 0, .y = 0, .width = 2000, .height = 50, .anchor_y = 1};
    // A quarter turn clockwise points the layer's x down the screen, and its y to the right. Its
    // bottom-left corner is then at (260, 400).
    Node layer{
        .x = 300, .y = 300, .width = 100, .height = 40, .rotation = 90, .scale_x = 2, .scale_y = 2};
    Node crate{.x = 50, .y = 10, .width = 20, .height = 10, .anchor_x = 0, .anchor_y = 0};
    crate.parent = &layer;
    SpriteSync<Node> sync{world};
    sync.add(ground, {.motion = Motion::fixed});
    const BodyId body = sync.add(crate);
    expect_bounds(world.bounds(body), {280, 260}, {300, 300});

    crate.rotation = 90;
    sync.poll(crate);
    expect_bounds(world.bounds(body), {240, 280}, {280, 300});

    play(world, 3);
    EXPECT_THAT((Vec2{crate.x, crate.y}), is_near({190, 10}, tolerance().rest));
    EXPECT_NEAR(crate.rotation, 90, 0.5);
}

}  // namespace
}  // namespace thud::test
