#include <zlib.h>

#include <algorithm>

#include <thud/thud.hpp>

#include "fuzz/oracles.hpp"
#include "fuzz/targets.hpp"
#include "support/every_backend.hpp"
#include "support/random_edits.hpp"

namespace thud::test {
namespace {

using Bytes = std::vector<std::byte>;

/// With the size and the checksum that its content should have.
Bytes repaired(std::string_view input) {
    constexpr std::size_t size_at = 12;
    constexpr std::size_t envelope = 24;
    const std::span<const std::byte> given = std::as_bytes(std::span{input});
    Bytes file(given.begin(), given.end());
    if (file.size() < envelope) return file;
    const auto put = [&](std::size_t place, std::size_t size, std::uint64_t value) {
        for (std::size_t i = 0; i < size; ++i) {
            file[place + i] = static_cast<std::byte>(value >> 8 * i);
        }
    };
    put(size_at, 8, file.size() - envelope);
    const std::size_t end = file.size() - 4;
    put(end, 4, crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), end));
    return file;
}

// Only the backend that wrote a snapshot reads the simulator's memory, so that gets half the turns.
World world_for(const Config& saved, std::string_view input) {
    const bool own = saved.backend == "native" && (input[input.size() - 1] & 1) == 0;
    return make_world({.backend = own ? "native" : backend_for(input), .y_axis = saved.y_axis});
}

bool run_snapshot(std::string_view input) {
    const auto snapshot = unless_refused([&] { return snapshot_from_bytes(repaired(input)); });
    if (!snapshot) return false;
    World world = world_for(snapshot->config(), input);
    const std::uint64_t hash = world.state_hash();
    if (!unless_refused([&] { return world.restore(*snapshot), true; })) {
        require(world.state_hash() == hash, "a restore that was refused changed the world");
        return false;
    }
    check_round_trip(*snapshot);
    check_runs(world);
    return true;
}

bool run_recording(std::string_view input) {
    const Bytes file = repaired(input);
    const auto recording = unless_refused([&] { return recording_from_bytes(file); });
    if (!recording) return false;
    require(to_bytes(*recording) == file, "a recording changes when it is read");
    World world = world_for(recording->config(), input);
    std::optional<RecordingPlayer> player;
    const std::optional<std::uint64_t> steps = unless_refused([&] {
        player.emplace(*recording, std::move(world));
        std::uint64_t played = 0;
        for (; player->step(); ++played) check_invariants(player->world());
        return played;
    });
    if (!steps || !player) return false;
    require(*steps == recording->step_count(),
            "a recording plays more or fewer steps than it says");
    check_runs(player->world());
    return true;
}

bool run_either(std::string_view input) {
    return input.starts_with("THUDRECD") ? run_recording(input) : run_snapshot(input);
}

std::string as_text(const Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A few bodies in a heap. Between them, the seeds have every kind of shape and joint.
void play_small_game(World& world, int seed) {
    Dice dice{static_cast<std::uint32_t>(seed), 0};
    const BodyId ground = world.create({.motion = Motion::fixed,
                                        .shape = TileGrid::from_rows({"####", "####"}, {16, 16}),
                                        .position = {-32, 10},
                                        .one_way = seed % 2 == 0});
    world.set_tile(ground, {1, 0}, random_tile(dice));
    const BodyId walker = world.create({.motion = Motion::kinematic, .shape = Shape::box({8, 8})});
    const BodyId first = world.create({.shape = shape_of_kind(seed), .position = {-12, 0}});
    const BodyId second = world.create({.shape = Shape::circle(8), .position = {12, 3}});
    JointDef joint = random_joint(dice, world, second, seed % 3 == 0 ? BodyId{} : first);
    world.create_joint(joint);
    world.set_ignored(walker, second);
    for (int frame = 0; frame < 3; ++frame) {
        world.advance(0.02);
        move_and_slide(world, walker, {1, 4}, {.platformer = true});
        unless_refused([&] { return edit_body(world, dice, first), true; });
        unless_refused([&] { return edit_body(world, dice, second), true; });
    }
}

// Made afresh, so that they follow the format and the native engine as those change.
std::vector<std::string> snapshot_seeds() {
    const std::vector<std::string> backends = backend_names();
    std::vector<std::string> seeds;
    for (int seed = 0; seed < shape_kinds; ++seed) {
        const std::string& other = backends[static_cast<std::size_t>(seed) % backends.size()];
        World world = make_world({.backend = seed % 3 == 0 ? other : "native"});
        const Recorder recorder{world};
        play_small_game(world, seed);
        seeds.push_back(as_text(to_bytes(world.snapshot())));
        if (seed % 2 == 0) continue;
        if (seed == 1) world.restore(world.snapshot());
        seeds.push_back(as_text(to_bytes(recorder.recording())));
    }
    return seeds;
}

}  // namespace

FuzzTarget snapshot_target() {
    return {"snapshot", run_either, snapshot_seeds, mutate_bytes};
}

}  // namespace thud::test
