//! Handing what one part has reported to the parts that it concerns, in the same transaction.

use super::happening::Happening;
use super::install::Tx;
use super::{contacts, history, learning, mail};
use crate::Result;

/// Each consequence may report more, as when a trip that ends takes its share with it.
pub(super) fn draw_consequences(tx: &Tx<'_>) -> Result<()> {
    while let Some(happening) = tx.next_happening() {
        match &happening {
            Happening::PolicyChanged { before, revised, now } => {
                history::follow_grounds(tx, before.policy(), &revised.policy)?;
                contacts::follow_policy(tx, before.policy(), revised, now)?;
                if !revised.renamings.is_empty() {
                    learning::discard_suggestions(tx)?;
                }
                if !revised.renamings.is_empty() || before.policy().lasting() != revised.policy.lasting() {
                    learning::withdraw_suggestions(tx)?;
                }
            }
            Happening::BackingUp => contacts::bring_recoveries_up_to_date(tx)?,
            Happening::Restored { now } => contacts::give_up_live_keys(tx, now)?,
            Happening::Erased => learning::follow_erasure(tx)?,
            _ => {}
        }
        mail::react_to(tx, happening)?;
    }
    Ok(())
}
