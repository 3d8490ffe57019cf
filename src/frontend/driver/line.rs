//! The line that is being typed, with the earlier lines that can be recalled and the file names that complete it.

use std::fs;

use crate::store::collection::typed_path;
use crate::teletype::{LINE_LIMIT, LineDiscipline, visible};

/// How the line discipline knows an erasure.
pub const BACKSPACE: char = '\x08';
/// How many of the names that would fit are listed.
const LISTED_NAMES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryStep {
    Older,
    Newer,
}

#[derive(Default)]
pub struct TypedLine {
    /// The keys so far, erasures included.
    keys: String,
    /// The lines entered, the latest last.
    history: Vec<String>,
    /// The place in the history of the line shown, and what had been typed before any was recalled.
    recalled: Option<(usize, String)>,
}

impl TypedLine {
    pub fn keys(&self) -> &str {
        &self.keys
    }

    pub fn push(&mut self, character: char) {
        // One character over the limit is enough for the line to be refused.
        if self.keys.len() <= LINE_LIMIT || self.keys.chars().count() <= LINE_LIMIT {
            self.keys.push(character);
        }
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.recalled = None;
    }

    /// Types as many back-arrows as the line needs.
    pub fn erase(&mut self, discipline: &LineDiscipline) {
        let erasures = |text: String| BACKSPACE.to_string().repeat(text.chars().count());
        let text = discipline.read(&self.keys).text;
        self.keys = text
            .map(|text| self.keys.trim_end().to_owned() + &erasures(text))
            .unwrap_or_default();
    }

    /// Adds the line to the history without its slips, and gives it as it was typed.
    pub fn enter(&mut self, discipline: &LineDiscipline) -> String {
        let text = discipline.read(&self.keys).text.ok();
        self.history
            .extend(text.filter(|text| !text.is_empty() && self.history.last() != Some(text)));
        self.keys.clone()
    }

    pub fn recall(&mut self, recall: HistoryStep) {
        let (place, draft) = self
            .recalled
            .take()
            .unwrap_or_else(|| (self.history.len(), self.keys.clone()));
        let place = if recall == HistoryStep::Older {
            place.saturating_sub(1)
        } else {
            place + 1
        };
        (self.keys, self.recalled) = match self.history.get(place) {
            Some(line) => (line.clone(), Some((place, draft))),
            None => (draft, None),
        };
    }
}

/// What Tab makes of a line that ends in part of a file's name.
pub struct Completion {
    /// As much as all the names that fit have in common, beyond what is typed.
    pub addition: String,
    /// Says that no name fits, or which do if there are several.
    pub remark: Option<String>,
}

/// None where the line has not reached a file's name.
pub fn complete(keys: &str, discipline: &LineDiscipline) -> Option<Completion> {
    // The mark keeps the spaces before it from being trimmed.
    let mut text = discipline.read(&format!("{keys}.")).text.ok()?;
    text.pop();
    let (_, name) = text
        .split_once(char::is_whitespace)
        .filter(|_| discipline.is_verbatim_after(&text))?;
    let (name, closing) = name
        .trim_start()
        .strip_prefix('"')
        .map_or((name.trim_start(), ""), |name| (name, "\""));
    let (folder, start) = name.split_at(
        name.rfind(std::path::is_separator)
            .map_or(0, |last| last + 1),
    );

    let entries = typed_path(&format!("{folder}."))
        .ok()
        .and_then(|folder| fs::read_dir(folder).ok());
    let mut names: Vec<String> = (entries.into_iter().flatten().flatten())
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry)))
        .filter(|(name, _)| {
            name.starts_with(start) && name.starts_with('.') == start.starts_with('.')
        })
        .filter(|(name, _)| visible(name) == *name)
        .map(|(name, entry)| {
            if entry.path().is_dir() {
                name + "/"
            } else {
                name
            }
        })
        .collect();
    names.sort();
    let (addition, remark) = match &names[..] {
        [] => (
            String::new(),
            Some(format!("no file's name begins {}", visible(name))),
        ),
        [only] => (
            only[start.len()..].to_owned() + if only.ends_with('/') { "" } else { closing },
            None,
        ),
        [first, .., last] => {
            let pairs = first[start.len()..]
                .chars()
                .zip(last[start.len()..].chars());
            let mut listed = names[..names.len().min(LISTED_NAMES)].join("  ");
            if names.len() > LISTED_NAMES {
                listed += &format!("  and {} more", names.len() - LISTED_NAMES);
            }
            (
                pairs
                    .map_while(|(one, other)| (one == other).then_some(one))
                    .collect(),
                Some(listed),
            )
        }
    };
    Some(Completion { addition, remark })
}
