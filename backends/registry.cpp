#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <thud/backends.hpp>
#include <thud/detail/names.hpp>
#include <thud/error.hpp>

#include "backends/native/backend.hpp"
#ifdef THUD_HAS_BOX2D2
#include "backends/box2d2/backend.hpp"
#endif
#ifdef THUD_HAS_BOX2D3
#include "backends/box2d3/backend.hpp"
#endif
#ifdef THUD_HAS_CHIPMUNK
#include "backends/chipmunk/backend.hpp"
#endif

namespace thud {
namespace {

constexpr std::string_view any_box2d = "box2d";
constexpr std::array<std::string_view, 2> box2d_newest_first{"box2d3", "box2d2"};

/// How to get a backend that a build may leave out.
struct Remedy {
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view box2d2_advice =
    "install Box2D 2.4 (libbox2d-dev on Debian and Ubuntu) and build Thud with "
    "-DTHUD_WITH_BOX2D2=ON";

constexpr std::array remedies{
    Remedy{any_box2d, box2d2_advice},
    Remedy{"box2d2", box2d2_advice},
    Remedy{"box2d3",
           "install Box2D 3.1.1 from https://github.com/erincatto/box2d, add its folder to "
           "CMAKE_PREFIX_PATH and build Thud with -DTHUD_WITH_BOX2D3=ON"},
    Remedy{"chipmunk",
           "install Chipmunk2D 7 (libchipmunk-dev on Debian and Ubuntu) and build Thud with "
           "-DTHUD_WITH_CHIPMUNK=ON"},
};

const Backend* find_exactly(std::span<const Backend> backends, std::string_view name) {
    for (const Backend& backend : backends) {
        if (backend.schema.name == name) return &backend;
    }
    return nullptr;
}

std::string why_missing(std::span<const Backend> backends, std::string_view typed) {
    std::vector<std::string> names;
    for (const Backend& backend : backends) names.push_back(backend.schema.name);
    const std::string quoted = "'" + std::string(typed) + "'";
    const std::string choice = " (this build has " + detail::joined(names) + "); ";
    const std::string folded = detail::lower_case(typed);
    for (const Remedy& remedy : remedies) {
        if (remedy.name != folded) continue;
        return "the backend " + quoted + " is not built in" + choice + std::string(remedy.advice);
    }
    return "unknown backend " + quoted + choice + detail::suggestion(folded, names);
}

}  // namespace

BackendRegistry::BackendRegistry() {
    add(native_backend());
#ifdef THUD_HAS_BOX2D2
    add(box2d2_backend());
#endif
#ifdef THUD_HAS_BOX2D3
    add(box2d3_backend());
#endif
#ifdef THUD_HAS_CHIPMUNK
    add(chipmunk_backend());
#endif
}

void BackendRegistry::add(Backend backend) {
    std::string& name = backend.schema.name;
    name = detail::lower_case(name);
    if (name.empty()) throw Error("a backend needs a name, but schema.name is empty");
    if (name == any_box2d || find_exactly(backends_, name) != nullptr) {
        throw Error("the backend name '" + name + "' is taken");
    }
    if (!backend.make_detector) throw Error("the backend '" + name + "' has no make_detector");
    if (!backend.make_simulator) throw Error("the backend '" + name + "' has no make_simulator");
    backends_.push_back(std::move(backend));
}

const Backend& BackendRegistry::find(std::string_view name) const {
    const std::string folded = detail::lower_case(name);
    if (const Backend* backend = find_exactly(backends_, folded)) return *backend;
    if (folded == any_box2d) {
        for (const std::string_view version : box2d_newest_first) {
            if (const Backend* backend = find_exactly(backends_, version)) return *backend;
        }
    }
    throw Error(why_missing(backends_, name));
}

World make_world(const Config& config, const BackendRegistry& registry) {
    return World{config, registry.find(config.backend),
                 [registry](std::string_view name) { return registry.find(name); }};
}

}  // namespace thud
