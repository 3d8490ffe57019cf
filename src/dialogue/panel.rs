//! The switch register as one game has it wired, and the state of the scope and its light pen.

use super::protocol::Settings;
use crate::game::{GameInfo, Obeyed, Picture, Reply, SpotId};
use crate::panel::{Control, Controls, Switch, SwitchRegister};

pub struct Panel {
    info: &'static GameInfo,
    switches: SwitchRegister,
    /// `--music` was given. It also turns on whatever music has no switch.
    music: bool,
    /// What the scope showed when the freeze switch went up.
    frozen_picture: Option<Picture>,
    /// `FL`: the board is drawn turned half round.
    pub flipped: bool,
    /// The spots that the light pen has touched in an unfinished move.
    pub held: Vec<SpotId>,
}

impl Panel {
    /// With every switch down.
    pub fn new(info: &'static GameInfo, music: bool) -> Self {
        Self {
            info,
            switches: SwitchRegister::default(),
            music,
            frozen_picture: None,
            flipped: false,
            held: Vec::new(),
        }
    }

    /// The switches that were asked for, and those that `--music` raises.
    pub fn first_switches(&self, settings: &Settings) -> SwitchRegister {
        let musical = self
            .info
            .wiring
            .iter()
            .filter(|(_, control)| self.music && self.info.music.contains(control));
        musical.fold(settings.switches, |switches, (switch, _)| {
            switches.raised(*switch)
        })
    }

    pub fn switches(&self) -> SwitchRegister {
        self.switches
    }

    /// `shown` stays on the scope for as long as the freeze switch is up.
    pub fn set_switches(&mut self, switches: SwitchRegister, shown: Picture) {
        self.switches = switches;
        self.frozen_picture = self.controls().has(Control::Freeze).then_some(shown);
    }

    pub fn controls(&self) -> Controls {
        let has_no_switch =
            |control: &&Control| self.info.wiring.iter().all(|(_, wired)| wired != *control);
        let connected = self
            .info
            .music
            .iter()
            .filter(|_| self.music)
            .filter(has_no_switch);
        connected.fold(
            Controls::wired(self.info.wiring, self.switches),
            |on, control| on.with(*control),
        )
    }

    pub fn frozen_picture(&self) -> Option<&Picture> {
        self.frozen_picture.as_ref()
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen_picture.is_some()
    }

    pub fn check_not_frozen(&self) -> Obeyed {
        if self.is_frozen() {
            return Err(
                Reply::Frozen.because("play is frozen until switch 1 is lowered, as by SR 0")
            );
        }
        Ok(())
    }

    /// The depth that CTRL-D would read in the register, if it holds one.
    pub fn depth(&self) -> Option<u32> {
        let value = u32::from(self.switches.value());
        (1..=self.info.deepest).contains(&value).then_some(value)
    }

    /// Where a switch stands and what it does, for someone who has just flipped it.
    pub fn describe(&self, switch: Switch) -> String {
        let is_up = self.switches.is_up(switch);
        let meaning = match self.info.wiring.iter().find(|(wired, _)| *wired == switch) {
            Some((_, control)) if is_up => control.description().to_owned(),
            Some((_, control)) => format!("when up, {}", control.description()),
            None => match self.depth() {
                Some(depth) => format!("the register holds {depth}, which CTRL-D reads as a depth"),
                None => format!(
                    "the register holds {}, and CTRL-D takes 1 to {}",
                    self.switches.value(),
                    self.info.deepest
                ),
            },
        };
        format!(
            "switch {} {}: {meaning}",
            switch.number(),
            if is_up { "up" } else { "down" }
        )
    }
}
