//! The phosphor scope, the monitor's links and the pace of self-play.

use std::time::{Duration, Instant};

use super::*;

/// As fast as a test likes, and with no sound device wanted.
const VINTAGE: [&str; 3] = ["--vintage", "--baud=100000", "--wav=out.wav"];

fn start_vintage(arguments: &[&str], (columns, rows): (u16, u16), prompt: &str) -> Terminal {
    let launch = Launch::pqs(&[arguments, &VINTAGE].concat());
    let terminal = launch.size(columns, rows).spawn();
    wait_at(&terminal, prompt);
    terminal
}

fn dots(screen: &Screen) -> usize {
    let is_braille = |character: &char| ('\u{2801}'..='\u{28ff}').contains(character);
    text_of(screen).chars().filter(is_braille).count()
}

/// A square's middle on the phosphor scope, by its number.
fn phosphor_square(screen: &Screen, number: u8) -> (u16, u16) {
    let label = number.to_string();
    let width = label.len() as u16;
    let (paper_column, _) = find(screen, " TELETYPE ").unwrap();
    let mut places = (1..screen.size().0 - 5)
        .flat_map(|row| (1..paper_column - 4).map(move |column| (column, row)));
    let is_label = |&(column, row): &(u16, u16)| {
        let around = read(screen, (column - 1, row), width + 2);
        read(screen, (column, row), width) == label
            && around.chars().filter(char::is_ascii_digit).count() == label.len()
    };
    let (column, row) = places.find(is_label).unwrap();
    (column + width + 2, row)
}

#[test]
fn vi_brings_the_phosphor_and_vi_takes_it_away() {
    let mut terminal = start(&["qubic", "--baud=100000", "--wav=out.wav"], "1 X: ");
    assert_eq!(dots(&terminal.screen()), 0);
    for is_on in [true, false] {
        terminal.send("VI\r");
        terminal.wait_until("the scope to change", |screen| {
            ((dots(screen) > 100) == is_on).then_some(())
        });
    }
}

#[test]
fn checkers_is_played_with_the_pen_on_the_phosphor() {
    for size in [(80, 24), (140, 45)] {
        let arguments = ["checkers", "--computer=neither", "--position=B:W18,26:B10"];
        let mut terminal = start_vintage(&arguments, size, "1 BLACK: ");
        let screen = terminal.screen();
        for (squares, line) in [([10, 14], "1 BLACK: 10-14"), ([18, 9], "2 RED: 18-9")] {
            for number in squares {
                terminal.click(phosphor_square(&screen, number));
            }
            terminal.wait_for(line);
        }
        wait_at(&terminal, "GAME OVER: ");
    }
}

#[test]
fn the_cube_is_played_with_the_pen_on_the_phosphor() {
    for (size, (width, height)) in [((80, 24), (4, 2)), ((140, 45), (8, 4))] {
        let mut terminal = start_vintage(&["qubic", "--computer=neither"], size, "1 X: ");
        for index in 0..4 {
            let (column, row) = terminal.wait_for(&format!("PLANE {}", index + 1));
            let left = column + 3 - 2 * width;
            terminal.click((
                left + index * width + width / 2,
                row + 1 + index * height + height / 2,
            ));
            terminal.wait_for(&format!("X: {0}-{0}-{0}", index + 1));
            if index < 3 {
                terminal.send("F");
                terminal.wait_for(&format!("{} X: ", 2 * index + 3));
            }
        }
        terminal.wait_for("X WINS: 1-1-1 2-2-2 3-3-3 4-4-4");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn once_the_glow_and_the_sound_have_gone_nothing_runs() {
    let mut terminal = start_vintage(&["checkers"], (80, 24), "1 BLACK: ");
    terminal.send("MU\r11-15\r");
    wait_at(&terminal, "3 BLACK: ");
    wait_for_sleep(&terminal);
}

#[test]
fn a_vintage_teletype_is_slow_until_ctrl_c_hurries_it() {
    let mut terminal = start(&["checkers", "--wav=out.wav"], "1 BLACK: ");
    terminal.send("VI\rHE\r");
    terminal.wait_for("CTRL-C types the rest at once");
    assert!(!terminal.text().contains("OURS:"));
    terminal.send(CTRL_C);
    terminal.wait_for("OURS:");
}

#[test]
fn in_the_monitor_a_click_starts_a_program() {
    let mut terminal = start(&[], ".");
    terminal.click(terminal.wait_for("P?S 3D TIC-TAC-TOE, 1971"));
    wait_at(&terminal, "1 X: ");
    terminal.send("MO\r");
    wait_at(&terminal, ".");
    let (column, row) = terminal.wait_for("  CHECKERS  ");
    assert!(row < 12, "the name is on the scope");
    terminal.click((column + 4, row));
    wait_at(&terminal, "1 BLACK: ");
}

#[test]
fn self_play_can_be_followed_and_a_waiting_key_lifts_the_pace() {
    let started = Instant::now();
    let mut terminal = Launch::pqs(&["checkers", "--computer=both", "--depth=1"]).spawn();
    terminal.wait_for("3 BLACK: ");
    assert!(started.elapsed() > Duration::from_secs(1));
    terminal.send("9");
    wait_at(&terminal, "GAME OVER: 9");
}
