//! The geometry of a square puzzle whose blank belongs on cell 0. A tile is named by its home.

/// A set of cells, or of the tiles whose homes they are.
pub type Set = u64;

pub fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

pub fn set_of(cells: impl IntoIterator<Item = usize>) -> Set {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// The flips and turns of a square, numbered as in `docs/table-format.md`.
pub const SYMMETRIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Square {
    pub side: usize,
}

impl Square {
    pub fn cells(self) -> usize {
        self.side * self.side
    }

    pub fn tiles(self) -> Set {
        set_of(1..self.cells())
    }

    pub fn manhattan(self, first: usize, second: usize) -> usize {
        (first / self.side).abs_diff(second / self.side) + (first % self.side).abs_diff(second % self.side)
    }

    pub fn neighbours(self, cell: usize) -> Set {
        let (row, column, last) = (cell / self.side, cell % self.side, self.side - 1);
        let beside = [
            (row > 0).then(|| cell - self.side),
            (column > 0).then(|| cell - 1),
            (column < last).then(|| cell + 1),
            (row < last).then(|| cell + self.side),
        ];
        set_of(beside.into_iter().flatten())
    }

    /// The cells that a blank can reach without moving any tile on `occupied`.
    pub fn region(self, blank: usize, occupied: Set) -> Set {
        let (mut region, mut newest): (Set, Set) = (0, 1 << blank);
        while newest != 0 {
            region |= newest;
            newest = members(newest).fold(0, |next, cell| next | self.neighbours(cell)) & !occupied & !region;
        }
        region
    }

    pub fn apply(self, symmetry: usize, cell: usize) -> usize {
        let flip = |is_flipped: bool, index: usize| if is_flipped { self.side - 1 - index } else { index };
        let row = flip(symmetry & 1 != 0, cell / self.side);
        let column = flip(symmetry & 2 != 0, cell % self.side);
        if symmetry & 4 == 0 { row * self.side + column } else { column * self.side + row }
    }

    /// The sum of the distances between a group's homes. A compact group has a low one.
    pub fn spread(self, homes: Set) -> usize {
        members(homes).flat_map(|first| members(homes).map(move |second| self.manhattan(first, second))).sum()
    }
}
