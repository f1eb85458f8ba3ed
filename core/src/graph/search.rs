//! Best-first search over stored boards, from the board, from the solved boards, or from both.
//!
//! From the board alone it is A*. From both ends it is BAE* (Sadhukhan, 2013): a node's priority is its cost plus its
//! estimate, plus the amount by which the other side's estimate falls short of that cost. A solution that the two
//! sides have not yet found is at least as long as the mean of their lowest priorities. From the solved boards alone,
//! with no estimate, it is a breadth-first search that charts the whole puzzle. When the memory is full, IDA* goes on.

use super::errands::{Errands, haul};
use super::estimate::{BACKWARD, Estimate, FORWARD};
use super::space::Space;
use super::store::{NIL, Node, Store};
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{Direction, Metric, Move};

/// The priorities that each side keeps apart. A node past them waits in the last, and is sorted again from there.
const BUCKETS: usize = 32;

/// So many nodes are staged before their slots are looked at.
const BATCH: usize = 24;

/// The priority of a node whose board has since been reached sooner.
const STALE: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Chart,
    Forward,
    Both,
    /// Forward too, but depth first under a rising bound, with the store as a stack.
    Deep,
}

/// The memory is full.
pub(super) struct Full;

/// The open nodes of one priority, the newest first.
type Bucket = [u32; 2];

pub(super) struct Search<'a> {
    pub(super) space: Space<'a>,
    pub(super) estimate: Estimate<'a>,
    pub(super) errands: Option<Errands<'a>>,
    pub(super) store: Store<'a>,
    /// The first node and the count, by priority and side.
    buckets: &'a mut [Bucket],
    pub(super) mode: Mode,
    /// No open node of the side has a lower priority.
    floors: [u32; 2],
    open: [u32; 2],
    side: usize,
    is_full: bool,
    /// Only shorter solutions are looked for.
    pub(super) ceiling: u32,
    /// The forward and backward nodes of a solution that has just lowered the ceiling. Either may be [`NIL`].
    pub(super) meeting: Option<[u32; 2]>,
}

impl<'a> Search<'a> {
    /// The store has no memory yet.
    pub(super) fn layout(arena: &mut Arena<'a>, space: Space<'a>) -> Self {
        let errands = Errands::suit(&space).then(|| Errands::layout(arena, space.puzzle.cells()));
        Self {
            estimate: Estimate::layout(arena, &space, errands.is_none()),
            errands,
            store: Store::new(&mut [], 0),
            buckets: arena.take(2 * BUCKETS),
            space,
            mode: Mode::Forward,
            floors: [0; 2],
            open: [0; 2],
            side: FORWARD,
            is_full: false,
            ceiling: 0,
            meeting: None,
        }
    }

    pub(super) fn clear(&mut self, mode: Mode) {
        self.store.clear();
        self.buckets.fill([NIL, 0]);
        (self.mode, self.estimate.sides) = (mode, usize::from(mode != Mode::Chart) + usize::from(mode == Mode::Both));
        (self.floors, self.open, self.is_full, self.meeting) = ([0; 2], [0; 2], false, None);
        self.side = if mode == Mode::Chart { BACKWARD } else { FORWARD };
    }

    /// Whether the store is ready for a step or a root. If not, this works towards that.
    pub(super) fn is_ready(&mut self, budget: &mut Budget) -> bool {
        let (space, grid) = (&self.space, self.space.grid());
        let slides = if space.metric == Metric::Multi { grid.width() + grid.height() } else { 4 };
        let children = if self.errands.is_some() { 5 * grid.cells() } else { slides };
        self.store.is_ready(BATCH + space.blanks() * children, budget)
    }

    /// Opens the space's board as an end of one side.
    pub(super) fn add_root(&mut self, side: usize) -> Result<(), Full> {
        let sums = self.estimate.sums(&self.space);
        let node = Node { parent: NIL, next: 0, edge: Move::default(), sums, travel: side as u16, priority: 0 };
        self.stage(node, self.estimate.bounds(&self.space, sums));
        if self.mode == Mode::Deep { self.stack_staged() } else { self.take_staged() }
    }

    /// No solution under the ceiling is shorter than this, unless it has been found. All roots must have been added.
    pub(super) fn bound(&self) -> u32 {
        let [forward, backward] = self.floors;
        match self.mode {
            Mode::Forward if self.open[FORWARD] > 0 => forward,
            Mode::Both if !self.open.contains(&0) => (forward + backward).div_ceil(2),
            Mode::Deep if self.store.len > 0 => 0,
            Mode::Chart if self.open[BACKWARD] > 0 => 0,
            _ => u32::MAX,
        }
    }

    #[inline(always)]
    fn bucket(side: usize, priority: u32) -> usize {
        priority as usize % BUCKETS * 2 + side
    }

    #[inline(always)]
    fn open(&mut self, number: u32, node: Node) {
        let (side, floor) = (node.side(), self.floors.at(node.side()));
        let bucket = Self::bucket(side, u32::from(node.priority).min(floor + BUCKETS as u32 - 1).max(floor));
        let [next, count] = self.buckets.at(bucket);
        self.store.put(number, Node { next, ..node });
        self.buckets.put(bucket, [number, count + 1]);
        self.open[side % 2] += 1;
    }

    /// Expands a batch of the best open nodes, or else raises a floor.
    pub(super) fn step(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let (side, floor) = (self.side, self.floors.at(self.side));
        let bucket = Self::bucket(side, floor);
        budget.spend(1);
        if self.buckets.at(bucket)[1] == 0 {
            self.floors.put(side, floor + 1);
            let waiting = |side: usize| self.buckets.at(Self::bucket(side, self.floors.at(side)))[1];
            if self.mode == Mode::Both {
                self.side = usize::from(waiting(BACKWARD) < waiting(FORWARD));
            }
            return Ok(());
        }
        for _ in 0..BATCH {
            let [number, count] = self.buckets.at(bucket);
            if count == 0 || self.store.staged >= BATCH || (self.errands.is_some() && self.store.staged > 0) {
                break;
            }
            let node = self.store.node(number);
            self.store.prefetch_node(node.next);
            self.buckets.put(bucket, [node.next, count - 1]);
            self.open[side % 2] -= 1;
            if u32::from(node.priority) <= floor {
                self.space.load(self.store.key(number));
                let work = self.expand(number, node);
                budget.spend(work + self.space.cells.len() / 16);
            } else if node.priority != STALE {
                self.open(number, node);
            }
        }
        budget.spend(self.store.staged * (2 + self.space.key.len() / 4));
        self.take_staged()
    }

    /// Takes a step of the depth-first search. A node stays on the stack, as stale, until its children have left it.
    pub(super) fn descend(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let Some(top) = (self.store.len as u32).checked_sub(1) else { return Ok(()) };
        let node = self.store.node(top);
        if node.priority == STALE {
            self.store.len -= 1;
        } else if u32::from(node.priority) == node.cost() && self.is_solved(top) {
            (self.ceiling, self.meeting) = (node.cost(), Some([top, NIL]));
        } else {
            self.store.put(top, Node { priority: STALE, ..node });
            self.space.load(self.store.key(top));
            let work = self.expand(top, node);
            budget.spend(work + self.space.cells.len() / 16);
        }
        self.stack_staged()
    }

    fn stack_staged(&mut self) -> Result<(), Full> {
        self.store.len += core::mem::take(&mut self.store.staged);
        if self.is_full { Err(Full) } else { Ok(()) }
    }

    /// Stages the children of the space's board, and gives the work that this was.
    #[inline(never)]
    fn expand(&mut self, number: u32, node: Node) -> usize {
        let mut work = 1;
        if let Some(errands) = self.errands.as_mut().filter(|_| self.mode != Mode::Chart) {
            let (estimate, store, ceiling) = (&self.estimate, &mut self.store, self.ceiling);
            let looked =
                errands.each(&mut self.space, ceiling.saturating_sub(node.cost() + 1), &mut |space, edge, moves| {
                    let (cost, sums) = (node.cost() + moves, estimate.sums(space));
                    let loads = (space.blanks()..space.cells.len()).filter(|&token| space.kind(token).is_single());
                    let hauls = loads.map(|token| haul(space, space.cells.at(token), estimate.aims.at(token)[FORWARD]));
                    let priority = cost + hauls.fold(estimate.bounds(space, sums)[FORWARD], u32::max);
                    if priority < ceiling {
                        let child = Node {
                            parent: number,
                            next: 0,
                            edge,
                            sums,
                            travel: 2 * cost as u16,
                            priority: priority as u16,
                        };
                        self.is_full |= !store.stage(child, space.key);
                    }
                    work += 1 + space.cells.len() / 4;
                });
            return work + looked / 2;
        }
        let grid = self.space.grid();
        for blank in 0..self.space.blanks() {
            let target = self.space.cells.at(blank);
            let mut exits = self.space.exits_after(target, node.edge);
            while exits != 0 {
                let way = Direction::first_of(exits);
                exits &= exits - 1;
                let (mut cell, mut sums) = (target, node.sums);
                while !self.space.is_blank(grid.step(cell, way)) {
                    let step = Move { source: grid.step(cell, way), target: cell };
                    sums = self.estimate.after(&self.space, step, sums);
                    work += 1;
                    // The sums alone rule out many children, before the move is made.
                    if self.space.metric == Metric::Single
                        && self.estimate.tables.is_additive
                        && self.priority(node.travel + 2, sums).is_none()
                    {
                        break;
                    }
                    self.space.swap(step);
                    cell = step.source;
                    let child = Node {
                        parent: number,
                        edge: Move { source: cell, target },
                        sums,
                        travel: node.travel + 2,
                        ..node
                    };
                    self.stage(child, self.estimate.bounds(&self.space, sums));
                    if self.space.metric == Metric::Single || self.space.exits.at(cell) >> way as u8 & 1 == 0 {
                        break;
                    }
                }
                self.space.take_back(target, cell, way);
            }
        }
        work
    }

    /// A node's priority, unless it cannot be on a solution under the ceiling that is yet to be found.
    #[inline(always)]
    fn priority(&self, travel: u16, bounds: [u32; 2]) -> Option<u16> {
        let (cost, side) = (u32::from(travel / 2), usize::from(travel % 2));
        let (mut priority, other) = (cost + bounds[side], 1 - side);
        let mut is_useful = priority < self.ceiling;
        if self.mode == Mode::Both {
            priority += cost - bounds[other];
            is_useful &= (priority + self.floors[other]).div_ceil(2) < self.ceiling;
        }
        is_useful.then_some(priority as u16)
    }

    /// Stages the space's board, if it has a priority.
    #[inline(always)]
    fn stage(&mut self, node: Node, bounds: [u32; 2]) {
        if let Some(priority) = self.priority(node.travel, bounds) {
            self.is_full |= !self.store.stage(Node { priority, ..node }, self.space.key);
        }
    }

    fn take_staged(&mut self) -> Result<(), Full> {
        let first = self.store.len as u32;
        for staged in first..first + core::mem::take(&mut self.store.staged) as u32 {
            let Some(mut found) = self.store.take(staged) else { continue };
            let number = self.store.len as u32 - 1;
            let node = self.store.node(number);
            let (own, other) = (found.at(node.side()), found.at(1 - node.side()));
            if own != NIL {
                self.store.put(own, Node { priority: STALE, ..self.store.node(own) });
            }
            self.open(number, node);
            let rest = if other != NIL {
                self.store.node(other).cost()
            } else if self.mode == Mode::Forward && u32::from(node.priority) == node.cost() && self.is_solved(number) {
                0
            } else {
                continue;
            };
            if node.cost() + rest < self.ceiling {
                found.put(node.side(), number);
                (self.ceiling, self.meeting) = (node.cost() + rest, Some(found));
            }
        }
        if self.is_full { Err(Full) } else { Ok(()) }
    }

    #[inline(never)]
    fn is_solved(&mut self, number: u32) -> bool {
        self.space.load(self.store.key(number));
        self.space.is_solved_from(0)
    }

    /// Writes the slides of a solution through two nodes. They fill `route`.
    pub(super) fn trace(&mut self, meeting: [u32; 2], route: &mut [Move]) {
        for mut number in meeting.into_iter().filter(|&number| number != NIL) {
            loop {
                let node = self.store.node(number);
                let cost = node.cost() as usize;
                match &mut self.errands {
                    _ if node.parent == NIL => break,
                    _ if node.side() == BACKWARD => route.put(route.len() - cost, node.edge.reversed()),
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
}
