use jiff::SignedDuration;
use proptest::prelude::*;

use super::reply::Reply;
use super::*;
use crate::Instant;

fn noon() -> Instant {
    "2027-01-01T12:00:00Z".parse().unwrap()
}

fn deliver(envelope: &Envelope, to: &mut Pairing) -> Option<Envelope> {
    let reply = to.advance(&to.open(envelope, None)?, noon())?;
    to.seal(&Message::new(reply, noon()).unwrap(), None).ok()
}

fn join(inviter: &Pairing) -> (Pairing, Envelope) {
    let link = inviter.invitation().unwrap().link().unwrap();
    Pairing::join(&Invitation::parse(&format!("Hi! {link} (expires soon)"), noon()).unwrap(), None, noon()).unwrap()
}

#[test]
fn ana_and_ben_see_one_code_and_a_second_joiner_sees_none() {
    let mut ben = Pairing::invite(None, noon()).unwrap();
    let (mut ana, first) = join(&ben);
    let (eve, second) = join(&ben);
    let welcome = deliver(&first, &mut ben).unwrap();
    assert!(deliver(&second, &mut ben).is_none() && eve.open(&welcome, None).is_none());
    deliver(&welcome, &mut ana);
    assert_eq!((ana.stage(noon()), ana.code()), (Stage::Compare, ben.code()));
}

#[test]
fn a_welcome_with_another_nonce_than_was_promised_gives_no_code() {
    let mut ben = Pairing::invite(None, noon()).unwrap();
    let (mut ana, sent) = join(&ben);
    deliver(&sent, &mut ben);
    let chosen = Message::new(Body::Welcome { nonce: Token::new().unwrap() }, noon()).unwrap();
    deliver(&ben.seal(&chosen, None).unwrap(), &mut ana);
    assert!(ana.code().is_none() && ana.confirm().is_err());
}

#[test]
fn an_invitation_runs_out_on_both_sides() {
    let mut ben = Pairing::invite(None, noon()).unwrap();
    let link = ben.invitation().unwrap().link().unwrap();
    let late = noon() + SignedDuration::from_hours(12);
    assert!(Invitation::parse(&link, late).is_err());
    let message = ben.open(&join(&ben).1, None).unwrap();
    assert!(ben.advance(&message, late).is_none());
}

#[test]
fn relays_are_https_unless_on_loopback() {
    for good in ["https://ntfy.example.org", "https://example.org:8443/ntfy", "http://127.0.0.1:2586", "http://[::1]"] {
        assert_eq!(Relay::check_address(&format!("{good}/")).unwrap(), good);
    }
    for bad in
        ["http://example.org", "http://127.0.0.1.example.org", "https://me:pw@example.org", "ftp://localhost", "ntfy"]
    {
        assert!(Relay::check_address(bad).is_err(), "{bad}");
    }
    let own = Relay { url: "https://ntfy.example.org".into(), token: Some("tk_1".into()) };
    assert!(!may_contact("http://127.0.0.1:80", &own));
    assert!(own.or_other("https://other.example.org").read(&[], None, true).headers.is_empty());
}

#[test]
fn a_joiners_relay_that_is_no_plain_address_is_never_shown() {
    let mut ana = Pairing::invite(None, noon()).unwrap();
    let (_, join) =
        Pairing::join(ana.invitation().unwrap(), Some("\u{1b}[2J https://a.example".into()), noon()).unwrap();
    deliver(&join, &mut ana);
    assert_eq!(ana.peer.unwrap().relay, None);
}

#[test]
fn the_longest_address_fits_in_a_join() {
    let relay = Relay::check_address(&format!("https://example.org/{}", "a".repeat(140))).unwrap();
    let inviter = Pairing::invite(Some(relay.clone()), noon()).unwrap();
    let invitation = Invitation::parse(&inviter.invitation().unwrap().link().unwrap(), noon()).unwrap();
    assert!(Pairing::join(&invitation, Some(relay), noon()).is_ok());
}

/// The value that `docs/protocol.md` gives for `name`.
fn vector(name: &str) -> &'static str {
    let line =
        include_str!("../../../docs/protocol.md").lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    line.unwrap_or_default()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_documented_vectors_hold() {
    let inviter = Secret([1; 32]);
    let joiner = Secret([2; 32]);
    let reply = Secret([3; 32]);
    let nonce = Token([7; 16]);
    let expires = noon() + REQUEST_LIFE;
    let relay = Some("https://ntfy.example.org".into());
    let commitment = invitation::commit(nonce);
    let invitation =
        Invitation { key: inviter.public(), inbox: Token([4; 16]), ticket: Token([6; 16]), commitment, expires, relay };
    let request = Message {
        knows: Kinds::default(),
        id: Token([8; 16]),
        sent: noon(),
        body: Body::Request { expires, reply_key: reply.public() },
    };
    assert_eq!(hex(&inviter.public().0), vector("inviter key"));
    assert_eq!(invitation.link().unwrap(), vector("link"));
    assert_eq!(
        pairing::code((inviter.public(), Token([4; 16])), (joiner.public(), Token([5; 16])), nonce),
        vector("code")
    );
    assert_eq!(hex(&postcard::to_stdvec(&request).unwrap()), vector("request bytes"));
    assert_eq!(Envelope::parse(vector("sealed request")).unwrap().open(&inviter, joiner.public()), Some(request));
    let answer = Envelope::parse(vector("sealed answer")).unwrap().open(&reply, inviter.public()).unwrap();
    assert_eq!(hex(&postcard::to_stdvec(&answer).unwrap()), vector("answer bytes"));
}

#[test]
fn the_documented_vectors_of_a_renewal_hold() {
    let (inviter, joiner, renewed) = (Secret([1; 32]), Secret([2; 32]), Secret([10; 32]));
    let shared = inviter.shared_with(joiner.public());
    assert_eq!(shared, joiner.shared_with(inviter.public()));
    let (inviters_seed, inviters_inbox) = renewal::recovery_side(&shared, inviter.public(), joiner.public());
    let (joiners_seed, joiners_inbox) = renewal::recovery_side(&shared, joiner.public(), inviter.public());
    let relay = Some("https://ntfy.example.org".into());
    let offer =
        Offer { key: renewed.public(), inbox: Token([11; 16]), commitment: invitation::commit(Token([7; 16])), relay };
    let message = |body| Message { knows: Kinds::OWN, id: Token([8; 16]), sent: noon(), body };
    let bytes = |body| hex(&postcard::to_stdvec(&message(body)).unwrap());
    let found = [
        ("inviter recovery seed", hex(&inviters_seed.0)),
        ("inviter recovery inbox", inviters_inbox.text()),
        ("joiner recovery seed", hex(&joiners_seed.0)),
        ("joiner recovery inbox", joiners_inbox.text()),
        ("offer ticket", hex(&offer.invitation(noon()).ticket.0)),
        ("offer bytes", bytes(Body::Offer(offer.clone()))),
        ("offer seen bytes", bytes(Body::OfferSeen { key: offer.key, is_from_backup: true })),
        ("disown bytes", bytes(Body::Disown)),
        ("replaced bytes", bytes(Body::Replaced { by: Some(offer.key) })),
    ];
    for (name, value) in found {
        assert_eq!(value, vector(name), "{name}");
    }
    let opened = Envelope::parse(vector("sealed offer")).unwrap().open(&inviters_seed, joiners_seed.public());
    assert_eq!(opened.map(|it| it.body), Some(Body::Offer(offer)));
}

#[test]
fn the_longest_address_fits_in_an_offer() {
    let relay = Relay::check_address(&format!("https://example.org/{}", "a".repeat(140))).unwrap();
    let (offer, pairing) = Offer::new(Some(relay), noon()).unwrap();
    let message = Message::new(Body::Offer(offer), noon()).unwrap();
    assert!(Envelope::seal(&message, &Secret([1; 32]), pairing.key(), None).is_ok());
}

fn altered(text: &str, at: prop::sample::Index, with: char) -> String {
    let at = at.index(text.len());
    format!("{}{with}{}", &text[..at], &text[at + 1..])
}

proptest! {
    #[test]
    fn a_message_with_any_character_changed_does_not_open(at: prop::sample::Index, with in "[ -~é]") {
        let ben = Pairing::invite(None, noon()).unwrap();
        let text = join(&ben).1.text();
        let changed = altered(&text, at, with.chars().next().unwrap());
        prop_assert_eq!(Envelope::parse(&changed).and_then(|envelope| ben.open(&envelope, None)).is_some(), changed == text);
    }

    #[test]
    fn a_link_with_any_character_changed_is_refused(at: prop::sample::Index, with in "[ -~é]") {
        let link = Pairing::invite(Some("https://example.org".into()), noon()).unwrap().invitation().unwrap().link().unwrap();
        let changed = altered(&link, at, with.chars().next().unwrap());
        prop_assert_eq!(Invitation::parse(&changed, noon()).is_ok(), changed == link);
    }

    #[test]
    fn noise_is_no_link_message_or_event(text in "(thereabouts://pair/1#|tb1\\.)?[-_a-zA-Z0-9 é\n]{0,500}", bytes: Vec<u8>) {
        let ben = Pairing::invite(None, noon()).unwrap();
        prop_assert!(Invitation::parse(&text, noon()).is_err());
        prop_assert!(Envelope::find(&text).iter().all(|envelope| ben.open(envelope, None).is_none()));
        prop_assert!(Reply::begin(200, &[], noon()).feed(&bytes).unwrap().is_empty());
    }

    /// A paired contact can seal any bytes, so what is inside must be safe to parse too.
    #[test]
    fn whatever_parses_inside_a_seal_is_in_range(kind in 0..7u8, rest in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 238)) {
        let plain = [&[0; 17][..], &[kind], &rest].concat();
        if let Ok(Message { body: Body::Answer(position), .. }) = postcard::from_bytes(&plain) {
            prop_assert!(position.location().is_none_or(|location| location.point.is_valid()));
        }
    }

    #[test]
    fn events_are_the_same_however_the_reply_is_cut(size in 1..5000usize) {
        let event = |time, text: &str| serde_json::json!({ "event": "message", "time": time, "message": text });
        let body = format!("{}\n{}\n{{\"time\":3", event(1, &"x".repeat(9000)), event(2, "hi"));
        let mut reply = Reply::begin(200, &[], noon());
        let events = body.as_bytes().chunks(size).flat_map(|piece| reply.feed(piece).unwrap());
        prop_assert_eq!(events.map(|event| event.time).collect::<Vec<_>>(), [2]);
    }
}

#[test]
fn a_kind_of_message_from_a_later_version_is_passed_over() {
    let plain = [&[0; 17][..], &[100], &[0; 238]].concat();
    assert!(postcard::from_bytes::<Message>(&plain).is_err());
}

#[test]
fn retry_after_is_read_as_seconds_or_as_a_date() {
    let wait = |value: &str| {
        let header = Header { name: "retry-after".into(), value: value.into() };
        Reply::begin(429, &[header], noon()).retry_after.map(|wait| wait.as_secs())
    };
    assert_eq!([wait("90"), wait("Fri, 01 Jan 2027 12:02:00 GMT"), wait("soon")], [Some(90), Some(120), None]);
}
