#include "command/raster.hpp"
#include "command/shell.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

THUD_ON_EVERY_BACKEND(Writing);

struct Marks {
    Bounds red;
    Bounds blue;
};

Marks draw(const Shell& shell, const std::string& scene, const std::string& flags = "--steps 0") {
    shell.folder.write("scene.toml", scene);
    const Outcome outcome = shell.thud("run scene.toml --png out.png " + flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const Raster picture = read_png(shell.folder.path() / "out.png");
    const Marks marks{picture.extent_of(pure_red), picture.extent_of(pure_blue)};
    EXPECT_FALSE(marks.red.is_empty());
    EXPECT_FALSE(marks.blue.is_empty());
    return marks;
}

std::vector<std::string> files_in(const Shell& shell) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(shell.folder.path())) {
        names.push_back(entry.path().filename().string());
    }
    return names;
}

TEST_P(Writing, TracesEveryBodyAtEveryStep) {
    const Shell shell;
    ASSERT_EQ(shell.thud("run drop.toml --steps 30 --trace t.csv --backend " + GetParam()).status,
              0);
    const std::string csv = shell.folder.read("t.csv");
    EXPECT_THAT(csv, testing::StartsWith("step,body,x,y,angle,vx,vy\n0,floor,100,400,0,0,0\n"
                                         "0,crate,100,50,0,0,0\n1,floor,"));
    EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 1 + 2 * 31);
    EXPECT_THAT(csv, HasSubstr("\n30,crate,100,"));
    EXPECT_NEAR(std::stod(csv.substr(csv.rfind(',') + 1)), default_gravity / 2, 0.1);
}

TEST_P(Writing, DrawsTheCrateOnAVastFloorWhicheverWayIsUp) {
    for (const std::string axis : {"down", "up"}) {
        const std::string height = axis == "up" ? "100" : "-100";
        const Marks marks = draw(Shell(), "world = { sleep = false, y_axis = '" + axis + "' }" + R"(
            [[body]]
            motion = "static"
            color = "blue"
            shape = { type = "box", size = [100000, 20] }
            [[body]]
            color = "red"
            shape = { type = "box", size = [32, 32] }
            position = [0, )" + height + "]",
                                 "--seconds 2 --backend " + GetParam());
        EXPECT_NEAR(marks.red.max.y, marks.blue.min.y, 5) << axis;
        EXPECT_GT(marks.red.size().x, 32) << axis;
        EXPECT_NEAR(marks.red.size().x, marks.red.size().y, 2) << axis;
    }
}

TEST(Picture, DrawsNoLinesBetweenAShapesPieces) {
    const Shell shell;
    const Marks marks = draw(shell, R"(world.y_axis = "up"
        [[body]]
        color = "red"
        shape = [{ type = "box", size = [40, 40], anchor = [1, 0.5] },
                 { type = "box", size = [40, 40], anchor = [0, 0.5] },
                 { type = "capsule", points = [[-20, 0], [20, 0]], radius = 9 }]
        [[body]]
        color = "blue"
        shape = { type = "circle", radius = 9, offset = [90, 0] })");
    const Vec2 size = marks.red.size() + Vec2{1, 1};
    EXPECT_THAT(read_png(shell.folder.path() / "out.png").find(pure_red),
                testing::SizeIs(static_cast<std::size_t>(size.x * size.y)));
}

TEST(Picture, ShowsAnImageUprightAndMirrorsItWithTheBody) {
    const Shell shell;
    write_png({2, {0xFFFF0000, 0xFF000000, 0xFF000000, 0xFF0000FF}},
              shell.folder.path() / "art.png");

    const std::string body = "[[body]]\nimage = 'art.png'\nshape = {type='box', size=[32, 32]}\n";
    const auto red_to_blue = [&](const std::string& scene) {
        const Marks marks = draw(shell, scene);
        return normalized(marks.blue.center() - marks.red.center());
    };
    EXPECT_THAT(red_to_blue(body), is_near(normalized({1, 1}), 0.02F));
    EXPECT_THAT(red_to_blue("world.y_axis = 'up'\n" + body), is_near(normalized({1, 1}), 0.02F));
    EXPECT_THAT(red_to_blue(body + "scale = [-1, 1]"), is_near(normalized({-1, 1}), 0.02F));
    EXPECT_THAT(red_to_blue(body + "angle = 45"), is_near({0, 1}, 0.02F));
}

TEST(Picture, DrawsOneFrameOfASheet) {
    const Shell shell;
    write_png({4, {0xFF00FF00, 0xFFFF0000, 0xFF0000FF, 0xFF00FF00}},
              shell.folder.path() / "art.png");
    const std::string body = "[[body]]\nimage = 'art.png'\nscale = [20, 20]\n";
    for (const char* keys :
         {"region = [1, 0, 2, 1]\nshape = { type = 'box', size = [2, 1] }",
          "shape = { type = 'mask', image = 'art.png', region = [1, 0, 2, 1] }"}) {
        EXPECT_THAT(draw(shell, body + keys).red.size(), is_near({160, 160}, 2));
        EXPECT_THAT(read_png(shell.folder.path() / "out.png").find(0x00FF00), testing::IsEmpty());
    }
    shell.folder.write("wide.toml", body + "region = [3, 0, 2, 1]\nshape.type = 'point'");
    EXPECT_THAT(shell.thud("run wide.toml --png out.png").err,
                HasSubstr("wide.toml:1: region must be inside the 4 by 1 image"));
}

TEST(Output, MayNotReplaceTheImageOfAMask) {
    const Shell shell;
    write_png({1, {0xFF000000}}, shell.folder.path() / "art.png");
    shell.folder.write("mask.toml", "[[body]]\nshape = { type = 'mask', image = 'art.png' }");
    EXPECT_THAT(shell.thud("run mask.toml --png art.png").err, HasSubstr("also uses it"));
}

TEST(Trace, KeepsNamesAsText) {
    const Shell shell;
    std::string scene;
    for (const char* name :
         {R"("=1+1")", R"(" @sum")", R"('a,"b"')", R"("two\nlines")", "'é'", "'a;=1+1;b'"}) {
        scene += std::string("[[body]]\nshape.type = 'point'\nname = ") + name + "\n";
    }
    shell.folder.write("names.toml", scene);
    ASSERT_EQ(shell.thud("run names.toml --steps 0 --trace t.csv").status, 0);
    EXPECT_EQ(shell.folder.read("t.csv"), R"(step,body,x,y,angle,vx,vy
0,'=1+1,0,0,0,0,0
0,' @sum,0,0,0,0,0
0,"a,""b""",0,0,0,0,0
0,"two
lines",0,0,0,0,0
0,é,0,0,0,0,0
0,"a;'=1+1;b",0,0,0,0,0
)");
}

TEST(Output, ABadPathFailsBeforeTheRun) {
    const Shell shell;
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--png absent/a.png", "absent/a.png: cannot write the file: its folder does not"},
             {"--trace t.csv --png .", "it is a folder"},
             {"--trace ./drop.toml", "also uses it"},
             {"--trace same --png same", "also uses it"},
         }) {
        // A run that started would meet the limit on processor time, and not end with status 2.
        const Outcome outcome =
            shell.thud("run drop.toml --steps 1000000000 " + flags, "ulimit -t 5;");
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(files_in(shell), testing::ElementsAre("drop.toml"));
    EXPECT_EQ(shell.folder.read("drop.toml"), drop_scene);
}

TEST(Output, AFailedRunLeavesTheOldFileAndNoLitter) {
    const Shell shell;
    shell.folder.write("t.csv", "old");
    const Outcome full_disk =
        shell.thud("run drop.toml --trace t.csv", "trap '' XFSZ; ulimit -f 8;");
    EXPECT_EQ(full_disk.status, 2);
    EXPECT_THAT(full_disk.err, HasSubstr("t.csv: cannot write the file"));

    shell.folder.write("art.toml", std::string(drop_scene) + "image = 'drop.toml'");
    EXPECT_THAT(shell.thud("run art.toml --trace t.csv --png a.png").err,
                HasSubstr("art.toml:8: the image 'drop.toml' is not a readable PNG"));

    EXPECT_EQ(shell.folder.read("t.csv"), "old");
    EXPECT_THAT(files_in(shell), testing::UnorderedElementsAre("drop.toml", "art.toml", "t.csv"));
}

TEST(Output, WritesThroughALinkAndToStandardOutput) {
    const Shell shell;
    const auto link = shell.folder.path() / "link.csv";
    std::filesystem::create_symlink(shell.folder.write("real.csv", "old"), link);
    ASSERT_EQ(shell.thud("run drop.toml --steps 1 --trace link.csv").status, 0);
    EXPECT_TRUE(std::filesystem::is_symlink(link));
    EXPECT_EQ(shell.thud("run drop.toml --steps 1 --quiet --trace /dev/stdout").out,
              shell.folder.read("real.csv"));
}

}  // namespace
}  // namespace thud::test
