//! `listen` takes fixes from the apps of other trackers.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::listener::{Listener, SECRET, TAKES_POSTS};
use crate::ntfy::{Ntfy, eventually};
use crate::over_ntfy::{on_relay, pair, sync_until};
use crate::*;

/// Where the clock of a new install stands, in seconds.
const NOW: i64 = 1_773_014_400;

fn listening() -> (Install, Listener) {
    let ben = Install::new();
    ben.run("group add Family Ana");
    ben.run("rule add share Family");
    let listener = Listener::start(&ben, TAKES_POSTS);
    (ben, listener)
}

fn connect(listener: &Listener) -> TcpStream {
    TcpStream::connect(listener.url.trim_start_matches("http://").trim_end_matches('/')).unwrap()
}

/// The whole reply, which is empty if the connection is closed without one.
fn reply_to(listener: &Listener, request: &str) -> String {
    let mut stream = connect(listener);
    let mut reply = String::new();
    _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut reply));
    reply
}

fn fixes(install: &Install) -> u64 {
    install.json("export all.csv --force")["fixes"].as_u64().unwrap()
}

fn location(install: &Install) -> Value {
    install.json("request Ana")[0]["location"].take()
}

fn as_owntracks(listener: &Listener, password: &str, device: &str, message: &Value) -> (u16, String) {
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("ben:{password}")));
    let headers = [("Authorization", &*basic), ("X-Limit-U", "ben"), ("X-Limit-D", device)];
    listener.call("POST", "", &headers, message.to_string())
}

fn owntracks_location(time: i64) -> Value {
    json!({ "_type": "location", "lat": HOME.0, "lon": HOME.1, "acc": 10, "tst": time })
}

fn as_overland(listener: &Listener, times: impl IntoIterator<Item = i64>) -> (u16, String) {
    let feature = |time| {
        let timestamp = jiff::Timestamp::from_second(time).unwrap();
        json!({
            "geometry": { "type": "Point", "coordinates": [HOME.1, HOME.0] },
            "properties": { "timestamp": timestamp, "horizontal_accuracy": 10, "device_id": "pixel" },
        })
    };
    let batch = json!({ "locations": times.into_iter().map(feature).collect::<Value>() });
    listener.call("POST", "", &[("Authorization", &format!("Bearer {SECRET}"))], batch.to_string())
}

#[test]
fn each_app_gets_the_reply_that_empties_its_queue_and_the_rules_answer_from_its_fix() {
    let (ben, listener) = listening();
    assert!(listener.url.starts_with("http://127.0.0.1:"));
    assert_eq!(as_owntracks(&listener, SECRET, "Pixel", &owntracks_location(NOW - 50)), (200, "[]".into()));
    assert_eq!(as_overland(&listener, [NOW - 40]), (200, r#"{"result":"ok"}"#.into()));
    assert_eq!(listener.post_fix("pixel", HOME, NOW - 30), 200);
    let coords = json!({ "latitude": HOME.0, "longitude": HOME.1, "accuracy": 10 });
    let traccar =
        json!({ "location": { "timestamp": "2026-03-08T23:59:40.000Z", "coords": coords }, "device_id": "pixel" });
    assert_eq!(listener.call("POST", SECRET, &[], traccar.to_string()), (200, String::new()));
    let gpslogger = format!("{SECRET}?id=pixel&lat=52.0908&lon=5.1214&timestamp={}&accuracy=8.0", NOW - 10);
    assert_eq!(listener.call("GET", &gpslogger, &[], ()), (200, String::new()));
    assert_eq!(fixes(&ben), 5);
    assert_eq!(
        location(&ben),
        json!({ "lat": 52.0908, "lon": 5.1214, "precision": "exact", "age": 10, "accuracy": 8.0 })
    );
}

#[test]
fn a_ping_with_an_old_fix_keeps_ben_answerable_as_of_the_ping() {
    let (ben, listener) = listening();
    let age_after = |kind: &str, created: i64| {
        let mut message = owntracks_location(NOW - 7200);
        (message["t"], message["created_at"]) = (kind.into(), created.into());
        assert_eq!(as_owntracks(&listener, SECRET, "pixel", &message).0, 200);
        location(&ben)["age"].as_i64()
    };
    let ages =
        [age_after("p", NOW - 3600), age_after("u", NOW - 900), age_after("p", NOW + 900), age_after("p", NOW - 600)];
    assert_eq!((ages, fixes(&ben)), ([None, None, None, Some(600)], 1));
}

#[test]
fn a_late_batch_is_kept_once_however_often_it_comes_and_moves_nobody_back() {
    let (ben, listener) = listening();
    listener.post_fix("pixel", OFFICE, NOW);
    for _ in 0..2 {
        assert_eq!(as_overland(&listener, (0..1000).map(|nth| NOW - 1200 - 30 * nth)).0, 200);
    }
    assert_eq!(fixes(&ben), 1001);
    assert_eq!(location(&ben)["lat"], OFFICE.0);
}

#[test]
fn a_tablet_at_home_does_not_answer_for_ben_at_a_hidden_place() {
    let (ben, listener) = listening();
    ben.run(&format!("place set Clinic --at {},{}", OFFICE.0, OFFICE.1));
    ben.run("rule add hide anyone --at Clinic");
    listener.post_fix("pixel", OFFICE, NOW - 1200);
    assert_eq!([listener.post_fix("tablet", HOME, NOW), listener.post_fix("", HOME, NOW)], [403, 403]);
    assert_eq!((fixes(&ben), ben.gives("Ana")), (1, "none".into()));
    says(&listener.log(), "another device");
}

#[test]
fn a_wrong_setting_records_nothing_keeps_an_iphones_queue_and_is_logged_once_without_details() {
    let (ben, listener) = listening();
    let message = owntracks_location(NOW);
    assert_eq!(listener.call("POST", "", &[], message.to_string()).0, 401);
    assert_eq!(as_owntracks(&listener, "a-wrong-password", "pixel", &message).0, 503);
    assert_eq!(as_owntracks(&listener, SECRET, "tablet", &message).0, 503);
    assert_eq!(fixes(&ben), 0);
    let log = listener.log();
    assert_eq!(log.matches("the secret is missing or wrong").count(), 1);
    for private in [SECRET, "a-wrong-password", "tablet", "52.09"] {
        assert!(!log.contains(private), "{log}");
    }
}

#[test]
fn a_fix_from_a_fast_clock_stays_on_the_phone_and_one_with_an_absurd_time_holds_up_no_other() {
    let (ben, listener) = listening();
    let (status, reply) = as_overland(&listener, [NOW - 60, NOW + 60]);
    assert_eq!(status, 503);
    says(&reply, "check both clocks");
    assert_eq!(as_overland(&listener, [0, NOW, NOW + 400 * 86_400]).0, 200);
    assert_eq!(fixes(&ben), 2);
    says(&listener.log(), "left out");
}

#[test]
fn a_phone_whose_clock_is_a_little_ahead_is_not_refused() {
    let ben = Install::new();
    ben.now.set(None);
    let listener = Listener::start(&ben, TAKES_POSTS);
    assert_eq!(listener.post_fix("pixel", HOME, jiff::Timestamp::now().as_second() + 2), 200);
    assert_eq!(fixes(&ben), 1);
}

#[test]
fn a_post_that_is_too_long_cut_short_or_not_understood_is_refused_and_the_next_is_taken() {
    let (ben, listener) = listening();
    let long = vec![b' '; 3 << 20];
    assert_eq!(listener.call("POST", SECRET, &[], &long).0, 413);
    let mut unsized_body = &long[..=2 << 20];
    assert_eq!(listener.call("POST", SECRET, &[], ureq::SendBody::from_reader(&mut unsized_body)).0, 413);
    assert_eq!(listener.call("POST", SECRET, &[], r#"{"locations": ["#).0, 400);
    assert_eq!(listener.call("DELETE", SECRET, &[], ()).0, 405);
    says(&as_owntracks(&listener, SECRET, "pixel", &json!({ "_type": "encrypted" })).1, "encryption key");

    let mut stream = connect(&listener);
    write!(stream, "POST /{SECRET} HTTP/1.1\r\nContent-Length: 2000\r\n\r\nid=pixel&timestamp={NOW}&lat=52&lon=5")
        .unwrap();
    assert_eq!(listener.post_fix("pixel", HOME, NOW), 200);
    stream.shutdown(Shutdown::Write).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    says(&reply, "it broke off");
    assert_eq!(fixes(&ben), 1);
}

#[test]
fn headers_that_are_too_long_or_too_many_are_refused() {
    let (_ben, listener) = listening();
    for headers in [format!("A: {}\r\n", "a".repeat(20_000)), "A: a\r\n".repeat(200)] {
        says(&reply_to(&listener, &format!("GET / HTTP/1.1\r\n{headers}\r\n")), "HTTP/1.1 431 ");
    }
    says(&reply_to(&listener, "\u{16}\u{3}\u{1}"), "not plain HTTP");
    assert_eq!(listener.post_fix("pixel", HOME, NOW), 200);
}

#[test]
fn a_post_may_come_in_chunks_and_ask_before_it_is_sent() {
    let (ben, listener) = listening();
    let chunks = ["id=pixel&lat=52&lon=5", &format!("&timestamp={NOW}"), ""];
    let body = chunks.map(|chunk| format!("{:x}\r\n{chunk}\r\n", chunk.len())).concat();
    let head = format!("POST /{SECRET} HTTP/1.1\r\nTransfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n");
    says(&reply_to(&listener, &(head + &body)), "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n");
    assert_eq!(fixes(&ben), 1);
}

#[test]
fn connections_beyond_the_limit_are_closed_until_others_end() {
    let (_ben, listener) = listening();
    let request = format!("GET /{SECRET}?id=pixel HTTP/1.1\r\n\r\n");
    let idle: Vec<TcpStream> = (0..64).map(|_| connect(&listener)).collect();
    assert_eq!(reply_to(&listener, &request), "");
    drop(idle);
    eventually(|| reply_to(&listener, &request).starts_with("HTTP/1.1 200 "));
    says(&listener.log(), "too many are open");
}

#[test]
fn while_logging_is_off_a_post_is_taken_off_the_phone_and_not_kept() {
    let (ben, listener) = listening();
    ben.run("settings --logging false");
    assert_eq!(listener.post_fix("pixel", HOME, NOW), 200);
    assert_eq!(fixes(&ben), 0);
    says(&listener.log(), "Logging is off");
}

#[test]
fn listen_does_not_start_without_a_good_secret_and_a_device() {
    let ben = Install::new();
    for options in ["--http 0", "--http 0 --device pixel", "--http 0 --secret-file secret"] {
        assert_eq!(ben.output(&format!("listen {options}"), "").status.code(), Some(2), "{options}");
    }
    ben.write_private("secret", "short");
    says(&ben.fails(&format!("listen {TAKES_POSTS}"), ""), "secret: a secret is 20 or more");
    #[cfg(unix)]
    {
        let for_all = std::os::unix::fs::PermissionsExt::from_mode(0o644);
        std::fs::set_permissions(ben.folder.path().join("secret"), for_all).unwrap();
        says(&ben.fails(&format!("listen {TAKES_POSTS}"), ""), "chmod 600");
    }
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn a_posted_fix_answers_the_request_that_waited_for_it() {
    let ntfy = Ntfy::start("");
    let ben = on_relay(&ntfy.url);
    let ana = on_relay(&ntfy.url);
    ben.run("rule add share anyone");
    pair(&ben, "Ana", &ana);
    ben.run("battery Ana");
    let listener = Listener::start(&ben, TAKES_POSTS);
    ana.run("where Ben --no-wait");
    eventually(|| ben.json("log")[0]["cause"]["kind"] == "no_fix");
    assert_eq!(listener.post_fix("pixel", HOME, jiff::Timestamp::now().as_second()), 200);
    let heard = || ana.json("where Ben --last")["location"].take();
    sync_until(&[&ana], || heard()["lat"] == HOME.0);
    assert_eq!(heard()["battery"], 57);
}
