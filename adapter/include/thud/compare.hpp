#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <thud/backend/backend.hpp>
#include <thud/comparison.hpp>
#include <thud/world.hpp>

// Link thud::compare to use this header.
namespace thud {

class Recording;
struct Scene;

/// One playing of a scene, or of a game, on one backend. Derive from it to compare your own.
class Playthrough {
public:
    virtual ~Playthrough() = default;

    /// The same world for as long as the playthrough lives.
    [[nodiscard]] virtual World& world() = 0;
    /// Applies the input that is due, then runs exactly one step of the world.
    virtual void step() = 0;
    /// Bodies are matched between backends by this name, so no two living ones may share it. It is
    /// asked once for each body, perhaps just after the body was destroyed. By default it is made
    /// from the handle, which suits a game that makes and destroys bodies in a fixed order.
    [[nodiscard]] virtual std::string name(BodyId body) const;
};

/// Starts a playthrough on the given backend. Several are alive at once, and are stepped in turn.
/// If playback had to be thinned out, each is started again, for the steps that a report links to.
using PlaythroughSource = std::function<std::unique_ptr<Playthrough>(const Backend&)>;

/// How long `compare` runs, and how closely it looks.
struct CompareOptions {
    /// By default, the whole of a recording, and 600 of anything else.
    std::optional<std::uint64_t> steps{};
    /// How far a body may be from where the reference has it, in pixels.
    float tolerance = 2;
    /// How far each dynamic body is moved, when it first appears, in a second run of the reference
    /// that shows whether the scene is chaotic. In pixels; zero leaves that run out.
    float nudge = 0.01F;
    /// Whether to fill in `Comparison::playback`, which `html_report` needs.
    bool playback = false;
    /// Called with the number of each step once every backend has run it. It may throw to give up.
    std::function<void(std::uint64_t step)> on_step{};
};

/// Plays the same input on each backend, and measures the others against the first.
///
/// Throws `Error` for bad options, fewer than two backends, or a repeat among those after the
/// first. What the reference throws is passed on; if another backend throws, its run ends there
/// with a `failure` and the rest carry on.
[[nodiscard]] Comparison compare(const PlaythroughSource& source, std::span<const Backend> backends,
                                 const CompareOptions& options = {});

/// The same for a scene and its actions. The scene's own choice of backend has no effect, and
/// its switches are left out. Needs thud::files.
[[nodiscard]] Comparison compare(const Scene& scene, std::span<const Backend> backends,
                                 const CompareOptions& options = {});

/// The same for the recording of a game, whose bodies are named from their handles. Any steps past
/// its end have no input.
[[nodiscard]] Comparison compare(const Recording& recording, std::span<const Backend> backends,
                                 const CompareOptions& options = {});

/// The findings in a few sentences, one a line: the message for a test that fails.
[[nodiscard]] std::string describe(const Comparison& comparison);

/// A web page that needs no other file and no network. Throws `Error` unless the comparison was
/// made with `playback`.
[[nodiscard]] std::string html_report(const Comparison& comparison, std::string_view title);

}  // namespace thud
