// Running along floors: our own, and those of levels that other people made.

#include <thud/mover.hpp>

#include "tiled/ldtk.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(MapFloors);

const std::filesystem::path real_maps =
    std::filesystem::path(THUD_SOURCE_DIR) / "../shared/data/maps";

/// A flat stretch, by the middle of the feet of what runs along it.
struct Floor {
    float left;
    float right;
    float y;
};

/// Both ways: a box and a capsule that the solver moves, and a box that `move_and_slide` does.
void expect_smooth_runs(World& world, const Floor& floor, float height) {
    const Vec2 up = -normalized(world.gravity());
    const float speed = 8 * height;
    const int steps = static_cast<int>((floor.right - floor.left) / speed * 60);
    const Shape box = Shape::box({height / 2, height});
    for (const float way : {1.0F, -1.0F}) {
        const Vec2 start = Vec2{way > 0 ? floor.left : floor.right, floor.y} + up * height / 2;
        const auto expect_on_time = [&](BodyId body, int step) {
            ASSERT_THAT(
                world.position(body),
                is_near(start + Vec2{way * speed * static_cast<float>(step) / 60, 0}, 0.75F));
        };
        for (const Shape& shape :
             {box, Shape::capsule({0, -height / 4}, {0, height / 4}, height / 4)}) {
            const BodyId body = world.create(
                {.shape = shape, .position = start, .friction = 0, .fixed_rotation = true});
            run_steps(world, 10);
            world.set_velocity(body, {way * speed, 0});
            for (int step = 1; step <= steps; ++step) {
                world.step();
                ASSERT_NO_FATAL_FAILURE(expect_on_time(body, step));
            }
            world.destroy(body);
        }
        const BodyId walker =
            world.create({.motion = Motion::kinematic, .shape = box, .position = start});
        for (int step = 1; step <= steps; ++step) {
            const MoveResult result =
                move_and_slide(world, walker, Vec2{way * speed / 60, 0} - up, {.platformer = true});
            world.step();
            ASSERT_TRUE(result.on_ground && !result.at_wall) << result.position.x;
            ASSERT_NO_FATAL_FAILURE(expect_on_time(walker, step));
        }
        world.destroy(walker);
    }
}

TEST_P(MapFloors, NothingSnagsWhereTheValuesAndLevelsOfAnLdtkProjectMeet) {
    World world = make_world({.backend = GetParam()});
    load_ldtk(ldtk_project("\"levels\": [" + ldtk_level("A", -96, 6, "1,1,2,1,2,2") + "," +
                           ldtk_level("B", 0, 6, "2,1,1,1,2,1") + "]"),
              {.solid_layers = {"Walls"}, .classes = {{"ice", {.friction = 0}}}})
        .add_to(world);
    expect_smooth_runs(world, {-88, 88, 0}, 16);
}

TEST_P(MapFloors, NothingSnagsWhereMaterialsLayersChunksAndObjectsMeet) {
    const std::string set =
        tileset(tile(0, full_square) + tile(1, full_square, property("friction", "0.01")) +
                tile(2,
                     "<object width='16' height='9'/><object x='16'><polygon points='0,0 16,0 "
                     "16,20 0,4'/></object>") +
                tile(3, "<object width='32' height='6'/>", property("one_way", "true"))) +
        "<tileset firstgid='5' tilewidth='64' tileheight='64'>" +
        tile(0, "<object y='32' width='64' height='32'/>") + "</tileset>";
    const std::string ground =
        "<chunk x='-8' y='2' width='8' height='1'>1,1,2,1,3,2147483651,0,2</chunk>"
        "<chunk x='0' y='2' width='12' height='1'>1,5,0,2,4,4,1,0,0,0,3,1</chunk>";
    const std::string text =
        tmx(set + layer("Ground", 1, 1, ground) +
                layer("Mud", 1, 1, "<chunk x='-2' y='2' width='1' height='1'>1</chunk>",
                      property("friction", "2")) +
                objects("<object x='224' y='64' width='32' height='32'/><object gid='1' x='256' "
                        "y='96' width='64' height='32'/>"),
            "infinite='1'");
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        World world = new_world({.y_axis = y_axis});
        load(text, {}, y_axis).add_to(world);
        expect_smooth_runs(world, {-240, 370, y_axis == YAxis::down ? 64.0F : -64.0F}, 28);
    }
}

TEST_P(MapFloors, ACharacterRunsTheLengthOfRealFloors) {
    if (!std::filesystem::exists(real_maps)) GTEST_SKIP() << real_maps << " is absent";
    struct Level {
        const char* file;
        MapOptions options;
        Floor floor;
    };
    for (const Level& level :
         std::vector<Level>{{"sticker-knight/sandbox.tmx", {}, {60, 1440, 991}},
                            {"bevy-platformer/demo.tmx",
                             {.layers = {{"Objects", {.sensor = true}}}},
                             {-1500, 1000, 1024}},
                            {"arcade/arcade/resources/assets/tiled_maps/map_with_ladders.json",
                             {.solid_layers = {"Platforms"},
                             .layers = {{"Background", {.solid = false}},
                                        {"Coins", {.sensor = true}},
                                        {"Ladders", {.sensor = true}}}},
                             {40, 860, 2048}}}) {
        SCOPED_TRACE(level.file);
        World world = new_world();
        add_map(world, real_maps / level.file, level.options);
        expect_smooth_runs(world, level.floor, 28);
    }
}

TEST_P(MapFloors, ACharacterWalksUpHillsThatWereDrawnByHand) {
    if (!std::filesystem::exists(real_maps)) GTEST_SKIP() << real_maps << " is absent";
    // The foot of this hill is 0.8 px above the floor.
    for (const auto& [snap, step_height] : {std::pair{1.0F, 0.0F}, std::pair{0.0F, 2.0F}}) {
        World world = new_world();
        add_map(world, real_maps / "bevy-platformer/demo.tmx",
                {.layers = {{"Objects", {.sensor = true}}}, .snap = snap});
        const BodyId walker = world.create({.motion = Motion::kinematic,
                                            .shape = Shape::box({64, 96}).anchored({0.5F, 1}),
                                            .position = {-1500, 1024}});
        for (int step = 0; step < 500 && world.position(walker).x < 1800; ++step) {
            move_and_slide(world, walker, {8, 2}, {.platformer = true, .step_height = step_height});
            world.step();
        }
        EXPECT_THAT(world.position(walker), is_near({1804, 640}, 4)) << snap;
    }
}

class RealMaps : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(real_maps)) GTEST_SKIP() << real_maps << " is absent";
    }
};

TEST_F(RealMaps, FourEncodingsOfOneMapGiveIdenticalWorlds) {
    const auto world_of = [](const std::string& name) {
        const TiledMap map(real_maps / "rs-tiled" / name, {.solid_layers = {"Tile Layer 1"}});
        EXPECT_GT(map.bodies()[0].def.shape.area(), 100 * 32 * 32);
        return dump(map);
    };
    for (const char* name :
         {"tiled_base64.tmx", "tiled_base64_gzip.tmx", "tiled_base64_zstandard.tmx"}) {
        EXPECT_EQ(world_of(name), world_of("tiled_csv.tmx")) << name;
    }
}

TEST_F(RealMaps, EveryOrthogonalMapLoadsAndRuns) {
    for (const char* name :
         {"rs-tiled/tiled_csv.tmx", "rs-tiled/tiled_base64.tmx", "rs-tiled/tiled_base64_gzip.tmx",
          "rs-tiled/tiled_base64_zstandard.tmx", "rs-tiled/tiled_xml.tmx",
          "rs-tiled/tiled_base64_zlib_infinite.tmx", "rs-tiled/templates/example.tmx",
          "sticker-knight/sandbox.tmx",
          "arcade/arcade/resources/assets/tiled_maps/map_with_ladders.json",
          "arcade/tests/fixtures/tilemaps/rotation.json", "bevy-platformer/demo.tmx",
          "flame/map.tmx", "flame/test_tile_offset_orthogonal.tmx", "libtmx/b64zstd.tmx",
          "excalibur/orthogonal-infinite/orthogonal-infinite.tmj", "tileson/withtemplates.json"}) {
        SCOPED_TRACE(name);
        MapOptions options;
        const TiledMap plain(real_maps / name);
        for (const MapLayer& each : plain.layers()) options.solid_layers.push_back(each.name);
        World world = make_world({});
        add_map(world, real_maps / name, options);
        world.step();
        EXPECT_GE(world.body_count(), std::max<std::size_t>(plain.bodies().size(), 1));
    }
    EXPECT_ERROR(TiledMap(real_maps / "bevy-isometric/maps/isometric/finite_diamond.tmx"),
                 "'isometric'");
    EXPECT_ERROR(TiledMap(real_maps / "pytiled-parser/map_tests/hexagonal/map.tmx"), "'hexagonal'");
}

}  // namespace
}  // namespace thud::test
