//! One language's messages and formats, parsed once and then shared.

use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::memoizer::MemoizerKind;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use intl_memoizer::Memoizable;
use parking_lot::Mutex;
use unic_langid::LanguageIdentifier;

use crate::formats::Formats;
use crate::language::Choice;
use crate::pseudo;

/// The catalogues that have been needed so far. There are as many as the owner has tried languages and clocks.
static LOADED: Mutex<Vec<Arc<Catalogue>>> = Mutex::new(vec![]);

pub(crate) struct Catalogue {
    pub choice: Choice,
    twelve_hour: Option<bool>,
    pub is_right_to_left: bool,
    bundle: FluentBundle<FluentResource>,
    pub formats: Formats,
}

impl Catalogue {
    pub fn shared(choice: Choice, twelve_hour: Option<bool>) -> Arc<Self> {
        let mut loaded = LOADED.lock();
        let is_wanted = |known: &&Arc<Self>| {
            known.choice.tag == choice.tag && known.choice.locale == choice.locale && known.twelve_hour == twelve_hour
        };
        if let Some(known) = loaded.iter().find(is_wanted) {
            return known.clone();
        }
        let catalogue = Arc::new(Self::new(choice, twelve_hour));
        loaded.push(catalogue.clone());
        catalogue
    }

    fn new(choice: Choice, twelve_hour: Option<bool>) -> Self {
        let is_pseudo = choice.tag == pseudo::TAG;
        let is_right_to_left = is_pseudo || choice.source.fact("language-direction") == "rtl";
        let mut bundle = FluentBundle::new_concurrent(vec![choice.locale.id.to_string().parse().unwrap_or_default()]);
        // The tests hold that every message parses, and that no id is used twice.
        bundle.add_resource_overriding(
            FluentResource::try_new(choice.source.messages()).unwrap_or_else(|(parsed, _)| parsed),
        );
        bundle.set_formatter(Some(write_number));
        bundle.set_transform(is_pseudo.then_some(pseudo::lengthen));
        // A name in Latin letters must not reorder the sentence around it. Elsewhere the marks would only be litter.
        bundle.set_use_isolating(is_right_to_left);
        #[expect(clippy::expect_used, reason = "the data is built in, and falls back to the root locale")]
        let formats = Formats::new(&choice.locale, twelve_hour).expect("ICU4X has formats for every locale");
        Self { choice, twelve_hour, is_right_to_left, bundle, formats }
    }

    /// A missing message or argument fails the tests. A release shows the id, which is better than a crash.
    pub fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        let mut errors = vec![];
        let text =
            pattern.map(|pattern| self.bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "the message {id} could not be written: {errors:?}");
        let mut text = text.unwrap_or_else(|| id.into());
        // A sentence that ends in an abbreviation, such as "5 p. m.", needs no second full stop.
        if text.ends_with("..") && !text.ends_with("...") {
            text.pop();
        }
        text
    }
}

struct Numbers(DecimalFormatter);

impl Memoizable for Numbers {
    type Args = ();
    type Error = ();

    fn construct(language: LanguageIdentifier, (): ()) -> Result<Self, ()> {
        let locale: Locale = language.to_string().parse().map_err(drop)?;
        DecimalFormatter::try_new(locale.into(), Default::default()).map(Self).map_err(drop)
    }
}

/// Fluent by itself writes every number with a full stop and no grouping.
fn write_number(value: &FluentValue<'_>, memoizer: &impl MemoizerKind) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    let decimal: Decimal = number.as_string().parse().ok()?;
    memoizer.with_try_get_threadsafe::<Numbers, _, _>((), |numbers| numbers.0.format(&decimal).to_string()).ok()
}
