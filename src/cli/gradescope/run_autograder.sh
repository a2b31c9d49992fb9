#!/usr/bin/env bash
# Gradescope runs this for each submission. Only the staff sees what it prints.
set -euo pipefail
cd /autograder/source
grade_options=()
# shellcheck source=/dev/null
source settings.sh

# A result without a score is no zero. It stands unless juror replaces it.
results=/autograder/results/results.json
echo '{"output": "Your work could not be judged automatically. This is not a zero."}' >"$results"

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
# A class of one, in which no file of the student's can be taken for a contestant.
mkdir "$work/class"
cp --archive /autograder/submission "$work/class/submission"

status=0
./juror grade "$work/class" "${grade_options[@]}" --out "$work/reports" --no-cache || status=$?
if ((status == 0)); then
  cp "$work/reports/gradescope.json" "$results"
fi
exit "$status"
