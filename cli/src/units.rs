//! Sizes, times and amounts of memory as people write them.

use fundu::TimeUnit::{Hour, MicroSecond, MilliSecond, Minute, Second};
use fundu::{CustomDurationParser, CustomTimeUnit, SaturatingInto};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;
use taquin_core::MAX_SIDE;
pub use taquin_host::parse_bytes;

pub fn parse_size(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| format!("write the width and the height, each 1 to {MAX_SIDE}, as in 4x4"))
}

/// `inf` is [`Duration::MAX`].
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let units: [(_, &[_]); 5] = [
        (MicroSecond, &["us", "µs"]),
        (MilliSecond, &["ms"]),
        (Second, &["s"]),
        (Minute, &["m", "min"]),
        (Hour, &["h"]),
    ];
    let units = units.map(|(unit, names)| CustomTimeUnit::with_default(unit, names));
    let parser = CustomDurationParser::builder().time_units(&units).allow_time_unit_delimiter().build();
    let time = parser.parse(&text.trim().to_lowercase());
    time.map(SaturatingInto::saturating_into)
        .map_err(|_| "write a time such as 200ms, 0.2s, 10s, 5m or 1h, or inf".into())
}

/// `30` or `1-65`.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write a number of moves such as 30, or the lowest and the highest, as in 1-65".into()),
    }
}

/// A ratio of at least 1, in thousandths. It is rounded down, so that what is within it is within what was written.
pub fn parse_ratio(text: &str) -> Result<u32, String> {
    // More than a float's error, as in 1.001 * 1000 = 1000.9999999999999, and less than anyone would write.
    const SLACK: f64 = 1e-9;
    match text.trim().parse::<f64>() {
        Ok(ratio) if ratio >= 1.0 => Ok((ratio * 1000.0 + SLACK) as u32),
        _ => Err("write a ratio of at least 1, such as 1.1 for at most 10% more than the shortest".into()),
    }
}

const PREFIXES: [&str; 5] = ["", "K", "M", "G", "T"];

/// Rounded up, so that the result is enough as the value of `--memory`.
pub fn bytes(count: usize) -> String {
    let power = (count.max(1).ilog(1024) as usize).min(PREFIXES.len() - 1);
    let scaled = count as f64 / 1024f64.powi(power as i32);
    let rounded = if scaled < 10.0 { (scaled * 10.0).ceil() / 10.0 } else { scaled.ceil() };
    format!("{rounded}{}", PREFIXES[power])
}

/// `1 move` or `2 moves`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_counts_in_powers_of_1024() {
        let parsed =
            ["100", "64K", "64kib", "1.5M", "256 MB", ".5g", "+1e3", "2b"].map(|text| parse_bytes(text).unwrap());
        assert_eq!(parsed, [100, 64 << 10, 64 << 10, 3 << 19, 256 << 20, 1 << 29, 1000, 2]);
        assert!(["", "M", "-1K", "4X", "nan", "1,5M"].iter().all(|text| parse_bytes(text).is_err()));
    }

    #[test]
    fn a_printed_amount_is_never_too_little() {
        assert!((0..31).map(|power| (1 << power) + 1).all(|count| parse_bytes(&bytes(count)).unwrap() >= count));
    }

    #[test]
    fn a_ratio_is_never_rounded_up() {
        let parsed = ["1", "1.001", "1.1", "1.0999", "2", "inf"].map(|text| parse_ratio(text).unwrap());
        assert_eq!(parsed, [1000, 1001, 1100, 1099, 2000, u32::MAX]);
        assert!(["", "0.1", "10%", "nan", "-2"].iter().all(|text| parse_ratio(text).is_err()));
    }

    #[test]
    fn a_range_runs_upwards() {
        assert_eq!(["7", "0-65", "3 - 3"].map(|text| parse_range(text).unwrap()), [7..=7, 0..=65, 3..=3]);
        assert!(["", "-5", "5-", "9-1", "1-2-3", "1.5"].iter().all(|text| parse_range(text).is_err()));
    }

    #[test]
    fn times_have_units() {
        let parsed = ["250ms", "0.25s", "2", "5m", " .5 S", "1MIN", "2e3µs", "+1h"]
            .map(|text| parse_time(text).unwrap().as_millis());
        assert_eq!(parsed, [250, 250, 2000, 300_000, 500, 60_000, 2, 3_600_000]);
        assert_eq!(["inf", "INF", "1e30"].map(|text| parse_time(text).unwrap()), [Duration::MAX; 3]);
        assert!(["", "s", "-1s", "3 days", "nan"].iter().all(|text| parse_time(text).is_err()));
    }
}
