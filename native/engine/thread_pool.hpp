#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace thud::native {

/// The threads of a game that has no job system of its own. They sleep between frames.
class ThreadPool {
public:
    /// Starts as many as the system allows, up to `count`.
    explicit ThreadPool(int count);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Calls `own` here, and `job` on each thread that wakes before that call returns. Then waits
    /// for them.
    void run(const std::function<void()>& own, const std::function<void()>& job);

private:
    [[nodiscard]] bool has_news() const { return closing_ || vacancies_ > 0; }
    void linger() const;
    void serve();

    std::mutex mutex_;
    std::condition_variable wanted_;
    const std::function<void()>* job_ = nullptr;
    std::atomic<std::size_t> vacancies_{0};
    std::atomic<bool> closing_{false};
    std::atomic<int> busy_{0};
    std::vector<std::thread> threads_;
};

}  // namespace thud::native
