//! OpenFST's and Graphviz's own programs read what we write, and we read what they write.

use std::{fs, path::Path, process::Command};

use proptest::prelude::*;
use subreg_automata::{DEFAULT_BUDGET, Dfa};

use crate::{
    att::{nfa, over_symbols},
    strategies::*,
};

fn shell(directory: &Path, script: &str) -> String {
    let mut command = Command::new("bash");
    let output = command.args(["-eo", "pipefail", "-c", script]);
    let output = output.current_dir(directory).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{script}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

fn directory_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(directory.path().join(name), text).unwrap();
    }
    directory
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    #[ignore = "needs OpenFST's tools"]
    fn peer_openfst_minimises_to_the_same_automaton(nfa in nfa()) {
        let (text, symbols) = (nfa.text(str::to_owned), "<eps> 0\na 1\nb 2\n");
        let ours = Dfa::from_att_with_symbols(&text, symbols, DEFAULT_BUDGET).unwrap();
        let written = ours.to_att().unwrap();
        let directory = directory_with(&[("nfa", &text), ("ours", &written), ("s", symbols)]);
        let run = |script| shell(directory.path(), script);
        run("fstcompile --acceptor --isymbols=s nfa | fstrmepsilon | fstdeterminize | fstminimize > a
             fstcompile --isymbols=s --osymbols=s ours b
             fstequivalent a b");
        let size = run("fstinfo a | awk '/# of states/ { print $NF }'");
        prop_assert_eq!(size.trim(), ours.live_states().to_string());
        for script in [
            "fstprint a",
            "fstprint --acceptor --isymbols=s a",
            "fstmap --map_type=times --weight=0.5 a | fstprint --isymbols=s --osymbols=s",
            "fstmap --map_type=times --weight=0.5 a | fstprint --acceptor --isymbols=s",
        ] {
            let theirs = Dfa::from_att_with_symbols(&run(script), symbols, DEFAULT_BUDGET);
            prop_assert_eq!(&theirs.unwrap(), &ours, "{}", script);
        }
    }
}

#[test]
#[ignore = "needs OpenFST's tools"]
fn peer_openfst_keeps_odd_symbols() {
    let dfa = over_symbols(HOSTILE);
    let (text, symbols) = (dfa.to_att().unwrap(), dfa.att_symbols());
    let directory = directory_with(&[("ours", &text), ("s", &symbols)]);
    let script = "fstcompile --isymbols=s --osymbols=s ours | fstprint --isymbols=s --osymbols=s";
    let theirs = Dfa::from_att(&shell(directory.path(), script), DEFAULT_BUDGET).unwrap();
    assert_eq!(theirs.counterexample(&dfa), None);
}

#[test]
#[ignore = "needs Graphviz"]
fn peer_graphviz_draws_symbols_as_text() {
    for (symbol, drawn) in [
        ("<script>", "&lt;script&gt;"),
        ("&amp;", "&amp;amp;"),
        ("\"", "&quot;"),
        ("]]>", "]]&gt;"),
        ("\\N", "\\N"),
        ("\\", "\\"),
        ("a b", "a␣b"),
        ("\n", "U+000A"),
        ("t͡ʃ", "t͡ʃ"),
    ] {
        let any = Dfa::from_fn(&alphabet(&[symbol]), (), |(), _| (), |()| true, 1).unwrap();
        let directory = directory_with(&[("dot", &any.to_dot())]);
        let svg = shell(directory.path(), "dot -Tsvg dot");
        assert!(svg.contains(&format!(">{drawn}</text>")), "{svg}");
    }
}
