fn main() {
    use taquin_core::{Move, Outcome, SolveOptions, solve};

    let mut moves = [Move::default(); 80];
    let answer = solve(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1], &SolveOptions::default(), &mut moves);
    assert_eq!(answer, Ok((Outcome::Solved, 31)));
}
