//! Boards to measure on: from a file, or from a seed.

use crate::objects::{memory, puzzle};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use taquin_core::text::{Reader, ReaderOptions};
use taquin_core::{BLANK, Goal, Label, Move, Puzzle, Scrambler, WALL};

/// One board.
#[derive(Clone)]
pub struct Case {
    pub width: u16,
    pub height: u16,
    pub cells: Vec<Label>,
    /// The length that its file gives.
    pub length: Option<u32>,
}

impl Case {
    /// The puzzle that has this board's tiles and a named goal.
    pub fn puzzle(&self, goal: Goal) -> Result<Puzzle<'static>> {
        let mut cells = vec![0; self.cells.len()];
        goal.arrange(self.width, self.height, &self.cells, &mut cells)?;
        puzzle(self.width, self.height, &cells)
    }

    /// Fails unless the moves are legal and end at the goal.
    pub fn replay(&self, moves: &[Move], goal: &[Label]) -> Result<()> {
        let (mut cells, width) = (self.cells.clone(), self.width);
        for &Move { source, target } in moves {
            let apart = (source / width).abs_diff(target / width) + (source % width).abs_diff(target % width);
            let (source, target) = (usize::from(source), usize::from(target));
            ensure!(apart == 1 && cells[target] == BLANK && ![BLANK, WALL].contains(&cells[source]), "an illegal move");
            cells.swap(source, target);
        }
        ensure!(cells == goal, "a solution misses the goal");
        Ok(())
    }
}

/// Reads a file with one board on each line, in the plain form, and perhaps its length after `#`.
pub fn read(path: &Path) -> Result<Vec<Case>> {
    const MOST_CELLS: usize = 255 * 255;
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let memory = memory(Reader::size(MOST_CELLS)?)?;
    let mut cases = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let (board, length) = line.split_once('#').unwrap_or((line, ""));
        let mut reader = Reader::new(memory, MOST_CELLS, &ReaderOptions::default())?;
        let place = || format!("{}:{number}", path.display());
        reader.read(&mut board.as_bytes()).transpose().with_context(place)?;
        if let Some(board) = reader.finish().transpose().with_context(place)? {
            let (cells, length) = (board.cells.to_vec(), length.trim().parse().ok());
            cases.push(Case { width: board.width, height: board.height, cells, length });
        }
    }
    Ok(cases)
}

/// The flags that choose boards of one puzzle.
#[derive(clap::Args)]
pub struct Source {
    /// A file with one board on each line; without it, seeded random boards
    pub file: Option<PathBuf>,
    /// The file's lines to take, counted from 1, such as 25,38
    #[arg(long, value_delimiter = ',')]
    pub lines: Vec<usize>,
    /// blank-last, blank-first, blank-ends or snail
    #[arg(long, default_value = "blank-last")]
    pub goal: String,
    /// The side of the random boards
    #[arg(long, default_value_t = 4)]
    pub side: u16,
    /// The number of random boards
    #[arg(long, default_value_t = 100)]
    pub count: usize,
    /// Their seed
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

/// Boards of one puzzle.
pub struct Boards {
    pub puzzle: Puzzle<'static>,
    pub cases: Vec<Case>,
}

impl Source {
    pub fn load(&self) -> Result<Boards> {
        let goal = Goal::from_name(&self.goal).with_context(|| format!("no goal is named {}", self.goal))?;
        let Some(path) = &self.file else { return Boards::seeded(self.side, goal, self.count, self.seed) };
        let chosen = (1..).zip(read(path)?).filter(|(line, _)| self.lines.is_empty() || self.lines.contains(line));
        let cases: Vec<Case> = chosen.map(|(_, case)| case).collect();
        Ok(Boards { puzzle: cases.first().context("the file has no such boards")?.puzzle(goal)?, cases })
    }
}

impl Boards {
    /// Uniformly random solvable boards.
    pub fn seeded(side: u16, goal: Goal, count: usize, seed: u64) -> Result<Self> {
        let mut cells = vec![0; usize::from(side).pow(2)];
        goal.standard(side, side, &mut cells)?;
        let puzzle = puzzle(side, side, &cells)?;
        let mut scrambler = Scrambler::new(memory(Scrambler::size(puzzle))?, puzzle, seed)?;
        let deal = |_| {
            scrambler.deal(&mut cells).map(|()| Case { width: side, height: side, cells: cells.clone(), length: None })
        };
        Ok(Self { puzzle, cases: (0..count).map(deal).collect::<Result<_, _>>()? })
    }
}
