//! Other tools' XML files, an element at a time.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::{Problem, Puzzles, TextError, found};
use crate::game::{AnyGame, Element};
use crate::games;

/// No element of a puzzle has more attributes than this.
const ATTRIBUTES: usize = 16;

fn element(start: &BytesStart, line: usize) -> Result<Option<Element>, Error> {
    let mut attributes = std::collections::HashMap::new();
    for attribute in start.attributes().take(ATTRIBUTES) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        attributes.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value.into());
    }
    Ok(Some(Element { name: String::from_utf8_lossy(start.name().as_ref()).into(), attributes, line }))
}

fn elements(text: &str) -> impl Iterator<Item = Result<Element, TextError>> {
    let (mut reader, mut counted, mut line) = (Reader::from_str(text), 0, 1);
    let events = std::iter::from_fn(move || {
        let at = Some(reader.buffer_position() as usize).filter(|&at| at < text.len())?;
        line += text.get(std::mem::replace(&mut counted, at)..at)?.matches('\n').count();
        let read = reader.read_event().and_then(|event| match event {
            Event::Start(start) | Event::Empty(start) => element(&start, line),
            Event::End(end) => element(&BytesStart::new(format!("/{}", String::from_utf8_lossy(&end))), line),
            _ => Ok(None),
        });
        Some(read.map_err(|error| Problem::Other(format!("this is not valid XML ({error}); correct it")).at(line)))
    });
    events.filter_map(Result::transpose)
}

/// `None` unless the text is XML whose root some game knows.
pub fn puzzles(text: &str, game: Option<AnyGame>) -> Option<Puzzles<'_>> {
    let text = Some(text.trim_start_matches('\u{feff}')).filter(|text| text.trim_start().starts_with('<'))?;
    let root = elements(text).next()?.ok()?.name;
    let read = games::ALL.iter().find_map(|game| game.notation().xml_reader(&root))?;
    if let Some(error) = elements(text).find_map(Result::err) {
        return Some(Box::new(std::iter::once(Err(error))));
    }
    let mut elements = elements(text).flatten();
    let puzzles = std::iter::from_fn(move || read(&mut elements));
    Some(Box::new(puzzles.map(move |(line, read)| found(line, read.map_err(|mistake| (line, mistake)), game))))
}
