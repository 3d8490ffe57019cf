//! Fits the paper's lines to a narrow pane. Prose is wrapped, and a table is set out again so that it stays one.

use crate::teletype::{self, COLUMNS, wrap_at};

/// No table is longer, so a frame never looks further than this for the start of one.
const LONGEST_TABLE: usize = 64;

/// Takes lines and gives rows, both from the last to the first.
pub fn rows_backwards<'a>(
    lines: impl Iterator<Item = &'a str>,
    columns: u16,
) -> impl Iterator<Item = String> {
    let mut lines = lines.peekable();
    let columns = usize::from(columns).clamp(1, COLUMNS);
    let passages = std::iter::from_fn(move || {
        let last = lines.next()?;
        if columns == COLUMNS {
            return Some(teletype::wrap(last));
        } else if !is_table_row(last) {
            return Some(hang(
                last,
                last.len() - last.trim_start_matches(' ').len(),
                columns,
            ));
        }
        let earlier = std::iter::from_fn(|| lines.next_if(|line| is_table_row(line)));
        let mut table: Vec<&str> = [last]
            .into_iter()
            .chain(earlier)
            .take(LONGEST_TABLE)
            .collect();
        table.reverse();
        Some(fit_table(&table, columns))
    });
    passages.flat_map(|rows| rows.into_iter().rev())
}

/// Only a table has a wide gap inside a line. Ours are in ASCII, so a byte is a column.
fn is_table_row(line: &str) -> bool {
    line.len() <= COLUMNS && line.is_ascii() && line.trim().contains("  ")
}

/// A table that parts down its middle has its right half put under its left. In any other, the last column wraps.
fn fit_table(rows: &[&str], columns: usize) -> Vec<String> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let is_blank = |column: usize| {
        rows.iter()
            .all(|row| row.as_bytes().get(column).is_none_or(|&byte| byte == b' '))
    };
    let starts: Vec<usize> = (1..width)
        .filter(|&column| is_blank(column - 1) && !is_blank(column))
        .collect();
    let is_wide_gap = |start: &usize| *start == COLUMNS / 2 || (*start > 1 && is_blank(start - 2));
    let middle = starts
        .iter()
        .copied()
        .filter(is_wide_gap)
        .min_by_key(|start| start.abs_diff(width / 2));
    match middle.filter(|start| start.abs_diff(width / 2) <= width / 8 || *start == COLUMNS / 2) {
        _ if width <= columns => rows.iter().map(|&row| row.to_owned()).collect(),
        Some(middle) => {
            let (left, right): (Vec<&str>, Vec<&str>) = rows
                .iter()
                .map(|row| row.split_at(middle.min(row.len())))
                .map(|(l, r)| (l.trim_end(), r))
                .unzip();
            let right: Vec<&str> = right.into_iter().filter(|row| !row.is_empty()).collect();
            [fit_table(&left, columns), fit_table(&right, columns)].concat()
        }
        None => {
            // A row whose first column is full shows no gap, and takes its place from the others.
            let after_gap = |row: &&str| row.rfind("  ").map(|gap| gap + 2);
            let usual = rows.iter().find_map(after_gap).unwrap_or(0);
            rows.iter()
                .flat_map(|row| hang(row, after_gap(row).unwrap_or(usual).min(row.len()), columns))
                .collect()
        }
    }
}

/// Wraps what follows the first `indent` columns under itself, unless that leaves it too little room.
fn hang(line: &str, indent: usize, columns: usize) -> Vec<String> {
    let (head, text) = line.split_at(if indent <= columns / 2 { indent } else { 0 });
    let heads = [head.to_owned()]
        .into_iter()
        .chain(std::iter::repeat(" ".repeat(head.len())));
    heads
        .zip(wrap_at(text, columns - head.len()))
        .map(|(head, row)| head + &row)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(lines: &[&str], columns: u16) -> Vec<String> {
        let mut rows: Vec<String> = rows_backwards(lines.iter().rev().copied(), columns).collect();
        rows.reverse();
        rows
    }

    #[test]
    fn the_planes_go_two_and_two_and_then_one_by_one() {
        let board = [
            "PLANE 1    PLANE 2    PLANE 3    PLANE 4",
            "X . . .    . O . .    . . X .    . . . O",
        ];
        assert_eq!(fit(&board, 40), board);
        assert_eq!(
            fit(&board, 39),
            [
                "PLANE 1    PLANE 2",
                "X . . .    . O . .",
                "PLANE 3    PLANE 4",
                ". . X .    . . . O"
            ]
        );
        assert_eq!(
            fit(&board, 10)[..4],
            ["PLANE 1", "X . . .", "PLANE 2", ". O . ."]
        );
    }

    #[test]
    fn an_indented_line_wraps_under_itself() {
        assert_eq!(
            fit(&["  BETTER 7-10 (-3) 26-23 9-14"], 20),
            ["  BETTER 7-10 (-3)", "  26-23 9-14"]
        );
    }
}
