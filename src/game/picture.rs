//! What the scope shows, in terms that need no knowledge of the rules.

use super::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One plane of eight rows and eight columns, with a spot on each playable square.
    Checkerboard,
    /// Four planes of four rows and four columns, with a spot in every cell.
    Cube,
}

impl Shape {
    pub const fn planes(self) -> u16 {
        match self {
            Self::Checkerboard => 1,
            Self::Cube => 4,
        }
    }

    /// The rows of a plane, which is square.
    pub const fn side(self) -> u16 {
        match self {
            Self::Checkerboard => 8,
            Self::Cube => 4,
        }
    }
}

/// Names a spot to the game when the light pen hits it: its index in [`Picture::spots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpotId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub letter: char,
    pub owner: Seat,
    pub is_king: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    Plain,
    /// The last move started from or passed through here.
    Trail,
    /// The last move ended here.
    Latest,
    /// The pen has picked up this piece, or has already landed it here.
    Held,
    /// The held piece may land here next.
    Target,
    /// One of the winning four.
    Winning,
    /// The line that is being shown goes on to take a piece here.
    Taken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub id: SpotId,
    /// Plane, row and column count from 0; row 0 is at the top.
    pub plane: u8,
    pub row: u8,
    pub column: u8,
    /// As a person types it: `11` or `2-4-3`.
    pub label: String,
    pub mark: Option<Mark>,
    pub emphasis: Emphasis,
}

/// A square or cell as the scope shows it, counted from the top left. The cube's planes stand side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridPlace {
    pub column: u16,
    pub row: u16,
}

impl GridPlace {
    pub fn of(spot: &Spot, shape: Shape, flipped: bool) -> Self {
        let side = shape.side();
        let column = u16::from(spot.plane) * side + u16::from(spot.column);
        let row = u16::from(spot.row);
        if flipped {
            Self {
                column: shape.planes() * side - 1 - column,
                row: side - 1 - row,
            }
        } else {
            Self { column, row }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub shape: Shape,
    pub spots: Vec<Spot>,
    /// The lines that win. Resting the pen on a spot lights those through it.
    pub lines: &'static [[SpotId; 4]],
}

impl Picture {
    pub fn spot(&self, spot: SpotId) -> &Spot {
        &self.spots[usize::from(spot.0)]
    }

    pub fn emphasise(&mut self, spot: SpotId, emphasis: Emphasis) {
        self.spots[usize::from(spot.0)].emphasis = emphasis;
    }
}

/// What a hit of the light pen comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pen {
    /// It cannot be obeyed, for this reason.
    Refused(String),
    /// The move is not whole yet: these are the spots that it has touched.
    Holds(Vec<SpotId>),
    Types(String),
}
