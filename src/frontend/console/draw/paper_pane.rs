//! The part of the paper that shows: wrapped to its pane, and wound back on request.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, ClickTarget, width};
use super::reflow::rows_backwards;
use super::scene::Scene;
use crate::frontend::driver::Paper;
use crate::teletype;

const WHEEL_ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    PageBack,
    PageOn,
    WheelBack,
    WheelOn,
    Top,
    Bottom,
}

#[derive(Default)]
pub struct PaperPane {
    wound: Option<Wound>,
    /// Rows in the pane when it was last drawn.
    page: usize,
}

/// How far the paper is wound back. It is counted from a fixed line, so that the paper stands still while more is typed.
#[derive(Clone, Copy)]
struct Wound {
    end: usize,
    rows_back: usize,
}

impl PaperPane {
    pub fn scroll(&mut self, scroll: Scroll, paper: &Paper) {
        let Wound { end, rows_back } = self.wound.unwrap_or(Wound {
            end: paper.length(),
            rows_back: 0,
        });
        let page = self.page.saturating_sub(1).max(1);
        let rows_back = match scroll {
            Scroll::PageBack => rows_back.saturating_add(page),
            Scroll::PageOn => rows_back.saturating_sub(page),
            Scroll::WheelBack => rows_back.saturating_add(WHEEL_ROWS),
            Scroll::WheelOn => rows_back.saturating_sub(WHEEL_ROWS),
            Scroll::Top => usize::MAX,
            Scroll::Bottom => 0,
        };
        self.wound = (rows_back > 0).then_some(Wound { end, rows_back });
    }

    pub fn is_wound_back(&self) -> bool {
        self.wound.is_some()
    }

    /// Gives the cursor's place, if the print head is in view.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> Option<Position> {
        self.page = area.height.into();
        let Wound { end, rows_back } = self.wound.unwrap_or(Wound {
            end: scene.paper.length(),
            rows_back: 0,
        });
        let open = open_rows(&scene.open_line, area.width);
        let open_count = if self.wound.is_some() { 1 } else { open.len() };
        let finished = rows_backwards(scene.paper.lines(0..end).rev(), area.width);
        let newest_first: Vec<String> = open
            .into_iter()
            .rev()
            .take(open_count)
            .chain(finished)
            .take(rows_back.saturating_add(self.page))
            .collect();
        let rows_back = newest_first.len().saturating_sub(self.page);
        self.wound = (rows_back > 0).then_some(Wound { end, rows_back });

        let mut cursor = None;
        for ((age, row), y) in newest_first
            .iter()
            .enumerate()
            .skip(rows_back)
            .rev()
            .zip(area.y..)
        {
            let ink = if scene.is_pending && age < open_count {
                canvas.inks.pending
            } else {
                canvas.inks.paper
            };
            // A row of the monitor's listing begins with the program's name, and a gap.
            let programs = &scene.view.programs;
            let is_listed = |name: &str| {
                row.strip_prefix(name)
                    .is_some_and(|rest| rest.starts_with("  "))
            };
            if let Some(program) = programs.iter().find(|program| is_listed(&program.text)) {
                let listing = Rect::new(area.x, y, width(row), 1).intersection(area);
                canvas
                    .targets
                    .push((listing, ClickTarget::Types(program.types.clone())));
            }
            let row = canvas.printable(row);
            let (x, _) = canvas
                .buffer
                .set_stringn(area.x, y, row, area.width.into(), ink);
            cursor = (age == 0).then_some(Position { x, y });
        }
        cursor
    }
}

/// Whether the last reply is too long for a pane, and would gain from a wider or taller one.
pub fn reply_overflows(scene: &Scene, area: Rect) -> bool {
    scene.reply_start.is_some_and(|start| {
        let mut reply = rows_backwards(
            scene.paper.lines(start..scene.paper.length()).rev(),
            area.width,
        );
        reply.nth(usize::from(area.height) - 1).is_some()
    })
}

/// Keeps the line's last spaces, and a column after them for the cursor.
fn open_rows(line: &str, columns: u16) -> Vec<String> {
    const CURSOR: char = '_';
    let mut rows = teletype::wrap_at(
        &format!("{line}{CURSOR}"),
        usize::from(columns).clamp(1, teletype::COLUMNS),
    );
    if let Some(last) = rows.last_mut() {
        last.pop();
    }
    rows
}
