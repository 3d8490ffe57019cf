//! Puts a replayed line into words: what it comes to, and then each of its moves.

use super::replay::{Idea, Pieces, Ply, ReplayedLine};
use crate::checkers::{Square, Squares};
use crate::game::{Rules, listed};

const NUMBERS: [&str; 13] = [
    "NO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN",
    "TWELVE",
];

/// What a move lets the other side do: `LOSES A SINGLE`, `ALLOWS A TWO FOR ONE`.
pub fn allowed(replay: &ReplayedLine, idea: Idea) -> String {
    let attacker = replay.attacker;
    match idea {
        Idea::Capture => format!("LOSES {}", gain(replay)),
        Idea::Shot | Idea::InAndOut(_) => format!("ALLOWS {}", shot(replay, idea)),
        Idea::Crown => "LETS A SINGLE THROUGH TO CROWN".to_owned(),
        Idea::Opposition => format!("LETS {attacker} WIN BY THE MOVE (THE OPPOSITION)"),
        Idea::Block => "ALLOWS A BLOCK".to_owned(),
        _ => format!("LOSES {} TO {}", gain(replay), device(idea)),
    }
}

/// What a move overlooks: `MISSES A TWO FOR ONE`.
pub fn missed(replay: &ReplayedLine, idea: Idea) -> String {
    match idea {
        Idea::Capture => format!("MISSES WINNING {}", gain(replay)),
        Idea::Shot | Idea::InAndOut(_) => format!("MISSES {}", shot(replay, idea)),
        Idea::Crown => "MISSES A WAY THROUGH TO CROWN".to_owned(),
        Idea::Opposition => "MISSES A WIN BY THE MOVE (THE OPPOSITION)".to_owned(),
        Idea::Block => "MISSES A BLOCK".to_owned(),
        _ => format!("MISSES {}, WHICH WINS {}", device(idea), gain(replay)),
    }
}

/// What a good move does: `WINS A SINGLE`.
pub fn achieved(replay: &ReplayedLine, idea: Idea) -> String {
    match idea {
        Idea::Capture => format!("WINS {}", gain(replay)),
        Idea::Shot | Idea::InAndOut(_) => format!("GETS {}", shot(replay, idea)),
        Idea::Crown => "GETS A SINGLE THROUGH TO CROWN".to_owned(),
        Idea::Opposition => "WINS BY THE MOVE (THE OPPOSITION)".to_owned(),
        Idea::Block => "WINS BY A BLOCK".to_owned(),
        _ => format!("WINS {} BY {}", gain(replay), device(idea)),
    }
}

/// The line, and how it ends: `RED GIVES 19-15, BLACK MUST JUMP 11-18, AND RED JUMPS 22-15-8.`
pub fn play(replay: &ReplayedLine, idea: Idea) -> String {
    let clauses: Vec<String> = (0..replay.plies.len())
        .map(|place| clause(replay, idea, place))
        .collect();
    let defender = !replay.attacker;
    let end = replay.end();
    let mut sentences = vec![format!("{}.", listed(&clauses))];
    if let Idea::Trap(square) = idea {
        sentences.push(format!("THE PIECE ON {square} HAD NO SAFE MOVE."));
    }
    if end.pieces(defender).is_empty() {
        sentences.push(format!("{defender} HAS NO PIECE LEFT."));
    } else if end.outcome().is_some() {
        sentences.push(format!("{defender} CANNOT MOVE, AND SO LOSES."));
    } else if idea == Idea::Opposition {
        sentences.push(format!("NOW {defender} LOSES ONLY BECAUSE IT MUST MOVE."));
    }
    sentences.join(" ")
}

/// `22`, or `15 AND 22`.
pub fn squares(set: Squares) -> String {
    let numbers: Vec<String> = Square::all()
        .filter(|&square| set.contains(square))
        .map(|square| square.to_string())
        .collect();
    numbers.join(" AND ")
}

fn clause(replay: &ReplayedLine, idea: Idea, place: usize) -> String {
    let ply = &replay.plies[place];
    let verb = verb(ply, replay);
    let purpose = match idea {
        Idea::Breeches(step) if step == place => format!(" BETWEEN {}", squares(ply.attacked())),
        Idea::Fork(step) | Idea::Squeeze(step) if step == place => {
            format!(" ATTACKING {}", squares(ply.attacked()))
        }
        Idea::InAndOut(jump) if jump == place => " INTO THE KING ROW".to_owned(),
        Idea::InAndOut(jump) if jump + 2 == place => " OUT AGAIN".to_owned(),
        Idea::Crown if ply.crowns() && ply.chosen.is_jump() => " INTO THE KING ROW".to_owned(),
        _ => String::new(),
    };
    format!("{} {verb} {}{purpose}", ply.mover(), ply.chosen)
}

fn verb(ply: &Ply, replay: &ReplayedLine) -> &'static str {
    let is_defence = ply.mover() != replay.attacker;
    let is_forced = is_defence && ply.before.legal_moves().len() == 1;
    if ply.chosen.is_jump() {
        if is_forced { "MUST JUMP" } else { "JUMPS" }
    } else if is_forced {
        "MUST PLAY"
    } else if ply.crowns() {
        "CROWNS"
    } else if is_defence {
        "TRIES"
    } else if ply.after().has_jump() {
        "GIVES"
    } else {
        "PLAYS"
    }
}

fn device(idea: Idea) -> &'static str {
    match idea {
        Idea::Breeches(_) => "THE BREECHES",
        Idea::Fork(_) => "A FORK",
        Idea::Squeeze(_) => "A SQUEEZE",
        _ => "A TRAP",
    }
}

fn shot(replay: &ReplayedLine, idea: Idea) -> String {
    let taken = replay.taken_by(replay.attacker).count();
    let given = replay.taken_by(!replay.attacker).count();
    let name = if idea == Idea::Shot {
        "A"
    } else {
        "AN IN-AND-OUT,"
    };
    format!("{name} {} FOR {}", number(taken), number(given))
}

/// What the attacker ends up with: `A SINGLE`, or `TWO KINGS FOR A SINGLE`.
fn gain(replay: &ReplayedLine) -> String {
    let taken = replay.taken_by(replay.attacker);
    let given = replay.taken_by(!replay.attacker);
    let won = pieces(taken.beyond(given));
    let price = given.beyond(taken);
    if price.count() == 0 {
        won
    } else {
        format!("{won} FOR {}", pieces(price))
    }
}

pub fn pieces(pieces: Pieces) -> String {
    match (pieces.singles, pieces.kings) {
        (1, 0) => "A SINGLE".to_owned(),
        (0, 1) => "A KING".to_owned(),
        (0, kings) => format!("{} KINGS", number(kings)),
        _ => format!("{} PIECES", number(pieces.count())),
    }
}

fn number(count: u32) -> &'static str {
    NUMBERS[count as usize]
}
