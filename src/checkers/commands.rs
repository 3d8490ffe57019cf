//! P?S Checkers as the dialogue runs it: the commands, keys and switches of the 1970 manual, and `AN`.

use super::openings::Opening;
use super::rules::{
    self, Move, Piece, Position, Side, draw_by_rule, parse_move, parse_squares, why_illegal,
};
use super::search::level::LEVELS;
use super::{ballots, picture};
use crate::game::Allowed::{During, OnATurn, WhenHalted};
use crate::game::Name::{self, Letters, StartOf};
use crate::game::{
    ALL_BUT_SET_UP, ANY_ACTIVITY, Actions, Command, Ending, FirstMoves, Game, GameInfo, Group,
    Lesson, Obeyed, Outcome, PLAY_OR_READING, Pen, Picture, Refusal, Reply, Rules, Seat, SetUp,
    Sides, SpotId, Turn,
};
use crate::panel::{Control, Switch};
use crate::record::lesson::read_lessons;
use crate::teletype::Key;

const INFO: GameInfo = GameInfo {
    title: "P?S CHECKERS",
    year: 1970,
    monitor_names: &["CHECKERS", "RUN BIN=200,BCH,BKR,BMON,BIO"],
    description: "AMERICAN CHECKERS, BY STANLEY RABINOWITZ. YOU TYPE MOVES LIKE 11-15, AND THE SCOPE SHOWS THE BOARD. \
                  THE COMPUTER PLAYS EITHER SIDE, BOTH OR NEITHER.",
    manual_commands: &[
        "RE", "PB", "PR", "PY", "PN", "PA", "NE", "HA", "CO", "BD", "MO", "EV", "WH", "TB", "SM",
        "AN", "RU", "^X",
    ],
    side_names: ["BLACK", "RED"],
    how_to_move: "TYPE A MOVE LIKE 11-15",
    how_to_point: "Type a move, or click a piece and where it lands",
    rules: RULES,
    easier: "LE 1 is easier",
    first_depth: 2,
    deepest: 24,
    levels: LEVELS.len() as u32,
    wiring: &[
        (Switch::new(0), Control::HideGrid),
        (Switch::new(1), Control::Freeze),
        (Switch::new(2), Control::Tune),
        (Switch::new(5), Control::Notes),
        (Switch::new(6), Control::TraceRejected),
        (Switch::new(10), Control::TraceValues),
        (Switch::new(11), Control::TraceAll),
    ],
    music: &[Control::Tune, Control::Notes],
    instant_keys: &[],
    restart_keys: &[],
    instant_words: &[],
    stop_key: Some(Key::CtrlX),
    move_starts_new_game: false,
    prints_board_each_round: false,
};

const RULES: &str = "\
BLACK STARTS ON 1 TO 12 AND MOVES FIRST. BD SHOWS THE NUMBERS.
A SINGLE STEPS ONE SQUARE DIAGONALLY FORWARD: 11-15.
IT JUMPS AN ENEMY THAT HAS AN EMPTY SQUARE BEHIND IT: 15-22 TAKES 18.
IF YOU CAN JUMP YOU MUST, BUT YOU MAY CHOOSE WHICH JUMP.
A JUMP GOES ON WHILE IT CAN. NAME EACH LANDING: 2-11-18 TAKES 7 AND 15.
ON THE FAR ROW A SINGLE IS CROWNED, WHICH ENDS THE TURN.
A KING STEPS AND JUMPS BACKWARDS TOO, ONE SQUARE AT A TIME.
YOU LOSE WHEN YOU CANNOT MOVE. A POSITION SEEN THREE TIMES IS DRAWN,
AS ARE 40 MOVES EACH WITH NO JUMP AND NO SINGLE MOVED.";

pub struct Checkers;

impl Game for Checkers {
    type Position = Position;
    type SetUp = AnalyseMode;

    const INFO: &'static GameInfo = &INFO;

    const PROBLEMS: &'static str = include_str!("../../assets/checkers-problems.txt");

    fn lessons() -> Vec<Lesson<Position>> {
        read_lessons(include_str!("../../assets/checkers-lessons.pdn"))
    }

    fn level_like_depth(depth: u32) -> u32 {
        let weaker = LEVELS.iter().filter(|level| level.is_shallower_than(depth));
        INFO.levels.min(weaker.count() as u32 + 1)
    }

    fn commands<D: Actions<Self>>() -> Vec<Command<D>> {
        let row = Command::<D>::new;
        vec![
            row(
                &[StartOf("RESIGN")],
                "RESIGN",
                OnATurn(ALL_BUT_SET_UP),
                |game, _| game.resign(),
            )
            .explained("The side to move gives up."),
            row(
                &[StartOf("PASS")],
                "PASS",
                OnATurn(PLAY_OR_READING),
                |game, _| game.pass(),
            )
            .explained("Makes no move, even with a jump on the board."),
            row(
                &[StartOf("DRAW")],
                "OFFER A DRAW",
                OnATurn(PLAY_OR_READING),
                |game, _| game.offer_draw(),
            )
            .explained("The computer agrees unless it is ahead."),
            row(
                &[StartOf("ANALYSE"), StartOf("ANALYZE"), StartOf("ANALYSIS")],
                "SET UP; R: RED TO MOVE",
                During(ANY_ACTIVITY),
                analyse,
            )
            .explained("Asks for the squares of each side's singles and kings.")
            .taking("[R]"),
            row(
                &[Letters("FL")],
                "FLIP THE SCOPE",
                During(ANY_ACTIVITY),
                |game, _| game.flip_scope(),
            )
            .explained("Turns the board round in the console."),
            // The surviving copy of the manual reads EA.
            row(
                &[Letters("HA"), Letters("EA")],
                "HALT",
                During(ANY_ACTIVITY),
                |game, _| game.set_halted(true),
            )
            .explained("Stops the computer and the music until CO."),
            row(
                &[Letters("CO")],
                "CONTINUE AFTER HA",
                WhenHalted,
                |game, _| game.set_halted(false),
            )
            .explained("Return does the same at a terminal."),
            row(
                &[Name::Key(Key::CtrlX)],
                "STOP THINKING",
                During(ANY_ACTIVITY),
                |game, _| game.stop(),
            )
            .explained("The computer stops at once, and plays neither side."),
            row(
                &[StartOf("PB"), StartOf("PLAY BLACK")],
                "COMPUTER PLAYS BLACK",
                During(ANY_ACTIVITY),
                |game, _| game.give_computer(Sides::Only(Seat::First)),
            )
            .explained("You then play Red."),
            row(
                &[StartOf("PR"), StartOf("PLAY RED")],
                "COMPUTER PLAYS RED",
                During(ANY_ACTIVITY),
                |game, _| game.give_computer(Sides::Only(Seat::Second)),
            )
            .explained("You then play Black."),
            row(
                &[Letters("LE")],
                "LEVEL OF PLAY, 1 TO 10",
                During(ANY_ACTIVITY),
                level,
            )
            .explained(
                "The computer errs as a learner does. A child can beat LE 1. LE alone chooses by your score. SM and TO leave it.",
            )
            .taking("[N]")
            .choosing(level_on_paper)
            .in_group(Group::FirstStudy),
            row(
                &[StartOf("BALLOT")],
                "NEW GAME FROM A BALLOT",
                During(ANY_ACTIVITY),
                ballot,
            )
            .explained("Draws three opening moves by lot. BA 57 or BA OLD FOURTEENTH chooses them. BA ELEVEN draws an eleven-man ballot.")
            .taking("[N|NAME]")
            .choosing(ballot_on_paper)
            .in_group(Group::Study),
        ]
    }

    fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
        let numbers = parse_move(text).ok_or_else(|| {
            Reply::Silence.because("a move is two or more squares of one or two digits, like 11-15")
        })?;
        position
            .legal_moves()
            .into_iter()
            .find(|legal| legal.is_named_by(&numbers))
            .ok_or_else(|| {
                let reply = if position.has_jump() {
                    Reply::IllegalJump
                } else {
                    Reply::IllegalMove
                };
                reply.because(why_illegal(position, &numbers))
            })
    }

    fn result_line(position: &Position) -> Option<String> {
        match position.outcome()? {
            Outcome::Win(seat) => Some(format!("{} WINS", Self::INFO.side_name(seat))),
            Outcome::Draw => None,
        }
    }

    fn claim(game_so_far: &[Position]) -> Option<Ending> {
        draw_by_rule(game_so_far)
    }

    /// A piece has been won, or a lead has been kept through an exchange, and no jump is in the air.
    fn is_mere_technique(attempt: &[Position]) -> bool {
        let [start, .., last] = attempt else {
            return false;
        };
        let solver = start.side_to_move();
        let count = |position: &Position, side| position.pieces(side).len() as i32;
        let lead = |position| count(position, solver) - count(position, !solver);
        let is_quiet = !last.has_jump() && !last.pass().has_jump();
        is_quiet && lead(last) >= lead(start).max(1) && count(last, !solver) < count(start, !solver)
    }

    fn numbered_ballot(number: &str) -> Option<FirstMoves<Position>> {
        ballots::first_moves(number, |_| 0).ok()
    }

    fn opening_name(game_so_far: &[Position]) -> Option<&'static str> {
        Opening::followed_by(game_so_far).map(|opening| opening.name)
    }

    fn board(position: &Position, upper_case: bool) -> Vec<String> {
        picture::diagram(position, upper_case)
    }

    fn picture(
        position: &Position,
        mut played: impl Iterator<Item = Turn<Move>>,
        held: &[SpotId],
    ) -> Picture {
        let mut picture = picture::picture(position);
        if let Some(Turn::Move(last)) = played.next() {
            picture::mark_last_move(&mut picture, last);
        }
        picture::mark_held(&mut picture, position, held);
        picture
    }

    fn spots(chosen: Move) -> Vec<SpotId> {
        chosen.path().iter().copied().map(picture::spot).collect()
    }

    fn pen(position: &Position, held: &[SpotId], hit: SpotId) -> Pen {
        picture::pen(position, held, hit)
    }
}

fn level(game: &mut impl Actions<Checkers>, number: &str) -> Obeyed {
    if number.is_empty() {
        return game.choose_level();
    }
    let number = number
        .parse()
        .ok()
        .filter(|number| (1..=INFO.levels).contains(number));
    game.set_level(
        number.ok_or_else(|| Reply::What.because("LE takes a level from 1 to 10, as in LE 3"))?,
    )
}

fn level_on_paper(_: &str, reply: &[String]) -> Option<String> {
    Some(reply.first()?.strip_prefix("LEVEL ")?.to_owned())
}

/// A paper shows which ballot was drawn: `BALLOT 57: 9-14 24-20 11-15`.
fn ballot_on_paper(_: &str, reply: &[String]) -> Option<String> {
    let (number, _) = reply.first()?.strip_prefix("BALLOT ")?.split_once(':')?;
    Some(number.to_owned())
}

fn ballot(game: &mut impl Actions<Checkers>, choice: &str) -> Obeyed {
    let first_moves = ballots::first_moves(choice, |count| game.draw_lot(count));
    game.new_game_with(first_moves.map_err(|cause| Reply::What.because(cause))?)
}

fn analyse(game: &mut impl Actions<Checkers>, side: &str) -> Obeyed {
    let first_to_move = match side.to_uppercase().as_str() {
        "" | "B" | "BLACK" => Side::Black,
        "R" | "RED" => Side::Red,
        _ => {
            return Err(
                Reply::What.because("AN sets up with Black to move, and AN R with Red to move")
            );
        }
    };
    game.begin_set_up(|_| AnalyseMode {
        placed: rules::SetUp::default(),
        first_to_move,
        asking: 0,
    })
}

/// Each prompt of `AN`, the piece that it asks for, and its advice.
const QUESTIONS: [(&str, Piece, &str); 4] = [
    (
        "BS: ",
        Piece {
            side: Side::Black,
            king: false,
        },
        "List Black's singles, like 1-4 9. CTRL-X leaves",
    ),
    (
        "BK: ",
        Piece {
            side: Side::Black,
            king: true,
        },
        "List Black's kings, if any. CTRL-X leaves",
    ),
    (
        "RS: ",
        Piece {
            side: Side::Red,
            king: false,
        },
        "List Red's singles, if any. CTRL-X leaves",
    ),
    (
        "RK: ",
        Piece {
            side: Side::Red,
            king: true,
        },
        "List Red's kings, if any. CTRL-X leaves",
    ),
];

/// `AN`: the four lists of squares that set up a position.
pub struct AnalyseMode {
    placed: rules::SetUp,
    first_to_move: Side,
    asking: usize,
}

impl SetUp for AnalyseMode {
    type Position = Position;

    const ASKS_FOR_LISTS: bool = true;
    const PROMPTS: &'static [&'static str] = &[
        QUESTIONS[0].0,
        QUESTIONS[1].0,
        QUESTIONS[2].0,
        QUESTIONS[3].0,
    ];

    fn prompt(&self) -> &'static str {
        QUESTIONS[self.asking].0
    }

    fn advice(&self) -> &'static str {
        QUESTIONS[self.asking].2
    }

    fn enter(&mut self, text: &str) -> Result<bool, Refusal> {
        // A refused list places none of its pieces.
        let mut placed = self.placed;
        for square in parse_squares(text).map_err(|cause| Reply::What.because(cause))? {
            placed
                .place(square, QUESTIONS[self.asking].1)
                .map_err(|cause| Reply::What.because(cause))?;
        }
        self.placed = placed;
        self.asking += 1;
        Ok(self.asking == QUESTIONS.len())
    }

    fn position(&self) -> Position {
        self.placed.finish(self.first_to_move)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_is_mere_technique_once_a_piece_is_won_and_the_jumps_are_over() {
        let is_over =
            |fens: [&str; 2]| Checkers::is_mere_technique(&fens.map(|fen| fen.parse().unwrap()));
        let level = "B:W21,22,23:B1,2,3";
        let ahead = "B:W21,22:B1,2,3";
        assert!(is_over([level, "W:W21:B1,2"]) && is_over([ahead, "W:W21:B1,2"]));
        // An even trade, a lead that was there already, and a jump for either side.
        assert!(!is_over([level, "W:W21,22:B1,2"]) && !is_over([ahead, "W:W21,22:B1,2,7"]));
        assert!(!is_over([level, "W:W21:B1,17"]) && !is_over([level, "W:W18:B9,14"]));
    }
}
