//! Instants, spans and zones. The agent never reads a clock: hosts pass a [`Now`] in.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;
use std::sync::Arc;
use std::time::SystemTime;

use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, civil};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::ensure;
use crate::{AgentError, Problem, Result};

/// A moment, to the millisecond. It is RFC 3339 in text, `java.time.Instant` in Kotlin and `Date` in Swift.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(i64);

uniffi::custom_type!(Instant, SystemTime, {
    lower: |instant| instant.timestamp().try_into().unwrap_or(SystemTime::UNIX_EPOCH),
    try_lift: |time| Ok(Timestamp::try_from(time).map_err(AgentError::malformed)?.into()),
});

impl Instant {
    /// 1990-01-01. No history is believed to be older.
    pub const EARLIEST: Self = Self(631_152_000_000);
    /// 9000-01-01, which stands for "never".
    pub const LATEST: Self = Self(221_845_392_000_000);

    /// From milliseconds since 1970, clamped to the years -5000 to 9000 so that arithmetic cannot overflow.
    pub fn from_millis(millis: i64) -> Self {
        Self(millis.clamp(-Self::LATEST.0, Self::LATEST.0))
    }

    /// From seconds since 1970.
    pub fn from_seconds(seconds: i64) -> Self {
        Self::from_millis(seconds.saturating_mul(1000))
    }

    /// Milliseconds since 1970.
    pub fn millis(self) -> i64 {
        self.0
    }

    /// Whole seconds since 1970.
    pub fn seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    /// The same moment for jiff.
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or_default()
    }
}

impl From<Timestamp> for Instant {
    fn from(timestamp: Timestamp) -> Self {
        Self::from_millis(timestamp.as_millisecond())
    }
}

impl Add<SignedDuration> for Instant {
    type Output = Self;

    fn add(self, duration: SignedDuration) -> Self {
        let millis = duration.as_secs().saturating_mul(1000).saturating_add(duration.subsec_millis().into());
        Self::from_millis(self.0.saturating_add(millis))
    }
}

impl Sub<SignedDuration> for Instant {
    type Output = Self;

    fn sub(self, duration: SignedDuration) -> Self {
        self + duration.saturating_mul(-1)
    }
}

impl Sub for Instant {
    type Output = SignedDuration;

    fn sub(self, earlier: Self) -> SignedDuration {
        SignedDuration::from_millis(self.0 - earlier.0)
    }
}

impl fmt::Display for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.timestamp().fmt(f)
    }
}

impl fmt::Debug for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Instant {
    type Err = AgentError;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = |_| AgentError::malformed(format_args!("\"{text}\" is not a time like 2027-05-01T09:30:00Z"));
        text.parse::<Timestamp>().map(Self::from).map_err(wrong)
    }
}

impl Serialize for Instant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { serializer.serialize_i64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Instant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            i64::deserialize(deserializer).map(Self::from_millis)
        }
    }
}

/// A stretch of time, its start included and its end excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Span {
    /// Its first moment.
    pub start: Instant,
    /// The first moment after it.
    pub end: Instant,
}

impl Span {
    /// All the time that the agent can hold.
    pub const ALL: Self = Self { start: Instant(0), end: Instant::LATEST };

    /// How long it lasts.
    pub fn duration(self) -> SignedDuration {
        self.end - self.start
    }

    /// The moment halfway through.
    pub fn middle(self) -> Instant {
        self.start + self.duration() / 2
    }

    /// Whether `time` falls within it.
    pub fn contains(self, time: Instant) -> bool {
        (self.start..self.end).contains(&time)
    }

    /// The time that both cover, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let both = Self { start: self.start.max(other.start), end: self.end.min(other.end) };
        (both.start < both.end).then_some(both)
    }
}

/// A time zone: an IANA name such as `Europe/Berlin`, or a fixed offset such as `+05:45`.
#[derive(Clone)]
pub struct Zone {
    name: Arc<str>,
    rules: TimeZone,
}

uniffi::custom_type!(Zone, String, {
    lower: |zone| zone.name().to_owned(),
    try_lift: |name| Ok(name.parse::<Zone>()?),
});

impl Zone {
    /// UTC.
    pub fn utc() -> Self {
        Self { name: "UTC".into(), rules: TimeZone::UTC }
    }

    /// The zone that is always `offset` ahead of UTC.
    pub fn fixed(offset: Offset) -> Self {
        let sign = if offset.is_negative() { '-' } else { '+' };
        let minutes = offset.seconds().abs() / 60;
        Self { name: format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60).into(), rules: TimeZone::fixed(offset) }
    }

    /// The name that parses back to this zone.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a wall clock in this zone shows at `time`.
    pub fn wall_clock(&self, time: Instant) -> civil::DateTime {
        self.rules.to_datetime(time.timestamp())
    }

    /// How far ahead of UTC this zone is at `time`.
    pub fn offset(&self, time: Instant) -> Offset {
        self.rules.to_offset(time.timestamp())
    }

    /// When a wall clock in this zone shows `clock`: the first time if it does so twice, after the gap if never.
    pub fn instant(&self, clock: civil::DateTime) -> Result<Instant> {
        self.rules.to_timestamp(clock).map(Instant::from).map_err(AgentError::malformed)
    }

    /// The calendar day `date` in this zone.
    pub fn day(&self, date: civil::Date) -> Result<Span> {
        let next = date.tomorrow().map_err(AgentError::malformed)?;
        Ok(Span { start: self.instant(date.into())?, end: self.instant(next.into())? })
    }

    /// Minutes since Monday 00:00 on the wall clock.
    pub(crate) fn minute_of_week(&self, time: Instant) -> usize {
        // 1970-01-01 was a Thursday.
        let local = time.seconds() + i64::from(self.offset(time).seconds());
        (local.div_euclid(60) + 3 * 1440).rem_euclid(7 * 1440) as usize
    }
}

impl FromStr for Zone {
    type Err = AgentError;

    fn from_str(name: &str) -> Result<Self> {
        // Phones that are set to a bare offset call it "GMT+02:00" or "GMT+0200".
        let bare = name.strip_prefix("GMT").or(name.strip_prefix("UTC")).filter(|rest| rest.len() > 2).unwrap_or(name);
        let rules = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(bare);
        let wrong = |_| AgentError::malformed(format_args!("\"{name}\" is not a time zone like Europe/Berlin"));
        Ok(Self { name: bare.into(), rules: rules.map_err(wrong)? })
    }
}

impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// The host's clock and the zone that the phone is in.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Now {
    /// The present moment.
    pub time: Instant,
    /// The zone that the phone is in.
    pub zone: Zone,
}

impl Now {
    /// The same zone at another moment.
    #[must_use]
    pub fn at(&self, time: Instant) -> Self {
        Self { time, zone: self.zone.clone() }
    }

    /// Today in the phone's zone.
    pub fn today(&self) -> Result<Span> {
        self.zone.day(self.zone.wall_clock(self.time).date())
    }

    /// Whether `time` lies between 1990 and now.
    pub fn believes(&self, time: Instant) -> bool {
        (Instant::EARLIEST..=self.time).contains(&time)
    }

    pub(crate) fn check_past(&self, time: Instant) -> Result<()> {
        ensure!(time <= self.time, Problem::TimeIsInTheFuture);
        ensure!(time >= Instant::EARLIEST, Problem::TimeIsBefore1990);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_minute_of_the_week_follows_the_wall_clock_over_a_change_of_offset() {
        let berlin: Zone = "Europe/Berlin".parse().unwrap();
        let minute = |text: &str| berlin.minute_of_week(text.parse().unwrap());
        assert_eq!(minute("2026-03-29T00:59:00Z"), 6 * 1440 + 60 + 59);
        assert_eq!(minute("2026-03-29T01:00:00Z"), 6 * 1440 + 3 * 60);
        assert_eq!(minute("2026-03-29T22:00:00Z"), 0);
    }

    #[test]
    fn a_bare_offset_is_a_zone_however_a_phone_spells_it() {
        let offset = Offset::from_seconds(-(3 * 3600 + 1800)).unwrap();
        for name in [Zone::fixed(offset).name(), "GMT-03:30", "GMT-0330"] {
            assert_eq!(name.parse::<Zone>().unwrap().offset(Instant::EARLIEST), offset);
        }
        assert!("GMT".parse::<Zone>().is_ok());
        assert!("Europe/Berlni".parse::<Zone>().is_err());
    }
}
