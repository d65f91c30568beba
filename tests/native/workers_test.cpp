#include "engine/workers.hpp"
#include "engine/sharing_trial.hpp"

#include <stdexcept>
#include <thread>

#include <gmock/gmock.h>

namespace thud::native {
namespace {

TEST(Workers, VisitsEachItemOnce) {
    Workers workers(3, {});
    for (const std::size_t count : {0U, 1U, 7U, 8U, 1001U}) {
        std::vector<int> visits(count);
        workers.assemble([&] {
            workers.split(count, 4, [&](Range range) {
                for (int& visit : range.of(std::span{visits})) ++visit;
            });
        });
        EXPECT_THAT(visits, testing::Each(1)) << count;
    }
}

TEST(Workers, RunsRangesOnSeveralThreads) {
    Workers workers(2, {});
    std::array<std::thread::id, 2> threads{};
    std::atomic<bool> second_began = false;
    workers.assemble([&] {
        workers.split(2, 1, [&](Range range) {
            threads[range.index] = std::this_thread::get_id();
            if (range.index == 1) second_began = true;
            while (!second_began) std::this_thread::yield();
        });
    });
    EXPECT_NE(threads[0], threads[1]);
}

TEST(Workers, PassesOnWhatARangeThrowsAndStillWorksAfterwards) {
    Workers workers(2, {});
    const auto fail = [](Range range) {
        if (range.index == 1) throw std::length_error("share");
    };
    EXPECT_THROW(workers.assemble([&] { workers.split(2, 1, fail); }), std::length_error);
    std::atomic<int> ranges = 0;
    workers.assemble([&] { workers.split(2, 1, [&](Range) { ++ranges; }); });
    EXPECT_EQ(ranges, 2);
}

/// How many of 600 steps are shared, if each takes as long as it is told to.
int shared_steps(SharingTrial& trial, double if_shared, double if_alone) {
    int shared = 0;
    bool last = trial.shares();
    for (int step = 0; step < 600; ++step) {
        const bool shares = trial.shares();
        const double cold_cache = std::exchange(last, shares) != shares ? 3 : 1;
        trial.note_step((shares ? if_shared : if_alone) * cold_cache);
        shared += shares ? 1 : 0;
    }
    return shared;
}

TEST(SharingTrial, FollowsWhicheverWayIsQuickerAsThatChanges) {
    SharingTrial trial;
    EXPECT_EQ(shared_steps(trial, 0.9, 1), 570);
    EXPECT_EQ(shared_steps(trial, 1.1, 1), 57 + 27);
    EXPECT_EQ(shared_steps(trial, 1.1, 1), 30);
    EXPECT_EQ(shared_steps(trial, 0.9, 1), 3 + 9 * 57);
}

}  // namespace
}  // namespace thud::native
