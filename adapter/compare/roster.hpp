#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include <thud/shape.hpp>

namespace thud::detail {

/// A named body's number, which is the same in every run of a comparison.
using Role = std::uint32_t;

/// What the runs of a comparison share.
class Roster {
public:
    explicit Roster(bool keeps_shapes) : keeps_shapes_(keeps_shapes) {}

    Role role_of(const std::string& name) {
        const auto [entry, is_new] = roles_.try_emplace(name, static_cast<Role>(names_.size()));
        if (is_new) names_.push_back(name);
        return entry->second;
    }

    /// Returns the shape's place in `shapes`.
    std::uint32_t keep(const Shape& shape) {
        if (!keeps_shapes_) return 0;
        shapes_.push_back(shape);
        return static_cast<std::uint32_t>(shapes_.size() - 1);
    }

    /// By role.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }

private:
    bool keeps_shapes_;
    std::unordered_map<std::string, Role> roles_;
    std::vector<std::string> names_;
    std::vector<Shape> shapes_;
};

}  // namespace thud::detail
