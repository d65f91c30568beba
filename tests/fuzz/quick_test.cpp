// The fuzzers' entry points in an ordinary build.

#include <cstdlib>

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"

namespace thud::test {
namespace {

class Fuzz : public testing::TestWithParam<FuzzTarget (*)()> {
protected:
    const FuzzTarget target = GetParam()();
};

INSTANTIATE_TEST_SUITE_P(Of, Fuzz,
                         testing::Values(scene_target, map_target, ldtk_target, snapshot_target,
                                         polygon_target),
                         [](const auto& each) { return each.param().name; });

TEST_P(Fuzz, EverySeedIsAccepted) {
    const std::vector<std::string> seeds = target.seeds();
    ASSERT_GE(seeds.size(), 4U);
    for (std::size_t i = 0; i < seeds.size(); ++i) EXPECT_TRUE(target.run(seeds[i])) << i;
}

TEST_P(Fuzz, NoInputThatOnceFailedFailsAgain) {
    for (const std::string& input : project_files("tests/fuzz/crashers/" + target.name)) {
        EXPECT_NO_THROW(target.run(input)) << testing::PrintToString(input);
    }
}

TEST_P(Fuzz, AChangedSeedIsRefusedOrElseWorks) {
    const char* const wanted = std::getenv("THUD_TEST_ROUNDS");
    const int rounds = wanted != nullptr ? std::stoi(wanted) : 300;
    const std::vector<std::string> seeds = target.seeds();
    std::mt19937 random{1};
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
        std::string input = seeds[random() % seeds.size()];
        for (auto changes = 1 + random() % 2; changes > 0; --changes) target.mutate(input, random);
        ASSERT_NO_THROW(accepted += target.run(input) ? 1 : 0) << testing::PrintToString(input);
    }
    EXPECT_GT(accepted, rounds / 20);
    EXPECT_LT(accepted, rounds - rounds / 20);
}

}  // namespace
}  // namespace thud::test
