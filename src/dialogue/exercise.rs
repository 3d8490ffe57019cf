//! An exercise: a position in which the person is to find the moves, and a goal by which each try is judged.
//!
//! A problem, a mistake to try again, a step of a lesson and a line of a repertoire differ only in their goal.

use super::activity::Activity;
use super::effects::{Effect, Recall};
use super::games::Worth;
use super::state::State;
use super::wording;
use crate::game::{Ending, Explain, Game, LessonPlace, MoveOf, Outcome, Rules, Seat, Theme, Turn};
use crate::record::OpenGame;
use crate::record::history::{Grade, HistoryEntry, Practice};
use crate::record::judge::{Judgement, Verdict};
use crate::record::problem::{self, Expected};
use crate::record::repertoire::Drill;

pub const GOOD: &str = "GOOD";
pub const SOLVED: &str = "SOLVED";
/// For a move that is played, since the judge knows no more of the best move than of this one.
const NOT_REFUTED: &str = "NOT REFUTED";
/// A draw that has been held for this many moves is beyond doubt.
const MOVES_TO_HOLD_A_DRAW: usize = 3;

pub struct Exercise<P: Rules> {
    /// Such as `PROBLEM 12: RED TO PLAY AND WIN`.
    pub heading: String,
    pub start: P,
    pub solver: Seat,
    pub goal: Goal<P>,
    pub series: Series,
    pub stage: Stage,
    /// What it will count as: known, until there is a wrong try or a hint.
    pub grade: Grade,
}

/// All but [`Goal::BetterThan`] are games of their own, in which the computer has the other side.
pub enum Goal<P: Rules> {
    /// A problem: this result, against the computer's defence.
    Achieve(Expected),
    /// One move, in place of a mistake of the game in progress.
    BetterThan,
    /// One move, where the person went wrong before.
    Mend,
    Lesson(LessonPlace<P>),
    Drill(Drill<P>),
    /// A drill of which only the paper is at hand.
    DrillOnPaper,
}

/// The series that an exercise belongs to, which says what comes after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    Problems,
    Mistakes,
    Lessons,
    Repertoire,
    Training,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// The person is stepping through the moves so far. The computer waits, and nothing is solved by it.
    Stepping,
    Solved,
}

impl<P: Rules> Exercise<P> {
    /// Whether it outlasts a change of position.
    pub fn is_played_out(&self) -> bool {
        self.defender().is_some() && self.stage != Stage::Solved
    }

    /// The side that the computer has, whatever sides were chosen.
    pub fn defender(&self) -> Option<Seat> {
        match self.goal {
            Goal::BetterThan => None,
            _ => Some(!self.solver),
        }
    }

    /// What the history knows it by.
    fn task(&self) -> Option<Practice<P>> {
        match &self.goal {
            Goal::Achieve(expected) => Some(Practice::Problem(self.start, *expected)),
            Goal::BetterThan | Goal::Mend => Some(Practice::Mistake(self.start)),
            Goal::Drill(drill) => Some(Practice::Line(drill.line.clone())),
            Goal::Lesson(_) | Goal::DrillOnPaper => None,
        }
    }
}

/// Setting one. Whoever sets it has typed its heading.
impl<G: Game> State<G> {
    /// In a game of its own.
    pub fn begin_exercise(
        &mut self,
        start: G::Position,
        solver: Seat,
        heading: String,
        goal: Goal<G::Position>,
        series: Series,
    ) {
        // A paper can find a problem or a lesson by its number, but these only by their position.
        if matches!(series, Series::Repertoire | Series::Training) {
            for line in wording::position_lines(&start) {
                self.out.type_line(line);
            }
        }
        self.begin(OpenGame::starting_at(start), Some(solver), Worth::Exercise);
        self.set_exercise(solver, heading, goal, series);
    }

    /// In the position stood on.
    pub fn set_exercise(
        &mut self,
        solver: Seat,
        heading: String,
        goal: Goal<G::Position>,
        series: Series,
    ) {
        // With no scope, the board must be printed for the person to see it.
        if self.settings.at_terminal && !self.settings.has_scope {
            self.print_board();
        }
        self.study.of_position.advice.clear();
        self.activity = Activity::Exercise(Exercise {
            heading,
            start: *self.cursor().position(),
            solver,
            goal,
            series,
            stage: Stage::Solving,
            grade: Grade::Known,
        });
    }

    /// Says off the paper what may be done next. The console's status line says so already.
    pub(super) fn suggest(&mut self, next: &str) {
        if self.settings.at_terminal && !self.settings.has_scope {
            self.out.remark(next);
        }
    }
}

/// Trying a move.
impl<G: Game> State<G> {
    pub(super) fn moves_so_far(&self) -> Vec<MoveOf<G>> {
        let turns = self.game().turns_so_far();
        turns
            .filter_map(|turn| match turn {
                Turn::Move(made) => Some(made),
                Turn::Pass => None,
            })
            .collect()
    }

    /// The moves that a lesson or a repertoire has in the position stood on, for either side, the main one first.
    /// None where the moves are the judge's to choose and to judge.
    pub fn scripted_moves(&self) -> Option<Vec<MoveOf<G>>> {
        match &self.activity.open_exercise()?.goal {
            Goal::Lesson(place) if !place.step().is_played_out() => {
                Some(place.step().moves_after(&self.moves_so_far()).to_vec())
            }
            Goal::Drill(drill) => Some(drill.line.moves_after(&self.moves_so_far()).to_vec()),
            _ => None,
        }
    }

    /// Plays the solver's move only if it keeps to the goal.
    pub(super) fn try_move(&mut self, tried: MoveOf<G>) {
        let Some(exercise) = self.activity.open_exercise() else {
            return;
        };
        let answer = match (&exercise.goal, self.scripted_moves()) {
            (Goal::DrillOnPaper, _) => return self.try_in_drill_on_paper(tried),
            (_, Some(scripted)) if scripted.contains(&tried) => {
                return self.accept_try(GOOD, tried);
            }
            (Goal::Drill(_), _) => Self::answer_other_move_in_drill,
            (_, Some(_)) => Self::answer_other_move_in_lesson,
            (_, None) => Self::answer_by_value,
        };
        self.ask_judge(
            move |judge, game| judge.turn(game, Turn::Move(tried)),
            move |state, judgement| answer(state, tried, &judgement),
        );
        self.on_paper(move |state, shown| {
            for answer in [GOOD, NOT_REFUTED] {
                if shown.lines.iter().any(|line| line == answer) {
                    state.accept_try(answer, tried);
                }
            }
        });
    }

    fn answer_by_value(&mut self, tried: MoveOf<G>, judgement: &Judgement<G::Position>) {
        match judgement.verdict {
            Verdict::Good => {
                if self.settings.at_terminal && self.is_retrying() {
                    let value = wording::value(G::INFO, judgement.value, self.seat_to_move());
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
            Verdict::Mistake(_) | Verdict::Loses => self.refuse_try(judgement),
        }
    }

    fn is_retrying(&self) -> bool {
        let exercise = self.activity.exercise();
        exercise.is_some_and(|exercise| matches!(exercise.goal, Goal::BetterThan))
    }

    pub(super) fn refuse_try(&mut self, judgement: &Judgement<G::Position>) {
        let value = wording::value(G::INFO, judgement.value, self.seat_to_move());
        let refusal = wording::one_line(format!("NO {value}"), judgement.shown_reply());
        self.out.type_line(refusal);
        self.count_miss();
        self.say_why_not(judgement);
    }

    pub(super) fn say_why_not(&mut self, judgement: &Judgement<G::Position>) {
        let explanation = judgement.explanation();
        if let Some(theme) = explanation.theme {
            self.remember(HistoryEntry::Overlooked(judgement.position, theme));
        }
        self.tell_why(judgement.position, explanation);
    }

    pub(super) fn accept_try(&mut self, answer: &str, tried: MoveOf<G>) {
        self.out.type_line(answer);
        // The move ends such an exercise, and play goes on from it.
        if self.is_retrying() {
            self.remember_if_known();
        }
        self.play(Turn::Move(tried));
        let moves = self.moves_so_far();
        if let Activity::Exercise(exercise) = &mut self.activity
            && let Goal::Drill(drill) = &mut exercise.goal
        {
            drill.follow(&moves);
        }
    }

    /// For a wrong try or a hint. It is remembered at once, since the person may never finish.
    pub fn count_miss(&mut self) {
        let Activity::Exercise(exercise) = &mut self.activity else {
            return;
        };
        if exercise.stage == Stage::Solved || exercise.grade == Grade::Missed {
            return;
        }
        exercise.grade = Grade::Missed;
        if let Some(task) = exercise.task() {
            self.remember(HistoryEntry::Tried(task, Grade::Missed));
        }
    }

    fn remember_if_known(&mut self) {
        if let Some(exercise) = self.activity.exercise()
            && exercise.grade == Grade::Known
            && let Some(task) = exercise.task()
        {
            self.remember(HistoryEntry::Tried(task, Grade::Known));
        }
    }
}

/// Finishing one.
impl<G: Game> State<G> {
    /// To be called after each input.
    pub(super) fn follow_exercise(&mut self) {
        self.say_lessons_words();
        if !self.has_reached_goal() {
            return;
        }
        self.remember_if_known();
        let Activity::Exercise(exercise) = &mut self.activity else {
            return;
        };
        exercise.stage = Stage::Solved;
        let series = exercise.series;
        match &exercise.goal {
            Goal::Lesson(place) => {
                let place = place.clone();
                return self.finish_step(&place);
            }
            &Goal::Achieve(expected) => self.finish_problem(expected.outcome),
            _ => self.out.type_line(SOLVED),
        }
        match series {
            Series::Repertoire => self.finish_line(),
            Series::Training => self.out.push(Effect::ReadHistory(Recall::WhatIsLeft)),
            Series::Problems | Series::Mistakes | Series::Lessons => {}
        }
    }

    fn has_reached_goal(&self) -> bool {
        let Some(exercise) = self.activity.exercise() else {
            return false;
        };
        let has_resigned = self.cursor().ending() == Some(Ending::Resignation)
            && self.seat_to_move() == exercise.solver;
        if exercise.stage != Stage::Solving || has_resigned {
            return false;
        }
        match (&exercise.goal, self.scripted_moves()) {
            (_, Some(moves)) => moves.is_empty() || self.cursor().is_over(),
            (Goal::Achieve(expected), _) => self.has_achieved(expected.outcome, exercise.solver),
            (Goal::Lesson(_), _) => {
                self.has_achieved(Outcome::Win(exercise.solver), exercise.solver)
            }
            (Goal::Mend, _) => self.cursor().turns_played() > 0,
            _ => false,
        }
    }

    /// A result is achieved once the rest is mere technique, or once the game has ended as it should.
    fn has_achieved(&self, result: Outcome, solver: Seat) -> bool {
        let cursor = self.cursor();
        let solver_has_moved = self.seat_to_move() != solver && cursor.turns_played() > 0;
        match (result, cursor.outcome()) {
            (Outcome::Win(_), Some(outcome)) => outcome == result,
            (Outcome::Draw, Some(outcome)) => outcome != Outcome::Win(!solver),
            (Outcome::Win(_), None) => solver_has_moved && G::is_mere_technique(cursor.positions()),
            (Outcome::Draw, None) => {
                solver_has_moved && cursor.turns_played().div_ceil(2) >= MOVES_TO_HOLD_A_DRAW
            }
        }
    }

    fn finish_problem(&mut self, result: Outcome) {
        if !self.cursor().is_over() {
            // The computer gives up.
            self.games.current_mut().end(match result {
                Outcome::Win(_) => Ending::Resignation,
                Outcome::Draw => Ending::Agreement,
            });
        }
        self.out.type_line(SOLVED);
        if let Some(theme) = self.theme_of_problem(result) {
            self.out
                .type_line(format!("THEME: {}", theme.name().to_uppercase()));
        }
    }

    /// A built-in problem's is in its list. Any other's is that of the win as it was played.
    fn theme_of_problem(&self, result: Outcome) -> Option<Theme> {
        let positions = self.cursor().positions();
        let built_in = problem::read_list::<G::Position>(G::PROBLEMS, G::Position::THEMES);
        if let Some(listed) = built_in.iter().find(|it| it.position == positions[0]) {
            return listed.theme;
        }
        let winners_first = positions
            .iter()
            .position(|position| result == Outcome::Win(position.seat_to_move()))?;
        positions[winners_first].theme_of_win(&self.moves_so_far()[winners_first..])
    }
}
