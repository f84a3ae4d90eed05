//! A document's date. It comes from the user and never from the clock, so that builds repeat.

use time::{Month, OffsetDateTime};

#[derive(Clone, Copy)]
pub struct Date(OffsetDateTime);

impl Date {
    /// Stands in where a standard demands a date and nobody gave one.
    pub const UNKNOWN: Self = Self(OffsetDateTime::UNIX_EPOCH);

    pub fn on(year: i32, month: u8, day: u8) -> Option<Self> {
        let day = time::Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;
        Some(Self(day.midnight().assume_utc()))
    }

    /// `Err` holds a `SOURCE_DATE_EPOCH` that is no date.
    pub fn from_environment() -> Result<Option<Self>, String> {
        let set = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|seconds| !seconds.is_empty());
        let read = |seconds: &str| {
            OffsetDateTime::from_unix_timestamp(
                seconds.trim().parse::<u64>().ok()?.try_into().ok()?,
            )
            .ok()
        };
        set.map(|seconds| read(&seconds).map(Self).ok_or(seconds)).transpose()
    }

    pub fn year(self) -> i32 {
        self.0.year()
    }

    pub fn to_pdf(self) -> String {
        let ((year, month, day), (hour, minute, second)) =
            (self.0.to_calendar_date(), self.0.to_hms());
        format!("D:{year:04}{:02}{day:02}{hour:02}{minute:02}{second:02}+00'00'", u8::from(month))
    }
}
