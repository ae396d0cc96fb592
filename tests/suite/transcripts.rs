//! Which transcript's score, and which strand's allele, a variant gets.

use crate::lab::*;

/// A pathogenic variant with these CSQ `entries`, beside a benign one with the last of them.
fn with_entries(dataset: &str, fields: &str, entries: &[&str]) -> Lab {
    let entries: Vec<String> = entries.iter().map(|entry| format!("A|{entry}")).collect();
    let data = format!(
        "##fileformat=VCFv4.2\n\
         ##INFO=<ID=CSQ,Number=.,Type=String,Description=\"From VEP. Format: Allele|{fields}\">\n\
         #CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n\
         1\t1\tNM_2.1:c.1G>A\tG\tA\t.\t.\tclass=P;CSQ={}\n1\t2\t.\tG\tA\t.\t.\tclass=B;CSQ={}\n",
        entries.join(","),
        entries[entries.len() - 1]
    );
    Lab::with(&config(dataset, ""), data)
}

#[track_caller]
fn score(dataset: &str, fields: &str, entries: &[&str]) -> String {
    with_entries(dataset, fields, entries).scores()[0].replace("1-1-G-A ", "")
}

const MARKS: &str =
    "Consequence|SYMBOL|Feature|MANE_SELECT|MANE_PLUS_CLINICAL|CANONICAL|PICK|score";

#[test]
fn marks_decide_in_their_order() {
    let entries = [
        "missense_variant|G|ENST5|NM_5||||0.5",
        "missense_variant|G|ENST4||NM_4|||0.4",
        "missense_variant|G|ENST3|||YES||0.3",
        "missense_variant|G|NM_2.3|||||0.2",
        "missense_variant|G|ENST1||||1|0.1",
        "missense_variant|G|ENST0|||||0",
    ];

    for (first, expected) in ["0.5", "0.4", "0.3", "0.2", "0.1"].into_iter().enumerate() {
        assert_eq!(score("", MARKS, &entries[first..]), expected);
    }
    with_entries("transcript = []", MARKS, &entries).refuses(&["several_scores"]);
}

#[test]
fn a_transcript_with_no_codon_there_gives_way_only_to_another_gene_or_a_clinical_exon() {
    let mane = "intron_variant|G|ENST1|NM_1||YES||";

    assert_eq!(
        score("", MARKS, &[mane, "missense_variant|H|ENST7|||||0.7"]),
        "0.7"
    );
    assert_eq!(
        score("", MARKS, &[mane, "missense_variant|G|ENST7||NM_7|||0.7"]),
        "0.7"
    );
    with_entries("", MARKS, &[mane, "missense_variant|G|ENST7|||||0.7"])
        .refuses(&["no pathogenic variant", "Not missense, by consequence"]);
}

#[test]
fn a_row_takes_its_own_entry_of_dbnsfps_lists() {
    let fields = "Feature|MANE_SELECT|Ensembl_transcriptid|VEP_canonical|REVEL_score";
    let revel = |entry: &str| {
        let lab = with_entries("", fields, &[entry, "NM_8||ENST9&ENST1|YES&.|0.8&0.8"]);
        lab.replace("config.toml", "'score'", "'REVEL_score'");
        lab.scores().remove(0)
    };

    assert_eq!(
        revel("NM_1.4|ENST1.5|ENST9&ENST1|YES&.|0.1&0.9"),
        "1-1-G-A 0.9"
    );
    assert_eq!(
        revel("ENST1|NM_1.4|ENST1&ENST9|.&YES|0.9&0.1"),
        "1-1-G-A 0.9"
    );
}

#[test]
fn where_nothing_marks_a_transcript_the_report_says_what_decided() {
    let lab = |mark: &str| {
        let entries = [&format!("ENST1|{mark}|0.9")[..], "ENST3||0.1"];
        with_entries(
            "several_scores = 'most-damaging'",
            "Feature|CANONICAL|score",
            &entries,
        )
    };
    let warning = "nothing marks one of those. So the choice among several scores (most damaging) decided 1 call of T.";

    let unmarked = lab("");
    unmarked.predval(&["check"]).exits(0).says(&[warning]);
    unmarked.run().exits(0);
    let report = unmarked.words("out/report.html");
    assert_has(&report, &[warning, "none marked for 1"]);
    assert!(!report.contains("mane, then canonical"));

    let marked = lab("YES");
    marked.run().exits(0);
    let report = marked.words("out/report.html");
    assert_has(
        &report,
        &["the canonical one for 1", "mane, then canonical"],
    );
    assert!(!report.contains("nothing marks"));
}

/// The score of a variant in VEP's table, whose `rows` are `uploaded allele feature strand codons`,
/// from a file in which A has 0.1 and T has 0.9.
#[track_caller]
fn score_by_allele(rows: &[&str]) -> String {
    let mut data =
        String::from("#Uploaded_variation\tAllele\tFeature\tSTRAND\tCodons\tLocation\tclass\n");
    for row in rows {
        data += &format!("{}\t1:5\tP\n", row.replace(' ', "\t"));
    }
    data += "rs1\tA\tNM_9\t1\t-\t1:9\tB\n";

    let lab = Lab::with(
        &config(&format!("join = [{{ path = 's.csv', {SITE} }}]"), ""),
        data,
    );
    lab.write(
        "s.csv",
        "c,p,r,a,score\n1,5,C,A,0.1\n1,5,C,T,0.9\n1,9,G,A,0\n",
    )
    .run()
    .exits(0);
    find(&lab.table("variants"), &[("label", "pathogenic")])["T_score"].clone()
}

#[test]
fn the_uploaded_name_and_the_strand_settle_veps_allele() {
    for (rows, expected) in [
        (&["NM_1.1:c.28G>A A NM_1.1 -1 -"][..], "0.9"),
        // As the web download writes it.
        (&["NM_1.1:c.28G>A T NM_1.1 -1 -"], "0.9"),
        (&["NM_1.1:c.28C>A A NM_1.1 1 -"], "0.1"),
        (
            &[
                "NM_1.1:c.28G>A A NM_7.1 1 -",
                "NM_1.1:c.28G>A A NM_1.1 -1 -",
            ],
            "0.9",
        ),
        (
            &[
                "NM_1.1:c.28C>A A NM_7.1 -1 -",
                "NM_1.1:c.28C>A A NM_1.1 1 -",
            ],
            "0.1",
        ),
        (&["G:p.Ala10Thr A NM_1.1 -1 Gcc/Acc"], "0.9"),
        (&["1_5_C/A A NM_1.1 -1 -"], "0.1"),
        // Nothing settles these.
        (&["NM_1.1:c.28G>A A NM_1.1 - -"], ""),
        (&["G:p.Ala10Thr A NM_1.1 -1 -"], ""),
    ] {
        assert_eq!(score_by_allele(rows), expected, "{rows:?}");
    }
}
