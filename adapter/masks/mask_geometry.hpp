#pragma once

#include <memory>

#include "masks/mask_data.hpp"

namespace thud::detail {

/// The solid pixels, centred on the origin.
[[nodiscard]] Shape mask_shape(std::shared_ptr<const MaskData> data);

}  // namespace thud::detail
