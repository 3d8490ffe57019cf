//! `PM` tells of a game's mistakes, and `AG` has each tried again.

use super::{Row, argument};
use crate::dialogue::exercise::{Goal, Series};
use crate::dialogue::state::State;
use crate::dialogue::study::PostMortem;
use crate::dialogue::thinking::{Purpose, Shown};
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::{Letters, StartOf};
use crate::game::{ALL_BUT_SET_UP, Game, Group, Obeyed, Reply, Rules, Seat, Sides, Turn};
use crate::record::judge::{Judge, Review, Verdict};
use crate::record::{NodeId, Origin};

const TURN: &str = "TURN";
const BETTER: &str = "BETTER";
/// In place of `BETTER`, for a move that is not proved to be.
const INSTEAD: &str = "INSTEAD";
const FIND_A_BETTER_MOVE: &str = "FIND A BETTER MOVE THAN";
const FIND_ANOTHER_MOVE: &str = "FIND A BETTER MOVE, IF THERE IS ONE, THAN";

/// A beginner can take in no more mistakes than this.
const MOST_MISTAKES: usize = 3;
/// Nor do they take more lines than this, so that the smallest console has room for a board and the summary.
const MOST_LINES: usize = 13;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[Letters("PM")], "POST-MORTEM", During(ALL_BUT_SET_UP), post_mortem).taking("[ALL]").in_group(Group::FirstStudy).explained(
            "Tells of your three worst mistakes, first the one that decided the game: how each could be punished, and what \
             was better. PM ALL gives both sides' in order. They are marked in the game. AG lets you try again.",
        ),
        row(&[StartOf("AGAIN")], "TRY A MISTAKE AGAIN", During(ALL_BUT_SET_UP), again).explained(
            "Goes to the turn before a mistake, in the order of PM, and asks for a better move. BE gives the answer, and AG \
             again the next mistake.",
        ),
    ]
}

fn post_mortem<G: Game>(state: &mut State<G>, scope: &str) -> Obeyed {
    let tell = match scope.to_uppercase().as_str() {
        "" => type_worst_mistakes,
        "ALL" => type_all_mistakes,
        _ => return Err(Reply::What.because("PM stands alone, or as PM ALL")),
    };
    state.study.post_mortem = Some(unreviewed(state));
    review(state, tell);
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
    PostMortem {
        last: game.cursor().line()[game.turns_standing()],
        review: None,
        students: students(state),
        retried: Vec::new(),
    }
}

/// The person's side, or both unless just one was the computer's.
fn students<G: Game>(state: &State<G>) -> Sides {
    let game = state.game();
    if let Sides::Only(computer) = state.computer()
        && game.origin() == Origin::Played
    {
        return Sides::Only(!computer);
    }
    let tags = &game.record().tags;
    match [Seat::First, Seat::Second].map(|seat| tags.is_computers(seat)) {
        [false, true] => Sides::Only(Seat::First),
        [true, false] => Sides::Only(Seat::Second),
        _ => Sides::Both,
    }
}

/// Makes the post-mortem's review, writes it into the game, and then calls `then`.
fn review<G: Game>(state: &mut State<G>, then: fn(&mut State<G>)) {
    let Some(post_mortem) = &state.study.post_mortem else {
        return;
    };
    let record = state.game().record_to(post_mortem.last);
    let students = post_mortem.students;
    let positions = record.positions().count();
    if state.settings.at_terminal && !state.settings.has_scope {
        state
            .out
            .remark(format!("reviewing {} turns; CTRL-X stops", positions - 1));
    }
    state.think(
        Purpose::Study,
        move |engine, probe| {
            Review::of(record.clone(), &Judge::new(engine, probe), |done| {
                probe.note(|| format!("Reviewing: {done} of {positions} positions"));
            })
        },
        move |state, review| {
            let game = state.games.current_mut();
            game.edit_tree(|tree| review.annotate(tree, G::INFO.side_names));
            state.remember_mistakes(&review, students);
            if let Some(post_mortem) = &mut state.study.post_mortem {
                post_mortem.review = Some(review);
            }
            then(state);
        },
    );
}

fn type_worst_mistakes<G: Game>(state: &mut State<G>) {
    let Some(PostMortem {
        review: Some(review),
        students,
        ..
    }) = &state.study.post_mortem
    else {
        return;
    };
    let mut lines = Vec::new();
    for turn in review.lessons(*students).into_iter().take(MOST_MISTAKES) {
        let told = lines_about::<G>(review, turn);
        if !lines.is_empty() && lines.len() + told.len() > MOST_LINES {
            break;
        }
        lines.extend(told);
    }
    let summary = summary::<G>(review, *students);
    type_post_mortem(state, lines, summary);
}

fn type_all_mistakes<G: Game>(state: &mut State<G>) {
    let Some(review) = state.study.review() else {
        return;
    };
    let mut lines = Vec::new();
    for (turn, _) in review.mistakes() {
        lines.extend(lines_about::<G>(review, turn));
    }
    let summary = summary::<G>(review, Sides::Both);
    type_post_mortem(state, lines, summary);
}

fn type_post_mortem<G: Game>(state: &mut State<G>, lines: Vec<String>, summary: String) {
    if !lines.is_empty() && state.settings.at_terminal {
        state.out.remark("AG lets you try each mistake again");
    }
    for line in lines {
        state.out.type_line(line);
    }
    state.out.type_line(summary);
}

/// The mistake that followed so many turns, with its punishment, what was better, and why.
fn lines_about<G: Game>(review: &Review<G::Position>, turn: usize) -> Vec<String> {
    let mistake = &review.judgements()[turn];
    let seat = mistake.position.seat_to_move();
    let head = format!(
        "{TURN} {:o} {} {} {}",
        turn + 1,
        G::INFO.side_name(seat),
        wording::moves([mistake.played]),
        wording::value(G::INFO, mistake.value, seat)
    );
    let advice = if mistake.is_mistake() {
        BETTER
    } else {
        INSTEAD
    };
    let best_value = wording::value(G::INFO, mistake.best.value, seat);
    vec![
        wording::one_line(head, mistake.shown_reply()),
        wording::line_with_value(&format!("  {advice} "), &mistake.best, &best_value),
        mistake.explanation().words,
    ]
}

/// Such as `BLACK MADE 5 MISTAKES, RED 1. TURN 13 WAS THE TURNING POINT`.
fn summary<G: Game>(review: &Review<G::Position>, students: Sides) -> String {
    let Some(&first) = review.lessons(students).first() else {
        return "NO MISTAKES FOUND".to_owned();
    };
    let mut counts = Vec::new();
    for seat in [Seat::First, Seat::Second] {
        let lessons = review.lessons(Sides::Only(seat)).into_iter();
        let count = lessons
            .filter(|&turn| review.judgements()[turn].is_mistake())
            .count();
        let name = G::INFO.side_name(seat);
        if count == 0 || !students.includes(seat) {
            continue;
        }
        counts.push(if counts.is_empty() {
            format!("{name} MADE {}", wording::counted(count, "MISTAKE"))
        } else {
            format!("{name} {count}")
        });
    }
    if counts.is_empty() {
        counts.push("NO MISTAKE IS PROVED".to_owned());
    }
    let worst = &review.judgements()[first];
    let turn = format!("{TURN} {:o}", first + 1);
    let point = if worst.verdict == Verdict::Loses {
        let name = G::INFO.side_name(worst.position.seat_to_move());
        format!("{name} WAS LOST AFTER {turn}")
    } else if review.deciding_turn() == Some(first) {
        format!("{turn} WAS THE TURNING POINT")
    } else {
        format!("{turn} COST THE MOST")
    };
    format!("{}. {point}", counts.join(", "))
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
                .filter(|next| next.starts_with(BETTER) || next.starts_with(INSTEAD))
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
            let advised = head.strip_prefix(BETTER).or(head.strip_prefix(INSTEAD));
            let first = advised.unwrap_or_default();
            let moves = wording::read_moves::<G>(tree[node].position(), &format!("{first} {play}"));
            // As in a review, a punishment that the game goes on with makes no side line.
            let next = tree[node].next().and_then(|next| tree[next].turn());
            if next != moves.first().copied().map(Turn::Move) {
                tree.merge_line(node, &moves);
            }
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
    let mut lessons = review.lessons(*students).into_iter();
    let turns = lessons.find(|turns| !retried.contains(turns));
    let request = match turns {
        Some(turns) if !review.judgements()[turns].is_mistake() => FIND_ANOTHER_MOVE,
        _ => FIND_A_BETTER_MOVE,
    };
    ask_about(state, turns, request);
}

/// The next prompt of a paper says where `AG` went.
fn ask_as_shown<G: Game>(state: &mut State<G>, shown: &Shown) {
    let is_shown = |request: &&str| shown.lines.iter().any(|line| line.starts_with(request));
    match [FIND_A_BETTER_MOVE, FIND_ANOTHER_MOVE]
        .into_iter()
        .find(is_shown)
    {
        Some(request) => ask_about(state, shown.turns_played, request),
        None => ask_about(state, None, FIND_A_BETTER_MOVE),
    }
}

/// Asks for a better move than the one that followed so many turns, or says that there are no more mistakes.
fn ask_about<G: Game>(state: &mut State<G>, turns: Option<usize>, request: &str) {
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
        let heading = format!("{request} {}", wording::moves([played]));
        state.out.type_line(&heading);
        state.set_exercise(
            state.seat_to_move(),
            heading,
            Goal::BetterThan,
            Series::Mistakes,
        );
    }
}
