// These pass in any build, and find races in the `tsan` preset.

#include <future>
#include <latch>

#include "soak/soak.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Threads);

constexpr std::uint32_t thread_count = 3;

/// What `job(number)` gives on each of several threads that start together.
template <class Job>
std::vector<std::uint64_t> at_once(const Job& job) {
    std::latch start{thread_count};
    std::vector<std::future<std::uint64_t>> running;
    running.reserve(thread_count);
    for (std::uint32_t number = 0; number < thread_count; ++number) {
        running.push_back(std::async(std::launch::async, [&, number] {
            start.arrive_and_wait();
            return job(number);
        }));
    }
    std::vector<std::uint64_t> results;
    results.reserve(thread_count);
    for (std::future<std::uint64_t>& each : running) results.push_back(each.get());
    return results;
}

// The threads go first, so that they are the ones to fill whatever is made on first use. The
// worlds share their shapes.
TEST_P(Threads, SeparateWorldsRunAsTheyWouldAlone) {
    const auto play = [config = config()](std::uint32_t seed) {
        return Soak{config, seed, false}.run(600);
    };
    const std::vector<std::uint64_t> hashes = at_once(play);
    for (std::uint32_t seed = 0; seed < thread_count; ++seed) EXPECT_EQ(hashes[seed], play(seed));
}

TEST_P(Threads, WorldsMayShareASnapshotAndEditItsTiles) {
    World source = new_world();
    const BodyId ground = source.create(
        {.motion = Motion::fixed, .shape = TileGrid::from_rows({"########"}, {16, 16})});
    for (int kind = 0; kind < shape_kinds; ++kind) {
        source.create(
            {.shape = shape_of_kind(kind), .position = {9.0F * static_cast<float>(kind), -12}});
    }
    const auto play = [ground, snapshot = source.snapshot()](std::uint32_t number) {
        World world = make_world(snapshot.config());
        world.restore(snapshot);
        world.set_tile(ground, {static_cast<int>(number), 0}, Tile::empty());
        run_steps(world, 20);
        return world.state_hash();
    };
    const std::vector<std::uint64_t> hashes = at_once(play);
    for (std::uint32_t each = 0; each < thread_count; ++each) EXPECT_EQ(hashes[each], play(each));
}

}  // namespace
}  // namespace thud::test
