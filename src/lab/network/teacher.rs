//! The teacher is the small search that plays the training games. It is kept apart from the tournament search, which
//! may always change, so that the same games and the same weights can be made again.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::samples::{DISCOUNT, Sample, score_of, value_of};
use crate::checkers::endgame::{TableValue, Tables};
use crate::checkers::search::tournament::network::{MoverView, Weights};
use crate::checkers::{Delta, Deltas, MOST_MOVES, Position, Square};
use crate::game::Rules;
use crate::search::Cpu;

/// The score of a game that is over. It is above any estimate.
const WON: i32 = 2000;
const DEEPEST: i32 = 24;
const ENTRIES: usize = 1 << 12;
const ASPIRATION_WINDOW: i32 = 25;
/// The margin of both kinds of futility pruning, for each ply of depth.
const MARGIN_A_PLY: i32 = 15;
/// Added to that margin while the opponent threatens to jump.
const THREAT_MARGIN: i32 = 30;

#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
    depth: i32,
}

/// What is remembered of a position.
#[derive(Clone, Copy, Zeroable)]
struct Transposition {
    key: u64,
    /// Valid only in a position with no jump.
    estimate: i16,
    /// The tables give the estimate exactly.
    is_exact: bool,
    depth: i8,
    at_least: i16,
    at_most: i16,
    /// The best move's place in the generator's list.
    best: u8,
}

pub struct Teacher<'a> {
    weights: &'a Weights,
    tables: &'a Tables,
    /// A table win of unknown length scores at least this.
    slowest_win: i32,
    cpu: Cpu,
    entries: Box<[Transposition; ENTRIES]>,
    /// How often each step, by its squares, has been the best.
    history: Box<[[u32; Square::COUNT]; Square::COUNT]>,
    /// The game so far, and then the line being searched.
    path: Vec<Position>,
    nodes: u64,
    /// The latest position that the search looked up in the tables.
    pub looked_up: Option<Sample>,
}

impl<'a> Teacher<'a> {
    pub fn new(weights: &'a Weights, tables: &'a Tables, slowest_win: i32) -> Self {
        let entries = bytemuck::zeroed_box();
        let history = bytemuck::zeroed_box();
        let cpu = Cpu::detect();
        let path = Vec::new();
        Self {
            weights,
            tables,
            slowest_win,
            cpu,
            entries,
            history,
            path,
            nodes: 0,
            looked_up: None,
        }
    }

    /// The score and best move in the last position of `game`, which must have a move. The search deepens until it has
    /// spent `nodes`, and always finishes a depth.
    pub fn choose(&mut self, game: &[Position], nodes: u64) -> (i32, Delta) {
        let root = game[game.len() - 1];
        let mut moves = Deltas::new();
        root.list_deltas(&mut moves);
        self.path = game.to_vec();
        self.nodes = 0;
        let mut score = 0;
        let mut best = usize::from(self.recall(&root).best);
        for depth in 2..=DEEPEST {
            let width = if depth == 2 {
                2 * WON
            } else {
                ASPIRATION_WINDOW
            };
            let alpha = score - width;
            let beta = score + width;
            (score, best) =
                self.search_moves(&root, &moves, best, None, Window { alpha, beta, depth });
            if score <= alpha || score >= beta {
                (score, best) = self.search_moves(
                    &root,
                    &moves,
                    best,
                    None,
                    Window {
                        alpha: -WON - 1,
                        beta: WON + 1,
                        depth,
                    },
                );
            }
            if self.nodes >= nodes {
                break;
            }
        }
        (score, moves[best])
    }

    /// Whether a shallow search finds the mover at least `score`.
    pub fn reaches(&mut self, position: &Position, score: i32) -> bool {
        self.path.clear();
        self.search(
            position,
            Window {
                alpha: score - 1,
                beta: score,
                depth: 2,
            },
        ) >= score
    }

    /// The mover's score, if the tables give it exactly: a draw, or a win or loss of known length.
    pub fn exact_score(&mut self, position: &Position) -> Option<i32> {
        let entry = self.recall(position);
        entry.is_exact.then_some(entry.estimate.into())
    }

    /// The position's entry, which is made if it is not there.
    #[inline(always)]
    fn recall(&mut self, position: &Position) -> Transposition {
        let key = key_of(position);
        let place = place_of(key);
        if self.entries[place].key != key {
            let (estimate, is_exact) = if position.has_jump() {
                (0, false)
            } else {
                self.estimate(position)
            };
            self.entries[place] = Transposition {
                key,
                estimate: estimate as i16,
                is_exact,
                ..Transposition::zeroed()
            };
        }
        self.entries[place]
    }

    /// The network's score as the tables correct it, and whether it is exact.
    #[inline(always)]
    fn estimate(&mut self, position: &Position) -> (i32, bool) {
        let view = MoverView::of(position);
        let learned = || {
            self.weights
                .evaluate(view, self.cpu)
                .clamp(-WON / 2, WON / 2)
        };
        let won_in =
            |plies: u8| score_of((0..=plies).fold(1.0, |value, _| value * DISCOUNT)) as i32;
        let won = |estimate: i32| estimate.max(self.slowest_win + estimate / 8);
        let known = self.tables.probe(position);
        let (score, is_exact) = match known {
            None => return (learned(), false),
            Some(TableValue::Draw) => (0, true),
            Some(TableValue::Win(Some(plies))) => (won_in(plies), true),
            Some(TableValue::Loss(Some(plies))) => (-won_in(plies), true),
            Some(TableValue::Win(None)) => (won(learned()), false),
            Some(TableValue::Loss(None)) => (-won(-learned()), false),
        };
        self.looked_up = Some(Sample {
            view,
            value: value_of(score as f32),
        });
        (score, is_exact)
    }

    #[inline(always)]
    fn search(&mut self, position: &Position, window: Window) -> i32 {
        self.cpu.run(
            #[inline(always)]
            |_| self.visit(position, window),
        )
    }

    #[inline(always)]
    fn visit(&mut self, position: &Position, window: Window) -> i32 {
        let Window { alpha, beta, depth } = window;
        self.nodes += 1;
        let mut moves = Deltas::new();
        let has_jump = position.has_jump();
        if has_jump {
            position.list_deltas(&mut moves);
            // A forced move costs no depth, nor does a jump past the horizon.
            if moves.len() == 1 || depth <= 0 {
                return self
                    .search_moves(
                        position,
                        &moves,
                        0,
                        None,
                        Window {
                            depth: depth + 1,
                            ..window
                        },
                    )
                    .0;
            }
        } else if position.count_steps() == 0 {
            return -WON;
        } else if !(position.all_kings() & position.mover()).is_empty()
            && self.path.contains(position)
        {
            return 0;
        }
        let entry = self.recall(position);
        let estimate = entry.estimate.into();
        let at_least = entry.at_least.into();
        let at_most = entry.at_most.into();
        if entry.is_exact {
            return estimate;
        }
        if i32::from(entry.depth) >= depth.max(1)
            && (at_least >= beta || at_most <= alpha || at_least == at_most)
        {
            return if at_least >= beta { at_least } else { at_most };
        }
        if !has_jump {
            let is_threatened = position.pass().has_jump();
            // One threat is answered past the horizon.
            if depth < 0 || (depth == 0 && (!is_threatened || estimate + MARGIN_A_PLY <= alpha)) {
                return estimate;
            }
            let margin = MARGIN_A_PLY * depth + if is_threatened { THREAT_MARGIN } else { 0 };
            if depth > 0 && estimate - margin >= beta {
                return estimate - margin;
            }
            position.list_deltas(&mut moves);
        }
        self.path.push(*position);
        let (score, best) = self.search_moves(
            position,
            &moves,
            entry.best.into(),
            (!has_jump).then_some(estimate),
            window,
        );
        self.path.pop();
        let at_least = if score > alpha { score } else { -WON } as i16;
        let at_most = if score < beta { score } else { WON } as i16;
        self.entries[place_of(entry.key)] = Transposition {
            depth: depth as i8,
            at_least,
            at_most,
            best: best as u8,
            ..entry
        };
        score
    }

    /// Principal-variation search, which tries the move at `first` and then goes by history. With an `estimate`, late
    /// steps are reduced or skipped. Gives the score, and the best move's place.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        moves: &Deltas,
        first: usize,
        estimate: Option<i32>,
        Window {
            mut alpha,
            beta,
            depth,
        }: Window,
    ) -> (i32, usize) {
        let mut best_score = -WON - 1;
        let mut best = first.min(moves.len() - 1);
        // Each is `| history 24 | place 8 |`, and the next to try is the last.
        let mut untried = ArrayVec::<u32, MOST_MOVES>::new();
        for tried in 0..moves.len() {
            if tried == 1 {
                let ranking = |place: usize| {
                    self.history[moves[place].from.index()][moves[place].to.index()] << u8::BITS
                        | place as u32
                };
                untried.extend((0..moves.len()).filter(|&place| place != best).map(ranking));
                untried.sort_unstable();
            }
            let place = untried
                .pop()
                .map_or(best, |ranking| usize::from(ranking as u8));
            let delta = moves[place];
            let next = position.after(moves[place]);
            let is_futile = estimate.is_some_and(|estimate| {
                depth > 0 && estimate + MARGIN_A_PLY * (depth + 1) <= alpha
            });
            if tried > 0 && is_futile && !next.has_jump() {
                continue;
            }
            let reduction = if estimate.is_some() {
                (1 + i32::from(tried >= 3)).min(depth - 2).max(0)
            } else {
                0
            };
            let mut score = beta;
            if tried > 0 {
                score = -self.search(
                    &next,
                    Window {
                        alpha: -alpha - 1,
                        beta: -alpha,
                        depth: depth - 1 - reduction,
                    },
                );
            }
            if tried == 0 || (score > alpha && (reduction > 0 || score < beta)) {
                score = -self.search(
                    &next,
                    Window {
                        alpha: -beta,
                        beta: -alpha,
                        depth: depth - 1,
                    },
                );
            }
            best_score = best_score.max(score);
            if score > alpha {
                alpha = score;
                best = place;
                self.history[delta.from.index()][delta.to.index()] += depth.max(1) as u32;
            }
            if score >= beta {
                break;
            }
        }
        (best_score, best)
    }
}

#[inline(always)]
fn key_of(position: &Position) -> u64 {
    let MoverView {
        ours,
        theirs,
        kings,
    } = MoverView::of(position);
    let side = position.side_to_move() as u64;
    let mixed = (u64::from(ours) << 32 | u64::from(theirs)).wrapping_mul(MIXER);
    (mixed ^ mixed >> 32 ^ (u64::from(kings) << 1 | side)).wrapping_mul(MIXER)
}

/// The fraction of the golden ratio, an odd number with well-mixed bits.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn place_of(key: u64) -> usize {
    (key >> (u64::BITS - ENTRIES.ilog2())) as usize
}
