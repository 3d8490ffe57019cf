//! Finds the reason for the judge's verdict on a checkers move.
//!
//! A mistake allows a gain that the best move does not, or misses one that the best move makes. `tactics.rs` proves
//! such gains, `reason.rs` chooses among them, `replay.rs` finds the theme, and `words.rs` tells it.

mod reason;
mod replay;
mod tactics;
#[cfg(test)]
mod tests;
mod words;

use self::reason::{MOST_STEPS, Question, Reason};
use self::replay::Pieces;
use self::tactics::{TacticGoal, TacticSearch, lead};
use super::{Move, Position};
use crate::game::{Case, Explain, Explanation, Rules, Ruling, Standing, Theme, Turn};

/// A good move's gain is told only if it takes no more steps than this.
const PLAIN_STEPS: u32 = 2;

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
        if case.ruling == Ruling::Refused {
            explain_mistake(case)
        } else {
            explain_sound_move(case)
        }
    }

    fn theme_of_win(&self, line: &[Move]) -> Option<Theme> {
        let question = Question {
            start: *self,
            line,
            other: None,
        };
        let reason = question.main_reason(MOST_STEPS);
        Some(reason.or_else(|| question.lesser_reason())?.theme())
    }
}

fn explain_mistake(case: &Case<Position>) -> Explanation<Move> {
    let allows = what_it_allows(case);
    let misses = Question {
        start: case.position,
        line: &case.best,
        other: Some(allows.start),
    };
    // What a move allows matters more than what it misses, unless it takes longer to come about.
    for (steps_allowed, steps_missed) in [(1, 0), (2, 1), (MOST_STEPS, MOST_STEPS)] {
        if let Some(reason) = allows.main_reason(steps_allowed) {
            return tell_allowed(case, &reason);
        }
        // A wrong jump takes something too, so it is seldom the chance missed that is the point.
        if (steps_missed == MOST_STEPS || !case.position.has_jump())
            && let Some(reason) = misses.main_reason(steps_missed)
        {
            return tell_missed(case, &reason);
        }
    }
    if let Some(reason) = allows.lesser_reason() {
        return tell_allowed(case, &reason);
    }
    if let Some(reason) = misses.lesser_reason() {
        return tell_missed(case, &reason);
    }
    Explanation::without_reason(case)
}

fn explain_sound_move(case: &Case<Position>) -> Explanation<Move> {
    let Case {
        position, played, ..
    } = *case;
    let plain = |words: &str| Explanation::plain(played, words);
    if case.is_best() && position.legal_moves().len() == 1 {
        return plain("IS THE ONLY MOVE.");
    }
    if let Some(standing) = settled_standing(case) {
        // The judge blames nothing that leaves the result as it was, but a piece thrown away must not be called good.
        if !case.is_best()
            && let Some(reason) = what_it_allows(case).forced_gain(1)
        {
            return tell_allowed(case, &reason).and(&format!("BUT {standing}."));
        }
        match case.before {
            Standing::Lost | Standing::FarBehind if case.is_best() => {
                return plain(&format!("IS GOOD, BUT {standing}."));
            }
            Standing::Lost | Standing::FarBehind => {
                return plain(&format!("IS NO MISTAKE: {standing}."));
            }
            _ => {}
        }
    }
    if let Some(reason) = plain_gain(case) {
        // One jump may only win back what was just taken.
        if reason.theme() == Theme::Piece
            && let [only] = reason.replay.plies[..]
        {
            return plain(&format!(
                "IS GOOD, AND TAKES {}.",
                words::pieces(only.taken())
            ));
        }
        let merit = words::achieved(&reason.replay, reason.idea);
        let play = words::play(&reason.replay, reason.idea);
        let words = format!("IS GOOD, AND {merit}: {play}");
        return Explanation::instead(played, &words, reason.theme(), &reason.replay.moves());
    }
    let after = played.apply(&position);
    if let Some(jump) = threat(&after) {
        let threatened = words::pieces(Pieces::on(jump.captured(), &after));
        let squares = words::squares(jump.captured());
        return plain(&format!(
            "IS GOOD, AND THREATENS {threatened} ON {squares}."
        ));
    }
    plain(if case.after == Standing::Won {
        "IS GOOD, AND KEEPS THE WIN."
    } else {
        "IS GOOD."
    })
}

/// How the mover stands, if the result is no longer in much doubt.
fn settled_standing(case: &Case<Position>) -> Option<String> {
    let standing = match (case.before, case.after) {
        (Standing::Lost, _) => "WAS LOST ALREADY",
        (Standing::FarBehind, _) => "WAS FAR BEHIND ALREADY",
        (_, Standing::Won) => "CAN STILL FORCE A WIN",
        (_, Standing::FarAhead) => "IS STILL FAR AHEAD",
        _ => return None,
    };
    Some(format!("{} {standing}", case.position.side_to_move()))
}

fn what_it_allows(case: &Case<Position>) -> Question<'_> {
    let position = case.position;
    Question {
        start: case.played.apply(&position),
        line: &case.reply,
        other: case.best.first().map(|&best| position.play(best)),
    }
}

/// What a sound move gains within a few moves.
fn plain_gain(case: &Case<Position>) -> Option<Reason> {
    let Turn::Move(chosen) = case.played else {
        return None;
    };
    let question = Question {
        start: case.position,
        line: &[&[chosen], &case.reply[..]].concat(),
        other: None,
    };
    question.main_reason(PLAIN_STEPS)
}

/// The jump with which the side that has just moved would win material, if it could move again.
fn threat(position: &Position) -> Option<Move> {
    let again = position.pass();
    if position.has_jump() || !again.has_jump() {
        return None;
    }
    let attacker = again.side_to_move();
    let mut search = TacticSearch::new(TacticGoal {
        attacker,
        lead: lead(position, attacker) + 1,
        kings: 0,
    });
    search.line(&again, 0, &[])?.first().copied()
}

fn tell_allowed(case: &Case<Position>, reason: &Reason) -> Explanation<Move> {
    let mut fault = words::allowed(&reason.replay, reason.idea);
    if let Turn::Move(chosen) = case.played
        && chosen.is_jump()
    {
        let taken = words::pieces(Pieces::on(chosen.captured(), &case.position));
        fault = format!("TAKES {taken} BUT {fault}");
    }
    let words = format!("{fault}: {}", words::play(&reason.replay, reason.idea));
    Explanation::of_reply(case.played, &words, reason.theme(), &reason.replay.moves())
}

fn tell_missed(case: &Case<Position>, reason: &Reason) -> Explanation<Move> {
    let fault = words::missed(&reason.replay, reason.idea);
    let words = format!("{fault}: {}", words::play(&reason.replay, reason.idea));
    Explanation::instead(case.played, &words, reason.theme(), &reason.replay.moves())
}
