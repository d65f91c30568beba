#include "backends/box2d3/backend.hpp"

#include "backends/box2d3/parts.hpp"
#include "backends/common/capabilities.hpp"

namespace thud {

Backend box2d3_backend() {
    return {.schema = shipped_schema("box2d3"),
            .version = THUD_BOX2D3_VERSION,
            .make_detector = box2d3::make_detector,
            .make_simulator = box2d3::make_simulator,
            .capabilities = detail::shipped_capabilities(),
            .collides_once = true};
}

}  // namespace thud
