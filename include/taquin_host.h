// taquin's host: the solver with its own memory, threads, clock and cache of tables. MIT licence.
//
// Three calls solve a board: taquin_host_new, taquin_host_solve and taquin_host_free. Link libtaquin_host, which has
// all of libtaquin too. Boards, statuses and struct_size are as taquin.h describes them.
//
// - A host serves one call at a time; another gets TAQUIN_WRONG_STATE. Only taquin_host_share and taquin_host_cancel
//   may be called meanwhile.
// - `seconds` is a time limit, which may be INFINITY. When it has passed, a call gives TAQUIN_GAVE_UP with what it has.
// - What an output points to is the host's own, until its next call but taquin_host_describe. No call keeps a pointer
//   that it is given, except taquin_host_use_table and a call that pauses.
// - It writes to disk only if it is given a cache, and it never calls back.
// - A bug gives TAQUIN_INTERNAL_ERROR. If later calls give that too, the host can only be freed.
// - A forked child may go on with every host that was not in a call at the fork.

#ifndef TAQUIN_HOST_H
#define TAQUIN_HOST_H

// Generated from host-ffi/src and host-ffi/cbindgen.toml by `make header`.

#include "taquin.h"

// A shortest solution, as from taquin_host_solve. It may also give TAQUIN_OVER_LIMIT or TAQUIN_GOOD_ENOUGH.
#define TAQUIN_ASK_SOLUTION 0

// Every move that starts a shortest solution, by source and then by target. After TAQUIN_GAVE_UP the answer has those
// that are known, and the first of the best solution. In the multi-tile metric, such a move goes from the farthest tile
// that it pushes to the blank.
#define TAQUIN_ASK_BEST_MOVES 1

// The next of all shortest solutions, in dictionary order. TAQUIN_END means that there are no more.
#define TAQUIN_ASK_NEXT_SOLUTION 2

// A solver with its memory, threads, clock and tables.
typedef struct taquin_host taquin_host;

// A host's settings.
typedef struct {
    uint32_t struct_size;
    // A TAQUIN_METRIC_*.
    uint32_t metric;
    // Up to 1,024, of which at most two for each core are used. 0: one for each core.
    uint32_t threads;
    // 1: it looks only for shortest solutions, and has none until then.
    uint32_t shortest_only;
    // The most bytes of a table. 0: 256 MiB. 1 allows none.
    uint64_t memory;
    // A call that has worked for so long gives TAQUIN_PAUSED: see taquin_host_resume. 0: none pauses.
    uint32_t pause_milliseconds;
    // 1: without a `cache`, use the command's, as TAQUIN_CACHE_DIR and TAQUIN_CACHE_LIMIT set it.
    uint32_t user_cache;
} taquin_host_options;

// What is known of a board.
typedef struct {
    uint32_t struct_size;
    // Of the best solution, in the metric, or TAQUIN_NO_LENGTH.
    uint32_t length;
    // No solution is shorter. It equals the length once that is proved.
    uint32_t lower_bound;
    uint32_t move_count;
    // Always a tile at a time in a solution. They are the host's own, until its next call.
    const taquin_move *moves;
} taquin_answer;

// The limits on a board's search.
typedef struct {
    uint32_t struct_size;
    // Longer solutions are not looked for. 0: none.
    uint32_t move_limit;
    // It gives up after so many nodes. With one thread, no time limit and a given table, a run repeats exactly. 0: none.
    uint64_t node_limit;
    // It stops once the length is at most so many thousandths of the lower bound. 0: only at a proof.
    uint32_t within_permille;
    // The caller's word that no solution is shorter.
    uint32_t lower_bound;
    // 1: it keeps what it knows of the last board, if this one is a few moves from it, as in a game.
    uint32_t follow;
} taquin_host_start_options;

// Which boards to deal.
typedef struct {
    uint32_t struct_size;
    // The first distance.
    uint32_t lowest;
    // The last distance, which is no less.
    uint32_t highest;
    // The boards at each distance. 0: none.
    uint32_t count;
    // It gives the same boards on every platform, and in the command.
    uint64_t seed;
    // 1: no board comes twice, so a distance that has fewer than `count` gives those that exist.
    uint32_t distinct;
} taquin_host_scramble_options;

// Boards with their distances, lowest first. They are the host's own, until its next call.
typedef struct {
    uint32_t struct_size;
    uint32_t count;
    // They lie end to end.
    const uint16_t *boards;
    const uint32_t *distances;
} taquin_scrambles;

// How far a host's last call has got.
typedef struct {
    uint32_t struct_size;
    // The heuristic's value for the board: the lower bound before any search.
    uint32_t estimate;
    // The nodes that the call has generated for the started board, without the work on tables.
    uint64_t nodes;
    // The boards that it has dealt or answered; or after an error of taquin_host_solve_each, the first bad one's index.
    uint64_t done;
    // Of the table in use, or 0.
    uint64_t table_length;
    // NULL, or what went wrong with the cache. Each warning is given once, and lasts until this call is made again.
    const char *warning;
    // After scrambles were past it: the most moves that any board needs.
    uint32_t greatest_distance;
    // How far taquin_host_build_table is, from 0 to 1000.
    uint32_t building_permille;
    // How far the board's proof is, for taquin_host_start. The best solution is not part of it.
    taquin_checkpoint checkpoint;
} taquin_host_info;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a host. It starts no thread and takes little memory until a board needs them.
//
// `cache` is a folder, in UTF-8 on Windows, where up to 4 GiB of tables outlive the process. Processes may share it.
// `options` and `cache` may be NULL.
taquin_status taquin_host_new(const taquin_host_options *options, const char *cache, taquin_host **host);

// Finds a shortest solution, or the best one that `seconds` allow, any work on tables included.
//
// It gives TAQUIN_OK if the solution is proved shortest, TAQUIN_GAVE_UP with the best one when `seconds` have passed,
// or TAQUIN_UNSOLVABLE. If `goal` is NULL, it has the board's labels in rising order and then its blanks.
taquin_status taquin_host_solve(taquin_host *host,
                                uint16_t width,
                                uint16_t height,
                                const uint16_t *board,
                                const uint16_t *goal,
                                double seconds,
                                taquin_answer *answer);

// Frees a host, which may be NULL. The last of those that share a cache waits until its tables are written.
void taquin_host_free(taquin_host *host);

// Drops the last board and copies this one, without search, for the calls that ask about it.
//
// `moves` is a solution to shorten, a tile at a time; with a `count` of 0 there is none. `checkpoint` is from
// taquin_host_describe, for the same board, goal and metric. `goal`, `options` and `checkpoint` may be NULL.
taquin_status taquin_host_start(taquin_host *host,
                                uint16_t width,
                                uint16_t height,
                                const uint16_t *board,
                                const uint16_t *goal,
                                const taquin_host_start_options *options,
                                const taquin_move *moves,
                                size_t count,
                                const taquin_checkpoint *checkpoint);

// Asks a TAQUIN_ASK_* of the board that was started or solved. After TAQUIN_GAVE_UP, asking again goes on from there.
taquin_status taquin_host_ask(taquin_host *host, uint32_t question, double seconds, taquin_answer *answer);

// Finds the distance of every board along an attempt at the board that was started, and which moves were wasted.
//
// `moves` and the `count` + 1 `grades` are as for taquin_context_grade. With TAQUIN_OK the grades are exact, and with
// TAQUIN_GAVE_UP some are bounds. It may also give TAQUIN_UNSOLVABLE.
taquin_status taquin_host_grade(taquin_host *host,
                                const taquin_move *moves,
                                size_t count,
                                double seconds,
                                taquin_grade *grades);

// Deals random boards that are proved to be at each distance of a range, within `seconds` for each board.
//
// They have the tiles and the goal of the board that was started, which may be the goal itself. TAQUIN_UNSOLVABLE means
// that the range goes past the puzzle's greatest distance, which taquin_host_describe has. Then, and after
// TAQUIN_GAVE_UP, `scrambles` has the boards up to the first that is missing.
taquin_status taquin_host_scramble(taquin_host *host,
                                   const taquin_host_scramble_options *options,
                                   double seconds,
                                   taquin_scrambles *scrambles);

// Proves the lengths of `count` boards, which lie end to end, with a board on each thread and no time limit.
//
// `goal_count` is 0 for the usual goal, 1, or `count`. An unsolvable board gets TAQUIN_NO_LENGTH. Unless `best` is NULL,
// each board has `capacity` moves there: those of TAQUIN_ASK_BEST_MOVES, and then zeros. Four for each blank are
// enough, or width + height in the multi-tile metric. After an error, taquin_host_describe names the first bad board.
taquin_status taquin_host_solve_each(taquin_host *host,
                                     uint16_t width,
                                     uint16_t height,
                                     const uint16_t *boards,
                                     size_t count,
                                     const uint16_t *goals,
                                     size_t goal_count,
                                     uint32_t *lengths,
                                     taquin_move *best,
                                     size_t capacity);

// Makes a host that shares the cache and the tables in memory with `other`, for another thread or another game.
//
// They may be freed in any order. `options` may be NULL, and its `user_cache` is not read.
taquin_status taquin_host_share(const taquin_host *other, const taquin_host_options *options, taquin_host **host);

// Makes the call that is running or paused end as if its time had run out. It does nothing to later calls.
//
// Any thread, or a signal handler, may call it.
taquin_status taquin_host_cancel(const taquin_host *host);

// Goes on with a call that gave TAQUIN_PAUSED, and gives its next status. Its outputs are written when it ends.
//
// During a pause no thread searches, but the time runs, and the call still has its arguments. Another call ends it. Do
// not leave a host paused: those that share its tables build none while it is in the middle of one.
taquin_status taquin_host_resume(taquin_host *host);

// Fills in `info`, after a call or during its pause. A field that does not apply is 0.
taquin_status taquin_host_describe(taquin_host *host, taquin_host_info *info);

// Makes the host use this table and no other; or with NULL, its own again. It drops the started board.
//
// It borrows the table's bytes until this call next succeeds, or the host is freed. A table for another metric gives
// TAQUIN_TABLE_MISMATCH, and so does later each board of another puzzle.
taquin_status taquin_host_use_table(taquin_host *host, const taquin_table *table);

// Builds the strongest table for a goal within the host's memory, on all of its threads, to be stored by the caller.
//
// `groups` is NULL, or those of taquin_builder_options as a C string. The bytes are the host's own, until its next call.
taquin_status taquin_host_build_table(taquin_host *host,
                                      uint16_t width,
                                      uint16_t height,
                                      const uint16_t *goal,
                                      const char *groups,
                                      const void **bytes,
                                      size_t *length);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TAQUIN_HOST_H */
