#include "masks/pixel_overlap.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace thud::detail {
namespace {

// What comes within this many pixels of a line between pixels is on it. That is far above the
// rounding of doubles, and below that of the floats that the shapes came from.
constexpr double on_line = 1e-7;

// Far beyond any mask, and safe to hold in an int.
constexpr double far_outside = 1e6;

int round_down(double value) {
    return static_cast<int>(std::floor(std::clamp(value, -far_outside, far_outside)));
}

int round_up(double value) {
    return -round_down(-value);
}

struct Interval {
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }

    // The pixels that it enters. If it lies on a line, none, and `begin` is that line.
    [[nodiscard]] PixelRange entered() const {
        return {round_down(low + on_line), round_up(high - on_line)};
    }

    [[nodiscard]] PixelRange touched() const { return {round_up(low) - 1, round_down(high) + 1}; }
};

// A convex figure's corners, mapped as they are read so that there may be any number.
struct Figure {
    std::span<const Vec2> corners;
    const PixelMap& to_pixels;

    [[nodiscard]] PixelPoint at(Vec2 corner) const {
        return to_pixels.point(PixelPoint::of(corner));
    }

    [[nodiscard]] Interval along(double PixelPoint::*axis) const {
        Interval interval;
        for (const Vec2 corner : corners) interval.include(at(corner).*axis);
        return interval;
    }

    // The x that it covers between the top and the bottom of a row.
    [[nodiscard]] Interval across(int row) const {
        const double top = row;
        const double bottom = top + 1;
        Interval interval;
        PixelPoint from = at(corners.back());
        for (const Vec2 corner : corners) {
            const PixelPoint to = at(corner);
            if (to.y >= top && to.y <= bottom) interval.include(to.x);
            for (const double line : {top, bottom}) {
                if ((from.y < line) == (to.y < line)) continue;
                interval.include(from.x + (to.x - from.x) * (line - from.y) / (to.y - from.y));
            }
            from = to;
        }
        return interval;
    }
};

// Whether `span` enters what is solid in both rows, which may be the same row.
bool enters_solid(const BitGrid& bits, const Interval& span, int row, int other_row) {
    const auto solid = [&](int x) { return bits.word_at(x, row) & bits.word_at(x, other_row); };
    const PixelRange entered = span.entered();
    if (entered.empty()) return (solid(entered.begin - 1) & 3U) == 3U;
    const PixelRange columns = common(entered, {0, bits.width()});
    for (int x = columns.begin; x < columns.end; x += BitGrid::word_bits) {
        if ((solid(x) & BitGrid::first_bits(columns.end - x)) != 0) return true;
    }
    return false;
}

std::array<Vec2, 4> corners_of(const Bounds& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

Bounds bounds_of_block(const PixelBlock& block) {
    return {PixelPoint::corner(block.columns.begin, block.rows.begin).rounded(),
            PixelPoint::corner(block.columns.end, block.rows.end).rounded()};
}

bool is_shift(const PixelMap& map, const BitGrid& bits) {
    const double error = std::abs(map.x_axis.x - 1) + std::abs(map.x_axis.y) +
                         std::abs(map.y_axis.x) + std::abs(map.y_axis.y - 1);
    return error * std::max(bits.width(), bits.height()) < on_line;
}

// At a fractional offset, each pixel of `b` enters two columns or two rows of `a`.
bool shifted_masks_overlap(const MaskData& a, const MaskData& b, PixelPoint shift) {
    const PixelRange right = Interval{shift.x, shift.x + 1}.entered();
    const PixelRange down = Interval{shift.y, shift.y + 1}.entered();
    const auto within_reach = [](PixelRange of_a, PixelRange of_b, PixelRange offsets) {
        return common(of_b, {of_a.begin - (offsets.end - 1), of_a.end - offsets.begin});
    };
    const PixelRange columns = within_reach(a.extent().columns, b.extent().columns, right);
    const PixelRange rows = within_reach(a.extent().rows, b.extent().rows, down);
    for (int y = rows.begin; y < rows.end; ++y) {
        for (int x = columns.begin; x < columns.end; x += BitGrid::word_bits) {
            BitGrid::Word under = 0;
            for (int dy = down.begin; dy < down.end; ++dy) {
                for (int dx = right.begin; dx < right.end; ++dx) {
                    under |= a.bits().word_at(x + dx, y + dy);
                }
            }
            if ((under & b.bits().word_at(x, y)) != 0) return true;
        }
    }
    return false;
}

struct BlockContent {
    // The least block that holds its solid pixels.
    PixelBlock extent{};
    int solid_count = 0;
};

BlockContent content_of(const MaskData& mask, const PixelBlock& block) {
    BlockContent content{
        {{block.columns.end, block.columns.begin}, {block.rows.end, block.rows.begin}}};
    auto& [columns, rows] = content.extent;
    for (int row = block.rows.begin; row < block.rows.end; ++row) {
        for (const PixelRun& run : mask.runs(row, block.columns)) {
            const PixelRange part = common(run.block().columns, block.columns);
            content.solid_count += part.size();
            columns = {std::min(columns.begin, part.begin), std::max(columns.end, part.end)};
            rows = {std::min(rows.begin, row), row + 1};
        }
    }
    return content;
}

// Halves a block of `b` until it is clear of `a` or wholly solid, so the work follows the places
// where the two come close rather than their area.
bool block_overlaps(const MaskData& a, const MaskData& b, const PixelBlock& block,
                    const PixelMap& b_to_a) {
    const auto [extent, solid_count] = content_of(b, block);
    if (solid_count == 0) return false;
    if (!overlaps_core(a, corners_of(bounds_of_block(extent)), b_to_a)) return false;
    if (solid_count == extent.columns.size() * extent.rows.size()) return true;

    const auto longer =
        extent.columns.size() > extent.rows.size() ? &PixelBlock::columns : &PixelBlock::rows;
    PixelBlock first = extent;
    PixelBlock second = extent;
    (first.*longer).end = (extent.*longer).begin + (extent.*longer).size() / 2;
    (second.*longer).begin = (first.*longer).end;
    return block_overlaps(a, b, first, b_to_a) || block_overlaps(a, b, second, b_to_a);
}

}  // namespace

PixelBlock block_under(const MaskData& mask, const Bounds& region, const PixelMap& to_pixels) {
    if (region.is_empty()) return {};
    const std::array<Vec2, 4> corners = corners_of(region);
    const Figure figure{corners, to_pixels};
    return {common(figure.along(&PixelPoint::x).touched(), mask.extent().columns),
            common(figure.along(&PixelPoint::y).touched(), mask.extent().rows)};
}

bool overlaps_core(const MaskData& mask, std::span<const Vec2> core, const PixelMap& to_pixels) {
    const Figure figure{core, to_pixels};
    const Interval width = figure.along(&PixelPoint::x);
    if (common(width.touched(), mask.extent().columns).empty()) return false;
    const PixelRange entered = figure.along(&PixelPoint::y).entered();
    if (entered.empty()) return enters_solid(mask.bits(), width, entered.begin - 1, entered.begin);

    const PixelRange rows = common(entered, mask.extent().rows);
    for (int row = rows.begin; row < rows.end; ++row) {
        if (enters_solid(mask.bits(), figure.across(row), row, row)) return true;
    }
    return false;
}

bool masks_overlap(const MaskData& a, const MaskData& b, const PixelMap& b_to_a) {
    if (a.extent().empty() || b.extent().empty()) return false;
    if (is_shift(b_to_a, b.bits())) return shifted_masks_overlap(a, b, b_to_a.origin);
    const PixelBlock near = block_under(b, bounds_of_block(a.extent()), b_to_a.inverse());
    return !near.empty() && block_overlaps(a, b, near, b_to_a);
}

}  // namespace thud::detail
