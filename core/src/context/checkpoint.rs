//! Saves how far a board's proof has got, and goes on from there.

use super::Context;
use super::team::{Mark, Numbered};
use super::work::Question;
use crate::base::bytes::{field, read_u32, read_u64, write};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::Metric;
use crate::search::work::WorkItem;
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

impl Context<'_> {
    /// What is proved of the board so far, without its best solution.
    ///
    /// That is the lower bound; and, for a caller that [splits](Self::split), how far the search of that bound is.
    pub fn save(&self) -> Result<Checkpoint, Error> {
        let (bound, mut bytes) = (self.lead().ok_or(Error::WrongState)?.lower_bound(), [0; 96]);
        write(&mut bytes, 0, &FORMAT.to_le_bytes());
        write(&mut bytes, BOUND_AT, &bound.to_le_bytes());
        write(&mut bytes, NODES_AT, &self.job.searched.saturating_add(self.job.restored).to_le_bytes());
        if let Some(Mark { first_unfinished: Numbered { number, item }, .. }) =
            self.job.mark.filter(|mark| mark.bound == bound)
        {
            write(&mut bytes, NUMBER_AT, &number.saturating_add(1).to_le_bytes());
            write(&mut bytes, ITEM_AT, &item.0);
        }
        let check = self.check(&bytes)?;
        write(&mut bytes, CHECK_AT, &check.to_le_bytes());
        Ok(Checkpoint(bytes))
    }

    /// Goes on from a checkpoint of the board that was started, with any tables and any number of threads.
    ///
    /// One that is damaged, or is of another board, goal or metric, is [`Error::BadWorkItem`] and changes nothing.
    pub fn restore(&mut self, Checkpoint(bytes): &Checkpoint) -> Result<(), Error> {
        self.ask(Question::Solution)?;
        if read_u32(bytes, 0) != FORMAT || read_u64(bytes, CHECK_AT) != self.check(bytes)? {
            return Err(Error::BadWorkItem);
        }
        let (bound, item) = (read_u32(bytes, BOUND_AT), WorkItem(field(bytes, ITEM_AT).ok_or(Error::Internal)?));
        self.raise_lower_bound(bound)?;
        let number = read_u32(bytes, NUMBER_AT).checked_sub(1);
        self.job.mark = number.map(|number| Mark { bound, first_unfinished: Numbered { number, item } });
        // The search so far has paid for its tables again.
        self.job.restored = read_u64(bytes, NODES_AT);
        Ok(())
    }

    /// Ties the bytes to the board, the goal and the metric.
    fn check(&self, bytes: &[u8]) -> Result<u64, Error> {
        let problem = self.memory.problem.as_ref().ok_or(Error::Internal)?;
        Ok(xxh64(bytes.span(0..CHECK_AT), problem.fingerprint() ^ u64::from(self.options.metric == Metric::Multi)))
    }
}
