//! Takes the person through a lesson, a step at a time. Each step is an exercise in a game of its own.

use super::activity::Activity;
use super::exercise::{Goal, Series, Stage};
use super::state::State;
use crate::game::{Game, Lesson, LessonPlace, MoveOf, Rules};
use crate::record::history::HistoryEntry;
use crate::record::judge::{Judgement, Verdict};

impl<G: Game> State<G> {
    pub fn begin_lesson(&mut self, number: usize, lesson: Lesson<G::Position>) {
        self.study.last_lesson = number;
        self.begin_step(LessonPlace::first(number, lesson));
    }

    fn begin_step(&mut self, place: LessonPlace<G::Position>) {
        let title = format!("LESSON {}: {}", place.number, place.lesson.name).to_uppercase();
        let step = format!("STEP {} OF {}", place.index + 1, place.lesson.steps.len());
        let start = place.step().start;
        self.out
            .type_line(if place.index == 0 { &title } else { &step });
        self.begin_exercise(
            start,
            start.seat_to_move(),
            format!("{title}. {step}"),
            Goal::Lesson(place),
            Series::Lessons,
        );
        self.say_lessons_words();
    }

    /// Types the words for the position reached, unless they were the last to be typed.
    pub(super) fn say_lessons_words(&mut self) {
        let moves = self.moves_so_far();
        let Activity::Exercise(exercise) = &mut self.activity else {
            return;
        };
        let Goal::Lesson(place) = &mut exercise.goal else {
            return;
        };
        let is_new = place.told_after.replace(moves.len()) != Some(moves.len());
        if is_new && exercise.stage == Stage::Solving {
            for paragraph in place.step().words_after(&moves) {
                self.out.type_line(paragraph.to_uppercase());
            }
        }
    }

    /// A sound move is never refused, but the lesson's words are about its own.
    pub(super) fn answer_other_move_in_lesson(
        &mut self,
        tried: MoveOf<G>,
        judgement: &Judgement<G::Position>,
    ) {
        let verdict = match judgement.verdict {
            Verdict::Mistake(_) | Verdict::Loses => return self.refuse_try(judgement),
            Verdict::Good => "IS SOUND",
            Verdict::Unproved => "MAY BE SOUND",
        };
        self.out.type_line(format!(
            "{tried} {verdict}, BUT THE LESSON WANTS ANOTHER MOVE. WH GIVES IT."
        ));
    }

    pub(super) fn finish_step(&mut self, place: &LessonPlace<G::Position>) {
        match place.next() {
            Some(next) => self.begin_step(next),
            None => {
                self.out
                    .type_line(format!("END OF LESSON {}", place.number));
                self.remember(HistoryEntry::Lesson(place.number));
                self.suggest("TU gives the next lesson, and NE a new game");
            }
        }
    }
}
