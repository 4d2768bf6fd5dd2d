//! The owner's contacts, and the pairings with their phones.

mod choices;
mod handshake;
mod introductions;
mod pairings;
mod recoveries;
mod updates;

use std::sync::Arc;

pub use self::introductions::Introduction;
pub use self::recoveries::NewKeys;
pub use self::updates::Updates;

// All that the other parts may use of this one.
pub(super) use self::choices::stop_sending_unasked;
pub(super) use self::introductions::{Taken, take_introduction};
pub(super) use self::pairings::{
    all_pairings, confirmed_pairing, contact_with, drop_spare_invitation, end_for_good, end_pairing, expire_pairings,
    find_pairing, follow_policy, has_pairings, is_confirmed, known_kinds, note_known_kinds, pairing_alterations,
    save_pairing, spare_invitations, take_up_spare_invitation,
};
pub(super) use self::recoveries::{
    add_recoveries_after_upgrade, all_candidates, all_recoveries, bring_recoveries_up_to_date, candidates_of,
    close_renewal_offer, find_recovery, give_up_live_keys, latest_first_pairing, new_keys, offers_renewal,
    put_in_place, recovery_inboxes, remove_candidate, save_candidate, update_recovery,
};
pub(super) use self::updates::{add_chosen_place, arrival_alterations, updates_of};

use super::install::{Install, Tx};
use crate::store::ContactTables;

/// The contacts: who they are, pairing with their phones, and what each would get by asking.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// use thereabouts_core::exchange::Stage;
///
/// let link = agent.contacts().invite("Ana", &now)?;
/// assert!(link.starts_with("thereabouts://pair/"));
/// assert_eq!(agent.contacts().get("Ana", &now)?.stage, Some(Stage::Invited));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// One side calls [`Self::invite`], and the other gives the link to [`Self::join`]. Once [`Mail`](crate::Mail) has
/// carried a message each way, both phones show a code. The owners compare it, and each calls [`Self::confirm`]. Until
/// then the contact gets nothing.
///
/// Contacts are added, grouped, renamed and removed as changes of the policy, through
/// [`Agent::apply`](crate::Agent::apply).
#[derive(uniffi::Object)]
pub struct Contacts {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> ContactTables<'a> {
    ContactTables::of(tx.db)
}
