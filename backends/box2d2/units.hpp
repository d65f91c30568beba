#pragma once

#include <box2d/b2_math.h>

#include "backends/common/units.hpp"

namespace thud::box2d2 {

[[nodiscard]] inline b2Vec2 to_engine(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline Vec2 from_engine(b2Vec2 v) {
    return {v.x, v.y};
}

using Units = detail::Units<b2Vec2>;

}  // namespace thud::box2d2
