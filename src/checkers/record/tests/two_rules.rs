//! The two rules that hold for any text: no word is lost, and no game is cut in two, without a report.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::prose::{play, read};
use crate::checkers::Position;
use crate::game::Rules;
use crate::record::pdn::PdnReader;
use crate::testing::seeded;

/// What may stand after a move. `@` is a word that stands nowhere else.
const ASIDES: [&str; 32] = [
    "{@}",
    "{@\n@}",
    "(@)",
    "(@, since 22-17 is @.)",
    "(9-13 @ (@) 2. 22-18 {@})",
    "[@]",
    "[9-13 22-18 @]",
    "(@\n",
    "@}\n",
    "; @ 24-19\n",
    "% @\n",
    "# @\n",
    "@\n",
    "@ {@} @\n",
    "-- @\n",
    "---A",
    "\n@: @\n",
    "\n9-14 is @\n",
    "\n\nA---@\n@\n\n",
    "\n\nNotes:\n@ 9-14\n\n",
    "\n\n(B) @\n\n",
    "\n\n@ @\n\n",
    "\n*** @ ***\n",
    "\nGame 2 @\n",
    "\n@ wins\n",
    "1-0 @\n",
    "* {@}",
    "Drawn\n{@}\n",
    "\n",
    "\n\n",
    "",
    "",
];
const HEADS: [&str; 7] = [
    "",
    "\n\n@\n\n",
    "\n{@}\n",
    "\n\n[Event \"@\"]\n",
    "\n[Event \"@\"][Event \"@\"]\n[Result \"@\"]\n",
    "\n\n@\n[Red \"@\"] {@} [White \"@\"]\n",
    "\n\n@ B:W21-32:B1-12\n",
];
const ENDS: [&str; 4] = ["", " *", " 0-1", " and Black wins"];
/// Each looks like one sign of a new game, or like none. `#` is the number that is due.
const JOINTS: [&str; 14] = [
    " ",
    ", ",
    "\n",
    "\n\n",
    " #. ",
    "\n1. ",
    "* ",
    " * ",
    " *",
    " *\n\n",
    " 1-0 ",
    "\nDrawn\n\n",
    "\n\nGame 2\n",
    "\n[Annotator \"x\"]\n",
];

/// Gives each `@` a word of its own. Comes with the words and their lines.
fn with_words(template: &str) -> (String, Vec<(String, usize)>) {
    let mut text = String::new();
    let mut words = Vec::new();
    for character in template.chars() {
        if character != '@' {
            text.push(character);
            continue;
        }
        let letter = |place: usize| char::from(b'a' + (words.len() / place % 26) as u8);
        let word = format!("zq{}{}", letter(26), letter(1));
        text += &word;
        words.push((word, text.split('\n').count()));
    }
    (text, words)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_word_is_saved_or_reported_with_its_line(
        games in vec((select(&HEADS[..]), vec((any::<Index>(), select(&ASIDES[..])), 1..6), select(&ENDS[..])), 1..4),
    ) {
        let mut template = String::new();
        for (head, turns, end) in games {
            let mut position = Position::start();
            template += head;
            for (choice, aside) in turns {
                template += &format!(" {} {aside}", play(&mut position, &[choice])[0]);
            }
            template += &format!("{end}\n");
        }
        let (text, words) = with_words(&template);
        let games: Vec<_> = PdnReader::of::<Position>(text.as_bytes()).map_while(Result::ok).collect();
        let mut saved = String::new();
        let mut reported = Vec::new();
        for (index, pdn) in games.iter().enumerate() {
            match pdn.replay::<Position>() {
                Ok(replayed) => {
                    saved += &replayed.record.to_text();
                    let quoting = replayed.warnings.iter().filter(|warning| {
                        warning.written.as_ref().is_some_and(|written| written.starts_with("zq"))
                    });
                    reported.extend(quoting.map(|warning| warning.line));
                }
                // A game that is refused is reported whole, with the text on either side of it.
                Err(_) => {
                    let above = index.checked_sub(1).map_or(0, |above| games[above].line);
                    let below = games.get(index + 1).map_or(text.len(), |below| below.line);
                    reported.extend(above..=below);
                }
            }
        }
        prop_assume!(!games.is_empty());
        for (word, line) in words {
            prop_assert!(saved.contains(&word) || reported.contains(&line), "{word} in\n{text}\n{saved}");
        }
    }

    #[test]
    fn one_game_is_never_cut_in_silence(
        turns in vec((any::<Index>(), select(&JOINTS[..])), 2..10),
        first_number in 0..2usize,
    ) {
        let (choices, joints): (Vec<_>, Vec<_>) = turns.into_iter().unzip();
        let moves = play(&mut Position::start(), &choices);
        let mut text = format!("{first_number}. {}", moves[0]);
        for (turn, (joint, written)) in joints.iter().zip(&moves).enumerate().skip(1) {
            text += &joint.replace('#', &(first_number + turn / 2).to_string());
            text += written;
        }
        let games: Vec<_> = PdnReader::of::<Position>(text.as_bytes()).map(Result::unwrap).collect();
        match games.get(1) {
            Some(second) => {
                let says_so = second.warnings.iter().any(|warning| warning.cause.starts_with("a new game"));
                prop_assert!(says_so, "{text}");
            }
            None => prop_assert_eq!(read(&text).0, [moves.join(" ")], "{}", text),
        }
    }
}
