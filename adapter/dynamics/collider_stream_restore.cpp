// The part of `ColliderStream` that carries it over to a new simulator.

#include <algorithm>

#include <thud/error.hpp>

#include "dynamics/collider_stream.hpp"

namespace thud::detail {
namespace {

std::vector<std::uint32_t> narrowed(const std::vector<std::size_t>& chunks) {
    return {chunks.begin(), chunks.end()};
}

void require(bool fits) {
    if (!fits) throw Error("the snapshot is corrupt: its loaded tiles do not fit its bodies");
}

}  // namespace

ColliderStream::Saved ColliderStream::save() const {
    Saved saved{.noted = noted_, .note_all = note_all_, .place_all = place_all_};
    for (const BodyIndex body : noted_) {
        if (entries_[body].placed) saved.placed.push_back(body);
    }
    for (const Grid& grid : grids_) {
        saved.grids.push_back({grid.body, narrowed(grid.loaded), narrowed(grid.edited),
                               static_cast<std::uint32_t>(grid.loaded_after_sweep),
                               grid.changed_cells});
    }
    return saved;
}

void ColliderStream::resume_grid(Grid& grid, const SavedGrid& saved) {
    for (const std::size_t chunk : saved.loaded) {
        require(chunk < grid.chunks.size());
        if (!grid.chunks[chunk].loaded) load(grid, chunk);
    }
    for (const std::size_t chunk : saved.edited) {
        require(chunk < grid.chunks.size() && grid.chunks[chunk].loaded);
        withdraw(grid, chunk);
    }
    grid.loaded_after_sweep = saved.loaded_after_sweep;
    grid.changed_cells = saved.changed_cells;
}

void ColliderStream::resume(const Saved& saved) {
    require(saved.grids.size() == grids_.size());
    auto next = grids_.begin();
    for (const SavedGrid& each : saved.grids) {
        const auto grid = std::ranges::find(next, grids_.end(), each.body, &Grid::body);
        require(grid != grids_.end());
        std::iter_swap(next, grid);
        resume_grid(*next++, each);
    }

    // Being handed over is not being put somewhere, so what that noted does not count.
    for (const BodyIndex body : noted_) entries_[body].noted = entries_[body].placed = false;
    noted_ = saved.noted;
    for (const BodyIndex body : noted_) {
        if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
        entries_[body].noted = true;
    }
    for (const BodyIndex body : saved.placed) {
        require(body < entries_.size() && entries_[body].noted);
        entries_[body].placed = true;
    }
    note_all_ = saved.note_all;
    place_all_ = saved.place_all;
}

}  // namespace thud::detail
