//! Drills the lines of a repertoire, one after another. Each line is an exercise in a game of its own.

use super::activity::Activity;
use super::exercise::{GOOD, Goal, SOLVED, Series, Stage};
use super::state::State;
use super::thinking::Shown;
use super::wording;
use crate::game::{Game, MoveOf, Seat, Turn};
use crate::record::judge::{Judgement, Verdict};
use crate::record::repertoire::Drill;

const LINE: &str = "LINE ";

impl<G: Game> State<G> {
    pub fn begin_line(&mut self, drill: Drill<G::Position>, series: Series) {
        let start = drill.line.start;
        let solver = drill.line.solver;
        let which = match drill.progress() {
            Some((number, count)) => format!("{number} OF {count}"),
            None => "OF YOUR REPERTOIRE".to_owned(),
        };
        let heading = format!("{LINE}{which}: YOU ARE {}", G::INFO.side_name(solver));
        self.out.type_line(&heading);
        self.begin_exercise(start, solver, heading, Goal::Drill(drill), series);
    }

    pub fn begin_line_as_shown(&mut self, shown: &Shown) {
        let Some(heading) = shown.lines.iter().find(|line| line.starts_with(LINE)) else {
            return;
        };
        let is_first = heading.ends_with(&format!(" {}", G::INFO.side_name(Seat::First)));
        let solver = if is_first { Seat::First } else { Seat::Second };
        let start = wording::read_position(shown.lines);
        let goal = Goal::DrillOnPaper;
        self.begin_exercise(start, solver, heading.clone(), goal, Series::Repertoire);
    }

    /// The paper says whether the move was the repertoire's, whether it ended the line, and what the next line is.
    pub(super) fn try_in_drill_on_paper(&mut self, tried: MoveOf<G>) {
        self.read_from_paper(
            move |state, shown| {
                let says = |answer: &str| shown.lines.iter().any(|line| line == answer);
                if says(GOOD) {
                    state.accept_try(GOOD, tried);
                }
                if let Activity::Exercise(exercise) = &mut state.activity
                    && says(SOLVED)
                {
                    exercise.stage = Stage::Solved;
                }
                state.begin_line_as_shown(shown);
            },
            move |state| {
                state
                    .out
                    .remark("the paper does not hold the repertoire, so the drill ends here");
                state.activity = Activity::Playing;
                state.play(Turn::Move(tried));
            },
        );
    }

    pub(super) fn answer_other_move_in_drill(
        &mut self,
        tried: MoveOf<G>,
        judgement: &Judgement<G::Position>,
    ) {
        let own_moves = self.scripted_moves().unwrap_or_default();
        let named: Vec<String> = own_moves.iter().map(ToString::to_string).collect();
        self.out
            .type_line(format!("NO. THE REPERTOIRE HAS {}.", named.join(" OR ")));
        self.count_miss();
        self.out.type_line(match judgement.verdict {
            Verdict::Good => format!("{tried} IS SOUND ALL THE SAME."),
            Verdict::Unproved => format!("WHETHER {tried} IS SOUND IS NOT KNOWN."),
            Verdict::Mistake(_) | Verdict::Loses => format!("{tried} IS NOT SOUND."),
        });
        if judgement.verdict.is_refused() {
            self.say_why_not(judgement);
        }
    }

    pub(super) fn finish_line(&mut self) {
        let Activity::Exercise(exercise) = &mut self.activity else {
            return;
        };
        let Goal::Drill(drill) = &mut exercise.goal else {
            return;
        };
        match drill.take_next() {
            Some(next) => self.begin_line(next, Series::Repertoire),
            None => {
                self.out.type_line("END OF THE REPERTOIRE");
                self.suggest("TR brings each line back when it is due");
            }
        }
    }
}
