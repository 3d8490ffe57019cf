//! The playing flags become settings, a session and a front end.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::flags::{Computer, Flags};
use super::usage;
use crate::checkers::ballots;
use crate::checkers::{self, Checkers};
use crate::dialogue::paper::{self, Handover, Run, Transcript};
use crate::dialogue::{Act, Beginning, Boards, Dialogue, PanelSettings, Program, Settings};
use crate::frontend::{
    self, Disk, FollowedPaper, FrontEnd, RunningGame, Saving, Session, StartGame, WithFiles,
    speaker,
};
use crate::game::{FirstMoves, Game, GameInfo, Rules, Seat, Sides};
use crate::qubic::{self, Qubic};
use crate::record::Recorded;
use crate::record::clocks::Clocks;
use crate::search::{Effort, Engine, Limits, Seed};
use crate::store;
use crate::store::autosave::{Autosave, Latest};
use crate::store::collection::{Collection, files_named_by_paper};
use crate::store::entry::FileEntry;
use crate::store::records;
use crate::tools::reporting::tell;

pub fn game<G: Playable>(flags: &Flags) -> Result<()> {
    play::<G>(flags, Vec::new())
}

fn play<G: Playable>(flags: &Flags, mut warnings: Vec<String>) -> Result<()> {
    let front_end = FrontEnd::choose(flags.plain, flags.teletype);
    let mut settings = settings(G::INFO, flags, front_end)?;
    let mut autosave = Autosave::default();
    let mut opening = opening::<G>(flags, &mut settings, &mut autosave, &mut warnings)?;
    let entry = match (&mut opening, &flags.load) {
        (Beginning::Resumed(record, _), _) => FileEntry::take_from(&mut record.tags),
        (Beginning::Loaded(record), Some(path)) => {
            let number = flags.game.map_or(0, usize::from);
            FileEntry::new(&path.to_string_lossy(), path, number, record)
        }
        _ => None,
    };
    let saving = Saving::new(flags.save.clone());
    saving.check::<G::Position>()?;
    run(
        Session::of_game(start::<G>(
            saving, settings, opening, autosave, entry, &warnings,
        )),
        flags,
        front_end,
    )
}

/// `pqs` alone. A flag that says where to start needs no monitor, since it tells the game.
pub fn monitor(flags: &Flags) -> Result<()> {
    match is_start_in_qubic(flags) {
        Some(true) => return game::<Qubic>(flags),
        Some(false) => return game::<Checkers>(flags),
        None if flags.resume => return resume_either(flags),
        None => {}
    }
    let front_end = FrontEnd::choose(flags.plain, flags.teletype);
    let in_qubic = |refusal| {
        if flags.level.is_some() {
            Err(refusal)
        } else {
            settings(Qubic::INFO, flags, front_end)
        }
    };
    settings(Checkers::INFO, flags, front_end).or_else(in_qubic)?;
    let saving = Saving::new(flags.save.clone());
    saving
        .check::<checkers::Position>()
        .or_else(|refusal| saving.check::<qubic::Position>().or(Err(refusal)))?;
    run(monitor_session(flags, front_end, saving)?, flags, front_end)
}

fn monitor_session(flags: &Flags, front_end: FrontEnd, saving: Saving) -> Result<Session> {
    let programs = vec![
        program::<Checkers>(flags, front_end, saving.clone())?,
        program::<Qubic>(flags, front_end, saving)?,
    ];
    Ok(Session::of_monitor(
        programs,
        PanelSettings {
            switches: flags.switches,
            vintage: flags.vintage,
        },
        front_end.is_at_terminal(),
    ))
}

fn resume_either(flags: &Flags) -> Result<()> {
    let checkers = Latest::<checkers::Position>::find()?;
    let qubic = Latest::<qubic::Position>::find()?;
    if qubic.claim() > checkers.claim() {
        play::<Qubic>(flags, checkers.passed_over(&qubic))
    } else {
        play::<Checkers>(flags, qubic.passed_over(&checkers))
    }
}

fn is_start_in_qubic(flags: &Flags) -> Option<bool> {
    if let Some(text) = &flags.position {
        Some(qubic::Position::is_meant_by(text))
    } else if let Some(path) = &flags.load {
        // A pipe can be read only once, so it is taken for checkers.
        let pdn = || Collection::open(path)?.find_game(flags.game.map(usize::from));
        Some(path.is_file() && pdn().is_ok_and(|(_, pdn)| qubic::Position::claims(&pdn)))
    } else {
        flags.ballot.as_ref().map(|_| false)
    }
}

/// Where either game may run, a side, depth or level that only the other has is meant for that one.
fn flags_for(info: &GameInfo, flags: &Flags) -> Flags {
    Flags {
        computer: flags
            .computer
            .filter(|&computer| sides(info, computer).is_ok()),
        depth: flags.depth.filter(|&depth| effort(info, depth).is_ok()),
        level: flags.level.filter(|&number| level(info, number).is_ok()),
        ..flags.clone()
    }
}

fn program<G: Playable>(
    flags: &Flags,
    front_end: FrontEnd,
    saving: Saving,
) -> Result<(Program, StartGame)> {
    let flags = flags_for(G::INFO, flags);
    let settings = settings(G::INFO, &flags, front_end)?;
    let start_game = move |panel: PanelSettings| {
        // The file may be a record of the other game.
        let refusal = saving
            .check::<G::Position>()
            .err()
            .map(|cause| format!("--save will fail: {cause:#}"));
        let settings = Settings {
            switches: panel.switches,
            vintage: panel.vintage,
            has_monitor: true,
            ..settings
        };
        let opening = Beginning::Position(Rules::start());
        start::<G>(
            saving.clone(),
            settings,
            opening,
            Autosave::default(),
            None,
            refusal.as_slice(),
        )
    };
    Ok((Program::of::<G>(), Box::new(start_game)))
}

fn start<G: Playable>(
    saving: Saving,
    settings: Settings,
    opening: Beginning<G::Position>,
    autosave: Autosave,
    entry: Option<FileEntry>,
    warnings: &[String],
) -> Box<dyn RunningGame> {
    let dialogue = Dialogue::<G>::new(G::engine(), settings, opening);
    let mut disk = Disk::new(
        saving,
        settings.at_terminal.then_some(autosave),
        warnings.to_vec(),
    );
    disk.loaded_from = entry;
    Box::new(WithFiles::new(dialogue, disk))
}

fn run(session: Session, flags: &Flags, front_end: FrontEnd) -> Result<()> {
    if flags.clock.is_some() && !front_end.is_at_terminal() {
        tell("--clock is left out, since clocks run only at a terminal");
    }
    let sound = speaker::SpeakerOptions {
        tune: flags.tune.clone(),
        wav: flags.wav.clone(),
        real_time: front_end.is_at_terminal(),
        xy: flags.polarity(),
    };
    let options = frontend::Options {
        ascii: flags.ascii,
        baud: flags.baud,
        strict: flags.strict,
        writes_on_leaving: flags.save.is_some() || flags.wav.is_some(),
    };
    front_end.run(session, options, speaker::Speaker::new(sound)?, &|paper| {
        replay(paper, flags, front_end)
    })
}

/// A paper that is piped in becomes the session that it ends in.
/// Its titles say which programs run, whatever the command line does. Its first game begins as the flags say.
fn replay(paper: &Transcript, flags: &Flags, front_end: FrontEnd) -> Result<FollowedPaper> {
    let saving = Saving::new(flags.save.clone());
    let has_monitor = paper.runs.iter().any(|run| run.title.is_none());
    let mut replay = Replay {
        flags: flags.clone(),
        front_end,
        saving,
        has_monitor,
    };
    let mut replayed = FollowedPaper::default();
    for (index, run) in paper.runs.iter().enumerate() {
        replayed.session = match has_monitor {
            true => monitor_session(&replay.flags, front_end, replay.saving.clone())?,
            false => Session::default(),
        };
        // The paper holds what the monitor types at first.
        replayed.session.take_output();
        match run.title {
            None => {
                for answer in run.earlier_answers() {
                    replayed.session.send(Act::Line(answer.to_owned()));
                }
                replayed.session.take_output();
                replayed.handover = run.handover_in_monitor();
            }
            Some(title) if title == Checkers::INFO.title => {
                replay.game::<Checkers>(run, index == 0, &mut replayed)?
            }
            Some(_) => replay.game::<Qubic>(run, index == 0, &mut replayed)?,
        }
        if replayed.contradiction.is_some() {
            break;
        }
        replay.flags.vintage = replayed.session.view().is_vintage;
    }
    Ok(replayed)
}

struct Replay {
    /// `--vintage` is as the last run left it.
    flags: Flags,
    front_end: FrontEnd,
    saving: Saving,
    has_monitor: bool,
}

impl Replay {
    fn game<G: Playable>(
        &self,
        run: &Run,
        is_first: bool,
        replayed: &mut FollowedPaper,
    ) -> Result<()> {
        let flags = flags_for(G::INFO, &self.flags);
        let mut settings = Settings {
            has_monitor: self.has_monitor,
            ..settings(G::INFO, &flags, self.front_end)?
        };
        let says_where = flags.position.is_some()
            || flags.ballot.is_some()
            || flags.load.is_some()
            || flags.resume;
        let opening = (is_first && says_where)
            .then(|| {
                opening::<G>(
                    &flags,
                    &mut settings,
                    &mut Autosave::default(),
                    &mut replayed.remarks,
                )
            })
            .transpose()?;
        let followed = paper::follow::<G>(
            run,
            G::engine(),
            settings,
            opening,
            &mut files_named_by_paper(0),
        );
        for assumption in followed.assumptions {
            replayed.remarks.push(assumption.to_string());
        }
        for name in followed.unwritten {
            replayed.remarks.push(format!(
                "a paper's SA is not obeyed, so {name} is untouched"
            ));
        }
        match followed.outcome {
            Ok(handover) => replayed.handover = handover,
            Err(fault) => {
                replayed.handover = Handover::at(fault.line - 1);
                replayed.contradiction = Some(fault);
            }
        }
        let disk = Disk::new(self.saving.clone(), None, Vec::new());
        replayed
            .session
            .start(Box::new(WithFiles::new(followed.dialogue, disk)));
        Ok(())
    }
}

fn settings(info: &GameInfo, flags: &Flags, front_end: FrontEnd) -> Result<Settings> {
    let at_terminal = front_end.is_at_terminal();
    let unasked_seed = if at_terminal {
        RandomState::new().hash_one(())
    } else {
        0
    };
    Ok(Settings {
        computer: flags
            .computer
            .map(|computer| sides(info, computer))
            .transpose()?,
        limits: Limits {
            effort: match (flags.time, flags.level) {
                (Some(time), _) => Effort::Time(time),
                (_, Some(number)) => level(info, number)?,
                _ => effort(info, flags.depth.unwrap_or(info.first_depth))?,
            },
            seed: Seed(flags.seed.unwrap_or(unasked_seed)),
            threads: flags.threads,
        },
        clock: flags.clock.filter(|_| at_terminal),
        switches: flags.switches,
        music: flags.music || flags.tune.is_some(),
        vintage: flags.vintage,
        has_oscilloscope: flags.polarity().is_some(),
        boards: match front_end {
            _ if flags.board => Boards::EachMove,
            FrontEnd::Pipe | FrontEnd::Console => Boards::Never,
            _ if info.prints_board_each_round => Boards::EachRound,
            _ => Boards::Never,
        },
        upper_case: front_end.is_teletype(),
        at_terminal,
        has_scope: front_end == FrontEnd::Console,
        has_monitor: false,
    })
}

fn sides(info: &GameInfo, computer: Computer) -> Result<Sides> {
    let name = format!("{computer:?}");
    let all = [
        Sides::Only(Seat::Second),
        Sides::Only(Seat::First),
        Sides::Both,
        Sides::Neither,
    ];
    all.into_iter()
        .find(|&sides| info.sides_name(sides).eq_ignore_ascii_case(&name))
        .ok_or_else(|| {
            let names = all.map(|sides| info.sides_name(sides).to_lowercase());
            usage(format!(
                "--computer is one of {} in {}",
                names.join(", "),
                info.title
            ))
        })
}

fn effort(info: &GameInfo, depth: u32) -> Result<Effort> {
    let is_allowed = (1..=info.deepest).contains(&depth);
    is_allowed.then_some(Effort::Depth(depth)).ok_or_else(|| {
        usage(format!(
            "--depth is from 1 to {} in {}",
            info.deepest, info.title
        ))
    })
}

fn level(info: &GameInfo, number: u32) -> Result<Effort> {
    match info.levels {
        0 => Err(usage(format!(
            "--level is for checkers only; a small --depth makes {} easier",
            info.title
        ))),
        levels if (1..=levels).contains(&number) => Ok(Effort::Level(number)),
        levels => Err(usage(format!(
            "--level is from 1 to {levels} in {}",
            info.title
        ))),
    }
}

/// A resumed game also brings back whatever settings no flag has given.
fn opening<G: Playable>(
    flags: &Flags,
    settings: &mut Settings,
    autosave: &mut Autosave,
    warnings: &mut Vec<String>,
) -> Result<Beginning<G::Position>> {
    if let Some(text) = &flags.position {
        Ok(Beginning::Position(
            G::read_position(text).context("--position")?,
        ))
    } else if let Some(ballot) = &flags.ballot {
        Ok(Beginning::Moves(G::ballot(ballot, settings.limits.seed)?))
    } else if let Some(path) = &flags.load {
        let loaded = records::load(Collection::open(path)?, flags.game.map(usize::from))?;
        *warnings = loaded.warnings;
        Ok(Beginning::Loaded(loaded.record))
    } else if flags.resume {
        let latest = Latest::find()?;
        warnings.extend(latest.passed_over(&latest));
        let resume = autosave.resume(latest)?;
        settings.computer = settings.computer.or(Some(resume.computer));
        if settings.at_terminal {
            let own_control = resume.place.clocks.as_ref().map(Clocks::control);
            settings.clock = settings.clock.or(own_control);
        }
        settings.limits.seed = flags.seed.map_or(resume.seed, Seed);
        if flags.depth.is_none() && flags.level.is_none() && flags.time.is_none() {
            settings.limits.effort = match resume.effort {
                Effort::Depth(depth) => Effort::Depth(depth.min(G::INFO.deepest)),
                Effort::Level(number) => {
                    level(G::INFO, number.min(G::INFO.levels)).unwrap_or(settings.limits.effort)
                }
                timed => timed,
            };
        }
        Ok(Beginning::Resumed(resume.record, resume.place))
    } else {
        Ok(Beginning::Position(Rules::start()))
    }
}

/// What the command line needs of each game: its engine, and its ways to start.
pub trait Playable: Game<Position: Recorded> {
    /// With whatever it has learned or solved.
    fn engine() -> Arc<dyn Engine<Self::Position>>;

    fn read_position(text: &str) -> Result<Self::Position>;

    fn ballot(_choice: &str, _seed: Seed) -> Result<FirstMoves<Self::Position>> {
        Err(usage("--ballot is for checkers only"))
    }
}

impl Playable for Checkers {
    fn engine() -> Arc<dyn Engine<Self::Position>> {
        store::tables::engines()
    }

    fn read_position(text: &str) -> Result<checkers::Position> {
        Ok(text.parse()?)
    }

    fn ballot(choice: &str, seed: Seed) -> Result<FirstMoves<checkers::Position>> {
        ballots::first_moves(choice, |count| seed.pick(0, count)).map_err(|error| {
            usage(format!(
                "--ballot takes a number, 'random', 'eleven' or a name: {error}"
            ))
        })
    }
}

impl Playable for Qubic {
    fn engine() -> Arc<dyn Engine<Self::Position>> {
        Arc::new(qubic::Engine::new(qubic::Strategy::embedded()))
    }

    fn read_position(text: &str) -> Result<qubic::Position> {
        Ok(text.parse()?)
    }
}
