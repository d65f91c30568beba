#!/usr/bin/env bash
# demo.sh [SCENE]: installs what is missing, builds Thud, and runs a scene on every backend. It
# prints where the bodies end up and saves a picture of each run. It needs no display.
set -euo pipefail

scene=samples/scenes/tower.toml
if (($# == 1)) && [[ -f $1 ]]; then
    scene=$(cd "$(dirname -- "$1")" && pwd)/$(basename -- "$1")
elif (($# > 0)); then
    echo "usage: tools/demo.sh [SCENE], where SCENE is a scene file that exists" >&2
    exit 2
fi

cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh

# side_by_side TRACE...: the last row of each body in each trace, with a column for each trace.
side_by_side() {
    LC_ALL=C awk -F, '
        FNR == 1 { run[++runs] = FILENAME; gsub(/.*\/|\.csv$/, "", run[runs]); next }
        {
            # A name may hold commas, so the numbers are counted from the end.
            body = $2
            for (i = 3; i <= NF - 5; ++i) body = body "," $i
            if (!(body in known)) { known[body]; order[++bodies] = body }
            place[runs, body] = sprintf("%9.2f %8.2f", $(NF - 4), $(NF - 3))
        }
        END {
            printf "%-12s", ""
            for (r = 1; r <= runs; ++r) printf " %20s", run[r]
            printf "\n%-12s", "body"
            for (r = 1; r <= runs; ++r) printf " %11s %8s", "x", "y"
            for (b = 1; b <= bodies; ++b) {
                printf "\n%-12s", order[b]
                for (r = 1; r <= runs; ++r) printf " %20s", place[r, order[b]]
            }
            print ""
        }' "$@"
}

install_packages "${build_packages[@]}"
build_preset release -DTHUD_BUILD_TESTS=OFF -DTHUD_BUILD_BENCHMARKS=OFF

declare -r results=build/demo
declare -a traces=()
mkdir -p "$results"
backends=$(build/bin/thud backends)

printf '\n%s\n\n' "$scene"
while read -r backend _; do
    table=$(build/bin/thud run "$scene" --backend "$backend" \
        --trace "$results/$backend.csv" --png "$results/$backend.png")
    echo "${table%%$'\n'*}"
    traces+=("$results/$backend.csv")
done <<<"$backends"

echo
side_by_side "${traces[@]}"
printf '\nPictures:\n'
printf '  %s\n' "${traces[@]/%.csv/.png}"
if [[ -x build/bin/stacking ]]; then echo "For a window with crates to drop: build/bin/stacking"; fi
