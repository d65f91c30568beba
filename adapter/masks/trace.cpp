#include <bit>

#include "masks/outline.hpp"

namespace thud::detail {
namespace {

// Left and right are as seen in the image, whose rows run down.
struct Heading {
    int x = 0;
    int y = 0;

    [[nodiscard]] Heading left() const { return {y, -x}; }
    [[nodiscard]] Heading right() const { return {-y, x}; }
};

// Walks along pixel edges with the solid on its right, from the left edge of the pixel (x, y), and
// marks each pixel whose left edge it passes.
TracedRing walk_ring(const BitGrid& bits, int x, int y, BitGrid& walked) {
    TracedRing ring;
    Heading ahead{0, -1};
    const auto solid_ahead = [&](Heading side) {
        return bits.at(ahead.x + side.x > 0 ? x : x - 1, ahead.y + side.y > 0 ? y : y - 1);
    };
    const auto add_corner = [&](Heading nudge) {
        ring.push_back({x * traced_units + nudge.x, y * traced_units + nudge.y});
    };
    while (ahead.y >= 0 || !walked.at(x, y)) {
        if (ahead.y < 0) walked.set(x, y);
        const bool on_left = solid_ahead(ahead.left());
        const bool on_right = solid_ahead(ahead.right());
        if (on_left && !on_right) {
            // Two solid pixels share only this corner. Cutting it joins them by a neck, where the
            // outline would otherwise touch itself.
            add_corner({-ahead.x, -ahead.y});
            add_corner(ahead.left());
        } else if (on_left || !on_right) {
            add_corner({});
        }
        if (on_left) {
            ahead = ahead.left();
        } else if (!on_right) {
            ahead = ahead.right();
        }
        x += ahead.x;
        y += ahead.y;
    }
    return ring;
}

}  // namespace

std::vector<TracedRing> trace_rings(const BitGrid& bits) {
    std::vector<TracedRing> rings;
    BitGrid walked(bits.width(), bits.height());
    for (int y = 0; y < bits.height(); ++y) {
        for (int x = 0; x < bits.width(); x += BitGrid::word_bits) {
            const BitGrid::Word left_edges = bits.word_at(x, y) & ~bits.word_at(x - 1, y);
            while (const BitGrid::Word fresh = left_edges & ~walked.word_at(x, y)) {
                rings.push_back(walk_ring(bits, x + std::countr_zero(fresh), y, walked));
            }
        }
    }
    return rings;
}

bool is_hole(const TracedRing& ring) {
    std::int64_t twice_area = 0;
    TracedPoint last = ring.back();
    for (const TracedPoint point : ring) {
        twice_area += std::int64_t{last.x} * point.y - std::int64_t{last.y} * point.x;
        last = point;
    }
    return twice_area < 0;
}

}  // namespace thud::detail
