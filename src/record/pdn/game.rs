//! One game as it was written, not yet checked against any rules, and what each game must provide to check it.

use std::fmt::Display;

use super::prose;
use super::token::WrittenMove;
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

#[derive(Debug, Default)]
pub struct PdnGame {
    /// Where its first tag or move stands, from 1.
    pub line: usize,
    pub tags: Vec<Tag>,
    /// Whether a result or `*` ends it.
    pub terminated: bool,
    /// The results that are written after its moves.
    pub(super) closing_results: Vec<StatedResult>,
    /// What was reported in it or beside it, though it may be read all the same.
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

/// A result that the text claims. The board, or another claim, may disagree.
#[derive(Clone, Debug)]
pub(super) struct StatedResult {
    pub outcome: Outcome,
    pub written: String,
    pub line: usize,
}

#[derive(Debug)]
pub(super) enum Item {
    Move(WrittenMove),
    Pass,
    /// The position in a set-up command, `/FEN "..."/`.
    Setup(String),
    Note(Note),
    /// What stands between a pair of brackets.
    Variation(Vec<(usize, Item)>),
    /// A move's number within a variation, kept in case the variation has to stay text.
    Numbering(String),
}

impl Item {
    pub fn is_turn(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pass | Self::Setup(_))
    }
}

/// Why one game, or a part of it, cannot be read.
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
        let known = |name| {
            self.tag(name)
                .map(|tag| &*tag.value)
                .filter(|&value| value != "?")
        };
        let players = match (known(tags::BLACK), known(tags::WHITE)) {
            (None, None) => None,
            (black, white) => Some(format!(
                "{} v {}",
                black.unwrap_or("?"),
                white.unwrap_or("?")
            )),
        };
        known(tags::EVENT)
            .into_iter()
            .chain(players.as_deref())
            .collect::<Vec<_>>()
            .join(": ")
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

    /// What the Result tag says, or else the result after the moves, whatever the board shows.
    pub fn stated_result(&self) -> Option<Outcome> {
        let tagged = self
            .tag(tags::RESULT)
            .and_then(|tag| prose::read_result(&tag.value));
        tagged.or(self.closing_results.first().map(|claim| claim.outcome))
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

    /// The warning that `text` deserves, if it is set aside as prose.
    pub(super) fn in_prose(text: &str, line: usize) -> Option<Self> {
        prose::report(text).map(|(written, cause)| Self::new(line, cause).at(written))
    }

    pub fn at(self, written: impl ToString) -> Self {
        const LONGEST_QUOTE: usize = 40;
        Self {
            written: Some(written.to_string().chars().take(LONGEST_QUOTE).collect()),
            ..self
        }
    }
}

/// Makes text fit to stand between braces, and the same however its lines were broken.
pub(super) fn tidy_comment(text: &str) -> String {
    text.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('}', ")")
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
        Self::SEAT_ROLES.map_or(name.to_owned(), |roles| {
            format!("{name} ({})", roles[seat as usize])
        })
    }

    /// Refuses a record of some other game or version.
    fn check_kind(pdn: &PdnGame) -> Result<(), Fault>;

    /// Whether the record is meant to be of this game, sound or not.
    fn claims(pdn: &PdnGame) -> bool {
        !Self::check_kind(pdn).is_err_and(|fault| fault.foreign)
    }

    /// Reads the position that `pdn` starts from, which stands on `line`.
    fn read_start(pdn: &PdnGame, text: &str, line: usize) -> Result<Self, Fault>;

    /// Reads a set-up command that is met in this position.
    fn read_setup(&self, text: &str) -> Result<Self, String>;

    /// The legal moves that `written` may stand for, one for each position that they lead to, or why there is none.
    fn read_move(&self, written: &WrittenMove) -> Result<Vec<Self::Move>, String>;

    fn write_move(&self, chosen: Self::Move) -> String;
}
