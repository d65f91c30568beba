#pragma once

#include "laws/kit/dice.hpp"
#include "laws/kit/trial.hpp"

namespace thud::laws {

[[nodiscard]] Figure circle(float radius);
[[nodiscard]] Figure box(Vec2 size, Vec2 offset = {});
[[nodiscard]] Figure capsule(Vec2 a, Vec2 b, float radius);
[[nodiscard]] Figure polygon(const std::vector<std::vector<Vec2>>& rings);
[[nodiscard]] Figure chain(const std::vector<Vec2>& points, bool closed);
[[nodiscard]] Figure compound(const std::vector<Figure>& parts);
/// These two are centred on the origin, and `#` is solid.
[[nodiscard]] Figure tiles(const std::vector<std::string>& rows, Vec2 cell);
[[nodiscard]] Figure mask(const std::vector<std::string>& rows, Vec2 pixel);

/// These three fit within a circle of diameter `size` about the origin.
[[nodiscard]] Figure any_convex(Dice& dice, float size);
/// Also concave ones and compounds. Its centre of mass lies inside it.
[[nodiscard]] Figure any_solid(Dice& dice, float size);
/// Also masks, points and segments.
[[nodiscard]] Figure any_figure(Dice& dice, float size);

}  // namespace thud::laws
