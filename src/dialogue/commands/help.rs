//! `HE`, whose pages are made from the rows of the table.

use super::table::in_two_columns;
use super::{Row, table};
use crate::dialogue::history::HISTORY;
use crate::dialogue::protocol::Settings;
use crate::dialogue::state::State;
use crate::game::Allowed::During;
use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{ANY_ACTIVITY, Game, GameInfo, Group, Obeyed};
use crate::panel::{Control, SwitchRegister};
use crate::teletype::Key;

/// A window of 24 rows holds these lines, the line that asked for them, the next prompt and the status line.
const PAGE: usize = 21;
/// Those on the first page that list no commands.
const OTHER_LINES: usize = 4;
const FURTHER_PAGES: &str = "ALSO HE RULES, MORE, STUDY, MUSIC, SWITCHES, HISTORY, OR A COMMAND.";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(
            &[Letters("HE"), Words("?")],
            "THIS HELP",
            During(ANY_ACTIVITY),
            help,
        )
        .in_group(Group::Newcomer)
        .explained("HE MORE and HE STUDY list the other commands, and HE BD explains one.")
        .taking_topic("[WORD]"),
    ]
}

fn help<G: Game>(state: &mut State<G>, topic: &str) -> Obeyed {
    let mut table = table::<G>();
    for row in &mut table.0 {
        fit_to_machine(row, &state.settings);
    }
    let pages = Pages::of(&table.0);
    let lines = match topic.to_uppercase().as_str() {
        "" | "ME" => first_page(&pages, &state.settings),
        "MORE" => headed("MORE COMMANDS OF OURS.", &pages.more),
        "STUDY" => headed(
            "PLAY, SEE WHAT WENT WRONG (PM), TRY AGAIN (AG), DRILL (PZ).",
            &pages.study,
        ),
        "RULES" => rules(G::INFO),
        "MUSIC" => music(G::INFO),
        "SWITCHES" | "SWITCH" => switches(G::INFO),
        "HISTORY" => HISTORY.map(str::to_owned).into(),
        command => table.explain(command)?,
    };
    for line in lines {
        state.out.type_line(line);
    }
    Ok(())
}

/// Some commands are called in another way, or do another thing, according to how the program was started.
fn fit_to_machine<G: Game>(row: &mut Row<G>, settings: &Settings) {
    match row.names[0] {
        StartOf("MONITOR") if !settings.has_monitor => row.help = "BACK TO THE SHELL",
        StartOf("RUBOUT") if settings.upper_case => row.help = "RESTART (RUBOUT KEY)",
        // R acts at once in the console, so RU cannot be typed there.
        StartOf("RUBOUT") if !G::INFO.restart_keys.is_empty() => {
            row.names = &[Words("DELETE"), Press(Key::Rubout), StartOf("RUBOUT")];
            row.help = "RESTART (THE RUBOUT KEY)";
        }
        _ => {}
    }
}

/// Where each command is listed.
struct Pages<'a, G: Game> {
    /// The first page has these two lists.
    manuals: Vec<&'a Row<G>>,
    ours: Vec<&'a Row<G>>,
    more: Vec<&'a Row<G>>,
    study: Vec<&'a Row<G>>,
}

impl<'a, G: Game> Pages<'a, G> {
    fn of(rows: &'a [Row<G>]) -> Self {
        let place_in_manual = |row: &Row<G>| {
            let name = row.names[0].short();
            G::INFO
                .manual_commands
                .iter()
                .position(|&listed| listed == name)
        };
        let (mut manuals, mut others): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| place_in_manual(row).is_some());
        manuals.sort_by_key(|row| place_in_manual(row));
        others.sort_by_key(|row| row.group);

        let room = 2 * (PAGE - OTHER_LINES - manuals.len().div_ceil(2));
        let mut pages = Self {
            manuals,
            ours: Vec::new(),
            more: Vec::new(),
            study: Vec::new(),
        };
        for row in others {
            let is_study = matches!(row.group, Group::FirstStudy | Group::Study);
            if is_study {
                pages.study.push(row);
            }
            if row.group <= Group::FirstStudy && pages.ours.len() < room {
                pages.ours.push(row);
            } else if !is_study {
                pages.more.push(row);
            }
        }
        pages
    }
}

fn headed<G: Game>(heading: &str, rows: &[&Row<G>]) -> Vec<String> {
    let mut lines = vec![heading.to_owned()];
    lines.extend(in_two_columns(rows));
    lines
}

fn first_page<G: Game>(pages: &Pages<G>, settings: &Settings) -> Vec<String> {
    let erasers = if settings.upper_case {
        "_"
    } else {
        "_ OR BACKSPACE"
    };
    let mut lines = vec![format!("{}. {erasers} ERASES.", G::INFO.how_to_move)];
    let from_manual = format!("FROM THE MANUAL OF {}:", G::INFO.year);
    lines.extend(headed(&from_manual, &pages.manuals));
    lines.extend(headed("OURS:", &pages.ours));
    lines.push(FURTHER_PAGES.to_owned());
    lines
}

fn rules(info: &GameInfo) -> Vec<String> {
    let mut lines: Vec<String> = info.rules.lines().map(str::to_owned).collect();
    lines.push("TURNS COUNT IN OCTAL, AS ON THE PDP-8, SO 7 IS FOLLOWED BY 10.".to_owned());
    lines
}

fn music(info: &GameInfo) -> Vec<String> {
    let mut lines = vec!["MU TURNS THE MUSIC ON AND OFF.".to_owned()];
    for &control in info.music {
        let what = match control {
            Control::Tune => "GREENSLEEVES PLAYS IN STEREO WHILE INPUT IS AWAITED.",
            _ => "NOTES PLAY WHILE THE COMPUTER THINKS: THE DEEPER, THE HIGHER.",
        };
        lines.push(
            match info.wiring.iter().find(|(_, wired)| *wired == control) {
                Some((switch, _)) => format!("SWITCH {}: {what}", switch.number()),
                None => what.to_owned(),
            },
        );
    }
    lines.push("THERE IS NO MUSIC IN TOURNAMENT PLAY.".to_owned());
    lines.push("VI ADDS THE SOUND OF THE TELETYPE, AND THE PHOSPHOR SCOPE.".to_owned());
    lines.push("THE MANUAL PAGE PQS-ROOM TELLS HOW TO RECORD, OR USE A REAL SCOPE.".to_owned());
    lines
}

fn switches(info: &GameInfo) -> Vec<String> {
    let mut lines = vec![
        "SR SHOWS THE TWELVE SWITCHES IN OCTAL, AND SR 0020 SETS THEM.".to_owned(),
        "IN THE CONSOLE, CLICK ONE, OR FLIP 0 TO 11 WITH F1 TO F12.".to_owned(),
    ];
    if !info.wiring.is_empty() {
        lines.push("SWITCH OCTAL WHEN UP".to_owned());
    }
    for &(switch, control) in info.wiring {
        let alone = SwitchRegister::default().raised(switch);
        let effect = control.description().to_uppercase();
        lines.push(format!("{:<6} {alone}  {effect}", switch.number()));
    }
    lines.push(format!(
        "CTRL-D READS THEM AS THE DEPTH, FROM 1 TO {}.",
        info.deepest
    ));
    lines.push("ST RESTARTS THE PROGRAM WHEN THEY HOLD ITS ADDRESS, 0200.".to_owned());
    lines
}
