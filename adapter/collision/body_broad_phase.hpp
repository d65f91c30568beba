#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include <thud/backend/detector.hpp>

#include "model/body_table.hpp"

namespace thud::detail {

/// Solid bodies by motion, and sensors.
enum class Layer : std::uint8_t { dynamic, kinematic, fixed, sensor, none };

inline constexpr std::array all_layers{Layer::dynamic, Layer::kinematic, Layer::fixed,
                                       Layer::sensor};

inline constexpr std::array solid_layers{Layer::dynamic, Layer::kinematic, Layer::fixed};

[[nodiscard]] Layer layer_of(const BodyRecord& record);

/// Finds the bodies that are near each other, with one of the backend's broad phases for each
/// layer. A layer is brought up to date only when something searches it, so a pile of dynamic
/// bodies costs nothing here while the simulator is finding its pairs.
class BodyBroadPhase {
public:
    BodyBroadPhase(const BodyTable& bodies, Detector& detector);

    /// Does nothing for a body that is disabled or has no shape.
    void add(BodyIndex body);
    void remove(BodyIndex body);

    /// The body has moved, or may now meet other bodies than before.
    void note_change(BodyIndex body) {
        Entry& entry = entries_[body];
        if (entry.layer == Layer::none) return;
        if (!std::exchange(entry.changed, true)) group(entry.layer).changed.push_back(body);
        if (!std::exchange(entry.outdated, true)) group(entry.layer).outdated.push_back(body);
    }

    /// The same for one of many bodies that move together, while its record is in the cache. Call
    /// `place_moved` before anything else.
    void note_move(BodyIndex body, const Bounds& bounds) {
        Entry& entry = entries_[body];
        if (entry.layer == Layer::none) return;
        Group& home = group(entry.layer);
        if (!std::exchange(entry.changed, true)) home.changed.push_back(body);
        entry.placed = true;
        home.add_to_batch({bounds, body});
    }
    void place_moved();

    /// Since the last `forget_changes`. Always true for a body that is in no layer.
    [[nodiscard]] bool changed(BodyIndex body) const {
        return entries_[body].changed || entries_[body].layer == Layer::none;
    }

    /// Nearby pairs, each once, among them all that have a changed member. Leaves out pairs of
    /// fixed solids, and those that the simulator handles unless `simulated_too`.
    /// Valid until the next call.
    std::span<const IdPair> find_pairs(bool simulated_too);
    void forget_changes();
    /// Those in a layer that have changed, by index.
    [[nodiscard]] std::vector<BodyIndex> changed_bodies();

    /// Appends the layer's bodies whose bounds meet `region`, and perhaps some nearby.
    void query(Layer layer, const Bounds& region, std::vector<BodyIndex>& found);

    /// The cast is also told of bodies that have left the layer: see `holds`.
    void cast(Layer layer, BoxCast& cast);
    [[nodiscard]] bool is_empty(Layer layer) const {
        return groups_[static_cast<std::size_t>(layer)].size == 0;
    }
    [[nodiscard]] bool holds(Layer layer, BodyIndex body) const {
        return entries_[body].layer == layer;
    }

private:
    struct Entry {
        Layer layer = Layer::none;
        bool changed = false;
        /// The broad phase lacks its present bounds.
        bool outdated = false;
        bool placed = false;
    };

    /// The lists may also hold bodies that have since left, and repeats of those that came back.
    struct Group {
        std::unique_ptr<BroadPhase> broad_phase;
        std::size_t size = 0;
        std::vector<BodyIndex> changed;
        bool has_leavers = false;
        std::vector<BodyIndex> outdated;
        /// On their way to the broad phase.
        std::array<Proxy, 128> batch{};
        std::size_t batch_size = 0;

        void add_to_batch(const Proxy& proxy) {
            batch[batch_size++] = proxy;
            if (batch_size == batch.size()) place_batch();
        }
        void place_batch();
    };

    Group& group(Layer layer) { return groups_[static_cast<std::size_t>(layer)]; }
    void drop_leavers(Layer layer);
    void refresh(Layer layer);
    /// Returns whether so many have changed that it took every pair.
    bool search_within(Layer layer);
    /// These two find the same pairs: those of a changed member of `layer` with one of `other`.
    void search_from(Layer layer, Layer other);
    void search_toward(Layer layer, Layer other);
    /// Whether a search from `layer` leaves its pair with `body` to the search from that body.
    [[nodiscard]] bool searches_first(BodyIndex body, Layer layer) const {
        return entries_[body].layer < layer && entries_[body].changed;
    }

    const BodyTable& bodies_;
    std::vector<Entry> entries_;
    std::array<Group, all_layers.size()> groups_;
    std::vector<Proxy> proxies_;
    std::vector<BodyIndex> members_;
    std::vector<BodyIndex> neighbours_;
    std::vector<IdPair> pairs_;
};

}  // namespace thud::detail
