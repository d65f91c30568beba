// Links thud::geometry and nothing else.

#include <thud/geometry/shape_batch.hpp>

int main() {
    thud::ShapeBatch<thud::Circle> coins;
    coins.push_back({{0, 0}, 4});
    coins.push_back({{50, 0}, 4});
    thud::BatchHits hits;
    thud::overlaps_each(thud::Rect{{40, -5}, {10, 10}}, coins, hits);
    return !hits[0] && hits[1] ? 0 : 1;
}
