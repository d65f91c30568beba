#include "command/raster.hpp"
#include "command/shell.hpp"
#include "samples/drive.hpp"

// Each test waits on the window's title and never on the clock, so a busy machine only slows it.
namespace thud::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

THUD_ON_EVERY_BACKEND(Viewing);

/// The window shows this at four times its size, with the crate's middle at (500, 357).
const std::string corridor = R"([world]
gravity = [0, 0]
sleep = false
[[body]]
motion = "static"
color = "blue"
shape = [{ type = "box", size = [20, 100], offset = [-103, 0] },
         { type = "box", size = [20, 100], offset = [103, 0] }]
[[body]]
name = "crate"
color = "red"
shape = { type = "box", size = [32, 32] }
)";

constexpr std::uint32_t contact_color = 0xDE2D3C;
constexpr std::uint32_t error_color = 0xAA1E2A;

/// Plays the steps of drive.sh in a paused `thud view`.
Outcome view(const Shell& shell, const std::string& arguments,
             const std::vector<std::string>& steps) {
    const std::filesystem::path program = shell.folder.write(
        "view.sh", "#!/bin/sh\ncd" + for_shell(shell.folder.path().string()) + " && exec" +
                       for_shell(THUD_COMMAND) + " view --paused " + arguments + "\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    std::string command =
        "bash" + for_shell(THUD_SOURCE_DIR "/tests/samples/drive.sh") + for_shell(program.string());
    for (const std::string& step : steps) command += for_shell(step);
    Outcome outcome = shell.run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
}

std::string shoot(const std::string& name) {
    return "run xwd -root -silent -out " + name;
}

/// An X window dump has a header of big-endian words, a colour table, and then the pixels.
Raster screenshot(const Shell& shell, const std::string& name) {
    const std::string dump = shell.folder.read(name);
    const auto word = [&](std::size_t index) {
        std::size_t value = 0;
        for (const unsigned char byte : dump.substr(4 * index, 4)) value = value * 256 + byte;
        return value;
    };
    Raster screen{static_cast<int>(word(4)), std::vector<std::uint32_t>(word(4) * word(5))};
    const std::size_t start = word(0) + 12 * word(19);
    const std::size_t pixel_bytes = word(11) / 8;
    const std::size_t row_bytes = word(12);
    const char* row = &dump.at(start);
    std::uint32_t* pixel = screen.pixels.data();
    for (int y = screen.height(); y > 0; --y, row += row_bytes) {
        for (int x = 0; x < screen.width; ++x) std::memcpy(pixel++, row + x * pixel_bytes, 3);
    }
    return screen;
}

TEST(View, StepsAndRestartsAsRunDoes) {
    const Shell shell;
    const Outcome outcome =
        view(shell, "drop.toml",
             {"key n", "await drop.toml, paused at step 1", "key s", "key space",
              "await running at 1/4 speed", "key space", "key r", "await paused at step 0",
              "key shift+n", "await paused at step 60", "key n"});
    EXPECT_EQ(outcome.out, shell.thud("run drop.toml --steps 61").out);
}

TEST(View, RunsByItselfUntilAnActionFails) {
    const Shell shell;
    shell.folder.write("s.toml", corridor + R"(enabled = false
        [[action]]
        at = 0.2
        do = "drag"
        body = "crate"
        to = [0, 0])");
    const Outcome outcome =
        view(shell, "s.toml", {"key space", "await paused at step 12, with an error"});
    EXPECT_THAT(outcome.err, HasSubstr("s.toml:14: a disabled body cannot be grabbed"));
}

TEST_P(Viewing, AWallStopsADraggedBodyAndTheContactShows) {
    const Shell shell;
    shell.folder.write("s.toml", corridor);
    // The pointer moves while the scene runs, and Shift+N then gives the crate time to follow.
    const Outcome outcome = view(
        shell, "s.toml --backend " + GetParam(),
        {"down 500 357", "key space", "move 990 397", "key shift+n", "await paused at step .*",
         "up", shoot("with"), "key c", "key s", "key space", "await 1/4 speed", shoot("without")});
    EXPECT_THAT(position_in(outcome.out, "crate"), is_near({77, 10}, 1));
    EXPECT_GT(screenshot(shell, "with").find(contact_color).size(),
              screenshot(shell, "without").find(contact_color).size());
}

TEST(View, PansZoomsAndPlacesABodyWhilePaused) {
    const Shell shell;
    shell.folder.write("s.toml", corridor);
    const Outcome outcome =
        view(shell, "s.toml",
             {shoot("fitted"), "down 500 100", "move 400 120", "up", "key Left", "move 460 377",
              "run xdotool click 4", "key n", "await step 1", shoot("moved"), "down 460 377",
              "move 560 327", "up", "key h", "key n", "await step 2", shoot("help")});
    const Bounds fitted = screenshot(shell, "fitted").extent_of(pure_red);
    const Bounds moved = screenshot(shell, "moved").extent_of(pure_red);
    EXPECT_THAT(fitted.size(), is_near({128, 128}, 4));
    EXPECT_THAT(moved.size(), is_near({160, 160}, 4));
    EXPECT_THAT(moved.center() - fitted.center(), is_near({-40, 20}, 1));
    EXPECT_THAT(position_in(outcome.out, "crate"), is_near({20, -10}, 0.01F));
    // The help covers the crate.
    EXPECT_TRUE(screenshot(shell, "help").extent_of(pure_red).is_empty());
}

TEST(View, CarriesOnWithEachBackendInTurnAndKeepsItAtARestart) {
    const BackendRegistry registry;
    const std::span<const Backend> all = registry.all();
    if (all.size() < 2) GTEST_SKIP() << "needs two backends";
    std::vector<std::string> steps{"key shift+n"};
    for (std::size_t i = 1; i <= all.size() + 1; ++i) {
        const std::string& name = all[i % all.size()].schema.name;
        steps.insert(steps.end(), {"key b", "await on " + name + ": drop.toml, paused at step 60"});
    }
    steps.emplace_back("key r");
    EXPECT_THAT(view(Shell(), "drop.toml", steps).out,
                StartsWith(all[1].schema.name + ": 0 steps"));
}

TEST(View, FollowsEditsAndOutlivesABrokenFile) {
    const Shell shell;
    const std::string with_art = corridor + "position = [30, 0]\nimage = 'art.png'\n";
    // Cairo refuses text that is not UTF-8, and the error will quote this name.
    const std::string name = "caf\xE9.toml";
    shell.folder.write(name, corridor);
    shell.folder.write("broken.toml", corridor + "frction = 1\n");
    shell.folder.write("mended.toml", with_art);
    write_png({1, {0xFFFF0000}}, shell.folder.path() / "art.png");
    write_png({1, {0xFF00FF00}}, shell.folder.path() / "green.png");
    const Outcome outcome =
        view(shell, name,
             {"key n", "await step 1", "run cp broken.toml " + name, "await step 1, with an error",
              "key n", "await step 2, with an error", shoot("broken"), "key r",
              "await step 0, with an error", "run mv mended.toml " + name, "await step 0", "key n",
              "await step 1", "run mv green.png art.png", "await step 0", shoot("mended")});
    EXPECT_THAT(outcome.err, HasSubstr(name + ":13: unknown key 'frction'"));
    EXPECT_EQ(position_in(outcome.out, "crate"), (Vec2{30, 0}));
    const Raster broken = screenshot(shell, "broken");
    const Raster mended = screenshot(shell, "mended");
    EXPECT_FALSE(broken.extent_of(error_color).is_empty());
    EXPECT_TRUE(mended.extent_of(error_color).is_empty());
    EXPECT_THAT(mended.extent_of(0x00FF00).center() - broken.extent_of(pure_red).center(),
                is_near({120, 0}, 1));
}

TEST(View, SaysWhyItCannotStart) {
    const Shell shell;
    const std::string no_display =
        "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR SDL_VIDEODRIVER=x11,offscreen "
        "DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: timeout 60";
    const Outcome outcome = shell.thud("view drop.toml", no_display);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("cannot open a window"), HasSubstr("DISPLAY")));
    EXPECT_THAT(shell.thud("view absent.toml", no_display).err,
                HasSubstr("absent.toml: cannot read"));
}

}  // namespace
}  // namespace thud::test
