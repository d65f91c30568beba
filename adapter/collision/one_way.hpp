#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <thud/backend/detector.hpp>
#include <thud/config.hpp>
#include <thud/geometry/pair_map.hpp>

#include "model/body_table.hpp"

namespace thud::detail {

/// Decides what one-way bodies stop. A platform takes up a rider that comes to it from above, and
/// then holds it however deep it is pressed.
class OneWayRules {
public:
    OneWayRules(const BodyTable& bodies, const Config& config);

    /// Of length 1, in the world: the way that the body's top faces.
    [[nodiscard]] Vec2 up(BodyIndex body) const;
    /// Whether a surface of the body with this outward unit normal is part of its top.
    [[nodiscard]] bool faces_up(BodyIndex body, Vec2 normal) const;
    /// Whether one of a simulated pair is on its way through the other, as of the last step.
    [[nodiscard]] bool passing(BodyIndex a, BodyIndex b) const;
    /// For sweeps: whether a hit whose unit `normal` points from `a` to `b` is to be ignored,
    /// because one of the two is one-way.
    [[nodiscard]] bool lets_through(BodyIndex a, BodyIndex b, Vec2 normal) const;

    /// Whether the pair has a one-way body and no sensor.
    [[nodiscard]] bool governs(BodyIndex a, BodyIndex b) const {
        return (bodies_[a].one_way || bodies_[b].one_way) && !bodies_[a].sensor &&
               !bodies_[b].sensor;
    }

    /// Whether two bodies that overlap as `found` says are in contact.
    [[nodiscard]] bool reports(IdPair pair, const Separation& found) const;

    /// `normal` points to the rider. A piece that is `covered` there by another holds nothing.
    struct Proposal {
        BodyIndex platform = 0;
        BodyIndex rider = 0;
        /// From `PieceTags::name_of`.
        std::uint64_t piece_name = 0;
        Vec2 normal{};
        float gap = 0;
        bool covered = false;
    };

    /// Whether a contact with a one-way body's `piece` is to be solved.
    [[nodiscard]] bool holds(const Proposal& proposal, const Convex& piece);
    /// Lets the rider fall through the part of the platform that it stands on.
    void drop(BodyIndex rider, BodyIndex platform);
    /// Call once the records have the poses that step number `step` gave them.
    void finish_step(std::uint64_t step);

    /// The pieces that hold a rider. Any beyond these are judged afresh at each step.
    using PieceNames = std::array<std::uint64_t, 4>;

    struct Verdicts {
        PieceNames held{};
        bool inside = false;
        bool any = false;
    };

    struct Meeting {
        BodyId platform{};
        BodyId rider{};
        /// As the last step left them, to tell a pair at rest or one that was teleported.
        Pose platform_pose{};
        Pose rider_pose{};
        Verdicts last{};
        Verdicts now{};
        int drop_steps_left = 0;
        float drop_height = 0;
    };

    [[nodiscard]] std::vector<Meeting> save() const;
    /// `step` is the world's step count.
    void load(const std::vector<Meeting>& saved, std::uint64_t step);

private:
    [[nodiscard]] const Meeting* find(BodyIndex a, BodyIndex b) const;
    Meeting& meeting_of(BodyIndex platform, BodyIndex rider);
    [[nodiscard]] bool alive(const Meeting& meeting) const;
    [[nodiscard]] bool moved(const Meeting& meeting) const;
    /// Returns whether the meeting goes on.
    bool carry_over(Meeting& meeting) const;

    [[nodiscard]] Pose pose_before(BodyIndex body) const;
    /// The rider in the platform's frame, now and a step ago.
    [[nodiscard]] std::array<Pose, 2> path_of(BodyIndex platform, BodyIndex rider) const;
    [[nodiscard]] bool comes_from_above(BodyIndex platform, BodyIndex rider, const Convex& piece);
    [[nodiscard]] bool entered_by_top(const Convex& piece, const std::array<Pose, 2>& path) const;
    /// Whether all of `rider_pieces_` lies above the line of a face that counts as a top.
    [[nodiscard]] bool is_above_a_top(const Convex& piece, const Pose& rider) const;

    const BodyTable& bodies_;
    Vec2 local_up_;
    /// In pixels: a rider that is no deeper than this still counts as on top.
    float slack_;
    int drop_steps_;
    std::uint32_t step_ = 0;
    std::vector<Meeting> meetings_;
    PairMap meeting_of_pair_;
    std::vector<Convex> rider_pieces_;
};

}  // namespace thud::detail
