# taquin.h only ever adds to the ABI baseline.
. .ci/lib.sh
need_packages abigail-tools

tests/release/abi.sh check || fail "taquin.h breaks the ABI"

# planted allowed|refused SED_SCRIPT: the verdict on an edited header.
planted() {
    local code=0
    sed "$2" include/taquin.h >"$SCRATCH/taquin.h"
    ! cmp -s include/taquin.h "$SCRATCH/taquin.h" || fail "$2 changes nothing"
    tests/release/abi.sh check "$SCRATCH/taquin.h" >"$SCRATCH/log" 2>&1 || code=$?
    case $1:$code in
    allowed:0 | refused:4 | refused:12) ;;
    *) fail "$2 should be $1, but gave exit code $code: $(cat "$SCRATCH/log")" ;;
    esac
}

append='s/^} taquin_report;/    uint64_t later;\n&/'
planted allowed "$append"
planted allowed 's/^uint32_t taquin_version(void);/&\nuint32_t taquin_later(void);\n#define TAQUIN_LATER 1/'
planted refused 's/uint32_t lower_bound;/float lower_bound;/'
planted refused "$append; s/uint32_t lower_bound;/int32_t lower_bound;/"
planted refused 's/uint32_t lower_bound;/uint32_t bound;/'
planted refused 's/uint32_t lower_bound;/uint32_t earlier;\n    &/'
planted refused 's/^} taquin_move;/    uint16_t later;\n&/'
planted refused 's/\(taquin_context_run(.*\)uint64_t/\1uint32_t/'
planted refused 's/taquin_context_run(taquin_context/taquin_context_run(taquin_guide/'
planted refused '/^taquin_status taquin_table_verify(/d'
planted refused 's/^#define TAQUIN_BAD_TEXT .*/#define TAQUIN_BAD_TEXT -99/'
planted refused '/^#define TAQUIN_GOAL_SNAIL /d'
