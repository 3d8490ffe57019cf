//! Settles how a run began, where its paper does not say: which sides the computer had, and which ballot was drawn.

use std::sync::Arc;

use super::files::{PaperFiles, ReadGame};
use super::follow::Follower;
use super::transcript::{Entry, Handover, Run};
use crate::dialogue::dispatcher::Dialogue;
use crate::dialogue::protocol::{Beginning, Settings};
use crate::dialogue::wording;
use crate::game::{FirstMoves, Game, Rules, Seat, Sides};
use crate::record::pdn::Fault;
use crate::record::{Record, Recorded};
use crate::search::Engine;

const SIDES: [Option<Sides>; 5] = [
    None,
    Some(Sides::Only(Seat::First)),
    Some(Sides::Only(Seat::Second)),
    Some(Sides::Neither),
    Some(Sides::Both),
];
const TURNS_IN_A_BALLOT: usize = 3;
const SAME_FLAG: &str = "a paper does not show what --position, --ballot, --load or --resume began with; it must be piped in with a flag that gives the same game";

/// What came of following a run to its end, or to a contradiction.
pub struct Followed<G: Game> {
    /// Ready to go on from the end of the paper.
    pub dialogue: Dialogue<G>,
    /// Each game that was played or set up, as `SA` would have saved it last.
    pub games: Vec<Record<G::Position>>,
    pub outcome: Result<Handover, Fault>,
    /// The game in progress, at the end or the contradiction.
    pub last_game: Record<G::Position>,
    /// What was taken for granted, since the paper does not show it.
    pub assumptions: Vec<Fault>,
    /// The files that its `SA` lines name, which are left untouched.
    pub unwritten: Vec<String>,
    corrections: usize,
}

/// Follows a game's run from the `opening` that the flags give, if they give one.
pub fn follow<G: Game<Position: Recorded>>(
    run: &Run,
    engine: Arc<dyn Engine<G::Position>>,
    settings: Settings,
    opening: Option<Beginning<G::Position>>,
    read_game: &mut ReadGame,
) -> Followed<G> {
    let dialogue = |opening: &Beginning<G::Position>, computer| {
        let settings = Settings {
            computer,
            ..settings
        };
        Dialogue::<G>::new(Arc::clone(&engine), settings, opening.clone())
    };
    let mut follow_from = |opening: Beginning<G::Position>| {
        let is_resumed = matches!(opening, Beginning::Resumed(..));
        let others = SIDES
            .into_iter()
            .filter(|&sides| sides != settings.computer);
        let candidates = [settings.computer].into_iter().chain(others);
        let dialogues = candidates.map(|sides| dialogue(&opening, sides));
        with_best_sides(run, dialogues, |dialogue| {
            with_sides(run, dialogue, is_resumed, read_game)
        })
    };
    // The flag may be `--ballot random`, so a ballot that the paper announces comes first.
    let opening = match opening {
        None | Some(Beginning::Moves(_)) => announced_opening::<G>(run).or(opening),
        other => other,
    };
    if opening.is_none()
        && run.entries.get(1).and_then(Entry::turns_played) == Some(TURNS_IN_A_BALLOT)
        && let Some(followed) = with_unannounced_ballot(run, &mut follow_from)
    {
        return followed;
    }
    let mut followed = follow_from(opening.unwrap_or(Beginning::Position(G::Position::start())));
    // Once another game has begun, how the first began cannot be the cause.
    if let Err(fault) = &mut followed.outcome
        && followed.dialogue.state.games.is_first()
    {
        fault.cause += &format!(" ({SAME_FLAG})");
    }
    followed
}

/// The first moves are typed under the title: `BALLOT 57: 9-14 24-20 11-15`.
fn announced_opening<G: Game>(run: &Run) -> Option<Beginning<G::Position>> {
    run.entries[0].reply.iter().find_map(|line| {
        let (name, written) = line.split_once(": ")?;
        if let Some(number) = name.strip_prefix("BALLOT ") {
            return G::numbered_ballot(number).map(Beginning::Moves);
        }
        let moves = wording::read_moves::<G>(G::Position::start(), &written.replace(',', " "));
        (!moves.is_empty()).then(|| {
            Beginning::Moves(FirstMoves {
                start: G::Position::start(),
                announcement: line.clone(),
                moves,
                tag: ("Opening", name.to_owned()),
            })
        })
    })
}

/// The ballot from which the whole run can be played, if there is just one.
fn with_unannounced_ballot<G: Game>(
    run: &Run,
    mut follow_from: impl FnMut(Beginning<G::Position>) -> Followed<G>,
) -> Option<Followed<G>> {
    let ballots = (1..).map_while(|number: u32| G::numbered_ballot(&number.to_string()));
    let mut fitting = ballots
        .map(|ballot| (ballot.moves.clone(), follow_from(Beginning::Moves(ballot))))
        .filter(|(_, followed)| followed.outcome.is_ok());
    let (moves, mut followed) = fitting.next()?;
    let moves = wording::moves(&moves);
    let assumption = format!("the paper does not show its first moves; {moves} fit it");
    let line = run.first_line() + 1;
    followed.assumptions.push(Fault::new(line, assumption));
    fitting.next().is_none().then_some(followed)
}

/// A greeting names the sides. Else they are the first that the paper never goes against, or those it goes furthest
/// with.
fn with_best_sides<G: Game>(
    run: &Run,
    dialogues: impl Iterator<Item = Dialogue<G>> + Clone,
    mut follow: impl FnMut(Dialogue<G>) -> Followed<G>,
) -> Followed<G> {
    let greeting = run.greeting().unwrap_or_default();
    let is_named = |dialogue: &Dialogue<G>| greeting.starts_with(&dialogue.state.who_plays());
    let any_is_named = dialogues.clone().any(|dialogue| is_named(&dialogue));
    let mut dialogues = dialogues.filter(|dialogue| !any_is_named || is_named(dialogue));
    let merit = |followed: &Followed<G>| match &followed.outcome {
        Ok(_) => usize::MAX - followed.corrections,
        Err(fault) => fault.line,
    };
    let mut best = follow(dialogues.next().expect("some sides are left"));
    while merit(&best) < usize::MAX
        && let Some(mut other) = dialogues.next().map(&mut follow)
    {
        if merit(&other) > merit(&best) {
            let state = &mut other.dialogue.state;
            let name = G::INFO.sides_name(state.computer()).to_lowercase();
            let remark = format!("going by the paper, the computer plays {name}");
            state.out.remark(remark);
            best = other;
        }
    }
    best
}

fn with_sides<G: Game<Position: Recorded>>(
    run: &Run,
    dialogue: Dialogue<G>,
    is_resumed: bool,
    read_game: &mut ReadGame,
) -> Followed<G> {
    let mut follower = Follower::new(dialogue, run, PaperFiles::new(read_game));
    // The run that typed the paper has since taken its resumed game further.
    if is_resumed && let Some(turns) = run.entries.get(1).and_then(Entry::turns_played) {
        follower.step_back_to(turns);
    }
    let outcome = follower.follow();
    let state = &follower.dialogue.state;
    let mut games = follower.files.closed;
    games.extend(state.games.changed_games());
    games.sort_by_key(|game| game.id);
    Followed {
        last_game: state.game().to_record(),
        dialogue: follower.dialogue,
        games: games.into_iter().map(|game| game.record).collect(),
        outcome,
        assumptions: follower.files.assumptions,
        unwritten: follower.files.saved.into_keys().collect(),
        corrections: follower.corrections,
    }
}
