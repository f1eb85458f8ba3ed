//! The file of `--checkpoint`: what is proved of each board, and its best solution.
//!
//! Its first line has a title, a hash of the boards and a hash of the rest, which is the records as JSON.

use crate::exit::{Failure, Result, warn};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, io};
use taquin_core::{Checkpoint, Context, Error, Metric, Move};
use taquin_host::lock;
use taquin_host::save::{Manner, save};
use xxhash_rust::xxh64::xxh64;

const TITLE: &str = "taquin checkpoint 1";

/// Boards are recorded, and the file is written, this often. So a kill loses at most twice as much.
pub const INTERVAL: Duration = Duration::from_secs(3);

/// Past so many boards, those of fewer nodes are quicker to solve again than to write again and again.
const FEW_BOARDS: u64 = 4_096;
const FEW_NODES: u64 = 100_000;

/// By each board's place in the input: the context's state, and the moves.
type Records = BTreeMap<u64, (Vec<u8>, Vec<(u16, u16)>)>;

pub struct CheckpointFile {
    path: PathBuf,
    boards: u64,
    /// With the time of the last write.
    records: Mutex<(Records, Instant)>,
}

impl CheckpointFile {
    /// Reads the file, or makes it. There is a text for each board with its goal.
    pub fn open(path: &Path, metric: Metric, texts: impl Iterator<Item = String>) -> Result<Self> {
        let boards = texts.fold(u64::from(metric == Metric::Multi), |hash, text| xxh64(text.as_bytes(), hash));
        let with = |records| Self { path: path.into(), boards, records: Mutex::new((records, Instant::now())) };
        let refuse =
            |cause: &str| Failure::at(path.display(), format_args!("{cause}; remove it, or name another file"));
        let text = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let new = with(Records::new());
                return new.write().map(|()| new);
            }
            Ok(found) if !found.is_file() => Ok(Vec::new()),
            _ => fs::read(path),
        };
        let text = text.map_err(|error| Failure::at(path.display(), error))?;
        let (head, body) = text.split_at(heading(0, &[]).len().min(text.len()));
        let hashes = head.strip_prefix(TITLE.as_bytes()).ok_or_else(|| refuse("this is not a checkpoint"))?;
        let own = str::from_utf8(hashes).ok().and_then(|text| u64::from_str_radix(text.get(1..17)?, 16).ok());
        match own.filter(|&own| head == heading(own, body).as_bytes()).zip(serde_json::from_slice(body).ok()) {
            Some((own, records)) if own == boards => Ok(with(records)),
            Some(_) => Err(refuse("the checkpoint is for other boards, goals or another metric")),
            None => Err(refuse("the checkpoint is damaged")),
        }
    }

    /// What is saved of a board: how far its proof is, and its best solution or no moves.
    pub fn saved(&self, number: u64) -> Result<Option<(Checkpoint, Vec<Move>)>> {
        let Some((state, moves)) = lock(&self.records).0.get(&number).cloned() else { return Ok(None) };
        let moves = moves.into_iter().map(|(source, target)| Move { source, target }).collect();
        Ok(Some((Checkpoint(state.try_into().map_err(|_| Error::BadWorkItem)?), moves)))
    }

    /// Records how far a board has got, and writes the file if that is due.
    pub fn record(&self, number: u64, context: &Context) -> Result<()> {
        let mut records = lock(&self.records);
        if number < FEW_BOARDS || context.nodes() >= FEW_NODES {
            let checkpoint = context.save()?;
            let (state, best) = records.0.entry(number).or_default();
            *state = checkpoint.0.into();
            // The context was offered the saved solution. It has one that is no longer, or under a limit perhaps none.
            if let Some(moves) = context.moves() {
                *best = moves.iter().map(|step| (step.source, step.target)).collect();
            }
        }
        if records.1.elapsed() >= INTERVAL {
            records.1 = Instant::now();
            drop(records);
            // The proof goes on, and a later write may succeed.
            self.write().unwrap_or_else(|failure| warn(failure.message));
        }
        Ok(())
    }

    pub fn write(&self) -> Result<()> {
        let records = lock(&self.records);
        let write = |file: &mut dyn io::Write| {
            let body = serde_json::to_vec(&records.0)?;
            file.write_all(heading(self.boards, &body).as_bytes()).and_then(|()| file.write_all(&body))
        };
        // It is written after a signal too.
        save(&self.path, Manner::default(), write).map_err(|error| Failure::at(self.path.display(), error))
    }
}

fn heading(boards: u64, body: &[u8]) -> String {
    format!("{TITLE} {boards:016x} {:016x}\n", xxh64(body, boards))
}
