#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

#include "formats.hpp"

namespace thud::files::tiled {
namespace {

std::size_t from_zstd(std::span<const unsigned char> input, std::span<unsigned char> output) {
    const std::size_t size =
        ZSTD_decompress(output.data(), output.size(), input.data(), input.size());
    if (ZSTD_isError(size) == 0) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return output.size() + 1;
    throw Error(std::string("the zstd tile data is damaged: ") + ZSTD_getErrorName(size));
}

std::size_t from_deflate(const std::string& name, std::span<const unsigned char> input,
                         std::span<unsigned char> output) {
    constexpr int either_header = 32;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    stream.next_in = input.data();
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = output.data();
    stream.avail_out = static_cast<uInt>(output.size());
    int status = inflate(&stream, Z_NO_FLUSH);
    // One more byte of room tells data that is too long from data that is cut short.
    unsigned char spare = 0;
    if (status == Z_OK && stream.avail_out == 0) {
        stream.next_out = &spare;
        stream.avail_out = 1;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    const std::size_t size = stream.total_out;
    const char* const cause = stream.msg != nullptr ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (status == Z_STREAM_END || size > output.size()) return size;
    throw Error("the " + name + " tile data is damaged: " + cause);
}

}  // namespace

std::size_t decompress(Compression method, std::span<const unsigned char> input,
                       std::span<unsigned char> output) {
    if (method == Compression::zstd) return from_zstd(input, output);
    return from_deflate(method == Compression::gzip ? "gzip" : "zlib", input, output);
}

}  // namespace thud::files::tiled
