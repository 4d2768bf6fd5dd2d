//! The app's pages, written once for both phones and the desktop. A request goes in and a page comes out, with no
//! socket. It uses the agent's public API alone.
//!
//! `host` is what hosts call, `routes` lists every page and form, and `pages` has a file for each screen.

mod app;
mod context;
mod downloads;
mod failure;
mod fetcher;
mod fields;
mod files;
mod host;
mod links;
mod pages;
mod parts;
mod rescue;
mod response;
mod routes;
mod screens;
mod worker;

pub use fetcher::{MapFetcher, MapRange, MapReply};
pub use files::{clear_transit, maps_folder};
pub use host::{
    Device, FilePurpose, Host, HostAction, LocationAccess, OutgoingFile, OwnerCheck, PageRequest, PageResponse,
    Platform,
};
pub use rescue::{Rescue, Trouble};
pub use screens::{Screens, load_built_in_maps, page_for_notice};
pub use worker::on_worker_start;

uniffi::setup_scaffolding!();
