#include <bit>
#include <deque>

#include "backends/chipmunk/engine.hpp"
#include "backends/chipmunk/parts.hpp"
#include "backends/common/travel.hpp"

namespace thud::chipmunk {
namespace {

struct Leaf {
    Proxy proxy;
    Vec2 travel;
    bool present = false;
};

cpBB box_of(const Bounds& bounds) {
    return cpBBNew(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

cpBB box_of_leaf(void* leaf) {
    return box_of(static_cast<const Leaf*>(leaf)->proxy.bounds);
}

/// The tree leaves room for a tenth of this, which makes four more moves.
cpVect velocity_of_leaf(void* leaf) {
    return to_engine(static_cast<const Leaf*>(leaf)->travel * 40);
}

/// The tree's boxes have a margin, so each hit is tested again.
cpCollisionID collect(void* region, void* leaf, cpCollisionID id, void* found) {
    const Proxy& proxy = static_cast<const Leaf*>(leaf)->proxy;
    if (meet(proxy.bounds, *static_cast<const Bounds*>(region))) {
        static_cast<std::vector<std::uint32_t>*>(found)->push_back(proxy.id);
    }
    return id;
}

class Tree final : public BroadPhase {
public:
    Tree() { cpBBTreeSetVelocityFunc(tree_.get(), velocity_of_leaf); }

    void place(std::span<const Proxy> proxies) override {
        // The tree never balances itself, and a row of tiles added in order would make it a list.
        // Coarse to fine, each addition falls between two earlier ones.
        for (std::size_t stride = std::bit_floor(proxies.size()); stride > 0; stride /= 2) {
            for (std::size_t i = stride - 1; i < proxies.size(); i += 2 * stride) {
                place_one(proxies[i]);
            }
        }
    }

    void remove(std::uint32_t id) override {
        cpSpatialIndexRemove(tree_.get(), &leaves_[id], id);
        leaves_[id].present = false;
    }

    void query(const Bounds& region, std::vector<std::uint32_t>& found) override {
        Bounds context = region;
        cpSpatialIndexQuery(tree_.get(), &context, box_of(region), collect, &found);
    }

private:
    void place_one(const Proxy& proxy) {
        if (proxy.id >= leaves_.size()) leaves_.resize(proxy.id + 1);
        Leaf& leaf = leaves_[proxy.id];
        if (leaf.present) {
            leaf = {proxy, detail::expected_travel(leaf.proxy.bounds, proxy.bounds), true};
            cpSpatialIndexReindexObject(tree_.get(), &leaf, proxy.id);
        } else {
            leaf = {proxy, {}, true};
            cpSpatialIndexInsert(tree_.get(), &leaf, proxy.id);
        }
    }

    /// By id. The tree points at them, so they must not move.
    std::deque<Leaf> leaves_;
    Owned<cpSpatialIndex> tree_{cpBBTreeNew(box_of_leaf, nullptr)};
    /// A tree keeps a list of its own pairs, which nobody would read, unless it is the static side
    /// of another.
    Owned<cpSpatialIndex> empty_partner_{cpBBTreeNew(box_of_leaf, tree_.get())};
};

}  // namespace

std::unique_ptr<BroadPhase> make_tree() {
    return std::make_unique<Tree>();
}

}  // namespace thud::chipmunk
