#include <random>

#include <gmock/gmock.h>

#include <thud/pixel_mask.hpp>

#include "compare/browser.hpp"
#include "compare/rigs.hpp"
#include "support/scenes.hpp"

namespace thud::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::size_t most_bytes = 15'000'000;

class Page : public testing::Test {
protected:
    void SetUp() override {
        if (!has_browser()) GTEST_SKIP() << "chromium is not on the PATH";
    }
};

TEST_F(Page, ShowsAWrongBackendAndAnswersItsControls) {
    const Comparison found =
        compare(scene_from(sled_scene), std::array{native(), product_friction()},
                {.steps = 150, .playback = true});
    const json page = probe_page(html_report(found, "sled.toml"), "probeSled");

    EXPECT_EQ(page["title"], "sled.toml · thud compare");
    EXPECT_EQ(page["verdict"], "Diverge at step 38");
    EXPECT_EQ(page["facts"], "3 bodies · 150 steps (2.50 s) · tolerance 2 px");
    EXPECT_EQ(page["rows"][0][1], "reference");
    EXPECT_EQ(page["rows"][1][1], "step 38, sled");
    EXPECT_NEAR(std::stod(page["rows"][1][2].get<std::string>()), 91.8, 0.5);
    EXPECT_EQ(page["plotCount"], 6);
    EXPECT_EQ(page["plotCrossesAt"], 38);

    EXPECT_EQ(page["steps"], json({1, 11, 10, 150, 150, 38, 77, 38, 0, 12, 12, 38}));
    EXPECT_THAT(page["statusAtDivergence"][0].get<std::string>(), testing::StartsWith("2.2"));
    // The overlay and then each panel, where the sled should stop and where the wrong one does.
    EXPECT_EQ(page["atEnd"], json::parse(R"([["run-0", "run-1"], ["run-0", "nothing"],
                                             ["nothing", "run-1"]])"));
    EXPECT_EQ(page["overlayWithoutSecond"], json::parse(R"(["run-0", "nothing"])"));
    EXPECT_EQ(page["floor"], "scenery");
    EXPECT_EQ(page["clicked"], "bystander");
    EXPECT_EQ(page["backgrounds"], json::parse(R"~(["rgb(243, 242, 238)", "rgb(14, 17, 22)"])~"));
    EXPECT_EQ(page["foreign"], 0);
}

/// A frame of 80 px with a hole of 40 px.
Shape ring_mask() {
    constexpr int side = 80;
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side, 255);
    for (int y = 20; y < 60; ++y) {
        for (int x = 20; x < 60; ++x) pixels[4 * (y * side + x) + 3] = 0;
    }
    return Shape(PixelMask::from_rgba(pixels, side, side)).anchored({0.5F, 0.5F});
}

TEST_F(Page, DrawsTilesMasksJointsAndDestruction) {
    Scene scene = scene_from(R"(
        world = { y_axis = "up", gravity = [0, 0] }
        action = [{ at = 0.1, do = "destroy", body = "doomed" },
                  { at = 0.1, do = "destroy", body = "bob" }]
        joint = [{ type = "rod", body = "bob", base_anchor = [313, 40] }]
        [[body]]
        motion = "static"
        shape = { type = "tiles", size = [40, 40], rows = ["#.#"], anchor = [0, 0] }
        [[body]]
        name = "doomed"
        position = [60, 100]
        shape = { type = "capsule", points = [[-20, 0], [20, 0]], radius = 15 }
        [[body]]
        name = "bob"
        position = [313, 130]
        shape = { type = "circle", radius = 10 }
    )");
    scene.bodies.push_back({.name = "ring", .def = {.shape = ring_mask(), .position = {200, 100}}});
    std::vector<Backend> backends = all_backends();
    backends.push_back(twin());
    const Comparison found = compare(scene, backends, {.steps = 20, .playback = true});
    ASSERT_TRUE(found.agrees()) << describe(found);

    const json page = probe_page(html_report(found, ""), "probeShapes");
    json expected{{"tile", "scenery"}, {"gap", "nothing"},  {"ring", "run-0"},
                  {"hole", "nothing"}, {"doomed", "run-0"}, {"rod", "ink"}};
    EXPECT_EQ(page["atStart"], expected);
    expected["doomed"] = expected["rod"] = "nothing";
    EXPECT_EQ(page["atEnd"], expected);
    EXPECT_EQ(page["upward"], true);
}

TEST_F(Page, ShowsAllOfALevelInWhichNothingMoves) {
    const auto add_level = [](World& world) {
        world.create(
            {.motion = Motion::fixed, .shape = Shape::box({2000, 20}), .position = {1000, 410}});
        world.create({.motion = Motion::fixed,
                      .shape = Shape::circle(8),
                      .position = {100, 380},
                      .sensor = true});
    };
    const Comparison found =
        compare(game(add_level), std::array{native(), twin()}, {.steps = 2, .playback = true});
    EXPECT_EQ(probe_page(html_report(found, ""), "probeLevel"), json({"scenery", "scenery"}));
}

TEST_F(Page, KeepsNamesAsTextAndShowsFailures) {
    const std::string name =
        R"(</script><img src=x onerror="throw 1"><!--<script>\ "THE REPORT" é)";
    Scene scene = scene_from(sled_scene);
    scene.bodies[2].name = name;
    scene.bodies.push_back({.name = "<b>line</b>\n\xFF",
                            .def = {.motion = Motion::fixed,
                                    .shape = Shape::box({4, 40}),
                                    .position = {260, 380},
                                    .sensor = true}});
    Backend broken = twin(name);
    broken.make_detector = nullptr;
    const Comparison found =
        compare(scene, std::array{native(), product_friction(), failing_at(10), broken},
                {.steps = 120, .playback = true});
    const json page = probe_page(html_report(found, name), "probeTroubles");

    EXPECT_EQ(page["foreign"], 0);
    EXPECT_EQ(page["title"], name + " · thud compare");
    EXPECT_THAT(page["findings"][0].get<std::string>(), HasSubstr(name));
    EXPECT_EQ(page["rows"][1][1], "step 38, " + name);
    EXPECT_EQ(page["eventCells"][1], name);
    EXPECT_EQ(page["eventCells"][2], "<b>line</b>\n\uFFFD");
    EXPECT_EQ(page["rows"][2][1], "failed at step 10");
    EXPECT_EQ(page["rows"][3][1], "failed to start");
    EXPECT_EQ(page["statuses"][2], "failed");
    EXPECT_EQ(page["statuses"][3], "failed");
}

/// Spinning boxes that bounce about a room with no gravity, so that none ever rests.
void add_gas(World& world) {
    world.set_gravity({0, 0});
    const Shape walls = Shape::chain({{0, 0}, {2050, 0}, {2050, 1300}, {0, 1300}}, true);
    world.create({.motion = Motion::fixed, .shape = walls});
    std::mt19937 random(5);
    std::uniform_real_distribution<float> speed(-120, 120);
    for (int i = 0; i < 1000; ++i) {
        const std::div_t cell = std::div(i, 40);
        world.create(
            {.shape = Shape::box({8, 8}),
             .position =
                 Vec2{static_cast<float>(cell.rem + 1), static_cast<float>(cell.quot + 1)} * 50,
             .velocity = {speed(random), speed(random)},
             .spin = degrees(speed(random)),
             .friction = 0,
             .restitution = 1});
    }
}

TEST_F(Page, AThousandBodiesForTenSecondsKeepEveryFrameUnder15Megabytes) {
    const std::array backends{native(), twin("b"), twin("c"), twin("d")};
    const Comparison found = compare(game(add_gas), backends, {.nudge = 0, .playback = true});
    const std::string html = html_report(found, "gas");
    EXPECT_LT(html.size(), most_bytes);

    const json page = probe_page(html, "probeCrowd");
    EXPECT_EQ(page["verdict"], "Agree within 2 px");
    EXPECT_EQ(page["canJump"], false);
    EXPECT_EQ(page["facts"], "1,001 bodies · 600 steps (10.00 s) · tolerance 2 px");
    EXPECT_EQ(page["step"], 600);
    const Playback::Body& last = found.playback.frames.back().views.back().bodies.back();
    EXPECT_NEAR(page["last"]["x"].get<double>(), last.position.x, 0.02);
    EXPECT_NEAR(page["last"]["y"].get<double>(), last.position.y, 0.02);
    EXPECT_NEAR(page["last"]["radians"].get<double>(), degrees(last.degrees).radians(), 0.001);
}

TEST(PageSize, StaysUnder15MegabytesWhateverTheMotion) {
    const std::array backends{native(), twin("b"), twin("c"), twin("d")};
    Comparison noise = compare(game(add_gas), backends, {.steps = 0, .playback = true});
    std::minstd_rand random(5);
    Playback::Frame frame = noise.playback.frames.front();
    frame.essential = false;
    for (frame.step = 1; frame.step <= 600; ++frame.step) {
        for (Playback::Body& body : frame.views[frame.step % 4].bodies) {
            const auto value = static_cast<float>(random() % 100'000);
            body = {{value, -value}, value / 1000, body.shape, body.state};
        }
        noise.playback.frames.push_back(frame);
    }
    const std::string html = html_report(noise, "noise");
    EXPECT_LT(html.size(), most_bytes);
    EXPECT_EQ(html.find("\"steps\":[0,1,2,"), std::string::npos) << "it took no thinning out";
}

}  // namespace
}  // namespace thud::test
