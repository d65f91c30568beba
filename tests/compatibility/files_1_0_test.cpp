// The part of release 1.0's API that reads files and compares backends. It must go on passing as
// it is.

#include <thud/compare.hpp>

#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

constexpr const char* old_scene = R"([world]
gravity = [0, 500]

[[body]]
name = "bob"
shape = { type = "circle", radius = 8 }
position = [40, 0]

[[joint]]
name = "arm"
type = "rod"
body = "bob"
base_anchor = [0, 0]
)";

constexpr const char* old_map =
    R"(<map class="cave" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
 <properties><property name="dark" type="bool" value="true"/><property name="depth" type="int" value="3"/></properties>
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="rock.png" width="16" height="16"/>
 </tileset>
 <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
 <objectgroup id="2" name="things"><object id="7" name="door" class="static" x="20" y="0" width="8" height="16"/></objectgroup>
</map>)";

TEST(ProgramOfRelease1, ReadsConfigsScenesPicturesAndSaves) {
    const Scratch scratch;
    const auto config = scratch.write("thud.toml", "[world]\nsleep = false\n");
    const auto path = scratch.write("scene.toml", old_scene);
    EXPECT_FALSE(load_config(config, {}).sleep || layer_config({}, config, {}).config.sleep);
    EXPECT_FALSE(load_scene_with_config(path, config, {}).world.config.sleep);
    const Scene scene = load_scene(path, {});
    ScenePlayer player{scene, make_world(scene.world.config)};
    const Recorder recorder{player.world()};
    player.step();
    EXPECT_EQ(player.body_of(player.body_ids()[0]).name, player.scene().bodies[0].name);
    EXPECT_EQ(player.world().joint_state(player.joint_id("arm")).body, player.body_id("bob"));
    EXPECT_EQ(steps_in(0.5, scene.world.config), 30U);

    const auto save = scratch.path() / "save";
    save_snapshot(player.world().snapshot(), save);
    EXPECT_EQ(snapshot_from_bytes(to_bytes(load_snapshot(save))).step_count(), 1U);
    save_recording(recorder.recording(), save);
    EXPECT_TRUE(is_recording_file(save));
    EXPECT_EQ(recording_from_bytes(to_bytes(load_recording(save))).step_count(), 1U);

    const std::filesystem::path picture = THUD_SOURCE_DIR "/samples/stacking/crate.png";
    EXPECT_EQ(load_mask(picture, {}).width(), png_size(picture).x);
    EXPECT_GT(load_solid_mask(picture, {}).solid_count(), 0);
}

TEST(ProgramOfRelease1, ReadsATiledMap) {
    const Scratch scratch;
    const auto path = scratch.write("cave.tmx", old_map);
    std::filesystem::copy_file(THUD_SOURCE_DIR "/samples/scenes/cave.png",
                               scratch.path() / "rock.png");
    const MapOptions options{.solid_layers = {"ground"},
                             .layers = {{"ground", {.friction = 0.25F}}}};
    World world = make_world();
    TiledMap map = add_map(world, path, options);
    EXPECT_EQ(map.class_name(), "cave");
    EXPECT_EQ(map.bodies().size() + map.layers().size() + map.objects().size(), 5U);
    EXPECT_EQ(map.cell_count() + map.files().size() + map.pictures().size(), 3U);
    EXPECT_TRUE(contains(map.bounds(), {{}, map.tile_size()}));
    EXPECT_EQ(map.object_of(map.object("door").body), &map.object(7));
    EXPECT_EQ(map.layer_of(map.layer("ground").bodies.at(0))->name, "ground");
    EXPECT_EQ(map.tile_at("ground", {8, 8})->tileset, "rock");
    int sprites = 0;
    map.for_each_sprite(
        map.bounds(), [&](const MapSprite& /*sprite*/) { ++sprites; }, 1);
    EXPECT_EQ(sprites, 1);

    const MapProperties all =
        MapProperties{{{.name = "mood", .text = "calm"}}}.over(map.properties());
    EXPECT_TRUE(all.flag("dark", false) && all.find("dark")->flag() &&
                all.members("none").all().empty());
    EXPECT_EQ(all.number("depth", 0) + all.find("depth")->number(), 6);
    EXPECT_EQ(all.text("mood", ""), "calm");

    map.remove_from(world);
    TiledMap{path, options, YAxis::down}.add_to(world);
    EXPECT_EQ(world.body_count(), 2U);
}

class OldPlaythrough final : public Playthrough {
public:
    explicit OldPlaythrough(const Backend& backend) : world_({}, backend) {
        world_.create(ball_at({}));
    }
    World& world() override { return world_; }
    void step() override { world_.step(); }
    [[nodiscard]] std::string name(BodyId /*body*/) const override { return "pebble"; }

private:
    World world_;
};

TEST(ProgramOfRelease1, ComparesBackends) {
    const std::vector backends(2, BackendRegistry{}.find("native"));
    const PlaythroughSource source = [](const Backend& backend) {
        return std::make_unique<OldPlaythrough>(backend);
    };
    const Comparison result = compare(source, backends, {.steps = 5, .playback = true});
    const RunReport& run = result.runs.back();
    EXPECT_TRUE(result.agrees() && run.agrees() && !result.chaotic());
    EXPECT_EQ(run.max_position_error() + run.max_angle_error() + run.max_penetration(), 0);
    EXPECT_TRUE(std::isfinite(run.final_energy() + run.seconds_per_step()));
    EXPECT_THAT(describe(result), testing::HasSubstr("native"));
    EXPECT_THAT(html_report(result, "Old title"), testing::HasSubstr("Old title"));

    const Scratch scratch;
    EXPECT_EQ(
        compare(load_scene(scratch.write("scene.toml", old_scene)), backends, {.steps = 3}).steps,
        3U);
    World world = make_world();
    const Recorder recorder{world};
    world.step();
    EXPECT_EQ(compare(recorder.recording(), backends, {}).steps, 1U);
}

}  // namespace
}  // namespace thud::test
