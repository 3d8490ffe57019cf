//! Splits a stream of tokens into games. A fault spoils only the game that it stands in.

use std::collections::HashSet;
use std::io::{self, Read};

use super::brackets::Brackets;
use super::game::{
    DEEPEST_VARIATION, FORCED_MOVE, Fault, Item, LARGEST_GAME, LARGEST_WRITTEN_GAME, PdnGame,
    StatedResult, Tag, tidy_comment,
};
use super::layout::{Context, Gap, Place, heading_length};
use super::lexer::{Lexeme, Lexer};
use super::token::{self, Token};
use super::writer::{numbering, write_result};
use super::{other_formats, prose};
use crate::game::Outcome;
use crate::record::tags;
use crate::record::tree::Note;

/// These keep memory in bounds, however much prose a file has.
const MOST_WARNINGS: usize = 1000;
const MOST_NOTE_MARKS: usize = 100;

/// The games of a collection, read one at a time.
pub struct PdnReader<R> {
    lexer: Lexer<R>,
    draft: Draft,
    /// Kept until another game begins, so that text after the last game can be reported with it.
    finished: Option<PdnGame>,
}

impl<R: Read> PdnReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            lexer: Lexer::new(source),
            draft: Draft::default(),
            finished: None,
        }
    }

    fn read(&mut self) -> io::Result<Option<PdnGame>> {
        while let Some(lexeme) = self.lexer.next(&self.draft.context())? {
            if self.draft.is_ended_by(&lexeme) {
                let next = Draft {
                    follows_game: true,
                    ..Draft::default()
                };
                self.finished = Some(std::mem::replace(&mut self.draft, next).finish());
            }
            self.draft.take(lexeme);
            if self.finished.is_some() && self.draft.has_begun() {
                return Ok(self.finished.take());
            }
        }
        let last = std::mem::take(&mut self.draft);
        if last.has_begun() {
            return Ok(Some(last.finish()));
        }
        match (self.finished.take(), last.into_warnings()) {
            (Some(mut game), warnings) => {
                game.warnings.extend(warnings);
                Ok(Some(game))
            }
            (None, warnings) => warnings.first().map_or(Ok(None), |first| {
                Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    format!("it holds no game; {first}"),
                ))
            }),
        }
    }
}

impl<R: Read> Iterator for PdnReader<R> {
    type Item = io::Result<PdnGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A game being read.
#[derive(Default)]
struct Draft {
    pdn: PdnGame,
    /// Where its first token began.
    start: Option<u64>,
    tag_names: HashSet<String>,
    double_spaced: bool,
    /// A heading such as `Game 2` stands above it.
    has_heading: bool,
    follows_game: bool,
    turns: usize,
    /// The latest move number, and how many turns came before it.
    numbered: Option<(usize, usize)>,
    note_marks: Vec<String>,
    /// The variations still open, each with the line of its bracket.
    variations: Vec<(usize, Brackets)>,
    latest: Latest,
}

/// The kind of the latest token, where the next one's meaning depends on it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Latest {
    Tag,
    Move,
    /// A star against a move, which marks it as forced unless the game ends there.
    Star,
    BareNumber,
    Prose,
    #[default]
    Other,
}

/// Such as `Game 2`.
fn is_game_heading(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("Game"))
        && words.any(|word| word.contains(char::is_numeric))
}

impl Draft {
    /// Comments alone are no game: they wait for the next one.
    fn has_begun(&self) -> bool {
        self.pdn.line > 0
    }

    fn is_open(&self) -> bool {
        self.has_begun() && !self.pdn.terminated
    }

    fn context(&self) -> Context<'_> {
        let is_open = self.is_open();
        Context {
            place: match self.variations.is_empty() {
                _ if !is_open => Place::BetweenGames,
                true => Place::MainLine,
                false => Place::Variation,
            },
            turns: if is_open { self.turns } else { 0 },
            next_number: if is_open { self.next_number() } else { 1 },
            is_announced: !self.pdn.terminated
                && (!self.pdn.tags.is_empty() || self.has_heading && self.turns == 0),
            follows_game: self.follows_game || self.pdn.terminated,
            note_marks: &self.note_marks,
        }
    }

    /// A problem may begin with the second player, or at any number, so the count goes from the latest number.
    fn next_number(&self) -> usize {
        let by_count = self.turns / 2 + 1;
        self.numbered.map_or(by_count, |(number, turns)| {
            number.saturating_add(usize::from(self.turns > turns))
        })
    }

    fn is_ended_by(&self, Lexeme { token, gap, .. }: &Lexeme) -> bool {
        match token {
            _ if !self.has_begun() => false,
            Token::Comment(_) if *gap < Gap::Line => false,
            Token::Footnote(_) => false,
            Token::Prose(text) if self.pdn.terminated => {
                *gap == Gap::BlankLine || is_game_heading(text)
            }
            Token::End(_) | Token::ResultInWords(_) | Token::Star => {
                self.pdn.terminated && *gap == Gap::BlankLine
            }
            Token::Position(_) if self.turns > 0 || self.pdn.tag(tags::FEN).is_some() => true,
            _ if self.pdn.terminated => true,
            Token::Tag { .. } | Token::BrokenTag
                if self.turns > 0 || !self.variations.is_empty() =>
            {
                true
            }
            // A problem may be all tags, and yet one game may have the same tag twice.
            Token::Tag { name, .. } => {
                let set_apart =
                    self.latest != Latest::Tag || (*gap == Gap::BlankLine && !self.double_spaced);
                let follows_bare_position = self.tag_names.is_empty() && !self.pdn.tags.is_empty();
                if follows_bare_position {
                    true
                } else if self.tag_names.contains(name) {
                    set_apart || self.tag_names.contains(tags::FEN)
                } else {
                    set_apart && self.pdn.fault.is_some()
                }
            }
            // Bare lists of moves have only their headings and numbers to part them.
            Token::Prose(text)
                if *gap == Gap::BlankLine && heading_length(text) == Some(text.len()) =>
            {
                self.turns > 0
            }
            Token::Comment(text) | Token::Prose(text) if *gap >= Gap::Line => {
                self.tag_names.is_empty()
                    && self.turns > 0
                    && self.variations.is_empty()
                    && is_game_heading(text)
            }
            Token::Numbering {
                number: 1,
                continued: false,
            } => {
                let least_gap = if self.variations.is_empty() {
                    Gap::Line
                } else {
                    Gap::BlankLine
                };
                self.tag_names.is_empty() && self.turns > 1 && *gap >= least_gap
            }
            _ => false,
        }
    }

    fn take(
        &mut self,
        Lexeme {
            token,
            line,
            gap,
            span,
            is_doubtful,
        }: Lexeme,
    ) {
        if !self.is_open()
            && let Token::Prose(text) | Token::Footnote(text) = &token
        {
            self.has_heading |= is_game_heading(text);
            return self.report(text, line);
        }
        if is_doubtful && let Token::Move(written) = &token {
            self.warn(
                Fault::new(
                    line,
                    "this is played, though words outside braces share its line",
                )
                .at(written),
            );
        }
        let is_stray = matches!(
            token,
            Token::Comment(_)
                | Token::LineComment(_)
                | Token::Star
                | Token::End(_)
                | Token::ResultInWords(_)
        );
        if !self.has_begun() && !is_stray {
            self.pdn.line = line;
        }
        let is_large = self
            .pdn
            .tags
            .first()
            .is_some_and(|tag| tag.name == tags::LARGE);
        let largest = if is_large {
            LARGEST_WRITTEN_GAME
        } else {
            LARGEST_GAME
        };
        if span.1 - *self.start.get_or_insert(span.0) > largest as u64 {
            self.pdn.line = if self.has_begun() {
                self.pdn.line
            } else {
                line
            };
            self.pdn.items = Vec::new();
            self.fail(Fault::new(
                self.pdn.line,
                format!("a game may be {} MiB at most", largest >> 20),
            ));
        }
        let latest = std::mem::take(&mut self.latest);
        match token {
            Token::Tag { name, value } => self.take_tag(Tag { name, value, line }, gap),
            Token::BrokenTag => {
                self.latest = Latest::Tag;
                self.fail(Fault::new(
                    line,
                    "a tag must be written [Name \"value\"] on one line",
                ));
            }
            Token::UnclosedComment => self.fail(Fault::new(
                line,
                "the comment that opens here is never closed",
            )),
            Token::OpenVariation if self.variations.len() == DEEPEST_VARIATION => {
                self.fail(Fault::new(
                    line,
                    format!("variations may be {DEEPEST_VARIATION} deep at most"),
                ));
            }
            Token::OpenVariation => self.variations.push((line, Brackets::default())),
            Token::CloseVariation => {
                self.close_variation(line, latest == Latest::BareNumber && gap == Gap::None)
            }
            token => match self.variations.last_mut() {
                Some((_, variation)) if self.pdn.fault.is_none() => variation.take(token, line),
                Some(_) => {}
                None => self.take_main_line(token, line, gap, latest),
            },
        }
    }

    fn take_tag(&mut self, tag: Tag, gap: Gap) {
        self.latest = Latest::Tag;
        if tag.name != tags::FEN && prose::position_length(&tag.value).is_some() {
            self.report(&tag.value, tag.line);
        }
        if self.pdn.tags.len() == 1 {
            self.double_spaced = gap == Gap::BlankLine;
        }
        // A faulty game keeps its tags, to be known by, unless there are absurdly many.
        const MOST_TAGS_AFTER_FAULT: usize = 100;
        if self.pdn.fault.is_none() || self.pdn.tags.len() < MOST_TAGS_AFTER_FAULT {
            self.tag_names.insert(tag.name.clone());
            self.pdn.tags.push(tag);
        }
    }

    fn close_variation(&mut self, line: usize, ends_move_number: bool) {
        match self
            .variations
            .pop()
            .map(|(opened, variation)| (opened, variation.finish(opened)))
        {
            None if ends_move_number => {}
            None => self.fail(Fault::new(line, "this bracket closes nothing").at(')')),
            Some((_, Item::Note(Note::Comment(text)))) if text.is_empty() => {}
            Some((opened, item)) => match (self.variations.last_mut(), &item) {
                (Some((_, outer)), _) => outer.take_inner(opened, item),
                (None, Item::Note(Note::Comment(remark))) => {
                    self.note_mark(remark);
                    self.report(remark, opened);
                    self.push(opened, item);
                }
                (None, _) => self.push(opened, item),
            },
        }
    }

    fn take_main_line(&mut self, token: Token, line: usize, gap: Gap, latest: Latest) {
        match token {
            Token::Move(written) => self.push_turn(line, Item::Move(written)),
            Token::Pass => self.push_turn(line, Item::Pass),
            Token::Setup(position) => self.push_turn(line, Item::Setup(position)),
            Token::Position(value) => self.pdn.tags.push(Tag {
                name: tags::FEN.to_owned(),
                value,
                line,
            }),
            Token::Star if latest == Latest::Move && gap == Gap::None => {
                self.note_mark("*");
                self.push_note(line, Note::Glyph(FORCED_MOVE.to_owned()));
                self.latest = Latest::Star;
            }
            Token::Star | Token::End(None) => self.pdn.terminated = self.has_begun(),
            Token::End(Some(outcome)) => {
                self.take_result(Some(outcome), write_result(outcome), line)
            }
            Token::ResultInWords(words) => {
                // The words may say more than the result does, such as who resigned.
                if self.is_open() {
                    self.push_note(line, Note::Comment(tidy_comment(&words)));
                }
                self.take_result(prose::read_result(&words), &words, line);
            }
            Token::Numbering { number, .. } => self.take_number(number, line),
            Token::BareNumber(number)
                if number == self.turns / 2 + 1 || number == self.next_number() =>
            {
                self.take_number(number, line);
                self.latest = Latest::BareNumber;
            }
            Token::BareNumber(number) => {
                self.fail(Fault::new(line, "this is not a move").at(number))
            }
            Token::Word(word) if self.turns == 0 && other_formats::is_chess_opening(&word) => {
                self.turns += 1;
                self.fail(Fault::foreign(line, "this is a game of chess").at(word));
            }
            // It may be a mistyped move, so it is never passed off as a remark.
            Token::Word(word) if word.contains(char::is_numeric) => {
                self.fail(Fault::new(line, "this is not a move").at(word));
            }
            Token::Word(text) | Token::Prose(text) | Token::Footnote(text) => {
                self.take_prose(&text, line, gap, latest)
            }
            Token::NoteMark(mark) => {
                self.note_mark(&mark);
                self.push_note(line, Note::Comment(mark));
            }
            Token::Glyph(glyph) => self.push_note(line, Note::Glyph(glyph)),
            Token::Comment(text) | Token::LineComment(text) => {
                self.push_note(line, Note::Comment(tidy_comment(&text)))
            }
            Token::Punctuation => self.latest = latest,
            _ => {}
        }
    }

    fn take_number(&mut self, number: usize, line: usize) {
        if self.numbered.is_some_and(|(latest, _)| number < latest) {
            let cause = "the numbers go back here, but the moves are played as the game's next";
            self.warn(Fault::new(line, cause).at(numbering(number, false)));
        }
        self.numbered = Some((number, self.turns));
    }

    fn take_result(&mut self, outcome: Option<Outcome>, written: &str, line: usize) {
        match outcome.filter(|_| self.has_begun() && self.pdn.closing_results.len() < MOST_WARNINGS)
        {
            Some(outcome) => self.pdn.closing_results.push(StatedResult {
                outcome,
                written: written.to_owned(),
                line,
            }),
            None => self.report(written, line),
        }
        self.pdn.terminated = self.has_begun();
    }

    /// Within a game, prose becomes a comment, one for each paragraph.
    fn take_prose(&mut self, text: &str, line: usize, gap: Gap, latest: Latest) {
        if let Some(word) = text.split_whitespace().find(|word| word.contains('}')) {
            return self.fail(Fault::new(line, "this brace closes nothing").at(word));
        }
        if let Some(word) = text
            .split(token::is_space)
            .find(|word| word.contains(char::is_control))
        {
            return self.fail(Fault::new(line, "this is not a move").at(word));
        }
        self.report(text, line);
        self.latest = Latest::Prose;
        match self.pdn.items.last_mut() {
            Some((_, Item::Note(Note::Comment(comment))))
                if latest == Latest::Prose && gap < Gap::BlankLine =>
            {
                comment.extend([" ", &tidy_comment(text)]);
            }
            _ => self.push_note(line, Note::Comment(tidy_comment(text))),
        }
    }

    /// All prose comes here, whether it is kept as a comment or passed over as a title.
    fn report(&mut self, text: &str, line: usize) {
        if let Some(warning) = Fault::in_prose(text, line) {
            self.warn(warning);
        }
    }

    fn warn(&mut self, warning: Fault) {
        match self.pdn.warnings.len() {
            ..MOST_WARNINGS => self.pdn.warnings.push(warning),
            MOST_WARNINGS => self.pdn.warnings.push(Fault::new(
                warning.line,
                "from here on, warnings are left out",
            )),
            _ => {}
        }
    }

    fn note_mark(&mut self, mark: &str) {
        if mark.chars().nth(2).is_none() && self.note_marks.len() < MOST_NOTE_MARKS {
            self.note_marks.push(mark.to_owned());
        }
    }

    fn push_turn(&mut self, line: usize, item: Item) {
        self.turns += 1;
        self.latest = Latest::Move;
        self.push(line, item);
    }

    fn push_note(&mut self, line: usize, note: Note) {
        if !matches!(&note, Note::Comment(text) if text.is_empty()) {
            self.push(line, Item::Note(note));
        }
    }

    fn push(&mut self, line: usize, item: Item) {
        if self.pdn.fault.is_none() {
            self.pdn.items.push((line, item));
        }
    }

    fn fail(&mut self, fault: Fault) {
        self.pdn.fault.get_or_insert(fault);
    }

    /// For what stands after the last game. Its comments have no game to go with, so they are reported as prose is.
    fn into_warnings(mut self) -> Vec<Fault> {
        for (line, item) in std::mem::take(&mut self.pdn.items) {
            if let Item::Note(Note::Comment(text)) = item {
                self.report(&text, line);
            }
        }
        self.pdn.warnings
    }

    fn finish(mut self) -> PdnGame {
        if let Some((line, _)) = self.variations.first() {
            self.fail(Fault::new(
                *line,
                "the variation that opens here is never closed",
            ));
        }
        if self.latest == Latest::Star {
            self.pdn.items.pop();
        }
        self.pdn
    }
}
