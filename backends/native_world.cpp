#include <string>

#include <thud/detail/names.hpp>
#include <thud/native.hpp>

#include "backends/native/backend.hpp"

namespace thud {
namespace {

Backend find_only_native(std::string_view name) {
    if (detail::lower_case(name) == "native") return native_backend();
    throw Error("make_native_world has only the backend 'native', not '" + std::string(name) +
                "'; for another, link thud::backends and call make_world");
}

}  // namespace

World make_native_world(const Config& config) {
    return World{config, find_only_native(config.backend), find_only_native};
}

}  // namespace thud
