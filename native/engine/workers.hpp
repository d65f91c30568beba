#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <thud/geometry/parallel_for.hpp>

namespace thud::native {

class ThreadPool;

/// One thread's part of a range of items.
struct Range {
    /// Below `Workers::size()`, and different for parts that run together.
    std::uint32_t index = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    template <class T>
    [[nodiscard]] std::span<T> of(std::span<T> items) const {
        return items.subspan(begin, end - begin);
    }
};

/// The threads that work on one step. The first to arrive leads, and the others wait for ranges of
/// its loops. It does any range that is not taken, so nothing depends on another thread turning up.
class Workers {
public:
    /// With no `parallel_for` it starts threads of its own when first assembled.
    Workers(int threads, ParallelFor parallel_for);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(posts_.size()); }

    [[nodiscard]] bool assembled() const { return assembled_; }

    /// Runs `lead` with the other threads standing by, and passes on what it throws.
    void assemble(const std::function<void()>& lead);

    /// Calls `job(range)` for parts of the range up to `count`, each of at least `min_size` items,
    /// and waits for them. Outside `assemble` there is one part.
    template <class Job>
    void split(std::size_t count, std::size_t min_size, const Job& job) {
        const auto total = static_cast<std::uint32_t>(count);
        const std::size_t parts = assembled_ ? std::min(posts_.size(), count / min_size) : 1;
        if (parts <= 1) return job(Range{0, 0, total});
        const auto call = [](const void* erased, Range range) {
            (*static_cast<const Job*>(erased))(range);
        };
        hand_out({call, &job}, total, static_cast<std::uint32_t>(parts));
    }

private:
    struct Task {
        void (*call)(const void* job, Range range) = nullptr;
        const void* job = nullptr;
    };

    enum class Status : std::uint8_t { idle, posted, taken, dismissed };

    /// Where one thread looks for work, on a cache line of its own.
    struct alignas(64) Post {
        std::atomic<Status> status{Status::idle};
        Task task{};
        Range range{};
        std::exception_ptr failure{};
    };

    void arrive(const std::function<void()>& lead) noexcept;
    void take_place(std::uint32_t place, const std::function<void()>& lead) noexcept;
    void hand_out(Task task, std::uint32_t count, std::uint32_t parts);
    static void serve(Post& post) noexcept;

    std::vector<Post> posts_;
    ParallelFor parallel_for_;
    std::unique_ptr<ThreadPool> pool_;
    std::atomic<std::uint32_t> arrivals_{0};
    std::exception_ptr failure_;
    bool assembled_ = false;
};

}  // namespace thud::native
