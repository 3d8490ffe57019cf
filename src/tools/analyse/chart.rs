//! A bar chart of the score through a reviewed game.

use crate::game::Seat;
use crate::record::Recorded;
use crate::record::judge::Review;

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

struct ChartGlyphs {
    full: char,
    lower_half: char,
    upper_half: char,
    axis: char,
    edge: char,
}

const UNICODE: ChartGlyphs = ChartGlyphs {
    full: '█',
    lower_half: '▄',
    upper_half: '▀',
    axis: '─',
    edge: '│',
};
const ASCII: ChartGlyphs = ChartGlyphs {
    full: '#',
    lower_half: '.',
    upper_half: '\'',
    axis: '-',
    edge: '|',
};

#[derive(Clone, Copy)]
struct Column {
    /// None for an unsolved position, which leaves a gap in the axis.
    score: Option<i32>,
    is_marked: bool,
    book_number: usize,
}

/// For a game with at least one turn. A `?` on the axis stands for a marked turn.
pub fn draw<P: Recorded>(review: &Review<P>, ascii: bool) -> Vec<String> {
    let glyphs = if ascii { ASCII } else { UNICODE };
    let columns = columns(review);
    let highest = columns
        .iter()
        .filter_map(|column| column.score.map(i32::abs))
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
        .iter()
        .enumerate()
        .map(|(turn, judgement)| Column {
            score: review.value_after(turn + 1).map(|value| value.score),
            is_marked: judgement.verdict.is_refused(),
            book_number: review.record.tree.book_number(turn),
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

fn glyph(column: &Column, height: i32, top: i32, glyphs: &ChartGlyphs) -> char {
    if height == 0 && column.is_marked {
        return '?';
    }
    let Some(score) = column.score else {
        return ' ';
    };
    if height == 0 {
        return glyphs.axis;
    }
    let steps = (score * height.signum() * STEPS + top / 2) / top;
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
