# shellcheck shell=bash
# What the packaging tests share. They start in the checkout, and work in a folder outside it.
source tools/packages.sh

declare -r checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r tests/packaging/{game,c_game} samples/scenes/tower.toml "$scratch"
cd "$scratch" || exit
unset THUD_BACKEND

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$*"$'\n'"$output"
}

# says TEXT OUTPUT: CMake wraps its messages, so any run of white space counts as one space.
says() {
    [[ $(tr -s ' \n' ' ' <<<"$2") == *"$1"* ]] || fail "expected '$1' in:"$'\n'"$2"
}

# refuses TEXT COMMAND...: it must fail, and say TEXT.
refuses() {
    local output
    if output=$("${@:2}" 2>&1); then fail "this should have failed: ${*:2}"; fi
    says "$1" "$output"
}

# configure FOLDER CMAKE_OPTION...
configure() {
    cmake -G Ninja -S game -B "$@"
}

# build FOLDER TARGET...
build() {
    quietly cmake --build "$1" --parallel "$(build_jobs)" --target "${@:2}"
}

# stacks PROGRAM BACKENDS: the tower must stand on just these backends, given one to a line.
stacks() {
    local stood
    stood=$("$1" tower.toml | sed -n 's/^It stands on //p') || fail "$1 failed"
    [[ $stood == "$2" ]] || fail "$1 ran on: ${stood//$'\n'/ }; expected: ${2//$'\n'/ }"
    echo "The tower stands on: ${stood//$'\n'/ }"
}

# The backends of the release build, which has every engine that is installed.
all_backends() {
    "$checkout/build/bin/thud" backends | cut -d ' ' -f 1
}

# stacks_by_find_package PREFIX: builds the game against that install, in the folder `found`.
stacks_by_find_package() {
    quietly configure found -U thud_DIR -DWAY=find_package -DCMAKE_PREFIX_PATH="$1" "${@:2}"
    grep -qF "thud_DIR:PATH=$1/" found/CMakeCache.txt || fail "another Thud was found"
    build found stacking
    stacks found/stacking "$(all_backends)"
}

# stacks_in_c PREFIX: the same for the project that has no C++.
stacks_in_c() {
    quietly cmake -G Ninja -S c_game -B in_c -U thud_DIR -DCMAKE_PREFIX_PATH="$1"
    build in_c stacking
    stacks in_c/stacking "$(all_backends)"
}

# stacks_by_pkg_config PREFIX: in C++ and in C.
stacks_by_pkg_config() {
    local file flags
    file=$(find "$1" -name thud.pc)
    flags=$(PKG_CONFIG_PATH=${file%/*}${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} pkg-config --cflags --libs thud)
    xargs c++ -std=c++20 game/stacking.cpp -o stacking <<<"$flags"
    LD_LIBRARY_PATH=${file%/*/*} stacks ./stacking "$(all_backends)"
    xargs cc -std=c99 -pedantic-errors c_game/stacking.c -o stacking <<<"$flags"
    LD_LIBRARY_PATH=${file%/*/*} stacks ./stacking "$(all_backends)"
}
