//! What a search tells of itself while it runs.
//!
//! The front end that carries it knows neither game, so a move travels as its place among the legal moves.

use super::{Analysis, Line};
use crate::game::Rules;

#[derive(Clone, Debug)]
pub enum Progress {
    /// The best lines so far.
    Analysis(Analysis<MoveIndex>),
    /// A few words on how far a long piece of work has got.
    Note(String),
}

/// A move's place in [`Rules::legal_moves`].
#[derive(Clone, Copy, Debug)]
pub struct MoveIndex(usize);

impl<M: Copy + Eq> Analysis<M> {
    pub(super) fn indexed<P: Rules<Move = M>>(&self, root: &P) -> Analysis<MoveIndex> {
        self.translated(root, |legal, chosen| {
            let index = legal.iter().position(|&other| other == chosen)?;
            Some((chosen, MoveIndex(index)))
        })
    }
}

impl Analysis<MoveIndex> {
    /// The same with its moves, given the position that was searched.
    pub fn played_from<P: Rules>(&self, root: &P) -> Analysis<P::Move> {
        self.translated(root, |legal, MoveIndex(index)| {
            let chosen = *legal.get(index)?;
            Some((chosen, chosen))
        })
    }
}

impl<From: Copy> Analysis<From> {
    /// Plays through each line. Given the legal moves, `translate` says which is meant and what is to stand for it.
    fn translated<P: Rules, To>(
        &self,
        root: &P,
        translate: impl Fn(&[P::Move], From) -> Option<(P::Move, To)>,
    ) -> Analysis<To> {
        let mut lines = Vec::new();
        for line in &self.lines {
            let mut position = *root;
            let mut moves = Vec::new();
            for &given in &line.moves {
                let Some((chosen, translation)) = translate(&position.legal_moves(), given) else {
                    break;
                };
                position = position.play(chosen);
                moves.push(translation);
            }
            lines.push(Line {
                value: line.value,
                moves,
            });
        }
        Analysis {
            depth: self.depth,
            nodes: self.nodes,
            lines,
        }
    }
}
