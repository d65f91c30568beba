#include "gif_encoder.hpp"

namespace thud::command {

std::unique_ptr<GifEncoder> make_gif_encoder(OutputFile& /*file*/) {
    throw Error(
        "this build has no --gif, because cgif was not found; install libcgif-dev and build again");
}

}  // namespace thud::command
