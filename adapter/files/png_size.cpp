#include <thud/png_size.hpp>

#include <array>
#include <fstream>
#include <string_view>
#include <system_error>

#include <thud/limits.hpp>

namespace thud {

Vec2 png_size(const std::filesystem::path& path) {
    std::array<char, 24> header{};
    // Only an ordinary file has a size. Reading anything else could block.
    std::error_code error;
    if (std::filesystem::file_size(path, error) < header.size() || error) return {};
    std::ifstream(path, std::ios::binary).read(header.data(), header.size());
    const std::string_view bytes(header.data(), header.size());
    if (!bytes.starts_with("\x89PNG") || bytes.substr(12, 4) != "IHDR") return {};
    const auto number_at = [&](std::size_t offset) {
        float value = 0;
        for (const char c : bytes.substr(offset, 4)) {
            value = value * 256 + static_cast<unsigned char>(c);
        }
        return value;
    };
    const Vec2 size{number_at(16), number_at(20)};
    return size.x > 0 && size.y > 0 && max_norm(size) <= limits::coordinate ? size : Vec2{};
}

}  // namespace thud
