//! The inks and characters for each kind of terminal.
//!
//! Wherever there is colour the background is painted too, so a light window changes nothing. Without colour,
//! shape and weight carry every distinction.

use ratatui::style::{Color, Style};
use ratatui::symbols::{border, line};
use termini::{NumberCapability, TermInfo};

pub const AFTERGLOW_STEPS: usize = 3;

pub struct Palette {
    pub inks: Inks,
    pub glyphs: Glyphs,
}

impl Palette {
    pub fn detect(ascii: bool) -> Self {
        // A terminal that terminfo does not know is a new one.
        let colours = TermInfo::from_env().map_or(256, |entry| {
            entry.number_cap(NumberCapability::MaxColors).unwrap_or(0)
        });
        let inks = if anstyle_query::no_color() || colours < 8 {
            Inks::NO_COLOUR
        } else if colours >= 256 || anstyle_query::truecolor() {
            Inks::FULL_COLOUR
        } else {
            Inks::FEW_COLOURS
        };
        Self {
            inks,
            glyphs: if ascii {
                Glyphs::ASCII
            } else {
                Glyphs::UNICODE
            },
        }
    }
}

/// `cabinet`, `tube` and `paper` set the backgrounds of the window, the scope and the paper. The rest go over them.
pub struct Inks {
    pub cabinet: Style,
    pub frame: Style,
    pub legend: Style,
    pub reading: Style,
    pub refusal: Style,
    pub lamp_lit: Style,
    pub lamp_dark: Style,
    /// The switches come in threes, in two colours by turns.
    pub switch_banks: [Style; 2],
    pub tube: Style,
    pub faint: Style,
    pub shade: Style,
    pub dot: Style,
    /// The numbers of squares, rows and columns.
    pub number: Style,
    /// Each side's men or marks, and the one that it moved last.
    pub sides: [Style; 2],
    pub latest: [Style; 2],
    /// The computer's last O.
    pub last_mark: Style,
    pub crown: Style,
    pub bright: Style,
    pub brightest: Style,
    pub pen: Style,
    /// The best move, and the side lines that can be entered.
    pub advice: Style,
    pub comment: Style,
    /// With these the checkerboard is chequered; without, only the corners of its squares are marked.
    pub tints: Option<Tints>,
    /// The phosphor scope's one colour, from the faintest to the brightest.
    pub phosphor: [Style; 4],
    /// What a stroke leaves behind, from the newest to the oldest.
    pub afterglow: [Style; AFTERGLOW_STEPS],
    pub phosphor_legend: Style,
    /// The glow that fills a square whose strokes are the brightest.
    pub bloom: Style,
    pub paper: Style,
    pub pending: Style,
}

#[derive(Clone, Copy)]
pub struct Tints {
    pub playable: Color,
    pub marked: Color,
    pub pen: Color,
    pub advised: Color,
}

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn ground(colour: u8, background: u8) -> Style {
    ink(colour).bg(Color::Indexed(background))
}

impl Inks {
    /// Numbered as in the 256-colour table, beyond the sixteen that a terminal's theme may change.
    const FULL_COLOUR: Self = Self {
        cabinet: ground(252, 234),
        frame: ink(240),
        legend: ink(246),
        reading: ink(223).bold(),
        refusal: ink(210).bold(),
        lamp_lit: ink(220).bold(),
        lamp_dark: ink(242),
        switch_banks: [ink(208), ink(222)],
        tube: ground(40, 16),
        faint: ink(22),
        shade: ink(34),
        dot: ink(34),
        number: ink(71),
        sides: [ink(158).bold(), ink(209).bold()],
        latest: [ink(231).bold(), ink(216).bold()],
        last_mark: ink(223).bold(),
        crown: ink(220).bold(),
        bright: ink(157).bold(),
        brightest: ink(231).bold(),
        pen: ink(226).bold(),
        advice: ink(117).bold(),
        comment: ink(253),
        tints: Some(Tints {
            playable: Color::Indexed(22),
            marked: Color::Indexed(28),
            pen: Color::Indexed(100),
            advised: Color::Indexed(25),
        }),
        phosphor: [ink(22), ink(83), ink(194).bold(), ink(231).bold()],
        afterglow: [ink(34), ink(28), ink(22)],
        phosphor_legend: ink(28),
        bloom: Style::new().bg(Color::Indexed(22)),
        paper: ground(233, 187),
        pending: ink(242),
    };

    const FEW_COLOURS: Self = Self {
        cabinet: Style::new().gray().on_black(),
        refusal: Style::new().light_red().bold(),
        lamp_lit: Style::new().light_yellow().bold(),
        switch_banks: [Style::new().yellow(), Style::new().gray()],
        tube: Style::new().green().on_black(),
        sides: [Style::new().light_cyan(), Style::new().light_red()],
        latest: [Style::new().white().bold(), Style::new().light_red().bold()],
        last_mark: Style::new().white().bold(),
        crown: Style::new().light_yellow().bold(),
        bright: Style::new().light_green().bold(),
        brightest: Style::new().white().bold(),
        pen: Style::new().light_yellow().bold(),
        advice: Style::new().light_magenta().bold(),
        comment: Style::new().gray(),
        phosphor: [
            Style::new().green().dim(),
            Style::new().green(),
            Style::new().light_green().bold(),
            Style::new().light_green().bold(),
        ],
        afterglow: [Style::new().green().dim(); AFTERGLOW_STEPS],
        phosphor_legend: Style::new().green(),
        paper: Style::new().gray().on_black(),
        ..Self::NO_COLOUR
    };

    const NO_COLOUR: Self = Self {
        cabinet: Style::new(),
        frame: Style::new(),
        legend: Style::new(),
        reading: Style::new().bold(),
        refusal: Style::new().bold(),
        lamp_lit: Style::new().bold(),
        lamp_dark: Style::new(),
        switch_banks: [Style::new(); 2],
        tube: Style::new(),
        faint: Style::new().dim(),
        shade: Style::new().dim(),
        dot: Style::new(),
        number: Style::new().dim(),
        sides: [Style::new(); 2],
        latest: [Style::new().bold(); 2],
        last_mark: Style::new().bold(),
        crown: Style::new().bold(),
        bright: Style::new().bold().not_dim(),
        brightest: Style::new().bold().not_dim(),
        pen: Style::new().bold().not_dim(),
        advice: Style::new().bold(),
        comment: Style::new(),
        tints: None,
        phosphor: [
            Style::new().dim(),
            Style::new(),
            Style::new().bold(),
            Style::new().bold(),
        ],
        afterglow: [Style::new().dim(); AFTERGLOW_STEPS],
        phosphor_legend: Style::new().dim(),
        bloom: Style::new().reversed(),
        paper: Style::new(),
        pending: Style::new().dim(),
    };
}

/// Three rows, each to be centred. The second is the middle one.
pub type Figure<'a> = [&'a str; 3];

/// Checkers of one size, with their letters still to go in the middle.
pub struct Men {
    pub disc: Figure<'static>,
    pub ring: Figure<'static>,
    /// Takes the place of a king's top row.
    pub crown: &'static str,
}

/// X and O in one size.
pub struct Marks {
    pub cross: Figure<'static>,
    pub ring: Figure<'static>,
}

pub struct Glyphs {
    pub unicode: bool,
    pub border: border::Set<'static>,
    pub rule: line::Set<'static>,
    pub shade: &'static str,
    pub dot: &'static str,
    pub lit_dot: &'static str,
    pub target: &'static str,
    pub block: &'static str,
    /// A cell filled from its bottom, by eighths.
    pub bars: [&'static str; 9],
    /// Up and then down; each to the left and then to the right.
    pub arrows: [[&'static str; 2]; 2],
    pub has_comment: &'static str,
    pub small_men: Men,
    pub large_men: Men,
    pub small_marks: Marks,
    pub large_marks: Marks,
    pub lamp_lit: &'static str,
    pub lamp_dark: &'static str,
    pub switch_up: &'static str,
    pub switch_down: &'static str,
}

impl Glyphs {
    const UNICODE: Self = Self {
        unicode: true,
        border: border::ROUNDED,
        rule: line::NORMAL,
        shade: "░",
        dot: "·",
        lit_dot: "•",
        target: "◆",
        block: "█",
        bars: [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"],
        arrows: [["↖", "↗"], ["↙", "↘"]],
        has_comment: "°",
        small_men: Men {
            disc: ["▄▄▄", "▐███▌", "▀▀▀"],
            ring: ["▄▄▄", "▐   ▌", "▀▀▀"],
            crown: "▙█▟",
        },
        large_men: Men {
            disc: ["▄███▄", "▐█████▌", "▀███▀"],
            ring: ["▄▀▀▀▄", "▐▌   ▐▌", "▀▄▄▄▀"],
            crown: "█▄█▄█",
        },
        small_marks: Marks {
            cross: ["", "▀▄▀", "▄▀▄"],
            ring: ["", "▞▀▚", "▚▄▞"],
        },
        large_marks: Marks {
            cross: ["▀▄ ▄▀", "█", "▄▀ ▀▄"],
            ring: ["▄▀▀▀▄", "▐▌   ▐▌", "▀▄▄▄▀"],
        },
        lamp_lit: "●",
        lamp_dark: "○",
        switch_up: "▲",
        switch_down: "▽",
    };

    const ASCII: Self = Self {
        unicode: false,
        border: border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        },
        rule: line::Set {
            vertical: "|",
            horizontal: "-",
            top_right: "+",
            top_left: "+",
            bottom_right: "+",
            bottom_left: "+",
            vertical_left: "+",
            vertical_right: "+",
            horizontal_down: "+",
            horizontal_up: "+",
            cross: "+",
        },
        shade: ":",
        dot: ".",
        lit_dot: "+",
        target: "@",
        block: "#",
        bars: [" ", "_", "_", ".", ".", "#", "#", "#", "#"],
        arrows: [["\\", "/"], ["/", "\\"]],
        has_comment: "'",
        small_men: Men {
            disc: ["", "#####", ""],
            ring: ["", "(   )", ""],
            crown: "vVv",
        },
        large_men: Men {
            disc: ["#####", "#######", "#####"],
            ring: [".---.", "(     )", "'---'"],
            crown: r"\VVV/",
        },
        small_marks: Marks {
            cross: ["", r" \/", r" /\"],
            ring: ["", r"/~\", r"\_/"],
        },
        large_marks: Marks {
            cross: [r"\ /", "X", r"/ \"],
            ring: [".-.", "(   )", "'-'"],
        },
        lamp_lit: "*",
        lamp_dark: ".",
        switch_up: "^",
        switch_down: "v",
    };
}
