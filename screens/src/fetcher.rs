//! How a host fetches the ranges of a map download. Rust decides which, and checks every reply.

pub use thereabouts_maps::{MapRange, MapReply};

/// A GET with the header `Range: bytes=FIRST-LAST`. Send no cookie, follow no redirect and ask for no compression.
#[uniffi::remote(Record)]
pub struct MapRange {
    /// The address of the planet's file.
    pub url: String,
    /// The offset of the first byte.
    pub first: u64,
    /// The offset of the last byte, at most 4 MiB further on.
    pub last: u64,
}

/// What a server said to a `MapRange`.
#[uniffi::remote(Record)]
pub struct MapReply {
    /// The HTTP status.
    pub status: u16,
    /// The header `Content-Range`.
    pub content_range: Option<String>,
    /// The header `ETag`, or else `Last-Modified`.
    pub version: Option<String>,
    /// Read a body only if the status is 206, and no more of it than was asked for.
    pub body: Vec<u8>,
}

/// The host's network, as a map download sees it. Both calls come on background threads, and may block. A fetch
/// for a cancelled download may still be running when the next download begins.
#[uniffi::export(with_foreign)]
pub trait MapFetcher: Send + Sync {
    /// Whether the network in use costs by the byte. It is asked before every range.
    fn is_metered(&self) -> bool;

    /// Fetches one range. Gives none if no whole reply came.
    fn fetch(&self, range: MapRange) -> Option<MapReply>;
}
