//! The text from one sure beginning of a game to the next: its tags, or a move 1 after a result. In PDN that is one
//! game.

use std::collections::HashSet;

use super::game::{Fault, LARGEST_GAME, LARGEST_WRITTEN_GAME};
use super::tidy::{Fragment, FragmentKind};
use super::token::Token;
use crate::record::tags;

/// Games with no tags or numbers are gathered up to about this size, and then parted.
const LARGEST_BATCH: usize = 1 << 20;

#[derive(Default)]
pub struct GameText {
    pub fragments: Vec<Fragment>,
    /// Where it begins, in bytes.
    offset: usize,
    has_tags: bool,
    tag_names: HashSet<String>,
    /// Its first two tags have a blank line between them.
    is_double_spaced: bool,
    has_broken_tag: bool,
    has_moves: bool,
    /// A result or `*` follows its latest moves.
    has_end: bool,
    /// It is marked as one of ours that may be larger than others.
    is_large: bool,
    is_too_large: bool,
}

impl GameText {
    /// `above` is the text that stands above its beginning at `offset`.
    pub fn new(above: Vec<Fragment>, offset: usize) -> Self {
        Self {
            fragments: above,
            offset,
            ..Self::default()
        }
    }

    pub fn is_ended_by(&self, fragment: &Fragment, offset: usize) -> bool {
        let name = match &fragment.kind {
            FragmentKind::Token(Token::Tag(tag)) => tag.name.as_str(),
            FragmentKind::Token(Token::BrokenTag) => "",
            FragmentKind::Run(run) if run.is_main_line() && self.has_moves && self.has_end => {
                return run.is_first() || offset - self.offset > LARGEST_BATCH;
            }
            _ => return false,
        };
        if self.has_moves || self.has_end {
            return true;
        }
        // A problem may be all tags, and yet one game may have the same tag twice.
        let is_set_apart = self.fragments.last().is_some_and(|last| {
            !last.is_tag() || (last.paragraph != fragment.paragraph && !self.is_double_spaced)
        });
        if self.tag_names.contains(name) {
            is_set_apart || self.tag_names.contains(tags::FEN)
        } else {
            is_set_apart && self.has_broken_tag
        }
    }

    /// People also put tags below a game's moves or among them. A tag that it already has must be another game's.
    pub fn could_go_on_with(&self, fragment: &Fragment) -> bool {
        let FragmentKind::Token(Token::Tag(tag)) = &fragment.kind else {
            return false;
        };
        self.has_moves && !self.has_end && !self.tag_names.contains(&tag.name)
    }

    /// `end` is the offset of the fragment's end.
    pub fn push(&mut self, fragment: Fragment, end: usize) {
        match &fragment.kind {
            FragmentKind::Token(Token::Tag(tag)) if !self.is_too_large => {
                if let (1, Some(last)) = (self.tag_names.len(), self.fragments.last()) {
                    self.is_double_spaced = last.paragraph != fragment.paragraph;
                }
                self.is_large |= !self.has_tags && tag.name == tags::LARGE;
                self.tag_names.insert(tag.name.clone());
            }
            FragmentKind::Token(Token::BrokenTag) => self.has_broken_tag = true,
            FragmentKind::Token(Token::End(_)) => self.has_end = self.has_tags || self.has_moves,
            FragmentKind::Token(Token::Bad(_) | Token::OpenVariation) => self.has_moves = true,
            FragmentKind::Doubtful(..) => self.has_moves |= self.has_tags,
            FragmentKind::Run(run) if run.is_main_line() => {
                self.has_moves = true;
                self.has_end = false;
            }
            _ => {}
        }
        self.has_tags |= fragment.is_tag();
        let largest = if self.is_large {
            LARGEST_WRITTEN_GAME
        } else {
            LARGEST_GAME
        };
        if end - self.offset <= largest {
            self.fragments.push(fragment);
        } else if !self.is_too_large {
            // Nothing more is kept, so that memory stays in bounds.
            self.is_too_large = true;
            self.has_moves = true;
            let line = self.fragments.first().unwrap_or(&fragment).line;
            let fault = Fault::new(line, format!("a game may be {} MiB at most", largest >> 20));
            let kind = FragmentKind::Token(Token::Bad(Box::new(fault)));
            self.fragments.retain(Fragment::is_tag);
            self.fragments.push(Fragment { kind, ..fragment });
        }
    }
}
