//! How a value is put into words.

use crate::game::Seat;
use crate::search::{Length, Proved, Value};

/// The first side's name and the second's.
pub type SideNames = [&'static str; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `(+12)`, `(DRAWN)`, `(RED WINS)`, `(X WINS IN 7)` or `(UNSOLVED)`. Only this form counts plies.
    Paper,
    /// `+12`, `drawn`, `red wins` or `unsolved`.
    Brief,
    /// As the brief form, but a win is `red can force a win in at most 4 moves`, counting the winner's.
    Sentence,
}

/// Words a value that is for `seat`. An estimate is told for the first side.
pub fn worded(value: Option<Value>, seat: Seat, names: SideNames, form: Form) -> String {
    let words = match value {
        None => "unsolved".to_owned(),
        Some(value) => match (value.proved, value.winner(seat)) {
            (Some(Proved::Decided(length)), Some(winner)) => {
                let name = names[winner as usize];
                let moves = value.moves_to_win().unwrap_or(0);
                let unit = if moves == 1 { "move" } else { "moves" };
                match (form, length) {
                    (Form::Paper, Length::Exactly(plies @ 1..)) => {
                        format!("{name} wins in {plies}")
                    }
                    (Form::Paper, _) => format!("{name} wins"),
                    (Form::Brief, _) | (Form::Sentence, Length::Exactly(0)) => {
                        format!("{} wins", name.to_lowercase())
                    }
                    (Form::Sentence, Length::Exactly(_)) => {
                        format!("{name} can force a win in {moves} {unit}")
                    }
                    (Form::Sentence, Length::AtMost(_)) => {
                        format!("{name} can force a win in at most {moves} {unit}")
                    }
                    (Form::Sentence, Length::Unknown) => format!("{name} can force a win"),
                }
            }
            (Some(_), _) => "drawn".to_owned(),
            (None, _) if value.score == 0 && form != Form::Paper => "0".to_owned(),
            (None, _) => format!("{:+}", value.for_first(seat).score),
        },
    };
    match form {
        Form::Paper => format!("({})", words.to_uppercase()),
        Form::Brief | Form::Sentence => words,
    }
}

/// Whether this is the brief form of some value.
pub(super) fn is_brief_form(text: &str, names: SideNames) -> bool {
    let is_win = text
        .strip_suffix(" wins")
        .is_some_and(|winner| names.iter().any(|name| name.eq_ignore_ascii_case(winner)));
    is_win || text == "drawn" || text == "unsolved" || text.parse::<i32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_tells_each_kind_of_value() {
        let won = |length| Some(Value::won(length));
        let lost = |length| Some(-Value::won(length));
        for (value, expected) in [
            (None, "(UNSOLVED); unsolved; unsolved"),
            (Some(Value::DRAWN), "(DRAWN); drawn; drawn"),
            (Some(Value::estimate(0)), "(+0); 0; 0"),
            (Some(Value::estimate(12)), "(-12); -12; -12"),
            (
                won(Length::Exactly(1)),
                "(O WINS IN 1); o wins; O can force a win in 1 move",
            ),
            (
                won(Length::Exactly(7)),
                "(O WINS IN 7); o wins; O can force a win in 4 moves",
            ),
            (
                lost(Length::AtMost(8)),
                "(X WINS); x wins; X can force a win in at most 4 moves",
            ),
            (lost(Length::Unknown), "(X WINS); x wins; X can force a win"),
        ] {
            let forms = [Form::Paper, Form::Brief, Form::Sentence]
                .map(|form| worded(value, Seat::Second, ["X", "O"], form));
            assert_eq!(forms.join("; "), expected);
            assert!(is_brief_form(&forms[1], ["X", "O"]), "{expected}");
        }
    }
}
