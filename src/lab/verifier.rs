//! Checks a certificate of a 3D Tic-Tac-Toe position's value. It shares no code with the searches, and does no search.
//!
//! After its heading, a certificate has one *claim* a line, numbered from 0, and then its conclusion. A claim is about
//! the side that has just moved, the *claimant*. It has a letter, then the claimant's cells and the opponent's as
//! hexadecimal sets, then the evidence:
//!
//! | Letter | The claimant | Evidence |
//! |---|---|---|
//! | `W` | wins | Answers to every reply, each written `replies=play` |
//! | `H` | does not lose | The same |
//! | `P` | does not lose | Disjoint pairs of empty cells, with one on each line that the opponent could complete |
//!
//! A *play* is cells of three digits, taken by the claimant and the opponent in turn, in which each of the opponent's
//! moves is forced. It ends with four in a row, or with `>n` if it reaches a position that the earlier claim n covers.
//! A claim covers its images under the symmetries, and all positions with more of the claimant's markers or fewer of
//! the opponent's, since a marker never hurts its owner.
//!
//! The conclusion is CELLS and then `WIN play`, `LOSS n` or `DRAW play n`, where n is the other side's claim.

use std::collections::BTreeSet;
use std::io::BufRead;

use anyhow::{Context, bail, ensure};

const HEADING: &str = "PQS QUBIC CERTIFICATE 1";

#[derive(Clone, Copy)]
struct Claim {
    own: u64,
    other: u64,
    wins: bool,
}

struct CertificateVerifier {
    lines: Vec<u64>,
    /// Where each takes each cell.
    symmetries: Vec<[u8; 64]>,
    claims: Vec<Claim>,
}

/// The conclusion, as `pqs solve` would put it after the position, and the number of claims that support it.
pub fn verify(certificate: impl BufRead) -> anyhow::Result<(String, usize)> {
    let mut lines = certificate.lines();
    ensure!(
        lines.next().transpose()?.as_deref() == Some(HEADING),
        "the first line is not {HEADING}"
    );
    let mut verifier = CertificateVerifier::new();
    for (number, line) in (2..).zip(lines.by_ref()) {
        let line = line?;
        let fields: Vec<&str> = line.split(' ').collect();
        let place = || format!("line {number}");
        if let [kind @ ("W" | "H" | "P"), own, other, ref evidence @ ..] = fields[..] {
            verifier
                .add_claim(kind, own, other, evidence)
                .with_context(place)?;
        } else {
            let conclusion = verifier.conclude(&fields).with_context(place)?;
            ensure!(lines.next().is_none(), "there is more after the conclusion");
            return Ok((conclusion, verifier.claims.len()));
        }
    }
    bail!("there is no conclusion")
}

fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}

fn read_set(digits: &str) -> anyhow::Result<u64> {
    u64::from_str_radix(digits, 16).with_context(|| format!("'{digits}' is no set of cells"))
}

/// Each move as a set of one cell, and the claim that the play ends in.
fn read_play(play: &str) -> anyhow::Result<(Vec<u64>, Option<usize>)> {
    let (moves, claim) = match play.split_once('>') {
        Some((moves, claim)) => (moves, Some(claim.parse()?)),
        None => (play, None),
    };
    ensure!(
        moves.len() % 6 == 3 && moves.bytes().all(|digit| (b'1'..=b'4').contains(&digit)),
        "'{play}' is no play"
    );
    let cell = |digits: &[u8]| {
        1 << digits
            .iter()
            .fold(0, |index, digit| 4 * index + digit - b'1')
    };
    Ok((moves.as_bytes().chunks(3).map(cell).collect(), claim))
}

impl CertificateVerifier {
    fn new() -> Self {
        let index = |[plane, row, column]: [u8; 3]| 16 * plane + 4 * row + column;
        // Along a line each coordinate stays at one of four values, rises or falls.
        let courses = [[0; 4], [1; 4], [2; 4], [3; 4], [0, 1, 2, 3], [3, 2, 1, 0]];
        let mut lines = BTreeSet::new();
        for planes in courses {
            for rows in courses {
                for columns in courses {
                    let mut line = 0u64;
                    for step in 0..4 {
                        line |= 1 << index([planes[step], rows[step], columns[step]]);
                    }
                    // If no coordinate moves, it is only one cell.
                    if line.count_ones() == 4 {
                        lines.insert(line);
                    }
                }
            }
        }

        let generators: [fn([u8; 3]) -> [u8; 3]; 5] = [
            |[plane, row, column]| [row, column, plane],
            |[plane, row, column]| [row, plane, column],
            |[plane, row, column]| [3 - plane, row, column],
            |cell| cell.map(|at| at ^ 1),
            |cell| cell.map(|at| [0, 2, 1, 3][usize::from(at)]),
        ];
        let mut symmetries = BTreeSet::new();
        let mut waiting = vec![std::array::from_fn(|cell| cell as u8)];
        while let Some(symmetry) = waiting.pop() {
            if symmetries.insert(symmetry) {
                let image = |line: u64| cells(line).map(|cell| 1 << symmetry[cell]).sum();
                assert!(
                    lines.iter().all(|&line| lines.contains(&image(line))),
                    "a symmetry keeps the lines"
                );
                for generator in generators {
                    waiting
                        .push(symmetry.map(|at| index(generator([at / 16, at / 4 % 4, at % 4]))));
                }
            }
        }
        Self {
            lines: Vec::from_iter(lines),
            symmetries: Vec::from_iter(symmetries),
            claims: Vec::new(),
        }
    }

    fn has_four(&self, markers: u64) -> bool {
        self.lines.iter().any(|line| line & !markers == 0)
    }

    /// Whether a side could complete a line with one move, or has done so.
    fn has_three(&self, markers: u64, blockers: u64) -> bool {
        let lacks_at_most_one = |gaps: u64| gaps & gaps.wrapping_sub(1) == 0;
        self.lines
            .iter()
            .any(|line| line & blockers == 0 && lacks_at_most_one(line & !markers))
    }

    fn add_claim(
        &mut self,
        kind: &str,
        own: &str,
        other: &str,
        evidence: &[&str],
    ) -> anyhow::Result<()> {
        let own = read_set(own)?;
        let other = read_set(other)?;
        let wins = kind == "W";
        let claim = Claim { own, other, wins };
        ensure!(
            own & other == 0 && !self.has_four(other),
            "the position is impossible or lost"
        );
        let empty = !(own | other);
        if kind == "P" {
            let pairs = evidence
                .iter()
                .map(|pair| read_set(pair))
                .collect::<Result<Vec<_>, _>>()?;
            let mut free = empty;
            for pair in &pairs {
                ensure!(
                    pair.count_ones() == 2 && pair & !free == 0,
                    "{pair:x} is not a pair of free cells"
                );
                free &= !pair;
            }
            let is_stopped =
                |line: &u64| line & own != 0 || pairs.iter().any(|pair| pair & !line == 0);
            ensure!(
                self.lines.iter().all(is_stopped),
                "an open line has no pair"
            );
        } else {
            let mut answered = 0;
            for answer in evidence {
                let (replies, play) = answer.split_once('=').context("an answer lacks its =")?;
                let replies = read_set(replies)?;
                let play = read_play(play)?;
                for reply in cells(replies) {
                    let other = other | 1 << reply;
                    self.check_play(Claim { other, ..claim }, &play)
                        .with_context(|| format!("{answer}, after cell {reply}"))?;
                }
                answered |= replies;
            }
            ensure!(
                answered == empty && !(wins && empty == 0),
                "the answers do not match the empty cells"
            );
        }
        self.claims.push(claim);
        Ok(())
    }

    /// The claimant is to move.
    fn check_play(
        &self,
        start: Claim,
        (moves, end): &(Vec<u64>, Option<usize>),
    ) -> anyhow::Result<()> {
        let Claim {
            mut own,
            mut other,
            wins,
        } = start;
        ensure!(!self.has_four(other), "the opponent has won");
        for (ply, &cell) in moves.iter().enumerate() {
            ensure!(cell & (own | other) == 0, "a cell is taken");
            if ply % 2 == 0 {
                own |= cell;
            } else {
                ensure!(
                    self.has_four(own | cell) && !self.has_three(other, own),
                    "a block is not forced"
                );
                other |= cell;
            }
        }
        match *end {
            Some(claim) => self.check_covered(Claim { own, other, wins }, claim),
            None if self.has_four(own) => Ok(()),
            None => bail!("no line is completed"),
        }
    }

    fn check_covered(&self, needed: Claim, number: usize) -> anyhow::Result<()> {
        let claim = self
            .claims
            .get(number)
            .with_context(|| format!("claim {number} is not yet made"))?;
        let covers = |to: &[u8; 64]| {
            cells(claim.own).all(|cell| needed.own >> to[cell] & 1 == 1)
                && cells(!claim.other).all(|cell| needed.other >> to[cell] & 1 == 0)
        };
        ensure!(
            (claim.wins || !needed.wins) && self.symmetries.iter().any(covers),
            "claim {number} does not cover it"
        );
        Ok(())
    }

    fn conclude(&self, fields: &[&str]) -> anyhow::Result<String> {
        let [position, ref verdict @ ..] = *fields else {
            bail!("it is empty")
        };
        let (board, sides) = match position.strip_suffix(":O") {
            Some(board) => (board, b"OX"),
            None => (position, b"XO"),
        };
        ensure!(
            board.len() == 64 && board.bytes().all(|mark| b"XO.".contains(&mark)),
            "it is no claim or position"
        );
        let [mover, waiter] = sides.map(|side| {
            board
                .bytes()
                .rfold(0, |set, mark| set << 1 | u64::from(mark == side))
        });
        ensure!(
            !self.has_four(mover) && !self.has_four(waiter),
            "the game is over"
        );
        let claim_of = |own, other, wins| Claim { own, other, wins };
        match *verdict {
            ["WIN", play] => {
                self.check_play(claim_of(mover, waiter, true), &read_play(play)?)?;
                let cell = [&play[..1], &play[1..2], &play[2..3]].join("-");
                Ok(format!("{position} WIN {cell}"))
            }
            ["LOSS", claim] => {
                self.check_covered(claim_of(waiter, mover, true), claim.parse()?)?;
                Ok(format!("{position} LOSS"))
            }
            ["DRAW", play, claim] => {
                self.check_play(claim_of(mover, waiter, false), &read_play(play)?)?;
                self.check_covered(claim_of(waiter, mover, false), claim.parse()?)?;
                Ok(format!("{position} DRAW"))
            }
            _ => bail!("it has no verdict"),
        }
    }
}
