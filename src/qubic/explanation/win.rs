//! A win for the side to move, with its name and its moves in words.

use crate::game::{Rules, Theme, listed};
use crate::qubic::rules::cell::EDGE;
use crate::qubic::search::board::{Board, OpenLines};
use crate::qubic::search::{ANY_LENGTH, ShortestSearch};
use crate::qubic::{Cell, CellSet, Position};
use crate::search::{NodeCounter, Probe};

/// The words name every move of a run that takes the winner no more moves than this.
const LONGEST_TOLD: usize = 8;
/// A run of up to so many moves has a verb for each. A longer one is a bare list.
const LONGEST_IN_FULL: usize = 4;
/// The fork, the block of one three, and the completion of the other.
const PLIES_OF_A_FORK: usize = 3;
/// The search for a run gives up after so many nodes.
const MOST_NODES: u64 = 2_000_000;

pub struct Win {
    position: Position,
    /// Both sides' moves: to four in a row, or to the winner's first move that forces nothing.
    pub moves: Vec<Cell>,
    kind: WinKind,
}

enum WinKind {
    Forcing,
    /// What the last move sets up.
    Quiet(QuietIdea),
}

enum QuietIdea {
    /// A win by so many forcing moves, if the loser were to pass.
    Threat(usize),
    /// So many lines through it hold two of the winner's markers and none of the loser's.
    Twos(usize),
    /// Nothing plain.
    None,
}

impl Win {
    pub fn shortest_run(position: &Position) -> Option<Self> {
        Some(Self {
            position: *position,
            moves: forcing_line(position)?,
            kind: WinKind::Forcing,
        })
    }

    /// The win that begins as a winning line does. None if the line stops before it shows an idea.
    pub fn beginning(position: &Position, line: &[Cell]) -> Option<Self> {
        let win = |moves, kind| {
            Some(Self {
                position: *position,
                moves,
                kind,
            })
        };
        let mut moves = Vec::new();
        let mut now = *position;
        for &cell in line.iter().step_by(2) {
            let is_block = threes(&now.pass()).contains(cell);
            moves.push(cell);
            now = now.play(cell);
            if now.winning_line().is_some() {
                return win(moves, WinKind::Forcing);
            }
            if !threes(&now).is_empty() {
                return None;
            }
            let Some(block) = threes(&now.pass()).first() else {
                let idea = QuietIdea::of(&now, cell);
                return match idea {
                    QuietIdea::None if is_block => None,
                    _ => win(moves, WinKind::Quiet(idea)),
                };
            };
            let is_as_expected = line.get(moves.len()) == Some(&block);
            moves.push(block);
            now = now.play(block);
            if let Some(rest) = forcing_line(&now) {
                return win([moves, rest].concat(), WinKind::Forcing);
            }
            if !is_as_expected {
                break;
            }
        }
        None
    }

    pub fn theme(&self) -> Theme {
        match (&self.kind, self.length()) {
            (WinKind::Quiet(_), _) => Theme::QuietWin,
            (WinKind::Forcing, 1) => Theme::Four,
            (WinKind::Forcing, 2) => Theme::Fork,
            (WinKind::Forcing, _) => Theme::Run,
        }
    }

    /// The lower, the easier to see.
    pub fn difficulty(&self) -> (Theme, usize) {
        let rank = match self.theme() {
            Theme::Four | Theme::Fork => Theme::Run,
            theme => theme,
        };
        (rank, self.length())
    }

    /// In the winner's moves.
    fn length(&self) -> usize {
        self.moves.len().div_ceil(2)
    }

    pub fn name(&self) -> String {
        match self.theme() {
            Theme::Four => "FOUR IN A ROW".to_owned(),
            Theme::Fork => "A FORK".to_owned(),
            Theme::Run => {
                let plane = self.plane().map(|plane| format!(" IN {plane}"));
                let length = self.length();
                format!(
                    "A FORCING RUN OF {length} MOVES{}",
                    plane.unwrap_or_default()
                )
            }
            _ => "A WIN THAT IS TOO LONG TO SHOW".to_owned(),
        }
    }

    /// What its first move does.
    pub fn merit(&self) -> String {
        match self.theme() {
            Theme::Four | Theme::Fork => format!("MAKES {}", self.name()),
            _ => format!("BEGINS {}", self.name()),
        }
    }

    /// The moves as a sentence.
    pub fn play(&self) -> String {
        let winner = self.position.side_to_move();
        let told = match self.kind {
            WinKind::Forcing if self.length() > LONGEST_TOLD => 2,
            _ => self.moves.len(),
        };
        let clauses: Vec<String> = (0..told).map(|ply| self.clause(ply)).collect();
        let play = listed(&clauses);
        match self.kind {
            WinKind::Forcing if told < self.moves.len() => {
                format!("{play}. THE REST IS TOO LONG TO SHOW.")
            }
            WinKind::Forcing if self.length() > LONGEST_IN_FULL => {
                format!("EACH THREE MUST BE BLOCKED. {play}.")
            }
            WinKind::Forcing | WinKind::Quiet(QuietIdea::None) => format!("{play}."),
            WinKind::Quiet(QuietIdea::Threat(2)) => format!("{play}, WHICH THREATENS A FORK."),
            WinKind::Quiet(QuietIdea::Threat(length)) => {
                format!("{play}, WHICH THREATENS A FORCING RUN OF {length} MOVES.")
            }
            WinKind::Quiet(QuietIdea::Twos(1)) => {
                format!("{play}, WHICH GIVES {winner} TWO IN AN OPEN LINE.")
            }
            WinKind::Quiet(QuietIdea::Twos(lines)) => {
                format!("{play}, WHICH GIVES {winner} TWO IN EACH OF {lines} OPEN LINES.")
            }
        }
    }

    fn clause(&self, ply: usize) -> String {
        let winner = self.position.side_to_move();
        let side = if ply.is_multiple_of(2) {
            winner
        } else {
            !winner
        };
        let cell = self.moves[ply];
        let is_forcing = matches!(self.kind, WinKind::Forcing);
        let is_listed = is_forcing && (LONGEST_IN_FULL + 1..=LONGEST_TOLD).contains(&self.length());
        let verb = match self.moves.len() - ply {
            1 if is_forcing => "MAKES FOUR AT",
            1 => "PLAYS",
            2 if is_forcing => "BLOCKS ONE AT",
            PLIES_OF_A_FORK if is_forcing => "MAKES TWO THREES AT",
            _ if is_listed => return format!("{side} {cell}"),
            _ if side == winner => "MAKES THREE AT",
            _ => "MUST BLOCK",
        };
        format!("{side} {verb} {cell}")
    }

    /// The one plane of sixteen cells that holds every move. Each three has two of the moves, so it lies there too.
    fn plane(&self) -> Option<String> {
        const AXES: [&str; 3] = ["PLANE", "ROW", "COLUMN"];
        let places: Vec<[u8; 3]> = self
            .moves
            .iter()
            .map(|cell| [cell.plane(), cell.row(), cell.column()])
            .collect();
        for (axis, name) in AXES.iter().enumerate() {
            let level = places[0][axis];
            if places.iter().all(|place| place[axis] == level) {
                let everywhere = if axis == 0 { "" } else { " OF EVERY PLANE" };
                return Some(format!("{name} {}{everywhere}", level + 1));
            }
        }
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            let slant = format!("THE SLANTING PLANE WHERE {}", AXES[one]);
            if places.iter().all(|place| place[one] == place[other]) {
                return Some(format!("{slant} = {}", AXES[other]));
            }
            if places
                .iter()
                .all(|place| place[one] + place[other] == EDGE - 1)
            {
                return Some(format!("{slant} + {} = {}", AXES[other], EDGE + 1));
            }
        }
        None
    }
}

impl QuietIdea {
    /// `after` follows the winner's move to `cell`.
    fn of(after: &Position, cell: Cell) -> Self {
        let again = after.pass();
        if let Some(run) = forcing_line(&again) {
            return Self::Threat(run.len().div_ceil(2));
        }
        let [own, _] = OpenLines::of(Board::of(&again));
        match own.twos.lines().filter(|line| line.contains(cell)).count() {
            0 => Self::None,
            lines => Self::Twos(lines),
        }
    }
}

/// A shortest win by forcing moves for the side to move, up to four in a row.
fn forcing_line(position: &Position) -> Option<Vec<Cell>> {
    let board = Board::of(position);
    let probe = Probe::default();
    let counter = &mut NodeCounter::new(&probe);
    counter.limit_nodes(MOST_NODES);
    let found = ShortestSearch::default().find(board, ANY_LENGTH, 0, counter);
    Some(found.ok()??.moves_to_the_end(board))
}

/// The cells where the side to move would complete a line.
fn threes(position: &Position) -> CellSet {
    let [own, _] = OpenLines::of(Board::of(position));
    own.wins()
}
