//! The status line: the last message, or else what to do next, and the move's number or the clocks.

use std::time::Duration;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::{Clear, Widget};

use super::canvas::{Canvas, fit, width};
use super::front_panel;
use super::scene::Scene;
use super::theme::Inks;
use crate::dialogue::StudyView;
use crate::record::clocks::clock_face;

/// A long message grows upwards over the front panel, and no further.
pub const MOST_ROWS: u16 = front_panel::HEIGHT + 1;

/// `why_no_scope` takes the place of the advice. Gives the number of rows taken.
pub fn draw(canvas: &mut Canvas, scene: &Scene, why_no_scope: Option<&str>) -> u16 {
    let window = canvas.buffer.area;
    let inks = canvas.inks;
    let book_move = scene
        .view
        .book_move
        .filter(|_| scene.view.clocks.is_none())
        .map(|number| format!(" MOVE {number} "))
        .unwrap_or_default();
    let clocks = clock_faces(scene, inks);
    let clocks_width: u16 = clocks.iter().map(|(face, _)| width(face)).sum();
    let room = window.width.saturating_sub(2 + clocks_width);
    let text = match (scene.message.as_str(), why_no_scope) {
        ("", None) if is_long_print_out(scene) => "CTRL-C types the rest at once".to_owned(),
        ("", None) => advice(canvas, scene, room.saturating_sub(width(&book_move))),
        ("", Some(why)) => why.to_owned(),
        (message, Some(why)) if let Some(first_sentence) = why.split('.').next() => {
            format!("{message}. {first_sentence}")
        }
        (message, _) => match scene.view.reminder.filter(|_| scene.refused) {
            Some(reminder) => format!("{message}. {reminder}"),
            None => message.to_owned(),
        },
    };
    let rows = fit(&canvas.printable(&text), Size::new(room, MOST_ROWS));
    let height = rows.len() as u16;
    let area = Rect {
        y: window.height - height,
        height,
        ..window
    };
    Clear.render(area, canvas.buffer);
    canvas.buffer.set_style(area, inks.cabinet);
    canvas.targets.retain(|(target, _)| target.y < area.y);

    let mut end = 0;
    for (row, y) in rows.iter().zip(area.y..area.bottom()) {
        end = canvas.write(
            1,
            y,
            row,
            if scene.refused {
                inks.refusal
            } else {
                inks.cabinet
            },
        );
    }
    if let Some(x) = window
        .width
        .checked_sub(width(&book_move))
        .filter(|&x| x > end)
    {
        canvas.write(x, window.height - 1, &book_move, inks.reading);
    }
    if let Some(mut x) = window.width.checked_sub(clocks_width) {
        for (face, ink) in clocks {
            x = canvas.write(x, window.height - 1, &face, ink);
        }
    }
    height
}

/// The running clock is in reverse.
fn clock_faces(scene: &Scene, inks: &Inks) -> Vec<(String, Style)> {
    let mut faces = Vec::new();
    for clock in scene.view.clocks.iter().flatten() {
        let ink = if clock.is_running {
            inks.reading.add_modifier(Modifier::REVERSED)
        } else {
            inks.reading
        };
        faces.push((format!(" {} {} ", clock.side, clock_face(clock.left)), ink));
    }
    faces
}

fn is_long_print_out(scene: &Scene) -> bool {
    const LONG: Duration = Duration::from_secs(12);
    scene.view.is_vintage && scene.paper.time_left() > LONG
}

/// While keys step through a game they are named first, and the view's advice follows if there is room.
fn advice(canvas: &Canvas, scene: &Scene, room: u16) -> String {
    let advice = scene.view.reminder.unwrap_or(&scene.view.advice);
    let keys = if scene.can_step {
        stepping_keys(&scene.view.study, canvas.glyphs.unicode)
    } else {
        String::new()
    };
    if scene.can_step && scene.view.study.demonstration.is_some() {
        return keys;
    }
    match format!("{keys}   {advice}") {
        _ if keys.is_empty() => advice.to_owned(),
        both if width(&both) <= room => both,
        _ => keys,
    }
}

/// Names the keys that have a step to take.
fn stepping_keys(study: &StudyView, unicode: bool) -> String {
    if study.demonstration.is_some() {
        let arrows = if unicode { "← →" } else { "Left/Right" };
        return format!("{arrows} step through the line   Esc ends it");
    }
    let keys = [
        (
            true,
            if unicode {
                "← → step"
            } else {
                "Left/Right step"
            },
        ),
        (true, "< start   > end"),
        (!study.side_lines.is_empty(), "( side line"),
        (study.leave_side_line.is_some(), ") back out"),
        (true, if unicode { "↓ pen" } else { "Down pen" }),
    ];
    keys.into_iter()
        .filter_map(|(acts, words)| acts.then_some(words))
        .collect::<Vec<_>>()
        .join("   ")
}
