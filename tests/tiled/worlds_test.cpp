// Tiled's `.world` files.

#include <thud/scene.hpp>

#include "tiled/maps.hpp"

namespace thud::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

std::string room_pattern(const std::string& regexp = R"(room-(\\d+)-(\\d+))") {
    return R"({"multiplierX": 64, "regexp": ")" + regexp + "\"}";
}

class TiledWorlds : public testing::Test {
protected:
    TiledMap load_world(const std::string& members,
                        const MapOptions& options = {.solid_layers = {"G"}}) const {
        return TiledMap(folder.write("all.world", R"({"type": "world", )" + members + "}"),
                        options);
    }

    const Scratch folder;
    const std::string room = tmx(property("music", "slow") + tileset("") + layer("G", 2, 1, "1,0") +
                                     objects("<object id='1' name='door' x='40'><point/></object>"),
                                 "width='2' height='1'");
};

TEST_F(TiledWorlds, EachMapStandsAtItsPlaceWithItsOwnTilesAndIds) {
    folder.write("west.tmx", room);
    folder.write("far/east.tmj", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 5, "name": "small", "tilecount": 1}], "layers": [
        {"type": "tilelayer", "name": "G", "width": 1, "height": 1, "data": [5]},
        {"type": "objectgroup", "objects": [{"id": 1, "name": "door", "x": 2}]}]})");
    const std::string maps =
        R"("maps": [{"fileName": "west.tmx", "x": -64, "y": 10}, {"fileName": "far\\east.tmj", "x": 0, "y": 0}])";
    const TiledMap map = load_world(maps);
    EXPECT_THAT(map.warnings(), IsEmpty());
    EXPECT_THAT(bounds_of(def_named(map, "west/layer-G")), spans(-64, -32, 10, 42));
    EXPECT_THAT(bounds_of(def_named(map, "east/layer-G")), spans(0, 8, 0, 8));
    EXPECT_EQ(def_named(map, "east/object-1").position, (Vec2{2, 0}));
    EXPECT_EQ(map.object("west/door").position, (Vec2{-24, 10}));
    EXPECT_EQ(map.tile_at("G", {4, 4}).value().tileset, "small");
    EXPECT_EQ(map.level("west").properties.text("music"), "slow");
    EXPECT_THAT(map.bounds(), spans(-64, 8, 0, 42));
    EXPECT_EQ(load_scene(folder.path() / "all.world").bodies.size(), 2U);
    EXPECT_THAT(load_world(maps, {.levels = {"east"}}).bounds(), spans(0, 8, 0, 8));
    EXPECT_ERROR(load_world(R"("maps": [{"fileName": "gone.tmx"}])"), "all.world:1: ", "gone.tmx");
    EXPECT_ERROR(load_world(R"("maps": [{"fileName": "all.world"}])"), "cycle");
    EXPECT_ERROR(load(room, {.levels = {"west"}}), "'west'", "no levels");
}

TEST_F(TiledWorlds, APatternPlacesTheMapsThatItMatches) {
    for (const char* name : {"room-0-0.tmx", "room-2-1.tmx", "other.tmx"}) folder.write(name, room);
    const auto with = [&](const std::string& regexp) {
        return load_world(
            R"("patterns": [{"multiplierX": 64, "multiplierY": 32, "offsetX": -5, "regexp": ")" +
            regexp + "\"}]");
    };
    const TiledMap map = with(R"(room-(\\d{1,3})-(\\d+)\\.tmx)");
    ASSERT_EQ(map.levels().size(), 2U);
    EXPECT_THAT(map.level("room-2-1").bounds, spans(123, 187, 32, 64));
    EXPECT_ERROR(with("room-(0"), "all.world:1: ", "regular expression");
    EXPECT_ERROR(with("room-(0)"), "all.world:1: ", "two groups");
    EXPECT_ERROR(with("((a?){99}){99}"), "all.world:1: ", "limit of 2000");
}

TEST_F(TiledWorlds, APatternMayHaveNamedGroupsAndPerlsAnchors) {
    folder.write("room-2-0.tmx", room);
    for (const char* regexp :
         {R"(room-(?<x>\\d+)-(?<y>\\d+))", R"(\\Aroom-(?P<x>\\d)-(?'y'\\d)\\.tmx\\z)",
          R"((?i)ROOM[(?<x>-](\\d)\\(?-(\\d))"}) {
        const TiledMap map = load_world("\"patterns\": [" + room_pattern(regexp) + "]");
        EXPECT_THAT(map.level("room-2-0").bounds, spans(128, 192, 0, 32)) << regexp;
    }
}

TEST_F(TiledWorlds, APatternLeavesOutBackupsAndHiddenFiles) {
    for (const char* name : {"room-0-0.tmx", "room-0-0.tmx.bak", "room-0-0.tmx~",
                             "Copy of room-0-0.tmx", "room-0-0.js", "._room-1-0.tmx"}) {
        folder.write(name, room);
    }
    const TiledMap map = load_world("\"patterns\": [" + room_pattern() + "]");
    EXPECT_THAT(map.levels(), ElementsAre(Field(&MapLevel::name, "room-0-0")));
    EXPECT_EQ(map.files().back().filename(), "room-0-0.tmx");
    EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr("as a copy"), HasSubstr("3 more"))));
}

TEST_F(TiledWorlds, AMapIsAddedOnceUnlessItIsListedForTwoPlaces) {
    folder.write("room-1-0.tmx", room);
    const std::string entry = R"({"fileName": "./room-1-0.tmx", "x": 7})";
    const std::string patterns = "\"patterns\": [" + room_pattern() + "," + room_pattern() + "]";
    for (const auto& [members, left] : std::vector<std::pair<std::string, float>>{
             {patterns, 64},
             {patterns + ", \"maps\": [" + entry + "]", 7},
             {"\"maps\": [" + entry + "," + entry + "]", 7}}) {
        const TiledMap map = load_world(members);
        ASSERT_EQ(map.levels().size(), 1U);
        EXPECT_EQ(map.bounds().min.x, left);
        EXPECT_THAT(map.warnings(), ElementsAre(HasSubstr("already has the map 'room-1-0.tmx'")));
    }
    const TiledMap twice = load_world("\"maps\": [" + entry + R"(, {"fileName": "room-1-0.tmx"}])");
    EXPECT_EQ(twice.levels().size(), 2U);
}

TEST_F(TiledWorlds, APatternThatMatchesNoFileWarns) {
    folder.write("west.tmx", room);
    EXPECT_THAT(
        load_world(R"("maps": [{"fileName": "west.tmx"}], "patterns": [)" + room_pattern() + "]")
            .warnings(),
        ElementsAre(AllOf(HasSubstr("all.world:1: "), HasSubstr("matches no file"))));
}

TEST_F(TiledWorlds, ALayerThatMayBeInAMapThatIsLeftOutOnlyWarns) {
    folder.write("west.tmx", room);
    folder.write("flor.tmx", tmx(tileset("") + layer("Floors", 1, 1, "1")));
    const std::string maps = R"("maps": [{"fileName": "west.tmx"}, {"fileName": "flor.tmx"}])";
    EXPECT_THAT(load_world(maps, {.solid_layers = {"G", "Floors"}, .levels = {"flor"}}).warnings(),
                ElementsAre(HasSubstr("no layer named 'G'")));
    EXPECT_ERROR(load_world(maps, {.solid_layers = {"flors"}, .levels = {"west", "flor"}}),
                 "no layer named 'flors'", "did you mean 'Floors'");
}

TEST_F(TiledWorlds, OneThatIsEmptyOrStartsWithACommentIsNotTakenForAScene) {
    folder.write("west.tmx", room);
    const auto with = [&](const std::string& text) {
        return load_scene(folder.write("all.world", text));
    };
    const std::string world = R"({"maps": [{"fileName": "west.tmx"}]})";
    EXPECT_EQ(with("// {\n/* a\nb */" + world).maps.size(), 1U);
    EXPECT_ERROR(with("# a\n" + world), "all.world:1: ", "not valid JSON");
    EXPECT_ERROR(with(""), "all.world: ", "it is empty");
    EXPECT_ERROR(with("\n// a"), "all.world:1: ", "file is empty");
    EXPECT_EQ(with("# {\n[[body]]\nshape = { type = 'circle', radius = 1 }").bodies.size(), 1U);
}

}  // namespace
}  // namespace thud::test
