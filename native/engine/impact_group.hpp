#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/joint.hpp"
#include "engine/solver_bodies.hpp"

namespace thud::native {

/// One instant's collision, solved as a whole: the contacts that close in it, and the contacts and
/// joints that back them up. It finds the impulses that would just stop the closing, and applies
/// 1 + e times those. That is the generalised reflection of Smith and others ("Reflections on
/// Simultaneous Impact"), which keeps momentum, symmetry and, at e = 1, energy.
class ImpactGroup {
public:
    struct Member {
        BodyIndex body = 0;
        double inverse_mass = 0;
        double inverse_inertia = 0;
        /// At the moment of impact.
        Spatial velocity{};
        /// What the impulses so far add to that.
        double x = 0;
        double y = 0;
        double angular = 0;

        [[nodiscard]] Spatial change() const {
            return {{static_cast<float>(x), static_cast<float>(y)}, static_cast<float>(angular)};
        }
    };

    /// A direction in which two members can push on each other.
    struct Row {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        BoundedWrench direction{};
        float restitution = 0;
        /// For a row of friction, which follows the `point_count` rows of its contact.
        float friction = 0;
        std::uint32_t point_count = 0;
        /// Whether the next row is the other point of the same contact.
        bool paired = false;
        /// The contact or the joint, for the caller.
        std::uint32_t source = 0;
        bool of_joint = false;

        double goal = 0;
        double inverse_mass = 0;
        double impulse = 0;
    };

    void clear();
    /// Returns the body's place, or `no_index`.
    [[nodiscard]] std::uint32_t find(BodyIndex body) const;
    std::uint32_t add(const Member& member);
    void add(const Row& row);

    /// Returns the restitution with which the group rebounded.
    float solve();

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }

private:
    [[nodiscard]] double response(const Row& row, const Row& other) const;
    [[nodiscard]] double speed_before(const Row& row) const;
    [[nodiscard]] double surplus(const Row& row) const;
    double set_impulse(Row& row, double total);
    double solve_row(Row& row);
    double solve_pair(Row& first, Row& second);
    void iterate(bool with_friction);
    float rebound();
    void rub(bool rebounded);

    std::vector<Member> members_;
    std::vector<Row> rows_;
};

}  // namespace thud::native
