//! Writes out a proof as a certificate, which `pqs lab verify` checks by the plain rules. `lab/verifier.rs` describes
//! the format.

use std::fmt::Write as _;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::board::{Board, OpenLines};
use super::forcing::{Attack, QuickSearch};
use super::holding::{Holder, cell_worths, without_threes};
use super::pairing::Pairing;
use super::proof::{ProofNumber, Prover};
use super::solver::Solution;
use super::team::Team;
use crate::qubic::{Cell, CellSet, Position};
use crate::search::{NodeCounter, Probe};

const UNSTOPPED: &str = "nothing can stop a search with its own probe and no limit";

/// Moves by both sides in turn, and the number of the claim that they lead to unless they complete a line.
struct ForcedPlay(Vec<Cell>, Option<usize>);

impl std::fmt::Display for ForcedPlay {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for cell in &self.0 {
            write!(
                formatter,
                "{}{}{}",
                cell.plane() + 1,
                cell.row() + 1,
                cell.column() + 1
            )?;
        }
        self.1.map_or(Ok(()), |claim| write!(formatter, ">{claim}"))
    }
}

struct Writer<'a, W> {
    out: W,
    claims: usize,
    /// The claims of wins, by canonical board.
    wins: FxHashMap<Board, usize>,
    /// The claims of holds, each with its carrier.
    holds: FxHashMap<Board, (usize, CellSet)>,
    prover: Prover,
    holder: Holder,
    forcing: QuickSearch,
    counter: NodeCounter<'a>,
}

/// The team must have reached this verdict. What it has forgotten of the proof is found again.
pub fn write_certificate(
    team: &Team,
    position: &Position,
    verdict: Solution,
    out: impl Write,
) -> io::Result<()> {
    let probe = Probe::default();
    let mut writer = Writer {
        out,
        claims: 0,
        wins: FxHashMap::default(),
        holds: FxHashMap::default(),
        prover: team.prover(),
        holder: Holder::default(),
        forcing: QuickSearch::default(),
        counter: NodeCounter::new(&probe),
    };
    writeln!(writer.out, "PQS QUBIC CERTIFICATE 1")?;
    let board = Board::of(position);
    let conclusion = match verdict {
        Solution::Win(cell) if OpenLines::of(board)[0].wins().contains(cell) => {
            format!("WIN {}", ForcedPlay(vec![cell], None))
        }
        Solution::Win(cell) => format!(
            "WIN {}",
            ForcedPlay(vec![cell], Some(writer.win(board.attacked_at(cell))?))
        ),
        Solution::Loss => format!("LOSS {}", writer.win(board.swapped())?),
        Solution::Draw => {
            format!(
                "DRAW {} {}",
                writer.holding_play(board.swapped(), CellSet::EMPTY)?.0,
                writer.hold(board, CellSet::EMPTY)?.0
            )
        }
    };
    writeln!(writer.out, "{position} {conclusion}")
}

impl<W: Write> Writer<'_, W> {
    fn claim(
        &mut self,
        kind: char,
        own: CellSet,
        other: CellSet,
        evidence: &str,
    ) -> io::Result<usize> {
        writeln!(
            self.out,
            "{kind} {:x} {:x}{evidence}",
            own.bits(),
            other.bits()
        )?;
        self.claims += 1;
        Ok(self.claims - 1)
    }

    /// Claims that the attacker wins, with the defender to move.
    fn win(&mut self, board: Board) -> io::Result<usize> {
        let board = board.canonical();
        if let Some(&claim) = self.wins.get(&board) {
            return Ok(claim);
        }
        let [attacker, defender] = OpenLines::of(board);
        let mut unanswered = board.empty_cells();
        let mut answers = Vec::new();
        complete_threes(attacker.wins(), &mut unanswered, &mut answers);
        // The likeliest defences come last, since a win that survives one of those is seldom the simplest.
        while let Some(reply) = (unanswered - defender.forcing() - attacker.forcing())
            .first()
            .or(unanswered.first())
        {
            let next = board.defended_at(reply);
            let mut met = CellSet::of(reply);
            let play = if let Some(win) = self
                .forcing
                .find(&Attack::new(next), 0, &mut self.counter)
                .expect(UNSTOPPED)
            {
                if unanswered.has_several() {
                    met |= unanswered - win.relevance_zone(board) - defender.forcing();
                }
                ForcedPlay(win.moves_to_the_end(next), None)
            } else {
                self.prover
                    .attack(next, ProofNumber::MAX, &mut self.counter)
                    .expect(UNSTOPPED);
                let cell = self.prover.winning_move(next).expect("every reply loses");
                ForcedPlay(vec![cell], Some(self.win(next.attacked_at(cell))?))
            };
            answers.push((met, play));
            unanswered = unanswered - met;
        }
        let claim = self.claim(
            'W',
            board.attacker,
            board.defender,
            &listed(&answers, board.empty_cells()),
        )?;
        self.wins.insert(board, claim);
        Ok(claim)
    }

    /// Claims that the defender holds, with the attacker to move and owning every empty cell outside the carrier.
    /// The carrier shuns `avoid`.
    fn hold(&mut self, board: Board, avoid: CellSet) -> io::Result<(usize, CellSet)> {
        if let Some(&known) = self.holds.get(&board) {
            return Ok(known);
        }
        let [attacker, defender] = OpenLines::of(board);
        let (kind, carrier, evidence) =
            if let Some(pairing) = Pairing::find(&attacker, board.empty_cells(), avoid) {
                (
                    'P',
                    pairing.cells(),
                    pairing
                        .pairs()
                        .map(|pair| format!(" {:x}", pair.bits()))
                        .collect(),
                )
            } else {
                let mut unanswered = board.empty_cells();
                let mut answers = Vec::new();
                complete_threes(defender.wins(), &mut unanswered, &mut answers);
                let mut carrier = defender.wins();
                let worths = cell_worths(&attacker);
                while let Some(cell) = unanswered
                    .into_iter()
                    .max_by_key(|cell| worths[cell.index()])
                {
                    let avoid = if defender.wins().is_empty() {
                        unanswered
                    } else {
                        avoid
                    };
                    let (play, needs) = self.holding_play(board.attacked_at(cell), avoid)?;
                    answers.push((unanswered - needs, play));
                    unanswered &= needs;
                    carrier |= needs;
                }
                let carrier = without_threes(carrier, board);
                ('H', carrier, listed(&answers, carrier))
            };
        let claim = self.claim(kind, board.defender, !(board.defender | carrier), &evidence)?;
        self.holds.insert(board, (claim, carrier));
        Ok((claim, carrier))
    }

    /// The defender's way to hold, and its carrier.
    fn holding_play(&mut self, board: Board, avoid: CellSet) -> io::Result<(ForcedPlay, CellSet)> {
        let cell = self
            .holder
            .holding_move(board, avoid, &mut self.counter)
            .expect(UNSTOPPED)
            .expect("it holds")
            .cell;
        let (claim, carrier) = self.hold(board.defended_at(cell), avoid)?;
        Ok((ForcedPlay(vec![cell], Some(claim)), carrier.with(cell)))
    }
}

/// Answers every reply that leaves one of these cells free by completing a line there.
fn complete_threes(
    wins: CellSet,
    unanswered: &mut CellSet,
    answers: &mut Vec<(CellSet, ForcedPlay)>,
) {
    for cell in wins {
        answers.push((unanswered.without(cell), ForcedPlay(vec![cell], None)));
        *unanswered &= CellSet::of(cell);
    }
}

fn listed(answers: &[(CellSet, ForcedPlay)], empty_cells: CellSet) -> String {
    let mut text = String::new();
    for (replies, play) in answers
        .iter()
        .filter(|(replies, _)| !(*replies & empty_cells).is_empty())
    {
        write!(text, " {:x}={play}", (*replies & empty_cells).bits())
            .expect("a string takes any text");
    }
    text
}
