#!/usr/bin/env bash
# roots.sh SUITE CHECK...: runs checks in a fresh Debian root of that suite, such as bookworm, trixie
# or testing, on a copy of the working tree. It needs root. The checks are:
#   demo, test   the README's two commands
#   toolkits     builds the SDL3, raylib and SFML 3 bindings with warnings as errors, and plays their samples
#   warnings     builds everything with warnings as errors
# The root stays in THUD_ROOTS, or else in build-portability; delete it to start afresh. The exit
# status is 77 if it cannot be made.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tools/packages.sh

# These run inside the root.
check_demo() { bash tools/demo.sh; }
check_test() { bash tools/test.sh; }

unoptimised_build() {
    cmake --preset dev -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_CXX_FLAGS=-DTHUD_FEW_VECTOR_WIDTHS \
        -DCMAKE_UNITY_BUILD=ON -DTHUD_UNITY_BUILD=ON "${@:2}"
    cmake --build --preset dev --parallel "$(build_jobs)" --target "$1" -- -k 0
}

check_toolkits() {
    install_packages "${build_packages[@]}" "${toolkit_packages[@]}" xauth
    unoptimised_build test_bindings
    for sample in sdl3_crates raylib_crates sfml_shapes; do
        [[ -x build-dev/bin/$sample ]] || { echo "The sample $sample was not built." >&2 && exit 1; }
    done
    xvfb-run --auto-servernum ctest --preset dev --no-tests=error --tests-regex '^bindings\..*(Sdl3|Raylib|Sfml).*/native'
}

check_warnings() {
    install_packages "${build_packages[@]}" "${test_packages[@]}"
    unoptimised_build all
}

if [[ ${1:-} == --inside ]]; then
    "check_$2"
    exit
fi
if (($# < 2)); then
    echo "usage: tests/portability/roots.sh SUITE [demo] [test] [toolkits] [warnings]" >&2
    exit 2
fi

declare -r suite=$1 root=${THUD_ROOTS:-$PWD/build-portability}/$1
if [[ ! -e $root/thud ]]; then
    stage "A root of Debian $suite"
    { install_packages debootstrap && unshare --mount true && rm -rf "$root" && mkdir -p "$root" &&
        unshare --mount debootstrap --variant=minbase "$suite" "$root" >/dev/null; } || exit 77
    mkdir "$root/thud"
fi
git ls-files -z --cached --others --exclude-standard |
    tar --null --files-from=- --ignore-failed-read -c | tar -x -C "$root/thud"

for name in "${@:2}"; do
    stage "$name on Debian $suite"
    # The mounts end with the namespace.
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount bash -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        exec chroot "$1" bash /thud/tests/portability/roots.sh --inside "$2"' bash "$root" "$name"
done
