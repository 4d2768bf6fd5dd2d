//! Every language has every message, and every message is used.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers of tests fail as tests do")]

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Resource};
use regex::Regex;
use thereabouts_wording::languages;

/// The folders whose code words things.
const CODE: [&str; 8] = [
    "wording/src",
    "screens/src",
    "screens/templates",
    "cli/src",
    "android/agent/src/main",
    "android/app/src/main",
    "ios/Sources",
    "ios/App/Sources",
];
/// These selectors depend on the language's grammar, so a translation may have others.
const PLURAL_CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The source of each message of a language, by its id.
fn messages(tag: &str) -> BTreeMap<String, String> {
    let mut messages = BTreeMap::new();
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("languages").join(tag)) {
        let parsed = fluent_syntax::parser::parse_runtime(fs::read_to_string(&path).unwrap());
        let resource = parsed.unwrap_or_else(|(_, errors)| panic!("{} does not parse: {errors:?}", path.display()));
        for entry in resource.body {
            let Entry::Message(message) = &entry else { continue };
            let id = message.id.name.clone();
            let source = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
            assert!(messages.insert(id.clone(), source).is_none(), "{tag} has {id} twice");
        }
    }
    messages
}

fn code() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = CODE.iter().flat_map(|folder| files_under(&root.join(folder)));
    let is_code = |path: &PathBuf| {
        path.extension().is_some_and(|end| ["rs", "html", "kt", "swift"].map(OsStr::new).contains(&end))
    };
    files.filter(is_code).map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// What the first group of `pattern` matches anywhere in `text`.
fn matches(pattern: &Regex, text: &str) -> BTreeSet<String> {
    pattern.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn every_language_has_the_messages_that_english_has_and_no_others() {
    let english = messages("en");
    for language in languages() {
        let translated = messages(&language.tag);
        let missing: Vec<_> = english.keys().filter(|id| !translated.contains_key(*id)).collect();
        let extra: Vec<_> = translated.keys().filter(|id| !english.contains_key(*id)).collect();
        assert!(missing.is_empty() && extra.is_empty(), "{} lacks {missing:?} and adds {extra:?}", language.tag);
    }
}

/// A case that is left out would silently get the default's text, such as "your city" for an exact location.
#[test]
fn a_translation_has_the_variables_and_the_cases_of_its_original() {
    let variable = Regex::new(r"\$(\w+)").unwrap();
    let case = Regex::new(r"(?m)^\s*\*?\[([\w-]+)\]").unwrap();
    let english = messages("en");
    for language in languages() {
        for (id, translated) in messages(&language.tag) {
            let original = &english[&id];
            assert_eq!(matches(&variable, &translated), matches(&variable, original), "{id} in {}", language.tag);
            let mut needed = matches(&case, original);
            needed.retain(|key| !PLURAL_CATEGORIES.contains(&key.as_str()));
            assert!(needed.is_subset(&matches(&case, &translated)), "{id} in {} needs {needed:?}", language.tag);
        }
    }
}

#[test]
fn every_message_is_used() {
    let english = messages("en");
    let in_code = matches(&Regex::new(r#""([a-z0-9-]+)""#).unwrap(), &code());
    let in_messages =
        matches(&Regex::new(r"\{ ([a-z][a-z0-9-]*) \}").unwrap(), &english.values().cloned().collect::<String>());
    let unused: Vec<_> = english.keys().filter(|id| !in_code.contains(*id) && !in_messages.contains(*id)).collect();
    assert!(unused.is_empty(), "nothing uses {unused:?}");
}

/// An id that is chosen at run time is checked when it is used, by a debug assertion.
#[test]
fn every_message_that_the_code_names_is_there() {
    let english = messages("en");
    let call = Regex::new(r#"\b(?:say\(|[wW]ord(?:s|ing)(?:\(\))?\.text\((?:id: )?)\s*"([a-z0-9-]+)""#).unwrap();
    let named = matches(&call, &code());
    let missing: Vec<_> = named.iter().filter(|id| !english.contains_key(*id)).collect();
    assert!(!named.is_empty() && missing.is_empty(), "there is no message for {missing:?}");
}
