//! Advice ranks every move of a position: proved wins, then draws and estimates, then proved losses.
//!
//! Forcing wins come first, for both sides. The rest of the budget goes on proofs, in rounds with a rising limit: of
//! wins, until there are as many as the lines asked for, and of losses after the moves that would be shown.

use std::cmp::Reverse;

use super::analyst::Analyst;
use super::board::{Board, OpenLines, ToMove, evaluate};
use super::forcing::{ANY_LENGTH, ShortestSearch};
use super::proof::{ProofNumber, Status, rising_limits};
use super::strategy::Strategy;
use crate::game::Rules;
use crate::qubic::{Cell, Position, Side};
use crate::search::{Analysis, Interrupted, Length, Line, NodeCounter, Probe, Proved, Value};

/// For each of the judge's searches.
const JUDGING_NODES: u64 = 2_000_000;
/// The dialogue waits for the warning of a threat, so it gets no more than a few milliseconds.
const THREAT_NODES: u64 = 300_000;

/// The score of a win by forcing moves, less its length.
const FORCING_WIN: i32 = 20_000;
/// The same for a win that needs a quiet move, which is harder to follow and to find.
const QUIET_WIN: i32 = 10_000;
/// A forcing win of this many plies is the shortest win of any kind. A longer one may lose a race with a quiet move.
const SURELY_SHORTEST: u32 = 6;
/// So many moves beyond those shown are examined, so that one is ready when a favourite falls.
const RESERVES: usize = 2;

struct AdvisedMove {
    cell: Cell,
    /// The static evaluation after the move and the best-looking reply.
    estimate: i32,
    /// What is known of the mover's win after it.
    wins: Status,
    /// What is known of the opponent's.
    loses: Status,
    /// The result of a forcing win, by either side.
    forced: Option<Value>,
    /// The line, once it has been worked out for the present value.
    moves: Option<Vec<Cell>>,
}

impl AdvisedMove {
    fn new(position: &Position, cell: Cell) -> Self {
        let moved = position.play(cell);
        let estimate = replies(&moved)
            .first()
            .map_or(0, |&reply| worth(&moved.play(reply)));
        let mut candidate = Self {
            cell,
            estimate,
            wins: Status::Open(0),
            loses: Status::Open(0),
            forced: None,
            moves: None,
        };
        let [mover, opponent] = OpenLines::of(Board::of(position));
        if mover.wins().contains(cell) {
            candidate.force(Vec::new());
        } else if let Some(four) = opponent.wins().without(cell).first() {
            candidate.force(vec![four]);
        }
        candidate
    }

    /// Takes the rest of a forcing win. Whoever moves last in it has won.
    fn force(&mut self, rest: Vec<Cell>) {
        let plies = rest.len() as u32 + 1;
        let length = if plies <= SURELY_SHORTEST {
            Length::Exactly(plies)
        } else {
            Length::AtMost(plies)
        };
        let win = Value::decided(FORCING_WIN - plies as i32, length);
        self.forced = Some(if plies.is_multiple_of(2) { -win } else { win });
        self.moves = Some([vec![self.cell], rest].concat());
    }

    fn learn(&mut self, wins: Status, loses: Status) {
        let was_decided = self.value().is_decided();
        self.wins = wins;
        self.loses = loses;
        if self.value().is_decided() != was_decided {
            self.moves = None;
        }
    }

    fn value(&self) -> Value {
        let quiet_win = |plies: u32| {
            // A line may take a long forcing win where the proof had a quicker quiet move.
            let plies = plies.max(self.moves.as_ref().map_or(0, |moves| moves.len() as u32));
            Value::decided(QUIET_WIN - plies as i32, Length::AtMost(plies))
        };
        self.forced
            .unwrap_or_else(|| match (self.wins, self.loses) {
                (Status::Proved(proof), _) => quiet_win(2 * proof.moves_to_win - 1),
                (_, Status::Proved(proof)) => -quiet_win(2 * proof.moves_to_win),
                (Status::Disproved, Status::Disproved) => Value::DRAWN,
                (Status::Disproved, _) => Value::estimate(self.estimate.min(-1)),
                (_, Status::Disproved) => Value::estimate(self.estimate.max(1)),
                _ => Value::estimate(self.estimate),
            })
    }

    fn is_open(&self) -> bool {
        self.value().proved.is_none()
    }
}

/// The static evaluation for the side to move.
fn worth(position: &Position) -> i32 {
    if position.side_to_move() == Side::X {
        evaluate(position)
    } else {
        -evaluate(position)
    }
}

/// The blocks, or else every move, the best-looking first. Threats come last, since each spends a two.
fn replies(position: &Position) -> Vec<Cell> {
    let [mover, opponent] = OpenLines::of(Board::of(position));
    let mut moves = Vec::from_iter(if opponent.wins().is_empty() {
        position.empty_cells()
    } else {
        opponent.wins()
    });
    let threats = mover.forcing();
    moves.sort_by_cached_key(|&cell| (threats.contains(cell), worth(&position.play(cell))));
    moves
}

struct Ranking<'a> {
    position: &'a Position,
    /// With the side to move as the attacker.
    board: Board,
    /// How many moves are wanted.
    count: usize,
    candidates: Vec<AdvisedMove>,
    analyst: Analyst,
}

/// The best line, whose value is proved only if it is also the position's. None if the game is over, or if the search
/// was stopped.
pub fn assess(position: &Position, strategy: &Strategy, probe: &Probe) -> Option<Analysis<Cell>> {
    let (mut ranking, nodes) = rank(position, 1, strategy, probe)?;
    Some(Analysis {
        depth: 0,
        nodes,
        lines: vec![ranking.best_line(probe).ok()?],
    })
}

/// The `count` moves that look best.
pub fn shortlist(
    position: &Position,
    count: usize,
    strategy: &Strategy,
    probe: &Probe,
) -> Option<Vec<Cell>> {
    let (ranking, _) = rank(position, count, strategy, probe)?;
    let best = ranking.candidates.iter().take(count);
    Some(best.map(|candidate| candidate.cell).collect())
}

/// Spends the budget on finding the best `count` moves, and also gives the nodes that it took.
fn rank<'a>(
    position: &'a Position,
    count: usize,
    strategy: &Strategy,
    probe: &Probe,
) -> Option<(Ranking<'a>, u64)> {
    if position.outcome().is_some() {
        return None;
    }
    let cells = position.empty_cells().into_iter();
    let mut ranking = Ranking {
        position,
        board: Board::of(position),
        count,
        candidates: cells.map(|cell| AdvisedMove::new(position, cell)).collect(),
        analyst: Analyst::new(strategy),
    };
    let counter = &mut NodeCounter::untraced(probe);
    counter.limit_nodes(JUDGING_NODES);
    ranking.sort();
    // A search that runs out of nodes leaves what it has learned.
    if ranking.search(counter).is_err() && probe.is_stopped() {
        return None;
    }
    ranking.sort();
    Some((ranking, counter.nodes()))
}

/// What the opponent would do if the side to move passed: complete a line, or begin a forcing win.
pub fn threat(position: &Position) -> Option<String> {
    let opponent = !position.side_to_move();
    let [threatening, own] = OpenLines::of(Board::attacked_by(opponent, position));
    if position.outcome().is_some() || !own.wins().is_empty() {
        return None;
    }
    let fours: Vec<String> = threatening
        .wins()
        .into_iter()
        .map(|cell| cell.to_string())
        .collect();
    if !fours.is_empty() {
        return Some(format!("{opponent} THREATENS {}", fours.join(" AND ")));
    }
    let probe = Probe::default();
    let counter = &mut NodeCounter::new(&probe);
    counter.limit_nodes(THREAT_NODES);
    let win = ShortestSearch::default()
        .find(
            Board::attacked_by(opponent, position),
            ANY_LENGTH,
            0,
            counter,
        )
        .ok()??;
    Some(format!(
        "{opponent} THREATENS A FORCED WIN FROM {}",
        win.first_move()
    ))
}

impl Ranking<'_> {
    fn search(&mut self, counter: &mut NodeCounter) -> Result<(), Interrupted> {
        // No budget is so small that it may hide a forcing win.
        let for_forcing = &mut NodeCounter::untraced(counter.probe());
        for_forcing.limit_nodes(JUDGING_NODES);
        self.find_forcing_wins(for_forcing)?;
        for limit in rising_limits() {
            self.sort();
            if self.has_enough_wins() || !self.candidates.iter().any(AdvisedMove::is_open) {
                break;
            }
            let may_win = self.prove_wins(limit, counter)?;
            self.prove_losses(limit, counter)?;
            if !may_win
                && !self
                    .candidates
                    .iter()
                    .take(self.count)
                    .any(AdvisedMove::is_open)
                && self.value().score == 0
            {
                break;
            }
        }
        Ok(())
    }

    /// Of the last line that would be shown.
    fn value(&self) -> Value {
        self.candidates[self.count.min(self.candidates.len()) - 1].value()
    }

    /// The best move's value, unless what is not known of the others could change it.
    fn value_of_position(&self) -> Value {
        let best = self.candidates[0].value();
        let may_win = |other: &AdvisedMove| other.is_open() && other.wins != Status::Disproved;
        match best.proved {
            Some(Proved::Decided(length)) if best.is_won() => Value::won(length),
            Some(Proved::Decided(length @ Length::Exactly(_))) => -Value::won(length),
            Some(Proved::Decided(_)) => {
                let each = self.candidates.iter().map(AdvisedMove::value);
                let longest = each.filter_map(Value::moves_to_win).max().unwrap_or(0);
                -Value::won(Length::AtMost(2 * longest))
            }
            Some(Proved::Draw) if self.candidates.iter().any(may_win) => Value::estimate(0),
            Some(Proved::Draw) | None => best,
        }
    }

    fn has_enough_wins(&self) -> bool {
        self.value().is_won()
    }

    fn sort(&mut self) {
        self.candidates.sort_by_key(|candidate| {
            (
                Reverse((candidate.value().score, candidate.estimate)),
                candidate.cell,
            )
        });
    }

    fn find_forcing_wins(&mut self, counter: &mut NodeCounter) -> Result<(), Interrupted> {
        for candidate in self
            .candidates
            .iter_mut()
            .filter(|candidate| candidate.is_open())
        {
            let moved = self.board.attacked_at(candidate.cell);
            let [mover, _] = OpenLines::of(moved);
            if let Some(block) = mover.wins().first()
                && let Some(rest) = self
                    .analyst
                    .forcing_line(moved.defended_at(block), counter)?
            {
                candidate.force([vec![block], rest].concat());
            }
        }
        self.sort();
        if self.has_enough_wins() {
            return Ok(());
        }
        for candidate in self
            .candidates
            .iter_mut()
            .filter(|candidate| candidate.is_open())
        {
            if let Some(rest) = self
                .analyst
                .forcing_line(self.board.attacked_at(candidate.cell).swapped(), counter)?
            {
                candidate.force(rest);
            }
        }
        Ok(())
    }

    /// Looks for one more winning move at a time. False once there is proved to be none.
    fn prove_wins(
        &mut self,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        while !self.has_enough_wins() {
            let untold = |candidate: &&AdvisedMove| {
                candidate.is_open() && candidate.wins != Status::Disproved
            };
            let moves = self
                .candidates
                .iter()
                .filter(untold)
                .map(|candidate| candidate.cell)
                .collect();
            let started = counter.nodes();
            let (mut status, winner) = self
                .analyst
                .prover
                .attack_among(self.board, moves, limit, counter)?;
            let nodes = counter.nodes() - started + u64::from(limit);
            if matches!(status, Status::Open(_))
                && !self.candidates[0].value().is_won()
                && self
                    .analyst
                    .is_held(self.board, ToMove::Attacker, nodes, counter)?
            {
                status = Status::Disproved;
            }
            for candidate in &mut self.candidates {
                if winner == Some(candidate.cell)
                    || status == Status::Disproved && moves.contains(candidate.cell)
                {
                    candidate.learn(status, candidate.loses);
                }
            }
            self.sort();
            if winner.is_none() {
                return Ok(status != Status::Disproved);
            }
        }
        Ok(true)
    }

    fn prove_losses(
        &mut self,
        limit: ProofNumber,
        counter: &mut NodeCounter,
    ) -> Result<(), Interrupted> {
        let mut standing = 0;
        for candidate in &mut self.candidates {
            let moved = self.board.attacked_at(candidate.cell);
            if candidate.is_open() && candidate.loses != Status::Disproved {
                let loses =
                    self.analyst
                        .examine(moved.swapped(), ToMove::Attacker, limit, counter)?;
                candidate.learn(candidate.wins, loses);
            }
            // Where another move wins, only this can show that a safe move is no more than a draw.
            if candidate.is_open() && candidate.loses == Status::Disproved {
                let wins = self
                    .analyst
                    .examine(moved, ToMove::Defender, limit, counter)?;
                if wins == Status::Disproved {
                    candidate.learn(wins, candidate.loses);
                }
            }
            standing += usize::from(!(-candidate.value()).is_won());
            let is_safe = !candidate.is_open() || candidate.loses == Status::Disproved;
            if standing >= self.count + if is_safe { 0 } else { RESERVES } {
                break;
            }
        }
        self.sort();
        Ok(())
    }

    /// The best move's line. That takes few nodes, and they are outside the budget, so that it is not cut short.
    fn best_line(&mut self, probe: &Probe) -> Result<Line<Cell>, Interrupted> {
        let unlimited = &mut NodeCounter::untraced(probe);
        loop {
            // A line may prove longer than its proof, and so lose its place.
            self.sort();
            if let Some(moves) = self.candidates[0].moves.clone() {
                let value = self.value_of_position();
                return Ok(Line { value, moves });
            }
            self.candidates[0].moves = Some(self.play_out_best(unlimited)?);
        }
    }

    fn play_out_best(&mut self, counter: &mut NodeCounter) -> Result<Vec<Cell>, Interrupted> {
        let candidate = &self.candidates[0];
        let moved = self.board.attacked_at(candidate.cell);
        let mut line = vec![candidate.cell];
        if candidate.value().is_won() {
            self.analyst.play_out_loss(moved, &mut line, counter)?;
        } else if candidate.value().is_decided() {
            self.analyst
                .play_out_win(moved.swapped(), &mut line, counter)?;
        } else {
            for reply in replies(&self.position.play(candidate.cell)) {
                if self
                    .analyst
                    .forcing_line(moved.defended_at(reply), counter)?
                    .is_none()
                {
                    line.push(reply);
                    break;
                }
            }
        }
        Ok(line)
    }
}
