#!/usr/bin/env bash
# side_by_side.sh SUITE
# Runs a GoogleTest suite as several shards at once. A window test plays in real time on a display
# of its own, so it spends most of its time waiting.
set -euo pipefail

declare -ri shards=3
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

declare -a processes=()
for ((shard = 0; shard < shards; ++shard)); do
    GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard "$@" >"$logs/$shard" 2>&1 &
    processes+=($!)
done

declare -i status=0
for shard in "${!processes[@]}"; do
    wait "${processes[shard]}" || status=1
    cat "$logs/$shard"
done
exit "$status"
