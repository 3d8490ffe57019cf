//! An exercise: a position in which the person is to find the moves, and a goal by which each try is judged.

use super::activity::Activity;
use super::effects::Effect;
use super::state::State;
use super::wording;
use crate::game::{Ending, Game, MoveOf, Outcome, Rules, Seat, Turn};
use crate::record::judge::{Judgement, Verdict};
use crate::record::problem::Aim;

const GOOD: &str = "GOOD";
/// For a move that is played, since the judge knows no more of the best move than of this one.
const NOT_REFUTED: &str = "NOT REFUTED";
/// A draw that has been held for this many moves is beyond doubt.
const MOVES_TO_HOLD_A_DRAW: usize = 3;

pub struct Exercise<M> {
    /// Such as `PROBLEM 12: RED TO PLAY AND WIN`.
    pub heading: String,
    pub solver: Seat,
    pub goal: Goal<M>,
    pub stage: Stage,
}

#[derive(Clone, Copy)]
pub enum Goal<M> {
    /// A problem, which is a game of its own, played against the computer's defence.
    Achieve(Aim),
    /// One move, in place of this mistake of the game in progress.
    BetterThan(Turn<M>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// The person is stepping through the moves so far. The computer waits, and nothing is solved by it.
    Stepping,
    Solved,
}

impl<M> Exercise<M> {
    /// Whether it goes on over several turns, and so outlasts a change of position.
    pub fn is_played_out(&self) -> bool {
        matches!(self.goal, Goal::Achieve(_)) && self.stage != Stage::Solved
    }

    /// The side that the computer has, whatever sides were chosen.
    pub fn defender(&self) -> Option<Seat> {
        match self.goal {
            Goal::Achieve(_) => Some(!self.solver),
            Goal::BetterThan(_) => None,
        }
    }
}

impl<G: Game> State<G> {
    /// Sets an exercise in the position stood on.
    pub fn set_exercise(&mut self, heading: String, solver: Seat, goal: Goal<MoveOf<G>>) {
        self.out.type_line(&heading);
        // With no scope, the board must be printed for the person to see it.
        if self.settings.at_terminal && !self.settings.has_scope {
            self.print_board();
        }
        self.study.of_position.advice.clear();
        self.activity = Activity::Exercise(Exercise {
            heading,
            solver,
            goal,
            stage: Stage::Solving,
        });
    }

    /// Judges the solver's move, and plays it only if it keeps the value.
    pub(super) fn try_move(&mut self, goal: Goal<MoveOf<G>>, tried: MoveOf<G>) {
        self.ask_judge(
            move |judge, game| judge.turn(game, Turn::Move(tried)),
            move |state, judgement| state.answer_try(goal, tried, &judgement),
        );
        self.on_paper(move |state, shown| {
            for answer in [GOOD, NOT_REFUTED] {
                if shown.lines.iter().any(|line| line == answer) {
                    state.accept_try(answer, tried);
                }
            }
        });
    }

    fn answer_try(
        &mut self,
        goal: Goal<MoveOf<G>>,
        tried: MoveOf<G>,
        judgement: &Judgement<G::Position>,
    ) {
        let value = wording::value(G::INFO, judgement.value, self.seat_to_move());
        match judgement.verdict {
            Verdict::Good => {
                if self.settings.at_terminal && matches!(goal, Goal::BetterThan(_)) {
                    self.out.remark(format!(
                        "{tried} {value} is good. Play on, or AG for the next mistake"
                    ));
                }
                self.accept_try(GOOD, tried);
            }
            Verdict::Unproved if judgement.best.value.is_none() => {
                self.accept_try(NOT_REFUTED, tried);
            }
            Verdict::Unproved => {
                self.out.type_line("NOT PROVED");
                self.out.remark(format!(
                    "{tried} may be as good, but the position after it is unsolved; try another"
                ));
            }
            Verdict::Mistake(_) | Verdict::Loses => {
                let refusal = wording::one_line(format!("NO {value}"), judgement.shown_reply());
                self.out.type_line(refusal);
            }
        }
    }

    fn accept_try(&mut self, answer: &str, tried: MoveOf<G>) {
        self.out.type_line(answer);
        self.play(Turn::Move(tried));
    }

    /// A problem is solved once the rest is mere technique, or once the game has ended as it should.
    pub(super) fn check_solved(&mut self) {
        let Activity::Exercise(exercise) = &mut self.activity else {
            return;
        };
        let (Goal::Achieve(aim), Stage::Solving) = (exercise.goal, exercise.stage) else {
            return;
        };
        let cursor = self.games.current().cursor();
        let solver = exercise.solver;
        let solver_has_moved =
            cursor.position().seat_to_move() != solver && cursor.turns_played() > 0;
        let is_solved = match (aim, cursor.outcome()) {
            (Aim::Win, Some(outcome)) => outcome == Outcome::Win(solver),
            (Aim::Draw, Some(outcome)) => outcome != Outcome::Win(!solver),
            (Aim::Win, None) => solver_has_moved && G::is_mere_technique(cursor.positions()),
            (Aim::Draw, None) => {
                solver_has_moved && cursor.turns_played().div_ceil(2) >= MOVES_TO_HOLD_A_DRAW
            }
        };
        if !is_solved {
            return;
        }
        exercise.stage = Stage::Solved;
        let start = cursor.positions()[0];
        if !cursor.is_over() {
            // The computer gives up.
            self.games.current_mut().end(match aim {
                Aim::Win => Ending::Resignation,
                Aim::Draw => Ending::Agreement,
            });
        }
        self.out.type_line("SOLVED");
        if !self.study.solved.contains(&start) {
            self.study.solved.push(start);
            self.out.push(Effect::RememberSolved(start));
        }
    }
}
