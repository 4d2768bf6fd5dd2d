//! The steps of pairing, as a contact's page shows them.

use askama::Template;
use thereabouts_core::Contact;
use thereabouts_core::exchange::{Stage, Standing};
use thereabouts_wording::{Message, Wording, relay_host};

use super::{contact, offers};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, icon, qr_code};

/// A text to pass on: shared on a phone, and copied in a browser.
#[derive(Template)]
#[template(path = "pass_on.html")]
struct PassOn {
    words: Wording,
    label: String,
    text: String,
    is_phone: bool,
}

pub fn pass_on(cx: &Cx<'_>, label: Message<'_>, text: String) -> Result<Html> {
    Html::of(&PassOn { words: cx.words.clone(), label: label.into(), text, is_phone: cx.is_phone() })
}

struct Invitation {
    qr: Html,
    message: Html,
}

#[derive(Template)]
#[template(path = "person_pairing.html")]
struct Step<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    invitation: Option<Invitation>,
    /// What they could see once confirmed, if any rule is for them already.
    outlook: Option<Html>,
    /// The introducer, if their word is enough. It is not for someone whom rules already share with.
    voucher: Option<&'a String>,
    relay: &'a str,
}

/// Messengers do not make the link tappable, so the message says what to do with it.
fn invitation(cx: &Cx<'_>, link: &str) -> Result<Invitation> {
    Ok(Invitation {
        qr: qr_code(link, cx.say("person-invitation-as-qr-code"))?,
        message: pass_on(cx, cx.say("person-invitation-link"), format!("{}\n\n{link}", cx.say("invitation-message")))?,
    })
}

pub fn step(cx: &Cx<'_>, it: &Contact) -> Result<Html> {
    let has_rule = offers::has_share_rule(&cx.agent.rules().policy()?, &it.name, cx.now.time);
    Html::of(&Step {
        words: cx.words.clone(),
        it,
        k: cx.links.key(&it.name),
        invitation: it.link.as_deref().map(|link| invitation(cx, link)).transpose()?,
        outlook: (it.stage == Some(Stage::Compare) && has_rule).then(|| contact::outlook(cx, &it.name)).transpose()?,
        voucher: it.vouched_by.as_ref().filter(|_| !has_rule),
        relay: it.relay.as_deref().map(relay_host).unwrap_or_default(),
    })
}
