#include "backends/chipmunk/backend.hpp"

#include "backends/chipmunk/engine.hpp"
#include "backends/chipmunk/parts.hpp"
#include "backends/common/capabilities.hpp"

namespace thud {

Backend chipmunk_backend() {
    return {.schema = shipped_schema("chipmunk"),
            .version = cpVersionString,
            .make_detector = chipmunk::make_detector,
            .make_simulator = chipmunk::make_simulator,
            .capabilities = detail::shipped_capabilities()};
}

}  // namespace thud
