//! cpal's real output, with ALSA told to write it to a file or to find no card.

use std::fs;

use super::ear::{RATE, Sound, pitch};
use crate::support::terminal::Launch;
use crate::support::{command_in, feed};

const NO_CARD: &str = "pcm.default { type hw; card Absent }";

#[test]
fn the_tune_reaches_alsa_at_its_written_pitches_once_a_card_appears() {
    let folder = super::folder_with_drone();
    let frames = 4 * RATE;
    // Nothing paces the null device, so `head` bounds the file.
    let capture = format!(
        "{{ type file; format raw; slave.pcm {{ type null }}; file \"|head -c {} > heard\" }}",
        frames * 4
    );
    let slave = format!("{{ format S16_LE; rate {RATE}; channels 2; pcm {capture} }}");

    let configuration = folder.path().join("alsa.conf");
    fs::write(&configuration, NO_CARD).unwrap();
    let terminal = Launch::pqs(&["checkers", "--tune=drone"])
        .home(folder.path())
        .env("ALSA_CONFIG_PATH", configuration.to_str().unwrap())
        .spawn();
    terminal.wait_for("no sound device");
    // ALSA reads its configuration again when that is another file.
    fs::write(
        folder.path().join("new"),
        format!("pcm.default {{ type plug; slave {slave} }}"),
    )
    .unwrap();
    fs::rename(folder.path().join("new"), &configuration).unwrap();
    let heard = || {
        Some(Sound::from_raw(&folder.path().join("heard"))).filter(|sound| sound.frames() == frames)
    };
    let sound = terminal.wait_until("sound", |_| heard());
    // cpal may begin with a buffer of silence.
    assert_eq!(
        [pitch(&sound.left[RATE..]), pitch(&sound.right[RATE..])],
        [440, 110]
    );
    assert!(
        !terminal.text().contains("ALSA"),
        "the device has now gone, and ALSA must not say so itself"
    );
}

#[test]
fn with_no_card_there_is_one_line_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let configuration = folder.path().join("alsa.conf");
    fs::write(&configuration, NO_CARD).unwrap();
    let mut command = command_in(
        folder.path(),
        &["checkers", "--music", "--computer=neither"],
    );
    command.env("ALSA_CONFIG_PATH", configuration);
    let run = feed(command, "11-15\n22-18\n");
    assert_eq!(
        (run.code, run.stderr.lines().count()),
        (Some(0), 1),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("no sound device"), "{}", run.stderr);
    assert!(run.stdout.contains("3 BLACK:"));
}
