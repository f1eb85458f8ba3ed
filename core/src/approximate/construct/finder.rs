//! Shortest paths between cells.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Grid};

/// A* by Manhattan distance. A step keeps the estimate or adds two to it, so two stacks serve as its queue.
pub(super) struct Finder<'a> {
    grid: Grid,
    /// For each cell, a bit for each direction with an open neighbour.
    exits: &'a mut [u8],
    /// `settled` for a cell that has its shortest path, one less for a cell in `later`, and less still for the rest.
    marks: &'a mut [u16],
    settled: u16,
    /// The cell from which each was reached.
    previous: &'a mut [Cell],
    now: &'a mut [Cell],
    later: &'a mut [Cell],
    /// The nodes not yet charged for.
    work: usize,
}

impl<'a> Finder<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, grid: Grid) -> Self {
        let [marks, previous, now, later] = [(); 4].map(|()| arena.take(grid.cells()));
        Self { grid, exits: arena.take(grid.cells()), marks, settled: 0, previous, now, later, work: 0 }
    }

    pub(super) fn reset(&mut self, puzzle: &Puzzle) {
        for (cell, exits) in self.exits.iter_mut().enumerate() {
            let bit = |direction| u8::from(puzzle.neighbour(cell as Cell, direction).is_some()) << direction as u8;
            *exits = Direction::ALL.into_iter().map(bit).sum();
        }
        self.marks.fill(0);
        self.settled = 0;
        self.charge(self.grid.cells());
    }

    pub(super) fn charge(&mut self, nodes: usize) {
        self.work += nodes;
    }

    pub(super) fn take_work(&mut self) -> usize {
        core::mem::take(&mut self.work)
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.exits.at(cell) >> direction as u8 & 1 != 0).then(|| self.grid.step(cell, direction))
    }

    /// The first neighbour of `cell` that is `suitable`.
    pub(super) fn beside(&self, cell: Cell, suitable: impl Fn(Cell) -> bool) -> Option<Cell> {
        Direction::ALL.into_iter().filter_map(|direction| self.neighbour(cell, direction)).find(|&next| suitable(next))
    }

    /// Goes out from `start` by the steps that are `allowed`, and asks once of each cell whether it `is_end`.
    ///
    /// With no `aim`, the end found is a nearest one. With one, the search heads there, by a path with as many turns
    /// as it can have in the open.
    #[inline]
    pub(super) fn search(
        &mut self,
        start: Cell,
        aim: Option<Cell>,
        allowed: impl Fn(Cell, Cell) -> bool,
        mut is_end: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        self.spread(start, aim, &allowed, &mut is_end)
    }

    /// One copy serves every caller, since firmware has little room for code.
    #[inline(never)]
    fn spread(
        &mut self,
        start: Cell,
        aim: Option<Cell>,
        allowed: &dyn Fn(Cell, Cell) -> bool,
        is_end: &mut dyn FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        if self.settled >= u16::MAX - 1 {
            self.marks.fill(0);
            self.settled = 0;
        }
        self.settled += 2;
        let settled = self.settled;
        let waiting = self.settled - 1;
        self.previous.put(start, start);
        if is_end(start) {
            return Some(start);
        }
        self.marks.put(start, settled);
        self.now.put(0usize, start);
        let mut now = 1;
        let mut later = 0;
        loop {
            while let Some(top) = usize::checked_sub(now, 1) {
                let cell = self.now.at(top);
                now = top;
                self.work += 1;
                let (closer, order) = self.bearing(cell, aim);
                for direction in order {
                    let Some(next) = self.neighbour(cell, direction) else { continue };
                    let mark = self.marks.at(next);
                    let is_closer = closer >> direction as u8 & 1 != 0;
                    if mark == settled || (mark == waiting && !is_closer) || !allowed(cell, next) {
                        continue;
                    }
                    self.previous.put(next, cell);
                    if mark != waiting && is_end(next) {
                        return Some(next);
                    }
                    let (stack, length) =
                        if is_closer { (&mut self.now, &mut now) } else { (&mut self.later, &mut later) };
                    stack.put(*length, next);
                    *length += 1;
                    self.marks.put(next, if is_closer { settled } else { waiting });
                }
            }
            for &cell in self.later.span(0..core::mem::take(&mut later)) {
                if self.marks.at(cell) == waiting {
                    self.marks.put(cell, settled);
                    self.now.put(now, cell);
                    now += 1;
                }
            }
            if now == 0 {
                return None;
            }
        }
    }

    /// A bit for each direction that leads closer to `aim`, and the directions with those of the wider gap last.
    #[inline(always)]
    fn bearing(&self, cell: Cell, aim: Option<Cell>) -> (u8, [Direction; 4]) {
        use Direction::{Down, Left, Right, Up};
        let Some(aim) = aim else { return (0, Direction::ALL) };
        let down = self.grid.row(aim) as isize - self.grid.row(cell) as isize;
        let right = self.grid.column(aim) as isize - self.grid.column(cell) as isize;
        let closer = u8::from(down < 0) | u8::from(right < 0) << 1 | u8::from(right > 0) << 2 | u8::from(down > 0) << 3;
        (closer, if down.abs() >= right.abs() { [Left, Right, Up, Down] } else { [Up, Down, Left, Right] })
    }

    /// The cells from `end`, which the last search reached, back to its start. None if there was no end.
    pub(super) fn path(&mut self, end: Option<Cell>) -> &mut [Cell] {
        let mut next = end;
        let mut length = 0;
        while let (Some(cell), Some(slot)) = (next, self.later.get_mut(length)) {
            *slot = cell;
            length += 1;
            next = Some(self.previous.at(cell)).filter(|&previous| previous != cell);
        }
        self.later.span_mut(0..length)
    }

    /// A shortest path from `first` to `last` by the steps that are `allowed`, each given backwards.
    pub(super) fn path_where(&mut self, first: Cell, last: Cell, allowed: impl Fn(Cell, Cell) -> bool) -> &mut [Cell] {
        let end = self.search(last, Some(first), allowed, |cell| cell == first);
        self.path(end)
    }

    /// The cells of a shortest cycle through the edge between two neighbours, if there is one.
    pub(super) fn cycle_through(&mut self, [first, last]: [Cell; 2]) -> &mut [Cell] {
        self.path_where(first, last, |from, next| (from, next) != (last, first))
    }

    /// A shortest path, always the same one, from `first` to `last`.
    pub(super) fn path_between(&mut self, first: Cell, last: Cell) -> &mut [Cell] {
        self.path_where(first, last, |_, _| true)
    }
}
