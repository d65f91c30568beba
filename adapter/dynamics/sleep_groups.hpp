#pragma once

#include <cassert>
#include <span>
#include <utility>
#include <vector>

#include <thud/geometry/pool.hpp>
#include <thud/geometry/simulation.hpp>

namespace thud::detail {

/// Groups of bodies that are to wake together.
class SleepGroups {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }

    /// None of the bodies is in a group.
    void add(std::span<const BodyIndex> bodies) {
        assert(bodies.size() > 1);
        BodyIndex last = bodies.back();
        for (const BodyIndex body : bodies) {
            if (body >= next_.size()) next_.resize(std::size_t{body} + 1, no_index);
            next_[body] = std::exchange(last, body);
        }
        ++count_;
    }

    /// Breaks up the body's group, if it has one, and returns its members.
    std::vector<BodyIndex> take_group_of(BodyIndex body) {
        std::vector<BodyIndex> members;
        while (body < next_.size() && next_[body] != no_index) {
            members.push_back(body);
            body = std::exchange(next_[body], no_index);
        }
        if (!members.empty()) --count_;
        return members;
    }

private:
    /// Each group is a ring.
    std::vector<BodyIndex> next_;
    std::size_t count_ = 0;
};

}  // namespace thud::detail
