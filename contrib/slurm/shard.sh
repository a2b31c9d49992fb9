#!/usr/bin/env bash
#SBATCH --job-name=juror-shard
#SBATCH --cpus-per-task=1
# One task of the array. Arguments: SHARDS OUT [GRADE_ARGUMENT]...
set -euo pipefail

count=$1 folder=$2/shards/$SLURM_ARRAY_TASK_ID
shift 2
# If this task dies, the results of an earlier one must not stand in for it.
rm -f "$folder/results.json"
exec "${JUROR:-juror}" grade --shard "$SLURM_ARRAY_TASK_ID/$count" --out "$folder" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
