//! Finds the reason for the judge's verdict on a move in 3D Tic-Tac-Toe.
//!
//! A reason is a win that the move allows or misses. A win by forcing moves is found afresh, so that it is a shortest
//! one. Of any other win, only the first idea is told.

mod win;

use self::win::Win;
use super::search::board::{Board, OpenLines};
use super::{Cell, Position};
use crate::game::Rules;
use crate::record::explanation::{Case, Explain, Explanation, Theme};
use crate::search::{Line, Proved};

impl Explain for Position {
    const THEMES: &'static [Theme] = &[
        Theme::Four,
        Theme::Three,
        Theme::Fork,
        Theme::Run,
        Theme::QuietWin,
    ];

    fn explain(case: &Case<Self>) -> Explanation<Cell> {
        if case.is_mistake {
            explain_mistake(case)
        } else {
            explain_sound_move(case)
        }
    }

    fn theme_of_win(&self, line: &[Cell]) -> Option<Theme> {
        Some(Win::beginning(self, line)?.theme())
    }
}

fn explain_mistake(case: &Case<Position>) -> Explanation<Cell> {
    let allowed = allowed_win(case);
    let missed = win_of(&case.position, case.best);
    match (allowed, missed) {
        (Some(allowed), Some(missed)) if missed.difficulty() <= allowed.difficulty() => {
            tell_missed(case, &missed)
        }
        (Some(allowed), _) => tell_allowed(case, &allowed),
        (None, Some(missed)) => tell_missed(case, &missed),
        (None, None) => Explanation::without_reason(case.played, case.best),
    }
}

fn explain_sound_move(case: &Case<Position>) -> Explanation<Cell> {
    let position = case.position;
    let mover = position.side_to_move();
    let chosen = case.played.moves[0];
    let value = case.played.value;
    let plainly = |words: String| Explanation {
        theme: None,
        words,
        line: vec![chosen],
    };
    if let Some(win) = win_of(&position, case.played) {
        return Explanation {
            theme: Some(win.theme()),
            words: format!("{chosen} IS GOOD, AND {}: {}", win.merit(), win.play()),
            line: win.moves,
        };
    }
    if let Some(win) = allowed_win(case) {
        let mut explanation = tell_allowed(case, &win);
        explanation.words += &if case.best.value.winner(mover.into()) == Some((!mover).into()) {
            format!(" BUT {mover} WAS LOST ALREADY.")
        } else {
            format!(" BUT {mover} MAY HAVE BEEN LOST ALREADY.")
        };
        return explanation;
    }
    let [own, opponents] = OpenLines::of(Board::of(&position));
    let deed = if opponents.wins().contains(chosen) {
        ", AND BLOCKS THREE IN A ROW"
    } else if own.forcing().contains(chosen) {
        ", AND THREATENS FOUR IN A ROW"
    } else {
        ""
    };
    plainly(match value.proved {
        None => format!("{chosen} LOOKS GOOD{deed}. NO WIN IS PROVED FOR EITHER SIDE AFTER IT."),
        Some(Proved::Draw) => format!("{chosen} IS GOOD{deed}. THE GAME IS A DRAW WITH BEST PLAY."),
        Some(_) if value.is_won() => format!("{chosen} IS GOOD, AND KEEPS THE WIN."),
        Some(_) => format!("{chosen} LOSES, BUT NO BETTER MOVE IS KNOWN."),
    })
}

/// The mover's win, if the judge has proved that the line is one.
fn win_of(position: &Position, line: &Line<Cell>) -> Option<Win> {
    if !line.value.is_won() {
        return None;
    }
    Win::beginning(position, &line.moves)
}

/// The opponent's win after the move, if the judge has proved one.
fn allowed_win(case: &Case<Position>) -> Option<Win> {
    if !(-case.played.value).is_won() {
        return None;
    }
    let after = case.position.play(case.played.moves[0]);
    Win::shortest_run(&after).or_else(|| Win::beginning(&after, &case.played.moves[1..]))
}

fn tell_allowed(case: &Case<Position>, win: &Win) -> Explanation<Cell> {
    let chosen = case.played.moves[0];
    let [_, opponents] = OpenLines::of(Board::of(&case.position));
    let (theme, fault) = match win.theme() {
        Theme::Four if opponents.wins().contains(chosen) => {
            (Theme::Fork, "BLOCKS ONLY ONE THREE OF A FORK".to_owned())
        }
        Theme::Four => (Theme::Three, "IGNORES THREE IN A ROW".to_owned()),
        theme => (theme, format!("ALLOWS {}", win.name())),
    };
    Explanation {
        theme: Some(theme),
        words: format!("{chosen} {fault}: {}", win.play()),
        line: [&[chosen], &win.moves[..]].concat(),
    }
}

fn tell_missed(case: &Case<Position>, win: &Win) -> Explanation<Cell> {
    let chosen = case.played.moves[0];
    Explanation {
        theme: Some(win.theme()),
        words: format!("{chosen} MISSES {}: {}", win.name(), win.play()),
        line: win.moves.clone(),
    }
}
