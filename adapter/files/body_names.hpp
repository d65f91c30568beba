#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include <thud/detail/names.hpp>
#include <thud/scene.hpp>

#include "value.hpp"

namespace thud::files {

/// Finds a scene's bodies, which must outlive it, by name.
class BodyNames {
public:
    explicit BodyNames(const std::vector<SceneBody>& bodies) : bodies_(&bodies) {
        for (std::size_t i = 0; i < bodies.size(); ++i) index_by_name_[bodies[i].name] = i;
    }

    /// Fails at the value's line if no body has that name.
    [[nodiscard]] std::size_t index_of(const Value& name) const {
        const auto entry = index_by_name_.find(name.text());
        if (entry != index_by_name_.end()) return entry->second;
        name.fail("no body is named '" + name.text() + "'; " +
                  (bodies_->empty() ? "the scene has none"
                                    : detail::suggestion(name.text(), names_of(*bodies_))));
    }

private:
    const std::vector<SceneBody>* bodies_;
    std::unordered_map<std::string_view, std::size_t> index_by_name_;
};

}  // namespace thud::files
