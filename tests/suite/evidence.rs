//! Evidence bands and local calibration.

use predval::catalogue;
use predval::model::rule::Direction;

use crate::lab::*;

#[test]
fn every_band_edge_on_it_and_on_both_sides() {
    let mut presets = 0;
    for preset in catalogue::presets()
        .iter()
        .filter(|preset| !preset.bands.is_empty())
    {
        let mut expected = Vec::new();
        for band in &preset.bands {
            let weaker = preset
                .bands
                .iter()
                .map(|other| other.points)
                .filter(|other| {
                    other.signum() == band.points.signum() && other.abs() < band.points.abs()
                });
            let weaker = weaker.max_by_key(|points| points.abs()).unwrap_or(0);
            let outwards = if band.rule.direction == Direction::High {
                1e-7
            } else {
                -1e-7
            };
            let (limit, on_edge) = (
                band.rule.limit,
                if band.rule.inclusive {
                    band.points
                } else {
                    weaker
                },
            );
            expected.extend([
                (limit + outwards, band.points),
                (limit, on_edge),
                (limit - outwards, weaker),
            ]);
        }
        expected.retain(|(score, _)| preset.range.is_none_or(|range| range.contains(*score)));
        let rows = expected
            .iter()
            .enumerate()
            .map(|(id, (score, _))| format!("{id:03},{},{score}\n", ["P", "B"][id % 2]));
        let rule = if preset.damaging == Some(Direction::High) {
            ">="
        } else {
            "<="
        };
        let config =
            config("variant = ['id']", &format!("preset = '{}'", preset.key)).replace(">=", rule);
        let lab = Lab::with(
            &config,
            format!("id,class,score\n{}", rows.collect::<String>()),
        );
        lab.run().exits(0);
        let points: Vec<String> = expected.iter().map(|edge| edge.1.to_string()).collect();
        assert_eq!(
            lines(&lab.table("variants"), "T_points"),
            points,
            "{}",
            preset.key
        );
        presets += 1;
    }
    assert_eq!(presets, 16);
}

#[test]
fn a_laboratorys_own_bands_get_ratios_and_verdicts() {
    let rest =
        "bands = [{ points = 4, rule = '>= 0.9' }, { points = 1, rule = '>= 0.6' }, { points = -1, rule = '< 0.2' }]
                [[criterion]]\ndataset = 'd'\nclassifier = 'T'\nmetric = 'band_lr'\npoints = 4\nat_least = 33.5";
    let pathogenic = [
        (400, "P", "0.95"),
        (400, "P", "0.7"),
        (20, "P", "0.4"),
        (180, "P", "0.1"),
    ];
    let benign = [
        (100, "B", "0.95"),
        (50, "B", "0.7"),
        (400, "B", "0.4"),
        (450, "B", "0.1"),
    ];
    let lab = Lab::with(&config("", rest), cohort(&[pathogenic, benign].concat()));
    lab.run().exits(3);
    let bands = lines(&lab.table("bands"), "points pathogenic benign verdict");
    assert_eq!(
        bands,
        [
            "-1 180 450 inconclusive",
            "0 20 400 ",
            "1 400 50 confirmed",
            "4 400 100 contradicted"
        ]
    );
    assert_eq!(
        lines(&lab.table("criteria"), "estimate verdict"),
        ["4 not_met"]
    );
    let given = [
        "no_evidence 0.21",
        "pathogenic_given_bp4 0.18",
        "benign_given_pp3 0.15",
    ];
    assert_eq!(lines(&lab.table("evidence_given"), "share estimate"), given);
}

#[test]
fn under_fifty_in_a_class_nothing_is_claimed() {
    let rest = "preset = 'revel'\n[calibration]\npredictors = ['T']";
    let lab = Lab::with(
        &config("", rest),
        cohort(&[(49, "P", "0.7"), (900, "B", "0.1")]),
    );
    lab.run().exits(0);
    assert!(
        lab.table("bands")
            .iter()
            .all(|band| band["points"] == "0" || band["verdict"] == "inconclusive")
    );
    assert_eq!(
        lines(&lab.table("calibration"), "supported status"),
        ["false too few"]
    );
}

#[test]
fn a_small_gene_in_two_datasets_counts_once() {
    let mut data = String::from("gene,class,score\nH,P,0.9\nI,B,0.1\n");
    for step in 10..70 {
        data += &format!("G,P,0.{}\nG,B,0.{step}\n", step + 20);
    }
    let rest = "[[dataset]]\nname = 'e'\npath = 'data.csv'\nlabel = 'class'\ngene = 'gene'
        [calibration]\npredictors = ['T']";
    let lab = Lab::with(&config("gene = 'gene'", rest), data);

    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(&words, &["The other 2 genes have too few"]);
}

#[test]
fn calibration_mirrors_when_low_scores_are_damaging() {
    let thresholds = |sign: i32, rule: &str| {
        let rows = (0..1000).map(|step| {
            let class = if (step * 37) % 100 < step / 10 {
                "P"
            } else {
                "B"
            };
            format!("{class},{}\n", f64::from(sign * step) / 1000.0)
        });
        let config = config("", "[calibration]\npredictors = ['T']\nresamples = 300")
            .replace(">= 0.5", rule);
        let lab = Lab::with(
            &config,
            format!("class,score\n{}", rows.collect::<String>()),
        );
        lab.run().exits(0);
        lines(
            &lab.table("calibration"),
            "threshold bound_threshold supported",
        )
    };
    let (high, low) = (thresholds(1, ">= 0.5"), thresholds(-1, "<= -0.5"));
    assert!(high.iter().filter(|level| level.ends_with("true")).count() >= 2);
    assert_eq!(
        high,
        low.iter()
            .map(|level| level.replace('-', ""))
            .collect::<Vec<_>>()
    );
}

#[test]
fn scores_too_rounded_for_a_band_are_warned_of() {
    for (step, is_warned) in [(0.01, true), (0.011, false)] {
        let rows = (0..20).map(|id| format!("{},{:.3}\n", ["P", "B"][id / 10], id as f64 * step));
        let config = config("", "preset = 'sift'").replace(">= 0.5", "<= 0.05");
        let outcome = Lab::with(
            &config,
            format!("class,score\n{}", rows.collect::<String>()),
        )
        .run()
        .exits(0);
        assert_eq!(outcome.stderr.contains("rounded to 2 decimals"), is_warned);
    }
}

#[test]
fn another_version_than_the_calibrated_one_is_warned_of() {
    for (version, is_warned) in [("v1.6", false), ("1.7", true)] {
        let config = config("", &format!("preset = 'cadd-phred'\nversion = '{version}'"));
        let outcome = Lab::with(&config, cohort(&[(1, "P", "30"), (1, "B", "0")]))
            .run()
            .exits(0);
        assert_eq!(outcome.stderr.contains("1.6"), is_warned);
    }
}

#[test]
fn bergquists_set_adds_three_points_and_ends_revel_at_minus_four() {
    let points = |keys: &str, scores: &[&str]| {
        let classes = ["B", "P"].into_iter().cycle();
        let groups: Vec<_> = classes
            .zip(scores)
            .map(|(class, score)| (1, class, *score))
            .collect();
        let lab = Lab::with(&config("variant = 'id'", keys), cohort(&groups));
        lab.run().exits(0);
        lines(&lab.table("variants"), "T_points").join(" ")
    };
    let bergquist = |preset: &str| format!("preset = '{preset}'\nband_set = 'bergquist-2025'");

    for (preset, scores) in [
        ("revel", ["0.052", "0.053", "0.878", "0.879"]),
        ("bayesdel-noaf", ["-0.52", "-0.51", "0.40", "0.41"]),
        ("mutpred2", ["0.031", "0.032", "0.894", "0.895"]),
        ("vest4", ["0.077", "0.078", "0.908", "0.909"]),
    ] {
        assert_eq!(points(&bergquist(preset), &scores), "-3 -2 2 3");
        assert_eq!(
            points(&format!("preset = '{preset}'"), &scores),
            "-2 -2 2 2"
        );
    }

    let ends = ["0.003", "0.932"];
    let pejaver = "preset = 'revel'\nband_set = 'pejaver-2022'";
    assert_eq!(points(&bergquist("revel"), &ends), "-4 4");
    assert_eq!(points(pejaver, &ends), "-8 4");
    assert_eq!(points(&bergquist("alphamissense"), &ends), "-3 2");
}

#[test]
fn a_band_set_that_the_predictor_lacks_is_refused() {
    for (keys, words) in [
        ("preset = 'primateai'", "it has \"pejaver-2022\""),
        ("", "name a preset that has bands"),
        ("preset = 'revel'\nbands = []", "keep one of the two"),
    ] {
        let config = config("", &format!("{keys}\nband_set = 'bergquist-2025'"));
        Lab::with(&config, cohort(&[(1, "P", "0.9"), (1, "B", "0.1")])).refuses(&[words]);
    }
}
