#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd /autograder/source
packages=()
# shellcheck source=/dev/null
source settings.sh

chmod +x juror
if ! ./juror --version; then
  echo "This juror does not run here. Write the zip with one from the x86_64 wheel, .deb or archive." >&2
  exit 1
fi

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"

# Only for the log, since submissions are graded in another container than this.
./juror doctor || true
