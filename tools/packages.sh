# shellcheck shell=bash
# shellcheck disable=SC2034  # The scripts that source this file use the lists.
# The Debian packages that Thud's scripts need, and the set-up steps that they share.

declare -ra build_packages=(
    g++ cmake ninja-build pkg-config
    libhwy-dev libbox2d-dev libchipmunk-dev
    libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev libcairo2-dev libpng-dev
    libpugixml-dev zlib1g-dev libzstd-dev
    fonts-dejavu-core libsdl2-dev libsdl2-image-dev libcgif-dev
)
declare -ra test_packages=(
    binutils libgtest-dev libgmock-dev xvfb xdotool libsfml-dev libgl1-mesa-dri qt6-base-dev
    libgif-dev x11-apps chromium
)
declare -ra sanitizer_packages=(clang libclang-rt-dev)  # For the fuzz and tsan presets.
declare -ra packaging_packages=(git clang dpkg-dev file)
declare -ra portability_packages=(
    clang dpkg-dev googletest g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64
)
declare -ra lint_packages=(git jq clang-format clang-tidy shellcheck node-typescript)

# install_packages PACKAGE...: installs those that are missing. Without apt it only names them.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed for you."
        echo "If the build fails, install your system's versions of: $*"
        return
    fi

    local -a missing=()
    local package
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) != *[ih]i* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi

    local -a as_root=()
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. Run this as root, then try again:" >&2
            echo "    apt-get update && apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages: ${missing[*]}"
    # One broken third-party source fails the update, though the packages may still be there.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

stage() {
    printf '\n== %s (%d:%02d so far)\n' "$1" $((SECONDS / 60)) $((SECONDS % 60))
}

cores() {
    getconf _NPROCESSORS_ONLN
}

build_jobs() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}"
}

# build_preset PRESET [CMAKE_OPTION...]: configures it and builds everything that is switched on.
build_preset() {
    cmake --preset "$@"
    cmake --build --preset "$1" --parallel "$(build_jobs)"
}

test_preset() {
    ctest --preset "$1" --no-tests=error --parallel "${CTEST_PARALLEL_LEVEL:-$(cores)}"
}
