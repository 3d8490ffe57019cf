//! Reads what stands in round brackets: a variation if it has moves, and else a remark in its writer's own words.

use super::game::{FORCED_MOVE, Item, tidy_comment};
use super::token::{self, Scanned, Token, is_space, prose_length};
use super::writer::{numbering, spell_items};
use crate::record::tree::Note;

/// The token at the start of `text`. All the words up to the next move or bracket are one piece of prose.
pub fn scan(text: &str) -> Scanned {
    let ends_prose = |token: &Token, at: usize| match token {
        Token::Move(_) | Token::Setup(_) | Token::OpenVariation | Token::CloseVariation => true,
        Token::Numbering { .. } => {
            let numbered = token::scan(&text[at..]).map_or("", |(_, length)| &text[at + length..]);
            matches!(
                token::scan(numbered.trim_start_matches(is_space)),
                Some((Token::Move(_) | Token::Pass, _))
            )
        }
        _ => false,
    };
    let (token, length) = token::scan(text)?;
    let begins_prose = match token {
        Token::Word(_) | Token::NoteMark(_) | Token::BareNumber(_) | Token::End(_) => true,
        Token::Numbering { .. } => !ends_prose(&token, 0),
        Token::Punctuation => text
            .strip_prefix("...")
            .or(text.strip_prefix('…'))
            .is_some_and(token::starts_with_word),
        _ => false,
    };
    if !begins_prose {
        return Some((token, length));
    }
    let length = prose_length(text, ends_prose);
    Some((Token::Prose(text[..length].to_owned()), length))
}

/// What has been read since a bracket opened.
#[derive(Default)]
pub struct Brackets {
    items: Vec<(usize, Item)>,
    /// Words outside braces, which become a comment.
    prose: String,
}

impl Brackets {
    pub fn take(&mut self, token: Token, line: usize) {
        let item = match token {
            Token::Prose(text) => return self.prose.extend([&text, " "]),
            Token::Numbering { number, continued } => Item::Numbering(numbering(number, continued)),
            Token::Move(written) => Item::Move(written),
            Token::Pass => Item::Pass,
            Token::Setup(position) => Item::Setup(position),
            Token::Glyph(glyph) => Item::Note(Note::Glyph(glyph)),
            Token::Star => Item::Note(Note::Glyph(FORCED_MOVE.to_owned())),
            Token::Comment(text) | Token::LineComment(text) => {
                Item::Note(Note::Comment(tidy_comment(&text)))
            }
            _ => return,
        };
        self.push(line, item);
    }

    /// Takes what stood in inner brackets. Within prose, a remark keeps its own.
    pub fn take_inner(&mut self, line: usize, item: Item) {
        match item {
            Item::Note(Note::Comment(remark)) if !self.prose.is_empty() => {
                self.prose.extend(["(", &remark, ") "])
            }
            item => self.push(line, item),
        }
    }

    pub fn finish(mut self, line: usize) -> Item {
        self.end_prose(line);
        if self
            .items
            .iter()
            .any(|(_, item)| item.is_turn() || matches!(item, Item::Variation(_)))
        {
            Item::Variation(self.items)
        } else {
            Item::Note(Note::Comment(tidy_comment(
                &spell_items(&self.items).replace(['{', '}'], ""),
            )))
        }
    }

    fn push(&mut self, line: usize, item: Item) {
        self.end_prose(line);
        self.items.push((line, item));
    }

    fn end_prose(&mut self, line: usize) {
        if !self.prose.is_empty() {
            self.items.push((
                line,
                Item::Note(Note::Comment(tidy_comment(&std::mem::take(
                    &mut self.prose,
                )))),
            ));
        }
    }
}
