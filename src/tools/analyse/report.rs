//! One game's review as JSON, or for people: a table of the moves, a chart of the score, and the turning point.

use serde_json::json;

use super::chart;
use crate::game::{Explain, Seat, Theme};
use crate::record::Recorded;
use crate::record::judge::{Form, Review, SideNames, Verdict, worded};
use crate::search::Value;
use crate::teletype::{visible, wrap_at};

const WIDTH: usize = 79;
/// Of the columns before the verdict.
const VERDICT_INDENT: usize = 36;
/// The words of `WHY` stand under the move, and are as wide as the paper.
const REASON_INDENT: usize = 7;

/// What the JSON gives as the score of a proved win.
#[derive(Clone, Copy)]
pub enum WinScore {
    /// The sooner the win, the higher.
    ByLength,
    /// Always the highest score, for a game in which most lengths are only bounds.
    Highest,
}

impl WinScore {
    fn of(self, value: Value) -> i32 {
        match self {
            Self::ByLength => value.score,
            Self::Highest => value.score.signum() * Value::HIGHEST_SCORE,
        }
    }
}

pub fn side_names<P: Recorded>() -> SideNames {
    [Seat::First, Seat::Second].map(P::seat_name)
}

/// A problem has no moves, and gets one object for the move that is to be found.
pub fn as_json<P: Recorded + Explain>(
    number: usize,
    review: &Review<P>,
    win_score: WinScore,
) -> String {
    let words = |line: &[P::Move]| line.iter().map(ToString::to_string).collect::<Vec<_>>();
    let score_after = |turns| review.value_after(turns).map(|value| win_score.of(value));
    let mut objects = Vec::new();
    for (turn, judgement) in review.judgements().iter().enumerate() {
        let line = words(judgement.best.shown());
        let mut object = json!({
            "game": number,
            "ply": turn + 1,
            "played": judgement.played.to_string(),
            "best": line.first(),
            "score": score_after(turn + 1),
            "loss": judgement.loss,
            "verdict": judgement.words(),
            "line": line,
        });
        if judgement.verdict.is_refused() {
            let explanation = judgement.explanation();
            object["theme"] = explanation.theme.map(Theme::name).into();
            object["why"] = explanation.words.into();
        }
        objects.push(object);
    }
    if objects.is_empty() {
        let line = words(review.last_advice().shown());
        objects.push(json!({
            "game": number,
            "ply": 1,
            "played": null,
            "best": line.first(),
            "score": score_after(0),
            "loss": 0,
            "verdict": null,
            "line": line,
        }));
    }
    objects.iter().map(|object| format!("{object}\n")).collect()
}

pub fn as_text<P: Recorded + Explain>(
    number: usize,
    title: &str,
    review: &Review<P>,
    ascii: bool,
) -> String {
    let mut lines = vec![format!("Game {number}  {}", visible(title))];
    if P::SEAT_ROLES.is_some() {
        lines.push(format!(
            "Scores are for {} against {}.",
            P::seat_in_full(Seat::First),
            P::seat_in_full(Seat::Second)
        ));
    }
    if review.turns() > 0 {
        lines.push(format!("{:20}{:>10}{:>5}", "       Move", "Score", "Loss"));
        for turn in 0..review.turns() {
            lines.extend(rows(review, turn));
        }
        lines.push(String::new());
        lines.extend(chart::draw(review, ascii));
        lines.push(String::new());
        lines.extend(wrap_at(&conclusion(review), WIDTH));
    }
    let advice = review.last_advice();
    if !advice.moves.is_empty() {
        let mover = P::seat_name(review.record.last_position().seat_to_move());
        let score = score_after(review, review.turns());
        let line = spelled::<P>(advice.shown());
        let verb = if advice.value.is_some() {
            "best is"
        } else {
            "try"
        };
        let outlook = format!("With {mover} to move ({score}), {verb} {line}.");
        lines.extend(wrap_at(&outlook, WIDTH));
    } else if review.turns() == 0 {
        lines.push("The game is already over.".to_owned());
    }
    lines
        .iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

fn score_after<P: Recorded>(review: &Review<P>, turns: usize) -> String {
    let value = review.value_after(turns);
    worded(value, Seat::First, side_names::<P>(), Form::Brief)
}

fn numbering<P: Recorded>(review: &Review<P>, turn: usize) -> (usize, &'static str) {
    let dots = match review.judgements()[turn].position.seat_to_move() {
        Seat::First => ".",
        Seat::Second => "...",
    };
    (review.record.tree.book_number(turn), dots)
}

fn rows<P: Recorded + Explain>(review: &Review<P>, turn: usize) -> Vec<String> {
    let judgement = &review.judgements()[turn];
    let (number, dots) = numbering(review, turn);
    let mark = judgement.severity().map_or("", |severity| severity.mark());
    let head = format!("{number:>3}{dots:3} {}{mark} ", judgement.played);
    let score = score_after(review, turn + 1);
    let loss = match judgement.loss {
        0 => String::new(),
        loss => loss.to_string(),
    };
    // A long jump takes room from the score's column.
    let width = 30usize.saturating_sub(head.len());
    let mut row = format!("{head}{score:>width$}{loss:>5}");
    let Some(words) = judgement.words() else {
        return vec![row];
    };
    let line = spelled::<P>(judgement.best.shown());
    let remark = match judgement.verdict {
        Verdict::Loses => format!("{words}, from an unsolved position; try {line}"),
        _ => format!("{words}; better {line}"),
    };
    let mut rows = Vec::new();
    for part in wrap_at(&remark, WIDTH - VERDICT_INDENT - 1) {
        rows.push(format!("{row:VERDICT_INDENT$} {part}"));
        row.clear();
    }
    for part in wrap_at(&judgement.explanation().words, WIDTH - REASON_INDENT) {
        rows.push(format!("{:REASON_INDENT$}{part}", ""));
    }
    rows
}

fn conclusion<P: Recorded>(review: &Review<P>) -> String {
    let Some(turn) = review.turning_point() else {
        return "No mistake was found.".to_owned();
    };
    let worst = &review.judgements()[turn];
    let (number, dots) = numbering(review, turn);
    format!(
        "Turning point: {}'s {number}{dots} {}, {}. After LO, GO {:o} goes there.",
        P::seat_name(worst.position.seat_to_move()),
        worst.played,
        worst.words().unwrap_or_default(),
        turn + 1
    )
}

fn spelled<P: Recorded>(line: &[P::Move]) -> String {
    let moves: Vec<String> = line.iter().map(ToString::to_string).collect();
    moves.join(" ")
}
