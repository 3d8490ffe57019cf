//! `HE`, whose pages are made from the rows of the table.

use super::{Row, table};
use crate::dialogue::state::State;
use crate::game::Allowed::During;
use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{ANY_ACTIVITY, Game, Group, Obeyed};
use crate::teletype::Key;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(
            &[Letters("HE"), Words("?")],
            "THIS HELP",
            During(ANY_ACTIVITY),
            help,
        )
        .explained(
            "HE RULES gives the rules, HE STUDY the coach's commands, and HE BE one command.",
        )
        .taking_topic("[WORD]"),
    ]
}

fn help<G: Game>(state: &mut State<G>, topic: &str) -> Obeyed {
    let mut table = table::<G>();
    for row in &mut table.0 {
        match row.names[0] {
            StartOf("MONITOR") if !state.settings.has_monitor => row.help = "BACK TO THE SHELL",
            StartOf("RUBOUT") if state.settings.upper_case => row.help = "RESTART (RUBOUT KEY)",
            // R acts at once in the console, so RU cannot be typed there.
            StartOf("RUBOUT") if !G::INFO.restart_keys.is_empty() => {
                row.names = &[Words("DELETE"), Press(Key::Rubout), StartOf("RUBOUT")];
                row.help = "RESTART (THE RUBOUT KEY)";
            }
            _ => {}
        }
    }
    let erasers = if state.settings.upper_case {
        "_"
    } else {
        "_ OR BACKSPACE"
    };
    let lines = match topic.to_uppercase().as_str() {
        "" | "ME" => {
            let first = format!("{}. {erasers} ERASES.", G::INFO.how_to_move);
            let last = "MORE: HE RULES, HE STUDY, OR HE AND A COMMAND.";
            [
                vec![first],
                table.help(|group| group < Group::Study),
                vec![last.to_owned()],
            ]
            .concat()
        }
        "STUDY" => {
            let first = "PLAY, SEE WHAT WENT WRONG (PM), TRY AGAIN (AG), DRILL (PZ).";
            [
                vec![first.to_owned()],
                table.help(|group| matches!(group, Group::FirstStudy | Group::Study)),
            ]
            .concat()
        }
        "RULES" => G::INFO
            .rules
            .lines()
            .chain(["TURNS COUNT IN OCTAL, AS ON THE PDP-8, SO 7 IS FOLLOWED BY 10."])
            .map(str::to_owned)
            .collect(),
        command => table.explain(command)?,
    };
    for line in lines {
        state.out.type_line(line);
    }
    Ok(())
}
