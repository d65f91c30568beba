#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "c/handle_table.hpp"
#include "c/values.hpp"

namespace thud::c {

/// What a `ThudWorld` names: the world, and all that it has lent to the game.
class OwnedWorld {
public:
    explicit OwnedWorld(World made) : world(std::move(made)) {}

    /// A copy that lasts as long as the world. Equal strings share one.
    const char* lend(const std::string& text) { return strings_.insert(text).first->c_str(); }

    /// Gives the game `convert` of each of `from`, in the buffer of the C function that calls it.
    template <class Item, class Range, class Convert>
    void lend(const char* function, const Range& from, const Convert& convert, const Item** items,
              std::size_t* count) {
        required(items, "the pointer for the list");
        required(count, "the pointer for its count");
        Item* next = static_cast<Item*>(buffer(function, from.size() * sizeof(Item)));
        const Item* first = next;
        for (const auto& item : from) std::construct_at(next++, convert(item));
        *items = first;
        *count = from.size();
    }

    /// The same for a list of handles.
    template <class Item, class Range>
    void lend(const char* function, const Range& from, const Item** items, std::size_t* count) {
        lend(
            function, from, [](auto handle) { return to_c(handle); }, items, count);
    }

    World world;
    /// Each goes with the world.
    std::vector<ThudSync> syncs;
    std::vector<ThudMap> maps;
    /// How many calls that may run the game's callbacks are under way.
    int busy = 0;

private:
    void* buffer(const char* function, std::size_t bytes);

    std::set<std::string> strings_;
    std::map<const char*, std::vector<std::uint64_t>> buffers_;
};

/// Keeps a callback from destroying the world under the call that runs it.
class Busy {
public:
    explicit Busy(OwnedWorld& owned) : owned_(owned) { ++owned_.busy; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { --owned_.busy; }

private:
    OwnedWorld& owned_;
};

extern HandleTable<OwnedWorld> worlds;

/// For a world that is being destroyed.
void discard(ThudSync sync);
void discard(ThudMap map);

/// Each throws unless the world has it.
BodyId live(const World& world, ThudBody body, const char* name = "the body");
JointId live(const World& world, ThudJoint joint);

/// Runs `work(owned, function)` for a call that lends something, or runs callbacks.
template <class Work>
ThudStatus with_owned(ThudWorld world, const Work& work,
                      const char* function = __builtin_FUNCTION()) {
    return call([&] { work(worlds.at(world), function); }, function);
}

template <class Work>
ThudStatus with_world(ThudWorld world, const Work& work,
                      const char* function = __builtin_FUNCTION()) {
    return call([&] { work(worlds.at(world).world); }, function);
}

/// Runs `work(world, id)` for a body or a joint. The world checks the handle anyway, so it is
/// looked at here only after a failure, to tell a stale one from a bad value.
template <class Id, class Work>
ThudStatus with(ThudWorld handle, Id id, const Work& work,
                const char* function = __builtin_FUNCTION()) {
    return call(
        [&] {
            World& world = worlds.at(handle).world;
            try {
                work(world, from_c(id));
            } catch (const Error&) {
                live(world, id);
                throw;
            }
        },
        function);
}

}  // namespace thud::c
