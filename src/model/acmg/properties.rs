//! Hand-worked cells and classes, and seeded property tests of both.

use proptest::prelude::{Strategy, any};
use proptest::sample::{select, subsequence};
use proptest::{collection, prop_assert, prop_assert_eq, proptest};

use super::*;
use crate::model::Label;
use crate::model::settings::ClassificationSettings;
use crate::stats::properties::seeded;

const USUAL: ClassificationSettings = ClassificationSettings {
    likely_benign: -1,
    pm1_cap: true,
};

fn codes(cell: &str) -> Codes {
    match read_codes(cell) {
        Ok(Some(codes)) => codes,
        other => panic!("{cell}: {other:?}"),
    }
}

#[test]
fn spellings_give_their_points() {
    for (total, cells) in [
        (
            1,
            "PP3|pp3|PM2_Supporting|PM2sup|PM2_P|PM2_PP|PM2 supporting",
        ),
        (
            1,
            "PM2_Supporting.|PM2 (Supporting)|PM2[supp.]|PM2\u{a0}Sup",
        ),
        (2, "PP3-Moderate|PP3_MOD|PP3_M|PP1_PM|PP3_2_points|PP3(+2)"),
        (2, "PP3_Moderate (+2)|PP3 \u{2013} Mod|PP3: 2 pts|PP3 +2"),
        (4, "PM3:Strong|PM1_STR|PM1_S|PM1_PS|PS3|PM1(S)|PM1=strong"),
        (8, "PM3_Very Strong|PM3_VSTR|PM3_VS|PM3_VeryStrong"),
        (
            -1,
            "BP4|BP4 (-1 pt)|BP4 (\u{2212}1)|BP4_P|BS1_BP|BP4_1_point",
        ),
        (-4, "BS1|BP4_Strong|BP4_-4|BP4 -4 points"),
    ] {
        for cell in cells.split('|') {
            assert_eq!(codes(cell).total(), total, "{cell}");
        }
    }
}

#[test]
fn any_separator_will_do() {
    for cell in [
        "PS3,PM2,PP3",
        "PS3; PM2; PP3;",
        "PS3&PM2&PP3",
        "PS3+PM2 + PP3",
        "PS3 PM2\tPP3",
        "PS3\r\nPM2\nPP3",
        "PS3,_PM2,_PP3",
        "['PS3', 'PM2', 'PP3']",
        "(PS3, PM2 and PP3)",
        "PM3_Very Strong PP3 BP7 BP5",
    ] {
        assert_eq!((codes(cell).other, codes(cell).pp3), (6, 1), "{cell}");
    }
    assert_eq!(read_codes("[]"), Ok(None));
}

#[test]
fn nothing_is_guessed() {
    use CodeFlaw::*;

    for (flaw, cells) in [
        (
            UnknownCode,
            "PS5|PM0|PM12|PM2 PX1|PM2, (PP3)|PM1,2|see report",
        ),
        (UnknownStrength, "PM2_Weak|PM2 weak|PM2 P|PP3?|PM2_BP"),
        (UnknownStrength, "PM3_Very|PP3_Moderate+"),
        (BareStrength, "Strong|PM2, Supporting|PM2\nSupporting"),
        (
            NotMet,
            "PP3_not_met|PP3 (not met)|PP3: NA|PP3_Mod not applied",
        ),
        (Repeated, "PP3, PP3|PM2 pm2_Supporting"),
        (WrongSign, "BP4 (+1)|PP3 (-1 pt)"),
        (OddPoints, "PM3 (0.5 pt)|PP3_0_points|PP3 (+9)|PP3 (+300)"),
        (BareNumber, "PM1+2|PM3 (2)|PP3_2|BP4-1"),
        (TwoStrengths, "PP3_Strong (+2)|PM2_Supporting Strong"),
        (CannotStandAlone, "PS3_Stand Alone|BP4_StandAlone"),
        (Unseparated, "PS2/PM6|PM2_PP3|PM1 - PM5|PM2PP3"),
    ] {
        for cell in cells.split('|') {
            let found = read_codes(cell).map_err(|faults| faults[0].flaw);
            assert_eq!(found, Err(flaw), "{cell}");
        }
    }
}

#[test]
fn a_total_is_never_read_as_the_last_codes_points() {
    for cell in [
        "PS3, PP4, PM2_Supporting, PP3 (7 points)",
        "PS3, PM2_Supporting, PP3 = 6 points",
        "PP3_5_points, PM2",
        "PM2, PP3 (3 points)",
        "PM2_Supporting PP3 [+2]",
        "PS3; PS4: 8 pts",
        "PM2 (+2), PP1 (+1), PP3 = 4 points.",
        "BP1, BP4 (-2)",
        "BP1, BP4 2 points",
        "PS3, BP4 (3 points)",
    ] {
        let found = read_codes(cell).map_err(|faults| faults[0].flaw);
        assert_eq!(found, Err(CodeFlaw::MayBeTotal), "{cell}");
    }

    for (cell, total) in [
        ("PM2, PP3 (2 points)", 4),
        ("PM2, PP3_3_points", 5),
        ("PP3 (3 points), PM2", 5),
        ("PM2 (+1), PP3 (+2)", 3),
        ("PM2, BP4 (1 pt)", 1),
        ("PS3, BP4 (-3)", 1),
        ("PM2_Supporting, PP3_Moderate (+2)", 3),
    ] {
        assert_eq!(codes(cell).total(), total, "{cell}");
    }
}

#[test]
fn classes_have_the_edges_of_tavtigian() {
    use AcmgClass::*;

    let class = |other, likely_benign| {
        let settings = ClassificationSettings {
            likely_benign,
            ..USUAL
        };
        Codes {
            other,
            ..Codes::default()
        }
        .as_applied(settings)
        .class
    };
    assert_eq!(
        [10, 9, 6, 5, 0, -1, -6, -7].map(|total| class(total, -1)),
        [
            Pathogenic,
            LikelyPathogenic,
            LikelyPathogenic,
            Uncertain,
            Uncertain,
            LikelyBenign,
            LikelyBenign,
            Benign
        ]
    );
    assert_eq!([class(-1, -2), class(-2, -2)], [Uncertain, LikelyBenign]);

    for (cell, expected) in [
        ("BA1, PVS1, PS3", Benign),
        ("BS1_Stand Alone, PS3", Benign),
        ("BA1_Strong", LikelyBenign),
    ] {
        assert_eq!(codes(cell).as_applied(USUAL).class, expected, "{cell}");
    }
}

#[test]
fn the_cap_cuts_only_new_positive_points() {
    let totals = |cell: &str, points| {
        let change = codes(cell).reclassified(points, USUAL);
        (change.old.total, change.new.total, change.by_cap_alone)
    };

    assert_eq!(totals("PM1, PP3_Strong", 4), (6, 4, true));
    assert_eq!(totals("PM1, PP3_Strong", 1), (6, 3, false));
    assert_eq!(totals("PM1_VeryStrong", 2), (8, 8, false));
    assert_eq!(totals("PM1_Strong", -2), (4, 2, false));
    assert_eq!(totals("PM2", 8), (2, 6, false));
}

#[test]
fn a_label_leans_only_on_a_code_of_its_own_side() {
    for (cell, label, leans) in [
        ("PS3, PM2_Supporting, PP3", Label::Pathogenic, true),
        ("PS3, PM2, PP3_Strong", Label::Pathogenic, false),
        ("PS3, BP4", Label::Pathogenic, false),
        ("BP4", Label::Benign, true),
        ("BP4, BP1", Label::Benign, false),
        ("BP4, BA1, PVS1", Label::Benign, false),
        ("BP4", Label::Unlabelled, false),
    ] {
        assert_eq!(
            codes(cell).leans_on_predictor(label, USUAL),
            leans,
            "{cell}"
        );
    }
}

/// Codes with their usual points.
const NAMES: [(&str, i16); 12] = [
    ("PVS1", 8),
    ("PS1", 4),
    ("PS4", 4),
    ("PM1", 2),
    ("PM2", 2),
    ("PM6", 2),
    ("PP3", 1),
    ("PP5", 1),
    ("BS1", -4),
    ("BS4", -4),
    ("BP4", -1),
    ("BP7", -1),
];
const SUFFIXES: [(&str, i16); 10] = [
    ("", 0),
    ("_Supporting", 1),
    ("sup", 1),
    ("-Moderate", 2),
    ("_M", 2),
    ("_3_points", 3),
    (":Strong", 4),
    ("_PS", 4),
    ("_Very Strong", 8),
    (" (VSTR)", 8),
];

/// Some distinct codes in any order, each as written and with its points.
fn written_codes() -> impl Strategy<Value = Vec<(String, i16)>> {
    let names = subsequence(NAMES.to_vec(), 1..=NAMES.len()).prop_shuffle();
    let suffixes = collection::vec(select(SUFFIXES.to_vec()), NAMES.len());

    (names, suffixes).prop_map(|(names, suffixes)| {
        let written = |((name, usual), (suffix, size)): ((&str, i16), (&str, i16))| {
            let points = if size == 0 {
                usual
            } else {
                size * usual.signum()
            };
            (format!("{name}{suffix}"), points)
        };
        names.into_iter().zip(suffixes).map(written).collect()
    })
}

fn cell_of(written: &[(String, i16)], separator: &str) -> String {
    let texts: Vec<&str> = written.iter().map(|(text, _)| text.as_str()).collect();
    texts.join(separator)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn points_add_up_in_any_order_case_and_separator(
        written in written_codes(),
        separator in select(vec![",", "; ", "&", "+", " + ", " ", "\n", "\u{a0}"]),
    ) {
        let cell = cell_of(&written, separator);
        let total: i16 = written.iter().map(|(_, points)| points).sum();

        prop_assert_eq!(codes(&cell).total(), total);
        prop_assert_eq!(codes(&cell.to_lowercase()), codes(&cell_of(&written, ", ")));
    }

    #[test]
    fn a_stray_word_is_never_passed_over(written in written_codes(), word in "[XQZ][a-z]{0,5}") {
        let cell = cell_of(&written, " ");
        let places = [format!("{word} {cell}"), format!("{cell} {word}"), format!("{cell}{word}")];
        for spoilt in places {
            prop_assert!(read_codes(&spoilt).is_err(), "{}", spoilt);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        cell in "(PP3|BP4|pm1|BA1|very|strong|pt|[0-9]{1,4}|[-_+:=.,/ ()\\[\\]]|\\PC){0,12}",
    ) {
        if let Err(faults) = read_codes(&cell) {
            prop_assert!(faults.iter().all(|fault| !fault.text.is_empty()));
        }
    }

    #[test]
    fn the_same_points_change_no_class_unless_the_cap_does(
        written in written_codes(),
        likely_benign in -6_i16..0,
        pm1_cap in any::<bool>(),
    ) {
        let codes = codes(&cell_of(&written, ","));
        let settings = ClassificationSettings { likely_benign, pm1_cap };
        let change = codes.reclassified(codes.computational(), settings);

        let is_over_cap = pm1_cap && codes.computational() + codes.pm1 > 4;
        prop_assert_eq!(change.is_change(), change.by_cap_alone);
        prop_assert!(is_over_cap || change.new == change.old);
    }
}
