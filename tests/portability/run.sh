#!/usr/bin/env bash
# run.sh [CHECK...]: the checks of other compilers and platforms, which are too slow for every change.
# The checks are clang, libc++, arm64, mingw, web, clang-warnings and roots; by default, all. It needs
# Debian, and root for the last.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tools/packages.sh

declare -r work=$PWD/build-portability

# build_and_run NAME C_COMPILER CXX_COMPILER [CMAKE_OPTION...]
build_and_run() {
    get_highway "$work"
    cmake --fresh -G Ninja -S tests/portability -B "$work/$1" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING \
        -DHIGHWAY="$work/highway-source" -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3" "${@:4}"
    cmake --build "$work/$1" --parallel "$(build_jobs)"
    ctest --test-dir "$work/$1" --no-tests=error --verbose
}

check() {
    case $1 in
    clang)
        build_and_run clang clang clang++
        ;;
    libc++)
        install_packages clang-16 libc++-16-dev libc++abi-16-dev
        build_and_run libc++ clang-16 clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++
        ;;
    web) (
        get_emscripten "$PWD/build-web/emscripten"
        bash tools/web.sh
        npm install --silent --no-save --prefix "$work/npm" playwright-core
        NODE_PATH=$work/npm/node_modules node tests/portability/web_test.mjs build-web/index.html "$work/web.png"
        build_and_run web emcc em++ \
            -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
        npm install --silent --no-save --prefix "$work/peers" box2d3-wasm@5.2.0 @dimforge/rapier2d-simd-compat@0.19.3
        node tests/portability/web_speed/compare.mjs "$work/web/pile.js" "$work/peers/node_modules"
    ) ;;
    roots)
        for suite in bookworm trixie; do
            for command in demo test; do
                rm -rf "${work:?}/$suite"
                bash tests/portability/roots.sh "$suite" "$command"
            done
        done
        bash tests/portability/roots.sh testing toolkits warnings
        ;;
    arm64)
        install_packages g++-aarch64-linux-gnu qemu-user
        build_and_run arm64 aarch64-linux-gnu-{gcc,g++} -DCMAKE_SYSTEM_NAME=Linux \
            -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
            "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"
        ;;
    mingw)
        install_packages g++-mingw-w64-x86-64-posix wine wine64
        LC_ALL=C.UTF-8 WINEPREFIX=$work/wine WINEDEBUG=-all \
            build_and_run mingw x86_64-w64-mingw32-{gcc,g++}-posix -DCMAKE_SYSTEM_NAME=Windows \
            -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_EXE_LINKER_FLAGS=-static \
            -DCMAKE_CROSSCOMPILING_EMULATOR=wine
        ;;
    clang-warnings)
        # The whole tree, tests and samples included.
        cmake --preset dev -B "$work/warnings" -DCMAKE_CXX_COMPILER=clang++ --log-level=WARNING \
            -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_UNITY_BUILD=ON
        cmake --build "$work/warnings" --parallel "$(build_jobs)" -- -k 0
        ;;
    *)
        echo "usage: tests/portability/run.sh [clang] [libc++] [arm64] [mingw] [web] [clang-warnings] [roots]" >&2
        exit 2
        ;;
    esac
}

if (($# == 0)); then set -- clang libc++ arm64 mingw web clang-warnings roots; fi
install_packages "${build_packages[@]}" "${test_packages[@]}" clang dpkg-dev googletest
for name in "$@"; do
    stage "$name"
    check "$name"
done
stage "Passed"
