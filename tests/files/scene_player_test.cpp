#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Playing);

void play_to(ScenePlayer& player, std::uint64_t step) {
    while (player.world().step_count() < step) player.step();
}

Scene sample(const std::string& name) {
    return load_scene(std::filesystem::path(THUD_SOURCE_DIR) / "samples" / "scenes" / name);
}

TEST(StepsIn, RoundsUpButForgivesDecimalFractions) {
    EXPECT_EQ(steps_in(0, {}), 0U);
    EXPECT_EQ(steps_in(0.001, {}), 1U);
    EXPECT_EQ(steps_in(4.15, {}), 249U);
    EXPECT_EQ(steps_in(2, {.steps_per_second = 144}), 288U);
    EXPECT_ERROR(steps_in(-1, {}), "-1");
}

TEST_P(Playing, DragsABodyByItsPositionUntilItIsReleased) {
    const Scratch scratch;
    const Scene scene = load_scene(scratch.write("scene.toml", R"(
        body = [{ name = "ball", shape = { type = "circle", radius = 8 } },
                { motion = "static", position = [101, 0], shape = { type = "box", size = [2, 400] } }]
        action = [
            { at = 0, do = "drag", body = "ball", to = [500, -50] },
            { at = 1, do = "release", body = "ball" },
        ])"));
    ScenePlayer player(scene, new_world());
    play_to(player, 60);
    EXPECT_THAT(player.world().position(player.body_id("ball")),
                is_near({92, -50}, tolerance().query));
    play_to(player, 90);
    EXPECT_GT(player.world().position(player.body_id("ball")).y, 50);
}

TEST_P(Playing, AppliesEachActionBeforeTheStepThatStartsThen) {
    const Scratch scratch;
    const Scene scene = load_scene(scratch.write("scene.toml", R"(
        body = [{ name = "ball", shape = { type = "circle", radius = 8 } }]
        action = [
            { at = 2, do = "destroy", body = "ball" },
            { at = 0, do = "velocity", body = "ball", to = [60, 0] },
            { at = 0.5, do = "teleport", body = "ball", to = [-5, -5] },
            { at = 0.5, do = "Teleport", body = "ball", to = [100, 50] },
            { at = 1, do = "disable", body = "ball" },
            { at = 1.5, do = "enable", body = "ball" },
        ])"));
    ScenePlayer player(scene, weightless_world());
    const World& world = player.world();
    const BodyId played = player.body_id("ball");
    EXPECT_EQ(world.velocity(played), Vec2{});

    for (const auto& [step, position] : std::vector<std::pair<int, Vec2>>{
             {1, {1, 0}}, {30, {30, 0}}, {31, {101, 50}}, {90, {130, 50}}, {120, {160, 50}}}) {
        play_to(player, step);
        EXPECT_THAT(world.position(played), is_near(position, 0.1F)) << "at step " << step;
    }
    player.step();
    EXPECT_FALSE(world.contains(played));
    EXPECT_EQ(player.body_of(played).name, "ball");
    EXPECT_ERROR(player.body_id("bal"), "did you mean 'ball'");
    EXPECT_ERROR(player.body_of(BodyId{}), "not one of the scene's");
}

TEST_P(Playing, NamesTheLineOfWhatTheWorldRefuses) {
    Scene scene{.bodies = {{.name = "a", .def = {.density = -1}, .origin = "made.toml:7"}}};
    EXPECT_ERROR(ScenePlayer(scene, new_world()), "made.toml:7: ", "density");

    scene.bodies[0].def = {.motion = Motion::fixed};
    scene.actions = {{.type = SceneAction::Type::velocity, .to = {1, 0}, .origin = "made.toml:9"}};
    ScenePlayer player(scene, new_world());
    EXPECT_ERROR(player.step(), "made.toml:9: ");

    scene.actions[0].body = 1;
    EXPECT_ERROR(ScenePlayer(scene, new_world()), "index");
}

TEST_P(Playing, TheSampleStacksStand) {
    for (const auto& [file, top] : {std::pair{"tower.toml", 96.0F}, {"pyramid.toml", 160.0F}}) {
        ScenePlayer player(sample(file), new_world());
        play_to(player, 600);
        EXPECT_THAT(player.world().position(player.body_ids().back()),
                    is_near({400, top}, tolerance().dropped_tower))
            << file;
        EXPECT_TRUE(all_asleep(player.world(), player.body_ids().subspan(1))) << file;
    }
}

TEST_P(Playing, TheSamplePileSettlesInItsBin) {
    ScenePlayer player(sample("pile.toml"), new_world());
    play_to(player, 600);
    const Bounds bin = grown(Bounds{{250, 160}, {550, 400}}, tolerance().rest);
    for (const BodyId id : player.body_ids().subspan(3)) {
        EXPECT_TRUE(contains(bin, player.world().bounds(id))) << player.body_of(id).name;
    }
}

}  // namespace
}  // namespace thud::test
