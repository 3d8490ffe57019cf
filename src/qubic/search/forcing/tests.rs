use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::qubic::reference::{Cube, cells, cubes, samples, sharp_cubes};
use crate::qubic::search::board::{Board, OpenLines};
use crate::search::{Cpu, NodeCounter, Probe};
use crate::testing::seeded;

const NINETEEN_MOVES: &str = "o2x8x2x1x16o6o9o";

fn board(cube: Cube) -> Board {
    Board::of(&cube.position())
}

fn quick_win(cube: Cube) -> Option<ForcingWin> {
    QuickSearch::default()
        .find(
            &Attack::new(board(cube)),
            0,
            &mut NodeCounter::new(&Probe::default()),
        )
        .unwrap()
}

#[test]
fn a_win_of_nineteen_forcing_moves_is_seen_at_that_depth_and_no_less() {
    let cube = Cube::from_run_lengths(NINETEEN_MOVES);
    let within = |depth| {
        ShortestSearch::default()
            .find(
                board(cube),
                depth,
                0,
                &mut NodeCounter::new(&Probe::default()),
            )
            .unwrap()
    };
    assert_eq!(within(18), None);
    let win = within(19).unwrap();
    assert_eq!((win.length(), win.moves().len()), (19, 37));
    assert!(cube.is_won_by(win.moves()));
}

#[test]
fn the_tuned_and_portable_paths_visit_the_same_nodes() {
    let board = board(Cube::from_run_lengths(NINETEEN_MOVES));
    let [portable, tuned] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
        let probe = Probe::default();
        let counter = &mut NodeCounter::new(&probe);
        let wins = [
            ShortestSearch::on(cpu).find(board, ANY_LENGTH, 0, counter),
            QuickSearch::on(cpu).find(&Attack::new(board), 0, counter),
        ];
        (wins, counter.nodes())
    });
    assert_eq!(portable, tuned);
}

/// The shortest run by trying every order of moves, with no pruning.
fn unpruned_length(attack: Attack, known: &mut HashMap<Board, Option<u32>>) -> Option<u32> {
    if attack.double_threat().is_some() {
        return Some(1);
    }
    if !known.contains_key(&attack.board) {
        let children = attack
            .moves()
            .into_iter()
            .map(|cell| attack.after(cell, Cpu::PORTABLE).0);
        let length = children
            .filter_map(|child| unpruned_length(child, known))
            .min()
            .map(|rest| rest + 1);
        known.insert(attack.board, length);
    }
    known[&attack.board]
}

#[test]
fn pruning_never_changes_the_length() {
    // In these the order of the moves matters, because it decides when the defender gets a three.
    let ordered = [
        "..O...XO.XO.OX.O.O.OOX...X.X..O....OXO.XOO.X...X.OO.XOXOO.O.X..X",
        "XX................O..........O..O....X..O........XO......O......",
        "..OOO.......X........XX............X..O......O...X.............X",
    ];
    let random = samples(12..30).filter(|cube| cube.wins() == 0).take(300);
    for cube in ordered
        .into_iter()
        .map(|cells| Cube::of(&cells.parse().unwrap()))
        .chain(random)
    {
        let expected = unpruned_length(Attack::new(board(cube)), &mut HashMap::new());
        assert_eq!(
            shortest_forcing_win(&cube.position()).map(|win| win.length()),
            expected,
            "{}",
            cube.position()
        );
    }
}

#[test]
#[ignore = "reads Patashnik's dictionary, which is not part of the project"]
fn every_line_of_patashniks_dictionary_ends_in_a_forcing_win() {
    let path = crate::testing::outside_data("qubic.dictionary");
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text
        .lines()
        .skip_while(|line| !line.starts_with("---"))
        .skip(1);
    let entries: Vec<(Cube, usize)> = lines
        .map(|line| line.split_once(' ').unwrap())
        .map(|(position, cell)| (Cube::from_run_lengths(position), cell.parse().unwrap()))
        .collect();
    let known: HashSet<Board> = entries
        .iter()
        .map(|&(cube, _)| board(cube).canonical())
        .collect();
    assert_eq!(known.len(), 2929);

    let mut waiting: Vec<Cube> = entries
        .iter()
        .map(|&(cube, cell)| cube.play(cell))
        .collect();
    let mut wins = 0;
    let mut longest = 0;
    while let Some(moved) = waiting.pop() {
        let replies = if moved.blocks() == 0 {
            moved.empty()
        } else {
            moved.blocks()
        };
        for cube in cells(replies)
            .map(|reply| moved.play(reply))
            .filter(|&cube| !known.contains(&board(cube).canonical()))
        {
            if let Some(win) = shortest_forcing_win(&cube.position()) {
                assert!(cube.is_won_by(win.moves()), "{}", cube.position());
                wins += 1;
                longest = longest.max(win.length());
            } else {
                assert_eq!(
                    cube.blocks().count_ones(),
                    1,
                    "no win is found in {}",
                    cube.position()
                );
                waiting.extend(cells(cube.blocks()).map(|block| cube.play(block)));
            }
        }
    }
    assert!(wins > 250_000, "only {wins} wins");
    assert_eq!(longest, 19);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_shortest_win_is_a_win_and_plain_search_finds_none_shorter(cube in sharp_cubes(6..44)) {
        const PLAIN_REACH: u32 = 4;
        let win = shortest_forcing_win(&cube.position());
        prop_assert!(win.as_ref().is_none_or(|win| cube.is_won_by(win.moves())));
        if let Some(shorter) = win.map_or(PLAIN_REACH + 1, |win| win.length()).checked_sub(1) {
            prop_assert!(!cube.forces_win(shorter.min(PLAIN_REACH)));
        }
    }

    #[test]
    fn a_quick_win_is_a_win_that_the_exact_search_matches(cube in sharp_cubes(6..40)) {
        if cube.wins() == 0 && let Some(win) = quick_win(cube) {
            prop_assert!(cube.is_won_by(win.moves()));
            prop_assert!(shortest_forcing_win(&cube.position()).is_some_and(|shortest| shortest.length() <= win.length()));
        }
    }

    #[test]
    fn only_a_move_in_its_relevance_zone_or_a_counter_threat_can_stop_a_run(cube in cubes(6..30)) {
        if cube.wins() | cube.blocks() == 0 && let Some(win) = quick_win(cube) {
            let [_, defender] = OpenLines::of(board(cube));
            for cell in board(cube).empty_cells() - win.relevance_zone(board(cube)) - defender.forcing() {
                prop_assert!(cube.pass().play(cell.index()).is_won_by(win.moves()), "{cell} stops {win:?}");
            }
        }
    }

    #[test]
    fn an_attack_kept_up_to_date_equals_one_counted_afresh(cube in cubes(6..40)) {
        if cube.wins() | cube.blocks() == 0 {
            let attack = Attack::new(board(cube));
            let defended = attack.board.empty_cells().into_iter().map(|cell| attack.defended_at(cell));
            let forcing = attack.moves().into_iter().filter(|_| attack.double_threat().is_none());
            for next in defended.chain(forcing.map(|cell| attack.after(cell, Cpu::detect()).0)) {
                prop_assert_eq!(next, Attack::new(next.board));
            }
        }
    }
}
