//! Numbers the orders in which a puzzle's tiles can be read, when some tiles may be of one kind.
//!
//! An order's *rank* is its place in the dictionary. The orders that share a beginning have consecutive ranks, and
//! how many they are depends only on the *stock*: how many tiles of each kind are left.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use bytemuck::{Pod, Zeroable};

/// With more kinds than this, the orders cannot be counted in 64 bits.
pub(crate) const MAX_KINDS: usize = 20;

/// The ways to choose `chosen` of `all` things, unless that overflows.
pub(crate) fn binomial(all: usize, chosen: usize) -> Option<u64> {
    let others = all.checked_sub(chosen)?;
    let mut diagonal = [1u64; 34];
    let diagonal = diagonal.get_mut(..chosen.min(others))?;
    let mut sum = 1u64;
    for _ in 0..chosen.max(others) {
        sum = 1;
        for entry in diagonal.iter_mut() {
            sum = sum.checked_add(*entry)?;
            *entry = sum;
        }
    }
    Some(sum)
}

/// How many tiles there are of each kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds(pub(crate) [u16; MAX_KINDS]);

impl Kinds {
    /// Counts one more tile, unless there are too many kinds.
    pub(crate) fn add(&mut self, kind: usize) -> Option<()> {
        self.0.get_mut(kind).map(|count| *count += 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1)
    }

    pub(crate) fn orders(&self) -> Option<u64> {
        let mut tiles = 0;
        self.0.iter().try_fold(1u64, |orders, &count| {
            tiles += usize::from(count);
            orders.checked_mul(binomial(tiles, count.into())?)
        })
    }

    /// The product of one more than each count before `kind`. A stock is numbered with its counts as digits, and
    /// this is a digit's weight.
    pub(crate) fn stride(&self, kind: usize) -> u32 {
        self.0.iter().take(kind).fold(1, |stride, &count| stride.saturating_mul(u32::from(count) + 1))
    }

    /// The number of stocks, or `u32::MAX` if there are more.
    pub(crate) fn stocks(&self) -> u32 {
        self.stride(MAX_KINDS)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stock {
    orders: u64,
    /// A bit for each kind that is not used up.
    kinds: u64,
}

/// The orders that begin in one way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Block {
    pub(crate) first: u64,
    pub(crate) len: u64,
    pub(crate) stock: u32,
    /// The kind of the beginning's last tile.
    pub(crate) kind: u32,
}

pub(crate) struct Orders<'a> {
    strides: [u32; MAX_KINDS],
    stocks: &'a mut [Stock],
    /// The nested blocks round the rank last sought, down to `depth`. A rank near it shares most of them.
    path: &'a mut [Block],
    depth: usize,
}

impl<'a> Orders<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, stocks: usize, tiles: usize) -> Self {
        Self { strides: [0; MAX_KINDS], stocks: arena.take(stocks), path: arena.take(tiles + 1), depth: 0 }
    }

    /// Counts the orders of one stock. Call it on every stock, in rising order, before anything else.
    pub(crate) fn prepare(&mut self, kinds: &Kinds, stock: u32) {
        let mut entry = Stock { orders: (stock == 0).into(), kinds: 0 };
        let (mut digits, mut stride) = (stock, 1);
        for (kind, &count) in kinds.0.iter().enumerate().take(kinds.len()) {
            let base = u32::from(count) + 1;
            if digits % base > 0 {
                entry.kinds |= 1 << kind;
                entry.orders += self.stocks.at(stock - stride).orders;
            }
            self.strides.put(kind, stride);
            digits /= base;
            stride *= base;
        }
        self.stocks.put(stock, entry);
        self.path.put(0usize, Block { first: 0, len: entry.orders, stock, kind: 0 });
        self.depth = 0;
    }

    /// The parts of a block, by the kind of the next tile, up to the first that is `wanted`.
    #[inline(always)]
    fn part(&self, block: Block, wanted: impl Fn(&Block) -> bool) -> Block {
        let mut kinds = self.stocks.at(block.stock).kinds;
        let mut part = Block { len: 0, ..block };
        while kinds != 0 {
            let kind = kinds.trailing_zeros();
            let stock = block.stock - self.strides.at(kind);
            part = Block { first: part.first + part.len, len: self.stocks.at(stock).orders, stock, kind };
            if wanted(&part) {
                break;
            }
            kinds &= kinds - 1;
        }
        part
    }

    /// The part of a block that goes on with a tile of this kind.
    #[inline(always)]
    pub(crate) fn then(&self, block: Block, kind: u32) -> Block {
        self.part(block, |part| part.kind == kind)
    }

    /// The block of orders that share `depth` tiles with the one last sought.
    #[inline(always)]
    pub(crate) fn block(&self, depth: usize) -> Block {
        self.path.at(depth)
    }

    /// The block of orders that share `depth` tiles with the order of this rank.
    #[inline(always)]
    pub(crate) fn seek(&mut self, rank: u64, depth: usize) -> Block {
        let holds = |block: &Block| rank.wrapping_sub(block.first) < block.len;
        while self.depth > 0 && !holds(&self.block(self.depth)) {
            self.depth -= 1;
        }
        while self.depth < depth {
            let part = self.part(self.block(self.depth), holds);
            self.depth += 1;
            self.path.put(self.depth, part);
        }
        self.block(depth)
    }

    /// How many orders of a stock begin with an earlier kind; 0 if it has none of this kind.
    pub(crate) fn before(&self, stock: u32, kind: u32) -> u64 {
        let part = self.then(Block { stock, ..Block::zeroed() }, kind);
        if part.kind == kind { part.first } else { 0 }
    }
}
