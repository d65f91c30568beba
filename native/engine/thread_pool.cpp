#include "engine/thread_pool.hpp"

#include <chrono>
#include <system_error>

#include "engine/spin.hpp"

namespace thud::native {

ThreadPool::ThreadPool(int count) {
    threads_.reserve(count);
    try {
        for (int i = 0; i < count; ++i) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
        // Results do not depend on how many threads turn up.
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    wanted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(const std::function<void()>& own, const std::function<void()>& job) {
    {
        const std::scoped_lock lock(mutex_);
        job_ = &job;
        vacancies_ = threads_.size();
    }
    wanted_.notify_all();
    own();
    {
        const std::scoped_lock lock(mutex_);
        vacancies_ = 0;
    }
    spin_until([this] { return busy_.load(std::memory_order_acquire) == 0; });
}

// Steps often come in runs, as when a game catches up or rolls back. A thread that slept between
// them would wake too late for much of each.
void ThreadPool::linger() const {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds{1};
    spin_until([&] { return has_news() || std::chrono::steady_clock::now() > until; });
}

void ThreadPool::serve() {
    while (true) {
        linger();
        std::unique_lock lock(mutex_);
        wanted_.wait(lock, [this] { return has_news(); });
        if (closing_) return;
        --vacancies_;
        ++busy_;
        const std::function<void()>& job = *job_;
        lock.unlock();
        job();
        --busy_;
    }
}

}  // namespace thud::native
