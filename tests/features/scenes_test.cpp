#include <string>

#include <thud/thud.hpp>

#include "features/rigs.hpp"
#include "files/scratch.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Workshop);

ScenePlayer workshop_in(World world) {
    return {load_scene(THUD_SOURCE_DIR "/samples/scenes/workshop.toml"), std::move(world)};
}

TEST_P(Workshop, EachMachineDoesItsJob) {
    ScenePlayer player = workshop_in(new_world());
    const World& world = player.world();
    const auto position = [&](const char* name) { return world.position(player.body_id(name)); };
    while (world.step_count() < 210) player.step();
    EXPECT_NEAR(position("hook").y, 300, 2);
    while (world.step_count() < 480) player.step();

    EXPECT_NEAR(position("hook").y, 350, tolerance().rest);
    EXPECT_NEAR(position("parcel").y, 400, tolerance().rest);
    EXPECT_NEAR(position("counterweight").y, 485, tolerance().rest);
    EXPECT_NEAR(position("bucket").y, 488 - 105, tolerance().rest);
    EXPECT_NEAR(world.spin(player.body_id("wheel")).degrees(), -45, 0.5F);
    EXPECT_THAT(position("drone"), is_near({540, 250}, 2));
    EXPECT_TRUE(world.asleep(player.body_id("ball")));
}

std::string reports_of(const World& world) {
    std::string text = std::to_string(world.state_hash());
    for (const ContactHit& hit : world.hits()) text += " hit " + std::to_string(hit.impulse);
    for (const PartEvent& event : world.part_events()) text += " " + event.part_b;
    for (const BodyContact& contact : world.contacts())
        text += " " + std::to_string(world.contact_force(contact.a, contact.b));
    return text;
}

TEST(WorkshopOnNative, GoesOnFromAnyStepsFileToTheLastBit) {
    ScenePlayer player = workshop_in(make_world({.measure_contacts = true}));
    player.world().set_velocity(player.body_id("hook"), {0, -200});
    World copy = make_world();
    for (int step = 0; step < 55; ++step) {
        copy.restore(snapshot_through_bytes(player.world()));
        copy.step();
        player.step();
        ASSERT_EQ(reports_of(copy), reports_of(player.world())) << step;
    }
}

TEST(FeatureKeys, ABadOneIsRefusedAtItsLine) {
    const Scratch folder;
    const auto load = [&](const std::string& rest) {
        return load_scene(folder.write("bad.toml", "[[body]]\nname = 'a'\n" + rest));
    };
    const std::string disc = "shape = {type = 'circle', radius = 5}\n";
    const std::string weld =
        disc + "[[joint]]\nname = 'j'\ntype = 'weld'\nbody = 'a'\n[[action]]\nat = 0\n";
    EXPECT_ERROR(load("shape = [\n{type = 'circle', radius = 5, friction = -1}]"), "bad.toml:4",
                 "friction", "-1");
    EXPECT_ERROR(load("shape = [{type = 'point', name = 'p'}, {type = 'point', name = 'p'}]"),
                 "bad.toml:3", "two parts");
    EXPECT_ERROR(load("shape = [{type = 'point', senser = true}]"), "senser", "'sensor'");
    EXPECT_ERROR(load(disc + "field = {drag = 1}"), "bad.toml:4", "sensor");
    EXPECT_ERROR(load(weld + "do = 'length'\njoint = 'j'\nto = 5"), "bad.toml:12", "weld",
                 "length");
    EXPECT_ERROR(load(weld + "do = 'motor'\njoint = 'j'\nmotor = {}"), "bad.toml:12", "weld",
                 "motor");
    EXPECT_ERROR(load(weld + "do = 'length'\njoint = 'k'\nto = 5"), "bad.toml:11", "'k'", "'j'");
}

}  // namespace
}  // namespace thud::test
