#include "text_file.hpp"

#include <algorithm>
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

std::string decoded(std::string bytes, const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        cannot_read(path, "it is UTF-32; save it as UTF-8");
    }
    // Without a mark, UTF-16 shows by the zero byte in its first character, which is ASCII.
    const bool unmarked = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    const bool big_endian = bytes.starts_with("\xFE\xFF") || (unmarked && bytes[0] == 0);
    if (unmarked || big_endian || bytes.starts_with("\xFF\xFE")) {
        return from_utf16(bytes, big_endian, path);
    }
    return bytes;
}

void use_line_feeds(std::string& text) {
    // Classic Mac OS wrote returns alone.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    // Converting a file twice leaves two returns before each feed.
    std::size_t kept = 0;
    for (const char c : text) {
        while (c == '\n' && kept > 0 && text[kept - 1] == '\r') --kept;
        text[kept++] = c;
    }
    text.resize(kept);
}

}  // namespace

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) cannot_read(path, "it is a folder");
    std::ifstream file(path, std::ios::binary);
    const auto check_size = [&](std::uintmax_t size) {
        if (size <= most_bytes) return;
        cannot_read(path, "it has more than the limit of " + std::to_string(most_bytes) + " bytes");
    };
    // A pipe has no size, and may never end.
    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    std::string bytes;
    if (!no_size) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 16384> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        check_size(bytes.size() + static_cast<std::size_t>(file.gcount()));
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file.eof()) cannot_read(path, std::generic_category().message(errno));
    return bytes;
}

std::string read_text(const std::filesystem::path& path, std::size_t most_bytes) {
    std::string text = decoded(read_bytes(path, most_bytes), path);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    use_line_feeds(text);
    return text;
}

std::string_view after_comments(std::string_view text) {
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        const bool block = text.starts_with("/*");
        if (!block && !text.starts_with("//") && !text.starts_with('#')) return text;
        const std::size_t end = block ? text.find("*/", 2) : text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(block ? end + 2 : end);
    }
}

}  // namespace thud::files
