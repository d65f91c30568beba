#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <thud/cell.hpp>

#include "model/body_table.hpp"

namespace thud::detail {

/// A body's own shape or one of its parts, with what it leaves unset filled in.
struct PartView {
    /// Zero for the own shape, and otherwise one more than its index.
    std::size_t number = 0;
    const Shape& shape;
    std::string_view name{};
    bool sensor = false;
    Filter filter{};
    float friction = 0;
    float restitution = 0;
    float surface_speed = 0;
    float rolling_resistance = 0;
};

[[nodiscard]] PartView part_of(const BodyRecord& record, std::size_t number);

/// Calls `visit(part)` for the own shape unless it is empty, and for each enabled part.
template <class Visit>
void for_each_part(const BodyRecord& record, Visit&& visit) {
    if (const PartView own = part_of(record, 0); !own.shape.is_empty()) visit(own);
    for (std::size_t i = 0; record.extras && i < record.extras->def.parts.size(); ++i) {
        if (record.extras->def.parts[i].enabled) visit(part_of(record, i + 1));
    }
}

/// Whether some solid part of the body meets `filter`, or some solid part of `other`.
[[nodiscard]] bool some_part_meets(const BodyRecord& record, const Filter& filter);
[[nodiscard]] bool some_part_meets(const BodyRecord& record, const BodyRecord& other);

[[nodiscard]] const Shape& parts_that_meet(const BodyRecord& record, const BodyRecord& other);

/// The body's shape, less the parts whose filters let `other` through. It lives until an edit.
[[nodiscard]] inline const Shape& shape_against(const BodyRecord& record, const BodyRecord& other) {
    return record.has_part_filters() ? parts_that_meet(record, other) : record.shape;
}
[[nodiscard]] inline const Shape& solid_against(const BodyRecord& record, const BodyRecord& other) {
    return solid_of(shape_against(record, other));
}
[[nodiscard]] inline PlacedShape placed_against(const BodyRecord& record, const BodyRecord& other) {
    return {solid_against(record, other), record.pose};
}

/// The solid part whose surface is nearest to `point`, which is in the body's frame. With `other`,
/// only those that meet it count.
[[nodiscard]] PartView part_near(const BodyRecord& record, Vec2 point,
                                 const BodyRecord* other = nullptr);

/// For a tile grid, the cell that lies behind a point of its surface. Both are in the body's frame.
[[nodiscard]] std::optional<Cell> cell_behind(const BodyRecord& record, Vec2 point, Vec2 outward);

}  // namespace thud::detail
