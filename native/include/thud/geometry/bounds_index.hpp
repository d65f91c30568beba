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
    /// Gives every proxy the box `bounds_of(id)`.
    template <class BoundsOf>
    void place_all(BoundsOf&& bounds_of) {
        for (Proxy& proxy : proxies_) proxy.bounds = bounds_of(proxy.id);
        abandoned_ = true;
    }
    /// The id must be present.
    void remove(std::uint32_t id);
    [[nodiscard]] std::size_t size() const { return proxies_.size(); }
    /// Null if the id is not present.
    [[nodiscard]] const Proxy* find(std::uint32_t id) const {
        return id < slots_.size() && slots_[id] != no_index ? &proxies_[slots_[id]] : nullptr;
    }

    /// Exactly the ids whose boxes meet `region`.
    void query(const Bounds& region, std::vector<std::uint32_t>& found);
    /// It may also visit an id that has since moved or been removed.
    void cast(BoxCast& cast);
    /// Each pair whose boxes meet and that has a member in `moved`, once. When many have moved,
    /// the other pairs that meet come too.
    void find_pairs(std::span<const Proxy> moved, std::vector<IdPair>& found);
    /// Each pair whose boxes meet, once.
    void find_all_pairs(std::vector<IdPair>& found);
    /// Whether that is cheaper than a search from each of this many boxes.
    [[nodiscard]] bool is_many(std::size_t count) const { return 4 * count >= size(); }

private:
    struct Marks {
        /// Listed in `changed_`; what the settled grid holds for it is out of date.
        bool changed = false;
        bool searched = false;
    };

    void note_change(std::uint32_t id);
    void settle();
    void prepare_to_search();

    std::vector<Proxy> proxies_;
    /// These two are by id.
    std::vector<std::uint32_t> slots_;
    std::vector<Marks> marks_;
    BoxGrid settled_;
    /// So much has changed that the grid will be built again, and changes are no longer listed.
    bool abandoned_ = false;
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
