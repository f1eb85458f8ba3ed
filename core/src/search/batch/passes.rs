//! The batched loop. It takes many nodes off a stack, and works on all their children in passes without branches, so
//! that cache misses overlap and nothing is mispredicted. Each pass asks for the memory that the next one reads.
//!
//! 1. `list` the children.
//! 2. For each view of the table, `sift` them: find their entries, then read those and keep the survivors.
//! 3. Where the tree widens, `order` the survivors.
//! 4. `push` them, and ask for what the next `list` reads.

use super::Root;
pub(super) use super::survivors::ROOM;
use super::survivors::{Children, Survivor, Survivors};
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::Access;
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use core::ops::Range;

/// The nodes that are being expanded. A few follow the last, so that any byte can index a node's fields unchecked.
pub(super) type Parents<N> = [N; PARENTS];
const PARENTS: usize = ROOM + 4;

/// A metric's moves and a table's look-ups, in the pieces that the passes need. It keeps the children, by number.
///
/// `H` is the heuristic whose table it reads. A call that gives `None` has found that table damaged.
pub(super) trait Kernel<H>: Pod {
    type Node: Node;

    /// What the look-ups of one view read.
    type View;

    const MOST_VIEWS: usize;

    /// The nodes that each look-up is charged, beside one for each child.
    const LOOKUP_COST: usize;

    /// The room on the stack, in nodes.
    const STACK: usize;

    /// The most nodes that are expanded at once. More hide more latency, but waste more when a solution is found.
    const WIDTH: usize;

    /// Works out what is fixed for the table, and clears the arrays that vector passes read past the last child.
    fn prepare(&mut self, heuristic: &H) -> Branching;

    /// Pushes the heuristic's board in as many forms as it takes, unless the plain loop suits it better.
    fn root(&mut self, heuristic: &H, root: Root, push: impl FnMut(Self::Node)) -> Option<()>;

    fn view(heuristic: &H, index: usize) -> Option<Self::View>;

    fn is_goal(&self, heuristic: &H, node: &Self::Node) -> bool;

    /// Adds the children of a parent, which comes with its number, after the first `count`, and gives the new count.
    fn list(&mut self, view: &Self::View, parent: (u8, &Self::Node), limit: Limit, count: usize) -> Option<usize>;

    fn parent(&self, child: u8) -> u8;

    /// Looks children up in the view that comes `index`th for them, and marks those that are still within their limits.
    fn sift(&mut self, view: (usize, &Self::View), parents: &Parents<Self::Node>, children: Children) -> Option<()>;

    /// How likely a survivor is to lead to a solution, below [`RANKS`](super::survivors::RANKS).
    fn rank(&self, survivor: Survivor) -> usize;

    /// Writes a survivor's node, and gives its move's [code](crate::search::moves::Moves::code).
    fn make(&self, survivor: Survivor, parent: &Self::Node, node: &mut Self::Node) -> u32;

    /// Asks for the memory that listing a node's children will read.
    #[inline(always)]
    fn prefetch(_view: &Self::View, _node: &Self::Node) {}
}

/// How many moves a board can have.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branching {
    pub(super) children: usize,
    pub(super) codes: usize,
}

/// What a round allows the children of a node.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Limit {
    /// The moves that they have left.
    pub(super) left: u8,
    /// How far below that their estimates must stay.
    pub(super) reserve: u8,
}

/// A board, with all that its children's look-ups need, and a word for the loop.
pub(super) trait Node: Pod {
    /// The codes of the first moves that led here, the earliest lowest, above a byte for the moves left.
    fn history(&self) -> u64;

    fn set_history(&mut self, history: u64);

    #[inline(always)]
    fn left(&self) -> u8 {
        self.history() as u8
    }
}

/// The first moves of a solution.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    history: u64,
    code_bits: u32,
}

impl Opening {
    /// That of the root, where roots are numbered.
    pub(super) fn number(self) -> usize {
        (self.history >> u8::BITS) as usize
    }

    /// As many as it has room for; those after the solution's end mean nothing.
    pub(super) fn codes(self) -> impl Iterator<Item = u32> {
        shifts(self.code_bits).map(move |shift| (self.history >> shift) as u32 & !(u32::MAX << self.code_bits))
    }
}

/// Where a node's history has each move.
fn shifts(code_bits: u32) -> impl Iterator<Item = u32> {
    (0..).map(move |index| u8::BITS + index * code_bits).take_while(move |shift| shift + code_bits <= u64::BITS)
}

/// Why a run ended.
pub(super) enum Stop {
    Paused,
    Emptied,
    Found(Opening),
    Failed(Error),
}

/// The nodes start on a multiple of these bytes, since a copy across two lines takes twice as long.
const CACHE_LINE: usize = 64;

const DAMAGED: Stop = Stop::Failed(Error::TableDamaged);

/// What the loop keeps that is the same for every kernel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// By a node's moves left: the place value of its move in a history, or 0 if that is full; and its children's limit.
    digits: [u64; 256],
    limits: [Limit; 256],
    survivors: Survivors,
    branching: Branching,
    /// The nodes that are expanded at once.
    width: usize,
    top: usize,
    /// Above this height, the stack is kept for nodes that are expanded one at a time.
    roof: usize,
    _padding: usize,
}

pub(super) struct Passes<'a, H, K: Kernel<H>> {
    state: &'a mut State,
    kernel: &'a mut K,
    parents: &'a mut Parents<K::Node>,
    /// Deeper nodes lie higher.
    stack: &'a mut [K::Node],
    heuristic: PhantomData<H>,
}

impl<'a, H, K: Kernel<H>> Passes<'a, H, K> {
    const NODE_BYTES: usize = (PARENTS + K::STACK) * size_of::<K::Node>();
    pub(super) const BYTES: usize = CACHE_LINE + Self::NODE_BYTES + size_of::<K>() + size_of::<State>();

    /// Each call carves the parts anew, since a [`Batch`](super::Batch) keeps only bytes for any kernel.
    #[inline(always)]
    pub(super) fn carve(memory: &'a mut [u8]) -> Option<Self> {
        let padding = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let memory = memory.get_mut(padding..)?.get_mut(..Self::BYTES - CACHE_LINE)?;
        let (nodes, rest) = memory.split_at_mut_checked(Self::NODE_BYTES)?;
        let (kernel, state) = rest.split_at_mut_checked(size_of::<K>())?;
        let (parents, stack) = bytemuck::try_cast_slice_mut(nodes).ok()?.split_first_chunk_mut()?;
        let (state, kernel) = (bytemuck::try_from_bytes_mut(state).ok()?, bytemuck::try_from_bytes_mut(kernel).ok()?);
        Some(Self { state, kernel, parents, stack, heuristic: PhantomData })
    }

    pub(super) fn prepare(self, heuristic: &H) {
        self.state.branching = self.kernel.prepare(heuristic);
        // Marks are read eight at a time, also past the last child's.
        self.state.survivors = Survivors::zeroed();
    }

    fn code_bits(&self) -> u32 {
        self.state.branching.codes.next_power_of_two().trailing_zeros()
    }

    /// Starts a round, or adds a numbered root after the first, unless it is too deep or the kernel declines.
    pub(super) fn begin(mut self, heuristic: &H, root: Root) -> Option<()> {
        let left = u8::try_from(root.left).ok()?;
        if root.number.is_none_or(|number| number == 0) {
            self.open(root)?;
        }
        self.kernel.root(heuristic, root, |mut node| {
            node.set_history(u64::from(root.number.unwrap_or(0)) << u8::BITS | u64::from(left));
            self.stack.put(self.state.top, node);
            self.state.top += 1;
        })
    }

    fn open(&mut self, root: Root) -> Option<()> {
        let mut shifts = shifts(self.code_bits()).filter(|_| root.number.is_none());
        let state = &mut *self.state;
        let most_left = u8::try_from(if root.number.is_some() { root.round.bound } else { root.left }).ok()?;
        let children = state.branching.children;
        state.roof = K::STACK.checked_sub(children * (usize::from(most_left) + 1))?;
        // A kernel may write a few children past the last.
        state.width = (ROOM - 4).checked_div(children).filter(|&width| width > 0)?.min(K::WIDTH);
        for left in (0..most_left).rev() {
            let reserve = left - root.round.ceiling(left.into()) as u8;
            state.limits[usize::from(left) + 1] = Limit { left, reserve };
            state.digits[usize::from(left) + 1] = shifts.next().map_or(0, |shift| 1 << shift);
        }
        state.top = 0;
        Some(())
    }

    #[inline(always)]
    pub(super) fn run(mut self, heuristic: &H, cpu: Cpu, budget: &mut Budget) -> Stop {
        let Some(view) = K::view(heuristic, 0) else { return Stop::Failed(Error::Internal) };
        while self.state.top > 0 {
            if budget.is_spent() {
                return Stop::Paused;
            }
            if let Err(stop) = self.expand(heuristic, &view, cpu, budget) {
                return stop;
            }
        }
        Stop::Emptied
    }

    /// Replaces a batch of nodes by their children that survive.
    #[inline(always)]
    fn expand(&mut self, heuristic: &H, first: &K::View, cpu: Cpu, budget: &mut Budget) -> Result<(), Stop> {
        let State { top, width, roof, branching, .. } = *self.state;
        let mut taken = top.min(width);
        while taken > 1 && top + taken * branching.children > roof {
            taken /= 2;
        }
        let count = self.apart(
            cpu,
            #[inline(always)]
            |passes| passes.list(heuristic, first, top - taken..top),
        )?;
        budget.spend(count);
        let mut kept = count;
        for index in 0..K::MOST_VIEWS {
            let Some(view) = K::view(heuristic, index) else { break };
            budget.spend(kept * K::LOOKUP_COST);
            kept = self.sift_apart(cpu, (index, &view), kept)?;
        }
        // Only nodes of one depth may change places, and their order matters only if some will have to wait.
        if kept > width && self.parents[0].left() == self.parents[(taken - 1) % ROOM].left() {
            self.state.survivors.order(kept, |survivor| self.kernel.rank(survivor));
        }
        self.apart(
            cpu,
            #[inline(always)]
            |passes| passes.push(first, top - taken..top - taken + kept),
        )
    }

    /// Where there is room, the first view has code of its own, and so has the second of two.
    #[inline(always)]
    fn sift_apart(&mut self, cpu: Cpu, (index, view): (usize, &K::View), count: usize) -> Result<usize, Stop> {
        match index {
            _ if !Cpu::HAS_ROOM_FOR_CODE => self.apart(
                cpu,
                #[inline(always)]
                |passes| passes.sift(index, view, count),
            ),
            0 => self.apart(
                cpu,
                #[inline(always)]
                |passes| passes.sift(0, view, count),
            ),
            _ => self.apart(
                cpu,
                #[inline(always)]
                |passes| passes.sift(if K::MOST_VIEWS == 2 { 1 } else { index }, view, count),
            ),
        }
    }

    /// Runs a pass with the processor's best instructions. That also makes it a function of its own: in one for all
    /// passes, the compiler runs short of registers inside their loops.
    #[inline(always)]
    fn apart<T>(&mut self, cpu: Cpu, pass: impl FnOnce(Passes<H, K>) -> T) -> T {
        let Self { state, kernel, parents, stack, .. } = self;
        let passes = Passes { state, kernel: &mut **kernel, parents, stack, heuristic: PhantomData };
        cpu.run(
            #[inline(always)]
            || pass(passes),
        )
    }

    #[inline(always)]
    fn list(self, heuristic: &H, view: &K::View, taken: Range<usize>) -> Result<usize, Stop> {
        let mut count = 0;
        for (number, node) in (0..u8::MAX).zip(self.stack.span(taken)) {
            self.parents[usize::from(number)] = *node;
            if self.kernel.is_goal(heuristic, node) {
                return Err(Stop::Found(Opening { history: node.history(), code_bits: self.code_bits() }));
            }
            if node.left() > 0 {
                let limit = self.state.limits[usize::from(node.left())];
                count = self.kernel.list(view, (number, node), limit, count).ok_or(DAMAGED)?;
            }
        }
        debug_assert!(count < ROOM);
        Ok(count)
    }

    /// Judges `count` children in the view that comes `index`th, and counts the survivors.
    #[inline(always)]
    fn sift(self, index: usize, view: &K::View, count: usize) -> Result<usize, Stop> {
        let survivors = &mut self.state.survivors;
        let children = if index == 0 { survivors.all(count) } else { survivors.listed(count, index) };
        self.kernel.sift((index, view), self.parents, children).ok_or(DAMAGED)?;
        Ok(survivors.gather(count))
    }

    #[inline(always)]
    fn push(self, view: &K::View, places: Range<usize>) -> Result<(), Stop> {
        self.state.top = places.end;
        let nodes = self.stack.get_mut(places).ok_or(Stop::Failed(Error::Internal))?;
        for (node, survivor) in nodes.iter_mut().zip(self.state.survivors.list()) {
            let parent = &self.parents[usize::from(self.kernel.parent(survivor.child))];
            let (history, digit) = (parent.history(), self.state.digits[usize::from(parent.left())]);
            let code = self.kernel.make(survivor, parent, node);
            node.set_history(history - 1 + u64::from(code) * digit);
        }
        nodes.iter().for_each(|node| K::prefetch(view, node));
        Ok(())
    }
}
