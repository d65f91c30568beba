#pragma once

namespace thud {

class World;

/// Lets a sync layer take part in each `World::step` and `World::advance`, so that one call serves
/// every sprite type bound to the world.
class FrameListener {
public:
    FrameListener() = default;
    FrameListener(const FrameListener&) = delete;
    FrameListener& operator=(const FrameListener&) = delete;
    virtual ~FrameListener() = default;

    /// Before the call's steps, even if there are none: hand over what the game has moved.
    virtual void before_steps() = 0;
    /// After them: read `World::moved` and `World::drawn_pose`.
    virtual void after_steps() = 0;
    /// Around a `World::restore` that succeeds. After it, a handle may name another body or none,
    /// and `World::moved` lists every body.
    virtual void before_restore() noexcept {}
    virtual void after_restore() {}
    /// The world was moved to `world`, or was destroyed if that is null.
    virtual void world_relocated(World* world) noexcept = 0;
};

}  // namespace thud
