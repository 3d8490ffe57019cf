//! `PM` tells of a game's mistakes, and `AG` has each tried again.

use super::{Row, argument};
use crate::dialogue::exercise::Goal;
use crate::dialogue::state::State;
use crate::dialogue::study::PostMortem;
use crate::dialogue::thinking::{Purpose, Shown};
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::{Letters, StartOf};
use crate::game::{ALL_BUT_SET_UP, Game, Group, Obeyed, Rules, Sides};
use crate::record::review::{Review, shown};
use crate::record::{NodeId, Note, Origin};

const TURN: &str = "TURN";
const BETTER: &str = "BETTER";
const FIND_A_BETTER_MOVE: &str = "FIND A BETTER MOVE THAN";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[Letters("PM")], "POST-MORTEM: MISTAKES", During(ALL_BUT_SET_UP), post_mortem).in_group(Group::FirstStudy).explained(
            "Finds each mistake of the game so far, how it could be punished, and what was better. Both lines join the \
             game as side lines. AG then lets you try again.",
        ),
        row(&[StartOf("AGAIN")], "TRY A MISTAKE AGAIN", During(ALL_BUT_SET_UP), again).explained(
            "Goes to the turn before your next mistake, and asks for a better move. In a loaded game it goes to either \
             side's. BE gives the answer, and AG again the next mistake.",
        ),
    ]
}

fn post_mortem<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.study.post_mortem = Some(unreviewed(state));
    review(state, type_mistakes);
    state.on_paper(copy_lines);
    Ok(())
}

fn again<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let fresh = unreviewed(state);
    let is_current = state.study.post_mortem.as_ref().is_some_and(|earlier| {
        let is_under_way = !earlier.retried.is_empty() && state.game().tree().holds(earlier.last);
        earlier.last == fresh.last || is_under_way
    });
    if !is_current {
        state.study.post_mortem = Some(fresh);
    }
    if state.study.review().is_some() {
        ask_again(state);
    } else {
        review(state, ask_again);
        state.on_paper(ask_as_shown);
    }
    Ok(())
}

/// A post-mortem of the line stood on.
fn unreviewed<G: Game>(state: &State<G>) -> PostMortem<G::Position> {
    let game = state.game();
    let students = match state.computer() {
        Sides::Only(seat) if game.origin() == Origin::Played => Sides::Only(!seat),
        _ => Sides::Both,
    };
    PostMortem {
        last: game.cursor().line()[game.turns_standing()],
        review: None,
        students,
        retried: Vec::new(),
    }
}

/// Makes the post-mortem's review, adds each mistake's two lines to the game, and then calls `then`.
fn review<G: Game>(state: &mut State<G>, then: fn(&mut State<G>)) {
    let Some(post_mortem) = &state.study.post_mortem else {
        return;
    };
    let record = state.game().record_to(post_mortem.last);
    let positions = record.positions().count();
    if state.settings.at_terminal && !state.settings.has_scope {
        state
            .out
            .remark(format!("reviewing {} turns; CTRL-X stops", positions - 1));
    }
    state.think(
        Purpose::Study,
        move |engine, probe| {
            Review::of(record.clone(), &mut *engine.reviewer(), |done| {
                probe.note(|| format!("Reviewing: {done} of {positions} positions"));
                !probe.is_stopped()
            })
        },
        move |state, review| {
            add_side_lines(state, &review);
            if let Some(post_mortem) = &mut state.study.post_mortem {
                post_mortem.review = Some(review);
            }
            then(state);
        },
    );
}

fn add_side_lines<G: Game>(state: &mut State<G>, review: &Review<G::Position>) {
    state.games.current_mut().edit_tree(|tree| {
        for mistake in review.mistakes() {
            let mover = mistake.position.seat_to_move();
            for (turns, line, seat, words) in [
                (0, mistake.advice, mover, "better"),
                (1, mistake.punishment, !mover, "punishes"),
            ] {
                if let Some(first) =
                    tree.merge_line(review.node(mistake.turns_before + turns), shown(line))
                {
                    let value = wording::value(G::INFO, line.value, seat).to_lowercase();
                    tree[first]
                        .notes
                        .push(Note::Comment(format!("{words} {value}")));
                }
            }
        }
    });
}

fn type_mistakes<G: Game>(state: &mut State<G>) {
    let Some(review) = state.study.review() else {
        return;
    };
    for mistake in review.mistakes() {
        let seat = mistake.position.seat_to_move();
        let head = format!(
            "{TURN} {:o} {} {} {}",
            mistake.turns_before + 1,
            G::INFO.side_name(seat),
            wording::moves([mistake.played]),
            wording::value(G::INFO, mistake.value, seat)
        );
        state
            .out
            .type_line(wording::one_line(head, shown(mistake.punishment)));
        let value = wording::value(G::INFO, mistake.advice.value, seat);
        state.out.type_line(wording::line_with_value(
            &format!("  {BETTER} "),
            mistake.advice,
            &value,
        ));
    }
    if review.mistakes().next().is_none() {
        state.out.type_line("NO MISTAKES FOUND");
    } else if state.settings.at_terminal {
        state.out.remark("AG lets you try each mistake again");
    }
}

/// Adds to the game the side lines that a paper's post-mortem shows, as far as it shows them.
fn copy_lines<G: Game>(state: &mut State<G>, shown: &Shown) {
    let line = state.cursor().line().to_vec();
    let mut found: Vec<(NodeId, &String)> = Vec::new();
    for (index, typed) in shown.lines.iter().enumerate() {
        let mut words = typed.split(' ');
        if words.next() == Some(TURN)
            && let Some(turn @ 1..) = words
                .next()
                .and_then(|turn| argument::whole_number(turn, 8))
            && let Some(&after) = line.get(turn)
        {
            if let Some(better) = shown
                .lines
                .get(index + 1)
                .filter(|next| next.starts_with(BETTER))
            {
                found.push((line[turn - 1], better));
            }
            found.push((after, typed));
        }
    }
    state.games.current_mut().edit_tree(|tree| {
        for (node, typed) in found {
            // The value stands after a better move, and between a mistake and its punishment.
            let (head, rest) = typed.split_once('(').unwrap_or_default();
            let (_, play) = rest.split_once(')').unwrap_or_default();
            let first = head.strip_prefix(BETTER).unwrap_or_default();
            let moves = wording::read_moves::<G>(tree[node].position(), &format!("{first} {play}"));
            tree.merge_line(node, &moves);
        }
    });
}

fn ask_again<G: Game>(state: &mut State<G>) {
    let Some(PostMortem {
        review: Some(review),
        students,
        retried,
        ..
    }) = &state.study.post_mortem
    else {
        return;
    };
    let mistake = review.mistakes().find(|mistake| {
        !retried.contains(&mistake.turns_before)
            && students.includes(mistake.position.seat_to_move())
    });
    let turns = mistake.map(|mistake| mistake.turns_before);
    ask_about(state, turns);
}

/// The next prompt of a paper says where `AG` went.
fn ask_as_shown<G: Game>(state: &mut State<G>, shown: &Shown) {
    let has_asked = shown
        .lines
        .iter()
        .any(|line| line.starts_with(FIND_A_BETTER_MOVE));
    ask_about(state, shown.turns_played.filter(|_| has_asked));
}

/// Asks for a better move than the one that followed so many turns, or says that there are no more mistakes.
fn ask_about<G: Game>(state: &mut State<G>, turns: Option<usize>) {
    let Some(post_mortem) = &mut state.study.post_mortem else {
        return;
    };
    let Some(turns) = turns else {
        post_mortem.retried.clear();
        state.activity.drop_single_try();
        state.out.type_line("NO MORE MISTAKES");
        if state.settings.at_terminal {
            state
                .out
                .remark("PZ sets a problem, and NE starts a new game");
        }
        return;
    };
    post_mortem.retried.push(turns);
    let last = post_mortem.last;
    state.stand_on(last, turns);
    if let Some(played) = state
        .cursor()
        .next_node()
        .and_then(|next| state.game().tree()[next].turn())
    {
        let heading = format!("{FIND_A_BETTER_MOVE} {}", wording::moves([played]));
        state.set_exercise(heading, state.seat_to_move(), Goal::BetterThan(played));
    }
}
