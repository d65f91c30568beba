#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <thud/compare.hpp>
#include <thud/geometry/dynamics.hpp>

#include "compare/one_sided.hpp"
#include "compare/roster.hpp"

namespace thud::detail {

/// Steps one playthrough and notes what it does, with bodies listed by role.
class Observer {
public:
    /// Moves each dynamic body by `nudge` pixels when it first appears.
    Observer(std::unique_ptr<Playthrough> playthrough, Roster& roster, float nudge);

    /// For step zero it only looks. The errors of the sample are left at zero.
    StepSample observe(std::uint64_t step);
    /// Finds the contacts of a run that will take no step.
    void detect() { playthrough_->world().detect(); }

    [[nodiscard]] const World& world() const { return playthrough_->world(); }
    [[nodiscard]] std::vector<Playback::Body>& bodies() { return bodies_; }
    [[nodiscard]] std::vector<Playback::Joint> joints() const;
    [[nodiscard]] const std::vector<PairEvent>& events() const { return events_; }
    [[nodiscard]] bool at_rest() const { return at_rest_; }

private:
    struct Known {
        Role role = 0;
        Shape shape{};
        std::uint32_t shape_index = 0;
        /// At density 1.
        /// Where its centre of mass first was.
        std::optional<Vec2> start{};
    };

    Known& known(BodyId id);
    /// Returns the body's energy.
    double observe_body(BodyId id);
    void note_shape(Known& body, const Shape& shape);
    void note_events(std::uint64_t step);
    [[nodiscard]] float penetration() const;

    std::unique_ptr<Playthrough> playthrough_;
    Roster* roster_;
    float nudge_;
    /// Destroyed bodies stay, because their end events come later.
    std::unordered_map<BodyId, Known> known_;
    std::vector<Playback::Body> bodies_;
    std::vector<PairEvent> events_;
    bool at_rest_ = true;
};

}  // namespace thud::detail
