#include "command/raster.hpp"
#include "command/shell.hpp"
#include "masks/images.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

THUD_ON_EVERY_BACKEND(TracedSprite);

// A ring round an island, a pixel that joins by a corner, and an uneven margin.
const Picture key{"..........", ".#######..", ".#.....#..", ".#..#..#..", ".#.....#..",
                  ".#######..", "........#.", "..........", ".........."};
const Picture boot{"........", ".##.....", ".##.....", ".#####..", ".#####..", "........"};

std::filesystem::path save(const Shell& shell, const Picture& picture,
                           std::uint32_t solid = 0xFF0000FF) {
    Raster raster{static_cast<int>(picture[0].size()), {}};
    for (const std::string& row : picture) {
        for (const char pixel : row) raster.pixels.push_back(pixel == '#' ? solid : 0);
    }
    write_png(raster, shell.folder.path() / "a.png");
    return shell.folder.path() / "a.png";
}

/// What the command prints, pasted into a scene.
Shape pasted(const Shell& shell, const std::string& flags) {
    const Outcome traced = shell.thud("trace a.png " + flags);
    EXPECT_EQ(traced.status, 0) << traced.err;
    return load_scene(shell.folder.write("s.toml", "[[body]]\n" + traced.out)).bodies[0].def.shape;
}

void expect_same(const Shape& shape, const Shape& expected) {
    EXPECT_NEAR(shape.area(), expected.area(), 1e-3);
    EXPECT_EQ(shape.bounds(), expected.bounds());
    EXPECT_EQ(shape.frame(), expected.frame());
}

TEST_P(TracedSprite, StandsOnTheFloorWhenPastedIntoAScene) {
    const Shell shell;
    save(shell, boot);
    const std::string body = "[[body]]\nname = 'boot'\nposition = [200, 300]\nscale = [8, 8]\n";
    shell.folder.write("s.toml", drop_scene + body + shell.thud("trace a.png").out);
    const Outcome run = shell.thud("run s.toml --backend " + GetParam());
    ASSERT_EQ(run.status, 0) << run.err;
    // Its sole is two of its pixels under the middle of the image.
    EXPECT_THAT(position_in(run.out, "boot"), is_near({200, 400 - 16}, tolerance().tower));
}

TEST(TraceCommand, PrintsTheOutlineThatTheLibraryTraces) {
    const Shell shell;
    Dice dice(3);
    for (Picture picture : {boot, key, dice.blobs(40, 31), dice.noise(17, 12, 0.5F)}) {
        picture[2][1] = '#';
        const std::filesystem::path png = save(shell, picture);
        expect_same(pasted(shell, ""), load_mask(png).outline());
        expect_same(pasted(shell, "--tolerance 0"), load_mask(png).outline(0));
        expect_same(pasted(shell, "--region 1,2,6,3 --y-axis UP"),
                    load_mask(png, {.region = {{1, 2, 6, 3}}, .y_axis = YAxis::up}).outline());
    }
    save(shell, key);
    EXPECT_THAT(shell.thud("trace a.png").out, StartsWith("# 22 solid pixels, 2 islands, 1 hole,"));
    save(shell, {"##"});
    EXPECT_THAT(shell.thud("trace a.png").out, HasSubstr("# Every pixel is solid"));
}

TEST(TraceCommand, DrawsTheOutlineRoundTheSprite) {
    constexpr std::uint32_t outline_color = 0xDE2D3C;
    const Shell shell;
    save(shell, boot);
    for (const std::string flags : {"", "--y-axis up", "--region 0,2,4,4"}) {
        ASSERT_EQ(shell.thud("trace a.png --png out.png " + flags).status, 0);
        const Raster picture = read_png(shell.folder.path() / "out.png");
        const Bounds sprite = picture.extent_of(pure_blue);
        const Bounds outline = picture.extent_of(outline_color);
        EXPECT_GT(sprite.size().x, 80) << flags;
        EXPECT_THAT(outline.min, is_near(sprite.min, 5)) << flags;
        EXPECT_THAT(outline.max, is_near(sprite.max, 5)) << flags;
    }
}

TEST(TraceCommand, SaysWhatIsWrongAndWritesNothing) {
    const Shell shell;
    save(shell, boot, 0x40000040);
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"a.png --png out.png",
              "a.png: no pixel is solid: the highest alpha in the image is 64"},
             {"a.png --threshold 1 --region 6,0,2,2", "the region is wholly transparent"},
             {"a.png --threshold 256", "--threshold must be a whole number from 0 to 255"},
             {"a.png --region 1,2,3", "X,Y,WIDTH,HEIGHT"},
             {"a.png --region 4,4,9,9", "inside the 8 by 6 image"},
             {"a.png --y-axis left", "down or up"},
             {"a.png --threshold 64 --png a.png", "also uses it"},
             {"drop.toml", "not a PNG"},
         }) {
        const Outcome outcome = shell.thud("trace " + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_FALSE(std::filesystem::exists(shell.folder.path() / "out.png"));
    EXPECT_EQ(pasted(shell, "--threshold 64 --tolerance 0").area(), 14);
}

}  // namespace
}  // namespace thud::test
