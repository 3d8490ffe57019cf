use super::{FORK, game, listing, turns};
use crate::game::{Ending, Outcome, Rules, Seat};
use crate::record::Note;

const OPENING: &str = "11-15 22-18 15-22 25-18";

#[test]
fn every_loose_form_gives_the_same_game() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "11-15 22-18 15-22 25-18",
        "1.11x15 22X18 2.15:22 25×18 1/2-1/2",
        "1) 11–15, 22—18; 2) 15 x 22, 25 x 18.",
        "1 11-15 22-18\n2 15x22 25x18 ½-½",
        "1: 11-15 1... 22-18 2. 15x22 2. ... 25x18 0-0",
        "11 15\n22\t18\n\n15 22\n25 18",
        "1.\n11-15 22-\n18 2.\r\n15x22\r25x18\x1a",
        "1. 11-15* 22-18!? 2. 15x22(!) $7 25x18*",
        "1. 11-15 22-18 2. 15x22 25x18Blacklostontime. 0-1",
        "% a line comment 9-13\n11-15 # another 9-13\n22-18 ; a third 9-13\n15x22 25x18",
        "My games of 1946\n=====\n*** volume 2 (c) ***\n\n1. 11-15 22-18 2. 15x22 25x18",
        "The 11-15 22-18 opening\n[Event \"x\"]\n1. 11-15 22-18 2. 15x22 25x18 *\nPage 1 of 1\n",
        "[Old games]\n[event 'x'] [RESULT 1-0][gametype \"21,b,8,8,n1,0\"]\n11-15 22-18 15x22 25x18 1-0",
        "[Event “x”]\n\n[Black \"A\"]\n\n[Event \"y\"]\n\n11-15 22-18\n\n15x22 25x18\n\nTotal: 4 moves",
        "[fen \"b:w21-32:b1-12.\"]\n11-15 22-18 15x22 25x18",
        "[FEN \"?:W21-32:B1-12\"]\n11-15 22-18 15x22 25x18",
        "/FEN \"B:W21-32:B1-12\"/ 11-15 22-18 (22-17 (24-19) 1-0) 15x22 (see game 5) 25x18",
        "{see\n[Event \"x\"]\nabove} 11-15 22-18 15x22 25x18",
    ] {
        assert_eq!(turns(&game(text)), OPENING, "{text}");
    }
}

#[test]
fn games_are_told_apart_with_or_without_terminators() {
    let two = ["11-15 22-18", "9-13"];
    assert_eq!(listing("11-15 22-18 * 9-13 *"), two);
    assert_eq!(listing("11-15 22-18 0-1[Event \"b\"]9-13"), two);
    assert_eq!(
        listing("[Event \"a\"]\n11-15 22-18\n\u{feff}[Site \"b\"]\n9-13"),
        two
    );
    assert_eq!(listing("Game 1\n1. 11-15 22-18\n\nGame 2\n1. 9-13"), two);
    assert_eq!(
        listing("[Event \"a\"]\n[Site \"a\"]\n\n[Event \"b\"]\n9-13"),
        ["", "9-13"]
    );
    assert_eq!(
        listing("[FEN \"W:W32:B1\"]\n[FEN \"B:W32:B1\"]\n1-5"),
        ["", "1-5"]
    );
    assert_eq!(
        listing(&"[Event \"a\"] 9-13 * ".repeat(20_000)).len(),
        20_000
    );
}

#[test]
fn a_shortened_jump_is_settled_by_the_later_moves() {
    assert_eq!(turns(&game(&format!("{FORK}2x18 15-10"))), "2-9-18 15-10");
    assert_eq!(
        turns(&game(&format!("{FORK}2x18 32-27 18-22 14-9"))),
        "2-11-18 32-27 18-22 14-9"
    );
    assert_eq!(turns(&game(&format!("{FORK}2x11x18"))), "2-11-18");
}

#[test]
fn a_kings_two_ways_round_are_not_ambiguous() {
    let record = game("[FEN \"B:W6,7,14,15,32:BK2\"] 2x2");
    assert_eq!(record.last_position().to_string(), "W:W32:BK2");
}

#[test]
fn a_pass_may_be_written_in_several_ways() {
    for pass in [
        "--",
        "PASS",
        "/FEN \"B::\"/",
        "/FEN \"B:W21-32:B1-10,12,15\"/",
    ] {
        assert_eq!(
            turns(&game(&format!("11-15 {pass} 9-13"))),
            "11-15 pass 9-13"
        );
    }
}

#[test]
fn notes_stay_with_their_moves() {
    let record =
        game("{First}\n1. 11-15! {Old\n  Faithful} (1. 9-14 is good too) 23-19 $2 1-0 {Last}");
    let comment = |text: &str| Note::Comment(text.to_owned());
    let nodes: Vec<_> = record.main_line().map(|node| &record.tree[node]).collect();
    assert_eq!(nodes[0].notes, [comment("First")]);
    assert_eq!(
        nodes[1].notes,
        [
            Note::Glyph("!".to_owned()),
            comment("Old Faithful"),
            Note::SideLine
        ]
    );
    assert_eq!(
        nodes[2].notes,
        [Note::Glyph("$2".to_owned()), comment("Last")]
    );
    let side_line = &record.tree[nodes[0].side_lines()[0]];
    assert_eq!(side_line.turn().unwrap().to_string(), "9-14");
    assert_eq!(side_line.notes, [comment("is good too")]);
}

#[test]
fn quotes_within_a_tag_are_kept() {
    for (written, value) in [
        (r#"a \"b\""#, r#"a "b""#),
        (r#"a "b" c"#, r#"a "b" c"#),
        (r"C:\", r"C:\"),
    ] {
        assert_eq!(
            game(&format!("[Event \"{written}\"]\n*")).tags.get("Event"),
            Some(value)
        );
    }
}

#[test]
fn only_the_board_or_our_own_tag_ends_a_game() {
    let problem =
        game("[Result \"0-1\"][Termination \"resignation\"][FEN \"W:W31,27,19:B17,12,5.\"] 0-1");
    assert_eq!(
        (problem.outcome(), problem.tags.get("Result")),
        (None, Some("0-1"))
    );
    let resigned = game("[PqsTermination \"resignation\"] 11-15");
    assert_eq!(
        (resigned.ending, resigned.outcome()),
        (Some(Ending::Resignation), Some(Outcome::Win(Seat::First)))
    );
    assert_eq!(
        game("[FEN \"W::.\"] *").start().outcome(),
        Some(Outcome::Win(Seat::First))
    );
}
