use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Bookmark, Loaded, Saver};
use crate::checkers::Position;
use crate::qubic;
use crate::record::pdn::testing::{read_all, read_one};
use crate::record::{Record, Recorded};
use crate::store::collection::Collection;
use crate::store::splice;

/// As a new run would, which knows nothing of the file.
fn save<P: Recorded>(
    path: &Path,
    record: &Record<P>,
    bookmark: &mut Bookmark,
) -> anyhow::Result<usize> {
    Saver::default().save(path, record, bookmark)
}

fn load<P: Recorded>(path: &Path, number: Option<usize>) -> anyhow::Result<Loaded<P>> {
    super::load(Collection::open(path)?, number)
}

fn game(moves: &str) -> Record<Position> {
    read_one(moves).unwrap()
}

fn file_holding(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn games_in(path: &Path) -> Vec<Record<Position>> {
    read_all(&fs::read(path).unwrap())
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_save_replaces_only_its_own_entry() {
    let (folder, path) = file_holding("");
    let mut mine = Bookmark::default();
    let mut twin = Bookmark::default();
    assert_eq!(save(&path, &game("11-15"), &mut twin).unwrap(), 1);
    assert_eq!(save(&path, &game("11-15"), &mut mine).unwrap(), 2);
    assert_eq!(
        save(&path, &game("9-13"), &mut Bookmark::default()).unwrap(),
        3
    );
    assert_eq!(
        save(
            &folder.path().join("other.pdn"),
            &game("11-15 24-20"),
            &mut mine
        )
        .unwrap(),
        1
    );
    assert_eq!(
        save(
            &folder.path().join("./games.pdn"),
            &game("11-15 23-19"),
            &mut mine
        )
        .unwrap(),
        2
    );
    assert_eq!(
        games_in(&path),
        [game("11-15"), game("11-15 23-19"), game("9-13")]
    );
}

#[test]
fn an_entry_is_followed_when_it_moves_but_left_once_it_is_edited() {
    let (_folder, path) = file_holding("");
    let mut bookmark = Bookmark::default();
    save(&path, &game("11-15"), &mut bookmark).unwrap();
    let edit = |change: fn(String) -> String| {
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap()
    };
    edit(|text| format!("9-13 *\n{text}"));
    assert_eq!(save(&path, &game("11-15 23-19"), &mut bookmark).unwrap(), 2);
    edit(|text| text.replace("23-19", "23-19 {mine}"));
    assert_eq!(
        save(&path, &game("11-15 23-19 8-11"), &mut bookmark).unwrap(),
        3
    );
    assert_eq!(
        games_in(&path),
        [
            game("9-13"),
            game("11-15 23-19 {mine}"),
            game("11-15 23-19 8-11")
        ]
    );
}

#[test]
fn a_file_keeps_its_bytes_its_encoding_and_its_line_ending() {
    let encodings = [
        encoding_rs::UTF_8,
        encoding_rs::UTF_16LE,
        encoding_rs::UTF_16BE,
        encoding_rs::WINDOWS_1252,
    ];
    for (encoding, mark) in encodings
        .into_iter()
        .zip(["\u{feff}", "\u{feff}", "\u{feff}", ""])
    {
        for ending in ["\n", "\r\n", "\r"] {
            let encode =
                |text: &str| splice::encode(encoding, &text.replace('\n', ending)).unwrap();
            let old = format!("{mark}Café\n[Event \"é\"]\n9-13 1-0");
            let (_folder, path) = file_holding(encode(&old));
            let second = game("11-15 {à} 23-19");
            let third = game("10-14");
            let mut bookmark = Bookmark::default();
            save(&path, &game("11-15 {à}"), &mut bookmark).unwrap();
            save(&path, &third, &mut Bookmark::default()).unwrap();
            assert_eq!(save(&path, &second, &mut bookmark).unwrap(), 2);
            assert_eq!(
                fs::read(&path).unwrap(),
                encode(&format!(
                    "{old}\n\n{}\n{}",
                    second.to_text(),
                    third.to_text()
                ))
            );
        }
    }
}

#[test]
fn a_file_in_a_code_page_takes_only_the_letters_that_it_has() {
    let encode = |text: &str| splice::encode(encoding_rs::WINDOWS_1251, text).unwrap();
    let old = "[Black \"Иванов\"]\n9-13 *\n";
    let (_folder, path) = file_holding(encode(old));
    let russian = game("[White \"Петров\"] 11-15");
    let mut saver = Saver::default();
    saver
        .save(&path, &russian, &mut Bookmark::default())
        .unwrap();
    let saved = encode(&format!("{old}\n{}", russian.to_text()));
    assert_eq!(fs::read(&path).unwrap(), saved);

    let french = game("11-15 {déjà vu}");
    for mut saver in [saver, Saver::default()] {
        let refusal = saver
            .save(&path, &french, &mut Bookmark::default())
            .unwrap_err();
        assert!(
            format!("{refusal:#}").contains("it is in windows-1251, which has no \"é\""),
            "{refusal:#}"
        );
        assert_eq!(fs::read(&path).unwrap(), saved);
    }
}

#[test]
fn a_run_that_remembers_its_file_writes_the_same_bytes_as_one_that_reads_it_again() {
    let large = format!("[Event \"é\"]\n9-13 {{{}}} *\n", "a ".repeat(40_000));
    let encoded =
        |encoding, text: &str| splice::encode(encoding, &text.replace('\n', "\r\n")).unwrap();
    for old in [
        Vec::new(),
        encoded(encoding_rs::WINDOWS_1252, "{é} 9-13"),
        encoded(encoding_rs::UTF_16LE, &format!("\u{feff}{large}")),
    ] {
        let [(_one, remembered), (_other, read_again)] = [(); 2].map(|()| file_holding(&old));
        let mut saver = Saver::default();
        let mut bookmarks = <[[Bookmark; 2]; 3]>::default();
        // A game grows, shrinks, is followed by another and grows again. Then someone else adds a game.
        let saves = [
            (0, "11-15"),
            (0, "11-15 {à} 23-19"),
            (0, "9-13"),
            (1, "9-13"),
            (0, "9-13 24-20"),
            (1, "9-14"),
        ];
        for (step, (which, moves)) in saves
            .into_iter()
            .chain([(1, "9-14 22-18"), (2, "10-14")])
            .enumerate()
        {
            if step == saves.len() {
                for path in [&remembered, &read_again] {
                    save(path, &game("12-16"), &mut Bookmark::default()).unwrap();
                }
            }
            let [one, other] = &mut bookmarks[which];
            let number = saver.save(&remembered, &game(moves), one).unwrap();
            assert_eq!(number, save(&read_again, &game(moves), other).unwrap());
            assert!(
                fs::read(&remembered).unwrap() == fs::read(&read_again).unwrap(),
                "step {step}"
            );
        }
    }
}

#[test]
fn an_unfinished_last_game_does_not_swallow_the_new_one() {
    for last in [
        "[FEN \"W:W32:B1\"]",
        "[Event \"a\"] 9-13 {open",
        "[Event \"a\"] 9-13 (10-14",
        "9-13 *\n{a footer}",
    ] {
        let (_folder, path) = file_holding(last);
        let mut bookmark = Bookmark::default();
        for moves in ["11-15 {a}", "11-15 {a} 23-19"] {
            assert_eq!(
                save(&path, &game(moves), &mut bookmark).unwrap(),
                2,
                "{last}"
            );
            assert_eq!(
                load::<Position>(&path, None)
                    .unwrap()
                    .record
                    .turns()
                    .collect::<Vec<_>>(),
                game(moves).turns().collect::<Vec<_>>()
            );
        }
        assert!(fs::read_to_string(&path).unwrap().starts_with(last));
    }
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let cube = Record::new(qubic::Position::EMPTY).to_text();
    let chess = "[Event \"a\"]\n1. e4 e5 *";
    for text in [
        "Dear Sir,\nI won 2-1.\n",
        "[package]\nname = \"a\"\n",
        "\0\0\0",
        "1. 32-28 *",
        chess,
        &cube,
    ] {
        let (_folder, path) = file_holding(text);
        assert!(
            save(&path, &game("11-15"), &mut Bookmark::default()).is_err(),
            "{text}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let (_folder, path) = file_holding("11-15 *");
    let refusal = save(
        &path,
        &Record::new(qubic::Position::EMPTY),
        &mut Bookmark::default(),
    )
    .unwrap_err();
    assert!(format!("{refusal:#}").contains("not a record of 3D Tic-Tac-Toe"));
}

#[test]
fn loading_takes_the_last_game_unless_told() {
    let (_folder, path) = file_holding("9-13 * 9-18 * 11-15 *");
    let loaded =
        |number| load::<Position>(&path, number).map(|game| (game.record, game.number, game.count));
    assert_eq!(loaded(None).unwrap(), (game("11-15"), 3, 3));
    assert_eq!(loaded(Some(1)).unwrap(), (game("9-13"), 1, 3));
    assert!(
        loaded(Some(2))
            .unwrap_err()
            .to_string()
            .contains("games.pdn: game 2, line 1: 9-18: illegal move")
    );
    assert!(
        loaded(Some(4))
            .unwrap_err()
            .to_string()
            .ends_with("has no game 4: its last is game 3")
    );
}
