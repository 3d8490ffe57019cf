//! A game as a tree of legal turns, with what was written about each.
//!
//! A node is a position and the turn that led to it. The root is the position that play starts from. From each node
//! one turn may carry its line on, and any others begin side lines, which PDN calls variations.

use std::borrow::Cow;
use std::ops::Index;

use super::tags::{self, Tags};
use crate::game::{Ending, Outcome, Rules, Seat, Turn};

/// All that a file holds about one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<P: Rules> {
    pub tags: Tags,
    pub tree: Tree<P>,
    /// How the main line ended, if its last position does not show it.
    pub ending: Option<Ending>,
}

impl<P: Rules> Record<P> {
    pub fn new(start: P) -> Self {
        Self {
            tags: Tags::default(),
            tree: Tree::new(start),
            ending: None,
        }
    }

    pub fn start(&self) -> P {
        self.tree[NodeId::ROOT].position
    }

    /// The root, then the node of each turn of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.tree.line_from(NodeId::ROOT)
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn<P::Move>> {
        self.main_line().filter_map(|node| self.tree[node].turn())
    }

    /// The start, then the position after each turn.
    pub fn positions(&self) -> impl Iterator<Item = P> {
        self.main_line().map(|node| self.tree[node].position())
    }

    pub fn last_position(&self) -> P {
        self.positions().last().unwrap_or(self.start())
    }

    /// How the game ended, by its board or its ending. A Result tag alone ends nothing: problems carry one too.
    pub fn outcome(&self) -> Option<Outcome> {
        outcome_at(&self.last_position(), self.ending)
    }

    /// How the game ended, or else what its Result tag says.
    pub fn stated_outcome(&self) -> Option<Outcome> {
        self.outcome()
            .or_else(|| match self.tags.get(tags::RESULT)? {
                "1-0" => Some(Outcome::Win(Seat::First)),
                "0-1" => Some(Outcome::Win(Seat::Second)),
                "1/2-1/2" => Some(Outcome::Draw),
                _ => None,
            })
    }
}

pub fn outcome_at<P: Rules>(last: &P, ending: Option<Ending>) -> Option<Outcome> {
    match ending {
        Some(Ending::Resignation | Ending::Time) => Some(Outcome::Win(!last.seat_to_move())),
        Some(_) => Some(Outcome::Draw),
        None => last.outcome(),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Comment(String),
    /// A judgement of the move, as written: `!`, `?!` or `$4`.
    Glyph(String),
    /// Holds a side line's place among the comments, which often lead up to it.
    SideLine,
    /// A variation whose moves cannot be played here, as text without its brackets.
    Unplayable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<P: Rules> {
    position: P,
    /// The node before, and the turn made there. The root has none.
    origin: Option<(NodeId, Turn<P::Move>)>,
    next: Option<NodeId>,
    side_lines: Vec<NodeId>,
    /// What is written before the turn, at the start of a side line.
    pub introduction: Vec<Note>,
    /// What is written after the turn. The root's notes stand before the first.
    pub notes: Vec<Note>,
}

impl<P: Rules> Node<P> {
    fn new(position: P, origin: Option<(NodeId, Turn<P::Move>)>) -> Self {
        Self {
            position,
            origin,
            next: None,
            side_lines: Vec::new(),
            introduction: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn position(&self) -> P {
        self.position
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The turn that led here.
    pub fn turn(&self) -> Option<Turn<P::Move>> {
        self.origin.map(|(_, turn)| turn)
    }

    /// Where this node's own line goes on.
    pub fn next(&self) -> Option<NodeId> {
        self.next
    }

    /// The first node of each line that leaves this position by some other turn.
    pub fn side_lines(&self) -> &[NodeId] {
        &self.side_lines
    }

    pub fn children(&self) -> impl Iterator<Item = NodeId> {
        self.next.into_iter().chain(self.side_lines.iter().copied())
    }
}

/// The nodes stand in one list, so that a game of any length is copied and freed without recursion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree<P: Rules> {
    nodes: Vec<Node<P>>,
    /// The number that a book gives to the first turn.
    first_number: usize,
}

impl<P: Rules> Index<NodeId> for Tree<P> {
    type Output = Node<P>;

    fn index(&self, node: NodeId) -> &Node<P> {
        &self.nodes[node.0 as usize]
    }
}

impl<P: Rules> std::ops::IndexMut<NodeId> for Tree<P> {
    fn index_mut(&mut self, node: NodeId) -> &mut Node<P> {
        &mut self.nodes[node.0 as usize]
    }
}

impl<P: Rules> Tree<P> {
    fn new(start: P) -> Self {
        Self {
            nodes: vec![Node::new(start, None)],
            first_number: 1,
        }
    }

    /// The number that a book gives to the turn that follows `turns_played` others.
    pub fn book_number(&self, turns_played: usize) -> usize {
        let second_starts = self[NodeId::ROOT].position.seat_to_move() == Seat::Second;
        self.first_number + (turns_played + usize::from(second_starts)) / 2
    }

    /// Gives the first turn this number. A game from the usual start is always numbered from 1.
    pub fn number_from(&mut self, first_number: usize) {
        if self[NodeId::ROOT].position != P::start() {
            self.first_number = first_number;
        }
    }

    /// `first`, and the nodes after it to the end of its line.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self[node].next)
    }

    /// `node`, its parent, and so on back to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent())
    }

    /// Whether neither `node` nor any turn before it has been removed.
    pub fn holds(&self, node: NodeId) -> bool {
        self.ancestors(node).all(|id| {
            self[id]
                .parent()
                .is_none_or(|parent| self[parent].children().any(|child| child == id))
        })
    }

    pub fn child_by(&self, parent: NodeId, turn: Turn<P::Move>) -> Option<NodeId> {
        self[parent]
            .children()
            .find(|&child| self[child].turn() == Some(turn))
    }

    /// Adds a legal turn: as the next of the line if that ends at `parent`, and else as a side line.
    pub fn add(&mut self, parent: NodeId, turn: Turn<P::Move>) -> NodeId {
        if self[parent].next.is_some() {
            return self.add_side_line(parent, turn);
        }
        let child = self.new_node(parent, turn);
        self[parent].next = Some(child);
        child
    }

    pub fn add_side_line(&mut self, parent: NodeId, turn: Turn<P::Move>) -> NodeId {
        let child = self.new_node(parent, turn);
        self[parent].side_lines.push(child);
        child
    }

    /// Makes sure that these legal moves can be played from `node`. What the tree lacks becomes a side line.
    /// Gives its first node, if there is one.
    pub fn merge_line(&mut self, mut node: NodeId, moves: &[P::Move]) -> Option<NodeId> {
        let mut first_new = None;
        for turn in moves.iter().copied().map(Turn::Move) {
            node = match self.child_by(node, turn) {
                Some(known) => known,
                None if first_new.is_some() => self.add(node, turn),
                None => *first_new.insert(self.add_side_line(node, turn)),
            };
        }
        first_new
    }

    /// Drops a turn and all that follows it. Their ids are not used again.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self[parent].next.take_if(|next| *next == node);
            self[parent].side_lines.retain(|first| *first != node);
        }
    }

    /// Makes the path from the root to `end` the main line. Each line that it displaces becomes a side line.
    pub fn promote(&mut self, end: NodeId) {
        let mut node = Some(end);
        let mut next = None;
        while let Some(id) = node {
            self.go_on_by(id, next);
            next = node;
            node = self[id].parent();
        }
    }

    /// How many turns it holds, in all its lines.
    pub fn size(&self) -> usize {
        self.depths().len() - 1
    }

    /// The same turns and notes, with side lines nested no deeper than `deepest`, which must be over 32.
    ///
    /// If need be, each deep line goes on by its largest branch. Any other has at most half its turns, so no more
    /// than 32 levels can lie below.
    pub fn within_depth(&self, deepest: usize) -> Cow<'_, Self> {
        let depths = self.depths();
        if depths.iter().all(|&(_, depth)| depth <= deepest) {
            return Cow::Borrowed(self);
        }
        let mut tree = self.clone();
        let mut sizes = vec![1; self.nodes.len()];
        for &(id, depth) in depths.iter().rev() {
            let node = &tree[id];
            sizes[id.0 as usize] += node
                .children()
                .map(|child| sizes[child.0 as usize])
                .sum::<usize>();
            let largest = node
                .children()
                .min_by_key(|child| std::cmp::Reverse(sizes[child.0 as usize]));
            if depth >= deepest - u32::BITS as usize {
                tree.go_on_by(id, largest);
            }
        }
        Cow::Owned(tree)
    }

    /// The line that this displaces becomes the first side line.
    fn go_on_by(&mut self, id: NodeId, next: Option<NodeId>) {
        let node = &mut self[id];
        if node.next == next {
            return;
        }
        node.side_lines.retain(|first| Some(*first) != next);
        if let Some(displaced) = std::mem::replace(&mut node.next, next) {
            node.side_lines.insert(0, displaced);
        }
        // Only a side line has room before its first turn. Anywhere else a note there is read as the last turn's.
        if let Some(next) = next {
            let node = &mut self[next];
            node.notes
                .splice(..0, std::mem::take(&mut node.introduction));
        }
    }

    /// Every node after its parent, with the number of side lines that it lies within.
    fn depths(&self) -> Vec<(NodeId, usize)> {
        let mut depths = vec![(NodeId::ROOT, 0)];
        let mut done = 0;
        while let Some(&(id, depth)) = depths.get(done) {
            depths.extend(
                self[id]
                    .children()
                    .map(|child| (child, depth + usize::from(self[id].next != Some(child)))),
            );
            done += 1;
        }
        depths
    }

    fn new_node(&mut self, parent: NodeId, turn: Turn<P::Move>) -> NodeId {
        self.nodes.push(Node::new(
            turn.apply(&self[parent].position),
            Some((parent, turn)),
        ));
        NodeId(self.nodes.len() as u32 - 1)
    }
}
