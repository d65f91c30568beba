#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/box_grid.hpp>
#include <thud/geometry/pool.hpp>

namespace thud {

/// A broad phase whose cost follows the number of boxes that change. Most boxes sit in a grid that
/// is left alone, and recent changes sit beside it. The grid is built again once searching the
/// changes has cost as much as building it would. Results are appended.
class BoundsIndex {
public:
    /// Adds the proxy, or moves it if its id is present. The box must not be empty.
    void place(const Proxy& proxy);
    /// The id must be present.
    void remove(std::uint32_t id);
    [[nodiscard]] std::size_t size() const { return proxies_.size(); }

    /// Exactly the ids whose boxes meet `region`.
    void query(const Bounds& region, std::vector<std::uint32_t>& found);
    /// Each pair whose boxes meet and that has a member in `moved`, once. When many have moved,
    /// the other pairs that meet come too.
    void find_pairs(std::span<const Proxy> moved, std::vector<IdPair>& found);

private:
    struct Entry {
        std::uint32_t slot = no_index;
        /// Listed in `changed_`; what the settled grid holds for it is out of date.
        bool changed = false;
        bool searched = false;
    };

    void note_change(std::uint32_t id);
    void settle();
    void prepare_to_search();

    std::vector<Proxy> proxies_;
    std::vector<Entry> entries_;
    BoxGrid settled_;
    std::vector<std::uint32_t> changed_;
    BoxGrid recent_;
    bool recent_is_current_ = false;
    /// In box tests: the work spent on changes since each grid was built.
    std::size_t settled_debt_ = 0;
    std::size_t recent_debt_ = 0;

    std::vector<Proxy> recent_proxies_;
    std::vector<std::uint32_t> neighbours_;
};

}  // namespace thud
