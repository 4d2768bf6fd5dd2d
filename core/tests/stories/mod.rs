//! The people, places and helpers that the stories in `agent` and in `slow` share.

pub mod learning;
pub mod phone;
pub mod relay;

pub use jiff::SignedDuration;
pub use thereabouts_core::audit::*;
pub use thereabouts_core::policy::*;
pub use thereabouts_core::*;
pub use thereabouts_wording::Wording;

pub use self::phone::Phone;
pub use self::relay::Ntfy;

pub const HOME: Point = Point { lat: 52.090_712_3, lon: 5.121_456_7 };
pub const OFFICE: Point = Point { lat: 52.113_579_1, lon: 5.182_468_2 };
pub const CLINIC: Point = Point { lat: 52.061_234_5, lon: 5.076_543_2 };
pub const PASSPHRASE: &str = "four quite random words";

/// Ana is family and Cleo a colleague. A story adds its own rules.
pub const PEOPLE_AND_PLACES: &str = r#"
contacts = ["Ana", "Cleo"]
groups = { Family = ["Ana"], Colleagues = ["Cleo"] }
places = [
    { name = "Home", kind = "home", lat = 52.0907, lon = 5.1214, radius = 100 },
    { name = "Clinic", kind = "health", lat = 52.0612, lon = 5.0765, radius = 100 },
]
"#;
pub const SHARE_WITH_FAMILY: &str = r#"{ action = "share", who = ["Family"] }"#;
pub const HIDE_HEALTH: &str = r#"{ action = "hide", who = ["anyone"], at = ["kind:health"] }"#;

pub fn minutes(count: i64) -> SignedDuration {
    SignedDuration::from_mins(count)
}

pub fn hours(count: i64) -> SignedDuration {
    SignedDuration::from_hours(count)
}

pub fn days(count: i64) -> SignedDuration {
    hours(24 * count)
}

pub fn fix(time: Instant, point: Point, accuracy: f64) -> Fix {
    Fix { time, point, accuracy: Some(Metres(accuracy)), source: Source::Gps, zone: None }
}

pub fn north(of: Point, metres: f64) -> Point {
    of.travel(0.0, Metres(metres))
}

pub fn rename(old: &str, new: &str) -> Change {
    Change::Rename { old: Name::People { name: old.into() }, new: new.into() }
}

pub fn task() -> TaskHandle {
    TaskHandle::default()
}

/// English, as of the moment at which every story starts.
pub fn words() -> Wording {
    Wording::english(false, &phone::start())
}

pub fn worded<T>(facts: &[T], word: impl Fn(&Wording, &T) -> String) -> Vec<String> {
    facts.iter().map(|fact| word(&words(), fact)).collect()
}

/// The sentence of an error, which there must be.
pub fn refusal<T>(result: Result<T>) -> String {
    words().error_in_detail(&result.err().unwrap())
}

/// Ben, who shares with family but never at the clinic, and Ana, paired over one relay.
pub fn ben_and_ana() -> (Phone, Phone, Ntfy) {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
    (ben, ana, ntfy)
}

/// Ben is at home, and has read a request from Ana and allowed it. The answer has not left.
pub fn about_to_send() -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.read(&ben);
    assert_eq!(ben.deliveries(), [Delivery::Queued]);
    (ben, ana, ntfy)
}
