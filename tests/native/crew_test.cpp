#include "engine/crew.hpp"

#include <stdexcept>
#include <thread>

#include <gmock/gmock.h>

namespace thud::native {
namespace {

TEST(Crew, VisitsEachItemOnce) {
    Crew crew(3, {});
    for (const std::size_t count : {0U, 1U, 7U, 8U, 1001U}) {
        std::vector<int> visits(count);
        crew.assemble([&] {
            crew.split(count, 4, [&](Share share) {
                for (int& visit : share.of(std::span{visits})) ++visit;
            });
        });
        EXPECT_THAT(visits, testing::Each(1)) << count;
    }
}

TEST(Crew, RunsSharesOnSeveralThreads) {
    Crew crew(2, {});
    std::array<std::thread::id, 2> threads{};
    std::atomic<bool> second_began = false;
    crew.assemble([&] {
        crew.split(2, 1, [&](Share share) {
            threads[share.index] = std::this_thread::get_id();
            if (share.index == 1) second_began = true;
            while (!second_began) std::this_thread::yield();
        });
    });
    EXPECT_NE(threads[0], threads[1]);
}

TEST(Crew, PassesOnWhatAShareThrowsAndStillWorksAfterwards) {
    Crew crew(2, {});
    const auto fail = [](Share share) {
        if (share.index == 1) throw std::length_error("share");
    };
    EXPECT_THROW(crew.assemble([&] { crew.split(2, 1, fail); }), std::length_error);
    std::atomic<int> shares = 0;
    crew.assemble([&] { crew.split(2, 1, [&](Share) { ++shares; }); });
    EXPECT_EQ(shares, 2);
}

}  // namespace
}  // namespace thud::native
