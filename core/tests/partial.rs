//! Partial goals, several blanks and identical tiles through the context, against exhaustive search.

mod oracle;
#[allow(dead_code)]
#[path = "../src/puzzle/solvability/shapes.rs"]
mod shapes;
mod slides;

/// Where `shapes` looks for the oracle.
mod testing {
    pub(crate) use crate::oracle;
}

use fastrand::Rng;
use oracle::{Board, WALL};
use std::collections::{HashMap, VecDeque};
use taquin_core::{ANY, Context, ContextOptions, Error, Metric, Move, Outcome, SolveOptions};

/// A goal, and the distance of every board with its contents that can be solved.
struct Case {
    width: usize,
    pattern: Board,
    /// One solved board.
    contents: Board,
    metric: Metric,
    distances: HashMap<Board, u32>,
}

fn agrees(board: &[u16], pattern: &[u16]) -> bool {
    board.iter().zip(pattern).all(|(&label, &wanted)| wanted == ANY || wanted == label)
}

fn parse(text: &str) -> (usize, Board) {
    oracle::parse(&text.replace('?', &ANY.to_string()))
}

fn finish<T>(mut run: impl FnMut() -> (Outcome, T)) -> (Outcome, T) {
    std::iter::repeat_with(&mut run).find(|(outcome, _)| *outcome != Outcome::Paused).unwrap()
}

impl Case {
    fn new(width: usize, contents: &[u16], pattern: &[u16], metric: Metric) -> Self {
        let mut case = Self { width, pattern: pattern.into(), contents: contents.into(), metric, distances: [].into() };
        let free: Vec<usize> = (0..pattern.len()).filter(|&cell| pattern[cell] == ANY).collect();
        let mut queue = VecDeque::new();
        shapes::each_order(&free.iter().map(|&cell| contents[cell]).collect::<Board>(), |order| {
            let mut board = contents.to_vec();
            free.iter().zip(order).for_each(|(&cell, &label)| board[cell] = label);
            case.distances.insert(board.clone(), 0);
            queue.push_back((board, 0));
        });
        while let Some((board, distance)) = queue.pop_front() {
            for (_, next) in case.successors(&board) {
                case.distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        case
    }

    /// A goal that leaves a random share of the cells free.
    fn random(random: &mut Rng, width: usize, contents: &[u16]) -> Self {
        let share = random.usize(1..8);
        let hide = |&label: &u16| if label != WALL && random.usize(..8) < share { ANY } else { label };
        let pattern: Board = contents.iter().map(hide).collect();
        Self::new(width, contents, &pattern, if random.usize(..3) == 0 { Metric::Multi } else { Metric::Single })
    }

    fn successors(&self, board: &[u16]) -> Vec<((u16, u16), Board)> {
        if self.metric == Metric::Multi {
            return slides::successors(self.width, board);
        }
        let mut moves = oracle::moves(self.width, board);
        moves.sort_unstable();
        moves.into_iter().map(|step| (step, oracle::replay(self.width, board, [step]))).collect()
    }

    fn best_moves(&self, board: &[u16]) -> Vec<((u16, u16), Board)> {
        self.successors(board).into_iter().filter(|(_, next)| self.distances[next] < self.distances[board]).collect()
    }

    fn solvable_board(&self, random: &mut Rng) -> Board {
        let mut boards: Vec<&Board> = self.distances.keys().collect();
        let index = random.usize(..boards.len());
        boards.select_nth_unstable(index).1.to_vec()
    }

    fn context<'a>(&self, memory: &'a mut [u8], shortest_only: bool) -> Context<'a> {
        let mut options = ContextOptions::default();
        options.metric = self.metric;
        options.shortest_only = shortest_only;
        Context::new(memory, &options).unwrap()
    }

    fn start(&self, context: &mut Context, board: &[u16]) {
        start(context, self.width, board, &self.pattern).unwrap();
    }

    fn check(&self, context: &mut Context, board: &[u16], budget: u64) {
        let about = format!("{board:?} to {:?} at width {} in {:?}", self.pattern, self.width, self.metric);
        self.start(context, board);
        let (outcome, ()) = finish(|| (context.run(budget).expect(&about), ()));
        let Some(&distance) = self.distances.get(board) else {
            return assert_eq!(outcome, Outcome::Unsolvable, "{about}");
        };
        assert_eq!((outcome, context.length()), (Outcome::Solved, Some(distance)), "{about}");
        let moves = pairs(context.moves().unwrap());
        assert!(agrees(&oracle::replay(self.width, board, moves.clone()), &self.pattern), "{about}");
        let length = if self.metric == Metric::Multi { slides::join(moves).len() } else { moves.len() };
        assert_eq!(length as u32, distance, "{about}");
    }
}

fn pairs(moves: &[Move]) -> Vec<(u16, u16)> {
    moves.iter().map(|step| (step.source, step.target)).collect()
}

fn start(context: &mut Context, width: usize, board: &[u16], goal: &[u16]) -> Result<(), Error> {
    let mut options = SolveOptions::default();
    options.goal = Some(goal);
    context.start(width as u16, (board.len() / width) as u16, board, &options)
}

fn memory(megabytes: usize) -> Vec<u8> {
    vec![0xA5; megabytes << 20]
}

/// Random contents for a shape: mostly few blanks, and identical tiles half of the time.
fn contents(random: &mut Rng, shape: &[u16]) -> Board {
    let open = shapes::open_cells(shape);
    let blanks = if random.bool() { 1 } else { random.usize(1..=open).min(random.usize(1..=open)) };
    let kinds = if random.bool() { open } else { random.usize(1..=open) };
    shapes::goal(random, shape, blanks, kinds)
}

fn check_every_shape(open: usize, goals: usize, boards: usize) {
    let mut random = Rng::with_seed(open as u64);
    let mut memory = memory(16);
    for (width, shape) in shapes::connected(open) {
        for _ in 0..goals {
            let contents = contents(&mut random, &shape);
            let case = Case::random(&mut random, width, &contents);
            let mut context = case.context(&mut memory, random.bool());
            for _ in 0..boards {
                case.check(&mut context, &oracle::shuffled(&mut random, &contents), u64::MAX);
                case.check(&mut context, &case.solvable_board(&mut random), random.u64(1..500));
            }
        }
    }
}

#[test]
fn answers_match_search_on_every_shape_of_up_to_six_cells() {
    (1..=6).for_each(|open| check_every_shape(open, 12, 6));
}

#[test]
#[ignore = "checks 10,000 goals"]
fn answers_match_search_on_every_shape_of_seven_and_eight_cells() {
    check_every_shape(7, 32, 12);
    check_every_shape(8, 16, 12);
}

/// A few marked tiles among identical ones, on a shape that may have several rooms.
fn sparse_case(random: &mut Rng, most_boards: f64) -> Case {
    loop {
        let width = random.usize(1..8);
        let height = random.usize(2..6);
        let percent = [0, 15, 30][random.usize(..3)];
        let mut contents = shapes::scattered(random, width * height, percent);
        let open = shapes::open_cells(&contents);
        let blanks = random.usize(1..=4);
        let marked = random.usize(1..=4);
        let boards = (open as f64).powi((blanks + marked) as i32) / (1..=blanks).product::<usize>() as f64;
        if open < 9 || boards > most_boards {
            continue;
        }
        let kinds = if random.usize(..4) == 0 { 1 } else { marked };
        for (index, label) in contents.iter_mut().filter(|label| **label == 0).skip(blanks).enumerate() {
            *label = if index < marked { (index % kinds) as u16 + 1 } else { 9 };
        }
        let contents = oracle::shuffled(random, &contents);
        if random.usize(..4) == 0 {
            return Case::random(random, width, &contents);
        }
        let is_named = |label: u16, random: &mut Rng| label != 9 && (label != 0 || random.usize(..4) == 0);
        let pattern: Board = contents.iter().map(|&label| if is_named(label, random) { label } else { ANY }).collect();
        return Case::new(
            width,
            &contents,
            &pattern,
            if random.usize(..5) == 0 { Metric::Multi } else { Metric::Single },
        );
    }
}

fn check_sparse_cases(seed: u64, count: usize, most_boards: f64) {
    let mut random = Rng::with_seed(seed);
    let mut memory = memory(64);
    for _ in 0..count {
        let case = sparse_case(&mut random, most_boards);
        let mut context = case.context(&mut memory, random.bool());
        for _ in 0..12 {
            case.check(&mut context, &case.solvable_board(&mut random), random.u64(1..5000));
            case.check(&mut context, &oracle::shuffled(&mut random, &case.contents), u64::MAX);
        }
    }
}

#[test]
fn answers_match_search_with_a_few_loads() {
    check_sparse_cases(1, 60, 3e4);
}

#[test]
#[ignore = "searches 10 million boards"]
fn answers_match_search_with_a_few_loads_on_larger_shapes() {
    check_sparse_cases(2, 400, 2e5);
}

#[test]
fn answers_match_search_with_one_load_and_many_blanks() {
    let mut random = Rng::with_seed(13);
    let mut memory = memory(16);
    let (width, pattern) = parse("1 ? ? ? ?/? ? ? ? ?/? ? ? ? ?");
    let case = Case::new(width, &parse("1 9 9 9 9/9 9 9 9 0/0 0 0 0 0").1, &pattern, Metric::Single);
    for _ in 0..100 {
        // A new context has no tables yet, so it leans on the estimates for errands.
        case.check(&mut case.context(&mut memory, true), &oracle::shuffled(&mut random, &case.contents), u64::MAX);
    }
}

fn for_small_cases(seed: u64, mut test: impl FnMut(&mut Rng, &Case, &mut Context)) {
    let mut random = Rng::with_seed(seed);
    let mut memory = memory(8);
    for round in 0..120 {
        let (width, contents) = oracle::random_puzzle(&mut random, 6);
        let case =
            if round % 4 == 0 { sparse_case(&mut random, 3e3) } else { Case::random(&mut random, width, &contents) };
        test(&mut random, &case, &mut case.context(&mut memory, false));
    }
}

#[test]
fn best_moves_and_all_solutions_match_search() {
    for_small_cases(3, |random, case, context| {
        let board = case.solvable_board(random);
        case.start(context, &board);
        let best: Vec<Move> = std::iter::from_fn(|| finish(|| context.next_best_move(300).unwrap()).1).collect();
        assert_eq!(pairs(&best), Vec::from_iter(case.best_moves(&board).into_iter().map(|(slide, _)| slide)));
        let mut expected = Vec::new();
        let mut stack = vec![(Vec::new(), board)];
        while let Some((path, board)) = stack.pop().filter(|_| expected.len() < 20) {
            let longer = |(slide, next)| ([&path[..], &[slide]].concat(), next);
            stack.extend(case.best_moves(&board).into_iter().rev().map(longer));
            expected.extend((case.distances[&board] == 0).then_some(path));
        }
        let mut next = || context.next_solution(300).map(|(outcome, moves)| (outcome, moves.map(pairs))).unwrap();
        let all = std::iter::from_fn(|| finish(&mut next).1).take(20);
        let join = |moves| if case.metric == Metric::Multi { slides::join(moves) } else { moves };
        assert_eq!(all.map(join).collect::<Vec<_>>(), expected);
    });
}

fn scramble(context: &mut Context, cells: usize, distance: u32, seed: u64) -> Option<Board> {
    let mut board = vec![0; cells];
    let (outcome, ()) = finish(|| (context.next_scramble(distance, seed, 10_000, &mut board).unwrap(), ()));
    assert!([Outcome::Solved, Outcome::Unsolvable].contains(&outcome));
    (outcome == Outcome::Solved).then_some(board)
}

#[test]
fn scrambles_reach_every_distance_and_no_farther() {
    for_small_cases(4, |random, case, context| {
        let greatest = *case.distances.values().max().unwrap();
        case.start(context, &case.contents);
        for distance in [random.u32(..=greatest), greatest] {
            let board = scramble(context, case.contents.len(), distance, random.u64(..)).unwrap();
            assert_eq!(case.distances[&board], distance);
        }
        assert_eq!(scramble(context, case.contents.len(), greatest + 1, 0), None);
        assert_eq!(context.greatest_distance(), Some(greatest));
    });
}

#[test]
fn scrambles_start_from_solved_boards_that_cannot_reach_each_other() {
    let (width, pattern) = parse("1 ? ?/= = =/2 ? ?");
    let case = Case::new(width, &parse("1 0 0/= = =/2 3 3").1, &pattern, Metric::Single);
    let mut memory = memory(1);
    let mut context = case.context(&mut memory, false);
    case.start(&mut context, &case.contents);
    let mut found: Vec<Board> = (0..200).map(|_| scramble(&mut context, 9, 2, 7).unwrap()).collect();
    found.sort();
    found.dedup();
    assert_eq!(found.len(), case.distances.values().filter(|&&distance| distance == 2).count());
}

/// Solves boards of a puzzle until it has long been charted, and then asks for its farthest ones.
fn check_chart(random: &mut Rng, case: &Case, memory: &mut [u8]) {
    let mut context = case.context(memory, true);
    let mut boards: Vec<&Board> = case.distances.keys().collect();
    boards.sort_unstable();
    for _ in 0..200 {
        case.check(&mut context, boards[random.usize(..boards.len())], u64::MAX);
    }
    let greatest = *case.distances.values().max().unwrap();
    assert_eq!(scramble(&mut context, case.contents.len(), greatest + 1, 0), None);
    assert_eq!(context.greatest_distance(), Some(greatest));
}

#[test]
fn solved_boards_may_have_the_blank_in_a_larger_room() {
    let (width, pattern) = parse("1 2 3 = 9 10/4 5 6 = 11 12/7 ? ? = ? ?");
    let case = Case::new(width, &parse("1 2 3 = 9 10/4 5 6 = 11 12/7 8 8 = 8 0").1, &pattern, Metric::Single);
    let mut memory = memory(64);
    let mut context = case.context(&mut memory, false);
    let board = parse("1 2 3 = 0 12/4 5 6 = 9 10/7 8 8 = 8 11").1;
    case.check(&mut context, &board, u64::MAX);
    let mut solutions = 0;
    while finish(|| context.next_solution(1_000).map(|(outcome, moves)| (outcome, moves.is_some())).unwrap()).1 {
        solutions += 1;
    }
    assert!(solutions > 0);
    // The first board lays the prover out, so it is one with the blank in the small room.
    let mut random = Rng::with_seed(11);
    let mut boards: Vec<&Board> = case.distances.keys().collect();
    boards.sort_unstable();
    random.choose_multiple(boards, 100).into_iter().for_each(|board| case.check(&mut context, board, u64::MAX));
}

#[test]
fn charts_match_search_when_walls_part_the_rooms() {
    let mut random = Rng::with_seed(12);
    let mut memory = memory(16);
    for shape in ["0 0 0 = 0/0 0 0 = 0", "0 0 = 0 0/0 0 = 0 0", "0 0 0/0 = =/= 0 0/0 0 0"] {
        let (width, shape) = parse(shape);
        for _ in 0..20 {
            let contents = contents(&mut random, &shape);
            let case = Case::random(&mut random, width, &contents);
            check_chart(&mut random, &case, &mut memory);
        }
    }
}

#[test]
fn a_puzzle_with_few_boards_takes_few_nodes() {
    let (width, goal) = parse("2 1 1 1/2 1 = 2/2 0 1 0");
    let case = Case::new(width, &goal, &goal, Metric::Single);
    let mut memory = memory(64);
    let mut context = case.context(&mut memory, false);
    case.check(&mut context, &parse("1 1 2 2/0 1 = 2/0 1 1 2").1, u64::MAX);
    assert!(context.nodes() < 200_000, "{}", context.nodes());
}

#[test]
fn no_five_by_two_board_is_fifty_six_moves_away() {
    let goal = oracle::ordered(10);
    let mut memory = memory(256);
    let mut context = Context::new(&mut memory, &ContextOptions::default()).unwrap();
    start(&mut context, 5, &goal, &goal).unwrap();
    assert_eq!(scramble(&mut context, 10, 56, 0), None);
    assert_eq!(context.greatest_distance(), Some(55));
    assert!(context.nodes() < 40_000_000, "{}", context.nodes());
}

#[test]
fn a_goal_that_asks_for_what_the_board_lacks_is_refused() {
    let mut memory = memory(1);
    let mut context = Context::new(&mut memory, &ContextOptions::default()).unwrap();
    for goal in ["7 ? ?/? ? ?", "1 1 ?/? ? ?", "0 0 ?/? ? ?", "= ? ?/? ? ?"] {
        assert_eq!(start(&mut context, 3, &oracle::ordered(6), &parse(goal).1), Err(Error::BoardMismatch));
    }
}

#[test]
fn two_unnamed_tiles_may_end_either_way_round() {
    let mut random = Rng::with_seed(5);
    let mut memory = memory(16);
    for (width, metric) in [(2, Metric::Single), (4, Metric::Single), (4, Metric::Multi)] {
        let contents = oracle::shuffled(&mut random, &oracle::ordered(8));
        let pattern: Board = contents.iter().map(|&label| if label > 5 { ANY } else { label }).collect();
        let case = Case::new(width, &contents, &pattern, metric);
        let mut context = case.context(&mut memory, true);
        (0..40).for_each(|_| case.check(&mut context, &oracle::shuffled(&mut random, &contents), u64::MAX));
    }
}

#[test]
fn a_buffer_too_small_for_the_boards_still_gives_proofs() {
    let mut random = Rng::with_seed(6);
    let mut memory = vec![0xA5; 48 << 10];
    for (goal, contents) in
        [("1 2 3/4 ? ?/? ? ?", "1 2 3/4 9 9/9 9 0"), ("1 ? ? ?/? ? ? ?/? ? ? 2", "1 9 9 9/9 9 9 9/9 0 0 2")]
    {
        let (width, pattern) = parse(goal);
        let case = Case::new(width, &parse(contents).1, &pattern, Metric::Single);
        let mut context = case.context(&mut memory, true);
        (0..30).for_each(|_| case.check(&mut context, &case.solvable_board(&mut random), 1000));
    }
}

/// A random board with so many blanks, and a goal that names tiles 1, 2 and so on at `homes`.
fn random_job(random: &mut Rng, cells: usize, blanks: u16, homes: impl IntoIterator<Item = usize>) -> (Board, Board) {
    let mut goal = vec![ANY; cells];
    homes.into_iter().zip(1..).for_each(|(home, label)| goal[home] = label);
    let labels: Board = (1..=cells as u16).map(|label| label.saturating_sub(blanks)).collect();
    (oracle::shuffled(random, &labels), goal)
}

/// The outcome after so many nodes, the solution and the nodes that it took.
fn solve(
    memory: &mut [u8],
    width: usize,
    (board, goal): &(Board, Board),
    nodes: u64,
    slice: u64,
) -> (Outcome, Vec<Move>, u64) {
    let mut context = Context::new(memory, &ContextOptions::default()).unwrap();
    start(&mut context, width, board, goal).unwrap();
    let mut outcome = Outcome::Paused;
    while outcome == Outcome::Paused && context.nodes() < nodes {
        outcome = context.run(slice).unwrap();
    }
    let moves = context.moves().unwrap().to_vec();
    let mut end = board.clone();
    moves.iter().for_each(|step| end = oracle::replay(width, &std::mem::take(&mut end), [(step.source, step.target)]));
    assert!(agrees(&end, goal));
    (outcome, moves, context.nodes())
}

#[test]
fn one_node_budget_gives_the_same_moves() {
    let mut random = Rng::with_seed(7);
    let mut memory = memory(64);
    for (width, blanks, named) in [(4, 1, 8), (5, 1, 4), (6, 3, 2)] {
        let job = random_job(&mut random, width * width, blanks, 0..named);
        assert_eq!(solve(&mut memory, width, &job, u64::MAX, 1), solve(&mut memory, width, &job, u64::MAX, u64::MAX));
    }
}

#[test]
fn rows_and_loads_are_proved_in_few_nodes() {
    let mut random = Rng::with_seed(8);
    let mut memory = memory(256);
    for (width, blanks, named, nodes) in
        [(5, 1, 5, 4_000_000), (10, 4, 1, 2_000_000), (10, 25, 1, 5_000_000), (40, 1, 1, 2_000_000)]
    {
        for _ in 0..3 {
            let job = random_job(&mut random, width * width, blanks, 0..named);
            assert_eq!(solve(&mut memory, width, &job, nodes, 10_000).0, Outcome::Solved, "{width} wide");
        }
    }
}

#[test]
fn goals_that_name_half_of_the_tiles_get_short_solutions() {
    let mut random = Rng::with_seed(10);
    let mut memory = memory(256);
    let mut total = 0;
    for _ in 0..10 {
        let mut cells = Vec::from_iter(0..25);
        random.shuffle(&mut cells);
        let job = random_job(&mut random, 25, 1, cells.into_iter().take(13));
        total += solve(&mut memory, 5, &job, 2_000_000, 10_000).1.len();
    }
    // About 1% above what it measures.
    assert!(total <= 805, "{total} moves");
}

#[test]
fn a_row_of_a_large_board_costs_few_moves_for_each_step_of_its_tiles() {
    let mut random = Rng::with_seed(9);
    let mut memory = memory(256);
    let job = random_job(&mut random, 256, 1, 0..16);
    let steps = |(cell, &label): (usize, &u16)| cell / 16 + (cell % 16).abs_diff(usize::from(label) - 1);
    let steps: usize = job.0.iter().enumerate().filter(|(_, label)| (1..=16).contains(*label)).map(steps).sum();
    let moves = solve(&mut memory, 16, &job, 5_000_000, 10_000).1.len();
    assert!(moves <= 3 * steps, "{moves} moves for {steps} steps");
}

#[test]
fn verdicts_on_large_shapes_need_no_search() {
    let mut random = Rng::with_seed(10);
    let mut memory = memory(256);
    for (width, height, percent, blanks) in
        [(255, 255, 0, 1), (100, 100, 10, 1), (40, 40, 10, 4), (255, 1, 0, 60), (12, 12, 30, 3)]
    {
        let shape = shapes::scattered(&mut random, width * height, percent);
        let solved = shapes::goal(&mut random, &shape, blanks, shape.len());
        let board = oracle::wander(&mut random, width, &solved, 300);
        let hide = |&label: &u16| if label == 0 || (label != WALL && random.bool()) { ANY } else { label };
        let pattern: Board = solved.iter().map(hide).collect();
        let mut context = Context::new(&mut memory, &ContextOptions::default()).unwrap();
        start(&mut context, width, &board, &pattern).unwrap();
        assert_ne!(context.run(0).unwrap(), Outcome::Unsolvable, "{width} by {height}");
        if (percent, blanks) == (10, 1) || height == 1 {
            // A shuffle takes some named tile out of its dead end, or past another.
            start(&mut context, width, &oracle::shuffled(&mut random, &board), &pattern).unwrap();
            assert_eq!(context.run(0).unwrap(), Outcome::Unsolvable, "{width} by {height}");
        }
    }
}
