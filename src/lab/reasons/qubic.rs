//! Checks the words of an explanation in 3D Tic-Tac-Toe. It shares only the rules with the code that wrote them, and a
//! phrase that it does not know is a fault.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::phrases::{better_move, clauses, is_standing, sentences};
use crate::game::Rules;
use crate::qubic::{Cell, LINES, Position, Side};

/// The line that the words name, as far as it has been read.
struct Play {
    cells: Vec<Cell>,
    end: Position,
    winner: Side,
    is_cut_short: bool,
}

pub fn check(position: &Position, chosen: Cell, words: &str) -> Result<()> {
    let mover = position.side_to_move();
    let words = words
        .strip_prefix(&format!("{chosen} "))
        .context("it does not begin with the move")?;
    let Some((heading, body)) = words.split_once(": ") else {
        return check_without_line(position, chosen, words);
    };
    if heading == "IS NO MISTAKE" {
        ensure!(
            is_standing(body.trim_end_matches('.'), mover),
            "unknown words"
        );
        return Ok(());
    }
    let (verb, win) = [
        "MISSES ",
        "IS GOOD, AND MAKES ",
        "IS GOOD, AND BEGINS ",
        "ALLOWS ",
        "",
    ]
    .into_iter()
    .find_map(|verb| Some((verb, heading.strip_prefix(verb)?)))
    .context("no heading")?;
    let is_own_line = !matches!(verb, "ALLOWS " | "");
    let start = if is_own_line {
        *position
    } else {
        position.play(chosen)
    };
    let mut play = Play {
        cells: Vec::new(),
        end: start,
        winner: start.side_to_move(),
        is_cut_short: false,
    };
    let asides = [
        "EACH THREE MUST BE BLOCKED".to_owned(),
        format!("WHETHER {mover} CAN STILL WIN IS NOT PROVED"),
    ];
    for sentence in sentences(body)? {
        if sentence == "THE REST IS TOO LONG TO SHOW" {
            play.is_cut_short = true;
        } else if let Some(aside) = sentence.strip_prefix("BUT ") {
            ensure!(is_standing(aside, mover), "unknown words");
        } else if !asides.iter().any(|aside| aside == sentence) {
            for clause in clauses(sentence) {
                play.read(clause).with_context(|| clause.to_owned())?;
            }
        }
    }
    let first = *play.cells.first().context("no line")?;
    ensure!(
        !is_own_line || (first == chosen) != (verb == "MISSES "),
        "the wrong first move"
    );
    let threats = fours(position, !mover);
    match (verb, win) {
        ("", "IGNORES THREE IN A ROW") => {
            ensure!(
                threats.contains(&first) && !threats.contains(&chosen),
                "nothing is ignored"
            );
            play.check_length(1)
        }
        ("", "BLOCKS ONLY ONE THREE OF A FORK") => {
            ensure!(
                threats.contains(&first) && threats.contains(&chosen),
                "there is no fork"
            );
            play.check_length(1)
        }
        ("", _) => bail!("unknown words"),
        (_, "FOUR IN A ROW") => play.check_length(1),
        (_, "A FORK") => play.check_length(2),
        // That the line wins is the judge's proof, which no replay can check.
        (_, "A WIN THAT IS TOO LONG TO SHOW") => Ok(()),
        _ => play.check_run(win),
    }
}

fn check_without_line(position: &Position, chosen: Cell, words: &str) -> Result<()> {
    let mover = position.side_to_move();
    if let Some(better) = better_move(words) {
        let better: Cell = better.parse()?;
        ensure!(
            better != chosen && position.mark_at(better).is_none(),
            "a bad better move"
        );
        return Ok(());
    }
    for clause in sentences(words)?.flat_map(clauses) {
        let is_true = match clause.strip_prefix("IT ").unwrap_or(clause) {
            "BLOCKS THREE IN A ROW" => fours(position, !mover).contains(&chosen),
            "THREATENS FOUR IN A ROW" => !fours(&position.play(chosen), mover).is_empty(),
            // These are the judge's verdict.
            "IS GOOD"
            | "LOOKS GOOD"
            | "KEEPS THE WIN"
            | "IS NOT PROVED GOOD OR BAD"
            | "THE GAME IS A DRAW WITH BEST PLAY"
            | "NO WIN IS PROVED FOR EITHER SIDE" => true,
            _ => false,
        };
        ensure!(is_true, "not so: {clause}");
    }
    Ok(())
}

impl Play {
    fn read(&mut self, clause: &str) -> Result<()> {
        if let Some(idea) = clause.strip_prefix("WHICH ") {
            return self.check_idea(idea);
        }
        let before = self.end;
        let side = before.side_to_move();
        let rest = clause
            .strip_prefix(side.letter())
            .context("it is not that side's turn")?;
        let (verb, cell) = rest.rsplit_once(' ').context("no move")?;
        let cell: Cell = cell.parse()?;
        ensure!(before.legal_moves().contains(&cell), "it is not legal");
        let after = before.play(cell);
        let threats = fours(&before, !side);
        let made = fours(&after, side).len();
        let is_safe = fours(&after, !side).is_empty();
        let must_block = threats.contains(&cell) && fours(&before, side).is_empty();
        let is_true = match (verb.trim(), side == self.winner) {
            ("MAKES FOUR AT", true) => after.winning_line().is_some(),
            ("PLAYS", true) => is_safe,
            ("MAKES THREE AT" | "", true) => made > 0 && is_safe,
            ("MAKES TWO THREES AT", true) => made > 1 && is_safe,
            ("MUST BLOCK" | "", false) => must_block && threats.len() == 1,
            ("BLOCKS ONE AT", false) => must_block && threats.len() > 1,
            _ => false,
        };
        ensure!(is_true, "the move does not do that");
        self.cells.push(cell);
        self.end = after;
        Ok(())
    }

    fn check_idea(&self, idea: &str) -> Result<()> {
        let last = *self.cells.last().context("no move")?;
        if let Some(threat) = idea.strip_prefix("THREATENS ") {
            let length = if threat == "A FORK" {
                2
            } else {
                read_run(threat)?.0
            };
            let wins = has_run(&self.end.pass(), length, &|_| true, &mut HashMap::new());
            ensure!(wins, "there is no such run");
            return Ok(());
        }
        let twos = LINES.iter().filter(|&&line| {
            line.contains(last)
                && (line & self.end.markers(self.winner)).len() == 2
                && (line & self.end.markers(!self.winner)).is_empty()
        });
        let lines = match twos.count() {
            1 => "AN OPEN LINE".to_owned(),
            count => format!("EACH OF {count} OPEN LINES"),
        };
        ensure!(
            idea == format!("GIVES {} TWO IN {lines}", self.winner),
            "it does not"
        );
        Ok(())
    }

    fn check_length(&self, length: usize) -> Result<()> {
        ensure!(self.end.winning_line().is_some(), "the line does not win");
        ensure!(self.cells.len() == 2 * length - 1, "the length is wrong");
        Ok(())
    }

    fn check_run(&self, name: &str) -> Result<()> {
        let (length, plane) = read_run(name)?;
        let is_in_plane =
            |cell: Cell| plane.is_empty() || planes_of(cell).iter().any(|it| it == plane);
        ensure!(
            self.cells.iter().all(|&cell| is_in_plane(cell)),
            "it leaves the plane"
        );
        if self.is_cut_short {
            let rest = length.saturating_sub(self.cells.len() / 2);
            let wins = has_run(&self.end, rest, &is_in_plane, &mut HashMap::new());
            ensure!(
                self.end.side_to_move() == self.winner && wins,
                "there is no such run"
            );
            return Ok(());
        }
        let holds_all = |plane: &String| {
            self.cells
                .iter()
                .all(|&cell| planes_of(cell).contains(plane))
        };
        let has_plane = planes_of(self.cells[0]).iter().any(holds_all);
        ensure!(has_plane != plane.is_empty(), "its plane is not named");
        self.check_length(length)
    }
}

/// A run's length and its plane, which may be empty.
fn read_run(name: &str) -> Result<(usize, &str)> {
    let rest = name
        .strip_prefix("A FORCING RUN OF ")
        .context("unknown words")?;
    let (length, rest) = rest.split_once(" MOVES").context("unknown words")?;
    Ok((length.parse()?, rest.strip_prefix(" IN ").unwrap_or(rest)))
}

/// The names of the planes that hold a cell.
fn planes_of(cell: Cell) -> Vec<String> {
    let plane = cell.plane() + 1;
    let row = cell.row() + 1;
    let column = cell.column() + 1;
    let mut names = vec![
        format!("PLANE {plane}"),
        format!("ROW {row} OF EVERY PLANE"),
        format!("COLUMN {column} OF EVERY PLANE"),
    ];
    for (is_in, rule) in [
        (plane == row, "PLANE = ROW"),
        (plane == column, "PLANE = COLUMN"),
        (row == column, "ROW = COLUMN"),
        (plane + row == 5, "PLANE + ROW = 5"),
        (plane + column == 5, "PLANE + COLUMN = 5"),
        (row + column == 5, "ROW + COLUMN = 5"),
    ] {
        if is_in {
            names.push(format!("THE SLANTING PLANE WHERE {rule}"));
        }
    }
    names
}

/// The empty cells that would give a side four in a row.
fn fours(position: &Position, side: Side) -> Vec<Cell> {
    cells_on_lines_with(3, position, side)
}

/// The empty cells of the lines that hold so many of a side's markers, and no others.
fn cells_on_lines_with(markers: u32, position: &Position, side: Side) -> Vec<Cell> {
    let mut cells = Vec::new();
    for line in LINES {
        let is_open = (line & position.markers(!side)).is_empty();
        if is_open && (line & position.markers(side)).len() == markers {
            cells.extend(line & position.empty_cells());
        }
    }
    cells.sort();
    cells.dedup();
    cells
}

/// Whether the side to move wins within `length` moves by threes alone. `failed` holds the lengths already tried.
fn has_run(
    position: &Position,
    length: usize,
    is_allowed: &dyn Fn(Cell) -> bool,
    failed: &mut HashMap<Position, usize>,
) -> bool {
    let side = position.side_to_move();
    if length > 0 && fours(position, side).into_iter().any(is_allowed) {
        return true;
    }
    if length < 2 || failed.get(position).is_some_and(|&tried| tried >= length) {
        return false;
    }
    for cell in cells_on_lines_with(2, position, side) {
        let after = position.play(cell);
        if !is_allowed(cell) || !fours(&after, !side).is_empty() {
            continue;
        }
        let block = fours(&after, side)[0];
        if has_run(&after.play(block), length - 1, is_allowed, failed) {
            return true;
        }
    }
    failed.insert(*position, length);
    false
}
