//! A scratch directory in which `subreg` is on the path.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// It starts with a copy of `docs/examples`, and of its sibilants as `data.tsv` and `rule.subreg`.
pub(crate) struct Shell(TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.ok(r#"mkdir docs && cp -R "$ROOT/docs/examples" docs/examples"#);
        shell.ok("cp docs/examples/sibilants.tsv data.tsv");
        shell.ok("cp docs/examples/sibilants.subreg rule.subreg");
        shell
    }

    pub(crate) fn run(&self, script: &str) -> Output {
        let programs = Path::new(env!("CARGO_BIN_EXE_subreg")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path());
        command
            .env("PATH", path)
            .env("ROOT", root())
            .output()
            .unwrap()
    }

    /// The standard output of a script that must succeed.
    pub(crate) fn ok(&self, script: &str) -> String {
        let output = self.run(script);
        assert!(output.status.success(), "{script}: {}", text(output.stderr));
        text(output.stdout)
    }

    pub(crate) fn json(&self, script: &str) -> Value {
        self.ok(&format!("{script} --json")).parse().unwrap()
    }

    /// Asserts that a script ends in an error that has each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, script: &str, words: &[&str]) {
        let output = self.run(script);
        let message = text(output.stderr);
        assert_eq!(output.status.code(), Some(2), "{script}: {message}");
        for word in words {
            assert!(message.contains(word), "{script}: {message}");
        }
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

pub(crate) fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}
