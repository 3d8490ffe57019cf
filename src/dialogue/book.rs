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
/// Deeper side lines are indented no further.
const MOST_INDENTS: usize = 8;
const DEEPEST_SIDE_LINE: usize = 256;

/// Lists the turns of `nodes`, which begin at the root. Each comment ends a line.
pub fn list<P: Rules>(tree: &Tree<P>, nodes: &[NodeId]) -> Vec<String> {
    let mut listing = Listing::new(tree);
    for (turns_before, &node) in nodes[1..].iter().enumerate() {
        listing.add_turn(node, turns_before);
    }
    listing.finish()
}

/// Lists the main line, with each side line in brackets below the turn that it replaces.
pub fn list_all<P: Rules>(tree: &Tree<P>) -> Vec<String> {
    let tree = tree.within_depth(DEEPEST_SIDE_LINE);
    let mut listing = Listing::new(&tree);
    listing.add_lines_after(NodeId::ROOT, 0);
    listing.finish()
}

struct Listing<'a, P: Rules> {
    tree: &'a Tree<P>,
    lines: Vec<String>,
    /// The turns of the line of paper that is being filled.
    turns: Vec<String>,
    /// How many side lines it lies within.
    depth: usize,
    opens_side_line: bool,
}

impl<'a, P: Rules> Listing<'a, P> {
    fn new(tree: &'a Tree<P>) -> Self {
        Self {
            tree,
            lines: tree[NodeId::ROOT].comments().map(braced).collect(),
            turns: Vec::new(),
            depth: 0,
            opens_side_line: false,
        }
    }

    /// Adds all that follows `first`, which so many turns lead to.
    fn add_lines_after(&mut self, first: NodeId, turns: usize) {
        let tree = self.tree;
        for (node, turns) in tree.line_from(first).zip(turns..) {
            match tree[node].next() {
                Some(next) => self.add_turn(next, turns),
                None => self.end_line(),
            }
            for &side_line in tree[node].side_lines() {
                self.end_line();
                self.depth += 1;
                self.opens_side_line = true;
                self.add_turn(side_line, turns);
                self.add_lines_after(side_line, turns + 1);
                self.depth -= 1;
                if let Some(last) = self.lines.last_mut() {
                    last.push(')');
                }
            }
        }
    }

    fn add_turn(&mut self, node: NodeId, turns_before: usize) {
        let node = &self.tree[node];
        let mover = !node.position().seat_to_move();
        let number = self.tree.book_number(turns_before);
        let mut text = match mover {
            Seat::First => format!("{number}. "),
            Seat::Second if self.turns.is_empty() => format!("{number}... "),
            Seat::Second => String::new(),
        };
        if let Some(turn) = node.turn() {
            text += &turn.to_string().to_uppercase();
        }
        text.extend(node.notes.iter().filter_map(Note::mark));
        for comment in node.comments() {
            text += " ";
            text += &braced(comment);
        }
        self.turns.push(text);
        // A side line's turns have less room, since they are indented.
        let pairs = PAIRS_IN_A_LINE - usize::from(self.depth > 0);
        let is_full = mover == Seat::Second && self.turns.len() >= 2 * pairs - 1;
        if is_full || node.comments().next().is_some() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        if self.turns.is_empty() {
            return;
        }
        let mut line = "  ".repeat(self.depth.min(MOST_INDENTS));
        if std::mem::take(&mut self.opens_side_line) {
            line.pop();
            line.push('(');
        }
        line += &std::mem::take(&mut self.turns).join(" ");
        self.lines.push(line);
    }

    fn finish(mut self) -> Vec<String> {
        self.end_line();
        self.lines
    }
}

fn braced(comment: &str) -> String {
    format!("{{{}}}", comment.to_uppercase())
}
