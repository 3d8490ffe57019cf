//! The four planes as the scope and the teletype show them.

use std::sync::LazyLock;

use crate::game::{Emphasis, Mark, Picture, Shape, Spot, SpotId, Turn};
use crate::qubic::rules::LINES;
use crate::qubic::rules::cell::EDGE;
use crate::qubic::{Cell, Position, Side};

const BETWEEN_PLANES: &str = "    ";

static LINES_OF_SPOTS: LazyLock<Vec<[SpotId; 4]>> = LazyLock::new(|| {
    LINES
        .iter()
        .filter_map(|line| {
            line.into_iter()
                .map(spot)
                .collect::<Vec<_>>()
                .try_into()
                .ok()
        })
        .collect()
});

pub fn diagram(position: &Position) -> Vec<String> {
    let across =
        |part: &dyn Fn(u8) -> String, gap: &str| (0..EDGE).map(part).collect::<Vec<_>>().join(gap);
    let letter = |cell: Cell| position.mark_at(cell).map_or('.', Side::letter).to_string();
    let heading = across(&|plane| format!("PLANE {}", plane + 1), BETWEEN_PLANES);
    let row = |row| {
        across(
            &|plane| across(&|column| letter(Cell::at(plane, row, column)), " "),
            BETWEEN_PLANES,
        )
    };
    std::iter::once(heading).chain((0..EDGE).map(row)).collect()
}

pub fn picture(position: &Position, mut played: impl Iterator<Item = Turn<Cell>>) -> Picture {
    let spots = Cell::all().map(|cell| Spot {
        id: spot(cell),
        plane: cell.plane(),
        row: cell.row(),
        column: cell.column(),
        label: cell.to_string(),
        mark: position.mark_at(cell).map(|side| Mark {
            letter: side.letter(),
            owner: side.into(),
            is_king: false,
        }),
        emphasis: Emphasis::Plain,
    });
    let mut picture = Picture {
        shape: Shape::Cube,
        spots: spots.collect(),
        lines: &LINES_OF_SPOTS,
    };
    let last_o = played.find_map(|turn| match turn {
        Turn::Move(cell) if position.mark_at(cell) == Some(Side::O) => Some(cell),
        _ => None,
    });
    if let Some(cell) = last_o {
        picture.emphasise(spot(cell), Emphasis::Latest);
    }
    for cell in position
        .winning_line()
        .into_iter()
        .flat_map(|(_, cells)| cells)
    {
        picture.emphasise(spot(cell), Emphasis::Winning);
    }
    picture
}

pub fn cell(spot: SpotId) -> Cell {
    Cell::from_index(usize::from(spot.0))
}

pub fn spot(cell: Cell) -> SpotId {
    SpotId(cell.index() as u8)
}
