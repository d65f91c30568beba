#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <thud/geometry/pose.hpp>
#include <thud/handle.hpp>

namespace thud::detail {

/// Ties one sprite to one body.
struct Link {
    void* sprite = nullptr;
    BodyId body{};
    /// The sprite's pose when the sync last read or wrote it. A difference is the game's doing.
    Vec2 seen_position{};
    float seen_radians = 0;
    /// That angle as the world holds it, kept so that a comparison needs no sine.
    Rotation seen_rotation{};
    /// Belongs to the table: the next link in this one's hash bucket.
    std::uint32_t next = 0;
};

/// Links in one dense array, found by body or by sprite in constant time. The hash chains run
/// through the links themselves; a node-based map would double the memory.
///
/// `insert` and `erase` invalidate pointers to links.
class LinkTable {
public:
    [[nodiscard]] std::span<Link> all() { return links_; }

    /// Null if there is none.
    [[nodiscard]] Link* find(BodyId body);
    [[nodiscard]] Link* find(const void* sprite);

    /// Replaces any link that has the same sprite or the same body index.
    void insert(const Link& link);
    /// The last link takes its place.
    void erase(Link& link);

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    [[nodiscard]] std::uint32_t& bucket(const void* sprite);
    /// The bucket or `next` field that holds `slot`.
    [[nodiscard]] std::uint32_t& reference_to(std::uint32_t slot);
    void chain(std::uint32_t slot);
    void grow_buckets();

    std::vector<Link> links_;
    std::vector<std::uint32_t> slot_by_body_index_;
    /// Their number is a power of two.
    std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(16, none);
};

}  // namespace thud::detail
