//! What holds for every page.

use std::collections::BTreeMap;

use thereabouts_core::audit::{Answer, Reply};
use thereabouts_core::policy::Precision;
use thereabouts_core::track::{AccessPoint, WifiScan};
use thereabouts_core::{Instant, Request, TaskHandle};

use thereabouts_screens::HostAction;

use crate::phone::{Phone, attributes};

const MARKUP: &str = r#"contacts = ["<x>Ana", "\"><x>Ben"]
groups = { "<x>Family" = ["<x>Ana", "\"><x>Ben"] }
places = [{ name = "</text><x>Home", kind = "home", lat = 48.21234, lon = 16.37654, radius = 100 }]
rules = [{ action = "share", who = ["<x>Ana"], at = ["</text><x>Home"] }]"#;

/// Every page that links lead to, but for the days before the first.
fn crawl(phone: &Phone) -> BTreeMap<String, String> {
    let mut pages = BTreeMap::new();
    let mut open = vec![String::new(), "welcome-relay".into(), "welcome-permissions".into()];
    while let Some(path) = open.pop() {
        if !pages.contains_key(&path) && !path.contains('.') && !path.starts_with("timeline?day=2027-04") {
            let html = phone.get(&path);
            open.extend(attributes(&html, "href"));
            pages.insert(path, html);
        }
    }
    pages
}

fn text_of(html: &str) -> String {
    html.split('<').filter_map(|piece| piece.split_once('>')).map(|(_, text)| text).collect()
}

#[test]
fn names_stay_text_and_no_page_shows_jargon_or_coordinates() {
    let phone = Phone::lived_in(MARKUP);
    let agent = &phone.agent;
    let now = &phone.now;
    phone.pair("<x>Ana", &Phone::new(), "Owner");
    let access_point =
        AccessPoint { bssid: "b0:f2:08:45:94:33".into(), ssid: Some("<x>".into()), connected: true, hotspot: false };
    let time: Instant = "2027-05-05T12:00:00Z".parse().unwrap();
    agent.history().record_wifi(&WifiScan { time, access_points: vec![access_point] }, now).unwrap();
    agent
        .request(&["<x>Ana", "<x>stranger"].map(|name| Request { contact: name.into(), time: now.time }), now)
        .unwrap();
    let allow = |stint: &thereabouts_core::track::Stint| {
        let question = agent.learning().question_about(stint.id).unwrap().id;
        Reply::new(question, "<x>Family", Answer::Allow { precision: Precision::Exact })
    };
    agent
        .learning()
        .answer(&agent.history().stints(None).unwrap()[1..].iter().map(allow).collect::<Vec<_>>(), now)
        .unwrap();
    agent.learning().search(now, &TaskHandle::default()).unwrap();

    let before = (agent.rules().policy().unwrap(), agent.mail().log(10, None).unwrap(), agent.settings().unwrap());
    let pages = crawl(&phone);
    for start in ["person-view?", "request?", "rule?suggestion", "stay?", "place?stay", "group-start?", "restore"] {
        assert!(pages.keys().any(|path| path.starts_with(start)), "no link leads to {start}");
    }
    assert!(pages.values().any(|html| html.contains("Wi-Fi “&#60;x&#62;”")));
    // The licences are in their authors' words.
    for (path, html) in pages.iter().filter(|(path, _)| *path != "licences") {
        assert!(!html.contains("<x>") && !html.contains(" style=") && !path.contains("Ana"), "{path}");
        let text = text_of(html).to_lowercase().replace("privacy policy", "");
        for word in ["policy", "stint", "48.2", "16.3"] {
            assert!(!text.contains(word), "{path} says {word}");
        }
    }
    assert!(
        before == (agent.rules().policy().unwrap(), agent.mail().log(10, None).unwrap(), agent.settings().unwrap())
    );
}

#[test]
fn a_coarse_answer_is_an_outline_that_no_map_app_is_offered() {
    let ben = Phone::lived_in(
        r#"contacts = ["Ana"]
        rules = [{ action = "share", precision = "area", who = ["Ana"] }]"#,
    );
    let ana = Phone::new();
    ben.pair("Ana", &ana, "Ben");
    let his = ben.find("people", "person?");
    let hers = ana.find("people", "person?");
    ana.post(&ana.find(&hers, "ask?"), &[]);
    ana.carry(&hers, &ben);
    ben.carry(&his, &ana);
    let html = ana.get(&hers);
    assert!(html.contains("Anywhere within the outline") && !html.contains("open-map"));

    ben.confirm("share", &[("who", "Ana"), ("how", "once"), ("precision", "exact")]);
    assert!(ben.host.0.lock().contains(&HostAction::TakeFix));
    assert_eq!(ben.agent.mail().log(1, None).unwrap()[0].decision.precision, Precision::Exact);
}
