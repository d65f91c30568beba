#include <sys/resource.h>
#include <zlib.h>

#include <csignal>
#include <random>

#include "files/scratch.hpp"
#include "snapshots/random_game.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;

constexpr std::size_t version_at = 8;
constexpr std::size_t content_at = 20;

Bytes with_checksum_repaired(Bytes file) {
    const std::size_t end = file.size() - 4;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), end);
    for (std::size_t i = 0; i < 4; ++i) file[end + i] = static_cast<std::byte>(checksum >> 8 * i);
    return file;
}

void play(World& world, int first_frame, int frames) {
    for (int frame = first_frame; frame < first_frame + frames; ++frame) {
        advance_at_random(world, 2, frame);
        edit_at_random(world, 2, frame);
    }
}

World busy_world() {
    World world = make_world();
    build_level(world, 2);
    play(world, 0, 60);
    return world;
}

TEST(SnapshotFile, ATruncatedCorruptOrNewerOneIsRefusedWithItsCause) {
    const Bytes good = to_bytes(busy_world().snapshot());
    for (const std::size_t size : {std::size_t{0}, version_at, good.size() / 2, good.size() - 1}) {
        EXPECT_ERROR(snapshot_from_bytes(std::span{good}.first(size)), "truncated");
    }
    for (const std::size_t place : {version_at, content_at, good.size() / 2, good.size() - 1}) {
        Bytes bad = good;
        bad[place] ^= std::byte{4};
        EXPECT_ERROR(snapshot_from_bytes(bad), "corrupt", "checksum");
    }
    Bytes newer = good;
    newer[version_at] = std::byte{200};
    EXPECT_ERROR(snapshot_from_bytes(with_checksum_repaired(newer)), "newer", "200");
    Bytes longer = good;
    longer.emplace_back();
    EXPECT_ERROR(snapshot_from_bytes(longer), "corrupt", "longer");
    EXPECT_ERROR(recording_from_bytes(good), "a snapshot, not a recording");
}

TEST(SnapshotFile, ErrorsNameTheFile) {
    const Scratch scratch;
    EXPECT_ERROR(load_snapshot(scratch.path() / "none"), "none", "cannot read");
    EXPECT_ERROR(load_snapshot(scratch.write("notes", "[world]\n")), "notes",
                 "not a Thud snapshot");
    EXPECT_ERROR(load_recording(scratch.write("short", "THUDRECD\1")), "short", "truncated");
    const Snapshot snapshot = make_world().snapshot();
    EXPECT_ERROR(save_snapshot(snapshot, scratch.path() / "no/save"), "folder does not exist");
    EXPECT_ERROR(save_snapshot(snapshot, scratch.path()), "it is a folder");
}

TEST(SnapshotFile, AWriteThatFailsHalfWayLeavesTheOldFileAndNoOther) {
    const Scratch scratch;
    const fs::path file = scratch.write("save", "old");
    const Snapshot snapshot = busy_world().snapshot();

    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    const auto refused = throws_error([&] { save_snapshot(snapshot, file); }, {"cannot write"});
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(refused);
    EXPECT_EQ(scratch.read("save"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator{scratch.path()}, {}), 1);
    fs::create_symlink(file, scratch.path() / "link");
    save_snapshot(snapshot, scratch.path() / "link");
    EXPECT_EQ(load_snapshot(file).step_count(), snapshot.step_count());
}

TEST(SnapshotFile, ASharedShapeIsStoredOnce) {
    const std::vector<std::uint8_t> pixels(std::size_t{4} * 256 * 256, 255);
    const Shape mask = PixelMask::from_rgba(pixels, 256, 256);
    World world = make_world();
    for (int i = 1; i <= 10; ++i) {
        world.create({.motion = Motion::fixed, .shape = mask});
        world.create({.motion = Motion::fixed, .shape = mask.rotated(degrees(i))});
    }
    EXPECT_LT(to_bytes(world.snapshot()).size(), 2U * 256 * 256 / 8);
}

TEST(SnapshotFile, AWorldTooLargeToReadIsNotSaved) {
    World world = make_world();
    for (int i = 0; i < 17; ++i) {
        world.create({.motion = Motion::fixed, .shape = TileGrid(16'384, 16'384, {1, 1})});
    }
    const Scratch scratch;
    EXPECT_ERROR(save_snapshot(world.snapshot(), scratch.path() / "save"), "not written",
                 "tile grids");
    EXPECT_TRUE(fs::is_empty(scratch.path()));
}

/// Overwrites a few bytes with values that tend to matter, and repairs the checksum.
Bytes damaged(Bytes file, std::mt19937& random) {
    constexpr std::array<std::uint32_t, 10> words{0,          1,          2,          0xFFFFFFFF,
                                                  0x7F800000, 0x7FC00000, 0x7F7FFFFF, 0x4B000000,
                                                  0xDF000000, 0x00000100};
    const std::size_t place = content_at + random() % (file.size() - content_at - 8);
    if (random() % 2 == 0) {
        file[place] ^= std::byte{1} << random() % 8;
    } else {
        const std::uint32_t word = words.at(random() % words.size());
        for (std::size_t i = 0; i < 4; ++i) file[place + i] = static_cast<std::byte>(word >> 8 * i);
    }
    return with_checksum_repaired(std::move(file));
}

int rounds(int usual) {
    const char* wanted = std::getenv("THUD_TEST_ROUNDS");
    return wanted != nullptr ? std::stoi(wanted) : usual;
}

THUD_ON_EVERY_BACKEND(Damage);

TEST_P(Damage, ASnapshotIsRefusedWithTheWorldUntouchedOrElseRuns) {
    World source = busy_world();
    source.switch_backend(GetParam());
    const Bytes good = to_bytes(source.snapshot());
    const Bytes warm = to_bytes(busy_world().snapshot());
    std::mt19937 random{1};
    int refused = 0;
    for (int round = 0; round < rounds(150); ++round) {
        World world = new_world();
        world.create(ball_at({1, 2}));
        const std::uint64_t hash = world.state_hash();
        try {
            world.restore(snapshot_from_bytes(damaged(round % 2 == 0 ? good : warm, random)));
        } catch (const Error&) {
            ++refused;
            ASSERT_EQ(world.state_hash(), hash) << round;
            continue;
        }
        run_steps(world, 2);
        for (const BodyId body : world.bodies()) {
            ASSERT_TRUE(std::isfinite(world.position(body).x)) << round;
            world.destroy(body);
        }
        world.step();
    }
    EXPECT_GT(refused, rounds(150) / 10);
}

TEST_P(Damage, ARecordingIsRefusedOrElsePlaysToItsEnd) {
    World world = make_world();
    const Recorder recorder{world};
    build_level(world, 2);
    for (int frame = 0; frame < 60; ++frame) edit_at_random(world, 2, frame);
    play(world, 60, 3);
    const Bytes good = to_bytes(recorder.recording());
    std::mt19937 random{1};
    int refused = 0;
    for (int round = 0; round < rounds(40); ++round) {
        std::optional<Recording> recording;
        try {
            recording = recording_from_bytes(damaged(good, random));
        } catch (const Error&) {
            ++refused;
            continue;
        }
        RecordingPlayer player{*recording, new_world()};
        std::uint64_t steps = 0;
        while (player.step()) ++steps;
        ASSERT_EQ(steps, recording->step_count()) << round;
    }
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace thud::test
