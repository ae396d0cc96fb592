//! One table, saved as people save it, gives one result.

use crate::lab::*;

fn workbook(rows: &[Vec<&str>]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet()
        .set_name("Notes")
        .unwrap()
        .write(0, 0, "Exported by the duty scientist")
        .unwrap();
    let sheet = book.add_worksheet();
    sheet.write(0, 0, "Validation set").unwrap();
    for (cells, row) in rows.iter().zip(2..) {
        for (cell, column) in cells.iter().zip(1..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, *cell).unwrap(),
            };
        }
    }
    book.save_to_buffer().unwrap()
}

fn zipped(text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("scores", zip::write::SimpleFileOptions::default())
        .unwrap();
    std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_example_table_gives_the_same_results_however_it_is_saved() {
    let lab = crate::example::demo("html");
    lab.replace(
        "demo/config.toml",
        "[calibration]",
        "[calibration]\nresamples = 100",
    );
    let clean = lab.text("demo/examples/data/clinical.csv");
    let rows: Vec<Vec<&str>> = clean
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    let each_cell = |separator: &str, change: &dyn Fn(usize, usize, &str) -> String| -> Vec<u8> {
        let line = |(row, cells): (usize, &Vec<&str>)| {
            cells
                .iter()
                .enumerate()
                .map(|(column, cell)| change(row, column, cell))
                .collect::<Vec<_>>()
                .join(separator)
                + "\n"
        };
        rows.iter().enumerate().map(line).collect::<String>().into()
    };
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let (header, body) = clean.split_once('\n').unwrap();
    let (first_half, second_half) = clean.split_at(clean.len() / 2);
    let spellings: Vec<(&str, Vec<u8>)> = vec![
        ("clean", clean.clone().into()),
        (
            "semicolons",
            each_cell(";", &|_, _, cell| cell.replace('.', ",")),
        ),
        (
            "tabs and decimal commas",
            each_cell("\t", &|_, _, cell| cell.replace('.', ",")),
        ),
        (
            "quoted decimal commas",
            each_cell(",", &|_, _, cell| format!("\"{}\"", cell.replace('.', ","))),
        ),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no last newline", clean.trim_end().into()),
        (
            "titles",
            format!("Validation set, 2026\nExported 3 May,,,,\n\n{clean}").into(),
        ),
        ("Excel's separator line", format!("sep=,\n{clean}").into()),
        (
            "blank rows",
            clean.replace('\n', "\n,,,,,,,,,,,,\n\n").into(),
        ),
        ("empty columns", clean.replace('\n', ",,\n").into()),
        (
            "case and spaces",
            each_cell(",", &|row, column, cell| {
                if row == 0 || column > 5 {
                    format!(" {} ", cell.to_uppercase())
                } else {
                    format!("{cell}\u{a0}")
                }
            }),
        ),
        (
            "chr",
            each_cell(",", &|row, column, cell| {
                if row > 0 && column == 0 {
                    format!("chr{cell}")
                } else {
                    cell.into()
                }
            }),
        ),
        (
            "exponents",
            each_cell(",", &|_, column, cell| match cell.parse::<f64>() {
                Ok(number) if column > 1 => format!("{number:E}"),
                _ => cell.into(),
            }),
        ),
        (
            "reversed rows",
            [header]
                .into_iter()
                .chain(body.lines().rev())
                .collect::<Vec<_>>()
                .join("\n")
                .into(),
        ),
        (
            "gzip in two members",
            [gzip(first_half), gzip(second_half)].concat(),
        ),
        ("zip", zipped(&clean)),
        ("workbook", workbook(&rows)),
    ];
    for (name, bytes) in spellings {
        println!("{name}");
        lab.write("demo/examples/data/clinical.csv", bytes);
        lab.predval(&["run", "demo/config.toml", "--out", name, "--format", "html"])
            .exits(0);
        assert!(
            lab.bytes(&format!("{name}/results.json")) == lab.bytes("clean/results.json"),
            "{name}"
        );
    }
}

#[test]
fn each_spelling_of_a_score_has_its_value() {
    for (cell, value) in [
        ("−0.25", "-0.25"),
        ("+.5", "0.5"),
        ("5E-1", "0.5"),
        ("deleterious(0.02)", "0.02"),
        ("0.7;.;0.7", "0.7"),
        ("0.7\\x3b0.7", "0.7"),
        (".&0.3", "0.3"),
        ("unknown(0)", ""),
        ("#N/A", ""),
        ("n/a", ""),
        ("0", "0"),
    ] {
        let lab = Lab::with(
            &config("variant = ['id']", ""),
            format!("id\tclass\tscore\na\tP\t{cell}\nb\tB\t0.1\n"),
        );
        assert_eq!(lab.scores()[0], format!("a {value}"), "{cell}");
    }
}

#[test]
fn a_named_encoding_is_used() {
    let config = config("encoding = 'windows-1252'\nstrata = ['Région']", "");
    let lab = Lab::with(
        &config,
        b"class,score,R\xe9gion\nP,0.9,Gen\xe8ve\nB,0.1,Gen\xe8ve\n",
    );
    lab.run().exits(0);
    assert_has(&lab.text("out/tables/metrics.csv"), &["Région=Genève"]);
}

#[test]
fn published_figures_read_alike_as_a_table_and_as_the_authors_config() {
    let lab = Lab::new();
    lab.write(
        "a.csv",
        "Name;Sensitivity;Specificity\nA;90%;0,6\nB;0,7;0,9\n",
    );
    lab.write(
        "b.ini",
        "[rho]\nrho=0.5\n\n[predictors]\nA=0.9,0.6\nB = 0.7, 0.9\n",
    );
    for file in ["a.csv", "b.ini"] {
        // A is cheaper while 0.1·(1 − c) + 0.4·c < 0.3·(1 − c) + 0.1·c, which is up to c = 0.4.
        lab.predval(&["cost", file, "--format", "html"])
            .exits(0)
            .prints(&["0.400000", "0.600000"]);
    }
}

#[test]
fn a_note_over_several_lines_is_one_cell() {
    let lab = Lab::with(
        &config("", ""),
        "class,score,note\nP,0.9,\"Seen twice.\nIn the mother, the aunt, and a cousin\"\nB,0.1,\n",
    );
    assert_eq!(lab.scores().len(), 2);
}
