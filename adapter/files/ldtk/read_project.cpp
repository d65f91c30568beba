// A project's worlds, and where their levels stand.

#include "read_project.hpp"

#include <algorithm>
#include <utility>

#include "../tiled/unique_names.hpp"
#include "read_level.hpp"

namespace thud::files::ldtk {
namespace {

struct LevelEntry {
    const Element* world;
    const Element* level;
    std::string name;
    Bounds bounds{};
    std::int64_t depth = 0;
};

/// The levels that the options ask for.
std::vector<LevelEntry> list_levels(const Element& root, tiled::Assembly& assembly) {
    std::span<const Element> worlds = list_of(root, "worlds");
    if (worlds.empty()) worlds = {&root, 1};
    std::vector<LevelEntry> all;
    std::vector<std::vector<std::string>> names;
    tiled::UniqueNames unique;
    for (const Element& world : worlds) {
        require_list(world, &world == &root ? "project" : "world", "levels");
        const std::string world_name = world.label("identifier");
        for (const Element& level : list_of(world, "levels")) {
            level.origin.check_limit(all.size() + 1, limits::map_layers, "levels in a project");
            level.require({"identifier"});
            const std::string own = level.label("identifier");
            const std::string full = std::string(world_name).append("/").append(own);
            all.push_back({&world, &level, unique.from(worlds.size() > 1 ? full : own)});
            names.push_back({all.back().name, own, full, world_name, level.label("iid")});
        }
    }
    const std::vector<bool> chosen = assembly.choose_levels(names, root.origin);
    std::vector<LevelEntry> wanted;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (chosen[i]) wanted.push_back(std::move(all[i]));
    }
    return wanted;
}

// A linear layout has only an order, so its levels go end to end.
void place_levels(std::vector<LevelEntry>& levels) {
    const Element* world = nullptr;
    Vec2 next;
    for (LevelEntry& each : levels) {
        if (std::exchange(world, each.world) != each.world) next = {};
        const Element& level = *each.level;
        const std::size_t layout = world->choice(
            "worldLayout", {"free", "gridvania", "linearhorizontal", "linearvertical"});
        const Vec2 size{static_cast<float>(extent_of(level, "pxWid", 0)),
                        static_cast<float>(extent_of(level, "pxHei", 0))};
        // Before 0.6, there were no layouts, and levels had no places.
        const bool placed =
            layout < 2 && (world->has("worldLayout") || level.has("worldX") || level.has("worldY"));
        if (placed) level.require({"worldX", "worldY"});
        const Vec2 corner = placed ? level.vec2("worldX", "worldY") : next;
        each.bounds = {corner, corner + size};
        each.depth = uid_of(level, "worldDepth").value_or(0);
        next = corner + (layout == 3 ? Vec2{0, size.y} : Vec2{size.x, 0});
    }
}

/// Levels of different worlds or depths are not meant to meet.
void warn_of_overlap(const std::vector<LevelEntry>& levels, tiled::Warnings& warnings) {
    for (auto later = levels.begin(); later != levels.end(); ++later) {
        const auto beneath = std::find_if(levels.begin(), later, [&](const LevelEntry& other) {
            return (other.world != later->world || other.depth != later->depth) &&
                   meet(grown(other.bounds, -0.5F), later->bounds);
        });
        if (beneath == later) continue;
        warnings.add(
            "overlap",
            later->level->origin.text() + ": the level '" + later->name + "' lies over '" +
                beneath->name +
                "', of another world or depth; choose between them with levels (--levels)");
    }
}

}  // namespace

void read_project(const Element& root, YAxis y_axis, tiled::Assembly& assembly) {
    if (const Element* defs = root.child("defs"); defs == nullptr || defs->is_array)
        root.origin_of("defs").fail("this LDtk project needs the object 'defs'");
    const auto side = static_cast<float>(root.whole("defaultGridSize", 1, farthest, 16));
    assembly.map.cell_size = {side, side};
    LevelReader reader(root, y_axis, assembly);
    std::vector<LevelEntry> levels = list_levels(root, assembly);
    place_levels(levels);
    warn_of_overlap(levels, assembly.map.warnings);
    std::ranges::stable_sort(levels, {}, &LevelEntry::depth);

    for (const LevelEntry& each : levels) {
        const auto read = [&](const Element& level) {
            reader.read(level, each.name, each.bounds);
            return true;
        };
        const std::string_view file = each.level->string("externalRelPath");
        if (each.level->child("layerInstances") != nullptr) {
            read(*each.level);
        } else if (file.empty()) {
            each.level->origin.fail(
                "this level needs the array 'layerInstances', or 'externalRelPath'");
        } else {
            const tiled::Origin from = each.level->origin_of("externalRelPath");
            assembly.files.with_file(tiled::path_from(from, file), tiled::ldtk_level, &from, read);
        }
    }
}

}  // namespace thud::files::ldtk
