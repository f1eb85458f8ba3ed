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
use crate::search::{Job, Question, Searcher, Status, reachable_goals};
use crate::signals;
use crate::tables::Store;
use crate::units::count;
use output::{Output, Piece};
use queue::{Queue, Task};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};
use tally::Tally;
use taquin_core::Move;

const RUN_TIME: Duration = Duration::from_millis(1);
const LONGEST_RUN: usize = 256;

pub struct Batch {
    pub sources: Vec<Source>,
    pub rules: Rules,
    pub question: Question,
    pub limit: Option<u32>,
    pub time: Duration,
    pub report: Report,
}

impl Batch {
    pub fn run(self, store: &Store) -> Result<Exit> {
        signals::catch();
        let since = Instant::now();
        self.report.begin(&mut std::io::stdout())?;
        let (batch, queue, skipped) = (Arc::new(self), Arc::new(Queue::default()), Arc::new(AtomicU64::new(0)));
        // The reader is never joined: after Ctrl-C or a closed pipe, it may be waiting for input for ever.
        let shared = (Arc::clone(&batch), Arc::clone(&queue), Arc::clone(&skipped));
        thread::Builder::new()
            .spawn(move || shared.0.read(&shared.1, &shared.2))
            .map_err(|error| Failure::at("cannot start a thread", error))?;
        let (output, tally) = (Output::new(&store.crew), Mutex::new(Tally::default()));
        let work = || {
            let own = batch.work(store, &queue, &output);
            lock(&tally).add(&own);
        };
        thread::scope(|scope| {
            for _ in 1..store.crew.threads() {
                // If the system refuses a thread, the others do its work.
                let _ = thread::Builder::new().spawn_scoped(scope, || store.crew.working(work));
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

    /// Answers one board, for which a solution is known.
    pub fn shorten(&self, store: &Store, entry: Entry, moves: &[Move], clock: Clock) -> Result<Exit> {
        signals::catch();
        self.report.begin(&mut std::io::stdout())?;
        let (mut worker, output) = (Worker::new(self, store), Output::new(&store.crew));
        let mut piece = output.piece(0);
        worker.answer(&Task { number: 0, source: 0, entry }, false, Some(moves), clock, &mut piece);
        let _ = piece.finish();
        output.finish().map(|()| worker.tally.exit)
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

    fn work(&self, store: &Store, queue: &Queue, output: &Output) -> Tally {
        let (mut worker, mut length) = (Worker::new(self, store), 1);
        while let Some(mut run) = queue.take(length, &store.crew) {
            let since = Instant::now();
            let mut piece = output.piece(run.first_number());
            while let Some((task, more_to_come)) = run.next() {
                worker.answer(&task, task.number > 0 || more_to_come, None, Clock::start(self.time), &mut piece);
                if since.elapsed() > 2 * RUN_TIME || signals::interrupted() {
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
        worker.tally
    }
}

/// What one thread answers its boards with.
struct Worker<'a> {
    batch: &'a Batch,
    searcher: Searcher<'a>,
    tally: Tally,
}

impl<'a> Worker<'a> {
    fn new(batch: &'a Batch, store: &'a Store) -> Self {
        Self { batch, searcher: Searcher::new(store), tally: Tally::default() }
    }

    fn answer(&mut self, task: &Task, is_batch: bool, given: Option<&[Move]>, clock: Clock, piece: &mut Piece) {
        let &Batch { ref sources, ref rules, ref report, question, limit, .. } = self.batch;
        let (source, Entry { line, id, problem }) = (&sources[task.source], &task.entry);
        let origin = Origin { source, line: *line, id: id.as_ref() };
        let mut attempt = || -> Result<()> {
            let problem = problem.as_ref().map_err(Failure::clone)?;
            let (board, place) = (&problem.board, &|| source.place(*line));
            if *line == 1 && is_batch && source.may_have_as_header(board) {
                piece.warn(format!("{}: this is read as a board; if it is a header, put # first", place()));
            }
            if let Some(label) = problem.missing {
                piece.warn(format!("{}: warning: tile {label} is missing, so a label may be mistyped", place()));
            }
            let goal = &rules.goal_of(problem).map_err(|failure| failure.within(place()))?;
            let job = Job { board, goal, question, limit, given, is_batch, place };
            let mut answer = self.searcher.answer(&job, clock).map_err(|failure| failure.within(place()))?;
            // No --goal stands over a board's own.
            if answer.status == Status::Unsolvable && problem.goal.is_none() {
                answer.reachable = reachable_goals(board, goal);
            }
            self.tally.count(&answer, question);
            piece.begin_answer();
            // A piece keeps a failure to write for the end of the batch.
            let _ = report.answer(piece, &job, &origin, &answer);
            Ok(())
        };
        if let Err(failure) = attempt() {
            self.tally.count_failure(failure.cause);
            let _ = report.failure(piece, &origin, &failure);
            piece.warn(failure.message);
        }
        piece.end_board();
    }
}
