//! `pqs lab endgames` and `pqs lab strategy` remake the two files in `assets/` that a solver generates.

use std::io::{self, Write};
use std::path::Path;

use crate::checkers::endgame::{BUILT_IN_PIECES, solve_distances};
use crate::qubic::StrategyMaker;
use crate::store::atomic;

pub fn endgames(out: &Path) -> anyhow::Result<()> {
    atomic::write(out, |file| {
        solve_distances(BUILT_IN_PIECES)
            .iter()
            .try_for_each(|table| Ok(file.write_all(&table.bytes()?)?))
    })
}

pub fn strategy(out: &Path, efforts: &[u32]) -> anyhow::Result<()> {
    let mut maker = StrategyMaker::solved();
    writeln!(io::stdout(), "solved: {} moves", maker.entry_count())?;
    for &effort in efforts {
        maker.shrink(effort);
        writeln!(
            io::stdout(),
            "effort {effort}: {} moves",
            maker.entry_count()
        )?;
    }
    let text = maker.text();
    atomic::write(out, |file| Ok(file.write_all(text.as_bytes())?))
}
