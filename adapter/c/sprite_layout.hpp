#pragma once

#include <cstddef>
#include <cstring>

#include "c/values.hpp"

namespace thud::c {

/// A sprite's members, in the types that the sync works in.
struct SpriteValues {
    Vec2 position{};
    Vec2 size{};
    /// In the sprite's own unit and direction.
    float angle = 0;
};

/// Reads and writes the sprites that a `ThudSpriteLayout` describes.
class SpriteLayout {
public:
    /// Throws `Error` for a member that is missing, of the wrong type, or outside the sprite.
    explicit SpriteLayout(const ThudSpriteLayout& given);

    [[nodiscard]] std::size_t stride() const { return given_.stride; }
    [[nodiscard]] bool has_size() const { return has(given_.width) || has(given_.radius); }
    [[nodiscard]] bool has_angle() const { return has(given_.angle); }
    [[nodiscard]] Vec2 anchor() const { return from_c(given_.anchor); }
    [[nodiscard]] Vec2 pivot() const { return pivot_; }
    [[nodiscard]] float teleport_distance() const { return given_.teleport_distance; }

    [[nodiscard]] BodyId body(const std::byte* sprite) const {
        return from_c(load<ThudBody>(sprite + given_.body));
    }
    void set_body(std::byte* sprite, BodyId body) const { save(sprite + given_.body, to_c(body)); }
    [[nodiscard]] bool active(const std::byte* sprite) const {
        return !has(given_.active) || number(sprite, given_.active) != 0;
    }

    [[nodiscard]] SpriteValues read(const std::byte* sprite) const {
        const float diameter = 2 * number(sprite, given_.radius);
        return {{number(sprite, given_.x), number(sprite, given_.y)},
                {number(sprite, given_.width) + diameter, number(sprite, given_.height) + diameter},
                number(sprite, given_.angle)};
    }
    /// The position and the angle; a size is never written.
    void write(std::byte* sprite, const SpriteValues& values) const;

    [[nodiscard]] Angle angle_of(float value) const { return unit_ * value; }
    /// These two give what a sprite would hold, so that its rounding never passes for a move.
    [[nodiscard]] Vec2 as_stored(Vec2 position) const;
    [[nodiscard]] float as_stored(Angle angle) const;

private:
    static bool has(ThudMember member) { return member.type != THUD_MEMBER_NONE; }

    // A packed struct need not align its members.
    template <class T>
    static T load(const std::byte* from) {
        T value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }
    template <class T>
    static void save(std::byte* to, T value) {
        std::memcpy(to, &value, sizeof value);
    }

    /// Zero for a member that the sprite lacks.
    static float number(const std::byte* sprite, ThudMember member) {
        const std::byte* from = sprite + member.offset;
        if (member.type == THUD_MEMBER_FLOAT) return load<float>(from);
        if (member.type == THUD_MEMBER_NONE) return 0;
        if (member.type == THUD_MEMBER_INT) return static_cast<float>(load<int>(from));
        if (member.type == THUD_MEMBER_DOUBLE) return static_cast<float>(load<double>(from));
        return load<unsigned char>(from);
    }
    static void set_number(std::byte* sprite, ThudMember member, float value);

    ThudSpriteLayout given_;
    Vec2 pivot_;
    /// What an angle of 1 stands for.
    Angle unit_;
};

}  // namespace thud::c
