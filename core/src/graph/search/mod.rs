//! Searches over stored boards: from the board, from the solved boards, or from both.
//!
//! From the board alone it is A*. From both ends it is BAE* (Sadhukhan, 2013): a node's priority is its cost plus its
//! estimate, plus the amount by which the other side's estimate falls short of that cost. A solution that the two
//! sides have not yet found is at least as long as the mean of their lowest priorities. From the solved boards alone,
//! with no estimate, it is a breadth-first search that charts the whole puzzle. IDA* uses the store as its stack.

mod packed;

use super::errands::Errands;
use super::estimate::Estimate;
use super::haul;
use super::open::OpenList;
use super::store::{NIL, Node, Store};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Direction, Metric, Move};
use crate::puzzle::tokens::{BACKWARD, FORWARD, Space};

/// The longest solution. A node's priority is at most twice that, and has 16 bits.
pub(super) const MOST_DEPTH: usize = 32_000;

/// So many nodes are staged before their slots are looked at: enough to keep the processor's loads from memory busy.
const BATCH: usize = 24;

/// A batch of long keys ends at so many words, which keeps a step short on a large grid.
const BATCH_WORDS: usize = 2_048;

// What the parts of an expansion are charged, in rough proportion to their time.
const NODES_PER_STORED: usize = 2;
const KEY_WORDS_PER_NODE: usize = 4;
const TOKENS_ESTIMATED_PER_NODE: usize = 4;
const CELLS_EXPLORED_PER_NODE: usize = 2;

/// The priority of a node whose board has since been reached sooner, or that IDA* has expanded.
const STALE: u16 = u16::MAX;

/// Where a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Board,
    Solved,
    Both,
}

/// The memory is full.
pub(super) struct Full;

/// A solution, as the same board on each side.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// The forward node and the backward one. Either may be [`NIL`], if the other's path is all of the solution.
    pub(super) nodes: [u32; 2],
    pub(super) length: u32,
}

pub(super) struct Search<'a> {
    pub(super) space: Space<'a>,
    pub(super) estimate: Estimate<'a>,
    pub(super) errands: Option<Errands<'a>>,
    pub(super) store: Store<'a>,
    open: [OpenList<'a>; 2],
    ends: Ends,
    /// The side that is being expanded.
    side: usize,
    /// Whether a node could not be staged.
    is_full: bool,
    /// Only shorter solutions are looked for.
    pub(super) ceiling: u32,
    /// The solution that has just lowered the ceiling. Its nodes last until the next step, even across a `clear`.
    pub(super) meeting: Option<Meeting>,
}

impl<'a> Search<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, space: Space<'a>, table_bytes: usize, store_bytes: usize) -> Self {
        let errands = Errands::suit(&space).then(|| Errands::layout(arena, space.puzzle.cells()));
        // Errands estimate each child afresh. The background's term is dear then, and small where blanks may end anywhere.
        let counts_background = errands.is_none() || !space.puzzle.is_partial();
        Self {
            estimate: Estimate::layout(arena, &space, counts_background, table_bytes),
            errands,
            store: Store::new(arena.take(store_bytes / size_of::<u64>()), space.key.len()),
            open: [OpenList::layout(arena), OpenList::layout(arena)],
            space,
            ends: Ends::Board,
            side: FORWARD,
            is_full: false,
            ceiling: 0,
            meeting: None,
        }
    }

    /// Fills the memory, and leaves the goal in the space.
    pub(super) fn prepare(&mut self) {
        self.space.prepare();
        self.estimate.tables.prepare(&self.space);
        self.estimate.aim(&self.space, FORWARD);
        self.errands.iter_mut().for_each(Errands::prepare);
    }

    pub(super) fn clear(&mut self, ends: Ends) {
        self.store.clear();
        self.open.iter_mut().for_each(OpenList::clear);
        self.ends = ends;
        self.side = if ends == Ends::Solved { BACKWARD } else { FORWARD };
        self.is_full = false;
        self.estimate.sides = match ends {
            Ends::Solved => 0,
            Ends::Board => 1,
            Ends::Both => 2,
        };
    }

    /// The most nodes that one step stages, without errands.
    pub(super) fn most_staged_slides(&self) -> usize {
        BATCH + self.space.most_slides()
    }

    /// Grows the store's hash table a little, unless it is ready for an expansion or a root.
    pub(super) fn make_room(&mut self, budget: &mut Budget) -> Progress {
        let staged =
            if self.errands.is_some() { BATCH + Errands::most(&self.space) } else { self.most_staged_slides() };
        self.store.make_room(staged, budget)
    }

    /// Writes the slides of a solution to the start of `route`.
    pub(super) fn trace(&mut self, meeting: Meeting, route: &mut [Move]) {
        for mut number in meeting.nodes.into_iter().filter(|&number| number != NIL) {
            loop {
                let node = self.store.node(number);
                let cost = node.cost() as usize;
                match &mut self.errands {
                    _ if node.parent == NIL => break,
                    _ if node.side() == BACKWARD => route.put(meeting.length as usize - cost, node.edge.reversed()),
                    None => route.put(cost - 1, node.edge),
                    Some(errands) => {
                        self.space.load(self.store.key(node.parent));
                        let moves = route.span_mut(self.store.node(node.parent).cost() as usize..cost);
                        errands.write(&mut self.space, node.edge, self.store.key(number), moves);
                    }
                }
                number = node.parent;
            }
        }
    }

    fn note_solution(&mut self, nodes: [u32; 2], length: u32) {
        self.ceiling = length;
        self.meeting = Some(Meeting { nodes, length });
    }

    /// Whether a forward node's board is solved. Only one whose estimate is 0 is looked at.
    #[inline(always)]
    fn is_solved(&mut self, number: u32, node: Node) -> bool {
        u32::from(node.priority) == node.cost() && self.has_solved_board(number)
    }

    #[inline(never)]
    fn has_solved_board(&mut self, number: u32) -> bool {
        self.space.load(self.store.key(number));
        self.space.is_solved_from(0)
    }

    fn check_room(&self) -> Result<(), Full> {
        if self.is_full { Err(Full) } else { Ok(()) }
    }
}

/// Best first.
impl Search<'_> {
    /// Opens the space's board as an end of one side.
    pub(super) fn open_root(&mut self, side: usize) -> Result<(), Full> {
        self.stage_root(side);
        self.open_staged()
    }

    /// Whether a side has no open node left.
    pub(super) fn is_exhausted(&self) -> bool {
        let [forward, backward] = self.open.each_ref().map(OpenList::is_empty);
        match self.ends {
            Ends::Board => forward,
            Ends::Solved => backward,
            Ends::Both => forward || backward,
        }
    }

    /// No solution under the ceiling is shorter than this, unless it has been found. All roots must have been opened.
    pub(super) fn bound(&self) -> u32 {
        let [forward, backward] = self.open.each_ref().map(|open| open.floor);
        match self.ends {
            _ if self.is_exhausted() => u32::MAX,
            Ends::Board => forward,
            Ends::Solved => 0,
            Ends::Both => (forward + backward).div_ceil(2),
        }
    }

    /// Expands a batch of the best open nodes, or else raises a floor.
    pub(super) fn expand_best(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let side = self.side % 2;
        budget.spend(1);
        if self.open[side].at_floor() == 0 {
            self.open[side].floor += 1;
            if self.ends == Ends::Both {
                // The side with fewer nodes at its floor raises the bound sooner.
                let [forward, backward] = self.open.each_ref().map(OpenList::at_floor);
                self.side = if backward < forward { BACKWARD } else { FORWARD };
            }
            return Ok(());
        }
        if self.is_packed() {
            self.expand_packed(budget);
        } else {
            for _ in 0..BATCH {
                if let Some((number, node)) = self.pop_best() {
                    self.expand(number, node, budget);
                }
                if self.is_batch_complete() || self.open[side].at_floor() == 0 {
                    break;
                }
            }
        }
        budget.spend(self.store.staged * (NODES_PER_STORED + self.space.key.len() / KEY_WORDS_PER_NODE));
        self.open_staged()
    }

    /// Takes a node from the floor's bucket, and gives it with its number if it is due to be expanded.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<(u32, Node)> {
        let open = &mut self.open[self.side % 2];
        let (number, node) = open.pop(&self.store)?;
        if u32::from(node.priority) <= open.floor {
            return Some((number, node));
        }
        if node.priority != STALE {
            open.push(&mut self.store, number, node);
        }
        None
    }

    #[inline(always)]
    fn is_batch_complete(&self) -> bool {
        let staged = self.store.staged;
        staged >= BATCH || staged * self.space.key.len() >= BATCH_WORDS || (staged > 0 && self.errands.is_some())
    }

    /// Opens the staged nodes whose boards are new or were reached later, and looks for solutions among them.
    fn open_staged(&mut self) -> Result<(), Full> {
        let first = self.store.len as u32;
        for staged in first..first + core::mem::take(&mut self.store.staged) as u32 {
            let Some(mut nodes) = self.store.take(staged) else { continue };
            let number = self.store.len as u32 - 1;
            let node = self.store.node(number);
            let earlier = core::mem::replace(&mut nodes[node.side()], number);
            if earlier != NIL {
                self.store.put(earlier, Node { priority: STALE, ..self.store.node(earlier) });
            }
            self.open[node.side()].push(&mut self.store, number, node);
            let opposite = nodes[1 - node.side()];
            let rest = if opposite != NIL {
                self.store.node(opposite).cost()
            } else if self.ends == Ends::Board && self.is_solved(number, node) {
                0
            } else {
                continue;
            };
            if node.cost() + rest < self.ceiling {
                self.note_solution(nodes, node.cost() + rest);
            }
        }
        self.check_room()
    }
}

/// Depth first. An iteration is over when the store is empty.
impl Search<'_> {
    /// Starts an iteration from the space's board.
    pub(super) fn push_root(&mut self) -> Result<(), Full> {
        self.stage_root(FORWARD);
        self.push_staged()
    }

    /// Takes a step. A node stays on the stack, as stale, until its children have left it.
    pub(super) fn descend(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let Some(top) = (self.store.len as u32).checked_sub(1) else { return Ok(()) };
        let node = self.store.node(top);
        if node.priority == STALE {
            self.store.len -= 1;
        } else if self.is_solved(top, node) {
            self.note_solution([top, NIL], node.cost());
        } else {
            self.store.put(top, Node { priority: STALE, ..node });
            self.expand(top, node, budget);
        }
        self.push_staged()
    }

    fn push_staged(&mut self) -> Result<(), Full> {
        self.store.len += core::mem::take(&mut self.store.staged);
        self.check_room()
    }
}

/// Generating nodes.
impl Search<'_> {
    fn stage_root(&mut self, side: usize) {
        self.stage(Node::root(side, self.estimate.sums(&self.space)));
    }

    /// Stages a node's children.
    #[inline(always)]
    fn expand(&mut self, number: u32, node: Node, budget: &mut Budget) {
        self.space.load(self.store.key(number));
        // A chart needs every board, and errands pass over most.
        let has_errands = self.errands.is_some() && self.ends != Ends::Solved;
        let nodes = if has_errands { self.stage_errands(number, node) } else { self.stage_slides(number, node) };
        budget.spend(1 + nodes + self.space.load_nodes());
    }

    /// Stages the board after each errand, and gives the nodes that this took.
    #[inline(never)]
    fn stage_errands(&mut self, number: u32, node: Node) -> usize {
        let Self { space, estimate, errands: Some(errands), store, is_full, ceiling, .. } = self else { return 0 };
        let mut nodes = 0;
        // A walk moves no load, so the loads' own steps come on top of it.
        let steps: usize = estimate.loads(space).map(|(cell, home)| space.grid().manhattan(cell, home)).sum();
        let reach = ceiling.saturating_sub(node.cost() + 1 + steps as u32);
        let explored = errands.each(space, reach, &mut |space, walk, moves| {
            let child = node.child(number, walk, moves, estimate.sums(space));
            let cost = node.cost() + moves;
            let mut priority = cost + estimate.bounds(space, child.sums)[FORWARD];
            for (cell, home) in estimate.loads(space) {
                priority = priority.max(cost + haul::by_rings(space, cell, home));
                if priority < *ceiling && haul::has_routes(space) {
                    let (moves, cells) = haul::by_routes(space, cell, home);
                    priority = priority.max(cost + moves);
                    nodes += cells;
                }
            }
            if priority < *ceiling {
                *is_full |= !store.stage(Node { priority: priority as u16, ..child }, space.key);
            }
            nodes += 1 + space.cells.len() / TOKENS_ESTIMATED_PER_NODE;
        });
        nodes + explored / CELLS_EXPLORED_PER_NODE
    }

    /// Stages the board after each slide, and gives the number of slides.
    #[inline(never)]
    fn stage_slides(&mut self, number: u32, node: Node) -> usize {
        let mut slides = 0;
        for blank in 0..self.space.blanks() {
            let target = self.space.cells.at(blank);
            let mut exits = self.space.exits_after(target, node.edge);
            while exits != 0 {
                slides += self.stage_line(number, node, target, Direction::first_of(exits));
                exits &= exits - 1;
            }
        }
        slides
    }

    /// The same for the slides that take the blank on `target` one `way`.
    #[inline(always)]
    fn stage_line(&mut self, number: u32, node: Node, target: Cell, way: Direction) -> usize {
        let grid = self.space.grid();
        let mut slides = 0;
        let mut blank = target;
        let mut sums = node.sums;
        while !self.space.is_blank(grid.step(blank, way)) {
            let step = Move { source: grid.step(blank, way), target: blank };
            sums = self.estimate.after(&self.space, step, sums);
            let child = node.child(number, Move { source: step.source, target }, 1, sums);
            slides += 1;
            // With additive tables the sums are the bounds, so they rule out many children before the move is made.
            if self.estimate.tables.is_additive && self.priority(child, sums).is_none() {
                break;
            }
            self.space.swap(step);
            blank = step.source;
            self.stage(child);
            if self.space.metric == Metric::Single || !self.space.has_exit(blank, way) {
                break;
            }
        }
        self.space.take_back(target, blank, way);
        slides
    }

    /// A node's priority, unless it cannot be on a solution under the ceiling that is yet to be found.
    #[inline(always)]
    fn priority(&self, node: Node, bounds: [u32; 2]) -> Option<u16> {
        let opposite = 1 - node.side();
        let mut priority = node.cost() + bounds[node.side()];
        let mut is_useful = priority < self.ceiling;
        if self.ends == Ends::Both {
            priority += node.cost() - bounds[opposite];
            is_useful &= (priority + self.open[opposite].floor).div_ceil(2) < self.ceiling;
        }
        is_useful.then_some(priority as u16)
    }

    /// Stages a node for the space's board, if it has a priority.
    #[inline(always)]
    fn stage(&mut self, node: Node) {
        if let Some(priority) = self.priority(node, self.estimate.bounds(&self.space, node.sums)) {
            self.is_full |= !self.store.stage(Node { priority, ..node }, self.space.key);
        }
    }
}
