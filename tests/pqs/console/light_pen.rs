//! The mouse and the arrow keys as the light pen.

use super::*;
use crate::support::pqs;

fn click_square(terminal: &mut Terminal, number: u8) {
    let place = terminal.wait_until("a square", |screen| square(screen, number));
    terminal.click(place);
}

fn click_cell(terminal: &mut Terminal, name: &str) {
    let place = terminal.wait_until("a cell", |screen| cell(screen, name));
    terminal.click(place);
}

/// Plays every hint with the pen, checks the paper against a pipe's, and gives it.
fn play_to_the_end(arguments: &[&str], side: &str, point: impl Fn(&mut Terminal, &str)) -> String {
    let mut terminal = Launch::pqs(arguments).spawn();
    let mut script = String::new();
    for turn in (1..).step_by(2) {
        let prompt = format!("{turn:o} {side}: ");
        let is_next = |line: &String| *line == prompt || line == "GAME OVER: ";
        if terminal.wait_until(&prompt, |screen| paper_rows(screen).pop().filter(is_next)) != prompt
        {
            break;
        }
        terminal.send("WH\r");
        let hint = terminal.wait_until("a hint", |screen| match paper_rows(screen).as_slice() {
            [.., hint, last] if *last == prompt => Some(hint.strip_prefix("TRY ")?.to_owned()),
            _ => None,
        });
        point(&mut terminal, &hint);
        script += &format!("WH\n{hint}\n");
    }
    terminal.send("QU\r");
    let paper = printed_paper(terminal);
    assert_eq!(
        from_first_prompt(&paper),
        from_first_prompt(&pqs(arguments, script + "QU\n").stdout)
    );
    paper
}

#[test]
fn a_whole_game_of_checkers_is_played_with_the_pen() {
    let paper = play_to_the_end(&["checkers", "--seed", "1"], "BLACK", |terminal, hint| {
        for number in hint.split('-') {
            click_square(terminal, number.parse().unwrap());
        }
    });
    assert!(
        paper.contains(" WINS\nGAME OVER") || paper.contains("\nDRAW BY "),
        "{paper}"
    );
}

#[test]
fn a_whole_game_of_tic_tac_toe_is_played_with_the_pen() {
    let paper = play_to_the_end(&["qubic", "--seed", "1", "--depth", "2"], "X", click_cell);
    assert!(
        paper.contains(" WINS: ") || paper.contains("\nDRAW\n"),
        "{paper}"
    );
}

#[test]
fn a_held_piece_shows_its_moves_and_a_double_jump_takes_each_landing() {
    let mut terminal = start(
        &[
            "checkers",
            "--computer",
            "neither",
            "--position",
            "B:W6,15,32:B1",
        ],
        "1 BLACK: ",
    );
    click_square(&mut terminal, 1);
    wait_for_mark(&terminal, |screen| square(screen, 10), "◆");
    click_square(&mut terminal, 10);
    wait_for_mark(&terminal, |screen| square(screen, 19), "◆");
    click_square(&mut terminal, 19);
    assert_eq!(
        wait_at(&terminal, "2 RED: ").last().unwrap(),
        "1 BLACK: 1-10-19"
    );
    wait_for_mark(&terminal, |screen| square(screen, 19), "b");
    wait_for_mark(&terminal, |screen| square(screen, 15), "░");
    terminal.wait_for("19▐ b ▌*");
}

#[test]
fn a_click_that_cannot_be_obeyed_says_why_and_one_off_the_board_does_nothing() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    let (column, row) = terminal.wait_until("a square", |screen| square(screen, 14));
    terminal.click((column + 4, row));
    assert_eq!(
        terminal.wait_for("the light squares are not played on").1,
        23
    );
    for (numbers, reason) in [
        ([14].as_slice(), "there is no piece on 14"),
        (&[1], "the piece on 1 is blocked"),
        (&[22], "the piece on 22 is Red's"),
        (&[11, 19], "the piece on 11 can only go 11-15 or 11-16"),
    ] {
        for &number in numbers.iter() {
            click_square(&mut terminal, number);
        }
        terminal.wait_for(reason);
    }
    for place in [(0, 0), (60, 10), (79, 23), (200, 200)] {
        terminal.click(place);
    }
    terminal.send("Q");
    wait_at(&terminal, "1 BLACK: Q");
    terminal.wait_for("can only go");
    terminal.send("U\r");
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        "\n1 BLACK: QU\n"
    );

    let mut terminal = start(&["qubic", "--computer", "neither"], "1 X: ");
    for _ in 0..2 {
        click_cell(&mut terminal, "2-4-3");
    }
    terminal.wait_for("2-4-3 already holds an X");

    let mut terminal = start_thinking();
    click_square(&mut terminal, 11);
    terminal.wait_for("the computer is thinking");
}

#[test]
fn a_piece_is_dragged_even_if_it_was_clicked_first_and_even_over_two_jumps() {
    let mut terminal = start(
        &[
            "checkers",
            "--computer",
            "neither",
            "--position",
            "B:W6,15,32:B1",
        ],
        "1 BLACK: ",
    );
    click_square(&mut terminal, 1);
    for (from, to, shown, prompt) in [(1, 19, "b", "2 RED: "), (32, 28, "r", "3 BLACK: ")] {
        let [start, end] = [from, to]
            .map(|number| terminal.wait_until("a square", |screen| square(screen, number)));
        terminal.mouse(0, start, 'M');
        terminal.mouse(DRAG, end, 'M');
        wait_for_mark(&terminal, |screen| square(screen, to), shown);
        wait_for_mark(&terminal, |screen| square(screen, from), "░");
        terminal.mouse(0, end, 'm');
        wait_at(&terminal, prompt);
    }
    assert!(
        wait_at(&terminal, "3 BLACK: ")
            .ends_with(&["1 BLACK: 1-10-19".into(), "2 RED: 32-28".into()])
    );
}

#[test]
fn resting_the_pen_on_a_cell_lights_the_lines_through_it_and_return_does_not_play_it() {
    let mut terminal = start(&["qubic"], "1 X: ");
    // Seven lines pass through a corner, and four through a cell on an edge.
    for (name, lines) in [("1-1-1", 7), ("1-1-2", 4)] {
        let place = terminal.wait_until("a cell", |screen| cell(screen, name));
        terminal.mouse(HOVER, place, 'M');
        terminal.wait_until("the lit cells", |screen| {
            (text_of(screen).matches('•').count() == 1 + 3 * lines).then_some(())
        });
    }
    wait_for_mark(&terminal, |screen| cell(screen, "4-4-2"), "•");
    terminal.send("\r");
    terminal.mouse(HOVER, (0, 0), 'M');
    wait_for_no(&terminal, "•");
    terminal.send("QU\r");
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        "\n1 X: \n1 X: QU\n"
    );
}

#[test]
fn the_pen_follows_a_flipped_board() {
    let mut terminal = start(&["checkers", "--computer", "neither"], "1 BLACK: ");
    let corner = terminal.wait_until("a square", |screen| square(screen, 1));
    terminal.send("FL\r");
    terminal.wait_until("32 where 1 was", |screen| {
        (square(screen, 32)? == corner).then_some(())
    });
    click_square(&mut terminal, 11);
    click_square(&mut terminal, 15);
    terminal.wait_for("1 BLACK: 11-15");
}

#[test]
fn the_arrow_keys_and_return_move_a_pen() {
    let mut terminal = start(&["checkers", "--computer", "neither"], "1 BLACK: ");
    terminal.send(UP);
    terminal.wait_for("pen on 10:");
    for (arrow, number) in [(RIGHT, 11), (DOWN, 15), (LEFT, 14), (UP, 10)] {
        terminal.send(arrow);
        terminal.wait_for(&format!("pen on {number}:"));
    }
    terminal.send(["\r", DOWN, "\r"].concat());
    assert_eq!(
        wait_at(&terminal, "2 RED: ").last().unwrap(),
        "1 BLACK: 10-14"
    );

    let mut terminal = start(&["qubic", "--computer", "neither"], "1 X: ");
    terminal.send([UP, UP, LEFT, &RIGHT.repeat(6), &DOWN.repeat(9)].concat());
    terminal.wait_for("pen on 2-4-3");
    terminal.send("\r");
    terminal.wait_for("1 X: 2-4-3");
}

#[test]
fn the_pen_places_and_erases_in_set_up() {
    let mut terminal = start(&["qubic"], "1 X: ");
    for (key, prompt, name, mark) in [
        ("\x18", "PLACE X: ", "1-1-1", "X"),
        ("\x0f", "PLACE O: ", "4-2-3", "O"),
        ("\x05", "ERASE: ", "1-1-1", "·"),
    ] {
        terminal.send(key);
        wait_at(&terminal, prompt);
        click_cell(&mut terminal, name);
        wait_for_mark(&terminal, |screen| cell(screen, name), mark);
    }
    terminal.send(" ");
    wait_at(&terminal, "1 X: ");
    wait_for_mark(&terminal, |screen| cell(screen, "4-2-3"), "O");
}

#[test]
fn the_winning_four_light_up_and_another_touch_starts_a_new_game() {
    let cells = format!("XXX.OOO{}", ".".repeat(57));
    let mut terminal = start(&["qubic", "--position", &cells], "1 X: ");
    click_cell(&mut terminal, "1-1-4");
    wait_at(&terminal, "GAME OVER: ");
    let screen = terminal.screen();
    let is_lit = |name| {
        cell(&screen, name).is_some_and(|(column, row)| screen.cell(row, column).unwrap().inverse())
    };
    assert!(["1-1-1", "1-1-2", "1-1-3", "1-1-4"].into_iter().all(is_lit) && !is_lit("1-2-1"));
    click_cell(&mut terminal, "3-3-3");
    terminal.wait_for("NEW GAME");
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-1"), "·");
}
