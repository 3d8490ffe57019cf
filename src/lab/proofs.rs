//! `pqs lab certify` writes out the proof of a 3D Tic-Tac-Toe position's value, and `pqs lab verify` checks it.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::verifier;
use crate::game::Rules;
use crate::qubic::{Position, write_certificate};
use crate::tools::solve::{LongProof, TeamSolver};

const A_DAY: Duration = Duration::from_secs(86_400);

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  pqs lab certify \"$cells\" --ledger proof.txt | pqs lab verify")]
pub struct Args {
    #[arg(value_name = "CELLS")]
    position: Position,
    #[command(flatten)]
    long_proof: LongProof,
}

pub fn certify(
    Args {
        position,
        long_proof,
    }: Args,
) -> anyhow::Result<()> {
    ensure!(position.outcome().is_none(), "the game is over");
    let mut solver = TeamSolver::new(&long_proof)?;
    let verdict = solver
        .solve(&position, A_DAY)?
        .context("it is still open after a day")?;
    let mut out = BufWriter::new(io::stdout().lock());
    write_certificate(&solver.team, &position, verdict, &mut out)?;
    Ok(out.flush()?)
}

pub fn verify() -> anyhow::Result<()> {
    let (conclusion, claims) =
        verifier::verify(io::stdin().lock()).context("the certificate is refused")?;
    Ok(writeln!(io::stdout(), "{conclusion}, by {claims} claims")?)
}
