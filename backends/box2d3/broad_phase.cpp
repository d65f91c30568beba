#include <utility>

#include "backends/box2d3/engine.hpp"
#include "backends/box2d3/parts.hpp"
#include "backends/common/travel.hpp"

namespace thud::box2d3 {
namespace {

/// Used as a `b2World` uses its own: leaves have room to move, one that outgrows its room only
/// enlarges its ancestors, and those are built again before the next search.
class Tree final : public BroadPhase {
public:
    explicit Tree(Units units) : units_(units) {}
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() override { b2DynamicTree_Destroy(&tree_); }

    void place(std::span<const Proxy> proxies) override {
        for (const auto& [bounds, id] : proxies) {
            if (id >= leaves_.size()) leaves_.resize(id + 1);
            Leaf& leaf = leaves_[id];
            const Bounds before = std::exchange(leaf.bounds, bounds);
            if (leaf.node == no_node) {
                leaf.room = room_for(bounds, {});
                leaf.node = b2DynamicTree_CreateProxy(&tree_, leaf.room, 1, id);
            } else if (!b2AABB_Contains(leaf.room, box_of(bounds))) {
                leaf.room = room_for(bounds, detail::expected_travel(before, bounds));
                b2DynamicTree_EnlargeProxy(&tree_, leaf.node, leaf.room);
                enlarged_ = true;
            }
        }
    }

    void remove(std::uint32_t id) override {
        b2DynamicTree_DestroyProxy(&tree_, std::exchange(leaves_[id].node, no_node));
    }

    void query(const Bounds& region, std::vector<std::uint32_t>& found) override {
        if (std::exchange(enlarged_, false)) b2DynamicTree_Rebuild(&tree_, false);
        Search search{leaves_, region, &found};
        b2DynamicTree_Query(&tree_, box_of(region), B2_DEFAULT_MASK_BITS, retest, &search);
    }

private:
    static constexpr int no_node = -1;

    struct Leaf {
        Bounds bounds{};
        b2AABB room{};
        int node = no_node;
    };

    struct Search {
        std::span<const Leaf> leaves;
        Bounds region;
        std::vector<std::uint32_t>* found;
    };

    static bool retest(int /*node*/, std::uint64_t id, void* context) {
        const Search& search = *static_cast<const Search*>(context);
        if (meet(search.leaves[id].bounds, search.region)) {
            search.found->push_back(static_cast<std::uint32_t>(id));
        }
        return true;
    }

    [[nodiscard]] b2AABB box_of(const Bounds& bounds) const {
        return {units_.meters(bounds.min), units_.meters(bounds.max)};
    }

    [[nodiscard]] b2AABB room_for(const Bounds& bounds, Vec2 travel) const {
        constexpr float steps_ahead = 2;
        return box_of(
            swept(grown(bounds, units_.pixels(speculative_distance())), travel * steps_ahead));
    }

    Units units_;
    b2DynamicTree tree_ = b2DynamicTree_Create();
    bool enlarged_ = false;
    /// By id.
    std::vector<Leaf> leaves_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_tree(float pixels_per_meter) {
    return std::make_unique<Tree>(units_for(pixels_per_meter));
}

}  // namespace thud::box2d3
