#pragma once

#include <span>
#include <vector>

#include <thud/backend/simulator.hpp>
#include <thud/tile_grid.hpp>

#include "collision/pair_rules.hpp"

namespace thud::detail {

/// Hands the pieces of solid bodies to a simulator, tagged if their contacts need filtering. A
/// large tile grid goes over a chunk at a time as dynamic bodies come near, and is taken back after
/// they leave, so the simulator's work does not grow with the map.
class ColliderStream {
public:
    /// All four must outlive the stream.
    ColliderStream(Simulator& simulator, const SimulationSettings& settings, BodyTable& bodies,
                   PairRules& rules)
        : simulator_(simulator), settings_(settings), bodies_(bodies), rules_(rules) {}

    /// The simulator holds the body, which is not a sensor. Replaces any pieces that it had.
    void update(BodyIndex body);
    /// The same, for a tile grid in which only this cell has changed.
    void update_cell(BodyIndex body, Cell cell);
    /// The simulator has dropped the body.
    void forget(BodyIndex body);

    [[nodiscard]] bool is_tagged(BodyIndex body) const {
        return body < entries_.size() && (entries_[body].tags != 0 || entries_[body].is_grid);
    }

    /// The body may go elsewhere in the coming step than the last one suggests.
    void note_motion(BodyIndex body);
    /// The body was put somewhere, or tiles were put around it.
    void note_placement(BodyIndex body);
    void note_force(BodyIndex body, Vec2 force);
    /// Call before each step, with the bodies that the last one moved.
    void prepare_step(std::span<const MovedBody> moved);
    /// Whether any grid is too large to hand over whole.
    [[nodiscard]] bool streams() const;

    struct SavedGrid {
        BodyIndex body = 0;
        /// Chunks. Those that were edited are among those that are loaded.
        std::vector<std::uint32_t> loaded{};
        std::vector<std::uint32_t> edited{};
        std::uint32_t loaded_after_sweep = 0;
        std::vector<Cell> changed_cells{};
    };

    struct Saved {
        std::vector<SavedGrid> grids{};
        std::vector<BodyIndex> noted{};
        /// Among those that are noted.
        std::vector<BodyIndex> placed{};
        bool note_all = false;
        bool place_all = false;
    };

    [[nodiscard]] Saved save() const;
    /// For a stream that has just been given every actor. Throws `Error` if `saved` does not fit
    /// them.
    void resume(const Saved& saved);

private:
    struct Entry {
        std::uint32_t tags = 0;
        /// A dynamic body with pieces.
        bool roams = false;
        bool noted = false;
        bool placed = false;
        bool is_grid = false;
        /// Of forces in the coming step, in px/s².
        float acceleration = 0;
    };

    struct Chunk {
        std::uint32_t tags = 0;
        bool loaded = false;
        bool wanted = false;
        bool edited = false;
    };

    /// A tile grid on a body that is not dynamic. Chunk N is batch N + 1.
    struct Grid {
        BodyIndex body = 0;
        const TileGeometry* tiles = nullptr;
        std::vector<Chunk> chunks{};
        std::vector<std::size_t> loaded{};
        /// Handed over again before the next step, once however many of their cells changed.
        std::vector<std::size_t> edited{};
        std::size_t loaded_after_sweep = 0;
        /// Since the last step.
        std::vector<Cell> changed_cells{};

        /// A small grid is loaded whole, and costs nothing in a step.
        [[nodiscard]] bool streamed() const { return chunks.size() > 4; }
    };

    /// Hands over `convexes_`, in place of the pieces that `tags` stands for.
    void hand_over(BodyIndex body, std::uint32_t batch, bool tagged, std::uint32_t& tags);
    [[nodiscard]] std::optional<PieceSurface> surface_of(const BodyRecord& record,
                                                         std::size_t number) const;
    void add_grid(BodyIndex body, const TileGeometry& tiles);
    Grid& grid_of(BodyIndex body);
    void load(Grid& grid, std::size_t chunk);
    void unload(Grid& grid, std::size_t chunk);
    void withdraw(Grid& grid, std::size_t chunk);
    void resume_grid(Grid& grid, const SavedGrid& saved);
    void load_around(Grid& grid, BodyIndex body);
    void unload_unwanted(Grid& grid);
    void free_from_tiles(BodyIndex body);

    Simulator& simulator_;
    const SimulationSettings& settings_;
    BodyTable& bodies_;
    PairRules& rules_;
    std::vector<Entry> entries_;
    std::vector<Grid> grids_;
    std::vector<BodyIndex> noted_;
    /// A grid has appeared or moved, which may concern any body.
    bool note_all_ = false;
    bool place_all_ = false;
    std::vector<Convex> convexes_;
    /// For each of those, if the body has parts.
    std::vector<std::uint32_t> part_of_convex_;
    std::vector<Piece> pieces_;
    Depenetrator depenetrator_;
};

}  // namespace thud::detail
