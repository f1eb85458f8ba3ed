// Solves one hard board of any puzzle on a cluster. Rank 0 hands out work items, and the other ranks search them.
//
//     make build/bin/mpi && mpirun -n 8 build/bin/mpi 64 '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4' board.checkpoint
//
// The first argument is the MiB of a table that each rank builds, or a table's file, which also gives the goal.
// The checkpoint file holds the earliest item that is not finished. After a kill, the same command goes on from it.
#include "parallel.h"
#include <errno.h>
#include <mpi.h>
#include <unistd.h>

enum { ITEMS_PER_WORKER = 100, SLICE = 1000000, SECONDS_BETWEEN_CHECKPOINTS = 1 };
enum { TAG_ITEM, TAG_STOP, TAG_SOLVED, TAG_UNSOLVED };

// An error on one rank ends them all, or the others would wait for it for ever.
static void quit(void) {
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

// Answers each item with its moves, or with none.
static void work(taquin_context *context) {
    for (;;) {
        taquin_work_item item;
        MPI_Status message;
        MPI_Recv(item.bytes, sizeof item.bytes, MPI_BYTE, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &message);
        if (message.MPI_TAG == TAG_STOP) return;

        check(taquin_context_start_item(context, &item));
        taquin_status status;
        int must_stop = 0;
        while ((status = check(taquin_context_run(context, SLICE))) == TAQUIN_PAUSED && !must_stop) {
            MPI_Iprobe(0, TAG_STOP, MPI_COMM_WORLD, &must_stop, MPI_STATUS_IGNORE);
        }
        taquin_move moves[MOST_MOVES] = {{0, 0}};
        size_t count = 0;
        if (status == TAQUIN_OK) check(taquin_context_moves(context, 0, moves, MOST_MOVES, &count));
        int tag = status == TAQUIN_OK ? TAG_SOLVED : TAG_UNSOLVED;
        MPI_Send(moves, 2 * (int)count, MPI_UINT16_T, 0, tag, MPI_COMM_WORLD);
    }
}

// A kill at any moment leaves the old checkpoint or the new one.
static void save_checkpoint(const char *path, const taquin_work_item *item) {
    char *draft = allocate(strlen(path) + sizeof ".new");
    sprintf(draft, "%s.new", path);
    FILE *file = fopen(draft, "wb");
    if (!file || fwrite(item, sizeof *item, 1, file) != 1 || fflush(file) != 0 || fsync(fileno(file)) != 0 ||
        fclose(file) != 0 || rename(draft, path) != 0) {
        perror(draft);
        fail("the checkpoint cannot be written");
    }
    free(draft);
}

static int load_checkpoint(const char *path, taquin_work_item *item) {
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) return 0;
    if (!file || fread(item, sizeof *item, 1, file) != 1) fail("the checkpoint cannot be read");
    fclose(file);
    return 1;
}

typedef struct {
    taquin_work_item item;
    uint64_t serial; // counts the items handed out, from 1; 0 while the worker is idle
} assignment;

typedef struct {
    taquin_context *dealer;
    const char *checkpoint;
    int ranks, busy, is_solved;
    assignment *assigned; // by rank
    uint64_t serial;
    taquin_move moves[MOST_MOVES];
    size_t count;
} coordinator;

// Waits for an answer, and gives the rank that is now idle.
static int receive_answer(coordinator *self) {
    taquin_move moves[MOST_MOVES];
    MPI_Status message;
    MPI_Recv(moves, 2 * MOST_MOVES, MPI_UINT16_T, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &message);
    if (message.MPI_TAG == TAG_SOLVED) {
        int cells;
        MPI_Get_count(&message, MPI_UINT16_T, &cells);
        self->count = (size_t)cells / 2;
        memcpy(self->moves, moves, self->count * sizeof *moves);
        self->is_solved = 1;
    }
    self->assigned[message.MPI_SOURCE].serial = 0;
    self->busy--;
    return message.MPI_SOURCE;
}

static const taquin_work_item *earliest_unfinished(const coordinator *self) {
    const assignment *earliest = NULL;
    for (const assignment *other = self->assigned + 1; other < self->assigned + self->ranks; other++) {
        if (other->serial > 0 && (!earliest || other->serial < earliest->serial)) earliest = other;
    }
    return earliest ? &earliest->item : NULL;
}

// Has the workers search `item` and the rest of its bound, until one finds a solution.
static void search_bound(coordinator *self, taquin_work_item item) {
    save_checkpoint(self->checkpoint, &item);
    fprintf(stderr, "searching bound %u\n", (unsigned)report_of(self->dealer).lower_bound);
    double saved = MPI_Wtime();
    int has_item = 1;
    for (int unused = 1; !self->is_solved && (has_item || self->busy > 0);) {
        int rank = has_item && unused < self->ranks ? unused++ : receive_answer(self);
        if (self->is_solved) return;
        if (has_item) {
            self->assigned[rank] = (assignment){item, ++self->serial};
            self->busy++;
            MPI_Send(item.bytes, sizeof item.bytes, MPI_BYTE, rank, TAG_ITEM, MPI_COMM_WORLD);
            has_item = check(taquin_context_next_item(self->dealer, &item, &item)) == TAQUIN_OK;
        }
        if (self->busy > 0 && MPI_Wtime() - saved >= SECONDS_BETWEEN_CHECKPOINTS) {
            save_checkpoint(self->checkpoint, earliest_unfinished(self));
            saved = MPI_Wtime();
        }
    }
}

static void stop_workers(coordinator *self) {
    MPI_Request *stops = allocate((size_t)self->ranks * sizeof *stops);
    for (int rank = 1; rank < self->ranks; rank++) {
        MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_STOP, MPI_COMM_WORLD, &stops[rank]);
    }
    while (self->busy > 0) receive_answer(self);
    for (int rank = 1; rank < self->ranks; rank++) MPI_Wait(&stops[rank], MPI_STATUS_IGNORE);
    free(stops);
}

static void coordinate(taquin_context *dealer, const board *start, const char *checkpoint, int ranks) {
    coordinator self = {.dealer = dealer, .checkpoint = checkpoint, .ranks = ranks};
    self.assigned = memset(allocate((size_t)ranks * sizeof(assignment)), 0, (size_t)ranks * sizeof(assignment));
    const size_t count = ITEMS_PER_WORKER * (size_t)(ranks - 1);

    taquin_work_item item;
    if (load_checkpoint(checkpoint, &item)) {
        check(taquin_context_start_item(dealer, &item)); // refuses another board's item, and takes this one's bound
        fprintf(stderr, "going on from %s\n", checkpoint);
    } else {
        split_search(dealer, count, &item);
    }
    for (search_bound(&self, item); !self.is_solved; search_bound(&self, item)) {
        check(taquin_context_raise_lower_bound(dealer, report_of(dealer).lower_bound + 1));
        split_search(dealer, count, &item);
    }
    stop_workers(&self);
    print_solution(start, self.moves, self.count);
    if (fflush(stdout) != 0) fail("the solution cannot be written");
    remove(checkpoint);
    free(self.assigned);
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc != 4 || ranks < 2) fail("usage: mpirun -n RANKS mpi MEBIBYTES|TABLE BOARD CHECKPOINT, on 2 or more");

    const problem posed = read_problem(argv[1], argv[2]);
    taquin_context *context = make_context(posed.table);
    start_solvable(context, &posed);
    if (rank == 0) coordinate(context, &posed.start, argv[3], ranks);
    else work(context);
    MPI_Finalize();
    return 0;
}
