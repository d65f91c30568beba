#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/bounds_index.hpp>

namespace thud {

/// A broad phase for boxes that all move a little at every step. It lists the pairs whose padded
/// boxes meet, and tests only those until too many boxes have left their padding: the neighbour
/// list of molecular dynamics (Verlet, 1967). Results are exact, and are appended.
class CrowdIndex {
public:
    /// Adds each proxy, or moves it if its id is present. No box may be empty.
    void place(std::span<const Proxy> proxies);
    /// The id must be present.
    void remove(std::uint32_t id);

    /// The ids whose boxes meet `region`.
    void query(const Bounds& region, std::vector<std::uint32_t>& found);
    /// It may also visit an id that is merely near, or has been removed.
    void cast(BoxCast& cast);
    /// Each pair whose boxes meet, once.
    void find_all_pairs(std::vector<IdPair>& found);
    /// Whether that is cheaper than a query for each of this many boxes.
    [[nodiscard]] bool is_many(std::size_t count) const { return padded_.is_many(count); }

private:
    enum class State : std::uint8_t {
        /// There is no list.
        unlisted,
        /// The list has every pair of padded boxes that meet, except those with a stray.
        listed,
        /// There were too many strays, so boxes have been let out of their padding.
        overrun,
    };

    void pad_anew(const Proxy& proxy);
    void note_stray(std::uint32_t id);
    void forget_strays();
    void pad_all();
    /// It borrows the space after the end of `scratch`.
    void make_list(std::vector<IdPair>& scratch);
    void mend_list();

    /// By id.
    std::vector<Bounds> exact_;
    BoundsIndex padded_;
    float padding_ = 0;
    /// The paddings that would suit some of the latest moves.
    std::array<float, 16> samples_{};
    std::size_t sample_count_ = 0;

    State state_ = State::unlisted;
    std::vector<IdPair> list_;
    /// Those added, removed or padded anew since the list was up to date.
    std::vector<std::uint32_t> strays_;
    std::vector<bool> is_stray_;
    std::vector<Proxy> searchers_;
};

}  // namespace thud
