//! A made-up language for testing layouts: English that is 40% longer, on a page that runs from right to left.

use std::borrow::Cow;

/// Android's developer options have a locale of this name, for the same purpose.
pub(crate) const TAG: &str = "ar-XB";

/// Lengthens each word, since long words are what breaks a layout.
pub(crate) fn lengthen(text: &str) -> Cow<'_, str> {
    let mut longer = String::new();
    for word in text.split_inclusive(' ') {
        let length = if word.contains(char::is_alphabetic) { word.chars().count() } else { 0 };
        let (stem, rest) = word.split_at(word.trim_end_matches(|letter: char| !letter.is_alphabetic()).len());
        longer += stem;
        longer += &"ä".repeat((2 * length).div_ceil(5));
        longer += rest;
    }
    longer.into()
}
