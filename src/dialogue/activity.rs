//! What the person is doing, and how that changes as they play, step about and choose sides.

use super::exercise::{Exercise, Stage};
use crate::game::{ActivityKind, Game};

pub enum Activity<G: Game> {
    /// The computer moves whenever it has the turn.
    Playing,
    /// The computer waits for a new move, or to be given a side, since the person may want to step on.
    Reading {
        /// The line stood on was entered only to be read, so stepping back past its start leaves it.
        is_visit: bool,
    },
    /// The game in progress is untouched until the set-up is finished.
    SettingUp {
        set_up: G::SetUp,
        /// What goes on if the set-up is left unused.
        before: Box<Self>,
    },
    Exercise(Exercise<G::Position>),
}

impl<G: Game> Activity<G> {
    pub const READING: Self = Self::Reading { is_visit: false };

    pub fn kind(&self) -> ActivityKind {
        match self {
            Self::Playing => ActivityKind::Playing,
            Self::Reading { .. } => ActivityKind::Reading,
            Self::SettingUp { .. } => ActivityKind::SettingUp,
            Self::Exercise(_) => ActivityKind::Exercise,
        }
    }

    pub fn set_up(&self) -> Option<&G::SetUp> {
        match self {
            Self::SettingUp { set_up, .. } => Some(set_up),
            _ => None,
        }
    }

    pub fn exercise(&self) -> Option<&Exercise<G::Position>> {
        match self {
            Self::Exercise(exercise) => Some(exercise),
            _ => None,
        }
    }

    /// The exercise in which the person has yet to find the moves, so that nothing may give them away unasked.
    pub fn open_exercise(&self) -> Option<&Exercise<G::Position>> {
        self.exercise()
            .filter(|exercise| exercise.stage != Stage::Solved)
    }

    pub fn is_visit(&self) -> bool {
        matches!(self, Self::Reading { is_visit: true })
    }

    pub fn lets_computer_move(&self) -> bool {
        match self {
            Self::Playing => true,
            Self::Exercise(exercise) => exercise.stage == Stage::Solving,
            Self::Reading { .. } | Self::SettingUp { .. } => false,
        }
    }

    /// A turn was made, or the game was ended.
    pub fn follow_turn(&mut self) {
        match self {
            Self::Exercise(exercise) if exercise.is_played_out() => exercise.stage = Stage::Solving,
            _ => *self = Self::Playing,
        }
    }

    /// The person went to another place in the game.
    pub fn follow_step(&mut self) {
        match self {
            Self::Exercise(exercise) if exercise.is_played_out() => {
                exercise.stage = Stage::Stepping
            }
            Self::Reading { .. } => {}
            _ => *self = Self::READING,
        }
    }

    /// Ends an exercise that was only about the position stood on, as when that is left by a take-back.
    pub fn drop_single_try(&mut self) {
        if self
            .exercise()
            .is_some_and(|exercise| !exercise.is_played_out())
        {
            *self = Self::READING;
        }
    }

    /// Choosing sides ends reading, and turns an exercise into an ordinary game.
    pub fn follow_choice_of_sides(&mut self) {
        match self {
            Self::SettingUp { before, .. } => before.follow_choice_of_sides(),
            _ => *self = Self::Playing,
        }
    }

    /// In place of any set-up under way.
    pub fn begin_set_up(&mut self, set_up: G::SetUp) {
        self.drop_set_up();
        let before = Box::new(std::mem::replace(self, Self::Playing));
        *self = Self::SettingUp { set_up, before };
    }

    /// Goes back to what was being done before a set-up, and gives the set-up if there was one.
    pub fn drop_set_up(&mut self) -> Option<G::SetUp> {
        match std::mem::replace(self, Self::Playing) {
            Self::SettingUp { set_up, before } => {
                *self = *before;
                Some(set_up)
            }
            other => {
                *self = other;
                None
            }
        }
    }
}
