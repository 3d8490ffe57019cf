//! `pqs endgames`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use crate::support::{command_in, outside_data, pqs, pqs_in};

const FIRST_POSITION: &str = "W:WK27,K23:BK28,12";
const THREE_KINGS_AGAINST_TWO: &str = "B:WK28,K32:BK1,K2,K3";
const THREE_KINGS_EACH: &str = "B:WK28,K31,K32:BK1,K2,K5";
/// Placements of 2 to 5 pieces, those of one side alone included: OEIS A055213.
const PLACEMENTS: [(u64, u64); 4] = [(2, 6972), (3, 261_224), (4, 7_092_774), (5, 148_688_232)];

fn choose(among: u64, chosen: u64) -> u64 {
    (0..chosen).fold(1, |ways, taken| ways * (among - taken) / (taken + 1))
}

/// The positions that `stats` counts for this many pieces, and the boards on which one side has them all.
fn placements(stats: &str, pieces: u64) -> u64 {
    let figures = |line: &str| {
        line.split('\t')
            .take(7)
            .map(|figure| figure.parse().unwrap())
            .collect::<Vec<u64>>()
    };
    let rows = stats
        .lines()
        .skip(1)
        .map(figures)
        .filter(|row| row[..4].iter().sum::<u64>() == pieces);
    let one_side: u64 = (0..=pieces)
        .map(|singles| choose(28, singles) * choose(32 - singles, pieces - singles))
        .sum();
    rows.map(|row| row[4..].iter().sum::<u64>()).sum::<u64>() + 2 * one_side
}

#[test]
fn five_pieces_need_no_set_up() {
    let fens = [
        FIRST_POSITION,
        "B:W32:B28",
        "B:WK32:BK1",
        "B:W18:B14",
        "B:W:B1",
        "W::",
        THREE_KINGS_AGAINST_TWO,
        THREE_KINGS_EACH,
    ];
    let run = pqs(&[&["endgames", "probe"], &fens[..]].concat(), "");
    assert_eq!(
        run.stdout,
        "WIN 57\nLOSS 0\nDRAW\nWIN 1\nWIN 1\nLOSS 0\nWIN\nUNKNOWN\n"
    );
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    assert_eq!(
        pqs(&["endgames", "build", "5"], "").stdout,
        "The tables of up to 5 pieces are built in.\n"
    );
}

#[test]
fn positions_are_read_from_standard_input_as_editors_save_them() {
    let text = format!("\u{feff}# Endings\r\n\r\n{FIRST_POSITION}. # First\r\n b:wk32:bk1");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.into_bytes(), utf16] {
        assert_eq!(pqs(&["endgames", "probe"], input).stdout, "WIN 57\nDRAW\n");
    }
}

#[test]
fn a_bad_line_is_named() {
    let run = pqs(
        &["endgames", "probe"],
        format!("{FIRST_POSITION}\nB:W33:B1\n"),
    );
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), "WIN 57\n"));
    assert!(
        run.stderr.contains("line 2: there is no square 33"),
        "{}",
        run.stderr
    );
    let run = pqs(&["endgames", "probe"], "1".repeat(10_000_000));
    assert!(
        run.stderr.contains("line 1: longer than 4096 characters"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_built_in_tables_hold_every_placement() {
    let stats = pqs(&["endgames", "stats"], "").stdout;
    for (pieces, published) in PLACEMENTS {
        assert_eq!(placements(&stats, pieces), published);
    }
}

#[test]
fn the_built_in_values_follow_from_their_moves() {
    let sampled = pqs(&["endgames", "verify", "--sample", "1000"], "").stdout;
    assert!(
        sampled.starts_with("Each of ") && sampled.contains(" in 85 tables follows"),
        "{sampled}"
    );
    let run = pqs(&["endgames", "verify", "4"], "");
    assert_eq!(
        (run.code, run.stdout.as_str()),
        (
            Some(0),
            "Every value in 41 tables follows from its moves.\n"
        )
    );
}

#[test]
#[ignore = "reads outside data"]
fn the_totals_match_those_of_a_separate_solver() {
    let expected = fs::read_to_string(outside_data("endgame-slices.tsv")).unwrap();
    let stats = pqs(&["endgames", "stats"], "").stdout;
    assert!(stats.starts_with(&expected), "{stats}");
}

#[test]
fn a_build_with_nowhere_to_write_says_so() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("tables"), "in the way").unwrap();
    let run = pqs_in(home.path(), &["endgames", "build", "6"], "");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("cannot create"), "{}", run.stderr);
    assert_eq!(pqs(&["endgames", "build", "9"], "").code, Some(2));
}

/// A build that has been started, and what it says that it will need.
fn start_build(home: &Path, pieces: &str) -> (Child, String) {
    let mut build = command_in(home, &["endgames", "build", pieces])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let needs = BufReader::new(build.stderr.as_mut().unwrap())
        .lines()
        .map(Result::unwrap)
        .find(|line| line.contains("to build"))
        .unwrap();
    (build, needs)
}

fn kill(mut build: Child) {
    build.kill().unwrap();
    build.wait().unwrap();
}

fn needs_of_build(home: &Path, pieces: &str) -> String {
    let (build, needs) = start_build(home, pieces);
    kill(build);
    needs
}

#[test]
fn a_build_says_what_it_will_need_before_it_starts() {
    let home = tempfile::tempdir().unwrap();
    let needs = needs_of_build(home.path(), "7");
    for part in ["110 tables", "MB of disk", "GiB of memory", " min"] {
        assert!(needs.contains(part), "{needs}");
    }
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_room_says_so_and_leaves_no_part_of_a_table() {
    let home = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -f 1; exec \"$0\" endgames build 6",
        env!("CARGO_BIN_EXE_pqs"),
    ]);
    let run = shell.env("PQS_HOME", home.path()).output().unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(
        run.status.code() == Some(1)
            && said.contains("can go on later")
            && said.contains("too large"),
        "{said}"
    );
    assert_eq!(fs::read_dir(home.path().join("tables")).unwrap().count(), 0);
}

/// Only the first table is built, because the rest take a minute.
#[test]
fn a_killed_build_keeps_its_tables_and_goes_on_without_a_damaged_one() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let first_table = home.join("tables/3k0s-3k0s.table");
    let (mut build, needs) = start_build(home, "6");
    assert!(needs.contains(" 70 tables"), "{needs}");
    while !first_table.exists() {
        assert_eq!(build.try_wait().unwrap(), None, "it ended with no table");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill(build);
    // A table may have been finished between that sight and the kill.
    for entry in fs::read_dir(home.join("tables")).unwrap() {
        let path = entry.unwrap().path();
        if path != first_table {
            fs::remove_file(path).unwrap();
        }
    }

    let probed = pqs_in(home, &["endgames", "probe", THREE_KINGS_EACH], "");
    assert_eq!(probed.stdout, "DRAW\n");
    let verified = pqs_in(home, &["endgames", "verify", "--sample", "1"], "").stdout;
    assert!(verified.contains(" in 86 tables follows"), "{verified}");
    let sound = fs::read(&first_table).unwrap();
    damaged_tables_are_left_out(home, &first_table);
    assert!(needs_of_build(home, "6").contains(" 70 tables"));
    fs::write(&first_table, sound).unwrap();
    assert!(needs_of_build(home, "6").contains(" 69 tables"));
}

fn damaged_tables_are_left_out(home: &Path, table: &Path) {
    let sound = fs::read(table).unwrap();
    let flipped =
        |place: usize| [&sound[..place], &[sound[place] ^ 1], &sound[place + 1..]].concat();
    // A probe reads one page, but `verify` reads them all.
    fs::write(table, flipped(sound.len() - 1)).unwrap();
    let run = pqs_in(home, &["endgames", "verify", "--sample", "1"], "");
    assert!(
        run.code == Some(1) && run.stderr.contains("is left out: its checksum is wrong"),
        "{}",
        run.stderr
    );
    for (damaged, cause) in [
        (flipped(100), "its checksum is wrong"),
        (sound[..sound.len() - 1].to_vec(), "it is cut short"),
        ([&sound[..], b"\n"].concat(), "it has bytes after its end"),
        (
            b"something else altogether".to_vec(),
            "it is not an endgame table",
        ),
        (
            include_bytes!("../release/files/tables/0k2s-0k3s.table").to_vec(),
            "it holds the table 0k2s-0k3s",
        ),
    ] {
        fs::write(table, damaged).unwrap();
        let run = pqs_in(
            home,
            &["endgames", "probe", THREE_KINGS_EACH, FIRST_POSITION],
            "",
        );
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (Some(0), "UNKNOWN\nWIN 57\n")
        );
        assert!(
            run.stderr
                .contains(&format!("3k0s-3k0s.table is left out: {cause}")),
            "{}",
            run.stderr
        );
    }
}
