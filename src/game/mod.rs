//! What a game must provide, and the vocabulary that both games share. It does no I/O.

mod command;
mod explanation;
mod interface;
mod lesson;
mod picture;
mod rules;
mod strokes;
mod time_control;

pub use command::{
    ALL_BUT_SET_UP, ANY_ACTIVITY, ActivityKind, Allowed, Argument, Command, Group, Name, Obeyed,
    PLAY_OR_READING, Refusal, Reply,
};
pub use explanation::{Case, Explain, Explanation, Ruling, Standing, Theme, listed};
pub use interface::{Actions, FirstMoves, Game, GameInfo, InstantWord, MoveOf, SetUp};
pub use lesson::{Lesson, LessonPlace, LessonStep};
pub use picture::{Emphasis, GridPlace, Mark, Pen, Picture, Shape, Spot, SpotId};
pub use rules::{Ending, Outcome, Rules, Seat, Sides, Turn};
pub use time_control::TimeControl;
