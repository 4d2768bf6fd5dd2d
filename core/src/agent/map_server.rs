//! The owner's choice of a map server. The core reads no map, and keeps this so that a backup holds it.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::front_door::Agent;
use crate::Result;
use crate::store::Stored;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct MapServer(pub Option<String>);

impl Stored for MapServer {
    const KEY: &'static str = "map_server";
}

impl Agent {
    /// The address from which the owner wants maps downloaded, if they have chosen one.
    pub fn map_server(&self) -> Result<Option<String>> {
        self.install.read(|tx| tx.db.get()).map(|MapServer(address)| address)
    }

    /// Stores that address as it is given.
    pub fn set_map_server(&self, address: Option<String>) -> Result<()> {
        self.install.write_durably(|tx| {
            tx.tell(Event::Settings);
            tx.db.put(&MapServer(address))
        })
    }
}
