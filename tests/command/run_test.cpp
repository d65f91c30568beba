#include <nlohmann/json.hpp>

#include "command/shell.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

THUD_ON_EVERY_BACKEND(Running);

/// Parsing all of standard output also shows that no engine has printed there.
Json report(const Shell& shell, const std::string& arguments, const std::string& prefix = "") {
    const Outcome outcome = shell.thud("run --json " + arguments, prefix);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return Json::parse(outcome.out);
}

Vec2 vec2(const Json& array, std::size_t first = 0) {
    return {array.at(first).get<float>(), array.at(first + 1).get<float>()};
}

TEST_P(Running, ReportsBodiesContactsAndEvents) {
    const Json json = report(Shell(), "drop.toml --seconds 3 --backend " + GetParam());
    EXPECT_EQ(json.at("backend"), GetParam());
    EXPECT_EQ(json.at("steps"), 180);

    const Json& crate = json.at("bodies").at("crate");
    EXPECT_THAT(vec2(crate.at("position")), is_near({100, 384}, tolerance().rest));
    EXPECT_THAT(vec2(crate.at("bounds")), is_near({84, 368}, tolerance().rest));
    EXPECT_THAT(vec2(crate.at("bounds"), 2), is_near({116, 400}, tolerance().rest));
    EXPECT_EQ(vec2(crate.at("velocity")), Vec2{});
    EXPECT_EQ(crate.at("asleep"), true);

    ASSERT_EQ(json.at("contacts").size(), 1U);
    const Json& contact = json.at("contacts").at(0);
    EXPECT_EQ(contact.at("a"), "floor");
    EXPECT_EQ(contact.at("b"), "crate");
    EXPECT_THAT(vec2(contact.at("normal")), is_near({0, -1}, tolerance().query));

    ASSERT_EQ(json.at("events").size(), 1U);
    EXPECT_EQ(json.at("events").at(0).at("type"), "begin");
    EXPECT_NEAR(json.at("events").at(0).at("step").get<int>(), 50, 1);
}

TEST_P(Running, StepZeroReportsTheSceneAsPlaced) {
    const Shell shell;
    shell.folder.write("sunk.toml", std::string(drop_scene) + R"(
        [[body]]
        name = 'a "b"'
        position = [-0.0, 395]
        velocity = [0.1, -0.0]
        angle = 90
        shape = { type = "circle", radius = 8 })");
    const std::string arguments = "sunk.toml --steps 0 --backend " + GetParam();
    const Json json = report(shell, arguments);
    ASSERT_EQ(json.at("contacts").size(), 1U);
    EXPECT_NEAR(json.at("contacts").at(0).at("depth").get<float>(), 3, tolerance().query);
    EXPECT_THAT(vec2(json.at("contacts").at(0).at("point")), is_near({0, 401.5F}, 1.6F));
    EXPECT_EQ(json.at("events").at(0).at("step"), 0);
    EXPECT_THAT(
        shell.thud("run --json " + arguments).out,
        HasSubstr(R"("a \"b\"": {"position": [0, 395], "angle": 90, "velocity": [0.1, 0])"));
}

TEST_P(Running, LeavesOutADestroyedBodyButNamesItInEvents) {
    const Shell shell;
    shell.folder.write("gone.toml", std::string(drop_scene) +
                                        "[[action]]\nat = 2\ndo = 'destroy'\nbody = 'crate'");
    const Json json = report(shell, "gone.toml --backend " + GetParam());
    EXPECT_EQ(json.at("steps"), 720);
    EXPECT_FALSE(json.at("bodies").contains("crate"));
    EXPECT_EQ(json.at("events").back(),
              (Json{{"step", 121}, {"type", "end"}, {"a", "floor"}, {"b", "crate"}}));
}

TEST_P(Running, PrintsEqualBytesForEqualRuns) {
    const Shell shell;
    const std::string arguments = "run '" THUD_SOURCE_DIR
                                  "/samples/scenes/pile.toml' --json --steps 90 --backend " +
                                  GetParam();
    const Outcome first = shell.thud(arguments);
    EXPECT_EQ(first.status, 0);
    EXPECT_EQ(shell.thud(arguments).out, first.out);
}

TEST_P(Running, PrintsATableUnlessQuiet) {
    const Shell shell;
    const Outcome table = shell.thud("run drop.toml --backend " + GetParam());
    EXPECT_THAT(table.out,
                StartsWith(GetParam() + ": 600 steps (10 s), 2 bodies, 1 asleep, 1 contact\n"));
    EXPECT_THAT(table.out, testing::ContainsRegex("\ncrate +(100|99)\\..* asleep\n"));
    const Outcome quiet = shell.thud("run drop.toml --quiet --backend " + GetParam());
    EXPECT_EQ(quiet.status, 0);
    EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST_P(Running, IsListedWithItsVersion) {
    const std::string version = BackendRegistry().find(GetParam()).version;
    EXPECT_THAT("\n" + Shell().thud("backends").out,
                testing::AllOf(HasSubstr("\n" + GetParam() + " "), HasSubstr(version + "\n")));
}

TEST_P(Running, FlagBeatsEnvironmentBeatsConfigBeatsScene) {
    const Shell shell;
    const auto write = [&](const std::string& file, const std::string& backend) {
        shell.folder.write(file, "[world]\nbackend = '" + backend + "'\n" + drop_scene);
    };
    const std::string& name = GetParam();
    write("wanted.toml", name);
    write("other.toml", "box2d3");
    EXPECT_EQ(report(shell, "wanted.toml").at("backend"), name);
    EXPECT_EQ(report(shell, "other.toml --config wanted.toml").at("backend"), name);
    EXPECT_EQ(report(shell, "other.toml --config other.toml", "THUD_BACKEND=" + name).at("backend"),
              name);
    EXPECT_EQ(report(shell, "other.toml --backend " + name, "THUD_BACKEND=bogus").at("backend"),
              name);
}

TEST(Command, CountsSecondsAtTheConfigsRate) {
    const Shell shell;
    shell.folder.write("fast.toml", "[world]\nsteps_per_second = 120");
    EXPECT_EQ(report(shell, "drop.toml --config fast.toml --seconds 0.5").at("steps"), 60);
    EXPECT_EQ(report(shell, "drop.toml --steps 010").at("steps"), 10);
}

TEST(Command, KeepsTheTableOfALargeSceneShort) {
    const std::string out =
        Shell().thud("run --steps 0 '" THUD_SOURCE_DIR "/samples/scenes/pyramid.toml'").out;
    EXPECT_THAT(out, testing::AllOf(HasSubstr("17 more"), HasSubstr("\nfloor "),
                                    HasSubstr("\ntop "), Not(HasSubstr("crate-3-1"))));
}

TEST(Command, RefusesBadInputWithStatusTwoAndACause) {
    const Shell shell;
    shell.folder.write("bad.toml", "[world]\nslep = true");
    shell.folder.write("many.toml", "[world]\n\nthreads = 100000");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "Usage"},
             {"walk", "walk"},
             {"run", "SCENE"},
             {"run absent.toml", "absent.toml"},
             {"run bad.toml", "bad.toml:2: unknown key 'slep'"},
             {"run drop.toml --config bad.toml", "bad.toml:2"},
             {"run drop.toml --config many.toml", "many.toml:3"},
             {"run drop.toml --backend bogus", "--backend: "},
             {"run drop.toml --steps -1", "--steps"},
             {"run drop.toml --steps 1.5", "whole number"},
             {"run drop.toml --seconds nan", "--seconds"},
             {"run drop.toml --steps 1 --seconds 1", "excludes"},
             {"run drop.toml --fast", "--fast"},
         }) {
        const Outcome outcome = shell.thud(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    }
    EXPECT_THAT(shell.thud("run drop.toml", "THUD_BACKEND=bogus").err, HasSubstr("THUD_BACKEND: "));
}

}  // namespace
}  // namespace thud::test
