//! Reads text, and compares what comes out.
#![allow(dead_code)]

use taquin_core::text::{Board, Fault, Reader, ReaderOptions, write_board};

fn describe(board: &Board) -> String {
    let text = |cells| plain(board.width.into(), cells);
    board.goal.map_or(text(board.cells), |goal| format!("{} -> {}", text(board.cells), text(goal)))
}

fn explain(fault: &Fault) -> String {
    format!("{}: {fault}{}", fault.line(), fault.remedy().map_or(String::new(), |remedy| format!(" ({remedy:?})")))
}

pub fn plain(width: usize, cells: &[u16]) -> String {
    let mut text = vec![0; 6 * cells.len() + 1];
    let length = write_board(width as u16, (cells.len() / width) as u16, cells, &mut text).unwrap();
    String::from_utf8(text[..length].to_vec()).unwrap()
}

pub fn read_in_pieces(
    text: &[u8],
    piece: usize,
    max_cells: usize,
    options: &ReaderOptions,
) -> Vec<Result<String, Fault>> {
    let mut memory = vec![0xA5; Reader::size(max_cells).unwrap()];
    let mut reader = Reader::new(&mut memory, max_cells, options).unwrap();
    let mut results = Vec::new();
    for mut piece in text.chunks(piece) {
        while let Some(result) = reader.read(&mut piece) {
            results.push(result.map(|board| describe(&board)));
        }
    }
    while let Some(result) = reader.finish() {
        results.push(result.map(|board| describe(&board)));
    }
    results
}

/// Each board's plain form, or `line: message (Remedy)`. Reading a byte at a time must give the same.
pub fn read(text: impl AsRef<[u8]>, options: &ReaderOptions) -> Vec<String> {
    let results = read_in_pieces(text.as_ref(), usize::MAX, 300, options);
    assert_eq!(results, read_in_pieces(text.as_ref(), 1, 300, options));
    results.into_iter().map(|result| result.unwrap_or_else(|fault| explain(&fault))).collect()
}

/// Each text gives just these results: a board, or after `!` a fault with those words.
pub fn check_with(options: &ReaderOptions, expected: &[&str], texts: &[&str]) {
    let agrees = |(got, wanted): (&String, &&str)| match wanted.strip_prefix('!') {
        Some(words) => got.contains(": ") && got.contains(words),
        None => got == wanted,
    };
    let wrong: Vec<_> = (texts.iter().map(|text| (text, read(text, options))))
        .filter(|(_, got)| got.len() != expected.len() || !got.iter().zip(expected).all(agrees))
        .collect();
    assert!(wrong.is_empty(), "wanted {expected:?}, got {wrong:?}");
}

pub fn check(expected: &[&str], texts: &[&str]) {
    check_with(&ReaderOptions::default(), expected, texts);
}

pub fn with<'a>(change: impl FnOnce(&mut ReaderOptions<'a>)) -> ReaderOptions<'a> {
    let mut options = ReaderOptions::default();
    change(&mut options);
    options
}

pub fn sized(width: u16, height: u16) -> ReaderOptions<'static> {
    with(|options| options.size = Some((width, height)))
}
