#include <array>

#include "c/calls.hpp"

namespace thud::test {
namespace {

THUD_IN_C_ON_EVERY_BACKEND(CFeatures);

TEST_P(CFeatures, QueriesAndTheMoverSeeATileGrid) {
    const std::array<std::uint8_t, 8> cells{0, 0, 0, 2, 2, 1, 2, 2};
    const ThudShape slab = thud_rect(0, 10, 20, 10);
    const auto grid = get<ThudShape>(thud_shape_tiles, cells.data(), 4, 2, ThudVec2{20, 20}, &slab,
                                     std::size_t{1});
    const ThudBody level = add(THUD_FIXED, grid, {100, 0});
    OK(thud_shape_destroy(grid));
    const auto cell = get<ThudCell>(thud_cell_at, world, level, ThudVec2{125, 25});
    EXPECT_EQ(get<std::int32_t>(thud_tile, world, level, cell), THUD_TILE_SHAPED);
    const auto floor_at = [&] {
        return get<ThudHit>(thud_cast_ray, world, ThudVec2{130, 0}, ThudVec2{130, 50}, nullptr);
    };
    EXPECT_THAT(vec(floor_at().point), is_near({130, 30}, 0.01F));
    OK(thud_set_tile(world, level, cell, false));
    EXPECT_FALSE(floor_at().found);
    OK(thud_set_tile(world, level, cell, true));

    ThudQueryFilter filter = thud_default_query_filter();
    EXPECT_EQ(list<ThudBody>(thud_bodies_at, world, ThudVec2{130, 25}, &filter).size(), 1U);
    filter.group = 3;
    EXPECT_EQ(list<ThudBody>(thud_bodies_at, world, ThudVec2{130, 25}, &filter).size(), 0U);

    const ThudBody hero = add(THUD_KINEMATIC, thud_box(10, 10), {110, 10});
    ThudMoveOptions options = thud_default_move_options();
    options.platformer = true;
    const auto move =
        get<ThudMoveResult>(thud_move_and_slide, world, hero, ThudVec2{100, 30}, &options);
    EXPECT_TRUE(move.on_ground && move.at_wall);
    EXPECT_EQ(move.hit_count, 2U);
    run(1);
    EXPECT_THAT(position(hero), is_near({155, 15}, 0.1F));
}

TEST_P(CFeatures, AFieldBlowsAndOverlapsArePushedApart) {
    const ThudBody wind = add(THUD_FIXED, thud_box(900, 900), {});
    const ThudForceField field{{200, 0}, 5, 0, 0, 0, {}};
    OK(thud_set_sensor(world, wind, true));
    OK(thud_set_field(world, wind, &field));
    const std::array leaves{add(THUD_DYNAMIC, thud_circle(5), {}),
                            add(THUD_DYNAMIC, thud_circle(5), {0, 2})};
    OK(thud_push_apart(world, leaves.data(), leaves.size(), nullptr, nullptr, nullptr));
    EXPECT_FALSE(get<bool>(thud_overlaps, world, leaves[0], leaves[1]));
    run(20);
    EXPECT_GT(position(leaves[0]).x, 20);
}

TEST_P(CFeatures, ASnapshotRewindsItsWorld) {
    const ThudBody ball = add(THUD_DYNAMIC, thud_circle(5), {});
    run(5);
    const Vec2 before = position(ball);
    auto snapshot = get<ThudSnapshot>(thud_snapshot, world);
#ifdef THUD_HAS_TILED
    const ThudSnapshot taken = snapshot;
    const void* bytes = nullptr;
    const auto size = get<std::size_t>(thud_snapshot_to_bytes, taken, &bytes);
    EXPECT_EQ(thud_snapshot_from_bytes(bytes, size - 1, &snapshot), THUD_ERROR_REFUSED);
    OK(thud_snapshot_from_bytes(bytes, size, &snapshot));
    OK(thud_destroy_snapshot(taken));
#endif
    OK(thud_destroy_body(world, ball));
    OK(thud_restore(world, snapshot));
    OK(thud_destroy_snapshot(snapshot));
    EXPECT_EQ(position(ball), before);
}

TEST_P(CFeatures, DrawsWithLinesAloneOrWithCircles) {
    static_cast<void>(add(THUD_DYNAMIC, thud_circle(5), {}));
    std::array<int, 2> strokes{};
    ThudDebugCanvas canvas = thud_default_canvas();
    canvas.context = strokes.data();
    canvas.line = [](ThudVec2, ThudVec2, ThudColor, void* counts) { ++*static_cast<int*>(counts); };
    OK(thud_debug_draw(world, &canvas, {{-50, -50}, {50, 50}}));
    EXPECT_GT(strokes[0], 8);
    canvas.circle = [](ThudVec2, float radius, ThudColor, void* counts) {
        static_cast<int*>(counts)[1] = static_cast<int>(radius);
    };
    OK(thud_debug_draw(world, &canvas, {{-50, -50}, {50, 50}}));
    EXPECT_EQ(strokes[1], 5);
}

#ifdef THUD_HAS_TILED
TEST_P(CFeatures, AMapGivesItsObjectsAndTakesItsBodiesAway) {
    const ThudMapSetting ghostly{"Things", "sensor", "true"};
    ThudMapOptions options = thud_default_map_options();
    options.layers = &ghostly;
    options.layer_count = 1;
    const auto map = get<ThudMap>(thud_add_map, world,
                                  THUD_SOURCE_DIR "/tests/tiled/fixtures/twin.tmx", &options);
    const auto crate = get<ThudMapObject>(thud_map_object, map, "crate");
    EXPECT_STREQ(crate.layer, "Things");
    EXPECT_EQ(crate.angle, 15);
    EXPECT_TRUE(get<ThudBodyDef>(thud_definition, world, crate.body).sensor);
    EXPECT_STREQ(get<const char*>(thud_map_property, map, &crate, "motion"), "dynamic");
    EXPECT_EQ(get<const char*>(thud_map_property, map, &crate, "colour"), nullptr);
    EXPECT_EQ(list<ThudMapObject>(thud_map_objects, map).size(), 7U);
    OK(thud_remove_map(map));
    EXPECT_EQ(get<std::size_t>(thud_body_count, world), 0U);
}
#endif

TEST(CShapes, MasksAndPolygonsMeetInPairTests) {
    // Only the right half of two pixels is solid.
    const std::array<std::uint8_t, 8> pixels{0, 0, 0, 0, 0, 0, 0, 255};
    const auto mask = get<ThudShape>(thud_shape_mask, pixels.data(), 2, 1, nullptr);
    const ThudShape dot = thud_point({0.5F, 0});
    EXPECT_TRUE(get<bool>(thud_pair_overlaps, mask, ThudPose{}, dot, ThudPose{}));
    EXPECT_FALSE(get<bool>(thud_pair_overlaps, mask, ThudPose{{}, 180}, dot, ThudPose{}));
    OK(thud_shape_destroy(mask));

    const std::array<ThudVec2, 3> corners{{{0, 0}, {10, 0}, {0, 10}}};
    const auto wedge = get<ThudShape>(thud_shape_polygon, corners.data(), corners.size());
    const ThudPose beside{{-1, 3}, 0};
    EXPECT_THAT(vec(get<ThudVec2>(thud_pair_separate, wedge, ThudPose{}, thud_circle(2), beside)),
                is_near({-1, 0}, 0.01F));
    bool overlapping = false;
    EXPECT_NEAR(
        get<ThudContact>(thud_pair_contact, wedge, ThudPose{}, thud_circle(2), beside, &overlapping)
            .depth,
        1, 1e-4);
    EXPECT_TRUE(overlapping);
    EXPECT_NEAR(get<ThudClosestPoints>(thud_pair_closest_points, wedge, ThudPose{},
                                       thud_circle(0.25F), beside)
                    .distance,
                0.75, 1e-4);
    OK(thud_shape_destroy(wedge));
}

TEST(CConfig, TakesTuningAndTheGamesJobSystem) {
    const ThudTuning tuning{"native", "substeps", 5};
    int jobs = 0;
    ThudConfig config = thud_default_config();
    config.y_axis = THUD_Y_UP;
    config.tuning = &tuning;
    config.tuning_count = 1;
    config.threads = 2;
    config.parallel_for_context = &jobs;
    config.parallel_for = [](std::int32_t count, void (*job)(std::int32_t, void*), void* data,
                             void* total) {
        for (std::int32_t n = 0; n < count; ++n) job(n, data);
        *static_cast<int*>(total) += count;
    };
    const auto world = get<ThudWorld>(thud_create_world, &config);
    const auto read = get<ThudConfig>(thud_config, world);
    EXPECT_EQ(vec(read.gravity), (Vec2{0, -980}));
    ASSERT_EQ(read.tuning_count, 1U);
    EXPECT_STREQ(read.tuning[0].key, "substeps");
    ThudBodyDef def = thud_default_body();
    def.shape = thud_box(10, 10);
    for (int i = 0; i < 2000; ++i, def.position.x += 9.9F)
        OK(thud_create_body(world, &def, nullptr));
    OK(thud_step(world));
    EXPECT_GT(jobs, 0);
    OK(thud_destroy_world(world));
}

}  // namespace
}  // namespace thud::test
