#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <thud/compare.hpp>
#include <thud/scene.hpp>

namespace thud::test {

[[nodiscard]] std::vector<Backend> all_backends();
[[nodiscard]] Backend native();
/// Native under another name.
[[nodiscard]] Backend twin(const std::string& name = "twin");
/// Native, but a pair's friction is the product of its two values, not their geometric mean.
[[nodiscard]] Backend product_friction();
/// Native, but the given step throws "the solver gave up".
[[nodiscard]] Backend failing_at(int step);

[[nodiscard]] Scene scene_from(const std::string& toml);
[[nodiscard]] Scene sample_scene(const std::string& name);

/// Two crates rest on a floor, all with friction 0.5. After 30 steps, "sled" is pushed to 300 px/s.
inline constexpr const char* sled_scene = R"(
[[body]]
name = "floor"
motion = "static"
position = [0, 400]
shape = { type = "box", size = [500, 20], anchor = [0, 0] }
friction = 0.5

[[body]]
name = "bystander"
position = [40, 384]
shape = { type = "box", size = [32, 32] }
friction = 0.5

[[body]]
name = "sled"
position = [100, 384]
shape = { type = "box", size = [32, 32] }
friction = 0.5

[[action]]
at = 0.5
do = "velocity"
body = "sled"
to = [300, 0]
)";

/// A game in one function, which is called before step 1 with `step` 0, and so on.
using Script = std::function<void(World& world, std::uint64_t step)>;
/// `build` fills the world; its bodies have the default names.
[[nodiscard]] PlaythroughSource game(std::function<void(World&)> build, Script script = {});

}  // namespace thud::test
