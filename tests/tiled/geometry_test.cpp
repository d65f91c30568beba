// Where the shapes of tiles and objects end up.

#include <numbers>

#include "tiled/maps.hpp"

namespace thud::test {
namespace {

constexpr const char* corner_bar = "<object x='0' y='0' width='16' height='8'/>";

/// The bounds of one tile, in the cell at (64, 32).
Bounds tile_bounds(const std::string& set, std::uint32_t gid, const MapOptions& options = {}) {
    const TiledMap map =
        load(tmx(set + layer("Ground", 3, 2, "0,0,0,0,0," + std::to_string(gid))), options);
    return bounds_of(def_named(map, "layer-Ground"));
}

BodyDef object_def(const std::string& attributes, const std::string& contents = "",
                   const std::string& set = "") {
    return def_named(
        load(tmx(set + objects("<object id='1' " + attributes + ">" + contents + "</object>"))),
        "object-1");
}

TEST(MapGeometry, AColliderFollowsAllEightFlipsOfItsTile) {
    const std::string set = tileset(tile(0, corner_bar));
    EXPECT_THAT(tile_bounds(set, 1), spans(64, 80, 32, 40));
    EXPECT_THAT(tile_bounds(set, 1 | flip_x), spans(80, 96, 32, 40));
    EXPECT_THAT(tile_bounds(set, 1 | flip_y), spans(64, 80, 56, 64));
    EXPECT_THAT(tile_bounds(set, 1 | flip_x | flip_y), spans(80, 96, 56, 64));
    EXPECT_THAT(tile_bounds(set, 1 | swap_axes), spans(64, 72, 32, 48));
    EXPECT_THAT(tile_bounds(set, 1 | swap_axes | flip_x), spans(88, 96, 32, 48));
    EXPECT_THAT(tile_bounds(set, 1 | swap_axes | flip_y), spans(64, 72, 48, 64));
    EXPECT_THAT(tile_bounds(set, 1 | swap_axes | flip_x | flip_y), spans(88, 96, 48, 64));
    EXPECT_THAT(tile_bounds(set, 1 | 0x10000000), spans(64, 80, 32, 40));
}

TEST(MapGeometry, RectanglesAndTileObjectsTurnAboutDifferentCorners) {
    const std::string turned = "x='100' y='200' width='64' height='32' rotation='90'";
    EXPECT_THAT(bounds_of(object_def(turned)), spans(68, 100, 200, 264));
    for (const std::string& set : {tileset(tile(0, full_square)), tileset("")}) {
        EXPECT_THAT(bounds_of(object_def("gid='1' " + turned, "", set)), spans(100, 132, 200, 264));
    }
}

TEST(MapGeometry, ATileObjectFlipsThenScalesThenAligns) {
    const auto placed = [](const std::string& alignment, std::uint32_t gid) {
        return bounds_of(object_def(
            "gid='" + std::to_string(gid) + "' x='100' y='200' width='64' height='96'", "",
            tileset(tile(0, corner_bar),
                    "tilewidth='32' tileheight='32' objectalignment='" + alignment + "'")));
    };
    EXPECT_THAT(placed("unspecified", 1), spans(100, 132, 104, 128));
    EXPECT_THAT(placed("bottomleft", 1 | flip_x | flip_y), spans(132, 164, 176, 200));
    EXPECT_THAT(placed("topleft", 1), spans(100, 132, 200, 224));
    EXPECT_THAT(placed("center", 1), spans(68, 100, 152, 176));
    EXPECT_THAT(placed("right", 1), spans(36, 68, 152, 176));
    EXPECT_THAT(placed("bottom", 1), spans(68, 100, 104, 128));
}

TEST(MapGeometry, AnOversizedTileKeepsItsBottomLeftCorner) {
    const std::string size = "tilewidth='48' tileheight='96'";
    const MapOptions solid{.solid_layers = {"Ground"}};
    EXPECT_THAT(tile_bounds(tileset(tile(0, corner_bar), size), 1), spans(64, 80, -32, -24));
    EXPECT_THAT(tile_bounds(tileset("", size), 1, solid), spans(64, 112, -32, 64));
    EXPECT_THAT(tile_bounds(tileset("", size), 1 | swap_axes, solid), spans(64, 160, 16, 64));
    EXPECT_THAT(tile_bounds(tileset("", size + " tilerendersize='grid'"), 1, solid),
                spans(64, 96, 32, 64));
    EXPECT_THAT(
        tile_bounds(tileset("", size + " tilerendersize='grid' fillmode='preserve-aspect-fit'"), 1,
                    solid),
        spans(72, 88, 32, 64));
}

TEST(MapGeometry, ATileOffsetScalesButDoesNotFlip) {
    const std::string set = tileset("<tileoffset x='4' y='8'/>" + tile(0, corner_bar));
    EXPECT_THAT(tile_bounds(set, 1), spans(68, 84, 40, 48));
    EXPECT_THAT(tile_bounds(set, 1 | flip_x), spans(84, 100, 40, 48));
    EXPECT_THAT(bounds_of(object_def("gid='1' y='64' width='64' height='64'", "", set)),
                spans(8, 40, 16, 32));
}

TEST(MapGeometry, CollectionTilesHaveSizesOfTheirOwn) {
    const std::string set = tileset(
        "<tile id='9'><image source='a.png' width='20' height='50'/></tile>"
        "<tile id='20' x='4' y='4' width='10' height='12'><image source='a.png' width='20' "
        "height='50'/></tile>");
    EXPECT_THAT(tile_bounds(set, 10, {.solid_layers = {"Ground"}}), spans(64, 84, 14, 64));
    EXPECT_THAT(tile_bounds(set, 21, {.solid_layers = {"Ground"}}), spans(64, 74, 52, 64));
    EXPECT_THAT(bounds_of(object_def("gid='10'", "", set)), spans(0, 20, -50, 0));
}

TEST(MapGeometry, AShapeTurnsInItsTileBeforeTheTileFlips) {
    const std::string set =
        tileset(tile(0, "<object x='8' y='0' width='16' height='8' rotation='90'/>"));
    EXPECT_THAT(tile_bounds(set, 1), spans(64, 72, 32, 48));
    EXPECT_THAT(tile_bounds(set, 1 | flip_x), spans(88, 96, 32, 48));
}

TEST(MapGeometry, RoundShapesAreExactOrClose) {
    constexpr float pi = std::numbers::pi_v<float>;
    EXPECT_EQ(object_def("width='20' height='20'", "<ellipse/>").shape.pieces().at(0).radius, 10);
    const BodyDef ellipse =
        object_def("x='10' y='20' width='80' height='40' rotation='90'", "<ellipse/>");
    EXPECT_THAT(bounds_of(ellipse), spans(-30, 10, 20, 100));
    EXPECT_NEAR(ellipse.shape.area(), pi * 40 * 20, 15);
    const BodyDef capsule = object_def("width='10' height='50'", "<capsule/>");
    EXPECT_THAT(bounds_of(capsule), spans(0, 10, 0, 50));
    EXPECT_NEAR(capsule.shape.area(), 400 + pi * 25, 0.01);

    const std::string ball = tileset(tile(0, "<object width='32' height='32'><ellipse/></object>"));
    const BodyDef stretched = object_def("gid='1' width='96' height='32'", "", ball);
    EXPECT_THAT(bounds_of(stretched), spans(0, 96, -32, 0));
    EXPECT_NEAR(stretched.shape.area(), pi * 48 * 16, 15);
}

TEST(MapGeometry, PolygonsAndLinesAreRelativeToTheirObject) {
    const std::string at = "x='100' y='50' rotation='180'";
    const BodyDef notch = object_def(at, "<polygon points='0,0 20,0 20,20 10,5 0,20'/>");
    EXPECT_THAT(bounds_of(notch), spans(80, 100, 30, 50));
    EXPECT_FLOAT_EQ(notch.shape.area(), 250);
    const BodyDef line = object_def(at, "<polyline points='0,0 20,0 20,20'/>");
    EXPECT_EQ(line.shape.pieces().size(), 2U);
    EXPECT_EQ(line.shape.area(), 0);
}

TEST(MapGeometry, AFigureWithNoAreaIsTheLineOrPointThatItIs) {
    EXPECT_THAT(bounds_of(object_def("x='5' y='6'")), spans(5, 5, 6, 6));
    EXPECT_THAT(bounds_of(object_def("width='30'")), spans(0, 30, 0, 0));
    EXPECT_THAT(bounds_of(object_def("height='30'", "<ellipse/>")), spans(0, 0, 0, 30));
    EXPECT_THAT(bounds_of(object_def("", "<polygon points='0,0 9,9 4,4'/>")), spans(0, 9, 0, 9));
    const std::string with_stray =
        tileset(tile(0, corner_bar + std::string("<object x='30' y='30'/>")));
    EXPECT_THAT(tile_bounds(with_stray, 1), spans(64, 80, 32, 40));
}

TEST(MapGeometry, SnappingMovesOnlyWhatIsNearAnEdge) {
    const std::string set = tileset(
        tile(0, "<object x='0.5' y='-0.25' width='31' height='20.75'/>") +
        tile(1, "<object x='0.5' y='31.25'><polygon points='0,0 32,-28 31,0.5'/></object>"));
    EXPECT_THAT(tile_bounds(set, 1), spans(64.5F, 95.5F, 31.75F, 52.5F));
    EXPECT_THAT(tile_bounds(set, 1, {.snap = 1}), spans(64, 96, 32, 52.5F));
    EXPECT_THAT(tile_bounds(set, 2, {.snap = 1}), spans(64, 96, 35.25F, 64));
    EXPECT_ERROR(tile_bounds(set, 1, {.snap = -1}), "snap");
}

TEST(MapGeometry, SnappingLeavesWhatItWouldFlatten) {
    const std::string set =
        tileset(tile(0, "<object x='0.5' width='31' height='1'/>") +
                tile(1, "<object><polygon points='0,0 32,0 32,32 31,32 31,1 0,1'/></object>"));
    EXPECT_THAT(tile_bounds(set, 1, {.snap = 1}), spans(64, 96, 32, 33));
    const TiledMap corner = load(tmx(set + layer("G", 1, 1, "2")), {.snap = 1});
    EXPECT_NEAR(def_named(corner, "layer-G").shape.area(), 63, 0.01);
}

TEST(MapGeometry, OffsetsAddUpThroughGroups) {
    const TiledMap map =
        load(tmx(tileset(tile(0, full_square)) +
                 "<group offsetx='-50' offsety='-100' visible='0'><group offsetx='7'>" +
                 layer("Ground", 1, 1, "1") +
                 "<objectgroup offsety='3'><object id='1' width='2' height='2'/></objectgroup>"
                 "</group></group>"));
    EXPECT_THAT(bounds_of(def_named(map, "layer-Ground")), spans(-43, -11, -100, -68));
    EXPECT_THAT(bounds_of(def_named(map, "object-1")), spans(-43, -41, -97, -95));
    EXPECT_FALSE(map.layer("Ground").visible);
}

TEST(MapGeometry, WithYUpEverythingIsMirroredAboutTheBottomEdge) {
    const TiledMap down(fixture("twin.tmx"));
    const TiledMap up(fixture("twin.tmx"), {}, YAxis::up);
    ASSERT_EQ(down.bodies().size(), up.bodies().size());
    for (std::size_t i = 0; i < up.bodies().size(); ++i) {
        const Bounds was = bounds_of(down.bodies()[i].def);
        EXPECT_THAT(bounds_of(up.bodies()[i].def),
                    spans(was.min.x, was.max.x, 48 - was.max.y, 48 - was.min.y))
            << up.bodies()[i].name;
    }
    EXPECT_EQ(up.object("start").position, (Vec2{5.5F, 42}));
    EXPECT_EQ(up.object(5).points.at(1), (Vec2{30, -62}));
    EXPECT_EQ(up.tile_at("Ground", {30, 25}).value().class_name, "ice");
    EXPECT_FALSE(up.tile_at("Ground", {30, 45}));
}

TEST(MapGeometry, WholeSquaresMergeAndCellsKeepTheirPlaces) {
    World world = make_world({});
    TiledMap map =
        load(tmx(tileset(tile(0, full_square)) + layer("Ground", 4, 2, "0,0,0,0, 0,1,2,2")),
             {.solid_layers = {"Ground"}});
    map.add_to(world);
    const BodyId ground = map.layer("Ground").bodies.at(0);
    EXPECT_EQ(world.shape(ground).pieces().size(), 1U);
    EXPECT_TRUE(world.tiles(ground).at({1, 1}).is_solid());
    EXPECT_TRUE(world.tiles(ground).walkable({0, 1}));
}

TEST(MapGeometry, FarApartChunksDoNotHoldTheSpaceBetween) {
    std::string chunks;
    for (const char* at :
         {"x='-120000' y='-120000'", "x='120000' y='120000'", "x='-16' y='0'", "x='0' y='0'"}) {
        chunks += std::string("<chunk width='16' height='16' ") + at + ">" + repeated("1,", 256) +
                  "</chunk>";
    }
    World world = make_world({});
    TiledMap map =
        load(tmx(tileset(tile(0, full_square)) + layer("Ground", 1, 1, chunks), "infinite='1'"));
    map.add_to(world);
    int cells = 0;
    for (const BodyId body : world.bodies())
        cells += world.tiles(body).columns() * world.tiles(body).rows();
    EXPECT_EQ(cells, 4 * 256);
    for (const Vec2 inside :
         {Vec2{-3839990, -3839990}, Vec2{3840500, 3840500}, Vec2{-5, 5}, Vec2{5, 5}}) {
        EXPECT_EQ(world.bodies_at(inside).size(), 1U);
    }
    EXPECT_THAT(world.bodies_at({5, -5}), testing::IsEmpty());
}

}  // namespace
}  // namespace thud::test
