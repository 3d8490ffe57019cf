//! Tells the text of a game from the prose round it, by how each line begins and what follows it.
//!
//! A line that begins with moves is part of the game, up to its first word. A line that begins with words is prose,
//! and so is a whole footnote. Where moves and words share a line in any other way, the reading is a judgement, and
//! either outcome is reported: the moves become prose, or they are played and marked as doubtful.

use super::token::{
    self, Scanned, Token, WrittenMove, first_line, is_space, line_tokens, prose_length,
};
use super::{brackets, prose};
use crate::teletype::DASHES;

/// How much of a line is looked at to tell prose from moves.
const LONGEST_SURVEY: usize = 1 << 10;
/// How many lines of prose are looked past to see whether a game goes on.
const LONGEST_DIGRESSION: usize = 20;
const FOOTNOTE_HEADINGS: [&str; 7] = [
    "note",
    "notes",
    "footnote",
    "footnotes",
    "var",
    "variation",
    "variations",
];
const FOOTNOTE_SIGNS: [char; 5] = ['†', '‡', '¹', '²', '³'];
/// A sentence with one of these speaks about its moves, as in "9-14 was better".
const VERBS: [&str; 14] = [
    "is", "was", "are", "were", "would", "could", "might", "may", "also", "instead", "loses",
    "draws", "leads", "gives",
];

/// What stands before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
    BlankLine,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    BetweenGames,
    MainLine,
    Variation,
}

/// What the reader knows of the game so far.
pub struct Context<'a> {
    pub place: Place,
    /// The turns of the open game, which is none between games.
    pub turns: usize,
    /// The number that the next move may have.
    pub next_number: usize,
    /// Tags, a position or a heading have announced a game, whose moves may follow.
    pub is_announced: bool,
    /// Another game came earlier in the file, so a footnote may belong to that.
    pub follows_game: bool,
    /// The marks in the latest game that point to footnotes.
    pub note_marks: &'a [String],
}

impl Context<'_> {
    fn awaits_moves(&self) -> bool {
        self.turns == 0 && (self.is_announced || !self.follows_game)
    }

    /// Whether a line begins with the number that shows it to carry the open game on.
    fn is_resumed_by(&self, line: &str) -> bool {
        self.turns > 0 && self.next_number > 1 && Survey::of(line).number == Some(self.next_number)
    }
}

/// What the text so far means for the next token.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// A footnote runs to the end of its paragraph.
    in_footnote: bool,
    /// Words have been met on this line, so a later move on it is only quoted.
    after_words: bool,
    /// The moves of this line were played though it has words.
    in_sentence: bool,
    /// The next move is the first of such a line.
    doubts_next_move: bool,
    /// What follows a tag or a heading on its line is read as if it began one.
    begins_afresh: bool,
    /// Here a move may be written with spaces, as `11 15`.
    after_separator: bool,
}

impl Layout {
    /// The token at the start of `text`. Gives nothing only for empty text.
    pub fn scan(&mut self, text: &str, gap: Gap, context: &Context) -> Scanned {
        if context.place == Place::Variation {
            return brackets::scan(text);
        }
        let begins_line = gap >= Gap::Line
            || (context.turns == 0 && (self.begins_afresh || context.place == Place::BetweenGames));
        // Words before a comment may have led up to it, and not to the move that follows.
        let follows_comment =
            std::mem::take(&mut self.begins_afresh) && !begins_line && !self.in_footnote;
        if follows_comment && self.after_words && Survey::of(text).begins_with_move() {
            self.after_words = false;
            self.doubts_next_move = true;
        }
        if begins_line {
            self.after_words = false;
            self.after_separator = true;
        }
        let whole_line = if begins_line {
            self.begin_line(text, gap, context)
        } else {
            None
        };
        let (token, length) = whole_line.or_else(|| self.among_moves(text, context))?;
        self.begins_afresh |= matches!(
            token,
            Token::Tag { .. } | Token::OpenComment | Token::Position(_)
        );
        self.after_separator = matches!(token, Token::Punctuation | Token::Numbering { .. });
        Some((token, length))
    }

    /// Whether the token just scanned is a move that is played only by a judgement.
    pub fn take_doubt(&mut self, token: &Token) -> bool {
        matches!(token, Token::Move(_)) && std::mem::take(&mut self.doubts_next_move)
    }

    /// Gives nothing for a line that plainly begins with moves.
    fn begin_line(&mut self, text: &str, gap: Gap, context: &Context) -> Scanned {
        let line = first_line(&text[..text.floor_char_boundary(LONGEST_SURVEY)]);
        let follows_sentence = std::mem::take(&mut self.in_sentence) && gap < Gap::BlankLine;
        let follows_footnote = std::mem::take(&mut self.in_footnote) && gap == Gap::Line;
        let is_plain = || {
            line.bytes()
                .all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b'-' | b'x'))
        };
        if context.place == Place::MainLine
            && !follows_footnote
            && is_plain()
            && !line.starts_with('-')
            || token::starts_with_tag(line)
        {
            return None;
        }
        let survey = Survey::of(line);
        let heading = heading_length(line);
        let begins_game =
            heading.is_some() || (survey.number == Some(1) && survey.begins_with_move());
        let carries_footnote_on = follows_footnote
            && !begins_game
            && !survey.is_only_an_end()
            && !context.is_resumed_by(line);
        if carries_footnote_on || begins_footnote(line, gap, context) {
            return self.footnote(text);
        }
        if let Some(length) =
            heading.filter(|_| survey.first_move.is_some() && !context.is_announced)
        {
            self.begins_afresh = true;
            return Some((Token::Prose(line[..length].to_owned()), length));
        }
        let below = text[line.len()..].trim_start_matches(is_space);
        if let Some((position, length)) = prose::read_position(line) {
            // Directly under the moves it shows where they led, and above tags it is a title.
            let begins_game = match context.turns {
                0 => !token::starts_with_tag(below),
                _ => gap == Gap::BlankLine || Survey::of(below).first_move.is_some(),
            };
            return if begins_game {
                Some((Token::Position(position), length))
            } else {
                self.prose(text, gap, context)
            };
        }
        // On a line of its own, `--` may be a pass or the start of a signature.
        if line.trim_end() == "--" && !game_goes_on(below) {
            return self.prose(text, gap, context);
        }
        let Some((start, first_move)) = &survey.first_move else {
            // Between games, brackets hold a remark, unless they hold the first move's number.
            let is_remark = line.starts_with('(') && bracketed_label(line) != Some("1");
            let is_prose = survey.words_before
                || (context.place == Place::BetweenGames && (is_remark || !survey.is_empty));
            return if is_prose && !survey.has_miswritten_move {
                self.prose(text, gap, context)
            } else {
                None
            };
        };
        let is_numbered = survey.number == Some(context.next_number)
            && (context.turns > 0 || context.awaits_moves());
        let is_last_line = survey.moves > 1 && survey.has_end;
        if !survey.words_before
            && (!survey.words_after || is_numbered || is_last_line || survey.has_miswritten_move)
        {
            return None;
        }
        // After "and", a verb has some other subject.
        let has_verb = prose::words(line)
            .iter()
            .take_while(|word| *word != "and")
            .any(|word| VERBS.contains(&word.as_str()));
        let may_be_title = (context.turns == 0 || gap == Gap::BlankLine) && !survey.has_end;
        let is_played = if may_be_title && starts_game_over(below, first_move) {
            false
        } else if survey.words_before {
            let is_list = survey.moves > 1 || context.is_announced;
            context.turns == 0
                && is_list
                && (!has_verb || !context.follows_game && !survey.words_after)
        } else {
            let is_list = (survey.moves > 1 || follows_sentence) && !has_verb;
            is_list || survey.has_end || context.awaits_moves() || game_goes_on(below)
        };
        if !is_played {
            let runs_on = !line.trim_end().ends_with(['.', '!', '?']) && context.turns > 0;
            return if runs_on {
                self.footnote(text)
            } else {
                self.prose(text, gap, context)
            };
        }
        self.in_sentence = true;
        self.doubts_next_move = true;
        survey
            .words_before
            .then(|| (Token::Prose(line[..*start].to_owned()), *start))
    }

    fn footnote(&mut self, text: &str) -> Scanned {
        self.in_footnote = true;
        self.after_words = true;
        let length = prose_length(text, |_, _| false);
        Some((Token::Footnote(text[..length].to_owned()), length))
    }

    /// A line of prose. Within a game it may lead up to a variation, or to the result.
    fn prose(&mut self, text: &str, gap: Gap, context: &Context) -> Scanned {
        let length = prose_length(text, |token, at| match token {
            Token::OpenVariation => context.place == Place::MainLine,
            Token::End(_) | Token::Star
                if context.place == Place::MainLine && ends_line(&text[at..]) =>
            {
                gap < Gap::BlankLine && !prose::quotes_move(&text[..at])
            }
            _ => false,
        });
        self.words(text, length, context)
    }

    fn among_moves(&mut self, text: &str, context: &Context) -> Scanned {
        let is_due = |number: &usize| {
            context.turns > 0 && (0..=1).contains(&number.wrapping_sub(context.next_number))
        };
        let (token, length) = scan_movetext(text, self.after_separator)?;
        match &token {
            Token::Numbering { number, .. } if self.after_words && is_due(number) => {
                self.after_words = false;
                self.doubts_next_move = true;
                return Some((token, length));
            }
            Token::Move(_) | Token::Pass if self.after_words => {}
            Token::Word(word) if self.after_words || is_real_word(word) => {}
            _ => return Some((token, length)),
        }
        let length = prose_length(text, |token, at| match token {
            Token::OpenVariation | Token::CloseVariation => true,
            Token::End(_) | Token::Star => ends_line(&text[at..]),
            Token::Numbering { number, .. } => {
                is_due(number) && Survey::of(&text[at..]).begins_with_move()
            }
            _ => false,
        });
        self.words(text, length, context)
    }

    fn words(&mut self, text: &str, length: usize, context: &Context) -> Scanned {
        self.after_words = true;
        let (words, rest) = text.split_at(length);
        let is_result = (context.turns > 0 || context.place == Place::BetweenGames)
            && prose::read_result(words).is_some()
            && !context.is_resumed_by(rest.trim_start_matches(is_space));
        Some((
            if is_result {
                Token::ResultInWords
            } else {
                Token::Prose
            }(words.to_owned()),
            length,
        ))
    }
}

/// What one line holds, up to its first tag, comment or result.
#[derive(Default)]
struct Survey {
    is_empty: bool,
    /// The move number that it begins with.
    number: Option<usize>,
    /// Where it stands, or its number does, and what it is.
    first_move: Option<(usize, WrittenMove)>,
    /// How many moves stand together there.
    moves: usize,
    words_before: bool,
    words_after: bool,
    /// It begins with what must be meant for a move. Taken for a title, that would cost the game its first line.
    has_miswritten_move: bool,
    has_end: bool,
}

impl Survey {
    fn of(text: &str) -> Self {
        let line = first_line(&text[..text.floor_char_boundary(LONGEST_SURVEY)]);
        let mut survey = Self {
            is_empty: true,
            ..Self::default()
        };
        let mut rest = line;
        let mut after_separator = true;
        let mut number_at = None;
        while let Some((token, length)) = scan_movetext(rest, after_separator) {
            let at = line.len() - rest.len();
            let is_first = !survey.words_before && survey.moves == 0;
            after_separator = !survey.words_before
                && matches!(token, Token::Punctuation | Token::Numbering { .. });
            let numbered_at = number_at.take();
            match token {
                Token::Tag { .. }
                | Token::BrokenTag
                | Token::OpenComment
                | Token::LineComment(_) => break,
                Token::OpenVariation if !survey.words_before => break,
                Token::End(_) | Token::Star => {
                    survey.has_end = true;
                    break;
                }
                Token::Numbering { number, .. } | Token::BareNumber(number) => {
                    survey.number = survey.number.or(is_first.then_some(number));
                    number_at = matches!(token, Token::Numbering { .. }).then_some(at);
                }
                Token::Move(written) if !survey.words_after => {
                    survey
                        .first_move
                        .get_or_insert((numbered_at.unwrap_or(at), written));
                    survey.moves += 1;
                }
                Token::Pass | Token::Setup(_) => survey.has_miswritten_move |= is_first,
                Token::Word(word) if !is_real_word(&word) => {
                    let is_numbered = numbered_at.is_some() && word.contains(char::is_numeric);
                    survey.has_miswritten_move |=
                        is_first && (is_numbered || token::is_mistyped_move(&word));
                }
                Token::Word(_) if survey.moves == 0 => survey.words_before = true,
                Token::Word(_) if !survey.words_after && prose::read_result(rest).is_some() => {
                    survey.has_end = true;
                    break;
                }
                Token::Word(_) => survey.words_after = true,
                // A letter that begins a line labels it, and marks no move.
                Token::NoteMark(_) if survey.moves == 0 && !rest.starts_with(DASHES) => {
                    survey.words_before = true
                }
                _ => {}
            }
            survey.is_empty = false;
            rest = rest[length..].trim_start_matches(is_space);
        }
        survey
    }

    fn begins_with_move(&self) -> bool {
        self.moves > 0 && !self.words_before
    }

    fn is_only_an_end(&self) -> bool {
        self.is_empty && self.has_end
    }
}

fn scan_movetext(text: &str, after_separator: bool) -> Scanned {
    after_separator
        .then(|| token::spaced_move(text))
        .flatten()
        .or_else(|| token::scan(text))
}

/// A word with a figure in it may be a mistyped move, and one with no letter is only a sign.
fn is_real_word(word: &str) -> bool {
    word.contains(char::is_alphabetic) && !word.contains(char::is_numeric)
}

/// Whether nothing of the line comes after the first token but tags and comments.
fn ends_line(text: &str) -> bool {
    let mut later = line_tokens(text).skip(1).map(|(token, _)| token);
    matches!(
        later.find(|token| *token != Token::Punctuation),
        None | Some(Token::Tag { .. } | Token::OpenComment)
    )
}

/// The length of a heading such as `Game 2:` or `Game No. 2`.
pub fn heading_length(line: &str) -> Option<usize> {
    let (name, rest) = line.split_at(line.find(|character: char| character.is_ascii_digit())?);
    let rest = rest.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_heading = matches!(
        prose::words(name).join(" ").as_str(),
        "game" | "game no" | "game number"
    );
    (is_heading && !rest.starts_with(DASHES))
        .then(|| line.len() - rest.trim_start_matches([':', '.', ')']).len())
}

/// The one or two characters in the brackets that a line begins with, as in `(A)` or `[1]`.
fn bracketed_label(line: &str) -> Option<&str> {
    let (label, _) = line.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    ((1..=2).contains(&label.len()) && label.chars().all(char::is_alphanumeric)).then_some(label)
}

fn begins_footnote(line: &str, gap: Gap, context: &Context) -> bool {
    if context.awaits_moves() || gap < Gap::Line {
        return false;
    }
    let was_marked = |label: &str| {
        context
            .note_marks
            .iter()
            .any(|mark| mark.eq_ignore_ascii_case(label))
    };
    if let Some(label) = bracketed_label(line) {
        return was_marked(label)
            || (gap == Gap::BlankLine && label.starts_with(char::is_alphabetic));
    }
    if let Some(note) = line.strip_prefix('*') {
        return was_marked("*") && note.trim_start().starts_with(char::is_alphanumeric);
    }
    let (label, rest) = line.split_at(
        line.find(|letter: char| !letter.is_alphabetic())
            .unwrap_or(line.len()),
    );
    // "A - " and "A) " are labels. "A fine move" and "A. Jordan" are not, unless the game has that mark.
    let is_lettered = label.len() == 1
        && !rest.starts_with(char::is_numeric)
        && (was_marked(label)
            || rest
                .trim_start()
                .starts_with(|next| next == ')' || DASHES.contains(&next)));
    let is_heading = FOOTNOTE_HEADINGS.contains(&label.to_lowercase().as_str())
        && (!rest.contains(char::is_alphabetic) || prose::quotes_move(rest));
    is_lettered || is_heading || line.starts_with(FOOTNOTE_SIGNS)
}

/// Whether the line below shows that the one above it was a title which named the opening.
fn starts_game_over(below: &str, named: &WrittenMove) -> bool {
    let survey = Survey::of(below);
    let repeats = survey
        .first_move
        .as_ref()
        .is_some_and(|(_, first)| first.numbers == named.numbers);
    token::starts_with_tag(below)
        || (survey.begins_with_move() && (repeats || survey.number == Some(1)))
}

/// Whether plain moves or a result come in the lines below, before anything that begins another game.
fn game_goes_on(below: &str) -> bool {
    let below = &below[..below.floor_char_boundary(LONGEST_DIGRESSION * LONGEST_SURVEY)];
    for line in below
        .lines()
        .map(|line| line.trim_start_matches(is_space))
        .take(LONGEST_DIGRESSION)
    {
        let survey = Survey::of(line);
        let is_other_game = heading_length(line).is_some() || prose::read_position(line).is_some();
        if is_other_game || token::starts_with_tag(line) || survey.number == Some(1) {
            return false;
        }
        if survey.begins_with_move() && !survey.words_after
            || survey.is_only_an_end()
            || prose::read_result(line).is_some()
        {
            return true;
        }
    }
    false
}
