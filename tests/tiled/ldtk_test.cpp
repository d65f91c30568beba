// What an LDtk project becomes.

#include <thud/scene.hpp>

#include "tiled/ldtk.hpp"

namespace thud::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<MapSprite> all_sprites(const TiledMap& map) {
    std::vector<MapSprite> sprites;
    map.for_each_sprite(map.bounds(), [&](const MapSprite& sprite) { sprites.push_back(sprite); });
    return sprites;
}

/// From where the source's top left is drawn to where its bottom right is.
Bounds drawn(const MapSprite& sprite) {
    return {sprite.placement.origin, map_point(sprite.placement, {1, 1})};
}

TEST(Ldtk, EachCellOfASolidIntGridCollidesAtItsLevelsPlace) {
    const TiledMap map = load_ldtk(keep_with());
    EXPECT_THAT(map.warnings(), IsEmpty());
    EXPECT_THAT(bounds_of(def_named(map, "Hall/layer-Walls")), spans(32, 96, 16, 32));
    EXPECT_THAT(bounds_of(def_named(map, "Yard/layer-Walls")), spans(96, 128, 16, 32));
    EXPECT_THAT(map.level("Hall").bounds, spans(32, 96, -16, 32));
    EXPECT_THAT(map.bounds(), spans(32, 128, -16, 32));
    EXPECT_EQ(map.tile_at("Walls", {70, 20}).value().class_name, "ice");
    EXPECT_TRUE(map.tile_at("Walls", {70, 20}).value().properties.flag("slippery"));
    EXPECT_EQ(map.tile_at("Walls", {90, 20}).value().id, 3U);
    EXPECT_EQ(map.tile_at("Walls", {100, 17}).value().class_name, "stone");
    EXPECT_FALSE(map.tile_at("Hall/Walls", {100, 17}));
    EXPECT_EQ(map.layer("Yard/Walls").level, 1U);
    EXPECT_THROW(def_named(load_ldtk(keep_with(), {}), "Hall/layer-Walls"), Error);
    EXPECT_THROW(
        def_named(load_ldtk(keep_with(), {.solid_layers = {"Hall/Walls"}}), "Yard/layer-Walls"),
        Error);
}

TEST(Ldtk, ValuesAndTheirGroupsAreClasses) {
    const TiledMap map = load_ldtk(
        keep_with(), {.solid_layers = {"Walls"},
                      .classes = {{"slippery", {.friction = 0}}, {"Walls-3", {.sensor = true}}}});
    EXPECT_THAT(bounds_of(def_named(map, "Hall/layer-Walls")), spans(32, 64, 16, 32));
    EXPECT_EQ(def_named(map, "Hall/layer-Walls-2").friction, 0);
    EXPECT_THAT(bounds_of(def_named(map, "Hall/layer-Walls-2")), spans(64, 80, 16, 32));
    EXPECT_TRUE(def_named(map, "Hall/layer-Walls-3").sensor);
}

TEST(Ldtk, TagsOfTilesAreClassesEvenBeneathAnotherTile) {
    const TiledMap map = load_ldtk(
        keep_with(), {.classes = {{"Spikes", {.sensor = true}}, {"Wood", {.friction = 0.25F}}}});
    const BodyDef& plank = def_named(map, "Hall/layer-Props-2");
    EXPECT_TRUE(plank.one_way);
    EXPECT_EQ(plank.friction, 0.25F);
    EXPECT_THAT(bounds_of(plank), spans(48, 64, 0, 16));
    EXPECT_TRUE(def_named(map, "Hall/layer-Props").sensor);
    EXPECT_EQ(map.tile_at("Props", {50, 8}).value().id, 2U);
    const MapTile spikes = map.tile_at("Props", {90, 8}).value();
    EXPECT_EQ(spikes.class_name, "Spikes");
    EXPECT_EQ(spikes.properties.text("data"), "hurts, a lot");
}

TEST(Ldtk, ATileThatMovesTakesItsArtAlong) {
    const TiledMap map =
        load_ldtk(keep_with(), {.classes = {{"Spikes", {.motion = Motion::dynamic}}}});
    EXPECT_THAT(bounds_of(def_named(map, "Hall/object-1")), spans(80, 96, 0, 16));
    const std::vector<MapSprite> art = all_sprites(map);
    ASSERT_EQ(art.size(), 5U);
    EXPECT_EQ(map.bodies()[art[3].body.value()].name, "Hall/object-1");
    EXPECT_THAT(art[3].source, spans(16, 32, 16, 32));
}

TEST(Ldtk, AnEntityIsASensorUnlessItIsSetUp) {
    const TiledMap map = load_ldtk(keep_with());
    EXPECT_EQ(map.object("Hall/Hero").position, (Vec2{42, 16}));
    EXPECT_TRUE(def_named(map, "Hall/object-1").sensor);
    EXPECT_THAT(bounds_of(def_named(map, "Hall/object-1")), spans(38, 46, 0, 16));
    const BodyDef& barrel = def_named(map, "Hall/object-2");
    EXPECT_FALSE(barrel.sensor);
    EXPECT_EQ(barrel.motion, Motion::dynamic);
    EXPECT_EQ(barrel.density, 2.5F);
    EXPECT_NEAR(barrel.shape.area(), 113.1, 0.1);
    for (const char* name : {"Hero", "actor"}) {
        const TiledMap solid = load_ldtk(keep_with(), {.classes = {{name, {.solid = true}}}});
        EXPECT_FALSE(def_named(solid, "Hall/object-1").sensor) << name;
    }
}

TEST(Ldtk, FieldsOfEveryTypeArrive) {
    const TiledMap map = load_ldtk(keep_with());
    const MapProperties& hero = map.object("Hall", 1).properties;
    EXPECT_EQ(hero.number("lives"), 3);
    EXPECT_EQ(hero.text("hat", "none"), "none");
    EXPECT_EQ(hero.members("says").text("0"), "hello, you");
    EXPECT_EQ(hero.members("says").text("2"), "bye");
    EXPECT_EQ(hero.find("way")->class_name, "Way");
    EXPECT_EQ(hero.find("tint")->type, MapProperty::Type::color);
    const MapProperties last = hero.members("path").members("1");
    EXPECT_THAT((std::array{last.number("cx"), last.number("x"), last.number("y")}),
                ElementsAre(3, 90, 8));
    EXPECT_EQ(map.object(hero.text("wants")).class_name, "Barrel");
    EXPECT_TRUE(hero.flag("actor"));
    EXPECT_THAT(map.level("Hall").properties.text("music"), testing::EndsWith("/tunes/hall.ogg"));
}

TEST(Ldtk, ArtComesBackToFrontWithItsFlipsAndOpacity) {
    const std::vector<MapSprite> art = all_sprites(load_ldtk(keep_with()));
    ASSERT_EQ(art.size(), 5U);
    EXPECT_THAT(drawn(art[0]), spans(35, 51, 20, 4));
    EXPECT_THAT(drawn(art[1]), spans(64, 48, 0, 16));
    EXPECT_THAT(art[2].source, spans(32, 48, 0, 16));
    EXPECT_EQ(art[2].opacity, 0.25F);
    EXPECT_THAT(drawn(art[4]), spans(-4, 4, -8, 0));
    EXPECT_TRUE(art[4].body);
    EXPECT_EQ(all_sprites(load_ldtk(keep_with("\"visible\": true", "\"visible\": false"))).size(),
              2U);
}

TEST(Ldtk, AnEntitysTileFillsItAsItsModeSays) {
    const auto art_in = [](const std::string& mode) {
        std::vector<MapSprite> art = all_sprites(load_ldtk(keep_with(
            {{"\"FitInside\"", mode},
             {R"([8, 32], "width": 8, "height": 16)", R"([8, 32], "width": 40, "height": 8)"}})));
        art.erase(art.begin(), art.begin() + 4);
        return art;
    };
    EXPECT_THAT(drawn(art_in("\"Stretch\"").at(0)), spans(-20, 20, -8, 0));
    EXPECT_THAT(drawn(art_in("\"FullSizeUncropped\"").at(0)), spans(-8, 8, -16, 0));
    EXPECT_THAT(art_in("\"FullSizeCropped\"").at(0).source, spans(48, 64, 8, 16));
    EXPECT_THAT(art_in("\"Cover\"").at(0).source, spans(48, 64, 12.8F, 16));
    EXPECT_THAT(drawn(art_in("\"Repeat\"").at(2)), spans(12, 20, -8, 0));
    const std::vector<MapSprite> slices =
        art_in(R"("NineSlice", "nineSliceBorders": [1, 2, 3, 4])");
    ASSERT_EQ(slices.size(), 6U * 3);
    EXPECT_THAT(slices.back().source, spans(62, 64, 13, 16));
    EXPECT_THAT(drawn(slices.back()), spans(18, 20, -3, 0));
}

TEST(Ldtk, ALevelsBackgroundIsDrawnFirst) {
    const std::vector<MapSprite> art = all_sprites(load_ldtk(keep_with(
        R"("bgRelPath": null, "__bgPos": null)",
        R"("bgRelPath": "art/cave.png", "__bgPos": {"topLeftPx": [0, 4], "scale": [2, 2], "cropRect": [1, 0, 32, 20]})")));
    EXPECT_THAT(art.at(0).source, spans(1, 33, 0, 20));
    EXPECT_THAT(drawn(art.at(0)), spans(32, 96, -12, 28));
}

TEST(Ldtk, WithYUpEverythingIsMirroredAboutTheOrigin) {
    const TiledMap map = load_ldtk(keep_with(), {.solid_layers = {"Walls"}}, YAxis::up);
    EXPECT_THAT(bounds_of(def_named(map, "Hall/layer-Walls")), spans(32, 96, -32, -16));
    EXPECT_THAT(bounds_of(def_named(map, "Hall/object-1")), spans(38, 46, -16, 0));
    EXPECT_THAT(map.level("Hall").bounds, spans(32, 96, -32, 16));
    EXPECT_EQ(map.object("Hero").properties.members("path").members("1").number("y"), -8);
    EXPECT_THAT(drawn(all_sprites(map).at(1)), spans(64, 48, 0, -16));
}

TEST(LdtkWorlds, ALinearLayoutLaysTheChosenLevelsEndToEnd) {
    const std::string across = keep_with("Free", "LinearHorizontal");
    EXPECT_THAT(load_ldtk(across).level("Hall").bounds, spans(0, 64, 0, 48));
    EXPECT_THAT(load_ldtk(across).level("Yard").bounds, spans(64, 96, 0, 32));
    EXPECT_THAT(load_ldtk(keep_with("Free", "LinearVertical")).level("Yard").bounds,
                spans(0, 32, 48, 80));
    EXPECT_THAT(load_ldtk(across, {.levels = {"Yard"}}).bounds(), spans(0, 32, 0, 32));
    EXPECT_THAT(load_ldtk(keep_with("Free", "GridVania"), {.levels = {"yard-iid"}}).bounds(),
                spans(96, 128, 0, 32));
    EXPECT_ERROR(load_ldtk(across, {.levels = {"Yart"}}), "keep.ldtk:1: ", "'Yart'", "'Yard'");
}

TEST(LdtkWorlds, LevelsFromBeforeThereWereLayoutsGoEndToEnd) {
    const TiledMap map = load_ldtk(keep_with({{R"("worldLayout": "Free",)", ""},
                                              {R"("worldX": 32, "worldY": -16,)", ""},
                                              {R"("worldX": 96, "worldY": 0,)", ""}}));
    EXPECT_THAT(map.level("Yard").bounds, spans(64, 96, 0, 32));
}

TEST(LdtkWorlds, AnOptionForALevelThatIsLeftOutWarnsButAMisspeltLayerFails) {
    const auto yard_with = [](const std::string& name) {
        return load_ldtk(keep_with(), {.solid_layers = {"Walls", name}, .levels = {"Yard"}});
    };
    for (const char* name : {"Hall", "Hall/Walls", "Props"})
        EXPECT_THAT(yard_with(name).warnings(), ElementsAre(HasSubstr(name)));
    EXPECT_ERROR(yard_with("Wals"), "no layer named 'Wals'", "'Walls'");
    EXPECT_ERROR(yard_with("Yard/Wals"), "did you mean 'Yard/Walls'");
}

TEST(Ldtk, AClassOptionWarnsUnlessTheProjectDefinesItsName) {
    MapOptions options{.solid_layers = {"Walls"}, .levels = {"Yard"}};
    for (const char* name : {"Hero", "actor", "ice", "slippery", "Walls-3", "Wood", "barrel"})
        options.classes[name].friction = 0;
    EXPECT_THAT(load_ldtk(keep_with(), options).warnings(),
                ElementsAre(testing::AllOf(HasSubstr("no class named 'barrel'"),
                                           HasSubstr("did you mean 'Barrel'"))));
}

TEST(LdtkWorlds, SeveralWorldsAreToldApartByName) {
    const auto world = [](const std::string& name, const std::string& csv) {
        return R"({"identifier": ")" + name + R"(", "worldLayout": "Free", "levels": [)" +
               ldtk_level("Start", 0, 2, csv) + "]}";
    };
    const std::string text = ldtk_project(R"("worldLayout": null, "levels": [], "worlds": [)" +
                                          world("Day", "1,0") + "," + world("Night", "0,1") + "]");
    const TiledMap both = load_ldtk(text);
    EXPECT_THAT(bounds_of(def_named(both, "Night/Start/layer-Walls")), spans(16, 32, 0, 16));
    EXPECT_THAT(both.warnings(), ElementsAre(HasSubstr("'Night/Start' lies over 'Day/Start'")));
    for (const char* name : {"Night", "Night/Start"}) {
        const TiledMap one = load_ldtk(text, {.solid_layers = {"Walls"}, .levels = {name}});
        EXPECT_EQ(one.bodies().size(), 1U);
        EXPECT_THAT(one.warnings(), IsEmpty());
    }
}

TEST(LdtkFiles, ALevelMayHaveAFileOfItsOwnWhichIsReadOnlyIfChosen) {
    const Scratch folder;
    const auto stub = [](const std::string& name) {
        return R"({"identifier": ")" + name +
               R"(", "worldX": 64, "worldY": 0, "pxWid": 32, "pxHei": 16,
                   "layerInstances": null, "externalRelPath": "my game\\)" +
               name + R"(.ldtkl"})";
    };
    const auto project = folder.write(
        "game.ldtk", ldtk_project("\"levels\": [" + stub("A") + "," + stub("B") + "]"));
    const auto level =
        folder.write("my game/A.ldtkl", "\xEF\xBB\xBF" + ldtk_level("A", 64, 2, "0,1"));
    const MapOptions options{.solid_layers = {"Walls"}, .levels = {"A"}};
    const TiledMap map(project, options);
    EXPECT_THAT(bounds_of(def_named(map, "A/layer-Walls")), spans(80, 96, 0, 16));
    EXPECT_THAT(map.files(), ElementsAre(project, level));
    EXPECT_ERROR(TiledMap{project}, "game.ldtk:4: ", "B.ldtkl");
    EXPECT_ERROR(load_scene(level), "A.ldtkl: ", "one level of an LDtk project");
    folder.write("my game/A.ldtkl", ldtk_level("A", 64, 2, "0,true"));
    EXPECT_ERROR(TiledMap(project, options), "A.ldtkl:2: ", "'true'");
}

TEST(LdtkFiles, OldVersionsGiveTheSameWorld) {
    const std::string old = keep_with(
        {{R"("intGridCsv": [0,0,0,0, 0,0,0,0, 1,1,1,1, 1,1,1,1])",
          R"("intGrid": [{"coordId": 8, "v": 0}, {"coordId": 9, "v": 0}, {"coordId": 10, "v": 0}, {"coordId": 11, "v": 0},
                        {"coordId": 12, "v": 0}, {"coordId": 13, "v": 0}, {"coordId": 14, "v": 0}, {"coordId": 15, "v": 0}])"},
         {R"([8, 32], "width": 8, "height": 16,)", "[8, 32],"},
         {R"("__pivot": [0.5, 1], "__tags": ["actor"],)", ""},
         {R"("x": 48, "y": 0, "w": 16, "h": 16)", R"("srcRect": [48, 0, 16, 16])"},
         {R"("t": 5,)", ""},
         {"__pxTotalOffsetX", "pxOffsetX"}});
    const MapOptions options{.solid_layers = {"Walls"},
                             .classes = {{"Spikes", {.solid = true}}, {"actor", {.friction = 0}}}};
    EXPECT_EQ(dump(load_ldtk(old, options)), dump(load_ldtk(keep_with(), options)));
    EXPECT_THAT(all_sprites(load_ldtk(old)).at(4).source, spans(48, 64, 0, 16));
    const TiledMap unnumbered =
        load_ldtk(ldtk_project("\"levels\": [" + ldtk_level("A", 0, 1, "2") + "]"));
    EXPECT_EQ(unnumbered.tile_at("Walls", {8, 8}).value().class_name, "ice");
}

TEST(LdtkFiles, TheWayThatItWasSavedChangesNothing) {
    std::string windows = "\xEF\xBB\xBF";
    std::string one_line;
    for (const char c : keep_with("art/cave", ".\\\\art\\\\cave")) {
        windows += c == '\n' ? "\r\n" : std::string(1, c);
        if (c != '\n') one_line += c;
    }
    for (const std::string& text : {windows, one_line}) {
        EXPECT_EQ(dump(load_ldtk(text)), dump(load_ldtk(keep_with())));
        EXPECT_EQ(all_sprites(load_ldtk(text)).size(), 5U);
    }
}

TEST(LdtkFiles, ErrorsNameTheLineAndTheCause) {
    for (const auto& [from, to, line, cause] : std::vector<std::array<std::string, 4>>{
             {"1,1,2,3", "1,1,2", "56", "call for 12 tiles, but the data has 11"},
             {"1,1,2,3", "1,1,\"x\",3", "58", "not 'x'"},
             {"1,1,2,3", "1,1,-2,3", "58", "an IntGrid value must be a whole number from 0 to"},
             {"1,1,2,3", "1,1,-1,3", "58", "not '-1'"},
             {"\"defs\"", "\"other\"", "1", "needs the object 'defs'"},
             {"\"defs\"", "\"defs\": null, \"other\"", "3", "needs the object 'defs'"},
             {"\"worldX\": 96,", "", "60", "needs 'worldX'"},
             {"\"worldY\": 0,", "", "60", "needs 'worldY'"},
             {"\"worldX\": 96, \"worldY\": 0,", "", "60", "needs 'worldX'"},
             {"\"entityInstances\"", "\"other\"", "30", "needs the array 'entityInstances'"},
             {"\"gridTiles\"", "\"other\"", "48", "needs the array 'gridTiles'"},
             {"\"worlds\": []", "\"worlds\": [{}]", "2", "world needs the array 'levels'"},
             {"\"intGridCsv\": [0,0,0,0,\n", "\"other\": [\n", "54", "'intGridCsv'"},
             {"[8, 32]", "[8]", "33", "px must be an array of 2 numbers"},
             {"[8, 32]", "[8, null]", "33", "px must be an array of numbers"},
             {"\"defUid\": 11", "\"defUid\": 12", "43", "defUid must be the uid of"},
             {"\"pxWid\": 32", "\"pxWid\": -32", "61", "pxWid must be a whole number"},
             {"\"worldX\": 96", "\"worldX\": 3999999", "60", "limit of 4000000"},
             {"\"__gridSize\": 8", "\"__gridSize\": 0", "64", "__gridSize must be"},
             {"IntGrid", "IntGird", "7", "__type must be one of"},
             {"\"Free\"", "\"Spiral\"", "2", "worldLayout must be one of"},
             {"\"f\": 1", "\"f\": 7", "51", "f must be a whole number from 0 to 3"},
             {"\"fieldInstances\": [],", "\"fieldInstances\": 3,", "61", "an array of objects"},
             {"\"Hero\", \"uid\"", "\"Hero\" \"uid\"", "14", "not valid JSON"}}) {
        const std::string text = keep_with(from, to);
        EXPECT_ERROR(load_ldtk(text), "keep.ldtk:" + line + ": ", cause);
    }
}

TEST(LdtkFiles, WhatWouldTakeTooMuchMemoryIsRefused) {
    EXPECT_ERROR(load_ldtk(keep_with(R"("layerDefUid": 2, "__cWid": 4, "__cHei": 3)",
                                     R"("layerDefUid": 2, "__cWid": 99999, "__cHei": 99999)")),
                 "keep.ldtk:48: ", "cells");
    EXPECT_ERROR(load_ldtk(keep_with({{"FitInside", "Repeat"},
                                      {R"([8, 32], "width": 8, "height": 16)",
                                       R"([8, 32], "width": 99999, "height": 99999)"}})),
                 "keep.ldtk:34: ", "limit of 4000000", "sprites");
    const auto stacked = [](int count) {
        std::string ids = "1";
        std::string tiles;
        for (int id = 10; id < 10 + count; ++id) {
            ids += "," + std::to_string(id);
            tiles += R"({"px": [0, 0], "src": [0, 0], "t": )" + std::to_string(id) + "},";
        }
        return load_ldtk(keep_with(
            {{"[1]", "[" + ids + "]"}, {"\"gridTiles\": [", "\"gridTiles\": [" + tiles}}));
    };
    EXPECT_NO_THROW(stacked(64));
    EXPECT_ERROR(stacked(65), "keep.ldtk:50: ", "limit of 64");
}

TEST(LdtkInAScene, LevelsAreChosenAndBodiesHaveNames) {
    const Scratch folder;
    const auto project = folder.write("keep.ldtk", keep_with());
    const auto scene_with = [&](const std::string& keys) {
        return load_scene(folder.write(
            "scene.toml", "[[map]]\nfile = 'keep.ldtk'\nsolid_layers = ['Walls']\n" + keys));
    };
    const Scene yard = scene_with("levels = ['Yard']");
    ASSERT_EQ(yard.bodies.size(), 1U);
    EXPECT_EQ(yard.bodies[0].name, "Yard/layer-Walls");
    EXPECT_EQ(scene_with("").bodies.size(), 5U);
    EXPECT_EQ(load_scene(project).bodies.size(), 3U);
    EXPECT_ERROR(scene_with("levels = []"), "scene.toml:4: ", "empty");
}

}  // namespace
}  // namespace thud::test
