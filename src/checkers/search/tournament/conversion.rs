//! In a table win of unknown length many moves keep the win, and a search may wander among them until the forty moves
//! run out. So in play a [`ProgressFinder`] looks first for a sure way forward.

use super::budget::Budget;
use super::score;
use crate::checkers::endgame::{ProgressFinder, TableValue, Tables};
use crate::checkers::{Move, Position, since_progress};
use crate::game::Rules;
use crate::search::{Analysis, Line, NodeCounter, Probe};

/// The quickest way to progress may give a piece away, so the search chooses the move for as long as progress can
/// still be forced within this many plies of the last.
const PLIES_TO_SPARE: usize = 30;
/// The finder's share of the budget, in quarters. The search has whatever it leaves.
const FINDER_QUARTERS: u32 = 3;

pub enum Conversion {
    Sure(Analysis<Move>),
    /// The search is to choose, and this many nodes have been spent.
    Open(u64),
}

pub fn convert(
    finder: &mut ProgressFinder,
    tables: &Tables,
    game: &[Position],
    budget: Budget,
    probe: &Probe,
) -> Conversion {
    let Some(root) = game.last() else {
        return Conversion::Open(0);
    };
    if !budget.is_for_play()
        || tables.probe(root) != Some(TableValue::Win(None))
        || root.legal_moves().len() < 2
    {
        return Conversion::Open(0);
    }
    let share = Budget {
        nodes: budget
            .nodes
            .map(|nodes| nodes / 4 * u64::from(FINDER_QUARTERS)),
        time: budget.time.map(|time| time / 4 * FINDER_QUARTERS),
        ..budget
    };
    let mut counter = NodeCounter::untraced(probe);
    share.limit(&mut counter);
    let idle_plies = since_progress(game).len() - 1;
    match finder.shortest_way(root, tables, &mut counter) {
        Some((first, moves)) if idle_plies + 2 * usize::from(moves) > PLIES_TO_SPARE => {
            let line = Line {
                value: score::table_value(TableValue::Win(None)),
                moves: vec![first],
            };
            Conversion::Sure(Analysis {
                depth: 0,
                nodes: counter.nodes(),
                lines: vec![line],
            })
        }
        _ => Conversion::Open(counter.nodes()),
    }
}
