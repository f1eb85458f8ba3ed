//! Tells the format of a source from its first lines.

use super::header::{Head, Verdict};
use super::stream::{Flow, Stop, Stream, rejoin};
use std::io::{BufRead, BufReader, Read};

/// A header must come within so many lines, and so many bytes.
const HEAD_LINES: usize = 64;
const HEAD_BYTES: usize = 1 << 20;

pub(super) fn read_any_format(stream: &mut Stream, mut bytes: BufReader<impl Read>) -> Flow {
    let mut text = Vec::new();
    let mut head = Head::default();
    let mut verdict = Verdict::Plain;
    // Where the lines start that may be the beginning of JSON.
    let mut opening = 0;
    for _ in 0..HEAD_LINES {
        let start = text.len();
        if bytes.by_ref().take((HEAD_BYTES - start) as u64).read_until(b'\n', &mut text)? == 0 {
            break;
        }
        let marks = text[opening..].iter().filter(|byte| !byte.is_ascii_whitespace());
        let mut marks = marks.skip_while(|&&byte| byte == b'[');
        match (marks.next(), marks.next()) {
            (Some(b'{'), Some(b'"')) => return stream.json(rejoin(text, bytes)).and_then(|()| stream.finish()),
            (None, _) | (Some(b'{'), None) => head.pass(),
            _ => match head.push(&String::from_utf8_lossy(&text[start..]), stream) {
                None => opening = text.len(),
                Some(found) => {
                    verdict = found;
                    break;
                }
            },
        }
    }
    let bytes_in = |lines| text.split_inclusive(|&byte| byte == b'\n').take(lines).map(<[u8]>::len).sum::<usize>();
    match verdict {
        // The core's reader knows what to do with a goal or a shape above a table.
        Verdict::Table(layout)
            if stream.are_titles(&String::from_utf8_lossy(&text[..bytes_in(layout.title_lines())])) =>
        {
            return stream.table(rejoin(text, bytes), layout).and_then(|()| stream.finish());
        }
        Verdict::HeaderOrBoard(line) => {
            stream.refuse(line as u32, None, "this may be a header or a board; pass --header or --no-header")?;
            text.drain(bytes_in(line - 1)..bytes_in(line) - 1);
        }
        _ => {}
    }
    let flags = stream.flags;
    let columns = [("--column", &flags.column), ("--goal-column", &flags.goal_column)];
    if let Some((flag, name)) = columns.into_iter().find_map(|(flag, name)| Some((flag, name.as_ref()?))) {
        return Err(Stop::Failed(format!("{flag} {name}: no header or record has that column")));
    }
    stream.text(rejoin(text, bytes), 0, stream.source.may_wait())
}
