//! The fast search without a table, for small puzzles with one blank. It expands a few dozen nodes of one depth at a
//! time, in two passes without branches: wrong guesses cost [`DepthFirst`] more than all of its arithmetic.
//!
//! It visits the same nodes, and finds the same solution.

mod lines;

use super::IS_HOST;
use super::deepening::Engine;
use super::depth_first::DepthFirst;
use super::round::Round;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::{Access, split};
use crate::heuristic::{Conflicts, Heuristic};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction};
use bytemuck::{Pod, Zeroable};
use lines::{Board, LONGEST_SIDE, Tables};

/// The most nodes that are expanded together. A node's number and a direction then fit in a byte.
const BATCH: usize = 64;

/// The deepest search, which no board of such a puzzle needs unless the caller raises its bound.
const MOST_MOVES: usize = 255;

const STACK_NODES: usize = 4096;

/// A batch's list of children is written four entries at a time.
const ORIGINS: usize = 4 * BATCH + 4;

/// For each cell, a bit for each direction that stays on the grid.
type Exits = [u8; 256];

/// For each set of directions, its members in a byte each, and their number.
const LISTS: [(u32, u8); 16] = {
    let mut lists = [(0, 0); 16];
    let mut set = 1;
    while set < 16 {
        let (later, count) = lists[set & (set - 1)];
        lists[set] = (later << 8 | set.trailing_zeros(), count + 1);
        set += 1;
    }
    lists
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    board: Board,
    /// Its parent's number in their batch, above two bits for the blank's direction.
    origin: u8,
    blank: u8,
    estimate: u8,
    /// A bit for each direction in which the blank moves on.
    exits: u8,
    /// Once the node is expanded, a bit for each direction that lowers the estimate.
    nearer: u8,
    _padding: [u8; 11],
}

/// The nodes of one depth that lie on the stack, above those of the depth before.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Level {
    /// Where the latest batch starts. The next level holds its children.
    batch: u16,
    waiting: u16,
    end: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Memory {
    tables: Tables,
    levels: [Level; MOST_MOVES + 1],
    exits: Exits,
    stack: [Node; STACK_NODES],
}

pub(crate) struct Sweep<'a> {
    pub(super) path: DepthFirst<'a, Conflicts<'a>>,
    memory: &'a mut Memory,
    puzzle: Puzzle<'a>,
    /// The level in hand, counted from the end of the path; none while the path searches for itself.
    depth: Option<usize>,
}

impl<'a> Sweep<'a> {
    pub(super) fn suits(puzzle: &Puzzle) -> bool {
        let is_small = usize::from(puzzle.width().max(puzzle.height())) <= LONGEST_SIDE;
        IS_HOST && is_small && puzzle.blanks() == 1 && !puzzle.has_repeats() && !puzzle.has_walls()
    }

    pub(super) fn layout(
        arena: &mut Arena<'a>,
        puzzle: Puzzle<'a>,
        path: DepthFirst<'a, Conflicts<'a>>,
    ) -> Option<Self> {
        let memory = arena.take::<Memory>(1).first_mut()?;
        memory.tables.fill(&puzzle);
        (0..puzzle.cells() as Cell).zip(&mut memory.exits).for_each(|(cell, exits)| *exits = puzzle.exits(cell));
        Some(Self { path, memory, puzzle, depth: None })
    }

    /// Starts to search below the end of the path.
    pub(super) fn descend(&mut self, round: Round) {
        self.path.descend();
        let (conflicts, (blank, exits)) = (&self.path.heuristic, self.path.untried());
        self.depth = (conflicts.estimate() > 0 && round.bound as usize <= MOST_MOVES).then_some(0);
        let board = Board::new(self.puzzle.grid(), conflicts.unique_tiles());
        let (blank, estimate) = (blank as u8, conflicts.estimate() as u8);
        self.memory.stack[0] = Node { board, blank, estimate, exits, ..Node::zeroed() };
        self.memory.levels[0] = Level { batch: 0, waiting: 0, end: 1 };
    }

    /// Expands the next batch of a level into the level after it. Gives the stack index of a child that is the goal.
    fn expand(&mut self, depth: usize, round: Round, budget: &mut Budget) -> Option<usize> {
        let Memory { tables, levels, exits, stack } = &mut *self.memory;
        let Level { waiting, end, .. } = levels.at(depth);
        let left = round.bound.saturating_sub((self.path.depth() + depth + 1) as u32);
        // Every deeper level keeps room for the children of one node.
        let room = STACK_NODES.saturating_sub(usize::from(end) + 4 * left as usize) / 4;
        let (older, children) = split(stack, end.into());
        let parents = split(split(older, waiting.into()).1, room.clamp(1, BATCH)).0;
        let (mut origins, width) = ([0; ORIGINS], self.puzzle.grid().width());
        let (kept, generated) = choose(tables, parents, width, round.ceiling(left), &mut origins);
        budget.spend(generated);
        let children = split(children, kept).0;
        levels.put(depth, Level { batch: waiting, waiting: waiting + parents.len() as u16, end });
        *levels.get_mut(depth + 1)? = Level { batch: end, waiting: end, end: end + children.len() as u16 };
        make(tables, exits, parents, width, &origins, children).map(|goal| usize::from(end) + goal)
    }

    /// Extends the path to the node at `index` of the stack, which is a child of the batch at `depth`.
    fn follow(&mut self, depth: usize, mut index: usize, round: Round) {
        let mut directions = [0; MOST_MOVES];
        let directions = directions.span_mut(0..depth + 1);
        for (direction, level) in directions.iter_mut().zip(&self.memory.levels).rev() {
            let origin = self.memory.stack.at(index).origin;
            (*direction, index) = (origin, usize::from(level.batch) + usize::from(origin / 4));
        }
        for &bits in &*directions {
            self.path.follow(0, Direction::from_bits(bits.into()), round);
        }
    }
}

/// What a step of the blank adds to its cell, in each direction.
#[inline(always)]
fn offsets(width: usize) -> [usize; 4] {
    [width.wrapping_neg(), usize::MAX, 1, width]
}

/// Lists the children that stay within the ceiling. Gives their number, and that of all children.
#[inline(never)]
fn choose(
    tables: &Tables,
    parents: &mut [Node],
    width: usize,
    ceiling: u32,
    origins: &mut [u8; ORIGINS],
) -> (usize, usize) {
    let (mut count, mut generated) = (0, 0);
    for (number, node) in (0u32..).zip(parents) {
        let blank = usize::from(node.blank);
        let is_nearer = |direction: usize| {
            tables.is_nearer(&node.board, blank, direction, blank.wrapping_add(offsets(width)[direction % 4]))
        };
        node.nearer = (is_nearer(0) + 2 * (is_nearer(1) + 2 * (is_nearer(2) + 2 * is_nearer(3)))) as u8;
        let within = |estimate: u32| u8::from(estimate <= ceiling).wrapping_neg();
        let estimate = u32::from(node.estimate);
        let kept = node.exits & (within(estimate + 1) | within(estimate.wrapping_sub(1)) & node.nearer);
        let (directions, length) = LISTS[usize::from(kept) % 16];
        origins[count % (4 * BATCH)..][..4].copy_in(&(directions | (number * 0x0404_0404)).to_le_bytes());
        count += usize::from(length);
        generated += usize::from(LISTS[usize::from(node.exits) % 16].1);
    }
    (count, generated)
}

/// Makes the listed children, up to one that is the goal, whose number it gives.
#[inline(never)]
fn make(
    tables: &Tables,
    exits: &Exits,
    parents: &[Node],
    width: usize,
    origins: &[u8],
    children: &mut [Node],
) -> Option<usize> {
    let offsets = offsets(width);
    for number in 0..children.len().min(origins.len()) {
        let (child, origin) = (children.get_mut(number)?, origins.at(number));
        let (parent, direction) = (parents.get(usize::from(origin / 4))?, usize::from(origin % 4));
        let source = usize::from(parent.blank).wrapping_add(offsets[direction]) as u8;
        tables.play(&parent.board, parent.blank.into(), direction, source.into(), &mut child.board);
        (child.origin, child.blank) = (origin, source);
        child.exits = exits[usize::from(source)] & !(8 >> direction);
        child.estimate = parent.estimate + 1 - 2 * (parent.nearer >> direction & 1);
        if child.estimate == 0 {
            return Some(number);
        }
    }
    None
}

impl Engine for Sweep<'_> {
    fn begin(&mut self, round: Round) {
        self.path.rewind();
        self.descend(round);
    }

    fn run(&mut self, round: Round, budget: &mut Budget) -> Option<bool> {
        while let Some(depth) = self.depth {
            let level = self.memory.levels.at(depth);
            if level.waiting == level.end {
                let Some(shallower) = depth.checked_sub(1) else { return Some(false) };
                self.depth = Some(shallower);
            } else if budget.is_spent() {
                return None;
            } else if let Some(goal) = self.expand(depth, round, budget) {
                self.follow(depth, goal, round);
                self.depth = None;
            } else {
                self.depth = Some(depth + 1);
            }
        }
        self.path.run(round, budget)
    }
}
