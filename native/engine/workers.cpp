#include "engine/workers.hpp"

#include <cassert>
#include <utility>

#include "engine/spin.hpp"
#include "engine/thread_pool.hpp"

namespace thud::native {

Workers::Workers(int threads, ParallelFor parallel_for)
    : posts_(threads), parallel_for_(std::move(parallel_for)) {}

Workers::~Workers() = default;

void Workers::assemble(const std::function<void()>& lead) {
    assert(!assembled_);
    for (Post& post : posts_) post.status = Status::idle;
    arrivals_ = 0;
    const int threads = static_cast<int>(size());
    if (parallel_for_) {
        parallel_for_(threads, [&](int /*number*/) { arrive(lead); });
    } else {
        if (!pool_) pool_ = std::make_unique<ThreadPool>(threads - 1);
        // The caller leads, since its cache has what the game last touched.
        arrivals_ = 1;
        pool_->run([&] { take_place(0, lead); }, [&] { arrive(lead); });
    }
    // A job system that is shutting down may have run nothing.
    if (arrivals_ == 0) arrive(lead);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::arrive(const std::function<void()>& lead) noexcept {
    const std::uint32_t place = arrivals_++;
    if (place < size()) take_place(place, lead);
}

void Workers::take_place(std::uint32_t place, const std::function<void()>& lead) noexcept {
    if (place == 0) {
        assembled_ = true;
        try {
            lead();
        } catch (...) {
            failure_ = std::current_exception();
        }
        assembled_ = false;
        for (Post& post : posts_) post.status = Status::dismissed;
        return;
    }
    Post& post = posts_[place];
    spin_until([&] {
        while (post.status.load(std::memory_order_relaxed) == Status::posted) serve(post);
        return post.status.load(std::memory_order_relaxed) == Status::dismissed;
    });
}

void Workers::hand_out(Task task, std::uint32_t count, std::uint32_t parts) {
    assert(assembled_ && parts <= size());
    const std::span<Post> posts = std::span{posts_}.first(parts);
    const auto start_of = [&](std::uint64_t part) {
        return static_cast<std::uint32_t>(count * part / parts);
    };
    for (std::uint32_t part = parts; part-- > 0;) {
        posts[part].task = task;
        posts[part].range = {part, start_of(part), start_of(part + 1)};
        posts[part].status.store(Status::posted, std::memory_order_release);
    }
    for (Post& post : posts) serve(post);

    std::exception_ptr failure;
    for (Post& post : posts) {
        spin_until([&] { return post.status.load(std::memory_order_acquire) == Status::idle; });
        if (post.failure) failure = std::exchange(post.failure, nullptr);
    }
    if (failure) std::rethrow_exception(failure);
}

void Workers::serve(Post& post) noexcept {
    Status expected = Status::posted;
    if (!post.status.compare_exchange_strong(expected, Status::taken)) return;
    try {
        post.task.call(post.task.job, post.range);
    } catch (...) {
        post.failure = std::current_exception();
    }
    post.status.store(Status::idle, std::memory_order_release);
}

}  // namespace thud::native
