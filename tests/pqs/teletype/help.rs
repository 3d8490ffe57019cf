//! The pages of `HE`.

use super::paper;

const PAGES: [&str; 7] = ["", "MORE", "STUDY", "RULES", "MUSIC", "SWITCHES", "HISTORY"];

/// Without the lines that ask for it and the next prompt.
fn page(game: &str, topic: &str) -> Vec<String> {
    let lines = paper(game, &format!("HE {topic}"));
    let start = lines.iter().position(|line| line.contains(": HE")).unwrap();
    lines[start + 1..lines.len() - 1].to_vec()
}

/// The first word of each cell.
fn commands(rows: &[String]) -> Vec<&str> {
    let left = rows.iter().map(String::as_str);
    let right = rows.iter().filter_map(|row| row.get(36..));
    left.chain(right)
        .map(|cell| cell.split(' ').next().unwrap())
        .collect()
}

#[test]
fn every_page_is_one_screen_and_is_named_on_the_first() {
    for game in ["checkers", "qubic"] {
        let first = page(game, "");
        for topic in PAGES {
            let lines = page(game, topic);
            assert!((3..=21).contains(&lines.len()), "{lines:#?}");
            assert!(first.last().unwrap().contains(topic));
        }
    }
}

#[test]
fn the_first_page_leads_with_how_to_move_and_the_manuals_commands() {
    for (game, how, manuals) in [
        (
            "checkers",
            "11-15",
            "RE PB PR PY PN PA NE HA CO BD MO EV WH TB SM AN RU ^X",
        ),
        ("qubic", "243", "R F ^D ^X ^O ^E SP"),
    ] {
        let lines = page(game, "");
        let ours = lines.iter().position(|line| line == "OURS:").unwrap();
        assert!(lines[0].contains(how) && lines[1].starts_with("FROM THE MANUAL"));
        assert_eq!(commands(&lines[2..ours]).join(" "), manuals);
        let listed = commands(&lines[ours + 1..lines.len() - 1]);
        for command in ["QU", "PM", "MU", "VI"] {
            assert!(listed.contains(&command), "{command} in {lines:#?}");
        }
    }
}

#[test]
fn the_music_and_the_switches_are_those_of_the_game() {
    for (topic, only_in_checkers) in [
        ("MUSIC", "SWITCH 2: GREENSLEEVES"),
        ("SWITCHES", "1      2000  THE SCOPE FREEZES"),
    ] {
        assert!(page("checkers", topic).concat().contains(only_in_checkers));
        assert!(!page("qubic", topic).concat().contains(only_in_checkers));
    }
}

#[test]
fn the_history_is_told_in_both_games_and_the_monitor() {
    let history = page("qubic", "HISTORY");
    for fact in [
        "RABINOWITZ",
        "ROTH",
        "55 GAMES IN A ROW",
        "DARK SWANSON TRAP",
    ] {
        assert!(history.join(" ").contains(fact), "{fact}");
    }
    assert_eq!(page("checkers", "HISTORY"), history);
    assert!(
        paper("", "HE HISTORY")
            .join("\n")
            .ends_with(&(history.join("\n") + "\n."))
    );
}
