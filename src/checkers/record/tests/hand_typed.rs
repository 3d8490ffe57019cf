//! Forms that people and sites write. Each case gives the games that are read, and the lines that are reported.

use super::prose::check;
use super::{game, listing};
use crate::checkers::Position;
use crate::record::pdn::testing::read_all;

/// What is saved of each game's moves, on one line.
fn saved(text: &str) -> Vec<String> {
    let records = read_all::<Position>(text.as_bytes()).into_iter();
    let moves = |text: String| {
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('[')).collect();
        lines.join(" ")
    };
    records
        .map(|record| moves(record.unwrap().to_text()))
        .collect()
}

#[test]
fn a_semicolon_begins_a_comment_unless_it_only_parts_moves() {
    check(&[
        (
            "9-14 22-18 5-9 ; 24-19 was expected\n*",
            "9-14 22-18 5-9",
            &[1],
        ),
        (
            "9-14 22-18 5-9; 24-19 was expected\n1-0",
            "9-14 22-18 5-9 1-0",
            &[1],
        ),
        ("9-14 ;22-18\n22-17", "9-14 22-17", &[1]),
        ("; 9-14 {or (\n11-15", "11-15", &[1]),
        (
            "9-14; 22-18;5-9; 18x9 Drawn",
            "line 1: 18x9: illegal move: the piece on 18 can only go 18-15",
            &[],
        ),
        (
            "9-14; 22-18; 10-15; 18x9 Drawn",
            "9-14 22-18 10-15 18-9 =",
            &[],
        ),
    ]);
}

#[test]
fn text_between_games_goes_with_the_first_unless_it_heads_the_second() {
    for (between, after_first, before_second) in [
        (" {c}\n", " {c}", ""),
        ("\n{c}\n\n", " {c}", ""),
        ("\n{c}\n", " {c}", ""),
        ("\n\n% c\n\n", " {c}", ""),
        (
            "\nsome\nwords\n\nA - more\n\n",
            " {some words} {A - more}",
            "",
        ),
        ("\n\n{c}\n", "", "{c} "),
        ("\n{c} ", "", "{c} "),
        ("\n\nGame 2\n\nat home\n\n", "", "{Game 2} {at home} "),
    ] {
        for second in ["[Event \"b\"] 9-13", "1. 9-13", "9-13"] {
            assert_eq!(
                saved(&format!("11-15 1-0{between}{second} *\n\n{{last}}")),
                [
                    format!("1. 11-15{after_first} *"),
                    format!("{before_second}1. 9-13 {{last}} *")
                ],
                "{between:?} {second}"
            );
        }
    }
}

#[test]
fn text_outside_a_game_changes_nothing_in_it() {
    check(&[
        ("11-15 *\n\n2-0 was the score of the match", "11-15", &[3]),
        ("11-15 *\n) so there (9-13 22-18", "11-15", &[2]),
        ("(11-15 23-19 openings)\n[Event \"a\"] 9-13", "9-13", &[1]),
        (
            "*** Games ***\n\n1. Introduction\n9-13\n-----\n22-18",
            "9-13 22-18",
            &[],
        ),
        ("9-13\n--\nJo", "9-13", &[]),
    ]);
}

#[test]
fn a_word_that_hides_a_move_never_makes_another_game_of_the_rest() {
    for text in [
        "1. 11-15 23-19 2. 8-11 best 22-17 3. 9-13 *",
        "[Event \"x\"]\n1. 11-15 23-19 2. 8-11 Old Fourteenth 22-17 3. 4-8 17-13 *",
        "1. 11-15 23-19\n2. 8-11 best 22-17 3. 9-13 *",
    ] {
        let record = crate::record::pdn::testing::read_one::<Position>(text).unwrap();
        let moves = Vec::from_iter(record.turns().map(|turn| turn.to_string()));
        assert_eq!(moves, ["11-15", "23-19", "8-11"], "{text}");
        assert!(record.to_text().contains("22-17 3."), "{text}");
    }
}

#[test]
fn brackets_hold_a_variation_or_one_comment() {
    for (brackets, kept) in [
        (
            "(Risky, since 22-17 is sounder.)",
            "{Risky, since 22-17 is sounder.}",
        ),
        (
            "(22-17 is sounder than 24-20!)",
            "{22-17 is sounder than 24-20!}",
        ),
        (
            "(Or 22-17 (or 21-17),\nand 11-15)",
            "{Or 22-17 (or 21-17), and 11-15}",
        ),
        (
            "(22-17 11-15 and so on)",
            "(1... 22-17 2. 11-15 {and so on})",
        ),
        ("(1... 22-17 then 2. 11-15)", "(1... 22-17 {then} 2. 11-15)"),
        ("(22-17 — a sound move)", "{22-17 — a sound move}"),
        ("(Game 2 went so)", "{Game 2 went so}"),
        ("[22-17 11-15 [9-13]]", "(1... 22-17 2. 11-15 (2. 9-13))"),
        ("[1... 22-17 (a trap)]", "(1... 22-17 {a trap})"),
    ] {
        let text = format!("10-14 24-19 {brackets} 6-10 *");
        assert_eq!(saved(&text), [format!("1. 10-14 24-19 {kept} 2. 6-10 *")]);
    }
}

#[test]
fn the_moves_tell_where_a_game_with_no_tags_begins() {
    const ONE: &str = "9-14 22-17 11-16 24-19";
    check(&[
        ("0. 9-14 22-17\n1. 11-16 24-19", ONE, &[]),
        ("9-14 22-17 *11-16 24-19", ONE, &[]),
        ("9-14 * 22-17 11-16 24-19", ONE, &[1]),
        ("1. 9-14 22-17 *\n2. 11-16 24-19", ONE, &[1]),
        ("9-14\nBlack wins\n22-17 11-16 24-19", ONE, &[2]),
        (
            "9-14 22-17 *\n11-16 24-19",
            "9-14 22-17 | 11-16 24-19",
            &[2],
        ),
        (
            "1. 9-14 22-17\n1. 11-16 24-19",
            "9-14 22-17 | 11-16 24-19",
            &[2],
        ),
        (
            "1. 9-14 22-17 *\n1. 11-16 24-19",
            "9-14 22-17 | 11-16 24-19",
            &[],
        ),
        ("9-14 22-17\n[Result \"1-0\"]", "9-14 22-17 |  1-0", &[2]),
        (
            "11-15 23-19 8-11\n9-14 22-17\n9-14 22-18",
            "11-15 23-19 8-11 | 9-14 22-17 | 9-14 22-18",
            &[2, 3],
        ),
        (
            "11-15\n23-19\n8-11\n\n9-14\n22-17",
            "11-15 23-19 8-11 | 9-14 22-17",
            &[5],
        ),
        ("[FEN \"W:W32:B1\"]\nWhite wins\n1. 32-28", "32-28", &[2]),
    ]);
    let found = listing("11-15 23-19 8-11\n9-14 22-17 1-2\n10-14 24-20");
    assert_eq!([&found[0], &found[2]], ["11-15 23-19 8-11", "10-14 24-20"]);
    assert!(found[1].starts_with("line 2: 1-2: illegal move"));
}

#[test]
fn a_table_is_read_down_its_columns_if_only_that_fits() {
    const GAME: &str = "9-14 22-18 5-9 24-19 11-15 18-11";
    check(&[
        ("9-14 24-19\n22-18 11-15\n5-9 18-11", GAME, &[1]),
        (
            "[Event \"a\"]\n9-14\t5-9\n22-18\t24-19\n\n11-15\n18-11 *",
            GAME,
            &[2],
        ),
        ("9-14 22-18\n5-9 24-19\n11-15 18-11", GAME, &[]),
        (
            "1. 9-13 *\n\n9-14 24-19\n22-18 11-15\n5-9 18-11",
            &format!("9-13 | {GAME}"),
            &[3],
        ),
    ]);
}

#[test]
fn who_moved_first_follows_the_tags() {
    const WHITE_STARTS: &str = "[GameType \"21,W,8,8,A0,0\"]";
    for (tags, words, players, result) in [
        (
            format!("{WHITE_STARTS}[White \"Ann\"][Black \"Bob\"]"),
            "White wins",
            "Ann Bob",
            "1-0",
        ),
        (
            format!("{WHITE_STARTS}[White \"Ann\"][Red \"Bob\"]"),
            "Red wins",
            "Ann Bob",
            "0-1",
        ),
        (
            "[Red \"Ann\"][White \"Bob\"]".to_owned(),
            "Red wins",
            "Ann Bob",
            "1-0",
        ),
        (
            "[Red \"Ann\"][White \"Bob\"]".to_owned(),
            "White wins",
            "Ann Bob",
            "0-1",
        ),
        (
            "[Red \"Bob\"][Black \"Ann\"]".to_owned(),
            "Red wins",
            "Ann Bob",
            "0-1",
        ),
        (
            "[Black \"Red\"][White \"White\"]".to_owned(),
            "Red wins",
            "Red White",
            "1-0",
        ),
        (
            "[P2 \"Bob\"][P1 \"Ann\"][Black \"?\"]".to_owned(),
            "1-0",
            "Ann Bob",
            "1-0",
        ),
    ] {
        let record = game(&format!("{tags}\n11-15 {words}"));
        for record in [game(&record.to_text()), record] {
            let tag = |name| record.tags.get(name).unwrap();
            assert_eq!(
                format!("{} {}", tag("Black"), tag("White")),
                players,
                "{tags}"
            );
            assert_eq!(tag("Result"), result, "{tags} {words}");
        }
    }
}

#[test]
fn the_moves_show_which_way_up_the_board_is() {
    for (game_type, fen, moves) in [
        ("21", "B:Wb6,Kh8:Bc3,Ka1", "c3-d4 b6-a5"),
        ("21", "B:Wg3,Ka1:Bf6,Kh8", "f6-e5 g3-h4"),
        ("21", "?:Wg3,Ka1:Bf6,Kh8.", "f6-e5 (f6-g5) g3-h4"),
        ("21,W,8,8,A0,0", "W:Wc3,Ka1:Bb6,Kh8", "c3-d4 b6-a5"),
        ("21,W,8,8,N1,0", "W:W11,K4:B24,K29", "11-15 24-20"),
        ("21,W", "W:W22,K29:B9,K4", "22-18 9-13"),
    ] {
        let record = game(&format!(
            "[GameType \"{game_type}\"][FEN \"{fen}\"] {moves}"
        ));
        assert_eq!(record.start().to_string(), "B:W24,K29:BK4,11", "{fen}");
        assert_eq!(super::turns(&record), "11-15 24-20");
    }
}

#[test]
fn a_game_from_a_position_keeps_its_move_numbers() {
    for (moves, kept) in [
        ("23... 21-17 24. 9-13", "23... 21-17 24. 9-13 *"),
        ("21-17 24. 9-13", "23... 21-17 24. 9-13 *"),
        ("23. ... 21-17 9-13", "23... 21-17 24. 9-13 *"),
        ("1. 21-17 9-13 2. 30-26", "1... 21-17 2. 9-13 30-26 *"),
        ("(23... 21-17)", "(23... 21-17) *"),
        ("99999999999999999. 21-17", "1... 21-17 *"),
    ] {
        assert_eq!(
            saved(&format!("[FEN \"W:W21,22,30:B5,9,12\"] {moves}")),
            [kept]
        );
    }
    assert_eq!(saved("7. 11-15"), ["1. 11-15 *"]);
}

#[test]
fn letters_that_cannot_be_decoded_are_reported() {
    let mut bytes = "{é}\n11-15".as_bytes().to_vec();
    bytes.extend(b" ".repeat(300_000));
    bytes.extend(b"\n{caf\xe9}");
    assert_eq!(
        super::prose::read(bytes),
        (vec!["11-15".to_owned()], vec![3])
    );
}
