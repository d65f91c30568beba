#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <thud/config.hpp>
#include <thud/contact.hpp>
#include <thud/shape.hpp>

// What `compare` finds. Step N is the state after N steps, and lengths are pixels.
namespace thud {

/// One run after one step. Errors are the largest of any body that both it and the reference have.
struct StepSample {
    float position_error = 0;
    /// In degrees, up to 180.
    float angle_error = 0;
    /// How many bodies are beyond the tolerance, or exist on one side only.
    std::uint32_t strays = 0;
    /// The deepest overlap of a solid pair with a dynamic body.
    float penetration = 0;
    /// Of the dynamic bodies, in mass times px²/s²: kinetic, plus potential counted from where
    /// each first appeared.
    double energy = 0;
    /// How long the step took.
    double seconds = 0;
};

/// Where a run first leaves the reference.
struct Divergence {
    std::uint64_t step = 0;
    /// Of the bodies beyond the tolerance at that step, the farthest.
    std::string body{};
    /// Unset if the body exists on one side only.
    std::optional<float> distance{};
    /// Whether the nudge alone has sent this body astray too, by one second later. If not, the
    /// difference comes from the engines.
    bool chaotic = false;
};

/// An event that a run or the reference has, and the other has not.
struct OneSidedEvent {
    std::uint64_t step = 0;
    ContactEvent::Type type = ContactEvent::Type::begin;
    std::string a{};
    std::string b{};
    bool on_reference = false;
};

/// What ended a run early.
struct RunFailure {
    /// The step that threw; zero if the run did not start.
    std::uint64_t step = 0;
    std::string message{};
};

/// How one backend fared. The reference is measured against itself, so its errors are zero.
struct RunReport {
    std::string backend{};
    std::string version{};
    /// By step, from zero until the end or the failure.
    std::vector<StepSample> samples{};
    std::optional<Divergence> first_divergence{};
    std::optional<RunFailure> failure{};
    /// The first begin of each pair that never touches on the other side, by step.
    std::vector<OneSidedEvent> one_sided_contacts{};
    /// The begins and ends that the other side does not have within 0.05 s, by step.
    std::vector<OneSidedEvent> one_sided_events{};
    /// The step from which every dynamic body stays asleep, or slower than 2 cm/s and 2°/s.
    std::optional<std::uint64_t> rest_step{};

    [[nodiscard]] bool agrees() const { return !first_divergence && !failure; }
    /// Over all the samples, in their units.
    [[nodiscard]] float max_position_error() const;
    [[nodiscard]] float max_angle_error() const;
    [[nodiscard]] float max_penetration() const;
    [[nodiscard]] double final_energy() const;
    /// The mean, without the time that comparing takes.
    [[nodiscard]] double seconds_per_step() const;
};

/// For the library: the runs as the report's pictures need them.
struct Playback {
    enum class State : std::uint8_t { absent, awake, asleep, kinematic, fixed, sensor, disabled };

    struct Body {
        Vec2 position{};
        float degrees = 0;
        /// An index into `shapes`.
        std::uint32_t shape = 0;
        State state = State::absent;
        /// Beyond the tolerance, or on one side only.
        bool stray = false;
        /// From where the reference has it; zero if either lacks it.
        float error = 0;
    };

    struct Joint {
        Vec2 anchor{};
        Vec2 base_anchor{};
        bool present = false;
    };

    /// Either list may stop short of what appears later. Both are empty once a run has failed.
    struct View {
        /// In the order of `Comparison::bodies`.
        std::vector<Body> bodies{};
        /// By the index of the joint's handle.
        std::vector<Joint> joints{};
    };

    struct Frame {
        std::uint64_t step = 0;
        /// The last step and those of first divergences stay when frames are thinned out.
        bool essential = false;
        /// In the order of `Comparison::runs`.
        std::vector<View> views{};
    };

    std::vector<Shape> shapes{};
    /// One for each step, unless the run is long or crowded enough to need thinning out. The
    /// steps of the first one-sided contacts and events are kept then, as far as there is room.
    std::vector<Frame> frames{};
};

/// All the findings, as plain data that refers to no world.
struct Comparison {
    std::uint64_t steps = 0;
    double step_seconds = 0;
    YAxis y_axis = YAxis::down;
    float tolerance = 0;
    float nudge = 0;
    /// Every name, in order of first appearance.
    std::vector<std::string> bodies{};
    /// In the order in which the backends were given: the reference first.
    std::vector<RunReport> runs{};
    /// The reference's second run. It diverges where the nudge has grown both past the tolerance
    /// and a hundredfold.
    std::optional<RunReport> nudged{};
    /// What a reader should know about the way the input was played.
    std::vector<std::string> notes{};
    /// For the library.
    Playback playback{};

    /// Whether every backend ran to the end within the tolerance. Chaos is no excuse.
    [[nodiscard]] bool agrees() const;
    [[nodiscard]] bool chaotic() const { return nudged && nudged->first_divergence; }
};

}  // namespace thud
