//! The coach's advice: `BE`, the kibitzer, the post-mortem, and `AG`, which has a mistake tried again.

use std::sync::Arc;

use super::argument;
use crate::dialogue::protocol::{Answer, Search};
use crate::dialogue::state::{Mode, State};
use crate::dialogue::study::PostMortem;
use crate::dialogue::wording;
use crate::game::Allowed::InGame;
use crate::game::Name::Letters;
use crate::game::{Command, Game, Group, MoveOf, Obeyed, Reply, Rules, Sides, Turn};
use crate::record::Note;
use crate::record::problem::reply_to;
use crate::record::review::{INACCURACY, Review, capped, shown};
use crate::search::{AdviceBudget, Effort, Line, Value};

/// Unless `BE` is asked for another number.
const LINES: usize = 3;

pub fn rows<G: Game>() -> [Command<State<G>>; 4] {
    let row = Command::<State<G>>::new;
    [
        row(&[Letters("PM")], "POST-MORTEM: MISTAKES", InGame, post_mortem).in_group(Group::FirstStudy).explained(
            "Finds each mistake of the game so far, how it could be punished, and what was better. Both lines join the \
             game as side lines. AG then lets you try again.",
        ),
        row(&[Letters("AG")], "TRY A MISTAKE AGAIN", InGame, again).explained(
            "Goes to the turn before your next mistake, and asks for a better move. In a loaded game it goes to either \
             side's. BE gives the answer, and AG again the next mistake.",
        ),
        row(&[Letters("BE")], "THE BEST N MOVES", InGame, best).taking("[N]").explained(
            "Types the best 3 moves, or N, at full strength. Each has its value and the play that follows. A value is in \
             hundredths, as EV counts them, unless the result is proved. BOOK marks a move of the opening book.",
        ),
        row(&[Letters("KI")], "KIBITZER ON OR OFF", InGame, switch_kibitzer).explained(
            "The kibitzer shows the best play at each of your turns. It keeps quiet during a problem and after AG.",
        ),
    ]
}

fn best<G: Game>(state: &mut State<G>, count: &str) -> Obeyed {
    let count = if count.is_empty() {
        Some(LINES)
    } else {
        argument::whole_number(count, 10)
    };
    let count = count
        .filter(|&count| count > 0)
        .ok_or_else(|| Reply::What.because("BE takes a number of moves, as in BE 5"))?;
    if state.games.cursor().position().outcome().is_some() {
        return Err(Reply::What.because("there is no move to make; PM looks back over the game"));
    }
    advise(state, count, AdviceBudget::Standard);
    Ok(())
}

/// Types a line for each of the best moves.
fn advise<G: Game>(state: &mut State<G>, count: usize, unless_timed: AdviceBudget) {
    let budget = if let Effort::Time(time) = state.opponent.limits.effort {
        AdviceBudget::Time(time)
    } else {
        unless_timed
    };
    let game = state.games.cursor().positions().to_vec();
    state.study.shows_advice = true;
    state.think(
        move |engine, probe| engine.advise(&game, count, budget, probe),
        |state, analysis| {
            for line in &analysis.lines {
                let typed = line_with_value::<G>("", line, &state.value_of_advice(line));
                state.out.type_line(typed);
            }
            let Line { value, moves } = analysis.best_line();
            let whole = wording::moves(moves);
            // The scope shows the rest of a win that is too long for its line.
            if value.is_won()
                && !state.settings.has_scope
                && wording::one_line(" ".repeat(20), moves).trim() != whole
            {
                state.out.remark(format!("the win goes {whole}"));
            }
            let study = &mut state.study.of_position;
            study.advice = Some(analysis);
            study.kibitzer_has_spoken = true;
        },
    );
}

/// The first move, its value, and the play that follows.
fn line_with_value<G: Game>(before: &str, line: &Line<MoveOf<G>>, value: &str) -> String {
    let first = wording::moves(line.moves.first());
    wording::one_line(
        format!("{before}{first} {value}"),
        shown(line).iter().skip(1),
    )
}

fn switch_kibitzer<G: Game>(state: &mut State<G>, wanted: &str) -> Obeyed {
    let study = &mut state.study;
    study.kibitzer_is_on = match wanted.to_uppercase().as_str() {
        "ON" => true,
        "OFF" => false,
        _ => !study.kibitzer_is_on,
    };
    study.of_position.advice = None;
    study.of_position.kibitzer = None;
    study.of_position.kibitzer_has_spoken = false;
    state.out.type_line(if study.kibitzer_is_on {
        "KIBITZ ON"
    } else {
        "KIBITZ OFF"
    });
    Ok(())
}

/// To be called before each prompt. The kibitzer speaks once in a position, or on the scope for as long as it lasts.
pub fn kibitz<G: Game>(state: &mut State<G>) {
    let cursor = state.games.cursor();
    let awaits_move =
        matches!(state.mode, Mode::Playing) && state.games.set_up().is_none() && !cursor.is_over();
    if !state.study.kibitzer_is_on || state.study.is_exercise() || !awaits_move {
        state.study.of_position.kibitzer = None;
    } else if state.settings.has_scope {
        let engine = state.opponent.engine.clone();
        let game = cursor.positions().to_vec();
        state
            .study
            .of_position
            .kibitzer
            .get_or_insert(Search(Arc::new(move |probe| {
                if let Some(last) = engine.advise(&game, LINES, AdviceBudget::Long, probe) {
                    probe.progress(&game[game.len() - 1], || last);
                }
                Answer(Box::new(()))
            })));
    } else if !std::mem::replace(&mut state.study.of_position.kibitzer_has_spoken, true) {
        if let Some(threat) = G::threat(cursor.position()) {
            state.out.type_line(threat);
        }
        advise(state, 1, AdviceBudget::Brief);
    }
}

fn post_mortem<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    review(state, |state| {
        let Some(PostMortem { review, .. }) = &state.study.of_game.post_mortem else {
            return;
        };
        let mut lines = Vec::new();
        for mistake in review.mistakes() {
            let turn = mistake.turns_before + 1;
            let seat = mistake.position.seat_to_move();
            let played = wording::moves([mistake.played]);
            let value = wording::value(G::INFO, mistake.value, seat);
            let head = format!("TURN {turn:o} {} {played} {value}", G::INFO.side_name(seat));
            lines.push(wording::one_line(head, shown(mistake.punishment)));
            lines.push(line_with_value::<G>(
                "  BETTER ",
                mistake.advice,
                &wording::value(G::INFO, mistake.advice.value, seat),
            ));
        }
        if lines.is_empty() {
            state.out.type_line("NO MISTAKES FOUND");
        } else if state.settings.at_terminal {
            state.out.remark("AG lets you try each mistake again");
        }
        for line in lines {
            state.out.type_line(line);
        }
    });
    Ok(())
}

/// Reviews the line stood on, adds each mistake's two lines to the game, and then calls `then`.
fn review<G: Game>(state: &mut State<G>, then: fn(&mut State<G>)) {
    let record = state.games.cursor().to_record();
    let positions = record.positions().count();
    if state.settings.at_terminal && !state.settings.has_scope {
        state
            .out
            .remark(format!("reviewing {} turns; CTRL-X stops", positions - 1));
    }
    let students = match state.computer() {
        Sides::Only(seat) if !state.games.cursor().was_loaded() => Sides::Only(!seat),
        _ => Sides::Both,
    };
    state.think(
        move |engine, probe| {
            Review::of(record.clone(), &mut *engine.reviewer(), |done| {
                probe.note(|| format!("Reviewing: {done} of {positions} positions"));
                !probe.is_stopped()
            })
        },
        move |state, review| {
            for mistake in review.mistakes() {
                let mover = mistake.position.seat_to_move();
                for (turns, line, seat, words) in [
                    (0, mistake.advice, mover, "better"),
                    (1, mistake.punishment, !mover, "punishes"),
                ] {
                    let note = Note::Comment(format!(
                        "{words} {}",
                        wording::value(G::INFO, line.value, seat).to_lowercase()
                    ));
                    state.games.cursor_mut().add_side_line(
                        review.node(mistake.turns_before + turns),
                        shown(line),
                        note,
                    );
                }
            }
            state.study.of_game.post_mortem = Some(PostMortem {
                review,
                students,
                next_turn: 0,
            });
            then(state);
        },
    );
}

fn again<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let cursor = state.games.cursor();
    let is_current = state.study.of_game.post_mortem.as_ref().is_some_and(
        |PostMortem {
             review, next_turn, ..
         }| {
            let end = review.node(review.turns());
            end == cursor.line()[cursor.turns_standing()]
                || (*next_turn > 0 && cursor.tree().holds(end))
        },
    );
    if is_current {
        ask_again(state)
    } else {
        review(state, ask_again)
    }
    Ok(())
}

fn ask_again<G: Game>(state: &mut State<G>) {
    let Some(PostMortem {
        review,
        students,
        next_turn,
    }) = &mut state.study.of_game.post_mortem
    else {
        return;
    };
    let mistake = review.mistakes().find(|mistake| {
        mistake.turns_before >= *next_turn && students.includes(mistake.position.seat_to_move())
    });
    *next_turn = mistake
        .as_ref()
        .map_or(0, |mistake| mistake.turns_before + 1);
    let Some((turns, played)) = mistake.map(|mistake| (mistake.turns_before, mistake.played))
    else {
        state.study.of_position.retry = None;
        state.out.type_line("NO MORE MISTAKES");
        if state.settings.at_terminal {
            state
                .out
                .remark("PZ sets a problem, and NE starts a new game");
        }
        return;
    };
    state
        .games
        .cursor_mut()
        .stand_on(review.node(review.turns()), turns);
    state.follow_cursor();
    state.study.of_game.problem = None;
    state.study.of_position.advice = None;
    state.study.of_position.retry = Some(turns);
    state.opponent.is_waiting = true;
    state.show_exercise(format!(
        "FIND A BETTER MOVE THAN {}",
        wording::moves([played])
    ));
}

/// Judges a move that is tried after `AG`, in place of the mistake that followed `turns` turns.
pub fn retry<G: Game>(state: &mut State<G>, turns: usize, tried: MoveOf<G>) {
    let reviewed = state
        .study
        .of_game
        .post_mortem
        .as_ref()
        .and_then(|found| found.review.judgements().nth(turns));
    let Some(mistake) = reviewed else { return };
    let best = mistake.advice.clone();
    let seat = mistake.position.seat_to_move();
    if mistake.played == Turn::Move(tried) {
        let punishment = Line {
            value: mistake.value,
            ..mistake.punishment.clone()
        };
        return refuse_move(state, &punishment);
    }
    let game = state.games.cursor().positions().to_vec();
    state.think(
        move |engine, probe| {
            let weight = |value: Value| {
                capped(Value {
                    score: engine.weigh(value),
                    ..value
                })
            };
            let keeps = |wanted: Value, found: Value| weight(wanted) - weight(found) < INACCURACY;
            let reply = reply_to(engine, &game, tried, probe)?;
            // The review searched less deeply, so its own move is looked at afresh before another is refused.
            let is_good = keeps(best.value, reply.value) || {
                let better = reply_to(engine, &game, *best.moves.first()?, probe)?;
                best.moves[0] == tried || (!best.value.is_won() && keeps(better.value, reply.value))
            };
            Some((is_good, reply))
        },
        move |state, (is_good, reply)| {
            if !is_good {
                return refuse_move(state, &reply);
            }
            state.out.type_line("GOOD");
            if state.settings.at_terminal {
                let value = wording::value(G::INFO, reply.value, seat);
                state.out.remark(format!(
                    "{tried} {value} is good. Play on, or AG for the next mistake"
                ));
            }
            state.play(Turn::Move(tried));
        },
    );
}

/// `NO`, the value of the move that was tried, and its punishment.
pub fn refuse_move<G: Game>(state: &mut State<G>, reply: &Line<MoveOf<G>>) {
    let value = wording::value(G::INFO, reply.value, state.seat_to_move());
    state
        .out
        .type_line(wording::one_line(format!("NO {value}"), shown(reply)));
}
