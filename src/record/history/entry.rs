//! One line of the history: a date, a game's name, what happened, and a semicolon. pqs(5) lists the kinds.
//!
//! The semicolon shows that the line is whole: a position or a list of moves that was cut short could pass for another.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use time::{Date, Month};

use super::schedule::Grade;
use crate::game::{Outcome, Rules, Seat, Theme, Turn};
use crate::record::problem::Expected;
use crate::record::repertoire::RepertoireLine;
use crate::record::{NodeId, Record};
use crate::search::Effort;

const END: char = ';';
/// Stands for the usual start, which most games and lines have.
const START: &str = "start";
/// Between a line's move and the others that its repertoire allows.
const OR: &str = "/";
/// After a problem's result that is only the judge's guess.
const GUESSED: &str = "?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryEntry<P: Rules> {
    /// A game against the computer has ended.
    Game(ScoredGame, PlayedGame<P>),
    /// The mistakes of the game with this [`PlayedGame::id`] are on file.
    Reviewed(u32),
    /// The person made a mistake in this position, in a game.
    Erred(P),
    /// The theme of a mistake or a wrong try in this position.
    Overlooked(P, Theme),
    Tried(Practice<P>, Grade),
    /// The lesson with this number was finished.
    Lesson(usize),
    /// A problem from the list that earlier releases kept.
    Solved(P),
}

/// What a game counts for in the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub result: GameResult,
    pub strength: Effort,
}

/// For the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum GameResult {
    #[display("won")]
    Won,
    #[display("drawn")]
    Drawn,
    #[display("lost")]
    Lost,
}

impl GameResult {
    pub const ALL: [Self; 3] = [Self::Won, Self::Drawn, Self::Lost];

    pub fn of(outcome: Outcome, person: Seat) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == person => Self::Won,
            Outcome::Win(_) => Self::Lost,
            Outcome::Draw => Self::Drawn,
        }
    }
}

/// A game's turns are kept so that its mistakes can be looked for later, when training is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame<P: Rules> {
    pub person: Seat,
    pub start: P,
    pub turns: Vec<Turn<P::Move>>,
}

/// An exercise that can come back, with all that is needed to set it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Practice<P: Rules> {
    Mistake(P),
    /// With the result that is to be reached.
    Problem(P, Expected),
    Line(RepertoireLine<P>),
}

/// A line taken apart no further than it must be to tell whose it is.
pub(super) struct Fields<'a> {
    pub day: Date,
    pub game: &'a str,
    pub kind: &'a str,
    pub rest: &'a str,
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let (day, rest) = first_word(line.strip_suffix(END)?);
        let (game, rest) = first_word(rest);
        let (kind, rest) = first_word(rest);
        Some(Self {
            day: read_day(day)?,
            game,
            kind,
            rest,
        })
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_ascii())
}

fn read_day(text: &str) -> Option<Date> {
    let [_, _, _, _, b'-', _, _, b'-', _, _] = text.as_bytes() else {
        return None;
    };
    let month = Month::try_from(text[5..7].parse::<u8>().ok()?).ok()?;
    Date::from_calendar_date(text[..4].parse().ok()?, month, text[8..].parse().ok()?).ok()
}

impl<P: Rules + Display> HistoryEntry<P> {
    /// `game` is the extension of that game's records.
    pub fn line(&self, day: Date, game: &str) -> String {
        let what = match self {
            Self::Game(scored, played) => format!("game {scored} {played}"),
            Self::Reviewed(id) => format!("reviewed {id:08x}"),
            Self::Erred(position) => format!("erred {position}"),
            Self::Overlooked(position, theme) => format!("theme {position} {}", theme.name()),
            Self::Tried(Practice::Mistake(position), grade) => {
                format!("mistake {grade} {position}")
            }
            Self::Tried(Practice::Problem(position, result), grade) => {
                format!("problem {grade} {position} {}", write_result(*result))
            }
            Self::Tried(Practice::Line(line), grade) => {
                format!("line {grade} {}", write_line(line))
            }
            Self::Lesson(number) => format!("lesson {number}"),
            Self::Solved(position) => format!("solved {position}"),
        };
        format!("{day} {game} {what}{END}\n")
    }
}

impl Display for ScoredGame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let result = self.result;
        match self.strength {
            Effort::Depth(depth) => write!(formatter, "{result} depth {depth}"),
            Effort::Level(level) => write!(formatter, "{result} level {level}"),
            Effort::Time(time) => write!(formatter, "{result} time {}", time.as_secs_f64()),
        }
    }
}

/// What the game counts for, and the text of the game that follows it.
pub(super) fn read_scored(text: &str) -> Option<(ScoredGame, &str)> {
    let (result, rest) = first_word(text);
    let (unit, rest) = first_word(rest);
    let (amount, rest) = first_word(rest);
    let strength = match unit {
        "depth" => Effort::Depth(amount.parse().ok()?),
        "level" => Effort::Level(amount.parse().ok()?),
        "time" => Effort::Time(Duration::try_from_secs_f64(amount.parse().ok()?).ok()?),
        _ => return None,
    };
    let result = GameResult::ALL
        .into_iter()
        .find(|known| known.to_string() == result)?;
    Some((ScoredGame { result, strength }, rest))
}

/// The grade, and the text of the task that follows it.
pub(super) fn read_grade(text: &str) -> Option<(Grade, &str)> {
    match first_word(text) {
        ("known", task) => Some((Grade::Known, task)),
        ("missed", task) => Some((Grade::Missed, task)),
        _ => None,
    }
}

impl<P: Rules + Display> Display for PlayedGame<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let start = write_start(&self.start);
        write!(formatter, "{} {start}", seat_word(self.person))?;
        for turn in &self.turns {
            write!(formatter, " {turn}")?;
        }
        Ok(())
    }
}

impl<P: Rules + Display + FromStr> PlayedGame<P> {
    pub fn of(record: &Record<P>, person: Seat) -> Self {
        Self {
            person,
            start: record.start(),
            turns: record.turns().collect(),
        }
    }

    pub fn to_record(&self) -> Record<P> {
        let mut record = Record::new(self.start);
        let mut node = NodeId::ROOT;
        for &turn in &self.turns {
            node = record.tree.add(node, turn);
        }
        record
    }

    pub fn id(&self) -> u32 {
        id_of(&self.to_string())
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        let person = read_seat(words.next()?)?;
        let start: P = read_start(words.next()?)?;
        let mut position = start;
        let mut turns = Vec::new();
        for word in words {
            let turn = match word {
                "pass" if position.outcome().is_none() => Turn::Pass,
                _ => Turn::Move(read_move(&position, word)?),
            };
            position = turn.apply(&position);
            turns.push(turn);
        }
        Some(Self {
            person,
            start,
            turns,
        })
    }
}

/// The checksum of a game's words, however they are spaced.
pub(super) fn id_of(game: &str) -> u32 {
    let words: Vec<&str> = game.split_ascii_whitespace().collect();
    crc32fast::hash(words.join(" ").as_bytes())
}

pub(super) fn write_line<P: Rules + Display>(line: &RepertoireLine<P>) -> String {
    let mut words = vec![seat_word(line.solver).to_owned(), write_start(&line.start)];
    for choices in &line.plies {
        let moves: Vec<String> = choices.iter().map(ToString::to_string).collect();
        words.push(moves.join(OR));
    }
    words.join(" ")
}

pub(super) fn read_line<P: Rules + FromStr>(text: &str) -> Option<RepertoireLine<P>> {
    let mut words = text.split_ascii_whitespace();
    let solver = read_seat(words.next()?)?;
    let start: P = read_start(words.next()?)?;
    let mut position = start;
    let mut plies = Vec::new();
    for word in words {
        let choices: Vec<P::Move> = word
            .split(OR)
            .map(|choice| read_move(&position, choice))
            .collect::<Option<_>>()?;
        position = position.play(choices[0]);
        plies.push(choices);
    }
    // A line ends with a move for the solver to find.
    if plies.is_empty() || position.seat_to_move() == solver {
        return None;
    }
    Some(RepertoireLine {
        solver,
        start,
        plies,
    })
}

fn read_move<P: Rules>(position: &P, word: &str) -> Option<P::Move> {
    let moves = position.legal_moves();
    moves.into_iter().find(|legal| legal.to_string() == word)
}

fn write_start<P: Rules + Display>(start: &P) -> String {
    if *start == P::start() {
        START.to_owned()
    } else {
        start.to_string()
    }
}

fn read_start<P: Rules + FromStr>(word: &str) -> Option<P> {
    if word == START {
        Some(P::start())
    } else {
        word.parse().ok()
    }
}

const fn seat_word(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "first",
        Seat::Second => "second",
    }
}

fn read_seat(word: &str) -> Option<Seat> {
    [Seat::First, Seat::Second]
        .into_iter()
        .find(|&seat| seat_word(seat) == word)
}

fn write_result(expected: Expected) -> String {
    let outcome = match expected.outcome {
        Outcome::Win(winner) => seat_word(winner),
        Outcome::Draw => "draw",
    };
    let doubt = if expected.is_proved { "" } else { GUESSED };
    format!("{outcome}{doubt}")
}

pub(super) fn read_result(word: &str) -> Option<Expected> {
    let outcome = match word.trim_end_matches(GUESSED) {
        "draw" => Outcome::Draw,
        winner => Outcome::Win(read_seat(winner)?),
    };
    let is_proved = !word.ends_with(GUESSED);
    Some(Expected { outcome, is_proved })
}
