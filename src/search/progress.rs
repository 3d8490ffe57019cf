//! What a search tells of itself while it runs.
//!
//! The front end that carries it knows neither game, so a move travels as its place among the legal moves.

use super::{Advice, Analysis, Line};
use crate::game::Rules;

#[derive(Clone, Debug)]
pub enum Progress {
    /// The best lines so far.
    Analysis(Analysis<MoveIndex>),
    /// The judge's best moves so far.
    Advice(Vec<Advice<MoveIndex>>),
    /// A few words on how far a long piece of work has got.
    Note(String),
}

/// A move's place in [`Rules::legal_moves`].
#[derive(Clone, Copy, Debug)]
pub struct MoveIndex(usize);

impl<M: Copy + Eq> Analysis<M> {
    pub(super) fn indexed<P: Rules<Move = M>>(&self, root: &P) -> Analysis<MoveIndex> {
        self.with_moves(|moves| to_indices(root, moves))
    }
}

impl Analysis<MoveIndex> {
    /// The same with its moves, given the position that was searched.
    pub fn played_from<P: Rules>(&self, root: &P) -> Analysis<P::Move> {
        self.with_moves(|indices| to_moves(root, indices))
    }
}

impl<From> Analysis<From> {
    fn with_moves<To>(&self, translate: impl Fn(&[From]) -> Vec<To>) -> Analysis<To> {
        let translated = |line: &Line<From>| Line {
            value: line.value,
            moves: translate(&line.moves),
        };
        Analysis {
            depth: self.depth,
            nodes: self.nodes,
            lines: self.lines.iter().map(translated).collect(),
        }
    }
}

impl<M: Copy + Eq> Advice<M> {
    pub(super) fn indexed<P: Rules<Move = M>>(&self, root: &P) -> Advice<MoveIndex> {
        self.with_moves(to_indices(root, &self.moves))
    }
}

impl Advice<MoveIndex> {
    /// The same with its moves, given the position that was judged.
    pub fn played_from<P: Rules>(&self, root: &P) -> Advice<P::Move> {
        self.with_moves(to_moves(root, &self.moves))
    }
}

impl<From> Advice<From> {
    fn with_moves<To>(&self, moves: Vec<To>) -> Advice<To> {
        Advice {
            value: self.value,
            moves,
            depth: self.depth,
            nodes: self.nodes,
        }
    }
}

fn to_indices<P: Rules>(root: &P, moves: &[P::Move]) -> Vec<MoveIndex> {
    let mut position = *root;
    let mut indices = Vec::new();
    for &chosen in moves {
        let legal = position.legal_moves();
        let Some(index) = legal.iter().position(|&other| other == chosen) else {
            break;
        };
        indices.push(MoveIndex(index));
        position = position.play(chosen);
    }
    indices
}

fn to_moves<P: Rules>(root: &P, indices: &[MoveIndex]) -> Vec<P::Move> {
    let mut position = *root;
    let mut moves = Vec::new();
    for &MoveIndex(index) in indices {
        let Some(&chosen) = position.legal_moves().get(index) else {
            break;
        };
        moves.push(chosen);
        position = position.play(chosen);
    }
    moves
}
