//! Each command: call the library, keep what it wrote, show what it found.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use jiff::civil::Date;

use super::args::{Cli, Command, Destination, Formats};
use super::disk::Disk;
use super::progress::ProgressBars;
use super::staging::Staging;
use super::{console, plan, show};
use crate::DraftFile;
use crate::report::look;
use crate::{EXAMPLE, Host, Output, Problem, Rename, Result, Sink, digest, record};

const HOST: Host<'static> = Host {
    files: &Disk,
    progress: &ProgressBars,
};

/// How a command that finished came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    /// All is well, or nothing was asked.
    Yes,
    /// A requirement is not shown to hold.
    No,
}

impl Conclusion {
    fn of(passes: bool) -> Self {
        if passes {
            Conclusion::Yes
        } else {
            Conclusion::No
        }
    }
}

/// Carries out a command.
pub fn dispatch(command: Command) -> Result<Conclusion> {
    match command {
        Command::Run {
            config,
            destination,
        } => return run(&config, destination),
        Command::Demo { dir, formats } => return demo(&dir, formats),
        Command::Compare {
            runs,
            rename,
            retired,
            destination,
        } => return compare(&runs, rename, &retired, destination),
        Command::Verify { run } => return verify(&run),
        Command::Selftest {
            answers,
            destination,
        } => return selftest(answers.as_deref(), destination),

        Command::Init {
            data,
            out,
            sheet,
            predictor,
        } => init(&with_sheets(&data, &sheet), &predictor, &out)?,
        Command::Plan(arguments) => plan::run(arguments)?,
        Command::Check { config } => console::show(&digest::check(&crate::check(HOST, &config)?)),
        Command::Render {
            run,
            out,
            templates,
            formats,
        } => render(&run, templates.as_deref(), out, formats)?,
        Command::Cost {
            file,
            prevalence,
            destination,
        } => cost(&file, &prevalence, destination)?,
        Command::Predictors => show::presets(crate::catalogue::presets()),
        Command::Policy { genes } => show::panel_policy(&crate::panel_policy(&genes)?),
        Command::Templates { dir } => templates(&dir)?,
        Command::Schema => console::print_bytes(&record::json(&crate::schema())),
        Command::Completions { shell } => completions(shell),
    }
    Ok(Conclusion::Yes)
}

fn run(config: &Path, destination: Destination) -> Result<Conclusion> {
    let (outcome, folder) = write_folder(destination, "run", |output| {
        crate::run(HOST, config, output)
    })?;

    console::show(&digest::run(&outcome));
    show::written(&outcome.written, &folder);
    Ok(Conclusion::of(outcome.passes()))
}

fn demo(folder: &Path, formats: Formats) -> Result<Conclusion> {
    let staging = Staging::named(folder)
        .map_err(|problem| problem.hint("name a new or empty folder for the example"))?;
    write_texts(staging, &EXAMPLE)?;

    let answer = run(
        &folder.join("config.toml"),
        Destination {
            out: Some(folder.join("runs/baseline")),
            formats,
        },
    )?;
    console::print(format!(
        "\nThe study is in {}. To see a re-evaluation, go there and run:\n  \
         predval run examples/next-release.toml --out runs/next\n  \
         predval compare runs/baseline runs/next --out runs/review",
        folder.display()
    ));
    Ok(answer)
}

fn compare(
    runs: &[PathBuf],
    mut renames: Vec<Rename>,
    retired: &[String],
    destination: Destination,
) -> Result<Conclusion> {
    renames.extend(retired.iter().map(|name| Rename::retired(name)));
    let (outcome, folder) = write_folder(destination, "compare", |output| {
        crate::compare(HOST, runs, &renames, output)
    })?;

    console::show(&digest::comparison(&outcome));
    show::written(&outcome.written, &folder);
    Ok(Conclusion::of(outcome.passes()))
}

fn verify(folder: &Path) -> Result<Conclusion> {
    let verification = crate::verify(HOST, folder)?;

    console::show(&digest::verification(&verification));
    Ok(Conclusion::of(verification.passes()))
}

fn selftest(answers: Option<&Path>, destination: Destination) -> Result<Conclusion> {
    let (outcome, folder) = write_folder(destination, "selftest", |output| {
        crate::selftest(HOST, answers, output)
    })?;

    console::show(&digest::selftest(&outcome.cases));
    show::written(&outcome.written, &folder);
    Ok(Conclusion::of(outcome.passes()))
}

/// A choice of `FILE=NAME` is for that file, and a bare name for all the others.
fn with_sheets(paths: &[PathBuf], choices: &[String]) -> Vec<DraftFile> {
    let choice_for = |path: &Path, choice: &str| {
        let name = choice.strip_prefix(&format!("{}=", path.display()))?;
        Some(name.to_owned())
    };
    let is_bare = |choice: &&String| paths.iter().all(|path| choice_for(path, choice).is_none());
    let for_others = choices.iter().find(is_bare);

    let with_sheet = |path: &PathBuf| {
        let own = choices.iter().find_map(|choice| choice_for(path, choice));
        DraftFile {
            path: path.clone(),
            sheet: own.or(for_others.cloned()),
        }
    };
    paths.iter().map(with_sheet).collect()
}

fn init(files: &[DraftFile], predictors: &[String], config: &Path) -> Result<()> {
    if config.symlink_metadata().is_ok() {
        let problem =
            Problem::new("the config already exists, and is never overwritten").at(config);
        return Err(problem.hint("name another with --out FILE").into());
    }

    let folder = config.parent().unwrap_or(Path::new(""));
    let predictors: Vec<&str> = predictors.iter().map(String::as_str).collect();
    let draft = crate::draft_for(HOST, files, folder, &predictors)?;
    fs::create_dir_all(folder)
        .and_then(|()| File::create_new(config)?.write_all(draft.text.as_bytes()))
        .map_err(|error| Problem::file("write", config, error))?;

    show::draft(&draft, config);
    Ok(())
}

fn render(run: &Path, templates: Option<&Path>, out: PathBuf, formats: Formats) -> Result<()> {
    let destination = Destination {
        out: Some(out),
        formats,
    };
    let (outcome, folder) = write_folder(destination, "render", |output| {
        crate::render(HOST, run, templates, output)
    })?;

    console::print(if outcome.is_original {
        "The documents are the same as the originals."
    } else {
        "The documents differ from the originals, and are marked as re-rendered."
    });
    show::written(&outcome.written, &folder);
    Ok(())
}

fn cost(figures: &Path, prevalences: &[f64], destination: Destination) -> Result<()> {
    let (outcome, folder) = write_folder(destination, "cost", |output| {
        crate::cost(HOST, figures, prevalences, output)
    })?;

    console::show(&digest::cost(&outcome.results.cost));
    show::written(&outcome.written, &folder);
    Ok(())
}

fn templates(folder: &Path) -> Result<()> {
    write_texts(Staging::named(folder)?, &look::OPEN)?;

    console::print(format!(
        "Wrote the default templates to {}\n\
         Edit the blocks and styles you want and delete the rest. \
         Then set templates under [report], or use render --templates.",
        folder.display()
    ));
    Ok(())
}

fn completions(shell: clap_complete::Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "predval", &mut script);
    console::print_bytes(&script);
}

/// Gives a call a folder to write, which appears only if the call succeeds. `command` names it if
/// the user has not.
fn write_folder<T>(
    destination: Destination,
    command: &str,
    call: impl FnOnce(Output<'_>) -> Result<T>,
) -> Result<(T, PathBuf)> {
    let today: Date = jiff::ZonedDateTime::now().date();
    let staging = match &destination.out {
        Some(folder) => Staging::named(folder)?,
        None => Staging::numbered(format!("runs/{today}-{command}")),
    };

    let outcome = call(Output {
        sink: &staging,
        formats: &destination.formats.format,
        today,
    })?;
    Ok((outcome, staging.finish()?))
}

fn write_texts(staging: Staging, files: &[(&str, &str)]) -> Result<(), Problem> {
    for (name, text) in files {
        staging.write(name, &mut |out| out.write_all(text.as_bytes()))?;
    }
    staging.finish().map(drop)
}
