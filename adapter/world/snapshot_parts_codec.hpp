#pragma once

#include <map>
#include <string>

#include "codec/value_codec.hpp"
#include "model/joint_frames.hpp"
#include "world/snapshot_data.hpp"

// The parts of a snapshot's model, as files hold them. See the rule for changes in value_codec.hpp.
namespace thud::bytes {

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
                            threads, tuning, parallel_for, measure_contacts, hit_speed,
                            bounce_speed] = config;
    if constexpr (Archive::reads) backend.clear();
    archive(backend, gravity);
    archive.choice(y_axis, YAxis::up);
    archive(steps_per_second, pixels_per_meter, sleep, tuning);
    if (archive.context.version >= 2) archive(measure_contacts, hit_speed, bounce_speed);
}

template <class Archive>
void transfer(Archive& archive, detail::StepClock::Saved& clock) {
    auto& [time_scale, paused, owed, fraction] = clock;
    archive(time_scale, paused, owed, fraction);
}

template <class Archive>
void transfer(Archive& archive, detail::Slots& slots) {
    archive(slots.generations, slots.free);
}

template <class Archive>
void transfer(Archive& archive, IdPair& pair) {
    archive(pair.a, pair.b);
}

template <class Archive>
void transfer(Archive& archive, detail::SavedBody& body) {
    auto& [def, rotation, previous, moved_in_last_step, pinned] = body;
    archive(def, rotation, previous, moved_in_last_step, pinned);
}

// The rest of a record follows from these.
template <class Archive>
void transfer(Archive& archive, detail::JointRecord& joint) {
    archive(joint.def, joint.spec.frame_a, joint.spec.frame_b);
    if constexpr (Archive::reads) {
        validate(joint.def);
        joint = detail::joint_record_in_frames(joint.def, joint.spec.frame_a, joint.spec.frame_b);
    }
}

template <class Archive>
void transfer(Archive& archive, detail::OneWayRules::Verdicts& verdicts) {
    auto& [held, inside, any] = verdicts;
    archive(held, inside, any);
}

template <class Archive>
void transfer(Archive& archive, detail::OneWayRules::Meeting& meeting) {
    auto& [platform, rider, platform_pose, rider_pose, last, now, steps_left, height] = meeting;
    archive(platform, rider, platform_pose, rider_pose, last, now, steps_left, height);
}

template <class Archive>
void transfer(Archive& archive, detail::ContactTracker::SavedContact& contact) {
    auto& [pair, point, normal, approach_speed, category_a, category_b, force] = contact;
    archive(pair, point, normal, approach_speed, category_a, category_b);
    if (archive.context.version >= 2) archive(force);
}

// It gets its step when it is reported.
template <class Archive>
void transfer(Archive& archive, detail::Blow& blow) {
    auto& [hit, arm_a, arm_b] = blow;
    [[maybe_unused]] auto& [step, a, b, user_a, user_b, point, normal, speed, impulse, velocity_a,
                            velocity_b, spin_a, spin_b, part_a, part_b, cell_a, cell_b] = hit;
    archive(a, b, user_a, user_b, point, normal, speed, impulse, velocity_a, velocity_b, spin_a,
            spin_b, part_a, part_b, cell_a, cell_b, arm_a, arm_b);
}

// A world keeps only the begins of contacts that last.
template <class Archive>
void transfer(Archive& archive, PartEvent& begin) {
    [[maybe_unused]] auto& [type, step, a, b, part_a, part_b, user_a, user_b] = begin;
    archive(a, b, part_a, part_b, user_a, user_b);
}

// Only ends wait in a world, and they get their step when they are delivered.
template <class Archive>
void transfer(Archive& archive, ContactEvent& end) {
    archive(end.a, end.b, end.user_a, end.user_b, end.category_a, end.category_b, end.point,
            end.normal, end.approach_speed);
    if constexpr (Archive::reads) end.type = ContactEvent::Type::end;
}

template <class Archive>
void transfer(Archive& archive, detail::Kinematics::Goal& goal) {
    auto& [body, mode, lasting, path, trailing, target, timed, stride] = goal;
    archive(body);
    archive.choice(mode, detail::Kinematics::Mode::arrived);
    archive.choice(lasting, detail::Lasting::one_step);
    archive.choice(path, detail::Kinematics::Path::sliding);
    archive(trailing, target, timed, stride);
}

template <class Archive>
void transfer(Archive& archive, detail::Push& push) {
    archive(push.force, push.torque);
}

template <class Archive>
void transfer(Archive& archive, detail::Loads::Load& load) {
    auto& [body, for_call, for_step, earlier] = load;
    archive(body, for_call, for_step, earlier);
}

template <class Archive>
void transfer(Archive& archive, detail::Drags::Hold& hold) {
    auto& [body, mode, grip, pointer, pose, moves] = hold;
    archive(body, mode, grip, pointer, pose, moves);
}

template <class Archive>
void transfer(Archive& archive, detail::MoverMemory::Sighting& sighting) {
    auto& [body, pose] = sighting;
    archive(body, pose);
}

template <class Archive>
void transfer(Archive& archive, detail::MoverMemory& memory) {
    auto& [mover, position, ground, foothold, sightings, up, step] = memory;
    archive(mover, position, ground, foothold, sightings);
    if (archive.context.version >= 2) archive(up, step);
}

}  // namespace thud::bytes
