#pragma once

#include <array>
#include <random>
#include <vector>

#include <thud/pair_tests.hpp>

// A slow, plain model of shapes, in doubles, that knows nothing of convex pieces.
namespace thud::test {

/// Everything within `radius` of the lines, and inside an odd number of them if they are `filled`.
struct FigurePart {
    std::vector<std::vector<Vec2>> lines;
    bool filled = false;
    float radius = 0;
};

struct Figure {
    Shape shape;
    std::vector<FigurePart> parts;
    Pose pose{};

    [[nodiscard]] PosedShape posed() const { return {shape, pose}; }
    [[nodiscard]] Figure moved(Vec2 offset) const;
};

/// Zero or less if the two touch or overlap.
[[nodiscard]] double distance_between(const Figure& a, const Figure& b);
/// Whether they still meet when `b` moves `depth` in each of `directions` evenly spread ways.
[[nodiscard]] bool meet_all_round(const Figure& a, const Figure& b, double depth, int directions);
/// Whether they clearly overlap; nothing if they are within `band` of only touching.
[[nodiscard]] std::optional<bool> clear_answer(const Figure& a, const Figure& b, double band);

[[nodiscard]] Figure figure_of(Vec2 point);
[[nodiscard]] Figure figure_of(const Segment& segment);
[[nodiscard]] Figure figure_of(const Circle& circle);
[[nodiscard]] Figure figure_of(const Capsule& capsule);
[[nodiscard]] Figure figure_of(const Rect& rect);
[[nodiscard]] Figure figure_of(const RotatedRect& rect);

class FigureMaker {
public:
    static constexpr std::array kinds{"point",      "segment", "circle",     "capsule",
                                      "box",        "polygon", "many-sided", "concave",
                                      "with holes", "chain",   "mask",       "compound"};
    /// The first so many kinds.
    static constexpr std::size_t convex_kinds = 7;

    explicit FigureMaker(unsigned seed) : random_(seed) {}

    float between(float low, float high);
    Vec2 within(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
    Rotation turn() { return degrees(between(0, 360)).rotation(); }
    /// Some 50 px across, turned any way, near `center`.
    Figure make(std::size_t kind, Vec2 center = {});

private:
    std::vector<Vec2> star(int count, float least_radius, float most_radius);
    Figure mask();
    Figure unposed(std::size_t kind);

    std::mt19937 random_;
};

}  // namespace thud::test
