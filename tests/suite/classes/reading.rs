//! The column of codes, from the laboratory's files to the run folder.

use super::*;
use crate::run_folder::forge;

fn fingerprint(lab: &Lab) -> String {
    let printed = lab.predval(&["check"]).exits(0).stdout;
    printed.split("Fingerprint: ").nth(1).unwrap().into()
}

#[test]
fn every_fault_is_named_with_its_place_and_fix() {
    let lab = study("", "");
    lab.replace("data.csv", "PVS1; PS3", "PVS2; PS3_Weak");
    lab.replace("data.csv", "BP1; PP3", "BP1; PP3_not_met");
    lab.replace("data.csv", "0.1,BS1,", "high,BS1 BS1,");

    lab.refuses(&[
        "unknown ACMG code \"PVS2\", in the cell \"PVS2; PS3_Weak\"",
        "unknown strength in \"PS3_Weak\"",
        "data.csv",
        "line 9",
        "codes",
        "list only the codes that were met",
        "\"BS1\" is given twice",
        "\"high\"",
    ]);
}

#[test]
fn a_row_that_is_dropped_cannot_stop_the_run() {
    let lab = study("[[dataset.filter]]\ncolumn = 'lab'\ndrop = ['old']", "");
    lab.write(
        "data.csv",
        format!("{DATA}p1,P,0.95,see notes,old\nx,P,0.9,?,old\n"),
    );

    lab.run().exits(0);
    assert_eq!(sizes(&lab), [3.0, 2.0]);
}

#[test]
fn keeping_circular_labels_needs_codes() {
    Lab::with(&config("keep_circular = true", ""), DATA).refuses(&["keep_circular", "codes ="]);
}

#[test]
fn rows_that_differ_are_not_chosen_between() {
    let more = "p1,P,0.95,PS3 PM2sup PP3,again\nu1,VUS,0.95,PM4,same\nb3,LB,0.1,.,blank\n";
    let (header, rows) = DATA.split_once('\n').unwrap();

    let fingerprints = [format!("{DATA}{more}"), format!("{header}\n{more}{rows}")].map(|data| {
        let lab = Lab::with(&config(CODED, POLICIES), data);
        lab.run()
            .exits(0)
            .says(&["1 variant has rows whose ACMG codes give different points"]);

        // One of the rows of p1 needs its PP3.
        assert_eq!(sizes(&lab), [2.0, 2.0]);
        assert_eq!(
            lines(&lab.table("code_disagreements"), "variant reason"),
            ["p1 rows_differ", "p5 codes_disagree"]
        );
        lab.predval(&["verify", "out"]).exits(0);
        fingerprint(&lab)
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
}

#[test]
fn the_fingerprint_covers_points_and_not_spelling_or_order() {
    let of = |rows: &str| {
        let data = format!("class,score,codes\nP,0.9,PVS1\nB,0.1,BA1\n{rows}");
        fingerprint(&Lab::with(&config("codes = 'codes'", ""), data))
    };

    let first = of("VUS,0.5,PM2\nVUS,0.5,PP1\n");
    assert_eq!(first, of("VUS,0.5,pp1\nVUS,0.5,PM2_Moderate\n"));
    assert_ne!(first, of("VUS,0.5,PM2\nVUS,0.5,PP3\n"));
}

#[test]
fn they_may_be_in_a_joined_vcf() {
    let join = format!("{SITE}\ncodes = 'ACMG'\n[[dataset.join]]\npath = 'codes.vcf'");
    let data = "c,p,r,a,class,score\n1,1,A,C,P,0.9\n1,2,A,C,P,0.9\n1,3,A,C,B,0.1\n1,4,A,C,B,0.1\n";
    let lab = Lab::with(&config(&join, ""), data);
    lab.write(
        "codes.vcf",
        "##fileformat=VCFv4.3\n##INFO=<ID=ACMG,Number=.,Type=String,Description=\"\">\n\
         #CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n\
         1\t1\t.\tA\tC\t.\t.\tACMG=PM3_Very%20Strong%3BPP3\n\
         1\t2\t.\tA\tC\t.\t.\tACMG=PS3,_PP1\\x3bPP3\n\
         1\t3\t.\tA\tC\t.\t.\tACMG=.\n\
         1\t9\t.\tA\tC\t.\t.\tACMG=nonsense\n",
    );

    lab.run().exits(0);
    assert_eq!(sizes(&lab), [1.0, 2.0]);
}

#[test]
fn a_file_of_one_class_may_lack_them() {
    let files = "files = [{ path = 'data.csv' }, { path = 'common.csv', label = 'benign' }]";
    let lab = study("", "");
    lab.replace("config.toml", "path = 'data.csv'", files);
    lab.write("common.csv", "id,score,lab\ng1,0.1,\n");

    lab.run().exits(0);
    assert_eq!(sizes(&lab), [3.0, 3.0]);
}

#[test]
fn a_record_with_impossible_codes_is_refused() {
    for (old, new) in [
        ("known,4,0,2,2", "known,99,0,2,2"),
        ("known,4,0,2,2", "known,4,0,2,6"),
    ] {
        let lab = study("", POLICIES);
        lab.run().exits(0);
        forge(&lab, "out/record/variants-1.csv", old, new);

        let outcome = lab.predval(&["render", "out", "--out", "again", "--format", "html"]);
        outcome.exits(1).says(&["variants-1.csv"]);
    }
}
