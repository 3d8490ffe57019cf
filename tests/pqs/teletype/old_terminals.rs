//! Each kind of terminal gets the front end that it can use, and each locale its characters.

use std::fs;

use tempfile::TempDir;

use crate::support::terminal::Launch;
use crate::support::{command_in, feed};

const ESC: u8 = 0x1b;

/// A terminfo folder that describes one terminal, `odd`, in the compiled form of term(5).
fn terminfo(is_hard_copy: bool, cursor_address: Option<&str>) -> TempDir {
    let names = b"odd\0";
    // `hc` is the eighth flag, and `cup` the eleventh string. An offset of -1 means that a string is absent.
    let mut flags = [0; 8];
    flags[7] = u8::from(is_hard_copy);
    let mut offsets = [-1i16; 11];
    if cursor_address.is_some() {
        offsets[10] = 0;
    }
    let strings = format!("{}\0", cursor_address.unwrap_or_default());
    let header = [
        0o432,
        names.len(),
        flags.len(),
        0,
        offsets.len(),
        strings.len(),
    ];

    let mut entry = Vec::new();
    entry.extend(
        header
            .map(|number| (number as u16).to_le_bytes())
            .as_flattened(),
    );
    entry.extend(names);
    entry.extend(flags);
    entry.extend(offsets.map(i16::to_le_bytes).as_flattened());
    entry.extend(strings.bytes());
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("o")).unwrap();
    fs::write(folder.path().join("o/odd"), entry).unwrap();
    folder
}

/// Everything that is written while a move is typed with a slip in it, and help is asked for.
fn output(flags: &[&str], variables: &[(&str, &str)]) -> Vec<u8> {
    let mut launch = Launch::pqs(&[&["checkers", "--computer=neither"], flags].concat());
    for (name, value) in variables {
        launch = launch.env(name, value);
    }
    let mut terminal = launch.size(80, 60).spawn();
    terminal.wait_for("1 BLACK:");
    terminal.send("11-14_5\r");
    terminal.wait_for("2 RED:");
    terminal.send("HE\rQU\r");
    assert!(terminal.wait_for_exit().success());
    terminal.output()
}

/// Only a teletype gets the board as a list of pieces.
fn is_driven_as_a_teletype(variables: &[(&str, &str)]) -> bool {
    let mut launch = Launch::pqs(&["checkers"]);
    for (name, value) in variables {
        launch = launch.env(name, value);
    }
    let mut terminal = launch.spawn();
    terminal.wait_for("1 BLACK:");
    terminal.send("BD\r");
    terminal.wait_for("32");
    terminal.text().contains("11BS")
}

#[test]
fn well_known_old_terminals_get_no_escape_code_and_no_unicode() {
    for (name, is_hard_copy) in [
        ("tty43", true),
        ("dw2", true),
        ("vt52", false),
        ("adm3a", false),
    ] {
        for flags in [&[][..], &["--plain"]] {
            let written = output(flags, &[("TERM", name)]);
            assert!(
                written.is_ascii() && !written.contains(&ESC),
                "{name} {flags:?}"
            );
        }
        assert_eq!(
            is_driven_as_a_teletype(&[("TERM", name)]),
            is_hard_copy,
            "{name}"
        );
    }
}

#[test]
fn terminfo_says_what_any_other_terminal_can_take() {
    for (is_hard_copy, cursor_address, gets_console) in [
        (true, None, false),
        (false, None, false),
        (false, Some("\x1b=%p1%c%p2%c"), false),
        (false, Some("\x1b[%i%p1%d;%p2%dH"), true),
    ] {
        let folder = terminfo(is_hard_copy, cursor_address);
        let variables = [
            ("TERM", "odd"),
            ("TERMINFO", folder.path().to_str().unwrap()),
        ];
        let written = output(&[], &variables);
        assert_eq!(written.contains(&ESC), gets_console, "{cursor_address:?}");
        if !gets_console {
            assert_eq!(is_driven_as_a_teletype(&variables), is_hard_copy);
        }
    }
    assert!(output(&[], &[("TERM", "invented-tomorrow")]).contains(&ESC));
}

#[test]
fn a_pipe_gets_the_same_paper_at_an_old_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let paper = |name: &str| {
        let mut command = command_in(folder.path(), &["checkers"]);
        command.env("TERM", name);
        feed(command, "11-15\nBD\n").stdout
    };
    assert_eq!(paper("dw2"), paper("xterm"));
}

#[test]
fn an_empty_setting_or_a_modifier_does_not_hide_a_utf_8_locale() {
    for (all, language, is_unicode) in [
        ("", "en_GB.UTF-8", true),
        ("sr_RS.UTF-8@latin", "C", true),
        ("C", "en_GB.UTF-8", false),
    ] {
        let variables = [("LC_ALL", all), ("LC_CTYPE", ""), ("LANG", language)];
        let written = output(&["--plain"], &variables);
        assert_eq!(!written.is_ascii(), is_unicode, "{variables:?}");
    }
}
