//! A lesson is a few steps, and a step is a record: a position, the moves to find in it, and the words that go with them.
//!
//! Records that follow one another with the same Event tag are one lesson, of that name. The side to move is the
//! learner's. A comment before the first move sets the task, and one after a move is said once it has been made.
//! A step with no moves is played out against the computer, to the result in its Result tag.

use super::pdn::PdnReader;
use super::{NodeId, Record, Recorded, tags};
use crate::game::{Explain, Rules, Theme, Turn};

/// On a lesson's first record, the theme that it teaches.
const THEME_TAG: &str = "Theme";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson<P: Rules> {
    pub name: String,
    pub theme: Option<Theme>,
    pub steps: Vec<Step<P>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<P: Rules>(pub Record<P>);

/// Reads the built-in lessons, which a test has found sound.
pub fn read_lessons<P: Recorded + Explain>(text: &str) -> Vec<Lesson<P>> {
    let mut lessons: Vec<Lesson<P>> = Vec::new();
    for game in PdnReader::new(text.as_bytes()) {
        let game = game.expect("the lessons are text");
        let record = game.replay::<P>().expect("the lessons are legal").record;
        let name = record.tags.get(tags::EVENT).unwrap_or_default();
        if let Some(lesson) = lessons.last_mut().filter(|lesson| lesson.name == name) {
            lesson.steps.push(Step(record));
            continue;
        }
        let theme = record.tags.get(THEME_TAG);
        lessons.push(Lesson {
            name: name.to_owned(),
            theme: theme.and_then(|name| Theme::named(name, P::THEMES)),
            steps: vec![Step(record)],
        });
    }
    lessons
}

impl<P: Rules> Step<P> {
    pub fn is_played_out(&self) -> bool {
        self.moves_after(&[]).is_empty()
    }

    /// The step's own moves after these turns, the main one first.
    pub fn moves_after(&self, turns: &[Turn<P::Move>]) -> Vec<P::Move> {
        let tree = &self.0.tree;
        let Some(node) = self.node_after(turns) else {
            return Vec::new();
        };
        let next_turns = tree[node].children().map(|child| tree[child].turn());
        next_turns
            .filter_map(|turn| match turn {
                Some(Turn::Move(made)) => Some(made),
                _ => None,
            })
            .collect()
    }

    /// What is said after these turns, a paragraph at a time.
    pub fn words_after(&self, turns: &[Turn<P::Move>]) -> Vec<&str> {
        match self.node_after(turns) {
            Some(node) => self.0.tree[node].comments().collect(),
            None => Vec::new(),
        }
    }

    fn node_after(&self, turns: &[Turn<P::Move>]) -> Option<NodeId> {
        let tree = &self.0.tree;
        turns
            .iter()
            .try_fold(NodeId::ROOT, |node, &turn| tree.child_by(node, turn))
    }
}
