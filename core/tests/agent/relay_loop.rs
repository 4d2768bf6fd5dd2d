//! The relay loop, event by event: its waits, its timeouts and what it believes.

use std::cell::Cell;
use std::time::Duration;

use thereabouts_core::exchange::{CallEnd, CallId, HttpCall, LoopAction, LoopEvent, Turn};

use crate::relay::{Kept, Mood, Query, head, is_probe, sign_of_life};
use crate::*;

/// A phone's loop, with a sensor.
struct Host<'a> {
    phone: &'a Phone,
    relay_loop: RelayLoop,
    uptime: Cell<Duration>,
}

impl<'a> Host<'a> {
    fn of(phone: &'a Phone) -> Self {
        Self { phone, relay_loop: phone.mail().relay_loop(true), uptime: Cell::default() }
    }

    fn tell(&self, event: LoopEvent) -> Turn {
        self.relay_loop.handle(event, &self.phone.now(), self.uptime.get())
    }

    fn after(&self, seconds: u64) -> Turn {
        self.uptime.set(self.uptime.get() + Duration::from_secs(seconds));
        self.phone.wait(SignedDuration::from_secs(seconds as i64));
        self.tell(LoopEvent::Wake)
    }

    /// Opens the stream, and lets the poll that follows find nothing.
    fn listen(&self) -> CallId {
        let id = self.open_stream();
        let (poll, call) = calls(&self.after(2)).remove(0);
        self.serve(&Ntfy::default(), poll, &call);
        id
    }

    /// Reports all of a call, and gives the calls that come of it.
    fn serve(&self, ntfy: &Ntfy, id: CallId, call: &HttpCall) -> Vec<(CallId, HttpCall)> {
        ntfy.serve(id, call, self.phone.time()).into_iter().flat_map(|event| calls(&self.tell(event))).collect()
    }

    fn open_stream(&self) -> CallId {
        let (id, _) = calls(&self.tell(LoopEvent::Listen { is_on: true })).remove(0);
        self.tell(head(id, 200, "Content-Type", "application/x-ndjson"));
        self.stream(id, &sign_of_life("open", self.phone.time()));
        id
    }

    fn stream(&self, call: CallId, text: &str) -> Turn {
        self.tell(LoopEvent::Received { call, bytes: text.into() })
    }
}

fn calls(turn: &Turn) -> Vec<(CallId, HttpCall)> {
    let call = |action: &LoopAction| match action {
        LoopAction::Call { id, call } => Some((*id, call.clone())),
        _ => None,
    };
    turn.actions.iter().filter_map(call).collect()
}

fn takes_fix(turn: &Turn) -> bool {
    turn.actions.iter().any(|action| matches!(action, LoopAction::TakeFix { .. }))
}

#[test]
fn a_fresh_fix_is_taken_only_if_the_rules_could_share_it_wherever_ben_is() {
    for (point, rules, is_taken) in [
        (HOME, &[SHARE_WITH_FAMILY, HIDE_HEALTH][..], true),
        (CLINIC, &[SHARE_WITH_FAMILY, HIDE_HEALTH], true),
        (HOME, &[HIDE_HEALTH], false),
    ] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.set_rules(rules);
        ben.stay(point, hours(1));
        ben.wait(minutes(5));
        ntfy.ask_ben(&ana);
        let host = Host::of(&ben);
        assert_eq!(takes_fix(&host.stream(host.listen(), &ntfy.latest().line())), is_taken);
    }
}

#[test]
fn an_answer_leaves_with_the_fresh_fix_or_after_ten_seconds_without() {
    for has_fix in [true, false] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.stay(HOME, hours(1));
        ben.wait(minutes(5));
        ntfy.ask_ben(&ana);
        let host = Host::of(&ben);
        let waiting = host.stream(host.listen(), &ntfy.latest().line());
        assert!(calls(&waiting).is_empty() && waiting.is_busy && waiting.wake_after == Some(Duration::from_secs(10)));
        if has_fix {
            ben.see(HOME, 10.0);
        }
        assert_eq!(calls(&host.after(if has_fix { 0 } else { 10 })).len(), 1);
    }
}

#[test]
fn an_exact_answer_waits_for_the_satellites_and_does_not_take_the_first_network_fix() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ben.wait(minutes(5));
    ntfy.ask_ben(&ana);
    let host = Host::of(&ben);
    assert!(takes_fix(&host.stream(host.listen(), &ntfy.latest().line())));
    ben.see(north(HOME, 60.0), 80.0);
    assert!(calls(&host.after(3)).is_empty());
    ben.see(HOME, 10.0);
    assert_eq!(calls(&host.after(0)).len(), 1);
    assert_eq!(ben.lines()[0].location.unwrap().point, HOME);
}

#[test]
fn a_coarse_answer_makes_do_with_a_network_fix() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.set_rules(&[r#"{ action = "share", who = ["Family"], precision = "city" }"#]);
    ben.see(HOME, 80.0);
    ntfy.ask_ben(&ana);
    let host = Host::of(&ben);
    assert_eq!(calls(&host.stream(host.listen(), &ntfy.latest().line())).len(), 1);
}

#[test]
fn a_relay_that_hangs_holds_up_no_other_and_its_call_is_cancelled() {
    let (ben, _, ntfy) = ben_and_ana();
    let cleo = ben.another();
    cleo.use_relay("https://cleo.example");
    ntfy.pair((&ben, "Ben"), (&cleo, "Cleo"));
    ["Cleo", "Cleo", "Ana"].iter().for_each(|name| ben.mail().ask(name, &ben.now(), false).unwrap());
    let host = Host::of(&ben);
    let open = calls(&host.tell(LoopEvent::Wake));
    assert_eq!(open.iter().map(|(_, call)| &call.url[8..12]).collect::<Vec<_>>(), ["cleo", "rela"]);
    assert!(host.after(15).actions.contains(&LoopAction::Cancel { id: open[0].0 }));
}

#[test]
fn retry_after_is_obeyed_until_there_is_a_new_network() {
    let (ben, _, _) = about_to_send();
    let host = Host::of(&ben);
    let (id, first) = calls(&host.tell(LoopEvent::Wake)).remove(0);
    assert!(is_probe(&first), "no position is taken for a relay that has just failed");
    host.tell(head(id, 429, "Retry-After", "90"));
    let refused = host.tell(LoopEvent::Ended { call: id, end: CallEnd::Complete });
    assert!(!refused.is_busy && refused.wake_after == Some(Duration::from_secs(90)));
    assert!(calls(&host.after(89)).is_empty());
    assert_eq!(calls(&host.tell(LoopEvent::Network { is_available: true })).len(), 1);
}

#[test]
fn the_first_retries_are_worth_staying_awake_for_and_the_later_ones_are_not() {
    let (ben, _, _) = about_to_send();
    let host = Host::of(&ben);
    let fail = |_| {
        let (call, _) = calls(&host.after(30)).remove(0);
        host.tell(LoopEvent::Ended { call, end: CallEnd::NotConnected }).is_due_soon
    };
    assert_eq!((0..6).map(fail).collect::<Vec<_>>(), [true, true, true, true, false, false]);
}

#[test]
fn the_waits_grow_for_a_relay_that_takes_only_probes() {
    let (ben, _, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Sly);
    ntfy.calls.take();
    let host = Host::of(&ben);
    for _ in 0..120 {
        let mut open = calls(&host.after(1));
        while let Some((id, call)) = open.pop() {
            open.extend(host.serve(&ntfy, id, &call));
        }
    }
    assert!((4..20).contains(&ntfy.calls.take().len()));
}

#[test]
fn a_silent_stream_is_replaced_and_a_live_one_never_wakes_the_phone() {
    let (ben, _, _) = ben_and_ana();
    let host = Host::of(&ben);
    let id = host.listen();
    for _ in 0..5 {
        host.after(45);
        let idle = host.stream(id, &sign_of_life("keepalive", ben.time()));
        assert!(idle.actions.is_empty() && !idle.is_busy && idle.wake_after > Some(Duration::from_secs(90)));
    }
    assert!(host.after(100).actions.contains(&LoopAction::Cancel { id }));
    assert_eq!(calls(&host.after(1)).len(), 1);
}

#[test]
fn a_request_that_the_relay_stores_just_after_the_stream_has_opened_is_answered() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.see(HOME, 10.0);
    ntfy.ask_ben(&ana);
    let host = Host::of(&ben);
    host.open_stream();
    let waiting = host.after(1);
    assert!(waiting.actions.is_empty() && waiting.is_due_soon);

    let (id, poll) = calls(&host.after(1)).remove(0);
    let (id, answer) = host.serve(&ntfy, id, &poll).remove(0);
    host.serve(&ntfy, id, &answer);

    assert_eq!(ben.deliveries(), [Delivery::Sent]);
    assert!(host.after(45).actions.is_empty());
}

#[test]
fn the_cursor_does_not_pass_what_a_stream_has_missed_while_the_poll_for_it_fails() {
    let (ben, ana, ntfy) = ben_and_ana();
    ntfy.ask_ben(&ana);
    let request = ntfy.latest();
    let host = Host::of(&ben);
    let stream = host.open_stream();
    let (call, _) = calls(&host.after(30)).remove(0);
    host.stream(stream, &Kept { text: "junk".into(), time: ben.time(), ..request.clone() }.line());
    host.tell(LoopEvent::Ended { call, end: CallEnd::NotConnected });

    assert!(host.stream(stream, &sign_of_life("keepalive", ben.time())).actions.is_empty());

    assert!(Query::of(&calls(&host.after(1))[0].1).finds(&request));
}

#[test]
fn a_line_without_an_end_ends_the_call() {
    let (ben, _, _) = ben_and_ana();
    let host = Host::of(&ben);
    let id = host.listen();
    assert!((0..100).any(|_| host.stream(id, &"x".repeat(100_000)).actions.contains(&LoopAction::Cancel { id })));
    assert_eq!(ben.state().relay_health, RelayHealth::Unreachable);
}

#[test]
fn later_junk_and_then_a_cut_stream_skip_no_request() {
    let (ben, ana, ntfy) = ben_and_ana();
    ntfy.ask_ben(&ana);
    let request = ntfy.latest();
    ben.wait(minutes(5));
    let host = Host::of(&ben);
    let id = host.listen();
    host.stream(id, &Kept { text: "junk".into(), time: ben.time(), ..request.clone() }.line());
    host.tell(LoopEvent::Ended { call: id, end: CallEnd::Broken });
    assert!(Query::of(&calls(&host.after(1))[0].1).finds(&request));
}

#[test]
fn a_relay_that_drops_packets_is_left_alone_for_minutes_unless_a_call_for_help_waits() {
    let calls_in_an_hour = |is_calling: bool| {
        let (ben, _, _) = about_to_send();
        if is_calling {
            ben.mail().call_for_help(&["Ana".into()], Duration::ZERO, &ben.now()).unwrap();
        }
        let host = Host::of(&ben);
        (0..720).map(|_| calls(&host.after(5)).len()).sum::<usize>()
    };
    let counts = [false, true].map(calls_in_an_hour);
    assert!(counts[0] <= 22 && counts[1] >= 60, "{counts:?}");
}
