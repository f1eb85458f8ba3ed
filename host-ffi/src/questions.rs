//! A board with limits or a past, and the questions about it.

use crate::answer::{Question, answer_question, start, taquin_answer, task_of};
use crate::session::{begin, clock_for, guarded, refusal, taquin_host};
use host::Outcome;
use taquin::board::taquin_move;
use taquin::context::parallel::taquin_checkpoint;
use taquin::context::questions::taquin_grade;
use taquin::pointers::{input, items, items_mut};
use taquin::status::{Success, TAQUIN_OK, taquin_status};
use taquin::versioned;
use taquin::versioned::{Fields, choose, flag, given, read_options};
use taquin_core::Checkpoint;

/// A shortest solution, as from taquin_host_solve. It may also give TAQUIN_OVER_LIMIT or TAQUIN_GOOD_ENOUGH.
pub const TAQUIN_ASK_SOLUTION: u32 = 0;
/// Every move that starts a shortest solution, by source and then by target. After TAQUIN_GAVE_UP the answer has those
/// that are known, and the first of the best solution. In the multi-tile metric, such a move goes from the farthest tile
/// that it pushes to the blank.
pub const TAQUIN_ASK_BEST_MOVES: u32 = 1;
/// The next of all shortest solutions, in dictionary order. TAQUIN_END means that there are no more.
pub const TAQUIN_ASK_NEXT_SOLUTION: u32 = 2;

/// The limits on a board's search.
#[repr(C)]
pub struct taquin_host_start_options {
    pub struct_size: u32,
    /// Longer solutions are not looked for. 0: none.
    pub move_limit: u32,
    /// It gives up after so many nodes. With one thread, no time limit and a given table, a run repeats exactly. 0: none.
    pub node_limit: u64,
    /// It stops once the length is at most so many thousandths of the lower bound. 0: only at a proof.
    pub within_permille: u32,
    /// The caller's word that no solution is shorter.
    pub lower_bound: u32,
    /// 1: it keeps what it knows of the last board, if this one is a few moves from it, as in a game.
    pub follow: u32,
}
versioned!(taquin_host_start_options: move_limit, node_limit, within_permille, lower_bound, follow);

/// Drops the last board and copies this one, without search, for the calls that ask about it.
///
/// `moves` is a solution to shorten, a tile at a time; with a `count` of 0 there is none. `checkpoint` is from
/// taquin_host_describe, for the same board, goal and metric. `goal`, `options` and `checkpoint` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_start(
    host: *mut taquin_host,
    width: u16,
    height: u16,
    board: *const u16,
    goal: *const u16,
    options: *const taquin_host_start_options,
    moves: *const taquin_move,
    count: usize,
    checkpoint: *const taquin_checkpoint,
) -> taquin_status {
    guarded(|| {
        begin(host, |session| {
            let options = read_options(options)?;
            let solutions = [items(moves.cast(), count)?];
            let mut task = task_of(width, height, board, goal)?;
            task.options.move_limit = given(options.move_limit);
            task.options.node_limit = given(options.node_limit);
            task.options.within_permille = given(options.within_permille);
            task.lower_bound = options.lower_bound;
            task.follows = flag(options.follow)?;
            if count > 0 {
                task.solutions = &solutions;
            }
            if !checkpoint.is_null() {
                task.checkpoint = Some(Checkpoint(input(checkpoint)?.bytes));
            }
            start(session, &task).map(|()| TAQUIN_OK)
        })
    })
}

/// Asks a TAQUIN_ASK_* of the board that was started or solved. After TAQUIN_GAVE_UP, asking again goes on from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_ask(
    host: *mut taquin_host,
    question: u32,
    seconds: f64,
    answer: *mut taquin_answer,
) -> taquin_status {
    guarded(|| {
        Fields::output(answer)?;
        begin(host, |session| {
            let question = choose(question, &[Question::Solution, Question::BestMoves, Question::NextSolution])?;
            answer_question(session, question, clock_for(seconds)?, answer)
        })
    })
}

/// Finds the distance of every board along an attempt at the board that was started, and which moves were wasted.
///
/// `moves` and the `count` + 1 `grades` are as for taquin_context_grade. With TAQUIN_OK the grades are exact, and with
/// TAQUIN_GAVE_UP some are bounds. It may also give TAQUIN_UNSOLVABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_host_grade(
    host: *mut taquin_host,
    moves: *const taquin_move,
    count: usize,
    seconds: f64,
    grades: *mut taquin_grade,
) -> taquin_status {
    guarded(|| {
        let slots = move || items_mut(grades, count.saturating_add(1));
        slots()?.fill(taquin_grade { lower: 0, upper: 0, is_wasted: 0 });
        begin(host, |session| {
            let slides = items(moves.cast(), count)?;
            session.run(clock_for(seconds)?, move |session, clock| {
                let outcome = session.searcher().grade(slides, *clock).map_err(refusal)?;
                if outcome != Outcome::Paused {
                    slots()?.iter_mut().zip(session.searcher().grades()).for_each(|(slot, grade)| *slot = grade.into());
                }
                Ok(outcome.status())
            })
        })
    })
}
