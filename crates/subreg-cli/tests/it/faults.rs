//! Bad input, limits and failed runs.

use crate::shell::{Shell, text};

#[test]
fn an_error_gives_the_file_and_the_line() {
    let shell = Shell::new();
    shell.write(
        "bad.tsv",
        "string\tlabel\nab\ttrue\nba\tfalse\nbb\tperhaps\n",
    );
    shell.refuses("subreg train bad.tsv", &["bad.tsv", "4", "perhaps"]);
    shell.write("one.csv", "word,borrowed\nab,no\nba,no\n");
    shell.refuses("subreg train one.csv", &["one.csv", "--label-column none"]);
    shell.write("bad.subreg", "alphabet: a b\n\n!<a b");
    shell.refuses("subreg classify bad.subreg", &["bad.subreg", "line 3"]);
    shell.refuses("subreg eval absent.json data.tsv", &["absent.json"]);
}

#[test]
fn a_tier_is_checked_against_the_symbols() {
    let shell = Shell::new();
    shell.write("g.csv", "ɡa,1\naɡ,0\n");
    shell.write("g.subreg", "alphabet: a ɡ\n!<a ɡ>");
    for command in [
        "train g.csv",
        "features g.csv",
        "separable g.csv",
        "classify g.subreg",
    ] {
        let refused = format!("subreg {command} --class tsl:2:aɡ");
        shell.refuses(&refused, &["no symbol of the tier"]);
        let warning = text(
            shell
                .run(&format!("subreg {command} --class 'tsl:2:a g'"))
                .stderr,
        );
        assert!(warning.contains("but has `ɡ` (U+0261)"), "{warning}");
    }
}

#[test]
fn the_budget_is_named_and_applies_to_loading() {
    let shell = Shell::new();
    shell.write(
        "n.att",
        "0 0 a\n0 0 b\n0 1 a\n1 2 a\n1 2 b\n2 3 a\n2 3 b\n3\n",
    );
    for command in [
        "compile n.att",
        "equiv n.att n.att",
        "classify rule.subreg",
        "generate rule.subreg",
    ] {
        let command = format!("subreg {command} --budget 2");
        shell.refuses(&command, &["--budget is too low"]);
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let shell = Shell::new();
    shell.ok("ln -s data.tsv link.tsv");
    let before = shell.ok("cat data.tsv rule.subreg");
    for command in [
        "train data.tsv -o ./data.tsv",
        "train data.tsv -o link.tsv",
        "train - -o data.tsv < data.tsv",
        "report rule.subreg data.tsv -o data.tsv",
        "features data.tsv --class sl:2 -o data.tsv",
        "generate rule.subreg -o rule.subreg",
    ] {
        shell.refuses(&format!("subreg {command}"), &["also an input"]);
    }
    assert_eq!(shell.ok("cat data.tsv rule.subreg"), before);
}

/// A limit on the size of files kills the run in the middle of its write or, if the signal is
/// ignored, fails the write as a full disk does.
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let shell = Shell::new();
    shell.write("out", "old");
    for signal in ["trap '' XFSZ", "ulimit -c 0"] {
        for command in [
            "train data.tsv --learner logistic --class sl:3",
            "generate rule.subreg -n 1000",
            "report rule.subreg data.tsv",
        ] {
            let output = shell.run(&format!("{signal}; ulimit -f 1; subreg {command} -o out"));
            assert!(!output.status.success(), "{command}");
            assert_eq!(shell.read("out"), "old");
        }
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_stream_quietly() {
    let script = "yes sasi | (subreg -q predict rule.subreg; echo $? > status) | head -n 2";
    let shell = Shell::new();
    let output = shell.run(script);
    assert_eq!(text(output.stdout).lines().count(), 2);
    assert_eq!([text(output.stderr), shell.read("status")], ["", "0\n"]);
}

#[test]
#[cfg(target_os = "linux")]
fn limits_refuse_within_a_gibibyte() {
    let shell = Shell::new();
    shell.write(
        "wide.subreg",
        "alphabet: a b c d e f g h i j k l m n o p\n<^ a>",
    );
    shell.ok("subreg generate wide.subreg -n 200 --length 500 -o long.tsv");
    shell.write(
        "huge.tsv",
        &format!("{}\ttrue\nb\tfalse\n", "a".repeat(10_000_001)),
    );
    shell.write(
        "deep.subreg",
        &format!("alphabet: a\n{}<a>", "(".repeat(100_000)),
    );
    let primes = [101, 103, 107, 109].iter().zip('a'..);
    let rules: String = primes
        .map(|(n, symbol)| format!("<{symbol}> % {n} = 0\n"))
        .collect();
    shell.write("primes.subreg", &format!("alphabet: a b c d\n{rules}"));

    for (command, cause) in [
        (
            "train long.tsv --class pt:8 --learner logistic",
            "subsequences",
        ),
        (
            "train long.tsv --class pt:8 --learner attested",
            "subsequences",
        ),
        ("features long.tsv --class pt:8", "subsequences"),
        ("train long.tsv --class sl:1000000", "1000000"),
        ("train huge.tsv", "symbols in one string"),
        ("classify deep.subreg", "nesting"),
        ("compile primes.subreg -o primes.att", "states"),
        ("generate rule.subreg -n 10000000000", "sample"),
    ] {
        shell.refuses(&capped(command), &[cause]);
    }
    // Rules need no list of all the subsequences.
    let found = shell.run(&capped("train long.tsv --class pt:8"));
    assert!(
        matches!(found.status.code(), Some(0 | 2)),
        "{}",
        text(found.stderr)
    );
}

/// The cap is on address space, of which each thread reserves some.
#[cfg(target_os = "linux")]
fn capped(command: &str) -> String {
    format!("ulimit -v 1048576; RAYON_NUM_THREADS=2 subreg {command}")
}
