use std::io::{self, Read};

use proptest::prelude::*;

use super::*;
use crate::dialogue::split_book_line;

fn discipline() -> LineDiscipline {
    LineDiscipline::verbatim_after(["SA"].into_iter()).with_text_after(vec!["HE".to_owned()])
}

fn read(typed: &str) -> line::FinishedLine {
    discipline().read(typed)
}

fn answers(source: impl Read) -> Vec<(usize, Typed)> {
    let mut tape = Tape::new(source, discipline(), split_book_line);
    std::iter::from_fn(|| tape.read().unwrap()).collect()
}

/// The text of a file, which must be the same wherever a read splits its bytes.
fn decoded(bytes: &[u8]) -> String {
    let whole = io::read_to_string(TextReader::of_file(bytes)).unwrap();
    for (first, second) in (1..bytes.len().min(100)).map(|cut| bytes.split_at(cut)) {
        let reader = TextReader::of_file(first.chain(second));
        assert_eq!(io::read_to_string(reader).unwrap(), whole);
    }
    whole
}

fn meanings(line: &str) -> Vec<String> {
    let meaning = |typed| match typed {
        Typed::Line(line) => read(&line).text.unwrap(),
        Typed::Key { key, .. } => key.echo().to_owned(),
    };
    read_script_line(line, &discipline(), split_book_line)
        .into_iter()
        .map(meaning)
        .collect()
}

/// `clean`, with each slip typed and then erased before the character of its index.
fn with_slips(clean: &str, slips: &[(prop::sample::Index, String, char)]) -> String {
    let mut typed: Vec<String> = clean
        .chars()
        .map(String::from)
        .chain([String::new()])
        .collect();
    for (place, slip, arrow) in slips {
        let place = place.index(typed.len());
        typed[place].insert_str(
            0,
            &format!("{slip}{}", arrow.to_string().repeat(slip.chars().count())),
        );
    }
    typed.concat()
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_line_with_slips_means_what_the_clean_line_means(
        clean in "[0-9]{1,2}([- x][0-9]{1,2}){1,3}|(BD|sm3|TAKE BACK|an r)|1\\. 11-15 23-19 2\\. 8 11",
        slips in prop::collection::vec((any::<prop::sample::Index>(), "[0-9b-kß .-]{1,4}", prop::sample::select(&['_', '←', '\x08'][..])), 0..5),
        spare_arrows in 0..4_usize,
    ) {
        let typed = "_".repeat(spare_arrows) + &with_slips(&clean, &slips);
        prop_assert_eq!(meanings(&typed), meanings(&clean));
    }

    #[test]
    fn any_bytes_give_lines_that_are_safe_to_print(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        for (_, typed) in answers(&bytes[..]) {
            let (Typed::Line(text) | Typed::Key { dropped: text, .. }) = typed;
            for row in wrap(&read(&text).echo) {
                prop_assert!(textwrap::core::display_width(&row) <= 72 && !row.contains(char::is_control), "{row:?}");
            }
        }
    }

    #[test]
    fn the_tape_reads_the_same_however_the_bytes_arrive(text in "([0-9A-Z ←#^-]{0,8}(\r\n|\r|\n|\x04|\x04\r\n)){0,8}", cut: prop::sample::Index) {
        let (first, second) = text.as_bytes().split_at(cut.index(text.len() + 1));
        prop_assert_eq!(answers(first.chain(second)), answers(text.as_bytes()));
    }

    #[test]
    fn wrapping_loses_only_spaces(line in "[A-Z ]{0,40}[A-Z]{0,90}[A-Z ]{0,120}") {
        prop_assert_eq!(wrap(&line).concat().replace(' ', ""), line.replace(' ', ""));
    }
}

#[test]
fn every_encoding_and_line_ending_reads_the_same() {
    let text = "11–15 {café “½”}\n\n23-19 é";
    for saved in ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending)) {
        assert_eq!(decoded(&encoding_rs::WINDOWS_1252.encode(&saved).0), text);
        assert_eq!(decoded(saved.as_bytes()), text);
        let marked = format!("\u{feff}{saved}");
        assert_eq!(decoded(marked.as_bytes()), text);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(decoded(&bytes), text);
        }
    }
}

#[test]
fn a_code_page_is_named_from_few_letters_however_late_they_come() {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
    let ascii = "1. 11-15 23-19 *\n".repeat(1_000);
    for (encoding, text) in [
        (WINDOWS_1251, "[Black \"Иванов\"]\n[White \"Петров\"]\n"),
        (WINDOWS_1252, "[Black \"José\"]\n"),
        (WINDOWS_1252, "[Black \"Müller\"]\n"),
        (WINDOWS_1252, "11–15 22–18\n"),
        (WINDOWS_1252, "11-15 22-18 15×22\n"),
        (WINDOWS_1252, "11-15 ½-½\n"),
        (WINDOWS_1252, "11-15 café"),
    ] {
        assert_eq!(decoded(&encoding.encode(text).0), text);
        let late = format!("{ascii}{text}");
        assert_eq!(decoded(&encoding.encode(&late).0), late);
    }
}

#[test]
fn a_line_is_given_without_waiting_for_the_next() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait for ever");
        }
    }
    for line in [
        &b"\n"[..],
        b"F\n",
        b"\x04",
        b"\xe9\n",
        b"caf\xe9\r",
        "9←\x04".as_bytes(),
        b"\xef\xbb\xbf\n",
        b"\xff\xfe\n\0",
        b"\xfe\xff\0\n",
    ] {
        let mut tape = Tape::new(line.chain(Silence), discipline(), split_book_line);
        assert!(tape.read().unwrap().is_some(), "{line:?}");
    }
}

#[test]
fn a_word_wider_than_the_paper_starts_on_the_prompts_line() {
    let line = format!("1 X: {} 1-1-1", "A".repeat(135));
    assert_eq!(wrap(&line), [&line[..72], &line[72..140], "1-1-1"]);
}

#[test]
fn a_file_name_keeps_its_case_and_its_underscores() {
    let line = read("sx_ave My_Gamf←e.pdn");
    assert_eq!(
        (line.echo.as_str(), line.text.unwrap().as_str()),
        ("SX←AVE My_Gamf←e.pdn", "save My_Game.pdn")
    );
}

#[test]
fn a_book_line_is_one_line_for_each_move() {
    for line in [
        "1. 11-15 23-19 2. 8-11",
        "1.11-15, 23-19 2.8-11 # Old Fourteenth",
        "1... 11-15 2. 23-19 8-11 1-0",
    ] {
        assert_eq!(meanings(line), ["11-15", "23-19", "8-11"]);
    }
    assert_eq!(
        meanings("4. 11 - 15 23 19 5. pass"),
        ["11 - 15", "23 19", "pass"]
    );
    assert_eq!(meanings("2. 15 × 22 25 − 18"), ["15 × 22", "25 − 18"]);
    assert_eq!(meanings("1. 111 243"), ["111", "243"]);
    for whole in ["11.15", "2.4.3", "1.", "1. 11-15 {a pawn}"] {
        assert_eq!(meanings(whole), [whole]);
    }
}

#[test]
fn a_comment_hides_keys_but_a_quoted_name_hides_no_comment() {
    assert_eq!(meanings("BD # then ^D"), ["BD"]);
    assert_eq!(meanings("SA \"game #1\" # kept"), ["SA \"game #1\""]);
    assert_eq!(meanings("11^x ^d 3"), ["^X", "^D", "3"]);
    assert!(meanings("  # nothing").is_empty());
}

#[test]
fn a_key_that_is_spelled_in_a_commands_text_is_only_text() {
    assert_eq!(meanings("HE ^D"), ["HE ^D"]);
    assert_eq!(meanings("SA 2^x.pdn"), ["SA 2^x.pdn"]);
    assert_eq!(meanings("HE^D"), ["^D"]);
    assert_eq!(meanings("SA game\x04"), ["^D"]);
}
