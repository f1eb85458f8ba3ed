//! Saves how far a board's proof has got, and goes on from there.

use super::session::Session;
use super::team::{Mark, Numbered};
use crate::base::bytes::{field, read_u32, read_u64, write};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Metric;
use crate::search::work::{Item, WorkItem};
use xxhash_rust::xxh64::xxh64;

const FORMAT: u32 = 1;

const BOUND_AT: usize = 4;
const NODES_AT: usize = 8;
/// One more than the item's number, or 0 if there is no item.
const NUMBER_AT: usize = 16;
const ITEM_AT: usize = 24;
const CHECK_AT: usize = 88;

/// How far the proof of one board has got, as plain bytes that can be saved or sent to any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Checkpoint(pub [u8; 96]);

impl Checkpoint {
    pub(super) fn of(session: &Session) -> Self {
        let Session { work, job, .. } = session;
        let nodes = job.turns.search_nodes.saturating_add(job.nodes_restored);
        let mut bytes = [0; 96];
        write(&mut bytes, 0, &FORMAT.to_le_bytes());
        write(&mut bytes, BOUND_AT, &work.lower_bound().to_le_bytes());
        write(&mut bytes, NODES_AT, &nodes.to_le_bytes());
        if let Some(Mark(first_unfinished)) = job.mark.filter(|mark| mark.bound() == work.lower_bound()) {
            write(&mut bytes, NUMBER_AT, &first_unfinished.number.saturating_add(1).to_le_bytes());
            write(&mut bytes, ITEM_AT, &first_unfinished.item.encode(item_fingerprint(session)).0);
        }
        let check = check(session, &bytes);
        write(&mut bytes, CHECK_AT, &check.to_le_bytes());
        Self(bytes)
    }

    pub(super) fn restore(&self, session: &mut Session) -> Result<(), Error> {
        let bytes = &self.0;
        if read_u32(bytes, 0) != FORMAT || read_u64(bytes, CHECK_AT) != check(session, bytes) {
            return Err(Error::BadWorkItem);
        }
        let mark = match (read_u32(bytes, NUMBER_AT).checked_sub(1), field(bytes, ITEM_AT)) {
            (Some(number), Some(item)) => {
                Some(Mark(Numbered { number, item: Item::decode(&WorkItem(item), item_fingerprint(session))? }))
            }
            _ => None,
        };
        let bound = read_u32(bytes, BOUND_AT);
        // An older checkpoint takes nothing back.
        if bound >= session.work.lower_bound() {
            session.job.mark = mark;
        }
        session.work.solver.raise_lower_bound(bound);
        // The search so far has paid for its tables again.
        session.job.nodes_restored = read_u64(bytes, NODES_AT);
        Ok(())
    }
}

/// Ties the bytes to the board, the goal and the metric.
fn check(session: &Session, bytes: &[u8]) -> u64 {
    let is_multi = session.work.spec.metric == Metric::Multi;
    xxh64(bytes.span(0..CHECK_AT), session.problem.fingerprint() ^ u64::from(is_multi))
}

/// A checkpoint's item is tied to the standard labels.
fn item_fingerprint(session: &Session) -> u64 {
    session.fingerprint_of(session.problem.goal, session.problem.board)
}
