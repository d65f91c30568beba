#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <thud/geometry/joint_kind.hpp>
#include <thud/limits.hpp>

#include "model/format_version.hpp"

// The one table of joint kinds. It drives the checks, the codec and the reader of scenes.
namespace thud::detail {

/// What a joint's motor or its limits act on. A winch changes the `length`, and a target joint has
/// a strength for the whole `pose`.
enum class JointAxis : std::uint8_t { none, angle, travel, length, pose };

/// The mass whose bouncing a spring's frequency describes.
enum class SprungMass : std::uint8_t { none, reduced, base, about_anchor };

struct JointTraits {
    /// In messages and scenes. Empty for a value that is no kind.
    std::string_view name{};
    FormatVersion since = 1;
    JointAxis motor = JointAxis::none;
    JointAxis limits = JointAxis::none;
    SprungMass spring = SprungMass::none;
    /// Whether it has that spring only if it is `sprung`.
    bool spring_is_optional = false;
    bool has_ratio = false;
};

constexpr JointTraits traits_of(JointKind kind) {
    switch (kind) {
        case JointKind::rod:
            return {.name = "rod", .motor = JointAxis::length};
        case JointKind::rope:
            return {.name = "rope", .motor = JointAxis::length};
        case JointKind::spring:
            return {.name = "spring", .spring = SprungMass::reduced};
        case JointKind::hinge:
            return {.name = "hinge",
                    .motor = JointAxis::angle,
                    .limits = JointAxis::angle,
                    .spring = SprungMass::about_anchor,
                    .spring_is_optional = true};
        case JointKind::slider:
            return {.name = "slider",
                    .motor = JointAxis::travel,
                    .limits = JointAxis::travel,
                    .spring = SprungMass::reduced,
                    .spring_is_optional = true};
        case JointKind::weld:
            return {.name = "weld"};
        case JointKind::wheel:
            return {.name = "wheel",
                    .motor = JointAxis::angle,
                    .limits = JointAxis::travel,
                    .spring = SprungMass::base};
        case JointKind::rail:
            return {.name = "rail",
                    .since = 2,
                    .limits = JointAxis::travel,
                    .spring = SprungMass::reduced,
                    .spring_is_optional = true};
        case JointKind::gear:
            return {.name = "gear", .since = 2, .has_ratio = true};
        case JointKind::pulley:
            return {.name = "pulley", .since = 2, .has_ratio = true};
        case JointKind::target:
            return {.name = "target", .since = 2, .motor = JointAxis::pose};
    }
    return {};
}

/// For a kind that has a length. Only a spring can do without a direction to act in.
constexpr float min_length(JointKind kind) {
    return traits_of(kind).spring != SprungMass::none ? 0 : limits::min_size;
}

constexpr std::size_t count_joint_kinds() {
    std::size_t count = 0;
    while (!traits_of(static_cast<JointKind>(count)).name.empty()) ++count;
    return count;
}

inline constexpr auto all_joint_kinds = [] {
    std::array<JointKind, count_joint_kinds()> kinds{};
    for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = static_cast<JointKind>(i);
    return kinds;
}();

}  // namespace thud::detail
