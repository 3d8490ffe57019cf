use super::*;
use crate::checkers::Position;
use crate::record::pdn::testing::read_one;

/// Each step is a move, `back` for a take-back, a number of turns to go to, `resign`, `up`, or `note` for a comment.
fn after(mut game: OpenGame<Position>, steps: &str) -> OpenGame<Position> {
    for step in steps.split_whitespace() {
        let here = game.cursor().node();
        match (step, step.parse()) {
            ("back", _) => assert!(game.take_back(|_| true)),
            ("resign", _) => game.end(Ending::Resignation),
            ("up", _) => game.promote(),
            ("note", _) => {
                game.edit_tree(|tree| tree[here].notes.push(Note::Comment("n".to_owned())))
            }
            (_, Ok(turns)) => game.go_to(turns),
            _ => {
                let legal = game.cursor().position().legal_moves();
                let chosen = legal.into_iter().find(|legal| legal.to_string() == step);
                game.play(Turn::Move(chosen.unwrap()), &Player::Person);
            }
        }
    }
    game
}

fn played(steps: &str) -> OpenGame<Position> {
    after(
        OpenGame::starting_at(Position::start()),
        &format!("11-15 23-19 8-11 {steps}"),
    )
}

/// The result, and then the moves.
fn saved(game: &OpenGame<Position>) -> String {
    let text = game.to_record().to_text();
    let result = text
        .split("[Result \"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let moves = text.rsplit("]\n").next().unwrap().replace('\n', " ");
    format!("{result} {}", moves.trim_end_matches(['*', ' ']))
}

const OWN_GAMES: [(&str, &str); 19] = [
    ("back", "* 1. 11-15 23-19"),
    ("back back 2", "* 1. 11-15 23-19"),
    ("back back 3", "* 1. 11-15 23-19 2. 8-11"),
    ("back 9-13", "* 1. 11-15 23-19 2. 9-13"),
    ("back back 23-19 9-13", "* 1. 11-15 23-19 2. 9-13"),
    ("back 0 9-13", "* 1. 11-15 (1. 9-13) 23-19"),
    ("1", "* 1. 11-15 23-19 2. 8-11"),
    ("2 9-13 22-18", "* 1. 11-15 23-19 2. 8-11 (2. 9-13 22-18)"),
    ("2 back 22-18", "* 1. 11-15 23-19 (1... 22-18) 2. 8-11"),
    (
        "2 9-13 back 8-11 22-17",
        "* 1. 11-15 23-19 2. 8-11 (2. 9-13) 22-17",
    ),
    (
        "2 9-13 up 22-18",
        "* 1. 11-15 23-19 2. 9-13 (2. 8-11) 22-18",
    ),
    ("note back 9-13", "* 1. 11-15 23-19 2. 9-13 (2. 8-11 {n})"),
    ("1 resign", "* 1. 11-15 23-19 2. 8-11"),
    ("2 9-13 resign up", "1-0 1. 11-15 23-19 2. 9-13 (2. 8-11)"),
    ("resign back back", "1-0 1. 11-15 23-19 2. 8-11"),
    ("resign back 22-17", "* 1. 11-15 23-19 2. 8-11 22-17"),
    (
        "resign back back 9-13",
        "* 1. 11-15 23-19 2. 9-13 (2. 8-11)",
    ),
    (
        "resign back back resign",
        "0-1 1. 11-15 23-19 (1... 23-19 2. 8-11)",
    ),
    (
        "resign back 3 22-17",
        "1-0 1. 11-15 23-19 2. 8-11 (2. 8-11 22-17)",
    ),
];

#[test]
fn only_play_at_the_end_a_take_back_and_promotion_change_the_main_line() {
    for (steps, expected) in OWN_GAMES {
        assert_eq!(saved(&played(steps)), expected, "{steps}");
    }
}

#[test]
fn a_game_that_is_resumed_at_any_step_goes_on_as_it_would_have() {
    for (steps, expected) in OWN_GAMES {
        let steps: Vec<&str> = steps.split(' ').collect();
        for done in 0..=steps.len() {
            let game = played(&steps[..done].join(" "));
            let resumed =
                OpenGame::resumed(read_one(&game.record().to_text()).unwrap(), &game.place());
            assert_eq!(resumed.place(), game.place());
            assert_eq!(
                saved(&after(resumed, &steps[done..].join(" "))),
                expected,
                "{steps:?} at {done}"
            );
        }
    }
}

#[test]
fn a_loaded_game_is_only_stepped_back_through_until_it_is_played_on() {
    for (result, steps, expected) in [
        ("*", "back 22-18", "* 1. 11-15 23-19 (1... 22-18)"),
        ("*", "8-11 back", "* 1. 11-15 23-19"),
        (
            "*",
            "8-11 back back 22-18",
            "* 1. 11-15 22-18 (1... 23-19 2. 8-11)",
        ),
        ("0-1", "8-11", "0-1 1. 11-15 23-19 (1... 23-19 2. 8-11)"),
        ("1-0", "resign", "1-0 1. 11-15 23-19"),
    ] {
        let record = read_one(&format!("[Result \"{result}\"] 11-15 23-19")).unwrap();
        assert_eq!(
            saved(&after(OpenGame::loaded(record), steps)),
            expected,
            "{steps}"
        );
    }
}

#[test]
fn the_cursor_stays_in_the_tree_when_its_line_is_removed() {
    let mut game = played("2 9-13 22-18");
    let first = game.cursor().line()[3];
    game.edit_tree(|tree| tree.remove(first));
    assert_eq!(game.cursor().turns_played(), 2);
    assert!(game.is_on_main_line());
}
