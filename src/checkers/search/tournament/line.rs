//! The play that is expected after a move: as far as the search kept it, and then by the tables or by short searches.

use super::Engine;
use super::budget::Budget;
use super::deepening::{Choice, expected_move};
use super::searcher::Searcher;
use super::table_probe::TableProbe;
use crate::checkers::{Move, Position, draw_by_rule};
use crate::search::{Length, Line, Probe, Proved};

/// A line with no known end is followed this far, and then to the end of any exchange.
const LINE_PLIES: u32 = 12;
/// For each move of a line that the transposition table has lost, or never held.
const FILLING_IN: Budget = Budget::nodes(1_000);

impl Engine {
    /// Carries a line on to its end if that is known, and else for some plies. Its first move stays.
    pub(super) fn follow(&mut self, game: &[Position], line: &Line<Move>) -> Vec<Move> {
        let plies = match line.value.proved {
            Some(Proved::Decided(Length::Exactly(to_end))) => to_end,
            _ => LINE_PLIES,
        };
        let mut game = game.to_vec();
        let mut moves = Vec::new();
        let mut expected = &line.moves[..];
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
            let next = match expected {
                [next, rest @ ..] if moves.is_empty() || is_sound(next) => {
                    expected = rest;
                    Some(*next)
                }
                _ if goes_on => {
                    // The rest of the search's line depends on the move that was refused.
                    expected = &[];
                    by_distance.or_else(|| self.fill_in(&game))
                }
                _ => None,
            };
            let Some(next) = next else { break };
            moves.push(next);
            game.push(position.after(next.delta()));
        }
        moves
    }

    fn fill_in(&mut self, game: &[Position]) -> Option<Move> {
        let analysis = self.search(game, FILLING_IN, &Probe::default())?;
        Some(analysis.best_move())
    }
}

impl Searcher<'_> {
    /// As much of the principal variation as the transposition table holds, up to any repetition.
    pub(super) fn variation(&mut self, root: &Position, choice: Choice) -> Vec<Move> {
        let mut position = *root;
        let mut next = Some(choice.best);
        let mut moves = Vec::new();
        while let Some(chosen) = next
            && moves.len() < choice.depth as usize
        {
            position = self.path.advance(moves.len(), &position, chosen.delta());
            moves.push(chosen);
            if self.path.is_drawn(moves.len()) {
                break;
            }
            next = expected_move(&position, self.shared.transpositions);
        }
        moves
    }
}
