//! These tests hold the two solvers against each other, and check the compression and the refusal of bad tables.

use proptest::prelude::*;

use super::bitbase::Bitbases;
use super::compression::compress;
use super::distances::solve_distances;
use super::format::TableError;
use super::grammar::Text;
use super::loader::Loader;
use super::page_cache::PageCache;
use super::slice::{MatrixCell, Order, Placements};
use super::spelling::Spans;
use super::threats::{self, Coverage};
use super::value::ValueCounts;
use super::verifier::TableFault;
use super::{Builder, DISTANCE_PIECES, Slice, Table, TableValue, Tables, Verifier};
use crate::checkers::Position;
use crate::testing::{mangled, seeded};

/// The signature, the version, the length and the checksum.
const HEADER: usize = 20;
/// Where the front gives its own length.
const FRONT_LENGTH: usize = 32;

fn slice_of(fen: &str) -> Slice {
    Slice::of(&fen.parse().unwrap()).unwrap()
}

fn load(slice: Slice, tables: &Tables, bitbases: &mut Bitbases) -> Result<(), Slice> {
    Loader { tables, bitbases }.load(slice)
}

fn positions_in(slice: Slice) -> impl Iterator<Item = Position> {
    let Placements { rows, columns } = slice.placements();
    rows.into_iter()
        .flatten()
        .flat_map(move |row| Vec::from_iter(columns.iter().filter_map(|&red| row.against(red?))))
}

fn small_table() -> Vec<u8> {
    Tables::built_in()
        .get(slice_of("B:WK1:BK2"))
        .unwrap()
        .bytes()
        .unwrap()
        .into_owned()
}

/// Every cell's code, unless the table is damaged.
fn codes(table: &Table) -> Option<Vec<u8>> {
    let mut codes = Vec::new();
    table.for_each_text(|symbols, dictionary| {
        dictionary.for_each_run(symbols, |run| {
            codes.extend(std::iter::repeat_n(run.byte, run.length as usize))
        });
    })?;
    Some(codes)
}

/// The tables with one position's code, and perhaps its table's tally, replaced.
fn tampered(tables: &Tables, position: &Position, code: u8, tally: Option<ValueCounts>) -> Tables {
    let slice = Slice::of(position).unwrap();
    let table = tables.get(slice).unwrap();
    let mut codes: Vec<Option<u8>> = codes(table).unwrap().into_iter().map(Some).collect();
    codes[slice.index(position, table.order())] = Some(code);
    let mut tampered = tables.clone();
    tampered.insert(Table::of_codes(
        slice,
        tally.or(table.tally()).unwrap(),
        &codes,
    ));
    tampered
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_compressed_list_gives_back_every_byte_that_matters(
        runs in prop::collection::vec((prop::option::weighted(0.8, 0..3_u8), prop_oneof![30 => 1..4_usize, 1 => 1..6000_usize]), 1..500),
    ) {
        let list: Vec<Option<u8>> = runs.into_iter().flat_map(|(byte, length)| std::iter::repeat_n(byte, length)).collect();
        let (dictionary, symbols) = compress(list.len(), 2, |indices| Spans::of(&list[indices]));
        let text = Text::new(symbols, &dictionary, list.len() as u32).unwrap();
        prop_assert!((0..).zip(list).all(|(index, byte)| byte.is_none_or(|byte| text.get(index, &dictionary) == byte)));
    }

    #[test]
    fn any_damage_to_a_table_is_noticed(bytes in mangled(small_table())) {
        let is_whole = bytes.starts_with(&small_table());
        prop_assert_eq!(Table::in_memory(bytes).is_ok_and(|table| codes(&table).is_some()), is_whole);
    }

    #[test]
    fn a_mangled_front_with_a_true_checksum_is_refused_or_safe_to_read(body in mangled(&small_table()[HEADER..])) {
        let front = body.get(FRONT_LENGTH..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word));
        let front = front.and_then(|length| body.get(..length as usize)).unwrap_or(&body);
        let seal = [body.len() as u32, crc32fast::hash(front)].map(u32::to_le_bytes).concat();
        if let Ok(table) = Table::in_memory([&small_table()[..HEADER - seal.len()], &seal, &body].concat()) {
            let one_by_one: Option<Vec<u8>> = (0..table.slice().size() as u32).map(|index| table.code(index)).collect();
            prop_assert_eq!(one_by_one, codes(&table));
        }
    }
}

#[test]
fn a_table_of_another_version_is_refused() {
    let mut bytes = small_table();
    bytes["PQSTABLE".len()] = 9;
    assert_eq!(Table::in_memory(bytes).err(), Some(TableError::Version(9)));
}

#[test]
fn cells_are_visited_in_the_order_of_their_indices_for_either_colour() {
    let slice = slice_of("B:WK1,9:BK2,10");
    let Placements { rows, columns } = slice.placements();
    for order in [Order::ByRows, Order::BySingles] {
        let along = |(first, length): (MatrixCell, usize)| {
            (first.column..)
                .take(length)
                .map(move |column| MatrixCell { column, ..first })
        };
        let cells: Vec<MatrixCell> = slice
            .segments(0..slice.size(), order)
            .flat_map(along)
            .collect();
        assert_eq!(cells.len(), slice.size());
        for (index, cell) in cells.into_iter().enumerate() {
            if let Some(position) = rows[cell.row]
                .zip(columns[cell.column])
                .and_then(|(black, red)| black.against(red))
            {
                assert_eq!(
                    (slice.cell(&position), slice.index(&position, order)),
                    (cell, index)
                );
                assert_eq!(slice.index(&position.flipped(), order), index);
            }
        }
    }
}

#[test]
fn the_tables_of_each_release_give_the_built_in_values() {
    let first = include_bytes!("../../../tests/release/files/tables/0k2s-0k3s.table");
    let second = include_bytes!("../../../tests/release/26ca674/files/tables/0k2s-0k3s.table");
    let built_in = Tables::built_in();
    for bytes in [&first[..], &second[..]] {
        let table = Table::in_memory(bytes).unwrap();
        let slice = table.slice();
        let mut tables = built_in.clone();
        tables.insert(table);
        let [mut expected, mut found] = [(); 2].map(|()| Bitbases::default());
        load(slice, &built_in, &mut expected).unwrap();
        load(slice, &tables, &mut found).unwrap();
        let [expected, found] = [&expected, &found].map(|bitbases| bitbases.get(slice).unwrap());
        assert!(expected.won == found.won && expected.lost == found.lost);
    }
}

#[test]
fn a_table_that_a_release_stored_gives_the_same_values_and_can_be_built_upon() {
    let version_1 = include_bytes!("../../../tests/release/files/tables/0k2s-0k3s.table");
    let version_2 = include_bytes!("../../../tests/release/26ca674/files/tables/0k2s-0k3s.table");
    assert_sound(Table::in_memory(&version_1[..]).unwrap());
    assert_sound(Table::in_memory(&version_2[..]).unwrap());
}

/// Probing the table, decompressing it and probing the built-in one must all agree.
fn assert_sound(table: Table) {
    let built_in = Tables::built_in();
    let slice = table.slice();
    let tally = table.tally();
    let mut tables = Tables::built_in();
    let mut bitbases = Bitbases::default();
    tables.insert(table);
    load(slice, &tables, &mut bitbases).unwrap();
    let Placements { rows, columns } = slice.placements();
    let mut counted = ValueCounts::default();
    for position in rows
        .iter()
        .flatten()
        .flat_map(|row| columns.iter().flatten().filter_map(|&red| row.against(red)))
    {
        let value = bitbases.value(&position).unwrap();
        assert_eq!(
            tables.probe(&position).map(TableValue::without_distance),
            Some(value),
            "{position}"
        );
        assert_eq!(built_in.probe(&position), tables.probe(&position));
        counted.count(value);
    }
    assert_eq!(Some(counted), tally);
}

#[test]
fn the_cache_reads_a_page_again_only_once_another_has_taken_its_slot() {
    let cache = PageCache::<2>::new();
    let mut reads = Vec::new();
    for number in [0, 1, 0, 1, 2, 1, 0] {
        let (dictionary, symbols) = compress(1, 2, |_| Spans::of(&[Some(number)]));
        let read = || {
            reads.push(number);
            Text::new(symbols, &dictionary, 1)
        };
        assert_eq!(
            cache.with_page(number.into(), read, |page| page.get(0, &dictionary)),
            Some(number)
        );
    }
    assert_eq!(reads, [0, 1, 2, 0]);
}

#[test]
fn the_built_in_tables_are_what_the_solver_makes() {
    let built_in = Tables::built_in();
    let solved = solve_distances(3);
    assert_eq!(solved.len(), 16);
    for table in solved {
        assert!(
            table.bytes() == built_in.get(table.slice()).unwrap().bytes(),
            "{}",
            table.slice()
        );
    }
}

#[test]
fn the_matrix_solver_agrees_with_the_built_in_tables() {
    let built_in = Tables::built_in();
    let solved = Builder::new(Tables::default(), DISTANCE_PIECES).finish();
    let [mut expected, mut found] = [(); 2].map(|()| Bitbases::default());
    for slice in Slice::up_to(DISTANCE_PIECES) {
        load(slice, &built_in, &mut expected)
            .and(load(slice, &solved, &mut found))
            .unwrap();
        let [expected, found] = [&expected, &found].map(|bitbases| bitbases.get(slice).unwrap());
        assert!(
            expected.won == found.won && expected.lost == found.lost,
            "{slice}"
        );
    }
}

#[test]
fn the_same_positions_are_left_out_one_by_one_and_by_strips() {
    for fen in ["B:WK1,9:BK2,10", "B:W9,11:BK2,K10", "B:WK1,K9:B2,10"] {
        let slice = slice_of(fen);
        let left_out = threats::left_out(slice, &slice.placements());
        let mut count = 0;
        for position in positions_in(slice) {
            let expected = !position.has_jump() && threats::is_left_out(&position);
            assert_eq!(left_out.get(slice.cell(&position)), expected, "{position}");
            count += u32::from(expected);
        }
        assert!(count > 0 && count == left_out.count());
    }
}

#[test]
fn tables_without_threats_give_every_value_and_can_be_built_upon() {
    let built_in = Tables::built_in();
    let mut tables = Tables::default();
    for pieces in 3..=4 {
        let mut missing = Slice::up_to(pieces);
        missing.retain(|&slice| tables.get(slice).is_none());
        tables = Builder::of_slices(tables, missing, Coverage::WithoutThreats).finish();
    }
    let [mut expected, mut found] = [(); 2].map(|()| Bitbases::default());
    // Each is loaded before those that its steps lead to, which then have only their stored values to go by.
    for slice in Slice::up_to(4).into_iter().rev() {
        load(slice, &built_in, &mut expected).unwrap();
        load(slice, &tables, &mut found).unwrap();
        let [expected, found] = [&expected, &found].map(|bitbases| bitbases.get(slice).unwrap());
        assert!(
            expected.won == found.won && expected.lost == found.lost,
            "{slice}"
        );
    }
    // A table of so few pieces is taken to hold distances, so they are set aside.
    let result =
        |tables: &Tables, position| tables.probe(&position).map(TableValue::without_distance);
    for position in positions_in(slice_of("B:WK1,9:BK2,10")) {
        assert_eq!(
            result(&tables, position),
            result(&built_in, position),
            "{position}"
        );
    }
}

#[test]
fn a_balance_that_is_split_by_its_leads_has_the_same_values() {
    let built_in = Tables::built_in();
    let wholes = Slice::up_to(4)
        .into_iter()
        .filter(|slice| slice.mover.pieces() == 2 && slice.pieces() == 4);
    let mut slices: Vec<Slice> = wholes.flat_map(Slice::split).collect();
    slices.sort_by_key(|slice| slice.place_in_solving());
    let tables =
        Builder::of_slices(built_in.clone(), slices.clone(), Coverage::WithoutThreats).finish();
    let mut positions = 0;
    for slice in slices {
        let mut bitbases = Bitbases::default();
        load(slice, &tables, &mut bitbases).unwrap();
        let bitbase = bitbases.get(slice).unwrap();
        for position in positions_in(slice) {
            let expected = built_in.probe(&position).unwrap().without_distance();
            assert_eq!(bitbase.value(slice.cell(&position)), expected, "{position}");
            positions += 1;
        }
    }
    assert_eq!(positions, 2_662_932);
}

#[test]
fn eight_pieces_fall_into_slices_that_come_after_all_they_lead_to() {
    let slices = Slice::up_to(8);
    let mut cells = 0;
    for (place, &slice) in slices
        .iter()
        .enumerate()
        .filter(|(_, slice)| slice.pieces() == 8)
    {
        assert!(u32::try_from(slice.size()).is_ok());
        assert!(
            slice
                .after_progress()
                .iter()
                .all(|next| slices[..place].contains(next))
        );
        let Placements { rows, columns } = slice.placements();
        let ends = rows
            .iter()
            .flatten()
            .take(1)
            .chain(rows.iter().flatten().last());
        for position in ends.flat_map(|row| columns.iter().filter_map(|&red| row.against(red?))) {
            assert_eq!(Slice::of(&position), Some(slice));
        }
        cells += slice.size() as u64;
    }
    assert_eq!(cells, 487_635_u64.pow(2));
}

#[test]
fn verifying_finds_one_wrong_distance_or_total() {
    let tables = Tables::built_in();
    let position = "B:WK32:BK1,K2".parse().unwrap();
    let slice = Slice::of(&position).unwrap();
    let code = tables.probe(&position).unwrap().code();
    let check = |tables| {
        Verifier::new(tables, DISTANCE_PIECES)
            .check(slice)
            .map(drop)
    };
    assert_eq!(check(tampered(&tables, &position, code, None)), Ok(()));
    assert_eq!(
        check(tampered(&tables, &position, code + 2, None)),
        Err(TableFault::Value(slice, position))
    );
    assert_eq!(
        check(tampered(
            &tables,
            &position,
            code,
            Some(ValueCounts::default())
        )),
        Err(TableFault::Tally(slice))
    );
}

#[test]
fn verifying_confirms_three_kings_against_two_and_finds_one_wrong_value() {
    let tables = Tables::built_in();
    let position = "B:WK28,K32:BK1,K2,K3".parse().unwrap();
    let slice = Slice::of(&position).unwrap();
    assert_eq!(tables.probe(&position), Some(TableValue::Win(None)));
    let check = |tables| Verifier::new(tables, 5).check(slice).map(drop);
    assert_eq!(
        check(tampered(&tables, &position, TableValue::Draw.code(), None)),
        Err(TableFault::Value(slice, position))
    );
    assert_eq!(check(tables), Ok(()));
}
