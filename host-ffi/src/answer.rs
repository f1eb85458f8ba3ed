//! Starts a board from C's arguments, and gives a question's answer in C's terms.

use crate::session::{Session, refusal};
use host::{Clock, Outcome, Task};
use taquin::board::taquin_move;
use taquin::pointers::{area, items};
use taquin::report::TAQUIN_NO_LENGTH;
use taquin::status::{Result, Success, TAQUIN_END, TAQUIN_OK, TAQUIN_PAUSED, taquin_status};
use taquin::versioned;
use taquin::versioned::Fields;

/// What is known of a board.
#[repr(C)]
pub struct taquin_answer {
    pub struct_size: u32,
    /// Of the best solution, in the metric, or TAQUIN_NO_LENGTH.
    pub length: u32,
    /// No solution is shorter. It equals the length once that is proved.
    pub lower_bound: u32,
    pub move_count: u32,
    /// Always a tile at a time in a solution. They are the host's own, until its next call.
    pub moves: *const taquin_move,
}
versioned!(taquin_answer: length, lower_bound, move_count, moves);

#[derive(Clone, Copy)]
pub(crate) enum Question {
    Solution,
    BestMoves,
    NextSolution,
}

pub(crate) unsafe fn task_of<'a>(width: u16, height: u16, board: *const u16, goal: *const u16) -> Result<Task<'a>> {
    let cells = area(width, height)?;
    let mut task = Task::new(width, height, items(board, cells)?);
    if !goal.is_null() {
        task.options.goal = Some(items(goal, cells)?);
    }
    Ok(task)
}

pub(crate) fn start(session: &mut Session, task: &Task) -> Result<()> {
    session.last.nodes_before = 0;
    session.searcher().start(task).map_err(refusal)
}

/// Works on a question, and fills in `answer` when it ends.
pub(crate) unsafe fn answer_question(
    session: &mut Session,
    question: Question,
    clock: Clock,
    answer: *mut taquin_answer,
) -> Result<taquin_status> {
    session.run(clock, move |session, clock| {
        let searcher = &mut session.searchers[0];
        let status = match question {
            Question::Solution => searcher.solve(*clock).map_err(refusal)?.status(),
            Question::BestMoves => searcher.find_best_moves(*clock).map_err(refusal)?.status(),
            Question::NextSolution => match searcher.next_solution(*clock).map_err(refusal)? {
                (Outcome::Solved, false) => TAQUIN_END,
                (outcome, _) => outcome.status(),
            },
        };
        if status == TAQUIN_PAUSED {
            return Ok(status);
        }
        let moves = match question {
            Question::BestMoves => {
                session.last.moves = searcher.best_moves();
                &session.last.moves
            }
            Question::NextSolution if status != TAQUIN_OK => &[][..],
            _ => searcher.moves(),
        };
        Fields::output(answer)?.set(taquin_answer {
            struct_size: 0,
            length: searcher.length().unwrap_or(TAQUIN_NO_LENGTH),
            lower_bound: searcher.lower_bound(),
            move_count: moves.len() as u32,
            moves: pointer_to(moves).cast(),
        });
        Ok(status)
    })
}

/// NULL for no items, since Go's collector refuses the small address that an empty slice has.
pub(crate) fn pointer_to<T>(items: &[T]) -> *const T {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr() }
}
