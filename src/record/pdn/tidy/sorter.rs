//! Sorts text by its look. A line is moves up to its first word, and prose from there on. A footnote is prose to the
//! end of its paragraph, and so are brackets that begin with words.

use std::collections::HashSet;

use super::run::{self, MoveRun};
use super::{Fragment, FragmentKind, prose};
use crate::record::pdn::colours::is_result;
use crate::record::pdn::game::{DEEPEST_VARIATION, Fault, Tag};
use crate::record::pdn::other_formats;
use crate::record::pdn::token::{self, Token, first_line, is_space, skip_blanks};
use crate::record::pdn::window::{Gap, TextPlace};
use crate::record::tags;
use crate::teletype::DASHES;

/// These keep the search for the end of a remark in brackets short.
const LONGEST_REMARK: usize = 1 << 12;
const DEEPEST_REMARK: usize = 8;

#[derive(Default)]
pub struct Sorter {
    paragraph: usize,
    line_has_moves: bool,
    line_has_words: bool,
    in_footnote: bool,
    /// Tags or moves have been met, and no result since.
    in_game: bool,
    /// What will close each open variation.
    brackets: Vec<char>,
    /// Since the latest tag: whether there have been moves, and what points from them to footnotes.
    has_moves: bool,
    marks: HashSet<String>,
}

impl Sorter {
    /// The fragment that `text` begins with, and its length.
    pub fn take(&mut self, text: &str, spot: TextPlace) -> (Fragment, usize) {
        let mut sorted = None;
        if spot.gap >= Gap::Line {
            self.paragraph += usize::from(spot.gap == Gap::BlankLine);
            sorted = self.begin_line(text, spot);
        }
        let (kind, length) = sorted.unwrap_or_else(|| self.sort(text, spot.line));
        let mut warning = None;
        match &kind {
            FragmentKind::Token(token @ (Token::Tag(_) | Token::BrokenTag)) => {
                if let Token::Tag(tag) = token
                    && tag.name != tags::FEN
                    && prose::position_length(&tag.value).is_some()
                {
                    warning = Some("this looks like a position, but only the FEN tag's is used");
                }
                *self = Self {
                    paragraph: self.paragraph,
                    in_game: true,
                    ..Self::default()
                };
            }
            FragmentKind::Token(Token::End(_)) => {
                self.line_has_moves = false;
                self.in_game = false;
            }
            FragmentKind::Token(Token::OpenVariation) if text.starts_with('[') => {
                warning = Some("square brackets are taken for a variation");
            }
            _ => {}
        }
        if text[..length].contains(char::REPLACEMENT_CHARACTER) {
            warning =
                Some("some letters here are not in the file's encoding, and could not be read");
        }
        let is_prose_line = spot.gap >= Gap::Line && matches!(kind, FragmentKind::Prose(_));
        let fragment = Fragment {
            kind,
            line: spot.line,
            paragraph: self.paragraph,
            is_heading: is_prose_line && prose::heading_length(prose::glance(text)).is_some(),
            warning,
        };
        (fragment, length)
    }

    /// Gives a label before moves, or a position, if the line begins with one.
    fn begin_line(&mut self, text: &str, spot: TextPlace) -> Option<(FragmentKind, usize)> {
        self.line_has_moves = false;
        self.line_has_words = false;
        let line = prose::glance(text);
        if spot.gap == Gap::BlankLine && line.starts_with("1.") {
            self.brackets.clear();
        }
        self.in_footnote = self.in_footnote
            && spot.gap == Gap::Line
            && MoveRun::read(line, 0).number.is_none()
            && prose::heading_length(line).is_none()
            && !prose::is_end(line);
        self.in_footnote |=
            self.has_moves && self.brackets.is_empty() && prose::begins_footnote(line, &self.marks);
        if self.in_footnote || token::starts_with_digit(line) {
            return None;
        }
        if let Some(length) = prose::heading_length(line)
            && MoveRun::read(skip_blanks(&line[length..]), 0).turns > 0
        {
            return Some((FragmentKind::Prose(line[..length].to_owned()), length));
        }
        if let Some((position, length)) = prose::read_position(line) {
            let tag = Tag {
                name: tags::FEN.to_owned(),
                value: position.to_owned(),
                line: spot.line,
            };
            return Some((FragmentKind::Token(Token::Tag(Box::new(tag))), length));
        }
        // Such as "Here is my game: 11-15 23-19".
        let (label, moves) = line.split_once(": ")?;
        let is_label = run::starts_with_word(label) && !label.contains(['{', '[', '(']);
        if self.has_moves || !is_label || MoveRun::read(skip_blanks(moves), 0).turns < 2 {
            return None;
        }
        self.line_has_words = true;
        Some((FragmentKind::Prose(format!("{label}:")), label.len() + 1))
    }

    fn sort(&mut self, text: &str, line: usize) -> (FragmentKind, usize) {
        if self.in_footnote && !text.starts_with('{') && !token::starts_with_tag(text) {
            return self.prose(text);
        }
        let run = MoveRun::read(text, line);
        if run.length > 0 {
            return self.moves(run, text);
        }
        let sign = char::from(text.as_bytes()[0]);
        let in_variation = !self.brackets.is_empty();
        let (token, length) = match (sign, token::scan(text, line)) {
            // `#2` is "number two".
            ('#', _) if !token::starts_with_digit(&text[1..]) => token::line_comment(text),
            (';', _) => {
                let comment = first_line(text);
                return (FragmentKind::Prose(comment[1..].to_owned()), comment.len());
            }
            ('(', _) | ('[', None) if self.in_game && opens_variation(text) => {
                if self.brackets.len() <= DEEPEST_VARIATION {
                    self.brackets.push(if sign == '[' { ']' } else { ')' });
                }
                (Token::OpenVariation, 1)
            }
            ('(', _) => return self.remark(text),
            _ if self.brackets.last() == Some(&sign) => {
                self.brackets.pop();
                (Token::CloseVariation, 1)
            }
            (')', _) if !self.line_has_moves => return self.prose(text),
            ('*', _) if in_variation => (Token::Item(run::star()), 1),
            (_, Some((Token::End(_), _))) if in_variation || text.starts_with("**") => {
                return self.prose(text);
            }
            (_, Some(scanned)) => scanned,
            (_, None) => return self.words(text, line),
        };
        (FragmentKind::Token(token), length)
    }

    fn moves(&mut self, mut run: MoveRun, text: &str) -> (FragmentKind, usize) {
        let length = run.length;
        let rest = skip_blanks(&text[length..]);
        let begins_line = !self.line_has_moves && !self.line_has_words;
        let begins_sentence = begins_line && words_follow(rest);
        let below = rest.trim_start_matches(is_space);
        let is_alone = begins_line && (rest.is_empty() || rest.starts_with('\n'));
        // On a line of its own, `--` is a pass only if the game goes on. It also begins a signature.
        let is_signature = is_alone && &text[..length] == "--" && token::scan(below, 0).is_none();
        let is_stray =
            is_alone && !text.starts_with(['$', '!', '?']) && !below.starts_with(['{', '(']);
        if is_signature || (run.turns == 0 && (begins_sentence || is_stray)) {
            return self.prose(text);
        }
        self.line_has_moves |= run.turns > 0 || run.number.is_some();
        if !self.brackets.is_empty() {
            run.is_in_variation = true;
            return (FragmentKind::Run(run), length);
        }
        self.has_moves |= run.turns > 0;
        self.in_game |= self.line_has_moves;
        self.marks.extend(run.marks.drain(..));
        let is_doubtful = (begins_sentence && !is_result(&rest[..self.prose_length(rest)]))
            || (self.line_has_words && run.turns > 0);
        if is_doubtful {
            return (
                FragmentKind::Doubtful(run, text[..length].to_owned()),
                length,
            );
        }
        (FragmentKind::Run(run), length)
    }

    /// Among moves, a word with a figure in it is a mistyped move, and is never passed off as a remark.
    fn words(&mut self, text: &str, line: usize) -> (FragmentKind, usize) {
        let word = run::first_word(text);
        let among_moves = self.line_has_moves || prose::is_mistyped_move(word);
        if !among_moves
            || self.line_has_words
            || !self.brackets.is_empty()
            || !word.contains(char::is_numeric)
        {
            return self.prose(text);
        }
        self.line_has_moves = true;
        let fault = if !self.has_moves && other_formats::is_chess_opening(word) {
            Fault::foreign(line, "this is a game of chess")
        } else {
            Fault::new(line, "this is not a move")
        };
        let token = Token::Bad(Box::new(fault.at(word)));
        (FragmentKind::Token(token), word.len())
    }

    fn remark(&mut self, text: &str) -> (FragmentKind, usize) {
        let near = &text[..text.floor_char_boundary(LONGEST_REMARK)];
        let mut open = 0;
        for (at, sign) in near.match_indices(['(', ')', '\n']) {
            match sign {
                "(" if open == DEEPEST_REMARK => break,
                "(" => open += 1,
                ")" if open == 1 => {
                    return (
                        FragmentKind::Prose(text[1..at].replace(['{', '}'], "")),
                        at + 1,
                    );
                }
                ")" => open -= 1,
                _ if text[at + 1..].starts_with('\n')
                    || token::starts_with_tag(&text[at + 1..]) =>
                {
                    break;
                }
                _ => {}
            }
        }
        self.prose(text)
    }

    fn prose(&mut self, text: &str) -> (FragmentKind, usize) {
        let prose = &text[..self.prose_length(text)];
        if self.brackets.is_empty() && !self.in_footnote && is_result(prose) {
            return (
                FragmentKind::Token(Token::End(prose.to_owned())),
                prose.len(),
            );
        }
        self.line_has_words = true;
        (FragmentKind::Prose(prose.to_owned()), prose.len())
    }

    /// Prose runs to the end of its line or variation, or to a comment or a tag. After moves, it also ends at a
    /// numbered move or at the result.
    fn prose_length(&self, text: &str) -> usize {
        let mut open = 0;
        for (at, character) in text.char_indices().skip(1) {
            let rest = &text[at..];
            let follows_moves = self.line_has_moves && text[..at].ends_with(is_space);
            match character {
                '(' => open += 1,
                ')' if open > 0 => open -= 1,
                '\n' | '{' => return at,
                _ if self.brackets.last() == Some(&character) || token::starts_with_tag(rest) => {
                    return at;
                }
                '0'..='9' | '½' | '*' if follows_moves => {
                    let run = MoveRun::read(prose::glance(rest), 0);
                    let is_end = self.brackets.is_empty() && prose::is_end(prose::glance(rest));
                    if is_end || (run.number.is_some() && run.turns > 0) {
                        return at;
                    }
                }
                _ => {}
            }
        }
        text.len()
    }
}

fn words_follow(text: &str) -> bool {
    let is_lead = |sign| DASHES.contains(&sign) || "\":= ".contains(sign);
    run::starts_with_word(text.trim_start_matches(is_lead))
}

/// Brackets hold a variation if they begin with a numbered move, with two moves, or with one that no word follows.
fn opens_variation(text: &str) -> bool {
    let mut rest = &text[1..];
    loop {
        rest = rest.trim_start_matches(is_space);
        let run = MoveRun::read(rest, 0);
        let after = rest[run.length..].trim_start_matches(is_space);
        if run.turns > 0 {
            return run.turns > 1 || run.number.is_some() || !words_follow(after);
        }
        rest = match after.chars().next() {
            Some('{') => &after[token::comment_length(after).0..],
            Some('%') if text.starts_with('(') => &after[first_line(after).len()..],
            Some(_) if run.length > 0 => after,
            next => return matches!(next, None | Some('(')),
        };
    }
}
