// The hash of a world's state.

#include <bit>
#include <type_traits>
#include <unordered_map>

#include "model/body_fields.hpp"
#include "tiles/tile_geometry.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

/// Takes values rather than bytes, so that every platform gets the same result.
class Hasher {
public:
    template <class... Values>
    void add(const Values&... values) {
        (take(values), ...);
    }

    [[nodiscard]] std::uint64_t result() const { return hash_; }

private:
    // Multiplying carries each bit upward, and the shift brings it back down.
    template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void take(Whole value) {
        hash_ = (hash_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
        hash_ ^= hash_ >> 29U;
    }
    // Adding zero makes the two zeros one.
    void take(float value) { take(std::bit_cast<std::uint32_t>(value + 0.0F)); }
    void take(Vec2 v) { add(v.x, v.y); }
    void take(const Pose& pose) { add(pose.position, pose.rotation.cos, pose.rotation.sin); }
    void take(const Convex& piece) {
        add(piece.count, piece.radius);
        for (const Vec2 vertex : piece.view().vertices) take(vertex);
    }
    void take(const ForceField& field) {
        const auto& [flow, drag, density, pull, pull_radius] = field;
        add(flow, drag, density, pull, pull_radius);
    }
    template <class T>
    void take(const std::optional<T>& value) {
        add(value.has_value(), value.value_or(T{}));
    }
    template <class Tag>
    void take(Handle<Tag> handle) {
        add(handle.index, handle.generation);
    }

    std::uint64_t hash_ = 1;
};

/// Hashes what a shape covers, whatever it shares with others. Each shared one is read once.
class ShapeHashes {
public:
    std::uint64_t of(const Shape& shape) {
        const detail::Geometry* geometry = detail::ShapeAccess::geometry(shape);
        if (geometry == nullptr) return of_pieces(shape);
        if (const auto known = known_.find(geometry); known != known_.end()) return known->second;
        const detail::TileGeometry* tiles = detail::TileGeometry::of(shape);
        const std::uint64_t hash = tiles != nullptr ? of_cells(*tiles) : of_pieces(shape);
        return known_[geometry] = hash;
    }

private:
    std::uint64_t of_pieces(const Shape& shape) {
        pieces_.clear();
        detail::append_pieces(shape, detail::everywhere, pieces_);
        Hasher hasher;
        for (const Convex& piece : pieces_) hasher.add(piece);
        return hasher.result();
    }

    // Merging a whole level's cells into pieces would take far longer than a step.
    std::uint64_t of_cells(const detail::TileGeometry& tiles) {
        Hasher hasher;
        const Affine& placement = tiles.placement();
        hasher.add(tiles.grid().columns(), tiles.grid().rows(), tiles.grid().cell_size(),
                   placement.x_axis, placement.y_axis, placement.origin);
        for (std::size_t index = 0; index < tiles.chunk_count(); ++index) {
            const detail::TileChunk* chunk = tiles.chunk(index);
            if (chunk == nullptr || chunk->occupied.is_empty()) continue;
            hasher.add(index);
            for (std::size_t row = 0; row < chunk->solid.size(); ++row) {
                hasher.add(std::uint32_t{chunk->solid[row]} << 16U | chunk->shaped[row]);
            }
            for (const auto& tile : chunk->shapes) {
                if (tile) hasher.add(of(tile->shape));
            }
        }
        return hasher.result();
    }

    std::unordered_map<const detail::Geometry*, std::uint64_t> known_;
    std::vector<Convex> pieces_;
};

void add_parts(Hasher& hasher, ShapeHashes& shapes, const BodyDef& def) {
    hasher.add(shapes.of(def.shape));
    for (const BodyPart& part : def.parts) {
        const auto& [name, shape, sensor, density, friction, restitution, surface_speed,
                     rolling_resistance, category, mask, enabled] = part;
        for (const char letter : name) hasher.add(static_cast<unsigned char>(letter));
        hasher.add(shapes.of(shape), sensor, density, friction, restitution, surface_speed,
                   rolling_resistance, category, mask, enabled);
    }
}

void add_body(Hasher& hasher, ShapeHashes& shapes, detail::WorldState& state, BodyIndex body) {
    const detail::BodyRecord& record = state.bodies[body];
    const Velocity velocity = state.simulation.velocity(body);
    hasher.add(state.bodies.id_of(body), record.pose, velocity.linear, velocity.angular,
               state.simulation.asleep(body), state.drags.holds(body));
    detail::for_each_body_field([&]<class Field>(const Field& field) {
        if constexpr (std::is_same_v<typename Field::Value, Shape>) {
            hasher.add(shapes.of(field.in_record(record)));
        } else if constexpr (Field::is_stored && !std::is_same_v<typename Field::Value, UserData>) {
            // A later field counts only once it is set, so that it changes no other world's hash.
            const typename Field::Value value = field.in_record(record);
            if (field.since == 1 || value != typename Field::Value{}) hasher.add(value);
        } else if constexpr (std::is_same_v<typename Field::Value, std::vector<BodyPart>>) {
            if (record.has_parts()) add_parts(hasher, shapes, record.extras->def);
        } else if constexpr (Field::is_extra) {
            if (record.extras) hasher.add(field.in_def(record.extras->def));
        }
    });

    // Sums, since pairs come in no order.
    std::uint64_t sum = 0;
    const auto add_pair = [&](BodyIndex other) {
        Hasher one;
        one.add(other, body);
        sum += one.result();
    };
    state.contacts.for_each_neighbour(body, add_pair);
    hasher.add(std::exchange(sum, 0));
    state.rules.ignored().for_each_partner(body, add_pair);
    hasher.add(sum);
}

void add_joint(Hasher& hasher, const detail::JointRecord& record) {
    // Taken apart so that a new field stops the build. The frames stand for the anchors, the axis
    // and the angle, which are out of date.
    [[maybe_unused]] const auto& [kind, body, base, anchor, base_anchor, length, axis, angle,
                                  frequency, damping_ratio, angle_limits, travel_limits, motor,
                                  break_force, break_torque, collide, user, sprung, ratio, over,
                                  base_over] = record.def;
    const JointSpec& spec = record.spec;
    hasher.add(kind, body, base, spec.frame_a, spec.frame_b, spec.length, frequency, damping_ratio);
    hasher.add(spec.limited, spec.min, spec.max, record.middle.radians());
    hasher.add(motor.spin.radians(), motor.max_torque, motor.speed, motor.max_force);
    hasher.add(break_force, break_torque, collide);
    if (sprung || detail::traits_of(kind).has_ratio) hasher.add(sprung, ratio, over, base_over);
}

}  // namespace

std::uint64_t World::state_hash() const {
    Hasher hasher;
    ShapeHashes shapes;
    hasher.add(step_count(), gravity());
    state_->bodies.for_each([&](BodyIndex body) { add_body(hasher, shapes, *state_, body); });
    state_->joints.for_each([&](JointIndex joint) {
        hasher.add(state_->joints.id_of(joint));
        add_joint(hasher, state_->joints[joint]);
    });
    return hasher.result();
}

}  // namespace thud
