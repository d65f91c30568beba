#pragma once

#include <vector>

#include "camera.hpp"

namespace thud::command {

/// Finds one camera for a whole run.
class SteadyCamera {
public:
    /// Call it at the start, at the end, and now and then between.
    void watch(const ScenePlayer& player);

    /// Frames the start, and the paths of the bodies. One that ends far out of the scene is not
    /// followed, unless all do.
    [[nodiscard]] Camera frame(const ScenePlayer& ended, Vec2 picture_size) const;

private:
    struct Path {
        Bounds covered = Bounds::empty();
        Bounds last = Bounds::empty();
    };

    Bounds start_ = Bounds::empty();
    /// One for each of the scene's bodies.
    std::vector<Path> paths_;
};

}  // namespace thud::command
