//! The screen in windows of every size, and on plainer terminals.

use vt100::Color;

use super::*;

fn cells(screen: &Screen) -> impl Iterator<Item = &vt100::Cell> {
    let (rows, columns) = screen.size();
    (0..rows).flat_map(move |row| (0..columns).filter_map(move |column| screen.cell(row, column)))
}

fn is_painted(cell: &vt100::Cell) -> bool {
    cell.bgcolor() != Color::Default
}

#[test]
fn the_window_shrinks_to_one_cell_and_grows_back() {
    for (game, line) in [("checkers", "1 BLACK: 11"), ("qubic", "1 X: 11")] {
        let mut terminal = Launch::pqs(&[game]).spawn();
        terminal.wait_for("SCOPE");
        terminal.send("11");
        wait_at(&terminal, line);
        let before = terminal.text();

        terminal.resize(79, 24);
        terminal.wait_for("The scope needs 80x24");
        terminal.wait_for(line);
        assert!(!terminal.text().contains("SCOPE"));
        for (columns, rows) in [(20, 5), (2, 30), (100, 1), (1, 1)] {
            terminal.resize(columns, rows);
        }
        terminal.wait_until("a window of one cell", |screen| {
            cells(screen)
                .map(is_painted)
                .eq([true, false, false, false])
                .then_some(())
        });
        terminal.resize(80, 24);
        terminal.wait_until("the first screen again", |screen| {
            (text_of(screen) == before).then_some(())
        });
    }
}

#[test]
fn the_board_grows_with_the_window() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    let small = terminal.wait_for("32");
    terminal.resize(140, 45);
    terminal.wait_until("a larger board", |screen| {
        find(screen, "32").filter(|large| large.0 > small.0 + 20 && large.1 > 30)
    });
}

#[test]
fn the_planes_grow_with_the_window_and_x_and_o_differ_in_colour() {
    let mut terminal = start(
        &["qubic", "--position", &format!("XO{}", ".".repeat(62))],
        "1 X: ",
    );
    let screen = terminal.screen();
    let [x, o] = ["1-1-1", "1-1-2"]
        .map(|name| cell(&screen, name).and_then(|(column, row)| screen.cell(row, column)));
    assert_ne!(x.unwrap().fgcolor(), o.unwrap().fgcolor());
    let small = terminal.wait_for("PLANE 4");
    terminal.resize(140, 45);
    terminal.wait_until("larger planes", |screen| {
        find(screen, "PLANE 4").filter(|large| large.0 > small.0 + 20)
    });
}

#[test]
fn a_king_has_a_crown_even_in_the_smallest_window() {
    for (flags, crown) in [([].as_slice(), "▙█▟"), (&["--ascii"], "vVv")] {
        let terminal = start(
            &[&["checkers", "--position", "B:WK30:B1,K14"], flags].concat(),
            "1 BLACK: ",
        );
        for king in [14, 30] {
            wait_for_mark(
                &terminal,
                |screen| square(screen, king).map(|(column, row)| (column, row - 1)),
                crown,
            );
        }
        assert_eq!(terminal.text().matches(crown).count(), 2);
    }
}

#[test]
fn the_cube_shows_a_line_through_the_planes_as_a_line_and_takes_the_pen() {
    let mut terminal = Launch::pqs(&["qubic", "--computer", "neither"])
        .size(140, 45)
        .spawn();
    let (left, _) = terminal.wait_for(" CUBE ");
    let marked = |screen: &Screen, mark: &str| -> Vec<(u16, u16)> {
        let places = (1..40).flat_map(|row| (left..139).map(move |column| (column, row)));
        places
            .filter(|&place| read(screen, place, 1) == mark)
            .collect()
    };
    let dots = terminal.wait_until("64 dots", |screen| {
        Some(marked(screen, "·")).filter(|dots| dots.len() == 64)
    });
    // In reading order the dots are the cells in order, and every 21st is on the long diagonal.
    for &dot in dots.iter().step_by(21) {
        terminal.click(dot);
        terminal.send("PA\r");
    }
    terminal.wait_for("X WINS: 1-1-1 2-2-2 3-3-3 4-4-4");
    let four = terminal.wait_until("four marks", |screen| {
        Some(marked(screen, "X")).filter(|marks| marks.len() == 4)
    });
    let [first, second, third, last] =
        [0, 1, 2, 3].map(|index| (f64::from(four[index].0), f64::from(four[index].1)));
    for (column, row) in [second, third] {
        let on_the_line = first.0 + (last.0 - first.0) * (row - first.1) / (last.1 - first.1);
        assert!((column - on_the_line).abs() <= 2.0, "{}", terminal.text());
    }
}

#[test]
fn the_computers_last_o_stands_out() {
    let mut terminal = Launch::pqs(&["qubic", "--depth", "1"])
        .env("NO_COLOR", "1")
        .spawn();
    wait_at(&terminal, "1 X: ");
    terminal.send("FF");
    let rows = wait_at(&terminal, "5 X: ");
    let screen = terminal.screen();
    let moves = rows
        .iter()
        .filter_map(|row| Some(row.split_once(" O: ")?.1));
    let bold = moves.map(|name| {
        cell(&screen, name).map(|(column, row)| screen.cell(row, column).unwrap().bold())
    });
    assert_eq!(bold.collect::<Vec<_>>(), [Some(false), Some(true)]);
}

#[test]
fn in_colour_nothing_depends_on_the_windows_own_background() {
    for (game, kind) in [
        ("checkers", "xterm-256color"),
        ("qubic", "xterm-256color"),
        ("qubic", "xterm"),
    ] {
        let terminal = Launch::pqs(&[game]).size(140, 45).env("TERM", kind).spawn();
        terminal.wait_until("every cell to be painted", |screen| {
            cells(screen).all(is_painted).then_some(())
        });
        let screen = terminal.screen();
        assert!(
            cells(&screen)
                .all(|cell| cell.contents().trim().is_empty() || cell.fgcolor() != Color::Default)
        );
    }
}

#[test]
fn no_color_has_no_colour_and_ascii_no_unicode() {
    for (game, keys, echoed) in [
        ("checkers", "11-14\x7f5\r", "11-14_5"),
        ("qubic", "112\x7f1\r", "112_1"),
    ] {
        for (columns, rows) in [(80, 24), (140, 45)] {
            let launch = Launch::pqs(&[game, "--ascii", "--depth", "1"]).size(columns, rows);
            let mut terminal = launch.env("NO_COLOR", "1").spawn();
            terminal.wait_for("SCOPE");
            terminal.send(keys);
            terminal.wait_for(echoed);
            terminal.wait_for("MOVE 2");
            let is_plain = |cell: &vt100::Cell| {
                cell.fgcolor() == Color::Default && cell.bgcolor() == Color::Default
            };
            assert!(cells(&terminal.screen()).all(is_plain));
            terminal.send("QU\r");
            terminal.wait_for_exit();
            assert!(terminal.output().is_ascii());
        }
    }
}

#[test]
fn the_monitor_starts_a_game_and_mo_comes_back() {
    let mut terminal = start(&[], ".");
    terminal.wait_for("POLYTECHNIC QUESTION SOCIETY");
    terminal.send("ttt\r");
    terminal.wait_for("PLANE 4");
    terminal.send("MO\r");
    terminal.wait_for("POLYTECHNIC QUESTION SOCIETY");
}

#[test]
fn a_line_that_does_not_know_its_size_is_taken_for_80x24() {
    let terminal =
        Launch::program("sh", &["-c", r#"stty rows 0 cols 0; exec "$PQS" checkers"#]).spawn();
    wait_at(&terminal, "1 BLACK: ");
}

#[test]
fn colour_follows_terminfo_and_unicode_the_locale() {
    for (term, colorterm, locale, colours, is_ascii) in [
        ("vt100", "", "C", 0, true),
        ("xterm", "1", "en_US.ISO-8859-1", 16, true),
        ("xterm", "truecolor", "C.UTF-8", 256, false),
        ("xterm-256color", "1", "C.UTF-8", 256, false),
        ("xterm-kitty", "", "C.UTF-8", 256, false),
        ("alacritty", "", "C.UTF-8", 256, false),
    ] {
        let terminal = Launch::pqs(&["checkers"])
            .env("TERM", term)
            .env("COLORTERM", colorterm)
            .env("LC_ALL", locale)
            .spawn();
        wait_at(&terminal, "1 BLACK: ");
        let needed = |cell: &vt100::Cell| match cell.fgcolor() {
            Color::Default => 0,
            Color::Idx(..16) => 16,
            _ => 256,
        };
        assert_eq!(
            (
                cells(&terminal.screen()).map(needed).max(),
                terminal.output().is_ascii()
            ),
            (Some(colours), is_ascii),
            "{term}"
        );
    }
}
