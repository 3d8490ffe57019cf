//! `WHY`, and the same words after a `NO`, in `PM` and in `pqs analyse`.

use super::{asides, assert_ends, paper};
use crate::games::objects;
use crate::support::pqs;

/// Red's 27-23 lets Black give one single and take two.
const SHOT: &str = "W:W17,22,24,27,31:B1,8,11,13,15,16";
const WORDS: [&str; 2] = [
    "27-23 ALLOWS A TWO FOR ONE: BLACK GIVES 15-19, RED MUST JUMP 24-15, AND",
    "BLACK JUMPS 11-18-25.",
];
/// X has three in the first row.
const THREE: &str = "XXX...........................O..........O......................:O";

fn at(position: &str) -> String {
    let game = if position == THREE {
        "qubic"
    } else {
        "checkers"
    };
    format!("{game} --computer none --position {position}")
}

#[test]
fn why_explains_a_move_and_does_not_play_it() {
    for command in ["WHY 27-23", "why27-23?", "EX 27-23", "EXPLAIN 27 23"] {
        assert_ends(&at(SHOT), command, &format!("{};1 RED:", WORDS.join(";")));
    }
    assert_ends(
        &at(THREE),
        "WHY 444",
        "4-4-4 IGNORES THREE IN A ROW: X MAKES FOUR AT 1-1-4.;1 O:",
    );
    assert_ends("checkers", "WHY 11-15", "11-15 IS GOOD.;1 BLACK:");
}

#[test]
fn why_alone_explains_the_last_move_even_after_the_end() {
    assert_ends(
        &at(SHOT),
        "27-23;WHY",
        &format!("{};2 BLACK:", WORDS.join(";")),
    );
    assert_ends(
        &at(THREE),
        "444;114;WHY",
        "1-1-4 IS GOOD, AND MAKES FOUR IN A ROW*;GAME OVER:",
    );
}

#[test]
fn why_says_what_is_wrong_with_its_question() {
    for (typed, reply, reason) in [
        ("WHY", "WHAT?", "no move has been made"),
        ("WHY NOT", "WHAT?", "11-15"),
        ("WHY 11-17", "ILLEGAL MOVE", "11"),
    ] {
        assert_ends("checkers", typed, &format!("{reply};1 BLACK:"));
        assert!(asides("checkers", typed).contains(reason), "{typed}");
    }
    assert_ends("checkers", "WH", "TRY *;1 BLACK:");
}

#[test]
fn a_post_mortem_a_refusal_and_why_after_it_have_the_same_words() {
    let paper = paper(&at(SHOT), "27-23;PM;AG;27-23;WHY");
    let before: Vec<&str> = paper
        .array_windows()
        .filter(|[_, first, second]| [first, second] == WORDS)
        .filter_map(|[line, ..]| line.split_whitespace().next())
        .collect();
    assert_eq!(before, ["BETTER", "NO", "1"], "{paper:#?}");
}

#[test]
fn analyse_gives_a_mistake_its_theme_and_the_same_words() {
    let game = format!("[FEN \"{SHOT}\"]\n1... 27-23 2. 15-19 *\n");
    let moves = objects(&pqs(&["analyse", "-", "--json"], &game));
    assert_eq!(moves[0]["theme"], "two for one");
    assert_eq!(moves[0]["why"], WORDS.join(" "));
    assert!(moves[1].get("why").is_none());
    let text = pqs(&["analyse", "-"], &game).stdout;
    assert!(WORDS.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn on_a_paper_the_words_are_only_copied() {
    let arguments = ["checkers", "--computer", "none"];
    let first = pqs(&arguments, "11-15\nWHY\nWHY 24-19\n23-19\n").stdout;
    let edited = first.replace("11-15 IS GOOD.", "11-15 IS AN OLD FAVOURITE.");
    assert_ne!(edited, first);
    let again = pqs(&arguments, &edited);
    assert_eq!((again.code, again.stdout), (Some(0), edited));
}
