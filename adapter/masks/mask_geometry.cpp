#include "masks/mask_geometry.hpp"

#include <thud/error.hpp>
#include <thud/geometry/collide.hpp>

#include "masks/image_frame.hpp"
#include "masks/pixel_overlap.hpp"
#include "shapes/geometry.hpp"
#include "shapes/primitive.hpp"
#include "shapes/recipe.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

ImageFrame frame_of(const MaskData& data, const Affine& placement) {
    return {abs_each(data.centering().origin), placement};
}

void check_placement(const MaskData& data, const Affine& placement) {
    const ImageFrame frame = frame_of(data, placement);
    check_point("the shape's position", frame.bounds().min);
    check_point("the shape's position", frame.bounds().max);
    // Measured across, so that a shear cannot flatten the mask either.
    const float area = std::abs(determinant(placement));
    const Vec2 pixel{area / length(placement.y_axis), area / length(placement.x_axis)};
    const Vec2 size = multiply_each(pixel, frame.half_size * 2);
    if (!(size.x >= limits::min_size && size.y >= limits::min_size)) {
        refuse("the scaled mask's size", "at least " + to_text(limits::min_size), size);
    }
}

class MaskGeometry final : public Geometry {
public:
    MaskGeometry(std::shared_ptr<const MaskData> data, const Affine& placement)
        : data_(std::move(data)),
          placement_(placement),
          from_pixels_(PixelMap::of(placement) * PixelMap::of(data_->centering())),
          to_pixels_(from_pixels_.inverse()),
          mirrored_(from_pixels_.determinant() < 0),
          first_normal_(-perpendicular(direction(mirrored_ ? PixelPoint{0, 1} : PixelPoint{1, 0}))),
          second_normal_(
              -perpendicular(direction(mirrored_ ? PixelPoint{1, 0} : PixelPoint{0, 1}))),
          unturned_bounds_(turned_bounds({})) {}

    [[nodiscard]] Recipe recipe() const override { return {Recipe::Mask{data_.get(), placement_}}; }
    [[nodiscard]] Bulk bulk() const override { return {data_->moments().rectangles}; }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override {
        const bool unturned = pose.rotation == Rotation{};
        return shifted(unturned ? unturned_bounds_ : turned_bounds(pose.rotation), pose.position);
    }

    [[nodiscard]] MassProperties mass() const override {
        const PixelMoments& moments = data_->moments();
        if (moments.count == 0) return mass_of(Shape::point(placement_.origin));
        const PixelPoint u = from_pixels_.x_axis;
        const PixelPoint v = from_pixels_.y_axis;
        const double inertia = (u.x * u.x + u.y * u.y) * moments.xx +
                               2 * (u.x * v.x + u.y * v.y) * moments.xy +
                               (v.x * v.x + v.y * v.y) * moments.yy;
        return {area(), from_pixels_.point(moments.center).rounded(),
                static_cast<float>(inertia * pixel_area())};
    }

    [[nodiscard]] float area() const override {
        return static_cast<float>(data_->moments().count * pixel_area());
    }

    [[nodiscard]] Bounds frame() const override { return frame_of(*data_, placement_).bounds(); }

    [[nodiscard]] Shape transformed(const Affine& map) const override {
        check_placement(*data_, map * placement_);
        return ShapeAccess::make(std::make_shared<MaskGeometry>(data_, map * placement_));
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        data_->any_rectangle(block_under(*data_, region, to_pixels_), [&](const PixelBlock& block) {
            pieces.push_back(piece_of(block));
            return false;
        });
    }

    [[nodiscard]] const Shape* solid() const override {
        std::call_once(solid_placed_, [&] { solid_ = placed_outline(); });
        return solid_.is_empty() ? nullptr : &solid_;
    }

    [[nodiscard]] std::optional<bool> overlaps(const Shape& other,
                                               const Pose& pose) const override {
        if (other.is_empty()) return false;
        const Geometry* geometry = ShapeAccess::geometry(other);
        if (geometry == nullptr) {
            return overlaps_piece(convex_of(ShapeAccess::primitive(other)).view(), pose);
        }
        if (const auto* mask = dynamic_cast<const MaskGeometry*>(geometry)) {
            return masks_overlap(*data_, *mask->data_,
                                 to_pixels_ * PixelMap::of(pose) * mask->from_pixels_);
        }
        if (const std::optional<ConvexView> whole = geometry->convex()) {
            return overlaps_piece(*whole, pose);
        }
        // Scratch space, which keeps a warmed-up step from allocating.
        thread_local std::vector<Convex> pieces;
        pieces.clear();
        geometry->append_pieces(to_world(inverse(pose), unturned_bounds_), pieces);
        return std::ranges::any_of(
            pieces, [&](const Convex& piece) { return overlaps_piece(piece.view(), pose); });
    }

private:
    [[nodiscard]] double pixel_area() const { return std::abs(from_pixels_.determinant()); }

    [[nodiscard]] Vec2 direction(PixelPoint in_pixels) const {
        return normalized(from_pixels_.vector(in_pixels).rounded());
    }

    [[nodiscard]] Bounds turned_bounds(Rotation rotation) const {
        const Vec2 center = rotate(rotation, placement_.origin);
        if (data_->hull().empty()) return {center, center};
        const PixelMap map = PixelMap::of(Pose{{}, rotation}) * from_pixels_;
        Bounds result = Bounds::empty();
        for (const PixelPoint corner : data_->hull()) {
            result = merged(result, map.point(corner).rounded());
        }
        return result;
    }

    [[nodiscard]] Convex piece_of(const PixelBlock& block) const {
        const auto corner = [&](int column, int row) {
            return from_pixels_.point(PixelPoint::corner(column, row)).rounded();
        };
        const auto [columns, rows] = block;
        Convex piece{
            .vertices = {corner(columns.begin, rows.begin), corner(columns.end, rows.begin),
                         corner(columns.end, rows.end), corner(columns.begin, rows.end)},
            .normals = {first_normal_, second_normal_, -first_normal_, -second_normal_},
            .count = 4};
        if (mirrored_) std::swap(piece.vertices[1], piece.vertices[3]);
        return piece;
    }

    [[nodiscard]] bool overlaps_piece(const ConvexView& piece, const Pose& pose) const {
        if (piece.radius == 0) {
            return overlaps_core(*data_, piece.vertices, to_pixels_ * PixelMap::of(pose));
        }
        // Among the pixels a circle may be an ellipse, whose spans would take a square root.
        const PixelBlock near = block_under(*data_, bounds_of(piece, pose), to_pixels_);
        return data_->any_rectangle(near, [&](const PixelBlock& block) {
            return thud::overlaps(piece_of(block).view(), piece, pose);
        });
    }

    // Empty if the pixels themselves must serve.
    [[nodiscard]] Shape placed_outline() const {
        if (data_->extent().empty()) return {};
        try {
            return data_->solid_outline().transformed(placement_);
        } catch (const Error&) {
            // The mask was accepted, so a step must not fail because its outline is beyond limits.
            return {};
        }
    }

    std::shared_ptr<const MaskData> data_;
    Affine placement_;
    PixelMap from_pixels_;
    PixelMap to_pixels_;
    bool mirrored_;
    // Of every piece's first two edges.
    Vec2 first_normal_;
    Vec2 second_normal_;
    Bounds unturned_bounds_;
    mutable std::once_flag solid_placed_;
    mutable Shape solid_;
};

}  // namespace

Shape mask_shape(std::shared_ptr<const MaskData> data) {
    return ShapeAccess::make(std::make_shared<MaskGeometry>(std::move(data), Affine{}));
}

}  // namespace thud::detail
