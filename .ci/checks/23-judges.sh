# The judges' programs give the judges' answers, in under 4 MB.
. .ci/lib.sh
need_packages time
make build/bin/boj1525 build/bin/aoj0190

for input in "$SHARED"/judges/*.in; do
    name=$(basename "$input" .in)
    env time -f %M -o "$SCRATCH/peak" "build/bin/${name%%-*}" <"$input" | cmp - "${input%.in}.out"
    echo "$name: right, in $(<"$SCRATCH/peak") KiB"
    [ "$(<"$SCRATCH/peak")" -lt 3900 ] || fail "$name took too much memory"
done
