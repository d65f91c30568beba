#pragma once

#include <sys/resource.h>

#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>

#include <thud/error.hpp>

// Work that is not refused early runs into these caps, which end its process.
namespace thud::test {

// NOLINTBEGIN(*-macro-usage): compilers tell of their sanitizers only to the preprocessor
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define THUD_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define THUD_SANITIZED
#endif
#endif
// NOLINTEND(*-macro-usage)

/// A sanitizer reserves terabytes of addresses, and is several times slower.
#ifdef THUD_SANITIZED
inline constexpr bool memory_is_capped = false;
#else
inline constexpr bool memory_is_capped = true;
#endif
inline constexpr rlim_t most_seconds = memory_is_capped ? 10 : 60;

/// For a shell, before a command.
inline std::string capped(int mebibytes = 512) {
    const std::string time = "ulimit -t " + std::to_string(most_seconds) + "; ";
    return memory_is_capped ? time + "ulimit -v " + std::to_string(mebibytes * 1024) + "; " : time;
}

/// For `EXPECT_EXIT`. Prints the `Error` that `work` throws, if any, and exits with 0.
[[noreturn]] inline void run_capped(const std::function<void()>& work, rlim_t mebibytes = 512) {
    const rlimit memory{mebibytes << 20U, mebibytes << 20U};
    const rlimit seconds{most_seconds, most_seconds};
    if (memory_is_capped) ::setrlimit(RLIMIT_AS, &memory);
    ::setrlimit(RLIMIT_CPU, &seconds);
    try {
        work();
    } catch (const Error& error) {
        std::cerr << error.what();
    }
    std::_Exit(0);
}

}  // namespace thud::test
