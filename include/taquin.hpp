// taquin for C++17: types that own the C library's objects. MIT licence.
//
// Start with Context. Each member does what the C function of its name does, so taquin.h is the reference; get() gives
// the handle for the functions that have no member. An object keeps alive all that it borrows. Errors are statuses,
// never exceptions. Memory that cannot be had for a table or an object is TAQUIN_MEMORY_TOO_SMALL.

#ifndef TAQUIN_HPP
#define TAQUIN_HPP

#include "taquin.h"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// <X11/Xlib.h> defines this word as a macro. A program that includes it can write taquin_status for taquin::Status.
#pragma push_macro("Status")
#undef Status

namespace taquin {

using Status = taquin_status;
using Move = taquin_move;
using Report = taquin_report;
using ContextInfo = taquin_context_info;
using Checkpoint = taquin_checkpoint;
using WorkItem = taquin_work_item;
using Grade = taquin_grade;

// A value, with TAQUIN_OK or TAQUIN_GOOD_ENOUGH; or the status that says why there is none. Taking the value of one that
// has none aborts, with its message.
template <class T> class [[nodiscard]] Result {
  public:
    explicit Result(Status status, T value) : status_(status) {
        if (status == TAQUIN_OK || status == TAQUIN_GOOD_ENOUGH) value_.emplace(std::move(value));
    }

    explicit operator bool() const {
        static_assert(!std::is_same_v<T, bool>, "write *result for the answer, or look at status()");
        return value_.has_value();
    }
    Status status() const { return status_; }
    const char *message() const { return taquin_status_message(status_); }

    T &operator*() & { return expect(), *value_; }
    const T &operator*() const & { return expect(), *value_; }
    // By value, so that a range-for over a temporary is safe.
    T operator*() && { return expect(), std::move(*value_); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }

  private:
    void expect() const {
        if (value_) return;
        std::fprintf(stderr, "taquin: %s\n", message());
        std::abort();
    }

    Status status_;
    std::optional<T> value_;
};

// A board as an argument: a view of a vector, an array or a braced list of uint16_t.
class BoardView {
  public:
    BoardView(const uint16_t *labels, size_t cells) : labels_(labels), cells_(cells) {}
    BoardView(std::initializer_list<uint16_t> labels) : BoardView(labels.begin(), labels.size()) {}
    template <class Labels, class = decltype(std::data(std::declval<const Labels &>()))>
    BoardView(const Labels &labels) : BoardView(std::data(labels), std::size(labels)) {}

    const uint16_t *data() const { return labels_; }
    size_t size() const { return cells_; }
    bool fits(uint16_t width, uint16_t height) const { return cells_ == size_t{width} * height; }

  private:
    const uint16_t *labels_;
    size_t cells_;
};

namespace detail {

template <class Struct> struct Sized : Struct {
    Sized() : Struct{} { this->struct_size = sizeof(Struct); }
};

// Memory that holds on to what the object in it borrows. A handle shares its ownership, and is null once moved from.
struct Block {
    explicit Block(size_t bytes) : data(std::malloc(bytes ? bytes : 1), std::free), length(data ? bytes : 0) {}
    std::unique_ptr<void, void (*)(void *)> data;
    size_t length;
    std::shared_ptr<const void> borrowed;
};

template <class Handle> class Owner {
  public:
    Handle *get() const { return handle_.get(); }

  protected:
    // Calls init(memory, size, &handle) on `size` new bytes.
    template <class Init> Status place(size_t size, Init init, std::shared_ptr<const void> borrowed = {}) {
        auto block = std::make_shared<Block>(size);
        if (!block->data) return TAQUIN_MEMORY_TOO_SMALL;
        block->borrowed = std::move(borrowed);
        Handle *handle = nullptr;
        const Status status = init(block->data.get(), block->length, &handle);
        handle_ = std::shared_ptr<Handle>(block, handle);
        return status;
    }

    // For an object in the caller's memory. It allocates nothing.
    void adopt(Handle *handle) { handle_ = std::shared_ptr<Handle>(std::shared_ptr<void>(), handle); }

    template <class Other> static std::shared_ptr<const void> share(const Owner<Other> &other) { return other.handle_; }

  private:
    template <class> friend class Owner;
    std::shared_ptr<Handle> handle_;
};

// Objects that change can be moved but not copied.
struct Unique {
    Unique() = default;
    Unique(Unique &&) = default;
    Unique &operator=(Unique &&) = default;
};

} // namespace detail

// The C options, with their defaults.
using ContextOptions = detail::Sized<taquin_context_options>;
using SolveOptions = detail::Sized<taquin_solve_options>;
using BuilderOptions = detail::Sized<taquin_builder_options>;

// A shortest solution of a small board, by taquin_solve.
inline Result<std::vector<Move>> solve(uint16_t width, uint16_t height, BoardView board,
                                       const SolveOptions &options = {}) {
    std::vector<Move> moves(TAQUIN_SOLVE_MAX_MOVES);
    size_t length = 0;
    Status status = TAQUIN_BAD_SIZE;
    if (board.fits(width, height))
        status = taquin_solve(width, height, board.data(), &options, moves.data(), moves.size(), &length);
    moves.resize(status == TAQUIN_OK ? length : 0);
    return Result(status, std::move(moves));
}

// A goal for a Context that keeps the tiles of `list`, as in "1-4,9", and has TAQUIN_ANY on every other open cell.
inline Result<std::vector<uint16_t>> keep_only(uint16_t width, uint16_t height, BoardView goal, const char *list) {
    std::vector<uint16_t> kept(goal.data(), goal.data() + goal.size()), scratch(2 * goal.size());
    if (!goal.fits(width, height)) return Result(TAQUIN_BAD_SIZE, kept);
    const size_t length = list ? std::strlen(list) : 0;
    const Status status = taquin_goal_keep_only(width, height, kept.data(), list, length, 0, scratch.data(), nullptr);
    return Result(status, std::move(kept));
}

// The moves that take these back.
inline std::vector<Move> invert(std::vector<Move> moves) {
    taquin_moves_invert(moves.data(), moves.size());
    return moves;
}

// The board that moves lead to. With TAQUIN_ILLEGAL_MOVE, `*illegal` is that move's index.
inline Result<std::vector<uint16_t>> play(uint16_t width, uint16_t height, BoardView board,
                                          const std::vector<Move> &moves, size_t *illegal = nullptr) {
    std::vector<uint16_t> end(board.data(), board.data() + board.size());
    Status status = board.fits(width, height) ? TAQUIN_OK : TAQUIN_BAD_SIZE;
    for (size_t index = 0; index < moves.size() && status == TAQUIN_OK; index++) {
        status = taquin_board_play(width, height, end.data(), moves[index].source, moves[index].target);
        if (illegal && status == TAQUIN_ILLEGAL_MOVE) *illegal = index;
    }
    return Result(status, std::move(end));
}

// The board that moves solve. With TAQUIN_ILLEGAL_MOVE, `*illegal` is the index of one that cannot be taken back.
inline Result<std::vector<uint16_t>> undo(uint16_t width, uint16_t height, BoardView goal,
                                          const std::vector<Move> &moves, size_t *illegal = nullptr) {
    auto board = play(width, height, goal, invert(moves), illegal);
    if (illegal && board.status() == TAQUIN_ILLEGAL_MOVE) *illegal = moves.size() - 1 - *illegal;
    return board;
}

// The calls for games take a rectangle without walls. An empty goal is the tiles from 1 up, and then one blank.
namespace detail {

inline const uint16_t *goal_or_null(BoardView goal) { return goal.size() > 0 ? goal.data() : nullptr; }

inline bool goal_fits(uint16_t width, uint16_t height, BoardView goal) {
    return goal.size() == 0 || goal.fits(width, height);
}

} // namespace detail

// Write `if (*is_solvable(...))`: without the star, it does not compile.
inline Result<bool> is_solvable(uint16_t width, uint16_t height, BoardView board, BoardView goal = {}) {
    if (!board.fits(width, height) || !detail::goal_fits(width, height, goal)) return Result(TAQUIN_BAD_SIZE, false);
    uint32_t answer = 0;
    const Status status = taquin_board_is_solvable(width, height, detail::goal_or_null(goal), board.data(), &answer);
    return Result(status, answer != 0);
}

// The board after a tap, which slides every tile from the move's source up to the blank on its target.
inline Result<std::vector<uint16_t>> push(uint16_t width, uint16_t height, BoardView board, Move move) {
    std::vector<uint16_t> end(board.data(), board.data() + board.size());
    if (!board.fits(width, height)) return Result(TAQUIN_BAD_SIZE, end);
    const Status status = taquin_board_push(width, height, end.data(), move.source, move.target);
    return Result(status, std::move(end));
}

struct Walk {
    std::vector<uint16_t> board;
    // They solve the board.
    std::vector<Move> moves;
};

// A board that is `steps` moves from the goal, with those moves.
inline Result<Walk> walk(uint16_t width, uint16_t height, uint32_t steps, uint64_t seed, BoardView goal = {}) {
    const bool has_sides = width <= TAQUIN_MAX_SIDE && height <= TAQUIN_MAX_SIDE;
    if (!has_sides || !detail::goal_fits(width, height, goal)) return Result(TAQUIN_BAD_SIZE, Walk());
    Walk made{std::vector<uint16_t>(size_t{width} * height), std::vector<Move>(steps)};
    const Status status =
        taquin_board_walk(width, height, detail::goal_or_null(goal), steps, seed, made.board.data(), made.moves.data());
    return Result(status, std::move(made));
}

// A grid and its goal. Copies are cheap, and threads may share them.
class Puzzle : public detail::Owner<taquin_puzzle> {
  public:
    static Result<Puzzle> create(uint16_t width, uint16_t height, BoardView goal) {
        Puzzle puzzle;
        puzzle.cells_ = size_t{width} * height;
        size_t size = 0;
        Status status = goal.size() == puzzle.cells_ ? taquin_puzzle_size(width, height, &size) : TAQUIN_BAD_SIZE;
        auto init = [&](void *memory, size_t length, taquin_puzzle **handle) {
            return taquin_puzzle_init(memory, length, width, height, goal.data(), handle);
        };
        if (status == TAQUIN_OK) status = puzzle.place(size, init);
        return Result(status, std::move(puzzle));
    }

    size_t cells() const { return cells_; }

  private:
    Puzzle() = default;
    size_t cells_ = 0;
};

// A pattern table with its bytes. Copies share them, and so may threads. An empty one stands for no table.
class Table : public detail::Owner<taquin_table> {
  public:
    // Runs a builder to its end, on this thread.
    static Result<Table> build(const Puzzle &puzzle, const BuilderOptions &options = {}) {
        size_t size = 0, length = 0;
        Status status = taquin_builder_size(puzzle.get(), &options, &size, &length, nullptr);
        if (status != TAQUIN_OK) return Result(status, Table());
        const detail::Block scratch(size);
        auto bytes = std::make_shared<detail::Block>(length);
        if (!scratch.data || !bytes->data) return Result(TAQUIN_MEMORY_TOO_SMALL, Table());
        taquin_builder *builder = nullptr;
        status =
            taquin_builder_init(scratch.data.get(), size, puzzle.get(), &options, bytes->data.get(), length, &builder);
        if (status != TAQUIN_OK) return Result(status, Table());
        do status = taquin_builder_run(builder, UINT64_MAX);
        while (status == TAQUIN_PAUSED);
        return status == TAQUIN_OK ? open(std::move(bytes)) : Result(status, Table());
    }

    // Copies a table's bytes, as they came from a file, and verifies them.
    static Result<Table> load(const void *data, size_t length) {
        if (!data && length > 0) return Result(TAQUIN_BAD_POINTER, Table());
        auto bytes = std::make_shared<detail::Block>(length);
        if (!bytes->data) return Result(TAQUIN_MEMORY_TOO_SMALL, Table());
        if (length > 0) std::memcpy(bytes->data.get(), data, length);
        return open(std::move(bytes));
    }

    // The bytes, to be saved.
    const void *data() const { return bytes_ ? bytes_->data.get() : nullptr; }
    size_t size() const { return bytes_ ? bytes_->length : 0; }

  private:
    static Result<Table> open(std::shared_ptr<const detail::Block> bytes) {
        Table table;
        table.bytes_ = std::move(bytes);
        auto init = [&](void *memory, size_t length, taquin_table **handle) {
            return taquin_table_init(memory, length, table.data(), table.size(), handle);
        };
        const Status status = table.place(TAQUIN_TABLE_SIZE, init, table.bytes_);
        return Result(status, std::move(table));
    }

    std::shared_ptr<const detail::Block> bytes_;
};

// Solves boards of any puzzle in one buffer, with the tables that pay. In a goal, TAQUIN_ANY may hold anything.
//
// A member that is given no node budget works until it has an outcome.
class Context : public detail::Owner<taquin_context>, detail::Unique {
  public:
    using Seconds = std::chrono::duration<double>;

    // In a buffer of its own.
    static Result<Context> create(size_t length = 256ul << 20, const ContextOptions &options = {}) {
        Context context(options);
        const Status status = context.place(length, [&](void *memory, size_t, taquin_context **handle) {
            return taquin_context_init(memory, length, &options, handle);
        });
        return Result(status, std::move(context));
    }

    // In the caller's buffer, which must outlive it. Only threads, and members that give a vector or a Table, allocate.
    static Result<Context> create(void *memory, size_t length, const ContextOptions &options = {}) {
        Context context(options);
        taquin_context *handle = nullptr;
        const Status status = taquin_context_init(memory, length, &options, &handle);
        context.adopt(handle);
        return Result(status, std::move(context));
    }

    Result<std::vector<Move>> solve(uint16_t width, uint16_t height, BoardView board,
                                    const SolveOptions &options = {}) {
        size_t length = 0;
        const uint16_t *labels = take(width, height, board);
        return solution(labels ? taquin_context_solve(get(), width, height, labels, &options, nullptr, 0, &length)
                               : TAQUIN_BAD_SIZE);
    }

    // The best solution that the time allows, which is never longer than `known`. The report says if it is shortest.
    template <class Thread = void>
    Result<std::vector<Move>> shorten(uint16_t width, uint16_t height, BoardView board, const std::vector<Move> &known,
                                      Seconds time, const SolveOptions &options = {}) {
        Status status = start(width, height, board, options);
        if (status == TAQUIN_OK) status = offer(known);
        if (status == TAQUIN_OK) status = finish<Thread>(time);
        const bool is_unproved = status == TAQUIN_PAUSED || status == TAQUIN_GAVE_UP;
        return solution(is_unproved && report().length != TAQUIN_NO_LENGTH ? TAQUIN_OK : status);
    }

    // There is none, with TAQUIN_END, on the goal. A context follows one game, so give each game its own.
    Result<Move> hint(uint16_t width, uint16_t height, BoardView board, uint64_t node_budget,
                      const SolveOptions &options = {}) {
        Move move{};
        const uint16_t *labels = take(width, height, board);
        if (!labels) return Result(TAQUIN_BAD_SIZE, move);
        const Status status = taquin_context_hint(get(), width, height, labels, &options, node_budget, &move);
        return Result(status, move);
    }

    // The members below work on the board that this has started.
    [[nodiscard]] Status start(uint16_t width, uint16_t height, BoardView board, const SolveOptions &options = {}) {
        const uint16_t *labels = take(width, height, board);
        return labels ? taquin_context_start(get(), width, height, labels, &options) : TAQUIN_BAD_SIZE;
    }

    [[nodiscard]] Status offer(const std::vector<Move> &known) {
        return taquin_context_offer(get(), known.data(), known.size());
    }

    [[nodiscard]] Status run(uint64_t node_budget = UINT64_MAX) {
        return repeat(node_budget, [&] { return taquin_context_run(get(), node_budget); });
    }

    // Runs until there is an outcome, or gives TAQUIN_PAUSED once the time is up. finish<std::thread>() shares the work
    // between as many threads as the options name.
    //
    // The brackets round `max` keep <windows.h>'s macro of that name from expanding.
    template <class Thread = void> [[nodiscard]] Status finish(Seconds time = (Seconds::max)()) {
        const auto started = std::chrono::steady_clock::now();
        const auto micros = [](double seconds) { return seconds < 1e12 ? uint64_t(seconds * 1e6) : UINT64_MAX; };
        const uint64_t allowed = time.count() > 0 ? micros(time.count()) : 0;
        for (uint64_t elapsed = 0;;) {
            // So many nodes take a few hundredths of the time that is left.
            const uint64_t slice = 1024 + (allowed - elapsed < 500000 ? allowed - elapsed : 500000);
            Status status = taquin_context_set_clock(get(), elapsed, allowed);
            if constexpr (!std::is_void_v<Thread>) status = status == TAQUIN_OK ? share_out<Thread>(slice) : status;
            if (status == TAQUIN_OK) status = run(slice);
            elapsed = micros(Seconds(std::chrono::steady_clock::now() - started).count());
            if (status != TAQUIN_PAUSED || elapsed >= allowed) return status;
        }
    }

    Report report() const {
        Report result = detail::Sized<Report>();
        if (taquin_context_report(get(), &result) != TAQUIN_OK) result.length = TAQUIN_NO_LENGTH;
        return result;
    }

    // A copy of the best solution so far. It is empty while there is none.
    std::vector<Move> moves() const {
        std::vector<Move> result(report().move_count);
        size_t count = 0;
        taquin_context_moves(get(), 0, result.data(), result.size(), &count);
        result.resize(count);
        return result;
    }

    // What is proved so far, as plain bytes. The best solution is not part of it: keep moves() beside it, for offer().
    Result<Checkpoint> save() const {
        Checkpoint checkpoint{};
        const Status status = taquin_context_save(get(), &checkpoint);
        return Result(status, checkpoint);
    }

    [[nodiscard]] Status restore(const Checkpoint &checkpoint) { return taquin_context_restore(get(), &checkpoint); }

    [[nodiscard]] Status raise_lower_bound(uint32_t bound) { return taquin_context_raise_lower_bound(get(), bound); }

    // The items of the present bound are a series that ends with TAQUIN_END.
    Result<WorkItem> first_item(size_t count) {
        WorkItem item{};
        const Status status = taquin_context_first_item(get(), count, &item);
        return Result(status, item);
    }

    Result<WorkItem> next_item(const WorkItem &item) {
        WorkItem next{};
        const Status status = taquin_context_next_item(get(), &item, &next);
        return Result(status, next);
    }

    [[nodiscard]] Status start_item(const WorkItem &item) { return taquin_context_start_item(get(), &item); }

    // Each of these three gives a series, which ends with a status.
    Result<Move> next_best_move(uint64_t node_budget = UINT64_MAX) {
        Move move{};
        const auto next = [&] { return taquin_context_next_best_move(get(), node_budget, &move); };
        const Status status = repeat(node_budget, next);
        return Result(status, move);
    }

    Result<std::vector<Move>> next_solution(uint64_t node_budget = UINT64_MAX) {
        return solution(repeat(node_budget, [&] { return taquin_context_next_solution(get(), node_budget); }));
    }

    Result<std::vector<uint16_t>> next_scramble(uint32_t distance, uint64_t seed, uint64_t node_budget = UINT64_MAX) {
        std::vector<uint16_t> board(cells_);
        const Status status = repeat(node_budget, [&] {
            return taquin_context_next_scramble(get(), distance, seed, node_budget, board.data(), board.size());
        });
        return Result(status, std::move(board));
    }

    // Gives `grades` one item for the board, and one for each move of the attempt. With TAQUIN_PAUSED they are bounds.
    [[nodiscard]] Status grade(const std::vector<Move> &attempt, std::vector<Grade> &grades,
                               uint64_t node_budget = UINT64_MAX) {
        grades.resize(attempt.size() + 1);
        return repeat(node_budget, [&] {
            return taquin_context_grade(get(), attempt.data(), attempt.size(), node_budget, grades.data());
        });
    }

    ContextInfo info() const {
        ContextInfo result = detail::Sized<ContextInfo>();
        taquin_context_describe(get(), &result);
        return result;
    }

    // An empty Table takes the last one back.
    [[nodiscard]] Status use_table(const Table &stored) {
        const Status status = taquin_context_use_table(get(), stored.get());
        if (status != TAQUIN_TABLE_MISMATCH) lent_ = stored;
        return status;
    }

    // A copy of the largest table that it has built for the last board's puzzle.
    Result<Table> table() const {
        const void *bytes = nullptr;
        size_t length = 0;
        const Status status = taquin_context_table(get(), &bytes, &length);
        return status == TAQUIN_OK ? Table::load(bytes, length) : Result(status, Table());
    }

  private:
    explicit Context(const ContextOptions &options) : threads_(options.threads) {}

    // The labels of the next board, or null if it has another size.
    const uint16_t *take(uint16_t width, uint16_t height, BoardView board) {
        return board.fits(width, height) ? (cells_ = board.size(), board.data()) : nullptr;
    }

    Result<std::vector<Move>> solution(Status status) const {
        const bool has_one = status == TAQUIN_OK || status == TAQUIN_GOOD_ENOUGH;
        return Result(status, has_one ? moves() : std::vector<Move>());
    }

    template <class Call> static Status repeat(uint64_t node_budget, Call call) {
        Status status = call();
        while (status == TAQUIN_PAUSED && node_budget == UINT64_MAX) status = call();
        return status;
    }

    template <class Thread> Status share_out(uint64_t node_budget) {
        size_t count = 0;
        const Status status = taquin_context_split(get(), &count);
        std::atomic<size_t> next{0};
        const auto work = [&] {
            for (size_t index; (index = next++) < count;) taquin_context_run_item(get(), index, node_budget);
        };
        struct Crew : std::vector<Thread> {
            ~Crew() {
                for (Thread &thread : *this) thread.join();
            }
        } crew;
        while (crew.size() + 1 < count && crew.size() + 1 < threads_) crew.emplace_back(work);
        work();
        return status;
    }

    Table lent_;
    size_t threads_, cells_ = 0;
};

// Deals uniformly random boards that can reach the goal.
class Scrambler : public detail::Owner<taquin_scrambler>, detail::Unique {
  public:
    static Result<Scrambler> create(const Puzzle &puzzle, uint64_t seed) {
        Scrambler scrambler;
        scrambler.cells_ = puzzle.cells();
        size_t size = 0;
        Status status = taquin_scrambler_size(puzzle.get(), &size);
        auto init = [&](void *memory, size_t length, taquin_scrambler **handle) {
            return taquin_scrambler_init(memory, length, puzzle.get(), seed, handle);
        };
        if (status == TAQUIN_OK) status = scrambler.place(size, init, share(puzzle));
        return Result(status, std::move(scrambler));
    }

    std::vector<uint16_t> deal() {
        std::vector<uint16_t> board(cells_);
        if (taquin_scrambler_deal(get(), board.data(), board.size()) != TAQUIN_OK) board.clear();
        return board;
    }

  private:
    Scrambler() = default;
    size_t cells_ = 0;
};

} // namespace taquin

#pragma pop_macro("Status")

#endif // TAQUIN_HPP
