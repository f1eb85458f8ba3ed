#include <iostream>
#include <taquin.hpp>

int main() {
    auto context = *taquin::Context::create(); // or create(buffer, length), in memory of your own
    const std::vector<uint16_t> board{8, 6, 7, 2, 5, 4, 3, 0, 1};

    const auto first_row = *taquin::keep_only(3, 3, {1, 2, 3, 4, 5, 6, 7, 8, 0}, "1-3");
    taquin::SolveOptions partial;
    partial.goal = first_row.data();
    std::cout << "the first row takes " << context.solve(3, 3, board, partial)->size() << '\n';

    const auto moves = context.solve(3, 3, board);
    if (!moves) {
        std::cerr << moves.message() << '\n';
        return 1;
    }
    for (auto [source, target] : *moves) std::cout << source << " to " << target << '\n';
    std::cout << moves->size() << " moves\n";
}
