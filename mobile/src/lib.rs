//! The one library that phones load: the agent, its wording, the pages, and the glue for a JVM.

#[cfg(not(target_vendor = "apple"))]
mod jvm;

thereabouts_core::uniffi_reexport_scaffolding!();
thereabouts_wording::uniffi_reexport_scaffolding!();
#[cfg(feature = "screens")]
thereabouts_screens::uniffi_reexport_scaffolding!();
