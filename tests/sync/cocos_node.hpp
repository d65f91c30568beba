#pragma once

#include <thud/thud.hpp>

/// As in cocos2d: y points up, the rotation is clockwise degrees, and a child's position is
/// measured from the bottom-left corner of its parent.
struct Node {
    float x = 0, y = 0;
    float width = 0, height = 0;
    float anchor_x = 0.5F, anchor_y = 0.5F;
    float rotation = 0;
    float scale_x = 1, scale_y = 1;
    bool flipped_x = false, flipped_y = false;
    Node* parent = nullptr;
};

template <>
struct thud::SpriteTraits<Node> {
    static constexpr YAxis y_axis = YAxis::up;
    static constexpr Turn positive_turn = Turn::clockwise;

    static Vec2 position(const Node& n) { return {n.x, n.y}; }
    static void set_position(Node& n, Vec2 to) {
        n.x = to.x;
        n.y = to.y;
    }
    static Vec2 size(const Node& n) { return {n.width, n.height}; }
    static Vec2 anchor(const Node& n) { return {n.anchor_x, n.anchor_y}; }
    static Angle angle(const Node& n) { return degrees(n.rotation); }
    static void set_angle(Node& n, Angle to) { n.rotation = to.degrees(); }
    static Vec2 scale(const Node& n) { return {n.scale_x, n.scale_y}; }
    static Flip flip(const Node& n) { return {n.flipped_x, n.flipped_y}; }

    static Affine parent(const Node& n) {
        if (n.parent == nullptr) return {};
        const Node& p = *n.parent;
        // An Affine turns +x toward +y, which is counterclockwise here.
        return parent(p) * Affine::placing({position(p), (-angle(p)).rotation()}) *
               Affine::scaling(scale(p)) * Affine::moving(-multiply_each(anchor(p), size(p)));
    }
};
