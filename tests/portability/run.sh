#!/usr/bin/env bash
# run.sh [CHECK...]: the checks of other compilers and platforms, which are too slow for every change.
# The checks are clang, arm64, mingw and clang-warnings; by default, all. It needs Debian.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tools/packages.sh

declare -r work=$PWD/build-portability

# Debian has no Highway built for MinGW, so each platform builds it from Debian's source package.
# The source lists are private copies, which leaves the system's apt as it was.
get_highway() (
    [[ ! -d $work/highway ]] || exit 0
    mkdir -p "$work/apt/lists/partial" "$work/apt/sources"
    cd "$work/apt"
    shopt -s nullglob
    for list in /etc/apt/*.list /etc/apt/sources.list.d/debian.sources; do
        if [[ -f $list ]]; then
            sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"sources/${list##*/}"
        fi
    done
    local -a apt=(apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD"
        -o Dir::Etc::SourceParts="$PWD/sources" -o Dir::Etc::SourceList=/dev/null)
    "${apt[@]}" update
    "${apt[@]}" source highway
    mv highway-*/ "$work/highway"
)

# build_and_run NAME C_COMPILER CXX_COMPILER [CMAKE_OPTION...]
build_and_run() {
    get_highway
    cmake -G Ninja -S tests/portability -B "$work/$1" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING \
        -DHIGHWAY="$work/highway" -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3" "${@:4}"
    cmake --build "$work/$1" --parallel "$(build_jobs)"
    ctest --test-dir "$work/$1" --no-tests=error --verbose
}

check() {
    case $1 in
    clang)
        build_and_run clang clang clang++
        ;;
    arm64)
        build_and_run arm64 aarch64-linux-gnu-{gcc,g++} -DCMAKE_SYSTEM_NAME=Linux \
            -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
            "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"
        ;;
    mingw)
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
        echo "usage: tests/portability/run.sh [clang] [arm64] [mingw] [clang-warnings]" >&2
        exit 2
        ;;
    esac
}

if (($# == 0)); then set -- clang arm64 mingw clang-warnings; fi
install_packages "${build_packages[@]}" "${test_packages[@]}" "${portability_packages[@]}"
for name in "$@"; do
    stage "$name"
    check "$name"
done
stage "Passed"
