//! `pqs lab problems` makes the built-in checkers problems, from games between the levels and from random endings.
//!
//! Ever longer searches sift the positions, so that only the few that survive cost much.

mod solution;

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use self::solution::{Kind, Remembering, Solution};
use super::levels::{self, engines_as_installed};
use super::openings;
use super::rng::Rng;
use crate::checkers::endgame::Tables;
use crate::checkers::search::level::LEVELS;
use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{Engines, Move, Position};
use crate::game::Rules;
use crate::record::problem::{self, Aim, Problem};
use crate::search::{Analysis, Probe, Seed};
use crate::store::atomic;

/// Larger tables are not used, so that the problems are the same whether or not those have been built.
const TABLE_PIECES: u32 = 6;
/// The budgets of the searches that glance at a position, that screen it, that find a problem in it, and that confirm it.
const GLANCING_NODES: u64 = 100;
const SCREENING_NODES: [u64; 2] = [400, 4_000];
const FINDING_NODES: u64 = 40_000;
const CONFIRMING_NODES: u64 = 10 * FINDING_NODES;
/// In hundredths of a single. Both lie well away from the lead at which a tried move is taken to win.
const CLEAR_LEAD: i32 = 110;
const ABOUT_LEVEL: i32 = 45;
/// With fewer moves to choose from, the answer could be guessed.
const FEWEST_MOVES: usize = 3;
/// A fuller board is hard to take in.
const MOST_ON_THE_BOARD: u32 = 20;
/// The games are between levels from this range of places: good enough to stay level for a while, and quick.
const PLAYERS: std::ops::Range<usize> = 5..8;
/// The kinds that may come from pieces placed at random.
const OF_ENDINGS: &[Kind] = &[Kind::Breeches, Kind::Block, Kind::Ending];

#[derive(clap::Args)]
#[command(after_help = "Needs the tables of `pqs endgames build 6`.")]
pub struct Args {
    out: PathBuf,
    /// How many of each kind: shots, deep shots, quiet moves, breeches, blocks, endings and draws
    #[arg(long, value_delimiter = ',', default_value = "60,70,45,25,25,55,40")]
    counts: Vec<usize>,
    /// Each round tries one game, and this many random endings of each of two sizes
    #[arg(long, default_value_t = 100)]
    endings: usize,
    /// Stop after this many rounds, even if some kind is short
    #[arg(long, default_value_t = 10_000)]
    rounds: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        args.counts.len() == Kind::ALL.len(),
        "--counts takes {} numbers",
        Kind::ALL.len()
    );
    let mut maker = Maker::new(
        Kind::ALL
            .into_iter()
            .zip(args.counts.iter().copied())
            .collect(),
    )?;
    for number in 0..args.rounds {
        if maker.wanted.values().all(|&count| count == 0) {
            break;
        }
        let mut rng = Rng::new(0, number);
        let level = LEVELS[PLAYERS.start + rng.below(PLAYERS.len())];
        let choose = |game: &[Position]| {
            maker
                .installed
                .play_at(level, game, Seed(number), &Probe::default())
        };
        let game = levels::play(|game| Some(choose(game)?.best_move()));
        // Any move that a player might have made can be the mistake that sets a problem.
        let after_any_move = |position: Position| {
            position
                .legal_moves()
                .into_iter()
                .map(move |any| position.play(any))
        };
        let mut from_game: Vec<Position> = game.into_iter().flat_map(after_any_move).collect();
        rng.shuffle(&mut from_game);
        let [small, larger] = [openings::small_ending, openings::ending].map(|ending| {
            (0..args.endings)
                .map(|_| ending(&mut rng))
                .collect::<Vec<_>>()
        });
        // One at most from each source, since a game's positions are much alike.
        for (positions, kinds) in [
            (from_game, &Kind::ALL[..]),
            (small, OF_ENDINGS),
            (larger, OF_ENDINGS),
        ] {
            if let Some((kind, position)) = positions
                .iter()
                .find_map(|position| maker.try_position(position, kinds))
            {
                maker.write(&args.out)?;
                writeln!(
                    io::stdout(),
                    "problem {}, from round {number}: {kind:?} {position}",
                    maker.made.len()
                )?;
            }
        }
    }
    Ok(())
}

struct Maker {
    /// With the built-in tables, with all the tables, and as a player has them.
    finder: Engine,
    confirmer: Engine,
    installed: Engines,
    /// How many more of each kind.
    wanted: HashMap<Kind, usize>,
    /// The positions in the solutions so far, with the mover as Black, so that no problem is part of another.
    used: HashSet<Position>,
    /// Each with its difficulty.
    made: Vec<(usize, Problem<Position>)>,
}

impl Maker {
    fn new(wanted: HashMap<Kind, usize>) -> anyhow::Result<Self> {
        let [finder, confirmer] =
            [Tables::built_in(), super::complete_tables(TABLE_PIECES)?].map(|tables| {
                let mut engine = Engine::new(Weights::embedded());
                engine.use_tables(tables);
                engine
            });
        Ok(Self {
            finder,
            confirmer,
            installed: engines_as_installed(),
            wanted,
            used: HashSet::new(),
            made: Vec::new(),
        })
    }

    /// The list so far, so that a run can be cut short.
    fn write(&mut self, path: &Path) -> anyhow::Result<()> {
        self.made.sort_by_key(|(difficulty, _)| *difficulty);
        let problems: Vec<_> = self.made.iter().map(|(_, problem)| *problem).collect();
        atomic::write(path, |file| {
            Ok(file.write_all(problem::write_list(&problems).as_bytes())?)
        })
    }

    /// Keeps the position if it makes a sound problem of a kind that is still wanted.
    fn try_position(&mut self, position: &Position, kinds: &[Kind]) -> Option<(Kind, Position)> {
        let ours = position.mover().len();
        let theirs = position.opponent().len();
        let has_choice = !position.has_jump() && position.legal_moves().len() >= FEWEST_MOVES;
        if !has_choice || ours.abs_diff(theirs) > 1 || ours + theirs > MOST_ON_THE_BOARD {
            return None;
        }
        // To keep a lead in the middle game is no problem, nor is a draw with as many pieces.
        let is_worth_setting = |aim| match aim {
            Aim::Win => ours <= theirs || ours + theirs <= TABLE_PIECES,
            Aim::Draw => {
                ours < theirs && kinds.contains(&Kind::Draw) && self.wanted[&Kind::Draw] > 0
            }
        };
        let glance = self.finder.search(
            &[*position],
            Budget::nodes(GLANCING_NODES),
            &Probe::default(),
        )?;
        aim_met_by(glance.value().score).filter(|&aim| is_worth_setting(aim))?;
        let only_move = |engine: &Engine, nodes| {
            only_move(&engine.best_moves(
                &[*position],
                2,
                Budget::nodes(nodes),
                &Probe::default(),
            )?)
        };
        let (aim, key) = only_move(&self.finder, SCREENING_NODES[0])
            .filter(|&(aim, _)| is_worth_setting(aim))?;
        let agrees =
            |engine: &Engine, nodes| (only_move(engine, nodes) == Some((aim, key))).then_some(());
        let problem = Problem {
            position: *position,
            aim,
        };
        let best_move = |game: &[Position], nodes| {
            Some(
                self.finder
                    .best_moves(game, 1, Budget::nodes(nodes), &Probe::default())?
                    .best_move(),
            )
        };
        let is_wanted = |solution: &Solution| {
            kinds.contains(&solution.kind())
                && self.wanted[&solution.kind()] > 0
                && solution
                    .game
                    .iter()
                    .all(|position| !self.used.contains(&position.with_mover_as_black()))
        };
        Solution::play(problem, key, |game| best_move(game, SCREENING_NODES[0]))
            .filter(is_wanted)?;
        agrees(&self.finder, SCREENING_NODES[1])?;
        agrees(&self.finder, FINDING_NODES)?;
        agrees(&self.confirmer, CONFIRMING_NODES)?;
        let solution = Solution::as_judged(
            problem,
            key,
            &Remembering::new(engines_as_installed()),
            is_wanted,
        )?;
        self.used
            .extend(solution.game.iter().map(Position::with_mover_as_black));
        self.wanted
            .entry(solution.kind())
            .and_modify(|count| *count -= 1);
        self.made.push((solution.difficulty(), problem));
        Some((solution.kind(), *position))
    }
}

fn aim_met_by(score: i32) -> Option<Aim> {
    if score >= CLEAR_LEAD {
        Some(Aim::Win)
    } else {
        (score.abs() <= ABOUT_LEVEL).then_some(Aim::Draw)
    }
}

/// The best move and its aim, if the second best clearly misses that aim.
fn only_move(analysis: &Analysis<Move>) -> Option<(Aim, Move)> {
    let aim = aim_met_by(analysis.value().score)?;
    let at_most = if aim == Aim::Win {
        ABOUT_LEVEL
    } else {
        -CLEAR_LEAD
    };
    (analysis.lines.get(1)?.value.score <= at_most).then(|| (aim, analysis.best_move()))
}
