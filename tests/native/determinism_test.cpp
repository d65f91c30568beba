#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "native/mixed_pile.hpp"

namespace thud::test {
namespace {

// The same on every compiler and CPU. A deliberate change to the engine's arithmetic changes it.
constexpr std::uint64_t pinned_hash = 12155391036691901708U;

using Job = std::function<void(int)>;

TEST(NativeDeterminism, EveryVectorWidthGivesThePinnedHash) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of_run(mixed_pile()), pinned_hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(NativeDeterminism, SoDoesAnyNumberOfThreads) {
    for (const int threads : {2, 3}) {
        EXPECT_EQ(hash_of_run(mixed_pile({.threads = threads})), pinned_hash) << threads;
    }
}

TEST(NativeDeterminism, SoDoesAGamesOwnJobSystem) {
    std::atomic<int> jobs = 0;
    const auto on_new_threads = [&](int count, const Job& job) {
        std::vector<std::thread> threads;
        for (int number = 0; number < count; ++number) threads.emplace_back(job, number);
        for (std::thread& thread : threads) thread.join();
        jobs += count;
    };
    EXPECT_EQ(hash_of_run(mixed_pile({.threads = 2, .parallel_for = on_new_threads})), pinned_hash);
    EXPECT_EQ(jobs, 200);
}

TEST(NativeDeterminism, SoDoesAJobSystemThatRunsOneJobAtATime) {
    const auto backwards = [](int count, const Job& job) {
        while (count > 0) job(--count);
    };
    EXPECT_EQ(hash_of_run(mixed_pile({.threads = 4, .parallel_for = backwards})), pinned_hash);
}

}  // namespace
}  // namespace thud::test
