#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include <thud/geometry/standard.hpp>

namespace thud {

/// Names something in the world that made it. The default value names nothing. Once the thing is
/// destroyed the handle is stale for good, even when its slot is used again.
template <class Tag>
struct Handle {
    /// Small and dense among live handles, so it can index a side table.
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// False for the default value. It does not tell whether the handle is stale.
    constexpr explicit operator bool() const { return generation != 0; }

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with
    friend constexpr auto operator<=>(Handle, Handle) = default;
};

using BodyId = Handle<struct BodyTag>;

}  // namespace thud

template <class Tag>
struct std::hash<thud::Handle<Tag>> {
    std::size_t operator()(thud::Handle<Tag> handle) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{handle.generation} << 32U | handle.index);
    }
};
