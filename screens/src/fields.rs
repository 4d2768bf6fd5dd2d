//! The fields of a request: those of its form, and then those of its query.

use std::str::FromStr;

use crate::PageRequest;
use crate::failure::{Failure, Result};

pub struct Fields(Vec<(String, String)>);

impl Fields {
    /// The name of the page, and the fields.
    pub fn of(request: &PageRequest) -> (&str, Self) {
        let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
        let parts = [request.form.as_deref().unwrap_or_default(), query];
        let fields = parts.iter().flat_map(|part| url::form_urlencoded::parse(part.as_bytes()).into_owned());
        (path.trim_start_matches('/'), Self(fields.collect()))
    }

    pub fn all(&self, name: &str) -> Vec<String> {
        self.0.iter().filter(|(known, _)| known == name).map(|(_, value)| value.clone()).collect()
    }

    /// Exactly as it was typed.
    pub fn raw(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }

    /// Trimmed, since phones' keyboards add a space after a word.
    pub fn text(&self, name: &str) -> &str {
        self.raw(name).trim()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        self.text(name).parse().map_err(|_| Failure::Missing { field: name.into() })
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.has(name).then(|| self.get(name)).transpose()
    }
}
