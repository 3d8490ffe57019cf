//! Moves as a book prints them: a line copied from a book, such as `1. 11-15 23-19 2. 8-11`, and the lines of `LI`.

use crate::game::{Rules, Seat};
use crate::record::{NodeId, Note, Tree};
use crate::teletype::{CROSSES, DASHES, LineDiscipline};

/// How a book ends a game.
pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// One line for each move of a book's line, or else the line itself.
pub fn split_book_line(line: &str) -> Vec<String> {
    let read = |typed: &str| LineDiscipline::default().read(typed).text;
    let Some(clean) = read(line).ok().as_deref().and_then(book_moves) else {
        return vec![line.to_owned()];
    };
    // Slips stay in the echo, unless an erasure reached from one move into another.
    let means_the_same = |moves: &Vec<String>| {
        moves
            .iter()
            .map(|typed| read(typed))
            .eq(clean.iter().cloned().map(Ok))
    };
    book_moves(line).filter(means_the_same).unwrap_or(clean)
}

fn book_moves(line: &str) -> Option<Vec<String>> {
    const SHORTEST_MOVE: usize = 3;
    // The words of a PDN comment must never be obeyed as commands.
    if after_move_number(line).is_none() || line.contains(['{', '(', '[', ';']) {
        return None;
    }
    let mut moves: Vec<String> = Vec::new();
    let mut numbered = false;
    for word in line.split_whitespace() {
        let unnumbered = after_move_number(word);
        numbered |= unnumbered.is_some();
        let word = unnumbered
            .unwrap_or(word)
            .trim_start_matches(['.', '…'])
            .trim_end_matches(',');
        match moves.last_mut() {
            _ if word.is_empty() || RESULTS.contains(&word) => continue,
            Some(last) if !numbered && continues(last, word) => last.extend([" ", word]),
            _ => moves.push(word.to_owned()),
        }
        numbered = false;
    }
    // A slip such as 11.15 or 2.4.3 is no book's line.
    moves
        .first()
        .is_some_and(|first| first.len() >= SHORTEST_MOVE && !first.contains('.'))
        .then_some(moves)
}

fn after_move_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    (rest.len() < text.len() && rest.starts_with(['.', '…'])).then_some(rest)
}

/// Whether `word` is more of a move written with spaces, such as `11 15` or `22 - 17`.
fn continues(so_far: &str, word: &str) -> bool {
    let is_joint = |character: char| DASHES.contains(&character) || CROSSES.contains(&character);
    let is_square = |part: &str| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit());
    so_far.ends_with(is_joint)
        || word.starts_with(is_joint)
        || (so_far.split(' ').all(is_square) && is_square(word))
}

/// Short enough that no pair of moves is parted from its number at the margin.
const PAIRS_IN_A_LINE: usize = 4;

/// Lists the turns of `nodes`, which begin at the root. Each comment ends a line.
pub fn list<P: Rules>(tree: &Tree<P>, nodes: &[NodeId]) -> Vec<String> {
    let turns = nodes.len() - 1;
    let braced = |comment: &str| format!("{{{}}}", comment.to_uppercase());
    let mut lines: Vec<String> = tree[NodeId::ROOT].comments().map(braced).collect();
    let mut line: Vec<String> = Vec::new();
    for (turn, pair) in nodes.windows(2).enumerate() {
        let mover = tree[pair[0]].position().seat_to_move();
        let node = &tree[pair[1]];
        let mut text = match mover {
            Seat::First => format!("{}. ", tree.book_number(turn)),
            Seat::Second if line.is_empty() => format!("{}... ", tree.book_number(turn)),
            Seat::Second => String::new(),
        };
        text.extend(node.turn().map(|turn| turn.to_string().to_uppercase()));
        text.extend(node.notes.iter().filter_map(|note| match note {
            Note::Glyph(glyph) if !glyph.starts_with('$') => Some(glyph.as_str()),
            _ => None,
        }));
        line.push(text);
        let is_full = mover == Seat::Second && line.len() >= 2 * PAIRS_IN_A_LINE - 1;
        line.extend(node.comments().map(braced));
        if is_full || node.comments().next().is_some() || turn + 1 == turns {
            lines.push(std::mem::take(&mut line).join(" "));
        }
    }
    lines
}
