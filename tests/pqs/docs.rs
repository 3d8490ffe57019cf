//! The manual pages, the completions and the README, checked against the executable.

use std::fs;

use crate::support::{pqs, pqs_in};

const README: &str = include_str!("../../README.md");

/// A page's words, without roff's fonts, quotes and escaped hyphens.
fn words_of(page: &str) -> Vec<String> {
    let text = ["\\fR", "\\fP", "\\fI", "\\fB"]
        .iter()
        .fold(pqs(&["man", page], "").stdout, |text, font| {
            text.replace(font, " ")
        });
    text.replace("\\-", "-")
        .split([' ', '\n', '"', '[', ']', ','])
        .map(str::to_owned)
        .collect()
}

/// Each command's path with its help. The lab is for contributors only.
fn helps(path: Vec<String>) -> Vec<(Vec<String>, String)> {
    let help = pqs(
        &path
            .iter()
            .map(String::as_str)
            .chain(["--help"])
            .collect::<Vec<_>>(),
        "",
    )
    .stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| !["help", "lab"].contains(name));
    let below: Vec<_> = names
        .flat_map(|name| helps([&path[..], &[name.to_owned()]].concat()))
        .collect();
    [vec![(path, help)], below].concat()
}

fn flags_in(help: &str) -> impl Iterator<Item = &str> {
    let declarations = help
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with('-'));
    let flags =
        declarations.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
    flags.filter(|flag| !(cfg!(feature = "lab") && *flag == "--weights"))
}

#[test]
fn every_subcommand_and_flag_is_in_the_manual_and_the_completions() {
    let playing = words_of("pqs.6");
    let tools = words_of("pqs-tools.6");
    let helps = helps(Vec::new());
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|shell| pqs(&["completions", shell], "").stdout);
    assert!(helps.len() > 12 && flags_in(&helps[0].1).count() > 20);
    for (path, help) in &helps {
        assert!(
            path.len() > 1 || help.contains("Example"),
            "pqs {path:?} --help has no example"
        );
        let is_tool = path
            .first()
            .is_some_and(|name| name != "checkers" && name != "qubic");
        let (page, manual) = if is_tool {
            ("pqs-tools(6)", &tools)
        } else {
            ("pqs(6)", &playing)
        };
        for word in path.iter().map(String::as_str).chain(flags_in(help)) {
            assert!(
                manual.iter().any(|written| written == word),
                "{page} lacks {word}"
            );
            assert!(
                scripts[0].split([' ', '"']).any(|offered| offered == word),
                "bash is not offered {word}"
            );
            assert!(
                scripts
                    .iter()
                    .all(|script| script.contains(word.trim_start_matches('-'))),
                "a completion lacks {word}"
            );
        }
    }
}

#[test]
fn every_command_in_the_help_is_in_the_manual() {
    for game in ["checkers", "qubic"] {
        let manual = [
            words_of("pqs.6"),
            words_of("pqs-study.6"),
            words_of("pqs-desk.6"),
            words_of(&format!("pqs-{game}.6")),
        ]
        .concat();
        let paper = pqs(&[game], "HE\nHE MORE\nHE STUDY\n").stdout;
        let rows = paper
            .lines()
            .skip(1)
            .filter(|row| !row.starts_with("1 ") && !row.ends_with(['.', ':']));
        let cells = rows.flat_map(|row| [row, row.get(36..).unwrap_or_default()]);
        let commands: Vec<&str> = cells
            .filter_map(|cell| cell.split_whitespace().next())
            .collect();
        assert!(commands.len() > 25);
        for command in commands {
            assert!(
                manual.iter().any(|written| written == command),
                "the pages for {game} lack {command}"
            );
            let explained = pqs(&[game], format!("HE {command}\n").replace('^', "CTRL-")).stdout;
            let lines: Vec<&str> = explained.lines().skip(2).collect();
            assert!(
                lines[0].starts_with(command) && lines[1].len() > 15,
                "HE {command} explains nothing: {explained}"
            );
        }
    }
}

#[test]
fn every_page_installs_by_section_and_is_listed_in_the_readme() {
    let folder = tempfile::tempdir().unwrap();
    let installed = pqs_in(folder.path(), &["man", "--install", "pages"], "").stdout;
    for source in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/man"))
        .unwrap()
        .map(Result::unwrap)
    {
        let name = source.file_name().into_string().unwrap();
        let Some((_, section @ ("5" | "6"))) = name.rsplit_once('.') else {
            continue;
        };
        let copy = folder.path().join(format!("pages/man{section}/{name}"));
        assert!(
            installed.contains(&name)
                && fs::read(copy).unwrap() == fs::read(source.path()).unwrap(),
            "{name}"
        );
        assert!(
            README.contains(&format!("(man/{name})")),
            "the README does not list {name}"
        );
    }
    // `.ci/install` tries this with the real `man`.
    assert_eq!(
        fs::read_to_string(folder.path().join("pages/man1/pqs.1")).unwrap(),
        ".so man6/pqs.6\n"
    );
}

#[test]
fn the_readmes_transcript_is_what_the_program_types() {
    let (_, block) = README.split_once("$ printf '").unwrap();
    let (input, block) = block.split_once("' | pqs ").unwrap();
    let (arguments, block) = block.split_once('\n').unwrap();
    let run = pqs(
        &arguments
            .split(' ')
            .filter(|word| *word != "2>/dev/null")
            .collect::<Vec<_>>(),
        input.replace("\\n", "\n"),
    );
    let paper: Vec<&str> = run.stdout.lines().map(str::trim_end).collect();
    assert_eq!(
        paper,
        block
            .lines()
            .take_while(|line| *line != "```")
            .collect::<Vec<_>>()
    );
}
