//! The MQ lamps, the switch register, the START and CONT keys, and the readings beside them.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, ClickTarget, PanelKey, width};
use super::scene::Scene;
use crate::panel::{Control, Switch};

pub const HEIGHT: u16 = 3;
/// Columns for each switch, and switches for each octal digit.
const PITCH: u16 = 3;
const BANK: u8 = 3;
const FIRST_SWITCH: u16 = 4;
const OCTAL_COLUMN: u16 = 41;
const READINGS_COLUMN: u16 = 56;
const GAP: u16 = 3;
/// Keys and what they do. As many as fit are shown.
const REMINDERS: [(&str, &str); 5] = [
    ("HE", "help"),
    ("QU", "quit"),
    ("Esc", "BREAK"),
    ("Delete", "RUBOUT"),
    ("PageUp", "paper"),
];

pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let inks = canvas.inks;
    let glyphs = canvas.glyphs;
    let [lamps, switches, numbers] = [area.y, area.y + 1, area.y + 2];
    canvas.write(1, lamps, "MQ", inks.legend);
    canvas.write(1, switches, "SR", inks.legend);
    for switch in Switch::all() {
        let x = FIRST_SWITCH + u16::from(switch.number()) * PITCH + 1;
        if switch.number() < scene.lamps {
            canvas.write(x, lamps, glyphs.lamp_lit, inks.lamp_lit);
        } else {
            canvas.write(x, lamps, glyphs.lamp_dark, inks.lamp_dark);
        }
        let bank = inks.switch_banks[usize::from(switch.number() / BANK % 2)];
        if scene.view.switches.is_up(switch) {
            canvas.write_centred(
                Position::new(x, switches),
                &format!(" {} ", glyphs.switch_up),
                bank.reversed(),
            );
        } else {
            canvas.write(x, switches, glyphs.switch_down, bank);
        }
        canvas.write_centred(
            Position::new(x, numbers),
            &switch.number().to_string(),
            inks.legend,
        );
        canvas.targets.push((
            Rect::new(x - 1, switches, PITCH, 2),
            ClickTarget::Switch(switch),
        ));
    }
    canvas.write(
        OCTAL_COLUMN + 1,
        switches,
        &scene.view.switches.to_string(),
        inks.reading,
    );
    canvas.write(OCTAL_COLUMN + 1, numbers, "F1-F12", inks.legend);
    let mut x = OCTAL_COLUMN;
    for (key, legend, bank) in [
        (PanelKey::Start, " START ", 0),
        (PanelKey::Continue, " CONT ", 1),
    ] {
        canvas
            .targets
            .push((Rect::new(x, lamps, width(legend), 1), ClickTarget::Key(key)));
        x = canvas.write(x, lamps, legend, inks.switch_banks[bank].reversed()) + 1;
    }

    let view = scene.view;
    let after_computer = canvas.write(READINGS_COLUMN, lamps, &view.computer, inks.reading);
    canvas.write(READINGS_COLUMN, switches, &view.effort, inks.reading);
    if view.controls.has(Control::Freeze) {
        canvas.write(after_computer + 2, lamps, "FROZEN", inks.refusal);
    }
    let mut x = READINGS_COLUMN;
    for (key, meaning) in REMINDERS {
        if x + width(key) + 1 + width(meaning) > area.right() {
            break;
        }
        x = canvas.write(x, numbers, key, inks.reading);
        x = canvas.write(x + 1, numbers, meaning, inks.legend) + GAP;
    }
}
