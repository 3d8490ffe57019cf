//! The switch register as one game has it wired, the music, and the state of the scope and its light pen.

use crate::game::{GameInfo, Obeyed, Picture, Reply, SpotId};
use crate::panel::{Control, Controls, Switch, SwitchRegister};

pub struct Panel {
    info: &'static GameInfo,
    switches: SwitchRegister,
    /// Whatever music is on, and has no switch.
    unswitched: Controls,
    /// While vintage, what was on before, so that leaving turns off only the music that it turned on.
    before_vintage: Option<Controls>,
    /// What the scope showed when the freeze switch went up.
    frozen_picture: Option<Picture>,
    /// `FL`: the board is drawn turned half round.
    pub flipped: bool,
    /// The spots that the light pen has touched in an unfinished move.
    pub held: Vec<SpotId>,
}

impl Panel {
    /// With every switch down.
    pub fn new(info: &'static GameInfo) -> Self {
        Self {
            info,
            switches: SwitchRegister::default(),
            unswitched: Controls::default(),
            before_vintage: None,
            frozen_picture: None,
            flipped: false,
            held: Vec::new(),
        }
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
        let mut controls = Controls::wired(self.info.wiring, self.switches);
        for &control in self.info.music {
            if self.unswitched.has(control) {
                controls = controls.with(control);
            }
        }
        controls
    }

    pub fn has_music(&self) -> bool {
        let controls = self.controls();
        self.info.music.iter().any(|&control| controls.has(control))
    }

    pub fn set_music(&mut self, is_on: bool) {
        for &control in self.info.music {
            self.set_control(control, is_on);
        }
    }

    pub fn is_vintage(&self) -> bool {
        self.before_vintage.is_some()
    }

    pub fn set_vintage(&mut self, is_on: bool) {
        match self.before_vintage {
            None if is_on => {
                self.before_vintage = Some(self.controls());
                self.set_music(true);
            }
            Some(before) if !is_on => {
                self.before_vintage = None;
                for &control in self.info.music {
                    if !before.has(control) {
                        self.set_control(control, false);
                    }
                }
            }
            _ => {}
        }
    }

    fn set_control(&mut self, control: Control, is_on: bool) {
        match self.info.wiring.iter().find(|(_, wired)| *wired == control) {
            Some(&(switch, _)) if is_on => self.switches = self.switches.raised(switch),
            Some(&(switch, _)) => self.switches = self.switches.lowered(switch),
            None if is_on => self.unswitched = self.unswitched.with(control),
            None => self.unswitched = self.unswitched.without(control),
        }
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
