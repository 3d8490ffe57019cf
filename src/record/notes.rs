//! The notes on a move: its mark, its comments and the mover's clock. How they are read, edited and compared.

use std::time::Duration;

use super::clocks::whole_seconds;
use super::tags;
use super::tree::{Node, NodeId, Note, Record};
use crate::game::Rules;

/// The marks in the order of their numeric glyphs, from `$1` on. A star is the only move.
pub const MARKS: [&str; 7] = ["!", "?", "!!", "??", "!?", "?!", "*"];
/// PDN keeps the star for the end of a game.
const STAR_GLYPH: &str = "$7";

impl Note {
    /// As a book prints it, however the file wrote it.
    pub fn mark(&self) -> Option<&str> {
        let Self::Glyph(glyph) = self else {
            return None;
        };
        let Some(number) = glyph.strip_prefix('$') else {
            return Some(glyph);
        };
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        MARKS.get(index).copied()
    }

    /// The comment that says how much time the mover has left.
    pub fn of_clock(left: Duration) -> Self {
        let seconds = whole_seconds(left);
        let hours = seconds / 3600;
        let minutes = seconds / 60 % 60;
        Self::Comment(format!("[%clk {hours}:{minutes:02}:{:02}]", seconds % 60))
    }

    /// The text of a comment that is meant to be read, as a clock's is not.
    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Comment(text) if !text.is_empty() && self.clock().is_none() => Some(text),
            _ => None,
        }
    }

    /// The time that the mover had left, if this is a comment that holds nothing but PDN's `[%clk 0:04:57]`.
    pub fn clock(&self) -> Option<Duration> {
        let Self::Comment(text) = self else {
            return None;
        };
        let time = text.strip_prefix("[%clk ")?.strip_suffix(']')?;
        let mut seconds = 0;
        let mut fields = time.split(':');
        for _ in 0..3 {
            seconds = 60 * seconds + u64::from(fields.next()?.parse::<u16>().ok()?);
        }
        match fields.next() {
            None => Some(Duration::from_secs(seconds)),
            Some(_) => None,
        }
    }
}

impl<P: Rules> Node<P> {
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.all_notes().filter_map(Note::words)
    }

    fn all_notes(&self) -> impl Iterator<Item = &Note> {
        self.introduction.iter().chain(&self.notes)
    }

    /// After its other comments, and before the side lines that follow those.
    pub fn add_comment(&mut self, comment: Note) {
        let is_said_of_move = |note: &Note| matches!(note, Note::Comment(_) | Note::Glyph(_));
        let last = self.notes.iter().rposition(is_said_of_move);
        self.notes.insert(last.map_or(0, |last| last + 1), comment);
    }

    pub fn clear_comments(&mut self) {
        self.introduction.retain(|note| note.words().is_none());
        self.notes.retain(|note| note.words().is_none());
    }

    /// In place of any that it has.
    pub fn set_mark(&mut self, mark: Option<&str>) {
        self.notes.retain(|note| note.mark().is_none());
        if let Some(mark) = mark {
            let glyph = if mark == "*" { STAR_GLYPH } else { mark };
            self.notes.insert(0, Note::Glyph(glyph.to_owned()));
        }
    }

    /// In place of any that it has.
    pub fn set_clock(&mut self, left: Duration) {
        self.notes.retain(|note| note.clock().is_none());
        self.add_comment(Note::of_clock(left));
    }
}

impl<P: Rules> Record<P> {
    /// Whether this has every turn and note of `old`, its result, and a value for each of its tags.
    pub fn holds_all_of(&self, old: &Self) -> bool {
        let keeps_result =
            old.stated_outcome().is_none() || old.stated_outcome() == self.stated_outcome();
        let keeps_tag = |(name, value): &(String, String)| {
            let says_nothing = !tags::is_known(value) || value == "*" || tags::is_derived(name);
            says_nothing || name == tags::RESULT || self.tags.known(name).is_some()
        };
        if self.start() != old.start() || !keeps_result || !old.tags.0.iter().all(keeps_tag) {
            return false;
        }
        let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((old_node, node)) = pairs.pop() {
            let is_kept = |note: &Note| {
                *note == Note::SideLine || self.tree[node].all_notes().any(|kept| kept == note)
            };
            if !old.tree[old_node].all_notes().all(is_kept) {
                return false;
            }
            for old_child in old.tree[old_node].children() {
                let turn = old.tree[old_child].turn();
                match turn.and_then(|turn| self.tree.child_by(node, turn)) {
                    Some(child) => pairs.push((old_child, child)),
                    None => return false,
                }
            }
        }
        true
    }
}
