//! P?S 3D Tic-Tac-Toe as the dialogue runs it: the keys of the 1971 manual, and its three set-up modes.

use super::picture;
use super::rules::{Cell, CellError, Position, Side};
use super::search::board::{Board, OpenLines};
use super::search::{self, STANDARD_DEPTH};
use crate::game::Allowed::{During, OnATurn};
use crate::game::Name::{self, StartOf, Words};
use crate::game::{
    ANY_ACTIVITY, Actions, Command, Game, GameInfo, Lesson, Obeyed, PLAY_OR_READING, Pen, Picture,
    Refusal, Reply, Rules, Seat, SetUp, Sides, SpotId, Turn,
};
use crate::panel::Control;
use crate::record::lesson::read_lessons;
use crate::teletype::Key;

const INFO: GameInfo = GameInfo {
    title: "P?S 3D TIC-TAC-TOE",
    year: 1971,
    monitor_names: &["TTT", "QUBIC", "RUN BIN=200,TTT"],
    description: "FOUR IN A LINE IN A CUBE OF 4 BY 4 BY 4, BY JIM ROTH. YOU ARE X, AND POINT THE LIGHT PEN AT A CELL, \
                  OR TYPE ONE LIKE 243. THE COMPUTER IS O, AND RARELY LOSES.",
    manual_commands: &["R", "F", "^D", "^X", "^O", "^E", "SP"],
    side_names: ["X", "O"],
    how_to_move: "TYPE PLANE, ROW, COLUMN: 243",
    how_to_point: "Click a dot, or type a cell like 243. Four in a line win",
    rules: RULES,
    easier: "SM1 is easier",
    first_depth: STANDARD_DEPTH,
    deepest: 4095,
    // This program reads the register only as a number.
    levels: 0,
    wiring: &[],
    music: &[Control::Notes],
    restart_keys: &[('R', "R"), ('r', "R")],
    instant_keys: &[('F', "F"), ('f', "F")],
    instant_words: &[
        ("RESIGN", None),
        ("RESTART", None),
        ("RUBOUT", Some("RU")),
        ("FORFEIT", None),
    ],
    stop_key: None,
    move_starts_new_game: true,
    prints_board_each_round: true,
};

const RULES: &str = "\
X AND O TAKE TURNS TO MARK A CELL OF A CUBE, 4 BY 4 BY 4.
A CELL IS PLANE, ROW, COLUMN: 243. BD SHOWS THE PLANES.
FOUR IN A STRAIGHT LINE WIN. THERE ARE 76 LINES:
  ALONG A ROW          111 112 113 114
  DOWN A COLUMN        111 121 131 141
  THROUGH THE PLANES   111 211 311 411
  ACROSS A PLANE       111 122 133 144
  SLANTING THROUGH     111 212 313 414
  CORNER TO CORNER     111 222 333 444
THREE IN A LINE MUST BE BLOCKED, SO TWO THREES AT ONCE WIN.
A FULL CUBE WITH NO LINE IS A DRAW.";

pub struct Qubic;

impl Game for Qubic {
    type Position = Position;
    type SetUp = Placing;

    const INFO: &'static GameInfo = &INFO;
    const PROBLEMS: &'static str = include_str!("../../assets/qubic-problems.txt");

    fn lessons() -> Vec<Lesson<Position>> {
        read_lessons(include_str!("../../assets/qubic-lessons.ttt"))
    }

    fn commands<D: Actions<Self>>() -> Vec<Command<D>> {
        let row = Command::<D>::new;
        vec![
            row(
                &[Words("R"), StartOf("RESIGN"), StartOf("RESTART")],
                "RESIGN AND RESTART",
                During(ANY_ACTIVITY),
                |game, _| game.new_game(),
            )
            .explained("Starts a new game. OL brings the old one back."),
            row(
                &[Words("F"), StartOf("PASS"), StartOf("FORFEIT")],
                "FORFEIT; LET O GO FIRST",
                OnATurn(PLAY_OR_READING),
                |game, _| game.pass(),
            )
            .explained("Makes no move. Going first, the computer always wins."),
            row(
                &[Name::Key(Key::CtrlX)],
                "SET UP: PLACE X",
                During(ANY_ACTIVITY),
                |game, _| place(game, Some(Side::X)),
            )
            .explained("Each cell that you give gets an X, until space."),
            row(
                &[Name::Key(Key::CtrlO)],
                "SET UP: PLACE O",
                During(ANY_ACTIVITY),
                |game, _| place(game, Some(Side::O)),
            )
            .explained("Each cell that you give gets an O, until space."),
            row(
                &[Name::Key(Key::CtrlE)],
                "SET UP: ERASE",
                During(ANY_ACTIVITY),
                |game, _| place(game, None),
            )
            .explained("Each cell that you give is emptied, until space."),
            row(
                &[StartOf("SPACE")],
                "END SET-UP (SPACE BAR)",
                During(ANY_ACTIVITY),
                |game, _| game.finish_set_up(),
            )
            .explained("Play starts from the position, with X to move."),
            row(
                &[StartOf("PO"), StartOf("PLAY O")],
                "COMPUTER PLAYS O",
                During(ANY_ACTIVITY),
                |game, _| game.give_computer(Sides::Only(Seat::Second)),
            )
            .explained("Gives O back to the computer after PN or PY."),
        ]
    }

    fn read_move(position: &Position, text: &str) -> Result<Cell, Refusal> {
        let cell = read_cell(text)?;
        match position.mark_at(cell) {
            Some(side) => {
                Err(Reply::IllegalMove
                    .because(format!("{cell} already holds an {}", side.letter())))
            }
            None => Ok(cell),
        }
    }

    fn result_line(position: &Position) -> Option<String> {
        match position.winning_line() {
            Some((side, cells)) => Some(format!(
                "{} WINS: {}",
                side.letter(),
                cells.map(|cell| cell.to_string()).join(" ")
            )),
            None => position.outcome().map(|_| "DRAW".to_owned()),
        }
    }

    fn threat(position: &Position) -> Option<String> {
        search::threat(position)
    }

    /// A double threat, or a line completed.
    fn is_mere_technique(attempt: &[Position]) -> bool {
        attempt.last().is_some_and(|position| {
            let [mover, solver] = OpenLines::of(Board::of(position));
            position.winning_line().is_some()
                || solver.wins().has_several() && mover.wins().is_empty()
        })
    }

    fn board(position: &Position, _: bool) -> Vec<String> {
        picture::diagram(position)
    }

    fn picture(
        position: &Position,
        played: impl Iterator<Item = Turn<Cell>>,
        _: &[SpotId],
    ) -> Picture {
        picture::picture(position, played)
    }

    fn spots(chosen: Cell) -> Vec<SpotId> {
        vec![picture::spot(chosen)]
    }

    fn pen(position: &Position, _: &[SpotId], hit: SpotId) -> Pen {
        let text = picture::cell(hit).to_string();
        Self::read_move(position, &text)
            .map_or_else(|refusal| Pen::Refused(refusal.reason), |_| Pen::Types(text))
    }
}

fn read_cell(text: &str) -> Result<Cell, Refusal> {
    text.parse().map_err(|cause| match cause {
        CellError::NotWellFormed => Reply::Silence.because(cause),
        CellError::OutOfRange(_) => Reply::IllegalMove.because(cause),
    })
}

fn place(game: &mut impl Actions<Qubic>, mark: Option<Side>) -> Obeyed {
    game.begin_set_up(|shown| Placing {
        position: shown.with_side_to_move(Side::X),
        mark,
    })
}

/// The three set-up modes, which edit the board in place.
pub struct Placing {
    position: Position,
    /// What each cell given gets: a marker, or emptied.
    mark: Option<Side>,
}

impl SetUp for Placing {
    type Position = Position;

    const ASKS_FOR_LISTS: bool = false;
    const PROMPTS: &'static [&'static str] = &["PLACE X: ", "PLACE O: ", "ERASE: "];
    const INSTANT_KEYS: &'static [(char, &'static str)] = &[(' ', "SP")];

    fn prompt(&self) -> &'static str {
        match self.mark {
            Some(Side::X) => Self::PROMPTS[0],
            Some(Side::O) => Self::PROMPTS[1],
            None => Self::PROMPTS[2],
        }
    }

    fn advice(&self) -> &'static str {
        match self.mark {
            Some(_) => "Give cells to mark. Space (SP) ends the set-up",
            None => "Give cells to empty. Space (SP) ends the set-up",
        }
    }

    fn enter(&mut self, text: &str) -> Result<bool, Refusal> {
        self.position = self.position.with_mark(read_cell(text)?, self.mark);
        Ok(false)
    }

    fn position(&self) -> Position {
        self.position
    }

    fn pen(&self, hit: SpotId) -> Pen {
        let cell = picture::cell(hit);
        match self.position.mark_at(cell) {
            mark if mark != self.mark => Pen::Types(cell.to_string()),
            Some(side) => Pen::Refused(format!("{cell} already holds an {}", side.letter())),
            None => Pen::Refused(format!("{cell} is already empty")),
        }
    }
}
