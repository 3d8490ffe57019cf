//! `pqs endgames`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{command_in, outside_data, pqs, pqs_in};

const FIRST_POSITION: &str = "W:WK27,K23:BK28,12";
const THREE_KINGS_AGAINST_TWO: &str = "B:WK28,K32:BK1,K2,K3";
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
fn four_pieces_need_no_set_up() {
    let fens = [
        FIRST_POSITION,
        "B:W32:B28",
        "B:WK32:BK1",
        "B:W18:B14",
        "B:W:B1",
        "W::",
        THREE_KINGS_AGAINST_TWO,
    ];
    let run = pqs(&[&["endgames", "probe"], &fens[..]].concat(), "");
    assert_eq!(
        run.stdout,
        "WIN 57\nLOSS 0\nDRAW\nWIN 1\nWIN 1\nLOSS 0\nUNKNOWN\n"
    );
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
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
fn every_built_in_value_follows_from_its_moves() {
    let run = pqs(&["endgames", "verify"], "");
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
    assert_eq!(pqs(&["endgames", "stats"], "").stdout, expected);
}

#[test]
fn a_build_with_nowhere_to_write_says_so() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("tables"), "in the way").unwrap();
    let run = pqs_in(home.path(), &["endgames", "build", "5"], "");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("cannot create"), "{}", run.stderr);
    assert_eq!(pqs(&["endgames", "build", "8"], "").code, Some(2));
}

#[test]
fn a_build_says_what_it_will_need_before_it_starts() {
    let home = tempfile::tempdir().unwrap();
    let mut build = command_in(home.path(), &["endgames", "build", "7"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first_line = BufReader::new(build.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    build.kill().and_then(|()| build.wait()).unwrap();
    assert!(
        ["154 tables", "MB of disk", "GiB of memory", " min"]
            .iter()
            .all(|part| first_line.contains(part))
    );
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_room_says_so_and_leaves_no_part_of_a_table() {
    let home = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -f 1; exec \"$0\" endgames build 5",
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

/// One test, because the build takes seconds.
#[test]
fn five_pieces_are_built_despite_a_kill_and_mended_after_damage() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let first_table = home.join("tables/3k0s-2k0s.table");
    let mut interrupted = command_in(home, &["endgames", "build", "5"])
        .spawn()
        .unwrap();
    while !first_table.exists() {
        assert!(
            interrupted.try_wait().unwrap().is_none() || first_table.exists(),
            "the build ended with no table"
        );
        sleep(Duration::from_millis(5));
    }
    interrupted.kill().unwrap();
    interrupted.wait().unwrap();

    let resumed = pqs_in(home, &["endgames", "build", "5"], "");
    assert!(
        resumed.code == Some(0) && resumed.stderr.contains("tables to build: about"),
        "{}",
        resumed.stderr
    );
    assert!(!resumed.stdout.contains("(44 new)"), "{}", resumed.stdout);
    let stats = pqs_in(home, &["endgames", "stats"], "").stdout;
    for (pieces, published) in PLACEMENTS {
        assert_eq!(placements(&stats, pieces), published);
    }
    assert_eq!(
        pqs_in(home, &["endgames", "probe", THREE_KINGS_AGAINST_TWO], "").stdout,
        "WIN\n"
    );
    let verified = pqs_in(home, &["endgames", "verify", "--sample", "1000"], "").stdout;
    assert!(
        verified.starts_with("Each of ") && verified.contains(" in 85 tables follows"),
        "{verified}"
    );
    damaged_tables_are_left_out_and_rebuilt(home, &first_table);
}

fn damaged_tables_are_left_out_and_rebuilt(home: &Path, table: &Path) {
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
            fs::read(table.with_file_name("2k0s-3k0s.table")).unwrap(),
            "it holds the table 2k0s-3k0s",
        ),
    ] {
        fs::write(table, damaged).unwrap();
        let run = pqs_in(
            home,
            &["endgames", "probe", THREE_KINGS_AGAINST_TWO, FIRST_POSITION],
            "",
        );
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (Some(0), "UNKNOWN\nWIN 57\n")
        );
        assert!(
            run.stderr
                .contains(&format!("3k0s-2k0s.table is left out: {cause}")),
            "{}",
            run.stderr
        );
    }
    // One that depends on tables which must now be read back from their files.
    let dependent = table.with_file_name("1k2s-1k1s.table");
    let sound_dependent = fs::read(&dependent).unwrap();
    fs::remove_file(&dependent).unwrap();
    assert!(
        pqs_in(home, &["endgames", "build", "5"], "")
            .stdout
            .contains("(2 new)")
    );
    assert!(fs::read(table).unwrap() == sound && fs::read(dependent).unwrap() == sound_dependent);
}
