#include "engine/workers.hpp"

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

}  // namespace
}  // namespace thud::native
