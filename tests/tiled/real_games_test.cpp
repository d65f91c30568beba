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
    {"type": "enum", "name": "Item", "storageType": "int", "values": ["key", "potion", "0.25"]},
    {"type": "enum", "name": "Bits", "storageType": "int", "valuesAsFlags": true, "values": ["A", "B"]},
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

TiledMap load_in_project(const std::string& text, MapOptions options = {}) {
    const Scratch folder;
    options.project = folder.write("game.tiled-project", game_project);
    return load(text, options);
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

TEST(RealGames, AnEnumsNumberIsNeitherBitsNorAnAmount) {
    for (const char* name : {"category", "mask", "friction", "gravity_scale"}) {
        const TiledMap map = load_in_project(box_map(typed(name, "int", "Item", "0")));
        const BodyDef& def = def_named(map, "object-1");
        EXPECT_EQ(def.filter, Filter{});
        EXPECT_EQ(def.friction, BodyDef{}.friction);
        EXPECT_EQ(def.gravity_scale, 1);
        EXPECT_THAT(map.object(1).properties.find(name)->choices, ElementsAre("key"));
        EXPECT_THAT(map.warnings(), ElementsAre(AllOf(HasSubstr(name), HasSubstr("'Item'"),
                                                      HasSubstr("left to the game"))));
    }
    const TiledMap meant = load_in_project(
        box_map(typed("mask", "int", "Bits", "2") + typed("friction", "int", "Item", "2")));
    EXPECT_EQ(def_named(meant, "object-1").filter.mask, 2U);
    EXPECT_EQ(def_named(meant, "object-1").friction, 0.25F);
    EXPECT_THAT(meant.warnings(), IsEmpty());
}

TEST(RealGames, AnEnumsNumberThatMayBeMeantIsUsedWithAWarning) {
    const TiledMap unknown = load(box_map(typed("mask", "int", "Bits", "2")));
    EXPECT_EQ(def_named(unknown, "object-1").filter.mask, 2U);
    EXPECT_THAT(unknown.warnings(), ElementsAre(HasSubstr("--project")));
    const TiledMap team = load_in_project(box_map(typed("group", "int", "Item", "1")));
    EXPECT_EQ(def_named(team, "object-1").filter.group, 1);
    EXPECT_THAT(team.warnings(), ElementsAre(HasSubstr("property_prefix")));
    const TiledMap prefixed = load_in_project(
        box_map(typed("my_mask", "int", "Item", "1") + typed("my_group", "int", "Item", "1")),
        {.property_prefix = "my_"});
    EXPECT_EQ(def_named(prefixed, "object-1").filter.mask, 1U);
    EXPECT_THAT(prefixed.warnings(), ElementsAre(HasSubstr("my_mask")));
}

TEST(RealGames, ExportedTypesDoForAProject) {
    const Scratch folder;
    const auto with = [&](const std::string& types) {
        return load(box_map("", "Crate"), {.project = folder.write("types.json", types)});
    };
    const std::string project = game_project;
    const std::size_t start = project.find("[\n");
    const TiledMap map = with(project.substr(start, project.size() - start - 1));
    EXPECT_EQ(def_named(map, "object-1").density, 5);
    EXPECT_ERROR(with(R"([{"name": "Crate", "properties": []}])"),
                 "types.json:1: ", "object types");
    EXPECT_ERROR(with("<objecttypes/>"), "types.json:1: ", "object types");
    EXPECT_ERROR(load(R"([{"type": "enum"}])"), "map.tmx:1: ", "--project");
    EXPECT_ERROR(with("[{}]"), "types.json:1: ", "needs 'name'");
    EXPECT_ERROR(with("[1, 2]"), "types.json:1: ", "array of objects");
}

TEST(RealGames, AClassOptionThatMatchesNothingWarns) {
    const std::string text = tmx(tileset("<tile id='1' type='Ice'/>") +
                                 "<objectgroup class='Zone'><object type='Mob'/></objectgroup>");
    EXPECT_THAT(load(text, {.classes = {{"mob", {.friction = 0}}}}).warnings(),
                ElementsAre(AllOf(HasSubstr("no class named 'mob'"), HasSubstr("mean 'Mob'"))));
    EXPECT_THAT(load(box_map(""), {.classes = {{"mob", {}}}}).warnings(),
                ElementsAre(HasSubstr("it has none")));
    EXPECT_THAT(
        load_in_project(text, {.classes = {{"Mob", {}}, {"Ice", {}}, {"Zone", {}}, {"Crate", {}}}})
            .warnings(),
        IsEmpty());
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

TEST(RealGames, AShapeThatMayBeAMarkerDoesNotCountAsAWall) {
    for (const std::string label : {"name='Spawn'", "type='Spawn'"}) {
        const std::string text = tmx(tileset("") + layer("Ground", 1, 1, "1") +
                                     objects("<object " + label + " width='9' height='9'/>"));
        EXPECT_THAT(load(text).warnings(),
                    ElementsAre(AllOf(HasSubstr("'Ground'"), HasSubstr("objects in 'Things'"))));
        for (const char* walls : {"Ground", "Things"})
            EXPECT_THAT(load(text, {.solid_layers = {walls}}).warnings(), IsEmpty());
    }
}

TEST(RealGames, AMissingTilesetIsAnErrorOnlyIfATileIsFromIt) {
    const std::string sets =
        tileset(tile(0, full_square)) + "<tileset firstgid='5' source='../gone.tsx'/>\n";
    const Scratch folder;
    const auto path = folder.write("map.tmx", tmx(sets + layer("G", 1, 1, "1")));
    const Scene scene = load_scene(folder.write("scene.toml", "[[map]]\nfile = 'map.tmx'"));
    EXPECT_EQ(scene.bodies.size(), 1U);
    EXPECT_THAT(TiledMap(path).warnings(),
                ElementsAre(AllOf(HasSubstr("map.tmx:2: "), HasSubstr("gone.tsx"))));
    for (const std::string& use : {layer("G", 1, 1, "6"), objects("<object gid='5'/>")})
        EXPECT_ERROR(load(tmx(sets + use)), "map.tmx:2: cannot read", "gone.tsx", "map.tmx:3");
}

TEST(RealGames, TheTilesetThatIsBuiltIntoTiledHasNoShapes) {
    const TiledMap map =
        load(tmx(tileset(tile(0, full_square)) +
                 "<tileset firstgid='5' source=':/automap-tiles.tsx'/>" + layer("G", 2, 1, "1,6")));
    EXPECT_THAT(bounds_of(def_named(map, "layer-G")), spans(0, 32, 0, 32));
    EXPECT_THAT(map.warnings(), ElementsAre(HasSubstr("built into Tiled")));
}

TEST(RealGames, APolygonWithNoPointsHasNoBody) {
    for (const std::string tag : {"polygon", "polyline"}) {
        const std::string empty = "<object id='1'><" + tag + " points=''/></object>";
        const TiledMap map =
            load(tmx(tileset(tile(0, empty)) + layer("G", 1, 1, "1") + objects(empty)),
                 {.solid_layers = {"G"}, .snap = 1});
        ASSERT_EQ(map.bodies().size(), 1U);
        EXPECT_THAT(bounds_of(def_named(map, "layer-G")), spans(0, 32, 0, 32));
        EXPECT_THAT(map.object(1).points, IsEmpty());
        EXPECT_THAT(map.warnings(), ElementsAre(HasSubstr("no points")));
    }
}

TEST(RealGames, ANegativeSizeReachesLeftOrUp) {
    const TiledMap map =
        load(tmx(tileset(tile(0, "<object x='8' width='-8' height='32'/>")) +
                 objects("<object id='1' x='5' width='-10' height='4'/>"
                         "<object id='2' width='-10' height='-10'><ellipse/></object>"
                         "<object id='3' width='-10' height='4' rotation='90'/>"
                         "<object id='4' gid='1' width='-32' height='32'/>")));
    EXPECT_THAT(bounds_of(def_named(map, "object-1")), spans(-5, 5, 0, 4));
    EXPECT_THAT(bounds_of(def_named(map, "object-2")), spans(-10, 0, -10, 0));
    EXPECT_THAT(bounds_of(def_named(map, "object-3")), spans(-4, 0, -10, 0));
    EXPECT_THAT(bounds_of(def_named(map, "object-4")), spans(-8, 0, -32, 0));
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
             {"map.lua", "return {}", "Lua"},
             {"map.js", "(function(name, data) {})", "JavaScript"},
             {"map.csv", "1,2\n", "CSV"},
             {"map.tbin", "tBIN10", "tIDE"},
             {"bug.thudrec", "THUDRECD\xC1", "thud compare"},
             {"bug.json", "THUDRECD\xC1", "recording"},
             {"save", "THUDSNAP\xC1", "snapshot"},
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

}  // namespace
}  // namespace thud::test
