#pragma once

#include <cstdint>

#include <thud/geometry/bounds.hpp>

namespace thud {

/// What a broad phase knows of a shape.
struct Proxy {
    Bounds bounds{};
    std::uint32_t id = 0;
};

struct IdPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;

    friend constexpr bool operator==(IdPair, IdPair) = default;
};

/// The same number for both orders of a pair. Keys sort by the lower id, then the higher.
constexpr std::uint64_t key_of(IdPair pair) {
    return std::uint64_t{(std::min)(pair.a, pair.b)} << 32U | (std::max)(pair.a, pair.b);
}

}  // namespace thud
