#pragma once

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

    /// For a body's present parts. Returns whether any has changed. After a restore they were
    /// placed for some earlier picture, so a part is known by its name alone.
    bool refit(std::vector<BodyPart>& parts, const Picture& picture, float thinnest, bool restored);

private:
    struct Known {
        std::string name;
        /// In the picture's own pixels, and as it was last put on the body.
        Shape given;
        Shape placed;
    };

    Picture picture_{};
    std::vector<Known> known_;
};

}  // namespace thud::detail
