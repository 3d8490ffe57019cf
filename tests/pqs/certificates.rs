//! `pqs lab certify` and `pqs lab verify`.

use crate::solve::{CROWDED, QUIET_WIN, cells};
use crate::support::pqs;

fn certificate(position: &str) -> String {
    pqs(&["lab", "certify", "--threads=1", position], "").stdout
}

fn assert_refused(certificate: &str, cause: &str) {
    let run = pqs(&["lab", "verify"], certificate);
    assert!(
        run.code == Some(1) && run.stderr.contains(cause),
        "{cause}: {}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn a_certificate_bears_out_the_solver_and_needs_each_of_its_parts() {
    for position in [
        &cells(QUIET_WIN),
        &(cells(".XX.X...X...O..O") + ":O"),
        &cells("XXX"),
        CROWDED[0],
    ] {
        let whole = certificate(position);
        let verdict = pqs(&["solve", "--threads=1", position], "").stdout;
        let verified = pqs(&["lab", "verify"], &whole).stdout;
        assert!(
            verified.starts_with(&format!("{position} {}, by", verdict.trim())),
            "{verified}"
        );

        let lines: Vec<&str> = whole.lines().collect();
        assert_refused(
            &lines[..lines.len() - 1].join("\n"),
            "there is no conclusion",
        );
        assert_refused(&whole.replace(position, &cells("")), "refused");
        for number in (1..lines.len() - 1).step_by(lines.len().div_ceil(4)) {
            let (shortened, _) = lines[number].rsplit_once(' ').unwrap();
            assert_refused(
                &whole.replacen(lines[number], shortened, 1),
                &format!("line {}", number + 1),
            );
        }
    }
}

/// The first row is the set f, and the first column 1111.
#[test]
fn each_kind_of_false_step_is_refused() {
    let two_threes = cells("XXX.X...X");
    let one_three = cells("XXX");
    let fork = "W 117 0 fffffffffffffee0=114 8=141";
    let sound = format!("PQS QUBIC CERTIFICATE 1\n{fork}\n{two_threes}:O LOSS 0");
    assert_eq!(
        pqs(&["lab", "verify"], &sound).stdout,
        format!("{two_threes}:O LOSS, by 1 claims\n")
    );
    assert_refused(&sound.replace("TE 1", "TE 2"), "the first line");
    assert_refused(&format!("{sound}\n{fork}"), "more after the conclusion");
    for (body, cause) in [
        (format!("{fork}\n{one_three}:O LOSS 0"), "does not cover"),
        (
            format!("{fork}\n{}:O LOSS 0", cells("XXXOX...X")),
            "does not cover",
        ),
        (format!("{fork}\n{two_threes} LOSS 0"), "does not cover"),
        (
            format!("{}\n{two_threes}:O LOSS 0", fork.replace('W', "H")),
            "does not cover",
        ),
        (
            format!("{fork}\n{two_threes}:O DRAW 114>0 0"),
            "does not cover",
        ),
        ("W 117 0 fffffffffffffee8=114".to_owned(), "a cell is taken"),
        (
            "W 117 0 fffffffffffffee0=114".to_owned(),
            "do not match the empty cells",
        ),
        (
            "W 117 0 fffffffffffffee0=114 8=444".to_owned(),
            "no line is completed",
        ),
        (
            "W 117 0 fffffffffffffee0=114 8=444>0".to_owned(),
            "not yet made",
        ),
        (
            "W 117 70000 fffffffffff8fee0=114 8=141".to_owned(),
            "the opponent has won",
        ),
        ("W 117 1".to_owned(), "impossible"),
        (format!("{} WIN 113444114", cells("XX")), "not forced"),
        (
            format!("{} WIN 111114141", cells(".XX.X...X.......OOO")),
            "not forced",
        ),
        ("P fffffffffffffff0 0".to_owned(), "has no pair"),
        (
            "P fffffffffffffff0 0 3 6".to_owned(),
            "not a pair of free cells",
        ),
        (
            "P fffffffffffffff0 1 3".to_owned(),
            "not a pair of free cells",
        ),
        (
            "P fffffffffffffff0 0 1".to_owned(),
            "not a pair of free cells",
        ),
    ] {
        assert_refused(&format!("PQS QUBIC CERTIFICATE 1\n{body}"), cause);
    }
}
