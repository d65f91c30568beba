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
