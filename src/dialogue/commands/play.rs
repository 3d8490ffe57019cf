//! The commands of ordinary play: looking at the game, asking for a hint, taking back and starting afresh.

use super::{Row, advice, reading};
use crate::dialogue::book;
use crate::dialogue::state::State;
use crate::dialogue::thinking::Purpose;
use crate::dialogue::wording;
use crate::game::Allowed::{During, OnATurn};
use crate::game::Group::Newcomer;
use crate::game::Name::{Letters, StartOf, Words};
use crate::game::{
    ALL_BUT_SET_UP, ANY_ACTIVITY, Actions, ActivityKind, Game, Obeyed, Reply, Rules, Sides,
};

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(
            &[Letters("WH"), Words("HINT")],
            "WHAT SHOULD I PLAY?",
            OnATurn(ALL_BUT_SET_UP),
            advice::hint,
        )
        .in_group(Newcomer)
        .explained("A hint, as good as the computer's own play. BE is stronger."),
        row(
            &[Letters("EV")],
            "EVALUATION",
            During(ANY_ACTIVITY),
            evaluate,
        )
        .explained("The worth of the position without looking ahead, positive for the first side."),
        row(
            &[Letters("LM")],
            "LIST THE LEGAL MOVES",
            During(ALL_BUT_SET_UP),
            list_moves,
        )
        .in_group(Newcomer)
        .explained("Every move that the side to move may make."),
        row(
            &[Letters("BD"), Words("BOARD")],
            "PRINT THE BOARD",
            During(ANY_ACTIVITY),
            print_board,
        )
        .in_group(Newcomer)
        .explained("Any key stops the print-out."),
        row(
            &[StartOf("TB"), StartOf("TAKE BACK"), StartOf("UNDO")],
            "TAKE BACK",
            During(ALL_BUT_SET_UP),
            take_back,
        )
        .in_group(Newcomer)
        .explained("Goes back to your last turn. GO steps on again."),
        row(
            &[StartOf("GOTO")],
            "STEP ON, OR TO TURN N",
            During(ALL_BUT_SET_UP),
            reading::go,
        )
        .explained("GO 12 goes to turn 12, in octal. GO 12. goes to move 12, as a book counts.")
        .taking("[N]"),
        row(
            &[Letters("LI")],
            "LIST THE GAME",
            During(ALL_BUT_SET_UP),
            list_game,
        )
        .explained(
            "The moves as a book prints them, with any comments. LI ALL adds the side lines.",
        )
        .taking("[ALL]"),
        row(
            &[StartOf("NEW GAME")],
            "NEW GAME",
            During(ANY_ACTIVITY),
            |state, _| state.new_game(),
        )
        .in_group(Newcomer)
        .explained("The sides and the depth stay. OL brings the old game back."),
        row(
            &[StartOf("OLD GAME")],
            "BRING THE OLD GAME BACK",
            During(ALL_BUT_SET_UP),
            old_game,
        )
        .explained("Swaps this game with the last one that was abandoned."),
    ]
}

fn evaluate<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let position = state.shown_position();
    let evaluation = state.opponent.engine.evaluate(&position);
    state.out.type_line(format!("EVALUATION {evaluation:+}"));
    state.think(
        Purpose::Opinion,
        move |engine, probe| Some(engine.quick_proof(&position, probe)),
        |state, proof| {
            if let Some(analysis) = proof {
                advice::tell_proof(state, analysis.value());
            }
        },
    );
    Ok(())
}

fn list_moves<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    if !state.cursor().is_over() {
        let moves = state.cursor().position().legal_moves();
        state.out.type_line(wording::moves(moves));
    }
    Ok(())
}

fn print_board<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.print_board();
    Ok(())
}

/// All of a game that is only being read, or else the turns played so far.
fn list_game<G: Game>(state: &mut State<G>, words: &str) -> Obeyed {
    if words.contains(|character: char| character.is_ascii_digit()) {
        return Err(Reply::What.because("LI takes no number"));
    }
    let game = state.game();
    if words.eq_ignore_ascii_case("ALL") {
        for line in book::list_all(&game.to_record().tree) {
            state.out.type_line(line);
        }
        return Ok(());
    }
    let turns = if state.games.is_only_read() {
        game.turns_standing()
    } else {
        game.cursor().turns_played()
    };
    for line in book::list(game.tree(), &game.cursor().line()[..=turns]) {
        state.out.type_line(line);
    }
    Ok(())
}

fn take_back<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let computer = state.computer();
    // While a loaded game is stepped through, every turn is the reader's.
    let is_stepping = state.activity.kind() == ActivityKind::Reading && state.is_side_undecided();
    let is_persons = |seat| is_stepping || computer != Sides::Only(seat);
    if !state.games.current_mut().take_back(is_persons) {
        return Err(Reply::What.because("there is no turn of yours to take back"));
    }
    if state.activity.is_visit() {
        state.games.current_mut().follow_tree();
    }
    state.activity.drop_single_try();
    if computer == Sides::Both {
        state.give(Sides::Neither);
    }
    state.tell_comments();
    Ok(())
}

fn old_game<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    if !state.games.swap_with_old(&mut state.out) {
        return Err(Reply::What.because("no game has been abandoned"));
    }
    state.study.forget_game();
    state.take_up_game();
    state.out.type_line("OLD GAME");
    Ok(())
}
