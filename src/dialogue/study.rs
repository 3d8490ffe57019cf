//! What the coach remembers between commands: advice, a post-mortem, the exercise in hand and the problems solved.

use super::protocol::Search;
use crate::game::{Rules, Seat, Sides};
use crate::record::NodeId;
use crate::record::problem::Aim;
use crate::record::review::Review;
use crate::search::Analysis;

pub struct Study<P: Rules> {
    /// `KI`.
    pub kibitzer_is_on: bool,
    /// The problems solved in this run, and at a terminal those of earlier runs.
    pub solved: Vec<P>,
    /// The collection and the number of the problem that was set last. The built-in collection has no name.
    pub last_problem: Option<(Option<String>, usize)>,
    /// How far a long piece of work has got.
    pub progress: Option<String>,
    /// The search under way is `BE`'s, so its lines are shown as they come.
    pub shows_advice: bool,
    pub of_game: GameStudy<P>,
    pub of_position: PositionStudy<P>,
    /// The game and the node that those two are about.
    subject: (usize, NodeId),
}

/// What is forgotten when another game begins.
pub struct GameStudy<P: Rules> {
    pub post_mortem: Option<PostMortem<P>>,
    pub problem: Option<SetProblem<P>>,
}

/// What is forgotten when the cursor moves.
pub struct PositionStudy<P: Rules> {
    /// From `BE` or the kibitzer. It deepens while the search goes on.
    pub advice: Option<Analysis<P::Move>>,
    /// The kibitzer's search beside the prompt.
    pub kibitzer: Option<Search>,
    pub kibitzer_has_spoken: bool,
    /// `AG` has asked for a better move here. It holds the number of turns that came before the mistake.
    pub retry: Option<usize>,
}

pub struct PostMortem<P: Rules> {
    pub review: Review<P>,
    /// Whose mistakes `AG` goes to.
    pub students: Sides,
    /// The turn from which `AG` looks for the next mistake. It is 0 unless `AG` is part of the way through them.
    pub next_turn: usize,
}

pub struct SetProblem<P> {
    pub start: P,
    pub solver: Seat,
    pub aim: Aim,
    /// `PROBLEM 12: RED TO PLAY AND WIN`.
    pub heading: String,
    pub is_solved: bool,
}

impl<P: Rules> Study<P> {
    pub fn new() -> Self {
        Self {
            kibitzer_is_on: false,
            solved: Vec::new(),
            last_problem: None,
            progress: None,
            shows_advice: false,
            of_game: GameStudy {
                post_mortem: None,
                problem: None,
            },
            of_position: PositionStudy {
                advice: None,
                kibitzer: None,
                kibitzer_has_spoken: false,
                retry: None,
            },
            subject: (0, NodeId::ROOT),
        }
    }

    /// Forgets whatever is about some other game or position than this.
    pub fn follow(&mut self, game: usize, node: NodeId) {
        if self.subject.0 != game {
            self.of_game = Self::new().of_game;
        }
        if std::mem::replace(&mut self.subject, (game, node)) != (game, node) {
            self.of_position = Self::new().of_position;
        }
    }

    pub fn open_problem(&self) -> Option<&SetProblem<P>> {
        self.of_game
            .problem
            .as_ref()
            .filter(|problem| !problem.is_solved)
    }

    /// Whether the person is to find a move unaided, so that nothing may give it away unasked.
    pub fn is_exercise(&self) -> bool {
        self.open_problem().is_some() || self.of_position.retry.is_some()
    }
}
