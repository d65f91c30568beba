#include "dynamics/collider_stream.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "support/checks.hpp"
#include "tiles/tile_geometry.hpp"

namespace thud::detail {
namespace {

// Solvers need some thickness to tell which side of a point or segment a body is on.
constexpr float proxy_radius = 0.05F;
// Chunks that nothing is near are taken back once this many more have been loaded.
constexpr std::size_t spare_chunks = 32;
// In chunks: how far around its path a fast body may be sent by a bounce, or send another.
constexpr float widest_rebound = 4;

std::uint32_t batch_of(std::size_t chunk) {
    return static_cast<std::uint32_t>(chunk + 1);
}

Vec2 point_inside(const Convex& piece) {
    Vec2 sum;
    for (const Vec2 vertex : piece.view().vertices) sum += vertex;
    return sum / static_cast<float>(piece.count);
}

// Whether a solid cell that is not among `changed` lies on the segment, in the grid's frame.
bool crosses_old_cells(const TileGrid& cells, std::span<const Cell> changed, Vec2 from, Vec2 to) {
    const Vec2 size = cells.cell_size();
    const int samples = 1 + static_cast<int>(4 * max_norm(to - from) / std::min(size.x, size.y));
    for (int i = 1; i <= samples; ++i) {
        const Cell cell =
            cells.cell_at(lerp(from, to, static_cast<float>(i) / static_cast<float>(samples)));
        if (cells.at(cell).is_solid() && std::ranges::find(changed, cell) == changed.end())
            return true;
    }
    return false;
}

}  // namespace

void ColliderStream::update(BodyIndex body) {
    assert(!bodies_[body].sensor);
    if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
    if (entries_[body].is_grid) {
        Grid& grid = grid_of(body);
        for (const std::size_t chunk : grid.loaded) unload(grid, chunk);
        forget(body);
    }
    const BodyRecord& record = bodies_[body];
    const TileGeometry* tiles =
        record.dynamic() || record.has_parts() ? nullptr : TileGeometry::of(record.shape);
    convexes_.clear();
    if (record.has_parts()) {
        for_each_part(record, [&](const PartView& part) {
            if (!part.sensor) append_pieces(solid_of(part.shape), everywhere, convexes_);
            part_of_convex_.resize(convexes_.size(), static_cast<std::uint32_t>(part.number));
        });
    } else if (tiles == nullptr) {
        append_pieces(solid_of(record.shape), everywhere, convexes_);
    }
    // A dynamic body's own seams are left alone: filtering them would slow down every pile.
    const bool has_seams = record.adjoins() || (!record.dynamic() && convexes_.size() > 1);
    entries_[body].roams = record.dynamic() && !convexes_.empty();
    hand_over(body, 0, record.one_way || has_seams || record.has_part_filters(),
              entries_[body].tags);
    if (tiles != nullptr) add_grid(body, *tiles);
    note_placement(body);
}

void ColliderStream::update_cell(BodyIndex body, Cell cell) {
    if (!entries_[body].is_grid) return update(body);
    Grid& grid = grid_of(body);
    grid.tiles = TileGeometry::of(bodies_[body].shape);
    grid.changed_cells.push_back(cell);
    const std::size_t chunk = grid.tiles->chunk_of(cell);
    Chunk& state = grid.chunks[chunk];
    if (state.loaded) withdraw(grid, chunk);
}

// The old pieces go at once, so that the simulator never holds any that the shape has lost.
void ColliderStream::withdraw(Grid& grid, std::size_t chunk) {
    if (std::exchange(grid.chunks[chunk].edited, true)) return;
    grid.edited.push_back(chunk);
    convexes_.clear();
    std::uint32_t& tags = grid.chunks[chunk].tags;
    if (tags != 0) hand_over(grid.body, batch_of(chunk), true, tags);
}

void ColliderStream::forget(BodyIndex body) {
    if (body >= entries_.size()) return;
    const Entry old = std::exchange(entries_[body], {.noted = entries_[body].noted});
    rules_.tags().release(old.tags);
    if (!old.is_grid) return;
    const Grid& grid = grid_of(body);
    for (const std::size_t chunk : grid.loaded) rules_.tags().release(grid.chunks[chunk].tags);
    std::erase_if(grids_, [&](const Grid& each) { return each.body == body; });
}

void ColliderStream::note_motion(BodyIndex body) {
    if (grids_.empty() || body >= entries_.size() || !entries_[body].roams) return;
    if (!std::exchange(entries_[body].noted, true)) noted_.push_back(body);
}

void ColliderStream::note_placement(BodyIndex body) {
    if (grids_.empty() || body >= entries_.size()) return;
    if (entries_[body].is_grid) {
        note_all_ = true;
        place_all_ = place_all_ || bodies_[body].motion == Motion::fixed;
    }
    entries_[body].placed = entries_[body].roams;
    note_motion(body);
}

void ColliderStream::note_force(BodyIndex body, Vec2 force) {
    if (grids_.empty() || body >= entries_.size() || !entries_[body].roams) return;
    const BodyRecord& record = bodies_[body];
    entries_[body].acceleration += sum_norm(force) / mass_of(record).mass;
    note_motion(body);
}

bool ColliderStream::streams() const {
    return std::ranges::any_of(grids_, &Grid::streamed);
}

void ColliderStream::prepare_step(std::span<const MovedBody> moved) {
    const bool streaming = streams();
    if (place_all_ || (note_all_ && streaming)) {
        for (BodyIndex body = 0; body < entries_.size(); ++body) note_motion(body);
    } else if (streaming) {
        for (const MovedBody& each : moved) note_motion(each.body);
    }
    for (const BodyIndex body : noted_) {
        if (entries_[body].roams && (entries_[body].placed || place_all_)) free_from_tiles(body);
    }
    for (Grid& grid : grids_) {
        for (const std::size_t chunk : grid.edited) load(grid, chunk);
        grid.edited.clear();
        grid.changed_cells.clear();
        if (!grid.streamed()) continue;
        for (const BodyIndex body : noted_) load_around(grid, body);
        if (grid.loaded.size() > 2 * grid.loaded_after_sweep + spare_chunks) unload_unwanted(grid);
    }
    for (const BodyIndex body : noted_) {
        Entry& entry = entries_[body];
        entry.noted = entry.placed = false;
        entry.acceleration = 0;
    }
    noted_.clear();
    note_all_ = place_all_ = false;
}

std::optional<PieceSurface> ColliderStream::surface_of(const BodyRecord& record,
                                                       std::size_t number) const {
    if (!record.extras || !record.extras->has_surfaces) return std::nullopt;
    const PartView part = part_of(record, number);
    // A positive turn is clockwise only on a screen whose y points down.
    const float speed = rules_.y_axis() == YAxis::down ? part.surface_speed : -part.surface_speed;
    return PieceSurface{std::sqrt(part.friction), part.restitution, speed, part.rolling_resistance};
}

void ColliderStream::hand_over(BodyIndex body, std::uint32_t batch, bool tagged,
                               std::uint32_t& tags) {
    rules_.tags().release(std::exchange(tags, 0));
    pieces_.clear();
    for (Convex convex : convexes_) {
        const std::uint32_t part = part_of_convex_.empty() ? 0 : part_of_convex_[pieces_.size()];
        if (tagged) tags = rules_.tags().add(convex, batch, tags, part);
        if (convex.count <= 2 && convex.radius == 0) convex.radius = proxy_radius;
        pieces_.push_back({convex, tags, surface_of(bodies_[body], part)});
    }
    part_of_convex_.clear();
    simulator_.set_pieces(body, batch, pieces_);
}

void ColliderStream::add_grid(BodyIndex body, const TileGeometry& tiles) {
    entries_[body].is_grid = true;
    Grid& grid = grids_.emplace_back(Grid{body, &tiles, std::vector<Chunk>(tiles.chunk_count())});
    if (grid.streamed()) return;
    for (std::size_t chunk = 0; chunk < grid.chunks.size(); ++chunk) load(grid, chunk);
}

ColliderStream::Grid& ColliderStream::grid_of(BodyIndex body) {
    assert(std::ranges::count(grids_, body, &Grid::body) == 1);
    return *std::ranges::find(grids_, body, &Grid::body);
}

void ColliderStream::load(Grid& grid, std::size_t chunk) {
    Chunk& state = grid.chunks[chunk];
    state.edited = false;
    if (!std::exchange(state.loaded, true)) grid.loaded.push_back(chunk);
    convexes_.clear();
    grid.tiles->append_chunk(chunk, convexes_);
    if (state.tags != 0 || !convexes_.empty()) {
        hand_over(grid.body, batch_of(chunk), true, state.tags);
    }
}

void ColliderStream::unload(Grid& grid, std::size_t chunk) {
    assert(grid.chunks[chunk].loaded);
    Chunk& state = grid.chunks[chunk];
    state.loaded = false;
    convexes_.clear();
    if (state.tags != 0) hand_over(grid.body, batch_of(chunk), true, state.tags);
}

void ColliderStream::load_around(Grid& grid, BodyIndex body) {
    if (!entries_[body].roams) return;
    const BodyRecord& record = bodies_[body];
    const BodyRecord& map = bodies_[grid.body];
    const float seconds = settings_.step_seconds;
    const Vec2 map_velocity = velocity_at(map.velocity, record.pose.position - map.pose.position);
    const Vec2 travel =
        unrotate(map.pose.rotation, simulator_.velocity(body).linear - map_velocity) * seconds;
    const float acceleration =
        sum_norm(settings_.gravity * record.material.gravity_scale) + entries_[body].acceleration;

    // The body's own size allows for its turning, and a quarter chunk for a push from another.
    const Bounds start = record.shape.bounds(to_local(map.pose, record.pose));
    const float chunk_size = grid.tiles->chunk_size();
    const float margin = max_norm(start.size()) / 2 + chunk_size / 4 +
                         acceleration * seconds * seconds +
                         std::min(2 * sum_norm(travel), widest_rebound * chunk_size);
    const Bounds around = grown(start, margin);
    // In strides, since the box around a long diagonal would hold most of the map.
    const float strides = std::clamp(std::ceil(max_norm(travel) / margin), 1.0F, 256.0F);
    const Vec2 stride = travel / strides;
    for (int i = 0; static_cast<float>(i) < strides; ++i) {
        const Bounds region = swept(shifted(around, stride * static_cast<float>(i)), stride);
        grid.tiles->for_each_chunk(region, [&](std::size_t chunk) {
            grid.chunks[chunk].wanted = true;
            if (!grid.chunks[chunk].loaded) load(grid, chunk);
        });
    }
}

// Sleeping bodies keep their chunks, since a collision may wake one in the middle of a step.
void ColliderStream::unload_unwanted(Grid& grid) {
    for (const std::size_t chunk : grid.loaded) grid.chunks[chunk].wanted = false;
    for (BodyIndex body = 0; body < entries_.size(); ++body) load_around(grid, body);
    for (const std::size_t chunk : grid.loaded) {
        if (!grid.chunks[chunk].wanted) unload(grid, chunk);
    }
    std::erase_if(grid.loaded, [&](std::size_t chunk) { return !grid.chunks[chunk].loaded; });
    grid.loaded_after_sweep = grid.loaded.size();
}

void ColliderStream::free_from_tiles(BodyIndex body) {
    BodyRecord& record = bodies_[body];
    convexes_.clear();
    append_pieces(solid_of(record.shape), everywhere, convexes_);
    const Vec2 inner = point_inside(convexes_.front());
    for (const Grid& grid : grids_) {
        const BodyRecord& map = bodies_[grid.body];
        if (map.one_way || record.has_part_filters() || !rules_.may_collide(body, grid.body))
            continue;
        const Pose pose = to_local(map.pose, record.pose);
        // Contacts can free a body whose middle is outside, and do so smoothly.
        const TileGrid& cells = grid.tiles->grid();
        const Vec2 start = to_world(pose, inner);
        if (!cells.at(cells.cell_at(start)).is_solid()) continue;

        const Vec2 middle = to_world(record.pose, inner);
        const Vec2 down = normalized(settings_.gravity, {});
        // A body that left by the bottom of the level would fall for ever.
        const auto stays_in_level = [&](Vec2 move) {
            const Cell cell = cells.cell_at(to_local(map.pose, middle + move));
            return cells.contains(cell) || dot(move, down) <= 0;
        };
        convexes_.clear();
        append_placed_pieces(solid_of(record.shape), record.pose, middle, everywhere, convexes_);
        ShapePieces tiles{map.shape, map.pose, middle};
        const auto way_out = [&](const std::function<bool(Vec2)>& allows) {
            return depenetrator_.find(convexes_, tiles,
                                      {.slop = settings_.contact_tolerance(),
                                       .preferred = -down,
                                       .walls = &tiles,
                                       .allows = allows});
        };
        // One that has just been built over stays on its side of the walls that were there.
        const auto stays_in_room = [&](Vec2 move) {
            return stays_in_level(move) && !crosses_old_cells(cells, grid.changed_cells, start,
                                                              to_local(map.pose, middle + move));
        };
        std::optional<Vec2> move;
        if (std::ranges::count(grid.changed_cells, cells.cell_at(start)) > 0)
            move = way_out(std::ref(stays_in_room));
        if (!move) move = way_out(std::ref(stays_in_level));
        if (!move) continue;
        const Vec2 position = record.pose.position + *move;
        if (!within(position, limits::coordinate)) continue;
        record.pose.position = position;
        simulator_.set_pose(body, record.pose);
        simulator_.wake(body);
    }
}

}  // namespace thud::detail
