#pragma once

// Values as C has them and as C++ does. Each conversion names its fields, so that the C structs
// can stay as they are whatever becomes of the C++ ones.

#include <optional>
#include <vector>

#include <thud/depenetration.hpp>
#include <thud/world.hpp>

#include "c/call.hpp"

namespace thud::c {

inline Vec2 from_c(ThudVec2 v) {
    return {v.x, v.y};
}
inline Cell from_c(ThudCell cell) {
    return {cell.column, cell.row};
}
inline Bounds from_c(ThudBounds bounds) {
    return {from_c(bounds.min), from_c(bounds.max)};
}
inline BodyId from_c(ThudBody body) {
    return {body.index, body.generation};
}
inline JointId from_c(ThudJoint joint) {
    return {joint.index, joint.generation};
}
inline Filter from_c(ThudFilter filter) {
    return {filter.group, filter.category, filter.mask, filter.team};
}

inline ThudVec2 to_c(Vec2 v) {
    return {v.x, v.y};
}
inline float to_c(Angle angle) {
    return angle.degrees();
}
inline ThudPose to_c(const Pose& pose) {
    return {to_c(pose.position), to_c(angle_of(pose.rotation))};
}
inline ThudCell to_c(Cell cell) {
    return {cell.column, cell.row};
}
inline ThudBounds to_c(const Bounds& bounds) {
    return {to_c(bounds.min), to_c(bounds.max)};
}
inline ThudBody to_c(BodyId body) {
    return {body.index, body.generation};
}
inline ThudJoint to_c(JointId joint) {
    return {joint.index, joint.generation};
}
inline ThudHandler to_c(HandlerId handler) {
    return {handler.index, handler.generation};
}
inline ThudFilter to_c(Filter filter) {
    return {filter.group, filter.category, filter.mask, filter.team};
}
inline std::uint64_t to_c(const UserData& user) {
    return user.id().value_or(0);
}
inline UserData user_from_c(std::uint64_t user) {
    return user != 0 ? UserData::from_id(user) : UserData{};
}

inline std::optional<float> if_set(float value) {
    return value != THUD_UNSET ? std::optional{value} : std::nullopt;
}
inline std::optional<Vec2> if_set(ThudVec2 v) {
    if (!if_set(v.x) && !if_set(v.y)) return std::nullopt;
    return Vec2{if_set(v.x).value_or(0), if_set(v.y).value_or(0)};
}
inline float or_unset(std::optional<float> value) {
    return value.value_or(THUD_UNSET);
}
inline ThudVec2 or_unset(std::optional<Vec2> v) {
    return to_c(v.value_or(Vec2{THUD_UNSET, THUD_UNSET}));
}

/// Throws `Error` if the number is beyond `min` and `max`.
std::optional<std::int64_t> if_set(std::int64_t value, std::int64_t min, std::int64_t max,
                                   const char* name);

Pose from_c(ThudPose pose);
Shape from_c(const ThudShape& shape);
/// Gives the game a new handle.
void store(const Shape& shape, ThudShape* result);

BodyDef from_c(const ThudBodyDef* given);
BodyPart from_c(const ThudBodyPart* given);
std::optional<ForceField> from_c(const ThudForceField& field);
/// For these two, null gives the defaults.
FreePlaceOptions from_c(const ThudFreePlaceOptions* given);
QueryFilter from_c(const ThudQueryFilter* given);

/// An array of the game's as C++ values.
template <class T>
auto all_from_c(const T* items, std::size_t count, const char* name) {
    std::vector<decltype(from_c(*items))> all;
    for (const T& item : array(items, count, name)) all.push_back(from_c(item));
    return all;
}

}  // namespace thud::c
