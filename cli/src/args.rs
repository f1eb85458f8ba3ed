//! The command line. The help, the completions and the man page are all made from it.

use crate::units::{parse_bytes, parse_range, parse_ratio, parse_size, parse_time};
use clap::builder::{ArgPredicate, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueHint};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;
use taquin_core::Metric;
use taquin_core::text::Notation;

/// Solve sliding-tile puzzles of any shape in the fewest moves
#[derive(Parser)]
#[command(
    name = "taquin",
    version,
    after_help = "\
A board is written row by row, with 0 for a blank and = for a wall: '8 6 7/2 5 4/3 0 1'.

Examples:
  taquin solve '8 6 7/2 5 4/3 0 1'
  taquin scramble --size 4x4 | taquin solve
  taquin hint '4 1 3/7 2 6/0 5 8'

Exit codes:
  0    every board got an answer
  1    a timeout, a failed verify or a failed check
  2    bad input
  130  Ctrl-C, as a shell shows it

Environment:
  TAQUIN_CACHE_DIR    the folder for tables, in place of the user's cache folder
  TAQUIN_CACHE_LIMIT  the most that it may hold (default 4G)
  NO_COLOR            turns colour off"
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a shortest solution of each board, or the best one that the time allows
    #[command(after_help = "Examples:
  taquin solve '8 6 7/2 5 4/3 0 1'
  taquin solve 413726058 --steps
  taquin solve 812043765 --goal snail --notation blank
  taquin solve 867254301 --only 1-3
  taquin solve '2 3 4/1 = 5/0 7 6' --json
  taquin solve '413726058 -> 413726580' --csv
  taquin scramble --size 5x5 --count 2 | taquin solve --time 0.2s")]
    Solve(Solve),
    /// Shorten a solution, and print what solve prints
    #[command(after_help = "Examples:\n  taquin shorten '1 2 3/4 5 6/0 7 8' '4D 4U 7L 8L'")]
    Shorten(Shorten),
    /// Tell the moves left, and every best next move
    #[command(after_help = "Examples:\n  taquin hint '8 6 7/2 5 4/3 0 1'")]
    Hint(Hint),
    /// Replay moves, and tell whether they reach the goal
    #[command(after_help = "Examples:
  taquin check '1 2 3/4 5 6/0 7 8' '7L 8L'
  taquin check '1 2 3/4 5 6/0 7 8' R2 --notation blank
  taquin check '1 2 3/4 5 6/0 7 8' '4D 4U 7L 8L' --grade
  echo '{\"board\": \"123456078\", \"moves\": \"7L 8L\"}' | taquin check -")]
    Check(Check),
    /// Print the board that moves lead to
    #[command(after_help = "Examples:
  taquin play '1 2 3/4 5 6/0 7 8' 7L
  taquin play goal R2D --size 3x3 --notation tile")]
    Play(Play),
    /// Print the board that moves solve
    #[command(after_help = "Examples:\n  taquin undo '7L 8L' --size 3x3")]
    Undo(Undo),
    /// Print the moves that take back some moves
    #[command(after_help = "Examples:\n  taquin invert '1 2 3/4 5 6/0 7 8' '7L 8L'")]
    Invert(Play),
    /// Print random solvable boards
    #[command(after_help = "Examples:
  taquin scramble --size 4x4 --count 3 --seed 1
  taquin scramble --size 3x3 --distance 20
  taquin scramble --goal '1 2 3 4/5 = 6 7/8 9 10 0'")]
    Scramble(Scramble),
    /// Count the boards at each distance from the goal, and find the hardest
    #[command(after_help = "Examples:\n  taquin census --size 3x3\n  taquin census --size 4x2 --metric multi --json")]
    Census(Census),
    /// Build, verify and export tables, which speed up the search
    #[command(
        subcommand,
        after_help = "Examples:
  taquin table build --size 3x3 --output eight.table
  taquin table verify eight.table
  taquin solve 867254301 --table eight.table
  taquin table export eight.table --output eight.c"
    )]
    Table(TableCommand),
    /// List or remove the tables that taquin has built by itself
    #[command(subcommand, after_help = "Examples:\n  taquin cache list\n  taquin cache clear")]
    Cache(CacheCommand),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  taquin completions bash > taquin.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Examples:\n  taquin man > taquin.1")]
    Man,
}

#[derive(Subcommand)]
pub enum TableCommand {
    /// Build the strongest table that fits in --memory
    Build(Build),
    /// Check every byte of a table, and describe it
    Verify(Verify),
    /// Write a table as a const C array, with a header file beside it
    Export(Export),
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// List the cached tables, the last used first
    List(Format),
    /// Remove the cached tables
    Clear(Format),
}

#[derive(clap::Args)]
pub struct Solve {
    /// Boards, files of boards, or - for standard input, which is also the default
    #[arg(value_name = "BOARD|FILE", value_hint = ValueHint::FilePath)]
    pub boards: Vec<OsString>,
    #[command(flatten)]
    pub flags: SolveFlags,
}

#[derive(clap::Args)]
pub struct Shorten {
    #[command(flatten)]
    pub input: BoardsAndMoves,
    #[command(flatten)]
    pub flags: SolveFlags,
}

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.default_value_if("nodes", ArgPredicate::IsPresent, "inf")))]
pub struct SolveFlags {
    /// Look only for solutions of at most this length
    #[arg(long, value_name = "MOVES")]
    pub limit: Option<u32>,
    /// Stop once the length is at most this times the proved bound, such as 1.1
    #[arg(long, value_name = "RATIO", value_parser = parse_ratio, conflicts_with = "all")]
    pub within: Option<u32>,
    /// Limit the work on each board to this many nodes, in place of the default time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// List every shortest solution
    #[arg(long, conflicts_with = "csv")]
    pub all: bool,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "csv")]
    pub steps: bool,
    /// Save the proofs to this file as they go, and go on from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub batch: BatchFlags,
}

#[derive(clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub files: FileFlags,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(clap::Args)]
pub struct Hint {
    /// A board, a file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub board: Vec<OsString>,
    #[command(flatten)]
    pub batch: BatchFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub struct FileFlags {
    /// The column of a spreadsheet, counted from 1, or the key of JSON records, that has the boards
    #[arg(long, value_name = "NAME|NUMBER")]
    pub column: Option<String>,
    /// The column or key that has each board's goal
    #[arg(long, value_name = "NAME|NUMBER")]
    pub goal_column: Option<String>,
    /// Every second board is the goal of the one before
    #[arg(long)]
    pub pairs: bool,
    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    pub header: bool,
    /// The first row is a board or a record
    #[arg(long)]
    pub no_header: bool,
    /// List the lines that are skipped as titles or notes
    #[arg(long)]
    pub skipped: bool,
    /// Print CSV, with each board's file, line and id
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(clap::Args)]
pub struct Undo {
    /// The moves, a file of them, or - for standard input
    #[arg(required = true, value_name = "MOVES", value_hint = ValueHint::FilePath)]
    pub text: Vec<OsString>,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    pub input: BoardsAndMoves,
    /// Also tell the shortest length, the distance that is left, and which moves led no nearer the goal
    #[arg(long)]
    pub grade: bool,
    #[command(flatten)]
    pub files: FileFlags,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(clap::Args)]
pub struct Play {
    /// A board, a file with one board, - for standard input, or the word goal
    #[arg(value_hint = ValueHint::FilePath)]
    pub board: OsString,
    /// The moves, a file of them, or - for standard input
    #[arg(required = true, value_name = "MOVES", value_hint = ValueHint::FilePath)]
    pub text: Vec<OsString>,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
}

#[derive(clap::Args)]
pub struct BoardsAndMoves {
    /// A board, a file, - for standard input, or the word goal. Without MOVES: records that each have a board and moves
    #[arg(value_name = "BOARD|FILE", value_hint = ValueHint::FilePath)]
    pub board: OsString,
    /// The moves, a file of them, or - for standard input
    #[arg(value_name = "MOVES", value_hint = ValueHint::FilePath)]
    pub text: Vec<OsString>,
    /// The column or key that has each record's moves
    #[arg(long, value_name = "NAME|NUMBER", conflicts_with = "text", help_heading = "Files")]
    pub moves_column: Option<String>,
}

#[derive(clap::Args)]
pub struct Scramble {
    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The same seed gives the same boards everywhere [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give boards that are proved to need exactly so many moves, or --count at each distance of a range such as 1-30
    #[arg(long, value_name = "MOVES|LOW-HIGH", value_parser = parse_range)]
    pub distance: Option<RangeInclusive<u32>>,
    /// Give no board twice, and so fewer than --count where no more exist
    #[arg(long)]
    pub distinct: bool,
    /// Print CSV, with each board's distance if --distance is given
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(clap::Args)]
pub struct Census {
    /// The most memory to use, such as 256M or 2G [default: what is free]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    pub memory: Option<usize>,
    /// Give up after this time, such as 10s or 5m
    #[arg(long, value_parser = parse_time, default_value = "inf")]
    pub time: Duration,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
}

#[derive(clap::Args)]
pub struct Build {
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(clap::Args)]
pub struct Verify {
    /// The table
    pub file: PathBuf,
    #[command(flatten)]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct Export {
    /// The table
    pub file: PathBuf,
    /// The C file to write: NAME.c defines the array NAME_bytes, and NAME.h declares it
    #[arg(long, short, value_name = "NAME.c")]
    pub output: PathBuf,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Options")]
pub struct Moves {
    /// How moves are written; with --json, adds them as text [default: slide]
    #[arg(long, value_parser = notations(), ignore_case = true)]
    pub notation: Option<Notation>,
    #[command(flatten)]
    pub format: Format,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// The width and height, for boards that do not show them or when there is no board
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<(u16, u16)>,
    /// blank-last, blank-first, blank-ends, snail, snake, a board, or a file with one [default: blank-last]
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<OsString>,
    /// Keep only these tiles of the goal, such as 1-4,9, or its first row, column or fringe; 0 keeps the blanks
    #[arg(long, value_name = "LABELS")]
    pub only: Option<String>,
    /// Boards list each tile's cell, from the blank's on, and not each cell's tile
    #[arg(long, conflicts_with = "blank")]
    pub positions: bool,
    /// The word for the blank, such as -1 or 16; 0 is then a tile
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    pub blank: Option<String>,
    /// Answer in spite of captions, notes and fields that speak of a goal, a blank, a shape or positions
    #[arg(long)]
    pub ignore_unused: bool,
    /// What counts as one move
    #[arg(long, value_parser = metrics(), default_value = "single", ignore_case = true)]
    pub metric: Metric,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The time for each board, such as 0.2s, 10s or inf
    #[arg(long, value_parser = parse_time, default_value = "10s")]
    pub time: Duration,
    /// Use this table, in place of those that taquin would build and cache
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Machine {
    /// The largest table, such as 64K, 256M or 2G
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, default_value = "256M")]
    pub memory: usize,
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

pub fn metric_name(metric: Metric) -> &'static str {
    if metric == Metric::Multi { "multi" } else { "single" }
}

fn metrics() -> impl TypedValueParser<Value = Metric> {
    let value = |metric, alias, help| (metric, PossibleValue::new(metric_name(metric)).alias(alias).help(help));
    one_of([
        value(Metric::Single, "stm", "one tile that slides; also stm"),
        value(Metric::Multi, "mtm", "a line of tiles that slides together; also mtm"),
    ])
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    let value = |notation: Notation, help| (notation, PossibleValue::new(notation.name()).help(help));
    one_of([
        value(Notation::Slide, "the tile and its direction: 7R 3D"),
        value(Notation::Blank, "the blank's direction, as judges write it: LU"),
        value(Notation::Tile, "the tile's direction, as speed-solvers write it: RD"),
        value(Notation::Number, "the tile: 7 3"),
    ])
}

fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, value)| value)).map(move |text| {
        let chosen = choices.iter().find(|(_, value)| value.matches(&text, true));
        chosen.map(|&(choice, _)| choice).unwrap_or_default()
    })
}
