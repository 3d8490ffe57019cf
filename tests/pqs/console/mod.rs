//! The console, played on a pseudo-terminal by reading its screen.

mod keys;
mod light_pen;
mod looks;
mod panel;
mod paper;
mod study;
mod vintage;
mod ways_out;
mod why;

use vt100::Screen;

use crate::support::terminal::{Launch, Terminal, find, text_of};

const ESC: &str = "\x1b";
const CTRL_C: &str = "\x03";
const CTRL_X: &str = "\x18";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
/// How xterm reports motion with the left button down, and with none.
const DRAG: u8 = 32;
const HOVER: u8 = 35;
const DELETE: &str = "\x1b[3~";
/// A search that no test could outlast.
const ENDLESS_THOUGHT: [&str; 5] = ["checkers", "--computer", "black", "--depth", "24"];

/// Starts the console at 80x24, and waits for a prompt.
#[track_caller]
fn start(arguments: &[&str], prompt: &str) -> Terminal {
    let terminal = Launch::pqs(arguments).spawn();
    wait_at(&terminal, prompt);
    terminal
}

fn start_thinking() -> Terminal {
    let terminal = Launch::pqs(&ENDLESS_THOUGHT).spawn();
    terminal.wait_for("Thinking");
    terminal
}

/// The rows in the teletype's frame, down to the cursor.
fn paper_rows(screen: &Screen) -> Vec<String> {
    let Some((title_column, title_row)) = find(screen, " TELETYPE ") else {
        return Vec::new();
    };
    let (cursor_row, cursor_column) = screen.cursor_position();
    if screen.hide_cursor() || cursor_row <= title_row || cursor_column < title_column {
        return Vec::new();
    }
    let text = text_of(screen);
    let rows = text
        .lines()
        .zip(0..=cursor_row)
        .skip(usize::from(title_row) + 1)
        .map(|(row, number)| {
            let row = row.chars().skip(title_column.into());
            if number == cursor_row {
                row.take((cursor_column - title_column).into()).collect()
            } else {
                row.take_while(|character| !"│|".contains(*character))
                    .collect::<String>()
                    .trim_end()
                    .to_owned()
            }
        });
    rows.collect()
}

/// Waits until the cursor stands just after `line` on the paper, and gives the rows above it.
#[track_caller]
fn wait_at(terminal: &Terminal, line: &str) -> Vec<String> {
    terminal.wait_until(&format!("the cursor after {line:?}"), |screen| {
        let mut rows = paper_rows(screen);
        (rows.pop()? == line).then_some(rows)
    })
}

#[track_caller]
fn wait_for_no(terminal: &Terminal, text: &str) {
    terminal.wait_until(&format!("{text:?} to go"), |screen| {
        find(screen, text).is_none().then_some(())
    });
}

/// Waits for a clean exit, and gives the paper as it was left on the ordinary screen.
#[track_caller]
fn printed_paper(mut terminal: Terminal) -> String {
    assert!(terminal.wait_for_exit().success(), "{}", terminal.text());
    let output = String::from_utf8(terminal.output()).unwrap();
    output
        .rsplit_once("\x1b[?1049l\x1b[?25h")
        .unwrap()
        .1
        .replace("\r\n", "\n")
}

/// The paper from the first prompt on. Before that a terminal has a greeting, and a pipe has none.
fn from_first_prompt(paper: &str) -> &str {
    &paper[paper.find("\n1 ").unwrap()..]
}

/// Where the piece on a checkers square stands at 80x24, found by the square's number.
fn square(screen: &Screen, number: u8) -> Option<(u16, u16)> {
    let (paper_column, _) = find(screen, " TELETYPE ")?;
    let label = number.to_string();
    (0..20)
        .flat_map(|row| (1..paper_column - 4).map(move |column| (column, row)))
        .find_map(|(column, row)| {
            let around = read(screen, (column - 1, row), label.len() as u16 + 2);
            (around.trim_matches(|character: char| !character.is_ascii_digit()) == label
                && read(screen, (column, row), label.len() as u16) == label)
                .then_some((column + label.len() as u16 + 2, row))
        })
}

/// Where a cell such as `2-4-3` is at 80x24, found by its plane's heading.
fn cell(screen: &Screen, name: &str) -> Option<(u16, u16)> {
    let digits: Vec<u16> = name
        .split('-')
        .map(|digit| digit.parse().unwrap())
        .collect();
    let (column, row) = find(screen, &format!("PLANE {}", digits[0]))?;
    Some((column + 4 * digits[2] - 7, row + 2 * digits[1]))
}

fn read(screen: &Screen, (column, row): (u16, u16), width: u16) -> String {
    let contents = |column| {
        screen
            .cell(row, column)
            .map(|cell| cell.contents())
            .filter(|text| !text.is_empty())
    };
    (column..column + width)
        .map(|column| contents(column).unwrap_or(" "))
        .collect()
}

/// Waits until `shown` is centred on the place that `locate` finds.
#[track_caller]
fn wait_for_mark(terminal: &Terminal, locate: impl Fn(&Screen) -> Option<(u16, u16)>, shown: &str) {
    let width = shown.chars().count() as u16;
    terminal.wait_until(&format!("{shown:?} on the scope"), |screen| {
        let (column, row) = locate(screen)?;
        (read(screen, (column - width / 2, row), width) == shown).then_some(())
    });
}

/// Waits until no thread of the program has run at all for a while.
#[cfg(target_os = "linux")]
#[track_caller]
fn wait_for_sleep(terminal: &Terminal) {
    use std::time::{Duration, Instant};

    let activity = || -> Vec<String> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", terminal.process_id())).unwrap();
        let statuses = threads
            .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("status")).ok());
        let counts = |line: &&str| line.contains("ctxt_switches") || line.starts_with("State");
        statuses
            .map(|status| status.lines().filter(counts).collect())
            .collect()
    };
    let mut last = activity();
    let mut since = Instant::now();
    terminal.wait_until("every thread to sleep", |_| {
        let now = activity();
        if now != last || now.iter().any(|thread| !thread.contains("sleeping")) {
            last = now;
            since = Instant::now();
        }
        (since.elapsed() > Duration::from_millis(1100)).then_some(())
    });
}
