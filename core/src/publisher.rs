//! The servers that the app offers by default. Whoever publishes it sets these variables when building.

/// Gives the value of a variable at build time, or else a default.
macro_rules! built_with {
    ($variable:literal, $default:literal) => {
        match option_env!($variable) {
            Some(value) => value,
            None => $default,
        }
    };
}

/// The relay that is offered first, without a slash at its end.
pub const RELAY: &str = built_with!("THEREABOUTS_RELAY", "https://ntfy.sh");
/// Its terms of use, which are linked where it is chosen.
pub const RELAY_TERMS: &str = built_with!("THEREABOUTS_RELAY_TERMS", "https://docs.ntfy.sh/terms/");
/// The map of the planet from which regions are cut.
pub const MAP_SERVER: &str =
    built_with!("THEREABOUTS_MAP_SERVER", "https://data.source.coop/protomaps/openstreetmap/v4.pmtiles");
