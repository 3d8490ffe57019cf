//! `pqs lab levels` plays the opponents of `LE` against one another, and against two stand-ins for a person.

use std::collections::HashSet;
use std::io::{self, Write};
use std::str::FromStr;

use super::rng::Rng;
use crate::checkers::endgame::Tables;
use crate::checkers::search::level::{LEVELS, Level};
use crate::checkers::search::tournament::{self, Weights};
use crate::checkers::{Engines, Move, Position, Side, draw_by_rule};
use crate::game::{Outcome, Rules};
use crate::search::{Probe, Seed};

/// The novice moves at random once in this many moves.
const SLIPS: usize = 10;
/// To the novice, a single is worth two of these and a king three.
const SINGLE: i32 = 2;
/// Openings are counted after this many plies, over this many seeds.
const OPENING_PLIES: usize = 6;
const OPENING_SEEDS: u64 = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Each player meets the one before it, with each colour in turn, from the start to the end of the game by the rules.
A player is a level's number, or one of these:
  random   makes any legal move
  novice   counts material once the jumps that follow its move are over, and one time in ten makes any move
  A/B/E    a level that looks from A to B hundredths of a ply ahead, and misjudges by up to E hundredths of a single

A player's openings are the positions that it reaches with Red in three moves, over twenty seeds, against a Black that \
always makes its first legal move.

Example:
  pqs lab levels random 1 novice")]
pub struct Args {
    #[arg(default_values = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"])]
    players: Vec<Contender>,
    /// In each match
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed. Each later game takes the next
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

#[derive(Clone)]
pub struct Contender {
    name: String,
    kind: Skill,
}

#[derive(Clone, Copy)]
enum Skill {
    Random,
    Novice,
    Level(Level),
}

impl FromStr for Contender {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<u16>> = text.split('/').map(|number| number.parse().ok()).collect();
        let kind = match (text, numbers.as_deref()) {
            ("random", _) => Skill::Random,
            ("novice", _) => Skill::Novice,
            (_, Some(&[number @ (1..)])) => {
                Skill::Level(*LEVELS.get(usize::from(number - 1)).ok_or("no such level")?)
            }
            (_, Some(&[from, to, error])) => {
                Skill::Level(Level::new(from.into(), to.into(), error.into()))
            }
            _ => {
                return Err(
                    "a player is a level's number, random, novice, or three numbers such as 100/300/20",
                );
            }
        };
        Ok(Self {
            name: text.to_owned(),
            kind,
        })
    }
}

impl Contender {
    fn choose(&self, engines: &Engines, game: &[Position], seed: u64) -> Option<Move> {
        let position = game.last()?;
        let mut rng = Rng::new(seed, game.len() as u64);
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        match self.kind {
            Skill::Level(level) => {
                let analysis = engines.play_at(level, game, Seed(seed), &Probe::default())?;
                Some(analysis.best_move())
            }
            Skill::Novice if !rng.one_in(SLIPS) => moves
                .into_iter()
                .min_by_key(|&chosen| after_exchange(&position.play(chosen))),
            _ => moves.pop(),
        }
    }
}

/// The mover's lead in material once the pending jumps are over.
fn after_exchange(position: &Position) -> i32 {
    let mut best = None;
    position.for_each_jump(|jump| best = best.max(Some(-after_exchange(&position.after(jump)))));
    let material =
        |side| SINGLE * position.pieces(side).len() as i32 + position.kings(side).len() as i32;
    best.unwrap_or_else(|| material(position.side_to_move()) - material(!position.side_to_move()))
}

/// The engines as they are on a machine where no endgame table has been built.
pub fn engines_as_installed() -> Engines {
    Engines::new(|| {
        let mut engine = tournament::Engine::new(Weights::embedded());
        engine.use_tables(Tables::built_in());
        (engine, Vec::new())
    })
}

/// Plays from the start until a draw can be claimed, or `choose` has no move.
pub fn play(mut choose: impl FnMut(&[Position]) -> Option<Move>) -> Vec<Position> {
    let mut game = vec![Position::start()];
    while draw_by_rule(&game).is_none()
        && let Some(chosen) = choose(&game)
    {
        game.push(game[game.len() - 1].play(chosen));
    }
    game
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let engines = engines_as_installed();
    let first_seed = u64::from(args.seed);
    for [earlier, player] in args.players.array_windows() {
        let mut won = 0;
        let mut drawn = 0;
        for seed in first_seed..first_seed + args.games {
            let side = Side::BOTH[seed as usize % 2];
            let mover = |game: &[Position]| {
                if game[game.len() - 1].side_to_move() == side {
                    player
                } else {
                    earlier
                }
            };
            let game = play(|game| mover(game).choose(&engines, game, seed));
            match game.last().and_then(Position::outcome) {
                Some(outcome) => won += u64::from(outcome == Outcome::Win(side.into())),
                None => drawn += 1,
            }
        }
        let lost = args.games - won - drawn;
        let score = 50.0 * (2 * won + drawn) as f64 / args.games as f64;
        let name = &player.name;
        let other = &earlier.name;
        let openings = count_openings(player, &engines, first_seed);
        writeln!(
            io::stdout(),
            "{name} against {other}: {won} won, {drawn} drawn, {lost} lost; {score:.1}%; {openings} openings"
        )?;
    }
    Ok(())
}

fn count_openings(player: &Contender, engines: &Engines, first_seed: u64) -> usize {
    let opening = |seed| {
        play(|game| match game.len() {
            plies if plies > OPENING_PLIES => None,
            plies if plies.is_multiple_of(2) => player.choose(engines, game, seed),
            _ => game.last()?.legal_moves().first().copied(),
        })
        .pop()
    };
    (first_seed..first_seed + OPENING_SEEDS)
        .map(opening)
        .collect::<HashSet<_>>()
        .len()
}
