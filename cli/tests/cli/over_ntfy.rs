//! Installs that talk over a real relay, by the real clock.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use thereabouts_core::{Delivery, Now, Zone};

use crate::ntfy::{Ntfy, Running, eventually};
use crate::*;

pub fn on_relay(relay: &str) -> Install {
    let install = Install::new();
    install.now.set(None);
    install.run(&format!("relay set {relay}"));
    install
}

/// Ben is at home, and shares with every contact.
pub fn ben_on(relay: &str) -> Install {
    let ben = on_relay(relay);
    ben.run("rule add share anyone");
    ben.is_at(HOME);
    ben
}

/// A relay hands a message out a moment after it has taken it, so one round may not be enough.
pub fn sync_until(installs: &[&Install], holds: impl Fn() -> bool) {
    eventually(|| {
        installs.iter().for_each(|install| _ = install.run("sync"));
        holds()
    });
}

pub fn pair(ben: &Install, name: &str, other: &Install) {
    other.run(&format!("pair join Ben {}", ben.json(&format!("pair invite {name}"))["link"].as_str().unwrap()));
    let code = || other.json("pair list")[0]["code"].take();
    sync_until(&[ben, other], || code().is_string());
    ben.run(&format!("pair confirm {name} --code {}", code().as_str().unwrap().replace(' ', "")));
    other.run("pair confirm Ben");
}

fn listen(install: &Install, stdout: Stdio) -> Running {
    Running(
        install.command("--json listen").stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::null()).spawn().unwrap(),
    )
}

fn latitude(shown: Value) -> Option<f64> {
    shown["location"]["lat"].as_f64()
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn listen_takes_fixes_past_a_bad_line_and_answers_where_until_ben_pauses() {
    let ntfy = Ntfy::start("");
    let ben = on_relay(&ntfy.url);
    let ana = on_relay(&ntfy.url);
    ben.run("rule add share anyone");
    pair(&ben, "Ana", &ana);
    let mut listener = listen(&ben, Stdio::piped());
    let lines = BufReader::new(listener.0.stdout.take().unwrap()).lines();
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert!(events.any(|event| event["event"] == "listening"));
    let fix = json!({ "lat": OFFICE.0, "lon": OFFICE.1, "accuracy": 10 });
    listener.0.stdin.as_mut().unwrap().write_all(&[b"caf\xe9\n", format!("{fix}\n").as_bytes()].concat()).unwrap();
    eventually(|| !ben.json("status")["history"].is_null());

    assert_eq!(latitude(ana.json("where Ben --wait 3m")), Some(OFFICE.0));
    ben.run("pause");
    ana.run("where Ben --no-wait");
    let requests = events.filter(|event| event["event"] == "request").take(2);
    assert_eq!(requests.map(|event| event["request"]["disclosure"].clone()).collect::<Vec<_>>(), ["exact", "none"]);
    ana.run("sync");
    assert_eq!(ana.json("where Ben --last")["request"]["state"], "sent");
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn listen_outlives_a_restart_of_the_relay_and_a_request_waits_for_it() {
    let mut ntfy = Ntfy::start("");
    let ben = ben_on(&ntfy.url);
    let ana = on_relay(&ntfy.url);
    pair(&ben, "Ana", &ana);
    let _listener = listen(&ben, Stdio::null());
    assert_eq!(latitude(ana.json("where Ben --wait 3m")), Some(HOME.0));
    eventually(|| ben.json("log")[0]["delivery"] == "sent");
    ntfy.stop();
    assert_eq!(ana.json("where Ben --no-wait")["queued"], true);
    says(&ana.fails("sync", ""), "could not be reached");
    ntfy.serve();
    sync_until(&[&ana], || ana.json("where Ben --last")["request"].is_null());
    assert_eq!(ben.json("log").as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn a_relay_that_needs_a_token_says_so_and_works_with_one() {
    let ntfy = Ntfy::start("auth-file: users.db\nauth-default-access: deny-all\n");
    let with_token = format!("{} --token {}", ntfy.url, ntfy.new_token());
    let ben = ben_on(&with_token);
    let ana = on_relay(&with_token);
    pair(&ben, "Ana", &ana);
    ana.run("where Ben --no-wait");
    says(&ben.run(&format!("relay set {}/", ntfy.url)), "The connection works");
    says(&ben.run(&format!("relay set {} --token=", ntfy.url)), "failed at sending a message");
    says(&ben.fails("sync", ""), "needs an access token");
    ben.run(&format!("relay set {} --token tk_{}", ntfy.url, "0".repeat(29)));
    says(&ben.fails("relay check", ""), "does not accept your access token");
    assert_eq!(ben.json("status")["relay_health"], "refused");
    ben.run(&format!("relay set {with_token}"));
    sync_until(&[&ben, &ana], || latitude(ana.json("where Ben --last")) == Some(HOME.0));
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn the_check_tells_a_web_site_and_a_used_up_quota_apart() {
    let ntfy = Ntfy::start("visitor-message-daily-limit: 2\n");
    let ben = on_relay(&ntfy.url);
    says(&ben.run("relay check"), "The connection works");
    says(&ben.fails("relay check", ""), "used up");
    assert_eq!(ben.json("status")["relay_health"], "over_quota");
    says(&ben.run(&format!("relay set {}/docs/static", ntfy.url)), "Something other than your relay");
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn a_relay_that_stores_in_batches_passes_the_check_and_a_new_stream_misses_nothing() {
    // These are the public relay's settings.
    let ntfy = Ntfy::start("cache-batch-size: 25\ncache-batch-timeout: 1s\n");
    let ben = ben_on(&ntfy.url);
    says(&ben.run("relay check"), "The connection works");
    let ana = on_relay(&ntfy.url);
    pair(&ben, "Ana", &ana);

    ana.run("where Ben --no-wait");
    let _listening = listen(&ben, Stdio::null());

    sync_until(&[&ana], || latitude(ana.json("where --all --last")[0].take()) == Some(HOME.0));
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn a_location_that_waits_for_the_relay_can_be_withdrawn() {
    let mut ntfy = Ntfy::start("");
    let ben = ben_on(&ntfy.url);
    pair(&ben, "Ana", &on_relay(&ntfy.url));
    ntfy.stop();
    says(&ben.run("send Ana"), "Not sent yet");
    says(&ben.run(&format!("withdraw {}", ben.json("status")["unsent"][0]["id"])), "never sent");
    assert_eq!(ben.json("log")[0]["delivery"], "dropped");
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn ana_asks_everyone_follows_a_trip_and_hears_a_call_for_help() {
    let ntfy = Ntfy::start("");
    let ben = ben_on(&ntfy.url);
    let ana = on_relay(&ntfy.url);
    pair(&ben, "Ana", &ana);
    ben.run("battery Ana");
    ben.pipe("record", json!({ "lat": HOME.0, "lon": HOME.1, "accuracy": 10, "battery": 41 }).to_string());
    ana.run("where --all --no-wait");
    let heard = || ana.json("where --all --last")[0].take();
    sync_until(&[&ben, &ana], || heard()["location"]["battery"] == 41);

    ben.run("share Ana --live");
    sync_until(&[&ben, &ana], || heard()["trip"]["is_over"] == false);
    ben.run("stop-trip");
    sync_until(&[&ana], || heard()["trip"]["is_over"] == true);

    ben.run("sos Ana");
    sync_until(&[&ana], || heard()["event"] == "help");
    ana.run("sos --seen Ben");
    sync_until(&[&ben], || ben.json("status")["call_for_help"]["helpers"][0]["has_seen"] == true);
    ben.run("sos --off");
    sync_until(&[&ana], || heard()["event"].is_null());

    ben.run("sos Ana");
    sync_until(&[&ana], || heard()["event"] == "help");
    ben.run("forget everything --yes");
    sync_until(&[&ana], || heard()["past_call"]["is_called_off"] == true);
}

fn now() -> Now {
    Now { time: jiff::Timestamp::now().into(), zone: Zone::utc() }
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn none_of_a_thousand_requests_from_fifty_contacts_is_lost() {
    let ntfy = Ntfy::start("");
    let ben = ben_on(&ntfy.url);
    ben.run("settings --answers-an-hour 20");
    let contacts: Vec<Install> = (0..50).map(|_| on_relay(&ntfy.url)).collect();
    contacts.iter().enumerate().for_each(|(nth, contact)| pair(&ben, &format!("Contact{nth}"), contact));
    let _listener = listen(&ben, Stdio::null());
    // Requests that wait together would share one answer, so each contact has one under way at a time.
    let agents: Vec<_> = contacts.iter().map(Install::agent).collect();
    for _ in 0..20 {
        contacts.iter().for_each(|contact| _ = contact.run("where Ben --no-wait"));
        for (contact, agent) in contacts.iter().zip(&agents) {
            sync_until(&[contact], || agent.contacts().get("Ben", &now()).unwrap().asked.is_none());
        }
    }
    let deliveries = || ben.agent().mail().log(2000, None).unwrap().iter().map(|it| it.delivery).collect::<Vec<_>>();
    eventually(|| !deliveries().contains(&Delivery::Queued));
    assert_eq!(deliveries(), [Delivery::Sent; 1000]);
}
