#!/usr/bin/env bash
# Submits an array that grades the shards, and a job that merges them. Prints the ids of the two.
# TASKS limits the array to some shards, such as 2,5. JUROR names the binary.
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS OUT [GRADE_ARGUMENT]... [-- MERGE_ARGUMENT...]" >&2
  exit 2
fi
here=$(dirname "${BASH_SOURCE[0]}")
count=$1 out=$2
shift 2
grade_arguments=()
while (($# > 0)) && [[ $1 != -- ]]; do
  grade_arguments+=("$1")
  shift
done
(($# == 0)) || shift

mkdir -p "$out/logs"
array=$(sbatch --parsable --array="${TASKS:-1-$count}" --output="$out/logs/shard-%a.log" \
  "$here/shard.sh" "$count" "$out" "${grade_arguments[@]}")
array=${array%%;*}
# Not afterok: a shard with a JE exits with 3 and is still to be merged, and the merge names those that are absent.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$out/logs/merge.log" \
  "$here/merge.sh" "$count" "$out" "$@")
echo "$array ${merge%%;*}"
