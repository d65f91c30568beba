#pragma once

#include "sync/sprites.hpp"

namespace thud::test {

/// A node of a scene graph, with every trait but a pivot.
struct TreeNode {
    Vec2 position{};
    Vec2 size{32, 32};
    Vec2 anchor{0.5F, 0.5F};
    float degrees = 0;
    Vec2 scale{1, 1};
    Flip flip{};
    std::optional<Bounds> trim{};
    const TreeNode* parent = nullptr;

    /// Where a point that is measured from the anchor ends up.
    [[nodiscard]] Vec2 in_world(Vec2 point) const {
        const Rotation turn = thud::degrees(degrees).rotation();
        point = position + rotate(turn, multiply_each(point, scale));
        return parent != nullptr ? parent->in_world(point) : point;
    }

    /// Where a pixel of the untrimmed image is drawn.
    [[nodiscard]] Vec2 drawn(Vec2 pixel) const {
        if (flip.x) pixel.x = size.x - pixel.x;
        if (flip.y) pixel.y = size.y - pixel.y;
        return in_world(pixel - multiply_each(anchor, size));
    }

    [[nodiscard]] Affine to_world() const {
        const Affine local =
            Affine::placing({position, thud::degrees(degrees).rotation()}) * Affine::scaling(scale);
        return parent != nullptr ? parent->to_world() * local : local;
    }
};

}  // namespace thud::test

template <>
struct thud::SpriteTraits<thud::test::TreeNode> {
    using Node = test::TreeNode;

    static Vec2 position(const Node& n) { return n.position; }
    static void set_position(Node& n, Vec2 to) { n.position = to; }
    static Vec2 size(const Node& n) { return n.size; }
    static Vec2 anchor(const Node& n) { return n.anchor; }
    static Angle angle(const Node& n) { return degrees(n.degrees); }
    static void set_angle(Node& n, Angle to) { n.degrees = to.degrees(); }
    static Vec2 scale(const Node& n) { return n.scale; }
    static Flip flip(const Node& n) { return n.flip; }
    static Bounds trim(const Node& n) { return n.trim.value_or(Bounds{{}, n.size}); }
    static Affine parent(const Node& n) {
        return n.parent != nullptr ? n.parent->to_world() : Affine{};
    }
};
