// The least that a game could write for a swarm. It needs a bounded world and cells no smaller than
// any sprite, and has no filters, handles or events.

#include <numeric>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {
namespace {

class UniformGrid final : public PairFinder {
public:
    UniformGrid(const Swarm& swarm, float cell_size)
        : sprites_(swarm.sprites),
          cells_per_pixel_(1 / std::max(cell_size, swarm.largest_size)),
          // With a spare cell on each side, and another for sprites that are just over the edge.
          columns_(static_cast<std::uint32_t>(swarm.side * cells_per_pixel_) + 5),
          starts_(std::size_t{columns_} * columns_ + 2),
          cells_(sprites_.size()),
          sorted_(sprites_.size()) {}

    void step() override {
        sort_into_cells();
        pairs_.clear();
        // Each looks only forward: along its own row, and at three cells of the next.
        for (std::uint32_t index = 0; index < sorted_.size(); ++index) {
            const Entry& entry = sorted_[index];
            test(entry.box, index + 1, starts_[entry.cell + 2]);
            test(entry.box, starts_[entry.cell + columns_ - 1], starts_[entry.cell + columns_ + 2]);
        }
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override { return pairs_; }

private:
    struct Entry {
        Proxy box;
        std::uint32_t cell = 0;
    };

    void sort_into_cells() {
        std::ranges::fill(starts_, 0);
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            const Vec2 cell = sprites_[i].position * cells_per_pixel_ + Vec2{2, 2};
            cells_[i] =
                static_cast<std::uint32_t>(cell.y) * columns_ + static_cast<std::uint32_t>(cell.x);
            ++starts_[cells_[i]];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < sprites_.size(); ++i) {
            sorted_[--starts_[cells_[i]]] = {{sprites_[i].bounds(), i}, cells_[i]};
        }
    }

    void test(const Proxy& box, std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t i = begin; i < end; ++i) {
            const Proxy& other = sorted_[i].box;
            if (meet(box.bounds, other.bounds) && overlap(sprites_[box.id], sprites_[other.id])) {
                pairs_.push_back({box.id, other.id});
            }
        }
    }

    const std::vector<SwarmSprite>& sprites_;
    float cells_per_pixel_;
    std::uint32_t columns_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> cells_;
    std::vector<Entry> sorted_;
    std::vector<IdPair> pairs_;
};

}  // namespace

Runner grid_runner(int cell_size) {
    return {.name = "grid-" + std::to_string(cell_size),
            .version = "-",
            .settings = "a bare uniform grid by counting sort, with cells of " +
                        std::to_string(cell_size) + " px",
            .find_pairs = [cell_size](const Swarm& swarm) {
                return std::make_unique<UniformGrid>(swarm, static_cast<float>(cell_size));
            }};
}

}  // namespace thud::benchmark
