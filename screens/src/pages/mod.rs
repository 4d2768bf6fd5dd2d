//! A file for each screen: what it shows, and what its forms do.

pub mod about;
pub mod answering;
pub mod answers;
pub mod arrivals;
pub mod backup;
pub mod calendar;
pub mod contact;
pub mod conventions;
pub mod data;
pub mod diagnostics;
pub mod first_choice;
pub mod follow_up;
pub mod group;
pub mod help;
pub mod help_obstacles;
pub mod help_other_ways;
pub mod helping;
pub mod import_devices;
pub mod imported;
pub mod introductions;
pub mod log;
pub mod map_app;
pub mod maps;
pub mod new_place;
pub mod pairing;
pub mod people;
pub mod permissions;
pub mod person;
pub mod person_answer;
pub mod person_pairing;
pub mod place;
pub mod place_form;
pub mod places;
pub mod question;
pub mod question_line;
pub mod relay;
pub mod review;
pub mod rule_form;
pub mod rules;
pub mod settings;
pub mod suggestion_card;
pub mod suggestions;
pub mod timeline;
pub mod today;
pub mod today_health;
pub mod today_household;
pub mod trip;
pub mod trouble;
pub mod visits;
pub mod welcome;
pub mod working;

use thereabouts_core::policy::Precision;

/// The precisions at which something can be shared, from least to most.
const SHARED: [Precision; 3] = [Precision::City, Precision::Area, Precision::Exact];
