//! The calls for data sets: many boards dealt, and many boards answered.

use crate::answer::pointer_to;
use crate::session::{LastCall, begin, clock_for, guarded, refusal, taquin_host};
use host::{Batch, BatchQuestion, Clock, Dealt, Move, Outcome, ScrambleOrder, Scrambles, Searcher, Task, lock};
use std::sync::Mutex;
use std::time::Duration;
use taquin::board::taquin_move;
use taquin::pointers::{area, items, items_mut};
use taquin::report::TAQUIN_NO_LENGTH;
use taquin::status::{Result, Success, taquin_status};
use taquin::versioned;
use taquin::versioned::{Fields, flag, read_options};
use taquin_core::{Error, Label};

/// Which boards to deal.
#[repr(C)]
pub struct taquin_host_scramble_options {
    pub struct_size: u32,
    /// The first distance.
    pub lowest: u32,
    /// The last distance, which is no less.
    pub highest: u32,
    /// The boards at each distance. 0: none.
    pub count: u32,
    /// It gives the same boards on every platform, and in the command.
    pub seed: u64,
    /// 1: no board comes twice, so a distance that has fewer than `count` gives those that exist.
    pub distinct: u32,
}
versioned!(taquin_host_scramble_options: lowest, highest, count, seed, distinct);

/// Boards with their distances, lowest first. They are the host's own, until its next call.
#[repr(C)]
pub struct taquin_scrambles {
    pub struct_size: u32,
    pub count: u32,
    /// They lie end to end.
    pub boards: *const u16,
    pub distances: *const u32,
}
versioned!(taquin_scrambles: count, boards, distances);

/// Deals random boards that are proved to be at each distance of a range, within `seconds` for each board.
///
/// They have the tiles and the goal of the board that was started, which may be the goal itself. TAQUIN_UNSOLVABLE means
/// that the range goes past the puzzle's greatest distance, which taquin_host_describe has. Then, and after
/// TAQUIN_GAVE_UP, `scrambles` has the boards up to the first that is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_scramble(
    host: *mut taquin_host,
    options: *const taquin_host_scramble_options,
    seconds: f64,
    scrambles: *mut taquin_scrambles,
) -> taquin_status {
    guarded(|| {
        Fields::output(scrambles)?;
        begin(host, |session| {
            let taquin_host_scramble_options { lowest, highest, count, seed, distinct, .. } = read_options(options)?;
            let order = ScrambleOrder { lowest, highest, count, seed, is_distinct: flag(distinct)? };
            let mut series = Scrambles::new(order).map_err(refusal)?;
            session.run(clock_for(seconds)?, move |session, clock| {
                let outcome = loop {
                    match series.next(session.searcher(), clock).map_err(refusal)? {
                        Dealt::Board { distance, cells } => keep_board(&mut session.last, distance, &cells)?,
                        Dealt::None(outcome) => break outcome,
                    }
                };
                if outcome != Outcome::Paused {
                    Fields::output(scrambles)?.set(taquin_scrambles {
                        struct_size: 0,
                        count: session.last.done.try_into().map_err(|_| Error::TooLarge)?,
                        boards: pointer_to(&session.last.boards),
                        distances: pointer_to(&session.last.distances),
                    });
                }
                Ok(outcome.status())
            })
        })
    })
}

fn keep_board(last: &mut LastCall, distance: u32, cells: &[Label]) -> Result<()> {
    let reserved = last.boards.try_reserve(cells.len()).and(last.distances.try_reserve(1));
    reserved.map_err(|_| Error::MemoryTooSmall)?;
    last.boards.extend(cells);
    last.distances.push(distance);
    last.done += 1;
    Ok(())
}

/// Where a batch's answers go.
struct Answers<'a> {
    lengths: &'a mut [u32],
    best: &'a mut [Move],
    capacity: usize,
}

impl Answers<'_> {
    fn record(&mut self, index: usize, length: Option<u32>, best: &[Move]) -> host::Result<()> {
        self.lengths[index] = length.unwrap_or(TAQUIN_NO_LENGTH);
        let slots = &mut self.best[index * self.capacity..][..self.capacity];
        slots.get_mut(..best.len()).ok_or(Error::BufferTooSmall)?.copy_from_slice(best);
        Ok(())
    }
}

/// Proves the lengths of `count` boards, which lie end to end, with a board on each thread and no time limit.
///
/// `goal_count` is 0 for the usual goal, 1, or `count`. An unsolvable board gets TAQUIN_NO_LENGTH. Unless `best` is NULL,
/// each board has `capacity` moves there: those of TAQUIN_ASK_BEST_MOVES, and then zeros. Four for each blank are
/// enough, or width + height in the multi-tile metric. After an error, taquin_host_describe names the first bad board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_solve_each(
    host: *mut taquin_host,
    width: u16,
    height: u16,
    boards: *const u16,
    count: usize,
    goals: *const u16,
    goal_count: usize,
    lengths: *mut u32,
    best: *mut taquin_move,
    capacity: usize,
) -> taquin_status {
    guarded(|| {
        let question = if best.is_null() { BatchQuestion::Solution } else { BatchQuestion::BestMoves };
        let capacity = if best.is_null() { 0 } else { capacity };
        // The caller may read its arrays at a pause, so they are borrowed for a step at a time.
        let answers = move || -> Result<Answers> {
            let best = items_mut(best.cast(), count.saturating_mul(capacity))?;
            Ok(Answers { lengths: items_mut(lengths, count)?, best, capacity })
        };
        answers()?.lengths.fill(0);
        answers()?.best.fill(Move::default());
        begin(host, |session| {
            let cells = area(width, height)?;
            if goal_count > 1 && goal_count != count {
                return Err(Error::BadArgument.into());
            }
            let boards = items(boards, count.saturating_mul(cells))?;
            let goals = items(goals, goal_count.saturating_mul(cells))?;
            let host = session.host();
            let threads = host.crew().threads().min(count).max(1);
            session.searchers.resize_with(threads.max(session.searchers.len()), || Searcher::new(host.clone()));
            let task = move |index: usize| {
                let mut task = Task::new(width, height, &boards[index * cells..][..cells]);
                task.options.goal = goals.chunks(cells).nth(if goal_count > 1 { index } else { 0 });
                task.is_in_batch = threads > 1;
                task.is_one_off = goal_count > 1;
                task
            };
            let mut batch = Batch::new(question, count);
            session.run(Clock::start(Duration::MAX), move |session, clock| {
                let answers = Mutex::new(answers()?);
                let record = |index, searcher: &Searcher| {
                    let best = if question == BatchQuestion::BestMoves { searcher.best_moves() } else { Vec::new() };
                    lock(&answers).record(index, searcher.length(), &best)
                };
                let outcome = batch.run(&mut session.searchers[..threads], *clock, task, record);
                session.last.done = batch.failed().unwrap_or(batch.done());
                Ok(outcome.map_err(refusal)?.status())
            })
        })
    })
}
