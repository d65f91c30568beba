#include "masks/mask_data.hpp"

#include <bit>
#include <utility>

#include "masks/outline.hpp"
#include "support/counts.hpp"

namespace thud::detail {
namespace {

Affine centering_of(const BitGrid& bits, YAxis y_axis) {
    const Vec2 size{static_cast<float>(bits.width()), static_cast<float>(bits.height())};
    return Affine::scaling({1, y_axis == YAxis::down ? 1.0F : -1.0F}) * Affine::moving(size / -2);
}

// The first column from `x` on that is solid, or clear, or else the width.
int next_column(const BitGrid& bits, int x, int y, bool solid) {
    for (; x < bits.width(); x += BitGrid::word_bits) {
        const BitGrid::Word wanted = solid ? bits.word_at(x, y) : ~bits.word_at(x, y);
        if (wanted != 0) return x + std::countr_zero(wanted);
    }
    return bits.width();
}

// A step of Andrew's monotone chain.
void extend_hull(std::vector<PixelPoint>& chain, PixelPoint next) {
    while (chain.size() >= 2) {
        const PixelPoint a = chain[chain.size() - 2];
        const PixelPoint b = chain.back();
        if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
        chain.pop_back();
    }
    chain.push_back(next);
}

}  // namespace

MaskData::MaskData(BitGrid bits, YAxis y_axis)
    : bits_(std::move(bits)), centering_(centering_of(bits_, y_axis)) {
    find_runs();
    if (runs_.empty()) return;
    merge_runs();
    find_hull();
    find_moments();
}

void MaskData::find_runs() {
    row_starts_.push_back(0);
    for (int y = 0; y < bits_.height(); ++y) {
        for (int left = next_column(bits_, 0, y, true); left < bits_.width();) {
            const int right = next_column(bits_, left, y, false);
            runs_.push_back({static_cast<std::uint16_t>(left), static_cast<std::uint16_t>(right),
                             static_cast<std::uint16_t>(y), static_cast<std::uint16_t>(y + 1)});
            left = next_column(bits_, right, y, true);
        }
        check_count(runs_.size(), limits::mask_runs, "runs of solid pixels in a mask's rows");
        row_starts_.push_back(static_cast<int>(runs_.size()));
    }
    if (runs_.empty()) return;
    extent_ = {{std::ranges::min(runs_, {}, &PixelRun::left).left,
                std::ranges::max(runs_, {}, &PixelRun::right).right},
               {runs_.front().top, runs_.back().bottom}};
}

void MaskData::merge_runs() {
    const auto inherit = [&](int row, int from_row, std::uint16_t PixelRun::*edge) {
        for (int i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
            const PixelRange columns = runs_[i].block().columns;
            const std::span<const PixelRun> next = runs(from_row, columns);
            if (!next.empty() && next[0].block().columns == columns) runs_[i].*edge = next[0].*edge;
        }
    };
    for (int y = 1; y < bits_.height(); ++y) inherit(y, y - 1, &PixelRun::top);
    for (int y = bits_.height() - 2; y >= 0; --y) inherit(y, y + 1, &PixelRun::bottom);
}

void MaskData::find_hull() {
    for (int y = extent_.rows.begin; y < extent_.rows.end; ++y) {
        if (runs(y).empty()) continue;
        extend_hull(hull_, PixelPoint::corner(runs(y).back().right, y));
        extend_hull(hull_, PixelPoint::corner(runs(y).back().right, y + 1));
    }
    std::vector<PixelPoint> left_side;
    for (int y = extent_.rows.end - 1; y >= extent_.rows.begin; --y) {
        if (runs(y).empty()) continue;
        extend_hull(left_side, PixelPoint::corner(runs(y).front().left, y + 1));
        extend_hull(left_side, PixelPoint::corner(runs(y).front().left, y));
    }
    hull_.insert(hull_.end(), left_side.begin(), left_side.end());
}

void MaskData::find_moments() {
    const auto middle = [](PixelRange range) { return (range.begin + range.end) / 2.0; };
    PixelPoint sum;
    any_rectangle(extent_, [&](const PixelBlock& block) {
        const int area = block.columns.size() * block.rows.size();
        moments_.count += area;
        ++moments_.rectangles;
        sum = {sum.x + area * middle(block.columns), sum.y + area * middle(block.rows)};
        return false;
    });
    moments_.center = {sum.x / moments_.count, sum.y / moments_.count};
    any_rectangle(extent_, [&](const PixelBlock& block) {
        const double width = block.columns.size();
        const double height = block.rows.size();
        const double x = middle(block.columns) - moments_.center.x;
        const double y = middle(block.rows) - moments_.center.y;
        moments_.xx += width * height * (x * x + width * width / 12);
        moments_.xy += width * height * x * y;
        moments_.yy += width * height * (y * y + height * height / 12);
        return false;
    });
}

std::vector<OutlineRing> MaskData::rings(float tolerance) const {
    std::vector<OutlineRing> result;
    for (const TracedRing& traced : simplified(trace_rings(bits_), tolerance)) {
        OutlineRing& ring = result.emplace_back(OutlineRing{.hole = is_hole(traced)});
        for (const TracedPoint point : traced) {
            const Vec2 units{static_cast<float>(point.x), static_cast<float>(point.y)};
            ring.points.push_back(map_point(centering_, units / traced_units));
        }
        if (determinant(centering_) < 0) std::ranges::reverse(ring.points);
    }
    return result;
}

Shape MaskData::outline(float tolerance) const {
    std::vector<std::vector<Vec2>> lines;
    for (OutlineRing& ring : rings(tolerance)) lines.push_back(std::move(ring.points));
    return Shape::polygon_with_holes(lines);
}

const Shape& MaskData::solid_outline() const {
    std::call_once(traced_, [&] { solid_outline_ = outline(1); });
    return solid_outline_;
}

}  // namespace thud::detail
