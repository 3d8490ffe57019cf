//! `pqs lab endings` measures what the endgame tables are worth in play, by playing random endings out by the rules.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use indicatif::ProgressIterator;

use super::complete_tables;
use super::matches::results::{Log, MatchGame, MatchSummary};
use super::rng::Rng;
use crate::checkers::endgame::{
    DISTANCE_PIECES, MOST_PIECES, ProgressFinder, Slice, TableValue, Tables,
};
use crate::checkers::search::tournament::{Budget, Engine, Weights};
use crate::checkers::{Move, Piece, Position, SetUp, Side, Square, draw_by_rule, since_progress};
use crate::game::Rules;
use crate::search::{NodeCounter, Probe};

/// An open ending comes from a game with this many random plies and then this search, when this many pieces are left.
const RANDOM_PLIES: usize = 6;
const APPROACH: Budget = Budget::nodes(300);
const OPEN_PIECES: u32 = 10;
/// It is used if neither side is further ahead than this.
const OPEN_MARGIN: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Start {
    /// Table wins, against a defender that has the tables and puts off every jump and single's move as long as it can
    Wins,
    /// Table draws, with no fewer pieces, against the engine with no tables
    Draws,
    /// Close positions of ten pieces from quick games, with each colour, against the engine with no tables
    Open,
}

#[derive(clap::Args)]
#[command(after_help = "\
Table positions have no jump for either side, and come from all tables alike in which the sides differ by at most one \
piece. Each win that is missed is listed.")]
pub struct Args {
    start: Start,
    /// Use the tables of up to this many pieces
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(5..=MOST_PIECES.into()))]
    pieces: u32,
    /// Milliseconds a move
    #[arg(long, default_value_t = 100)]
    milliseconds: u64,
    /// Nodes a move, instead of a time
    #[arg(long, conflicts_with = "milliseconds")]
    nodes: Option<u64>,
    /// The opponent's nodes a move
    #[arg(long, default_value_t = 100_000)]
    opponent_nodes: u64,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Add each finished game to this file, and skip those already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args {
        start,
        pieces,
        milliseconds,
        nodes,
        opponent_nodes,
        games,
        seed,
        ref log,
    } = args;
    let tables = complete_tables(pieces)?;
    let terms = format!(
        "{:?}",
        (start, pieces, milliseconds, nodes, opponent_nodes, seed)
    );
    let (mut log, mut results) = Log::open_if_named(log.as_deref(), &terms)?;
    results.truncate(games as usize);
    for number in (results.len()..games as usize).progress() {
        let result = args.play(number, &tables);
        let warnings = tables.take_warnings();
        ensure!(warnings.is_empty(), "{}", warnings.join("; "));
        if let Some(log) = &mut log {
            log.add(&result)?;
        }
        results.push(result);
    }
    let out = &mut io::stdout();
    for missed in results
        .iter()
        .filter(|result| start == Start::Wins && result.half_points < 2)
    {
        writeln!(out, "game {} was not won: {}", missed.game, missed.moves)?;
    }
    Ok(writeln!(out, "{}", MatchSummary(&results))?)
}

impl Args {
    fn play(&self, number: usize, tables: &Tables) -> MatchGame {
        let rng = |stream: usize| Rng::new(self.seed, stream as u64);
        let start = match self.start {
            Start::Wins => table_position(&mut rng(number), tables, TableValue::Win(None)),
            Start::Draws => table_position(&mut rng(number), tables, TableValue::Draw),
            Start::Open => open_position(&mut rng(number / 2)),
        };
        // An open position is played twice, and the second time the opponent moves first.
        let our_turn = if self.start == Start::Open {
            number % 2
        } else {
            0
        };
        let budget = match self.nodes {
            Some(nodes) => Budget::nodes(nodes),
            None => Budget::time(Duration::from_millis(self.milliseconds)),
        };
        let mut ours = engine_with(tables.clone());
        let mut opponent = StubbornDefender {
            engine: engine_with(if self.start == Start::Wins {
                tables.clone()
            } else {
                Tables::default()
            }),
            finder: ProgressFinder::default(),
            nodes: self.opponent_nodes,
        };
        let mut result = MatchGame {
            game: number,
            half_points: 1,
            moves: start.to_string(),
            ..MatchGame::default()
        };
        let mut game = vec![start];
        while let Some(&position) = game.last() {
            let player = (game.len() - 1 + our_turn) % 2;
            let began = Instant::now();
            let chosen = match position.legal_moves()[..] {
                [] => {
                    return MatchGame {
                        half_points: 2 * player as u8,
                        ..result
                    };
                }
                _ if draw_by_rule(&game).is_some() => break,
                [only] => only,
                _ => {
                    let chosen = if player == 0 {
                        best_move(&mut ours, &game, budget)
                    } else {
                        opponent.choose(&game)
                    };
                    result.count_move(player, began.elapsed());
                    chosen
                }
            };
            result.moves += &format!(" {chosen}");
            game.push(position.play(chosen));
        }
        result
    }
}

struct StubbornDefender {
    engine: Engine,
    finder: ProgressFinder,
    nodes: u64,
}

impl StubbornDefender {
    /// In a table loss, takes the king's step after which progress is furthest off. The search decides among those
    /// that put it out of sight, and where it cannot be put off for long.
    fn choose(&mut self, game: &[Position]) -> Move {
        let position = game[game.len() - 1];
        let tables = self.engine.tables().clone();
        if tables.probe(&position) != Some(TableValue::Loss(None)) {
            return best_move(&mut self.engine, game, Budget::nodes(self.nodes));
        }
        let searched = best_move(&mut self.engine, game, Budget::nodes(self.nodes / 8));
        let mut steps = position.legal_moves();
        steps.retain(|step| position.is_idle(step.delta()));
        let probe = Probe::default();
        let nodes_each = self.nodes / steps.len().max(1) as u64;
        steps.sort_by_key(|&step| step != searched);
        let mut longest = (1, searched);
        for step in steps {
            let mut counter = NodeCounter::untraced(&probe);
            counter.limit_nodes(nodes_each);
            let after = position.play(step);
            let is_draw = draw_by_rule(&[since_progress(game), &[after]].concat()).is_some();
            match self.finder.shortest_way(&after, &tables, &mut counter) {
                None => return step,
                Some(_) if is_draw => return step,
                Some((_, moves)) if moves > longest.0 => longest = (moves, step),
                Some(_) => {}
            }
        }
        longest.1
    }
}

fn engine_with(tables: Tables) -> Engine {
    let mut engine = Engine::new(Weights::embedded());
    engine.use_tables(tables);
    engine
}

fn best_move(engine: &mut Engine, game: &[Position], budget: Budget) -> Move {
    engine
        .search(game, budget, &Probe::default())
        .expect("there is a legal move")
        .best_move()
}

fn is_quiet(position: &Position) -> bool {
    !position.has_jump() && !position.pass().has_jump()
}

fn table_position(rng: &mut Rng, tables: &Tables, value: TableValue) -> Position {
    let mut slices = Slice::up_to(tables.max_pieces());
    slices.retain(|slice| {
        slice.pieces() > DISTANCE_PIECES
            && slice.mover.pieces().abs_diff(slice.opponent.pieces()) <= 1
    });
    slices.sort_by_key(|slice| slice.counts());
    slices.dedup_by_key(|slice| slice.counts());
    loop {
        let kinds = [
            (Side::Black, true),
            (Side::Black, false),
            (Side::Red, true),
            (Side::Red, false),
        ];
        let mut set_up = SetUp::default();
        let counts = slices[rng.below(slices.len())].counts();
        for ((side, king), count) in kinds.into_iter().zip(counts) {
            let mut placed = 0;
            while placed < count {
                let square = Square::from_index(rng.below(Square::COUNT));
                if set_up.place(square, Piece { side, king }).is_ok() {
                    placed += 1;
                }
            }
        }
        let position = set_up.finish(Side::Black);
        let has_chances =
            value != TableValue::Draw || position.mover().len() >= position.opponent().len();
        if has_chances && is_quiet(&position) && tables.probe(&position) == Some(value) {
            return position;
        }
    }
}

fn open_position(rng: &mut Rng) -> Position {
    let mut engine = engine_with(Tables::default());
    let mut game = vec![Position::start()];
    loop {
        let position = game[game.len() - 1];
        let moves = position.legal_moves();
        let pieces = position.occupied().len();
        if moves.is_empty() || pieces < OPEN_PIECES || draw_by_rule(&game).is_some() {
            game.truncate(1);
            continue;
        }
        let found = engine
            .search(&game, APPROACH, &Probe::default())
            .expect("there is a legal move");
        if pieces == OPEN_PIECES && is_quiet(&position) && found.value().score.abs() <= OPEN_MARGIN
        {
            return position;
        }
        let chosen = if game.len() <= RANDOM_PLIES {
            moves[rng.below(moves.len())]
        } else {
            found.best_move()
        };
        game.push(position.play(chosen));
    }
}
