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
declare -ra toolkit_packages=(
    libgtest-dev libgmock-dev xvfb xdotool libgl1-mesa-dri libsfml-dev libsdl3-dev libraylib-dev
)
declare -ra test_packages=("${toolkit_packages[@]}" binutils qt6-base-dev libgif-dev x11-apps chromium)
# Where a system has no such package, the part that needs it is left out.
declare -ra optional_packages=(
    libbox2d-dev libchipmunk-dev libcgif-dev libsdl2-dev libsdl2-image-dev libsdl3-dev libraylib-dev
    libsfml-dev qt6-base-dev fonts-dejavu-core chromium clang-tidy-22
)
declare -ra sanitizer_packages=(clang libclang-rt-dev)  # For the fuzz and tsan presets.
declare -ra packaging_packages=(git clang dpkg-dev file)
declare -ra lint_packages=(git jq clang-format clang-tidy clang-tidy-22 shellcheck node-typescript)

# Takes the optional packages that apt does not offer out of the caller's array `missing`.
drop_unavailable_packages() {
    local -a available=()
    local package
    for package in "${missing[@]}"; do
        if [[ " ${optional_packages[*]} " == *" $package "* ]] &&
            ! apt-get install --simulate -qq "$package" &>/dev/null; then
            echo "This system does not offer $package, so what needs it is left out."
        else
            available+=("$package")
        fi
    done
    missing=("${available[@]}")
}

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
    # Before its first update, apt has heard of nothing.
    if [[ -n $(apt-get indextargets) ]]; then drop_unavailable_packages; fi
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
    drop_unavailable_packages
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

# get_highway FOLDER: puts Debian's source of Highway in FOLDER/highway-source, for platforms that
# have no build of it. The source lists are private copies, which leaves the system's apt as it was.
get_highway() (
    [[ ! -d $1/highway-source ]] || exit 0
    mkdir -p "$1/apt/lists/partial" "$1/apt/sources"
    cd "$1/apt" || exit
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
    mv highway-*/ "$1/highway-source"
)

# get_emscripten FOLDER: puts Emscripten on the PATH, installing it in FOLDER if it is not there.
get_emscripten() {
    if command -v emcmake >/dev/null; then return; fi
    if [[ ! -x $1/bin/emcmake ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Put Emscripten 4 on the PATH, or micromamba to install it with, then try again." >&2
            return 1
        fi
        micromamba create --quiet --yes --prefix "$1" --channel conda-forge 'emscripten=4'
    fi
    export PATH=$1/bin:$PATH CONDA_PREFIX=$1
}
