#include "text_file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <thud/error.hpp>

namespace thud::files {
namespace {

[[noreturn]] void cannot_read(const std::filesystem::path& path, const std::string& cause) {
    throw Error(to_utf8(path) + ": cannot read the file: " + cause);
}

std::string read_bytes(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) cannot_read(path, "it is a folder");
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, 16384> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file.eof()) cannot_read(path, std::generic_category().message(errno));
    return bytes;
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::filesystem::path& path) {
    if (bytes.size() % 2 != 0) cannot_read(path, "its UTF-16 text is cut short");
    std::u16string units;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
        const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
        units.push_back(static_cast<char16_t>(high * 256 + low));
    }
    try {
        // `path` has the standard library's only Unicode converter that is not deprecated.
        return to_utf8(std::filesystem::path(units));
    } catch (const std::runtime_error&) {
        cannot_read(path, "it is not valid UTF-16; save it as UTF-8");
    }
}

}  // namespace

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string read_text(const std::filesystem::path& path) {
    std::string bytes = read_bytes(path);
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (big_endian || bytes.starts_with("\xFF\xFE")) {
        return from_utf16(std::string_view{bytes}.substr(2), big_endian, path);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

}  // namespace thud::files
