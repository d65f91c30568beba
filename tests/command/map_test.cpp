#include "command/raster.hpp"
#include "command/shell.hpp"

namespace thud::test {
namespace {

using testing::HasSubstr;

/// Two tiles side by side, of which the first is flipped, and an object beneath them.
constexpr const char* two_tiles = R"(<map width="2" height="2" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="sheet.png" trans="00ff00"/></tileset>
<layer name="Art" width="2" height="2"><data encoding="csv">2147483649,2,0,0</data></layer>
<objectgroup><object id="1" y="6" width="8" height="2"/></objectgroup></map>)";

#ifdef THUD_HAS_TILED

/// The first tile is red on its left and blue on its right. The second is the key colour.
Raster sheet() {
    Raster raster{8, {}};
    for (int row = 0; row < 4; ++row) {
        for (const std::uint32_t color : {pure_red, pure_blue, 0x00FF00U, 0x00FF00U}) {
            raster.pixels.insert(raster.pixels.end(), 2, 0xFF000000 | color);
        }
    }
    return raster;
}

TEST(MapCommand, ArtIsDrawnFlippedKeyedAndUprightEitherWayUp) {
    const Shell shell;
    shell.folder.write("map.tmx", two_tiles);
    shell.folder.write("up.toml", "[world]\ny_axis = 'up'");
    write_png(sheet(), shell.folder.path() / "sheet.png");
    std::vector<Bounds> reds;
    for (const std::string config : {"", "--config up.toml"}) {
        const Outcome run = shell.thud("run map.tmx --steps 0 --png out.png " + config);
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_EQ(run.err, "");
        const Raster picture = read_png(shell.folder.path() / "out.png");
        const Bounds blue = picture.extent_of(pure_blue);
        reds.push_back(picture.extent_of(pure_red));
        EXPECT_EQ(reds.back().min.x, blue.max.x + 1);
        EXPECT_EQ(blue.size() + (Vec2{1, 1}), (Vec2{16, 32}));
        EXPECT_THAT(picture.find(0x00FF00), testing::IsEmpty());
    }
    EXPECT_EQ(reds[0], reds[1]);
    EXPECT_THAT(shell.thud("run map.tmx --png sheet.png").err, HasSubstr("also uses it"));
}

TEST(MapCommand, AMissingPictureIsOnlyMentioned) {
    const Shell shell;
    shell.folder.write("map.tmx", two_tiles);
    const Outcome run = shell.thud("run map.tmx --steps 0 --json --png out.png");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("object-1"));
    EXPECT_THAT(run.err, HasSubstr("map.tmx:2: the picture 'sheet.png' is missing"));
}

TEST(MapCommand, TheSampleRuns) {
    const Outcome run = Shell().thud("run --json --steps 120 --png out.png '" THUD_SOURCE_DIR
                                     "/samples/scenes/cave.tmx'");
    EXPECT_EQ(run.err, "");
    EXPECT_THAT(run.out, HasSubstr("layer-Ground"));
}

TEST(MapCommand, WarningsGoToStandardErrorAndEachOptionHasAFlag) {
    const Shell shell;
    shell.folder.write("map.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilecount="2"><tile id="1"><objectgroup><object y="0.5" width="8" height="7.5"/></objectgroup></tile></tileset>
<layer name="Old ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
<layer name="v1.2" width="2" height="1"><data encoding="csv">0,2</data></layer>
<objectgroup><object id="1" type="crate" x="40" width="8" height="8">
<properties><property name="category" value="potion"/></properties></object></objectgroup></map>)");
    shell.folder.write("game.tiled-project",
                       R"({"propertyTypes": [{"type": "class", "name": "crate",
        "members": [{"name": "motion", "value": "dynamic"}]}]})");
    shell.folder.write("scene.toml", "[[map]]\nfile = 'map.tmx'\nsnap = 1");
    const auto out = [&](const std::string& arguments) {
        return shell.thud("run --json --steps 9 " + arguments).out;
    };
    const std::string plain = out("map.tmx");
    for (const char* command : {"run", "compare --backends native,native"}) {
        const Outcome run = shell.thud(std::string(command) + " --steps 1 map.tmx");
        EXPECT_EQ(run.status, 0);
        EXPECT_THAT(run.err, testing::StartsWith("thud: warning: map.tmx:6: category"));
        EXPECT_EQ(
            shell.thud(std::string(command) + " --steps 1 --property-prefix thud_ map.tmx").err,
            "");
    }
    EXPECT_THAT(plain, testing::Not(HasSubstr("layer-Old ground")));
    EXPECT_THAT(out("--solid-layers 'Old ground' --solid-layers v1.2 map.tmx"),
                HasSubstr("layer-Old ground"));
    EXPECT_THAT(out("map.tmx --layers v1.2.solid=false"), testing::Not(HasSubstr("layer-v1.2")));
    EXPECT_THAT(out("map.tmx --snap 1"), HasSubstr("[8, 0, 16, 8]"));
    EXPECT_THAT(plain, HasSubstr("[8, 0.5, 16, 8]"));
    EXPECT_EQ(out("scene.toml --snap 0"), plain);
    const std::string falling = out("map.tmx --classes crate.density=1,crate.motion=dynamic");
    EXPECT_NE(falling, plain);
    EXPECT_EQ(out("map.tmx --project game.tiled-project"), falling);

    EXPECT_THAT(shell.thud("run map.tmx --layers Ground").err,
                HasSubstr("--layers: expected NAME.KEY=VALUE"));
    EXPECT_THAT(shell.thud("run map.tmx --classes a.frction=1").err, HasSubstr("'friction'"));
    EXPECT_THAT(shell.thud("view map.tmx --classes a.friction=-1").err,
                HasSubstr("--classes: friction"));
    EXPECT_THAT(shell.thud("run drop.toml --snap 1").err, HasSubstr("no [[map]]"));
}

TEST(MapCommand, AnLdtkProjectRunsAndItsLevelsAreChosenByFlag) {
    const Shell shell;
    std::filesystem::copy(THUD_SOURCE_DIR "/tests/tiled/fixtures/keep.ldtk", shell.folder.path());
    shell.folder.write("scene.toml", "[[map]]\nfile = 'keep.ldtk'\nlevels = ['Hall']");
    const Outcome all = shell.thud("run keep.ldtk --solid-layers Walls --seconds 2");
    EXPECT_EQ(all.err, "");
    EXPECT_NEAR(position_in(all.out, "Hall/object-2").y, 4, 0.5);
    const Outcome yard = shell.thud("run scene.toml --levels Yard --json --steps 0");
    EXPECT_THAT(yard.out, testing::Not(HasSubstr("Hall")));
    EXPECT_THAT(yard.err, testing::AllOf(HasSubstr("--solid-layers"), HasSubstr("'Walls'")));
}

#else

TEST(MapCommand, ABuildWithoutTiledSaysSo) {
    const Shell shell;
    shell.folder.write("map.tmx", two_tiles);
    const Outcome run = shell.thud("run map.tmx");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot read Tiled maps"));
}

#endif

}  // namespace
}  // namespace thud::test
