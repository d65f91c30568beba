#include "c/sprite_layout.hpp"

#include <array>
#include <cmath>
#include <string>

namespace thud::c {
namespace {

void check_inside(const std::string& name, std::size_t offset, std::size_t size,
                  std::size_t stride) {
    if (size <= stride && offset <= stride - size) return;
    throw Error(name + " is at byte " + std::to_string(offset) +
                ", which does not fit in a sprite of " + std::to_string(stride) + " bytes");
}

void check_member(const char* field, ThudMember member, std::size_t stride,
                  std::int32_t last_type = THUD_MEMBER_INT) {
    constexpr std::array<std::size_t, 5> sizes{0, sizeof(float), sizeof(double), sizeof(int), 1};
    const std::string name = std::string("the layout's ") + field;
    check_choice(member.type, last_type, ("the type of " + name).c_str());
    check_inside(name, member.offset, sizes[member.type], stride);
}

float rounded_for(ThudMember member, float value) {
    return member.type == THUD_MEMBER_INT ? std::round(value) : value;
}

}  // namespace

SpriteLayout::SpriteLayout(const ThudSpriteLayout& given)
    : given_(given),
      pivot_(if_set(given.pivot).value_or(anchor())),
      unit_((given.radians ? radians(1) : degrees(1)) * (given.reverse_angle ? -1 : 1)) {
    check_inside("the layout's body", given.body, sizeof(ThudBody), given.stride);
    check_member("x", given.x, given.stride);
    check_member("y", given.y, given.stride);
    check_member("width", given.width, given.stride);
    check_member("height", given.height, given.stride);
    check_member("radius", given.radius, given.stride);
    check_member("angle", given.angle, given.stride);
    check_member("active", given.active, given.stride, THUD_MEMBER_BOOL);
    if (!has(given.x) || !has(given.y))
        throw Error("the layout needs x and y, as in layout.x = THUD_FLOAT(Sprite, x)");
    if (has(given.width) != has(given.height) || (has(given.width) && has(given.radius))) {
        throw Error("the layout needs both width and height, or radius alone, or none of them");
    }
    if (!std::isfinite(sum_norm(anchor()) + sum_norm(pivot_)))
        throw Error("the layout's anchor and pivot must be finite");
    if (!has_size() && (anchor() != Vec2{0.5F, 0.5F} || pivot_ != anchor())) {
        throw Error(
            "the layout's anchor and pivot are fractions of a size, but it has none; give each "
            "body a shape such as thud_rect(0, 0, width, height) instead");
    }
}

void SpriteLayout::write(std::byte* sprite, const SpriteValues& values) const {
    set_number(sprite, given_.x, values.position.x);
    set_number(sprite, given_.y, values.position.y);
    set_number(sprite, given_.angle, values.angle);
}

Vec2 SpriteLayout::as_stored(Vec2 position) const {
    return {rounded_for(given_.x, position.x), rounded_for(given_.y, position.y)};
}

float SpriteLayout::as_stored(Angle angle) const {
    const float value = given_.radians ? angle.radians() : angle.degrees();
    return rounded_for(given_.angle, given_.reverse_angle ? -value : value);
}

void SpriteLayout::set_number(std::byte* sprite, ThudMember member, float value) {
    std::byte* to = sprite + member.offset;
    if (member.type == THUD_MEMBER_FLOAT) save(to, value);
    if (member.type == THUD_MEMBER_DOUBLE) save(to, double{value});
    if (member.type == THUD_MEMBER_INT) save(to, static_cast<int>(value));
}

}  // namespace thud::c
