//! Sizes, times and amounts of memory as people write them.

use std::fmt::{self, Display};
use std::time::Duration;
use taquin_core::MAX_SIDE;

pub fn parse_size(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| format!("write the width and the height, each 1 to {MAX_SIDE}, as in 4x4"))
}

/// A number that is not negative, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    number.trim().parse().ok().filter(|&number| number >= 0.0).map(|number| (number, unit))
}

/// `inf` is [`Duration::MAX`].
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = |(number, unit): (f64, String)| match unit.as_str() {
        "us" | "µs" => Some(number / 1e6),
        "ms" => Some(number / 1e3),
        "" | "s" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        _ => None,
    };
    let seconds = if text.eq_ignore_ascii_case("inf") { Some(f64::INFINITY) } else { quantity(text).and_then(seconds) };
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or_else(|| "write a time such as 200ms, 0.2s, 10s, 5m or 1h, or inf".to_owned())
}

const PREFIXES: [&str; 5] = ["", "K", "M", "G", "T"];

pub fn parse_bytes(text: &str) -> Result<usize, String> {
    let bytes = |(number, unit): (f64, String)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = PREFIXES.iter().position(|known| known.eq_ignore_ascii_case(prefix))?;
        Some((number * 1024f64.powi(power as i32)) as usize)
    };
    quantity(text).and_then(bytes).ok_or_else(|| "write an amount such as 64K, 256M or 2G".to_owned())
}

/// Rounded up, so that the result is enough as the value of `--memory`.
pub fn bytes(count: usize) -> String {
    let power = (count.max(1).ilog(1024) as usize).min(PREFIXES.len() - 1);
    let scaled = count as f64 / 1024f64.powi(power as i32);
    let rounded = if scaled < 10.0 { (scaled * 10.0).ceil() / 10.0 } else { scaled.ceil() };
    format!("{rounded}{}", PREFIXES[power])
}

/// `1 move` or `2 moves`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> impl Display {
    struct Count<'a, N>(N, &'a str);
    impl<N: Display + PartialEq + From<u8>> Display for Count<'_, N> {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            write!(formatter, "{} {}{}", self.0, self.1, if self.0 == N::from(1) { "" } else { "s" })
        }
    }
    Count(number, noun)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_counts_in_powers_of_1024() {
        let parsed = ["100", "64K", "64kib", "1.5M", "256 MB"].map(|text| parse_bytes(text).unwrap());
        assert_eq!(parsed, [100, 64 << 10, 64 << 10, 3 << 19, 256 << 20]);
        assert!(["", "M", "-1K", "4X", "nan", "1,5M"].iter().all(|text| parse_bytes(text).is_err()));
    }

    #[test]
    fn a_printed_amount_is_never_too_little() {
        assert!((0..31).map(|power| (1 << power) + 1).all(|count| parse_bytes(&bytes(count)).unwrap() >= count));
    }

    #[test]
    fn times_have_units() {
        let parsed = ["250ms", "0.25s", "2", "5m"].map(|text| parse_time(text).unwrap().as_millis());
        assert_eq!(parsed, [250, 250, 2000, 300_000]);
        assert_eq!(parse_time("inf"), Ok(Duration::MAX));
        assert!(["", "s", "-1s", "3 days", "nan"].iter().all(|text| parse_time(text).is_err()));
    }
}
