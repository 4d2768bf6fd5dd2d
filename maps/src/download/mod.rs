//! Downloading one region out of a PMTiles file of the planet, by HTTP ranges.
//!
//! [`Download`] is a state machine with no socket: it says which bytes it needs next, and a host fetches them. It reads
//! the planet's directories (`survey`), works out the region's own file (`plan`), and then writes that file piece by
//! piece (`partial`). The file is put to use only once it is whole.

mod partial;
mod plan;
mod range;
mod server;
mod survey;

use std::sync::Arc;

use thereabouts_core::{AgentError, Problem, Result};

use self::partial::{Order, Partial};
use self::plan::Plan;
use self::range::Edition;
pub use self::range::{MapRange, MapReply};
pub use self::server::MapServer;
use self::survey::Survey;
use crate::archive::Range;
use crate::{Atlas, Region};

/// What the owner is told that a region usually takes, at least and at most. It is an estimate, since the real size is
/// known only once the server has been asked. A download that turns out larger should ask again.
pub const USUAL_BYTES: [u64; 2] = [20_000_000, 100_000_000];
/// A connection that has lain idle often fails once, so a range is asked for this many times before giving up.
const TRIES: u32 = 3;

/// How far a download has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The bytes that are on the disk.
    pub done: u64,
    /// The size of the whole file.
    pub total: u64,
}

enum Stage {
    Surveying(Survey),
    Copying(Plan),
}

/// One region on its way from a server into an [`Atlas`].
///
/// ```no_run
/// # use thereabouts_maps::*;
/// # fn fetch(_: &MapRange) -> Option<MapReply> { None }
/// # fn example(atlas: &std::sync::Arc<Atlas>, region: Region) -> thereabouts_core::Result<()> {
/// let mut download = Download::start(atlas, MapServer::usual()?, region, "Lisbon")?;
/// while let Some(range) = download.next_range() {
///     download.receive(fetch(&range))?;
/// }
/// download.finish()?;
/// # Ok(())
/// # }
/// ```
///
/// One that is dropped, or loses its server, goes on from where it was when the same region is started again.
pub struct Download {
    atlas: Arc<Atlas>,
    server: MapServer,
    partial: Partial,
    /// The planet's file as the first reply described it. Every later reply must agree.
    edition: Option<Edition>,
    stage: Stage,
    failures: u32,
}

impl Download {
    /// Prepares to download `region`, which the owner knows as `title`. It takes the place of an unfinished download
    /// of any other region, and is refused as busy while another is running.
    pub fn start(atlas: &Arc<Atlas>, server: MapServer, region: Region, title: &str) -> Result<Self> {
        let order = Order { region: region.to_string(), title: title.into() };
        Ok(Self {
            partial: Partial::open(atlas.folder(), order)?,
            atlas: atlas.clone(),
            server,
            edition: None,
            stage: Stage::Surveying(Survey::new(region)),
            failures: 0,
        })
    }

    /// The region and the title of a download that was started and has neither finished nor been cancelled.
    pub fn unfinished(atlas: &Atlas) -> Option<(Region, String)> {
        let order = Partial::order_in(atlas.folder())?;
        Some((order.region.parse().ok()?, order.title))
    }

    /// Deletes what an unfinished download has left. It is refused as busy while that download is running.
    pub fn discard_unfinished(atlas: &Atlas) -> Result<()> {
        match Partial::order_in(atlas.folder()) {
            Some(order) => Partial::open(atlas.folder(), order)?.discard(),
            None => Ok(()),
        }
    }

    /// What to fetch next, or `None` once it is time to [finish](Self::finish).
    pub fn next_range(&self) -> Option<MapRange> {
        let range = self.wanted()?;
        Some(MapRange { url: self.server.to_string(), first: range.start, last: range.end() - 1 })
    }

    /// Takes the reply to [`Self::next_range`], or `None` if no whole reply came. An error ends the download.
    pub fn receive(&mut self, reply: Option<MapReply>) -> Result<()> {
        let outcome = self.advance(reply);
        if let Err(error) = &outcome
            && !is_worth_resuming(error)
            && let Err(error) = self.partial.discard()
        {
            log::warn!("a failed download was not deleted: {error:?}");
        }
        outcome
    }

    /// How far it has come. This is `None` until the directories have told the size, and no tile is fetched before that.
    pub fn progress(&self) -> Option<Progress> {
        let Stage::Copying(plan) = &self.stage else { return None };
        Some(Progress { done: self.partial.length(), total: plan.length() })
    }

    /// Checks the whole file and puts it to use, in the place of an earlier download of the region.
    pub fn finish(mut self) -> Result<crate::MapFile> {
        if self.wanted().is_some() {
            return Err(AgentError::malformed("the download is not complete"));
        }
        let Order { region, title } = self.partial.order();
        let added = self.atlas.adopt(&self.partial.path(), region.parse()?, title);
        self.partial.discard()?;
        added
    }

    /// Gives up, and deletes what has come so far.
    pub fn cancel(mut self) -> Result<()> {
        self.partial.discard()
    }

    fn wanted(&self) -> Option<Range> {
        match &self.stage {
            Stage::Surveying(survey) => survey.wanted(),
            Stage::Copying(plan) => plan.batch_at(self.partial.length()).map(|batch| batch.range),
        }
    }

    fn advance(&mut self, reply: Option<MapReply>) -> Result<()> {
        let Some(wanted) = self.wanted() else { return Ok(()) };
        let (edition, bytes) = match range::check(reply, wanted, self.edition.as_ref()) {
            Ok(checked) => checked,
            Err(error) => {
                self.failures += 1;
                let is_cut = error.problem() == Some(&Problem::MapServerIsUnreachable);
                return if is_cut && self.failures < TRIES { Ok(()) } else { Err(error) };
            }
        };
        self.failures = 0;
        match &mut self.stage {
            Stage::Surveying(survey) => {
                if let Some(plan) = survey.receive(&bytes, edition.length)? {
                    self.partial.begin(&format!("{} {edition}", self.server), plan.front())?;
                    self.stage = Stage::Copying(plan);
                }
            }
            Stage::Copying(plan) => {
                if let Some(batch) = plan.batch_at(self.partial.length()) {
                    self.partial.append(&batch.tiles_in(&bytes))?;
                }
            }
        }
        self.edition = Some(edition);
        Ok(())
    }
}

/// Whether what has come may still be of use. On a full disk it is deleted, since the agent needs the room to answer.
fn is_worth_resuming(error: &AgentError) -> bool {
    matches!(error.problem(), Some(Problem::MapServerIsUnreachable | Problem::MapServerRefused { .. }))
}
