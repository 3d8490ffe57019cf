//! `pqs lab endgames` and `pqs lab strategy` remake the two files in `assets/` that a solver generates.

use std::io::{self, Write};
use std::path::Path;

use crate::checkers::endgame::{
    BUILT_IN_PIECES, Builder, DISTANCE_PIECES, Tables, solve_distances,
};
use crate::qubic::StrategyMaker;
use crate::store::atomic;

pub fn endgames(out: &Path) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    let mut tables = Tables::default();
    for table in solve_distances(DISTANCE_PIECES) {
        bytes.extend_from_slice(&table.bytes()?);
        tables.insert(table);
    }
    let builder = Builder::new(tables, BUILT_IN_PIECES);
    let mut larger = builder.missing().to_vec();
    larger.sort_by_key(|slice| slice.to_string());
    let tables = builder.finish();
    for table in larger.into_iter().filter_map(|slice| tables.get(slice)) {
        bytes.extend_from_slice(&table.bytes()?);
    }
    atomic::write(out, |file| Ok(file.write_all(&bytes)?))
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
