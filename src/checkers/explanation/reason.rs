//! A reason is a short line in which the side to move, the attacker, gains something: pieces, the game, the opposition
//! or a king.

use super::replay::{Idea, Ply, ReplayedLine};
use super::tactics::{TacticGoal, TacticSearch, lead};
use crate::checkers::{Move, Position};
use crate::game::{Rules, Theme};

/// A line in which the attacker makes more plain steps than this, or that has more plies, is no short reason.
pub const MOST_STEPS: u32 = 5;
const MOST_PLIES: usize = 11;
/// A search of more steps is slow, so it is made only where the judge's line shows a gain.
const QUICK_STEPS: u32 = 2;
/// A single that is let through crowns within so many moves.
const MOVES_TO_CROWN: u32 = 4;
/// The opposition must be reached within so many plies.
const PLIES_TO_OPPOSITION: usize = 5;
/// If both moves lose pieces, the worse may lose up to this many.
const LARGEST_GAIN: i32 = 4;

pub struct Reason {
    pub replay: ReplayedLine,
    pub idea: Idea,
}

impl Reason {
    fn of(start: &Position, line: &[Move]) -> Option<Self> {
        let replay = ReplayedLine::new(start, line);
        let idea = replay.idea()?;
        (line.len() <= MOST_PLIES).then_some(Self { replay, idea })
    }

    fn plies(&self) -> usize {
        self.replay.plies.len()
    }

    pub fn theme(&self) -> Theme {
        self.replay.theme(self.idea)
    }
}

/// What does the side to move gain from `start`, that it would not gain from the `other` position?
pub struct Question<'a> {
    pub start: Position,
    /// The judge's line from `start`.
    pub line: &'a [Move],
    pub other: Option<Position>,
}

impl Question<'_> {
    /// Pieces or the opposition, whichever comes sooner.
    pub fn main_reason(&self, most_steps: u32) -> Option<Reason> {
        match (self.forced_gain(most_steps), self.opposition()) {
            (Some(gain), Some(opposition)) if opposition.plies() < gain.plies() => Some(opposition),
            (gain, opposition) => gain.or(opposition),
        }
    }

    /// A reason that is less sure or less telling than a main one.
    pub fn lesser_reason(&self) -> Option<Reason> {
        self.expected_gain().or_else(|| self.crowning())
    }

    pub fn forced_gain(&self, mut most_steps: u32) -> Option<Reason> {
        if !self.line_reaches(self.goal(1)) {
            most_steps = most_steps.min(QUICK_STEPS);
        }
        for gain in 1..=LARGEST_GAIN {
            let mut search = TacticSearch::new(self.goal(gain));
            let (line, steps) = self.forced_line(&mut search, most_steps)?;
            if !self.follows_anyway(&mut search, steps) {
                return Reason::of(&self.start, &line);
            }
        }
        None
    }

    /// A gain of pieces in the judge's own line, which the defender puts up with since all else is worse.
    fn expected_gain(&self) -> Option<Reason> {
        let goal = self.goal(1);
        let mut search = TacticSearch::new(goal);
        let plies = ReplayedLine::new(&self.start, self.line).plies;
        let last = plies.iter().position(|ply| search.is_over(&ply.after()))?;
        let last_at_rest = plies[last..].iter().rfind(|ply| !ply.after().has_jump())?;
        let is_given_back = lead(&last_at_rest.after(), goal.attacker) < goal.lead;
        if is_given_back || self.follows_anyway(&mut search, QUICK_STEPS) {
            return None;
        }
        Reason::of(&self.start, &self.line[..=last])
    }

    /// A single runs to the king row. Only the first move may be another piece's, to open the way.
    fn crowning(&self) -> Option<Reason> {
        let goal = TacticGoal {
            kings: self.start.kings(self.start.side_to_move()).len() + 1,
            ..self.goal(0)
        };
        if !self.line_reaches(goal) {
            return None;
        }
        let mut search = TacticSearch::new(goal);
        let (line, steps) = self.forced_line(&mut search, MOVES_TO_CROWN)?;
        let run: Vec<&Move> = line.iter().step_by(2).skip(1).collect();
        let is_one_piece = run
            .array_windows()
            .all(|[one, next]| one.to() == next.from());
        let is_short = run.len() < MOVES_TO_CROWN as usize;
        if !is_one_piece || !is_short || self.follows_anyway(&mut search, steps) {
            return None;
        }
        // A piece that is taken and lost again meets this goal too.
        Reason::of(&self.start, &line).filter(|reason| reason.idea == Idea::Crown)
    }

    /// Whether the judge's line meets the goal at some point where no jump is pending.
    fn line_reaches(&self, goal: TacticGoal) -> bool {
        let plies = ReplayedLine::new(&self.start, self.line).plies;
        plies.iter().map(Ply::after).any(|position| {
            let is_met = goal.is_met(&position) || position.outcome().is_some();
            is_met && !position.has_jump()
        })
    }

    fn opposition(&self) -> Option<Reason> {
        let replay = (1..=self.line.len().min(PLIES_TO_OPPOSITION))
            .map(|plies| ReplayedLine::new(&self.start, &self.line[..plies]))
            .find(ReplayedLine::ends_in_opposition)?;
        Some(Reason {
            replay,
            idea: Idea::Opposition,
        })
    }

    fn goal(&self, gain: i32) -> TacticGoal {
        let attacker = self.start.side_to_move();
        TacticGoal {
            attacker,
            lead: lead(&self.start, attacker) + gain,
            kings: 0,
        }
    }

    /// The shortest forced line to the goal, and its steps. The first move is the judge's, since counting pieces cannot
    /// tell whether another is sound.
    fn forced_line(&self, search: &mut TacticSearch, most_steps: u32) -> Option<(Vec<Move>, u32)> {
        let (&first, expected) = self.line.split_first()?;
        let first_steps = u32::from(!first.is_jump());
        let next = self.start.play(first);
        let steps = search.steps_needed(&next, most_steps.checked_sub(first_steps)?)?;
        let rest = search.line(&next, steps, expected)?;
        Some(([&[first], &rest[..]].concat(), first_steps + steps))
    }

    /// Whether the attacker reaches the goal about as soon from the other position.
    fn follows_anyway(&self, search: &mut TacticSearch, steps: u32) -> bool {
        self.other
            .is_some_and(|other| search.steps_needed(&other, steps + 1).is_some())
    }
}
