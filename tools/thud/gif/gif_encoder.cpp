#include "gif_encoder.hpp"

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include <cgif.h>

namespace thud::command {
namespace {

class CgifEncoder final : public GifEncoder {
public:
    explicit CgifEncoder(OutputFile& file) : file_(file) {}
    ~CgifEncoder() override {
        if (gif_ != nullptr) static_cast<void>(cgif_close(gif_));
    }

    void begin(std::uint16_t width, std::uint16_t height, std::span<const Color> colors) override {
        std::vector<std::uint8_t> table;
        for (const Color color : colors)
            table.insert(table.end(), {color.red, color.green, color.blue});
        CGIF_Config config{};
        config.pGlobalPalette = table.data();
        config.numGlobalPaletteEntries = static_cast<std::uint16_t>(colors.size());
        config.attrFlags = CGIF_ATTR_IS_ANIMATED;
        config.numLoops = CGIF_INFINITE_LOOP;
        config.width = width;
        config.height = height;
        config.pWriteFn = write;
        config.pContext = this;
        gif_ = cgif_newgif(&config);
        check(gif_ != nullptr ? CGIF_OK : CGIF_EALLOC);
    }

    void add_frame(std::span<std::uint8_t> indices, std::uint16_t hundredths) override {
        CGIF_FrameConfig frame{};
        frame.pImageData = indices.data();
        frame.delay = hundredths;
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        check(cgif_addframe(gif_, &frame));
    }

    void end() override { check(cgif_close(std::exchange(gif_, nullptr))); }

private:
    /// An exception must not pass through cgif's C, so it waits for `check`.
    static int write(void* context, const std::uint8_t* bytes, std::size_t count) noexcept {
        CgifEncoder& self = *static_cast<CgifEncoder*>(context);
        try {
            if (!self.failure_) self.file_.write({reinterpret_cast<const char*>(bytes), count});
        } catch (...) {
            self.failure_ = std::current_exception();
        }
        return 0;
    }

    void check(int result) const {
        if (failure_) std::rethrow_exception(failure_);
        if (result == CGIF_OK) return;
        throw Error("cannot encode the GIF: " + (result == CGIF_EALLOC
                                                     ? "out of memory"
                                                     : "cgif error " + std::to_string(result)));
    }

    OutputFile& file_;
    CGIF* gif_ = nullptr;
    std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<GifEncoder> make_gif_encoder(OutputFile& file) {
    return std::make_unique<CgifEncoder>(file);
}

}  // namespace thud::command
