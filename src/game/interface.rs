//! What each game fills in so that the dialogue can run it, and what its commands may ask of the dialogue.

use std::fmt::Display;
use std::str::FromStr;

use super::{
    Command, Ending, Explain, Lesson, Obeyed, Pen, Picture, Refusal, Rules, Seat, Sides, SpotId,
    Turn,
};
use crate::panel::{Control, Wiring};
use crate::teletype::Key;

pub type MoveOf<G> = <<G as Game>::Position as Rules>::Move;

pub trait Game: Sized + 'static {
    /// Written and read as its FEN or CELLS.
    type Position: Explain + Display + FromStr<Err: Display>;
    type SetUp: SetUp<Position = Self::Position>;

    const INFO: &'static GameInfo;

    /// The built-in problems, the easiest first, as `record::problem` reads them.
    const PROBLEMS: &'static str;

    fn lessons() -> Vec<Lesson<Self::Position>>;

    /// The level that plays most like a set depth, in a game that has levels.
    fn level_like_depth(_depth: u32) -> u32 {
        1
    }

    /// The game's own commands and keys. They win over the common ones.
    fn commands<D: Actions<Self>>() -> Vec<Command<D>>;

    /// Finds the move that a person typed, or says what is wrong with it.
    fn read_move(position: &Self::Position, text: &str) -> Result<MoveOf<Self>, Refusal>;

    /// What is typed when the board shows that the game is over.
    fn result_line(position: &Self::Position) -> Option<String>;

    /// The draw that the computer may claim in the last of these positions.
    fn claim(_game_so_far: &[Self::Position]) -> Option<Ending> {
        None
    }

    /// What the opponent threatens, for the kibitzer to warn the side to move of: `O THREATENS 1-1-4`.
    fn threat(_position: &Self::Position) -> Option<String> {
        None
    }

    /// Whether a problem's win needs nothing more but technique. These are the positions from the problem's start, and
    /// the last follows a winning move by its solver.
    fn is_mere_technique(_attempt: &[Self::Position]) -> bool {
        false
    }

    /// The ballot that a paper announces by this number.
    fn numbered_ballot(_number: &str) -> Option<FirstMoves<Self::Position>> {
        None
    }

    /// The traditional name of the opening that a game has followed.
    fn opening_name(_game_so_far: &[Self::Position]) -> Option<&'static str> {
        None
    }

    /// The lines of `BD`, for a paper that may have only `upper_case`.
    fn board(position: &Self::Position, upper_case: bool) -> Vec<String>;

    /// The scope after the turns in `played`, which come the latest first, while the pen holds the spots in `held`.
    fn picture(
        position: &Self::Position,
        played: impl Iterator<Item = Turn<MoveOf<Self>>>,
        held: &[SpotId],
    ) -> Picture;

    /// The spots that a move touches, in order.
    fn spots(chosen: MoveOf<Self>) -> Vec<SpotId>;

    fn pen(position: &Self::Position, held: &[SpotId], hit: SpotId) -> Pen;
}

/// What a game's own commands may ask of the dialogue.
pub trait Actions<G: Game> {
    fn resign(&mut self) -> Obeyed;
    fn pass(&mut self) -> Obeyed;
    fn offer_draw(&mut self) -> Obeyed;
    fn give_computer(&mut self, sides: Sides) -> Obeyed;
    /// Leaves a set-up unused, or else has the computer play neither side.
    fn stop(&mut self) -> Obeyed;
    fn new_game(&mut self) -> Obeyed;
    fn new_game_with(&mut self, first_moves: FirstMoves<G::Position>) -> Obeyed;
    /// A number below `count`, by the seed. None comes twice in a run until all have come.
    fn draw_lot(&mut self, count: usize) -> usize;
    fn set_level(&mut self, level: u32) -> Obeyed;
    /// Sets the level that fits the score, and types it.
    fn choose_level(&mut self) -> Obeyed;
    /// The game in progress is untouched until the set-up is finished. `begin` is given the position on the scope.
    fn begin_set_up(&mut self, begin: impl FnOnce(G::Position) -> G::SetUp) -> Obeyed;
    fn finish_set_up(&mut self) -> Obeyed;
    fn set_halted(&mut self, halted: bool) -> Obeyed;
    fn flip_scope(&mut self) -> Obeyed;
}

/// The moves that a game is to begin with, such as a ballot.
#[derive(Clone)]
pub struct FirstMoves<P: Rules> {
    pub start: P,
    pub moves: Vec<P::Move>,
    /// The name and value of the tag that records them.
    pub tag: (&'static str, String),
    pub announcement: String,
}

/// A position being set up.
pub trait SetUp {
    type Position;

    /// Whether each prompt asks for a list. A blank line is then an answer, and commands are not.
    const ASKS_FOR_LISTS: bool;
    /// All that [`Self::prompt`] can give, by which a paper is read back.
    const PROMPTS: &'static [&'static str];
    /// As [`GameInfo::instant_keys`], but only during the set-up.
    const INSTANT_KEYS: &'static [(char, &'static str)] = &[];

    fn prompt(&self) -> &'static str;

    /// One short line that tells a newcomer what to do.
    fn advice(&self) -> &'static str;

    /// Takes one answer, and says whether it was the last.
    fn enter(&mut self, text: &str) -> Result<bool, Refusal>;

    /// The position so far.
    fn position(&self) -> Self::Position;

    fn pen(&self, _hit: SpotId) -> Pen {
        Pen::Refused(format!("this set-up is typed. {}", self.advice()))
    }
}

pub type InstantWord = (&'static str, Option<&'static str>);

/// The fixed facts about one game, most of them from its manual.
pub struct GameInfo {
    pub title: &'static str,
    pub year: u16,
    /// What the monitor knows it by. The first is the one listed.
    pub monitor_names: &'static [&'static str],
    /// What the monitor's `HE` says of it.
    pub description: &'static str,
    /// The commands that its manual has, by their short names. The help lists them first, in this order.
    pub manual_commands: &'static [&'static str],
    /// The first side's name and the second's, as the prompt types them.
    pub side_names: [&'static str; 2],
    /// One short line for a newcomer.
    pub how_to_move: &'static str,
    /// The same for the light pen.
    pub how_to_point: &'static str,
    /// The lines of `HE RULES`.
    pub rules: &'static str,
    /// How a person who has lost can get an easier game.
    pub easier: &'static str,
    pub first_depth: u32,
    pub deepest: u32,
    /// How many levels `LE` has, if the game has that command.
    pub levels: u32,
    pub wiring: Wiring,
    /// What `--music` and `MU` turn on, through its switch if it has one.
    pub music: &'static [Control],
    /// Characters that act at once on an empty line in the console, and the line that each stands for.
    pub instant_keys: &'static [(char, &'static str)],
    /// More instant keys, which abandon the game and so need not wait for the computer's move.
    pub restart_keys: &'static [(char, &'static str)],
    /// The commands that begin with an instant key, each with the line to send when a person types on to its end.
    /// That is none if the key has done all that the command would.
    pub instant_words: &'static [InstantWord],
    /// The key that stops thinking, besides CTRL-C.
    pub stop_key: Option<Key>,
    /// Whether a move tried after the end starts a new game.
    pub move_starts_new_game: bool,
    /// Whether plain mode and hard copy, which have no scope, print the board once a round.
    pub prints_board_each_round: bool,
}

impl GameInfo {
    pub const fn side_name(&self, seat: Seat) -> &'static str {
        self.side_names[seat as usize]
    }

    pub const fn sides_name(&self, sides: Sides) -> &'static str {
        match sides {
            Sides::Neither => "NEITHER",
            Sides::Only(seat) => self.side_name(seat),
            Sides::Both => "BOTH",
        }
    }
}
