#pragma once

#include <optional>
#include <string>
#include <vector>

#include <thud/part.hpp>

#include "sync/placement.hpp"

namespace thud::detail {

/// Whether two shapes have the same outline, to the last bit.
[[nodiscard]] bool same_pieces(const Shape& a, const Shape& b);

/// Scales, mirrors and moves a body's parts with its sprite's picture.
class PartFitter {
public:
    /// The body's parts are as they should be for this picture.
    void stand_at(const Picture& picture) { picture_ = picture; }

    /// `parts` are in the picture's own pixels.
    void place_new(std::vector<BodyPart>& parts, const Picture& picture, float thinnest);

    /// For a body's present parts, when the picture has changed. Returns whether any part has.
    bool refit(std::vector<BodyPart>& parts, const Picture& picture, float thinnest);

    /// For the parts that a restore has given the body. They stay as they are, unless one is seen
    /// to have been placed for its mirror image. Returns whether any has changed.
    bool recognise(std::vector<BodyPart>& parts, const Picture& picture, float thinnest);

private:
    struct Known {
        std::string name;
        /// In the picture's own pixels, and as it was last put on the body.
        Shape given;
        Shape placed;
    };

    /// Of a part that is as it should be for `picture_`.
    [[nodiscard]] Shape given_shape(const BodyPart& part) const;
    /// Of a part that was placed for an earlier picture that faced the other way.
    [[nodiscard]] std::optional<Shape> outdated(const BodyPart& part, float thinnest) const;

    Picture picture_{};
    std::vector<Known> known_;
    /// A snapshot does not say what its parts were made from. These are what they can have been,
    /// with the newest last.
    std::vector<Known> earlier_parts_;
    std::vector<Picture> earlier_pictures_;
};

}  // namespace thud::detail
