//! Judges each turn of a game against an engine's advice, and writes the verdicts into its record.

use super::pdn::Recorded;
use super::tree::{NodeId, Note, Record};
use crate::game::{Rules, Seat, Turn};
pub use crate::search::Adviser;
use crate::search::{Blame, Length, Line, Proved, Value};

/// A lead of this much wins, so what is gained or given away beyond it does not count as a loss.
const DECISIVE: i32 = 150;
pub const INACCURACY: i32 = 25;
const MISTAKE: i32 = 50;
const BLUNDER: i32 = 100;
/// Deeper than this, an expected line is seldom what would be played.
const LONGEST_ESTIMATED_LINE: usize = 8;
/// Enough for the longest forcing win in 3D Tic-Tac-Toe.
const LONGEST_FORCED_LINE: usize = 64;

/// A score with any lead beyond the decisive one cut off.
pub fn capped(value: Value) -> i32 {
    value.score.clamp(-DECISIVE, DECISIVE)
}

/// A value for the first seat: `+12`, or `red wins`.
pub fn describe<P: Recorded>(value: Value) -> String {
    match (value.winner(Seat::First), value.score) {
        (Some(winner), _) => format!("{} wins", P::seat_name(winner)),
        (None, 0) => "0".to_owned(),
        (None, score) => format!("{score:+}"),
    }
}

/// As much of a line as is worth showing.
pub fn shown<M>(line: &Line<M>) -> &[M] {
    let longest = if line.value.is_decided() {
        LONGEST_FORCED_LINE
    } else {
        LONGEST_ESTIMATED_LINE
    };
    &line.moves[..line.moves.len().min(longest)]
}

/// The advice for every position of a game, the last included.
pub struct Review<P: Rules> {
    pub record: Record<P>,
    /// The main line.
    nodes: Vec<NodeId>,
    advice: Vec<Line<P::Move>>,
    blames: Vec<Blame>,
}

pub struct Judgement<'a, P: Rules> {
    pub turns_before: usize,
    pub position: P,
    pub played: Turn<P::Move>,
    pub advice: &'a Line<P::Move>,
    /// After the turn, for the side that made it.
    pub value: Value,
    pub loss: i32,
    /// The best play after the turn, valued for the side that replies.
    pub punishment: &'a Line<P::Move>,
    blame: Blame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub mark: &'static str,
    pub words: &'static str,
}

impl<P: Rules> Review<P> {
    /// Goes from the end to the start, so that each turn is judged knowing what it led to.
    /// After each position it tells `goes_on` how many are done, and gives up if the answer is no.
    pub fn of(
        record: Record<P>,
        adviser: &mut dyn Adviser<P>,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> Option<Self> {
        let nodes: Vec<NodeId> = record.main_line().collect();
        let positions: Vec<P> = record.positions().collect();
        let mut advice: Vec<Line<P::Move>> = Vec::with_capacity(positions.len());
        for (turn, position) in positions.iter().enumerate().rev() {
            let played = match (
                nodes
                    .get(turn + 1)
                    .and_then(|&next| record.tree[next].turn()),
                advice.last(),
            ) {
                (Some(Turn::Move(chosen)), Some(next)) => Some(Line {
                    value: next.value.one_ply_earlier(),
                    moves: [&[chosen], shown(next)].concat(),
                }),
                _ => None,
            };
            let found = match position.outcome() {
                Some(outcome) => Line::at_end(outcome, position.seat_to_move()),
                None => adviser.advise(&positions[..=turn], played.as_ref()),
            };
            let is_best = |played: &Line<P::Move>| {
                played.value.score >= found.value.score
                    || found.moves.first() == played.moves.first()
            };
            advice.push(match played.filter(is_best) {
                Some(played) if position.legal_moves().len() > 1 => {
                    with_proved_length(played, &found)
                }
                played => played.unwrap_or(found),
            });
            if !goes_on(advice.len()) {
                return None;
            }
        }
        advice.reverse();
        let blames = (0..positions.len())
            .map(|turn| adviser.blame(turn))
            .collect();
        Some(Self {
            record,
            nodes,
            advice,
            blames,
        })
    }

    pub fn judgements(&self) -> impl Iterator<Item = Judgement<'_, P>> {
        self.record
            .turns()
            .zip(self.record.positions())
            .enumerate()
            .map(|(turn, (played, position))| {
                let advice = &self.advice[turn];
                let value = -self.advice[turn + 1].value;
                let blame = self.blames[turn];
                let most = match blame {
                    Blame::Full => i32::MAX,
                    Blame::Doubtful => INACCURACY,
                    Blame::None => 0,
                };
                let loss = (capped(advice.value) - capped(value)).clamp(0, most);
                Judgement {
                    turns_before: turn,
                    position,
                    played,
                    advice,
                    value,
                    loss,
                    punishment: &self.advice[turn + 1],
                    blame,
                }
            })
    }

    /// The turns that have a verdict.
    pub fn mistakes(&self) -> impl Iterator<Item = Judgement<'_, P>> {
        self.judgements()
            .filter(|judgement| judgement.verdict().is_some())
    }

    /// The main line's node after so many turns.
    pub fn node(&self, turns: usize) -> NodeId {
        self.nodes[turns]
    }

    /// The marked turn with the largest loss; the earliest, on a tie.
    pub fn turning_point(&self) -> Option<Judgement<'_, P>> {
        self.mistakes().min_by_key(|judgement| -judgement.loss)
    }

    /// The last position, and what to do there.
    pub fn final_advice(&self) -> (P, &Line<P::Move>) {
        (self.record.last_position(), &self.advice[self.turns()])
    }

    pub fn turns(&self) -> usize {
        self.nodes.len() - 1
    }
}

impl<P: Recorded> Review<P> {
    /// The record, with a mark, a comment and the better line after each faulty turn. Earlier notes are kept.
    pub fn annotated(&self) -> Record<P> {
        let mut record = self.record.clone();
        for judgement in self.judgements() {
            let Some(verdict) = judgement.verdict() else {
                continue;
            };
            let Judgement {
                turns_before,
                position,
                advice,
                ..
            } = judgement;
            let notes = &mut record.tree[self.nodes[turns_before + 1]].notes;
            if !notes.iter().any(|note| matches!(note, Note::Glyph(_))) {
                notes.insert(0, Note::Glyph(verdict.mark.to_owned()));
            }
            let score = describe::<P>(judgement.value.for_first(position.seat_to_move()));
            let better = advice
                .moves
                .first()
                .map(|best| format!("; better {best}"))
                .unwrap_or_default();
            add_once(
                notes,
                Note::Comment(format!("{}, {score}{better}", verdict.words)),
            );
            record
                .tree
                .merge_line(self.nodes[turns_before], shown(advice));
        }
        let (start, advice) = self.final_advice();
        if self.turns() == 0 && !advice.moves.is_empty() {
            add_once(
                &mut record.tree[NodeId::ROOT].notes,
                Note::Comment(describe::<P>(advice.value.for_first(start.seat_to_move()))),
            );
            record.tree.merge_line(NodeId::ROOT, shown(advice));
        }
        record
    }
}

impl<P: Rules> Judgement<'_, P> {
    /// None for a sound turn.
    pub fn verdict(&self) -> Option<Verdict> {
        let mark = match self.loss {
            BLUNDER.. => "??",
            MISTAKE.. => "?",
            INACCURACY.. => "?!",
            _ => return None,
        };
        // While a lead remains, the win may only have passed out of the search's sight.
        let slips = self.advice.value.is_won() && self.value.score < INACCURACY;
        let words = match (slips, (-self.value).is_won(), self.loss) {
            _ if self.blame == Blame::Doubtful => "may let a forced win slip",
            (true, true, _) => "lets a forced win slip, and lets one in",
            (true, false, _) => "lets a forced win slip",
            (false, true, _) => "lets a forced win in",
            (.., BLUNDER..) => "blunder",
            (.., MISTAKE..) => "mistake",
            _ => "inaccuracy",
        };
        Some(Verdict { mark, words })
    }
}

/// The game's own line shows who wins, but not how soon, since either side may have played short of its best. Only
/// a win on the spot, or the adviser's own search, can tell that.
fn with_proved_length<M: PartialEq>(mut played: Line<M>, found: &Line<M>) -> Line<M> {
    let (value, winner) = (played.value, |value: Value| value.winner(Seat::First));
    if value.is_decided() && value.proved != Some(Proved::Decided(Length::Exactly(1))) {
        // An adviser with nothing better to say hands the game's line back.
        let is_confirmed = winner(found.value) == winner(value) && *found != played;
        played.value.proved = if is_confirmed {
            found.value.proved
        } else {
            Some(Proved::Decided(Length::Unknown))
        };
    }
    played
}

/// So that reviewing a reviewed game adds nothing.
fn add_once(notes: &mut Vec<Note>, note: Note) {
    if !notes.contains(&note) {
        notes.push(note);
    }
}
