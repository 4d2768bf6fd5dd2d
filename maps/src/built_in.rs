//! The map of the world and the table of towns, which every install has.
//!
//! The feature `built-in` compiles them in. A phone's package has a library for each processor, so it holds them once
//! beside the libraries, and its host hands them over.

use std::sync::OnceLock;

struct Files<T> {
    world: T,
    towns: T,
}

#[cfg(feature = "built-in")]
static COMPILED_IN: Files<&[u8]> =
    Files { world: include_bytes!("../world.pmtiles"), towns: include_bytes!("../towns.bin") };
#[cfg(not(feature = "built-in"))]
static COMPILED_IN: Files<&[u8]> = Files { world: &[], towns: &[] };

static LOADED: OnceLock<Files<Vec<u8>>> = OnceLock::new();

/// Takes the contents of `world.pmtiles` and `towns.bin` for the rest of the process. Later calls do nothing.
pub fn load_built_in(world: Vec<u8>, towns: Vec<u8>) {
    LOADED.get_or_init(|| Files { world, towns });
}

pub(crate) fn world() -> &'static [u8] {
    LOADED.get().map_or(COMPILED_IN.world, |files| &files.world)
}

pub(crate) fn towns() -> &'static [u8] {
    LOADED.get().map_or(COMPILED_IN.towns, |files| &files.towns)
}
