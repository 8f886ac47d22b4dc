//! HTML, written so that text stays text.

use html_escape::encode_text;

/// A listing is cut after this many bytes.
const LISTING_BYTES: usize = 20_000;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem;
       color: #1a1a1a; background: white; overflow-wrap: anywhere }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ddd }
pre { background: #f5f5f5; padding: .7rem 1rem; white-space: pre-wrap }
dl, .figures { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: center }
dt { color: #555 }
dd { margin: 0; font-size: 1.4rem }
svg { max-width: 100%; height: auto }
</style>
"#;

pub(super) struct Page(String);

impl Page {
    pub(super) fn new(title: &str) -> Self {
        let mut page = Self(HEAD.into());
        page.element("title", title);
        page.element("h1", title);
        page
    }

    fn element(&mut self, tag: &str, text: &str) {
        self.0 += &format!("<{tag}>{}</{tag}>\n", encode_text(text));
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.element("h2", text);
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        self.element("p", text);
    }

    pub(super) fn code(&mut self, text: &str) {
        match text.char_indices().find(|&(at, _)| at >= LISTING_BYTES) {
            Some((at, _)) => self.element("pre", &format!("{}\n… and more", &text[..at])),
            None => self.element("pre", text),
        }
    }

    pub(super) fn measures(&mut self, measures: &[(&str, Option<f64>)]) {
        self.0 += "<dl>";
        for (name, value) in measures {
            self.0 += "<div>";
            self.element("dt", name);
            self.element(
                "dd",
                &value.map_or("undefined".into(), |value| format!("{value:.3}")),
            );
            self.0 += "</div>";
        }
        self.0 += "</dl>\n";
    }

    /// Each of `svgs` comes from [`figures`](crate::figures), which escapes its own text.
    pub(super) fn figures(&mut self, svgs: impl IntoIterator<Item = String>) {
        self.0 += "<div class=\"figures\">\n";
        self.0.extend(svgs);
        self.0 += "</div>\n";
    }

    pub(super) fn finish(self) -> String {
        self.0 + "</html>\n"
    }
}
