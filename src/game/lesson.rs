//! A lesson is a few steps. A step is a position, the moves to find in it, and the words that go with them.

use std::collections::BTreeMap;

use super::{Rules, Theme};

#[derive(Clone)]
pub struct Lesson<P: Rules> {
    pub name: String,
    pub theme: Option<Theme>,
    pub steps: Vec<LessonStep<P>>,
}

/// The side to move at the start is the learner's.
#[derive(Clone)]
pub struct LessonStep<P: Rules> {
    pub start: P,
    /// By the moves so far, those that may follow, the main one first.
    pub moves: BTreeMap<Vec<P::Move>, Vec<P::Move>>,
    /// By the moves so far, the paragraphs that are then said.
    pub words: BTreeMap<Vec<P::Move>, Vec<String>>,
}

impl<P: Rules> LessonStep<P> {
    /// A step with no moves of its own is a win to be played out against the computer.
    pub fn is_played_out(&self) -> bool {
        self.moves_after(&[]).is_empty()
    }

    pub fn moves_after(&self, moves: &[P::Move]) -> &[P::Move] {
        self.moves.get(moves).map_or(&[], Vec::as_slice)
    }

    pub fn words_after(&self, moves: &[P::Move]) -> &[String] {
        self.words.get(moves).map_or(&[], Vec::as_slice)
    }
}

/// Where a person stands in a lesson.
#[derive(Clone)]
pub struct LessonPlace<P: Rules> {
    /// From 1.
    pub number: usize,
    pub lesson: Lesson<P>,
    /// The step, from 0.
    pub index: usize,
    /// How many moves had been made when the step's words were last looked for.
    pub told_after: Option<usize>,
}

impl<P: Rules> LessonPlace<P> {
    pub fn first(number: usize, lesson: Lesson<P>) -> Self {
        Self {
            number,
            lesson,
            index: 0,
            told_after: None,
        }
    }

    pub fn step(&self) -> &LessonStep<P> {
        &self.lesson.steps[self.index]
    }

    pub fn next(&self) -> Option<Self> {
        self.lesson.steps.get(self.index + 1)?;
        Some(Self {
            index: self.index + 1,
            ..Self::first(self.number, self.lesson.clone())
        })
    }
}
