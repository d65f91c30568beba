#include "model/body_parts.hpp"

#include <limits>
#include <vector>

#include "tiles/tile_geometry.hpp"

namespace thud::detail {

PartView part_of(const BodyRecord& record, std::size_t number) {
    const Material& material = record.material;
    if (!record.extras)
        return {0, record.shape, {}, false, record.filter, material.friction, material.restitution};
    const BodyDef& def = record.extras->def;
    static const BodyPart unset;
    const BodyPart& part = number > 0 ? def.parts[number - 1] : unset;
    const Shape& own = def.parts.empty() ? record.shape : def.shape;
    Filter filter = record.filter;
    filter.category = part.category.value_or(filter.category);
    filter.mask = part.mask.value_or(filter.mask);
    return {.number = number,
            .shape = number > 0 ? part.shape : own,
            .name = part.name,
            .sensor = part.sensor,
            .filter = filter,
            .friction = part.friction.value_or(material.friction),
            .restitution = part.restitution.value_or(material.restitution),
            .surface_speed = part.surface_speed.value_or(def.surface_speed),
            .rolling_resistance = part.rolling_resistance.value_or(def.rolling_resistance)};
}

bool some_part_meets(const BodyRecord& record, const Filter& filter) {
    if (!record.has_part_filters()) return meet(record.filter, filter);
    bool any = false;
    for_each_part(record, [&](const PartView& part) {
        any = any || (!part.sensor && meet(part.filter, filter));
    });
    return any;
}

bool some_part_meets(const BodyRecord& record, const BodyRecord& other) {
    if (!other.has_part_filters()) return some_part_meets(record, other.filter);
    bool any = false;
    for_each_part(other, [&](const PartView& part) {
        any = any || (!part.sensor && some_part_meets(record, part.filter));
    });
    return any;
}

const Shape& parts_that_meet(const BodyRecord& record, const BodyRecord& other) {
    PartSet chosen;
    for_each_part(record, [&](const PartView& part) {
        chosen[part.number] = !part.sensor && some_part_meets(other, part.filter);
    });
    const auto [entry, is_new] = record.extras->unions.try_emplace(chosen);
    if (is_new) {
        std::vector<Shape> shapes;
        for_each_part(record, [&](const PartView& part) {
            if (chosen[part.number]) shapes.push_back(part.shape);
        });
        entry->second = Shape::compound(shapes);
    }
    return entry->second;
}

PartView part_near(const BodyRecord& record, Vec2 point, const BodyRecord* other) {
    if (!record.has_parts()) return part_of(record, 0);
    const Shape probe = Shape::point();
    PairTester tester;
    std::size_t nearest = 0;
    float least = std::numeric_limits<float>::infinity();
    for_each_part(record, [&](const PartView& part) {
        if (part.sensor || (other != nullptr && !some_part_meets(*other, part.filter))) return;
        const Bounds bounds = part.shape.bounds();
        const float reach =
            std::min(least, sum_norm(point - bounds.center()) + sum_norm(bounds.size()) + 1);
        const std::optional<Separation> found =
            tester.separation({part.shape, {}}, {probe, {point}}, std::max(reach, 0.0F));
        if (!found || found->gap >= least) return;
        least = found->gap;
        nearest = part.number;
    });
    return part_of(record, nearest);
}

std::optional<Cell> cell_behind(const BodyRecord& record, Vec2 point, Vec2 outward) {
    const TileGeometry* tiles = TileGeometry::of(record.shape);
    if (tiles == nullptr) return std::nullopt;
    const TileGrid& grid = tiles->grid();
    // An engine's point may be a little off the surface, or just beyond the end of a face.
    const float step = length(grid.center_of({1, 1}) - grid.center_of({})) / 8;
    const Vec2 inside = point - outward * step;
    for (const Vec2 probe :
         {point - outward * (step / 8), inside, inside + perpendicular(outward) * step,
          inside - perpendicular(outward) * step}) {
        if (const Cell cell = grid.cell_at(probe); !grid.at(cell).is_empty()) return cell;
    }
    return grid.cell_at(inside);
}

}  // namespace thud::detail
