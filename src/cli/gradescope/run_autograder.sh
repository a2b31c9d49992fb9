#!/usr/bin/env bash
# Gradescope runs this for each submission. Only the staff sees what it prints.
set -euo pipefail
cd /autograder/source
grade_options=() needed_paths=()
# shellcheck source=/dev/null
source settings.sh

# A result without a score is no zero. It stands unless juror replaces it.
results=/autograder/results/results.json
cat >"$results" <<'END'
{"output": "Your work could not be judged automatically. This is not a zero. Check that you handed in one program, in files with their usual endings, and otherwise tell the course staff."}
END

# Without one of these, a right program could fail.
for path in "${needed_paths[@]}"; do
  if [[ ! -e $path ]]; then
    echo "The languages' settings name $path, which is not here. Add it in setup.sh." >&2
    exit 1
  fi
done

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
# The student's files are one contestant's in a class of one, and no export of a whole class.
mkdir "$work/class"
cp --archive /autograder/submission "$work/class/submission"
rm -rf "$work/class/submission/submission_metadata.yml"

status=0
./juror grade "$work/class" "${grade_options[@]}" --out "$work/reports" --no-cache || status=$?
if ((status == 0)); then
  cp "$work/reports/gradescope.json" "$results"
fi
exit "$status"
