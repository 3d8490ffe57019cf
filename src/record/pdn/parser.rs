//! The strict reader: the tokens of one game, in the order of PDN's grammar, become a [`PdnGame`].

use super::game::{DEEPEST_VARIATION, Fault, Item, PdnGame};
use super::token::Token;
use super::writer::numbering;
use crate::record::tree::Note;

/// Keeps the report on one game in bounds.
const MOST_WARNINGS: usize = 1000;

#[derive(Default)]
pub struct Parser {
    pdn: PdnGame,
    /// The variations still open, each with the line of its bracket.
    variations: Vec<(usize, Vec<(usize, Item)>)>,
    /// The latest move number of the main line.
    number: Option<usize>,
}

impl Parser {
    pub fn take(&mut self, line: usize, token: Token) {
        if self.pdn.line == 0 && !matches!(token, Token::Item(Item::Note(_))) {
            self.pdn.line = line;
        }
        match token {
            // A bad game keeps its tags, to be known by.
            Token::Tag(tag) => self.pdn.tags.push(*tag),
            Token::End(result) => {
                self.pdn.terminated = true;
                self.pdn.closing_results.push((line, result));
            }
            _ if self.pdn.fault.is_some() => {}
            Token::BrokenTag => {
                let cause = "a tag must be written [Name \"value\"] on one line";
                self.fail(Fault::new(line, cause));
            }
            Token::Bad(fault) => self.fail(*fault),
            Token::OpenVariation if self.variations.len() == DEEPEST_VARIATION => {
                let cause = format!("variations may be {DEEPEST_VARIATION} deep at most");
                self.fail(Fault::new(line, cause));
            }
            Token::OpenVariation => self.variations.push((line, Vec::new())),
            Token::CloseVariation => match self.variations.pop() {
                Some((opened, items)) => self.push(opened, Item::Variation(items)),
                None => self.fail(Fault::new(line, "this bracket closes nothing").at(')')),
            },
            Token::Item(Item::Note(Note::Comment(text))) if text.is_empty() => {}
            Token::Item(item @ Item::Number { number, .. }) if self.variations.is_empty() => {
                // The first number is the one that the others are counted from.
                match self.number.replace(number) {
                    None => self.push(line, item),
                    Some(latest) if number < latest => {
                        let cause =
                            "the numbers go back here, but the moves are played as the game's next";
                        self.warn(Fault::new(line, cause).at(numbering(number, false)));
                    }
                    Some(_) => {}
                }
            }
            Token::Item(item) => self.push(line, item),
        }
    }

    pub fn warn(&mut self, warning: Fault) {
        let warnings = &mut self.pdn.warnings;
        if warnings.len() < MOST_WARNINGS {
            warnings.push(warning);
        } else if warnings.len() == MOST_WARNINGS {
            let cause = "from here on, warnings are left out";
            warnings.push(Fault::new(warning.line, cause));
        }
    }

    pub fn finish(mut self) -> PdnGame {
        if let Some(&(line, _)) = self.variations.first() {
            let cause = "the variation that opens here is never closed";
            self.fail(Fault::new(line, cause));
        }
        self.pdn
    }

    fn push(&mut self, line: usize, item: Item) {
        match self.variations.last_mut() {
            Some((_, items)) => items.push((line, item)),
            None => self.pdn.items.push((line, item)),
        }
    }

    fn fail(&mut self, fault: Fault) {
        self.pdn.fault.get_or_insert(fault);
    }
}
