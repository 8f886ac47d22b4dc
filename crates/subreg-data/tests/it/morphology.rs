use std::collections::HashSet;

use subreg_data::{
    Reader,
    morphology::{Lexicon, Protocol, Segmentation, Sequences},
};

use crate::words;

fn lexicon(file: &str) -> Lexicon {
    Lexicon::read_bytes(&Reader::new(), "f", file).unwrap()
}

/// 300 words with one or two of four suffixes.
fn suffixed() -> Lexicon {
    let endings = [">ly>", ">ness>", ">ful>>ly>", ">ful>>ness>", ">ish>>ly>"];
    let rows = (0..300).map(|n| format!("w{n},(w){}\n", endings[n % 5]));
    lexicon(&format!("item,canon_segm\n{}", rows.collect::<String>()))
}

/// The sequences that have `label`, over all three parts.
fn with_label(sequences: &Sequences, label: bool) -> Vec<String> {
    let rows = sequences.datasets().unwrap().into_iter().flat_map(|data| {
        words(data.corpus())
            .into_iter()
            .zip(data.labels().unwrap().to_vec())
    });
    rows.filter(|row| row.1 == label).map(|row| row.0).collect()
}

#[test]
fn segmentations_are_read_despite_their_brackets() {
    let lexicon = lexicon(
        "Word,MorphoLexSegm\na,<un<{<a<(void)}>able>>y>\nb,{(altern)>ate>)}>ion>\n\
         c,{<com<(plex)>ion}\nd,{(get)}>\ne,{(a)>al>}{<in<(b)}\n",
    );
    let affixes: Vec<_> = lexicon
        .iter()
        .map(|(_, affixes)| affixes.join(" "))
        .collect();
    assert_eq!(
        affixes,
        ["un- a- -able -y", "-ate -ion", "com-", "", "in- -al"]
    );
}

#[test]
fn segmentations_are_known_by_their_looks() {
    let clean = lexicon("Word,MorphoLexSegm\nredo,<re<{(do)}\ncat,{(cat)}\n");
    for file in [
        "redo,<re<{(do)}\ncat,{(cat)}\n",
        "Analyse;Nr;Wort\n<re<{(do)};7;redo\n{(cat)};3;cat\n",
        "pos,word,parse\nV,redo,<re<{(do)}\nN,cat,{(cat)}\n",
    ] {
        assert_eq!(lexicon(file), clean, "{file:?}");
    }
    let (reader, file) = (
        Reader::new().string_column("mot"),
        "pos,mot,segmentation\nV,redo,<re<{(do)}\nN,cat,{(cat)}\n",
    );
    assert_eq!(Lexicon::read_bytes(&reader, "f", file).unwrap(), clean);
}

#[test]
fn a_word_list_may_have_any_other_columns() {
    assert_eq!(lexicon("kindness,1\nredo,2\n"), lexicon("kindness\nredo\n"));
}

#[test]
fn affixes_are_induced_from_a_word_list_in_any_language() {
    let suffixes = [
        "lar", "dan", "siz", "ci", "lik", "muş", "yor", "ken", "de", "üm",
    ];
    let stems = "bpvfg"
        .chars()
        .flat_map(|a| "hjqxw".chars().map(move |b| format!("{a}o{b}t")));
    let mut list = vec!["bohtlardan".to_string(), "radar".into()];
    for stem in stems {
        list.extend(suffixes.iter().map(|suffix| format!("{stem}{suffix}")));
        list.extend([format!("na{stem}"), stem]);
    }
    let lexicon = lexicon(&list.join("\n"));
    assert_eq!(lexicon.segmentation(), Segmentation::Induced);
    assert_eq!(lexicon.affixes("bohtlardan").unwrap(), ["-lar", "-dan"]);
    assert_eq!(lexicon.affixes("naboht").unwrap(), ["na-"]);
    assert!(lexicon.affixes("radar").unwrap().is_empty());
}

#[test]
fn protocols_differ_in_their_negatives() {
    let apply = |protocol: Protocol| protocol.apply(&suffixed()).unwrap();
    let (default, paper) = (
        apply(Protocol::new()),
        apply(Protocol::new().keep_attested(true)),
    );
    let attested: HashSet<_> = with_label(&default, true).into_iter().collect();
    let count = |sequences| {
        with_label(sequences, false)
            .iter()
            .filter(|s| attested.contains(*s))
            .count()
    };
    assert_eq!(
        (count(&default), default.summary().best_accuracy),
        (0, Some(1.0))
    );
    assert_eq!(with_label(&paper, false).len(), 300);
    assert_eq!(count(&paper), paper.summary().attested_negatives);
    assert!(paper.summary().best_accuracy.unwrap() < 0.95);
    assert_eq!(paper.summary().rows, [420, 90, 90]);
    assert!(with_label(&default, false).contains(&"-ly|-ful".into()));

    let distinct = apply(Protocol::new().distinct(true));
    assert_eq!(with_label(&distinct, true).len(), 5);
    assert_eq!(distinct.summary().seen_in_training, Some(0.0));
    assert_eq!(default, apply(Protocol::new()));
    assert_ne!(default, apply(Protocol::new().seed(1)));
}

#[test]
fn saved_files_read_back_share_no_word_and_hold_no_formula() {
    let directory = tempfile::tempdir().unwrap();
    let sequences = Protocol::new().apply(&suffixed()).unwrap();
    sequences.save(directory.path()).unwrap();
    let mut seen = HashSet::new();
    for (name, data) in Sequences::FILES.iter().zip(sequences.datasets().unwrap()) {
        let path = directory.path().join(name);
        assert_eq!(Reader::new().read(&path).unwrap().dataset(), &data);
        let text = std::fs::read_to_string(path).unwrap();
        assert!(!text.contains(",-"));
        let rows = text.lines().skip(1);
        let words: HashSet<_> = rows
            .map(|row| row.split(',').next().unwrap().to_string())
            .collect();
        assert!(words.into_iter().all(|word| seen.insert(word)));
    }
}

#[test]
fn a_failed_save_replaces_no_file() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("train.csv"), "old").unwrap();
    std::fs::create_dir(directory.path().join("test.csv")).unwrap();
    assert!(
        Protocol::new()
            .apply(&suffixed())
            .unwrap()
            .save(directory.path())
            .is_err()
    );
    assert_eq!(
        std::fs::read(directory.path().join("train.csv")).unwrap(),
        b"old"
    );
}

#[test]
fn a_lexicon_without_affixes_is_refused() {
    let error = Protocol::new().apply(&lexicon("cat\ndog\n")).unwrap_err();
    assert!(error.to_string().contains("fewer than two affixes"));
}

#[test]
fn hyphens_do_not_show_the_root() {
    for (file, line) in [
        ("kind\nun-kind\nkind-ly\n", 2),
        ("word,segmentation\nkind,kind\nunkind,un-kind\n", 3),
    ] {
        let error = Lexicon::read_bytes(&Reader::new(), "f", file).unwrap_err();
        assert!(error.to_string().contains("which part is the root"));
        assert_eq!(error.line(), Some(line));
    }
    let compound = lexicon("unkind\ncat\ndog\nbird\nyo-yo\n");
    assert_eq!(compound.affixes("unkind").unwrap(), ["un-"]);
}
