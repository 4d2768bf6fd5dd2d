//! Garmin's FIT, which most sports watches and bicycle computers write.

use std::io::{self, BufReader, Read};

use embedded_io_adapters::std::FromStd;
use rustyfit::profile::mesgdef::{FileId, Record, Session, Sport};
use rustyfit::profile::typedef::{DateTime, File, Manufacturer, MesgNum, SubSport};
use rustyfit::proto::{Message, Value};
use rustyfit::{Decoder, DecoderError, DecoderEvent, StreamingIterator, semconv};

use super::collector::{Collector, Draft};
use super::omission::OmissionCause;
use super::record::{Found, Outcome, damaged};
use super::stamp::Stamp;
use super::values;
use crate::skip::SkipReason;
use crate::{AgentError, Metres, Result, Source};

/// The makers of indoor trainers' worlds.
const TRAINERS: [Manufacturer; 5] = [
    Manufacturer::ZWIFT,
    Manufacturer::BKOOL,
    Manufacturer::MYWHOOSH,
    Manufacturer::THE_SUFFERFEST,
    Manufacturer::VIRTUALTRAINING,
];

pub fn is_fit(signature: &[u8]) -> bool {
    matches!(signature.first(), Some(12 | 14)) && signature.get(8..12) == Some(b".FIT")
}

pub fn read(stream: &mut dyn Read, out: &mut Collector) -> Result<Outcome> {
    out.recognise();
    let mut header = Vec::new();
    stream.take(14).read_to_end(&mut header)?;
    // A device fills in the size of the data when the activity is saved, so after a crash it is still 0.
    let is_unfinished = header.get(4..8) == Some(&[0; 4]);
    if is_unfinished {
        header[4..8].fill(0xff);
    }
    // Where the header leaves out its own checksum, writers differ on what the file's checksum covers.
    let has_checksum = !is_unfinished && header.get(12..) != Some(&[0; 2]);
    let mut decoder = Decoder::builder().checksum(has_checksum).expand_components(false).build();
    let mut events = decoder.stream(FromStd::new(BufReader::new(header.as_slice().chain(stream))));
    while let Some(event) = events.next() {
        match event {
            Ok(DecoderEvent::Message(message)) => hand_in(message, out)?,
            Ok(_) => {}
            Err(DecoderError::ChecksumMismatch { .. }) if out.file.usable > 0 => {
                out.omit(None, OmissionCause::WrongChecksum);
                break;
            }
            Err(error) => return Err(unreadable(error)),
        }
    }
    Ok(Outcome::Read)
}

fn unreadable(error: DecoderError<io::Error>) -> AgentError {
    match error {
        DecoderError::Io { err } => err.into(),
        error => damaged(format_args!("the FIT file is damaged or cut short ({error})")),
    }
}

fn hand_in(message: &Message, out: &mut Collector) -> Result<()> {
    let is_virtual = |number| match field(message, number) {
        Some(&Value::Uint8(kind)) => SubSport(kind) == SubSport::VIRTUAL_ACTIVITY,
        _ => false,
    };
    match message.num {
        MesgNum::RECORD => record(message, out),
        MesgNum::FILE_ID => match FileId::from(message) {
            FileId { r#type: File::COURSE | File::SEGMENT, .. } => out.disown_file(SkipReason::SavedPlace),
            FileId { manufacturer, .. } if TRAINERS.contains(&manufacturer) => out.disown_file(SkipReason::VirtualRide),
            _ => Ok(()),
        },
        MesgNum::SPORT if is_virtual(Sport::SUB_SPORT) => out.disown_file(SkipReason::VirtualRide),
        MesgNum::SESSION if is_virtual(Session::SUB_SPORT) => out.disown_file(SkipReason::VirtualRide),
        _ => Ok(()),
    }
}

fn record(message: &Message, out: &mut Collector) -> Result<()> {
    let seconds = match field(message, Record::TIMESTAMP) {
        // Smaller values count the seconds since the device was switched on.
        Some(&Value::Uint32(count)) if count >= DateTime::MIN.0 => DateTime(count).unix_timestamp(),
        _ => None,
    };
    let accuracy = match field(message, Record::GPS_ACCURACY) {
        Some(&Value::Uint8(metres)) if metres != u8::MAX => Some(Metres(metres.into())),
        _ => None,
    };
    let point = values::point(degrees(message, Record::POSITION_LAT), degrees(message, Record::POSITION_LONG));
    let time = seconds.map(|seconds| Stamp::since_1970(seconds as f64)).ok_or(SkipReason::NoTime);
    out.fix(time, Draft { accuracy, source: Source::Gps, ..Draft::at(point) })
}

fn degrees(message: &Message, number: u8) -> Found<f64> {
    let Some(&Value::Int32(semicircles)) = field(message, number) else { return Err(SkipReason::NoPosition) };
    semconv::to_degrees(semicircles).ok_or(SkipReason::NoPosition)
}

fn field(message: &Message, number: u8) -> Option<&Value> {
    message.fields.iter().find(|field| field.num == number).map(|field| &field.value)
}
