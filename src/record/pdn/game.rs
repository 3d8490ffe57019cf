//! One game as it was written, not yet checked against any rules, and what each game must provide to check it.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;

use super::colours::{self, Colours};
use crate::game::{Outcome, Rules, Seat};
use crate::record::tags;
use crate::record::tree::Note;

/// The most text that one game may have.
pub(super) const LARGEST_GAME: usize = 16 << 20;
/// The same for a game that we wrote and marked as large. Writing adds tags and spaces, and play adds moves.
pub const LARGEST_WRITTEN_GAME: usize = 64 << 20;
pub(super) const DEEPEST_VARIATION: usize = 256;
/// The glyph for what books mark with a star.
pub(super) const FORCED_MOVE: &str = "$7";
/// More than any jump has squares.
const LONGEST_MOVE: usize = 15;

#[derive(Debug, Default)]
pub struct PdnGame {
    /// Where its first tag or move stands, from 1.
    pub line: usize,
    pub tags: Vec<Tag>,
    /// Whether a result or `*` ends it.
    pub terminated: bool,
    /// The results that are written after its moves, each with its line.
    pub(super) closing_results: Vec<(usize, String)>,
    /// What was assumed or set aside in reading it.
    pub warnings: Vec<Fault>,
    /// Each with the line that it stands on.
    pub(super) items: Vec<(usize, Item)>,
    /// What could not be read. It stands after the last item.
    pub(super) fault: Option<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub value: String,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Move(WrittenMove),
    Pass,
    /// The position in a set-up command, `/FEN "..."/`.
    Setup(String),
    Note(Note),
    /// What stands between a pair of brackets.
    Variation(Vec<(usize, Item)>),
    /// A move's number. It is `continued` if three dots follow it, as before the second player's move.
    Number {
        number: usize,
        continued: bool,
    },
}

impl Item {
    pub fn is_turn(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pass | Self::Setup(_))
    }
}

/// Two or more squares, or the three numbers of a cell, joined by hyphens or crosses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenMove {
    pub numbers: ArrayVec<u8, LONGEST_MOVE>,
    /// Written as `e3-f4`. Each number then has the file for its tens and the rank for its units, so `a1` is 11.
    pub lettered: bool,
    /// Written with `x`, which in real files says little about whether it jumps.
    pub(super) crossed: bool,
}

impl Display for WrittenMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, number) in self.numbers.iter().enumerate() {
            if index > 0 {
                formatter.write_str(if self.crossed { "x" } else { "-" })?;
            }
            if self.lettered {
                let file = char::from(b'a' + number / 10 - 1);
                write!(formatter, "{file}{}", number % 10)?;
            } else {
                write!(formatter, "{number}")?;
            }
        }
        Ok(())
    }
}

/// How a record's board and colours stand to ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Its squares are named from the other end of the board.
    pub is_turned: bool,
    /// Its first player is White.
    pub white_starts: bool,
}

/// Why one game, or a part of it, cannot be read; or, as a warning, what was assumed in reading it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}{cause}", written.as_ref().map(|written| format!("{written}: ")).unwrap_or_default())]
pub struct Fault {
    pub line: usize,
    /// The move or word at fault, if it is one.
    pub written: Option<String>,
    pub cause: String,
    /// The record is of some other kind of game.
    pub foreign: bool,
    /// How many turns could be played before it.
    pub turns: usize,
}

impl PdnGame {
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags
            .iter()
            .find(|tag| tag.name.eq_ignore_ascii_case(name) && !tag.value.is_empty())
    }

    /// The same game, to be refused for a fault that was found in whatever it was made from.
    pub fn spoiled_by(self, fault: Fault) -> Self {
        Self {
            fault: Some(fault),
            ..self
        }
    }

    /// The event and the players, as far as the tags give them.
    pub fn title(&self) -> String {
        let value = |name| self.tag(name).map_or(tags::UNKNOWN, |tag| &tag.value);
        let mut parts = Vec::new();
        if value(tags::EVENT) != tags::UNKNOWN {
            parts.push(value(tags::EVENT).to_owned());
        }
        let players = [value(tags::BLACK), value(tags::WHITE)];
        if players != [tags::UNKNOWN; 2] {
            parts.push(players.join(" v "));
        }
        parts.join(": ")
    }

    /// How many moves, passes and set-ups are written.
    pub fn turns(&self) -> usize {
        self.items.iter().filter(|(_, item)| item.is_turn()).count()
    }

    /// Whether it gives a position to start from.
    pub fn has_set_up(&self) -> bool {
        let first_turn = self.items.iter().find(|(_, item)| item.is_turn());
        self.tag(tags::FEN).is_some()
            || matches!(first_turn, Some((_, Item::Setup(_) | Item::Pass)))
    }

    /// The first move, and the line of the file that it stands on.
    pub fn first_move(&self) -> Option<(usize, &WrittenMove)> {
        self.items.iter().find_map(|(line, item)| match item {
            Item::Move(written) => Some((*line, written)),
            _ => None,
        })
    }

    /// Whether its GameType tag gives White the first move.
    pub fn white_starts(&self) -> bool {
        colours::white_starts(self)
    }

    /// What the Result tag says, or else the result after the moves, whatever the board shows.
    pub fn stated_result(&self) -> Option<Outcome> {
        let first = Colours::of(self).stated_results(self).into_iter().next()?;
        Some(first.outcome)
    }
}

impl Fault {
    pub fn new(line: usize, cause: impl ToString) -> Self {
        Self {
            line,
            written: None,
            cause: cause.to_string(),
            foreign: false,
            turns: 0,
        }
    }

    pub fn foreign(line: usize, cause: impl ToString) -> Self {
        Self {
            foreign: true,
            ..Self::new(line, cause)
        }
    }

    pub fn at(self, written: impl ToString) -> Self {
        const LONGEST_QUOTE: usize = 40;
        Self {
            written: Some(written.to_string().chars().take(LONGEST_QUOTE).collect()),
            ..self
        }
    }
}

/// Implemented by each game's position, which is displayed as its FEN tag holds it.
pub trait Recorded: Rules + Display {
    /// The game's name in messages.
    const RECORD_KIND: &'static str;
    const EXTENSION: &'static str;
    /// The tags that mark a record as this game's.
    const HEADER: &'static [(&'static str, &'static str)];
    /// The word for a pass. Without one, a pass is written as a set-up command.
    const PASS: Option<&'static str>;
    /// Tells people which side is which, where other programs name the sides otherwise.
    const SEAT_ROLES: Option<[&'static str; 2]> = None;

    /// In lower case.
    fn seat_name(seat: Seat) -> &'static str;

    /// The name, and what leaves no doubt about the side that it means.
    fn seat_in_full(seat: Seat) -> String {
        let name = Self::seat_name(seat);
        match Self::SEAT_ROLES {
            Some(roles) => format!("{name} ({})", roles[seat as usize]),
            None => name.to_owned(),
        }
    }

    /// Refuses a record of some other game or version.
    fn check_kind(pdn: &PdnGame) -> Result<(), Fault>;

    /// Whether the record is meant to be of this game, sound or not.
    fn claims(pdn: &PdnGame) -> bool {
        !Self::check_kind(pdn).is_err_and(|fault| fault.foreign)
    }

    /// The views that the record may have. Its moves choose between them.
    fn views(_: &PdnGame) -> Vec<Orientation> {
        vec![Orientation::default()]
    }

    /// Reads the position that `pdn` starts from, which stands on `line`.
    fn read_start(pdn: &PdnGame, text: &str, line: usize, view: Orientation)
    -> Result<Self, Fault>;

    /// Reads a set-up command that is met in this position.
    fn read_setup(&self, text: &str, view: Orientation) -> Result<Self, String>;

    /// The legal moves that `written` may stand for, one for each position that they lead to, or why there is none.
    fn read_move(
        &self,
        written: &WrittenMove,
        view: Orientation,
    ) -> Result<Vec<Self::Move>, String>;

    fn write_move(&self, chosen: Self::Move) -> String;
}
