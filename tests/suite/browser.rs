//! The HTML in headless Chromium, which the scripts in `browser/` drive.

use crate::lab::*;

#[track_caller]
fn drive(lab: &Lab, script: &str, documents: &[&str]) {
    let mut python = lab.command("python3");
    python.arg("-B");
    python.arg(project(&format!("tests/suite/browser/{script}.py")));
    Outcome::from(python.args(documents).output().unwrap())
        .exits(0)
        .prints(&["All checks pass"]);
}

/// A predictor and a policy that call 1,206 variants wrongly, of which six have awkward text and signed numbers.
fn awkward() -> Lab {
    const POLICY: &str = "
        [[policy]]
        name = 'ours'
        [[policy.rule]]
        evidence = [
          { points = 4, all = { T = '>= 0.9' } }, { points = -4, all = { T = '<= 0.1' } },
          { points = 2, all = { T = '>= 0.8' } }, { points = -2, all = { T = '<= 0.2' } },
          { points = 1, all = { T = '>= 0.7' } }, { points = -1, all = { T = '<= 0.3' } },
        ]
        [[criterion]]
        dataset = 'd'
        classifier = 'T'
        metric = 'sensitivity'
        at_least = 0.8";
    const ODD_ROWS: &str = "id,class,score,note,shift
odd1,P,0.2,</script><img src=x onerror=alert(1)>,+1 → +2
odd2,P,0.3,\"1,200\",−1 → +1
odd3,P,0.1,=1+1,+10 → 0
odd4,B,0.9,,−4 → +1
odd5,B,0.7,\"Müller; \"\"a\"\"\",+2 → −1
odd6,B,0.8,+5,−1 → −2
";

    let mut data = String::from(ODD_ROWS);
    data.extend((0..1200).map(|id| format!("bulk{id},B,0.75,,\n")));
    data.extend((0..100).map(|id| format!("p{id},P,0.95,,\nb{id},B,0.05,,\n")));
    let lab = Lab::with(
        &config("variant = ['id']\nshow = ['note', 'shift']", POLICY),
        data,
    );
    lab.run();
    lab
}

/// Page one is as full as it can be: a logo, long names and statements, and criteria that fail.
fn crowded() -> Lab {
    let long = |word: &str| format!("{word} of the regional genomics service ").repeat(4);
    let name = long("Predictor").trim().to_owned();

    let mut rest = format!(
        "[[predictor]]\nname = '{name}'\ncolumn = 'score'\npathogenic = '>= 0.7'\n\
         [summary]\nclassifier = '{name}'\n"
    );
    for metric in ["sensitivity", "specificity", "mcc", "auc", "coverage"] {
        for classifier in ["T", &name] {
            rest += &format!(
                "[[criterion]]\ndataset = 'd'\nclassifier = '{classifier}'\n\
                 metric = '{metric}'\nat_least = 0.99\n"
            );
        }
    }
    rest += "[report]\nlogo = 'logo.png'\npaper = 'letter'\n";
    for key in ["title", "laboratory", "author", "reviewer", "authoriser"] {
        rest += &format!("{key} = '{}'\n", long(key));
    }
    for key in ["intended_use", "fitness", "action"] {
        rest += &format!("{key} = '{}'\n", long("A statement").repeat(8));
    }

    let groups = [
        (40, "P", "0.9"),
        (20, "P", "0.2"),
        (40, "B", "0.1"),
        (20, "B", "0.8"),
    ];
    let lab = Lab::with(&config("variant = ['id']", &rest), cohort(&groups));
    let logo = std::fs::read(project("docs/report.png")).unwrap();
    lab.write("logo.png", logo).run();
    assert_has(&lab.words("out/report.html"), &["Not met"]);
    lab
}

#[test]
#[ignore = "needs Chromium, axe-core, and Playwright for Python"]
fn the_example_works_offline_on_a_phone_by_keyboard_and_in_print() {
    let lab = crate::example::demo("html");
    let html = |arguments: &[&str]| lab.predval(&[arguments, &["--format", "html"]].concat());
    html(&["run", "demo/examples/next-release.toml", "--out", "next"]).exits(0);
    html(&["compare", "out", "next", "--out", "review"]).exits(0);

    let reports = ["out/report.html", "review/report.html"];
    drive(&lab, "pages", &reports);
    drive(&lab, "pages", &["out/summary.html", "review/summary.html"]);
    drive(&lab, "printing", &reports);
}

#[test]
#[ignore = "needs Chromium, axe-core, and Playwright for Python"]
fn a_crowded_report_that_is_not_met_keeps_its_signatures_on_page_one() {
    let lab = crowded();
    drive(&lab, "printing", &["out/report.html"]);
    drive(&lab, "pages", &["out/report.html", "out/summary.html"]);
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn tables_can_be_searched_sorted_copied_saved_and_printed() {
    let lab = awkward();
    drive(&lab, "tables", &["out/report.html"]);
    drive(&lab, "printing", &["out/report.html"]);
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn a_typed_score_marks_the_row_that_the_rule_gives() {
    let mut policy = String::from(
        "range = [0, 1]
        [[predictor]]
        name = 'U'
        column = 'score'
        pathogenic = '>= 0.6'
        [[policy]]
        name = 'ours'
        [[policy.rule]]
        genes = ['BRCA1']
        residues = ['2-101']
        evidence = [{ points = 1, all = { T = '>= 0.5' } }]
        [[policy.rule]]
        genes = ['BRCA1']
        evidence = []
        [[policy.rule]]
        genes = ['TP53']
        evidence = [{ points = 1, all = { T = '>= 0.5', U = '>= 0.6' } }]\n",
    );
    // More rules than two pages hold.
    for gene in 11..=30 {
        policy += &format!(
            "[[policy.rule]]\ngenes = ['G{gene}']\n\
             evidence = [{{ points = 1, all = {{ T = '>= 0.{gene}' }} }}]\n"
        );
    }
    policy += "[[policy.rule]]
        evidence = [
          { points = 2, all = { T = '> 0.9' } },
          { points = 1, all = { T = '>= 0.7' } },
          { points = -1, all = { T = '<= 0.2' } },
        ]";

    let mut data = String::from("id,class,score\n");
    for residue in 10..40 {
        data += &format!("BRCA1:p.Arg{residue}His,P,0.8\nMYH7:p.Arg{residue}His,B,0.1\n");
    }
    let lab = Lab::with(&config("variant = ['id']", &policy), data);
    lab.run_into("policy").exits(0);
    lab.write(
        "config.toml",
        config("variant = ['id']", "benign = '< 0.2'"),
    );
    lab.run_into("predictor").exits(0);

    drive(
        &lab,
        "scores",
        &["policy/summary.html", "predictor/summary.html"],
    );
}
