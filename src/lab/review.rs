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
                problems.push((finds_win(fen, winner)?, number));
            } else if game["plies"] != 0 {
                games.push((blames_loser(file, &number, winner)?, number));
            }
        }
        report(file, "games", &games)?;
        report(file, "problems", &problems)?;
    }
    Ok(())
}

fn finds_win(fen: &str, winner: &str) -> anyhow::Result<bool> {
    let found = run_tool(&["analyse", "--position", fen, "--time=1", "--threads=1"])?;
    let for_black = found[0]["score"].as_i64().unwrap_or_default();
    let for_winner = if winner == "black" {
        for_black
    } else {
        -for_black
    };
    Ok(for_winner >= WINNING_SCORE)
}

fn blames_loser(file: &str, number: &str, winner: &str) -> anyhow::Result<bool> {
    let moves = run_tool(&["analyse", file, "--game", number])?;
    let mut largest = 0;
    let mut blamed = None;
    for (played, side) in moves.iter().zip(["black", "red"].into_iter().cycle()) {
        let loss = played["loss"].as_i64().unwrap_or_default();
        if loss > largest {
            largest = loss;
            blamed = Some(side);
        }
    }
    Ok(blamed.is_some_and(|blamed| blamed != winner))
}

/// Each result is whether it passed, and its number in the file.
fn report(file: &str, kind: &str, results: &[(bool, String)]) -> io::Result<()> {
    if results.is_empty() {
        return Ok(());
    }
    let failed: Vec<&str> = results
        .iter()
        .filter(|(passed, _)| !passed)
        .map(|(_, number)| number.as_str())
        .collect();
    let all = results.len();
    let passed = all - failed.len();
    let failed = failed.join(", ");
    writeln!(
        io::stdout(),
        "{file}: {passed} of {all} {kind} pass; failed: [{failed}]"
    )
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
