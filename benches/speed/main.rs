//! Times the binary on simulated studies: `cargo bench --bench speed [-- scale example cost join
//! index names calibration policy limits]`.
//!
//! It needs GNU time, gzip, bgzip and tabix and, for the comparison, `Rscript` with pROC. See
//! `docs/performance.md`.

mod data;
mod joins;
mod policies;
mod verdicts;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use verdicts::Layout;

const REPEATS: usize = 5;
const PREDVAL: &str = env!("CARGO_BIN_EXE_predval");
const CONSENSUS: &str = "[[consensus]]\nname = 'Pair'\nmembers = ['P1', 'P2']\n\
                         [[consensus]]\nname = 'Three'\nmembers = ['P3', 'P4', 'P5']\nrule = 'majority'\n";
const PROC: &str = "suppressMessages(library(pROC)); d <- read.csv('200000.csv'); \
    y <- as.integer(d$class == 'Pathogenic'); \
    curves <- lapply(d[7:16], function(x) roc(y, x, levels = 0:1, direction = '<')); \
    intervals <- lapply(curves, ci.auc); \
    tests <- combn(curves, 2, function(pair) roc.test(pair[[1]], pair[[2]], paired = TRUE)$p.value)";

struct Bench {
    folder: PathBuf,
}

impl Bench {
    /// Prints the median, the range and the peak memory of a command, and gives the median in
    /// seconds.
    fn time(&self, name: &str, command: &[&str]) -> io::Result<f64> {
        let (mut seconds, mut peak) = (Vec::new(), 0);
        for _ in 0..REPEATS {
            let _ = std::fs::remove_dir_all(self.folder.join("out"));
            let mut timed = Command::new("time");
            timed
                .args(["-f", "%M"])
                .args(command)
                .current_dir(&self.folder)
                .stdout(std::process::Stdio::null());
            let (start, output) = (Instant::now(), timed.output()?);
            seconds.push(start.elapsed().as_secs_f64());
            let errors = String::from_utf8_lossy(&output.stderr);
            let kibibytes = errors
                .lines()
                .last()
                .and_then(|line| line.parse::<u64>().ok());
            peak = peak.max(
                kibibytes
                    .filter(|_| output.status.success())
                    .ok_or(io::Error::other(errors))?,
            );
        }
        seconds.sort_by(f64::total_cmp);
        let [least, median, most] = [0, REPEATS / 2, REPEATS - 1].map(|rank| seconds[rank]);
        println!(
            "{name:<58} {median:7.3} s ({least:.3} to {most:.3}) {:5} MiB",
            peak / 1024
        );
        Ok(median)
    }

    fn run(&self, name: &str, config: &str) -> io::Result<f64> {
        self.time(name, &[PREDVAL, "run", config, "--out", "out"])
    }

    fn check(&self, name: &str, config: &str) -> io::Result<f64> {
        self.time(name, &[PREDVAL, "check", config])
    }

    fn scale(&self) -> io::Result<()> {
        let run = |variants: usize| {
            data::study(
                &self.folder.join(variants.to_string()),
                variants,
                10,
                4,
                CONSENSUS,
            )?;
            self.run(
                &format!("{variants} variants, 10 predictors, 2 rules"),
                &format!("{variants}.toml"),
            )
        };
        let (small, large) = (run(100_000)?, run(1_000_000)?);
        let size = |name: &str| {
            self.folder
                .join("out")
                .join(name)
                .metadata()
                .map(|file| file.len() as f64 / 1e6)
        };
        println!(
            "  {:.1} times; PDF {:.2} MB, HTML {:.2} MB",
            large / small,
            size("report.pdf")?,
            size("report.html")?
        );
        let own = run(200_000)?;
        match self.time(
            "pROC: read, 10 AUCs with intervals, 45 paired tests",
            &["Rscript", "-e", PROC],
        ) {
            Ok(theirs) => println!("  predval takes {:.2} of pROC's time", own / theirs),
            Err(error) => println!("  pROC was not measured: {error}"),
        }
        Ok(())
    }

    fn example(&self) -> io::Result<()> {
        self.run(
            "The example study",
            concat!(env!("CARGO_MANIFEST_DIR"), "/config.toml"),
        )
        .map(drop)
    }

    fn cost(&self) -> io::Result<()> {
        data::published(&self.folder.join("figures.csv"), 65)?;
        let prevalences: Vec<String> = (0..100)
            .map(|step| format!("0.{:03}", 5 + 10 * step))
            .collect();
        let command = [
            PREDVAL,
            "cost",
            "figures.csv",
            "--out",
            "out",
            "--prevalence",
            &prevalences.join(","),
        ];
        self.time("predval cost: 65 classifiers, 100 prevalences", &command)
            .map(drop)
    }

    fn join(&self) -> io::Result<()> {
        let cohort = self.folder.join("cohort");
        data::study(&cohort, 10_000, 1, 3, "")?;
        for rows in [2_000_000, 20_000_000] {
            data::join(&self.folder.join("join"), &cohort, rows)?;
            let own = self.run(
                &format!("10000 variants joined to {rows} gzipped rows"),
                "join.toml",
            )?;
            println!(
                "  {:.2} times the time of gzip",
                own / self.time("gzip -dc", &["gzip", "-dc", "join.gz"])?
            );
        }
        Ok(())
    }

    fn index(&self) -> io::Result<()> {
        let check = |rows: usize| -> io::Result<f64> {
            let folder = format!("index-{rows}");
            joins::indexed(&self.folder.join(&folder), 1000, rows)?;
            let [config, regions, scores] = ["config.toml", "regions.tsv", "scores.tsv.gz"]
                .map(|name| format!("{folder}/{name}"));

            let name = format!("check: 1000 variants joined to {rows} indexed rows");
            let own = self.check(&name, &config)?;
            let theirs = self.time("tabix -R", &["tabix", "-R", &regions, &scores])?;
            println!("  {:.2} times the time of tabix", own / theirs);
            Ok(own)
        };

        let (small, large) = (check(8_000_000)?, check(80_000_000)?);
        println!("  {:.2} times the time of the smaller file", large / small);
        Ok(())
    }

    fn names(&self) -> io::Result<()> {
        joins::named(&self.folder.join("names"), 1_000_000)?;
        let check = |kind: &str| {
            let name = format!("check: 1000000 variants joined by {kind}");
            self.check(&name, &format!("names/{kind}.toml"))
        };

        let (by_position, by_name) = (check("position")?, check("name")?);
        println!("  {:.2} times the time by position", by_name / by_position);
        Ok(())
    }

    fn calibration(&self) -> io::Result<()> {
        let run = |calibrated: usize| {
            let layout = Layout {
                variants: 100_000,
                datasets: 1,
                predictors: 3,
                genes: 200,
                strata: 5,
                calibrated,
            };
            layout.write(&self.folder.join("local"))?;
            let name =
                format!("100000 variants, 200 genes, 5 strata: {calibrated} of 3 calibrated");
            self.run(&name, "local.toml")
        };

        let (without, with) = (run(0)?, run(3)?);
        println!("  calibration adds {:.2} s", with - without);
        Ok(())
    }

    fn policy(&self) -> io::Result<()> {
        policies::write(&self.folder.join("policy"), 1_000_000)?;
        let run = |kind: &str| {
            let name = format!("1000000 variants, 3 predictors, {kind} 150 rules");
            self.run(&name, &format!("policy/{kind}.toml"))
        };

        let (without, with) = (run("without")?, run("with")?);
        println!("  the policy adds {:.0}%", 100.0 * (with / without - 1.0));
        Ok(())
    }

    /// The largest results that each limit allows.
    fn limits(&self) -> io::Result<()> {
        let by_stratum = Layout {
            variants: 60_000,
            datasets: 1,
            predictors: 19,
            genes: 5000,
            strata: 525,
            calibrated: 19,
        };
        let by_predictor = Layout {
            variants: 1000,
            datasets: 2,
            predictors: 150,
            genes: 330,
            strata: 32,
            calibrated: 150,
        };
        let by_dataset = Layout {
            datasets: 20,
            predictors: 15,
            calibrated: 15,
            ..by_predictor
        };

        for layout in [by_stratum, by_predictor, by_dataset] {
            layout.write(&self.folder.join("largest"))?;
            let Layout {
                datasets,
                predictors,
                strata,
                ..
            } = layout;
            let name = format!("{datasets} datasets, {predictors} predictors, {strata} strata");
            self.run(&name, "largest.toml")?;

            std::fs::rename(self.folder.join("out"), self.folder.join("kept"))?;
            let verified = self.time("  verify", &[PREDVAL, "verify", "kept"]);
            std::fs::remove_dir_all(self.folder.join("kept")).and(verified)?;
        }
        Ok(())
    }
}

type Part = fn(&Bench) -> io::Result<()>;

fn main() -> io::Result<()> {
    let bench = Bench {
        folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed"),
    };
    std::fs::create_dir_all(&bench.folder)?;
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let parts: [(&str, Part); 9] = [
        ("scale", Bench::scale),
        ("example", Bench::example),
        ("cost", Bench::cost),
        ("join", Bench::join),
        ("index", Bench::index),
        ("names", Bench::names),
        ("calibration", Bench::calibration),
        ("policy", Bench::policy),
        ("limits", Bench::limits),
    ];
    let mut chosen = parts
        .iter()
        .filter(|part| wanted.is_empty() || wanted.iter().any(|name| name == part.0));
    chosen.try_for_each(|(_, part)| part(&bench))
}
