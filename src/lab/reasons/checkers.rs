//! Checks the words of a checkers explanation. It shares only the rules with the code that wrote them, and a phrase
//! that it does not know is a fault.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::phrases::{better_move, clauses, is_standing, sentences};
use crate::checkers::{Move, Position, Side, Square};
use crate::game::Rules;

const NUMBERS: [&str; 12] = [
    "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN",
    "TWELVE",
];

/// The line that the words name, as far as it has been read.
struct Play {
    /// Each move, with the position before it.
    plies: Vec<(Position, Move)>,
    end: Position,
    winner: Side,
    /// The phrases that have been found true, such as `BETWEEN`.
    shown: Vec<&'static str>,
}

pub fn check(position: &Position, chosen: Move, words: &str) -> Result<()> {
    let mover = position.side_to_move();
    let words = words
        .strip_prefix(&format!("{chosen} "))
        .context("it does not begin with the move")?;
    let Some((heading, body)) = words.split_once(": ") else {
        return check_without_line(position, chosen, words);
    };
    if heading == "IS NO MISTAKE" {
        ensure!(
            is_standing(body.trim_end_matches('.'), mover),
            "unknown words"
        );
        return Ok(());
    }
    let is_own_line = heading.starts_with("MISSES ") || heading.starts_with("IS GOOD, AND ");
    let mut play = Play {
        plies: Vec::new(),
        end: *position,
        winner: if is_own_line { mover } else { !mover },
        shown: Vec::new(),
    };
    let mut claim = heading;
    if !is_own_line {
        play.end = position.play(chosen);
        if chosen.is_jump() {
            let takes = format!("TAKES {} BUT ", amount(kinds(position, chosen)));
            claim = claim
                .strip_prefix(&takes)
                .context("its own jump is miscounted")?;
        }
    }
    for sentence in sentences(body)? {
        match sentence.strip_prefix("BUT ") {
            Some(aside) => ensure!(is_standing(aside, mover), "unknown words"),
            None => play.read(sentence)?,
        }
    }
    if is_own_line {
        let is_same = play.plies.first().context("no line")?.1 == chosen;
        ensure!(
            is_same != heading.starts_with("MISSES "),
            "the line begins with the wrong move"
        );
    }
    ensure!(
        !play.end.has_jump(),
        "the line stops with a jump still to make"
    );
    play.check_claim(claim, is_own_line)
}

fn check_without_line(position: &Position, chosen: Move, words: &str) -> Result<()> {
    if let Some(threat) = words.strip_prefix("IS GOOD, AND THREATENS ") {
        let again = position.play(chosen).pass();
        let is_meant = |jump: Move| {
            let squares = square_list(jump.captured().into_iter().collect());
            threat == format!("{} ON {squares}.", amount(kinds(&again, jump)))
        };
        ensure!(
            again.legal_moves().into_iter().any(is_meant),
            "no such threat"
        );
    } else if let Some(taken) = words.strip_prefix("IS GOOD, AND TAKES ") {
        ensure!(
            taken == format!("{}.", amount(kinds(position, chosen))),
            "it does not"
        );
    } else if let Some(standing) = words.strip_prefix("IS GOOD, BUT ") {
        ensure!(
            is_standing(standing.trim_end_matches('.'), position.side_to_move()),
            "unknown words"
        );
    } else if let Some(better) = better_move(words) {
        ensure!(
            legal(position, better)? != chosen,
            "the better move is the same move"
        );
    } else if words == "IS THE ONLY MOVE." {
        ensure!(position.legal_moves() == [chosen], "there are other moves");
    } else {
        ensure!(
            ["IS GOOD.", "IS GOOD, AND KEEPS THE WIN."].contains(&words),
            "unknown words"
        );
    }
    Ok(())
}

impl Play {
    fn read(&mut self, sentence: &str) -> Result<()> {
        let loser = name(!self.winner);
        let is_losers_turn = self.end.side_to_move() != self.winner;
        if sentence == format!("{loser} HAS NO PIECE LEFT") {
            ensure!(self.end.pieces(!self.winner).is_empty(), "a piece is left");
        } else if sentence == format!("{loser} CANNOT MOVE, AND SO LOSES") {
            ensure!(
                is_losers_turn && self.end.legal_moves().is_empty(),
                "it can move"
            );
            ensure!(!self.end.mover().is_empty(), "nothing is blocked");
            self.shown.push("CANNOT MOVE");
        } else if sentence == format!("NOW {loser} LOSES ONLY BECAUSE IT MUST MOVE") {
            ensure!(
                self.end.mover().len() == self.end.opponent().len(),
                "forces are not equal"
            );
            let wins = solve(&[self.end, self.end.pass()]);
            ensure!(
                is_losers_turn && wins.get(&self.end) == Some(&false),
                "it does not lose"
            );
            ensure!(
                wins.get(&self.end.pass()) != Some(&true),
                "it loses on either turn"
            );
            self.shown.push("MUST MOVE");
        } else if let Some(rest) = sentence.strip_prefix("THE PIECE ON ") {
            let square = rest
                .strip_suffix(" HAD NO SAFE MOVE")
                .context("unknown words")?;
            self.check_trap(Square::new(square.parse()?).context("no such square")?)?;
            self.shown.push("NO SAFE MOVE");
        } else {
            for clause in clauses(sentence) {
                self.read_move(clause).with_context(|| clause.to_owned())?;
            }
        }
        Ok(())
    }

    fn read_move(&mut self, clause: &str) -> Result<()> {
        let before = self.end;
        let side = before.side_to_move();
        let rest = clause
            .strip_prefix(name(side))
            .context("it is not that side's turn")?;
        let digit = rest
            .find(|letter: char| letter.is_ascii_digit())
            .context("no move")?;
        let (verb, rest) = rest.split_at(digit);
        let (text, purpose) = rest.split_once(' ').unwrap_or((rest, ""));
        let chosen = legal(&before, text)?;
        let after = before.play(chosen);
        let crowns = after.kings(side).len() > before.kings(side).len();
        let is_only = before.legal_moves().len() == 1;
        let is_true = match verb.trim() {
            "JUMPS" => chosen.is_jump(),
            "MUST JUMP" => chosen.is_jump() && is_only,
            "MUST PLAY" => !chosen.is_jump() && is_only,
            "CROWNS" => !chosen.is_jump() && crowns,
            "GIVES" => !chosen.is_jump() && after.has_jump(),
            "PLAYS" | "TRIES" => !chosen.is_jump(),
            _ => false,
        };
        ensure!(is_true, "the verb is wrong");
        let attacked = attacked_from(&after, chosen.to());
        let listed = square_list(attacked.clone());
        let is_in_line =
            matches!(attacked[..], [one, other] if middle(one, other) == Some(chosen.to()));
        if purpose == "INTO THE KING ROW" {
            ensure!(crowns, "nothing is crowned");
            self.shown.push("IN");
        } else if purpose == "OUT AGAIN" {
            let (_, earlier) = self.plies.iter().nth_back(1).context("nothing went in")?;
            ensure!(
                self.shown.contains(&"IN") && earlier.to() == chosen.from(),
                "another piece"
            );
            self.shown.push("OUT");
        } else if purpose == format!("BETWEEN {listed}") && is_in_line {
            self.shown.push("BETWEEN");
        } else if purpose == format!("ATTACKING {listed}") {
            self.shown.push(if attacked.len() == 1 {
                "ATTACKS ONE"
            } else {
                "ATTACKS TWO"
            });
        } else {
            ensure!(purpose.is_empty(), "the move does not do that");
        }
        self.plies.push((before, chosen));
        self.end = after;
        Ok(())
    }

    /// At the loser's last free move the piece stood there, could be jumped after any step, and is then taken.
    fn check_trap(&self, square: Square) -> Result<()> {
        let is_free = |(before, chosen): &(Position, Move)| {
            before.side_to_move() != self.winner && !chosen.is_jump()
        };
        let place = self
            .plies
            .iter()
            .rposition(is_free)
            .context("the loser makes no step")?;
        let (before, answer) = self.plies[place];
        ensure!(before.mover().contains(square), "no piece is there");
        for step in before.legal_moves() {
            let replies = before.play(step).legal_moves();
            let is_jumped = replies
                .iter()
                .any(|reply| reply.captured().contains(step.to()));
            ensure!(step.from() != square || is_jumped, "{step} is safe");
        }
        let last_seen = if answer.from() == square {
            answer.to()
        } else {
            square
        };
        let (_, jump) = self.plies.get(place + 1).context("it is not taken")?;
        ensure!(jump.captured().contains(last_seen), "it is not taken");
        Ok(())
    }

    fn check_claim(&self, claim: &str, is_own_line: bool) -> Result<()> {
        let taken = self.taken_by(self.winner);
        let given = self.taken_by(!self.winner);
        let [count_taken, count_given] = [taken, given].map(|[singles, kings]| singles + kings);
        // Every heading that would be true of this line, as allowed, missed and achieved.
        let mut truths: Vec<[String; 3]> = Vec::new();
        if count_taken > count_given {
            let gain = gain(taken, given);
            truths.push(["LOSES", "MISSES WINNING", "WINS"].map(|verb| format!("{verb} {gain}")));
            if count_given > 0 {
                let name = if self.shown.contains(&"OUT") {
                    "AN IN-AND-OUT,"
                } else {
                    "A"
                };
                let shot = format!(
                    "{name} {} FOR {}",
                    NUMBERS[count_taken - 1],
                    NUMBERS[count_given - 1]
                );
                truths.push(["ALLOWS", "MISSES", "GETS"].map(|verb| format!("{verb} {shot}")));
            }
            for (sign, device) in [
                ("BETWEEN", "THE BREECHES"),
                ("ATTACKS TWO", "A FORK"),
                ("ATTACKS ONE", "A SQUEEZE"),
                ("NO SAFE MOVE", "A TRAP"),
            ] {
                if self.shown.contains(&sign) {
                    truths.push([
                        format!("LOSES {gain} TO {device}"),
                        format!("MISSES {device}, WHICH WINS {gain}"),
                        format!("WINS {gain} BY {device}"),
                    ]);
                }
            }
        }
        let crowns = |&(before, chosen): &(Position, Move)| {
            before.play(chosen).kings(self.winner).len() > before.kings(self.winner).len()
        };
        if count_taken >= count_given && self.plies.iter().any(crowns) {
            let verbs = ["LETS A SINGLE", "MISSES A WAY", "GETS A SINGLE"];
            truths.push(verbs.map(|verb| format!("{verb} THROUGH TO CROWN")));
        }
        if self.shown.contains(&"CANNOT MOVE") {
            truths.push(["ALLOWS", "MISSES", "WINS BY"].map(|verb| format!("{verb} A BLOCK")));
        }
        if self.shown.contains(&"MUST MOVE") {
            let lets = format!("LETS {} WIN", name(self.winner));
            let verbs = [lets.as_str(), "MISSES A WIN", "WINS"];
            truths.push(verbs.map(|verb| format!("{verb} BY THE MOVE (THE OPPOSITION)")));
        }
        let (form, claim) = match claim.strip_prefix("IS GOOD, AND ") {
            Some(merit) => (2, merit),
            None => (usize::from(is_own_line), claim),
        };
        if !truths.iter().any(|truth| truth[form] == claim) {
            bail!("the line does not show that");
        }
        Ok(())
    }

    fn taken_by(&self, side: Side) -> [usize; 2] {
        let mut total = [0, 0];
        for (before, chosen) in &self.plies {
            if before.side_to_move() == side {
                let [singles, kings] = kinds(before, *chosen);
                total = [total[0] + singles, total[1] + kings];
            }
        }
        total
    }
}

fn name(side: Side) -> &'static str {
    match side {
        Side::Black => "BLACK",
        Side::Red => "RED",
    }
}

fn legal(position: &Position, text: &str) -> Result<Move> {
    let mut moves = position.legal_moves().into_iter();
    moves
        .find(|legal| legal.to_string() == text)
        .with_context(|| format!("{text} is not legal"))
}

/// The singles and the kings that a move takes.
fn kinds(before: &Position, chosen: Move) -> [usize; 2] {
    let kings = (chosen.captured() & before.all_kings()).len() as usize;
    [chosen.captured().len() as usize - kings, kings]
}

fn amount(kinds: [usize; 2]) -> String {
    match kinds {
        [0, 0] => "NOTHING".to_owned(),
        [1, 0] => "A SINGLE".to_owned(),
        [0, 1] => "A KING".to_owned(),
        [0, kings] => format!("{} KINGS", NUMBERS[kings - 1]),
        [singles, kings] => format!("{} PIECES", NUMBERS[singles + kings - 1]),
    }
}

fn gain(taken: [usize; 2], given: [usize; 2]) -> String {
    let won = [0, 1].map(|kind| taken[kind].saturating_sub(given[kind]));
    let lost = [0, 1].map(|kind| given[kind].saturating_sub(taken[kind]));
    if lost == [0, 0] {
        amount(won)
    } else {
        format!("{} FOR {}", amount(won), amount(lost))
    }
}

fn square_list(mut squares: Vec<Square>) -> String {
    squares.sort();
    let numbers: Vec<String> = squares.iter().map(Square::to_string).collect();
    numbers.join(" AND ")
}

fn middle(one: Square, other: Square) -> Option<Square> {
    Square::all().find(|square| {
        2 * square.row() == one.row() + other.row()
            && 2 * square.column() == one.column() + other.column()
    })
}

/// What the piece that has just moved to a square could jump first, if it moved again.
fn attacked_from(after: &Position, square: Square) -> Vec<Square> {
    let mut squares = Vec::new();
    for jump in after.pass().legal_moves() {
        if jump.is_jump() && jump.from() == square {
            squares.extend(middle(square, jump.path()[1]));
        }
    }
    squares.sort();
    squares.dedup();
    squares
}

/// Whether the side to move wins or loses, in each position that can follow these. Draws are left out.
fn solve(starts: &[Position]) -> HashMap<Position, bool> {
    let mut parents: HashMap<Position, Vec<Position>> = HashMap::new();
    let mut moves_not_lost = HashMap::new();
    let mut settled = Vec::new();
    let mut unseen = starts.to_vec();
    while let Some(position) = unseen.pop() {
        if moves_not_lost.contains_key(&position) {
            continue;
        }
        let moves = position.legal_moves();
        moves_not_lost.insert(position, moves.len());
        if moves.is_empty() {
            settled.push((position, false));
        }
        for chosen in moves {
            parents
                .entry(position.play(chosen))
                .or_default()
                .push(position);
            unseen.push(position.play(chosen));
        }
    }
    let mut wins = HashMap::new();
    while let Some((position, is_won)) = settled.pop() {
        if wins.insert(position, is_won).is_some() {
            continue;
        }
        for parent in parents.remove(&position).unwrap_or_default() {
            let left = moves_not_lost.entry(parent).or_default();
            *left -= usize::from(is_won);
            if !is_won || *left == 0 {
                settled.push((parent, !is_won));
            }
        }
    }
    wins
}
