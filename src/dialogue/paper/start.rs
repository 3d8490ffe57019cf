//! Settles how a run began, where its paper does not say: which sides the computer had, and which ballot was drawn.

use std::collections::HashMap;
use std::sync::Arc;

use super::files::{PaperFiles, ReadGame};
use super::follow::Follower;
use super::transcript::{Entry, Handover, Run};
use crate::dialogue::dispatcher::Dialogue;
use crate::dialogue::protocol::{Opening, Settings};
use crate::dialogue::wording;
use crate::game::{FirstMoves, Game, MoveOf, Rules, Seat, Sides};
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
/// Checkers has 302 ways to play them. With many more, a paper could not tell which it was.
const MOST_BALLOTS: usize = 400;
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
    opening: Option<Opening<G::Position>>,
    read_game: &mut ReadGame,
) -> Followed<G> {
    let mut reader = Reader {
        run,
        engine,
        settings,
        read_game,
    };
    // The flag may be `--ballot random`, so a ballot that the paper announces comes first.
    let opening = match opening {
        None | Some(Opening::Moves(_)) => announced_opening::<G>(run).or(opening),
        other => other,
    };
    if opening.is_none()
        && run.entries.get(1).and_then(Entry::turns_played) == Some(TURNS_IN_A_BALLOT)
        && let Some(followed) = reader.with_unannounced_ballot()
    {
        return followed;
    }
    let mut followed: Followed<G> =
        reader.with_any_sides(&opening.unwrap_or(Opening::Position(G::Position::start())));
    // Once another game has begun, how the first began cannot be the cause.
    if let Err(fault) = &mut followed.outcome
        && followed.dialogue.state.games.is_first()
    {
        fault.cause += &format!(" ({SAME_FLAG})");
    }
    followed
}

/// The first moves are typed under the title: `BALLOT 57: 9-14 24-20 11-15`.
fn announced_opening<G: Game>(run: &Run) -> Option<Opening<G::Position>> {
    run.entries[0].reply.iter().find_map(|line| {
        let (name, written) = line.split_once(": ")?;
        if let Some(number) = name.strip_prefix("BALLOT ") {
            return G::numbered_ballot(number).map(Opening::Moves);
        }
        let moves = wording::read_moves::<G>(G::Position::start(), &written.replace(',', " "));
        (!moves.is_empty()).then(|| opening_with::<G>(moves, ("Opening", name)))
    })
}

fn opening_with<G: Game>(
    moves: Vec<MoveOf<G>>,
    (name, value): (&'static str, &str),
) -> Opening<G::Position> {
    Opening::Moves(FirstMoves {
        start: G::Position::start(),
        announcement: wording::moves(&moves),
        moves,
        tag: (name, value.to_owned()),
    })
}

struct Reader<'a, 'f, G: Game> {
    run: &'a Run,
    engine: Arc<dyn Engine<G::Position>>,
    settings: Settings,
    read_game: &'a mut ReadGame<'f>,
}

impl<G: Game<Position: Recorded>> Reader<'_, '_, G> {
    /// The one position after a ballot from which the whole run can be played, if there is just one.
    fn with_unannounced_ballot(&mut self) -> Option<Followed<G>> {
        let mut ballots = vec![(G::Position::start(), Vec::new())];
        for _ in 0..TURNS_IN_A_BALLOT {
            for (position, moves) in std::mem::take(&mut ballots) {
                for chosen in position.legal_moves() {
                    ballots.push((position.play(chosen), [&moves[..], &[chosen]].concat()));
                }
            }
            if ballots.len() > MOST_BALLOTS {
                return None;
            }
        }
        let mut found: Option<(G::Position, Followed<G>)> = None;
        for (position, moves) in ballots {
            let assumption = format!(
                "the paper does not show its first moves; {} fit it",
                wording::moves(&moves)
            );
            let mut followed = self.with_any_sides(&opening_with::<G>(moves, ("Ballot", "?")));
            followed
                .assumptions
                .push(Fault::new(self.run.first_line() + 1, assumption));
            match &found {
                _ if followed.outcome.is_err() => {}
                None => found = Some((position, followed)),
                Some((earlier, _)) if *earlier == position => {}
                Some(_) => return None,
            }
        }
        found.map(|(_, followed)| followed)
    }

    /// A greeting names the sides. Else they are the first that the paper never goes against, or those it goes
    /// furthest with.
    fn with_any_sides(&mut self, opening: &Opening<G::Position>) -> Followed<G> {
        let given = self.settings.computer;
        let mut candidates = vec![given];
        candidates.extend(SIDES.into_iter().filter(|&sides| sides != given));
        if let Some(greeting) = self.run.greeting() {
            candidates.retain(|&sides| {
                greeting.starts_with(&self.dialogue(opening, sides).state.who_plays())
            });
        }
        let merit = |followed: &Followed<G>| match &followed.outcome {
            Ok(_) => usize::MAX - followed.corrections,
            Err(fault) => fault.line,
        };
        let mut best = self.with_sides(opening, candidates.first().copied().unwrap_or(given));
        for &sides in candidates.iter().skip(1) {
            if merit(&best) == usize::MAX {
                break;
            }
            let mut other = self.with_sides(opening, sides);
            if merit(&other) > merit(&best) {
                let name = G::INFO
                    .sides_name(other.dialogue.state.computer())
                    .to_lowercase();
                other
                    .dialogue
                    .state
                    .out
                    .remark(format!("going by the paper, the computer plays {name}"));
                best = other;
            }
        }
        best
    }

    fn dialogue(&self, opening: &Opening<G::Position>, computer: Option<Sides>) -> Dialogue<G> {
        Dialogue::new(
            Arc::clone(&self.engine),
            Settings {
                computer,
                ..self.settings
            },
            opening.clone(),
        )
    }

    fn with_sides(
        &mut self,
        opening: &Opening<G::Position>,
        computer: Option<Sides>,
    ) -> Followed<G> {
        let mut follower = Follower {
            dialogue: self.dialogue(opening, computer),
            files: PaperFiles {
                read_game: self.read_game,
                entries: &[],
                saved: HashMap::new(),
                closed: Vec::new(),
                assumptions: Vec::new(),
                failure: None,
            },
            corrections: 0,
            typed: Vec::new(),
            side_line: None,
        };
        // The run that typed the paper has since taken its resumed game further.
        if let Opening::Resumed(..) = opening
            && let Some(turns) = self.run.entries.get(1).and_then(Entry::turns_played)
        {
            follower.step_back_to(turns, self.run);
        }
        let outcome = follower.follow(self.run);
        let Follower {
            dialogue,
            files,
            corrections,
            ..
        } = follower;
        let mut games = files.closed;
        games.extend(dialogue.state.games.changed_games());
        games.sort_by_key(|game| game.id);
        let mut unwritten: Vec<String> = files.saved.into_keys().collect();
        unwritten.sort();
        Followed {
            last_game: dialogue.state.game().to_record(),
            dialogue,
            games: games.into_iter().map(|game| game.record).collect(),
            outcome,
            assumptions: files.assumptions,
            unwritten,
            corrections,
        }
    }
}
