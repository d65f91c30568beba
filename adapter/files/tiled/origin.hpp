#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <thud/error.hpp>
#include <thud/limits.hpp>

#include "../document.hpp"

namespace thud::files::tiled {

/// A line of a file. The path belongs to the `Map`.
struct Origin {
    const std::filesystem::path* file = nullptr;
    std::size_t line = 1;

    [[nodiscard]] std::string text() const { return origin_of(*file, line); }
    [[noreturn]] void fail(const std::string& cause) const { throw Error(text() + ": " + cause); }

    /// Calls into the library, and lays any `Error` that it throws at this line.
    template <class Call>
    auto blame(const Call& call) const {
        try {
            return call();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    void check_limit(std::size_t count, std::size_t limit, const char* what) const {
        if (count > limit) fail("more than the limit of " + std::to_string(limit) + " " + what);
    }
};

/// A count with a limit. Add to it before allocating what it counts.
class Tally {
public:
    Tally(std::size_t limit, const char* what) : limit_(limit), what_(what) {}

    void add(std::size_t amount, const Origin& origin) {
        count_ += amount;
        origin.check_limit(count_, limit_, what_);
    }

private:
    std::size_t limit_;
    const char* what_;
    std::size_t count_ = 0;
};

}  // namespace thud::files::tiled
