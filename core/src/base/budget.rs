//! Bounds the work of one call.

/// Whether resumable work has come to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The budget ran out; call again to go on.
    Paused,
    /// Nothing is left to do.
    Done,
}

/// The work that a call may still do, in nodes. Work other than search is charged at about the time of a node.
///
/// Resumable code takes small steps for as long as the budget is not spent. What a step does never depends on
/// the amount left, which is why any slicing gives the same result.
pub(crate) struct Budget {
    limit: u64,
    used: u64,
}

impl Budget {
    pub(crate) fn new(nodes: u64) -> Self {
        Self { limit: nodes, used: 0 }
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, nodes: usize) {
        self.used += nodes as u64;
    }

    pub(crate) fn spend_many(&mut self, nodes: u64) {
        self.used += nodes;
    }

    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.used >= self.limit
    }

    /// The nodes charged so far. The last step may take this past the limit.
    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }
}
