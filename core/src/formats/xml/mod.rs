//! Walks an XML file, and hands its elements to the reader of GPX or of KML.

mod dialect;
mod gpx;
mod kml;

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use self::dialect::Dialect;
use super::collector::Collector;
use super::limits::{RECORD_BYTES, Ration, Text, XML_DEPTH, XML_NAME_BYTES};
use super::record::Outcome;
use crate::error::ensure;
use crate::formats::record::{damaged, too_large};
use crate::{AgentError, Problem, Result, Site};

pub fn read(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let mut reader = Reader::from_reader(text);
    reader.config_mut().expand_empty_elements = true;
    // Loggers write names such as "Fish & Chips" unescaped.
    reader.config_mut().allow_dangling_amp = true;
    let mut walk = Walk::default();
    let mut buffer = Vec::new();
    let mut line = 1;
    loop {
        ration.renew(RECORD_BYTES);
        out.stamps.line = Some(line);
        let step = reader.read_event_into(&mut buffer).map_err(malformed).and_then(|event| walk.step(event, out));
        if let Some(outcome) = step.map_err(|error| error.at(Site::line(line)))? {
            return Ok(outcome);
        }
        line += buffer.drain(..).filter(|&byte| byte == b'\n').count() as u64;
    }
}

fn malformed(error: quick_xml::Error) -> AgentError {
    match error {
        quick_xml::Error::Io(error) => Arc::try_unwrap(error).map_or_else(damaged, AgentError::from),
        error => damaged(format_args!("the XML is malformed or cut short ({error})")),
    }
}

#[derive(Default)]
struct Walk {
    dialect: Option<Box<dyn Dialect>>,
    path: Vec<String>,
    /// The text since the last tag.
    text: String,
}

impl Walk {
    /// Takes one event, and gives the outcome if it is the last.
    fn step(&mut self, event: Event, out: &mut Collector) -> Result<Option<Outcome>> {
        match event {
            Event::Start(tag) => return self.open(&tag, out),
            Event::End(_) => self.close(out)?,
            Event::Text(text) => self.append(&text)?,
            Event::CData(text) => self.append(&text)?,
            Event::GeneralRef(name) => {
                let character = name.resolve_char_ref().ok().flatten().map(String::from);
                self.append(character.as_deref().or(quick_xml::escape::resolve_xml_entity(&name)).unwrap_or("?"))?;
            }
            Event::Eof => return self.end().map(Some),
            _ => {}
        }
        Ok(None)
    }

    fn open(&mut self, tag: &BytesStart, out: &mut Collector) -> Result<Option<Outcome>> {
        ensure!(self.path.len() < XML_DEPTH, too_large(format_args!("elements are nested more than {XML_DEPTH} deep")));
        ensure!(
            tag.name().0.len() <= XML_NAME_BYTES,
            too_large(format_args!("an element's name is longer than {XML_NAME_BYTES} bytes"))
        );
        let name = tag.local_name().into_inner().to_ascii_lowercase();
        let dialect = match (&mut self.dialect, name.as_str()) {
            (Some(dialect), _) => dialect,
            (none, "gpx") => none.insert(Box::new(gpx::Gpx::default())),
            (none, "kml") => none.insert(Box::new(kml::Kml::default())),
            _ => return Ok(Some(Outcome::Foreign(Problem::NotHistory))),
        };
        if self.path.is_empty() {
            out.recognise();
        }
        self.path.push(name);
        self.text.clear();
        dialect.open(&self.path, tag);
        Ok(None)
    }

    fn close(&mut self, out: &mut Collector) -> Result<()> {
        if let Some(dialect) = &mut self.dialect {
            dialect.close(&self.path, self.text.trim(), out)?;
        }
        self.path.pop();
        self.text.clear();
        Ok(())
    }

    fn append(&mut self, text: &str) -> Result<()> {
        ensure!(
            (self.text.len() + text.len()) as u64 <= RECORD_BYTES,
            too_large(format_args!("a text is longer than {} MB", RECORD_BYTES >> 20))
        );
        self.text.push_str(text);
        Ok(())
    }

    fn end(&self) -> Result<Outcome> {
        match self.path.last() {
            Some(open) => Err(damaged(format_args!("the file is cut short inside <{open}>"))),
            None if self.dialect.is_some() => Ok(Outcome::Read),
            None => Ok(Outcome::Foreign(Problem::NotHistory)),
        }
    }
}
