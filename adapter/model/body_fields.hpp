#pragma once

#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <thud/limits.hpp>
#include <thud/map_options.hpp>

#include "model/body_table.hpp"
#include "model/format_version.hpp"

// The one table of a body's fields. It drives the checks, the record, the codec, the hash, and the
// readers of scenes and maps.
namespace thud::detail {

/// Leads from a struct to a member, through any members in between.
template <auto... Members>
struct MemberPath {
    static constexpr bool exists = sizeof...(Members) > 0;

    constexpr auto& operator()(auto& object) const { return (object.*....*Members); }
};

template <auto... Members>
inline constexpr MemberPath<Members...> at{};
inline constexpr MemberPath<> nowhere{};

/// In place of a path into the record: the field is kept in `BodyExtras::def`.
struct InExtras {
    static constexpr bool exists = false;
};
inline constexpr InExtras in_extras{};

struct FieldRange {
    float min = std::numeric_limits<float>::lowest();
    float max = std::numeric_limits<float>::max();
};

template <class InDef, class InRecord, class InMap>
struct BodyField {
    using Value = std::remove_reference_t<decltype(InDef{}(std::declval<BodyDef&>()))>;
    /// False for the extras, and for the pose and the velocity, which a record keeps in other
    /// forms.
    static constexpr bool is_stored = InRecord::exists;
    static constexpr bool is_extra = std::is_same_v<InRecord, InExtras>;
    static constexpr bool is_in_maps = InMap::exists;

    /// In messages, scenes and maps.
    std::string_view name;
    /// A file of an earlier version leaves the field at its default.
    FormatVersion since;
    InDef in_def;
    InRecord in_record;
    InMap in_map;
    /// Of a float.
    FieldRange range;
};

template <class InDef, class InRecord, class InMap>
constexpr BodyField<InDef, InRecord, InMap> body_field(std::string_view name, FormatVersion since,
                                                       InDef in_def, InRecord in_record,
                                                       InMap in_map, FieldRange range = {}) {
    return {name, since, in_def, in_record, in_map, range};
}

/// In the order in which files hold them, so add rows only at the end.
inline constexpr std::tuple body_fields{
    body_field("motion", 1, at<&BodyDef::motion>, at<&BodyRecord::motion>,
               at<&BodySettings::motion>),
    body_field("shape", 1, at<&BodyDef::shape>, at<&BodyRecord::shape>, nowhere),
    body_field("position", 1, at<&BodyDef::position>, nowhere, nowhere),
    body_field("angle", 1, at<&BodyDef::angle>, nowhere, nowhere),
    body_field("velocity", 1, at<&BodyDef::velocity>, nowhere, nowhere),
    body_field("spin", 1, at<&BodyDef::spin>, nowhere, nowhere),
    body_field("density", 1, at<&BodyDef::density>, at<&BodyRecord::material, &Material::density>,
               at<&BodySettings::density>, {0, limits::max_density}),
    body_field("friction", 1, at<&BodyDef::friction>,
               at<&BodyRecord::material, &Material::friction>, at<&BodySettings::friction>,
               {0, limits::coefficient}),
    body_field("restitution", 1, at<&BodyDef::restitution>,
               at<&BodyRecord::material, &Material::restitution>, at<&BodySettings::restitution>,
               {0, 1}),
    body_field("linear_damping", 1, at<&BodyDef::linear_damping>,
               at<&BodyRecord::material, &Material::linear_damping>,
               at<&BodySettings::linear_damping>, {0, limits::coefficient}),
    body_field("angular_damping", 1, at<&BodyDef::angular_damping>,
               at<&BodyRecord::material, &Material::angular_damping>,
               at<&BodySettings::angular_damping>, {0, limits::coefficient}),
    body_field("gravity_scale", 1, at<&BodyDef::gravity_scale>,
               at<&BodyRecord::material, &Material::gravity_scale>,
               at<&BodySettings::gravity_scale>, {-limits::coefficient, limits::coefficient}),
    body_field("fixed_rotation", 1, at<&BodyDef::fixed_rotation>,
               at<&BodyRecord::material, &Material::fixed_rotation>,
               at<&BodySettings::fixed_rotation>),
    body_field("sensor", 1, at<&BodyDef::sensor>, at<&BodyRecord::sensor>,
               at<&BodySettings::sensor>),
    body_field("one_way", 1, at<&BodyDef::one_way>, at<&BodyRecord::one_way>,
               at<&BodySettings::one_way>),
    body_field("seamless", 1, at<&BodyDef::seamless>, at<&BodyRecord::seamless>, nowhere),
    body_field("enabled", 1, at<&BodyDef::enabled>, at<&BodyRecord::enabled>,
               at<&BodySettings::enabled>),
    body_field("group", 1, at<&BodyDef::filter, &Filter::group>,
               at<&BodyRecord::filter, &Filter::group>, at<&BodySettings::group>),
    body_field("category", 1, at<&BodyDef::filter, &Filter::category>,
               at<&BodyRecord::filter, &Filter::category>, at<&BodySettings::category>),
    body_field("mask", 1, at<&BodyDef::filter, &Filter::mask>,
               at<&BodyRecord::filter, &Filter::mask>, at<&BodySettings::mask>),
    body_field("user", 1, at<&BodyDef::user>, at<&BodyRecord::user>, nowhere),
    body_field("team", 2, at<&BodyDef::filter, &Filter::team>,
               at<&BodyRecord::filter, &Filter::team>, nowhere),
    body_field("parts", 2, at<&BodyDef::parts>, in_extras, nowhere),
    body_field("surface_speed", 2, at<&BodyDef::surface_speed>, in_extras, nowhere,
               {-limits::speed, limits::speed}),
    body_field("rolling_resistance", 2, at<&BodyDef::rolling_resistance>, in_extras, nowhere,
               {0, limits::coefficient}),
    body_field("bumper_speed", 2, at<&BodyDef::bumper_speed>, in_extras, nowhere,
               {0, limits::speed}),
    body_field("break_impulse", 2, at<&BodyDef::break_impulse>, in_extras, nowhere,
               {0, limits::impulse}),
    body_field("mass", 2, at<&BodyDef::mass>, in_extras, nowhere),
    body_field("center_of_mass", 2, at<&BodyDef::center_of_mass>, in_extras, nowhere),
    body_field("inertia", 2, at<&BodyDef::inertia>, in_extras, nowhere),
    body_field("can_sleep", 2, at<&BodyDef::can_sleep>, in_extras, nowhere),
    body_field("field", 2, at<&BodyDef::field>, in_extras, nowhere),
};

/// Calls `visit(field)` for each row, in order.
template <class Visit>
constexpr void for_each_body_field(Visit&& visit) {
    std::apply([&](const auto&... field) { (visit(field), ...); }, body_fields);
}

}  // namespace thud::detail
