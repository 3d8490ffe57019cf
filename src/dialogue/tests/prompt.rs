//! How a typed line is understood.

use super::{Act, Bench, Input, Output, Settings, checkers, qubic};
use crate::checkers::Checkers;
use crate::game::Game;
use crate::panel::Switch;

#[test]
fn an_ordinary_word_never_changes_the_game_or_the_sides() {
    let words = "PAUSE PARDON PRINT PROBLEM PLAY PLEASE PYTHON PNEUMATIC DROP DREAM GOOD OLIVE AND ANYTHING AGREED \
                 DIR DIE LOOK VALUE NEVER RED MOVE BACK UPSET TAKEN UNDER STOP RUN";
    for word in words.split(' ') {
        let mut bench = checkers();
        let game = bench.run("PN;9-13;NE;11-15;23-19;GO 2").saved();
        assert_eq!(bench.run(word).replies(), "WHAT?", "{word}");
        assert_eq!(bench.saved(), game, "{word}");
        assert_eq!(bench.run("24-20;8-11").prompt(), "4 RED: ", "{word}");
    }
    assert_eq!(checkers().run("PN;DRILL").prompt(), "1 BLACK: ");
    assert_eq!(
        qubic().run("PN;POINT;PAUSE;111;^X;SPEED").replies(),
        "WHAT?;WHAT?;WHAT?"
    );
}

#[test]
fn a_refused_word_names_the_nearest_command() {
    assert!(
        checkers()
            .run("PAUSE")
            .asides()
            .ends_with("the nearest is PA (pass)")
    );
    assert!(
        checkers()
            .run("PLAY")
            .asides()
            .ends_with("may be PB or PR or PY or PN")
    );
}

#[test]
fn any_start_of_a_commands_name_calls_it() {
    for (script, prompt) in [
        ("PN;PASS", "2 RED: "),
        ("PN;pas", "2 RED: "),
        ("PN;DRAW", "GAME OVER: "),
        ("PLAY N;11-15", "2 RED: "),
        ("PLAYBLACK", "2 RED: "),
        ("11-15;TAKE", "1 BLACK: "),
        ("11-15;goto 2", "2 RED: "),
        ("11-15;GO1;NEX", "2 RED: "),
        ("ANALYZE R;1;;32;", "1 RED: "),
        ("11-15;NEW;OLD GAME", "3 BLACK: "),
        ("PN;BALL 57", "4 RED: "),
    ] {
        assert_eq!(checkers().run(script).prompt(), prompt, "{script}");
    }
}

#[test]
fn ctrl_d_leaves_no_trace_on_at_any_depth() {
    for depth in 1..=Checkers::INFO.deepest {
        let mut bench = checkers();
        bench.run(&format!("SR {depth:o}")).run("^D;SR");
        assert_eq!(bench.replies(), format!("DEPTH {depth};SWITCHES 0000"));
        assert!(bench.asides().contains("now down"));
    }
    assert_eq!(
        qubic().run("SR 5;^D;SR").replies(),
        "SWITCHES 0005;DEPTH 5;SWITCHES 0005"
    );
}

#[test]
fn a_switch_offers_only_a_depth_that_ctrl_d_takes() {
    for (switch, is_depth) in [(9, true), (7, true), (3, false)] {
        let mut bench = checkers();
        bench.send(Input::Act(Act::Flip(Switch::new(switch))));
        assert_eq!(
            bench.asides().contains("reads as a depth"),
            is_depth,
            "{}",
            bench.asides()
        );
        assert_eq!(bench.run("^D").prompt() == "1 BLACK: ", is_depth);
    }
}

#[test]
fn a_key_that_help_is_asked_about_does_not_act() {
    let mut bench = checkers();
    assert!(
        bench
            .run("PN;HE ^D;11-15")
            .replies()
            .contains("SET ANY DEPTH")
    );
    assert_eq!(bench.prompt(), "2 RED: ");
}

#[test]
fn a_line_of_one_space_ends_a_set_up_of_the_cube() {
    let mut bench = qubic();
    assert_eq!(bench.run("PN;^X;111; ").prompt(), "1 X: ");
    assert_eq!(bench.output.last(), Some(&Output::Echo("SP".to_owned())));
    assert_eq!(bench.run(" ;222").prompt(), "2 O: ");
}

#[test]
fn a_comment_at_a_terminal_is_echoed_and_means_nothing() {
    let mut bench = Bench::<Checkers>::with(Settings {
        at_terminal: true,
        ..Settings::of_script(Checkers::INFO)
    });
    for (line, prompt) in [
        ("PN # two of us", "1 BLACK: "),
        ("11-15 #old", "2 RED: "),
        ("AN", "BS: "),
        ("# nobody", "BS: "),
        ("1 # one", "BK: "),
    ] {
        bench.output.clear();
        bench.send(Input::Act(Act::Line(line.to_owned())));
        assert_eq!(bench.output, [Output::Echo(line.to_uppercase())]);
        assert_eq!(bench.prompt(), prompt);
    }
}

#[test]
fn a_comment_that_cuts_a_text_short_is_reported() {
    let mut bench = checkers();
    assert!(
        bench
            .run("TG EVENT Match #3")
            .asides()
            .contains("# began a comment")
    );
    assert_eq!(bench.output[0], Output::Echo("TG EVENT Match".to_owned()));
    assert_eq!(
        bench.run("TG EVENT \"Match #3\";TG EVENT").replies(),
        "EVENT Match #3"
    );
    assert_eq!(bench.asides(), "");
}

#[test]
fn a_date_must_have_the_standards_form() {
    for date in [
        "yesterday",
        "1970",
        "1970-11-03",
        "3.11.1970",
        "1970.13.01",
        "1970.11.3",
        "1970.+1.03",
    ] {
        let mut bench = checkers();
        assert_eq!(
            bench.run(&format!("TG DATE {date}")).replies(),
            "WHAT?",
            "{date}"
        );
        assert!(bench.asides().contains("YYYY.MM.DD"));
    }
    for date in ["1970.11.03", "1970.??.??", "19??.??.??"] {
        assert_eq!(
            checkers().run(&format!("TG DATE {date};TG DATE")).replies(),
            format!("DATE {date}")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_dragged_files_name_is_read_as_the_shell_would_read_it() {
    let mut bench = checkers();
    bench.run(
        r"SA club\ night\ \(2\).pdn;LO club\ night\ \(2\).pdn 1;SA round\ 2;LO round\ 2;SA 'a\ b'",
    );
    assert_eq!(
        bench.replies(),
        r"SAVED club night (2).pdn;LOADED club night (2).pdn;SAVED round 2;LOADED round 2;SAVED a\ b"
    );
}
