#pragma once

#include <optional>

#include <thud/geometry/vec2.hpp>

namespace thud {

/// A `std::optional<T>` that also takes the `Fields` of a `T` in plain braces, so that
/// `.gravity = {0, 0}` is written like `.position = {0, 0}`. Empty braces leave it unset.
template <class T, class... Fields>
class Optional : public std::optional<T> {
public:
    constexpr Optional() = default;
    // NOLINTBEGIN(*-explicit-*): they are what a designated initialiser calls
    constexpr Optional(std::nullopt_t /*unset*/) {}
    constexpr Optional(const T& given) : std::optional<T>(given) {}
    /// A template, so that braces which fit both this and a `T` mean the `T`.
    template <class = void>
    constexpr Optional(const std::optional<T>& other) : std::optional<T>(other) {}
    constexpr Optional(Fields... fields) : std::optional<T>(T{fields...}) {}
    // NOLINTEND(*-explicit-*)
};

/// Without this, three of the standard comparisons would fit equally well.
template <class T, class... Fields>
constexpr bool operator==(const Optional<T, Fields...>& a, const Optional<T, Fields...>& b) {
    return static_cast<const std::optional<T>&>(a) == static_cast<const std::optional<T>&>(b);
}

using OptionalVec2 = Optional<Vec2, float, float>;

}  // namespace thud
