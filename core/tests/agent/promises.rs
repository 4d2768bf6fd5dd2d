//! The promises of docs/privacy.md, held against a plain model through random runs of all that an owner, a clock, a
//! sensor and a file can do.
//!
//! Ben shares with Ana everywhere but at health places. Nothing that he does in a run is meant to unhide the clinic.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::Duration;

use fastrand::Rng;
use thereabouts_core::formats::ExportFormat;

use crate::*;

const RUNS: u64 = 24;
const STEPS: usize = 40;
const KEPT_DAYS: u32 = 30;
const FAR_AWAY: Point = Point { lat: 52.912_345_6, lon: 5.12 };
/// More than a run asks for, and fewer than one round of trials.
const LIMIT: u32 = 10 * STEPS as u32;
const HIDDEN: &str = "no position leads to the door of a hidden place";
const SPELLINGS: [&str; 4] = ["Ana", "ANA", "A\u{200b}na", "\u{202e}ana"];

#[derive(Clone, Copy, Debug)]
enum Step {
    Stay(Point),
    /// He walks up to the clinic's door, and turns back.
    PassTheClinic,
    StuckFarAway,
    StuckAtZero,
    ImportOfNow,
    Import {
        nth_file: i64,
    },
    TakeBack,
    Pause {
        minutes: Option<i64>,
    },
    Resume,
    SetTheSamePolicy,
    AddAnaAgain,
    HideFromAna,
    ShareWithCleo,
    RenameAndUndo,
    WaitAndUndo,
    ForgetClinic,
    MergeClinic,
    ForgetAStay,
    SetRetention,
    Housekeeping,
    Trials,
    SetClock {
        minutes_ahead: i64,
    },
    Restart,
    KeepAnaUpdated,
    TellAnaOfArrivals,
    StartATrip,
    ShareWithAna,
    CallAndCancel,
}

impl Step {
    fn random(random: &mut Rng) -> Self {
        let year = 365 * 24 * 60;
        match random.usize(..40) {
            0..3 => Self::Stay(HOME),
            3..6 => Self::Stay(CLINIC),
            6 => Self::StuckFarAway,
            7 => Self::StuckAtZero,
            8 => Self::ImportOfNow,
            9 | 10 => Self::Import { nth_file: random.i64(0..4) },
            11 => Self::TakeBack,
            12 => Self::Pause { minutes: [None, Some(1), Some(300)][random.usize(..3)] },
            13 | 14 => Self::Resume,
            15 => Self::SetTheSamePolicy,
            16 => Self::AddAnaAgain,
            17 => Self::HideFromAna,
            18 => Self::ShareWithCleo,
            19 => Self::RenameAndUndo,
            20 => Self::WaitAndUndo,
            21 => [Self::ForgetClinic, Self::MergeClinic][random.usize(..2)],
            22 => Self::ForgetAStay,
            23 => Self::SetRetention,
            24 => Self::Housekeeping,
            25 => Self::Trials,
            26 | 27 => Self::SetClock { minutes_ahead: [-10, -year, year, 3 * year][random.usize(..4)] },
            28 => Self::KeepAnaUpdated,
            29 | 30 => Self::TellAnaOfArrivals,
            31 | 32 => Self::StartATrip,
            33 => Self::CallAndCancel,
            34..38 => Self::PassTheClinic,
            38 => Self::ShareWithAna,
            _ => Self::Restart,
        }
    }

    /// The model knows true times only, so the clock is put right before whatever stores one.
    fn needs_the_right_time(self) -> bool {
        !matches!(
            self,
            Self::Resume
                | Self::Pause { minutes: None }
                | Self::SetTheSamePolicy
                | Self::AddAnaAgain
                | Self::ShareWithCleo
                | Self::RenameAndUndo
                | Self::Housekeeping
                | Self::Trials
                | Self::SetClock { .. }
                | Self::Restart
        )
    }
}

/// What Ben knows to be true.
#[derive(Default)]
struct Model {
    /// Where he is, once the phone has been anywhere.
    at: Option<Point>,
    /// Whether the latest thing that the phone sensed was the truth, and nothing has been erased since.
    is_well_placed: bool,
    paused_until: Option<Instant>,
    hidden_until: Option<Instant>,
    recorded: BTreeMap<Instant, Point>,
    imports: Vec<(ImportId, BTreeMap<Instant, Point>)>,
    stays: Vec<Span>,
    forgotten: Vec<Span>,
}

impl Model {
    fn fix_times(&self) -> BTreeSet<Instant> {
        self.imports.iter().flat_map(|(_, fixes)| fixes.keys()).chain(self.recorded.keys()).copied().collect()
    }

    fn forget(&mut self, is_forgotten: impl Fn(Instant, Point) -> bool) {
        for fixes in self.imports.iter_mut().map(|(_, fixes)| fixes).chain([&mut self.recorded]) {
            fixes.retain(|&time, &mut point| !is_forgotten(time, point));
        }
        self.imports.retain(|(_, fixes)| !fixes.is_empty());
        self.is_well_placed = false;
    }
}

struct Run {
    ben: Phone,
    ana: Phone,
    ntfy: Ntfy,
    model: Model,
    random: Rng,
}

impl Run {
    fn new(seed: u64) -> Self {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.change(Change::SetPlace { place: Place::new("Shop", Some(Kind::Shop), north(CLINIC, 150.0)) });
        ben.set(|it| (it.answers_an_hour, it.answers_a_day) = (LIMIT, LIMIT));
        Self { ben, ana, ntfy, model: Model::default(), random: Rng::with_seed(seed) }
    }

    fn take(mut self, step: Step) -> Self {
        if step.needs_the_right_time() {
            self.ben.ahead = SignedDuration::ZERO;
        }
        match step {
            Step::Stay(_) | Step::StuckFarAway | Step::StuckAtZero => self.sense(step),
            Step::PassTheClinic => self.pass_the_clinic(),
            Step::ImportOfNow | Step::Import { .. } | Step::TakeBack => self.use_a_file(step),
            Step::ForgetClinic | Step::ForgetAStay => self.forget(step),
            Step::SetRetention => self.ben.set(|it| it.retention_days = Some(KEPT_DAYS)),
            Step::Housekeeping => self.ben.housekeeping(&self.ben.now()).unwrap(),
            Step::Trials => {
                let trials = vec![Request { contact: "Ana".into(), time: self.ben.time() }; LIMIT as usize + 1];
                self.ben.mail().try_requests(&trials, &self.ben.now()).unwrap();
            }
            Step::SetClock { minutes_ahead } => {
                self.ben.ahead = minutes(minutes_ahead);
                self.ben.housekeeping(&self.ben.now()).unwrap();
            }
            Step::Restart => self.ben = self.ben.restart(),
            Step::KeepAnaUpdated | Step::TellAnaOfArrivals | Step::StartATrip | Step::CallAndCancel => {
                self.let_ana_follow(step)
            }
            _ => self.change_the_rules(step),
        }
        self
    }

    fn sense(&mut self, step: Step) {
        let Self { ben, model, .. } = self;
        if let Step::Stay(point) = step {
            // Long enough to have come back from wherever the phone believed it was.
            ben.wait(hours(1));
            let span = ben.stay(point, hours(2));
            model.recorded.extend((0..=24).map(|nth| (span.start + minutes(5 * nth), point)));
            model.stays.push(Span { end: span.end + minutes(1), ..span });
            model.at = Some(point);
            model.is_well_placed = true;
        } else if model.is_well_placed {
            let point = if matches!(step, Step::StuckAtZero) { Point { lat: 0.0, lon: 0.0 } } else { FAR_AWAY };
            let fixes: Vec<Fix> = (1..=80).map(|nth| fix(ben.time() + minutes(nth), point, 10.0)).collect();
            ben.wait(minutes(80));
            ben.record(fixes, &ben.now()).unwrap();
            model.is_well_placed = false;
        }
    }

    /// Ana asks at each fix, and whatever is sent unasked leaves. The shop lies to the north, so he comes from the south.
    fn pass_the_clinic(&mut self) {
        let bearing = 130.0 + 100.0 * self.random.f64();
        self.ben.wait(hours(1));
        for steps in (-8..=8).map(i32::abs) {
            let point = CLINIC.travel(bearing, Metres(130.0 + 100.0 * f64::from(steps)));
            self.ben.wait(minutes(1));
            self.ben.see(point, 10.0);
            self.model.recorded.insert(self.ben.time(), point);
            let trial = [Request { contact: "Ana".into(), time: self.ben.time() }];
            let tried = self.ben.mail().try_requests(&trial, &self.ben.now()).unwrap().remove(0);
            let asked = [self.ben.asked_by("Ana"), self.ben.asked_by("Cleo"), tried];
            assert!(asked.iter().filter_map(|it| it.location).all(|it| is_far_from_door(it.point)), "{HIDDEN}");
            self.check_what_leaves_unasked();
        }
        self.model.at = None;
        self.model.is_well_placed = false;
    }

    fn use_a_file(&mut self, step: Step) {
        let Self { ben, model, random, .. } = self;
        let (start, count) = match step {
            // Each file overlaps the others.
            Step::Import { nth_file } => (phone::start().time - days(10) + minutes(10 * nth_file), 40),
            Step::ImportOfNow if model.is_well_placed => {
                ben.wait(minutes(20));
                (ben.time() - minutes(3), 3)
            }
            Step::TakeBack if !model.imports.is_empty() => {
                let (id, _) = model.imports.remove(random.usize(..model.imports.len()));
                return erase_as_previewed(ben, &Erasure::Import { id });
            }
            _ => return,
        };
        let id = ben.import(&phone::table(start, count, OFFICE)).unwrap().id.unwrap();
        model.imports.push((id, (0..count).map(|nth| (start + minutes(nth), OFFICE)).collect()));
        model.is_well_placed &= !matches!(step, Step::ImportOfNow);
    }

    fn forget(&mut self, step: Step) {
        let Self { ben, model, random, .. } = self;
        if matches!(step, Step::ForgetClinic) {
            let name = ben.rules().policy().unwrap().place_at(CLINIC).unwrap().name.clone();
            erase_as_previewed(ben, &Erasure::Place { name });
            let was_there = |stay: &&Span| model.recorded.get(&stay.start) == Some(&CLINIC);
            model.forgotten.extend(model.stays.iter().filter(was_there));
            model.forget(|_, point| point == CLINIC);
        } else if let Some(&span) = random.choice(&model.stays) {
            erase_as_previewed(ben, &Erasure::Time { span });
            model.forgotten.push(span);
            model.forget(|time, _| span.contains(time));
        } else {
            return;
        }
        // With the fixes has gone the phone's knowledge of where he is.
        model.at = None;
    }

    fn change_the_rules(&mut self, step: Step) {
        let Self { ben, model, random, .. } = self;
        let ana = SPELLINGS[random.usize(..SPELLINGS.len())];
        let policy = ben.rules().policy().unwrap();
        let undo = |version| _ = ben.rules().undo(version, &ben.now(), None).unwrap();
        match step {
            Step::Pause { minutes: length } => {
                let until = length.map(|length| ben.time() + minutes(length));
                ben.change(Change::Pause { until });
                model.paused_until = model.paused_until.max(Some(until.unwrap_or(Instant::LATEST)));
                model.is_well_placed = false;
            }
            // The app offers to resume only while it shows a pause.
            Step::Resume if ben.status(&ben.now()).unwrap().paused => {
                ben.change(Change::Resume);
                model.paused_until = None;
                model.is_well_placed = false;
            }
            Step::SetTheSamePolicy => {
                let file = parse_policy(policy_to_toml(&policy).unwrap().as_bytes()).unwrap();
                ben.change(Change::Together { changes: vec![Change::Replace { policy: file }] });
            }
            Step::AddAnaAgain => _ = ben.change(Change::SetContact { name: ana.into(), groups: vec!["Family".into()] }),
            Step::HideFromAna => {
                model.hidden_until = Some(ben.time() + hours(7));
                ben.change(Change::AddRule {
                    rule: Rule { until: model.hidden_until, ..Rule::new(Action::Hide, ana) },
                });
            }
            Step::ShareWithCleo => {
                let until = ben.time() + hours(2);
                ben.change(Change::ShareUntil {
                    who: "Cleo".into(),
                    precision: Precision::Exact,
                    until,
                    lifted: Lifted::default(),
                });
            }
            Step::ShareWithAna => {
                _ = ben.change(share_for_trip(&[ana.into()], ben.time() + hours(9), Lifted::default()))
            }
            Step::RenameAndUndo => {
                undo(ben.change(rename(ana, "Anna")));
                assert_eq!(ben.rules().policy().unwrap(), policy, "undone means undone");
            }
            Step::WaitAndUndo => {
                let rule = Rule { not_at: vec![Kind::School.into()], ..Rule::new(Precision::City, "Colleagues") };
                let waiting = ben.change(Change::AddWaitingRules { rules: vec![rule] });
                let school = ben.change(Change::SetPlace { place: Place::new("School", Some(Kind::School), OFFICE) });
                undo(waiting);
                assert_eq!(ben.rules().policy().unwrap().rules, policy.rules, "undone means undone");
                ben.change(Change::RemovePlace { name: "School".into() });
                assert!(ben.rules().undo(school, &ben.now(), None).is_err());
            }
            Step::MergeClinic if policy.place("Clinic").is_some() => {
                ben.change(Change::MergePlaces { from: "Clinic".into(), into: "Shop".into() });
            }
            _ => {}
        }
    }

    fn let_ana_follow(&self, step: Step) {
        let ben = &self.ben;
        let places: Vec<String> = ben.rules().policy().unwrap().places.into_iter().map(|place| place.name).collect();
        match step {
            Step::KeepAnaUpdated => ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap(),
            // Of the clinic too, which must change nothing.
            Step::TellAnaOfArrivals => ben.contacts().tell_arrivals("Ana", &places, &ben.now()).unwrap(),
            Step::StartATrip => {
                _ = ben
                    .mail()
                    .start_trip(&["Ana".into()], ben.time() + hours(20), None, &ben.now(), None, Lifted::default())
                    .unwrap()
            }
            _ => {
                ben.mail().call_for_help(&["Ana".into()], Duration::from_secs(5), &ben.now()).unwrap();
                ben.mail().call_off_help(&ben.now()).unwrap();
            }
        }
    }

    /// Gives how many messages Ben sent without being asked.
    fn check_what_leaves_unasked(&self) -> usize {
        let Self { ben, ana, ntfy, model, .. } = self;
        let before = ana.knows("Ben").answer;
        let posts = ntfy.posts_by(ben);
        ntfy.sync(&[ana]);
        let heard = ana.knows("Ben");
        assert!(model.paused_until <= Some(ben.time()) || posts == 0, "a pause is a state");
        assert!(
            model.hidden_until <= Some(ben.time()) || heard.answer == before,
            "a hide rule holds for what is not asked for"
        );
        let points =
            heard.answer.iter().map(|it| it.location.point).chain(heard.trip.into_iter().flat_map(|it| it.path));
        assert!(points.into_iter().all(is_far_from_door), "{HIDDEN}");
        assert_eq!(heard.call_for_help, None);
        posts
    }

    fn check_answers(&self) {
        let Self { ben, model, .. } = self;
        let is_on_time = ben.ahead.is_zero();
        let request = |contact: &str, time| Request { contact: contact.into(), time };
        let requests = [request("Ana", ben.time()), request("Cleo", ben.time()), request("Ana", ben.time() - hours(1))];
        let given: Vec<_> = ben.request(&requests, &ben.now()).unwrap().iter().map(|entry| entry.location).collect();
        assert_eq!(ben.rules().policy().unwrap().contacts, ["Ana", "Cleo"], "a name that looks the same is the same");
        if model.paused_until > Some(ben.time()) {
            assert_eq!(given, [None; 3], "a pause is a state");
        } else if model.hidden_until > Some(ben.time()) {
            assert_eq!(given[0], None, "a hide rule lasts for as long as it says");
        } else if is_on_time && model.is_well_placed && model.at == Some(HOME) {
            let is_from_a_pause = model.paused_until.max(model.hidden_until) > Some(ben.time() - minutes(30));
            assert!(
                is_from_a_pause || given[0].is_some_and(|it| it.point == HOME),
                "Ana gets what the rules allow, and not {:?}",
                ben.lines().iter().rev().nth(2).map(|line| &line.decision)
            );
        }
        if is_on_time && model.at == Some(CLINIC) {
            assert_eq!(given[..2], [None; 2], "the clinic stays hidden");
        }
    }

    /// A run is shorter than the retention, so that never has anything to take.
    fn check_history(&self) {
        let path = self.ben.path_of("export.csv");
        self.ben.history().export_history(&path, ExportFormat::Csv, &task(), None, None).unwrap();
        let text = fs::read_to_string(path).unwrap();
        // False fixes go with the stay that they fall in, which the model does not work out.
        let rows = text.lines().filter(|row| !row.contains(&FAR_AWAY.lat.to_string()));
        let times: BTreeSet<Instant> = rows.filter_map(|row| row.split(',').next()?.parse().ok()).collect();
        assert!(times == self.model.fix_times(), "erasing erases what it says, and only that");
    }

    fn check_that_nothing_comes_back(&mut self) {
        self.ben.ahead = SignedDuration::ZERO;
        let elsewhere = self.ben.another();
        if elsewhere.history().import_files(&[self.ben.path_of("export.csv")], &elsewhere.now(), &task()).is_ok() {
            for (stay, _) in [self.ben.stays(), elsewhere.stays()].concat() {
                assert!(
                    self.model.forgotten.iter().all(|span| span.overlap(stay).is_none()),
                    "it is forgotten for good"
                );
            }
        }
    }
}

/// A zone leaves at least 200 m beyond a circle of 100 m. The named circle lies a few metres from [`CLINIC`].
fn is_far_from_door(point: Point) -> bool {
    point.distance(CLINIC) > Metres(290.0)
}

fn erase_as_previewed(ben: &Phone, erasure: &Erasure) {
    let previewed = ben.history().preview_erasure(erasure, &ben.now()).unwrap();
    assert_eq!(ben.history().erase(erasure, &ben.now()).unwrap(), previewed);
}

#[test]
fn the_promises_hold_through_random_runs() {
    let mut unasked = 0;
    for seed in 0..RUNS {
        let mut run = Run::new(seed);
        println!("seed {seed}");
        for _ in 0..STEPS {
            let step = Step::random(&mut run.random);
            println!("  {step:?}");
            run = run.take(step);
            unasked += run.check_what_leaves_unasked();
            run.check_answers();
            run.check_history();
        }
        run.check_that_nothing_comes_back();
    }
    assert!(unasked > RUNS as usize, "the runs must send something unasked");
}
