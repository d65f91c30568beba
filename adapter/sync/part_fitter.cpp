#include "sync/part_fitter.hpp"

#include <algorithm>
#include <utility>

#include "sync/fitting.hpp"

namespace thud::detail {

bool same_pieces(const Shape& a, const Shape& b) {
    return std::ranges::equal(a.pieces(), b.pieces(), [](const Convex& p, const Convex& q) {
        return p.radius == q.radius && std::ranges::equal(p.view().vertices, q.view().vertices);
    });
}

void PartFitter::place_new(std::vector<BodyPart>& parts, const Picture& picture, float thinnest) {
    picture_ = {};
    refit(parts, picture, thinnest, false);
}

bool PartFitter::refit(std::vector<BodyPart>& parts, const Picture& picture, float thinnest,
                       bool restored) {
    const auto given_shape = [&](std::size_t place) {
        const BodyPart& part = parts[place];
        for (std::size_t i = 0; i < known_.size(); ++i) {
            const bool same_part =
                known_[i].name == part.name && (!part.name.empty() || i == place);
            if (same_part && (restored || same_pieces(known_[i].placed, part.shape)))
                return known_[i].given;
        }
        // The game has added it through the world, in the body's own pixels.
        const bool as_given = picture_.to_body == Affine{} || collapsed(picture_.to_body);
        return as_given ? part.shape : part.shape.transformed(inverse(picture_.to_body));
    };
    std::vector<Known> fitted;
    bool changed = false;
    for (std::size_t place = 0; place < parts.size(); ++place) {
        const Shape given = given_shape(place);
        const Shape placed = given.is_empty() ? given : placed_shape(given, picture, thinnest);
        changed = changed || !same_pieces(placed, parts[place].shape);
        parts[place].shape = placed;
        fitted.push_back({parts[place].name, given, placed});
    }
    known_ = std::move(fitted);
    picture_ = picture;
    return changed;
}

}  // namespace thud::detail
