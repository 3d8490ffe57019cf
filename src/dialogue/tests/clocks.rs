//! The clocks, with given times.

use std::time::Duration;

use super::*;

/// A game of one minute each, in which the first move has started the clocks.
fn timed(sides: &str) -> Bench<Checkers> {
    let mut bench = checkers();
    bench.dialogue.state.set_clocks("1+0".parse().ok());
    bench.run(&format!("{sides};11-15"));
    bench
}

/// What is typed while so many seconds pass.
fn wait(bench: &mut Bench<Checkers>, seconds: u64) -> String {
    bench.output.clear();
    bench.send(Input::Time(Duration::from_secs(seconds)));
    bench.replies()
}

#[test]
fn a_flag_falls_only_once_the_time_is_up() {
    let mut bench = timed("PN");
    assert_eq!(wait(&mut bench, 59), "");
    assert_eq!(wait(&mut bench, 1), "RED LOSES ON TIME;BLACK WINS");
}

#[test]
fn halting_freezing_and_stepping_back_stop_the_clocks() {
    let is_freeze = |&&(_, control): &&(_, _)| control == crate::panel::Control::Freeze;
    let (freeze, _) = *Checkers::INFO.wiring.iter().find(is_freeze).unwrap();
    let frozen = format!(
        "SR {}",
        crate::panel::SwitchRegister::default().flipped(freeze)
    );
    for (stop, go_on) in [("HA", "CO"), (&*frozen, "SR 0"), ("GO 1", "GO")] {
        let mut bench = timed("PN");
        bench.run(stop);
        assert_eq!(wait(&mut bench, 600), "", "{stop}");
        bench.run(go_on);
        assert_eq!(wait(&mut bench, 59), "", "{stop}");
        assert!(wait(&mut bench, 1).contains("LOSES ON TIME"), "{stop}");
    }
}
