//! Deals the work items of one bound, and knows how far they have got.

use super::member::{HAND, Member, Numbered};
use crate::base::error::Error;
use crate::search::work::End;
use crate::solver::FullSolver;

/// The items that are counted ahead at each deal.
const SCOUTED: usize = 256;

/// A bound is counted ahead only if it has been split into this many items. A smaller one is over too soon to tell of.
const WORTH_COUNTING: usize = 512;

/// How far the proof of a board has got: every item before this one has failed, and so has every lower bound.
#[derive(Clone, Copy)]
pub(in crate::context) struct Mark(pub(in crate::context) Numbered);

impl Mark {
    pub(in crate::context) fn bound(&self) -> u32 {
        self.0.item.bound
    }
}

#[derive(Clone, Copy)]
enum Total {
    NotCounted,
    CountedTo(Numbered),
    Known(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Dealer {
    pub(super) bound: u32,
    next: Option<Numbered>,
    total: Total,
}

fn after(lead: &mut FullSolver, last: &Numbered) -> Result<Option<Numbered>, Error> {
    Ok(lead.next_item(last.item)?.map(|item| Numbered { number: last.number.saturating_add(1), item }))
}

impl Dealer {
    /// Starts on the lead solver's bound, in about `items` items.
    pub(super) fn new(lead: &mut FullSolver, items: usize) -> Result<Self, Error> {
        let next =
            lead.first_item(items, lead.better_end().unwrap_or(End::Board))?.map(|item| Numbered { number: 0, item });
        let total = next.filter(|_| items >= WORTH_COUNTING).map_or(Total::NotCounted, Total::CountedTo);
        Ok(Self { bound: lead.bounds.lower(), next, total })
    }

    pub(super) fn resume(mark: Mark) -> Self {
        Self { bound: mark.bound(), next: Some(mark.0), total: Total::CountedTo(mark.0) }
    }

    /// Fills the hands in turn, so that the earliest items, which are the likeliest to solve, run first.
    pub(super) fn deal(&mut self, lead: &mut FullSolver, members: &mut [Member]) -> Result<(), Error> {
        while let Some((index, count)) = members.iter().map(Member::count).enumerate().min_by_key(|pair| pair.1) {
            let item = match self.next {
                Some(item) if count < HAND => {
                    self.next = after(lead, &item)?;
                    item
                }
                // At the end of a bound, the hands are evened out.
                _ => match members.iter_mut().find(|member| member.count() > count + 1) {
                    Some(fuller) => fuller.take_last().ok_or(Error::Internal)?,
                    None => break,
                },
            };
            members.get_mut(index).ok_or(Error::Internal)?.give(item);
        }
        for _ in 0..SCOUTED {
            let Total::CountedTo(last) = self.total else { break };
            self.total = after(lead, &last)?.map_or(Total::Known(last.number.saturating_add(1)), Total::CountedTo);
        }
        Ok(())
    }

    /// There is none once every item has failed.
    pub(super) fn mark(&self, members: &[Member]) -> Option<Mark> {
        let first = members.iter().flat_map(Member::unfinished).chain(&self.next).min_by_key(|item| item.number)?;
        Some(Mark(*first))
    }

    /// The millionths of the items that are finished, once they have been counted.
    pub(super) fn millionths(&self, members: &[Member]) -> Option<u32> {
        let Total::Known(total) = self.total else { return None };
        let in_hand: usize = members.iter().map(Member::count).sum();
        let finished = self.next.map_or(total, |next| next.number).saturating_sub(in_hand as u32);
        (u64::from(finished) * 1_000_000).checked_div(total.into()).map(|share| share as u32)
    }
}
