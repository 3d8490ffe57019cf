//! Advice is a search for several best moves (multi-PV), each with an exact value and the play that follows.
//!
//! At each depth the best move is found, then the best of the rest, and so on. Only a finished depth is reported,
//! since values from different depths cannot be compared.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::Engine;
use super::deepening::{Budget, Choice, DEEPEST_ITERATION, expected_move};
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
/// A line with no known end is followed this far, and then to the end of any exchange.
pub(super) const LINE_PLIES: u32 = 12;
/// For each move of a line that the transposition table has lost, or never held.
const FILLING_IN: Budget = Budget::nodes(1_000);

impl Engine {
    /// The best `wanted` moves in the last position of `game`, on one thread and with no traces. Earlier searches have
    /// no part in it. None if there is no legal move, or if the search was stopped.
    pub fn advise(
        &self,
        game: &[Position],
        wanted: usize,
        budget: Budget,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let Analysis {
            depth,
            nodes,
            lines,
        } = self.best_moves(game, wanted, budget, probe)?;
        Some(self.in_full(game, &lines, LINE_PLIES, depth, nodes))
    }

    /// As [`Self::advise`], but each line stops where the search's record of it does.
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
        let unsearched: Vec<Line<Move>> = (root
            .legal_moves()
            .into_iter()
            .filter(|legal| !moves.contains(legal)))
        .filter_map(|legal| {
            Some(Line {
                value: self.proved_value(game, legal)?,
                moves: vec![legal],
            })
        })
        .collect();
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
            transpositions: &small,
            finished: &finished,
        };
        let counter = NodeCounter::untraced(probe);
        let mut searcher = Searcher {
            shared,
            data: &mut data,
            counter,
            path: Path::new(game),
            is_main: true,
        };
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
            probe.progress(root, || {
                self.in_full(game, &lines, depth.min(LINE_PLIES), depth, nodes)
            });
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

    /// What the tables say of a position, with a move that keeps it. None if they say nothing, or the game is over.
    pub fn look_up(&self, position: &Position) -> Option<Analysis<Move>> {
        let value = score::table_value(
            self.tables
                .probe(position)
                .filter(|_| !position.opponent().is_empty())?,
        );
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

    /// Follows each line to its end if that is known, and else for at least `plies`.
    fn in_full(
        &self,
        game: &[Position],
        lines: &[Line<Move>],
        plies: u32,
        depth: u32,
        nodes: u64,
    ) -> Analysis<Move> {
        // A new one each time, so that the answer is the same whether or not progress was asked for.
        let mut filler = self.fresh();
        Analysis {
            depth,
            nodes,
            lines: lines
                .iter()
                .map(|line| filler.follow(game, line, plies))
                .collect(),
        }
    }

    pub(super) fn follow(
        &mut self,
        game: &[Position],
        line: &Line<Move>,
        plies: u32,
    ) -> Line<Move> {
        let plies = match line.value.proved {
            Some(Proved::Decided(Length::Exactly(to_end))) => to_end,
            _ => plies,
        };
        let mut game = game.to_vec();
        let mut moves = Vec::new();
        let mut expected = line.moves.iter().copied().peekable();
        while let Some(&position) = game.last()
            && (moves.is_empty() || draw_by_rule(&game).is_none())
        {
            let table_probe = TableProbe::new(&self.tables, &position);
            let is_sound = |next: &Move| {
                !table_probe.has_distance() && table_probe.root_moves(&position).contains(next)
            };
            let by_distance = table_probe.move_by_distance(&position);
            let goes_on = moves.len() < plies as usize
                || position.has_jump()
                || (by_distance.is_some() && line.value.is_decided());
            let mut next = expected.next_if(|next| moves.is_empty() || is_sound(next));
            if next.is_none() && goes_on {
                // The rest of the search's line depends on the move that was refused.
                expected.by_ref().for_each(drop);
                next = by_distance.or_else(|| {
                    Some(
                        self.search(&game, FILLING_IN, &Probe::default())?
                            .best_move(),
                    )
                });
            }
            let Some(next) = next else { break };
            moves.push(next);
            game.push(position.play(next));
        }
        Line {
            value: line.value,
            moves,
        }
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

    /// As much of the principal variation as the transposition table holds, up to any repetition.
    pub(super) fn variation(&mut self, root: &Position, choice: Choice) -> Vec<Move> {
        let mut position = *root;
        let mut next = Some(choice.best);
        let mut moves = Vec::new();
        while let Some(chosen) = next.filter(|_| moves.len() < choice.depth as usize) {
            position = self.path.advance(moves.len(), &position, chosen.delta());
            moves.push(chosen);
            next = expected_move(&position, self.shared.transpositions)
                .filter(|_| !self.path.is_drawn(moves.len()));
        }
        moves
    }
}
