#pragma once

#include <cassert>
#include <cstdint>

#include <thud/geometry/convex.hpp>
#include <thud/geometry/pool.hpp>

namespace thud::detail {

/// The pieces whose contacts the pre-solve filter judges, by the tags that the simulator knows them
/// by. The tags of a batch form a chain, so that its owner need keep only the newest. Zero is no
/// tag.
class PieceTags {
public:
    /// Returns the new head of the chain.
    [[nodiscard]] std::uint32_t add(const Convex& piece, std::uint32_t batch, std::uint32_t chain,
                                    std::uint32_t part) {
        const std::uint64_t before = chain != 0 ? name_of(chain) : std::uint64_t{batch} << 32U;
        return links_.add({piece, before + 1, chain, part}) + 1;
    }

    void release(std::uint32_t chain) {
        for (; chain != 0; chain = links_[chain - 1].next) links_.remove(chain - 1);
    }

    const Convex& operator[](std::uint32_t tag) const {
        assert(tag != 0);
        return links_[tag - 1].piece;
    }

    /// As in `PartView::number`.
    [[nodiscard]] std::uint32_t part_of(std::uint32_t tag) const {
        return tag != 0 ? links_[tag - 1].part : 0;
    }
    /// The piece's batch and its place there, never zero. Unlike a tag, it stays the same when the
    /// body is handed to another simulator.
    [[nodiscard]] std::uint64_t name_of(std::uint32_t tag) const {
        assert(tag != 0);
        return links_[tag - 1].name;
    }

private:
    struct Link {
        Convex piece{};
        std::uint64_t name = 0;
        std::uint32_t next = 0;
        std::uint32_t part = 0;
    };

    Pool<Link> links_;
};

}  // namespace thud::detail
