//! Finds the reason for the judge's verdict on a checkers move.
//!
//! A reason is a short line in which one side, the attacker, gains something: pieces, the game, the opposition or a
//! king. It explains a mistake only if the same gain does not follow the other move too.

mod replay;
mod tactics;
mod words;

use self::replay::{Idea, Pieces, Replay};
use self::tactics::{Goal, MOST_STEPS, Search, lead};
use super::{Move, Position, Side};
use crate::game::Rules;
use crate::record::explanation::{Case, Explain, Explanation, Theme};

/// A longer line is no short reason.
const MOST_PLIES: usize = 14;
/// A good move's gain is told only if it is this plain.
const PLAIN_PLIES: usize = 7;
/// The opposition must be reached within so many plies.
const PLIES_TO_OPPOSITION: usize = 5;
/// If both moves lose pieces, the worse may lose up to this many.
const LARGEST_GAIN: i32 = 4;

struct Reason {
    replay: Replay,
    idea: Idea,
}

impl Explain for Position {
    const THEMES: &'static [Theme] = &[
        Theme::Piece,
        Theme::TwoForOne,
        Theme::ThreeForTwo,
        Theme::Shot,
        Theme::InAndOut,
        Theme::Breeches,
        Theme::Fork,
        Theme::Squeeze,
        Theme::Trap,
        Theme::Crown,
        Theme::Opposition,
        Theme::Block,
    ];

    fn explain(case: &Case<Self>) -> Explanation<Move> {
        if case.is_mistake {
            explain_mistake(case)
        } else {
            explain_sound_move(case)
        }
    }

    fn theme_of_win(&self, line: &[Move]) -> Option<Theme> {
        line.first()?;
        let question = Question {
            position: *self,
            attacker: self.side_to_move(),
            line,
            other: None,
        };
        let reason = question.main_reason().or_else(|| question.crowning())?;
        Some(reason.replay.theme(reason.idea))
    }
}

fn explain_mistake(case: &Case<Position>) -> Explanation<Move> {
    let chosen = case.played.moves[0];
    let allows = Question::of_loss(case);
    let misses = Question {
        position: case.position,
        attacker: case.position.side_to_move(),
        line: &case.best.moves,
        other: Some(chosen),
    };
    let finders = [
        Question::main_reason,
        Question::expected_gain,
        Question::crowning,
    ];
    for find in finders {
        let allowed = find(&allows);
        let missed = find(&misses);
        let is_miss_plainer = match (&allowed, &missed) {
            (Some(allowed), Some(missed)) => missed.plies() + 1 < allowed.plies(),
            _ => false,
        };
        if let Some(reason) = allowed.filter(|_| !is_miss_plainer) {
            let fault = words::allowed(&reason.replay, reason.idea);
            return reason.told(format!("{chosen} {fault}"), 1);
        }
        if let Some(reason) = missed {
            let fault = words::missed(&reason.replay, reason.idea);
            return reason.told(format!("{chosen} {fault}"), 0);
        }
    }
    Explanation::without_reason(case.played, case.best)
}

fn explain_sound_move(case: &Case<Position>) -> Explanation<Move> {
    let position = case.position;
    let mover = position.side_to_move();
    let chosen = case.played.moves[0];
    let value = case.played.value;
    let plainly = |words: String| Explanation {
        theme: None,
        words: words.to_uppercase(),
        line: vec![chosen],
    };
    if position.legal_moves().len() == 1 {
        return plainly(format!("{chosen} IS THE ONLY MOVE."));
    }
    // The judge blames nothing that leaves the result as it was, but a piece thrown away must not be called good.
    if value.score < case.best.value.score
        && let Some(reason) = Question::of_loss(case).forced_gain(1)
    {
        let fault = words::allowed(&reason.replay, reason.idea);
        let mut explanation = reason.told(format!("{chosen} {fault}"), 1);
        explanation.words += " THAT SHOULD NOT CHANGE THE RESULT.";
        return explanation;
    }
    if value.is_decided() && !value.is_won() {
        return plainly(format!("{chosen} IS NO MISTAKE: {mover} WAS LOST ALREADY."));
    }
    let gains = Question {
        position,
        attacker: mover,
        line: &case.played.moves,
        other: None,
    };
    if let Some(reason) = gains
        .main_reason()
        .filter(|reason| reason.plies() <= PLAIN_PLIES)
    {
        let merit = words::achieved(&reason.replay, reason.idea);
        return reason.told(format!("{chosen} IS GOOD, AND {merit}"), 0);
    }
    let after = position.play(chosen);
    if let Some(jump) = threat(&after) {
        let threatened = words::pieces(Pieces::on(jump.captured(), &after));
        let squares = words::squares(jump.captured());
        return plainly(format!(
            "{chosen} IS GOOD, AND THREATENS {threatened} ON {squares}."
        ));
    }
    if value.is_won() {
        return plainly(format!("{chosen} IS GOOD, AND KEEPS THE WIN."));
    }
    plainly(format!("{chosen} IS GOOD."))
}

/// The jump with which the side that has just moved would win material, if it could move again.
fn threat(position: &Position) -> Option<Move> {
    let again = position.pass();
    if position.has_jump() || !again.has_jump() {
        return None;
    }
    let attacker = again.side_to_move();
    let mut search = Search::new(Goal {
        attacker,
        lead: lead(position, attacker) + 1,
        kings: 0,
    });
    search.steps_needed(&again, 0)?;
    search.line(&again, 0, &[]).first().copied()
}

impl Reason {
    fn of(replay: Replay) -> Option<Self> {
        let idea = replay.idea()?;
        (replay.plies.len() <= MOST_PLIES).then_some(Self { replay, idea })
    }

    fn plies(&self) -> usize {
        self.replay.plies.len()
    }

    /// The heading, and then the line from the ply `from` on.
    fn told(&self, heading: String, from: usize) -> Explanation<Move> {
        let play = words::play(&self.replay, self.idea, from);
        Explanation {
            theme: Some(self.replay.theme(self.idea)),
            words: format!("{heading}: {play}").to_uppercase(),
            line: self.replay.moves(),
        }
    }
}

/// What does the attacker gain after the first move of `line`, that it would not after the `other` move?
struct Question<'a> {
    position: Position,
    attacker: Side,
    /// The judge's.
    line: &'a [Move],
    other: Option<Move>,
}

impl<'a> Question<'a> {
    fn of_loss(case: &Case<'a, Position>) -> Self {
        Self {
            position: case.position,
            attacker: !case.position.side_to_move(),
            line: &case.played.moves,
            other: case.best.moves.first().copied(),
        }
    }

    /// Pieces or the opposition, whichever comes sooner.
    fn main_reason(&self) -> Option<Reason> {
        match (self.forced_gain(MOST_STEPS), self.opposition()) {
            (Some(gain), Some(opposition)) if opposition.plies() < gain.plies() => Some(opposition),
            (gain, opposition) => gain.or(opposition),
        }
    }

    /// The attacker's lead before it has made a move.
    fn first_lead(&self) -> i32 {
        if self.attacker == self.position.side_to_move() {
            lead(&self.position, self.attacker)
        } else {
            lead(&self.position.play(self.line[0]), self.attacker)
        }
    }

    fn goals(&self) -> impl Iterator<Item = Goal> {
        (1..=LARGEST_GAIN).map(|gain| Goal {
            attacker: self.attacker,
            lead: self.first_lead() + gain,
            kings: 0,
        })
    }

    fn forced_gain(&self, most_steps: u32) -> Option<Reason> {
        for goal in self.goals() {
            let mut search = Search::new(goal);
            let (line, steps) = self.forced_line(&mut search, most_steps)?;
            if !self.follows_anyway(&mut search, steps) {
                return Reason::of(Replay::new(&self.position, &line, self.attacker));
            }
        }
        None
    }

    fn crowning(&self) -> Option<Reason> {
        let mut search = Search::new(Goal {
            attacker: self.attacker,
            lead: self.first_lead(),
            kings: self.position.kings(self.attacker).len() + 1,
        });
        let (line, steps) = self.forced_line(&mut search, MOST_STEPS)?;
        if self.follows_anyway(&mut search, steps + 1) {
            return None;
        }
        Reason::of(Replay::new(&self.position, &line, self.attacker))
    }

    /// The shortest forced line to the goal, and its steps. The attacker's first move is the judge's, since counting
    /// pieces cannot tell whether another is sound.
    fn forced_line(&self, search: &mut Search, most_steps: u32) -> Option<(Vec<Move>, u32)> {
        let is_reply = self.attacker != self.position.side_to_move();
        let fixed = &self.line[..self.line.len().min(1 + usize::from(is_reply))];
        let start = Replay::new(&self.position, fixed, self.attacker).end();
        let steps = search.steps_needed(&start, most_steps)?;
        let rest = search.line(&start, steps, &self.line[fixed.len()..]);
        let line = [fixed, &rest].concat();
        let end = Replay::new(&self.position, &line, self.attacker).end();
        search.is_over(&end).then_some((line, steps))
    }

    /// Whether the attacker reaches the goal about as soon after the other move.
    fn follows_anyway(&self, search: &mut Search, steps: u32) -> bool {
        self.other.is_some_and(|other| {
            let start = self.position.play(other);
            search.steps_needed(&start, steps + 1).is_some()
        })
    }

    /// A gain of pieces in the judge's own line, which the defender puts up with since all else is worse.
    fn expected_gain(&self) -> Option<Reason> {
        let whole = Replay::new(&self.position, self.line, self.attacker);
        let goal = self.goals().next()?;
        let mut search = Search::new(goal);
        let last = whole
            .plies
            .iter()
            .position(|ply| search.is_over(&ply.after()))?;
        let is_given_back = whole.plies[last..]
            .iter()
            .rfind(|ply| !ply.after().has_jump())
            .is_some_and(|ply| lead(&ply.after(), self.attacker) < goal.lead);
        if is_given_back || self.follows_anyway(&mut search, MOST_STEPS - 1) {
            return None;
        }
        Reason::of(Replay::new(
            &self.position,
            &self.line[..=last],
            self.attacker,
        ))
    }

    fn opposition(&self) -> Option<Reason> {
        let replay = (1..=self.line.len().min(PLIES_TO_OPPOSITION))
            .map(|plies| Replay::new(&self.position, &self.line[..plies], self.attacker))
            .find(Replay::ends_in_opposition)?;
        Some(Reason {
            replay,
            idea: Idea::Opposition,
        })
    }
}
