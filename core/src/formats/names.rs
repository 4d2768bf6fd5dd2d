//! What apps call the parts of a record, in columns, keys and extensions. Each list has its best name first.

pub type Names = &'static [&'static str];

pub const LAT: Names = &["lat", "latitude", "latitud", "latitudine", "breitengrad", "breite", "breedtegraad"];
pub const LON: Names =
    &["lon", "lng", "longitude", "long", "longitud", "longitudine", "längengrad", "länge", "lengtegraad"];
pub const LAT_E7: Names = &["latitudee7", "late7"];
pub const LON_E7: Names = &["longitudee7", "lnge7", "lone7"];
/// Latitude and longitude in one value.
pub const PAIR: Names = &["latlng", "latlon", "latlong"];

/// Names for the time of measurement come before names for the time of storing or sending.
#[rustfmt::skip]
pub const TIME: Names = &[
    // GPSLogger's "time_offset" is the whole time, with the offset that its "time" lacks.
    "timeoffset", "tst", "fixtime", "timestamp", "time", "datetime", "timestampms", "timestampsince1970", "isotst",
    "isotime", "when", "recordedat", "trackedat", "measuredat", "capturedat", "devicetime", "loggingtime", "ts",
    "epoch", "epochms", "epochtime", "unixtime", "unixtimestamp", "unix", "timems", "timemillis", "unixtimemillis",
    "timeinms", "dateandtime", "utc", "zeitstempel", "zeit", "uhrzeit", "heure", "horodatage", "hora", "ora", "tijd",
    "createdat",
];
/// When Home Assistant's state was written. Its "last_changed" stands still while the phone moves within one zone.
pub const STATE_TIME: Names = &["lastupdated", "lastupdatedts", "lastchanged"];
/// A date that goes with a separate time of day. If there is none, it may hold the whole time.
pub const DATE: Names = &["date", "datum", "fecha", "data", "day"];
#[rustfmt::skip]
pub const START: Names = &[
    "start", "starttime", "starttimestamp", "startedat", "startdate", "begin", "arrival", "arrivaltime", "arrivaldate",
    "visittime",
];
#[rustfmt::skip]
pub const END: Names = &[
    "end", "endtime", "endtimestamp", "endedat", "finishedat", "enddate", "departure", "departuretime", "departuredate",
];
/// The dates that go with a start and an end that are times of day.
pub const START_DATE: Names = &["startdate", "arrivaldate", "visitdate"];
pub const END_DATE: Names = &["enddate", "departuredate"];
pub const ZONE: Names = &["zone", "timezone", "tz", "tzname", "utcoffset"];

/// Names for an accuracy in metres. HDOP is left out because it is a ratio, not a length.
#[rustfmt::skip]
pub const ACCURACY: Names = &[
    "accuracy", "horizontalaccuracy", "acc", "accuracymeters", "hacc", "haccuracy", "precision", "genauigkeit",
    "précision", "precisión", "gpsaccuracy",
];
pub const GAP: Names = &["gapbegins"];
/// The `type` that our own exports give a stint, which tells it from another app's visit.
pub const STINT: &str = "stint";
pub const SOURCE: Names = &["source", "provider", "src", "sourcetype"];

/// Marks that say "no" on a fix that is not valid.
pub const VALID: Names = &["valid", "isvalid", "fix", "fixtype", "fixmode", "fixquality"];
/// Marks that say "yes" on one.
pub const INVALID: Names = &["invalid", "mock", "ismock", "mocklocation", "outdated", "disabled", "deleted"];

pub const PERSON: Names = &["person", "personid", "user", "username", "userid", "participant", "who"];
pub const DEVICE: Names =
    &["devicetag", "deviceid", "device", "devicename", "entityid", "tracker", "trackerid", "tid", "imei"];
/// What may name a person, or just as well a place or a point.
pub const LABEL: Names = &["name", "nickname", "member", "owner", "label", "nombre", "nom"];

/// How many characters of a name from a file are kept.
const LONGEST: usize = 300;

/// A name from a file in a form that is safe to keep and to show.
pub fn printable(name: &str) -> String {
    name.chars().take(LONGEST).map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// A name without case, spaces or punctuation.
pub fn plain(name: &str) -> String {
    // Every key of every JSON record comes here, and most need no look at Unicode's tables.
    if name.is_ascii() {
        let mut plain = name.to_ascii_lowercase();
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            plain.retain(|c| c.is_ascii_alphanumeric());
        }
        return plain;
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
