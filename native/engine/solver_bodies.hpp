#pragma once

#include <vector>

#include "engine/body.hpp"

namespace thud::native {

/// A linear and an angular quantity, padded so that one 128-bit load takes it.
struct alignas(16) Spatial {
    Vec2 linear{};
    float angular = 0;
    /// Pads the rest. Only `SolverBodies::leeway` has a use for it.
    float seconds = 0;
};

constexpr Spatial operator+(const Spatial& a, const Spatial& b) {
    return {a.linear + b.linear, a.angular + b.angular};
}

constexpr Spatial operator-(const Spatial& a, const Spatial& b) {
    return {a.linear - b.linear, a.angular - b.angular};
}

constexpr Spatial operator*(const Spatial& a, float factor) {
    return {a.linear * factor, a.angular * factor};
}

/// A slot, as the place of its `Spatial` in a column. That is in bytes, which saves the vector code
/// a shift for each body that it loads or stores.
class SlotOffset {
public:
    constexpr SlotOffset() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): it stands for the slot
    constexpr SlotOffset(std::uint32_t slot) : bytes_(slot * stride) {}

    [[nodiscard]] constexpr std::uint32_t slot() const { return bytes_ / stride; }

    [[nodiscard]] const Spatial& in(const Spatial* column) const {
        return *reinterpret_cast<const Spatial*>(reinterpret_cast<const char*>(column) + bytes_);
    }
    [[nodiscard]] Spatial& in(Spatial* column) const {
        return *reinterpret_cast<Spatial*>(reinterpret_cast<char*>(column) + bytes_);
    }

private:
    static constexpr std::uint32_t stride = sizeof(Spatial);

    std::uint32_t bytes_ = 0;
};

/// What the solver needs of the moving bodies, packed densely. Slot `still_slot` stays zero.
struct SolverBodies {
    std::vector<BodyIndex> body{no_index};
    /// As last solved.
    std::vector<Spatial> velocity{Spatial{}};

    // The rest holds only within a step.

    /// `State::free_travel` at the start of the step.
    std::vector<Spatial> free_travel;
    /// What the present substep works on: `velocity` with gravity and the warm start added.
    std::vector<Spatial> predicted;
    /// The move since the step began.
    std::vector<Spatial> travel;
    /// The velocity with which the body's contacts were last found, and where that would end the
    /// step.
    std::vector<Spatial> planned_velocity;
    std::vector<Spatial> planned_travel;
    /// How far the body may stray from `planned_travel`, and until when the plan holds at all.
    std::vector<Spatial> leeway;
    /// Not zero once a contact has come or gone in the middle of the step.
    std::vector<std::uint8_t> deflected;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(body.size()); }

    void size_step_columns() {
        for (std::vector<Spatial>* column :
             {&predicted, &travel, &planned_velocity, &planned_travel, &leeway}) {
            column->resize(size());
        }
        deflected.resize(size());
    }
};

constexpr Velocity velocity_of(const Spatial& spatial) {
    return {spatial.linear, spatial.angular};
}

}  // namespace thud::native
