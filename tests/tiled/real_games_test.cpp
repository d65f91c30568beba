// What the maps of real games have, which the format's reference does not lead one to expect.

#include <thud/scene.hpp>

#include "tiled/maps.hpp"

namespace thud::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* game_project = R"({"folders": ["."], "propertyTypes": [
    {"type": "class", "name": "Crate", "members": [
        {"name": "physics", "type": "class", "propertyType": "Physics", "value": {"friction": 0.25}}]},
    {"type": "class", "name": "Physics", "members": [
        {"name": "motion", "type": "int", "propertyType": "Motion", "value": 2},
        {"name": "mask", "type": "string", "propertyType": "Kinds", "value": "Player,Enemy,Wall"},
        {"name": "sound", "type": "file", "value": ""},
        {"name": "density", "type": "float", "value": 5}]},
    {"type": "class", "name": "Loop", "members": [
        {"name": "body", "type": "class", "propertyType": "Loop", "value": {}}]},
    {"type": "enum", "name": "Motion", "storageType": "int", "valuesAsFlags": false,
     "values": ["static", "kinematic", "dynamic"]},
    {"type": "enum", "name": "Kinds", "storageType": "string", "valuesAsFlags": true,
     "values": ["Player", "Enemy", "Wall"]}]})";

std::string box_map(const std::string& properties, const std::string& class_name = "") {
    return tmx(objects("<object id='1' width='9' height='9' type='" + class_name + "'>" +
                       properties + "</object>"));
}

std::string json_box_map(const std::string& property) {
    return R"({"width": 8, "height": 8, "tilewidth": 32, "tileheight": 32, "layers": [{"type": "objectgroup",
        "objects": [{"id": 1, "width": 9, "height": 9, "properties": [)" +
           property + "]}]}]}";
}

std::string typed(const std::string& name, const std::string& type, const std::string& custom,
                  const std::string& value, const std::string& members = "") {
    return "<properties><property name='" + name + "' type='" + type + "' propertytype='" + custom +
           "' value='" + value + "'>" + members + "</property></properties>";
}

TiledMap load_in_project(const std::string& text) {
    const Scratch folder;
    return load(text, {.project = folder.write("game.tiled-project", game_project)});
}

TEST(RealGames, ObjectsThatShareAnIdEachGetABody) {
    const TiledMap map =
        load(tmx(objects("<object id='7' width='16' height='16'/>\n<object id='7' x='32' "
                         "width='16' height='16'/>")));
    EXPECT_THAT(bounds_of(def_named(map, "object-7")), spans(0, 16, 0, 16));
    EXPECT_THAT(bounds_of(def_named(map, "object-7-2")), spans(32, 48, 0, 16));
    EXPECT_EQ(map.object(7).position.x, 0);
    EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr("map.tmx:3: "), HasSubstr("id 7"),
                                                  HasSubstr("map.tmx:2"))));
}

TEST(RealGames, APropertyThatCannotBeOursIsLeftToTheGameWithAWarning) {
    for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
             {"category", "potion"}, {"mask", "true"}, {"friction", "-1"}, {"motion", "patrol"}}) {
        const TiledMap map = load(box_map(property(name, value) + property("restitution", "0.5")));
        const BodyDef& def = def_named(map, "object-1");
        EXPECT_EQ(map.object(1).properties.text(name), value);
        EXPECT_EQ(def.filter, Filter{});
        EXPECT_EQ(def.friction, BodyDef{}.friction);
        EXPECT_EQ(def.restitution, 0.5F);
        EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr("map.tmx:2: "), HasSubstr(name),
                                                      HasSubstr("property_prefix"))));
    }
    EXPECT_ERROR(load(box_map(property("thud_mask", "true")), {.property_prefix = "thud_"}),
                 "map.tmx:2: ", "'true'");
}

TEST(RealGames, OneSlipOnManyObjectsIsOneWarning) {
    const std::string potion = "<object>" + property("category", "potion") + "</object>";
    EXPECT_THAT(load(tmx(objects(repeated(potion, 500)))).warnings(),
                ElementsAre(HasSubstr("and 499 more")));
    std::string all_different;
    for (std::size_t i = 0; i < 103; ++i)
        all_different += property("mask" + std::string(i, '_'), "x");
    const TiledMap map = load(box_map(all_different));
    ASSERT_EQ(map.warnings().size(), 100U);
    EXPECT_THAT(map.warnings().back(), HasSubstr("3 later warnings"));
}

TEST(RealGames, AClassTypedPropertyHasTheDefaultsOfItsClass) {
    const std::string untouched = box_map(typed("physics", "class", "Physics", ""));
    for (const std::string& text :
         {untouched, box_map("", "Crate"),
          json_box_map(
              R"({"name": "physics", "type": "class", "propertytype": "Physics", "value": {}})")}) {
        const TiledMap map = load_in_project(text);
        EXPECT_EQ(def_named(map, "object-1").motion, Motion::dynamic);
        EXPECT_EQ(def_named(map, "object-1").density, 5);
        EXPECT_EQ(map.object(1).properties.members("physics").number("density"), 5);
        EXPECT_THAT(map.warnings(), IsEmpty());
    }
    EXPECT_EQ(def_named(load_in_project(box_map("", "Crate")), "object-1").friction, 0.25F);
    const TiledMap heavier = load_in_project(
        box_map(typed("physics", "class", "Physics", "", property("density", "7"))));
    EXPECT_EQ(def_named(heavier, "object-1").density, 7);
    EXPECT_EQ(def_named(heavier, "object-1").motion, Motion::dynamic);
    EXPECT_THAT(load(untouched).warnings(),
                ElementsAre(AllOf(HasSubstr("'Physics'"), HasSubstr("project"))));
}

TEST(RealGames, EnumsAreResolvedFromTheProject) {
    const std::string flags = box_map(typed("mask", "string", "Kinds", "Player,Wall"));
    const TiledMap map = load_in_project(flags);
    EXPECT_EQ(def_named(map, "object-1").filter.mask, 0b101U);
    EXPECT_THAT(map.object(1).properties.find("mask")->choices, ElementsAre("Player", "Wall"));
    EXPECT_EQ(def_named(load_in_project(box_map(typed("mask", "string", "Kinds", ""))), "object-1")
                  .filter.mask,
              0U);
    const std::string numbered = box_map(typed("motion", "int", "Motion", "2"));
    EXPECT_EQ(def_named(load_in_project(numbered), "object-1").motion, Motion::dynamic);
    for (const std::string& text : {flags, numbered}) {
        EXPECT_THAT(load(text).warnings(), ElementsAre(HasSubstr("project")));
    }
    EXPECT_THAT(load_in_project(box_map(typed("motion", "int", "Motion", "3"))).warnings(),
                ElementsAre(HasSubstr("'3'")));
}

TEST(RealGames, TheMembersOfAClassInJsonTakeTheirTypesFromTheProject) {
    const TiledMap map = load_in_project(
        json_box_map(R"({"name": "physics", "type": "class", "propertytype": "Physics",
        "value": {"motion": 1, "mask": "Enemy", "sound": "thump.wav"}})"));
    EXPECT_EQ(def_named(map, "object-1").motion, Motion::kinematic);
    EXPECT_EQ(def_named(map, "object-1").filter.mask, 2U);
    EXPECT_THAT(map.object(1).properties.members("physics").text("sound"),
                testing::EndsWith("/thump.wav"));
}

TEST(RealGames, AListInAClassIsTheSameInBothFormats) {
    const std::string list =
        "<properties><property name='drops' type='list'><item type='int' value='4'/>"
        "<item value='a, b'/><item type='list'><item type='bool' "
        "value='true'/></item></property></properties>";
    const std::string lead =
        R"({"name": "loot", "type": "class", "propertytype": "Loot", "value": {"drops": )";
    for (const std::string& text :
         {box_map(typed("loot", "class", "Loot", "", list)),
          json_box_map(lead + R"([{"type": "int", "value": 4}, {"type": "string", "value": "a, b"},
                                     {"type": "list", "value": [{"type": "bool", "value": true}]}]}})"),
          json_box_map(lead + R"([4, "a, b", [true]]}})")}) {
        const MapProperties drops =
            load(text).object(1).properties.members("loot").members("drops");
        EXPECT_EQ(drops.all().size(), 3U);
        EXPECT_EQ(drops.number("0"), 4);
        EXPECT_EQ(drops.text("1"), "a, b");
        EXPECT_TRUE(drops.members("2").flag("0"));
    }
}

TEST(RealGames, AMapWithNothingSolidSaysWhatToDo) {
    const std::string layers = tileset("") + layer("Sky", 1, 1, "1") + layer("Unused", 1, 1, "0") +
                               layer("Ground", 1, 1, "2");
    const std::string text = tmx(layers + objects("<object id='1'><point/></object>"));
    EXPECT_THAT(load(text).warnings(),
                ElementsAre(AllOf(HasSubstr("solid_layers"), HasSubstr("'Sky', 'Ground'"))));
    EXPECT_THAT(load(text, {.solid_layers = {"Ground"}}).warnings(), IsEmpty());
    EXPECT_THAT(load(tmx(layers + objects("<object id='1' width='9' height='9'/>"))).warnings(),
                IsEmpty());
}

TEST(RealGames, ATileThatItsTilesetHasLostHasNoShapes) {
    const TiledMap map = load(tmx(tileset(tile(0, full_square)) + layer("G", 2, 1, "1,99")));
    EXPECT_THAT(bounds_of(def_named(map, "layer-G")), spans(0, 32, 0, 32));
    EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr("map.tmx:2: "), HasSubstr("gid 99"))));
    EXPECT_ERROR(load(tmx(layer("G", 1, 1, "1"))), "map.tmx:2: ", "in no tileset");
}

TEST(RealGames, APolygonThatCrossesItselfCollidesAsItsOutline) {
    const TiledMap map =
        load(tmx(objects("<object id='1'><polygon points='0,0 20,20 20,0 0,20'/></object>")));
    EXPECT_EQ(def_named(map, "object-1").shape.pieces().size(), 4U);
    EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr("map.tmx:2: "), HasSubstr("cross"))));
}

TEST(OtherFormats, AreRefusedByName) {
    const Scratch folder;
    for (const auto& [file, text, name] : std::vector<std::array<std::string, 3>>{
             {"car.rube", R"({"metaworld": {}})", "R.U.B.E."},
             {"car.json", R"({"body": [], "stepsPerSecond": 60})", "R.U.B.E."},
             {"hero.ATLAS", "hero.png\nsize: 64,64\n", "texture atlas"},
             {"one.json", R"({"ogmoVersion": "3.4.0", "layers": [{}]})", "Ogmo"},
             {"one.tscn", "[gd_scene format=3]\n", "Godot"},
             {"shapes.xml", "<bodydef/>", "PhysicsEditor"},
             {"robot.world", "<sdf/>", "Gazebo"},
             {"game.tiled-project", game_project, "Tiled project"}}) {
        const std::filesystem::path path = folder.write(file, text);
        EXPECT_ERROR(load_scene(path), file + ": this is ", name);
        EXPECT_ERROR(TiledMap{path}, file + ": this is ", name);
    }
    for (const char* file : {"mine.world", "mine.atlas"}) {
        EXPECT_EQ(
            load_scene(folder.write(file, "[[body]]\nshape = { type = 'circle', radius = 1 }"))
                .bodies.size(),
            1U);
    }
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

}  // namespace
}  // namespace thud::test
