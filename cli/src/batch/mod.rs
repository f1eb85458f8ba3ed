//! Answers a stream of boards on several threads, and prints the answers in the order of the input.
//!
//! One thread reads into the [`Queue`]. Each worker takes a run of boards that lasts about a millisecond, so that
//! quick boards share a lock and a write, and hands its text to the [`Output`].

mod output;
mod queue;
mod tally;

use crate::checkpoint::CheckpointFile;
use crate::exit::{Exit, Failure, Result, warn};
use crate::input::{Entry, Event, Problem, Rules, Source};
use crate::puzzle::{Board, Signature};
use crate::report::{Origin, Report};
use crate::search::{Job, Limits, Question, Solver, Status, reachable_goals};
use crate::signals;
use crate::units::count;
use output::{Output, Piece};
use queue::{Queue, Task};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};
use tally::Tally;
use taquin_host::{Host, lock};

const RUN_TIME: Duration = Duration::from_millis(1);
const LONGEST_RUN: usize = 256;

pub struct Batch {
    pub host: Arc<Host>,
    /// The file of `--table`.
    pub table: Option<PathBuf>,
    pub sources: Vec<Source>,
    pub rules: Rules,
    pub question: Question,
    pub limits: Limits,
    pub time: Duration,
    pub report: Report,
    pub checkpoint: Option<CheckpointFile>,
    /// The lines that were titles or notes.
    pub skipped: AtomicU64,
}

/// What a thread keeps from board to board.
struct Worker<'a> {
    solver: Solver<'a>,
    tally: Tally,
    /// The last board's goal, and its signature unless that goal was its own.
    goal: Option<(Option<Signature>, Board)>,
}

impl Batch {
    /// Answers `entries` if there are any, and otherwise those of the sources as they come.
    pub fn run(mut self, mut entries: Vec<(usize, Entry)>, checkpoint: Option<&Path>) -> Result<Exit> {
        if checkpoint.is_some() && entries.is_empty() {
            self.read(|source, entry| {
                entries.extend(entry.map(|entry| (source, entry)));
                ControlFlow::Continue(())
            });
        }
        // A checkpoint is tied to all of the boards, so that another's is refused before any work.
        if let Some(path) = checkpoint.filter(|_| entries.iter().any(|(_, entry)| entry.problem.is_ok())) {
            let text = |problem: &Problem| Some(format!("{} {}", problem.board, self.rules.goal_of(problem).ok()?));
            let texts = entries.iter().map(|(_, entry)| entry.problem.as_ref().ok().and_then(text).unwrap_or_default());
            self.checkpoint = Some(CheckpointFile::open(path, self.host.settings().metric, texts)?);
        }
        signals::catch();
        let since = Instant::now();
        self.report.begin(&mut std::io::stdout())?;
        let (batch, queue) = (Arc::new(self), Arc::new(Queue::default()));
        let shared = (Arc::clone(&batch), Arc::clone(&queue));
        let read = move || {
            let mut feed = shared.1.feed();
            if entries.is_empty() {
                shared.0.read(|source, entry| match entry {
                    Some(entry) => feed.push(source, entry),
                    None => feed.flush(),
                });
            }
            let _ = entries.into_iter().try_for_each(|(source, entry)| feed.push(source, entry));
        };
        // The reader is never joined: after a signal or a closed pipe, it may be waiting for input for ever.
        thread::Builder::new()
            .spawn(read)
            .map_err(|error| Failure::at("not enough memory or processes to start a thread", error))?;
        let crew = batch.host.crew();
        let output = Output::new(crew);
        let tally = Mutex::new(Tally::default());
        let work = || {
            let own = batch.work(&queue, &output);
            lock(&tally).add(&own);
        };
        thread::scope(|scope| {
            for _ in 1..crew.threads() {
                // If the system refuses a thread, the others do its work.
                let _ = thread::Builder::new().spawn_scoped(scope, || crew.working(work));
            }
            work();
        });
        batch.checkpoint.as_ref().map_or(Ok(()), CheckpointFile::write)?;
        output.finish()?;
        let tally = lock(&tally);
        let skipped = match batch.skipped.load(Relaxed) {
            0 => String::new(),
            lines if batch.rules.lists_skipped() => format!("; {} skipped", count(lines, "line")),
            lines => format!("; {} skipped, which --skipped lists", count(lines, "line")),
        };
        if tally.boards() > 1 || (tally.exit != Exit::BadInput && !skipped.is_empty()) {
            warn(format_args!(
                "{tally} in {:.2} s{skipped}{}",
                since.elapsed().as_secs_f64(),
                batch.rules.assumed_goal()
            ));
        }
        Ok(tally.exit)
    }

    /// Hands `take` each entry with the number of its source, and none whenever the input may pause.
    fn read(&self, mut take: impl FnMut(usize, Option<Entry>) -> ControlFlow<()>) {
        let _ = self.sources.iter().enumerate().try_for_each(|(source, text)| {
            self.rules.read(text, &mut |event| match event {
                Event::Entry(entry) => take(source, Some(entry)),
                Event::Skipped(lines) => {
                    self.skipped.fetch_add(lines.into(), Relaxed);
                    ControlFlow::Continue(())
                }
                Event::Drained => take(source, None),
            })
        });
    }

    fn work(&self, queue: &Queue, output: &Output) -> Tally {
        let solver = Solver::new(Arc::clone(&self.host), self.table.as_deref());
        let mut worker = Worker { solver, tally: Tally::default(), goal: None };
        let mut length = 1;
        while let Some(mut run) = queue.take(length, self.host.crew()) {
            let since = Instant::now();
            let mut piece = output.piece(run.first_number());
            while let Some((task, more_to_come)) = run.next() {
                self.answer(&task, task.number > 0 || more_to_come, &mut worker, &mut piece);
                if since.elapsed() > 2 * RUN_TIME || signals::interrupted() {
                    break;
                }
            }
            length =
                if since.elapsed() < RUN_TIME { (2 * length).min(LONGEST_RUN) } else { piece.boards().div_ceil(2) };
            drop(run);
            if piece.finish().is_break() {
                queue.close();
                signals::stop_all();
            }
        }
        worker.tally
    }

    fn answer(&self, task: &Task, is_batch: bool, worker: &mut Worker, piece: &mut Piece) {
        let Worker { solver, tally, goal: last_goal } = worker;
        let &Self { ref sources, ref rules, ref report, question, limits, .. } = self;
        let (source, Entry { line, id, problem }) = (&sources[task.source], &task.entry);
        let origin = Origin { source, line: *line, id: id.as_ref() };
        let mut attempt = || -> Result<()> {
            let problem = problem.as_ref().map_err(Failure::clone)?;
            let (board, place) = (&problem.board, &|| source.place(*line));
            let signature = board.signature().filter(|_| problem.goal.is_none());
            let (_, goal) = match last_goal {
                Some(last) if signature.is_some() && signature == last.0 => last,
                _ => last_goal.insert((signature, rules.goal_of(problem).map_err(|failure| failure.within(place()))?)),
            };
            let checkpoint = self.checkpoint.as_ref().map(|file| (file, task.number));
            let is_one_off = is_batch && problem.goal.is_some();
            let given = problem.solution.as_deref();
            let job = Job { board, goal, question, limits, given, checkpoint, is_one_off, is_batch, place };
            let mut answer = solver.answer(&job, self.time).map_err(|failure| failure.within(place()))?;
            // No --goal stands over a board's own.
            if answer.status == Status::Unsolvable && problem.goal.is_none() {
                answer.reachable = reachable_goals(board, goal);
            }
            tally.count(&answer, question);
            piece.begin_answer();
            // A piece keeps a failure to write for the end of the batch.
            let _ = report.answer(piece, &job, &origin, &answer);
            Ok(())
        };
        if let Err(failure) = attempt() {
            tally.count_failure(failure.cause);
            let _ = report.failure(piece, &origin, &failure);
            piece.warn(failure.message);
        }
        piece.end_board();
    }
}
