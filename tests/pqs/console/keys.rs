//! Keys that act at once, and keys that wait.

use super::*;

#[test]
fn ctrl_x_and_ctrl_c_stop_thinking_with_no_move() {
    for key in [CTRL_X, CTRL_C] {
        let mut terminal = start_thinking();
        terminal.send(key);
        terminal.wait_for("COMPUTER NEITHER");
        terminal.send("11-15\rQU\r");
        assert_eq!(
            from_first_prompt(&printed_paper(terminal)),
            "\n1 BLACK: 11-15\n2 RED: QU\n"
        );
    }
}

#[test]
fn a_stopped_search_does_not_answer_for_the_next() {
    let mut terminal = start_thinking();
    for _ in 0..20 {
        terminal.send([CTRL_X, "PB\r"].concat());
    }
    terminal.send([CTRL_X, "SM4\rPB\r"].concat());
    assert!(wait_at(&terminal, "2 RED: ").last().unwrap().contains('-'));
    terminal.wait_for("COMPUTER BLACK");
}

#[test]
fn break_lets_the_computer_finish_its_move() {
    let mut terminal = start_thinking();
    terminal.send(ESC);
    terminal.wait_for("COMPUTER NEITHER");
    // It is still thinking, so a line must wait.
    terminal.send("BD\r");
    terminal.wait_for("waiting: BD");

    let mut terminal = Launch::pqs(&["checkers", "--computer", "both", "--baud", "1200"]).spawn();
    terminal.wait_for("P?S CHECKERS");
    terminal.send(ESC);
    terminal.wait_for("COMPUTER NEITHER");
    terminal.send("QU\r");
    let paper = printed_paper(terminal);
    let last_move = paper.lines().nth_back(1).unwrap();
    assert!(
        last_move.contains(": ") && last_move.contains('-') && !paper.contains("GAME OVER"),
        "{paper}"
    );
}

#[test]
fn rubout_restarts_during_thinking_and_backspace_never_does() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("\x0424\r11-14\x7f6\x085\r");
    terminal.wait_for("1 BLACK: 11-14←6←5");
    terminal.wait_for("Thinking");
    terminal.send(["BD\r", DELETE].concat());
    terminal.wait_for("2 RED: RUBOUT");
    terminal.wait_for("DEPTH 2 ");
    terminal.send("QU\r");
    let paper = printed_paper(terminal);
    assert!(
        paper.contains("RUBOUT\nP?S CHECKERS\n") && paper.ends_with("\n1 BLACK: QU\n"),
        "{paper}"
    );
    assert!(!paper.contains(": BD"), "{paper}");
}

#[test]
fn lines_typed_during_thinking_are_kept_in_order() {
    let mut terminal = start_thinking();
    terminal.send("9-13\r22-18\rlost");
    terminal.wait_for("waiting: 9-13 / 22-18 / LOST");
    terminal.send([CTRL_X, "QU\r"].concat());
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        "\n1 BLACK: 9-13\n2 RED: 22-18\n3 BLACK: QU\n"
    );
}

#[test]
fn r_and_f_act_at_once_only_on_an_empty_line() {
    let mut terminal = start(&["qubic", "--depth", "1"], "1 X: ");
    terminal.send("f");
    wait_at(&terminal, "3 X: ");
    terminal.send("SR\r");
    terminal.wait_for("SWITCHES 0000");
    terminal.send("R");
    assert_eq!(wait_at(&terminal, "1 X: ").last().unwrap(), "NEW GAME");
}

#[test]
fn a_word_that_begins_with_r_leaves_a_reminder_of_ol() {
    const REMINDER: &str = "OL brings the old game back";
    let mut terminal = start(&["qubic", "--depth", "1"], "1 X: ");
    terminal.send("111\rrules");
    wait_at(&terminal, "1 X: ULES");
    terminal.wait_for(REMINDER);
    terminal.send("\r");
    terminal.wait_for("no command ULES");
    terminal.wait_for(REMINDER);
    terminal.send("OL\r");
    wait_at(&terminal, "3 X: ");
    wait_for_no(&terminal, REMINDER);
}

#[test]
fn re_and_ru_leave_no_stray_letter_in_the_cube() {
    let mut terminal = start(&["qubic", "--computer", "neither"], "1 X: ");
    for word in ["RE", "ru"] {
        terminal.send("111\r");
        wait_at(&terminal, "2 O: ");
        terminal.send(format!("{word}\r"));
        wait_at(&terminal, "1 X: ");
    }
    terminal.send("QU\r");
    let paper = printed_paper(terminal);
    assert!(!paper.contains("WHAT?"), "{paper}");
}

#[test]
fn a_comment_means_nothing_in_any_front_end() {
    for front_end in ["--ascii", "--plain", "--teletype"] {
        let arguments = ["checkers", "--computer=neither", front_end];
        let mut terminal = Launch::pqs(&arguments).spawn();
        terminal.wait_for("1 BLACK:");
        terminal.send("# RE\r11-15 # NE\r");
        terminal.wait_for("2 RED:");
        assert!(!terminal.text().contains("WHAT?"), "{}", terminal.text());
    }
}

#[test]
fn any_key_stops_a_board_print_out() {
    let mut terminal = start(&["checkers", "--baud", "600"], "1 BLACK: ");
    terminal.send("BD\r");
    terminal.wait_for("1b");
    terminal.send("x");
    wait_at(&terminal, "1 BLACK: ");
    terminal.send("QU\r");
    let paper = printed_paper(terminal);
    assert!(
        !paper.contains("32r") && paper.ends_with("\n1 BLACK: QU\n"),
        "{paper}"
    );
}

#[test]
fn ctrl_x_stops_the_computer_while_it_types_a_trace() {
    let arguments = [
        "checkers",
        "--computer",
        "black",
        "--switches",
        "0001",
        "--depth",
        "7",
        "--baud",
        "2400",
    ];
    let mut terminal = Launch::pqs(&arguments).spawn();
    terminal.wait_for("P?S CHECKERS");
    wait_for_no(&terminal, "P?S CHECKERS");
    terminal.send([CTRL_X, "QU\r"].concat());
    assert!(printed_paper(terminal).ends_with("\n1 BLACK: QU\n"));
}

#[test]
fn halt_waits_for_return_and_space_outside_set_up_does_nothing() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("\x1b[AHA\r");
    wait_at(&terminal, "HALTED: ");
    terminal.send("\r");
    wait_at(&terminal, "1 BLACK: ");

    let mut terminal = start(&["qubic"], "1 X: ");
    terminal.send(" QU\r");
    assert_eq!(from_first_prompt(&printed_paper(terminal)), "\n1 X: QU\n");
}

#[test]
fn ctrl_u_erases_the_line_with_back_arrows() {
    let mut terminal = start(&["checkers", "--computer", "neither"], "1 BLACK: ");
    terminal.send("9-13\x1511-15\rQU\r");
    assert_eq!(
        from_first_prompt(&printed_paper(terminal)),
        "\n1 BLACK: 9-13←←←←11-15\n2 RED: QU\n"
    );
}

#[test]
fn earlier_lines_are_recalled_without_their_slips() {
    let mut terminal = start(&["checkers", "--computer", "neither"], "1 BLACK: ");
    terminal.send("11-14_5\r23-19\rtb\rtb\r");
    for (keys, line) in [
        ("9\x1b[A", "TB"),
        ("\x10", "23-19"),
        ("\x1b[A\x1b[A\x1b[A", "11-15"),
        ("\x0e\x1b[B\x1b[B", "9"),
        ("\x10\x10\x10", "11-15"),
    ] {
        terminal.send(keys);
        wait_at(&terminal, &format!("1 BLACK: {line}"));
    }
    terminal.send("\r\x1b[A");
    wait_at(&terminal, "2 RED: ");
    terminal.wait_for("pen on");
}

#[test]
fn tab_completes_a_files_name_and_elsewhere_parts_words() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Old")).unwrap();
    for name in ["Old/my_game é.pdn", "Old/my_match.pdn", "Old/.hidden"] {
        std::fs::write(folder.path().join(name), "9-13 23-19 *").unwrap();
    }
    let mut terminal = Launch::pqs(&["checkers", "--computer", "neither"])
        .size(140, 45)
        .home(folder.path())
        .spawn();
    wait_at(&terminal, "1 BLACK: ");
    terminal.send("11\t15\rlo O\t\t");
    wait_at(&terminal, "2 RED: LO Old/my_");
    terminal.wait_for("my_game é.pdn  my_match.pdn");
    terminal.send("x\t");
    terminal.wait_for("no file's name begins Old/my_x");
    terminal.send("\x7fg\t\r");
    terminal.wait_for("LOADED Old/my_game é.pdn");
}
