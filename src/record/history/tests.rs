use proptest::prelude::*;
use rs_fsrs::{FSRS, Parameters, Rating};
use time::{Date, Duration, Month};

use super::score::{by_strength, commonest, fitting_level};
use super::*;
use crate::checkers::Position;
use crate::game::{Outcome, Seat, Turn};
use crate::record::pdn::testing::read_one;
use crate::record::problem::Expected;
use crate::record::repertoire::Repertoire;
use crate::search::Effort;
use crate::testing::{mangled_text, seeded};

const FEN: &str = "B:W14,16,25:B3,8,18";

fn day(number: i64) -> Date {
    Date::from_calendar_date(2030, Month::January, 1).unwrap() + Duration::days(number)
}

fn position() -> Position {
    FEN.parse().unwrap()
}

fn problem() -> Practice<Position> {
    Practice::Problem(
        position(),
        Expected {
            outcome: Outcome::Win(Seat::First),
            is_proved: true,
        },
    )
}

fn text_of(entries: &[(i64, HistoryEntry<Position>)]) -> String {
    let lines = entries
        .iter()
        .map(|(on, entry)| entry.line(day(*on), "pdn"));
    format!("{HEADER}\n{}", lines.collect::<String>())
}

fn read(entries: &[(i64, HistoryEntry<Position>)], today: i64) -> History<Position> {
    let text = text_of(entries);
    let history = History::read(&text, day(today));
    assert_eq!(history.damaged, [0; 0]);
    let is_due = history.due().next().is_some();
    assert_eq!(is_anything_due::<Position>(&text, true, day(today)), is_due);
    // From the end alone it may say too little, but never too much.
    for (cut, _) in text.match_indices(' ') {
        assert!(is_due || !is_anything_due::<Position>(&text[cut..], false, day(today)));
    }
    history
}

fn repertoire_line(moves: &str) -> RepertoireLine<Position> {
    let mut repertoire = Repertoire::default();
    repertoire.add(&read_one(moves).unwrap(), Seat::First);
    repertoire.lines(Seat::First).remove(0)
}

fn game(moves: &str) -> PlayedGame<Position> {
    let record = read_one::<Position>(moves).unwrap();
    PlayedGame {
        person: Seat::First,
        start: record.start(),
        turns: record.turns().chain([Turn::Pass]).collect(),
    }
}

fn at_level(level: u32, result: GameResult) -> ScoredGame {
    let strength = Effort::Level(level);
    ScoredGame { result, strength }
}

fn every_kind() -> Vec<(i64, HistoryEntry<Position>)> {
    let line = Practice::Line(repertoire_line("11-15 (9-14) 23-19 8-11"));
    let entries = [
        HistoryEntry::Game(at_level(3, GameResult::Lost), game("11-15 23-19")),
        HistoryEntry::Reviewed(0xc0ffee),
        HistoryEntry::Erred(position()),
        HistoryEntry::Overlooked(position(), Theme::TwoForOne),
        HistoryEntry::Tried(Practice::Mistake(position()), Grade::Missed),
        HistoryEntry::Tried(problem(), Grade::Missed),
        HistoryEntry::Tried(line, Grade::Known),
        HistoryEntry::Lesson(5),
        HistoryEntry::Solved("W:WK26:BK31".parse().unwrap()),
    ];
    entries.into_iter().map(|entry| (0, entry)).collect()
}

#[test]
fn version_one_has_its_documented_form() {
    let text = "pqs history 1
2030-01-01 pdn game lost level 3 first start 11-15 23-19 pass;
2030-01-01 pdn reviewed 00c0ffee;
2030-01-01 pdn erred B:W14,16,25:B3,8,18;
2030-01-01 pdn theme B:W14,16,25:B3,8,18 two for one;
2030-01-01 pdn mistake missed B:W14,16,25:B3,8,18;
2030-01-01 pdn problem missed B:W14,16,25:B3,8,18 first;
2030-01-01 pdn line known first start 11-15/9-14 23-19 8-11;
2030-01-01 pdn lesson 5;
2030-01-01 pdn solved W:WK26:BK31;
";
    assert_eq!(text_of(&every_kind()), text);
    let history = read(&every_kind(), 100);
    let line = Practice::Line(repertoire_line("11-15 (9-14) 23-19 8-11"));
    let due = [Practice::Mistake(position()), problem(), line];
    assert!(history.due().eq(&due));
    assert_eq!(history.games, [at_level(3, GameResult::Lost)]);
    assert_eq!(history.unreviewed, Some(game("11-15 23-19")));
    assert_eq!(history.overlooked, [Theme::TwoForOne]);
    assert!(history.lessons.contains(&5));
    assert_eq!(history.problems_known(), 1);

    let cube = History::<crate::qubic::Position>::read(text, day(100));
    assert!(cube.damaged.is_empty() && cube.games.is_empty());
    assert_eq!(cube.due().count(), 0);
}

#[test]
fn the_gaps_between_known_tries_are_those_of_the_crates_own_scheduler() {
    let fsrs = FSRS::new(Parameters {
        enable_short_term: false,
        ..Parameters::default()
    });
    let mut theirs = rs_fsrs::Card::new();
    let mut entries = Vec::new();
    let mut today = 0;
    let line = Practice::Line(repertoire_line("11-15"));
    for _ in 0..5 {
        entries.push((today, HistoryEntry::Tried(line.clone(), Grade::Known)));
        theirs = fsrs.next(theirs.clone(), theirs.due, Rating::Good).card;
        let history = read(&entries, today);
        today += theirs.scheduled_days;
        assert_eq!(history.next_due(), Some((day(today), 1)));
    }
    assert!(today > 365);
}

#[test]
fn only_a_problem_that_was_missed_comes_back() {
    let mut entries = vec![(0, HistoryEntry::Tried(problem(), Grade::Known))];
    assert!(read(&entries, 1000).knows_problem(&position()));
    assert_eq!(read(&entries, 1000).due().count(), 0);

    // To solve it again straight after seeing the answer does not make it known.
    entries.push((1, HistoryEntry::Tried(problem(), Grade::Missed)));
    entries.push((1, HistoryEntry::Tried(problem(), Grade::Known)));
    assert!(!read(&entries, 1).knows_problem(&position()));
    assert_eq!(read(&entries, 1).next_due(), Some((day(2), 1)));

    entries.push((2, HistoryEntry::Tried(problem(), Grade::Known)));
    assert!(read(&entries, 2).knows_problem(&position()));
    assert!(read(&entries, 1000).due().eq([&problem()]));
}

#[test]
fn a_mistake_is_due_at_once_and_again_when_it_is_repeated_but_not_when_it_is_found_twice() {
    let mut entries = vec![(0, HistoryEntry::Erred(position()))];
    assert_eq!(read(&entries, 0).due().count(), 1);
    entries.push((
        0,
        HistoryEntry::Tried(Practice::Mistake(position()), Grade::Known),
    ));
    entries.push((0, HistoryEntry::Erred(position())));
    assert_eq!(read(&entries, 1).due().count(), 0);
    entries.push((1, HistoryEntry::Erred(position())));
    assert_eq!(read(&entries, 1).due().count(), 1);
    // Mending it that day takes it off the list until the next.
    entries.push((
        1,
        HistoryEntry::Tried(Practice::Mistake(position()), Grade::Known),
    ));
    assert_eq!(read(&entries, 1).next_due(), Some((day(2), 1)));
}

#[test]
fn a_line_stays_the_same_line_when_its_repertoire_grows() {
    let before = repertoire_line("11-15 23-19 8-11");
    let after = repertoire_line("11-15 23-19 8-11 (9-14)");
    let entries = [(
        0,
        HistoryEntry::Tried(Practice::Line(before), Grade::Missed),
    )];
    assert_eq!(read(&entries, 0).urgency(&after), Urgency::Later(day(1)));
    assert_eq!(read(&entries, 1).urgency(&after), Urgency::Due(day(1)));
    assert_eq!(
        read(&entries, 1).urgency(&repertoire_line("9-14")),
        Urgency::New
    );
}

#[test]
fn games_wait_for_their_review_the_latest_first() {
    let games = [game("11-15"), game("9-14")];
    let scored = at_level(1, GameResult::Lost);
    let mut entries = Vec::from(
        games
            .clone()
            .map(|game| (0, HistoryEntry::Game(scored, game))),
    );
    for game in games.into_iter().rev() {
        let id = game.id();
        assert_eq!(read(&entries, 0).unreviewed, Some(game));
        entries.push((0, HistoryEntry::Reviewed(id)));
    }
    assert_eq!(read(&entries, 0).unreviewed, None);
}

#[test]
fn the_score_is_kept_by_strength_and_by_theme() {
    let timed = ScoredGame {
        result: GameResult::Drawn,
        strength: Effort::Time(std::time::Duration::from_millis(250)),
    };
    let won = at_level(2, GameResult::Won);
    let played = [timed, won, at_level(2, GameResult::Lost), won];
    let entries = played.map(|scored| (0, HistoryEntry::Game(scored, game("11-15"))));
    assert_eq!(
        by_strength(&read(&entries, 0).games),
        [(Effort::Level(2), [2, 0, 1]), (timed.strength, [0, 1, 0])]
    );
    let themes = [
        (0, Theme::Piece),
        (0, Theme::Piece),
        (1, Theme::Fork),
        (2, Theme::Fork),
    ];
    let entries = themes.map(|(on, theme)| (on, HistoryEntry::Overlooked(position(), theme)));
    assert_eq!(
        commonest(&read(&entries, 2).overlooked),
        [(Theme::Fork, 2), (Theme::Piece, 1)]
    );
}

#[test]
fn the_level_follows_the_score() {
    use GameResult::{Drawn, Lost, Won};
    let fit = |games: &[(u32, GameResult)]| {
        let games = Vec::from_iter(games.iter().map(|&(level, result)| at_level(level, result)));
        fitting_level(&games, 10, |strength| match strength {
            Effort::Level(level) => level,
            _ => unreachable!(),
        })
    };
    assert_eq!(fit(&[]), 1);
    assert_eq!(fit(&[(3, Won)]), 4);
    assert_eq!(fit(&[(3, Lost)]), 2);
    assert_eq!(fit(&[(3, Won), (3, Lost), (3, Drawn)]), 3);
    assert_eq!(fit(&[(1, Lost); 8]), 1);
    assert_eq!(fit(&[(10, Won); 8]), 10);
    // A loss to a far stronger level says nothing new, and old games drop out.
    assert_eq!(fit(&[(2, Won), (2, Lost), (10, Lost)]), 2);
    assert_eq!(fit(&[[(1, Lost); 8], [(6, Drawn); 8]].concat()), 6);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_to_one_line_leaves_the_others_whole(damaged in mangled_text(&text_of(&every_kind()))) {
        let sound = HistoryEntry::Erred("B:W32:B1".parse::<Position>().unwrap()).line(day(0), "pdn");
        let text = format!("{sound}{damaged}\n{}", HistoryEntry::<Position>::Lesson(77).line(day(0), "pdn"));
        let history = History::<Position>::read(&text, day(0));
        prop_assert!(history.due().any(|task| *task == Practice::Mistake("B:W32:B1".parse().unwrap())));
        prop_assert!(history.lessons.contains(&77));
    }
}
