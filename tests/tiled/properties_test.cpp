// What properties and classes set, and how they reach a game or a scene.

#include <thud/scene.hpp>

#include "tiled/maps.hpp"

namespace thud::test {
namespace {

BodyDef box_with(const std::string& properties, const std::string& class_name = "",
                 const MapOptions& options = {}) {
    return def_named(load(tmx(objects("<object id='1' width='9' height='9' type='" + class_name +
                                      "'>" + properties + "</object>")),
                          options),
                     "object-1");
}

TEST(MapSettings, PropertiesSetUpABody) {
    const BodyDef def = box_with(
        property("motion", "Dynamic") + property("density", "2") + property("friction", "0.25") +
        property("restitution", "0.5") + property("linearDamping", "3") +
        property("angular-damping", "4") + property("Gravity Scale", "-1") +
        property("fixed_rotation", "true") + property("group", "-2") +
        property("category", "0x10") + property("mask", "-2") + property("enabled", "false"));
    EXPECT_EQ(def.motion, Motion::dynamic);
    EXPECT_THAT((std::array{def.density, def.friction, def.restitution, def.linear_damping,
                            def.angular_damping, def.gravity_scale}),
                testing::ElementsAre(2, 0.25F, 0.5F, 3, 4, -1));
    EXPECT_TRUE(def.fixed_rotation);
    EXPECT_FALSE(def.enabled);
    EXPECT_EQ(def.filter, (Filter{-2, 16, 0xFFFFFFFE}));
    EXPECT_EQ(box_with("").motion, Motion::fixed);
    EXPECT_EQ(box_with(property("bodyType", "kinematic")).motion, Motion::kinematic);
    EXPECT_TRUE(box_with(property("isSensor", "true")).sensor);
    EXPECT_TRUE(box_with(property("oneWay", "1")).one_way);
    EXPECT_FALSE(box_with(property("solid", "false")).enabled);
    EXPECT_TRUE(box_with("<properties><property name='Body' type='class'>" +
                         property("sensor", "true") + "</property></properties>")
                    .sensor);
    EXPECT_ERROR(box_with(property("density", "0"), "dynamic"), "map.tmx:2: ", "density");
}

TEST(MapSettings, APrefixLeavesPlainNamesToTheGame) {
    const std::string both = property("group", "goblins") + property("thud_group", "3");
    EXPECT_EQ(box_with(both).filter.group, 0);
    EXPECT_EQ(box_with(both, "", {.property_prefix = "thud_"}).filter.group, 3);
}

TEST(MapSettings, ClassesComeFromTheirNameTheProjectOrTheGame) {
    EXPECT_TRUE(box_with("", "OneWay").one_way);
    EXPECT_TRUE(box_with("", "sensor").sensor);
    const Scratch folder;
    const MapOptions options{
        .classes = {{"crate", {.friction = 0.2F}}},
        .project = folder.write("game.tiled-project", R"({"folders": ["."], "propertyTypes": [
            {"type": "enum", "name": "Way", "values": ["left", "right"]},
            {"type": "class", "name": "crate", "members": [
                {"name": "motion", "type": "string", "value": "dynamic"},
                {"name": "friction", "type": "float", "value": 0.9},
                {"name": "hits", "type": "int", "value": 3}]}]})")};
    EXPECT_EQ(box_with("", "crate", options).motion, Motion::dynamic);
    EXPECT_EQ(box_with("", "crate", options).friction, 0.2F);
    EXPECT_EQ(box_with(property("friction", "0.7"), "crate", options).friction, 0.7F);
    EXPECT_EQ(load(tmx(objects("<object id='1' type='crate'/>")), options)
                  .object(1)
                  .properties.number("hits"),
              3);
}

TEST(MapSettings, TheNearestSettingWins) {
    const std::string shape =
        "<object width='8' height='8'>" + property("friction", "4") + "</object>";
    const TiledMap map = load(
        tmx(tileset(tile(0, full_square) + tile(1, full_square, property("friction", "3")) +
                    tile(2, shape, property("friction", "3"))) +
            "<group>" + property("friction", "1") + property("restitution", "0.5") +
            objects("<object id='1' gid='1'/>") +
            objects(property("friction", "2") +
                    "<object id='2' gid='1'/><object id='3' gid='2'/><object id='4' gid='3'/>" +
                    "<object id='5' gid='3'>" + property("friction", "5") + "</object>") +
            "</group>"));
    for (int id = 1; id <= 5; ++id) {
        EXPECT_EQ(def_named(map, "object-" + std::to_string(id)).friction, static_cast<float>(id));
        EXPECT_EQ(def_named(map, "object-" + std::to_string(id)).restitution, 0.5F);
    }
}

TEST(MapSettings, AnObjectsClassGivesOnlyDefaults) {
    const TiledMap map =
        load(tmx(tileset(tile(0, full_square) + tile(1, full_square, property("friction", "3"))) +
                 objects("<object id='1' gid='1' type='ice'/><object id='2' gid='2' type='ice'/>")),
             {.classes = {{"ice", {.friction = 0.125F}}}});
    EXPECT_EQ(def_named(map, "object-1").friction, 0.125F);
    EXPECT_EQ(def_named(map, "object-2").friction, 3);
}

TEST(MapSettings, AClassNamedFixedIsTheGamesOwn) {
    const std::string set = tileset("<tile id='0' type='fixed'/>");
    EXPECT_TRUE(load(tmx(set + layer("G", 1, 1, "1"))).bodies().empty());
}

TEST(MapSettings, ADynamicLayerThatWouldComeApartIsRefused) {
    const std::string set = tileset(tile(1, full_square, property("friction", "0.1")));
    const std::string dynamic = property("motion", "dynamic");
    EXPECT_EQ(load(tmx(set + layer("Raft", 2, 1, "1,1", dynamic))).bodies().size(), 1U);
    EXPECT_ERROR(load(tmx(set + layer("Raft", 2, 1, "1,2", dynamic))), "map.tmx:2: ", "'Raft'",
                 "come apart");
}

TEST(MapSettings, ATileWithNoShapesCollidesOnlyWhenAsked) {
    const std::string text =
        tmx(tileset("<tile id='1'>" + property("collides", "true") + "</tile><tile id='2'>" +
                    property("solid", "false") + "</tile>") +
            "<group name='All'>" + layer("Ground", 3, 1, "1,2,3") +
            objects("<object id='1' gid='1'/>") + "</group>");
    EXPECT_THAT(bounds_of(def_named(load(text), "layer-Ground")), spans(32, 64, 0, 32));
    EXPECT_FALSE(def_named(load(text), "object-1").enabled);
    const TiledMap solid = load(text, {.solid_layers = {"All"}});
    EXPECT_THAT(bounds_of(def_named(solid, "layer-Ground")), spans(0, 64, 0, 32));
    EXPECT_TRUE(def_named(solid, "object-1").enabled);
    const TiledMap coins = load(text, {.layers = {{"Things", {.sensor = true}}}});
    EXPECT_TRUE(def_named(coins, "object-1").enabled && def_named(coins, "object-1").sensor);
    EXPECT_ERROR(load(text, {.solid_layers = {"ground"}}), "no layer named 'ground'", "'Ground'");
}

TEST(MapSettings, ShapesThatAreSetUpDifferentlyGetBodiesOfTheirOwn) {
    const std::string set = tileset(tile(0,
                                         "<object type='sensor' width='32' height='8'/>"
                                         "<object y='8' width='32' height='24'/>"));
    const TiledMap map =
        load(tmx(set + layer("G", 1, 1, "1") +
                 objects("<object id='1' gid='1'/><object id='2' gid='1' type='dynamic'/>")));
    ASSERT_EQ(map.bodies().size(), 5U);
    for (const std::string name : {"layer-G", "object-1", "object-2"}) {
        EXPECT_EQ(def_named(map, name).shape.area(), 32 * 24);
        EXPECT_FALSE(def_named(map, name).sensor);
    }
    EXPECT_TRUE(def_named(map, "layer-G-2").sensor);
    EXPECT_TRUE(def_named(map, "object-1-2").sensor);
}

TEST(MapSettings, ADynamicTileIsAnObjectAndAKinematicLayerIsOneBody) {
    const std::string set = tileset("<tile id='1' type='dynamic'/>");
    const TiledMap crates = load(tmx(set + layer("G", 3, 1, "2,0,2")));
    ASSERT_EQ(crates.objects().size(), 2U);
    EXPECT_EQ(def_named(crates, "object-2").motion, Motion::dynamic);
    EXPECT_THAT(bounds_of(def_named(crates, "object-2")), spans(64, 96, 0, 32));
    const TiledMap lift = load(tmx(set + layer("G", 2, 1, "1,1", property("motion", "kinematic"))));
    ASSERT_EQ(lift.bodies().size(), 1U);
    EXPECT_EQ(lift.bodies()[0].def.motion, Motion::kinematic);
}

TEST(MapInAGame, HandlesLeadToObjectsAndBack) {
    World world = make_world({});
    const BodyId own = add_floor(world);
    TiledMap map = add_map(world, fixture("twin.tmx"));
    const MapObject& crate = map.object("crate");
    EXPECT_EQ(world.motion(crate.body), Motion::dynamic);
    EXPECT_EQ(map.object_of(crate.body), &crate);
    EXPECT_EQ(map.layer_of(crate.body)->name, "Things");
    EXPECT_EQ(map.object_of(map.layer("Ground").bodies.at(1)), nullptr);
    EXPECT_EQ(map.layer_of(own), nullptr);
    EXPECT_TRUE(world.definition(map.object("start").body).sensor);
    EXPECT_FALSE(map.object(7).body);
    EXPECT_EQ(map.tile_at("Ground", {30, 20}).value().properties.number("friction"), 0.05);
    EXPECT_ERROR(map.object("crat"), "'crate'");
    EXPECT_ERROR(crate.properties.number("motion"), "twin.tmx:45: ", "a number");

    world.destroy(crate.body);
    map.remove_from(world);
    EXPECT_EQ(world.body_count(), 1U);
    World upward = make_world({.y_axis = YAxis::up});
    EXPECT_ERROR(map.add_to(upward), "y_axis");
    EXPECT_EQ(add_map(upward, fixture("twin.tmx")).object("start").position.y, 42);
}

TEST(MapInAGame, AnObjectListsAllItsBodiesAndHasItsTilesetsProperties) {
    TiledMap map = load(tmx(
        tileset(
            property("worth", "3") +
            tile(0, "<object width='8' height='8'/><object type='sensor' width='9' height='9'/>")) +
        objects("<object id='1' gid='1'/>")));
    const MapObject& coin = map.object(1);
    EXPECT_EQ(coin.properties.number("worth"), 3);
    World world = make_world({});
    for (int round = 0; round < 2; ++round) {
        map.add_to(world);
        ASSERT_EQ(coin.bodies.size(), 2U);
        EXPECT_EQ(coin.body, coin.bodies[0]);
        for (const BodyId body : coin.bodies) world.destroy(body);
        EXPECT_EQ(world.body_count(), 0U);
    }
}

TEST(MapInAGame, PropertiesOfEveryTypeArrive) {
    const Scratch folder;
    const TiledMap map(folder.write("levels/map.tmx", tmx(R"(<properties>
        <property name="next" type="file" value="..\two.tmx"/><property name="story">one
two</property><property name="odds" type="list"><item type="int" value="4"/><item value="x"/></property>
        </properties>)")));
    EXPECT_EQ(map.properties().text("next"), (folder.path() / "levels/../two.tmx").string());
    EXPECT_EQ(map.properties().text("story"), "one\ntwo");
    EXPECT_EQ(map.properties().members("odds").text("1"), "x");
    EXPECT_EQ(map.properties().all().size(), 3U);
    EXPECT_EQ(map.properties().number("absent", 7), 7);
}

TEST(MapInAScene, ItsBodiesHaveNamesThatActionsCanUse) {
    const Scratch folder;
    folder.write("a/level.tmx", tmx(tileset("") + layer("Ground", 1, 1, "1") +
                                    objects("<object id='3' type='coin' width='4' height='4'/>")));
    const std::string table = "[[map]]\nfile = 'a\\level.tmx'\n";
    const auto scene_of = [&](const std::string& text) {
        return load_scene(folder.write("scene.toml", text));
    };
    const Scene scene = scene_of(table + R"(solid_layers = ["Ground"]
        layers.Ground.friction = 0.125
        classes.coin = { sensor = true, mask = 0xFFFFFFF0 }
        [[action]]
        at = 0
        do = "destroy"
        body = "object-3")");
    ASSERT_EQ(scene.bodies.size(), 2U);
    EXPECT_EQ(scene.bodies[0].name, "layer-Ground");
    EXPECT_EQ(scene.bodies[0].def.friction, 0.125F);
    EXPECT_TRUE(scene.bodies[1].def.sensor);
    EXPECT_EQ(scene.bodies[1].def.filter.mask, 0xFFFFFFF0);
    EXPECT_EQ(scene.actions.at(0).body, 1U);

    EXPECT_ERROR(scene_of(table + table), "scene.toml:4: ", "'object-3'", "name");
    EXPECT_EQ(scene_of(table + table + "name = 'b'").bodies.at(1).name, "b/object-3");
    EXPECT_ERROR(scene_of(table + "name = ''"), "scene.toml:3: ", "empty");
    EXPECT_THAT([&] { scene_of(table + "layers.Ground.friction = 'hi'"); },
                testing::ThrowsMessage<Error>(testing::EndsWith("not 'hi'")));
    EXPECT_ERROR(scene_of(table + "solid_layer = []"), "scene.toml:3: ", "'solid_layers'");
    EXPECT_ERROR(scene_of(table + "solid_layers = ['Grond']"), "scene.toml:2: ", "'Ground'");
    EXPECT_ERROR(scene_of(table + "classes.coin.sensr = true"), "scene.toml:3: ", "'sensor'");
}

TEST(MapInAScene, AMapStandsInForASceneAndFollowsTheConfig) {
    const Scratch folder;
    const auto map = folder.write("LEVEL.TMX", tmx(objects("<object id='1' y='6'/>")));
    EXPECT_EQ(load_scene(map).bodies.at(0).def.position.y, 6);
    const auto config = folder.write("up.toml", "[world]\ny_axis = 'up'");
    EXPECT_EQ(load_scene_with_config(map, config).bodies.at(0).def.position.y, 250);
    EXPECT_EQ(load_scene(fixture("twin.tmj")).bodies.size(), 8U);
}

}  // namespace
}  // namespace thud::test
