#include "backends/box2d2/backend.hpp"

#include "backends/box2d2/parts.hpp"
#include "backends/common/capabilities.hpp"

namespace thud {

Backend box2d2_backend() {
    // The version comes from the package: the library's own b2_version says 2.4.0 in 2.4.1.
    return {.schema = shipped_schema("box2d2"),
            .version = THUD_BOX2D2_VERSION,
            .make_detector = box2d2::make_detector,
            .make_simulator = box2d2::make_simulator,
            .capabilities = detail::shipped_capabilities()};
}

}  // namespace thud
