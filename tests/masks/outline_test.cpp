#include "masks/images.hpp"

namespace thud::test {
namespace {

// Flood-fills a copy that has a clear border, so that the outside is one region.
int count_regions(Picture picture, char kind, bool across_corners) {
    for (std::string& row : picture) row = "." + row + ".";
    picture.insert(picture.begin(), std::string(picture[0].size(), '.'));
    picture.push_back(picture[0]);
    const std::function<bool(std::size_t, std::size_t)> fill = [&](std::size_t x, std::size_t y) {
        if (y >= picture.size() || x >= picture[y].size() || picture[y][x] != kind) return false;
        picture[y][x] = ' ';
        for (const int dy : {-1, 0, 1}) {
            for (const int dx : {-1, 0, 1}) {
                if (across_corners || dx == 0 || dy == 0) fill(x + dx, y + dy);
            }
        }
        return true;
    };
    int count = 0;
    for (std::size_t y = 0; y < picture.size(); ++y) {
        for (std::size_t x = 0; x < picture[y].size(); ++x) count += fill(x, y) ? 1 : 0;
    }
    return count;
}

struct RingEdge {
    Vec2 from;
    Vec2 to;
};

std::vector<RingEdge> edges_of(std::span<const OutlineRing> rings) {
    std::vector<RingEdge> edges;
    for (const OutlineRing& ring : rings) {
        for (std::size_t i = 0; i < ring.points.size(); ++i) {
            edges.push_back({ring.points[i], ring.points[(i + 1) % ring.points.size()]});
        }
    }
    return edges;
}

float signed_area(const std::vector<RingEdge>& edges) {
    float area = 0;
    for (const auto& [from, to] : edges) area += cross(from, to) / 2;
    return area;
}

float distance_to(const RingEdge& edge, Vec2 point) {
    return length(nearest_on_segment(edge.from, edge.to, point) - point);
}

bool any_edges_meet(const std::vector<RingEdge>& edges) {
    const auto straddles = [](const RingEdge& line, const RingEdge& edge) {
        const Vec2 along = line.to - line.from;
        return cross(along, edge.from - line.from) * cross(along, edge.to - line.from) < 0;
    };
    for (const RingEdge& a : edges) {
        for (const RingEdge& b : edges) {
            if (&a == &b) continue;
            if (straddles(a, b) && straddles(b, a)) return true;
            if (b.from != a.to && distance_to(a, b.from) < 0.05F) return true;
        }
    }
    return false;
}

// Wherever the rings and the pixels disagree, the point must be close to a ring.
void expect_close_to_pixels(const PixelMask& mask, const std::vector<RingEdge>& edges,
                            float tolerance, Dice& dice) {
    const Vec2 corner = mask.shape().frame().min;
    for (int trial = 0; trial < 150; ++trial) {
        const Vec2 point = dice.point(max_norm(corner));
        int winding = 0;
        float distance = 1e9F;
        for (const RingEdge& edge : edges) {
            distance = std::min(distance, distance_to(edge, point));
            const bool rises = edge.to.y > point.y;
            if ((edge.from.y > point.y) == rises) continue;
            if ((cross(edge.to - edge.from, point - edge.from) > 0) == rises) {
                winding += rises ? 1 : -1;
            }
        }
        ASSERT_THAT(winding, testing::AnyOf(0, 1));
        const bool solid = mask.solid(static_cast<int>(std::floor(point.x - corner.x)),
                                      static_cast<int>(std::floor(point.y - corner.y)));
        ASSERT_TRUE(solid == (winding == 1) || distance <= tolerance + 0.1F) << distance;
    }
}

TEST(Outline, KeepsEveryIslandAndHoleApartAndCloseToThePixels) {
    Dice dice(4);
    for (int i = 0; i < 48; ++i) {
        const Picture picture = i % 3 == 0 ? dice.blobs(i == 0 ? 130 : 30, 24)
                                           : dice.noise(12, 12, dice.real(0.2F, 0.8F));
        const float tolerance = std::array{0.0F, 1.0F, 2.5F, 50.0F}[i % 4];
        SCOPED_TRACE(testing::PrintToString(std::pair{picture, tolerance}));
        const PixelMask mask = mask_of(picture);
        const std::vector<OutlineRing> rings = mask.rings(tolerance);

        EXPECT_EQ(std::ranges::count(rings, false, &OutlineRing::hole),
                  count_regions(picture, '#', true));
        EXPECT_EQ(std::ranges::count(rings, true, &OutlineRing::hole),
                  count_regions(picture, '.', false) - 1);
        for (const OutlineRing& ring : rings) {
            EXPECT_GT(signed_area(edges_of({&ring, 1})) * (ring.hole ? -1.0F : 1.0F), 0.9F);
        }
        const std::vector<RingEdge> edges = edges_of(rings);
        EXPECT_FALSE(any_edges_meet(edges));
        expect_close_to_pixels(mask, edges, tolerance, dice);
        EXPECT_NEAR(mask.outline(tolerance).area(), signed_area(edges), 0.01F);
        EXPECT_EQ(mask.outline(tolerance).bounds(), mask.shape().bounds());
    }
}

TEST(Outline, TurnsStepsIntoASlope) {
    Picture ramp;
    for (int y = 1; y <= 40; ++y) ramp.push_back(std::string(y, '#') + std::string(40 - y, '.'));
    EXPECT_EQ(mask_of(ramp).rings(0).at(0).points.size(), 82);
    EXPECT_THAT(mask_of(ramp).rings().at(0).points,
                testing::UnorderedElementsAre(Vec2{-20, -20}, Vec2{-19, -20}, Vec2{20, 19},
                                              Vec2{20, 20}, Vec2{-20, 20}));
}

TEST(Outline, KeepsItsWindingWhenYPointsUp) {
    const std::vector<OutlineRing> rings =
        mask_of({"###", "#.#", "###"}, {.y_axis = YAxis::up}).rings();
    ASSERT_EQ(rings.size(), 2);
    EXPECT_EQ(signed_area(edges_of({&rings[0], 1})), 9);
    EXPECT_EQ(signed_area(edges_of({&rings[1], 1})), -1);
    EXPECT_TRUE(rings[1].hole);
}

}  // namespace
}  // namespace thud::test
