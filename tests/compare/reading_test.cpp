// The report as a newcomer uses it: what it says, and how it answers keys, links and fingers.

#include <gmock/gmock.h>

#include "compare/browser.hpp"
#include "compare/rigs.hpp"

namespace thud::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Reading : public testing::Test {
protected:
    void SetUp() override {
        if (!has_browser()) GTEST_SKIP() << "chromium is not on the PATH";
    }

    static Comparison sleds() {
        return compare(scene_from(sled_scene), std::array{native(), product_friction()},
                       {.steps = 150, .playback = true});
    }

    static double number_in(const json& text, std::size_t from = 0) {
        return std::stod(text.get<std::string>().substr(from));
    }
};

TEST_F(Reading, ANamedBodyShowsItsOwnErrorAndTheAddressIsFollowed) {
    const Comparison found = sleds();
    const json page = probe_page(html_report(found, ""), "probeNamedBody");
    EXPECT_THAT(page["unnamed"].dump(),
                testing::MatchesRegex(R"~(\["worst 9[0-9.]+ px \(sled\)"\])~"));
    EXPECT_EQ(page["bystander"]["step"], 100);
    EXPECT_EQ(page["bystander"]["lines"][0], "0.00 px off (bystander)");
    EXPECT_NEAR(number_in(page["bystander"]["lines"][1], 6),
                found.runs[1].samples[100].position_error, 0.0051);
    EXPECT_EQ(page["bystander"]["notice"], "");
    EXPECT_EQ(page["sled"]["step"], 60);
    EXPECT_NEAR(number_in(page["sled"]["lines"][0]), found.runs[1].samples[60].position_error,
                0.0051);
    EXPECT_EQ(page["sled"]["theme"], "dark");
    EXPECT_EQ(page["notice"],
              "Playback has no step 999, so this is step 150. No body is named “nobody”.");
    EXPECT_EQ(page["edges"], json({true, false}))
        << "the overlay's red edge, on the sled and on the bystander";
}

TEST_F(Reading, TheKeysWorkWhicheverControlWasUsedLast) {
    const json page = probe_page(html_report(sleds(), ""), "probeKeys", 700);
    EXPECT_EQ(page["speedKeptTheKey"], false);
    EXPECT_EQ(page["afterSpeed"], 1);
    EXPECT_EQ(page["playing"], json(std::vector(7, true)));
    EXPECT_EQ(page["steps"], json({1, 2, 1}));
    EXPECT_EQ(page["pans"], json::parse("[[-1, 0], [0, -1], [1, 0], [0, 1]]"));
    EXPECT_GT(page["scrolled"], 0);
    EXPECT_EQ(page["step"], 1);
}

TEST_F(Reading, PlotsNameTheirLinesValuesStepsAndTolerance) {
    const Comparison found = sleds();
    const json page = probe_page(html_report(found, ""), "probePlots");
    const std::string name = found.runs[1].backend;
    ASSERT_EQ(page["keys"].size(), 2U);
    EXPECT_THAT(page["keys"][0].get<std::string>(), testing::StartsWith("nudged 0.0"));
    EXPECT_NEAR(number_in(page["keys"][1], name.size()), found.runs[1].samples[60].position_error,
                0.051);
    EXPECT_EQ(page["moment"], "step 60");
    EXPECT_THAT(page["labels"].get<std::vector<std::string>>(),
                testing::IsSupersetOf({"step 0", "50", "150", "tolerance 2 px"}));
    EXPECT_EQ(page["energy"], json({"native", name}));
    EXPECT_THAT(page["nudge"].get<std::string>(),
                testing::AllOf(HasSubstr("nudged is native run again"), HasSubstr("by 0.01 px")));
}

TEST_F(Reading, ALongNameLosesItsStartAndIsWholeInItsTitle) {
    Scene scene = scene_from(sled_scene);
    const std::string name = std::string(150, 'w') + "/object-112";
    std::ranges::find(scene.bodies, "sled", &SceneBody::name)->name = name;
    const std::string report = html_report(
        compare(scene, std::array{native(), product_friction()}, {.steps = 60, .playback = true}),
        "");
    const json shown{{"title", name}, {"startIsCut", true}, {"endShows", true}};
    for (const int width : {1400, 390}) {
        const json page = probe_page(report, "probeLongNames", width);
        EXPECT_EQ(page["names"], json({shown, shown, shown})) << width;
        EXPECT_THAT(page["label"].get<std::string>(),
                    testing::AllOf(testing::StartsWith("…w"), testing::EndsWith("/object-112")));
    }
}

TEST_F(Reading, APhoneShowsFindingsAndControlsFirstAndCutsNothingOff) {
    std::vector<Backend> backends = all_backends();
    backends.push_back(product_friction());
    const Comparison found =
        compare(scene_from(sled_scene), backends, {.steps = 150, .tolerance = 5, .playback = true});
    const json page = probe_page(html_report(found, "sled.toml"), "probePhone", 390, 664);
    EXPECT_EQ(page["width"], 390);
    EXPECT_EQ(page["below"], json::array());
    EXPECT_EQ(page["cut"], json::array());
    EXPECT_EQ(page["zooms"], json({1.5, 1, 2}));
    EXPECT_GT(page["afterScroll"], 30);
    EXPECT_LT(page["afterScroll"], 60);
    EXPECT_EQ(page["afterTap"], 0);
}

TEST_F(Reading, EveryLinkOfAThinnedRunShowsTheStepThatItNames) {
    Scene scene = scene_from(sled_scene);
    // Only the sled with too little friction gets to these.
    for (const float x : {221.0F, 233.0F, 241.0F, 257.0F}) {
        scene.bodies.push_back({.name = std::to_string(x),
                                .def = {.motion = Motion::fixed,
                                        .shape = Shape::box({2, 20}),
                                        .position = {x, 380},
                                        .sensor = true}});
    }
    const Comparison found = compare(scene, std::array{native(), product_friction()},
                                     {.steps = 17'000, .nudge = 0, .playback = true});
    const json page = probe_page(html_report(found, ""), "probeLinks");
    EXPECT_LT(page["frames"], 9000);
    EXPECT_EQ(page["links"].size(),
              1 + found.runs[1].one_sided_contacts.size() + found.runs[1].one_sided_events.size());
    int odd = 0;
    for (const json& link : page["links"]) {
        EXPECT_EQ(link[0], link[1]);
        odd += link[0].get<int>() % 2;
    }
    EXPECT_GT(odd, 0) << "no link needed a frame of its own";
    for (const Playback::Frame& frame : found.playback.frames) {
        ASSERT_EQ(frame.views[1].bodies[2].error, found.runs[1].samples[frame.step].position_error)
            << frame.step;
    }
}

TEST_F(Reading, AStepThatPlaybackLacksIsListedWithNoLink) {
    Comparison found = sleds();
    found.runs[1].one_sided_events = {{.step = 70, .a = "floor", .b = "sled"},
                                      {.step = 71, .a = "floor", .b = "sled"}};
    found.playback.frames.erase(found.playback.frames.begin() + 71);
    EXPECT_EQ(probe_page(html_report(found, ""), "probeLinks")["links"],
              json::parse("[[38, 38], [70, 70]]"));
}

TEST_F(Reading, ABodyOnOneSideAndAFailedBackendAreExplained) {
    const auto build = [](World& world) {
        world.set_gravity({0, 0});
        for (const float x : {0.0F, 100.0F, 200.0F})
            world.create({.shape = Shape::box({40, 40}), .position = {x, 100}});
    };
    const auto script = [](World& world, std::uint64_t step) {
        if (step != 5 || world.backend_name() != "twin") return;
        world.create({.shape = Shape::circle(9), .position = {150, 100}});
        world.destroy(world.bodies()[1]);
    };
    const Comparison found =
        compare(game(build, script), std::array{native(), twin(), failing_at(10)},
                {.steps = 20, .playback = true});
    const json page = probe_page(html_report(found, ""), "probeOneSide");
    EXPECT_THAT(page["findings"][0].get<std::string>(), HasSubstr("exists on one side only"));
    EXPECT_THAT(page["findings"][1].get<std::string>(), HasSubstr("the solver gave up"));
    EXPECT_EQ(page["missing"]["lines"],
              json({"missing here (body-2)", "2 unmatched, worst 0.00 px"}));
    EXPECT_EQ(page["missing"]["red"], json({true, false, true}));
    EXPECT_EQ(page["extra"][0], "only here (body-4)");
    EXPECT_EQ(page["failed"], json({"failed"}));
    EXPECT_THAT(page["keys"][2].get<std::string>(), testing::EndsWith(" failed"));
}

#ifdef THUD_HAS_TILED
TEST_F(Reading, FitShowsAllOfTheSampleCave) {
    const Comparison found =
        compare(load_scene(THUD_SOURCE_DIR "/samples/scenes/cave.tmx"),
                std::array{native(), twin()}, {.steps = 300, .playback = true});
    const auto corners =
        probe_page(html_report(found, ""), "probeCave").get<std::vector<std::string>>();
    EXPECT_GT(corners.size(), 10U);
    EXPECT_THAT(corners, testing::Not(testing::Contains("outside")));
}
#endif

TEST(Findings, SayWhyADifferenceInAChaoticSceneComesFromTheEngines) {
    Comparison found{
        .step_seconds = 0.01,
        .runs = {{.backend = "a"},
                 {.backend = "b", .first_divergence = Divergence{5, "box", 3.0F}}},
        .nudged = RunReport{.backend = "a", .first_divergence = Divergence{400, "ball", 3.0F}}};
    EXPECT_THAT(describe(found), HasSubstr("The difference on b still comes from the engines: it "
                                           "starts in a body that the nudge had not yet upset."));
    found.runs[1].first_divergence = Divergence{390, "ball", 3.0F, true};
    EXPECT_THAT(describe(found), testing::Not(HasSubstr("engines")));
}

}  // namespace
}  // namespace thud::test
