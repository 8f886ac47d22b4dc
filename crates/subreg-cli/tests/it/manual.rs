//! The `console` blocks of the README and the manual run, and print what they show.

use std::fs;

use crate::shell::{Shell, root, text};

/// Each command, with the standard output that is shown for it.
fn transcript(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console\n").skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|&line| line != "```"));
    let mut steps: Vec<(String, String)> = Vec::new();
    for line in lines {
        match (line.strip_prefix("$ "), steps.last_mut()) {
            (Some(command), _) => steps.push((command.into(), String::new())),
            (None, Some((_, shown))) => *shown += &format!("{}\n", line.trim_end()),
            (None, None) => panic!("output with no command: {line}"),
        }
    }
    steps
}

/// `...` in `shown` stands for any text.
fn matches(shown: &str, printed: &str) -> bool {
    let Some((literal, shown)) = shown.split_once("...") else {
        return shown == printed;
    };
    printed.strip_prefix(literal).is_some_and(|rest| {
        (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| matches(shown, rest)))
    })
}

#[test]
fn the_pages_print_what_they_show() {
    let docs = fs::read_dir(root().join("docs")).unwrap();
    let mut pages = vec![root().join("README.md")];
    pages.extend(
        docs.map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file()),
    );
    let (mut commands, mut wrong) = (0, String::new());
    for page in pages {
        let shell = Shell::new();
        for (command, shown) in transcript(&fs::read_to_string(&page).unwrap()) {
            let output = shell.run(&command.replace("cargo run --release --", "subreg"));
            let printed = text(output.stdout);
            let lines = printed.lines().map(|line| format!("{}\n", line.trim_end()));
            let answered = matches!(output.status.code(), Some(0 | 1));
            if !answered || !matches(&shown, &String::from_iter(lines)) {
                let errors = text(output.stderr);
                wrong += &format!("{}\n$ {command}\n{printed}{errors}\n", page.display());
            }
            commands += 1;
        }
    }
    assert!(commands > 0 && wrong.is_empty(), "{wrong}");
}
