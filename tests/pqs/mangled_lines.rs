//! Mistyped lines, fed through the whole dialogue of each game.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::support::pqs;

/// Nothing here can be mistyped into leaving the program or into a long search.
const LINES: &str = "11-15|22x18|1. 9-13 24-20|2 4 3|1,1,1|PA|RE|NE|BD|EV|TB|GO 2|GO|LI|LM|OL|SR 4000|AN R|1-12|21, 32|\
                     ^X|^O|^E|SP|F|HE|SA a|LO a 1|LO \"a\"|DR|11-14_5";
const SLIPS: [&str; 16] = [
    "",
    " ",
    "\t",
    "-",
    "x",
    ",",
    ".",
    "#",
    "\"",
    "_",
    "←",
    "0",
    "99999999999999999999",
    "é",
    "\0",
    "\x1b",
];

fn mistyped_line() -> impl Strategy<Value = String> {
    let slip = (any::<Index>(), any::<bool>(), select(&SLIPS[..]));
    (
        select(LINES.split('|').collect::<Vec<_>>()),
        vec(slip, 0..3),
    )
        .prop_map(|(line, slips)| {
            let mut characters: Vec<char> = line.chars().collect();
            for (place, overwrites, slip) in slips {
                let place = place.index(characters.len() + 1);
                characters.splice(
                    place..characters.len().min(place + usize::from(overwrites)),
                    slip.chars(),
                );
            }
            characters.into_iter().collect()
        })
}

#[test]
fn no_mistyped_line_brings_a_game_down() {
    let config = ProptestConfig {
        cases: 10,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Default::default()
    };
    let session = (
        select(&["checkers", "qubic"][..]),
        vec(mistyped_line(), 300),
    );
    let outcome = TestRunner::new(config).run(&session, |(game, lines)| {
        let run = pqs(&[game, "--depth", "1"], lines.join("\n") + "\nRU\n");
        prop_assert_eq!(run.code, Some(0), "{}", run.stderr);
        prop_assert!(
            run.stdout
                .lines()
                .rev()
                .nth(1)
                .is_some_and(|title| title.starts_with("P?S ")),
            "{}",
            run.stdout
        );
        Ok(())
    });
    outcome.unwrap();
}
