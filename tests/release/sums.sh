#!/usr/bin/env bash
# Usage: tests/release/sums.sh SERIES, from the root of a clone
#
# Checks that no frozen caller or stored file has been edited, in the tree or by any commit. What users stored opens in
# every release, so those files stay for ever. The callers of a series before SERIES, such as 0.2, may go, all at once.
set -euo pipefail
series=$1
frozen=tests/release/frozen
sums=$frozen/SHA256SUMS

if ! find $frozen/*/ tests/release/stored core/tests/format*/ -type f -exec sha256sum {} + | sort | diff - <(sort $sums)
then
    echo "error: these files are never changed; a new one gets a line in $sums" >&2
    exit 1
fi

is_retired_caller() {
    [[ $1 =~ ^$frozen/([^/]+)/ ]] && [ "${BASH_REMATCH[1]}" != "$series" ] && [ ! -e "$frozen/${BASH_REMATCH[1]}" ]
}

# Every line that the list ever had is still in it.
git log --format= --patch -- $sums | sed -n 's/^+\([0-9a-f]\{64\}  \)/\1/p' | while read -r sum path; do
    grep -qxF "$sum  $path" $sums || is_retired_caller "$path" || {
        echo "error: $path has been changed or removed, with its line in $sums" >&2
        exit 1
    }
done
