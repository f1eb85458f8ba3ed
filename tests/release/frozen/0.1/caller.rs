//! A Rust caller of release 0.1, which names every public item.

use taquin_core::text::{
    Board, Fault, Notation, Reader, ReaderOptions, Replay, ReplayOptions, Written, check_board, play_move, write_board,
};
use taquin_core::{
    BLANK, BuildItem, Builder, Cell, Census, DistanceScrambler, Enumerator, Error, Goal, Hinter, Label, MAX_SIDE,
    Metric, Move, Outcome, Plan, Progress, Puzzle, SOLVE_MAX_CELLS, SOLVE_MAX_MOVES, Scrambler, SolveOptions, Solver,
    SolverOptions, Table, WALL, WorkItem, solve,
};

const EASY: [Label; 9] = [1, 2, 3, 4, 5, 6, BLANK, 7, 8];
const HARD: [Label; 9] = [6, 4, 7, 8, 5, BLANK, 3, 2, 1];
const SOLUTION: [Move; 2] = [Move { source: 7, target: 6 as Cell }, Move { source: 8, target: 7 }];

fn memory(bytes: usize) -> &'static mut [u8] {
    vec![0; bytes].leak()
}

fn eight() -> Result<Puzzle<'static>, Error> {
    let mut goal = [0; 9];
    Goal::BlankLast.standard(3, 3, &mut goal)?;
    Puzzle::new(memory(Puzzle::size(3, 3)?), 3, 3, &goal)
}

#[test]
fn types_keep_their_traits_and_variants() {
    fn shared<T: Copy + Send + Sync + std::fmt::Debug>() {}
    fn sent<T: Send>() {}
    fn error<T: std::error::Error + Clone + Eq + Send + Sync>() {}
    shared::<(Puzzle, Table, Move, WorkItem, Goal, Metric, Notation, Outcome, Progress, Board, Written)>();
    shared::<(SolveOptions, SolverOptions, ReaderOptions, ReplayOptions)>();
    sent::<(Solver, Hinter, Enumerator, DistanceScrambler, Scrambler, Census, Plan, Builder, BuildItem, Reader, Replay)>(
    );
    error::<Error>();
    error::<Fault>();

    use Error::*;
    for error in [
        BadSize,
        NoBlank,
        BoardMismatch,
        MemoryTooSmall,
        BufferTooSmall,
        TooLarge,
        BadArgument,
        WrongState,
        IllegalMove,
        BadText,
        NoTableFits,
        NotATable,
        TableTooNew,
        TableTruncated,
        TableDamaged,
        TableMismatch,
        BadWorkItem,
    ] {
        assert!(!error.message().is_empty());
    }
    for goal in [Goal::Default, Goal::BlankLast, Goal::BlankFirst, Goal::BlankEnds, Goal::Snail] {
        assert_eq!(Goal::from_name(goal.name()), Some(goal));
    }
    let notations = [Notation::Slide, Notation::Blank, Notation::Tile, Notation::Number];
    assert_eq!(notations.map(Notation::name), ["slide", "blank", "tile", "number"]);
    assert!(WALL == 0xFFFF && MAX_SIDE >= 255 && SOLVE_MAX_CELLS >= 64 && SOLVE_MAX_MOVES >= 255);
}

#[test]
fn one_call_solves() -> Result<(), Error> {
    let (mut goal, mut moves, mut options) = ([0; 9], [Move::default(); 2], SolveOptions::default());
    assert_eq!((solve(3, 3, &EASY, &options, &mut moves)?, moves), ((Outcome::Solved, 2), SOLUTION));
    options.move_limit = Some(30);
    assert_eq!(solve(3, 3, &HARD, &options, &mut moves)?.0, Outcome::OverLimit);
    (options.move_limit, options.node_limit) = (None, Some(1));
    assert_eq!(solve(3, 3, &HARD, &options, &mut moves)?.0, Outcome::GaveUp);
    Goal::Snail.arrange(3, 3, &EASY, &mut goal)?;
    options.goal = Some(&goal);
    assert_eq!(solve(3, 3, &EASY, &options, &mut moves)?.0, Outcome::Unsolvable);
    Ok(())
}

#[test]
fn a_built_table_serves_a_solver() -> Result<(), Error> {
    let puzzle = eight()?;
    let plans = [
        Plan::new(puzzle, Metric::Single, 48 << 10)?,
        Plan::next(puzzle, Metric::Single, 1 << 20, 0)?,
        Plan::with_groups(puzzle, b"aaaabbbb.", 1 << 20)?,
    ];
    for plan in plans {
        let (bytes, _work): (_, u64) = (memory(plan.table_length()), plan.work());
        let mut builder = Builder::new(memory(Builder::size(&plan)), &plan, bytes)?;
        while builder.run(100_000) == Progress::Paused {
            builder.split(2).for_each(BuildItem::run);
        }
        assert_eq!(builder.permille(), 1000);
        let table = Table::open(bytes)?;
        table.verify()?;
        table.suits(puzzle, table.metric())?;
        assert_eq!((table.width(), table.height(), table.bytes()), (puzzle.width(), puzzle.height(), &*bytes));
        assert!(table.goal().eq(puzzle.goal().iter().copied()));

        let mut options = SolverOptions::default();
        (options.metric, options.move_limit) = (Metric::Single, Some(31));
        (options.shortest_only, options.capacity) = (true, Some(31));
        let size = Solver::size(puzzle, Some(table), &options)?;
        assert!(Solver::min_size(puzzle, Some(table), &options)? <= size);
        let mut solver = Solver::new(memory(size), puzzle, Some(table), &options)?;
        solver.start(&HARD)?;
        while solver.run(1000)? == Outcome::Paused {}
        assert_eq!((solver.length(), solver.lower_bound(), solver.needed_capacity()), (Some(31), 31, None));
        assert!(solver.nodes() < u64::MAX && solver.moves().is_some() && solver.puzzle().goal() == puzzle.goal());

        solver.start(&HARD)?;
        solver.raise_lower_bound(31)?;
        let mut bytes: [u8; 64] = solver.first_item(4)?.unwrap().0;
        solver.start_item(&WorkItem(bytes))?;
        while solver.run(u64::MAX)? != Outcome::Solved {
            bytes = solver.next_item(&WorkItem(bytes))?.unwrap().0;
            solver.start_item(&WorkItem(bytes))?;
        }
        let mut lengths = Vec::new();
        solver.run_each([&EASY[..], &HARD], u64::MAX, |length| lengths.push(length))?;
        assert_eq!(lengths, [Some(2), Some(31)]);
    }
    Ok(())
}

#[test]
fn boards_are_explored() -> Result<(), Error> {
    let (puzzle, options, mut board) = (eight()?, SolverOptions::default(), [0; 9]);
    Scrambler::new(memory(Scrambler::size(puzzle)), puzzle, 1)?.deal(&mut board)?;

    let size = Hinter::size(puzzle, None, &options)?.min(Hinter::min_size(puzzle, None, &options)?);
    let mut hinter = Hinter::new(memory(size), puzzle, None, &options)?;
    hinter.start(&EASY)?;
    assert_eq!((hinter.run(u64::MAX)?, hinter.length(), hinter.moves()), (Outcome::Solved, Some(2), &SOLUTION[..1]));
    SOLUTION.into_iter().try_for_each(|step| hinter.play(step))?;
    assert_eq!(hinter.board(), puzzle.goal());

    let size = Enumerator::size(puzzle, None, &options)?.min(Enumerator::min_size(puzzle, None, &options)?);
    let mut all = Enumerator::new(memory(size), puzzle, None, &options)?;
    all.start(&EASY)?;
    assert_eq!((all.run(u64::MAX)?, all.length(), all.solutions()), (Outcome::Solved, Some(2), 1));
    assert_eq!(all.moves(), Some(&SOLUTION[..]));

    let size =
        DistanceScrambler::size(puzzle, None, &options)?.min(DistanceScrambler::min_size(puzzle, None, &options)?);
    let mut scrambler = DistanceScrambler::new(memory(size), puzzle, None, &options)?;
    scrambler.start(12, 1)?;
    assert_eq!(scrambler.run(u64::MAX)?, Outcome::Solved);
    assert_eq!(solve(3, 3, scrambler.board().unwrap(), &SolveOptions::default(), &mut [])?.1, 12);
    let _: [u64; 3] = [hinter.nodes(), all.nodes(), scrambler.nodes()];

    let mut census = Census::new(memory(Census::size(puzzle, Metric::Multi)?), puzzle, Metric::Multi)?;
    assert_eq!((census.run(u64::MAX)?, census.counts().len()), (Progress::Done, 25));
    assert!(census.next_hardest(&mut board)?);
    Ok(())
}

#[test]
fn boards_and_moves_pass_through_text() -> Result<(), Box<dyn std::error::Error>> {
    let (puzzle, mut options, mut text) = (eight()?, ReaderOptions::default(), [0; Fault::MAX_LENGTH]);
    (options.size, options.blank, options.puzzle, options.repeats) = (Some((3, 3)), b"", Some(puzzle), false);
    let mut reader = Reader::new(memory(Reader::size(Reader::MAX_CELLS)?), Reader::MAX_CELLS, &options)?;
    let length = write_board(3, 3, &EASY, &mut text)?;
    assert!(reader.read(&mut &text[..length]).is_none());
    let Board { width, height, cells, line, shift, .. } = reader.finish().unwrap()?;
    assert_eq!((width, height, cells, line, shift), (3, 3, &EASY[..], 1, 0));
    check_board(3, 3, cells, Some(puzzle), &mut [0; 9])?;

    let mut options = ReplayOptions::default();
    (options.notation, options.metric, options.shift) = (Notation::Blank, Metric::Single, shift);
    let mut replay = Replay::new(memory(Replay::size(3, 3)?), 3, 3, &EASY, &options)?;
    let Written { moves, bytes, .. } = replay.write(&SOLUTION[..1], &mut text[..Replay::MAX_MOVE_LENGTH])?;
    assert_eq!((moves, &text[..bytes]), (1, &b"R"[..]));
    let fault = replay.read(b"RR").unwrap_err();
    assert_eq!((fault.error(), fault.line(), fault.write(&mut text)), (Error::IllegalMove, 1, fault.to_string().len()));
    assert_eq!((replay.board(), replay.length(Metric::Single)), (puzzle.goal(), 2));
    Ok(play_move(3, 3, &mut EASY.clone(), SOLUTION[0])?)
}
