//! The prover that stores boards is never far worse than the tree search, and works in short steps on any grid.

mod oracle;

use fastrand::Rng;
use oracle::{Board, WALL};
use taquin_core::{ANY, Context, ContextOptions, Metric, Outcome, SolveOptions};

/// Too little to store the boards of the puzzles here, so the tree search has them.
const SMALL_BUFFER: usize = 256 << 10;
const LARGE_BUFFER: usize = 64 << 20;

#[derive(Debug)]
struct Job {
    width: usize,
    board: Board,
    goal: Board,
    metric: Metric,
}

#[derive(Debug)]
struct Answer {
    estimate: u32,
    /// If it was proved.
    length: Option<u32>,
    nodes: u64,
}

impl Job {
    fn start<'a>(&self, memory: &'a mut [u8]) -> Context<'a> {
        let mut options = ContextOptions::default();
        options.metric = self.metric;
        options.table_budget = Some(0);
        let mut context = Context::new(memory, &options).unwrap();
        let mut asked = SolveOptions::default();
        asked.goal = Some(&self.goal);
        context.start(self.width as u16, (self.goal.len() / self.width) as u16, &self.board, &asked).unwrap();
        context
    }

    fn solve(&self, bytes: usize, most_nodes: u64) -> Answer {
        let mut memory = vec![0; bytes];
        let mut context = self.start(&mut memory);
        let estimate = context.estimate();
        let mut outcome = Outcome::Paused;
        while outcome == Outcome::Paused && context.nodes() < most_nodes {
            outcome = context.run(1_000).unwrap();
        }
        Answer { estimate, length: context.length().filter(|_| outcome == Outcome::Solved), nodes: context.nodes() }
    }
}

/// Identical tiles on these cells of a square that is otherwise blank, to be gathered on its first cells.
fn crowd(width: usize, cells: &[usize]) -> Job {
    let board = (0..width * width).map(|cell| cells.contains(&cell).into()).collect();
    let goal = (0..width * width).map(|cell| (cell < cells.len()).into()).collect();
    Job { width, board, goal, metric: Metric::Single }
}

#[test]
fn eight_identical_tiles_are_proved_at_once_in_any_buffer() {
    // The length is that of a minimum-cost assignment of tiles to homes.
    let job = crowd(8, &[8, 11, 17, 20, 41, 42, 45, 58]);
    for bytes in [64 << 10, 1 << 20, 4 << 20, LARGE_BUFFER] {
        let answer = job.solve(bytes, 720);
        assert_eq!((answer.estimate, answer.length), (38, Some(38)), "in {bytes} bytes");
    }
}

/// Identical tiles, several blanks and walls in any mix, some moves from the goal.
fn random_job(random: &mut Rng) -> Job {
    let width = random.usize(4..=9);
    let cells = width * random.usize(4..=9);
    let blanks = [1, 2, 3, cells / 2, cells - 9][random.usize(..5)];
    let walls = random.usize(..4).saturating_sub(1);
    let labels = random.u16(1..8);
    let mut goal: Board = (0..cells as u16).map(|tile| labels.min(tile + 1)).collect();
    goal[cells - blanks - walls..].fill(0);
    goal[cells - walls..].fill(WALL);
    if walls > 0 || random.bool() {
        random.shuffle(&mut goal);
    }
    let steps = random.usize(10..300);
    let board = oracle::wander(random, width, &goal, steps);
    Job { width, board, goal, metric: if random.usize(..3) == 0 { Metric::Multi } else { Metric::Single } }
}

#[test]
fn a_large_buffer_has_no_weaker_estimate_and_at_most_ten_times_the_nodes() {
    let mut random = Rng::with_seed(1);
    let mut compared = 0;
    for _ in 0..300 {
        let job = random_job(&mut random);
        let small = job.solve(SMALL_BUFFER, 30_000);
        let large = job.solve(LARGE_BUFFER, small.length.map_or(0, |_| 10 * small.nodes + 2_000));
        assert!(large.estimate >= small.estimate, "{large:?} against {small:?} for {job:?}");
        assert_eq!(large.length, small.length, "{large:?} against {small:?} for {job:?}");
        compared += usize::from(small.length.is_some());
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_named_background_guides_the_search_where_the_tree_search_is_lost() {
    let mut random = Rng::with_seed(2);
    for blanks in [4, 8, 12, 28] {
        let mut job = crowd(6, &Vec::from_iter(0..36 - blanks));
        for _ in 0..3 {
            random.shuffle(&mut job.board);
            assert!(job.solve(LARGE_BUFFER, 1_000_000).length.is_some(), "{job:?}");
        }
    }
}

#[test]
fn no_step_on_the_largest_grid_takes_much_more_than_a_pass_over_its_cells() {
    const CELLS: usize = 255 * 255;
    let mut random = Rng::with_seed(3);
    let mut memory = vec![0; 1 << 30];
    let distinct = oracle::ordered(CELLS);
    let colours: Board = distinct.iter().map(|&label| label.div_ceil(CELLS as u16 / 2)).collect();
    let name =
        |count: u16| distinct.iter().map(|&label| if (1..=count).contains(&label) { label } else { ANY }).collect();
    for (contents, goal) in [(&colours, colours.clone()), (&distinct, name(3)), (&distinct, name(30_000))] {
        let job = Job { width: 255, board: oracle::shuffled(&mut random, contents), goal, metric: Metric::Single };
        let mut context = job.start(&mut memory);
        while context.nodes() < 3_000_000 {
            let before = context.nodes();
            let outcome = context.run(1_000).unwrap();
            assert!(context.nodes() - before <= 3 * CELLS as u64 / 2, "{} after {before}", context.nodes() - before);
            if outcome != Outcome::Paused {
                break;
            }
        }
    }
}
