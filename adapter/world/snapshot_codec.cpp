// A snapshot's fields in the order of the file. See the rule for changes in value_codec.hpp.

#include "world/snapshot_codec.hpp"

#include <map>
#include <string>

#include "codec/value_codec.hpp"
#include "model/joint_frames.hpp"
#include "world/snapshot_data.hpp"

namespace thud {
namespace bytes {

using namespace detail;

void transfer(detail::Writer& out, std::string& text) {
    out.block(std::as_bytes(std::span{text}));
}

// Names end up in messages.
void transfer(detail::Reader& in, std::string& text) {
    for (const std::byte byte : in.block()) {
        require(byte >= std::byte{' '}, "a name holds a control character");
        text.push_back(static_cast<char>(byte));
    }
}

template <class Archive, class Value>
void transfer(Archive& archive, std::map<std::string, Value, std::less<>>& map) {
    if constexpr (Archive::reads) {
        for (std::uint32_t left = archive.count(); left > 0; --left) {
            archive(map[archive.template next<std::string>()]);
        }
    } else {
        archive(static_cast<std::uint32_t>(map.size()));
        for (const auto& [key, value] : map) archive(key, value);
    }
}

template <class Archive>
void transfer(Archive& archive, Config& config) {
    // How to use threads is for the machine that opens the file to say.
    [[maybe_unused]] auto& [backend, gravity, y_axis, steps_per_second, pixels_per_meter, sleep,
                            threads, tuning, parallel_for] = config;
    if constexpr (Archive::reads) backend.clear();
    archive(backend, gravity);
    archive.choice(y_axis, YAxis::up);
    archive(steps_per_second, pixels_per_meter, sleep, tuning);
}

template <class Archive>
void transfer(Archive& archive, StepClock::Saved& clock) {
    auto& [time_scale, paused, owed, fraction] = clock;
    archive(time_scale, paused, owed, fraction);
}

template <class Archive>
void transfer(Archive& archive, Slots& slots) {
    archive(slots.generations, slots.free);
}

template <class Archive>
void transfer(Archive& archive, IdPair& pair) {
    archive(pair.a, pair.b);
}

template <class Archive>
void transfer(Archive& archive, SavedBody& body) {
    auto& [def, rotation, previous, moved_in_last_step, pinned, changed, ccd_candidate] = body;
    archive(def, rotation, previous, moved_in_last_step, pinned, changed, ccd_candidate);
}

// The rest of a record follows from these.
template <class Archive>
void transfer(Archive& archive, JointRecord& joint) {
    archive(joint.def, joint.spec.frame_a, joint.spec.frame_b);
    if constexpr (Archive::reads) {
        validate(joint.def);
        joint = joint_record_in_frames(joint.def, joint.spec.frame_a, joint.spec.frame_b);
    }
}

template <class Archive>
void transfer(Archive& archive, OneWayRules::Verdicts& verdicts) {
    auto& [held, inside, any] = verdicts;
    archive(held, inside, any);
}

template <class Archive>
void transfer(Archive& archive, OneWayRules::Meeting& meeting) {
    auto& [platform, rider, platform_pose, rider_pose, last, now, steps_left, height] = meeting;
    archive(platform, rider, platform_pose, rider_pose, last, now, steps_left, height);
}

template <class Archive>
void transfer(Archive& archive, ContactTracker::SavedContact& touch) {
    auto& [pair, point, normal, approach_speed, category_a, category_b, watched, dirty] = touch;
    archive(pair, point, normal, approach_speed, category_a, category_b, watched, dirty);
}

// Only ends wait in a world, and they get their step when they are delivered.
template <class Archive>
void transfer(Archive& archive, ContactEvent& end) {
    archive(end.a, end.b, end.user_a, end.user_b, end.category_a, end.category_b, end.point,
            end.normal, end.approach_speed);
    if constexpr (Archive::reads) end.type = ContactEvent::Type::end;
}

template <class Archive>
void transfer(Archive& archive, Kinematics::Goal& goal) {
    auto& [body, mode, lasting, path, trailing, target, timed, stride] = goal;
    archive(body);
    archive.choice(mode, Kinematics::Mode::arrived);
    archive.choice(lasting, Lasting::one_step);
    archive.choice(path, Kinematics::Path::sliding);
    archive(trailing, target, timed, stride);
}

template <class Archive>
void transfer(Archive& archive, Push& push) {
    archive(push.force, push.torque);
}

template <class Archive>
void transfer(Archive& archive, Loads::Load& load) {
    auto& [body, for_call, for_step, earlier] = load;
    archive(body, for_call, for_step, earlier);
}

template <class Archive>
void transfer(Archive& archive, Drags::Hold& hold) {
    auto& [body, mode, grip, pointer, pose, moves] = hold;
    archive(body, mode, grip, pointer, pose, moves);
}

template <class Archive>
void transfer(Archive& archive, MoverMemory::Sighting& sighting) {
    auto& [body, pose] = sighting;
    archive(body, pose);
}

template <class Archive>
void transfer(Archive& archive, MoverMemory& memory) {
    auto& [mover, position, ground, foothold, sightings] = memory;
    archive(mover, position, ground, foothold, sightings);
}

template <class Archive>
void transfer(Archive& archive, ColliderStream::SavedGrid& grid) {
    auto& [body, loaded, edited, loaded_after_sweep] = grid;
    archive(body, loaded, edited, loaded_after_sweep);
}

template <class Archive>
void transfer(Archive& archive, Simulation::Saved& simulation) {
    auto& [started, held, asleep, moved, stream] = simulation;
    auto& [grids, noted, placed, note_all, place_all] = stream;
    archive(started, held, asleep, moved, grids, noted, placed, note_all, place_all);
}

template <class Archive>
void transfer(Archive& archive, SnapshotData& data) {
    auto& [config, step_count, clock, body_slots, bodies, joint_slots, joints, ignored, meetings,
           contacts, kinematics, loads, holds, movers, regions_to_wake, simulation, memory] = data;
    auto& [touches, ends] = contacts;
    auto& [goals, longest_stride] = kinematics;
    archive(config, step_count, clock, body_slots, bodies, joint_slots, joints, ignored, meetings,
            touches, ends, goals, longest_stride, loads, holds, movers, regions_to_wake,
            simulation);
    if constexpr (Archive::reads) {
        const std::span<const std::byte> block = archive.block();
        memory.assign(block.begin(), block.end());
    } else {
        archive.block(memory);
    }
}

}  // namespace bytes

void detail::write_snapshot(Writer& out, const Snapshot& snapshot) {
    out(snapshot.data());
}

Snapshot detail::read_snapshot(Reader& in) {
    auto data = std::make_shared<SnapshotData>();
    in(*data);
    check_snapshot(*data);
    return Snapshot{std::move(data)};
}

}  // namespace thud
