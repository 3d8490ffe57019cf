//! Reads the built-in lessons, which are records: one for each step.
//!
//! Records that follow one another with the same Event tag are one lesson, of that name. A comment before the first
//! move sets the task, and one after a move is said once it has been made. A variation is another move that will do.
//!
//! A paper names a lesson by its number and shows none of its positions, so neither may change. The words may.

use std::collections::BTreeMap;

use super::pdn::PdnReader;
use super::{NodeId, Record, Recorded, tags};
use crate::game::{Explain, Lesson, LessonStep, Rules, Theme, Turn};

/// On a lesson's first record, the theme that it teaches.
const THEME_TAG: &str = "Theme";

/// A test has found the text sound.
pub fn read_lessons<P: Recorded + Explain>(text: &str) -> Vec<Lesson<P>> {
    let mut lessons: Vec<Lesson<P>> = Vec::new();
    for game in PdnReader::of::<P>(text.as_bytes()) {
        let game = game.expect("the lessons are text");
        let record = game.replay::<P>().expect("the lessons are legal").record;
        let name = record.tags.get(tags::EVENT).unwrap_or_default();
        if let Some(lesson) = lessons.last_mut().filter(|lesson| lesson.name == name) {
            lesson.steps.push(step_of(&record));
            continue;
        }
        let theme = record.tags.get(THEME_TAG);
        lessons.push(Lesson {
            name: name.to_owned(),
            theme: theme.and_then(|name| Theme::named(name, P::THEMES)),
            steps: vec![step_of(&record)],
        });
    }
    lessons
}

fn step_of<P: Rules>(record: &Record<P>) -> LessonStep<P> {
    let mut step = LessonStep {
        start: record.start(),
        moves: BTreeMap::new(),
        words: BTreeMap::new(),
    };
    let mut waiting = vec![(NodeId::ROOT, Vec::new())];
    while let Some((id, so_far)) = waiting.pop() {
        let node = &record.tree[id];
        let mut next = Vec::new();
        for child in node.children() {
            if let Some(Turn::Move(made)) = record.tree[child].turn() {
                next.push(made);
                waiting.push((child, [&so_far[..], &[made]].concat()));
            }
        }
        let words = node.comments().map(str::to_owned).collect();
        step.words.insert(so_far.clone(), words);
        step.moves.insert(so_far, next);
    }
    step
}
