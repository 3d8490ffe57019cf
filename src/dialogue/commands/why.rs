//! `WHY` explains a move in words, and does not play it.

use super::Row;
use crate::dialogue::demonstration::Demonstration;
use crate::dialogue::state::State;
use crate::game::Allowed::During;
use crate::game::Name::{StartOf, Words};
use crate::game::{
    ALL_BUT_SET_UP, Explanation, Game, Group, MoveOf, Obeyed, Refusal, Reply, Rules, Turn,
};

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let names = &[Words("WHY"), StartOf("EXPLAIN")];
    vec![
        Row::<G>::new(names, "EXPLAIN A MOVE", During(ALL_BUT_SET_UP), why)
            .taking("[MOVE]").in_group(Group::Study)
            .explained(
                "Says what a move would win, lose or miss, and does not play it. Alone, it explains the last move, or \
                 the try that has just got NO. EX is the same. In the console the arrows step through its line.",
            ),
    ]
}

fn why<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let (turns_back, turn) = subject(state, text.trim_end_matches(['?', ' ']))?;
    // In an exercise, the words may give the answer away.
    state.count_miss();
    state.ask_judge(
        move |judge, game| {
            let judgement = judge.turn(&game[..game.len() - turns_back], turn)?;
            Some((judgement.position, judgement.explanation()))
        },
        |state, (position, explanation)| state.tell_why(position, explanation),
    );
    Ok(())
}

/// The turn to explain, and how many turns ago its position stood.
fn subject<G: Game>(state: &State<G>, text: &str) -> Result<(usize, Turn<MoveOf<G>>), Refusal> {
    let position = state.cursor().position();
    if text.is_empty() {
        if let Some(tried) = state.study.of_position.last_try {
            return Ok((0, Turn::Move(tried)));
        }
        return match state.game().turns_so_far().next_back() {
            Some(last) => Ok((1, last)),
            None => Err(Reply::What.because("no move has been made; name one after WHY")),
        };
    }
    if position.outcome().is_some() {
        return Err(
            Reply::What.because("there is no move to make; WHY alone explains the last one")
        );
    }
    match G::read_move(position, text) {
        Ok(chosen) => Ok((0, Turn::Move(chosen))),
        // Only a move typed by itself is passed over in silence.
        Err(refusal) if refusal.reply == Reply::Silence => Err(Reply::What.because(refusal.reason)),
        Err(refusal) => Err(refusal),
    }
}

impl<G: Game> State<G> {
    /// Types the explanation of a turn in `position`, and puts its line on the scope.
    pub fn tell_why(&mut self, position: G::Position, explanation: Explanation<MoveOf<G>>) {
        self.out.type_line(&explanation.words);
        if self.settings.has_scope {
            self.study.of_position.demonstration = Some(Demonstration::new(position, explanation));
        }
    }
}
