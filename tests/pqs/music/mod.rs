//! The music register, heard through `--wav`, through stand-ins for the system's players, and through ALSA.

pub mod ear;
mod oscilloscope;
#[cfg(all(target_os = "linux", feature = "alsa"))]
mod sound_card;
#[cfg(all(target_os = "linux", not(feature = "alsa")))]
mod system_player;
mod tune_files;
mod vintage;
mod wav;

/// A score that holds 440 Hz on the left and 110 Hz on the right for two minutes.
const DRONE: &str = "pqs score 1\nleft: A4:256\nright: A2:256\n";

#[cfg(target_os = "linux")]
fn folder_with_drone() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("drone"), DRONE).unwrap();
    folder
}
