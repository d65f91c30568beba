#include <fcntl.h>
#include <unistd.h>

#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "command/shell.hpp"
#include "compare/rigs.hpp"

namespace thud::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

const std::string pile = THUD_SOURCE_DIR "/samples/scenes/pile.toml";

/// For the tests that need an engine besides native.
class CompareEngines : public testing::Test {
protected:
    void SetUp() override {
        if (all_backends().size() < 2) GTEST_SKIP() << "only native is built in";
        engine = all_backends().back().schema.name;
    }

    Shell shell;
    std::string engine;
};

TEST_F(CompareEngines, AgreeOnADropAndPrintEqualBytes) {
    const Outcome outcome = shell.thud("compare drop.toml --seconds 2 --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const json found = json::parse(outcome.out);
    EXPECT_EQ(found["reference"], "native");
    EXPECT_EQ(found["agree"], true);
    EXPECT_EQ(found["steps"], 120);
    EXPECT_EQ(found["chaos"]["chaotic"], false);
    EXPECT_EQ(found["backends"].size(), all_backends().size() - 1);
    EXPECT_EQ(found["backends"][engine]["first_divergence"], nullptr);
    EXPECT_LT(found["backends"][engine]["max_position_error"].get<double>(), 2);
    EXPECT_EQ(shell.thud("compare drop.toml --seconds 2 --json", "THUD_BACKEND=" + engine).out,
              outcome.out);
}

TEST_F(CompareEngines, TheDivergenceIsWhereRunShowsIt) {
    const Outcome outcome =
        shell.thud("compare " + pile + " --steps 180 --json --backends " + engine + ",Native");
    EXPECT_EQ(outcome.status, 1);
    const json found = json::parse(outcome.out);
    EXPECT_EQ(found["reference"], engine);
    EXPECT_EQ(found["agree"], false);
    const json divergence = found["backends"]["native"]["first_divergence"];

    const auto distances_at = [&](int step) {
        const std::string run = "run " + pile + " --json --steps " + std::to_string(step);
        const json ours = json::parse(shell.thud(run).out)["bodies"];
        const json theirs = json::parse(shell.thud(run + " --backend " + engine).out)["bodies"];
        std::map<std::string, double> distances;
        for (const auto& [name, body] : ours.items()) {
            const auto along = [&, &name = name, &body = body](int axis) {
                return body["position"][axis].get<double>() -
                       theirs[name]["position"][axis].get<double>();
            };
            distances[name] = std::hypot(along(0), along(1));
        }
        return distances;
    };
    const int step = divergence["step"];
    EXPECT_GT(distances_at(step).at(divergence["body"]), 2);
    EXPECT_THAT(distances_at(step - 1), testing::Each(testing::Pair(testing::_, testing::Le(2))));
    EXPECT_EQ(shell.thud("compare " + pile + " --steps 90 --tolerance 5000").status, 0);
}

TEST_F(CompareEngines, ABackendThatCannotStartIsNamed) {
    const int too_many = all_backends().back().max_threads + 1;
    ASSERT_LE(too_many, native().max_threads);
    shell.folder.write("threads.toml", "world.threads = " + std::to_string(too_many));
    const Outcome outcome = shell.thud("compare drop.toml --config threads.toml --steps 9 --json");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(engine + " failed: threads"));
    const json found = json::parse(outcome.out);
    EXPECT_EQ(found["agree"], false);
    EXPECT_EQ(found["backends"][engine]["failure"]["step"], 0);
    EXPECT_THAT(shell.thud("compare drop.toml --config threads.toml --steps 9").out,
                StartsWith("A backend failed"));
}

TEST(CompareCommand, PrintsATableAndWritesThePage) {
    const Shell shell;
    const Outcome outcome = shell.thud("compare drop.toml --backends native,native --html a.html");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, StartsWith("The backends agree within 2 px over 600 steps (10 s).\n"));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("position error \\(px\\) +- +0\\.00\n"));
    EXPECT_THAT(shell.folder.read("a.html"), HasSubstr(R"({"title":"drop.toml","agree":true,)"));
}

TEST(CompareCommand, RefusesBadInputAndLeavesFilesAlone) {
    const Shell shell;
    shell.folder.write("old.html", "old");
    shell.folder.write("bad.toml", "[[body]]\nshape = 3");
    shell.folder.write("threads.toml", "world.threads = 999");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"drop.toml --backends native", "at least two backends"},
             {"drop.toml --backends native,havok", "--backends: "},
             {"drop.toml --backends native,", "empty name"},
             {"drop.toml --tolerance nan", "--tolerance must be"},
             {"drop.toml --steps 1 --seconds 1", "excludes"},
             {"drop.toml --config threads.toml", "threads.toml:1"},
             {"absent.toml --html old.html", "absent.toml"},
             {"bad.toml --html old.html", "bad.toml:2"},
             {"drop.toml --html absent/a.html", "its folder does not exist"},
             {"drop.toml --html drop.toml", "also uses it"}}) {
        const Outcome outcome = shell.thud("compare " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    }
    EXPECT_EQ(shell.folder.read("old.html"), "old");
    EXPECT_EQ(shell.folder.read("drop.toml"), drop_scene);
}

TEST(CompareCommand, ASwitchMayNameAnyOfThudsBackendsButNoOther) {
    const Shell shell;
    const auto compare_with_switch_to = [&](const std::string& backend) {
        shell.folder.write("switch.toml", "[[action]]\nat = 0\ndo = 'switch'\nbackend = '" +
                                              backend + "'\n" + drop_scene);
        return shell.thud("compare switch.toml --backends native,native --steps 1");
    };
    EXPECT_EQ(compare_with_switch_to("Box2D3").status, 0);
    EXPECT_EQ(compare_with_switch_to("box2d").status, 0);
    const Outcome misspelt = compare_with_switch_to("nativ");
    EXPECT_EQ(misspelt.status, 2);
    EXPECT_THAT(misspelt.err, HasSubstr("switch.toml:1: unknown backend 'nativ'"));
}

TEST(CompareCommand, ShowsProgressOnATerminalAndWipesIt) {
    const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    ASSERT_TRUE(terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0);
    const Outcome outcome = Shell().thud("compare drop.toml --backends native,native --json 2>" +
                                         std::string(::ptsname(terminal)));
    std::array<char, 4096> shown{};
    EXPECT_GT(::read(terminal, shown.data(), shown.size() - 1), 0);
    ::close(terminal);
    EXPECT_THAT(shown.data(), StartsWith("\rComparing: step 0 of 600 (0%)"));
    EXPECT_THAT(shown.data(), testing::EndsWith("      \r"));
    EXPECT_EQ(json::parse(outcome.out)["agree"], true);
}

}  // namespace
}  // namespace thud::test
