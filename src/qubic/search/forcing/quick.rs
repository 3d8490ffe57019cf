//! The quick search is the prover's test at a leaf. It takes any forcing win, however long, and may miss a rare one.
//! What it finds is always a win.

use arrayvec::ArrayVec;

use super::attack::{Attack, ForcingWin, Moves};
use crate::qubic::{Cell, CellSet};
use crate::search::{Cpu, Interrupted, NodeCounter};

/// Nodes for one search. Hardly any win takes more, and the proof-number search finds those by itself.
const NODE_LIMIT: u64 = 1000;

pub struct QuickSearch {
    cpu: Cpu,
    /// The winning run, last move first.
    reversed: Moves,
    give_up_at: u64,
}

#[derive(Clone, Copy)]
struct RunSoFar {
    /// Moves that failed when played earlier in the run. Order seldom matters, so they are not tried again.
    tried: CellSet,
    level: u32,
}

impl Default for QuickSearch {
    fn default() -> Self {
        Self::on(Cpu::detect())
    }
}

impl QuickSearch {
    pub fn on(cpu: Cpu) -> Self {
        Self {
            cpu,
            reversed: Moves::new(),
            give_up_at: 0,
        }
    }

    /// The attacker is to move, `level` plies ahead.
    pub fn find(
        &mut self,
        attack: &Attack,
        level: u32,
        counter: &mut NodeCounter,
    ) -> Result<Option<ForcingWin>, Interrupted> {
        counter.visit(level)?;
        self.give_up_at = counter.nodes() + NODE_LIMIT;
        if let Some(cell) = attack.double_threat() {
            self.reversed.push(cell);
        } else if !self.recurse(
            self.cpu,
            attack,
            RunSoFar {
                tried: CellSet::EMPTY,
                level,
            },
            counter,
        )? {
            return Ok(None);
        }
        Ok(Some(ForcingWin::from_reversed(self.reversed.take())))
    }

    #[inline(always)]
    fn recurse(
        &mut self,
        cpu: Cpu,
        attack: &Attack,
        scope: RunSoFar,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        cpu.run(
            #[inline(always)]
            |cpu| self.try_moves(cpu, attack, scope, counter),
        )
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        cpu: Cpu,
        attack: &Attack,
        mut scope: RunSoFar,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        scope.level += 2;
        let mut children = ArrayVec::<Attack, { Cell::COUNT }>::new();
        for cell in if attack.is_forced() {
            attack.moves()
        } else {
            attack.moves() - scope.tried
        } {
            counter.visit(scope.level)?;
            let (child, _) = attack.after(cell, cpu);
            if let Some(double_threat) = child.double_threat() {
                self.reversed.push(double_threat);
                self.reversed.extend(attack.exchange_reversed(&child));
                return Ok(true);
            }
            let makes_a_two = !(child.forcing() - attack.forcing()).is_empty();
            if (makes_a_two || attack.is_forced()) && !child.moves().is_empty() {
                children.push(child);
            }
        }
        while counter.nodes() < self.give_up_at
            && let Some(most_threats) =
                (0..children.len()).max_by_key(|&index| children[index].moves().len())
        {
            let child = children.swap_remove(most_threats);
            if self.recurse(cpu, &child, scope, counter)? {
                self.reversed.extend(attack.exchange_reversed(&child));
                return Ok(true);
            }
            if !child.is_forced() {
                scope.tried |= child.board.attacker;
            }
        }
        Ok(false)
    }
}
