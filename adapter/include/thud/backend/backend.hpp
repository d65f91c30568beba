#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <thud/backend/detector.hpp>
#include <thud/backend/simulator.hpp>
#include <thud/config.hpp>

namespace thud {

/// A key of the `[world.NAME]` table.
struct TuningKey {
    std::string name;
    double default_value = 0;
    double min = 0;
    double max = 0;
    /// Whether a fraction is refused.
    bool whole = true;
};

/// What a config file may say about a backend, whether or not it is built in.
struct BackendSchema {
    /// In lower case.
    std::string name;
    std::vector<TuningKey> tuning_keys{};
};

/// What a backend's simulator can do. A world refuses the rest by name: when it is made or set,
/// and at a switch or a restore. The defaults are the features of release 1.0, and stay so, which
/// keeps a backend from claiming a feature that is newer than it is.
struct Capabilities {
    std::vector<JointKind> joint_kinds{JointKind::rod,   JointKind::rope,   JointKind::spring,
                                       JointKind::hinge, JointKind::slider, JointKind::weld,
                                       JointKind::wheel};
    bool joint_motors = true;
    bool joint_limits = true;
    /// Whether `Simulator::joint_load` is fit to break a joint by.
    bool breakable_joints = true;
    /// Whether it asks `ContactRules::accepts` before it solves a contact.
    bool one_way_bodies = true;
    /// Whether it fills `StepReport::impulses`, which hits, contact forces, bumpers and breakable
    /// bodies need.
    bool contact_impulses = false;
    /// Whether it heeds `Piece::surface`: belts, rolling resistance and the materials of parts.
    bool surfaces = false;
    /// Whether it heeds `SimulationSettings::bounce_speed` when that is not one meter a second.
    bool bounce_speed = false;
    /// Whether a hinge, slider or rail may have a stiffness.
    bool sprung_joints = false;
};

/// An engine, as a world sees it. Fill one in to run Thud on an engine of your own.
struct Backend {
    BackendSchema schema{};
    /// The engine's version, for people to read.
    std::string version{};
    /// A config that asks for more is refused.
    int max_threads = 1;
    /// Called once for each world, and for each `PairTests`. May throw `Error`.
    std::function<std::unique_ptr<Detector>(const SimulationSettings&)> make_detector{};
    /// Called when the world gets its first dynamic body. `tuning` has every key of the schema,
    /// within range, and `rules` outlives the simulator. May throw `Error`.
    std::function<std::unique_ptr<Simulator>(const SimulationSettings&, const Tuning& tuning,
                                             ContactRules& rules)>
        make_simulator{};
    /// Whether the simulator keeps a fast body from passing through dynamic ones, and a fast
    /// kinematic one from skipping them. If not, the world sweeps for that.
    bool sweeps_dynamic_pairs = false;
    Capabilities capabilities{};
    /// Whether the simulator solves every impact of fast solid bodies within the step, turning
    /// included. The world then only checks that none has gone into a wall.
    bool sweeps_solids = false;
    /// Whether the simulator may look for contacts only once in a step, and does not sweep. The
    /// world then puts a body that has run into a wall back on its surface.
    bool collides_once = false;
    /// Whether `load_memory` gives the same bits in a simulator that has kept its fixed bodies, and
    /// been given the others anew, as in a new one. A restore then costs nothing for the scenery.
    bool restores_in_place = false;
};

/// The schemas of the backends that Thud ships, built in or not. They last as long as the program.
[[nodiscard]] std::span<const BackendSchema> shipped_schemas();
/// Throws `Error` if Thud ships no backend of that name.
[[nodiscard]] const BackendSchema& shipped_schema(std::string_view name);

/// `given` with the defaults filled in. Throws `Error` for an unknown key or a bad value.
[[nodiscard]] Tuning complete_tuning(const BackendSchema& schema, const Tuning& given);

namespace detail {
/// Names that stand for whichever of several shipped backends is built in.
[[nodiscard]] std::span<const std::string_view> shipped_aliases();
}  // namespace detail

}  // namespace thud
