#!/usr/bin/env bash
#SBATCH --job-name=juror-merge
# Joins the shards once every task has ended. Arguments: SHARDS OUT [MERGE_ARGUMENT]...
set -euo pipefail

count=$1 out=$2
shift 2
finished=()
for ((index = 1; index <= count; index++)); do
  results=$out/shards/$index/results.json
  if [[ -e $results ]]; then finished+=("$results"); fi
done
if ((${#finished[@]} == 0)); then
  echo "no shard has finished; see $out/logs" >&2
  exit 2
fi
exec "${JUROR:-juror}" merge "${finished[@]}" --out "$out" "$@"
