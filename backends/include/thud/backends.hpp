#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <thud/backend/backend.hpp>
#include <thud/world.hpp>

namespace thud {

/// Backends by name. A new registry holds those that are built in, `native` first.
class BackendRegistry {
public:
    BackendRegistry();

    /// Throws `Error` if the name is empty or taken, or if a half is missing.
    void add(Backend backend);

    /// Ignores letter case, and takes `box2d` for the newest Box2D. Throws `Error` for any other
    /// name, saying which backends there are and how to get one that was left out of the build.
    /// The reference is valid until the next `add`.
    [[nodiscard]] const Backend& find(std::string_view name) const;

    /// Valid until the next `add`.
    [[nodiscard]] std::span<const Backend> all() const { return backends_; }

private:
    std::vector<Backend> backends_;
};

/// A world on the backend that `config.backend` names. It keeps its own copy of the registry.
/// Throws `Error` for a bad config, and as `BackendRegistry::find` does.
[[nodiscard]] World make_world(const Config& config = {}, const BackendRegistry& registry = {});

}  // namespace thud
