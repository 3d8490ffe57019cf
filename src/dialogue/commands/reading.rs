//! Reading a game: stepping through it with its comments, and in and out of its side lines.

use super::{Row, argument};
use crate::dialogue::activity::Activity;
use crate::dialogue::state::State;
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{ALL_BUT_SET_UP, Game, Obeyed, PLAY_OR_READING, Refusal, Reply, Rules, Seat};
use crate::record::{NodeId, OpenGame, Origin};

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[StartOf("NX"), StartOf("NEXT")], "NEXT TURN, WITH NOTES", During(ALL_BUT_SET_UP), next).explained(
            "Steps on one turn, and types the move, its marks and its comment, and how many side lines start after it. TB \
             steps back.",
        ),
        row(&[StartOf("VARIATIONS")], "SIDE LINES; ENTER NTH", During(ALL_BUT_SET_UP), variations).taking("[N]").explained(
            "Lists the side lines that start here. VA 1 enters the first. To try a line of your own, just play it.",
        ),
        row(&[StartOf("ML"), StartOf("MAIN LINE")], "LEAVE THIS SIDE LINE", During(ALL_BUT_SET_UP), main_line)
            .explained("Goes back to where this side line left its parent."),
        row(&[StartOf("UP"), StartOf("PROMOTE")], "MAKE THIS THE MAIN LINE", During(PLAY_OR_READING), promote).explained(
            "The line that you stand on becomes the game that SA saves, and the old one a variation.",
        ),
    ]
}

impl<G: Game> State<G> {
    /// To be called after each step along the line stood on.
    pub fn follow_step(&mut self) {
        if self.activity.is_visit() {
            self.games.current_mut().follow_tree();
        }
        self.activity.follow_step();
    }

    /// Goes to read the line through `node`, after so many of its turns.
    pub fn stand_on(&mut self, node: NodeId, turns: usize) {
        self.games.current_mut().stand_on(node, turns);
        if self.game().origin() != Origin::Played {
            self.games.set_person(None);
        }
        if self.activity.is_visit() {
            self.activity = Activity::READING;
        }
        self.activity.follow_step();
        self.follow_cursor();
    }
}

pub fn go<G: Game>(state: &mut State<G>, turn: &str) -> Obeyed {
    if turn.is_empty() {
        step_on(state)?;
    } else {
        let turns = turns_before(state.game(), turn)?;
        state.games.current_mut().go_to(turns);
        state.follow_step();
    }
    state.tell_comments();
    Ok(())
}

/// How many turns come before the one named: in octal as the prompt counts, or with dots as a book does.
fn turns_before<P: Rules>(game: &OpenGame<P>, turn: &str) -> Result<usize, Refusal> {
    let tree = game.tree();
    let last = game.cursor().turns_in_line();
    let Some((number, more_dots)) = turn.split_once('.') else {
        return match argument::whole_number(turn, 8) {
            Some(turn) if (1..=last + 1).contains(&turn) => Ok(turn - 1),
            _ => Err(Reply::What.because(format!(
                "turns are numbered in octal, from 1 to {:o} in this game; a book's move has a dot, as in GO 2.",
                last + 1
            ))),
        };
    };
    let number = argument::whole_number(number, 10);
    for (turns, &node) in game.cursor().line().iter().enumerate() {
        // One dot is the first player's half of the move, and three the second's.
        let is_second = tree[node].position().seat_to_move() == Seat::Second;
        let is_right_half = more_dots.is_empty() || (more_dots == ".." && is_second);
        if number == Some(tree.book_number(turns)) && is_right_half {
            return Ok(turns);
        }
    }
    Err(Reply::What.because(format!(
        "a book's moves are {}. to {}. in this game",
        tree.book_number(0),
        tree.book_number(last)
    )))
}

fn step_on<G: Game>(state: &mut State<G>) -> Obeyed {
    if !state.games.current_mut().step_on() {
        return Err(Reply::What.because(if state.game().is_on_main_line() {
            "there is no later turn"
        } else {
            "the side line ends here; ML leaves it"
        }));
    }
    state.follow_step();
    Ok(())
}

fn next<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let before = state.cursor().node();
    step_on(state)?;
    let game = state.games.current();
    if game.cursor().node() != before {
        let node = &game.tree()[game.cursor().node()];
        let mut line = wording::marked_turn(node);
        let comment = wording::comment(node).to_uppercase();
        if !comment.is_empty() {
            line += &format!(" {{{comment}}}");
        }
        state.out.type_line(line);
        let side_lines = game.side_lines().len();
        if side_lines > 0 {
            state
                .out
                .type_line(wording::counted(side_lines, "SIDE LINE"));
        }
    }
    state.type_result();
    Ok(())
}

fn variations<G: Game>(state: &mut State<G>, number: &str) -> Obeyed {
    let game = state.games.current();
    let side_lines = game.side_lines();
    if side_lines.is_empty() {
        return Err(Reply::What.because("no side line starts here"));
    }
    if number.is_empty() {
        let tree = game.tree();
        for (number, &first) in (1..).zip(&side_lines) {
            let turns = tree
                .line_from(first)
                .map(|node| wording::marked_turn(&tree[node]));
            state
                .out
                .type_line(wording::one_line(format!("{number})"), turns));
        }
        return Ok(());
    }
    let index = argument::whole_number(number, 10).and_then(|number| number.checked_sub(1));
    let Some(&first) = index.and_then(|index| side_lines.get(index)) else {
        return Err(
            Reply::What.because(format!("the side lines here are 1 to {}", side_lines.len()))
        );
    };
    state.stand_on(first, game.cursor().turns_played() + 1);
    if let Activity::Reading { is_visit } = &mut state.activity {
        *is_visit = true;
    }
    state.tell_comments();
    Ok(())
}

fn main_line<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let turns = state
        .game()
        .branching_point()
        .ok_or_else(already_main_line)?;
    state.stand_on(state.cursor().line()[turns], turns);
    state.tell_comments();
    Ok(())
}

fn promote<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    if state.game().is_on_main_line() {
        return Err(already_main_line());
    }
    let had_result = state.game().record().stated_outcome().is_some();
    state.change_game().promote();
    if had_result && state.game().record().stated_outcome().is_none() {
        state
            .out
            .remark("this is now the main line, and has no result; TG RESULT gives one");
    } else {
        state.out.remark("this is now the main line");
    }
    Ok(())
}

fn already_main_line() -> Refusal {
    Reply::What.because("this is the main line")
}
