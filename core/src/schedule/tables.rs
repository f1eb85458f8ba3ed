//! When a table pays for its build.
//!
//! Nobody knows how much search is still to come, so the search so far stands for it, as in the ski-rental problem.
//! A table is built once it would have saved about what it costs. The less of the search it saves, the longer it waits.

/// What a new table would do for the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// It holds every distance of the puzzle, which ends the search of this board and of all later ones.
    Exact,
    /// The tree search's first table. It saves nearly all of the search.
    First,
    /// A stronger table for the tree search. It saves about half.
    Later,
    /// A table of `bytes` for a search that stores boards, which must then start afresh.
    Restarting { bytes: u64 },
}

/// A larger table misses the processor's caches at most look-ups. This is about a desktop's last level.
const CACHED_BYTES: u64 = 16 << 20;

/// The nodes of search after which a table pays, if its build takes as long as `build_nodes`.
///
/// The factors for searches that store boards were found by trial; `bench`'s `partial` measures them.
pub(crate) fn table_price(build_nodes: u64, kind: TableKind) -> u64 {
    let percent: u64 = match kind {
        TableKind::Exact => 25,
        TableKind::First => 100,
        TableKind::Later => 200,
        TableKind::Restarting { bytes } if bytes <= CACHED_BYTES => 125,
        TableKind::Restarting { .. } => 350,
    };
    build_nodes.checked_mul(percent).map_or(u64::MAX, |hundredths| hundredths / 100)
}

/// Whether `nodes_searched` have reached the [price](table_price) of a table.
pub(crate) fn table_pays(nodes_searched: u64, build_nodes: u64, kind: TableKind) -> bool {
    nodes_searched >= table_price(build_nodes, kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_table_pays_at_its_cost_and_a_later_one_at_twice() {
        assert!(!table_pays(999, 1_000, TableKind::First));
        assert!(table_pays(1_000, 1_000, TableKind::First));
        assert!(!table_pays(1_999, 1_000, TableKind::Later));
        assert!(table_pays(2_000, 1_000, TableKind::Later));
    }

    #[test]
    fn a_table_that_saves_less_waits_longer() {
        let cached = TableKind::Restarting { bytes: CACHED_BYTES };
        let uncached = TableKind::Restarting { bytes: CACHED_BYTES + 1 };
        let kinds = [TableKind::Exact, TableKind::First, cached, TableKind::Later, uncached];
        let prices = kinds.map(|kind| table_price(1_000, kind));
        assert!(prices.is_sorted_by(|sooner, later| sooner < later), "{prices:?}");
    }

    #[test]
    fn an_endless_build_never_pays() {
        assert!(!table_pays(u64::MAX - 1, u64::MAX / 2, TableKind::Exact));
    }
}
