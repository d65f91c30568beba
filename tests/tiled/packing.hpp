#pragma once

#include <zlib.h>
#include <zstd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Tile data as Tiled packs it.
namespace thud::test {

inline std::string bytes_of(const std::vector<std::uint32_t>& gids) {
    std::string bytes;
    for (const std::uint32_t gid : gids) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes += static_cast<char>(gid >> shift);
    }
    return bytes;
}

inline std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        std::string group(bytes.substr(i, 3));
        const std::size_t used = group.size();
        group.resize(3);
        std::uint32_t bits = 0;
        for (const char c : group) bits = bits << 8U | static_cast<unsigned char>(c);
        for (std::size_t k = 0; k < 4; ++k)
            text += k <= used ? digits[bits >> (18 - 6 * k) & 63U] : '=';
    }
    return text;
}

/// `method` is "zlib", "gzip", "zstd", or empty for none.
inline std::string compressed(std::string bytes, std::string_view method) {
    if (method.empty()) return bytes;
    std::string packed(bytes.size() / 2 + 1000, '\0');
    if (method == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
        return packed;
    }
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// `size` is the layer's attributes.
inline std::string packed_layer(const std::string& size, const std::string& method,
                                std::string_view packed) {
    return "<layer name='Ground' " + size + "><data encoding='base64' compression='" + method +
           "'>\n   " + base64(packed) + "\n  </data></layer>";
}

}  // namespace thud::test
