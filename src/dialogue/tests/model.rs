//! Any mixture of commands, saves, loads and resumes loses nothing.
//!
//! After each input, the game that `SA` would write is read back from its text and held against the one before.
//! A new command joins [`COMMANDS`]. If it adds to a game or takes from one, [`Model::check_change`] says how.

use std::collections::{BTreeSet, HashMap};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Act, Bench, GameId, Input, Tested, on_one_line};
use crate::checkers::Checkers;
use crate::game::{ActivityKind, Outcome, Rules, Seat};
use crate::qubic::Qubic;
use crate::record::pdn::testing::read_one;
use crate::record::{NodeId, Note, Record, Recorded};
use crate::testing::seeded;

/// `;` parts the lines of one entry.
const COMMANDS: &[&str] = &[
    "TB",
    "TB",
    "TB",
    "TB;TB",
    "GO",
    "GO",
    "GO 1",
    "GO 2",
    "GO 3",
    "GO 2.",
    "NX",
    "VA",
    "VA 1",
    "VA 2",
    "ML",
    "UP",
    "NE",
    "OL",
    "OL",
    "RU",
    "RE",
    "PA",
    "DR",
    "PN",
    "PN",
    "PB",
    "PLAY RED",
    "SM1",
    "LE 2",
    "^D;1",
    "HA;CO",
    "FL",
    "AN;1-3;9;30-32;;",
    "AN;1;^X",
    "^O;222;SP",
    "BA 12",
    "DI",
    "DI B:WK32:BK1",
    "LM",
    "LI",
    "BD",
    "EV",
    "HE",
    "SR 0",
    "TG",
    "TG EVENT Club night",
    "TG BLACK Ann",
    "TG RESULT 1-0",
    "TG PLYCOUNT 3",
    "TG EVENT ?",
    "SA saved",
    "LO saved",
    "LO noted",
    "LO bare",
    "SE noted",
    "PZ 1",
    "TU",
    "TU 3",
    "TR",
    "TR noted",
    "SC",
    "LE",
    "VI",
    "MU",
    "PAUSE",
    "PM",
    "AG",
    "AG",
    "WH",
    "BE",
    "WHY",
    "KI;KI",
    "CM one",
    "{two}",
    "CM",
    "CM -",
    "MK !",
    "MK -",
    "LI ALL",
    "BA ELEVEN",
    "CL 5+3",
];

const TAGS_ABOUT_THE_END: [&str; 3] = ["RESULT", "PLYCOUNT", "TERMINATION"];

#[derive(Clone, Debug)]
enum Step {
    Move(Index),
    /// The move that the line stood on goes on with, if it does.
    SameMove,
    Command(&'static str),
    CutAndUndo,
    Resume,
}

/// The turns that lead from the start to a position.
type Path = Vec<String>;

/// All that the text of a game holds.
#[derive(Clone, Debug, PartialEq)]
struct Saved {
    main_line: Path,
    lines: BTreeSet<Path>,
    notes: BTreeSet<(Path, String)>,
    /// By their names in upper case.
    tags: HashMap<String, String>,
    has_result: bool,
}

impl Saved {
    fn of<P: Recorded>(record: &Record<P>) -> Self {
        let text = record.to_text();
        let record = read_one::<P>(&text).unwrap();
        let result = match record.outcome() {
            Some(Outcome::Win(Seat::First)) => "1-0",
            Some(Outcome::Win(Seat::Second)) => "0-1",
            Some(Outcome::Draw) => "1/2-1/2",
            None => "",
        };
        assert!(text.contains(&format!("[Result \"{result}")), "{text}");

        let mut saved = Self {
            main_line: record.turns().map(|turn| turn.to_string()).collect(),
            lines: BTreeSet::new(),
            notes: BTreeSet::new(),
            tags: record
                .tags
                .0
                .iter()
                .map(|(name, value)| (name.to_uppercase(), value.clone()))
                .collect(),
            has_result: record.stated_outcome().is_some(),
        };
        let mut waiting = vec![(NodeId::ROOT, Path::new())];
        while let Some((id, path)) = waiting.pop() {
            let node = &record.tree[id];
            for note in node.introduction.iter().chain(&node.notes) {
                match note {
                    Note::Comment(text) => saved.notes.insert((path.clone(), text.clone())),
                    _ => note
                        .mark()
                        .is_some_and(|mark| saved.notes.insert((path.clone(), mark.to_owned()))),
                };
            }
            for child in node.children() {
                let turn = record.tree[child].turn().unwrap().to_string();
                waiting.push((child, [&path[..], &[turn]].concat()));
            }
            saved.lines.insert(path);
        }
        saved
    }
}

/// What is known of one game.
struct Known {
    saved: Saved,
    from_file: BTreeSet<Path>,
    /// Where the last take-back went, until play goes on or elsewhere.
    taken_back_to: Option<Path>,
}

struct Model<G: Tested> {
    bench: Bench<G>,
    games: HashMap<GameId, Known>,
    /// A game that was changed, and that no game has been changed or brought back since.
    changed_last: Option<GameId>,
}

/// What one input did, as the person sees it.
struct Event<'a> {
    /// Empty for the end of a search.
    line: &'a str,
    was_obeyed: bool,
    was_exercise: bool,
    was_over: bool,
    from: Path,
    to: Path,
    is_turn: bool,
}

impl<G: Tested> Model<G> {
    fn new(noted: &str, bare: &str) -> Self {
        let bench = Bench::new()
            .with_file("noted", noted)
            .with_file("bare", bare);
        let mut model = Self {
            bench,
            games: HashMap::new(),
            changed_last: None,
        };
        model.meet_game(BTreeSet::new());

        model
    }

    fn id(&self) -> GameId {
        self.bench.dialogue.state.games.id()
    }

    fn path(&self) -> Path {
        self.bench
            .dialogue
            .state
            .game()
            .turns_so_far()
            .map(|turn| turn.to_string())
            .collect()
    }

    fn saved(&self) -> Saved {
        Saved::of(&self.bench.dialogue.state.game().to_record())
    }

    fn meet_game(&mut self, from_file: BTreeSet<Path>) {
        let known = Known {
            saved: self.saved(),
            from_file,
            taken_back_to: None,
        };
        self.games.insert(self.id(), known);
    }

    fn take(&mut self, step: &Step) {
        let state = &self.bench.dialogue.state;
        let legal = state.cursor().position().legal_moves();
        let next = state
            .cursor()
            .next_node()
            .and_then(|next| state.game().tree()[next].turn());
        let script = match step {
            Step::Move(index) if !legal.is_empty() => index.get(&legal).to_string(),
            Step::SameMove if let Some(turn) = next => turn.to_string(),
            Step::Move(_) | Step::SameMove => return,
            Step::Command(lines) => (*lines).to_owned(),
            Step::CutAndUndo => return self.cut_and_undo(),
            Step::Resume => return self.resume(),
        };
        for line in script.split(';') {
            for act in self.bench.acts(line) {
                self.give(line, Some(act));
                self.finish_thinking();
            }
        }
    }

    fn cut_and_undo(&mut self) {
        let id = self.id();
        let before = self.saved();
        let path = self.path();
        if !self.bench.run("CUT").replies().starts_with("CUT ") {
            return;
        }
        let kept = before.lines.iter().filter(|line| !line.starts_with(&path));
        assert_eq!(self.saved().lines, kept.cloned().collect());

        self.bench.output.clear();
        for act in self.bench.acts("OL") {
            self.bench.send(Input::Act(act));
        }
        assert_eq!((self.saved(), self.path()), (before, path));
        self.changed_last = Some(id);

        self.finish_thinking();
    }

    fn finish_thinking(&mut self) {
        while self.bench.dialogue.state.purpose().is_some() {
            self.give("", None);
        }
    }

    fn resume(&mut self) {
        let id = self.id();
        let place = (self.path(), self.bench.prompt());
        if self.bench.dialogue.state.activity.set_up().is_some() || !self.bench.resume() {
            return;
        }
        let known = self.games.remove(&id).unwrap();
        assert_eq!(self.saved(), known.saved);
        assert_eq!((self.path(), self.bench.prompt()), place);
        self.games = HashMap::from([(self.id(), known)]);
        self.changed_last = Some(self.id());
        self.finish_thinking();
    }

    /// Gives an act, or else runs the search that is wanted.
    fn give(&mut self, line: &str, act: Option<Act>) {
        let id = self.id();
        let from = self.path();
        let was_exercise = self.bench.dialogue.state.activity.kind() == ActivityKind::Exercise;
        let was_over = self.bench.dialogue.state.cursor().is_over();
        self.bench.output.clear();
        match act {
            Some(act) => self.bench.send(Input::Act(act)),
            None => assert!(self.bench.think()),
        }
        let replies = self.bench.replies();
        if self.id() != id {
            self.check_switch(line);
        } else if line == "OL" && replies.starts_with("OLD GAME") {
            // The game as it was after a CUT, or before.
            self.meet_game(BTreeSet::new());
            self.changed_last = None;
        } else {
            let to = self.path();
            let is_move = line.starts_with(|first: char| first.is_ascii_digit())
                || ["PA", "pass"].contains(&line);
            let is_answer = line.is_empty() && !replies.contains("FIND A BETTER");
            let is_turn = (is_move || is_answer) && to.len() == from.len() + 1;
            self.check_change(&Event {
                line,
                was_obeyed: !replies.starts_with("WHAT?"),
                was_exercise,
                was_over,
                from,
                to,
                is_turn,
            });
        }
        if self.bench.dialogue.state.edited_set_up().is_some() {
            self.changed_last = None;
        }
        if let Some(changed) = self.changed_last {
            let kept = self.bench.dialogue.games_to_save().remove(0);
            assert_eq!(kept.id, changed, "--save keeps another game after {line}");
            assert_eq!(
                Saved::of(&kept.record).lines,
                self.games[&changed].saved.lines
            );
        }
    }

    /// Another game has become the one in progress.
    fn check_switch(&mut self, line: &str) {
        if let Some(known) = self.games.get(&self.id()) {
            assert_eq!(self.saved(), known.saved);
            self.changed_last = None;
        } else if let Some(name) = line.strip_prefix("LO ") {
            let in_file = Saved::of(&read_one::<G::Position>(&self.bench.files.0[name]).unwrap());
            assert_eq!(self.saved(), in_file);
            self.meet_game(in_file.lines);
        } else {
            self.meet_game(BTreeSet::new());
            if self.bench.dialogue.state.games.is_changed_last() {
                let opens_only = ["NE", "RU", "RE", "BA ", "PZ ", "TU", "TR"]
                    .iter()
                    .any(|start| line.starts_with(start));
                assert!(!opens_only, "{line} displaced the game");
                self.changed_last = Some(self.id());
            }
        }
    }

    fn check_change(&mut self, event: &Event) {
        let id = self.id();
        let after = self.saved();
        let text = on_one_line(&self.bench.dialogue.state.game().to_record().to_text());
        let known = self.games.get_mut(&id).unwrap();
        let before = std::mem::replace(&mut known.saved, after.clone());
        let line = if event.was_obeyed { event.line } else { "" };
        let is_take_back = line == "TB";
        let is_review = event.line.is_empty() && !event.is_turn;
        let has_ended = after.has_result && (is_review || ["RE", "DR"].contains(&line));

        // The main line.
        let goes_on = event.from == before.main_line && !before.has_result;
        let follows_take_back = known.taken_back_to.as_ref() == Some(&event.from);
        if event.is_turn && goes_on {
            assert_eq!(after.main_line, event.to, "the game did not go on: {text}");
        } else if event.is_turn && follows_take_back {
            assert!(
                after.main_line.starts_with(&event.to),
                "the take-back did not hold: {text}"
            );
        } else if line == "UP" {
            assert!(after.main_line.starts_with(&event.to), "{text}");
        } else if after.main_line != before.main_line {
            let is_cut_here =
                after.main_line == event.to && (is_take_back || (has_ended && follows_take_back));
            // Stepping on, or a note that comes to hang on them, brings back the turns that were taken back.
            let is_restored = !event.is_turn && after.main_line.starts_with(&before.main_line);
            assert!(
                is_cut_here || is_restored,
                "{line} changed the main line: {text}"
            );
        }
        if is_take_back {
            let is_at_end_of_play = self.bench.dialogue.state.game().is_at_end_of_play();
            let is_own_unfinished = known.from_file.is_empty() && goes_on && event.to != event.from;
            assert!(
                is_at_end_of_play || !is_own_unfinished || event.was_over,
                "TB only stepped back: {text}"
            );
            known.taken_back_to = is_at_end_of_play.then(|| event.to.clone());
        } else if event.is_turn
            && follows_take_back
            && (after.main_line != event.to || after.has_result)
        {
            known.taken_back_to = Some(event.to.clone());
        } else if event.from != event.to
            || ["GO", "NX", "VA ", "ML", "UP", "TG RESULT"]
                .iter()
                .any(|step| line.starts_with(step))
        {
            known.taken_back_to = None;
        }

        // Moves and notes.
        assert!(
            !event.is_turn || after.lines.contains(&event.to),
            "a turn is missing: {text}"
        );

        for lost in before.lines.difference(&after.lines) {
            let is_droppable = !before.has_result
                && before.main_line.starts_with(lost)
                && !known.from_file.contains(lost);
            assert!(
                (is_take_back || follows_take_back) && is_droppable && lost.len() > event.to.len(),
                "{line} lost {lost:?}: {text}"
            );
        }
        for lost in before.notes.difference(&after.notes) {
            // A second review replaces the first one's verdicts, but never what a file said.
            let is_verdict = is_review && !["one", "two", "!"].contains(&lost.1.as_str());
            let is_replaced = lost.0 == event.to && (line == "CM -" || line.starts_with("MK "));
            assert!(is_verdict || is_replaced, "{line} lost {lost:?}: {text}");
        }
        let typed_note = match line {
            "CM one" | "{two}" => line.trim_start_matches("CM ").trim_matches(['{', '}']),
            "MK !" => "!",
            _ => "",
        };
        let has_note =
            |(path, note): &(Path, String)| *path == event.to && note.contains(typed_note);
        assert!(
            typed_note.is_empty() || after.notes.iter().any(has_note),
            "{line} is missing: {text}"
        );
        let is_edit = !typed_note.is_empty() || ["CM -", "MK -", "CL 5+3", "UP"].contains(&line);

        // Tags.
        let (typed_name, typed_value) = line
            .strip_prefix("TG ")
            .and_then(|rest| rest.split_once(' '))
            .unwrap_or_default();
        if !typed_name.is_empty() {
            let expected = Some(typed_value).filter(|&value| value != "?");
            assert_eq!(
                after.tags.get(typed_name).map(String::as_str),
                expected,
                "{text}"
            );
        }
        let has_new_end = after.main_line != before.main_line || has_ended || line == "UP";
        for (name, value) in &before.tags {
            if name == typed_name {
                continue;
            }
            let kept = after.tags.get(name) == Some(value);
            if TAGS_ABOUT_THE_END.contains(&name.as_str()) {
                assert!(kept || has_new_end, "{line} lost {name}: {text}");
                assert!(
                    !kept || name == "RESULT" || after.main_line == before.main_line,
                    "{line} left {name}: {text}"
                );
            } else {
                let is_credit = event.is_turn
                    && (value.starts_with("Player") || value.starts_with("pqs (") || value == "?");
                assert!(kept || is_credit, "{line} lost {name}: {text}");
            }
        }

        // What --save keeps. A game from a file is surely no problem's.
        let is_kept = self.bench.dialogue.state.games.is_changed_last();
        let is_typed =
            (event.is_turn && !event.line.is_empty()) || !typed_name.is_empty() || is_edit;
        if is_typed && !event.was_exercise && known.from_file.len() > 1 {
            assert!(is_kept, "{line} is not kept");
        }
        if is_kept {
            let is_change = is_typed || event.line.is_empty() || ["RE", "DR"].contains(&line);
            let has_displaced = self.changed_last.is_some_and(|last| last != id);
            assert!(is_change || !has_displaced, "{line} displaced the game");
            self.changed_last = Some(id);
        }
    }
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        8 => any::<Index>().prop_map(Step::Move),
        1 => Just(Step::SameMove),
        12 => select(COMMANDS).prop_map(Step::Command),
        1 => Just(Step::CutAndUndo),
        1 => Just(Step::Resume),
    ];
    vec(step, 0..60)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nothing_typed_or_loaded_in_checkers_is_lost(steps in steps()) {
        let noted = "[Black \"Al\"] [Result \"0-1\"] [PlyCount \"3\"] 1. 11-15 {one} 23-19! (1... 22-18 {two}) 2. 8-11 *";
        let mut model = Model::<Checkers>::new(noted, "1. 9-13 22-18 *");
        for step in &steps {
            model.take(step);
        }
    }

    #[test]
    fn nothing_typed_or_loaded_in_the_cube_is_lost(steps in steps()) {
        let noted = "[Black \"Al\"] [Result \"0-1\"] 1. 1-1-1 {one} 2-2-2! (1... 3-3-3 {two}) 2. 4-4-4 *";
        let mut model = Model::<Qubic>::new(noted, "1. 1-1-2 2-2-3 *");
        for step in &steps {
            model.take(step);
        }
    }
}
