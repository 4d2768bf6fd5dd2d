//! The pages as a phone's host drives them. `browser/` tests them in Chromium and WebKit.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod about;
mod choice;
mod copies;
mod files;
mod first_run;
mod forms;
mod help;
mod helping;
mod hiding;
mod maps;
mod phone;
mod places;
mod relays;
mod review;
mod safety;
mod suggestions;
mod trips;
