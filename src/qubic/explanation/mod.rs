//! Finds the reason for the judge's verdict on a move in 3D Tic-Tac-Toe.
//!
//! A reason is a win that the move allows or misses. A win by forcing moves is found afresh, so that it is a shortest
//! one. Of any other win, only the first idea is told.

#[cfg(test)]
mod tests;
mod win;

use self::win::Win;
use super::search::board::{Board, OpenLines};
use super::{Cell, CellSet, Position};
use crate::game::{Case, Explain, Explanation, Ruling, Standing, Theme, Turn};

impl Explain for Position {
    const THEMES: &'static [Theme] = &[
        Theme::Four,
        Theme::Three,
        Theme::Fork,
        Theme::Run,
        Theme::QuietWin,
    ];

    fn explain(case: &Case<Self>) -> Explanation<Cell> {
        match case.ruling {
            Ruling::Sound => explain_sound_move(case),
            Ruling::Refused => explain_mistake(case),
            Ruling::Unproved => explain_unproved_move(case),
        }
    }

    fn theme_of_win(&self, line: &[Cell]) -> Option<Theme> {
        Some(Win::beginning(self, line)?.theme())
    }
}

fn explain_mistake(case: &Case<Position>) -> Explanation<Cell> {
    match (allowed_win(case), best_win(case)) {
        (Some(allowed), Some(missed)) if missed.difficulty() <= allowed.difficulty() => {
            tell_missed(case, &missed)
        }
        (Some(allowed), _) => tell_allowed(case, &allowed),
        (None, Some(missed)) => tell_missed(case, &missed),
        (None, None) => Explanation::without_reason(case),
    }
}

fn explain_sound_move(case: &Case<Position>) -> Explanation<Cell> {
    let Case {
        position, played, ..
    } = *case;
    let mover = position.side_to_move();
    let deed = deed(case).map_or(String::new(), |deed| format!(", AND {deed}"));
    let words = match case.after {
        Standing::Won => return explain_winning_move(case),
        Standing::Lost => {
            let excuse = format!("{mover} WAS LOST ALREADY.");
            if let Some(run) = Win::shortest_run(&played.apply(&position)) {
                return tell_allowed(case, &run).and(&format!("BUT {excuse}"));
            }
            format!("IS NO MISTAKE: {excuse}")
        }
        Standing::Drawn => format!("IS GOOD{deed}. THE GAME IS A DRAW WITH BEST PLAY."),
        _ => format!("LOOKS GOOD{deed}. NO WIN IS PROVED FOR EITHER SIDE."),
    };
    Explanation::plain(played, &words)
}

fn explain_winning_move(case: &Case<Position>) -> Explanation<Cell> {
    let Case {
        position, played, ..
    } = *case;
    let own = match played {
        Turn::Move(cell) => Win::beginning(&position, &[&[cell], &case.reply[..]].concat()),
        Turn::Pass => None,
    };
    let is_four = |win: &Win| win.theme() == Theme::Four;
    if !own.as_ref().is_some_and(is_four)
        && let Some(four) = best_win(case).filter(is_four)
    {
        let mover = position.side_to_move();
        return tell_missed(case, &four).and(&format!("BUT {mover} CAN STILL FORCE A WIN."));
    }
    let Some(win) = own else {
        return Explanation::plain(played, "IS GOOD, AND KEEPS THE WIN.");
    };
    let words = format!("IS GOOD, AND {}: {}", win.merit(), win.play());
    Explanation::instead(played, &words, win.theme(), &win.moves)
}

/// Nothing is blamed without a proof, but a run that was there to be had is a fact.
fn explain_unproved_move(case: &Case<Position>) -> Explanation<Cell> {
    let played = case.played;
    if let Some(run) = best_win(case).filter(|win| win.theme() != Theme::QuietWin) {
        let mover = case.position.side_to_move();
        let doubt = format!("WHETHER {mover} CAN STILL WIN IS NOT PROVED.");
        return tell_missed(case, &run).and(&doubt);
    }
    let explanation = Explanation::plain(played, "IS NOT PROVED GOOD OR BAD.");
    match deed(case) {
        Some(deed) => explanation.and(&format!("IT {deed}.")),
        None => explanation,
    }
}

/// What the move plainly does.
fn deed(case: &Case<Position>) -> Option<&'static str> {
    let [own, opponents] = OpenLines::of(Board::of(&case.position));
    if is_among(case.played, opponents.wins()) {
        Some("BLOCKS THREE IN A ROW")
    } else if is_among(case.played, own.forcing()) {
        Some("THREATENS FOUR IN A ROW")
    } else {
        None
    }
}

fn is_among(played: Turn<Cell>, cells: CellSet) -> bool {
    matches!(played, Turn::Move(cell) if cells.contains(cell))
}

/// The best move's win, if the judge has proved one.
fn best_win(case: &Case<Position>) -> Option<Win> {
    if case.before != Standing::Won {
        return None;
    }
    Win::beginning(&case.position, &case.best)
}

/// The opponent's win after the move, if the judge has proved one.
fn allowed_win(case: &Case<Position>) -> Option<Win> {
    if case.after != Standing::Lost {
        return None;
    }
    let after = case.played.apply(&case.position);
    Win::beginning(&after, &case.reply).or_else(|| Win::shortest_run(&after))
}

fn tell_allowed(case: &Case<Position>, win: &Win) -> Explanation<Cell> {
    let [_, opponents] = OpenLines::of(Board::of(&case.position));
    let (theme, fault) = match win.theme() {
        Theme::Four if is_among(case.played, opponents.wins()) => {
            (Theme::Fork, "BLOCKS ONLY ONE THREE OF A FORK".to_owned())
        }
        Theme::Four => (Theme::Three, "IGNORES THREE IN A ROW".to_owned()),
        theme => (theme, format!("ALLOWS {}", win.name())),
    };
    let words = format!("{fault}: {}", win.play());
    Explanation::of_reply(case.played, &words, theme, &win.moves)
}

fn tell_missed(case: &Case<Position>, win: &Win) -> Explanation<Cell> {
    let words = format!("MISSES {}: {}", win.name(), win.play());
    Explanation::instead(case.played, &words, win.theme(), &win.moves)
}
