#!/usr/bin/env bash
# Installs what is missing, builds Thud and runs its tests on every backend. It needs no display.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh

install_packages "${build_packages[@]}" "${test_packages[@]}"
build_preset release -DTHUD_BUILD_TESTS=ON -DTHUD_BUILD_BENCHMARKS=ON
test_preset release

echo
echo "The tests passed on these backends:"
build/bin/thud backends
