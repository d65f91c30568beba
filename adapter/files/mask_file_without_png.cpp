#include <thud/error.hpp>
#include <thud/mask_file.hpp>

#include "mask_cache.hpp"
#include "text_file.hpp"

namespace thud {

detail::BitGrid files::read_sheet(const std::filesystem::path& png, int /*threshold*/) {
    throw Error(files::to_utf8(png) +
                ": this build of Thud cannot read PNG files; install libpng (libpng-dev) and "
                "build it again");
}

PixelMask load_mask(const std::filesystem::path& png, const MaskOptions& options) {
    return {files::read_sheet(png, options.threshold), options.y_axis};
}

PixelMask load_solid_mask(const std::filesystem::path& png, const MaskOptions& options) {
    return load_mask(png, options);
}

}  // namespace thud
