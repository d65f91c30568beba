#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <thud/error.hpp>
#include <thud/limits.hpp>

namespace thud::detail {

/// Throws "more than the limit of LIMIT WHAT". Call it before allocating what is counted.
inline void check_count(std::size_t count, std::size_t limit, std::string_view what) {
    if (count <= limit) return;
    throw Error("more than the limit of " + std::to_string(limit) + " " + std::string(what));
}

}  // namespace thud::detail
