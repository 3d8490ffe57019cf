//! What the person is doing, and what that allows.

use super::{Bench, Input, Settings, Want, checkers};
use crate::checkers::Checkers;
use crate::game::{ActivityKind, Game};

fn activity(bench: &Bench<Checkers>) -> ActivityKind {
    bench.dialogue.state.activity.kind()
}

#[test]
fn neither_a_draw_offer_nor_a_pass_nor_a_change_of_sides_solves_a_problem() {
    let mut bench = checkers();
    assert!(bench.run("PZ 6").replies().ends_with("DRAW"));
    assert_eq!(bench.run("DR;PA;UP").replies(), "WHAT?;WHAT?;WHAT?");
    assert_eq!(activity(&bench), ActivityKind::Exercise);
    assert_eq!(bench.run("PN;DR").replies(), "DRAW AGREED");
    assert_eq!(activity(&bench), ActivityKind::Playing);
}

#[test]
fn resigning_finishes_no_step_of_a_lesson() {
    let replies = checkers().run("TU 1;RE;RE").replies();
    assert!(
        replies.contains("RESIGNS") && !replies.contains("STEP 2"),
        "{replies}"
    );
    assert!(!super::qubic().run("TU 1;RE").replies().contains("STEP 2"));
}

#[test]
fn a_set_up_that_is_left_unused_gives_back_what_was_being_done() {
    for (script, before) in [
        ("PZ 1", ActivityKind::Exercise),
        ("11-15;GO 2", ActivityKind::Reading),
        ("11-15", ActivityKind::Playing),
    ] {
        let mut bench = checkers();
        let prompt = bench.run(script).prompt();
        assert_eq!(activity(bench.run("AN;1-3")), ActivityKind::SettingUp);
        assert_eq!(activity(bench.run("^X")), before);
        assert_eq!(bench.prompt(), prompt);
    }
}

#[test]
fn the_computer_waits_while_a_game_is_read_until_a_move_or_a_side_is_given() {
    let mut bench = checkers();
    assert_eq!(bench.run("11-15;GO 2;LM;BD").prompt(), "2 RED: ");
    assert_eq!(bench.run("PR").prompt(), "3 BLACK: ");
    assert_eq!(bench.run("GO 1;9-13").prompt(), "3 BLACK: ");
}

#[test]
fn stepping_back_leaves_a_line_that_was_entered_but_not_one_that_was_played() {
    let mut bench = checkers();
    assert_eq!(
        bench.run("PN;11-15;23-19;GO 2;22-18;GO 1;NX;NX").replies(),
        "11-15;1 SIDE LINE;22-18"
    );
    assert_eq!(
        bench.run("ML;VA 1;GO 1;NX;NX").replies(),
        "11-15;1 SIDE LINE;23-19"
    );
}

#[test]
fn on_a_scope_the_kibitzer_is_wanted_beside_the_prompt_except_in_an_exercise() {
    let mut bench = Bench::<Checkers>::with(Settings {
        has_scope: true,
        ..Settings::of_script(Checkers::INFO)
    });
    let kibitzer = |bench: &Bench<Checkers>| match bench.dialogue.want() {
        Want::Both(_, search) => Some(search.id),
        _ => None,
    };
    let first = kibitzer(bench.run("PN;KI"));
    assert!(first.is_some());
    assert_eq!(kibitzer(bench.run("LM")), first);
    assert!(kibitzer(bench.run("11-15")).is_some_and(|next| Some(next) != first));
    assert_eq!(kibitzer(bench.run("PZ 1")), None);
}

#[test]
fn a_search_that_is_stopped_makes_no_move_and_leaves_both_sides_to_the_person() {
    let mut bench = checkers();
    bench.send(Input::Act(super::Act::Line("11-15".to_owned())));
    assert!(matches!(bench.dialogue.want(), Want::Search(_)));
    bench.send(Input::Act(super::Act::Stop));
    assert_eq!(bench.run("23-19;8-11").prompt(), "4 RED: ");
}
