//! The relay that `relay/server.yml` describes, started as it stands.

use std::io::{BufRead, BufReader};

use crate::ntfy::{Ntfy, get};
use crate::over_ntfy::{ben_on, on_relay, pair, sync_until};
use crate::*;

#[test]
#[ignore = "needs ntfy on the PATH"]
fn two_phones_pair_and_a_request_outlasts_a_restart_of_the_relay() {
    let mut ntfy = Ntfy::start_as_shipped();
    let ben = ben_on(&ntfy.url);
    let ana = on_relay(&ntfy.url);
    pair(&ben, "Ana", &ana);
    ana.run("where Ben --no-wait");
    sync_until(&[&ana], || ana.json("where Ben --last")["request"]["state"] == "sent");

    ntfy.stop();
    ntfy.serve();

    let latitude = || ana.json("where Ben --last")["location"]["lat"].as_f64();
    sync_until(&[&ben, &ana], || latitude().is_some());
    assert_eq!(latitude(), Some(HOME.0));
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn two_hundred_phones_behind_one_address_listen_and_get_two_messages_each() {
    let ntfy = Ntfy::start_as_shipped();
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let topics: Vec<_> = (0..200).map(|phone| format!("{}/phone{phone}", ntfy.url)).collect();
    let listen = |topic| client.get(format!("{topic}/json?since=all")).call().unwrap().into_body().into_reader();
    let streams: Vec<_> = topics.iter().map(listen).collect();

    for (topic, stream) in topics.iter().zip(streams) {
        let mut lines = BufReader::new(stream).lines();
        for text in ["first text", "second text"] {
            client.post(topic).send(text).unwrap();
            assert!(lines.any(|line| line.unwrap().contains(text)));
        }
    }
}

#[test]
#[ignore = "needs ntfy on the PATH"]
fn it_has_no_web_app_and_takes_no_attachment() {
    let ntfy = Ntfy::start_as_shipped();
    let post = ureq::post(format!("{}/topic?filename=a.txt", ntfy.url)).config().proxy(None).build();

    assert_eq!(get(&ntfy.url), None);
    assert!(matches!(post.send("a file"), Err(ureq::Error::StatusCode(400))));
}
