#include <fstream>
#include <regex>
#include <set>

#include "replay/edit_reader.hpp"
#include "replay/recording_data.hpp"
#include "support/random_edits.hpp"
#include "support/support.hpp"
#include "world/snapshot_codec.hpp"
#include "world/world_access.hpp"

namespace thud::test {
namespace {

/// It has a body that suits each edit.
World world_for_edits() {
    World world = make_world();
    world.create({.motion = Motion::fixed,
                  .shape = TileGrid::from_rows({"#.", "##"}, {16, 16}),
                  .position = {0, 500}});
    world.create({.motion = Motion::fixed,
                  .shape = Shape::box({80, 8}),
                  .position = {0, 100},
                  .one_way = true});
    world.create(crate_at({0, 80}));
    world.create({.motion = Motion::kinematic, .shape = Shape::box({8, 8}), .position = {-100, 0}});
    world.create_joint({.body = world.create(ball_at({100, 0}))});
    const BodyId charge =
        world.create({.shape = Shape::circle(8),
                      .position = {-200, 0},
                      .parts = {{"head", Shape::circle(4)}, {"feet", Shape::circle(4)}}});
    world.create_joint(JointDef::rod(charge, {-200, 0}, {}, {-200, -50}));
    world.create_joint(JointDef::slider(charge, {}, {0, 1}));
    world.create_joint(JointDef::target(charge, {}, 1e6F, 1e6F));
    world.create({.motion = Motion::fixed,
                  .shape = Shape::circle(8),
                  .position = {-300, 0},
                  .sensor = true});
    world.grab(world.create(crate_at({200, 0})), {200, 0});
    run_steps(world, 60);
    return world;
}

/// Whether the edit changed the world in some of its tries, and its replay did the same in all.
testing::AssertionResult is_recorded(const RandomEdit& edit) {
    const Snapshot start = world_for_edits().snapshot();
    bool changed = false;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        World world = make_world();
        world.restore(start);
        const std::vector<std::byte> before = to_bytes(world.snapshot());
        const Recorder recorder{world};
        Dice dice{seed, 0};
        const BodyId body = world.bodies()[seed % world.body_count()];
        if (throws_error([&] { edit.make(world, dice, body); })) continue;

        RecordingPlayer player{recorder.recording(), make_world()};
        static_cast<void>(player.step());
        const std::vector<std::byte> after = to_bytes(world.snapshot());
        if (to_bytes(player.world().snapshot()) != after) {
            return testing::AssertionFailure() << edit.name << " is not replayed; seed " << seed;
        }
        changed = changed || after != before;
    }
    return testing::AssertionResult{changed} << edit.name << " never changed the world";
}

TEST(Edits, EachInTheListIsRecordedAndReplayed) {
    for (const RandomEdit& edit : random_edits()) EXPECT_TRUE(is_recorded(edit));
}

TEST(Edits, APlantedOneThatIsNotRecordedIsFound) {
    const RandomEdit planted{
        .name = "planted", .make = [](World& world, Dice& /*dice*/, BodyId body) {
            detail::WorldAccess::state(world).bodies.at(body).user = UserData::from_id(1);
        }};
    EXPECT_THAT(is_recorded(planted).message(), testing::HasSubstr("not replayed"));
}

/// The methods of `World` in `header` that are not const, less those that the list has.
std::multiset<std::string> unlisted_methods(std::string header) {
    header = header.substr(header.find("class World {"));
    header = std::regex_replace(header, std::regex("//.*"), "");
    std::multiset<std::string> methods;
    const std::regex method(R"( (\w+)\([^;]*;)");
    for (std::sregex_iterator each(header.begin(), header.end(), method), end; each != end;
         ++each) {
        if (!each->str().ends_with(" const;") && (*each)[1] != "World") methods.insert((*each)[1]);
    }
    for (const RandomEdit& edit : random_edits()) {
        if (const auto found = methods.find(edit.method); found != methods.end())
            methods.erase(found);
    }
    return methods;
}

std::string world_header() {
    std::ostringstream text;
    text << std::ifstream(THUD_SOURCE_DIR "/adapter/include/thud/world.hpp").rdbuf();
    return text.str();
}

TEST(Edits, EveryMethodThatChangesAWorldIsInTheList) {
    const std::multiset<std::string> no_edits{
        // These have entries of their own, or show only in how many steps a frame has.
        "advance", "step", "detect", "restore", "set_time_scale", "set_paused",
        // These are the game's code, and the player's choice of backend.
        "on_contact", "on_begin", "on_end", "on_step", "on_hit", "on_part_event", "remove_handler",
        "add_listener", "remove_listener", "switch_backend", "switch_backend"};
    EXPECT_EQ(unlisted_methods(world_header()), no_edits);
}

TEST(Edits, APlantedMethodOrOverloadThatIsNotInTheListIsFound) {
    std::string header = world_header();
    header.insert(header.rfind("private:"),
                  "    void planted(BodyId body);\n    void wake(int all);\n");
    EXPECT_THAT(unlisted_methods(header), testing::IsSupersetOf({"planted", "wake"}));
}

TEST(Edits, TheStoredRecordingOfRelease1HoldsEveryEntryOfItsFormat) {
    using detail::Entry;
    const Recording recording =
        load_recording(THUD_SOURCE_DIR "/tests/compatibility/stored/1.0.thudrec");
    ASSERT_EQ(recording.data().version, 1U);
    detail::Reader in = detail::reader_of(recording.data().bytes, 1);
    static_cast<void>(read_snapshot(in));
    detail::EditReader edits{in, nullptr};
    std::set<Entry> seen;
    while (!in.finished()) {
        const auto entry = static_cast<Entry>(in.next<std::uint8_t>());
        seen.insert(entry);
        if (entry == Entry::begin_frame) static_cast<void>(in.next<detail::FrameSpan>());
        if (entry == Entry::restore) static_cast<void>(read_snapshot(in));
        if (is_edit(entry)) edits.read(entry);
    }
    EXPECT_EQ(seen.size(), static_cast<std::size_t>(Entry::set_gravity) + 1);
}

}  // namespace
}  // namespace thud::test
