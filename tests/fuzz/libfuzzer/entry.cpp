// Hands the target that THUD_FUZZ_TARGET names to libFuzzer.

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>

#include "fuzz/targets.hpp"

namespace {

const thud::test::FuzzTarget& target() {
    static const thud::test::FuzzTarget chosen = thud::test::THUD_FUZZ_TARGET();
    return chosen;
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

/// Puts the seeds into each folder on the command line.
int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::filesystem::path folder : std::span{*arguments, std::size_t(*count)}) {
        if (!is_directory(folder)) continue;
        int number = 0;
        for (const std::string& seed : target().seeds()) {
            std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
        }
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
    std::mt19937 random{seed};
    if (size == 0 || random() % 3 == 0) return LLVMFuzzerMutate(data, size, max_size);
    std::string input(data, data + size);
    target().mutate(input, random);
    input.resize(std::min(input.size(), max_size));
    std::ranges::copy(input, data);
    return input.size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    target().run({reinterpret_cast<const char*>(data), size});
    return 0;
}
}
