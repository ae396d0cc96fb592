//! Which rows count: missense variants, real alleles, and one genome build.

use crate::lab::*;
use crate::names::removals;

/// Two missense variants, and then `rows` of `name,kind,class,score`.
fn typed(dataset: &str, rows: &str) -> Lab {
    let data = format!(
        "name,kind,class,score\n1-1-G-A,Missense,P,1\n1-2-G-A,missense variant,B,0\n{rows}"
    );
    Lab::with(
        &config(&format!("variant = {{ name = 'name' }}\n{dataset}"), ""),
        data,
    )
}

fn reasons(lab: &Lab) -> Vec<String> {
    lab.run().exits(0);
    lines(&lab.table("flow")[1..], "reason removed")
}

#[test]
fn a_consequence_decides_and_failing_that_a_name_or_the_alleles() {
    let lab = typed(
        "",
        "1-3-G-A,stop_gained,P,1\n1-4-G-A,Synonymous,B,0\n1-5-G-A,splice_region_variant&missense_variant,P,1\n\
         G:p.Arg5*,,P,1\nG:c.9+1G>A,,P,1\nG:p.Met1Val,,P,1\n1-6-GA-G,,P,1\nG:c.7+1G>A,missense,P,1\n",
    );

    assert_eq!(
        reasons(&lab),
        [
            "Not missense, by kind 2",
            "Not missense, by its name 2",
            "Not missense, by its alleles 1"
        ]
    );
    assert_eq!(lab.metric("n_pathogenic"), 4.0);
    assert_has(
        &lab.words("out/report.html"),
        &[
            "Missense, as the files show.",
            "The results hold for missense variants",
        ],
    );
    assert!(!lab.words("out/summary.html").contains("not checked"));
}

#[test]
fn the_documents_say_when_the_type_was_not_checked_or_not_limited() {
    let rows = "1-3-G-A,stop_gained,P,1\n1-4-G-A,,B,0\n";
    for (lab, in_report, in_summary) in [
        (
            typed("", rows),
            "not checked for 1 of 3 variants",
            "it was not checked that all the tested variants are missense",
        ),
        (
            typed("variant_types = 'any'", rows),
            "not limited to missense",
            "include variants that are not missense",
        ),
        (
            Lab::with(&config("", ""), "class,score\nP,1\nB,0\n"),
            "Not checked: nothing that was read shows it",
            "it was not checked that the tested variants are missense",
        ),
    ] {
        lab.run().exits(0);
        let report = lab.words("out/report.html");

        assert_has(&report, &[in_report]);
        assert!(!report.contains("The results hold for missense variants"));
        assert_has(&lab.words("out/summary.html"), &[in_summary]);
    }
    assert!(reasons(&typed("variant_types = 'any'", rows)).is_empty());
}

#[test]
fn the_config_may_name_the_column() {
    let data = "worst,ours,mechanism,class,score\nstop_gained,missense,nonsense,P,1\n\
                missense_variant,missense,nonsense,B,0\nmissense_variant,kaputt,missense,P,1\n\
                missense_variant,missense,nonsense,P,1\n";
    let lab = |dataset: &str| Lab::with(&config(dataset, ""), data);

    assert_eq!(reasons(&lab("")), ["Not missense, by worst 1"]);
    assert_eq!(
        reasons(&lab("consequence = 'ours'")),
        ["Not missense, by ours 1"]
    );
    lab("consequence = 'class'").refuses(&["no cell in the column of consequences says missense"]);
}

#[test]
fn a_joined_file_shows_the_type_of_only_the_variants_that_it_has() {
    let data = "c,p,r,a,class\n1,1,G,A,P\n1,2,G,A,B\n1,3,G,A,P\n1,4,G,A,P\n";
    let lab = Lab::with(
        &config(&format!("{SITE}\njoin = [{{ path = 's.csv' }}]"), ""),
        data,
    );
    lab.write(
        "s.csv",
        "c,p,r,a,aaref,aaalt,aapos,score\n1,1,G,A,A,T,5,1\n1,2,G,A,A,T,6,0\n1,3,G,A,W,X,7,1\n",
    );

    assert_eq!(reasons(&lab), ["Not missense, by its name 1"]);
    assert_eq!(
        (lab.metric("tp"), lab.metric("no_call_pathogenic")),
        (1.0, 1.0)
    );
}

#[test]
fn coverage_is_given_before_a_filter_drops_what_a_join_lacks() {
    let lab = |choice: &str| {
        let dataset = format!(
            "variant = ['id']\njoin = [{{ path = 's.csv' }}]\n\
             filter = [{{ column = 'af', keep = ['< 0.5'], unmatched = '{choice}' }}]"
        );
        let lab = Lab::with(
            &config(&dataset, ""),
            "id,class\na,P\nb,B\nc,B\nd,P\ne,P\nf,VUS\n",
        );
        lab.write("s.csv", "id,af,score\na,0,1\nb,0,0\nc,0,\n");
        lab
    };

    let dropping = lab("drop");
    dropping
        .run()
        .exits(0)
        .says(&["dropped 2 labelled variants", "60% of 5 variants"]);
    assert_eq!(
        lines(
            &dropping.table("earlier_coverage"),
            "column called variants coverage"
        ),
        ["af 2 5 0.4"]
    );
    assert_has(
        &dropping.words("out/report.html"),
        &["Coverage before a filter", "40%"],
    );

    let keeping = lab("keep");
    keeping.run().exits(0);
    assert!(keeping.table("earlier_coverage").is_empty());
}

#[test]
fn a_symbolic_allele_is_counted_and_is_no_variant() {
    let data = "c,p,r,a,class,score\n1,1,G,A,P,1\n1,1,G,<NON_REF>,P,1\n1,2,G,*,B,0\n1,2,G,A,B,0\n1,3,G,G]2:5],B,0\n";
    let lab = Lab::with(&config(SITE, ""), data);

    assert_eq!(lab.scores(), ["1-1-G-A 1", "1-2-G-A 0"]);
    assert_eq!(removals(&lab), ["symbolic 3"]);
}

#[test]
fn only_rows_of_the_declared_build_count() {
    let data = "c,p,r,a,Assembly,class,score\n1,1,G,A,GRCh38,P,1\n1,2,G,A,GRCh38,B,0\n\
                1,2,G,A,GRCh37,P,1\n1,3,G,A,GRCh37,B,0\n";
    let lab = |dataset: &str| Lab::with(&config(&format!("{SITE}\n{dataset}"), ""), data);

    assert_eq!(lab("build = 'hg38'").scores(), ["1-1-G-A 1", "1-2-G-A 0"]);
    assert_eq!(lab("build = 'hg19'").scores(), ["1-2-G-A 1", "1-3-G-A 0"]);
    lab("").refuses(&["GRCh37", "GRCh38", "set build"]);
    lab("filter = [{ column = 'Assembly', keep = ['GRCh38'] }]")
        .run()
        .exits(0);
}

#[test]
fn an_accession_or_a_suffix_declares_a_build() {
    let lab = |dataset: &str, last: &str| {
        let data = format!("name,class,score\nNC_000001.11:g.1G>A,P,1\n{last},B,0\n");
        Lab::with(
            &config(&format!("variant = {{ name = 'name' }}\n{dataset}"), ""),
            data,
        )
    };

    lab("", "1_2_G_A_hg38").run().exits(0);
    lab("", "1_2_G_A_hg19").refuses(&["builds differ"]);
    lab("build = 'GRCh37'", "1_2_G_A_hg38").refuses(&["builds differ", "GRCh38"]);
}

#[test]
fn a_column_of_builds_has_no_say_over_hgvs_names() {
    let data = "name,build,class,score\nG:A1T,hg19,P,1\nG:A2T,hg38,B,0\n";
    let lab = Lab::with(&config("variant = { name = 'name' }", ""), data);

    assert_eq!(lab.scores(), ["G:A1T 1", "G:A2T 0"]);
}

#[test]
fn clinvars_summary_needs_no_variant_key() {
    let data = "#AlleleID\tName\tclass\tAssembly\tChromosome\tPositionVCF\tReferenceAlleleVCF\tAlternateAlleleVCF\tscore\n\
                1\tNM_1.1(G):c.1G>A (p.Ala1Thr)\tP\tGRCh37\t1\t9\tG\tA\t1\n\
                1\tNM_1.1(G):c.1G>A (p.Ala1Thr)\tP\tGRCh38\t1\t1\tG\tA\t1\n\
                2\tNM_1.1(G):c.4G>A (p.Ala2Thr)\tB\tGRCh38\t1\t4\tG\tA\t0\n\
                3\tNM_1.1(G):c.9G>A (p.Trp3Ter)\tP\tGRCh38\t1\t9\tG\tA\t1\n\
                4\tGRCh38/hg38 1p36(chr1:1-99)x3\tP\tGRCh38\t1\t-1\tna\tna\t\n";
    let lab = Lab::with(&config("build = 'GRCh38'", ""), data);

    assert_eq!(lab.scores(), ["1-1-G-A 1", "1-4-G-A 0", "1-9-G-A 1"]);
    assert_eq!(
        removals(&lab),
        ["unidentified 1", "other_build 1", "scope 1"]
    );
}

#[test]
fn a_whole_release_of_clinvar_is_sifted_by_the_panel_and_still_counted() {
    let lab = |others: usize| {
        let mut data =
            String::from("id,gene,ClinicalSignificance,score\na,G,P,1\nb,H;G,B,0\nc,,B,0\n");
        for row in 0..others {
            data += &format!("v{row},K,{},\n", ["P", "B", "B", "odd"][row % 4]);
        }
        let config = config(
            "variant = ['id']\nfilter = [{ column = 'gene', keep = ['G'] }]",
            "",
        );
        let lab = Lab::with(&config.replace("'class'", "'ClinicalSignificance'"), data);
        lab.run().exits(0);
        lab
    };
    let flow = |lab: &Lab| {
        lines(
            &lab.table("flow"),
            "removed_pathogenic removed_benign removed_unlabelled remaining",
        )
    };

    let whole = lab(200_000);
    assert_eq!(
        flow(&whole),
        ["0 0 0 200003", "50000 100000 50000 3", "0 1 0 2"]
    );
    assert_eq!(lines(&whole.table("variants"), "variant"), ["a", "b", "c"]);
    whole.predval(&["verify", "out"]).exits(0);

    let extract = lab(4);
    assert_eq!(flow(&extract), ["0 0 0 7", "1 2 1 3", "0 1 0 2"]);
    assert_eq!(extract.table("variants").len(), 7);
}
