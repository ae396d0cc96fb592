//! The locally supported thresholds, as a policy to copy from the report.

use predval::model::rule::Cutoff;

use crate::lab::{Lab, Row, assert_has, number, unescaped};

/// Simulated: 300 variants a class, whose scores have many digits. `sign` −1 makes low damaging,
/// and a `shift` of 0 makes the score useless.
fn study(name: &str, sign: f64, shift: f64) -> Lab {
    let mut data = "id,class,score\n".to_owned();
    for step in 1..=300 {
        let share = f64::from(step) / 301.0;
        let logit = (share / (1.0 - share)).ln();
        data += &format!("p{step},P,{}\n", sign * (logit + shift));
        data += &format!("b{step},B,{}\n", sign * logit);
    }

    let side = if sign > 0.0 { ">= 2" } else { "<= -2" };
    let config = format!(
        "[[dataset]]\nname = '''{name} '''\npath = 'data.csv'\nlabel = 'class'\nvariant = 'id'\n\
         [[predictor]]\nname = '''{name}'''\ncolumn = 'score'\npathogenic = '{side}'\n\
         [calibration]\npredictors = ['''{name}''']\n"
    );
    Lab::with(&config, data)
}

fn offered(lab: &Lab, report: &str) -> Vec<String> {
    let html = lab.text(report);
    let blocks = html.split("<pre").skip(1);
    let text = |block: &str| {
        let (_, rest) = block.split_once('>').unwrap();
        unescaped(rest.split_once("</pre>").unwrap().0)
    };
    blocks.map(text).collect()
}

fn paste(lab: &Lab, policy: &str) {
    let config = lab.text("config.toml");
    lab.write("config.toml", format!("{config}\n{policy}\n"));
}

/// Each level's limit is the table's to the last digit, and holds at and beyond it.
fn assert_gives_the_thresholds(policy: &str, name: &str, levels: &[Row], sign: f64) {
    let config: toml::Table = policy.parse().unwrap();
    let entries = config["policy"][0]["rule"][0]["evidence"]
        .as_array()
        .unwrap();
    let supported: Vec<&Row> = (levels.iter().rev())
        .filter(|level| !level["bound_threshold"].is_empty())
        .collect();
    assert!(supported.len() >= 4 && supported.len() == entries.len());

    for entry in entries {
        let points = entry["points"].as_integer().unwrap() as f64;
        let level = supported.iter().find(|it| number(it, "points") == points);
        let limit = number(level.unwrap(), "bound_threshold");
        let cutoff: Cutoff = entry["all"][name].as_str().unwrap().parse().unwrap();

        let outwards = sign * points.signum() * 1e-12;
        let holds = [limit - outwards, limit, limit + outwards].map(|score| cutoff.holds(score));
        assert_eq!(holds, [false, true, true]);
    }
}

#[test]
fn the_offered_policy_loads_and_has_the_exact_thresholds_at_either_damaging_end() {
    for (name, sign) in [("T", 1.0), ("Our \"best\" <tool> \\ v1.2", -1.0)] {
        let lab = study(name, sign, 4.0);
        lab.run().exits(0);
        let [policy] = offered(&lab, "out/report.html").try_into().unwrap();
        assert_gives_the_thresholds(&policy, name, &lab.table("calibration"), sign);
        assert_has(&policy, &["tuned_on = ["]);
        assert_has(&lab.words("out/report.html"), &["present rule above it"]);

        // The next report's policy must not take the name of this one.
        paste(&lab, &policy);
        lab.run_into("next").exits(0);
        assert_has(&lab.words("next/report.html"), &["It will be a candidate"]);
        paste(&lab, &offered(&lab, "next/report.html")[0]);
        lab.predval(&["check"]).exits(0);
    }
}

#[test]
fn no_policy_is_offered_where_no_level_is_supported() {
    let lab = study("T", 1.0, 0.0);
    lab.run().exits(0);
    assert!(offered(&lab, "out/report.html").is_empty());
    assert!(!lab.words("out/report.html").contains("as a policy"));
}

#[test]
fn a_level_that_a_band_refutes_is_left_out() {
    let lab = study("T", 1.0, 4.0);
    let band = "bands = [{ points = 4, rule = '>= 50' }]\n[calibration]";
    lab.replace("config.toml", "[calibration]", band);
    let strongest = "x,B,51\ny,B,52\nz,B,53\n";
    lab.write("data.csv", lab.text("data.csv") + strongest);
    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(&words, &["Do not use PP3", "must not be used are left out"]);
    let [policy] = offered(&lab, "out/report.html").try_into().unwrap();
    assert!(policy.contains("points = -1") && !policy.contains("points = 1"));
}

#[test]
#[ignore = "needs pdftotext"]
fn the_policy_can_be_copied_from_the_pdf() {
    let name = format!("Müller’s  \"office\" -- 基因 {}", "long name ".repeat(12));
    let lab = study(name.trim(), -1.0, 4.0);
    lab.predval(&["run", "--out", "out"]).exits(0);

    let mut command = lab.command("pdftotext");
    let output = command.args(["-raw", "out/report.pdf", "-"]).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let start = text.find("[[policy]]").unwrap();
    let copied = &text[start..start + text[start..].find("\n]").unwrap() + 2];

    let in_html = offered(&lab, "out/report.html")[0].parse::<toml::Table>();
    assert_eq!(copied.parse::<toml::Table>().unwrap(), in_html.unwrap());
    paste(&lab, copied);
    lab.predval(&["check"]).exits(0);
}
