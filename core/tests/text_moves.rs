//! Moves as text.

mod oracle;

use taquin_core::text::{Fault, Notation, Replay, ReplayOptions, invert_moves, play_move};
use taquin_core::{Error, Metric, Move};

const NOTATIONS: [Notation; 4] = [Notation::Slide, Notation::Blank, Notation::Tile, Notation::Number];

fn start((width, board): &(usize, Vec<u16>), notation: Notation, metric: Metric) -> Replay<'static> {
    let (width, height) = (*width as u16, (board.len() / width) as u16);
    let mut options = ReplayOptions::default();
    (options.notation, options.metric) = (notation, metric);
    Replay::new(vec![0xA5; Replay::size(width, height).unwrap()].leak(), width, height, board, &options).unwrap()
}

fn write(replay: &mut Replay, mut moves: &[Move], room: usize) -> String {
    let (mut text, mut buffer) = (String::new(), vec![0; room]);
    while !moves.is_empty() {
        let written = replay.write(moves, &mut buffer).unwrap();
        text += str::from_utf8(&buffer[..written.bytes]).unwrap();
        moves = &moves[written.moves..];
    }
    text
}

fn fault(board: &str, notation: Notation, text: &str) -> Fault {
    start(&oracle::parse(board), notation, Metric::Single).read(text.as_bytes()).unwrap_err()
}

#[test]
fn each_notation_spells_the_same_moves() {
    let board = oracle::parse("1 2 3/4 5 6/7 8 0");
    let moves = [(7, 8), (6, 7), (3, 6)].map(|(source, target)| Move { source, target });
    let texts = [["8R 7R 4D", "7R2 4D"], ["LLU", "L2U"], ["RRD", "R2D"], ["8 7 4", "7 4"]];
    for (notation, texts) in NOTATIONS.into_iter().zip(texts) {
        for (metric, text) in [Metric::Single, Metric::Multi].into_iter().zip(texts) {
            assert_eq!(write(&mut start(&board, notation, metric), &moves, 99), text);
        }
    }
    let typed = [
        (0, "8r,7r, 4d"),
        (0, "8R7R4D"),
        (0, "8 7 4"),
        (0, "8 right, 7 Right, 4 down."),
        (0, "8→ 7 → 4 ↓"),
        (0, "8 → 7 → 4"),
        (0, "8R -> 7R -> 4D"),
        (1, "l2 u # done"),
        (1, "['Left', 'left', 'UP']"),
        (1, "L -> L -> U.\n"),
        (1, "L → L → U"),
        (1, "←←↑"),
        (2, "→ → ↓"),
        (2, "➡\u{FE0F}➡\u{FE0F}⬇\u{FE0F}"),
    ];
    for (notation, text) in typed {
        let mut replay = start(&board, NOTATIONS[notation], Metric::Single);
        replay.read(text.as_bytes()).unwrap();
        assert_eq!(replay.board(), [1, 2, 3, 0, 5, 6, 4, 7, 8]);
        assert_eq!((replay.length(Metric::Single), replay.length(Metric::Multi)), (3, 2));
    }
}

#[test]
fn the_first_bad_move_is_named_with_its_cause() {
    for (notation, text, error, words) in [
        (Notation::Slide, "R", Error::BadText, "direction or the tile's (Some(LetterNotation))"),
        (Notation::Slide, "8. 7R", Error::BadText, "cannot read '.'"),
        (Notation::Slide, "8 down", Error::IllegalMove, "no blank is on that side"),
        (Notation::Blank, "2L", Error::BadText, "starts with a number"),
        (Notation::Blank, "L0", Error::BadText, "cannot read 'L0'"),
        (Notation::Blank, "LUQ", Error::BadText, "move 3: cannot read 'Q'"),
        (Notation::Blank, "LD", Error::IllegalMove, "move 2: 'D' is illegal: no tile"),
        (Notation::Tile, "R99999999999", Error::IllegalMove, "too few tiles"),
        (Notation::Slide, "8R 9R", Error::IllegalMove, "move 2: '9R' names a tile that is not on"),
        (Notation::Slide, "8L", Error::IllegalMove, "no blank is on that side"),
        (Notation::Slide, "8R@1", Error::IllegalMove, "not on that cell"),
        (Notation::Number, "7", Error::IllegalMove, "MultiMetric"),
    ] {
        let fault = fault("1 2 3/4 5 6/7 8 0", notation, text);
        assert!(fault.error() == error && format!("{fault} ({:?})", fault.remedy()).contains(words), "{text}: {fault}");
    }
    assert_eq!(fault("1 2/3 0", Notation::Slide, "3R\r\n1D\n1D").line(), 3);
}

#[test]
fn ambiguous_moves_are_refused() {
    for (board, notation, text) in
        [("1 0/2 0", Notation::Tile, "R"), ("1 0/1 0", Notation::Slide, "1R"), ("0 1 0/2 3 4", Notation::Number, "1")]
    {
        assert!(fault(board, notation, text).to_string().contains("more than one move"));
    }
}

#[test]
fn written_moves_read_back_on_any_puzzle() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let puzzle = oracle::random_puzzle(&mut random, 12);
        let (width, mut end, mut moves) = (puzzle.0, puzzle.1.clone(), Vec::new());
        for _ in 0..40 {
            if let Some((source, target)) = random.choice(oracle::moves(width, &end)) {
                end.swap(source.into(), target.into());
                moves.push(Move { source, target });
            }
        }
        for (notation, metric) in NOTATIONS.into_iter().flat_map(|n| [(n, Metric::Single), (n, Metric::Multi)]) {
            let [mut writer, mut small, mut reader] = [(); 3].map(|()| start(&puzzle, notation, metric));
            let text = write(&mut writer, &moves, 999);
            assert_eq!(text, write(&mut small, &moves, Replay::MAX_MOVE_LENGTH));
            let mut listed = vec![Move::default(); moves.len()];
            assert_eq!((reader.read_moves(text.as_bytes(), &mut listed), &listed), (Ok(moves.len()), &moves));

            let mut undoer = start(&(width, end.clone()), notation, metric);
            match undoer.undo(text.as_bytes()) {
                Ok(()) => assert_eq!(undoer.board(), puzzle.1, "{text}"),
                Err(fault) => {
                    let kinds = end.iter().collect::<std::collections::HashSet<_>>().len();
                    let is_bare_push = (notation, metric) == (Notation::Number, Metric::Multi);
                    assert!(
                        fault.to_string().contains("more than one") && (kinds < end.len() || is_bare_push),
                        "{fault}"
                    );
                }
            }
            invert_moves(&mut listed);
            let mut back = start(&(width, end.clone()), notation, metric);
            write(&mut back, &listed, 999);
            assert_eq!((back.board(), back.length(metric)), (&puzzle.1[..], reader.length(metric)));
            assert_eq!([reader.board(), writer.board()], [&end; 2]);
            assert_eq!(reader.length(Metric::Single), moves.len() as u64);
            let words = if notation == Notation::Slide { text.split_whitespace().count() } else { continue };
            assert_eq!(reader.length(metric), words as u64);
        }
    }
}

#[test]
fn only_legal_moves_are_applied_or_written() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100 {
        let puzzle = oracle::random_puzzle(&mut random, 9);
        let ((width, board), cells) = (&puzzle, puzzle.1.len() as u16);
        for (source, target) in (0..=cells).flat_map(|source| (0..=cells).map(move |target| (source, target))) {
            let (legal, step) = (oracle::moves(*width, board).contains(&(source, target)), Move { source, target });
            let mut after = board.clone();
            assert_eq!(play_move(*width as u16, cells / *width as u16, &mut after, step).is_ok(), legal);
            assert_eq!(after != *board, legal);
            assert_eq!(start(&puzzle, Notation::Slide, Metric::Multi).write(&[step], &mut [0; 16]).is_ok(), legal);
        }
    }
}

#[test]
fn random_text_never_loses_a_tile() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..20_000 {
        let mut puzzle = oracle::random_puzzle(&mut random, 9);
        let text: Vec<u8> = (0..9).map(|_| random.choice(*b"0123RDLUrd@ ,#\n\xC2\0").unwrap()).collect();
        let mut replay = start(&puzzle, NOTATIONS[random.usize(..4)], Metric::Multi);
        if let Err(fault) = replay.read(&text) {
            assert!(fault.to_string().starts_with("move "));
        }
        let mut after = replay.board().to_vec();
        after.sort();
        puzzle.1.sort();
        assert_eq!(after, puzzle.1);
    }
}

#[test]
fn a_move_that_cannot_be_taken_back_is_named() {
    let fault = start(&oracle::parse("1 2/3 0"), Notation::Slide, Metric::Single).undo(b"1D\n2D 3L").unwrap_err();
    assert_eq!((fault.error(), fault.line()), (Error::IllegalMove, 2));
    assert!(fault.to_string().starts_with("move 2: '2D'"), "{fault}");
}

#[test]
fn moves_among_thousands_of_blanks_read_back() {
    let mut random = fastrand::Rng::with_seed(7);
    for kinds in [3, u16::MAX] {
        let board: Vec<u16> = (0..70 * 70).map(|cell| if random.bool() { 0 } else { 1 + cell % kinds }).collect();
        let (mut end, mut moves) = (board.clone(), Vec::new());
        while moves.len() < 50_000 {
            let (cell, stride) = (random.u16(..69 * 70 - 1), [1, 70][random.usize(..2)]);
            let (source, target) = if random.bool() { (cell, cell + stride) } else { (cell + stride, cell) };
            if cell % 70 < 69 && end[source as usize] != 0 && end[target as usize] == 0 {
                end.swap(source.into(), target.into());
                moves.push(Move { source, target });
            }
        }
        for notation in NOTATIONS {
            let [mut writer, mut reader] = [(); 2].map(|()| start(&(70, board.clone()), notation, Metric::Multi));
            reader.read(write(&mut writer, &moves, 999).as_bytes()).unwrap();
            assert_eq!(reader.board(), end);
        }
    }
}
