#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <thud/world.hpp>

#include "soak/model.hpp"
#include "support/random_calls.hpp"

namespace thud::test {

/// Makes random calls on a small, crowded world, also from its handlers, and holds the world to a
/// `Model` after each. What it does follows from the seed alone.
class Soak {
public:
    /// How many of each kind of call, and of outcome, there were.
    using Counts = std::map<std::string, std::uint64_t>;

    /// With `travels`, it switches to the other backends for a few calls at a time.
    Soak(const Config& config, std::uint32_t seed, bool travels = true);
    Soak(const Soak&) = delete;
    Soak& operator=(const Soak&) = delete;
    ~Soak() = default;

    /// Makes `calls` on the config's backend, destroys every body, and returns the hash that the
    /// world had before that. Throws `Broken`, with the seed and the call, for a fault.
    std::uint64_t run(std::uint64_t calls);

    [[nodiscard]] const Counts& counts() const { return counts_; }

private:
    enum class Caller : std::uint8_t { game, step_handler, contact_handler };

    struct Call {
        const char* name;
        int weight;
        void (Soak::*make)();
    };

    // soak.cpp
    void make_call();
    void meddle(Caller caller);
    void step();
    void switch_backend();
    void take_snapshot();
    void restore();

    // edits.cpp
    [[nodiscard]] BodyId any_body();
    [[nodiscard]] Vec2 place();
    [[nodiscard]] Shape any_shape();
    void add(const BodyDef& def);
    void create();
    void destroy();
    void reshape();
    void refilter();
    void teleport();
    void edit();
    void drag();
    void walk();
    void join();
    void edit_joint();
    void set_tile();
    void query();
    void misuse();

    std::uint32_t seed_;
    bool travels_;
    Dice dice_;
    std::string home_;
    World world_;
    Model model_;
    /// A tile grid that stays where it is.
    BodyId ground_;
    std::optional<std::pair<Snapshot, Model>> saved_;

    Counts counts_;
    std::uint64_t calls_at_home_ = 0;
    const char* latest_call_ = "";
    Caller caller_ = Caller::game;
    /// About the step that is under way.
    bool handlers_meddle_ = false;
    std::size_t events_heard_ = 0;
    int throws_ = 0;
    /// The world passes on only the first exception, which may be one thrown on purpose.
    std::exception_ptr fault_in_handler_;
};

}  // namespace thud::test
