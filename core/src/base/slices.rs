//! Slice access that cannot panic.
//!
//! The library has no panic path, so it cannot use `slice[index]`. These methods are for indices that are in range
//! by construction: a debug build asserts it, and a release build reads a zero or writes nothing. An index that
//! comes from outside, such as from a table's bytes, goes through `get` instead.

use bytemuck::Zeroable;
use core::ops::Range;

/// An integer that can index a slice.
pub(crate) trait Index: Copy {
    fn index(self) -> usize;
}

macro_rules! impl_index {
    ($($integer:ty)*) => {$(
        impl Index for $integer {
            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}
impl_index!(u8 u16 u32 usize);

pub(crate) trait Access<T> {
    fn at(&self, index: impl Index) -> T;
    fn put(&mut self, index: impl Index, value: T);
    fn exchange(&mut self, first: impl Index, second: impl Index);
    fn span(&self, range: Range<usize>) -> &[T];
    fn span_mut(&mut self, range: Range<usize>) -> &mut [T];
    /// Copies as much of `source` as fits to the start.
    fn copy_in(&mut self, source: &[T]);
}

impl<T: Copy + Zeroable> Access<T> for [T] {
    #[inline(always)]
    fn at(&self, index: impl Index) -> T {
        debug_assert!(index.index() < self.len());
        self.get(index.index()).copied().unwrap_or(T::zeroed())
    }

    #[inline(always)]
    fn put(&mut self, index: impl Index, value: T) {
        debug_assert!(index.index() < self.len());
        if let Some(slot) = self.get_mut(index.index()) {
            *slot = value;
        }
    }

    #[inline(always)]
    fn exchange(&mut self, first: impl Index, second: impl Index) {
        debug_assert!(first.index().max(second.index()) < self.len());
        if first.index() < self.len() && second.index() < self.len() {
            self.swap(first.index(), second.index());
        }
    }

    #[inline(always)]
    fn span(&self, range: Range<usize>) -> &[T] {
        debug_assert!(self.get(range.clone()).is_some());
        self.get(range).unwrap_or_default()
    }

    #[inline(always)]
    fn span_mut(&mut self, range: Range<usize>) -> &mut [T] {
        debug_assert!(self.get(range.clone()).is_some());
        self.get_mut(range).unwrap_or_default()
    }

    #[inline(always)]
    fn copy_in(&mut self, source: &[T]) {
        for (slot, value) in self.iter_mut().zip(source) {
            *slot = *value;
        }
    }
}

/// An index that is below `N`, a power of two. It is for the hottest loops: a mask costs less than a check.
#[inline(always)]
pub(crate) fn below<const N: usize>(index: impl Index) -> usize {
    debug_assert!(index.index() < N);
    index.index() % N
}

/// Access to an array by way of [`below`].
pub(crate) trait Masked<T> {
    fn masked(&self, index: impl Index) -> &T;
    fn masked_mut(&mut self, index: impl Index) -> &mut T;
}

impl<T, const N: usize> Masked<T> for [T; N] {
    #[inline(always)]
    fn masked(&self, index: impl Index) -> &T {
        &self[below::<N>(index)]
    }

    #[inline(always)]
    fn masked_mut(&mut self, index: impl Index) -> &mut T {
        &mut self[below::<N>(index)]
    }
}

/// Splits `items` before `middle`, or at its end if it is shorter.
#[inline(always)]
pub(crate) fn split<T>(items: &mut [T], middle: usize) -> (&mut [T], &mut [T]) {
    let middle = middle.min(items.len());
    items.split_at_mut_checked(middle).unwrap_or_default()
}

/// Heapsort by rising key. The standard sorts can panic, and are many times larger.
pub(crate) fn sort_by_key<T: Copy + Zeroable, K: Ord>(items: &mut [T], key: impl Fn(T) -> K) {
    let length = items.len();
    // The first `length / 2` steps make the heap; each later one moves its top behind it.
    for step in (0..length + length / 2).rev() {
        let (mut parent, end) = if step >= length { (step - length, length) } else { (0, step) };
        if step < length {
            items.exchange(0usize, step);
        }
        loop {
            let mut child = 2 * parent + 1;
            child += usize::from(child + 1 < end && key(items.at(child)) < key(items.at(child + 1)));
            if child >= end || key(items.at(parent)) >= key(items.at(child)) {
                break;
            }
            items.exchange(parent, child);
            parent = child;
        }
    }
}
