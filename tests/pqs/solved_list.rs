//! The list of solved problems loses nothing that is in it.

use std::fs;

use crate::support::terminal::Launch;

#[test]
fn a_damaged_line_is_kept_when_a_problem_is_solved() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("solved-pdn.txt");
    let old = b"pqs solved 1\r\nB:W14,29:B11,2\xff5,K30\r\nW:WK8,K12:BK7,K23";
    fs::write(&path, old).unwrap();
    let problem = "[FEN \"B:W18:B14\"]\n[Result \"1-0\"]\n*\n";
    fs::write(home.path().join("one.pdn"), problem).unwrap();

    let launch = Launch::pqs(&["checkers", "--plain"]);
    let mut terminal = launch.size(200, 50).home(home.path()).spawn();
    terminal.wait_for("1 BLACK: ");
    terminal.send("PZ one.pdn\r14-23\rQU\r");
    assert!(terminal.wait_for_exit().success());
    let screen = terminal.text();
    assert!(screen.contains("lines passed over: 1"), "{screen}");
    assert_eq!(
        fs::read(&path).unwrap(),
        [&old[..], b"\nB:W18:B14\n"].concat()
    );
}
