//! Reading a game: stepping through it with its comments, and in and out of its side lines.

use super::argument;
use crate::dialogue::state::State;
use crate::dialogue::wording;
use crate::game::Allowed::InGame;
use crate::game::Name::{Letters, Words};
use crate::game::{Command, Game, Obeyed, Reply};

pub fn rows<G: Game>() -> [Command<State<G>>; 3] {
    let row = Command::<State<G>>::new;
    [
        row(&[Letters("NX"), Words("NEXT")], "NEXT TURN, WITH NOTES", InGame, next).explained(
            "Steps on one turn, and types the move, its marks and its comment, and how many side lines start after it. TB \
             steps back.",
        ),
        row(&[Letters("VA")], "SIDE LINES; ENTER NTH", InGame, variations).taking("[N]").explained(
            "Lists the side lines that start here. VA 1 enters the first. To try a line of your own, just play it.",
        ),
        row(&[Letters("ML"), Words("MAIN LINE")], "LEAVE THIS SIDE LINE", InGame, main_line).explained(
            "Goes back to where this side line left its parent. SA saves the line that you stand on as the game, and \
             the others as variations.",
        ),
    ]
}

fn next<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let cursor = state.games.cursor_mut();
    let before = cursor.node();
    if !cursor.step() {
        let is_side_line = cursor.branching_point().is_some();
        return Err(Reply::What.because(if is_side_line {
            "the side line ends here; ML leaves it"
        } else {
            "there is no later turn"
        }));
    }
    let node = &cursor.tree()[cursor.node()];
    let side_lines = cursor.side_lines().len();
    if cursor.node() != before {
        let comment =
            Some(wording::comment(node).to_uppercase()).filter(|comment| !comment.is_empty());
        state.out.type_line(
            wording::marked_turn(node)
                + &comment
                    .map(|comment| format!(" {{{comment}}}"))
                    .unwrap_or_default(),
        );
        if side_lines > 0 {
            state
                .out
                .type_line(wording::counted(side_lines, "SIDE LINE"));
        }
    }
    state.type_result();
    state.opponent.is_waiting = true;
    Ok(())
}

fn variations<G: Game>(state: &mut State<G>, number: &str) -> Obeyed {
    let cursor = state.games.cursor_mut();
    let side_lines = cursor.side_lines();
    if side_lines.is_empty() {
        return Err(Reply::What.because("no side line starts here"));
    }
    if number.is_empty() {
        let tree = cursor.tree();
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
    let chosen = argument::whole_number(number, 10)
        .and_then(|number| side_lines.get(number.checked_sub(1)?));
    cursor.enter(*chosen.ok_or_else(|| {
        Reply::What.because(format!("the side lines here are 1 to {}", side_lines.len()))
    })?);
    state.opponent.is_waiting = true;
    state.tell_comments();
    Ok(())
}

fn main_line<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let cursor = state.games.cursor_mut();
    let turns = cursor
        .branching_point()
        .ok_or_else(|| Reply::What.because("this is the main line"))?;
    cursor.stand_on(cursor.line()[turns], turns);
    state.opponent.is_waiting = true;
    state.tell_comments();
    Ok(())
}
