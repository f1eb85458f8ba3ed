//! The move reader and writer. The input is a byte that chooses the options, a seed for the board, and then the text.
#![no_main]

#[path = "../../core/tests/oracle/mod.rs"]
mod oracle;

use taquin_core::text::{Fault, Notation, Replay, ReplayOptions};
use taquin_core::{Metric, Move};

fn with_replay<T>(width: usize, board: &[u16], options: &ReplayOptions, job: impl FnOnce(&mut Replay) -> T) -> T {
    let (width, height) = (width as u16, (board.len() / width) as u16);
    let mut memory = vec![0xA5; Replay::size(width, height).unwrap()];
    job(&mut Replay::new(&mut memory, width, height, board, options).unwrap())
}

fn state(replay: &Replay) -> (Vec<u16>, u64, u64) {
    (replay.board().to_vec(), replay.length(Metric::Single), replay.length(Metric::Multi))
}

/// Whatever the text, tiles only change places, and no farther than the moves that were counted can take them.
fn read_anything(width: usize, board: &[u16], options: &ReplayOptions, text: &[u8]) {
    let (fault, (after, single, multi)) =
        with_replay(width, board, options, |replay| (replay.read(text).err(), state(replay)));
    if let Some(fault) = fault {
        let mut message = [b' '; Fault::MAX_LENGTH];
        assert!(fault.line() > 0 && fault.write(&mut message) <= Fault::MAX_LENGTH, "{fault:?}");
        assert!(message.iter().all(|byte| matches!(byte, b' '..=b'~')), "{fault:?}");
    }
    assert!(multi <= single);
    // Moves that can be taken back lead here again, unless they then fit more than one tile.
    if let Ok(before) = with_replay(width, board, options, |replay| replay.undo(text).map(|()| state(replay).0)) {
        match with_replay(width, &before, options, |replay| replay.read(text).map(|()| state(replay).0)) {
            Ok(again) => assert_eq!(again, board),
            Err(fault) => assert!(fault.to_string().contains("more than one"), "{fault}"),
        }
    }
    if single <= 8 {
        assert!(oracle::distance(width, board, &after).is_some_and(|distance| u64::from(distance) <= single));
    }
}

/// Each byte picks a legal move. Written in pieces and read again, they lead to the same board.
fn write_and_read(width: usize, board: &[u16], options: &ReplayOptions, picks: &[u8]) {
    let (mut after, mut moves) = (board.to_vec(), Vec::new());
    for &pick in picks {
        let legal = oracle::moves(width, &after);
        let Some(&(source, target)) = legal.get(usize::from(pick) % legal.len().max(1)) else { break };
        after.swap(source.into(), target.into());
        moves.push(Move { source, target });
    }
    let (mut text, mut piece, mut rest) = (Vec::new(), [0; Replay::MAX_MOVE_LENGTH], &moves[..]);
    let written = with_replay(width, board, options, |replay| {
        while !rest.is_empty() {
            let written = replay.write(rest, &mut piece).unwrap();
            text.extend(&piece[..written.bytes]);
            rest = &rest[written.moves..];
        }
        state(replay)
    });
    assert_eq!((&written.0, written.1), (&after, moves.len() as u64));
    let read = with_replay(width, board, options, |replay| replay.read(&text).map(|()| state(replay)));
    assert_eq!(read, Ok(written), "{}", text.escape_ascii());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[choices, seed, ref text @ ..] = input else { return };
    let mut options = ReplayOptions::default();
    options.notation = [Notation::Slide, Notation::Blank, Notation::Tile, Notation::Number][usize::from(choices & 3)];
    options.metric = if choices & 4 == 0 { Metric::Single } else { Metric::Multi };
    options.shift = u16::from(choices >> 3 & 1);
    let mut random = fastrand::Rng::with_seed(u64::from(seed) << 4 | u64::from(choices >> 4));
    let (width, board) = oracle::random_puzzle(&mut random, 12);
    read_anything(width, &board, &options, text);
    write_and_read(width, &board, &options, &text[..text.len().min(40)]);
});
