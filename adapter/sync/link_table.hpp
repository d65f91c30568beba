#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "sync/fitting.hpp"
#include "sync/part_fitter.hpp"

namespace thud::detail {

/// What a link holds only for a given shape, parts, an upright box, or a sprite type that has a
/// look.
struct LinkExtra {
    /// Empty if the shape is fitted.
    Shape given{};
    SpriteLook seen_look{};
    /// What the body's shape was last made for.
    Picture picture{};
    PartFitter parts{};
    /// The body's `fixed_rotation` before an upright box took it over.
    bool was_locked = false;
};

/// Ties one sprite to one body.
struct Link : SpriteWatch {
    BodyId body{};
    /// The pose in `seen`, as the world holds it.
    Pose seen_pose{};
    Fit fit = Fit::rectangle;
    /// How many restores came before the link. After one, the world gives out old handles again.
    std::uint16_t era = 0;
    /// Belongs to the table: the next link in this one's hash bucket.
    std::uint32_t next = 0;
    std::unique_ptr<LinkExtra> extra{};
};

/// Links in one dense array, found by body or by sprite in constant time. The hash chains run
/// through the links themselves; a node-based map would double the memory.
///
/// `insert` and `erase` invalidate pointers to links.
class LinkTable {
public:
    [[nodiscard]] std::span<Link> all() { return links_; }

    /// Null if there is none.
    [[nodiscard]] Link* find(BodyId body) {
        if (body.index >= slot_by_body_index_.size()) return nullptr;
        const std::uint32_t slot = slot_by_body_index_[body.index];
        return slot != none && links_[slot].body == body ? &links_[slot] : nullptr;
    }
    [[nodiscard]] Link* find(const void* sprite);

    /// Replaces any link that has the same sprite or the same body index.
    void insert(Link link);
    /// The link's sprite has a new address.
    void relocate(Link& link, void* sprite);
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
