#include "laws/kit/laws.hpp"
#include "support/support.hpp"

namespace thud::laws {
namespace {

/// The first scene of the family.
Trial first_of(const Law& law, std::string_view family) {
    for (unsigned seed = 1;; ++seed) {
        Trial trial = trial_of(law, "native", seed);
        if (trial.family == family) return trial;
    }
}

TEST(LawKit, ARoomWithNoWallsBreaksContainmentAndShrinksToOneBody) {
    const Law& law = law_named("containment");
    Trial trial = first_of(law, "pressed");
    trial.steps *= 10;
    while (trial.actors.front().role == Role::wall) trial.remove(0);
    ASSERT_GT(trial.actors.size(), 1U);
    const std::string file = shrunk_scene_file(law, trial, 7);
    EXPECT_THAT(file, testing::HasSubstr("seed 7"));
    EXPECT_THAT(file, testing::HasSubstr("outside the room"));
    EXPECT_EQ(file.find("[[body]]"), file.rfind("[[body]]"));
}

}  // namespace
}  // namespace thud::laws
