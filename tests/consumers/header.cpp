// Tests of taquin.hpp. They run under AddressSanitizer, which sees memory that is freed too soon or never.

#include <taquin.hpp>

#include <array>
#include <type_traits>

#define CHECK(fact) ((fact) ? void() : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #fact), std::exit(1)))

namespace {

using Board = std::array<uint16_t, 9>;
constexpr Board GOAL{1, 2, 3, 4, 5, 6, 7, 8, 0}, HARDEST{6, 4, 7, 8, 5, 0, 3, 2, 1};

static_assert(std::is_copy_constructible_v<taquin::Puzzle> && std::is_copy_constructible_v<taquin::Table>);
static_assert(!std::is_copy_constructible_v<taquin::Solver> && std::is_nothrow_move_assignable_v<taquin::Solver>);

taquin::Puzzle eight() { return *taquin::Puzzle::create(3, 3, GOAL); }

bool solves(Board board, const std::vector<taquin::Move> &moves) {
    for (auto [source, target] : moves) CHECK(taquin_board_play(3, 3, board.data(), source, target) == TAQUIN_OK);
    return board == GOAL;
}

void solve_gives_moves_or_a_status() {
    size_t count = 0;
    for ([[maybe_unused]] taquin::Move move : *taquin::solve(3, 3, HARDEST)) count++;
    CHECK(count == 31);
    CHECK(taquin::solve(2, 2, {2, 1, 3, 0}).status() == TAQUIN_UNSOLVABLE);
    CHECK(taquin::solve(3, 3, {1, 0}).status() == TAQUIN_BAD_SIZE);
    CHECK(taquin::solve(2, 1, {0, 1})->size() == 1);
    taquin::SolveOptions options;
    options.move_limit = 30;
    CHECK(taquin::solve(3, 3, HARDEST, options).status() == TAQUIN_OVER_LIMIT);
}

void a_bad_goal_gives_no_puzzle() {
    const auto puzzle = taquin::Puzzle::create(2, 2, {1, 2, 3, 4});
    CHECK(!puzzle && std::strstr(puzzle.message(), "no blank"));
    CHECK(taquin::Puzzle::create(4, 4, GOAL).status() == TAQUIN_BAD_SIZE);
}

void a_solver_outlives_its_puzzle_and_table_and_can_be_moved() {
    auto first = *taquin::Solver::create(eight(), *taquin::Table::build(eight()));
    // The sanitizer cannot see into the library, but it overwrites what is freed.
    CHECK(first.start(HARDEST) == TAQUIN_OK && first.moves().empty());
    taquin::Solver second = std::move(first);
    CHECK(first.run() < 0 && first.report().length == TAQUIN_NO_LENGTH);
    CHECK(second.run() == TAQUIN_OK && second.report().length == 31 && solves(HARDEST, second.moves()));
    CHECK(second.start({1, 2, 3}) < 0);
}

void a_table_is_verified_when_it_is_loaded() {
    const auto table = *taquin::Table::build(eight());
    const auto *first = static_cast<const char *>(table.data());
    std::vector<char> bytes(first, first + table.size());
    CHECK(taquin::Table::load(bytes.data(), bytes.size())->size() == table.size());
    bytes.back() ^= 1;
    CHECK(taquin::Table::load(bytes.data(), bytes.size()).status() == TAQUIN_TABLE_DAMAGED);
    CHECK(!taquin::Table::load(nullptr, 0));
    CHECK(taquin::Solver::create(*taquin::Puzzle::create(2, 2, {1, 2, 3, 0}), table).status() == TAQUIN_TABLE_MISMATCH);
    taquin::BuilderOptions options;
    options.budget = 10;
    CHECK(taquin::Table::build(eight(), options).status() == TAQUIN_NO_TABLE_FITS);
}

void hints_lead_a_scramble_to_the_goal() {
    const auto board = taquin::Scrambler::create(eight(), 1)->deal();
    auto hinter = *taquin::Hinter::create(eight());
    CHECK(hinter.start(board) == TAQUIN_OK);
    for (size_t left = taquin::solve(3, 3, board)->size(); left > 0; left--) {
        CHECK(hinter.run() == TAQUIN_OK && hinter.report().length == left);
        CHECK(hinter.play(hinter.moves().back()) == TAQUIN_OK);
    }
    CHECK(hinter.play({0, 1}) == TAQUIN_ILLEGAL_MOVE);
}

void the_hardest_board_has_forty_solutions() {
    auto all = *taquin::Enumerator::create(eight());
    CHECK(all.start(HARDEST) == TAQUIN_OK);
    while (all.run() == TAQUIN_OK) CHECK(solves(HARDEST, all.moves()));
    CHECK(all.report().solutions == 40);
}

} // namespace

int main() {
    solve_gives_moves_or_a_status();
    a_bad_goal_gives_no_puzzle();
    a_solver_outlives_its_puzzle_and_table_and_can_be_moved();
    a_table_is_verified_when_it_is_loaded();
    hints_lead_a_scramble_to_the_goal();
    the_hardest_board_has_forty_solutions();
}
