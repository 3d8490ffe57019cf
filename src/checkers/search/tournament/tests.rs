//! These tests check the tournament engine's play, its budgets and its tables.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use super::ordering::StepId;
use super::score::{DRAW, TABLE_WIN, WIN};
use super::transpositions::{Bound, PositionHash, Transposition};
use super::*;
use crate::checkers::endgame::TableValue;
use crate::checkers::{Move, QUIET_PLY_LIMIT, Side, Square, draw_by_rule};
use crate::game::Outcome;
use crate::panel::{Control, Controls};
use crate::search::Analysis;
use crate::search::Progress;
use crate::search::Seed;

const FIRST_POSITION: &str = "W:WK27,K23:BK28,12";
const FOURTH_POSITION: &str = "B:W30,K31,K32:BK20,21,K22,K23";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn engine(tables: Tables) -> Engine {
    let mut engine = Engine::new(Weights::embedded());
    engine.use_tables(tables);
    engine
}

fn search(game: &[Position], budget: Budget) -> Analysis<Move> {
    engine(Tables::default())
        .search(game, budget, &Probe::default())
        .unwrap()
}

fn searching(tables: Tables, budget: Budget) -> impl FnMut(&[Position]) -> Move {
    let mut engine = engine(tables);
    move |game| {
        engine
            .search(game, budget, &Probe::default())
            .unwrap()
            .best_move()
    }
}

/// The longest resistance that the built-in tables know.
fn best_defence(game: &[Position]) -> Move {
    let position = game[game.len() - 1];
    let resistance = |chosen: &Move| match Tables::built_in().probe(&position.play(*chosen)) {
        Some(TableValue::Win(Some(plies))) => plies,
        _ => u8::MAX,
    };
    position
        .legal_moves()
        .into_iter()
        .max_by_key(resistance)
        .unwrap()
}

/// The plies in which the side to move wins, unless the game ends otherwise.
fn plies_to_win(
    start: Position,
    mut attack: impl FnMut(&[Position]) -> Move,
    mut defend: impl FnMut(&[Position]) -> Move,
) -> Option<usize> {
    let mut game = vec![start];
    while draw_by_rule(&game).is_none() {
        let last = game[game.len() - 1];
        if let Some(outcome) = last.outcome() {
            return (outcome == Outcome::Win(start.seat_to_move())).then_some(game.len() - 1);
        }
        let chosen = if last.side_to_move() == start.side_to_move() {
            attack(&game)
        } else {
            defend(&game)
        };
        game.push(last.play(chosen));
    }
    None
}

/// The game of these moves.
fn game(fen: &str, moves: &str) -> Vec<Position> {
    let mut game = vec![position(fen)];
    for text in moves.split_whitespace() {
        let last = game[game.len() - 1];
        game.push(
            last.play(
                last.legal_moves()
                    .into_iter()
                    .find(|legal| legal.to_string() == text)
                    .unwrap(),
            ),
        );
    }
    game
}

#[test]
fn first_position_is_won_as_fast_as_it_can_be_against_the_best_defence() {
    let attack = searching(Tables::built_in(), Budget::nodes(1000));
    assert_eq!(
        plies_to_win(position(FIRST_POSITION), attack, best_defence),
        Some(57)
    );
}

/// The built-in tables do not reach so many pieces, so the defence is a longer search.
#[test]
fn fourth_position_is_won_against_a_defence_that_searches_twice_as_long() {
    let [attack, defend] = [200_000, 400_000]
        .map(|nodes| searching(Tables::built_in().limited_to(4), Budget::nodes(nodes)));
    assert!(plies_to_win(position(FOURTH_POSITION), attack, defend).is_some());
}

/// The tables of eight pieces say that it is won.
#[test]
fn analysis_sees_a_long_win_in_an_ending() {
    let game = [position("B:WK1,21,28,29:B12,14,19,K23")];
    let budget = Budget::nodes(200_000).scoring_forced_move();
    let found = engine(Tables::built_in()).search(&game, budget, &Probe::default());
    let score = found.unwrap().value().score;
    assert!(score >= 80, "{score}");
}

/// Saul Cass's problem 70. Without the search for shots, fifteen million nodes do not find it.
#[test]
fn a_win_that_gives_away_piece_after_piece_is_found() {
    let start = position("W:W22,18,K16,15,11,K10,8,K5:BK29,25,K23,17,13,4,2");
    let found =
        engine(Tables::built_in()).search(&[start], Budget::nodes(4_000_000), &Probe::default());
    let found = found.unwrap();
    assert!(
        found.best_move().to_string() == "10-6" && found.value().score >= 80,
        "{found:?}"
    );
}

#[test]
fn four_kings_beat_three_with_no_table_of_them() {
    let [attack, defend] = [(); 2].map(|()| searching(Tables::built_in(), Budget::nodes(100_000)));
    assert!(plies_to_win(position("B:WK27,K28,K32:BK1,K2,K3,K4"), attack, defend).is_some());
}

#[test]
fn a_win_that_the_tables_give_without_a_distance_is_converted() {
    let start = position("B:WK1,K32:BK14,K15,K19");
    let tables = Tables::built_in();
    let analysis = engine(tables.clone())
        .search(&[start], Budget::depth(4), &Probe::default())
        .unwrap();
    assert!(
        (TABLE_WIN..score::LONGEST_WIN).contains(&analysis.value().score),
        "{analysis:?}"
    );
    let [attack, defend] = [(); 2].map(|()| searching(tables.clone(), Budget::nodes(50_000)));
    assert!(plies_to_win(start, attack, defend).is_some());
    the_way_to_progress_is_the_shortest_and_holds_against_every_defence(start, &tables);
}

/// Each move of the way must leave one that is a move shorter against the best defence, and no longer against any.
fn the_way_to_progress_is_the_shortest_and_holds_against_every_defence(
    mut won: Position,
    tables: &Tables,
) {
    let probe = Probe::default();
    let mut finder = ProgressFinder::default();
    let mut way = |position: &Position| {
        finder
            .shortest_way(position, tables, &mut NodeCounter::new(&probe))
            .unwrap()
    };
    assert!(way(&won).1 > 3);
    while let (first, moves @ 2..) = way(&won) {
        let after = won.play(first);
        let replies = after
            .legal_moves()
            .into_iter()
            .filter(|reply| after.is_idle(reply.delta()));
        won = replies
            .map(|reply| after.play(reply))
            .max_by_key(|next| way(next).1)
            .unwrap();
        assert_eq!(way(&won).1, moves - 1, "{won}");
    }
    let (last, _) = way(&won);
    assert!(
        !won.is_idle(last.delta()) || won.play(last).has_jump(),
        "{won}"
    );
}

#[test]
fn the_search_alone_finds_the_tables_distance_in_short_wins() {
    let mut checked = 0;
    for square in Square::all().filter(|square| ![14, 15].contains(&square.number())) {
        for mover in ["B", "W"] {
            let start = position(&format!("{mover}:WK{square}:BK14,K15"));
            let expected = match Tables::built_in().probe(&start) {
                Some(TableValue::Win(Some(plies @ 1..=9))) => WIN - i32::from(plies),
                Some(TableValue::Loss(Some(plies @ 1..=9))) => i32::from(plies) - WIN,
                _ => continue,
            };
            assert_eq!(
                search(&[start], Budget::depth(30).scoring_forced_move())
                    .value()
                    .score,
                expected,
                "{start}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 10, "{checked}");
}

#[test]
fn a_drawn_table_position_scores_nothing_and_stays_drawn() {
    let start = position("B:WK32,K28:BK1,K14");
    let analysis = engine(Tables::built_in())
        .search(&[start], Budget::nodes(2000), &Probe::default())
        .unwrap();
    assert_eq!(
        (
            analysis.value().score,
            Tables::built_in().probe(&start.play(analysis.best_move()))
        ),
        (DRAW, Some(TableValue::Draw))
    );
}

#[test]
fn a_single_is_given_up_to_win_two() {
    let analysis = search(&[position("B:W22,24,29,30:B1,6,10,14")], Budget::depth(8));
    assert_eq!(
        format!("{:?}", &analysis.best_line().moves[..3]),
        "[14-18, 22-15, 10-19-28]"
    );
}

#[test]
fn the_side_that_is_behind_repeats_a_position() {
    let game = game("B:WK29,K30,K31:BK1", "1-5 29-25 5-1 25-29");
    assert!(search(&game[4..], Budget::depth(6)).value().score < -100);
    let analysis = search(&game, Budget::depth(6));
    assert_eq!(
        (
            analysis.best_move().to_string().as_str(),
            analysis.value().score
        ),
        ("1-5", DRAW)
    );
}

#[test]
fn the_side_that_is_ahead_moves_a_single_before_the_forty_moves_run_out() {
    let mut game = game(
        "W:WK32:BK1,K2,4",
        &"32-28 1-5 28-32 5-1 ".repeat(QUIET_PLY_LIMIT / 4),
    );
    game.truncate(QUIET_PLY_LIMIT);
    let analysis = search(&game, Budget::depth(6));
    assert_eq!(analysis.best_move().to_string(), "4-8");
    assert!(analysis.value().score > 100);
}

#[test]
fn a_forced_move_is_played_at_once_unless_its_score_is_wanted() {
    let forced = game("B:W21-32:B1-12", "11-15 22-18");
    assert_eq!(search(&forced, Budget::UNLIMITED).depth, 1);
    assert_eq!(
        search(&forced, Budget::depth(9).scoring_forced_move()).depth,
        9
    );
}

#[test]
fn the_tuned_and_the_portable_path_search_the_same_nodes() {
    let analysis = |cpu| {
        engine(Tables::built_in()).with_cpu(cpu).search(
            &[Position::start()],
            Budget::depth(12),
            &Probe::default(),
        )
    };
    assert_eq!(
        analysis(Cpu::detect()).unwrap(),
        analysis(Cpu::PORTABLE).unwrap()
    );
}

#[test]
fn a_new_game_forgets_the_last() {
    let mut engine = engine(Tables::default());
    let mut run = |forget| {
        if forget {
            engine.new_game();
        }
        engine
            .search(&[Position::start()], Budget::depth(10), &Probe::default())
            .unwrap()
    };
    let first = run(true);
    assert!(run(false).nodes < first.nodes);
    assert_eq!(run(true), first);
}

#[test]
fn the_smallest_budget_still_gives_a_move_and_a_node_limit_is_kept() {
    for budget in [
        Budget::nodes(0),
        Budget::time(Duration::ZERO),
        Budget::depth(0),
    ] {
        assert!(
            Position::start()
                .legal_moves()
                .contains(&search(&[Position::start()], budget).best_move())
        );
    }
    assert_eq!(
        search(&[Position::start()], Budget::nodes(5000)).nodes,
        5001
    );
}

#[test]
fn there_is_no_analysis_once_the_game_is_over() {
    assert_eq!(
        engine(Tables::default()).search(
            &[position("B:WK1:B")],
            Budget::depth(3),
            &Probe::default()
        ),
        None
    );
}

#[test]
fn a_stop_ends_an_endless_search_on_every_thread() {
    let budget = Budget::UNLIMITED.with_threads(NonZeroUsize::new(3).unwrap());
    let probe = std::sync::Arc::<Probe>::new_cyclic(|probe| {
        let probe = probe.clone();
        Probe::default().with_progress(move |progress| {
            if matches!(progress, Progress::Analysis(Analysis { depth: 10, .. })) {
                probe.upgrade().unwrap().stop();
            }
        })
    });
    let analysis = engine(Tables::default())
        .search(&[Position::start()], budget, &probe)
        .unwrap();
    assert!(analysis.depth >= 10 && probe.sampled_levels().iter().any(|&level| level > 2));
    analysis
        .best_line()
        .moves
        .iter()
        .fold(Position::start(), |position, chosen| {
            assert!(position.legal_moves().contains(chosen));
            position.play(*chosen)
        });
}

#[test]
fn each_trace_types_its_own_lines_and_changes_nothing() {
    let untraced = search(&[Position::start()], Budget::depth(5));
    for (control, word) in [
        (Control::TraceRejected, "REJECT"),
        (Control::TraceValues, "VALUE"),
        (Control::TraceAll, "STATIC"),
    ] {
        let lines = Arc::new(Mutex::new(Vec::new()));
        let typed = lines.clone();
        let probe = Probe::typing(Controls::default().with(control), move |line| {
            typed.lock().unwrap().push(line.to_owned());
            true
        });
        assert_eq!(
            engine(Tables::default())
                .search(&[Position::start()], Budget::depth(5), &probe)
                .unwrap(),
            untraced
        );
        assert!(
            lines
                .lock()
                .unwrap()
                .iter()
                .any(|line| line.starts_with(&format!("  {word}"))),
            "{word}"
        );
    }
}

#[test]
fn entries_come_back_as_stored_and_only_for_their_own_position() {
    let mut table = TranspositionTable::default();
    table.begin_search(0, 0);
    let [key, other] =
        [Position::start(), Position::start().pass()].map(|position| PositionHash::of(&position));
    for entry in [
        Transposition {
            score: -WIN,
            bound: Bound::AtMost,
            depth: 1,
            best: None,
        },
        Transposition {
            score: TABLE_WIN,
            bound: Bound::AtLeast,
            depth: 50,
            best: Some(0),
        },
        Transposition {
            score: WIN,
            bound: Bound::Exact,
            depth: 200,
            best: Some(47),
        },
    ] {
        table.store(key, entry);
        assert_eq!((table.find(key), table.find(other)), (Some(entry), None));
    }
    table.begin_search(0, 1);
    assert_eq!(table.find(key), None);
}

#[test]
fn every_step_has_an_index_of_its_own() {
    let mut indices = HashSet::new();
    for (side, square) in Side::BOTH
        .into_iter()
        .flat_map(|side| Square::all().map(move |square| (side, square)))
    {
        let black = position(&format!("B:W:BK{square}"));
        let alone = if side == Side::Black {
            black
        } else {
            black.flipped()
        };
        alone.for_each_step(|delta| assert!(indices.insert(StepId::of(&alone, delta))));
    }
    assert_eq!(indices.len(), 2 * 98);
}

#[test]
fn the_seed_decides_between_equal_moves() {
    let start = position("B:W5:BK1,K10");
    let choose = |seed| {
        search(
            &[start],
            Budget {
                seed: Seed(seed),
                ..Budget::depth(4)
            },
        )
        .best_move()
        .to_string()
    };
    assert!((0..16).map(choose).collect::<HashSet<_>>().len() > 1);
}

fn best_moves(fen: &str, nodes: u64) -> Analysis<Move> {
    let budget = Budget::nodes(nodes);
    engine(Tables::built_in())
        .best_moves(&[position(fen)], 99, budget, &Probe::default())
        .unwrap()
}

#[test]
fn several_best_moves_each_have_their_own_value() {
    // 19-15 gives a piece away.
    let fen = "W:W19,23,27,28,30,32:B1,2,3,10,11,20";
    let found = best_moves(fen, 40_000);
    let mut firsts: Vec<Move> = found.lines.iter().map(|line| line.moves[0]).collect();
    firsts.sort_unstable();
    assert_eq!(firsts, position(fen).legal_moves());
    assert!(
        found.lines.is_sorted_by_key(|line| -line.value.score),
        "{found:?}"
    );
    assert!(
        found.value().score - found.lines.last().unwrap().value.score > 80,
        "{found:?}"
    );

    let found = best_moves(FIRST_POSITION, 1_000);
    assert_eq!(found.value().score, WIN - 57);
    let worst = found.lines.last().unwrap();
    assert!(worst.value.proved.is_some() && !worst.value.is_won());
}

#[test]
fn the_judges_search_is_never_traced_and_ends_its_line_after_any_exchange() {
    let start = position("W:W19,23,27,28,30,32:B1,2,3,10,11,20");
    let listener = Probe::typing(Controls::default().with(Control::TraceAll), |line| {
        panic!("traced {line}")
    });
    let engine = engine(Tables::built_in());
    let found = engine.assess(&[start], None, &listener).unwrap();
    let again = engine.assess(&[start], None, &Probe::default());
    assert_eq!(Some(&found), again.as_ref());
    let moves = &found.best_line().moves;
    let end = moves.iter().fold(start, |before, &next| before.play(next));
    assert!(moves.len() >= 12 && !end.has_jump(), "{found:?}");
}
