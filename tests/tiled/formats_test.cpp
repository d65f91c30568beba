// The ways of writing one map, and the errors for those that are wrong.

#include "tiled/maps.hpp"
#include "tiled/packing.hpp"

namespace thud::test {
namespace {

const std::string ramp_set =
    tileset(tile(0, "<object><polygon points='0,32 32,0 32,32'/></object>"));
const std::string two_by_two = "width='2' height='2'";
const std::string four_tiles = bytes_of({0, 1, 1 | flip_x, 1 | swap_axes});

std::string text_of(const std::string& fixture_name) {
    std::ostringstream text;
    text << std::ifstream(fixture(fixture_name)).rdbuf();
    return text.str();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(MapFormats, TmxAndJsonGiveTheSameWorldAndProperties) {
    EXPECT_EQ(dump(TiledMap(fixture("twin.tmx"))), dump(TiledMap(fixture("twin.tmj"))));
    for (const char* name : {"twin.tmx", "twin.tmj"}) {
        const TiledMap map(fixture(name));
        EXPECT_EQ(map.bodies().size(), 8U);
        EXPECT_EQ(map.class_name(), "cave");
        EXPECT_EQ(map.properties().text("title"), "Höhle");
        EXPECT_EQ(map.object(6).class_name, "tree");
        const MapProperties& crate = map.object("crate").properties;
        EXPECT_EQ(crate.find("loot")->class_name, "Loot");
        EXPECT_EQ(crate.members("loot").number("coins"), 3);
        EXPECT_EQ(crate.members("loot").find("rare")->type, MapProperty::Type::flag);
        EXPECT_EQ(map.pictures()[0].size, Vec2{});
    }
}

TEST(MapFormats, EveryEncodingGivesTheSameWorld) {
    const std::string csv =
        dump(load(tmx(ramp_set + layer("Ground", 2, 2, "0,1,\n2147483649,536870913"))));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 4);
    EXPECT_EQ(
        dump(load(tmx(ramp_set + layer("Ground", 2, 2, " 0, 1.0\n-2147483647 ,536870913,\n")))),
        csv);
    EXPECT_EQ(dump(load(tmx(ramp_set +
                            "<layer name='Ground' width='2' height='2'><data><tile/><tile gid='1'/>"
                            "<tile gid='2147483649'/><tile gid='536870913'/></data></layer>"))),
              csv);
    const Scratch folder;
    folder.write("set.tsx", ramp_set);
    for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
        const std::string packed = compressed(four_tiles, method);
        EXPECT_EQ(dump(load(tmx(ramp_set + packed_layer(two_by_two, method, packed)))), csv)
            << method;
        const std::string json =
            R"({"infinite": true, "tilewidth": 32, "tileheight": 32,
                "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
                "layers": [{"type": "tilelayer", "name": "Ground", "encoding": "base64", "compression": ")" +
            method + R"(", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": ")" +
            base64(packed) + "\"}]}]}";
        EXPECT_EQ(dump(TiledMap(folder.write("map.json", json))), csv) << method;
    }
}

TEST(MapFormats, OldVersionsLoad) {
    const TiledMap json =
        load(R"({"version": 1, "width": 2, "height": 1, "tilewidth": 32, "tileheight": 32,
        "properties": {"lives": "3", "tint": "#ff000000"}, "propertytypes": {"tint": "color"},
        "tilesets": [{"firstgid": 1, "tilewidth": 32, "tileheight": 32, "image": "a.png",
            "tileproperties": {"1": {"friction": "0.25"}},
            "tiles": {"1": {"type": "ice", "objectgroup": {"objects": [{"width": 32, "height": 8}]}}}}],
        "layers": [{"type": "tilelayer", "name": "G", "width": 2, "height": 1, "data": [1, 2]},
            {"type": "objectgroup", "objects": [{"x": 1, "properties": {}}, {"id": 4}, {"gid": 2}]}]})");
    EXPECT_EQ(json.properties().number("lives"), 3);
    EXPECT_EQ(json.properties().find("tint")->type, MapProperty::Type::color);
    EXPECT_EQ(def_named(json, "layer-G").friction, 0.25F);
    EXPECT_THAT(bounds_of(def_named(json, "layer-G")), spans(32, 64, 0, 8));
    EXPECT_EQ(json.object(5).position.x, 1);
    EXPECT_EQ(json.object(6).class_name, "ice");

    const TiledMap version_1_9 =
        load(tmx(tileset("<tile id='0' class='coin'/>") +
                 objects("<object id='1' class='door'/><object id='2' gid='1'/>")));
    EXPECT_EQ(version_1_9.object(1).class_name, "door");
    EXPECT_EQ(version_1_9.object(2).class_name, "coin");
}

TEST(MapFormats, ATemplateSuppliesWhatItsInstanceLeavesOut) {
    const Scratch folder;
    folder.write("art/bar.tj", R"({"type": "template", "object": {"width": 16, "height": 8}})");
    folder.write("art/set.tsj", R"({"name": "set", "tilewidth": 32, "tileheight": 32, "tiles":
        [{"id": 0, "objectgroup": {"objects": [{"template": "bar.tj", "x": 4}]}}]})");
    folder.write("things/crate.tx",
                 "<template><tileset firstgid='7' source='../art/set.tsj'/>"
                 "<object name='crate' type='box' gid='7' width='64' height='64' rotation='90'>" +
                     property("friction", "0.1") + property("loot", "key") +
                     "</object></template>");
    const TiledMap map(folder.write(
        "map.tmx",
        tmx(tileset("") +
            objects("<object id='1' template='things/crate.tx' x='100'/>"
                    "<object id='2' template='things/crate.tx' rotation='0' width='32'>" +
                    property("friction", "0.9") + "</object>"))));
    EXPECT_THAT(bounds_of(def_named(map, "object-1")), spans(148, 164, 8, 40));
    EXPECT_THAT(bounds_of(def_named(map, "object-2")), spans(4, 20, -64, -48));
    EXPECT_EQ(def_named(map, "object-1").friction, 0.1F);
    EXPECT_EQ(def_named(map, "object-2").friction, 0.9F);
    EXPECT_EQ(map.object(2).class_name, "box");
    EXPECT_EQ(map.object(2).properties.text("loot"), "key");
    EXPECT_EQ(map.files().size(), 4U);
}

TEST(MapFormats, FilesAsPeopleSaveThemGiveTheSameWorld) {
    for (const char* name : {"twin.tmx", "twin.tmj"}) {
        const std::string clean = text_of(name);
        const std::string expected = dump(load(clean));
        for (const std::string& variant :
             {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
              replaced(replaced(clean, "dynamic", "Dynamic"), "orthogonal", "ORTHOGONAL"),
              replaced(replaced(clean, "tilewidth=\"16", "tilewidth=\"16.0"), ": 16,",
                       ": 16.0,")}) {
            EXPECT_NE(variant, clean);
            EXPECT_EQ(dump(load(variant)), expected);
        }
    }
    const std::string latin1 = replaced(text_of("twin.tmx"), "ö", "\xF6");
    EXPECT_EQ(load(replaced(latin1, "UTF-8", "ISO-8859-1")).properties().text("title"), "Höhle");
    EXPECT_ERROR(load(latin1), "map.tmx:4: ", "UTF-8");
}

TEST(MapFormats, PathsMayHaveBackslashesSpacesAndAccents) {
    const Scratch folder;
    folder.write("mes niveaux/tuiles/été 1.tsx", ramp_set);
    const TiledMap map(folder.write(
        "mes niveaux/地图/a b.tmx",
        tmx("<tileset firstgid='1' source='..\\tuiles\\été 1.tsx'/>" + layer("G", 1, 1, "1"))));
    EXPECT_EQ(def_named(map, "layer-G").shape.area(), 512);
}

TEST(MapFormats, OtherOrientationsAreRefusedByName) {
    for (const char* name : {"isometric", "staggered", "hexagonal", "oblique"}) {
        EXPECT_ERROR(load(replaced(text_of("twin.tmx"), "orthogonal", name)), "map.tmx:2: ", name);
        EXPECT_ERROR(load(replaced(text_of("twin.tmj"), "orthogonal", name)), "map.tmx:1: ", name);
    }
}

TEST(MapFormats, ErrorsNameTheLineAndTheCause) {
    struct Fault {
        const char* file;
        std::string from;
        std::string to;
        std::string line;
        std::string cause;
    };
    for (const Fault& fault : std::vector<Fault>{
             {"twin.tmx", "x=\"5.5\"", "x=\"5,5\"", "60",
              "x must be a number such as 12.5, not '5,5'"},
             {"twin.tmx", "x=\"5.5\"", "x=\"nan\"", "60", "x must be a number"},
             {"twin.tmx", "x=\"5.5\"", "x=\"1e9\"", "60", "within 4000000"},
             {"twin.tmx", "width=\"24\"", "width=\"-24\"", "25", "width must be zero or more"},
             {"twin.tmx", "1,1,1,1", "1,1,x,1", "38", "not 'x'"},
             {"twin.tmx", "1,1,1,1", "1,1,1", "35", "call for 12 tiles, but the data has 11"},
             {"twin.tmx", "1,1,1,1", "1,1,1,1,1", "35", "has more"},
             {"twin.tmx", "\"csv\"", "\"morse\"", "35", "one of xml, csv, base64"},
             {"twin.tmx", "30,10", "30;10", "64", "a point must be"},
             {"twin.tmx", "</group>", "</layer>", "41", "not valid XML"},
             {"twin.tmx", "name=\"things\"", "source=\"gone.tsx\"", "25", "gone.tsx"},
             {"twin.tmj", "5.5", "\"left\"", "33", "x must be a number"},
             {"twin.tmj", "5.5", "[5]", "33", "x must be a number"},
             {"twin.tmj", "1, 1, 1, 1", "1, 1, 1.5, 1", "25", "not '1.5'"},
             {"twin.tmj", "\"tilelayer\"", "\"tiles\"", "22", "one of tilelayer"},
             {"twin.tmj", "\"start\",", "\"start\"", "33", "not valid JSON"},
             {"twin.tmj", "tree.png", "art\\leaf.png", "17", "forward slashes"},
         }) {
        const std::string text = replaced(text_of(fault.file), fault.from, fault.to);
        EXPECT_ERROR(load(text), "map.tmx:" + fault.line + ": ", fault.cause);
        EXPECT_ERROR(load(replaced(text, "\n", "\r\n")), "map.tmx:" + fault.line + ": ");
    }
    EXPECT_ERROR(load(""), "map.tmx", "empty");
    EXPECT_ERROR(load("[world]"), "map.tmx:1: ", "not one of Tiled's files");
    EXPECT_ERROR(load(ramp_set), "map.tmx:1: ", "holds a tileset");
    EXPECT_ERROR(load("<map/>"), "map.tmx:1: ", "needs 'tilewidth'");
}

TEST(MapFormats, NullIsEmptyTextAndNothingElse) {
    const auto with_object = [](const std::string& members) {
        return load(R"({"orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 32,
            "tileheight": 32, "layers": [{"type": "objectgroup", "objects": [{"id": 1,
            )" + members +
                    "}]}]}");
    };
    EXPECT_EQ(with_object(R"("name": null, "properties": null)").object(1).name, "");
    EXPECT_ERROR(with_object(R"("x": null)"), "map.tmx:3: x must be a number", "not null");
    for (const std::string key : {"width", "rotation", "gid", "visible", "ellipse", "polygon"}) {
        EXPECT_ERROR(with_object('"' + key + "\": null"), "map.tmx:3: " + key, "null");
    }
    EXPECT_THAT(with_object(R"("properties": [{"name": "friction", "value": null}])").warnings(),
                testing::ElementsAre(testing::HasSubstr("map.tmx:3: friction")));
}

TEST(MapFormats, DamagedTileDataIsRefused) {
    for (const std::string method : {"zlib", "gzip", "zstd"}) {
        const auto with = [&](const std::string& packed) {
            return load(tmx(ramp_set + packed_layer(two_by_two, method, packed)));
        };
        const std::string good = compressed(four_tiles, method);
        EXPECT_ERROR(with(good.substr(0, good.size() - 2)), "map.tmx:2: ", method, "damaged");
        EXPECT_ERROR(with("nonsense"), "map.tmx:2: ", method, "damaged");
        EXPECT_ERROR(with(compressed(bytes_of({1}), method)),
                     "call for 4 tiles, but the data has 1");
        EXPECT_ERROR(with(compressed(four_tiles + "x", method)), "has more");
    }
    EXPECT_ERROR(load(tmx(replaced(packed_layer(two_by_two, "", four_tiles), "AAAA", "A*AA"))),
                 "map.tmx:3: ", "base64");
}

TEST(MapFormats, AnyNumberMayBeExtreme) {
    const Scratch folder;
    std::filesystem::copy(THUD_SOURCE_DIR "/samples/scenes/cave.png", folder.path() / "absent.png");
    const std::string text = text_of("twin.tmx");
    int played = 0;
    for (std::size_t at = 0; (at = text.find("=\"", at)) != std::string::npos;) {
        at += 2;
        if (text.find_first_of("-0123456789", at) != at) continue;
        for (const char* number : {"0", "-1", "0.001", "3999999", "4294967295"}) {
            const std::string changed =
                text.substr(0, at) + number + text.substr(text.find('"', at));
            World world = make_world({});
            try {
                const TiledMap map = add_map(world, folder.write("map.tmx", changed));
                world.step();
                map.for_each_sprite(map.bounds(), [&](const MapSprite& sprite) {
                    EXPECT_TRUE(std::isfinite(sum_norm(sprite.placement.origin)));
                });
                ++played;
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::HasSubstr("map.tmx:")) << changed;
                EXPECT_EQ(world.body_count(), 0U);
            }
        }
    }
    EXPECT_GT(played, 200);
}

TEST(MapFormats, AFileCutShortAnywhereIsAnError) {
    for (const char* name : {"twin.tmx", "twin.tmj"}) {
        const std::string text = text_of(name);
        for (std::size_t size = 1; size < text.size() - 2; size += 13) {
            EXPECT_ERROR(load(text.substr(0, size)), "map.tmx:");
        }
    }
}

}  // namespace
}  // namespace thud::test
