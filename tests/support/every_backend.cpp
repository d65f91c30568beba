#include "support/every_backend.hpp"

#include <thud/backends.hpp>

namespace thud::test {

std::vector<std::string> backend_names() {
    const BackendRegistry registry;
    std::vector<std::string> names;
    for (const Backend& backend : registry.all()) names.push_back(backend.schema.name);
    return names;
}

Config BackendTest::config() {
    return {.backend = GetParam()};
}

World BackendTest::new_world(Config settings) {
    settings.backend = GetParam();
    return make_world(settings);
}

World BackendTest::weightless_world() {
    return new_world({.gravity = Vec2{}});
}

const Tolerances& BackendTest::tolerance() {
    return tolerances_of(GetParam());
}

}  // namespace thud::test
