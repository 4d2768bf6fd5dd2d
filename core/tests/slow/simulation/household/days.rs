//! The course of a run: storms, sleep and calm, and a busy day.

use super::owners::Step;
use super::{Household, PHONES, others};
use crate::simulation::MINUTE;
use crate::simulation::quota::Quota;

const STORMS: u32 = 6;
const STEPS_A_STORM: u32 = 70;
const BETWEEN_STEPS: u64 = 20_000;
/// A relay keeps a message no longer, so a helper who was offline before a longer sleep never gets it.
const KEPT_FOR: u64 = 12 * 60 * MINUTE;

/// What owners do on any day, each with its weight.
const EVERYDAY: &[(usize, Step)] = &[
    (5, Household::set_out),
    (6, Household::ask),
    (7, Household::start_trip),
    (3, Household::share),
    (2, Household::keep_updated),
    (3, Household::tell_arrivals),
    (1, Household::restart),
];

const IN_A_STORM: &[(usize, Step)] = &[
    (4, Household::stop_trip),
    (2, Household::stop_share),
    (4, Household::call),
    (2, Household::call_again),
    (4, Household::acknowledge),
    (3, Household::call_off),
    (2, Household::pause),
    (3, Household::resume),
    (1, Household::switch_logging),
    (5, Household::undo),
    (2, Household::leave_out),
    (2, Household::bring_back),
    (3, Household::pair_anew),
    (2, Household::change_relay),
    (6, Household::attend),
    (3, Household::upset_clock),
    (5, Household::correct_clock),
    (2, Household::go_offline),
    (3, Household::go_online),
    (2, Household::toggle_outage),
    (1, Household::lose_cache),
    (1, Household::fail_disk),
    (4, Household::mend_disk),
];

impl Household {
    pub fn live(&mut self) {
        self.run_for(MINUTE);
        self.busy_day();
        for _ in 0..STORMS {
            self.storm();
            if self.random.u32(..3) == 0 {
                self.sleep();
            }
            self.calm();
            (0..PHONES).for_each(|number| self.reckon_call(number));
            if self.random.u32(..3) == 0 {
                self.sleep();
            }
        }
    }

    fn take_all(&mut self, step: Step) {
        for number in 0..PHONES {
            others(number).for_each(|other| _ = self.take(step, number, other));
        }
    }

    /// The public relay's quota, of which others at the same address have used most.
    fn tighten_quota(&mut self, length: u64) {
        let quota = Quota { limit: 250, left: self.random.u32(40..90), renews: self.time() + length };
        self.town.network.quotas = [quota; 2];
        self.report.count(self.time(), 0, "the quota is tight", "");
    }

    /// Nothing fails, but the household would like to send more than its quota. Then somebody calls for help.
    fn busy_day(&mut self) {
        self.tighten_quota(60 * MINUTE);
        for _ in 0..150 {
            self.take_any(EVERYDAY);
            self.run_for(BETWEEN_STEPS / 2);
        }
        let Quota { limit, left, .. } = self.town.network.quotas[0];
        let caller = self.random.usize(..PHONES);
        if left <= limit / 10 {
            self.report.count(self.time(), caller, "a call on the last tenth of the quota", "");
        }
        self.take(|it, number, _| it.call_on(number, others(number).collect()), caller, caller);
        self.run_for(MINUTE);
        others(caller).for_each(|helper| self.hear_alarms(helper));
        if !others(caller).all(|helper| self.owners[caller].called(helper).is_some_and(|it| it.has_rung)) {
            self.report.fault(self.time(), caller, "a call was crowded out by the quota", &format!("{left} were left"));
        }
        // The phones sleep past the renewal.
        self.sleep();
    }

    fn storm(&mut self) {
        for number in 0..PHONES {
            if !self.phone(number).settings().unwrap().logging {
                self.take(Self::switch_logging, number, number);
            }
        }
        if self.random.u32(..4) == 0 {
            self.tighten_quota(u64::from(STEPS_A_STORM) * BETWEEN_STEPS);
        }
        self.town.network.is_stormy = true;
        for _ in 0..STEPS_A_STORM {
            self.take_any(&[EVERYDAY, IN_A_STORM].concat());
            self.run_for(BETWEEN_STEPS);
        }
    }

    /// The phones are off for long enough that trips and calls run out.
    fn sleep(&mut self) {
        self.take_all(Self::mend_disk);
        let length = self.pick(&[50, 90, 90, 200, 13 * 60]) * MINUTE;
        (0..PHONES).for_each(|number| self.check_pages(number));
        if length > KEPT_FOR {
            self.doubt_all_calls();
        }
        self.town.move_clock_to(self.time() + length);
        self.report.count(self.time(), 0, "sleep", "");
        (0..PHONES).for_each(|number| _ = self.take(Self::restart, number, number));
        self.run_for(MINUTE);
    }

    /// Everything is mended, and everybody comes to rest. It outlasts the longest wait between two messages of a call.
    fn calm(&mut self) {
        self.report.count(self.time(), 0, "calm", "");
        (self.town.network.is_stormy, self.town.network.outage) = (false, None);
        let mends = [Self::mend_disk, Self::correct_clock, Self::go_online, Self::bring_back, Self::pair_if_unpaired];
        mends.into_iter().for_each(|step| self.take_all(step));
        for minute in 0..20 {
            if minute < 8 {
                self.take_all(Self::attend);
            }
            self.run_for(MINUTE);
        }
    }
}
