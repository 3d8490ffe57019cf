//! Works out what a paper does not show, by following it under each guess in turn: which sides the computer had at
//! the start, which ballot opened the game, and each [`Doubt`].

use std::sync::Arc;

use super::follow::{Choices, Doubt, Files, Followed, Follower};
use super::runs::Run;
use crate::dialogue::dispatcher::Dialogue;
use crate::dialogue::protocol::{Opening, Settings};
use crate::dialogue::wording;
use crate::game::{FirstMoves, Game, MoveOf, Rules, Seat, Sides};
use crate::record::Recorded;
use crate::record::pdn::Fault;
use crate::search::Engine;

/// The likeliest first, after what the flags say.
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
/// These bound the work that a damaged paper can cause.
const MOST_GAMES_ADDED: usize = 20;
const MOST_REVISIONS: usize = 50;
const SAME_FLAG: &str = "a paper does not show what --position, --ballot, --load or --resume began with; pipe it in with the same flag";

/// One reading of a run.
struct Attempt<G: Game> {
    followed: Followed<G>,
    stops: usize,
    /// The line of the latest doubt of each kind.
    doubts: Vec<(Doubt, usize)>,
}

impl<G: Game> Attempt<G> {
    /// The line of its contradiction, if it has one. Further is better.
    fn reach(&self) -> usize {
        self.followed
            .contradiction
            .as_ref()
            .map_or(usize::MAX, |fault| fault.line)
    }
}

struct Guesser<'a, 'f, G: Game> {
    run: &'a Run,
    engine: Arc<dyn Engine<G::Position>>,
    settings: Settings,
    files: &'a mut Files<'f>,
}

/// Follows a game's run from the `opening` that the flags give, if they give one.
pub fn follow<G: Game<Position: Recorded>>(
    run: &Run,
    engine: Arc<dyn Engine<G::Position>>,
    settings: Settings,
    opening: Option<Opening<G::Position>>,
    files: &mut Files,
) -> Followed<G> {
    let mut guesser = Guesser {
        run,
        engine,
        settings,
        files,
    };
    // The flag may be `--ballot random`, so a ballot that the paper announces comes first.
    let opening = match opening {
        None | Some(Opening::Moves(_)) => announced_opening::<G>(run).or(opening),
        other => other,
    };
    if let Some(opening) = opening {
        return guesser.guess_sides(&opening).followed;
    }
    let mut followed = guesser
        .guess_sides(&Opening::Position(G::Position::start()))
        .followed;
    let Some(first) = run.entries.get(1) else {
        return followed;
    };
    let Some(fault) = &mut followed.contradiction else {
        return followed;
    };
    if fault.line == first.line + 1
        && let Some(balloted) = guesser.guess_ballot(&first.prompt)
    {
        return balloted;
    }
    // Once another game has begun, how the first began cannot be the cause.
    if followed.dialogue.state.games.serial() == 1 {
        *fault = Fault {
            cause: format!("{} ({SAME_FLAG})", fault.cause),
            ..fault.clone()
        };
    }
    followed
}

/// At a terminal, the first moves are typed under the greeting: `BALLOT 57: 9-14 24-20 11-15`.
fn announced_opening<G: Game>(run: &Run) -> Option<Opening<G::Position>> {
    run.entries[0].reply.iter().find_map(|line| {
        let (name, written) = line.split_once(": ")?;
        let mut position = G::Position::start();
        let next = |word: &str| {
            let chosen = G::read_move(&position, word)
                .ok()
                .filter(|chosen| chosen.to_string() == word)?;
            position = position.play(chosen);
            Some(chosen)
        };
        let moves: Vec<_> = written.split([' ', ',']).map_while(next).collect();
        let tag = name
            .strip_prefix("BALLOT ")
            .map_or(("Opening", name), |number| ("Ballot", number));
        (!moves.is_empty()).then(|| opening_with::<G>(moves, tag))
    })
}

fn opening_with<G: Game>(
    moves: Vec<MoveOf<G>>,
    (name, value): (&'static str, &str),
) -> Opening<G::Position> {
    let announcement = wording::moves(&moves);
    Opening::Moves(FirstMoves {
        moves,
        tag: (name, value.to_owned()),
        announcement,
    })
}

impl<G: Game<Position: Recorded>> Guesser<'_, '_, G> {
    fn start(&self, opening: &Opening<G::Position>, computer: Option<Sides>) -> Dialogue<G> {
        Dialogue::new(
            self.engine.clone(),
            Settings {
                computer,
                ..self.settings
            },
            opening.clone(),
        )
    }

    /// The one position after a ballot from which the whole run can be played, if there is just one.
    fn guess_ballot(&mut self, first_prompt: &str) -> Option<Followed<G>> {
        let mut ballots = vec![(G::Position::start(), Vec::new())];
        for _ in 0..TURNS_IN_A_BALLOT {
            let longer = ballots.iter().flat_map(|(position, moves)| {
                let played = |chosen| (position.play(chosen), [&moves[..], &[chosen]].concat());
                position.legal_moves().into_iter().map(played)
            });
            ballots = Some(longer.collect::<Vec<_>>()).filter(|all| all.len() <= MOST_BALLOTS)?;
        }
        let mut found: Option<(G::Position, Followed<G>)> = None;
        for (position, moves) in ballots {
            let written = wording::moves(&moves);
            let opening = opening_with::<G>(moves, ("Ballot", "?"));
            if self.start(&opening, None).state.prompt() != first_prompt {
                return None;
            }
            let mut followed = self.guess_sides(&opening).followed;
            match &found {
                _ if followed.contradiction.is_some() => {}
                Some((earlier, _)) if *earlier != position => return None,
                Some(_) => {}
                None => {
                    followed.guessed_opening = Some(format!(
                        "the paper does not show its first moves; {written} fit it"
                    ));
                    found = Some((position, followed));
                }
            }
        }
        found.map(|(_, followed)| followed)
    }

    /// The best reading gets furthest, and then has the computer stopped least often.
    fn guess_sides(&mut self, opening: &Opening<G::Position>) -> Attempt<G> {
        let given = self.settings.computer;
        let mut candidates: Vec<Option<Sides>> =
            SIDES.into_iter().filter(|&sides| sides != given).collect();
        candidates.insert(0, given);
        if let Some(greeting) = self.run.greeting() {
            candidates.retain(|&sides| {
                greeting.starts_with(&self.start(opening, sides).state.who_plays())
            });
        }
        let mut best = self.guess_doubts(opening, candidates.first().copied().unwrap_or(given));
        for &sides in candidates.iter().skip(1) {
            if best.followed.contradiction.is_none() && best.stops == 0 {
                break;
            }
            let mut other = self.guess_doubts(opening, sides);
            let is_sound = other.followed.contradiction.is_none();
            if other.reach() > best.reach() || (is_sound && other.stops < best.stops) {
                if is_sound && self.run.greeting().is_none() {
                    let name = G::INFO
                        .sides_name(other.followed.dialogue.state.computer())
                        .to_lowercase();
                    other
                        .followed
                        .remarks
                        .push(format!("going by the paper, the computer plays {name}"));
                }
                best = other;
            }
        }
        best
    }

    /// At each contradiction, tries the other choices for the doubts just before it, and keeps any that gets further.
    fn guess_doubts(
        &mut self,
        opening: &Opening<G::Position>,
        computer: Option<Sides>,
    ) -> Attempt<G> {
        let mut choices = Choices::new();
        let mut best = self.attempt(opening, computer, &choices);
        for _ in 0..MOST_REVISIONS {
            let others = best
                .doubts
                .iter()
                .filter(|_| best.followed.contradiction.is_some())
                .flat_map(|&doubt| {
                    let most = match doubt {
                        (Doubt::Load, _) => MOST_GAMES_ADDED,
                        (Doubt::Wrap, _) => 1,
                        // Only at a terminal can a key be pressed during a search.
                        _ => usize::from(self.run.greeting().is_some()),
                    };
                    (1..=most).map(move |choice| (doubt, choice))
                });
            let better = others.collect::<Vec<_>>().into_iter().find_map(|other| {
                let revised: Choices = choices.clone().into_iter().chain([other]).collect();
                Some((self.attempt(opening, computer, &revised), revised))
                    .filter(|(attempt, _)| attempt.reach() > best.reach())
            });
            let Some(better) = better else { break };
            (best, choices) = better;
        }
        best
    }

    fn attempt(
        &mut self,
        opening: &Opening<G::Position>,
        computer: Option<Sides>,
        choices: &Choices,
    ) -> Attempt<G> {
        let mut follower = Follower::new(self.start(opening, computer), self.files, choices);
        let outcome = follower.follow(self.run);
        let stops = follower.stops;
        let doubts = follower.doubts.clone().into_iter().collect();
        Attempt {
            followed: follower.finish(outcome),
            stops,
            doubts,
        }
    }
}
