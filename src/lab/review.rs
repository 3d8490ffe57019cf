//! `pqs lab review` measures `pqs analyse` against games and problems whose results are known. It runs the tools as a
//! user would, and reads their JSON.

use std::io::{self, Write};
use std::process::Command;

use anyhow::ensure;
use serde_json::Value;

/// In hundredths of a single.
const WINNING_SCORE: i64 = 80;

#[derive(clap::Args)]
#[command(after_help = "\
A won game from the start passes if its largest loss, the earliest on a tie, is the loser's. A won problem, which is \
a game with a FEN tag, passes if a search of one second on one thread scores 80 hundredths or more for the winner.

Example:
  pqs lab review games.pdn problems.pdn")]
pub struct Args {
    /// Collections of checkers games or problems
    #[arg(required = true)]
    files: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    for file in &args.files {
        let mut games = Vec::new();
        let mut problems = Vec::new();
        for game in run_tool(&["games", file])? {
            let Some(winner @ ("black" | "red")) = game["result"].as_str() else {
                continue;
            };
            let number = game["game"].to_string();
            if let Some(fen) = game["tags"]["FEN"].as_str() {
                let found = run_tool(&[
                    "analyse",
                    "--position",
                    fen,
                    "--time",
                    "1",
                    "--threads",
                    "1",
                ])?;
                let for_black = found[0]["score"].as_i64().unwrap_or_default();
                problems.push((
                    number,
                    if winner == "black" {
                        for_black
                    } else {
                        -for_black
                    } >= WINNING_SCORE,
                ));
            } else if game["plies"] != 0 {
                let moves = run_tool(&["analyse", file, "--game", &number])?;
                // Of equal losses `max_by_key` takes the last, so the moves are reversed.
                let worst = moves
                    .iter()
                    .enumerate()
                    .rev()
                    .max_by_key(|(_, played)| played["loss"].as_i64());
                let blamed = worst
                    .filter(|(_, played)| played["loss"] != 0)
                    .map(|(ply, _)| ["black", "red"][ply % 2]);
                games.push((number, blamed.is_some_and(|blamed| blamed != winner)));
            }
        }
        for (kind, results) in [("games", games), ("problems", problems)]
            .iter()
            .filter(|(_, all)| !all.is_empty())
        {
            let failed: Vec<_> = results
                .iter()
                .filter(|(_, passed)| !passed)
                .map(|(number, _)| &**number)
                .collect();
            let all = results.len();
            let passed = results.len() - failed.len();
            let failed = failed.join(", ");
            writeln!(
                io::stdout(),
                "{file}: {passed} of {all} {kind} pass; failed: [{failed}]"
            )?;
        }
    }
    Ok(())
}

fn run_tool(arguments: &[&str]) -> anyhow::Result<Vec<Value>> {
    let output = Command::new(std::env::current_exe()?)
        .args(arguments)
        .arg("--json")
        .output()?;
    // One bad game fails the run, but the file's other games still count.
    ensure!(
        !output.stdout.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
            .trim()
            .trim_start_matches("pqs: ")
    );
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}
