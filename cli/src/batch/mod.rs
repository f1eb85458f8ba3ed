//! Answers a stream of boards on several threads, and prints the answers in the order of the input.
//!
//! One thread reads into the [`Queue`]. Each worker takes a run of boards that lasts about a millisecond, so that
//! quick boards share a lock and a write, and hands its text to the [`Output`].

mod output;
mod queue;
mod tally;

use crate::clock::{self, Clock};
use crate::crew::lock;
use crate::exit::{Exit, Failure, Result, warn};
use crate::input::{Entry, Event, Rules, Source};
use crate::report::{Origin, Report};
use crate::search::{Job, Question, Searcher};
use crate::tables::Tables;
use crate::units::count;
use output::{Output, Piece};
use queue::{Queue, Task};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};
use tally::Tally;
use taquin_core::SolverOptions;

const RUN_TIME: Duration = Duration::from_millis(1);
const LONGEST_RUN: usize = 256;

pub struct Batch {
    pub sources: Vec<Source>,
    pub rules: Rules,
    pub question: Question,
    pub options: SolverOptions,
    pub time: Duration,
    pub report: Report,
    /// Whether boards with goals of their own may be relabelled to share tables.
    pub relabels: bool,
}

impl Batch {
    pub fn run(self, tables: &Tables) -> Result<Exit> {
        clock::catch_interrupt();
        let since = Instant::now();
        self.report.begin(&mut std::io::stdout())?;
        let (batch, queue, skipped) = (Arc::new(self), Arc::new(Queue::default()), Arc::new(AtomicU64::new(0)));
        // The reader is never joined: after Ctrl-C or a closed pipe, it may be waiting for input for ever.
        let shared = (Arc::clone(&batch), Arc::clone(&queue), Arc::clone(&skipped));
        thread::Builder::new()
            .spawn(move || shared.0.read(&shared.1, &shared.2))
            .map_err(|error| Failure::at("cannot start a thread", error))?;
        let (output, tally) = (Output::new(&tables.crew), Mutex::new(Tally::default()));
        let work = || {
            let own = batch.work(tables, &queue, &output);
            lock(&tally).add(&own);
        };
        thread::scope(|scope| {
            for _ in 1..tables.crew.threads() {
                // If the system refuses a thread, the others do its work.
                let _ = thread::Builder::new().spawn_scoped(scope, || tables.crew.working(work));
            }
            work();
        });
        output.finish()?;
        let tally = lock(&tally);
        let skipped = match skipped.load(Relaxed) {
            0 => String::new(),
            lines if batch.rules.lists_skipped() => format!("; {} skipped", count(lines, "line")),
            lines => format!("; {} skipped, which --skipped lists", count(lines, "line")),
        };
        if tally.boards() > 1 || (tally.exit != Exit::BadInput && !skipped.is_empty()) {
            warn(format_args!("{tally} in {:.2} s{skipped}", since.elapsed().as_secs_f64()));
        }
        Ok(tally.exit)
    }

    fn read(&self, queue: &Queue, skipped: &AtomicU64) {
        let mut feed = queue.feed();
        let _ = self.sources.iter().enumerate().try_for_each(|(source, text)| {
            self.rules.read(text, &mut |event| match event {
                Event::Entry(entry) => feed.push(source, entry),
                Event::Skipped(lines) => {
                    skipped.fetch_add(lines.into(), Relaxed);
                    std::ops::ControlFlow::Continue(())
                }
                Event::Drained => feed.flush(),
            })
        });
    }

    fn work(&self, tables: &Tables, queue: &Queue, output: &Output) -> Tally {
        let (mut searcher, mut tally) = (Searcher::new(tables, self.options), Tally::default());
        let mut length = 1;
        while let Some(mut run) = queue.take(length, &tables.crew) {
            let since = Instant::now();
            let mut piece = output.piece(run.first_number());
            while let Some((task, more_to_come)) = run.next() {
                self.answer(&task, more_to_come, &mut searcher, &mut piece, &mut tally);
                if since.elapsed() > 2 * RUN_TIME || clock::interrupted() {
                    break;
                }
            }
            length =
                if since.elapsed() < RUN_TIME { (2 * length).min(LONGEST_RUN) } else { piece.boards().div_ceil(2) };
            drop(run);
            if piece.finish().is_break() {
                queue.close();
                clock::stop_all();
            }
        }
        tally
    }

    fn answer(&self, task: &Task, more_to_come: bool, searcher: &mut Searcher, piece: &mut Piece, tally: &mut Tally) {
        let (source, Entry { line, id, problem }) = (&self.sources[task.source], &task.entry);
        let origin = Origin { source, line: *line, id: id.as_ref() };
        let mut attempt = || {
            let problem = problem.as_ref().map_err(String::clone)?;
            let (board, place) = (&problem.board, || source.place(*line));
            let locate = |failure: Failure| format!("{}: {}", place(), failure.message);
            if *line == 1 && more_to_come && source.may_have_as_header(board) {
                piece.warn(format!("{}: this is read as a board; if it is a header, put # first", place()));
            }
            if let Some(label) = problem.missing {
                piece.warn(format!("{}: warning: tile {label} is missing, so a label may be mistyped", place()));
            }
            let goal = self.rules.goal_of(problem).map_err(locate)?;
            let has_own_goal = problem.goal.is_some();
            let relabelled = (has_own_goal && self.relabels && !goal.is_partial).then(|| goal.relabelled_with(board));
            let (searched, goal) = relabelled.as_ref().map_or((board, &goal), |[board, goal]| (board, goal));
            let job = Job { board: searched, goal, question: self.question, place: &place };
            let mut answer = searcher.answer(&job, Clock::start(self.time), more_to_come).map_err(locate)?;
            // No --goal stands over a board's own.
            answer.reachable.retain(|_| !has_own_goal);
            tally.count(&answer, self.question);
            piece.begin_answer();
            // A piece keeps a failure to write for the end of the batch.
            let _ = self.report.answer(piece, &Job { board, ..job }, &origin, &answer, task.number > 0 || more_to_come);
            Ok::<(), String>(())
        };
        if let Err(message) = attempt() {
            tally.count_invalid();
            let _ = self.report.invalid(piece, &origin, &message);
            piece.warn(message);
        }
        piece.end_board();
    }
}
