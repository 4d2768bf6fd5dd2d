//! An install in a folder of its own, with a clock that only the story moves.

use std::fs;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::types::Value;
use tempfile::TempDir;

use crate::*;

pub struct Phone {
    pub agent: Arc<Agent>,
    pub folder: TempDir,
    clock: Arc<Mutex<Instant>>,
    /// How far this phone's clock is ahead of the others'.
    pub ahead: SignedDuration,
}

impl Deref for Phone {
    type Target = Agent;

    fn deref(&self) -> &Agent {
        &self.agent
    }
}

/// Noon in Amsterdam on a Monday.
pub fn start() -> Now {
    Now { time: "2026-03-02T11:00:00Z".parse().unwrap(), zone: "Europe/Amsterdam".parse().unwrap() }
}

impl Phone {
    pub fn new() -> Self {
        Self::in_folder(TempDir::new().unwrap())
    }

    pub fn in_folder(folder: TempDir) -> Self {
        let agent = Agent::new(folder.path().to_str().unwrap(), None).unwrap().into();
        Self { agent, folder, clock: Arc::new(start().time.into()), ahead: SignedDuration::ZERO }
    }

    pub fn with_rules(rules: &[&str]) -> Self {
        let phone = Self::new();
        phone.set_rules(rules);
        phone
    }

    /// A new install, for which the same time passes.
    pub fn another(&self) -> Self {
        Self { clock: self.clock.clone(), ..Self::new() }
    }

    /// Another install with the same files, as whoever copied them would have.
    pub fn copy_of_files(&self) -> Self {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join("thereabouts.db");
        rusqlite::Connection::open(self.database()).unwrap().execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
        rusqlite::Connection::open(copy).unwrap().execute_batch("PRAGMA journal_mode = WAL").unwrap();
        Self { clock: self.clock.clone(), ..Self::in_folder(folder) }
    }

    pub fn backed_up(&self) -> String {
        let path = self.path_of("backup.age");
        self.history().back_up(&path, PASSPHRASE.into(), &task(), None).unwrap();
        path
    }

    pub fn restore_from(&self, path: &str, replace: bool) -> Result<()> {
        self.history().restore(path, PASSPHRASE.into(), &self.now(), &task(), replace)
    }

    /// The same install after its process has ended.
    pub fn restart(self) -> Self {
        let Self { agent, folder, clock, ahead } = self;
        drop(agent);
        Self { clock, ahead, ..Self::in_folder(folder) }
    }

    /// The same install, as if a version without zones and recovery channels had stored it.
    pub fn upgraded_from_schema_6(self) -> Self {
        let later = [
            "health_spots",
            "health_maps",
            "displacements",
            "zone_secret",
            "candidates",
            "recoveries",
            "safety_record",
        ];
        let sql = later.map(|table| format!("DROP TABLE {table};")).concat();
        let flags = "DELETE FROM state WHERE key IN ('health_offer', 'renewal_offer'); PRAGMA user_version = 6";
        rusqlite::Connection::open(self.database()).unwrap().execute_batch(&(sql + flags)).unwrap();
        self.restart()
    }

    pub fn now(&self) -> Now {
        start().at(*self.clock.lock() + self.ahead)
    }

    pub fn time(&self) -> Instant {
        self.now().time
    }

    pub fn wait(&self, duration: SignedDuration) {
        let mut clock = self.clock.lock();
        *clock = *clock + duration;
    }

    pub fn set_rules(&self, rules: &[&str]) {
        let text = format!("{PEOPLE_AND_PLACES}rules = [{}]", rules.join(", "));
        self.change(Change::Replace { policy: parse_policy(text.as_bytes()).unwrap() });
    }

    pub fn change(&self, change: Change) -> i64 {
        self.apply(&change, &self.now(), None).unwrap()
    }

    pub fn set(&self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings().unwrap();
        change(&mut settings);
        self.set_settings(&settings, &self.now()).unwrap();
    }

    /// Takes one fix now.
    pub fn see(&self, point: Point, accuracy: f64) {
        self.record(vec![fix(self.time(), point, accuracy)], &self.now()).unwrap();
    }

    /// Takes a quarter of an hour to get to `point`, and stays, with a fix every five minutes.
    pub fn stay(&self, point: Point, length: SignedDuration) -> Span {
        let start = self.time() + minutes(15);
        let fixes = (0..=length.as_mins()).step_by(5).map(|minute| fix(start + minutes(minute), point, 10.0));
        self.wait(minutes(15) + length);
        self.record(fixes.collect(), &self.now()).unwrap();
        Span { start, end: self.time() }
    }

    /// So many days of afternoons at the office and the rest at home.
    pub fn live(&self, days: u32) {
        for _ in 0..days {
            self.stay(OFFICE, hours(5));
            self.stay(HOME, minutes(18 * 60 + 30));
        }
    }

    /// A request that needs no second phone.
    pub fn asked_by(&self, contact: &str) -> LogEntry {
        self.request(&[Request { contact: contact.into(), time: self.time() }], &self.now()).unwrap().remove(0)
    }

    /// Oldest first.
    pub fn lines(&self) -> Vec<LogEntry> {
        self.mail().log(u32::MAX, None).unwrap().into_iter().rev().collect()
    }

    /// The titles of the notifications that are due.
    pub fn notified(&self) -> Vec<String> {
        let notices = self.mail().take_notices(&self.now()).unwrap();
        notices.iter().map(|notice| words().notification(notice).title).collect()
    }

    pub fn deliveries(&self) -> Vec<Delivery> {
        self.lines().iter().map(|line| line.delivery).collect()
    }

    pub fn state(&self) -> Status {
        self.status(&self.now()).unwrap()
    }

    /// What the first contact would get by asking now.
    pub fn sight(&self) -> Sight {
        self.contacts().sights(&self.now()).unwrap().remove(0)
    }

    pub fn knows(&self, contact: &str) -> Contact {
        self.contacts().get(contact, &self.now()).unwrap()
    }

    pub fn id_of(&self, contact: &str) -> NameId {
        self.rules().directory().unwrap().people[contact]
    }

    /// Where the latest answer from `contact` puts them.
    pub fn heard_from(&self, contact: &str) -> Option<Point> {
        self.knows(contact).answer.map(|answer| answer.location.point)
    }

    /// The stints without their ids.
    pub fn stays(&self) -> Vec<(Span, (i32, i32))> {
        self.history().stints(None).unwrap().iter().map(|stint| (stint.span, stint.point.to_e7())).collect()
    }

    pub fn path_of(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().into()
    }

    pub fn import(&self, content: &str) -> Result<ImportSummary> {
        fs::write(self.path_of("history.txt"), content).unwrap();
        self.history().import_files(&[self.path_of("history.txt")], &self.now(), &task())
    }

    pub fn database(&self) -> PathBuf {
        self.path_of("thereabouts.db").into()
    }

    /// Every row that is stored, after its table's name.
    pub fn rows(&self) -> Vec<String> {
        let connection = rusqlite::Connection::open(self.database()).unwrap();
        let all = |sql: &str| -> Vec<Vec<Value>> {
            let mut query = connection.prepare(sql).unwrap();
            let columns = query.column_count();
            let rows = query.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
            rows.unwrap().map(Result::unwrap).collect()
        };
        let tables = all("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'");
        let rows_of = |table: Vec<Value>| {
            let Value::Text(name) = table[0].clone() else { panic!("a table's name is text") };
            all(&format!("SELECT * FROM {name}")).into_iter().map(move |row| format!("{name} {row:?}"))
        };
        tables.into_iter().flat_map(rows_of).collect()
    }

    /// Whether the database or its WAL holds `bytes` anywhere, in free space too.
    pub fn file_holds(&self, bytes: &[u8]) -> bool {
        let holds = |name| fs::read(self.path_of(name)).is_ok_and(|file| contains(&file, bytes));
        holds("thereabouts.db") || holds("thereabouts.db-wal")
    }

    pub fn has_trace_of(&self, point: Point) -> bool {
        spellings(point).iter().any(|bytes| self.file_holds(bytes))
    }
}

pub fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
}

/// A position as SQLite's integers, as postcard's floats and varints, and as text.
pub fn spellings(point: Point) -> Vec<Vec<u8>> {
    let (lat, lon) = point.to_e7();
    vec![
        [lat.to_be_bytes(), lon.to_be_bytes()].concat(),
        point.lat.to_le_bytes().into(),
        postcard::to_stdvec(&(lat, lon)).unwrap(),
        point.lat.to_string().into(),
    ]
}

/// A CSV file of `count` fixes at `point`, a minute apart, from `start`.
pub fn table(start: Instant, count: i64, point: Point) -> String {
    let row = |nth| format!("{},{},{},10\n", start + minutes(nth), point.lat, point.lon);
    ["time,lat,lon,accuracy\n".into()].into_iter().chain((0..count).map(row)).collect()
}
