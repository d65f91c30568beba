#include <box2d/b2_dynamic_tree.h>

#include "backends/box2d2/parts.hpp"
#include "backends/box2d2/units.hpp"
#include "backends/common/travel.hpp"

namespace thud::box2d2 {
namespace {

class Tree final : public BroadPhase {
public:
    explicit Tree(Units units) : units_(units) {}

    void place(std::span<const Proxy> proxies) override {
        for (const Proxy& proxy : proxies) {
            if (proxy.id >= node_of_.size()) node_of_.resize(proxy.id + 1, b2_nullNode);
            int32& node = node_of_[proxy.id];
            if (node == b2_nullNode) {
                node = tree_.CreateProxy(box_of(proxy.bounds), nullptr);
                if (std::ssize(leaves_) <= node) leaves_.resize(node + 1);
            } else {
                const Vec2 travel = detail::expected_travel(leaves_[node].bounds, proxy.bounds);
                tree_.MoveProxy(node, box_of(proxy.bounds), units_.meters(travel));
            }
            leaves_[node] = proxy;
        }
    }

    void remove(std::uint32_t id) override {
        tree_.DestroyProxy(node_of_[id]);
        node_of_[id] = b2_nullNode;
    }

    void query(const Bounds& region, std::vector<std::uint32_t>& found) override {
        Search search{leaves_, region, &found};
        tree_.Query(&search, box_of(region));
    }

private:
    /// The tree's boxes have a margin, so each hit is tested again.
    struct Search {
        std::span<const Proxy> leaves;
        Bounds region;
        std::vector<std::uint32_t>* found;

        // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name.
        [[nodiscard]] bool QueryCallback(int32 node) const {
            if (meet(leaves[node].bounds, region)) found->push_back(leaves[node].id);
            return true;
        }
    };

    [[nodiscard]] b2AABB box_of(const Bounds& bounds) const {
        return {units_.meters(bounds.min), units_.meters(bounds.max)};
    }

    Units units_;
    b2DynamicTree tree_;
    /// By id.
    std::vector<int32> node_of_;
    /// By node.
    std::vector<Proxy> leaves_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_tree(float pixels_per_meter) {
    return std::make_unique<Tree>(Units{pixels_per_meter});
}

}  // namespace thud::box2d2
