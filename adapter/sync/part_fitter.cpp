#include "sync/part_fitter.hpp"

#include <algorithm>
#include <utility>

#include "sync/fitting.hpp"

namespace thud::detail {
namespace {

// These bound a restore's search. A part that is older is taken to fit the sprite as it is.
constexpr std::size_t max_earlier_parts = 64;
constexpr std::size_t max_earlier_pictures = 16;

template <class T, class Same>
void remember(std::vector<T>& list, const T& item, std::size_t most, Same same) {
    std::erase_if(list, [&](const T& other) { return same(other, item); });
    if (list.size() == most) list.erase(list.begin());
    list.push_back(item);
}

bool same_placing(const Picture& a, const Picture& b) {
    return a.to_body == b.to_body;
}

bool is_mirrored(const Picture& picture) {
    return cross(picture.to_body.x_axis, picture.to_body.y_axis) < 0;
}

Shape placed_part(const Shape& given, const Picture& picture, float thinnest) {
    return given.is_empty() ? given : placed_shape(given, picture, thinnest);
}

}  // namespace

bool same_pieces(const Shape& a, const Shape& b) {
    return std::ranges::equal(a.pieces(), b.pieces(), [](const Convex& p, const Convex& q) {
        return p.radius == q.radius && std::ranges::equal(p.view().vertices, q.view().vertices);
    });
}

Shape PartFitter::given_shape(const BodyPart& part) const {
    for (const Known& known : known_) {
        if (known.name == part.name && same_pieces(known.placed, part.shape)) return known.given;
    }
    // The game has added it through the world, in the body's own pixels.
    const bool as_given = picture_.to_body == Affine{} || collapsed(picture_.to_body);
    return as_given ? part.shape : part.shape.transformed(inverse(picture_.to_body));
}

std::optional<Shape> PartFitter::outdated(const BodyPart& part, float thinnest) const {
    for (const Known& known : known_) {
        // Another scale is no proof: a game may set the same part whatever its sprite's scale is.
        const auto gives_part = [&](const Picture& picture) {
            return is_mirrored(picture) != is_mirrored(picture_) &&
                   same_pieces(placed_part(known.given, picture, thinnest), part.shape);
        };
        if (known.name == part.name && std::ranges::any_of(earlier_pictures_, gives_part))
            return known.given;
    }
    return std::nullopt;
}

void PartFitter::place_new(std::vector<BodyPart>& parts, const Picture& picture, float thinnest) {
    picture_ = {};
    refit(parts, picture, thinnest);
    earlier_pictures_.assign({picture});
}

bool PartFitter::refit(std::vector<BodyPart>& parts, const Picture& picture, float thinnest) {
    std::vector<Known> fitted;
    bool changed = false;
    for (BodyPart& part : parts) {
        const Shape given = given_shape(part);
        const Shape placed = placed_part(given, picture, thinnest);
        changed = changed || !same_pieces(placed, part.shape);
        part.shape = placed;
        fitted.push_back({part.name, given, placed});
        remember(earlier_parts_, fitted.back(), max_earlier_parts,
                 [](const Known& a, const Known& b) {
                     return a.name == b.name && same_pieces(a.given, b.given);
                 });
    }
    known_ = std::move(fitted);
    remember(earlier_pictures_, picture_, max_earlier_pictures, same_placing);
    remember(earlier_pictures_, picture, max_earlier_pictures, same_placing);
    picture_ = picture;
    return changed;
}

bool PartFitter::recognise(std::vector<BodyPart>& parts, const Picture& picture, float thinnest) {
    picture_ = picture;
    std::vector<Known> found;
    bool changed = false;
    for (BodyPart& part : parts) {
        const auto earlier =
            std::find_if(earlier_parts_.rbegin(), earlier_parts_.rend(), [&](const Known& known) {
                return known.name == part.name &&
                       same_pieces(placed_part(known.given, picture, thinnest), part.shape);
            });
        if (earlier != earlier_parts_.rend()) {
            found.push_back({part.name, earlier->given, part.shape});
        } else if (const std::optional<Shape> given = outdated(part, thinnest)) {
            part.shape = placed_part(*given, picture, thinnest);
            found.push_back({part.name, *given, part.shape});
            changed = true;
        }
    }
    known_ = std::move(found);
    return changed;
}

}  // namespace thud::detail
