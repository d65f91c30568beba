#include "masks/image_frame.hpp"

#include "shapes/geometry.hpp"
#include "shapes/recipe.hpp"

namespace thud::detail {
namespace {

class FramedGeometry final : public Geometry {
public:
    FramedGeometry(Shape shape, const ImageFrame& frame)
        : shape_(std::move(shape)), frame_(frame) {}

    [[nodiscard]] Recipe recipe() const override { return {Recipe::Framed{&shape_, &frame_}}; }
    [[nodiscard]] Bulk bulk() const override { return bulk_of(shape_); }

    [[nodiscard]] Bounds bounds(const Pose& pose) const override { return shape_.bounds(pose); }
    [[nodiscard]] MassProperties mass() const override { return mass_of(shape_); }
    [[nodiscard]] float area() const override { return shape_.area(); }
    [[nodiscard]] Bounds frame() const override { return frame_.bounds(); }

    [[nodiscard]] Shape transformed(const Affine& map) const override {
        return framed(shape_.transformed(map), {frame_.half_size, map * frame_.placement});
    }

    void append_pieces(const Bounds& region, std::vector<Convex>& pieces) const override {
        detail::append_pieces(shape_, region, pieces);
    }

    [[nodiscard]] std::optional<ConvexView> convex() const override {
        const Geometry* inner = ShapeAccess::geometry(shape_);
        return inner != nullptr ? inner->convex() : std::nullopt;
    }

    [[nodiscard]] std::optional<bool> overlaps(const Shape& other,
                                               const Pose& pose) const override {
        const Geometry* inner = ShapeAccess::geometry(shape_);
        return inner != nullptr ? inner->overlaps(other, pose) : std::nullopt;
    }

private:
    Shape shape_;
    ImageFrame frame_;
};

}  // namespace

Shape framed(Shape shape, const ImageFrame& frame) {
    return ShapeAccess::make(std::make_shared<FramedGeometry>(std::move(shape), frame));
}

}  // namespace thud::detail
