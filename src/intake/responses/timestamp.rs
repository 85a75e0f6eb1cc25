//! The time of a response, in the forms that tools and spreadsheets write.

use jiff::SignedDuration;
use jiff::civil::DateTime;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// No timestamp has more bytes.
const LONGEST: usize = 80;

/// How a date such as `10/2/2026` is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub(crate) const BOTH: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

    pub(crate) fn name(self) -> &'static str {
        ["day-first", "month-first"][self as usize]
    }
}

/// A date, perhaps with a time of day.
pub struct Timestamp {
    /// The time under each `DateOrder`, if there is such a date.
    readings: [Option<DateTime>; 2],
    /// The words that were not understood, such as a month or "p.m." in another language. Two times can be
    /// compared only if these are the same.
    pub unknown_words: String,
}

/// Returns the number of the month with this English name, which may be shortened: `Oct` gives 10.
pub fn month_number(word: &str) -> Option<i16> {
    let word = word.to_lowercase();
    (1..).zip(MONTHS).find(|(_, month)| word.len() >= 3 && month.starts_with(&word)).map(|(number, _)| number)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// Parses the `+2` of `GMT+2`, or `-05:30` or `-0530`, as minutes.
fn zone_offset(text: &str) -> Option<i64> {
    let (_, zone) = text.split_at(text.find(['+', '-'])?);
    let mut parts = numbers(zone);
    let first = parts.next()?;
    let (hours, minutes) =
        if first.len() == 4 { first.split_at(2) } else { (first, parts.next().unwrap_or("0")) };
    let minutes = i64::from(hours.parse::<u8>().ok()?) * 60 + i64::from(minutes.parse::<u8>().ok()?);
    Some(if zone.starts_with('-') { -minutes } else { minutes })
}

impl Timestamp {
    /// Parses `10/2/2026 13:22:26`, `2026/10/02 1:22:26 PM GMT+2` or `2 October 2026, 1:22 PM`.
    pub fn parse(text: &str) -> Option<Timestamp> {
        if text.len() > LONGEST {
            return None;
        }
        // A cell that has lost its format shows the days since the start of 1900, as in `46297.55`.
        if let Some(days) = text.replace(',', ".").parse().ok().filter(|days: &f64| (3e4..1e5).contains(days))
        {
            let since = SignedDuration::from_secs((days * 86_400.0).round() as i64);
            let time = jiff::civil::datetime(1899, 12, 30, 0, 0, 0, 0).checked_add(since).ok();
            return Some(Timestamp { readings: [time; 2], unknown_words: String::new() });
        }
        let text = text.to_lowercase().replace(". m.", "m").replace(".m.", "m");
        let clock_start =
            text.find(':').map(|at| text[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let (date, rest) = text.split_at(clock_start.unwrap_or(text.len()));
        let (clock, zone) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(rest.len()));
        let clock: Vec<i8> = numbers(clock).map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let [mut hour, minute, second] = [0, 1, 2].map(|at| clock.get(at).copied().unwrap_or(0));

        let (mut month, mut unknown_words) = (None, String::new());
        for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
            match word {
                "am" => hour %= 12,
                "pm" => hour = hour % 12 + 12,
                "t" | "z" | "utc" | "gmt" | "at" | "st" | "nd" | "rd" | "th" => {}
                _ if let Some(number) = month_number(word) => month = Some(number),
                _ if word.len() >= 3 && WEEKDAYS.iter().any(|day| day.starts_with(word)) => {}
                _ => unknown_words.extend([word, " "]),
            }
        }
        // If an unknown word means "p.m.", 12:30 comes before 1:30.
        if hour == 12 && !unknown_words.is_empty() {
            unknown_words += "12";
        }

        let parts: Vec<i16> = numbers(date).map(|part| part.parse().ok()).collect::<Option<_>>()?;
        // Each is a year, a month and a day.
        let dates = match parts[..] {
            [year, month, day] if year > 31 => [(year, month, day); 2],
            [day, month, year] if date.contains('.') => [(year, month, day); 2],
            [a, b, year] => [(year, b, a), (year, a, b)],
            // An unknown month counts as January, which has every day.
            [a, b] if month.is_some() || (!unknown_words.is_empty() && a.max(b) > 31) => {
                let (day, year) = if a > 31 { (b, a) } else { (a, b) };
                [(year, month.unwrap_or(1), day); 2]
            }
            _ => return None,
        };
        let offset = SignedDuration::from_mins(zone_offset(zone).unwrap_or(0));
        let readings = dates.map(|(year, month, day)| {
            let year = if year < 100 { year + 2000 } else { year };
            let time =
                DateTime::new(year, month.try_into().ok()?, day.try_into().ok()?, hour, minute, second, 0);
            time.ok()?.checked_sub(offset).ok()
        });
        readings.iter().any(Option::is_some).then_some(Timestamp { readings, unknown_words })
    }

    pub fn read(&self, order: DateOrder) -> Option<DateTime> {
        self.readings[order as usize]
    }

    /// Whether the order of day and month changes it.
    pub fn depends_on_order(&self) -> bool {
        self.readings[0] != self.readings[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_the_same_time() {
        let forms = [
            "10/2/2026 13:22:00",
            "10/2/26 1:22 PM",
            "2026/10/02 3:22:00 PM GMT+2",
            "2026/10/02 8:22:00 a. m. GMT-5",
            "2026-10-02 13:22:00 UTC",
            "2026-10-02T18:52:00.000+05:30",
            "2026-10-02 07:22:00 -0600",
            "02.10.2026 13:22",
            "46297.5569444",
            "Friday, 2 October 2026, 1:22 PM",
            "Oct 2nd, 2026 at 1:22pm",
        ];
        for form in forms {
            let time = Timestamp::parse(form).unwrap();
            assert_eq!(
                time.read(DateOrder::MonthFirst),
                Some(jiff::civil::datetime(2026, 10, 2, 13, 22, 0, 0)),
                "{form}"
            );
            assert_eq!(time.unknown_words, "", "{form}");
        }
    }

    #[test]
    fn answers_are_no_times() {
        for text in ["5 4 1 2 3", "17", "5 _ 1 / 4 3 2", "step 1: 5", "31/31/2026", ":", ""] {
            assert!(Timestamp::parse(text).is_none(), "{text}");
        }
    }
}
