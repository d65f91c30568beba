#pragma once

#include <functional>
#include <string>
#include <vector>

#include <thud/world.hpp>

#include "support/random_calls.hpp"

// Random calls of whatever is in the library's list of edits, so that a new one is tried unasked.
namespace thud::test {

struct RandomEdit {
    std::string name;
    /// Of `World`.
    std::string method{};
    /// Whether its first argument is a body, which it does not destroy.
    bool edits_one_body = false;
    bool edits_one_joint = false;
    /// The body is the first that it names. Throws `Error` if the edit does not suit that.
    std::function<void(World&, Dice&, BodyId)> make;
};

[[nodiscard]] const std::vector<RandomEdit>& random_edits();

/// Makes one of those that edit one body.
void edit_body(World& world, Dice& dice, BodyId body);
/// The same for one of the joints, if there are any.
void edit_any_joint(World& world, Dice& dice);
void explode_near(World& world, Dice& dice, BodyId body);

}  // namespace thud::test
