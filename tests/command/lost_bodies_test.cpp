#include "command/shell.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

TEST(LostBodies, OneThatPassesThePositionLimitGetsAWarningAndOneThatTheSceneDisablesDoesNot) {
    Shell shell;
    shell.folder.write("lost.toml", R"([[body]]
position = [3999990, 0]
velocity = [600, 0]
shape = { type = "circle", radius = 20 }
[[body]]
name = "off"
shape = { type = "circle", radius = 20 }
[[action]]
at = 0
do = "disable"
body = "off"
)");
    const Outcome outcome = shell.thud("run lost.toml --steps 5 --quiet");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err,
              "thud: warning: lost.toml:1: this body went more than 4000000 px from the origin, "
              "and was disabled where it last was\n");
}

}  // namespace
}  // namespace thud::test
