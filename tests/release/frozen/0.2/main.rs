use taquin_core::{Context, ContextOptions, Error, Move, Outcome, SolveOptions};

fn main() -> Result<(), Error> {
    let mut memory = vec![0; 64 << 20];
    let mut context = Context::new(&mut memory, &ContextOptions::default())?;
    let (board, mut moves) = ([8, 6, 7, 2, 5, 4, 3, 0, 1], [Move::default(); 80]);
    if let (Outcome::Solved, length) = context.solve(3, 3, &board, &SolveOptions::default(), &mut moves)? {
        println!("{length} moves");
    }
    Ok(())
}
