//! Draws the scope, the study pane, the paper and the front panel, and remembers what a click would hit.

mod canvas;
mod checkerboard;
mod cube;
mod front_panel;
mod layout;
mod paper_pane;
mod phosphor;
mod planes;
mod reflow;
mod scene;
mod small_board;
mod status;
mod study;
#[cfg(test)]
mod tests;
mod theme;

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;

use self::canvas::{Canvas, Corner, centred, width};
pub use self::canvas::{ClickTarget, PanelKey};
use self::layout::Layout;
pub use self::layout::SMALLEST_WINDOW;
use self::paper_pane::PaperPane;
pub use self::paper_pane::Scroll;
use self::phosphor::Phosphor;
pub use self::scene::Scene;
use self::scene::Scope;
use self::study::StudyPane;
use self::theme::Palette;
use crate::frontend::driver::Paper;
use crate::game::Shape;
use crate::panel::Control;

/// From the paper's frame to its text.
const PAPER_MARGIN: Margin = Margin::new(2, 1);
/// The study pane shrinks to this height to let a whole reply show on the paper.
const SHORT_STUDY: u16 = 9;
/// The rows under the logo in the monitor.
const CAPTION_ROWS: u16 = 3;
/// The columns from one program's name to the next.
const PROGRAM_PITCH: u16 = 14;
const LOGO: [&str; 5] = [
    "######    #####    ######",
    "##   ##  ##   ##  ##     ",
    "######      ###    ##### ",
    "##                     ##",
    "##          ##    ###### ",
];

pub struct Screen {
    theme: Palette,
    pane: PaperPane,
    phosphor: Phosphor,
    pub study: StudyPane,
    targets: Vec<(Rect, ClickTarget)>,
    /// Where the mouse is, until a key is struck.
    pub pointer: Option<Position>,
}

impl Screen {
    pub fn new(ascii: bool) -> Self {
        Self {
            theme: Palette::detect(ascii),
            pane: PaperPane::default(),
            phosphor: Phosphor::default(),
            study: StudyPane::default(),
            targets: Vec::new(),
            pointer: None,
        }
    }

    /// When the screen will next change by itself, as it does while an afterglow fades.
    pub fn next_change(&self) -> Option<Instant> {
        self.phosphor.next_change()
    }

    pub fn scroll(&mut self, scroll: Scroll, paper: &Paper) {
        self.pane.scroll(scroll, paper);
    }

    pub fn pointed_at(&self) -> Option<&ClickTarget> {
        self.targets
            .iter()
            .rfind(|(area, _)| self.pointer.is_some_and(|at| area.contains(at)))
            .map(|(_, target)| target)
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &Scene) {
        let window = frame.area();
        let rank = if let Some(ClickTarget::Advice(rank, _)) = self.pointed_at() {
            *rank
        } else {
            0
        };
        let Palette { inks, glyphs } = &self.theme;
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            inks,
            glyphs,
            targets: Vec::new(),
        };
        canvas.buffer.set_style(window, inks.cabinet);
        self.study.hide();
        self.phosphor.begin_frame();
        let layout = Layout::new(
            window.as_size(),
            scene.picture.as_ref().map(|picture| picture.shape),
        );
        let cursor = match layout.map(|layout| with_room_for_reply(&canvas, layout, scene)) {
            Some(Some(layout)) => {
                draw_scope(&mut canvas, &layout, scene, &mut self.phosphor, rank);
                if let Some(frame) = layout.study {
                    self.study.draw(&mut canvas, frame, &scene.view.study);
                }
                front_panel::draw(&mut canvas, layout.panel, scene);
                let cursor = draw_teletype(&mut canvas, layout.paper, &mut self.pane, scene);
                status::draw(&mut canvas, scene, None);
                cursor
            }
            Some(None) => draw_paper_alone(
                &mut canvas,
                &mut self.pane,
                scene,
                "Any key brings the scope back. PageUp winds the paper.",
            ),
            None => {
                let Size { width, height } = SMALLEST_WINDOW;
                draw_paper_alone(
                    &mut canvas,
                    &mut self.pane,
                    scene,
                    &format!("The scope needs {width}x{height}."),
                )
            }
        };
        self.targets = canvas.targets;
        if let Some(link @ (ClickTarget::Advice(..) | ClickTarget::Types(_))) = self.pointed_at() {
            for (area, _) in self
                .targets
                .iter()
                .filter(|(area, target)| target == link && area.height == 1)
            {
                frame
                    .buffer_mut()
                    .set_style(*area, Style::new().underlined());
            }
        }
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
    }
}

/// Until the next key, a long reply takes room from the study pane, then all its place, and last the whole window.
fn with_room_for_reply(canvas: &Canvas, layout: Layout, scene: &Scene) -> Option<Layout> {
    let study = &scene.view.study;
    let layout = if has_phosphor(canvas, scene) {
        layout.for_phosphor()
    } else if study.turns.is_empty() && study.course.is_empty() {
        layout
    } else {
        layout.for_reading()
    };
    let wanted = study::wanted_height(canvas, study, layout.paper.width).min(layout.paper.height);
    let heights = (wanted.min(SHORT_STUDY)..=wanted)
        .rev()
        .filter(|&height| height > 0);
    // Beside a post-mortem, a small board with the graph is worth more than the scope alone.
    let without_study = study.course.is_empty().then_some(layout);
    (heights
        .map(|height| layout.with_study(height))
        .chain(without_study))
    .find(|layout| !paper_pane::reply_overflows(scene, layout.paper.inner(PAPER_MARGIN)))
}

/// Its dots are braille, which ASCII does not have.
fn has_phosphor(canvas: &Canvas, scene: &Scene) -> bool {
    scene.view.is_vintage && canvas.glyphs.unicode
}

/// The line of advice with this `rank` is marked.
fn draw_scope(
    canvas: &mut Canvas,
    layout: &Layout,
    scene: &Scene,
    phosphor: &mut Phosphor,
    rank: usize,
) {
    let face = canvas.framed(layout.scope, "SCOPE", canvas.inks.tube);
    let study = &scene.view.study;
    let Some(picture) = &scene.picture else {
        return draw_monitor(canvas, face, scene, phosphor);
    };
    let demonstration = study.demonstration.as_ref();
    let scope = Scope {
        picture,
        flipped: scene.view.flipped,
        grid: !scene.view.controls.has(Control::HideGrid),
        pen: scene.pen.spot(picture),
        dragged: scene.pen.dragged(picture),
        advice: demonstration
            .map(|shown| &shown.line)
            .or(study.advice.get(rank)),
        demonstrated: demonstration.map(|demonstration| demonstration.shown),
        threat: study.threat.as_deref().filter(|_| demonstration.is_none()),
    };
    match picture.shape {
        _ if has_phosphor(canvas, scene) => {
            phosphor::draw(canvas, face, &scope, phosphor, scene.now)
        }
        Shape::Checkerboard => checkerboard::draw(canvas, face, layout.cell, &scope),
        Shape::Cube => planes::draw(canvas, face, layout.cell, &scope),
    }
    if let Some(area) = layout.cube {
        let face = canvas.framed(area, "CUBE", canvas.inks.tube);
        cube::draw(canvas, face, &scope);
    }
    let note = match scope.pen.map(|spot| &picture.spot(spot).label) {
        Some(label) if scene.pen.is_steered() && !study.turns.is_empty() => {
            format!("pen on {label}: Return points, Esc ends")
        }
        Some(label) if scene.pen.is_steered() => format!("pen on {label}: Return points"),
        Some(label) => format!("pen on {label}"),
        None if demonstration.is_some() => "Esc brings the game back".to_owned(),
        None => "light pen: mouse, or arrows + Return".to_owned(),
    };
    canvas.note(layout.scope, Corner::BottomLeft, &note);
    if let Some(demonstration) = demonstration {
        canvas.note(layout.scope, Corner::TopRight, &demonstration.caption);
    } else if let Some(opening) = study.opening {
        canvas.note(layout.scope, Corner::TopRight, opening);
    }
}

/// The Society's initials and its name, and the programs that a click starts.
fn draw_monitor(canvas: &mut Canvas, face: Rect, scene: &Scene, phosphor: &mut Phosphor) {
    let logo = Rect {
        height: face.height - CAPTION_ROWS,
        ..face
    };
    let ink = if has_phosphor(canvas, scene) {
        phosphor::draw_logo(canvas, logo, phosphor, scene.now);
        canvas.inks.phosphor[1]
    } else {
        let corner = centred(logo, Size::new(width(LOGO[0]), LOGO.len() as u16));
        for (row, y) in LOGO.into_iter().zip(corner.y..) {
            let row = row.replace('#', canvas.glyphs.block);
            canvas.write(corner.x, y, &row, canvas.inks.tube);
        }
        canvas.inks.number
    };
    let middle = Position::new(face.x + face.width / 2, logo.bottom());
    canvas.write_centred(middle, "POLYTECHNIC QUESTION SOCIETY", ink);

    let programs = &scene.view.programs;
    let mut x = middle.x - programs.len() as u16 * PROGRAM_PITCH / 2 + 1;
    for program in programs {
        let button = Rect::new(x, face.bottom() - 1, PROGRAM_PITCH - 2, 1);
        let name = format!("{:^1$}", program.text, usize::from(button.width));
        canvas.write(button.x, button.y, &name, ink.reversed());
        canvas
            .targets
            .push((button, ClickTarget::Types(program.types.clone())));
        x += PROGRAM_PITCH;
    }
}

fn draw_teletype(
    canvas: &mut Canvas,
    area: Rect,
    pane: &mut PaperPane,
    scene: &Scene,
) -> Option<Position> {
    canvas.framed(area, "TELETYPE", canvas.inks.paper);
    let cursor = pane.draw(canvas, area.inner(PAPER_MARGIN), scene);
    if pane.is_wound_back() {
        canvas.note(area, Corner::BottomLeft, "wound back: End returns");
    } else if !scene.typed_ahead.is_empty() {
        canvas.note(
            area,
            Corner::BottomLeft,
            &format!("waiting: {}", scene.typed_ahead),
        );
    }
    cursor
}

/// In a reviewed game, a small board and the graph stand above the reply if it leaves them room.
fn draw_paper_alone(
    canvas: &mut Canvas,
    pane: &mut PaperPane,
    scene: &Scene,
    why: &str,
) -> Option<Position> {
    let window = canvas.buffer.area;
    let status_rows = if window.height > 2 * status::MOST_ROWS {
        status::draw(canvas, scene, Some(why))
    } else {
        0
    };
    let mut paper = Rect {
        height: window.height - status_rows,
        ..window
    };
    let is_large = window.width >= SMALLEST_WINDOW.width && window.height >= SMALLEST_WINDOW.height;
    if let Some(picture) = &scene.picture
        && is_large
        && !scene.view.study.course.is_empty()
    {
        let board = small_board::size(picture.shape);
        let below = Rect {
            y: board.height,
            height: paper.height - board.height,
            ..paper
        };
        if !paper_pane::reply_overflows(scene, below) {
            let face = Rect::new(0, 0, board.width + 1, board.height);
            canvas.buffer.set_style(face, canvas.inks.tube);
            small_board::draw(canvas, Position::new(1, 0), picture, scene.view.flipped);
            let frame = Rect {
                x: face.right(),
                width: paper.width - face.width,
                ..face
            };
            canvas.framed(frame, "STUDY", canvas.inks.tube);
            study::draw_course(canvas, frame.inner(PAPER_MARGIN), &scene.view.study);
            paper = below;
        }
    }
    canvas.buffer.set_style(paper, canvas.inks.paper);
    pane.draw(canvas, paper, scene)
}
