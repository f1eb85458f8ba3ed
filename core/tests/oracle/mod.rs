//! Slow, plain searches to check the library against. They share no code with it.
#![allow(dead_code)]

use std::collections::HashMap;

pub type Board = Vec<u16>;
pub const WALL: u16 = 0xFFFF;

/// Reads the plain form, `1 2/= 0`, as a width and a board.
pub fn parse(text: &str) -> (usize, Board) {
    let cell = |word: &str| if word == "=" { WALL } else { word.parse().unwrap() };
    let board: Board = text.split(['/', ' ']).filter(|word| !word.is_empty()).map(cell).collect();
    (board.len() / text.split('/').count(), board)
}

/// 1, 2, 3 and so on, then one blank.
pub fn ordered(cells: usize) -> Board {
    (1..cells as u16).chain([0]).collect()
}

fn adjacent(width: usize, first: usize, second: usize) -> bool {
    (first / width).abs_diff(second / width) + (first % width).abs_diff(second % width) == 1
}

/// Every legal move, as the tile's cell before and after.
pub fn moves(width: usize, board: &[u16]) -> Vec<(u16, u16)> {
    let mut all = Vec::new();
    for target in (0..board.len()).filter(|&cell| board[cell] == 0) {
        for source in [target.wrapping_sub(width), target.wrapping_sub(1), target + 1, target + width] {
            let legal = source < board.len() && adjacent(width, source, target) && ![0, WALL].contains(&board[source]);
            if legal && !all.contains(&(source as u16, target as u16)) {
                all.push((source as u16, target as u16));
            }
        }
    }
    all
}

/// The board after the moves, each of which must be legal.
pub fn replay(width: usize, board: &[u16], moves: impl IntoIterator<Item = (u16, u16)>) -> Board {
    let mut board = board.to_vec();
    for (index, (source, target)) in moves.into_iter().enumerate() {
        let (source, target) = (usize::from(source), usize::from(target));
        let legal = adjacent(width, source, target) && board[target] == 0 && ![0, WALL].contains(&board[source]);
        assert!(legal, "move {index}, from {source} to {target}, is illegal");
        board.swap(source, target);
    }
    board
}

pub fn successors(width: usize, board: &[u16]) -> Vec<Board> {
    moves(width, board).into_iter().map(|step| replay(width, board, [step])).collect()
}

/// A breadth-first search, a level at a time.
struct Wave {
    seen: HashMap<Board, u32>,
    front: Vec<Board>,
    depth: u32,
}

impl Wave {
    fn new(start: &[u16]) -> Self {
        Self { seen: HashMap::from([(start.to_vec(), 0)]), front: vec![start.to_vec()], depth: 0 }
    }

    fn advance(&mut self, width: usize) {
        self.depth += 1;
        for board in std::mem::take(&mut self.front) {
            for next in successors(width, &board) {
                if !self.seen.contains_key(&next) {
                    self.seen.insert(next.clone(), self.depth);
                    self.front.push(next);
                }
            }
        }
    }
}

/// The distance of every board that can reach `goal`.
pub fn distances(width: usize, goal: &[u16]) -> HashMap<Board, u32> {
    let mut wave = Wave::new(goal);
    while !wave.front.is_empty() {
        wave.advance(width);
    }
    wave.seen
}

/// The distance between two boards, by searching from both ends.
pub fn distance(width: usize, board: &[u16], goal: &[u16]) -> Option<u32> {
    let (mut near, mut far) = (Wave::new(board), Wave::new(goal));
    while !near.front.is_empty() {
        if let Some(rest) = near.front.iter().filter_map(|board| far.seen.get(board)).min() {
            return Some(near.depth + rest);
        }
        std::mem::swap(&mut near, &mut far);
        near.advance(width);
    }
    None
}

/// The board after some random moves.
pub fn wander(random: &mut fastrand::Rng, width: usize, board: &[u16], steps: usize) -> Board {
    let mut board = board.to_vec();
    for _ in 0..steps {
        if let Some((source, target)) = random.choice(moves(width, &board)) {
            board.swap(source.into(), target.into());
        }
    }
    board
}

/// The board's tiles and blanks in a random order, solvable or not.
pub fn shuffled(random: &mut fastrand::Rng, board: &[u16]) -> Board {
    let mut labels: Board = board.iter().copied().filter(|&label| label != WALL).collect();
    random.shuffle(&mut labels);
    board.iter().map(|&label| if label == WALL { WALL } else { labels.pop().unwrap() }).collect()
}

/// A width and a goal with at most `most_open` open cells, and with walls, several blanks and identical tiles
/// each about a third of the time.
pub fn random_puzzle(random: &mut fastrand::Rng, most_open: usize) -> (usize, Board) {
    loop {
        let (width, height) = (random.usize(1..=5), random.usize(1..=5));
        let walled = random.usize(..3) == 0;
        let mut goal: Board =
            (0..width * height).map(|_| if walled && random.usize(..4) == 0 { WALL } else { 0 }).collect();
        let open = goal.iter().filter(|&&label| label == 0).count();
        if !(most_open.div_ceil(2).max(2)..=most_open).contains(&open) {
            continue;
        }
        let blanks = if random.usize(..3) == 0 { random.usize(1..open.min(5)) } else { 1 };
        let kinds = if random.usize(..3) == 0 { random.usize(1..open) } else { open };
        for (index, label) in goal.iter_mut().filter(|label| **label == 0).take(open - blanks).enumerate() {
            *label = (index % kinds) as u16 + 1;
        }
        return (width, shuffled(random, &goal));
    }
}
