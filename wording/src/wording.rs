//! [`Wording`] itself: whose conventions hold, and writing one message.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use fluent_bundle::{FluentArgs, FluentValue};
use thereabouts_core::policy::Day;
use thereabouts_core::{Conventions, Instant, Now};

use crate::catalogue::Catalogue;
use crate::formats::{first_weekday, uses_miles};
use crate::language::SystemLocale;

/// How to word things for one owner at one moment. It is quick to make and to clone.
#[derive(Clone, uniffi::Object)]
pub struct Wording {
    pub(crate) catalogue: Arc<Catalogue>,
    /// Instants are told in this zone, and without a date if they fall today.
    pub(crate) now: Now,
    miles: bool,
    first_weekday: Day,
}

#[uniffi::export]
impl Wording {
    /// What the owner has `chosen` in the settings comes before what the `system` says.
    #[uniffi::constructor]
    pub fn new(system: &SystemLocale, chosen: &Conventions, now: &Now) -> Self {
        let region = system.locales().next();
        let twelve_hour = chosen.twelve_hour.or(system.twelve_hour);
        let usual_weekday = || region.as_ref().and_then(first_weekday);
        Self {
            catalogue: Catalogue::shared(system.choose(chosen.language.as_deref()), twelve_hour),
            now: now.clone(),
            miles: chosen.miles.or(system.miles).unwrap_or_else(|| region.as_ref().is_some_and(uses_miles)),
            first_weekday: chosen.first_weekday.or(system.first_weekday).or_else(usual_weekday).unwrap_or(Day::Mon),
        }
    }

    /// The tag of the language in use, such as `de`.
    pub fn language(&self) -> String {
        self.catalogue.choice.tag.into()
    }

    /// Whether that language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.catalogue.is_right_to_left
    }

    /// A message by its id, for a host's own strings.
    #[uniffi::method(default(arguments = None))]
    pub fn text(&self, id: &str, arguments: Option<HashMap<String, String>>) -> String {
        self.catalogue.format(id, &arguments.into_iter().flatten().collect())
    }
}

impl Wording {
    /// British English with kilometres, whatever the system says.
    pub fn english(twelve_hour: bool, now: &Now) -> Self {
        Self::new(
            &SystemLocale::default(),
            &Conventions { twelve_hour: Some(twelve_hour), ..Conventions::default() },
            now,
        )
    }

    /// The same as of another moment, for telling of the past as it was then.
    #[must_use]
    pub fn at(&self, time: Instant) -> Self {
        Self { now: self.now.at(time), ..self.clone() }
    }

    /// Whether distances are in miles and feet.
    pub fn uses_miles(&self) -> bool {
        self.miles
    }

    /// The days in the order in which the owner's calendar has them.
    pub fn week(&self) -> [Day; 7] {
        let mut days = Day::ALL;
        days.rotate_left(self.first_weekday as usize);
        days
    }

    /// The message `id`. Give it its arguments with [`Message::with`], and then display it or make a `String` of it.
    pub fn say(&self, id: &'static str) -> Message<'_> {
        Message { catalogue: &self.catalogue, id, arguments: FluentArgs::new() }
    }

    /// "a, b and c".
    pub fn and(&self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.catalogue.formats.and.format(strings(items).iter()).to_string()
    }

    /// "a, b or c".
    pub fn or(&self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.catalogue.formats.or.format(strings(items).iter()).to_string()
    }

    /// A number, with the owner's decimal sign and grouping.
    pub fn number(&self, number: impl Argument) -> String {
        self.say("number").with("number", number).into()
    }
}

fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

/// `text` with a capital first letter, for a phrase that is to stand by itself.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A message that is being given its arguments.
pub struct Message<'a> {
    catalogue: &'a Catalogue,
    id: &'static str,
    arguments: FluentArgs<'static>,
}

impl Message<'_> {
    /// Sets the variable `$name`.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Argument) -> Self {
        self.arguments.set(name, value.value());
        self
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.catalogue.format(self.id, &self.arguments))
    }
}

impl From<Message<'_>> for String {
    fn from(message: Message<'_>) -> Self {
        message.catalogue.format(message.id, &message.arguments)
    }
}

/// What a message can be given: text, a number that plurals go by, or a truth value that selects `[yes]` or `[no]`.
pub trait Argument {
    /// The same for Fluent.
    fn value(&self) -> FluentValue<'static>;
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'static> {
        T::value(self)
    }
}

impl Argument for bool {
    fn value(&self) -> FluentValue<'static> {
        if *self { "yes" } else { "no" }.into()
    }
}

macro_rules! arguments {
    (text: $($text:ty),+; numbers: $($number:ty),+) => {
        $(impl Argument for $text {
            fn value(&self) -> FluentValue<'static> {
                self.to_string().into()
            }
        })+
        $(impl Argument for $number {
            fn value(&self) -> FluentValue<'static> {
                (*self).into()
            }
        })+
    };
}

arguments!(text: str, String, Message<'_>; numbers: u16, u32, u64, usize, i64, f64);
