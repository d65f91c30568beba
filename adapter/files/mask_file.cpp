#include <thud/mask_file.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <fstream>
#include <new>
#include <string_view>
#include <system_error>
#include <utility>

#include <png.h>

#include <thud/error.hpp>
#include <thud/limits.hpp>

#include "mask_cache.hpp"
#include "masks/bit_grid.hpp"
#include "masks/mask_options.hpp"
#include "text_file.hpp"

namespace thud {
namespace {

/// Bounds the time that a small file can take, when only a region of it is wanted.
constexpr int max_image_side = limits::png_side;

constexpr int signature_size = 8;

/// The pixels that one pass over an image holds. Only an interlaced image has several.
struct Pass {
    int first_x = 0;
    int first_y = 0;
    int step_x = 1;
    int step_y = 1;
};

/// Decodes a row at a time, so that memory follows the mask's size and not the image's.
class PngReader {
public:
    explicit PngReader(std::istream& file)
        : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &complaints_, fail, warn)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, &file, read_from_stream);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// The signature must have been read already.
    void read_header(int signature_bytes) {
        guarded([&] {
            png_set_sig_bytes(png_, signature_bytes);
            // libpng would drop a damaged tRNS chunk, and so make every pixel solid.
            png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            png_read_info(png_, info_);
        });
        has_transparency_ = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                            png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    }

    [[nodiscard]] int width() const { return static_cast<int>(png_get_image_width(png_, info_)); }
    [[nodiscard]] int height() const { return static_cast<int>(png_get_image_height(png_, info_)); }

    [[nodiscard]] detail::BitGrid read_bits(const PixelRect& region, int threshold) {
        if (std::max(width(), height()) > max_image_side) {
            throw Error("a PNG's size must be at most " + std::to_string(max_image_side) +
                        " pixels a side, but is " + std::to_string(width()) + " by " +
                        std::to_string(height()));
        }
        guarded([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
            png_read_update_info(png_, info_);
        });
        detail::BitGrid bits(region.width, region.height);
        if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
            read_pass({}, region, threshold, bits);
        } else {
            for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
                read_pass({PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                           PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)},
                          region, threshold, bits);
            }
        }
        guarded([&] { png_read_end(png_, info_); });
        // libpng only warns when it drops a tRNS chunk that is malformed or follows the pixels.
        if (complaints_.about_transparency && !has_transparency_) {
            throw Error("the PNG is damaged: its transparency (the tRNS chunk) is malformed");
        }
        return bits;
    }

    /// Of the pixels that `read_bits` has read.
    [[nodiscard]] int highest_alpha() const { return highest_alpha_; }

private:
    struct Complaints {
        std::array<char, 200> failure{};
        bool about_transparency = false;
    };

    // libpng fails by a long jump, so `call` must hold nothing that has a destructor.
    template <class Call>
    void guarded(const Call& call) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw Error("the PNG is damaged: " + std::string(complaints_.failure.data()));
        }
        call();
    }

    void read_pass(const Pass& pass, const PixelRect& region, int threshold,
                   detail::BitGrid& bits) {
        if (pass.first_x >= width()) return;
        std::vector<png_byte> row(png_get_rowbytes(png_, info_));
        for (int y = pass.first_y; y < height(); y += pass.step_y) {
            guarded([&] { png_read_row(png_, row.data(), nullptr); });
            if (y < region.y || y >= region.y + region.height) continue;
            std::size_t alpha = 3;
            for (int x = pass.first_x; x < region.x + region.width; x += pass.step_x, alpha += 4) {
                if (x < region.x) continue;
                highest_alpha_ = std::max<int>(highest_alpha_, row[alpha]);
                if (row[alpha] >= threshold) bits.set(x - region.x, y - region.y);
            }
        }
    }

    static void read_from_stream(png_structp png, png_bytep bytes, std::size_t count) {
        std::istream& file = *static_cast<std::istream*>(png_get_io_ptr(png));
        if (!file.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count))) {
            png_error(png, "it is cut short");
        }
    }

    static void fail(png_structp png, png_const_charp cause) {
        auto& message = static_cast<Complaints*>(png_get_error_ptr(png))->failure;
        std::snprintf(message.data(), message.size(), "%s", cause);
        png_longjmp(png, 1);
    }

    static void warn(png_structp png, png_const_charp warning) {
        if (!std::string_view{warning}.starts_with("tRNS")) return;
        static_cast<Complaints*>(png_get_error_ptr(png))->about_transparency = true;
    }

    Complaints complaints_{};
    bool has_transparency_ = false;
    int highest_alpha_ = 0;
    png_structp png_;
    png_infop info_;
};

struct Decoded {
    PixelMask mask;
    int highest_alpha;
};

std::ifstream open_past_signature(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw Error("cannot read the file: it is a folder");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error("cannot read the file: " + std::generic_category().message(errno));

    std::array<png_byte, signature_size> signature{};
    file.read(reinterpret_cast<char*>(signature.data()), signature.size());
    if (png_sig_cmp(signature.data(), 0, signature.size()) != 0) {
        throw Error("it is not a PNG file; save the image as a PNG with transparency");
    }
    return file;
}

/// Calls `decode(reader)` once the header is read, and names the file in any error.
template <class Decode>
auto with_reader(const std::filesystem::path& png, const Decode& decode) {
    try {
        std::ifstream file = open_past_signature(png);
        PngReader reader(file);
        reader.read_header(signature_size);
        return decode(reader);
    } catch (const Error& error) {
        throw Error(files::to_utf8(png) + ": " + error.what());
    }
}

Decoded decode_named(const std::filesystem::path& png, const MaskOptions& options) {
    return with_reader(png, [&](PngReader& reader) {
        if (options.stride != 0) {
            throw Error("stride must be 0 for a file, but is " + std::to_string(options.stride));
        }
        const PixelRect region = detail::checked_region(reader.width(), reader.height(), options);
        const PixelMask mask(reader.read_bits(region, options.threshold), options.y_axis);
        return Decoded{mask, reader.highest_alpha()};
    });
}

}  // namespace

detail::BitGrid files::read_sheet(const std::filesystem::path& png, int threshold) {
    return with_reader(png, [&](PngReader& reader) {
        return reader.read_bits({0, 0, reader.width(), reader.height()}, threshold);
    });
}

PixelMask load_mask(const std::filesystem::path& png, const MaskOptions& options) {
    return decode_named(png, options).mask;
}

PixelMask load_solid_mask(const std::filesystem::path& png, const MaskOptions& options) {
    const auto [mask, highest_alpha] = decode_named(png, options);
    if (mask.solid_count() > 0) return mask;
    const std::string part = options.region ? "the region" : "the image";
    const std::string highest = std::to_string(highest_alpha);
    throw Error(files::to_utf8(png) + ": no pixel is solid: " +
                (highest_alpha == 0
                     ? part + " is wholly transparent"
                     : "the highest alpha in " + part + " is " + highest +
                           ", and the threshold is " + std::to_string(options.threshold) +
                           "; lower it to " + highest + " or less"));
}

}  // namespace thud
