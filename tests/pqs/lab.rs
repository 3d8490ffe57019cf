//! Self-play, training, matches and measurements in `pqs lab`.

use std::path::Path;

use crate::support::{BINARY, Run, pqs_in};

fn lab(folder: &Path, arguments: &str) -> Run {
    let arguments: Vec<&str> = ["lab"].into_iter().chain(arguments.split(' ')).collect();
    pqs_in(folder, &arguments, "")
}

#[test]
fn a_seed_fixes_the_samples_and_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let make = |command: &str, name: &str| {
        assert_eq!(
            lab(folder.path(), &format!("{command} --out {name}")).code,
            Some(0)
        );
        std::fs::read(folder.path().join(name)).unwrap()
    };
    for command in ["self-play --games 8 --nodes 100", "train first --epochs 2"] {
        let [first, again, other] = [(1, "a"), (1, "b"), (2, "c")]
            .map(|(seed, name)| make(&format!("{command} --seed {seed}"), name));
        assert!(first == again && first != other, "{command}");
        std::fs::write(folder.path().join("first"), first).unwrap();
    }
}

/// If this changes, `pqs lab network` no longer remakes the embedded network.
#[test]
fn self_play_and_training_give_the_same_bytes_as_ever() {
    let folder = tempfile::tempdir().unwrap();
    lab(
        folder.path(),
        "self-play --games 60 --nodes 20 --out 1.samples",
    );
    lab(folder.path(), "train 1.samples --epochs 3 --out 1.network");
    lab(
        folder.path(),
        "self-play --weights 1.network --games 40 --nodes 600 --seed 2 --out 2.samples",
    );
    lab(
        folder.path(),
        "train 1.samples 2.samples --from 1.network --epochs 2 --out 2.network",
    );
    assert_eq!(
        crc32fast::hash(&std::fs::read(folder.path().join("2.network")).unwrap()),
        3_105_029_371
    );
}

#[test]
fn a_book_that_was_stopped_goes_on_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let grow = |name: &str, positions: u32| {
        let run = lab(
            folder.path(),
            &format!("book {name}.book --work {name} --nodes 200 --positions {positions}"),
        );
        assert!(
            run.stdout
                .starts_with(&format!("{positions} positions searched")),
            "{}",
            run.stderr
        );
        std::fs::read(folder.path().join(format!("{name}.book"))).unwrap()
    };
    let begun = grow("stopped", 128);
    let work = folder.path().join("stopped");
    std::fs::write(&work, std::fs::read_to_string(&work).unwrap() + "B:W21-3").unwrap();
    let resumed = grow("stopped", 384);
    assert!(resumed == grow("whole", 384) && resumed.len() > begun.len());
}

#[test]
fn trained_weights_fit_unseen_games_better_than_material_alone() {
    let folder = tempfile::tempdir().unwrap();
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/checkers.network");
    std::fs::copy(weights, folder.path().join("weights")).unwrap();
    lab(
        folder.path(),
        "self-play --weights weights --games 1200 --nodes 20 --out samples",
    );
    let report = lab(
        folder.path(),
        "train samples --epochs 4 --rate 0.004 --out trained",
    )
    .stdout;
    let errors: Vec<f64> = report
        .lines()
        .map(|line| line.rsplit(' ').next().unwrap().parse().unwrap())
        .collect();
    assert!(errors[4] < 0.95 * errors[0], "{report}");
}

#[test]
fn an_engine_scores_half_against_itself_and_a_match_resumes() {
    let folder = tempfile::tempdir().unwrap();
    // An engine's command is split at spaces, which the binary's own path may have.
    std::fs::copy(BINARY, folder.path().join("engine.exe")).unwrap();
    let play = |games| {
        let engine = "./engine.exe hub";
        pqs_in(
            folder.path(),
            &[
                "lab",
                "match",
                engine,
                engine,
                "--nodes=300",
                "--jobs=2",
                "--log=log",
                "--games",
                games,
            ],
            "",
        )
    };
    assert!(play("2").stdout.starts_with("2 games"));
    let resumed = play("6").stdout;
    assert!(
        resumed.starts_with("6 games") && resumed.contains("50.0% +/- 0.0"),
        "{resumed}"
    );
    assert_eq!(
        std::fs::read_to_string(folder.path().join("log"))
            .unwrap()
            .lines()
            .count(),
        1 + 6
    );
}

#[test]
fn the_review_is_measured_against_the_stated_results() {
    let folder = tempfile::tempdir().unwrap();
    // Red gives a single away, and Black takes Red's last piece. The second of each pair names the wrong winner.
    let gift = "1. 11-15 23-19 2. 8-11 19-16";
    let problem = "[FEN \"B:W18:B14\"]";
    let games = format!("{gift} 1-0\n\n{gift} 0-1\n\n{problem} 1-0\n\n{problem} 0-1\n\n{gift} *\n");
    std::fs::write(folder.path().join("known"), games).unwrap();
    let expected =
        "known: 1 of 2 games pass; failed: [2]\nknown: 1 of 2 problems pass; failed: [4]\n";
    assert_eq!(lab(folder.path(), "review known").stdout, expected);
}

#[test]
fn the_views_of_the_judge_are_compared_over_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = lab(folder.path(), "agreement --checkers 0 --cube 1 --seed 3");
    let report = run.stdout;
    assert_eq!(run.code, Some(0), "{report}{}", run.stderr);
    let cube = report.lines().last().unwrap();
    assert!(cube.contains(" of 1 games, ") && cube.ends_with(" 0 disagreements"));
}

#[test]
fn advice_is_measured_against_the_stated_wins() {
    let folder = tempfile::tempdir().unwrap();
    // The second is a draw, whatever its result says.
    let known = ["B:WK26:B18,K32", "B:WK32:BK1", "W:WK32:BK1,K2"]
        .map(|fen| format!("[FEN \"{fen}\"] 1-0\n\n"));
    std::fs::write(folder.path().join("known"), known.concat()).unwrap();
    let report = lab(folder.path(), "advice known").stdout;
    assert!(
        report.starts_with("2 of 3 wins kept, 0 judged by a search; failed: [2]\n"),
        "{report}"
    );
}

#[test]
fn a_higher_level_beats_a_lower() {
    let report = lab(tempfile::tempdir().unwrap().path(), "levels 1 6 --games 4").stdout;
    assert!(
        report.starts_with("6 against 1: 4 won, 0 drawn, 0 lost; 100.0%"),
        "{report}"
    );
}

#[test]
fn a_new_qubic_problem_has_one_winning_move() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        lab(folder.path(), "qubic-problems list --each 1 --theme run")
            .stdout
            .contains("forcing run: 1\n")
    );
    let list = std::fs::read_to_string(folder.path().join("list")).unwrap();
    let position = list.strip_prefix("pqs problems 1\nWIN ").unwrap();
    let position = position.strip_suffix(" forcing run\n").unwrap();
    let (mover, then) = if position.ends_with(":O") {
        ('O', "")
    } else {
        ('X', ":O")
    };
    let after = |(cell, _)| {
        format!(
            "{}{mover}{}{then}\n",
            &position[..cell],
            &position[cell + 1..64]
        )
    };
    let verdicts = pqs_in(
        folder.path(),
        &["solve", "-"],
        position.match_indices('.').map(after).collect::<String>(),
    );
    assert_eq!(
        (verdicts.code, verdicts.stdout.matches("LOSS").count()),
        (Some(0), 1)
    );
}

#[test]
fn a_missing_engine_or_a_wrong_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes"), "not samples").unwrap();
    for (arguments, cause) in [
        ("match ./absent ./absent", "cannot start ./absent"),
        ("problems notes", "notes: not a list of problems"),
        (
            "network weights --work rounds",
            "run `pqs endgames build 6` first",
        ),
        ("endings wins", "run `pqs endgames build 7` first"),
        (
            "book book --work notes",
            "notes: not the work file of a book",
        ),
        ("train notes --out weights", "notes: not a file of samples"),
        (
            "self-play --weights notes --out samples",
            "notes: not a whole file of network weights",
        ),
    ] {
        let run = lab(folder.path(), arguments);
        assert!(
            run.code == Some(1) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn the_explanations_of_a_game_hold_against_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["--seed 0", "--qubic"] {
        let run = lab(folder.path(), &format!("reasons --mistakes 1 {game}"));
        assert_eq!(run.code, Some(0), "{}", run.stdout);
        assert!(
            run.stdout.contains(" turns explained, 0 false\n"),
            "{}",
            run.stdout
        );
    }
}
