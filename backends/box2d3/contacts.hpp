#pragma once

#include <span>
#include <vector>

#include <thud/geometry/pair_graph.hpp>
#include <thud/geometry/pair_map.hpp>

#include "backends/box2d3/impulse_reader.hpp"
#include "backends/box2d3/overlaps.hpp"

namespace thud::box2d3 {

/// Puts a Box2D world's contacts to the rules, and turns its events into `ContactChange`s.
///
/// The engine begins a contact while its shapes are still apart. It is reported only once they
/// overlap or the solver pushes on them, and the contact is then said to be announced.
class Contacts {
public:
    Contacts(b2WorldId world, Units units, const SimulationSettings& settings, ContactRules& rules,
             Bodies& bodies);
    Contacts(const Contacts&) = delete;
    Contacts& operator=(const Contacts&) = delete;
    ~Contacts() = default;

    void add_shapes(BodyIndex body, std::span<const b2ShapeId> shapes,
                    std::span<const Piece> pieces);
    /// Call before they are destroyed.
    void forget_shapes(std::span<const b2ShapeId> shapes);
    /// Call before that, if the world did not ask for it.
    void report_ends(std::span<const b2ShapeId> shapes, std::vector<ContactChange>& changes) const;

    /// These two go around each call of `b2World_Step`.
    /// `reader` is null unless the world wants impulses.
    void begin_pass(float seconds, bool lively, ImpulseReader* reader) {
        lively_ = lively;
        pass_seconds_ = seconds;
        reader_ = reader;
        overlaps_.begin_pass(*bodies_);
    }
    void end_pass(std::vector<ContactChange>& changes);

    [[nodiscard]] Overlaps& overlaps() { return overlaps_; }

private:
    struct ShapeFacts {
        BodyIndex body = 0;
        std::uint32_t tag = 0;
        float sliver = 0;
    };

    struct Contact {
        /// In meters, when it was last looked at.
        float gap = 0;
        bool announced = false;
    };

    /// A contact that may have to be reported in this pass.
    struct Candidate {
        b2ShapeId a{};
        b2ShapeId b{};
        bool overlaps = false;
        ContactChange change;
    };

    [[nodiscard]] const ShapeFacts& facts_of(b2ShapeId shape) const { return facts_[shape.index1]; }
    [[nodiscard]] bool pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold& manifold);
    [[nodiscard]] bool accepted(const ShapeFacts& a, const ShapeFacts& b,
                                const b2Manifold& manifold);
    [[nodiscard]] bool consider(b2ShapeId a, b2ShapeId b, b2Manifold& manifold, bool is_new);
    [[nodiscard]] bool pushed(const Candidate& candidate);
    void add_holds(IdPair shapes, int count);
    void end(std::uint32_t contact);

    b2WorldId world_;
    Units units_;
    /// In meters.
    float tolerance_;
    ContactRules* rules_;
    Bodies* bodies_;
    float meter_ = engine_meter();
    float pass_seconds_ = 0;
    /// Whether any body is fast enough to knock another across a gap.
    bool lively_ = false;
    ImpulseReader* reader_ = nullptr;
    Overlaps overlaps_;
    /// By the index in a shape's id, as are the pairs below.
    std::vector<ShapeFacts> facts_;
    /// The contacts that the engine has begun.
    PairGraph<Contact> contacts_;
    PairMap contact_of_pair_;
    std::vector<Candidate> candidates_;
    std::vector<b2ContactData> solved_;
};

}  // namespace thud::box2d3
