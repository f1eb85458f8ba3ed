//! The open list of one side of a best-first search: a ring of buckets, one for each priority.

use super::store::{NIL, Node, Store};
use crate::base::arena::Arena;
use crate::base::slices::Access;
use bytemuck::{Pod, Zeroable};

/// The priorities that are kept apart. A move raises one by at most 4, so only roots and errands can lie past them.
/// Such a node waits in the last bucket, and is sorted again from there.
const BUCKETS: u32 = 32;

/// The nodes of one priority, as a linked stack. Ties thus go to the newest node, which is mostly the deepest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bucket {
    top: u32,
    count: u32,
}

pub(super) struct OpenList<'a> {
    buckets: &'a mut [Bucket],
    /// No open node has a lower priority.
    pub(super) floor: u32,
    len: u32,
}

impl<'a> OpenList<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>) -> Self {
        Self { buckets: arena.take(BUCKETS as usize), floor: 0, len: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill(Bucket { top: NIL, count: 0 });
        self.floor = 0;
        self.len = 0;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of nodes in the floor's bucket.
    #[inline(always)]
    pub(super) fn at_floor(&self) -> u32 {
        self.buckets.at(self.floor % BUCKETS).count
    }

    #[inline(always)]
    pub(super) fn push(&mut self, store: &mut Store, number: u32, node: Node) {
        let index = u32::from(node.priority).min(self.floor + BUCKETS - 1).max(self.floor) % BUCKETS;
        let bucket = self.buckets.at(index);
        store.put(number, Node { next: bucket.top, ..node });
        self.buckets.put(index, Bucket { top: number, count: bucket.count + 1 });
        self.len += 1;
    }

    /// Takes a node from the floor's bucket, and gives it with its number.
    #[inline(always)]
    pub(super) fn pop(&mut self, store: &Store) -> Option<(u32, Node)> {
        let bucket = self.buckets.at(self.floor % BUCKETS);
        let count = bucket.count.checked_sub(1)?;
        let node = store.node(bucket.top);
        store.prefetch_node(node.next);
        self.buckets.put(self.floor % BUCKETS, Bucket { top: node.next, count });
        self.len -= 1;
        Some((bucket.top, node))
    }
}
