#pragma once

// The binding for SFML 2.5 and SFML 3. Link thud::sfml.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <concepts>
#include <vector>

#include <SFML/Config.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shape.hpp>
#include <SFML/Graphics/Transformable.hpp>
#include <SFML/Graphics/VertexArray.hpp>

#include <thud/thud.hpp>

namespace thud::sfml {
namespace detail {

// All that differs between the two versions.
#if SFML_VERSION_MAJOR >= 3
template <class Number>
sf::Vector2<Number> corner_of(const sf::Rect<Number>& r) {
    return r.position;
}
template <class Number>
sf::Vector2<Number> size_of(const sf::Rect<Number>& r) {
    return r.size;
}
inline Angle from_rotation(sf::Angle rotation) {
    return degrees(rotation.asDegrees());
}
inline sf::Angle to_rotation(Angle angle) {
    return sf::degrees(angle.degrees());
}
#else
template <class Number>
sf::Vector2<Number> corner_of(const sf::Rect<Number>& r) {
    return {r.left, r.top};
}
template <class Number>
sf::Vector2<Number> size_of(const sf::Rect<Number>& r) {
    return {r.width, r.height};
}
inline Angle from_rotation(float rotation) {
    return degrees(rotation);
}
inline float to_rotation(Angle angle) {
    return angle.degrees();
}
#endif

}  // namespace detail

[[nodiscard]] inline Vec2 from_sfml(sf::Vector2f v) {
    return {v.x, v.y};
}
[[nodiscard]] inline sf::Vector2f to_sfml(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline sf::Color to_sfml(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}
[[nodiscard]] inline Bounds from_sfml(const sf::FloatRect& r) {
    return {from_sfml(detail::corner_of(r)), from_sfml(detail::corner_of(r) + detail::size_of(r))};
}
/// For a `parent` trait.
[[nodiscard]] inline Affine from_sfml(const sf::Transform& transform) {
    const float* m = transform.getMatrix();
    return {{m[0], m[1]}, {m[4], m[5]}, {m[12], m[13]}};
}

/// Traits for any `sf::Transformable`. It has no size, so its body needs a shape, which is measured
/// from its origin.
struct TransformableTraits {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const sf::Transformable& t) { return from_sfml(t.getPosition()); }
    static void set_position(sf::Transformable& t, Vec2 to) { t.setPosition(to_sfml(to)); }
    static Angle angle(const sf::Transformable& t) {
        return detail::from_rotation(t.getRotation());
    }
    static void set_angle(sf::Transformable& t, Angle to) {
        t.setRotation(detail::to_rotation(to));
    }
    static Vec2 scale(const sf::Transformable& t) { return from_sfml(t.getScale()); }
};

/// For one that has `getLocalBounds`: a sprite, a shape or a text.
template <class Drawable>
struct DrawableTraits : TransformableTraits {
    /// Never zero, so that the origin can be given as a fraction of it.
    static Vec2 size(const Drawable& d) {
        return max_each(from_sfml(d.getLocalBounds()).size(), {limits::min_size, limits::min_size});
    }
    static Vec2 anchor(const Drawable& d) {
        const Vec2 origin = from_sfml(d.getOrigin()) - from_sfml(d.getLocalBounds()).min;
        const Vec2 whole = size(d);
        return {origin.x / whole.x, origin.y / whole.y};
    }
};

/// For a sprite, which SFML flips by giving its texture rectangle a negative width or height.
template <class Sprite>
struct TexturedTraits : DrawableTraits<Sprite> {
    static Flip flip(const Sprite& s) {
        const auto size = detail::size_of(s.getTextureRect());
        return {size.x < 0, size.y < 0};
    }
};

namespace detail {

template <class T>
concept Bounded = requires(const T& t) {
    t.getLocalBounds();
};
template <class T>
concept Textured = !std::derived_from<T, sf::Shape> && requires(const T& t) {
    t.getTextureRect();
};

}  // namespace detail

/// The polygon through a shape's points, ready for `SpriteSync::add`. It leaves out the outline.
/// Throws as `Shape::polygon` does.
[[nodiscard]] inline Shape shape_of(const sf::Shape& shape) {
    const Vec2 center = from_sfml(shape.getLocalBounds()).center();
    std::vector<Vec2> points(shape.getPointCount());
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = from_sfml(shape.getPoint(i)) - center;
    }
    return Shape::polygon(points);
}

/// Gathers lines, to be drawn in one call.
class Canvas final : public DebugCanvas {
public:
    void line(Vec2 from, Vec2 to, DebugPart part) override {
        lines_.append({to_sfml(from), to_sfml(color_of(part))});
        lines_.append({to_sfml(to), to_sfml(color_of(part))});
    }

    [[nodiscard]] const sf::VertexArray& lines() const { return lines_; }

private:
    sf::VertexArray lines_{sf::PrimitiveType::Lines};
};

/// Draws what is in the target's view, over whatever is there. Throws as `thud::debug_draw`.
inline void debug_draw(const World& world, sf::RenderTarget& target,
                       const DebugOptions& options = {}) {
    const sf::FloatRect view =
        target.getView().getInverseTransform().transformRect({{-1, -1}, {2, 2}});
    Canvas canvas;
    thud::debug_draw(world, canvas, from_sfml(view), options);
    target.draw(canvas.lines());
}

}  // namespace thud::sfml

template <std::derived_from<sf::Transformable> T>
struct thud::SpriteTraits<T>
    : std::conditional_t<!sfml::detail::Bounded<T>, sfml::TransformableTraits,
                         std::conditional_t<sfml::detail::Textured<T>, sfml::TexturedTraits<T>,
                                            sfml::DrawableTraits<T>>> {};

#endif
