#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/box_cast.hpp>
#include <thud/geometry/grid_level.hpp>

namespace thud {

/// Boxes sorted into uniform grids, one for each range of sizes, and built afresh in linear time.
/// Neither the world nor a box has a size limit. Results are exact, and are appended.
class BoxGrid {
public:
    /// No box may be empty.
    void build(std::span<const Proxy> proxies);
    void query(const Bounds& region, std::vector<std::uint32_t>& found) const;
    /// Calls `visit(id)` for each box that meets `region`, with no list to allocate.
    template <class Visit>
    void for_each(const Bounds& region, Visit visit) const {
        for_each(region, &visit,
                 [](void* context, std::uint32_t id) { (*static_cast<Visit*>(context))(id); });
    }
    void cast(BoxCast& cast) const;
    /// Each pair of boxes that meet, once.
    void find_pairs(std::vector<IdPair>& found) const;

private:
    void for_each(const Bounds& region, void* context, void (*visit)(void*, std::uint32_t)) const;

    /// Levels past `level_count_` are kept for their storage.
    std::vector<detail::GridLevel> levels_;
    std::size_t level_count_ = 0;
    std::vector<Proxy> oversized_;
};

}  // namespace thud
