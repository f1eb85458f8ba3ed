//! The board reader. The input is two bytes that choose the options and the slicing, and then the text.
#![no_main]

#[path = "../../core/tests/oracle/mod.rs"]
mod oracle;
#[path = "../../core/tests/support/mod.rs"]
mod support;

use std::sync::LazyLock;
use taquin_core::text::{Fault, Reader, ReaderOptions, check_board, check_goal, write_board};
use taquin_core::{ANY, BLANK, Puzzle};

/// A board's width, cells, line, shift and own goal.
type Read = (u16, Vec<u16>, u32, u16, Option<Vec<u16>>);

static GOALS: LazyLock<[Puzzle; 2]> = LazyLock::new(|| {
    ["1 2 3/4 5 6/7 8 0", "1 1 0/= 2 0"].map(oracle::parse).map(|(width, goal)| support::puzzle(width, &goal))
});

fn read<'a>(
    pieces: impl Iterator<Item = &'a [u8]>,
    max_cells: usize,
    options: &ReaderOptions,
) -> Vec<Result<Read, Fault>> {
    let mut memory = support::memory(Reader::size(max_cells).unwrap());
    let mut reader = Reader::new(&mut memory, max_cells, options).unwrap();
    let own = |board: taquin_core::text::Board| {
        assert_eq!(board.cells.len(), usize::from(board.width) * usize::from(board.height));
        (board.width, board.cells.to_vec(), board.line, board.shift, board.goal.map(<[u16]>::to_vec))
    };
    let mut results = Vec::new();
    for mut piece in pieces {
        while let Some(result) = reader.read(&mut piece) {
            results.push(result.map(own));
        }
        assert!(piece.is_empty());
    }
    while let Some(result) = reader.finish() {
        results.push(result.map(own));
    }
    results
}

fn check(width: u16, cells: &[u16], options: &ReaderOptions) {
    let height = (cells.len() / usize::from(width)) as u16;
    assert!(
        (cells.contains(&BLANK) || cells.contains(&ANY)) && options.size.is_none_or(|size| size == (width, height))
    );
    if options.puzzle.is_some() || !options.repeats {
        check_board(width, height, cells, options.puzzle, &mut vec![0; cells.len()]).unwrap();
    }

    let (mut text, mut plain) = (vec![0; 6 * cells.len() + 1], ReaderOptions::default());
    let length = write_board(width, height, cells, &mut text).unwrap();
    plain.repeats = options.repeats || options.puzzle.is_some();
    let again = read([&text[..length]].into_iter(), cells.len(), &plain);
    assert_eq!(again, [Ok((width, cells.to_vec(), 1, 0, None))], "{}", text[..length].escape_ascii());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[choices, piece, ref text @ ..] = input else { return };
    let mut options = ReaderOptions::default();
    match choices & 7 {
        shape @ 0..4 => options.size = Some([(3, 3), (2, 3), (1, 4), (5, 5)][usize::from(shape)]),
        goal @ 4..6 => options.puzzle = Some(GOALS[usize::from(goal - 4)]),
        other => options.repeats = other == 6,
    }
    options.blank = ["", "", "", "0", "-1", "9", "x", "□"][usize::from(choices >> 3 & 7)].as_bytes();
    (options.own_goals, options.positions) = (piece & 0x80 != 0, piece & 0x70 == 0x70);
    options.pairs = piece & 0xF0 == 0xC0;
    let max_cells = [300, 36, 9, 1][usize::from(choices >> 6)];

    let results = read([text].into_iter(), max_cells, &options);
    assert!(!results.is_empty());
    assert_eq!(results, read(text.chunks(usize::from(piece & 15).max(1)), max_cells, &options));
    for result in results {
        match result {
            Ok((width, cells, _, shift, Some(goal))) => {
                let height = (cells.len() / usize::from(width)) as u16;
                check_goal(width, height, &cells, &goal, shift, &mut vec![0; 2 * cells.len()]).unwrap();
            }
            Ok((width, cells, ..)) => check(width, &cells, &options),
            Err(fault) => {
                let mut message = [b' '; Fault::MAX_LENGTH];
                assert!(fault.line() > 0 && fault.write(&mut message) <= Fault::MAX_LENGTH, "{fault:?}");
                assert!(message.iter().all(|byte| matches!(byte, b' '..=b'~')), "{fault:?}");
            }
        }
    }
});
