//! The judge's search, which gives one position its value and its best line.
//!
//! In play the search takes any repetition for a draw, which would make a blunder of every shuffle in a won ending.
//! Here an ending has the value that the tables give it, and only a third occurrence is a draw.

use super::Engine;
use super::budget::Budget;
use super::conversion::{Conversion, convert};
use super::deepening::{Choice, DEEPEST_ITERATION};
use super::score;
use super::searcher::{Finished, Path, Searcher, Shared, ThreadData};
use super::table_probe::TableProbe;
use super::transpositions::TranspositionTable;
use crate::checkers::endgame::{self, ProgressFinder};
use crate::checkers::{Move, Position, draw_by_rule, since_progress};
use crate::game::{Ending, Rules};
use crate::search::{Analysis, Length, Line, NodeCounter, Probe, Proved, Value};

/// A review makes a search for every position, so the nodes go where they may change a verdict. A search begins no
/// new depth after this many if the result is plain,
const NODES_WHEN_PLAIN: u64 = 40_000;
/// after this many if its score is steady,
const NODES_WHEN_STEADY: u64 = 120_000;
/// and goes on to this many while the score swings.
const MOST_NODES: u64 = 700_000;
/// In hundredths of a single: a lead that makes the result plain, and a change of score that is a swing.
const PLAIN_LEAD: i32 = 200;
const SWING: i32 = 12;
/// A score is steady once so many depths in a row have agreed.
const STEADY_DEPTHS: usize = 3;

impl Engine {
    /// Searches the last position of `game` on one thread, with no traces and no memory of earlier searches. Without a
    /// `budget` it has its usual nodes. None if there is no legal move, or if the search was stopped.
    pub fn assess(
        &self,
        game: &[Position],
        budget: Option<Budget>,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let root = game.last().filter(|root| root.outcome().is_none())?;
        // Where people have played on past a draw, the rules of drawing start afresh.
        let game = match draw_by_rule(game) {
            Some(_) => std::slice::from_ref(root),
            None => since_progress(game),
        };
        let mut analysis = match self.tables.probe(root) {
            Some(endgame::TableValue::Win(Some(_)) | endgame::TableValue::Loss(Some(_))) => {
                self.choose_by_distance(game)?
            }
            _ => self.choose_by_search(game, budget, probe)?,
        };
        analysis.lines[0].moves = self.fresh().follow(game, analysis.best_line());
        Some(analysis).filter(|_| !probe.is_stopped())
    }

    /// What the tables say of a position, with a move that keeps it. None if they say nothing, or the game is over.
    pub fn look_up(&self, position: &Position) -> Option<Analysis<Move>> {
        if position.outcome().is_some() {
            return None;
        }
        let value = score::table_value(self.tables.probe(position)?);
        let table_probe = TableProbe::new(&self.tables, position);
        let best = table_probe
            .move_by_distance(position)
            .or_else(|| table_probe.root_moves(position).pop())?;
        Some(Analysis {
            depth: 0,
            nodes: 0,
            lines: vec![Line {
                value,
                moves: vec![best],
            }],
        })
    }

    fn choose_by_distance(&self, game: &[Position]) -> Option<Analysis<Move>> {
        let root = game.last()?;
        let moves = root.legal_moves();
        let mut ranked = Vec::new();
        for &chosen in &moves {
            let by_tables = self.value_by_tables(root, chosen)?;
            let value = self.under_drawing_rules(game, chosen, by_tables);
            ranked.push((value, by_tables, chosen));
        }
        let (value, _, best) = ranked
            .into_iter()
            .min_by_key(|(value, by_tables, _)| (-value.score, -by_tables.score))?;
        Some(Analysis {
            depth: 1,
            nodes: moves.len() as u64,
            lines: vec![Line {
                value,
                moves: vec![best],
            }],
        })
    }

    fn choose_by_search(
        &self,
        game: &[Position],
        budget: Option<Budget>,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let root = game.last()?;
        // A sure way forward keeps a won ending from being shuffled away.
        let for_conversion = budget.unwrap_or(Budget::nodes(NODES_WHEN_STEADY));
        let finder = &mut ProgressFinder::default();
        let mut analysis = match convert(finder, &self.tables, game, for_conversion, probe) {
            Conversion::Sure(found) => found,
            Conversion::Open(_) => self.deepen_for_judge(game, budget, probe)?,
        };
        let best = analysis.best_move();
        let searched = analysis.value();
        // The tables' word on one move is the position's value only if they know the position, or the move wins.
        let by_tables = self
            .value_by_tables(root, best)
            .filter(|value| value.is_won() || self.tables.probe_after_jumps(root).is_some());
        let value = match by_tables {
            None => searched,
            // The search may know how long it takes.
            Some(proved) if proved.is_won() && searched.is_won() => searched,
            Some(proved) if proved.is_lost() && searched.is_lost() => searched,
            Some(proved) if proved.is_decided() => {
                Value::decided(proved.score.signum() * score::TABLE_WIN, Length::Unknown)
            }
            Some(drawn) => drawn,
        };
        analysis.lines[0].value = self.under_drawing_rules(game, best, value);
        Some(analysis)
    }

    fn deepen_for_judge(
        &self,
        game: &[Position],
        budget: Option<Budget>,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let root = game.last()?;
        let limits = budget.unwrap_or(Budget::nodes(MOST_NODES));
        let table_probe = TableProbe::new(&self.tables, root);
        let mut transpositions = TranspositionTable::default();
        transpositions.begin_search(limits.expected_nodes(), table_probe.scoring_mode());
        let mut data: Box<ThreadData> = bytemuck::zeroed_box();
        // In a table win the search only chooses among winning moves, and no repetition brings the end nearer.
        let path = match self.tables.probe(root) {
            Some(endgame::TableValue::Win(_)) => Path::new(game),
            _ => Path::with_second_chances(game),
        };
        let shared = Shared {
            weights: &self.weights,
            cpu: self.cpu,
            table_probe,
            // In a search as short as the usual one, it would take more draws for wins.
            is_analysis: budget.is_some(),
            transpositions: &transpositions,
            finished: &Finished::default(),
        };
        let mut searcher = Searcher::new(shared, &mut data, NodeCounter::untraced(probe), path);
        let mut moves = table_probe.root_moves(root);
        let mut choice: Option<Choice> = None;
        let mut scores = Vec::new();
        let deepest = limits.depth.unwrap_or(DEEPEST_ITERATION);
        for depth in 1..=deepest.clamp(1, DEEPEST_ITERATION) {
            if searcher
                .iterate(root, &mut moves, depth, &mut choice)
                .is_err()
            {
                break;
            }
            scores.push(table_probe.root_score(choice?.score));
            let is_enough = budget.is_none() && searcher.counter.nodes() >= nodes_wanted(&scores);
            if is_enough || choice?.is_final() {
                break;
            }
            // The first depth has no limit, so that there is always a move.
            limits.limit(&mut searcher.counter);
        }
        let choice = choice?;
        let mut value = score::value(table_probe.root_score(choice.score));
        if let Some(Proved::Decided(Length::Exactly(plies))) = value.proved
            && !choice.is_final()
        {
            value = Value::decided(value.score, Length::AtMost(plies));
        }
        Some(Analysis {
            depth: choice.depth,
            nodes: searcher.counter.nodes(),
            lines: vec![Line {
                value,
                moves: searcher.variation(root, choice),
            }],
        })
    }

    /// For the side that makes the move.
    fn value_by_tables(&self, position: &Position, chosen: Move) -> Option<Value> {
        let after = self.tables.probe_after_jumps(&position.play(chosen))?;
        Some(score::table_value(after.one_ply_earlier()))
    }

    /// What is left of a move's `value` once a third occurrence, or forty moves without progress, is a draw.
    fn under_drawing_rules(&self, game: &[Position], chosen: Move, value: Value) -> Value {
        let after = game[game.len() - 1].play(chosen);
        let played = [game, &[after]].concat();
        let draws =
            |reply: Move| draw_by_rule(&[&played[..], &[after.play(reply)]].concat()).is_some();
        if draw_by_rule(&played).is_some()
            || (value.is_won() && after.legal_moves().into_iter().any(draws))
        {
            return Value::DRAWN;
        }
        if self.runs_out_of_moves(played) {
            // Some other way to win may be in time, so the draw is not proved.
            return Value::estimate(0);
        }
        value
    }

    /// Whether the forty moves are up before the tables' shortest win makes any progress.
    fn runs_out_of_moves(&self, mut game: Vec<Position>) -> bool {
        while since_progress(&game).len() > 1 {
            let position = game[game.len() - 1];
            let table_probe = TableProbe::new(&self.tables, &position);
            let Some(next) = table_probe.move_by_distance(&position) else {
                return false;
            };
            game.push(position.play(next));
            if draw_by_rule(&game) == Some(Ending::FortyMoves) {
                return true;
            }
        }
        false
    }
}

/// After how many nodes no new depth is begun, given the score at each depth so far.
fn nodes_wanted(scores: &[i32]) -> u64 {
    let latest = &scores[scores.len().saturating_sub(STEADY_DEPTHS)..];
    let lowest = latest.iter().copied().min().unwrap_or(0);
    let highest = latest.iter().copied().max().unwrap_or(0);
    if lowest >= PLAIN_LEAD || highest <= -PLAIN_LEAD {
        NODES_WHEN_PLAIN
    } else if highest - lowest < SWING {
        NODES_WHEN_STEADY
    } else {
        MOST_NODES
    }
}
