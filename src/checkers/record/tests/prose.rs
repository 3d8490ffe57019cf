//! Holds the reader to its rule: text that looks like a move, a position or a result is used, or else reported.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{game, turns};
use crate::checkers::Position;
use crate::game::{Outcome, Rules, Seat};
use crate::record::pdn::PdnReader;
use crate::testing::seeded;

/// Each game's turns and result or its fault, and all the lines that were warned of.
pub fn read(bytes: impl AsRef<[u8]>) -> (Vec<String>, Vec<usize>) {
    let mut games = Vec::new();
    let mut lines = Vec::new();
    for pdn in PdnReader::of::<Position>(bytes.as_ref()).map(Result::unwrap) {
        let replayed = pdn.replay::<Position>();
        lines.extend(
            replayed
                .as_ref()
                .map_or(&pdn.warnings, |read| &read.warnings)
                .iter()
                .map(|warning| warning.line),
        );
        games.push(replayed.map_or_else(
            |fault| fault.to_string(),
            |read| turns(&read.record) + spelled(read.result),
        ));
    }
    lines.dedup();
    (games, lines)
}

fn spelled(result: Option<Outcome>) -> &'static str {
    match result {
        None => "",
        Some(Outcome::Draw) => " =",
        Some(Outcome::Win(Seat::First)) => " 1-0",
        Some(Outcome::Win(Seat::Second)) => " 0-1",
    }
}

/// The games are parted by bars. The same must hold in every letter case and with every line ending.
#[track_caller]
pub fn check(cases: &[(&str, &str, &[usize])]) {
    let mut wrong = Vec::new();
    for &(text, games, warned_lines) in cases {
        for text in [
            text.to_owned(),
            text.to_uppercase().replace('\n', "\r\n"),
            text.to_lowercase().replace('\n', "\r"),
        ] {
            let (found, lines) = read(&text);
            if (found.join(" | ").as_str(), &lines[..]) != (games, warned_lines) {
                wrong.push(format!("{text:?} gave {found:?} {lines:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_footnote_that_quotes_a_move_is_reported_and_not_played() {
    check(&[
        ("11-15 23-19\n9-14 is also good.", "11-15 23-19", &[2]),
        (
            "11-15 23-19\n\n9-14, 22-17 would draw.",
            "11-15 23-19",
            &[3],
        ),
        (
            "11-15 23-19---A\n\nA---Or 22-18, then\n8-11, 22-17\n",
            "11-15 23-19",
            &[3, 4],
        ),
        ("11-15 23-19(A)\n(A) 9-14 22-17", "11-15 23-19", &[2]),
        (
            "11-15 23-19[1] 1-0\n\n[1] 9-14 22-17",
            "11-15 23-19 1-0",
            &[3],
        ),
        ("11-15* 23-19\n* 9-14 22-17", "11-15 23-19", &[2]),
        ("11-15 23-19\nNotes:\n9-14 22-17", "11-15 23-19", &[3]),
        (
            "1. 11-15 23-19 2. 8-11 22-17\n\n1. 9-14 was better",
            "11-15 23-19 8-11 22-17",
            &[3],
        ),
        ("11-15 23-19 and here 8-11 is usual", "11-15 23-19", &[1]),
        ("11-15 23-19; better \"22-18\"", "11-15 23-19", &[1]),
        (
            "11-15 23-19 *\nBetter was 9-14 22-17.\n\n1. 9-13 *",
            "11-15 23-19 | 9-13",
            &[2],
        ),
        ("11-15 23-19 *\n(9-14 was better)", "11-15 23-19", &[2]),
        ("11-15 23-19 *\n{9-14 was better}", "11-15 23-19", &[]),
        (
            "11-15 23-19 {or 22-18} % or 24-20\n8-11 # or 9-14",
            "11-15 23-19 8-11",
            &[],
        ),
    ]);
}

#[test]
fn a_title_may_name_moves() {
    check(&[
        (
            "The 11-15 22-18 opening\n1. 11-15 22-18",
            "11-15 22-18",
            &[1],
        ),
        ("11-15 openings\n\n11-15 23-19", "11-15 23-19", &[1]),
        (
            "Game 1: 11-15 23-19 8-11\nGame #2: 9-13 22-18",
            "11-15 23-19 8-11 | 9-13 22-18",
            &[],
        ),
        (
            "[Event \"a\"]\n11-15 23-19\n\nGame 2\n1. 9-13",
            "11-15 23-19 | 9-13",
            &[],
        ),
        ("111 222\n11-15", "11-15", &[1]),
        (
            "Posted 2024-03-12, game of 14.10.1946\nWhite to play and win\n11-15",
            "11-15",
            &[],
        ),
    ]);
}

#[test]
fn moves_that_are_played_among_words_are_reported() {
    check(&[
        (
            "Here is my game: 11-15 23-19 8-11\nThanks!\n--\nJo",
            "11-15 23-19 8-11",
            &[1],
        ),
        (
            "11-15 Old Faithful\n23-19 the usual reply",
            "11-15 23-19",
            &[1, 2],
        ),
        (
            "11-15 23-19 8-11\n\n22-17 is the Old Fourteenth.\n\n4-8",
            "11-15 23-19 8-11 22-17 4-8",
            &[3],
        ),
        ("1. 11-15 good {indeed} 23-19", "11-15 23-19", &[1]),
        ("1. 11-15 23-19 usual 2. 8-11", "11-15 23-19 8-11", &[1]),
        (
            "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13\n2. 9-14",
            "11-15 23-19 8-11 22-17 4-8 17-13 9-14",
            &[2],
        ),
        (
            "1. 11-15 23-19 -- the usual reply\nA fine start\n2. 8-11 Old Fourteenth",
            "11-15 23-19 8-11",
            &[1, 3],
        ),
    ]);
}

#[test]
fn a_position_is_used_or_reported() {
    check(&[
        (
            "FEN: \"W:W32:B1\"\n32-28\n\nB:W32:B1.\n1-5",
            "32-28 | 1-5",
            &[],
        ),
        ("W:W32:B1\nB:W32:B2", " | ", &[]),
        ("11-15\nW:W21-32:B1-10,12,15", "11-15 | ", &[2]),
        ("Try it from B:W22,28:B10,12,K5\n12-16", "12-16", &[1]),
        ("Black: 10, 12, king 5\nWhite: 22\n12-16", "12-16", &[1, 2]),
        (". b . b . b . b\n12-16", "12-16", &[1]),
        ("[Position \"B:W22:B12\"]\n12-16", "12-16", &[1]),
        (
            "[FEN \"B:W22:B12\"]\n/FEN \"B:W23:B12\"/ 12-16",
            "12-16",
            &[1],
        ),
    ]);
}

#[test]
fn a_result_is_used_or_reported() {
    check(&[
        (
            "11-15, and Black wins.\n9-13 B.W.\n10-14 Draw agreed",
            "11-15 1-0 | 9-13 1-0 | 10-14 =",
            &[],
        ),
        (
            "11-15\nWhite resigned\n1-0\n\n9-13\nResult: 0-1",
            "11-15 1-0 | 9-13 0-1",
            &[],
        ),
        ("[Result \"White won\"] 11-15 *", "11-15 0-1", &[]),
        ("11-15\nRed wins", "11-15 0-1", &[2]),
        ("11-15\nRed wins\n1-0", "11-15 1-0", &[2]),
        ("[Result \"1-0\"]\n11-15 0-1", "11-15 1-0", &[2]),
        (
            "[Result \"0-1\"]\n[PqsTermination \"resignation\"] 11-15 *",
            "11-15 1-0",
            &[1],
        ),
        ("11-15\n\nSmith v Jones 1-0", "11-15", &[3]),
        ("11-15 *\n\nBlack won in the end", "11-15", &[3]),
        (
            "1. 11-15 23-19\nBlack wins\n2. 8-11",
            "11-15 23-19 8-11",
            &[2],
        ),
    ]);
}

#[test]
fn prose_in_brackets_keeps_its_words() {
    for prose in [
        "Why? No: 50% say so; see p. 3, #2!",
        "... a pass (or so) here",
        "1946, New York",
    ] {
        let text = game(&format!("11-15 ({prose}) 23-19")).to_text();
        assert!(text.contains(&format!("11-15 {{{prose}}} ")), "{text}");
    }
}

/// `@` stands for the moves that are quoted.
const FOOTNOTES: [&str; 9] = [
    "@ is also good.",
    "@ would draw",
    "Better is @.",
    "A - @",
    "B) Or @, and so on",
    "(C) @",
    "Note: @",
    "† @",
    "I tried \"@\" once.",
];
const TITLES: [&str; 4] = [
    "The @ opening",
    "Re: @?",
    "Café games: @ revisited",
    "@ and its traps",
];
const LOOKALIKES: [&str; 4] = [
    "From B:W22,28:B10,12,K5 it is easy.",
    "Black on 10, 12.",
    "He won in the end.",
    "The match stood 1-0 then.",
];
const PLAIN_PROSE: [&str; 3] = ["Played in 1946, at the café.", "Thanks!", "Page 3"];
const RESULTS: [(&str, &str); 5] = [
    ("*", ""),
    ("0-1", " 0-1"),
    ("Drawn", " ="),
    ("Black wins.", " 1-0"),
    ("White resigned", " 1-0"),
];

/// Legal play from `position`, which is too short to end a game.
pub fn play(position: &mut Position, choices: &[Index]) -> Vec<String> {
    let mut next = |choice: &Index| {
        let chosen = *choice.get(&position.legal_moves());
        *position = position.play(chosen);
        chosen.to_string()
    };
    choices.iter().map(&mut next).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The moves that the prose quotes are legal where it stands, so only the reader can keep them out of the game.
    #[test]
    fn prose_never_changes_a_game_and_each_lookalike_is_reported(
        games in vec(
            (
                (vec(any::<Index>(), 2..12), vec(any::<Index>(), 1..3), any::<bool>(), 1..4usize),
                (prop::option::of(select(&TITLES[..])), select(&RESULTS[..])),
                vec(prop_oneof![select(&FOOTNOTES[..]), select(&LOOKALIKES[..]), select(&PLAIN_PROSE[..])], 0..3),
            ),
            1..4,
        ),
        line_ending in select(&["\n", "\r\n", "\r"][..]),
        (upper_case, in_utf_16) in any::<(bool, bool)>(),
    ) {
        let mut lines = Vec::new();
        let mut expected = Vec::new();
        let mut reported = Vec::new();
        for ((choices, quoted, tagged, pairs_to_a_line), (title, (result, outcome)), notes) in games {
            let mut position = Position::start();
            let moves = play(&mut position, &choices);
            let quoted = play(&mut position, &quoted).join(", ");
            if let Some(title) = title {
                lines.push(title.replace('@', &moves[..2].join(" ")));
                reported.push(lines.len());
            }
            lines.extend(tagged.then(|| "[Event \"?\"]".to_owned()));
            let pairs: Vec<_> = moves.chunks(2).zip(1..).map(|(pair, number)| format!("{number}. {}", pair.join(" "))).collect();
            lines.extend(pairs.chunks(pairs_to_a_line).map(|line| line.join(" ")));
            lines.extend([result.to_owned(), String::new()]);
            for note in notes {
                lines.push(note.replace('@', &quoted));
                reported.extend((!PLAIN_PROSE.contains(&note)).then_some(lines.len()));
                lines.push(String::new());
            }
            expected.push(moves.join(" ") + outcome);
        }
        let text = lines.join(line_ending);
        let text = if upper_case { text.to_uppercase() } else { text };
        let utf_16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
        let bytes = if in_utf_16 { utf_16() } else { text.clone().into_bytes() };
        prop_assert_eq!(read(bytes), (expected, reported), "{}", lines.join("\n"));
    }
}
