//! One phone speaks for a person: restored backups, copies of the files, renewals and lost phones.

use std::fs;
use std::io::Read;

use thereabouts_core::exchange::{Offerer, Stage, Standing};

use crate::relay::Mood;
use crate::*;

impl Phone {
    /// A new install with a backup of this one, resumed.
    pub fn restored_elsewhere(&self) -> Self {
        let new = self.another();
        new.wait(minutes(1));
        new.restore_from(&self.backed_up(), false).unwrap();
        new.change(Change::Resume);
        new
    }

    pub fn events(&self) -> Vec<SafetyEvent> {
        self.safety_record(u32::MAX, None).unwrap().into_iter().rev().map(|entry| entry.event).collect()
    }
}

fn displaced_at(contact: &str) -> SafetyEvent {
    SafetyEvent::Displaced { contact: contact.into() }
}

/// Whether `asker`, in Ana's name, learns where Ben has just gone.
fn finds_ben(asker: &Phone, ben: &Phone, ntfy: &Ntfy) -> bool {
    let spot = north(HOME, (ben.time().seconds() % 9000) as f64);
    ben.stay(spot, minutes(20));
    _ = asker.mail().ask("Ben", &asker.now(), false);
    ntfy.sync(&[asker, ben, asker]);
    asker.heard_from("Ben").is_some_and(|point| point.is_within(Metres(1.0), spot))
}

#[test]
fn a_backup_holds_no_key_by_which_to_ask_or_answer() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.mail().ask("Ana", &ben.now(), false).unwrap();
    ben.mail().renew_pairings(&ben.now()).unwrap();
    ben.contacts().invite("Cleo", &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana, &ben]);
    let database = rusqlite::Connection::open(ben.database()).unwrap();
    // A stored pairing is its version and then its seed.
    let sql = "SELECT substr(pairing, 2, 32) FROM pairings UNION SELECT substr(pairing, 2, 32) FROM candidates
        UNION SELECT secret FROM asks UNION ALL SELECT substr(channel, 2, 32) FROM recoveries";
    let mut query = database.prepare(sql).unwrap();
    let keys: Vec<Vec<u8>> = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();

    let identity = age::scrypt::Identity::new(PASSPHRASE.into());
    let file = age::Decryptor::new(fs::File::open(ben.backed_up()).unwrap()).unwrap();
    let mut text = String::new();
    file.decrypt([&identity as _].into_iter()).unwrap().read_to_string(&mut text).unwrap();
    let is_held = |key: &Vec<u8>| text.contains(serde_json::to_string(key).unwrap().trim_matches(['[', ']']));
    assert_eq!(
        keys.iter().map(is_held).collect::<Vec<_>>(),
        [false, false, false, false, true],
        "only the last may be"
    );
}

#[test]
fn a_restored_phone_gets_nothing_until_both_agree_and_then_the_former_gets_nothing() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    let new = ana.restored_elsewhere();
    assert_eq!(new.knows("Ben").obstacle, Some(Obstacle::NotPaired));
    assert!(!finds_ben(&new, &ben, &ntfy) && finds_ben(&ana, &ben, &ntfy));
    assert_eq!(ben.notified(), ["Does Ana have a new phone?"]);
    assert!(ana.notified().contains(&"Another phone has told Ben that it is yours".into()));

    ntfy.sync(&[&new, &ben]);
    new.confirm_code("Ben");
    assert!(!finds_ben(&new, &ben, &ntfy) && finds_ben(&ana, &ben, &ntfy), "its own yes is not enough");
    ben.confirm_code("Ana");
    ntfy.sync(&[&ben, &new]);
    assert!(new.heard_from("Ben").is_some(), "she is still kept updated");
    assert!(finds_ben(&new, &ben, &ntfy) && !finds_ben(&ana, &ben, &ntfy));
    assert_eq!((ana.knows("Ben").stage, ana.events().pop()), (None, Some(displaced_at("Ben"))));
    assert_eq!(ben.state().safety_events[0].event, SafetyEvent::Replaced { contact: "Ana".into() });
    assert!(!ben.events().contains(&displaced_at("Ana")) && !new.events().contains(&displaced_at("Ben")));
}

#[test]
fn that_was_not_me_cancels_the_offer_and_refuses_further_ones() {
    let (ben, ana, ntfy) = ben_and_ana();
    let backup = ana.backed_up();
    let thief = ana.another();
    thief.restore_from(&backup, false).unwrap();
    ntfy.sync(&[&thief, &ben, &thief, &ben, &ana]);
    assert!(ana.knows("Ben").has_offer_from_other_phone && ben.knows("Ana").new_keys.is_some());
    ana.mail().disown_offers(&ana.now()).unwrap();
    ntfy.sync(&[&ana, &ben]);
    thief.wait(minutes(1));
    thief.mail().offer_new_keys("Ben", &thief.now()).unwrap();
    ntfy.sync(&[&thief, &ben, &thief, &ben, &ana]);
    assert!(!ana.knows("Ben").has_offer_from_other_phone && ben.knows("Ana").new_keys.is_none());
    assert!(finds_ben(&ana, &ben, &ntfy));
}

#[test]
fn that_was_not_me_still_arrives_after_the_phone_has_been_offline_for_days() {
    let (ben, ana, ntfy) = ben_and_ana();
    let thief = ana.restored_elsewhere();
    ntfy.sync(&[&thief, &ben, &thief, &ben, &ana]);
    ana.mail().disown_offers(&ana.now()).unwrap();
    ana.wait(days(3));
    ana.catch_up(&ana.now(), &task()).unwrap();
    ntfy.sync(&[&ana, &ben]);
    assert!(ben.knows("Ana").new_keys.is_none() && ben.knows("Ana").refuses_backups);
}

#[test]
fn an_offer_that_was_turned_down_unheard_is_made_again_after_five_days() {
    let (ben, ana, ntfy) = ben_and_ana();
    let new = ana.restored_elsewhere();
    ntfy.sync(&[&new, &ben, &new, &ben]);
    new.confirm_code("Ben");
    ben.mail().decline_new_keys("Ana", &ben.now()).unwrap();
    new.wait(days(6));
    new.catch_up(&new.now(), &task()).unwrap();
    ntfy.agree((&new, "Ana"), (&ben, "Ben"));
    assert!(finds_ben(&new, &ben, &ntfy));
}

#[test]
fn only_four_offers_a_day_are_taken_from_backups() {
    let (ben, ana, ntfy) = ben_and_ana();
    let thief = ana.restored_elsewhere();
    let is_joined = |_| {
        thief.wait(minutes(1));
        thief.mail().offer_new_keys("Ben", &thief.now()).unwrap();
        ntfy.sync(&[&thief, &ben, &thief]);
        thief.knows("Ben").code.is_some()
    };
    assert_eq!([0; 6].map(is_joined), [true, true, true, true, false, false]);
    ana.wait(minutes(1));
    ana.mail().renew_pairings(&ana.now()).unwrap();
    ntfy.agree((&ana, "Ana"), (&ben, "Ben"));
}

#[test]
fn renewing_shuts_out_a_copy_of_the_files_and_an_earlier_backup_still_works() {
    let (ben, ana, ntfy) = ben_and_ana();
    let backup = ana.backed_up();
    let copy = ana.copy_of_files();
    assert!(finds_ben(&copy, &ben, &ntfy));
    assert_eq!(ana.mail().renew_pairings(&ana.now()).unwrap(), ["Ben"]);
    ntfy.agree((&ana, "Ana"), (&ben, "Ben"));
    assert!(!finds_ben(&copy, &ben, &ntfy) && finds_ben(&ana, &ben, &ntfy));
    assert_eq!(ana.events().pop(), Some(SafetyEvent::Renewed { contact: "Ben".into() }), "her own offer is no alarm");
    assert_eq!(copy.events().pop(), Some(displaced_at("Ben")));

    let new = ana.another();
    new.restore_from(&backup, false).unwrap();
    ntfy.agree((&new, "Ana"), (&ben, "Ben"));
    assert!(finds_ben(&new, &ben, &ntfy));
}

#[test]
fn two_who_restore_or_renew_at_the_same_moment_end_with_one_code() {
    for restores in [[true, true], [true, false], [false, true], [false, false]] {
        let (ben, ana, ntfy) = ben_and_ana();
        ntfy.mood.set(Mood::Muddled);
        let [ben, ana] = [(ben, restores[0]), (ana, restores[1])].map(|(old, restores)| {
            if restores {
                return old.restored_elsewhere();
            }
            old.mail().renew_pairings(&old.now()).unwrap();
            old
        });
        ntfy.agree((&ben, "Ben"), (&ana, "Ana"));
        assert!(finds_ben(&ana, &ben, &ntfy), "{restores:?}");
        assert_eq!((ben.knows("Ana").new_keys, ana.knows("Ben").new_keys), (None, None));
    }
}

#[test]
fn an_offer_makes_the_phone_call_no_relay_that_its_owner_has_not_agreed_to() {
    let (ben, ana, ntfy) = ben_and_ana();
    let new = ana.restored_elsewhere();
    new.use_relay("https://elsewhere.example");
    let calls_there = || {
        ntfy.calls.borrow_mut().clear();
        ntfy.sync(&[&ben]);
        ntfy.calls.borrow().iter().any(|call| call.url.contains("elsewhere"))
    };
    for _ in 0..2 {
        ntfy.sync(&[&new]);
        assert!(!calls_there());
    }
    assert_eq!(ben.knows("Ana").new_keys.unwrap().relay.as_deref(), Some("https://elsewhere.example"));
    ntfy.agree((&new, "Ana"), (&ben, "Ben"));
    assert!(finds_ben(&new, &ben, &ntfy));
}

#[test]
fn an_offer_that_has_run_out_is_made_again_and_a_lost_confirmation_is_asked_for() {
    let (ben, ana, ntfy) = ben_and_ana();
    let new = ana.restored_elsewhere();
    ntfy.sync(&[&new]);
    new.wait(hours(20));
    new.housekeeping(&new.now()).unwrap();
    ntfy.sync(&[&new, &ben, &new, &ben]);
    new.confirm_code("Ben");
    ntfy.sync(&[&new, &ben]);
    ben.confirm_code("Ana");
    ntfy.sync(&[&ben]);
    ntfy.kept.borrow_mut().clear();
    new.wait(days(2));
    new.mail().call_for_help(&["Ben".into()], std::time::Duration::ZERO, &new.now()).unwrap();
    ntfy.sync(&[&new, &ben, &new, &ben]);
    assert!(ben.knows("Ana").call_for_help.is_some());
}

#[test]
fn without_a_relay_the_same_goes_by_hand() {
    let (ben, ana, _) = ben_and_ana();
    for phone in [&ben, &ana] {
        phone.mail().set_relay(None, &phone.now()).unwrap();
    }
    let new = ana.restored_elsewhere();
    let carry = |from: &Phone, name: &str, to: &Phone| {
        let texts = from.mail().messages_to_carry(name, &from.now()).unwrap();
        from.mail().mark_carried(name, &from.now()).unwrap();
        to.mail().receive_by_hand(&texts.join("\n"), &to.now()).unwrap();
    };
    carry(&new, "Ben", &ben);
    carry(&ben, "Ana", &new);
    carry(&new, "Ben", &ben);
    assert_eq!(ben.knows("Ana").new_keys.unwrap().offerer, Offerer::TheirBackup);
    new.confirm_code("Ben");
    ben.confirm_code("Ana");
    carry(&new, "Ben", &ben);
    carry(&ben, "Ana", &new);
    assert_eq!([new.knows("Ben").stage, ben.knows("Ana").stage], [Some(Stage::Paired); 2]);
    assert_eq!(new.knows("Ben").code, ben.knows("Ana").code);
}

#[test]
fn a_lost_phone_gets_nothing_at_once_and_its_backup_can_take_its_place() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.contacts().tell_battery("Ana", true, &ben.now()).unwrap();
    ben.contacts().mark_lost("Ana", &ben.now()).unwrap();
    assert!(!finds_ben(&ana, &ben, &ntfy));
    assert_eq!((ben.knows("Ana").standing, ana.knows("Ben").stage), (Some(Standing::Lost), Some(Stage::Paired)));
    let new = ana.restored_elsewhere();
    ntfy.agree((&new, "Ana"), (&ben, "Ben"));
    assert!(finds_ben(&new, &ben, &ntfy) && ben.knows("Ana").tells_battery);

    // The lost phone turns up days later, and is told once.
    for phones in [&[&ben, &new][..], &[&ben, &new], &[&ben, &new, &ana], &[&ben, &ana], &[&ben, &ana]] {
        ntfy.kept.borrow_mut().clear();
        ben.wait(hours(25));
        ntfy.sync(phones);
    }
    let times_told = |phone: &Phone| phone.events().iter().filter(|it| **it == displaced_at("Ben")).count();
    assert_eq!([times_told(&ana), times_told(&new)], [1, 0]);
}

#[test]
fn someone_who_was_unpaired_or_removed_cannot_come_back_by_an_offer() {
    let endings: [fn(&Phone); 2] = [
        |ben| ben.contacts().unpair("Ana", &ben.now()).unwrap(),
        |ben| _ = ben.change(Change::RemoveContact { name: "Ana".into() }),
    ];
    for end in endings {
        let (ben, ana, ntfy) = ben_and_ana();
        end(&ben);
        ntfy.sync(&[&ana.restored_elsewhere()]);
        assert_eq!((ntfy.posts_by(&ben), ben.state().to_confirm), (0, vec![]));
    }
}

#[test]
fn a_phone_that_is_replaced_is_told_and_it_is_on_record_whichever_way_it_happened() {
    for unpairs_first in [false, true] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.wait(minutes(1));
        if unpairs_first {
            ben.contacts().unpair("Ana", &ben.now()).unwrap();
        } else {
            ben.contacts().replace_phone("Ana", None, &ben.now()).unwrap();
        }
        ntfy.pair((&ben, "Ben"), (&ben.another(), "Ana"));
        ntfy.sync(&[&ana]);
        assert_eq!(ben.state().safety_events[0].event, SafetyEvent::Replaced { contact: "Ana".into() });
        assert_eq!(ana.notified(), ["Ben now has another phone as yours"]);
    }
}

#[test]
fn a_replaced_phone_that_was_off_for_days_is_told_all_the_same() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.contacts().replace_phone("Ana", None, &ben.now()).unwrap();
    for _ in 0..3 {
        ntfy.sync(&[&ben]);
        ntfy.kept.borrow_mut().clear();
        ben.wait(hours(25));
    }
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.events().pop(), Some(displaced_at("Ben")));
}

#[test]
fn an_introduction_can_replace_a_contacts_phone() {
    let (ben, old, ntfy) = ben_and_ana();
    let (cleo, new) = (ben.another(), ben.another());
    ntfy.pair((&cleo, "Cleo"), (&ben, "Ben"));
    ntfy.pair((&cleo, "Cleo"), (&new, "Ana"));
    cleo.contacts().introduce("Ben", "Ana", &cleo.now()).unwrap();
    ntfy.sync(&[&cleo, &ben]);
    let offered = |phone: &Phone| phone.contacts().introductions(&phone.now()).unwrap().remove(0).id;
    ben.contacts().accept_new_phone(&offered(&ben), "Ana", &ben.now()).unwrap();
    ntfy.sync(&[&ben, &cleo, &new]);
    new.contacts().accept_introduction(&offered(&new), "Ben", &new.now()).unwrap();
    ntfy.sync(&[&new, &ben, &new]);
    ben.confirm_code("Ana");
    new.confirm_code("Ben");
    ntfy.sync(&[&ben, &new]);
    assert!(finds_ben(&new, &ben, &ntfy) && !finds_ben(&old, &ben, &ntfy));
    assert_eq!(ben.rules().policy().unwrap().contacts, ["Ana", "Cleo"]);
}

#[test]
fn pairings_of_an_earlier_version_can_be_recovered_and_its_backups_are_offered_a_renewal_once() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.history().note_backup_saved(&ben.now()).unwrap();
    let [ben, ana] = [ben, ana].map(Phone::upgraded_from_schema_6);
    assert_eq!([ben.state().offers_renewal, ana.state().offers_renewal], [true, false]);
    ben.contacts().close_renewal_offer().unwrap();
    assert!(!ben.state().offers_renewal);
    let new = ana.restored_elsewhere();
    ntfy.agree((&new, "Ana"), (&ben, "Ben"));
    assert!(finds_ben(&new, &ben, &ntfy));
}
