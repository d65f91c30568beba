#include "command/shell.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

THUD_ON_EVERY_BACKEND(SwitchAction);

std::string switching_to(const std::string& backend) {
    return "[[action]]\nat = 1\ndo = 'switch'\nbackend = '" + backend + "'\n" + drop_scene;
}

TEST_P(SwitchAction, TheReportNamesTheBackendInUseAtTheEnd) {
    const Shell shell;
    shell.folder.write("switch.toml", switching_to(GetParam()));
    EXPECT_THAT(shell.thud("run switch.toml --json --steps 60").out,
                HasSubstr(R"("backend": "native")"));
    EXPECT_THAT(shell.thud("run switch.toml --json --steps 61").out,
                HasSubstr(R"("backend": ")" + GetParam() + '"'));
}

TEST(SwitchActionErrors, AnUnknownBackendIsRefusedBeforeTheRun) {
    const Shell shell;
    shell.folder.write("switch.toml", switching_to("nativ"));
    const Outcome outcome = shell.thud("run switch.toml --steps 1");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("switch.toml:1: unknown backend 'nativ'"));
}

}  // namespace
}  // namespace thud::test
