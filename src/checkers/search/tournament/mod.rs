//! The tournament engine is a pruning search over a learned evaluation, with threads, a clock and endgame tables.
//! Unlike the fixed-depth search, it remembers earlier moves, and may play differently as it gets stronger.
//!
//! This file holds the [`Engine`] and its threads, which search the same tree and share only the transposition table
//! (Lazy SMP). Each file in this list uses only those below it:
//!
//! - `assessment`, `multi_pv` and `line`: what the judge asks, which is a position's value, its best moves and their lines.
//! - `conversion`: in a table win with no distance, when to follow the sure way that `endgame::progress` finds.
//! - `deepening`: iterative deepening and aspiration windows, within a `budget`.
//! - `shots`: a search for wins that begin by giving pieces away, which the ordinary one would prune.
//! - `alpha_beta`: principal-variation search and quiescence.
//! - `searcher`: one thread's state, the evaluation cache, and draws by rule.
//! - `pruning`: futility, ProbCut, the reductions and the extension, with all their margins.
//! - `table_probe`: scores from the endgame tables, and how the search goes on inside a table win or draw.
//! - `ordering`, `corrections` and `transpositions`: the history heuristic, the correction history, and the
//!   transposition table.
//! - `score` and `network`: the scale of scores, and the evaluation.

mod alpha_beta;
mod assessment;
mod budget;
mod conversion;
mod corrections;
mod deepening;
mod line;
#[cfg(any(test, feature = "lab"))]
mod multi_pv;
pub mod network;
mod ordering;
mod pruning;
pub mod score;
mod searcher;
mod shots;
mod table_probe;
#[cfg(test)]
mod tests;
mod transpositions;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::budget::Budget;
use self::conversion::{Conversion, convert};
use self::deepening::Choice;
pub use self::network::Weights;
use self::searcher::{Finished, Path, Searcher, Shared, ThreadData};
use self::table_probe::TableProbe;
use self::transpositions::TranspositionTable;
use crate::checkers::endgame::{ProgressFinder, Tables};
use crate::checkers::{Move, Position};
use crate::game::Rules;
use crate::search::Analysis;
use crate::search::{Cpu, NodeCounter, Probe};

/// More threads than this are not started, which bounds the memory.
pub const MOST_THREADS: usize = 64;

/// Cheap to make: its tables are allocated by the first search that needs them.
pub struct Engine {
    weights: Arc<Weights>,
    cpu: Cpu,
    tables: Tables,
    progress_finder: ProgressFinder,
    transpositions: TranspositionTable,
    thread_data: Vec<Box<ThreadData>>,
    /// Kept between moves: a new thread may share a core with its parent for the whole of a short search.
    helpers: Option<ThreadPool>,
}

impl Engine {
    /// An engine with no endgame tables.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self {
            weights,
            cpu: Cpu::detect(),
            tables: Tables::default(),
            progress_finder: ProgressFinder::default(),
            transpositions: TranspositionTable::default(),
            thread_data: Vec::new(),
            helpers: None,
        }
    }

    /// Another engine with the same weights and tables.
    pub fn fresh(&self) -> Self {
        Self {
            tables: self.tables.clone(),
            ..Self::new(self.weights.clone())
        }
    }

    /// The choice of instruction set changes the speed, and nothing else.
    pub fn with_cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Also forgets earlier searches, whose scores came from other tables.
    pub fn use_tables(&mut self, tables: Tables) {
        self.tables = tables;
        self.new_game();
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.transpositions.clear();
        self.thread_data.clear();
        self.progress_finder = ProgressFinder::default();
    }

    /// Searches the last position of `game`. A stopped search gives what it has found. There is no analysis
    /// if there is no legal move, or if the stop came before any move was searched.
    pub fn search(
        &mut self,
        game: &[Position],
        budget: Budget,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        match convert(&mut self.progress_finder, &self.tables, game, budget, probe) {
            Conversion::Sure(found) => Some(found),
            Conversion::Open(spent) => {
                let rest = Budget {
                    nodes: budget.nodes.map(|nodes| nodes.saturating_sub(spent)),
                    ..budget
                };
                let mut found = self.search_tree(game, rest, probe)?;
                found.nodes += spent;
                Some(found)
            }
        }
    }

    fn search_tree(
        &mut self,
        game: &[Position],
        budget: Budget,
        probe: &Probe,
    ) -> Option<Analysis<Move>> {
        let root = game.last().filter(|root| root.outcome().is_none())?;
        let table_probe = TableProbe::new(&self.tables, root);
        self.transpositions
            .begin_search(budget.expected_nodes(), table_probe.scoring_mode());
        // A trace shows one thread's search, so no other is started.
        let threads = if probe.controls().tracing() {
            1
        } else {
            budget.threads.get().min(MOST_THREADS)
        };
        self.thread_data.resize_with(threads, bytemuck::zeroed_box);
        let helpers = self.helpers.as_ref();
        if helpers.map_or(0, ThreadPool::current_num_threads) != threads - 1 {
            self.helpers = start_helpers(threads - 1);
        }
        let (own, others) = self.thread_data.split_first_mut()?;
        let finished = Finished::default();
        let shared = Shared {
            weights: &self.weights,
            cpu: self.cpu,
            table_probe,
            is_analysis: !budget.is_for_play(),
            transpositions: &self.transpositions,
            finished: &finished,
        };
        let main_searcher = Searcher::new(shared, own, NodeCounter::new(probe), Path::new(game));
        let run_main = || {
            let mut report = |choice: Choice, nodes| {
                probe.progress(root, || choice.analysis(root, nodes, &shared))
            };
            let found = main_searcher.deepen(root, &budget, &mut report);
            finished.0.store(true, Relaxed);
            found
        };
        // Lazy SMP: the helpers search the same tree, and help by filling the shared table.
        let mut helped = vec![(None, 0); others.len()];
        let (mut choice, mut nodes) = match &self.helpers {
            None => run_main(),
            Some(helpers) => helpers.in_place_scope(|scope| {
                for (data, found) in others.iter_mut().zip(&mut helped) {
                    let helper =
                        Searcher::helper(shared, data, NodeCounter::new(probe), Path::new(game));
                    scope.spawn(|_| *found = helper.deepen(root, &budget, &mut |_, _| {}));
                }
                run_main()
            }),
        };
        for (other, more) in helped {
            nodes += more;
            if let (Some(own), Some(other)) = (choice, other)
                && other.depth > own.depth
            {
                choice = Some(other);
            }
        }
        Some(choice?.analysis(root, nodes, &shared))
    }
}

/// If the system refuses the threads, the search goes on alone.
fn start_helpers(count: usize) -> Option<ThreadPool> {
    if count == 0 {
        return None;
    }
    ThreadPoolBuilder::new().num_threads(count).build().ok()
}
