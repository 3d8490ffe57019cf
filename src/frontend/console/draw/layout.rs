//! Shares the window among the scope, the study pane, the paper and the front panel.

use ratatui::layout::{Rect, Size};

use super::{checkerboard, cube, front_panel, phosphor, planes};
use crate::game::Shape;

/// Any smaller, and only the paper shows.
pub const SMALLEST_WINDOW: Size = Size::new(80, 24);
/// What a frame adds to a width or a height.
const FRAME: u16 = 2;
/// Seventy-two columns, their margins and their frame.
const WHOLE_PAPER: u16 = 76;
/// The share of the width, in hundredths, that a growing checkerboard leaves to the paper.
const PAPER_SHARE: u16 = 44;

/// The least that the study pane leaves of the paper's frame.
const LEAST_PAPER: Size = Size::new(30, 6);
const ROWS_FOR_READING: u16 = 11;

#[derive(Clone, Copy)]
pub struct Layout {
    pub scope: Rect,
    /// The size of one square or cell on the scope.
    pub cell: Size,
    pub cube: Option<Rect>,
    pub study: Option<Rect>,
    pub paper: Rect,
    pub panel: Rect,
}

impl Layout {
    /// The last row is left for the status line. The monitor has no shape.
    pub fn new(window: Size, shape: Option<Shape>) -> Option<Self> {
        if window.width < SMALLEST_WINDOW.width || window.height < SMALLEST_WINDOW.height {
            return None;
        }
        let room = Size::new(window.width, window.height - front_panel::HEIGHT - 1);
        let panel = Rect::new(0, room.height, room.width, front_panel::HEIGHT);
        Some(match shape {
            Some(Shape::Checkerboard) => Self::side_by_side(room, panel),
            _ => Self::stacked(room, panel, shape.is_some()),
        })
    }

    /// The phosphor scope's planes take the whole width, with no cube beside them.
    pub fn for_phosphor(self) -> Self {
        if self.paper.y == 0 {
            return self;
        }
        let room = Size::new(self.panel.width, self.panel.y);
        let face = Size::new(room.width - FRAME, room.height * 3 / 5 - FRAME);
        let height = phosphor::planes_height(face) + FRAME;
        Self {
            scope: Rect::new(0, 0, room.width, height),
            cube: None,
            paper: Rect::new(0, height, room.width, room.height - height),
            ..self
        }
    }

    /// Lowers the planes where they would leave too few rows for a game's moves and its graph.
    pub fn for_reading(self) -> Self {
        if self.paper.y == 0 || self.paper.height >= ROWS_FOR_READING {
            return self;
        }
        let scope = Rect {
            height: planes::size(planes::LOW_CELL).height + FRAME,
            ..self.scope
        };
        let paper = Rect {
            y: scope.bottom(),
            height: self.panel.y - scope.bottom(),
            ..self.paper
        };
        Self {
            scope,
            cell: planes::LOW_CELL,
            paper,
            ..self
        }
    }

    /// Gives the study pane up to `height` rows at the top of the paper's place. Under the planes, where rows are
    /// few, it may stand at the paper's right instead.
    pub fn with_study(self, height: u16) -> Self {
        let whole = self.paper;
        let (study, paper) = if whole.y > 0 && height + 2 * LEAST_PAPER.height > whole.height {
            let width = (whole.width / 5 * 2).clamp(LEAST_PAPER.width, WHOLE_PAPER);
            (
                Rect {
                    x: whole.x + width,
                    width: whole.width - width,
                    ..whole
                },
                Rect { width, ..whole },
            )
        } else {
            let height = height.min(whole.height - LEAST_PAPER.height.max(whole.height / 4));
            (
                Rect { height, ..whole },
                Rect {
                    y: whole.y + height,
                    height: whole.height - height,
                    ..whole
                },
            )
        };
        Self {
            study: Some(study),
            paper,
            ..self
        }
    }

    fn side_by_side(room: Size, panel: Rect) -> Self {
        let least_paper = (room.width.min(u16::MAX / 100) * PAPER_SHARE / 100).min(WHOLE_PAPER);
        let cell = largest(
            &checkerboard::SQUARES,
            checkerboard::size,
            room.width - least_paper,
            room.height,
        );
        let snug = checkerboard::size(cell).width + FRAME;
        let width = snug.max(room.width.saturating_sub(WHOLE_PAPER));
        let paper = Rect::new(width, 0, room.width - width, room.height);
        Self {
            scope: Rect::new(0, 0, width, room.height),
            cell,
            cube: None,
            study: None,
            paper,
            panel,
        }
    }

    fn stacked(room: Size, panel: Rect, wants_cube: bool) -> Self {
        let least_cube = Size::new(cube::SMALLEST.width + FRAME, cube::SMALLEST.height + FRAME);
        let has_cube = wants_cube
            && room.width >= planes::size(planes::CELLS[0]).width + FRAME + least_cube.width
            && room.height >= least_cube.height;
        // The planes grow first, and the cube takes what they leave.
        let kept = if has_cube { least_cube.width } else { 0 };
        let cell = largest(
            &planes::CELLS,
            planes::size,
            room.width - kept,
            room.height * 3 / 5,
        );
        let cube_width = if has_cube {
            cube::natural_width(room.height - FRAME) + FRAME
        } else {
            0
        };
        let snug = planes::size(cell);
        let width = (snug.width + FRAME).max(room.width.saturating_sub(cube_width));
        let scope = Rect::new(
            0,
            0,
            width,
            snug.height + FRAME + u16::from(snug.height < room.height / 2),
        );
        let paper = Rect::new(0, scope.height, width, room.height - scope.height);
        let cube = has_cube.then(|| Rect::new(width, 0, room.width - width, room.height));
        Self {
            scope,
            cell,
            cube,
            study: None,
            paper,
            panel,
        }
    }
}

/// The last of `cells` whose framed drawing fits, or else the first.
fn largest(cells: &[Size], drawing: fn(Size) -> Size, width: u16, height: u16) -> Size {
    let fits = |cell: &&Size| {
        drawing(**cell).width + FRAME <= width && drawing(**cell).height + FRAME <= height
    };
    *cells.iter().rfind(fits).unwrap_or(&cells[0])
}
