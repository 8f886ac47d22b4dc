//! Checks that the crates work for someone who does not have this checkout.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

use crate::shell::{command, output, root, run as run_in};

const CARGO: &str = env!("CARGO");
const LAYERED: [&str; 4] = [
    "subreg-core",
    "subreg-classes",
    "subreg-linear",
    "subreg-synth",
];
/// What a user of the layered crates must not have to build.
const HEAVY: [&str; 6] = ["anyhow", "calamine", "clap", "indicatif", "plotters", "zip"];

const SAMPLE: &str = "docs/examples/sibilants.tsv";
const RULE: &str = "!<s .. ʃ>";
const MAIN_JOB: &str = r#"
fn main() -> Result<(), subreg::Error> {
    let table = subreg::Reader::new().read("sample.tsv")?;
    println!("{}", subreg::Trainer::new().train(table.dataset())?);
    Ok(())
}"#;

/// Package the crates, then use the packages and the last commit as a dependency and as a binary.
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    fs::copy(root().join(SAMPLE), outside.join("sample.tsv"))?;

    let patches = unpack(outside)?;
    fs::create_dir(outside.join(".cargo"))?;
    // The patches stand in for the registry, which does not have this version yet.
    fs::write(outside.join(".cargo/config.toml"), patches)?;
    let version = format!("\"{}\"", version()?);
    as_user(outside, &version, &["--path", "subreg-cli"])?;
    layered_crates_are_light(outside, &version)?;
    println!("the packages work as a dependency and as a binary");

    fs::remove_dir_all(outside.join(".cargo"))?;
    let url = format!("file://{}", root().display());
    as_user(
        outside,
        &format!("{{ git = {url:?} }}"),
        &["--git", &url, "subreg-cli"],
    )?;
    println!("the git URL works as a dependency and as a binary");
    Ok(())
}

fn version() -> Result<String> {
    let id = run_in(root(), &[CARGO, "pkgid", "subreg"])?;
    Ok(id
        .trim()
        .rsplit(['#', '@'])
        .next()
        .unwrap_or_default()
        .into())
}

/// Unpacks each crate's package into `outside`, and gives the configuration that points to them.
fn unpack(outside: &Path) -> Result<String> {
    // Each package is built below, as its users will build it.
    cargo(root(), &["package", "--no-verify", "--allow-dirty"])?;
    let (version, mut patches) = (version()?, String::from("[patch.crates-io]\n"));
    for entry in fs::read_dir(root().join("crates"))? {
        let name = entry?.file_name().display().to_string();
        let archive = root().join(format!("target/outside/package/{name}-{version}.crate"));
        let directory = outside.join(&name);
        fs::create_dir(&directory)?;
        run_in(
            &directory,
            &[
                "tar",
                "--strip-components=1",
                "-xf",
                &archive.display().to_string(),
            ],
        )?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            ensure!(directory.join(file).is_file(), "{name} lacks {file}");
        }
        if name != "subreg-cli" {
            patches += &format!("{name} = {{ path = {directory:?} }}\n");
        }
    }
    Ok(patches)
}

/// Runs the main job from a program that depends on `source`, and from an installed binary.
fn as_user(outside: &Path, source: &str, install: &[&str]) -> Result<()> {
    program(outside, &format!("subreg = {source}"), MAIN_JOB)?;
    let from_library = cargo(outside, &["run", "--manifest-path", "user/Cargo.toml"])?;
    ensure!(
        from_library.contains(RULE),
        "the library printed {from_library}"
    );

    cargo(
        outside,
        &[&["install", "--debug", "--force", "--root", "."], install].concat(),
    )?;
    let binary = outside.join("bin/subreg").display().to_string();
    let from_binary = run_in(outside, &[&binary, "train", "sample.tsv"])?;
    ensure!(
        from_binary.contains(RULE),
        "the binary printed {from_binary}"
    );
    Ok(())
}

fn layered_crates_are_light(outside: &Path, version: &str) -> Result<()> {
    let dependencies = LAYERED.map(|name| format!("{name} = {version}")).join("\n");
    program(outside, &dependencies, "fn main() {}")?;
    let tree = cargo(&outside.join("user"), &["tree", "--prefix", "none"])?;
    for name in tree.lines().filter_map(|line| line.split(' ').next()) {
        ensure!(!HEAVY.contains(&name), "the layered crates pull in {name}");
    }
    Ok(())
}

fn program(outside: &Path, dependencies: &str, main: &str) -> Result<()> {
    let package = "[package]\nname = \"user\"\nedition = \"2024\"";
    fs::create_dir_all(outside.join("user/src"))?;
    fs::write(
        outside.join("user/Cargo.toml"),
        format!("{package}\n[dependencies]\n{dependencies}"),
    )?;
    Ok(fs::write(outside.join("user/src/main.rs"), main)?)
}

/// Every build shares one directory and has no optimisation, to be quick.
fn cargo(directory: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = command(directory, &[&[CARGO], arguments].concat());
    cargo.env("CARGO_TARGET_DIR", root().join("target/outside"));
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    output(cargo.env("CARGO_PROFILE_DEV_DEBUG", "false"))
}
