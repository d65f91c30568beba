#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>

#include <fmt/format.h>

namespace thud::command {

/// A line on standard error that counts steps and is wiped at the end. Only a terminal gets it.
class ProgressLine {
public:
    explicit ProgressLine(std::uint64_t steps) : steps_(steps) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (width_ > 0) std::cerr << '\r' + std::string(width_, ' ') + '\r';
    }

    void show(std::uint64_t step) {
        if (!terminal_ || steps_ == 0 || Clock::now() < due_) return;
        due_ = Clock::now() + std::chrono::milliseconds(100);
        const std::string line =
            fmt::format("Comparing: step {} of {} ({}%)", step, steps_, 100 * step / steps_);
        width_ = line.size();
        std::cerr << '\r' + line;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t steps_;
    bool terminal_ = ::isatty(STDERR_FILENO) != 0;
    Clock::time_point due_{};
    std::size_t width_ = 0;
};

}  // namespace thud::command
