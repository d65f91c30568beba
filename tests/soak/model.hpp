#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <thud/world.hpp>

namespace thud::test {

/// What a world should hold, worked out from the calls made and the events heard. Whatever finds
/// that it does not throws `Broken`.
struct Model {
    using Pair = std::pair<BodyId, BodyId>;

    std::map<BodyId, Filter> bodies{};
    std::map<JointId, Pair> joints{};
    /// Those that have begun and not ended, with where they began.
    std::map<Pair, Vec2> contacts{};
    std::vector<BodyId> destroyed{};
    std::uint64_t steps = 0;

    void destroy(BodyId body);
    void hear(const ContactEvent& event);
    void drop_broken_joints(const World& world);

    /// Holds after every call.
    void check_handles(const World& world) const;
    /// Holds after a step or a `detect` in which no handler made an edit.
    void check_contacts(const World& world) const;
};

void check_speeds(const World& world);
[[nodiscard]] std::set<Model::Pair> pairs_in_contact(const World& world);

}  // namespace thud::test
