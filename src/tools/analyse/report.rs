//! One game's review as JSON, or for people: a table of the moves, and a bar chart of the score through the game.

use serde_json::json;

use crate::game::Seat;
use crate::record::Recorded;
use crate::record::review::{Judgement, Review, describe, shown};
use crate::teletype::{visible, wrap_at};

const WIDTH: usize = 79;
/// Of the columns before the verdict.
const VERDICT_INDENT: usize = 36;

/// A problem has no moves, and gets one object for the move that is to be found.
pub fn as_json<P: Recorded>(number: usize, review: &Review<P>) -> String {
    let words = |line: &[P::Move]| line.iter().map(ToString::to_string).collect::<Vec<_>>();
    let mut objects: Vec<_> = review
        .judgements()
        .map(|judgement| {
            let line = words(shown(judgement.advice));
            json!({
                "game": number,
                "ply": judgement.turns_before + 1,
                "played": judgement.played.to_string(),
                "best": line.first(),
                "score": judgement.value.for_first(judgement.position.seat_to_move()).score,
                "loss": judgement.loss,
                "verdict": judgement.verdict().map(|verdict| verdict.words),
                "line": line,
            })
        })
        .collect();
    if objects.is_empty() {
        let (position, advice) = review.final_advice();
        let line = words(shown(advice));
        let score = advice.value.for_first(position.seat_to_move()).score;
        objects.push(json!({
            "game": number, "ply": 1, "played": null, "best": line.first(), "score": score, "loss": 0,
            "verdict": null, "line": line,
        }));
    }
    objects.iter().map(|object| format!("{object}\n")).collect()
}

pub fn as_text<P: Recorded>(number: usize, title: &str, review: &Review<P>, ascii: bool) -> String {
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
        lines.extend(
            review
                .judgements()
                .flat_map(|judgement| rows(review, &judgement)),
        );
        lines.push(String::new());
        lines.extend(draw_chart(review, ascii));
        lines.push(String::new());
        lines.extend(wrap_at(&conclusion(review), WIDTH));
    }
    let (position, advice) = review.final_advice();
    if !advice.moves.is_empty() {
        let seat = position.seat_to_move();
        let line = spelled::<P>(shown(advice));
        let mover = P::seat_name(seat);
        let score = describe::<P>(advice.value.for_first(seat));
        lines.extend(wrap_at(
            &format!("With {mover} to move ({score}), best is {line}."),
            WIDTH,
        ));
    } else if review.turns() == 0 {
        lines.push("The game is already over.".to_owned());
    }
    lines
        .iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

fn numbering<P: Recorded>(review: &Review<P>, judgement: &Judgement<P>) -> (usize, &'static str) {
    let dots = if judgement.position.seat_to_move() == Seat::First {
        "."
    } else {
        "..."
    };
    (review.record.tree.book_number(judgement.turns_before), dots)
}

fn rows<P: Recorded>(review: &Review<P>, judgement: &Judgement<P>) -> Vec<String> {
    let (number, dots) = numbering(review, judgement);
    let verdict = judgement.verdict();
    let played = format!(
        "{}{}",
        judgement.played,
        verdict.map_or("", |verdict| verdict.mark)
    );
    let score = describe::<P>(judgement.value.for_first(judgement.position.seat_to_move()));
    let loss = if judgement.loss > 0 {
        judgement.loss.to_string()
    } else {
        String::new()
    };
    // A long jump takes room from the score's column.
    let head = format!("{number:>3}{dots:3} {played} ");
    let mut row = format!(
        "{head}{score:>width$}{loss:>5}",
        width = 30usize.saturating_sub(head.len())
    );
    let Some(verdict) = verdict else {
        return vec![row];
    };
    let remark = format!(
        "{}; better {}",
        verdict.words,
        spelled::<P>(shown(judgement.advice))
    );
    let wrapped = wrap_at(&remark, WIDTH - VERDICT_INDENT - 1);
    wrapped
        .iter()
        .map(|part| format!("{:VERDICT_INDENT$} {part}", std::mem::take(&mut row)))
        .collect()
}

fn conclusion<P: Recorded>(review: &Review<P>) -> String {
    let worst = review
        .turning_point()
        .and_then(|worst| Some((worst.verdict()?, worst)));
    let Some((verdict, worst)) = worst else {
        return "No mistake was found.".to_owned();
    };
    let (number, dots) = numbering(review, &worst);
    let mover = P::seat_name(worst.position.seat_to_move());
    let turn = worst.turns_before + 1;
    format!(
        "Turning point: {mover}'s {number}{dots} {}, {}. After LO, GO {turn:o} goes there.",
        worst.played, verdict.words
    )
}

fn spelled<P: Recorded>(line: &[P::Move]) -> String {
    line.iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

const MOST_COLUMNS: usize = 72;
const WIDEST_BAR: usize = 4;
/// On each side of the axis. Each row shows two steps.
const ROWS: i32 = 4;
const STEPS: i32 = 2 * ROWS;
/// The top of the scale is the first multiple of this that holds every score, up to a limit.
const SCALE_UNIT: i32 = 100;
const HIGHEST_TOP: i32 = 300;
const MARGIN: usize = 5;
/// The least room from one move's number to the next.
const LABEL_ROOM: usize = 8;

struct Glyphs {
    full: char,
    lower_half: char,
    upper_half: char,
    axis: char,
    edge: char,
}

const UNICODE: Glyphs = Glyphs {
    full: '█',
    lower_half: '▄',
    upper_half: '▀',
    axis: '─',
    edge: '│',
};
const ASCII: Glyphs = Glyphs {
    full: '#',
    lower_half: '.',
    upper_half: '\'',
    axis: '-',
    edge: '|',
};

#[derive(Clone, Copy)]
struct Column {
    score: i32,
    is_marked: bool,
    book_number: usize,
}

/// For a game with at least one turn. A `?` on the axis stands for a marked turn.
fn draw_chart<P: Recorded>(review: &Review<P>, ascii: bool) -> Vec<String> {
    let glyphs = if ascii { ASCII } else { UNICODE };
    let columns = columns(review);
    let highest = columns
        .iter()
        .map(|column| column.score.abs())
        .max()
        .unwrap_or(0);
    let top = ((highest + SCALE_UNIT - 1) / SCALE_UNIT * SCALE_UNIT).clamp(SCALE_UNIT, HIGHEST_TOP);
    let row = |height: i32| {
        let label = match height {
            0 => "0".to_owned(),
            _ if height.abs() == ROWS => format!("{:+}", top * height.signum()),
            _ if height.abs() == ROWS - 1 => P::seat_name(if height > 0 {
                Seat::First
            } else {
                Seat::Second
            })
            .into(),
            _ => String::new(),
        };
        let cells: String = columns
            .iter()
            .map(|column| glyph(column, height, top, &glyphs))
            .collect();
        format!("{label:>MARGIN$} {}{cells}", glyphs.edge)
    };
    (-ROWS..=ROWS)
        .rev()
        .map(row)
        .chain([move_numbers(&columns)])
        .collect()
}

fn columns<P: Recorded>(review: &Review<P>) -> Vec<Column> {
    let turns: Vec<Column> = review
        .judgements()
        .map(|judgement| Column {
            score: judgement
                .value
                .for_first(judgement.position.seat_to_move())
                .score,
            is_marked: judgement.verdict().is_some(),
            book_number: review.record.tree.book_number(judgement.turns_before),
        })
        .collect();
    let width = (MOST_COLUMNS / turns.len()).clamp(1, WIDEST_BAR);
    let merged = turns
        .chunks(turns.len().div_ceil(MOST_COLUMNS))
        .map(|turns| Column {
            score: turns[turns.len() - 1].score,
            is_marked: turns.iter().any(|turn| turn.is_marked),
            ..turns[0]
        });
    merged
        .flat_map(|column| {
            (0..width).map(move |part| Column {
                is_marked: column.is_marked && part == 0,
                ..column
            })
        })
        .collect()
}

fn glyph(column: &Column, height: i32, top: i32, glyphs: &Glyphs) -> char {
    if height == 0 {
        return if column.is_marked { '?' } else { glyphs.axis };
    }
    let steps = (column.score * height.signum() * STEPS + top / 2) / top;
    match steps - 2 * (height.abs() - 1) {
        2.. => glyphs.full,
        1 if height > 0 => glyphs.lower_half,
        1 => glyphs.upper_half,
        _ => ' ',
    }
}

fn move_numbers(columns: &[Column]) -> String {
    let mut numbers = String::new();
    let mut free_from = 0;
    for (place, column) in columns.iter().enumerate() {
        if place >= free_from
            && (place == 0 || columns[place - 1].book_number != column.book_number)
        {
            numbers = format!("{numbers:place$}{}", column.book_number);
            free_from = place + LABEL_ROOM;
        }
    }
    format!("{:>MARGIN$}  {numbers}", "move")
}
