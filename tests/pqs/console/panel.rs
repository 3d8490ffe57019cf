//! The switches and the MQ lamps.

use super::*;

const F1: &str = "\x1bOP";
const F2: &str = "\x1bOQ";
const F12: &str = "\x1b[24~";
const FUNCTION_KEYS: [&str; 12] = [
    F1, F2, "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~", "\x1b[18~", "\x1b[19~", "\x1b[20~",
    "\x1b[21~", "\x1b[23~", F12,
];

/// The MQ's row, as `●` and `○` alone.
fn lamps(screen: &Screen) -> String {
    text_of(screen)
        .chars()
        .filter(|character| "●○".contains(*character))
        .collect()
}

#[test]
fn each_switch_is_raised_by_its_key_and_lowered_by_a_click() {
    // Recording keeps the music switches from making a sound.
    let mut terminal = Launch::pqs(&["checkers", "--wav", "heard.wav"]).spawn();
    wait_at(&terminal, "1 BLACK: ");
    for (number, key) in FUNCTION_KEYS.into_iter().enumerate() {
        terminal.send(key);
        terminal.wait_for(&format!("switch {number} up: "));
        terminal.wait_for(&format!(" {:04o} ", 0o4000 >> number));
        let lever = terminal.wait_for("▲");
        terminal.click(lever);
        terminal.wait_for(&format!("switch {number} down: "));
        terminal.wait_for(" 0000 ");
    }
    terminal.send("QU\r");
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        "\n1 BLACK: QU\n"
    );
}

#[test]
fn cont_goes_on_after_a_halt() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("HA\r");
    wait_at(&terminal, "HALTED: ");
    terminal.click(terminal.wait_for("CONT"));
    assert_eq!(
        wait_at(&terminal, "1 BLACK: ").last().unwrap(),
        "HALTED: CO"
    );
}

#[test]
fn start_at_location_200_restarts_while_halted_and_while_thinking() {
    let mut halted = start(&["checkers", "--switches", "0200"], "1 BLACK: ");
    halted.send("HA\r");
    wait_at(&halted, "HALTED: ");
    let mut thinking = start(&["checkers"], "1 BLACK: ");
    thinking.send("\x0424\rSR 200\r11-15\r");
    thinking.wait_for("Thinking");
    for (mut terminal, typed) in [
        (halted, "\nHALTED: ST\nP?S CHECKERS\n"),
        (thinking, "\n2 RED: ST\nP?S CHECKERS\n"),
    ] {
        terminal.click(terminal.wait_for("START"));
        terminal.send("QU\r");
        let paper = printed_paper(terminal);
        assert!(
            paper.contains(typed) && paper.ends_with("\n1 BLACK: QU\n"),
            "{paper}"
        );
    }
}

#[test]
fn ctrl_d_reads_the_switches_as_the_depth() {
    let mut terminal = start(&["qubic"], "1 X: ");
    terminal.send([FUNCTION_KEYS[9], F12, "\x04"].concat());
    terminal.wait_until("the new depth", |screen| {
        paper_rows(screen)
            .contains(&"DEPTH 5".to_owned())
            .then_some(())
    });
}

#[test]
fn switch_0_hides_the_grid_and_leaves_the_men() {
    let mut terminal = Launch::pqs(&["checkers"]).env("NO_COLOR", "1").spawn();
    terminal.wait_for("·");
    terminal.send(F1);
    wait_for_no(&terminal, "·");
    wait_for_mark(&terminal, |screen| square(screen, 21), "▐ r ▌");
}

#[test]
fn in_both_searches_the_lamps_light_from_the_left_until_ctrl_x() {
    for effort in [["--depth", "24"], ["--time", "60"]] {
        let mut terminal = Launch::pqs(
            &[
                [
                    "checkers",
                    "--computer",
                    "black",
                    "--position",
                    crate::tournament::OUT_OF_BOOK,
                ]
                .as_slice(),
                &effort,
            ]
            .concat(),
        )
        .spawn();
        let is_a_bar = |row: &String| row.starts_with("●●●●") && !row.contains("○●");
        terminal.wait_until("a bar of four lamps or more", |screen| {
            Some(lamps(screen)).filter(is_a_bar)
        });
        terminal.send(CTRL_X);
        terminal.wait_until("dark lamps", |screen| {
            (lamps(screen) == "○".repeat(12)).then_some(())
        });
        wait_at(&terminal, "1 BLACK: ");
    }
}

#[test]
fn a_quick_search_is_played_out_on_the_lamps_after_its_move() {
    // On a loaded machine one search may not be quick.
    assert!((0..5).any(|_| lamps_light_after_a_quick_move()));
}

fn lamps_light_after_a_quick_move() -> bool {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("11-15\r");
    wait_at(&terminal, "3 BLACK: ");
    terminal.send("EV\r");
    terminal.wait_for("EVALUATION");
    terminal.wait_until("dark lamps", |screen| {
        (lamps(screen) == "○".repeat(12)).then_some(())
    });
    // The bytes are replayed, because a loaded machine could miss the moment.
    let mut replay = vt100::Parser::new(24, 80, 0);
    terminal.output().chunks(16).any(|bytes| {
        replay.process(bytes);
        find(replay.screen(), "3 BLACK: ").is_some() && lamps(replay.screen()).starts_with('●')
    })
}

#[test]
fn lowering_the_freeze_switch_lets_the_computer_move() {
    let mut terminal = start(
        &["checkers", "--switches", "2000", "--computer", "black"],
        "1 BLACK: ",
    );
    terminal.wait_for("FROZEN");
    terminal.send(F2);
    wait_at(&terminal, "2 RED: ");
    terminal.send("QU\r");
    assert_eq!(printed_paper(terminal).matches("1 BLACK: ").count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn the_freeze_switch_pauses_thinking_and_ctrl_x_still_stops_it() {
    let mut terminal = start_thinking();
    terminal.send(F2);
    terminal.wait_for("FROZEN");
    wait_for_sleep(&terminal);
    terminal.send(CTRL_X);
    terminal.wait_for("COMPUTER NEITHER");
}

#[test]
fn a_trace_raised_during_thinking_shows_the_board_under_consideration() {
    let mut terminal = start_thinking();
    let board = |screen: &Screen| {
        (1..=32)
            .map(|number| Some(read(screen, square(screen, number)?, 1)))
            .collect()
    };
    let first: String = terminal.wait_until("the board", board);
    terminal.send(F12);
    terminal.wait_until("another board", |screen| {
        board(screen).filter(|shown: &String| *shown != first)
    });
    wait_for_no(&terminal, "P?S CHECKERS");
    terminal.send(F12);
    terminal.wait_until("the game's board", |screen| {
        board(screen).filter(|shown: &String| *shown == first)
    });
}

#[cfg(target_os = "linux")]
#[test]
fn at_rest_the_console_never_wakes() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("11-15\r");
    wait_at(&terminal, "3 BLACK: ");
    wait_for_sleep(&terminal);
}

#[cfg(all(target_os = "linux", not(feature = "alsa")))]
#[test]
fn with_no_sound_device_one_line_says_so_and_play_goes_on() {
    let mut terminal = Launch::pqs(&["checkers", "--music"])
        .env("PATH", "/nowhere")
        .spawn();
    terminal.wait_for("no sound device");
    terminal.send("11-15\r");
    wait_at(&terminal, "3 BLACK: ");
}
