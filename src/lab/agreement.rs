//! `pqs lab agreement` checks that the views of the judge never disagree. It types at the program as a person would,
//! a new run for each view, and compares the papers.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use super::levels::engines_as_installed;
use crate::game::{Seat, Turn};
use crate::record::{NodeId, Record, Recorded, tags};
use crate::search::{Effort, Engine, Limits, Probe, Seed};
use crate::{checkers, qubic};

const LEVELS: u64 = 6;
const CUBE_DEPTHS: u64 = 4;
/// So that the games differ.
const RANDOM_PLIES: usize = 2;
const LONGEST_GAME: usize = 80;
/// Enough of a reason to hold the move and its theme.
const WORDS_OF_A_THEME: usize = 6;
/// The rule for a mistake, as pqs-study(6) gives it.
const LEAST_LOSS: i32 = 25;
const DECISIVE: i32 = 150;

#[derive(clap::Args)]
#[command(after_help = "\
The games are the computer's against itself: checkers at levels 1 to 6, and 3D Tic-Tac-Toe at depths 1 to 4. In each \
position that has a choice, WH, BE, KI, PM, AG, PZ and pqs analyse must name one best move, accept it, and refuse just \
those moves that BE values 25 hundredths or more below it. WHY must give each mistake the reason that PM gives.")]
pub struct Args {
    /// At least this many checkers positions
    #[arg(long, default_value_t = 500)]
    checkers: usize,
    /// At least this many of 3D Tic-Tac-Toe
    #[arg(long, default_value_t = 200)]
    cube: usize,
    /// The first game's seed. Each later game takes the next
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let seeds = || u64::from(args.seed)..;
    let engines = engines_as_installed();
    let games = seeds().map(|seed| play(&engines, Effort::Level(1 + (seed % LEVELS) as u32), seed));
    let has_history = |game: &[checkers::Position]| checkers::since_progress(game).len() > 1;
    let mut faults = check_games("checkers", games, args.checkers, has_history)?;

    let engine = qubic::Engine::new(qubic::Strategy::embedded());
    let games = seeds().map(|seed| {
        play(
            &engine,
            Effort::Depth(1 + (seed % CUBE_DEPTHS) as u32),
            seed,
        )
    });
    faults += check_games("qubic", games, args.cube, |_| false)?;
    ensure!(faults == 0, "the views disagree {faults} times");
    Ok(())
}

fn play<P: Recorded>(engine: &dyn Engine<P>, effort: Effort, seed: u64) -> Record<P> {
    let limits = Limits {
        effort,
        seed: Seed(seed),
        threads: NonZeroUsize::MIN,
    };
    let mut record = Record::new(P::start());
    let mut node = NodeId::ROOT;
    let mut game = vec![P::start()];
    while game.len() <= LONGEST_GAME
        && !engine.is_drawn_by_rule(&game)
        && let Some(analysis) = engine.search(&game, limits, &Probe::default())
    {
        let mut chosen = analysis.best_move();
        if game.len() <= RANDOM_PLIES {
            let moves = record.tree[node].position().legal_moves();
            chosen = moves[limits.seed.pick(game.len() as u64, moves.len())];
        }
        node = record.tree.add(node, Turn::Move(chosen));
        game.push(record.tree[node].position());
    }
    record
}

/// Gives the number of disagreements. A problem cannot stand for a position that `has_history`.
fn check_games<P: Recorded>(
    program: &str,
    games: impl Iterator<Item = Record<P>>,
    wanted: usize,
    has_history: fn(&[P]) -> bool,
) -> anyhow::Result<usize> {
    let folder = tempfile::tempdir()?;
    let mut check = Check {
        program,
        folder: folder.path(),
        tally: AgreementCounts::default(),
    };
    for record in games {
        if check.tally.positions >= wanted {
            break;
        }
        check.game(&record, has_history)?;
    }
    let AgreementCounts {
        games,
        positions,
        unsolved,
        mistakes,
        comparisons,
        faults,
    } = check.tally;
    writeln!(
        io::stdout(),
        "{program}: {positions} positions ({unsolved} unsolved) of {games} games, {mistakes} mistakes, \
         {comparisons} comparisons, {faults} disagreements"
    )?;
    Ok(faults)
}

#[derive(Default)]
struct AgreementCounts {
    games: usize,
    positions: usize,
    unsolved: usize,
    mistakes: usize,
    comparisons: usize,
    faults: usize,
}

struct Check<'a> {
    program: &'a str,
    folder: &'a Path,
    tally: AgreementCounts,
}

/// What was typed in answer to one line, and the turn's number in the next prompt.
#[derive(Default)]
struct TypedReply {
    lines: Vec<String>,
    turn: Option<usize>,
}

impl TypedReply {
    fn first_line(&self) -> &str {
        self.lines.first().map_or("", String::as_str)
    }
}

/// A move and its value, as they begin a line of `BE`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Valued {
    chosen: String,
    value: String,
}

impl Valued {
    fn read(line: &str) -> Option<Self> {
        let (head, rest) = line.split_once(" (")?;
        Some(Self {
            chosen: head.rsplit(' ').next()?.to_owned(),
            value: rest.split_once(')')?.0.to_owned(),
        })
    }

    /// For `mover`, with a decisive lead cut off. None if it is unsolved.
    fn score<P: Recorded>(&self, mover: Seat) -> Option<i32> {
        let for_first = match self.value.split_once(" WINS") {
            Some((winner, _)) if winner.eq_ignore_ascii_case(P::seat_name(Seat::First)) => DECISIVE,
            Some(_) => -DECISIVE,
            None if self.value == "DRAWN" => 0,
            None => self.value.parse::<i32>().ok()?.clamp(-DECISIVE, DECISIVE),
        };
        Some(match mover {
            Seat::First => for_first,
            Seat::Second => -for_first,
        })
    }
}

/// What `PM ALL` says of a turn.
struct Mistake {
    played: Valued,
    better: Valued,
    /// The first line of its reason.
    why: String,
}

impl Check<'_> {
    fn game<P: Recorded>(
        &mut self,
        record: &Record<P>,
        has_history: fn(&[P]) -> bool,
    ) -> anyhow::Result<()> {
        fs::write(self.folder.join("game.pdn"), record.to_text())?;
        let positions: Vec<P> = record.positions().collect();
        let analysed = self.output(&["analyse", "game.pdn", "--json"], "")?;
        let mistakes = self.post_mortem()?;
        self.tally.games += 1;
        self.tally.mistakes += mistakes.len();
        self.try_again(&mistakes)?;
        for (turn, (played, object)) in record.turns().zip(analysed.lines()).enumerate() {
            let position = positions[turn];
            if position.legal_moves().len() == 1 {
                continue;
            }
            let object: serde_json::Value = serde_json::from_str(object)?;
            let mistake = mistakes.get(&turn);
            let is_named = mistake.is_some();
            let played = played.to_string();
            let ranked = self.advice(&position, turn)?;
            let best = &ranked[0];
            self.tally.positions += 1;
            let is_unsolved = best.score::<P>(Seat::First).is_none();
            self.tally.unsolved += usize::from(is_unsolved);
            // In an unsolved position, PM's silence says nothing of the move.
            let is_refused_by_review = (is_named || !is_unsolved).then_some(is_named);
            let analysed_best = object["best"].as_str().unwrap_or_default();
            self.compare(&position, "analyse's best", analysed_best, &best.chosen)?;
            let has_verdict = object["verdict"].is_string();
            self.compare(&position, "analyse's verdict", has_verdict, is_named)?;
            if let Some(mistake) = mistake {
                self.compare(&position, "PM's better move", &mistake.better, best)?;
                let go = format!("GO {:o}", turn + 1);
                let why = format!("WHY {played}");
                let replies = self.type_lines(&["LO game.pdn", &go, &why])?;
                // The two are wrapped differently.
                let [asked, told] = [replies[2].first_line(), &mistake.why]
                    .map(|line| line.split(' ').take(WORDS_OF_A_THEME).collect::<Vec<_>>());
                self.compare(&position, "WHY", asked, told)?;
            }
            let listed = ranked.iter().find(|listed| listed.chosen == played);
            if let Some(listed) = listed.filter(|_| is_refused_by_review.is_some()) {
                let is_refused = is_refused(&position, best, listed);
                self.compare(&position, "PM's verdict", is_named, is_refused)?;
                if let Some(mistake) = mistake {
                    self.compare(&position, "PM's value", &mistake.played, listed)?;
                }
            }
            // The usual start cannot be set as a problem.
            if position != P::start() && !has_history(&positions[..=turn]) {
                self.problem(&position, &ranked, &played, is_refused_by_review)?;
            }
        }
        Ok(())
    }

    /// By the number of turns before each.
    fn post_mortem(&self) -> anyhow::Result<BTreeMap<usize, Mistake>> {
        let replies = self.type_lines(&["LO game.pdn", "PM ALL"])?;
        let mut mistakes = BTreeMap::new();
        for [first, second, third] in replies[1].lines.array_windows() {
            let number = first.strip_prefix("TURN ").and_then(leading_turn);
            if let Some(turn) = number
                && let Some((played, better)) = Valued::read(first).zip(Valued::read(second))
            {
                let why = third.trim().to_owned();
                mistakes.insert(
                    turn,
                    Mistake {
                        played,
                        better,
                        why,
                    },
                );
            }
        }
        Ok(mistakes)
    }

    /// `AG` must go to each mistake, refuse it, and accept `PM`'s better move.
    fn try_again(&mut self, mistakes: &BTreeMap<usize, Mistake>) -> anyhow::Result<()> {
        let mut script = vec!["LO game.pdn"];
        script.extend(vec!["AG"; mistakes.len()]);
        let replies = self.type_lines(&script)?;
        let order: Vec<usize> = replies[1..].iter().filter_map(|reply| reply.turn).collect();
        let mut visited = order.clone();
        visited.sort_unstable();
        let named: Vec<usize> = mistakes.keys().copied().collect();
        self.compare(&"a game", "AG's turns", &visited, &named)?;

        script.truncate(1);
        for mistake in order.iter().filter_map(|turn| mistakes.get(turn)) {
            script.extend(["AG", &mistake.played.chosen, &mistake.better.chosen]);
        }
        let replies = self.type_lines(&script)?;
        for (turn, tries) in order.iter().zip(replies[1..].chunks(3)) {
            let place = format!("turn {:o}", turn + 1);
            let is_refused = tries[1].first_line().starts_with("NO (");
            self.compare(&place, "AG on the mistake", is_refused, true)?;
            self.compare(&place, "AG on the best", tries[2].first_line(), "GOOD")?;
        }
        Ok(())
    }

    /// `BE`'s lines, once `WH` and `KI` have been held against the first.
    fn advice<P: Recorded>(&mut self, position: &P, turn: usize) -> anyhow::Result<Vec<Valued>> {
        let go = format!("GO {:o}", turn + 1);
        let replies = self.type_lines(&["LO game.pdn", &go, "WH", "KI", "BE"])?;
        let read = |reply: &TypedReply| -> Vec<Valued> {
            let lines = reply.lines.iter();
            lines.filter_map(|line| Valued::read(line)).collect()
        };
        let ranked = read(&replies[4]);
        let best = ranked.first().context("BE typed no move")?;
        let hint = format!("TRY {}", best.chosen);
        self.compare(position, "WH", replies[2].first_line(), &hint)?;
        self.compare(position, "KI", read(&replies[3]).first(), Some(best))?;
        Ok(ranked)
    }

    /// Sets the position as a problem, and tries `BE`'s moves and the game's in it.
    fn problem<P: Recorded>(
        &mut self,
        position: &P,
        ranked: &[Valued],
        played: &str,
        is_refused_by_review: Option<bool>,
    ) -> anyhow::Result<()> {
        let mut record = Record::new(*position);
        // With the mover as the winner, it is the mover who is to solve it.
        let result = ["1-0", "0-1"][position.seat_to_move() as usize];
        record.tags.set(tags::RESULT, result);
        fs::write(self.folder.join("problem.pdn"), record.to_text())?;
        let mut tries = BTreeMap::new();
        if let Some(is_refused) = is_refused_by_review {
            tries.insert(played, is_refused);
        }
        for listed in ranked {
            tries.insert(&listed.chosen, is_refused(position, &ranked[0], listed));
        }
        let script: Vec<&str> = tries
            .keys()
            .flat_map(|&tried| ["PZ problem.pdn 1", tried])
            .collect();
        let replies = self.type_lines(&script)?;
        for ((tried, is_refused), pair) in tries.into_iter().zip(replies.chunks(2)) {
            let answer = pair[1].first_line();
            let view = format!("PZ on {tried}");
            if tried == ranked[0].chosen {
                self.compare(position, &view, answer, "GOOD")?;
            } else {
                self.compare(position, &view, answer.starts_with("NO ("), is_refused)?;
            }
        }
        Ok(())
    }

    fn compare<T: PartialEq + std::fmt::Debug>(
        &mut self,
        place: &dyn std::fmt::Display,
        view: &str,
        found: T,
        expected: T,
    ) -> io::Result<()> {
        self.tally.comparisons += 1;
        if found != expected {
            self.tally.faults += 1;
            writeln!(io::stdout(), "{place}: {view}: {found:?}, not {expected:?}")?;
        }
        Ok(())
    }

    /// A reply for each line of the script.
    fn type_lines(&self, script: &[&str]) -> anyhow::Result<Vec<TypedReply>> {
        let paper = self.output(&[self.program], &(script.join("\n") + "\n"))?;
        let mut replies: Vec<TypedReply> = Vec::new();
        for line in paper.lines() {
            let typed = line.split_once(':').map(|(_, typed)| typed.trim());
            let awaited = script.get(replies.len()).copied().unwrap_or_default();
            let is_prompt = typed.is_some_and(|typed| typed.eq_ignore_ascii_case(awaited));
            if let Some(reply) = replies.last_mut() {
                if is_prompt {
                    reply.turn = leading_turn(line);
                } else {
                    reply.lines.push(line.to_owned());
                }
            }
            if is_prompt && !awaited.is_empty() {
                replies.push(TypedReply::default());
            }
        }
        ensure!(replies.len() == script.len(), "cannot follow:\n{paper}");
        Ok(replies)
    }

    fn output(&self, arguments: &[&str], input: &str) -> anyhow::Result<String> {
        let script = self.folder.join("script");
        fs::write(&script, input)?;
        let output = Command::new(std::env::current_exe()?)
            .args(arguments)
            .current_dir(self.folder)
            .env("PQS_HOME", self.folder)
            .stdin(File::open(script)?)
            .output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{errors}");
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// The number of turns before the one whose octal number begins `text`.
fn leading_turn(text: &str) -> Option<usize> {
    usize::from_str_radix(text.split(' ').next()?, 8)
        .ok()?
        .checked_sub(1)
}

/// The rule, worked out afresh from the values on the paper.
fn is_refused<P: Recorded>(position: &P, best: &Valued, tried: &Valued) -> bool {
    let mover = position.seat_to_move();
    match (best.score::<P>(mover), tried.score::<P>(mover)) {
        (Some(best), Some(tried)) => best - tried >= LEAST_LOSS,
        (None, Some(tried)) => tried < 0,
        (_, None) => false,
    }
}
