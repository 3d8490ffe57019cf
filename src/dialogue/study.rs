//! What the coach remembers between commands: advice, a post-mortem and the exercises that were set last.

use super::demonstration::Demonstration;
use super::protocol::GameId;
use super::thinking::Search;
use crate::game::{Game, MoveOf, Rules, Sides};
use crate::record::NodeId;
use crate::record::history::Practice;
use crate::record::judge::{Advice, Review};

pub struct Study<G: Game> {
    /// `KI`.
    pub kibitzer_is_on: bool,
    /// The number of the lesson that was begun last, or 0.
    pub last_lesson: usize,
    /// What `TR` set last.
    pub last_task: Option<Practice<G::Position>>,
    /// The collection and the number of the problem that was set last. The built-in collection has no name.
    pub last_problem: Option<(Option<String>, usize)>,
    /// Forgotten when another game begins.
    pub post_mortem: Option<PostMortem<G::Position>>,
    pub of_position: PositionStudy<G>,
    /// The game and the node that those two are about.
    subject: Option<(GameId, NodeId)>,
}

/// What is forgotten when the cursor moves.
pub struct PositionStudy<G: Game> {
    /// From `BE` or the kibitzer. The best move comes first, and the list grows while the judge goes on.
    pub advice: Vec<Advice<MoveOf<G>>>,
    /// The kibitzer's search beside the prompt.
    pub kibitzer: Option<Search<G>>,
    pub kibitzer_has_spoken: bool,
    /// By `SE`, so that a game that is loaded by its number opens here.
    pub was_searched_for: bool,
    /// The latest move that was tried here in an exercise, for `WHY`.
    pub last_try: Option<MoveOf<G>>,
    pub demonstration: Option<Demonstration<G>>,
}

impl<G: Game> PositionStudy<G> {
    pub fn new() -> Self {
        Self {
            advice: Vec::new(),
            kibitzer: None,
            kibitzer_has_spoken: false,
            was_searched_for: false,
            last_try: None,
            demonstration: None,
        }
    }
}

pub struct PostMortem<P: Rules> {
    /// The last node of the line that it is about.
    pub last: NodeId,
    /// None if it was only read from a paper.
    pub review: Option<Review<P>>,
    /// Whose mistakes `PM` tells of and `AG` goes to.
    pub students: Sides,
    /// The mistakes that `AG` has gone to, each by the number of turns before it. Empty again after the last.
    pub retried: Vec<usize>,
}

impl<G: Game> Study<G> {
    pub fn new() -> Self {
        Self {
            kibitzer_is_on: false,
            last_lesson: 0,
            last_task: None,
            last_problem: None,
            post_mortem: None,
            of_position: PositionStudy::new(),
            subject: None,
        }
    }

    pub fn review(&self) -> Option<&Review<G::Position>> {
        self.post_mortem.as_ref()?.review.as_ref()
    }

    /// For when turns have been deleted from the game, or brought back.
    pub fn forget_game(&mut self) {
        self.post_mortem = None;
        self.of_position = PositionStudy::new();
    }

    /// Forgets whatever is about some other game or position than this.
    pub fn follow(&mut self, game: GameId, node: NodeId) {
        if self.subject.is_some_and(|(earlier, _)| earlier != game) {
            self.post_mortem = None;
        }
        if self.subject != Some((game, node)) {
            self.of_position = PositionStudy::new();
        }
        self.subject = Some((game, node));
    }
}
