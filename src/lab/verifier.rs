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

struct Verifier {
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
    let mut verifier = Verifier::new();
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
    let (moves, claim) = play
        .split_once('>')
        .map_or((play, None), |(moves, claim)| (moves, Some(claim)));
    ensure!(
        moves.len() % 6 == 3 && moves.bytes().all(|digit| (b'1'..=b'4').contains(&digit)),
        "'{play}' is no play"
    );
    let cell = |digits: &[u8]| {
        1 << digits
            .iter()
            .fold(0, |index, digit| 4 * index + digit - b'1')
    };
    Ok((
        moves.as_bytes().chunks(3).map(cell).collect(),
        claim.map(str::parse).transpose()?,
    ))
}

impl Verifier {
    fn new() -> Self {
        let index = |[plane, row, column]: [u8; 3]| 16 * plane + 4 * row + column;
        // Along a line each coordinate stays at one of four values, rises or falls.
        let courses = [[0; 4], [1; 4], [2; 4], [3; 4], [0, 1, 2, 3], [3, 2, 1, 0]];
        let runs = (0..216)
            .map(|choice| [choice / 36, choice / 6 % 6, choice % 6].map(|course| courses[course]));
        let runs = runs.map(|axes| {
            (0..4).fold(0, |run, step| {
                run | 1 << index(axes.map(|course| course[step]))
            })
        });
        let lines: BTreeSet<u64> = runs.filter(|run: &u64| run.count_ones() == 4).collect();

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
                waiting.extend(
                    generators
                        .map(|then| symmetry.map(|at| index(then([at / 16, at / 4 % 4, at % 4])))),
                );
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
        let claim @ Claim { own, other, wins } = Claim {
            own: read_set(own)?,
            other: read_set(other)?,
            wins: kind == "W",
        };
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
                    self.check_play(
                        Claim {
                            other: other | 1 << reply,
                            ..claim
                        },
                        &play,
                    )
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
        let (board, sides) = position
            .strip_suffix(":O")
            .map_or((position, b"XO"), |board| (board, b"OX"));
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
        let for_mover = |wins, play| {
            self.check_play(
                Claim {
                    own: mover,
                    other: waiter,
                    wins,
                },
                &read_play(play)?,
            )
        };
        let for_waiter = |wins, claim: &str| {
            self.check_covered(
                Claim {
                    own: waiter,
                    other: mover,
                    wins,
                },
                claim.parse()?,
            )
        };
        Ok(match *verdict {
            ["WIN", play] => {
                for_mover(true, play)?;
                format!(
                    "{position} WIN {}-{}-{}",
                    &play[..1],
                    &play[1..2],
                    &play[2..3]
                )
            }
            ["LOSS", claim] => for_waiter(true, claim).map(|()| format!("{position} LOSS"))?,
            ["DRAW", play, claim] => for_mover(false, play)
                .and(for_waiter(false, claim))
                .map(|()| format!("{position} DRAW"))?,
            _ => bail!("it has no verdict"),
        })
    }
}
