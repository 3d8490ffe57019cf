//! A search for several best moves (multi-PV), each with an exact value. It makes the book and finds problems.
//!
//! At each depth the best move is found, then the best of the rest, and so on. Only a finished depth is reported,
//! since values from different depths cannot be compared.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::Engine;
use super::budget::Budget;
use super::deepening::{Choice, DEEPEST_ITERATION};
use super::score;
use super::searcher::{Finished, Path, Searcher, Shared, ThreadData};
use super::table_probe::TableProbe;
use super::transpositions::TranspositionTable;
use crate::checkers::{Move, Position, draw_by_rule};
use crate::game::Rules;
use crate::search::{Analysis, Interrupted, Length, Line, NodeCounter, Probe, Proved, Value};

/// Clearing a large transposition table would hold up the first lines, so a small one serves for this many nodes.
const FIRST_NODES: u64 = 1 << 15;
/// When the tables prove a draw, the search can only choose among the draws, and ends after this many nodes.
const NODES_AMONG_DRAWS: u64 = 100_000;

impl Engine {
    /// The best `wanted` moves in the last position of `game`, on one thread and with no traces. Earlier searches have
    /// no part in it. None if there is no legal move, or if the search was stopped.
    pub fn best_moves(
        &self,
        game: &[Position],
        wanted: usize,
        budget: Budget,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let root = game.last().filter(|root| root.outcome().is_none())?;
        let wanted = wanted.max(1);
        let table_probe = TableProbe::new(&self.tables, root);
        // The tables alone give the value of a move that throws away what they promise, and of any with a distance.
        let mut moves = if table_probe.has_distance() {
            Vec::new()
        } else {
            table_probe.root_moves(root)
        };
        let mut unsearched = Vec::new();
        for legal in root.legal_moves() {
            if !moves.contains(&legal)
                && let Some(value) = self.proved_value(game, legal)
            {
                let moves = vec![legal];
                unsearched.push(Line { value, moves });
            }
        }
        let mut data: Box<ThreadData> = bytemuck::zeroed_box();
        let table_for = |nodes| {
            let mut table = TranspositionTable::default();
            table.begin_search(nodes, table_probe.scoring_mode());
            table
        };
        let small = table_for(FIRST_NODES);
        let large = OnceCell::new();
        let weights = &*self.weights;
        let cpu = self.cpu;
        let finished = Finished::default();
        let shared = Shared {
            weights,
            cpu,
            table_probe,
            is_analysis: false,
            transpositions: &small,
            finished: &finished,
        };
        let counter = NodeCounter::untraced(probe);
        let mut searcher = Searcher::new(shared, &mut data, counter, Path::new(game));
        let mut choices = Vec::new();
        let mut lines = Vec::new();
        let mut reached = 0;
        for depth in 1..=budget
            .depth
            .unwrap_or(DEEPEST_ITERATION)
            .clamp(1, DEEPEST_ITERATION)
        {
            let Ok(found) = searcher.rank(root, &mut moves, wanted, depth, &choices) else {
                break;
            };
            let nodes = searcher.counter.nodes();
            choices = found.iter().map(|(choice, _)| *choice).collect();
            let searched = found.into_iter().map(|(choice, moves)| {
                let value = score::value(table_probe.root_score(choice.score));
                Line {
                    value: better_known(value, self.proved_value(game, choice.best)),
                    moves,
                }
            });
            lines = searched.chain(unsearched.iter().cloned()).collect();
            lines.sort_by_key(|line| Reverse(line.value.score));
            lines.truncate(wanted);
            reached = depth;
            if choices.iter().all(|choice| choice.is_final())
                || (table_probe.is_drawn() && nodes > NODES_AMONG_DRAWS)
            {
                break;
            }
            budget.limit(&mut searcher.counter);
            if nodes > FIRST_NODES {
                searcher.shared.transpositions =
                    large.get_or_init(|| table_for(budget.expected_nodes()));
            }
        }
        (!probe.is_stopped()).then(|| Analysis {
            depth: reached,
            nodes: searcher.counter.nodes(),
            lines,
        })
    }

    /// What the tables or a rule of drawing prove of a move, for the side that makes it.
    fn proved_value(&self, game: &[Position], chosen: Move) -> Option<Value> {
        let after = game.last()?.play(chosen);
        if draw_by_rule(&[game, &[after]].concat()).is_some() {
            return Some(Value::DRAWN);
        }
        Some(score::table_value(
            self.tables.probe_after_jumps(&after)?.one_ply_earlier(),
        ))
    }
}

/// A search's value stands if nothing is proved, or if it is the same result and may tell its length or its ease.
fn better_known(searched: Value, proved: Option<Value>) -> Value {
    let adds_to = |proved: &Value| {
        searched.is_decided()
            && proved.is_decided()
            && searched.is_won() == proved.is_won()
            && !is_exact(*proved)
    };
    proved.filter(|proved| !adds_to(proved)).unwrap_or(searched)
}

fn is_exact(value: Value) -> bool {
    matches!(value.proved, Some(Proved::Decided(Length::Exactly(_))))
}

impl Searcher<'_> {
    /// The best `wanted` of `moves` at one depth, each with its principal variation. They go to the front of `moves`.
    fn rank(
        &mut self,
        root: &Position,
        moves: &mut [Move],
        wanted: usize,
        depth: u32,
        earlier: &[Choice],
    ) -> Result<Vec<(Choice, Vec<Move>)>, Interrupted> {
        let mut found = Vec::new();
        for place in 0..wanted.min(moves.len()) {
            let mut choice = earlier.get(place).copied();
            self.iterate(root, &mut moves[place..], depth, &mut choice)?;
            // Read at once, before the search of the next move overwrites it.
            found.extend(choice.map(|choice| (choice, self.variation(root, choice))));
        }
        found.sort_by_key(|(choice, _)| Reverse(choice.score));
        for (place, (choice, _)) in moves.iter_mut().zip(&found) {
            *place = choice.best;
        }
        Ok(found)
    }
}
