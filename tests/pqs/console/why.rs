//! The line of `WHY` on the scope.

use super::*;

fn explain_a_shot() -> Terminal {
    let position = "W:W17,22,24,27,31:B1,8,11,13,15,16";
    let mut terminal = start(&["checkers", "--position", position], "1 RED: ");
    terminal.send("WHY 27-23\r");
    terminal.wait_for("WHY, 1 of 4: RED 27-23");
    terminal
}

#[track_caller]
fn wait_on(terminal: &Terminal, number: u8, shown: &str) {
    wait_for_mark(terminal, |screen| square(screen, number), shown);
}

#[test]
fn the_arrows_step_through_the_line_and_leave_the_game_alone() {
    let mut terminal = explain_a_shot();
    wait_on(&terminal, 19, "(2)");
    // The signs stand to the right of the squares on which pieces will be taken.
    for taken in [19, 15, 22] {
        let beside = |screen: &Screen| square(screen, taken).map(|(column, row)| (column + 3, row));
        wait_for_mark(&terminal, beside, "x");
    }
    terminal.send(RIGHT);
    terminal.wait_for("WHY, 2 of 4: BLACK 15-19");
    wait_on(&terminal, 23, "r");
    terminal.send(">");
    terminal.wait_for("the end of the line");
    wait_on(&terminal, 25, "b");
    terminal.send(LEFT);
    terminal.wait_for("WHY, 4 of 4");
    terminal.send(ESC);
    wait_for_no(&terminal, "WHY, 4 of 4");
    wait_on(&terminal, 27, "r");
    terminal.send("QU\r");
    assert!(printed_paper(terminal).ends_with("BLACK JUMPS 11-18-25.\n1 RED: QU\n"));
}

#[test]
fn a_move_typed_during_the_line_is_made_in_the_game() {
    let mut terminal = explain_a_shot();
    terminal.send(">");
    terminal.wait_for("the end of the line");
    terminal.send("PN\r24-20\r");
    wait_at(&terminal, "2 BLACK: ");
    wait_on(&terminal, 20, "r");
    wait_for_no(&terminal, "the end of the line");
}

#[test]
fn a_run_is_numbered_in_the_cube() {
    let fork = format!(
        ".XX.X...X......./{0}/.O...........O../......O.O.......",
        ".".repeat(16)
    );
    let mut terminal = start(&["qubic", "--position", &fork], "1 X: ");
    terminal.send("WHY 111\r");
    terminal.wait_for("WHY, 1 of 3: X 1-1-1");
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-1"), "1");
    terminal.send(RIGHT);
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-1"), "X");
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-4"), "2");
}
