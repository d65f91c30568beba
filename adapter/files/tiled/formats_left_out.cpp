#include "../text_file.hpp"
#include "formats.hpp"

namespace thud::files::tiled {
namespace {

constexpr const char* left_out =
    "this build of Thud cannot read Tiled maps or LDtk projects; install libpugixml-dev, "
    "nlohmann-json3-dev, "
    "zlib1g-dev and libzstd-dev, and build it again with THUD_WITH_TILED on";

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real parser works in place
Element parse_xml(std::string /*text*/, const std::filesystem::path& file, Tally& /*values*/) {
    throw Error(to_utf8(file) + ": " + left_out);
}

Element parse_json(std::string_view /*text*/, const std::filesystem::path& file,
                   Tally& /*values*/) {
    throw Error(to_utf8(file) + ": " + left_out);
}

std::size_t decompress(Compression /*method*/, std::span<const unsigned char> /*input*/,
                       std::span<unsigned char> /*output*/) {
    throw Error(left_out);
}

}  // namespace thud::files::tiled
